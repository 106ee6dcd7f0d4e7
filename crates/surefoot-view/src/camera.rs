//! Where the user wants the camera, and where walls let it be.

use surefoot::{BlockId, CellId, Position, Vec3, World};

use crate::moment::Moment;
use crate::orbit::{DISTANCE, Orbit, PITCH};
use crate::view::{View, axes};

const BEHIND: Orbit = Orbit { turn: 0.0, pitch: 18.0, distance: 5.0 };
const OVERHEAD: Orbit = Orbit { turn: 0.0, pitch: PITCH.1, distance: 28.0 };
/// For a body with no spheres, and for a place.
const PIVOT_HEIGHT: f32 = 1.35;
/// The rate, a second, at which the camera dodges, and backs out again once a wall has let it go.
const EASING: f32 = 5.0;
/// With less room than this, the camera tries other pitches, as to duck under a cellar's ceiling.
const ROOM: f32 = 3.0;
const DODGES: [f32; 8] = [-48.0, -36.0, -24.0, -12.0, 0.0, 12.0, 24.0, 36.0];
/// The metres of room that a degree of dodging must win.
const DODGE_COST: f32 = 0.025;
/// How far over the pivot a cutaway slices the rooms.
const SLICE_HEIGHT: f32 = 0.55;
const FLIGHT_SECONDS: f32 = 0.7;
/// Beyond this there would be nothing loaded to fly over.
const LONGEST_FLIGHT: f32 = 600.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    /// It turns with the body.
    Follow,
    /// It passes through walls, and the keys move it.
    Free,
    /// North is up.
    Above,
}

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub mode: Mode,
    pub orbit: Orbit,
    /// What it looks at, if not the body.
    pub anchor: Option<Position>,
    /// It passes through walls, and slices the top off rooms.
    pub cutaway: bool,
    /// The dodge and the distance that walls allowed in the last frame.
    allowed: Option<(f32, f32)>,
    last: Option<(BlockId, View)>,
    /// The share of a flight from `last` that is still to go.
    flight: f32,
    is_moving: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self::new(Mode::Follow)
    }
}

impl Camera {
    pub fn new(mode: Mode) -> Self {
        let (orbit, (anchor, allowed, last)) =
            (if mode == Mode::Above { OVERHEAD } else { BEHIND }, Default::default());
        Self { mode, orbit, anchor, cutaway: false, allowed, last, flight: 0.0, is_moving: false }
    }

    /// Follows the body from where walls would not let it be.
    pub fn following(orbit: Orbit) -> Self {
        Self { orbit, cutaway: true, ..Self::default() }
    }

    /// Looks down into a place, from behind it.
    pub fn looking_at(anchor: Position, distance: f32) -> Self {
        let orbit = Orbit { turn: (anchor.heading() + 25.0) % 360.0, pitch: 42.0, distance };
        Self { orbit, anchor: Some(anchor), cutaway: true, ..Self::new(Mode::Free) }
    }

    /// Takes another's place, by flying there.
    pub fn fly_to(&mut self, goal: Self) {
        *self = Self { last: self.last, flight: 1.0, ..goal };
    }

    pub fn set_mode(&mut self, mode: Mode, focus: Position) {
        let mut goal = Self { cutaway: self.cutaway, ..Self::new(mode) };
        if let Some((_, view)) = self.last.filter(|_| mode == Mode::Free) {
            goal.orbit = Orbit { turn: view.heading % 360.0, ..self.orbit };
        }
        goal.anchor = match mode {
            Mode::Follow => None,
            Mode::Free => self.anchor.or(Some(focus)),
            Mode::Above => self.anchor,
        };
        self.fly_to(goal);
    }

    pub fn turn(&mut self, turn: f32, pitch: f32) {
        self.orbit.turn = (self.orbit.turn + turn) % 360.0;
        self.orbit.pitch = (self.orbit.pitch + pitch).clamp(PITCH.0, PITCH.1);
    }

    pub fn zoom(&mut self, factor: f32) {
        self.orbit.distance = (self.orbit.distance * factor).clamp(DISTANCE.0, DISTANCE.1);
    }

    /// Moves what it looks at, by metres to its right, ahead on the level, and up.
    pub fn shift(&mut self, by: Vec3, world: &World, focus: Position) {
        if by != Vec3::ZERO {
            let ([right, _, ahead], mut at) = (axes(self.orbit.turn, 0.0), self.anchor.unwrap_or(focus));
            at.origin += right * by.x + ahead * by.y + Vec3::Z * by.z;
            let pivot = world.find_cell(Position { origin: at.origin + Vec3::Z * PIVOT_HEIGHT, ..at });
            self.anchor = Some(pivot.map_or(at, |it| Position { origin: it.origin - Vec3::Z * PIVOT_HEIGHT, ..it }));
        }
    }

    /// Whether it has yet to settle.
    pub fn is_moving(&self) -> bool {
        self.is_moving || self.flight > 0.0
    }

