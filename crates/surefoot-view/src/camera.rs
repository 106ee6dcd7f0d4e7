//! The chase camera, and the projection.

use surefoot::{CellId, Position, Vec3};

use crate::flags::{DISTANCE, PITCH};
use crate::moment::Moment;

/// For a body with no spheres.
const PIVOT_HEIGHT: f32 = 1.5;
const NEAR: f32 = 0.05;
/// The cotangent of half the vertical field of view, which is 67°.
const FOCAL: f32 = 1.5;
/// The rate, a second, at which the camera dodges, and backs out again once a wall has let it go.
const EASING: f32 = 5.0;
/// With less room than this, the camera tries other pitches, as to duck under a cellar's ceiling.
const ROOM: f32 = 3.0;
const DODGES: [f32; 8] = [-48.0, -36.0, -24.0, -12.0, 0.0, 12.0, 24.0, 36.0];
/// The metres of room that a degree of dodging must win.
const DODGE_COST: f32 = 0.025;
/// How far over the pivot a cutaway slices the rooms.
const SLICE_HEIGHT: f32 = 0.4;

/// Where the user wants the camera.
#[derive(Clone, Copy, Debug)]
pub struct Chase {
    /// Degrees clockwise from behind the body.
    turn: f32,
    /// Degrees above the pivot.
    pitch: f32,
    distance: f32,
    /// The dodge and the distance that walls allowed in the last frame.
    last: Option<(f32, f32)>,
    is_moving: bool,
    /// It passes through walls.
    pub cutaway: bool,
}

impl Default for Chase {
    fn default() -> Self {
        Self { turn: 0.0, pitch: 18.0, distance: 5.0, last: None, is_moving: false, cutaway: false }
    }
}

impl Chase {
    pub fn new([turn, pitch, distance]: [f32; 3]) -> Self {
        Self { turn, pitch, distance, ..Self::default() }
    }

    pub fn orbit(&mut self, turn: f32, pitch: f32) {
        self.turn = (self.turn + turn) % 360.0;
        self.pitch = (self.pitch + pitch).clamp(PITCH.0, PITCH.1);
    }

    pub fn zoom(&mut self, factor: f32) {
        self.distance = (self.distance * factor).clamp(DISTANCE.0, DISTANCE.1);
    }

    pub fn reset(&mut self) {
        *self = Self { cutaway: self.cutaway, ..Self::default() };
    }

    /// Whether it has yet to settle at its distance.
    pub fn is_moving(&self) -> bool {
        self.is_moving
    }

    /// Places the camera for a frame that comes `seconds` after the last.
    pub fn view(&mut self, moment: &Moment, seconds: f32) -> View {
        let Moment { world, focus, .. } = *moment;
        let (east, north) = libm::sincosf((focus.heading() + self.turn).to_radians());
        let looking = |dodge: f32| {
            let (down, level) = libm::sincosf((self.pitch + dodge).clamp(PITCH.0, PITCH.1).to_radians());
            Vec3::new(east * level, north * level, -down)
        };
        let top = moment.body.and_then(|body| {
            let tops = body.model().def().spheres.iter().map(|sphere| sphere.centre.z * body.scale());
            tops.max_by(f32::total_cmp)
        });
        // The centre of the top sphere is the highest point that is sure to be clear of the ceiling.
        let pivot = focus.origin + Vec3::Z * top.unwrap_or(PIVOT_HEIGHT).clamp(0.35, 10.0);
        let at = |origin| Position { origin, ..focus };
        let start = moment.body.filter(|_| !self.cutaway).zip(world.find_cell(at(pivot)));
        let sweep = |dodge, distance| {
            let wanted = at(pivot - looking(dodge) * distance);
            let eye = start.and_then(|(body, from)| world.sweep_camera(body.id(), from, wanted).ok()).unwrap_or(wanted);
            (focus.origin + focus.offset_to(&eye), eye.cell)
        };

        let merit =
            |dodge: f32| (sweep(dodge, self.distance.clamp(0.0, ROOM)).0 - pivot).length() - dodge.abs() * DODGE_COST;
        let best = DODGES.map(|dodge| (merit(dodge), dodge)).into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
        let goal = (best.map_or(0.0, |(_, dodge)| dodge), self.distance);
        let (last, share) = (self.last.unwrap_or(goal), 1.0 - libm::expf(-EASING * seconds));
        let dodge = last.0 + (goal.0 - last.0) * share;
        let (eye, cell) = sweep(dodge, (last.1 + (goal.1 - last.1) * share).clamp(0.0, self.distance));
        let reach = (eye - pivot).length();
        self.is_moving = (reach - last.1).abs() > 1e-3 || (dodge - goal.0).abs() > 0.1;
        self.last = Some((dodge, reach));

        let (forward, right) = (looking(dodge), Vec3::new(north, -east, 0.0));
        let slice = (self.cutaway && !cell.is_outdoor()).then_some(pivot.z + SLICE_HEIGHT);
        View { eye, forward, right, up: right.cross(forward), cell, slice }
    }
}

