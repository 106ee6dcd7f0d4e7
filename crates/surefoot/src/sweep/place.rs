//! Putting a body somewhere with no path to it (S11).

use super::probe::PosedSpheres;
use super::settle::FittedDrop;
use super::{Findings, Occupants, Strategy, Sweep, Traits};
use crate::level::BlockLookup;
use crate::math::{EPSILON, Position, Vec3};
use crate::observe::Fact;
use crate::rules::Rule;
use crate::verdict::{Purpose, Verdict};

/// The ring search tries about 12.6 / r² spots. This cuts it short only for a radius under 14 mm.
const MAX_CANDIDATES: usize = 65_536;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlacementFailure {
    /// The position lies in no loaded cell (S11.1).
    NoCell,
    /// There is no room there.
    NoRoom,
}

/// The offsets that the ring search tries, from the inside out (S11.4).
fn ring_offsets(foot_radius: f32) -> impl Iterator<Item = Vec3> {
    let (search_radius, range) = match foot_radius {
        ..0.125 => (foot_radius, 2.0),
        ..0.48 => (0.48, 4.0f32),
        _ => (foot_radius, 4.0),
    };
    let quotient = f64::from(range) / f64::from(search_radius);
    let rings = if quotient <= 1.0 { 0 } else { quotient.ceil() as u32 };
    let spacing = range / rings as f32;
    #[expect(clippy::approx_constant, reason = "retail's value decides how many candidates a ring has")]
    let growth = 3.1416 * spacing / search_radius;
    let sizes = (0..rings).scan((0.0, 0.0f32), move |(radius, half_count), _| {
        (*radius, *half_count) = (*radius + spacing, *half_count + growth);
        Some((*radius, (2.0 * half_count.ceil()) as u32))
    });
    let ring = |(radius, count): (f32, u32)| {
        (0..count).map(move |candidate| {
            let (sin, cos) = libm::sincos(std::f64::consts::TAU * f64::from(candidate) / f64::from(count));
            Vec3::new(sin as f32, cos as f32, 0.0) * radius
        })
    };
    sizes.take(MAX_CANDIDATES).flat_map(ring).take(MAX_CANDIDATES)
}

impl<O: Occupants, S: Strategy> Sweep<'_, O, S> {
    /// Fits the mover in at or, if it may slide, near a position. A second try keeps the first's findings (S11.8).
    #[doc(alias("find_placement_position", "FindPlacementPosition"))]
    pub fn place(&mut self, requested: &Position, may_slide: bool) -> Result<(), PlacementFailure> {
        let placed = self.try_placing(requested, may_slide);
        self.note(|sweep| Fact::Placed {
            requested: *requested,
            result: placed.ok().map(|()| sweep.accepted.pose.position),
        });
        placed
    }

    fn try_placing(&mut self, requested: &Position, may_slide: bool) -> Result<(), PlacementFailure> {
        let foot_centre = requested.frame().place(self.mover.foot.centre);
        let start = self.scene.level.locate(requested, foot_centre).ok_or(PlacementFailure::NoCell)?;
        self.accepted = PosedSpheres::at(S::pose_at(self, self.accepted.pose, start));
        self.probe = self.accepted;

        let fits = self.push_out() && self.find_free_spot(may_slide) && self.settle_in();
        let result = self.accepted.pose.position;
        // Quirk (S11.7): the differences are signed, so any push to the west or south is accepted.
        let pushed = result.origin - start.origin;
        let is_near = result.cell == start.cell && pushed.x < 0.05 && pushed.y < 0.05;
        if fits && (may_slide || is_near) { Ok(()) } else { Err(PlacementFailure::NoRoom) }
    }

    /// Lets the walls push the spheres out of themselves (S11.2).
    fn push_out(&mut self) -> bool {
        self.purpose = Purpose::PushOut;
        let mut verdict = self.ask_cells(3);
        if matches!(verdict, Verdict::Adjusted | Verdict::Slid) {
            verdict = self.ask_cells(3);
        }
        verdict == Verdict::Ok && self.accept_if_in_a_cell()
    }

    /// S11.3 and S11.4. The way to a candidate is not tested, so it may lie beyond a wall.
    fn find_free_spot(&mut self, may_slide: bool) -> bool {
        self.purpose = Purpose::Clearance;
        self.return_to_accepted();
        if self.try_spot(may_slide) {
            return true;
        }
        may_slide
            && ring_offsets(self.mover.foot.radius).any(|offset| {
                self.return_to_accepted();
                let (offset, ..) = self.bend(offset);
                self.probe.shift(offset);
                offset.length_squared() >= EPSILON * EPSILON && self.try_spot(may_slide)
            })
    }

    fn try_spot(&mut self, may_slide: bool) -> bool {
        self.found.sliding_normal = None;
        self.drop_contact();
        let verdict = self.insert(3);
        if verdict != Verdict::Ok && self.probe.pose.has_cell && may_slide {
            self.found = Findings { wants_stop: self.found.wants_stop, ..Findings::default() };
            self.scratch.touched.clear();
        }
        verdict == Verdict::Ok && self.accept_if_in_a_cell()
    }

    /// S11.6. With nothing to settle on, the body is simply placed in the air.
    fn settle_in(&mut self) -> bool {
        if !self.mover.is(Traits::MISSILE) {
            (self.purpose, self.allowance) = (Purpose::Move, self.scene.rules.get(Rule::LandingLimit));
            self.save();
            if !self.descend(FittedDrop::fitted(self.mover.step_down, self.mover)) {
                self.restore();
                self.drop_contact();
            }
            self.support = None;
        }
        self.accept_if_in_a_cell()
    }

    fn accept_if_in_a_cell(&mut self) -> bool {
        if self.probe.pose.has_cell {
            self.accept();
        }
        self.probe.pose.has_cell
    }

    /// Lists, as the sweep's touches, the bodies that the mover overlaps where it stands.
    pub fn find_touches(&mut self) {
        self.purpose = Purpose::Clearance;
        S::list_cells(self);
        for next in 0..self.scratch.cells.len() {
            for &slot in self.scene.occupants.in_cell(self.scratch.cells[next]) {
                if Some(slot) != self.mover.slot {
                    self.test_body(slot);
                }
            }
        }
    }

    /// Whether the mover is clear of all that is solid, where it stands.
    pub fn fits(&mut self) -> bool {
        self.has_clearance(1)
    }

    /// S11.9: whether the mover, where it stands, overlaps the body in a slot.
    pub fn overlaps(&mut self, slot: u32) -> bool {
        self.purpose = Purpose::Clearance;
        self.test_body(slot) != Verdict::Ok
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_human_is_tried_on_nine_rings_of_six_more_spots_each() {
        let offsets: Vec<Vec3> = ring_offsets(0.48).collect();
        assert_eq!(offsets.len(), (1..=9).map(|ring| 6 * ring).sum::<usize>());
        assert!((offsets[0] - Vec3::new(0.0, 0.444, 0.0)).length() < 1e-3);
        assert!((offsets[1].heading() - 60.0).abs() < 1e-3);
    }

    #[test]
    fn the_ring_search_ends_for_any_radius() {
        assert_eq!(ring_offsets(4.0).count(), 0);
        assert!(ring_offsets(0.0).count() <= MAX_CANDIDATES);
    }
}