    /// Places the camera for a frame that comes `seconds` after the last.
    pub fn view(&mut self, moment: &Moment, seconds: f32) -> View {
        let (mut view, block) = (self.settled_view(moment, seconds), moment.focus.cell.block());
        let (before, after) = (self.flight, (self.flight - seconds / FLIGHT_SECONDS).clamp(0.0, 1.0));
        let from = self.last.map(|(there, last)| View { eye: last.eye + block.offset_to(there), ..last });
        let from = from.filter(|from| after > 0.0 && (from.eye - view.eye).length() < LONGEST_FLIGHT);
        if let Some(from) = from {
            let eased = |share: f32| share * share * (3.0 - 2.0 * share);
            let left = eased(after) / eased(before);
            view.eye += (from.eye - view.eye) * left;
            view.heading += ((from.heading - view.heading + 180.0).rem_euclid(360.0) - 180.0) * left;
            view.pitch += (from.pitch - view.pitch) * left;
        }
        (self.flight, self.last) = (from.map_or(0.0, |_| after), Some((block, view)));
        view
    }

    fn settled_view(&mut self, moment: &Moment, seconds: f32) -> View {
        let (focus, Orbit { turn, pitch, distance }) = (moment.focus, self.orbit);
        let heading = if self.mode == Mode::Follow { focus.heading() + turn } else { turn };
        let top = moment.body.filter(|_| self.anchor.is_none()).and_then(|body| {
            let tops = body.model().def().spheres.iter().map(|sphere| sphere.centre.z * body.scale());
            tops.max_by(f32::total_cmp)
        });
        let base = self.anchor.unwrap_or(focus);
        // The centre of the top sphere is the highest point that is sure to be clear of the ceiling.
        let pivot = focus.origin + focus.offset_to(&base) + Vec3::Z * top.unwrap_or(PIVOT_HEIGHT).clamp(0.35, 10.0);
        let (eye, cell, pitch) = if self.mode == Mode::Follow && !self.cutaway {
            self.avoid_walls(moment, pivot, heading, seconds)
        } else {
            self.is_moving = false;
            (pivot - axes(heading, pitch)[2] * distance, base.cell, pitch)
        };
        let slices = (self.cutaway || self.mode == Mode::Above) && !cell.is_outdoor();
        View { eye, heading, pitch, distance, cell, slice: slices.then_some(pivot.z + SLICE_HEIGHT) }
    }

    /// The eye, its cell and its pitch.
    fn avoid_walls(&mut self, moment: &Moment, pivot: Vec3, heading: f32, seconds: f32) -> (Vec3, CellId, f32) {
        let (&Moment { world, focus, .. }, Orbit { pitch, distance, .. }) = (moment, self.orbit);
        let (pitch, at) = (|dodge: f32| (pitch + dodge).clamp(PITCH.0, PITCH.1), |origin| Position { origin, ..focus });
        let start = moment.body.zip(world.find_cell(at(pivot)));
        let sweep = |dodge, distance| {
            let wanted = at(pivot - axes(heading, pitch(dodge))[2] * distance);
            let eye = start.and_then(|(body, from)| world.sweep_camera(body.id(), from, wanted).ok()).unwrap_or(wanted);
            (focus.origin + focus.offset_to(&eye), eye.cell)
        };

        let merit =
            |dodge: f32| (sweep(dodge, distance.clamp(0.0, ROOM)).0 - pivot).length() - dodge.abs() * DODGE_COST;
        let best = DODGES.map(|dodge| (merit(dodge), dodge)).into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
        let goal = (best.map_or(0.0, |(_, dodge)| dodge), distance);
        let (last, share) = (self.allowed.unwrap_or(goal), 1.0 - libm::expf(-EASING * seconds));
        let dodge = last.0 + (goal.0 - last.0) * share;
        let (eye, cell) = sweep(dodge, (last.1 + (goal.1 - last.1) * share).clamp(0.0, distance));
        let reach = (eye - pivot).length();
        self.is_moving = (reach - last.1).abs() > 1e-3 || (dodge - goal.0).abs() > 0.1;
        self.allowed = Some((dodge, reach));
        (eye, cell, pitch(dodge))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::tests::{CELLAR, play};
    use crate::replay::tests::{askew, open};

    #[test]
    fn the_camera_stays_in_the_cellar_unless_it_is_a_cutaway() {
        let (play, mut camera) = (play(CELLAR), Camera::default());
        let view = camera.view(&play.moment(), 0.0);
        assert!(view.cell.0 == 0xA9B4_0147 && (12.5..12.75).contains(&view.eye.y), "{view:?}");
        camera.cutaway = true;
        assert!(camera.view(&play.moment(), 10.0).eye.y > 15.0);
    }

    #[test]
    fn under_the_lip_of_a_stairwell_the_camera_ducks_to_keep_the_body_in_view() {
        let view = Camera::default().view(&open(askew(), None, Some(48)).unwrap().moment(), 0.0);
        assert!(view.cell.0 == 0xA9B4_0147 && view.eye.y > 11.0, "{view:?}");
    }

    #[test]
    fn the_camera_flies_up_to_the_view_from_above_which_slices_the_ceiling_off() {
        let (play, mut camera) = (play(CELLAR), Camera::default());
        camera.view(&play.moment(), 0.0);
        camera.set_mode(Mode::Above, play.moment().focus);
        let views = [0.3, 0.3, 0.3, 0.3].map(|seconds| camera.view(&play.moment(), seconds));
        let [a, b, c, d] = views.map(|view| view.eye.z);
        assert!(95.0 < a && a < b && b < c && c == d && !camera.is_moving(), "{views:?}");
        assert!(views[3].heading == 0.0 && views[3].slice.is_some_and(|z| (92.8..93.6).contains(&z)));
    }
}