/// A placed camera, in the space of the focus's landblock.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub eye: Vec3,
    /// The cell to draw from.
    pub cell: CellId,
    /// The height over which no surface is drawn.
    pub slice: Option<f32>,
    forward: Vec3,
    right: Vec3,
    up: Vec3,
}

impl View {
    /// The rows that take an offset from the eye to clip space's x, y and w. Its z is `NEAR`: depth runs from 1 there
    /// to 0 at infinity, which keeps its precision far away.
    pub fn rows(&self, aspect: f32) -> ([Vec3; 3], f32) {
        ([self.right * (FOCAL / aspect), self.up * FOCAL, self.forward], NEAR)
    }

    /// The ends of what is in view of a segment, from -1 to 1 rightwards and upwards.
    pub fn project(&self, ends: [Vec3; 2], aspect: f32) -> Option<[[f32; 2]; 2]> {
        let ([x, y, w], near) = self.rows(aspect);
        let [mut a, mut b] = ends.map(|end| end - self.eye);
        for (normal, least) in [(w, near), (w + x, 0.0), (w - x, 0.0), (w + y, 0.0), (w - y, 0.0)] {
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
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::tests::{CELLAR, play};

    #[test]
    fn the_camera_stays_in_the_cellar_unless_it_is_a_cutaway() {
        let dats = surefoot_dat::embedded();
        let (play, mut chase) = (play(&dats, CELLAR), Chase::default());
        let view = chase.view(&play.moment(), 0.0);
        assert!(view.cell.0 == 0xA9B4_0147 && (12.5..12.75).contains(&view.eye.y), "{view:?}");
        chase.cutaway = true;
        assert!(chase.view(&play.moment(), 10.0).eye.y > 15.0);
    }

    #[test]
    fn under_the_lip_of_a_stairwell_the_camera_ducks_to_keep_the_body_in_view() {
        let dats = surefoot_dat::embedded();
        let replay = crate::replay::Replay::open(crate::replay::tests::askew(&dats), None, Some(48)).unwrap();
        let view = Chase::default().view(&replay.moment(), 0.0);
        assert!(view.cell.0 == 0xA9B4_0147 && view.eye.y > 11.0, "{view:?}");
    }

    #[test]
    fn a_segment_is_cut_at_the_edge_of_the_view_and_one_behind_is_not_drawn() {
        let view =
            View { eye: Vec3::ZERO, cell: CellId::NONE, slice: None, forward: Vec3::Y, right: Vec3::X, up: Vec3::Z };
        let [ahead, edge] = view.project([Vec3::new(0.0, 5.0, 0.0), Vec3::new(5.0, -5.0, 0.0)], 1.0).unwrap();
        assert!(ahead == [0.0, 0.0] && (edge[0] - 1.0).abs() < 1e-5, "{edge:?}");
        assert_eq!(view.project([-Vec3::Y, Vec3::new(1.0, -2.0, 0.0)], 1.0), None);
    }
}
