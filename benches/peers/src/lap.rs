//! One engine's run over a course: the time spent stepping, and where the bodies went.

use std::time::{Duration, Instant};

use surefoot::{Assets, Rules};
use surefoot_lab::Run;
use surefoot_lab::scenario::Scenario;

use crate::Result;
use crate::course::Course;
use crate::scenery::Point;

/// A body that ends this far below the lowest of ours has fallen through the world, in metres.
const ABYSS: f32 = 10.0;

pub trait Peer: Sized {
    fn new(course: &Course) -> Result<Self>;
    /// Moves every walker once.
    fn step(&mut self, course: &Course, velocities: &[Point]);
    fn feet(&self) -> Vec<Point>;
}

pub struct Lap {
    pub time: Duration,
    /// The level length of all the paths, in metres.
    pub distance: f64,
    feet: Vec<Point>,
}

impl Lap {
    pub fn of_surefoot(course: &Course, scenario: &Scenario, assets: &dyn Assets, shortcuts: bool) -> Result<Self> {
        let mut run = Run::new(scenario, assets, Rules::default())?;
        run.world_mut().set_shortcuts(shortcuts);
        let mut lap = Self::starting_at(course.feet_in(run.world()));
        while run.next_tick_by(|world, dt| lap.timed(|| world.step(dt)))? {
            lap.reach(course.feet_in(run.world()));
        }
        Ok(lap)
    }

    pub fn of_peer<P: Peer>(course: &Course) -> Result<Self> {
        let mut peer = P::new(course)?;
        let mut lap = Self::starting_at(peer.feet());
        for velocities in &course.ticks {
            lap.timed(|| peer.step(course, velocities));
            lap.reach(peer.feet());
        }
        Ok(lap)
    }

    /// How far each body ended from its twin in the other lap.
    pub fn gaps_to(&self, other: &Self) -> Vec<f64> {
        let gap = |(a, b): (&Point, &Point)| length([a[0] - b[0], a[1] - b[1], a[2] - b[2]]);
        self.feet.iter().zip(&other.feet).map(gap).collect()
    }

    /// How many bodies ended far below the lowest of the other lap.
    pub fn fallen_below(&self, other: &Self) -> usize {
        self.feet.iter().filter(|at| other.feet.iter().all(|theirs| at[1] < theirs[1] - ABYSS)).count()
    }

    fn starting_at(feet: Vec<Point>) -> Self {
        Self { time: Duration::ZERO, distance: 0.0, feet }
    }

    fn timed<T>(&mut self, step: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = step();
        self.time += start.elapsed();
        result
    }

    fn reach(&mut self, feet: Vec<Point>) {
        self.distance += feet.iter().zip(&self.feet).map(|(a, b)| length([a[0] - b[0], 0.0, a[2] - b[2]])).sum::<f64>();
        self.feet = feet;
    }
}

fn length(v: Point) -> f64 {
    v.iter().map(|&part| f64::from(part * part)).sum::<f64>().sqrt()
}
