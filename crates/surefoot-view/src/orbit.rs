//! Where a camera is round its pivot, as a flag or a link gives it.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, bail, ensure};

pub const PITCH: (f32, f32) = (-60.0, 89.0);
pub const DISTANCE: (f32, f32) = (0.5, 500.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// Degrees clockwise.
    pub turn: f32,
    /// Degrees above the pivot.
    pub pitch: f32,
    pub distance: f32,
}

impl FromStr for Orbit {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers: Result<Vec<f32>, _> = text.split(',').map(|number| number.trim().parse()).collect();
        let Ok(&[turn, pitch, distance]) = numbers.as_deref() else { bail!("expected as in 30,20,5") };
        let limits = [("turn", turn, (-360.0, 360.0)), ("pitch", pitch, PITCH), ("distance", distance, DISTANCE)];
        for (name, value, (low, high)) in limits {
            ensure!((low..=high).contains(&value), "the {name} must be from {low} to {high}");
        }
        Ok(Self { turn, pitch, distance })
    }
}

impl fmt::Display for Orbit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1},{:.1},{:.1}", self.turn, self.pitch, self.distance)
    }
}
