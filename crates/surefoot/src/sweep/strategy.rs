//! The hooks at which a sweep may save work. Their defaults here are the specification as written.
//!
//! `fast::Tuned` overrides them, and gives the same bits.

use std::ops::ControlFlow;

use super::collide::cell::Contents;
use super::probe::Pose;
use super::travel::Plan;
use super::{Mover, Occupants, Sweep};
use crate::level::Exact;
use crate::math::{BodyId, CellId, Position, Quat, Sphere, Vec3};
use crate::observe::{Fact, Observer};
use crate::shape::{Descent, Facing, Mesh, Polygon, Rest};
use crate::verdict::Verdict;

pub(crate) trait Strategy: Sized {
    /// Whether anybody listens. If not, no fact is even made.
    const WATCHED: bool = false;

    /// What it keeps for the length of one sweep.
    type Cache<'a>;

    fn new_cache<'a>(mover: &Mover, start: &Pose) -> Self::Cache<'a>;

    fn note(&mut self, _fact: Fact) {}

    /// A move of so many sub-steps is about to begin.
    #[inline]
    fn expect_move(_: &mut Sweep<impl Occupants, Self>, _start: &Position, _target: &Position, _sub_steps: u32) {}

    /// The number of the sub-step to take when so many are done, in a move that turns between two rotations.
    #[inline]
    fn next_sub_step(_: &mut Sweep<impl Occupants, Self>, plan: &Plan, done: u32, _turn: [Quat; 2]) -> Option<u32> {
        (done < plan.count).then_some(done + 1)
    }

    /// A pose of the mover, at another position or rotation.
    #[inline]
    fn pose_at(sweep: &mut Sweep<impl Occupants, Self>, old: Pose, position: Position) -> Pose {
        Pose::new(sweep.mover, position, old.has_cell)
    }

    #[inline]
    fn contents<'a>(sweep: &mut Sweep<'a, impl Occupants, Self>, cell: CellId) -> Option<Contents<'a>> {
        sweep.contents(cell)
    }

    #[inline]
    fn test_objects<'a>(sweep: &mut Sweep<'a, impl Occupants, Self>, contents: &Contents<'a>) -> Verdict {
        sweep.test_objects(contents)
    }

    #[inline]
    fn ask_neighbours(sweep: &mut Sweep<impl Occupants, Self>) -> Verdict {
        sweep.ask_neighbours()
    }

    #[inline]
    fn list_cells(sweep: &mut Sweep<impl Occupants, Self>) -> Option<CellId> {
        sweep.list_cells::<Exact>()
    }

    #[inline]
    fn facing<'m>(&self, mesh: &'m Mesh, sphere: Sphere, motion: impl Fn() -> Vec3) -> Option<Facing<'m>> {
        mesh.facing(sphere, motion())
    }

    #[inline]
    fn resting<'m>(&self, mesh: &'m Mesh, sphere: Sphere, descent: Descent) -> Option<Rest<'m>> {
        mesh.resting(sphere, descent)
    }

    #[inline]
    fn ground<'m>(&self, mesh: &'m Mesh, sphere: Sphere, up: Vec3, allowance: f32) -> Option<Polygon<'m>> {
        mesh.ground(sphere, up, allowance)
    }

    #[inline]
    fn in_solid<'m>(&self, mesh: &'m Mesh, sphere: Sphere, trust_centre: bool) -> ControlFlow<Option<Polygon<'m>>> {
        mesh.in_solid(sphere, trust_centre)
    }
}

/// The specification as written: the baseline and the judge of every shortcut.
pub(crate) struct Plain;

impl Strategy for Plain {
    type Cache<'a> = ();

    fn new_cache<'a>(_: &Mover, _: &Pose) -> Self::Cache<'a> {}
}

/// The same, telling an observer all that it does.
pub(crate) struct Watched<'a> {
    pub observer: &'a mut dyn Observer,
    pub body: BodyId,
}

impl Strategy for Watched<'_> {
    const WATCHED: bool = true;
    type Cache<'a> = ();

    fn new_cache<'a>(_: &Mover, _: &Pose) -> Self::Cache<'a> {}

    fn note(&mut self, fact: Fact) {
        self.observer.note(self.body, fact);
    }
}
