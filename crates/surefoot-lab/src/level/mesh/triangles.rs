//! Gathers a file's triangles in the engine's axes, within the limits.

use std::sync::Arc;

use surefoot::Vec3;

use super::axis::UpAxis;

/// A capture holds the level on one line, and this many fit.
pub(super) const MOST_TRIANGLES: usize = 500_000;
/// Further out, neighbouring `f32` values are more than the engine's tolerance of 0.2 mm apart.
const FURTHEST: f64 = 2000.0;
/// A triangle narrower than this has no plane that can be trusted.
const LEAST_WIDTH: f32 = 0.0001;
/// A longer name is cut, since it is printed with every finding.
const LONGEST_NAME: usize = 120;

pub(super) type Triangle = [Vec3; 3];
/// A corner as the file has it, which may be too far out for an `f32`.
pub(super) type Point = [f64; 3];

/// The normal, as long as the area.
pub(super) fn area_vector(&[a, b, c]: &Triangle) -> Vec3 {
    (b - a).cross(c - a) * 0.5
}

pub(super) fn too_many() -> String {
    format!("there are more than {MOST_TRIANGLES} triangles, which is the limit; export a simpler collision mesh")
}

pub(super) fn check_corner(corner: Point) -> Result<(), String> {
    corner.into_iter().find(|value| !value.is_finite()).map_or(Ok(()), |value| Err(format!("a coordinate is {value}")))
}

pub(super) struct Triangles {
    up: UpAxis,
    read: Vec<([Point; 3], Option<Arc<str>>)>,
    object: Option<Arc<str>>,
}

/// A level's triangles, where the engine can hold them.
pub(super) struct Placed {
    pub kept: Vec<Triangle>,
    /// The object of each.
    pub names: Vec<Option<Arc<str>>>,
    pub degenerate: usize,
    /// What was added to each corner.
    pub offset: Point,
}

impl Triangles {
    pub fn new(up: UpAxis) -> Self {
        Self { up, read: Vec::new(), object: None }
    }

    /// Names the triangles that follow.
    pub fn begin(&mut self, object: &str) {
        let name: String = object.chars().filter(|letter| !letter.is_control()).take(LONGEST_NAME).collect();
        self.object = (!name.is_empty()).then(|| name.into());
    }

    /// The corners are in the file's axes.
    pub fn add(&mut self, corners: [Point; 3]) -> Result<(), String> {
        if self.read.len() == MOST_TRIANGLES {
            return Err(too_many());
        }
        corners.into_iter().try_for_each(check_corner)?;
        let corners = match self.up {
            UpAxis::Y => corners.map(|[x, y, z]| [x, 0.0 - z, y]),
            UpAxis::Z => corners,
        };
        self.read.push((corners, self.object.clone()));
        Ok(())
    }

    pub fn place(self) -> Result<Placed, String> {
        let offset = [self.offset(0)?, self.offset(1)?, self.offset(2)?];
        let moved = |corner: Point| Vec3::from([0, 1, 2].map(|axis| (corner[axis] + offset[axis]) as f32));
        let all = self.read.iter().map(|(corners, name)| (corners.map(moved), name.clone()));
        let (kept, names): (Vec<_>, _) = all.filter(|(corners, _)| is_wide(corners)).unzip();
        Ok(Placed { degenerate: self.read.len() - kept.len(), kept, names, offset })
    }

    /// The whole metres that centre the level along an axis on which it lies too far out.
    fn offset(&self, axis: usize) -> Result<f64, String> {
        let along = || self.read.iter().flat_map(|(corners, _)| corners).map(|corner| corner[axis]);
        let [least, most] =
            [along().min_by(f64::total_cmp), along().max_by(f64::total_cmp)].map(|end| end.unwrap_or(0.0));
        if most - least > 2.0 * FURTHEST {
            let (width, limit) = ((most - least) as f32, 2.0 * FURTHEST);
            return Err(format!("the level is {width:?} m across, beyond the limit of {limit} m; export in metres"));
        }
        Ok(if least < -FURTHEST || most > FURTHEST { 0.0 - least.midpoint(most).round() } else { 0.0 })
    }
}

fn is_wide(triangle @ &[a, b, c]: &Triangle) -> bool {
    let twice_area = 2.0 * area_vector(triangle).length();
    [b - a, c - b, a - c].iter().all(|side| twice_area > side.length() * LEAST_WIDTH)
}
