//! Gathers a file's triangles in the engine's axes, within the limits.

use surefoot::Vec3;

use super::axis::UpAxis;

/// A capture holds the level on one line, and this many fit.
pub(super) const MOST_TRIANGLES: usize = 500_000;
/// Further out, neighbouring `f32` values are more than the engine's tolerance of 0.2 mm apart.
const FURTHEST: f32 = 2000.0;
/// A triangle narrower than this has no plane that can be trusted.
const LEAST_WIDTH: f32 = 0.0001;

pub(super) type Triangle = [Vec3; 3];

/// The normal, as long as the area.
pub(super) fn area_vector(&[a, b, c]: &Triangle) -> Vec3 {
    (b - a).cross(c - a) * 0.5
}

pub(super) fn too_many() -> String {
    format!("there are more than {MOST_TRIANGLES} triangles, which is the limit; export a simpler collision mesh")
}

pub(super) fn check_corner(corner: Vec3) -> Result<(), String> {
    match <[f32; 3]>::from(corner).into_iter().find(|value| !(-FURTHEST..=FURTHEST).contains(value)) {
        None => Ok(()),
        Some(value) if !value.is_finite() => Err(format!("a coordinate is {value}")),
        Some(value) => Err(format!(
            "a coordinate is {value:?}, beyond the limit of ±{FURTHEST} m; export in metres, near the origin"
        )),
    }
}

pub(super) struct Triangles {
    up: UpAxis,
    pub kept: Vec<Triangle>,
    pub degenerate: usize,
}

impl Triangles {
    pub fn new(up: UpAxis) -> Self {
        Self { up, kept: Vec::new(), degenerate: 0 }
    }

    /// The corners are in the file's axes.
    pub fn add(&mut self, corners: Triangle) -> Result<(), String> {
        if self.kept.len() + self.degenerate == MOST_TRIANGLES {
            return Err(too_many());
        }
        corners.into_iter().try_for_each(check_corner)?;
        let triangle @ [a, b, c] = match self.up {
            UpAxis::Y => corners.map(|Vec3 { x, y, z }| Vec3::new(x, 0.0 - z, y)),
            UpAxis::Z => corners,
        };
        let twice_area = 2.0 * area_vector(&triangle).length();
        if [b - a, c - b, a - c].iter().all(|side| twice_area > side.length() * LEAST_WIDTH) {
            self.kept.push(triangle);
        } else {
            self.degenerate += 1;
        }
        Ok(())
    }
}
