//! A placed camera, and its projection.

use surefoot::{CellId, Vec3};

const NEAR: f32 = 0.05;
/// The cotangent of half the vertical field of view, which is 67°.
pub const FOCAL: f32 = 1.5;

/// In the space of the focus's landblock.
#[derive(Clone, Copy, Debug, Default)]
pub struct View {
    pub eye: Vec3,
    /// Degrees clockwise from north.
    pub heading: f32,
    /// Degrees below the level.
    pub pitch: f32,
    /// How far off what it looks at is.
    pub distance: f32,
    /// The cell to draw from.
    pub cell: CellId,
    /// The height over which no surface is drawn.
    pub slice: Option<f32>,
}

/// Right, up and forward.
pub fn axes(heading: f32, pitch: f32) -> [Vec3; 3] {
    let [(east, north), (down, level)] = [heading, pitch].map(|degrees| libm::sincosf(degrees.to_radians()));
    let (right, forward) = (Vec3::new(north, -east, 0.0), Vec3::new(east * level, north * level, -down));
    [right, right.cross(forward), forward]
}

/// A view with the shape of its picture. Points of that run from -1 to 1, rightwards and upwards.
#[derive(Clone, Copy)]
pub struct Projection {
    pub eye: Vec3,
    /// They take an offset from the eye to clip space's x, y and w.
    pub rows: [Vec3; 3],
    /// Clip space's z. Depth runs from 1 at this distance to 0 at infinity, which keeps its precision far away.
    pub near: f32,
}

impl Projection {
    pub fn new(view: &View, aspect: f32) -> Self {
        let [right, up, forward] = axes(view.heading, view.pitch);
        // WebGL keeps less of that precision, so a far camera gives up what is close to it.
        let near = (view.distance / 200.0).clamp(NEAR, 2.0);
        Self { eye: view.eye, rows: [right * (FOCAL / aspect), up * FOCAL, forward], near }
    }

    /// The ends of what is in view of a segment.
    pub fn segment(&self, ends: [Vec3; 2]) -> Option<[[f32; 2]; 2]> {
        let [x, y, w] = self.rows;
        let [mut a, mut b] = ends.map(|end| end - self.eye);
        for (normal, least) in [(w, self.near), (w + x, 0.0), (w - x, 0.0), (w + y, 0.0), (w - y, 0.0)] {
            let (over_a, over_b) = (a.dot(normal) - least, b.dot(normal) - least);
            match (over_a >= 0.0, over_b >= 0.0) {
                (true, true) => {}
                (false, false) => return None,
                (true, false) => b = a + (b - a) * (over_a / (over_a - over_b)),
                (false, true) => a += (b - a) * (over_a / (over_a - over_b)),
            }
        }
        Some([a, b].map(|end| [end.dot(x) / end.dot(w), end.dot(y) / end.dot(w)]))
    }

    /// The way from the eye through a point of the picture.
    pub fn ray(&self, [right, up]: [f32; 2]) -> Vec3 {
        let [x, y, w] = self.rows;
        w + x * (right / x.length_squared()) + y * (up / y.length_squared())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_segment_is_cut_at_the_edge_of_the_view_and_one_behind_is_not_drawn() {
        let north = Projection::new(&View::default(), 1.0);
        let [ahead, edge] = north.segment([Vec3::new(0.0, 5.0, 0.0), Vec3::new(5.0, -5.0, 0.0)]).unwrap();
        assert!(ahead == [0.0, 0.0] && (edge[0] - 1.0).abs() < 1e-5, "{edge:?}");
        assert_eq!(north.segment([-Vec3::Y, Vec3::new(1.0, -2.0, 0.0)]), None);
    }

    #[test]
    fn a_ray_leads_to_what_is_drawn_at_its_point() {
        let projection = Projection::new(&View { heading: 70.0, pitch: 30.0, ..View::default() }, 1.6);
        let [[x, y], _] = projection.segment([projection.ray([0.5, -0.25]) * 7.0; 2]).unwrap();
        assert!((x - 0.5).abs() + (y + 0.25).abs() < 1e-5, "{x} {y}");
    }
}
