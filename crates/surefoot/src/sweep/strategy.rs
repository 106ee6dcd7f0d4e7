//! The hooks at which a sweep may save work. Their defaults here are the specification as written.
//!
//! `fast::Tuned` overrides them, and gives the same bits.

use std::ops::ControlFlow;

use super::collide::cell::Contents;
use super::probe::Pose;
use super::{Mover, Occupants, Scratch, Sweep};
use crate::level::Exact;
use crate::math::{BodyId, CellId, Position, Sphere, Vec3};
use crate::observe::{Fact, Observer};
use crate::shape::{Descent, Facing, Mesh, Polygon, Rest};
use crate::verdict::Verdict;

pub(crate) trait Strategy: Sized {
    /// Whether anybody listens. If not, no fact is even made.
    const WATCHED: bool = false;

    /// What it keeps for the length of one sweep.
    type Cache<'a>;

    fn new_cache<'a>(mover: &Mover, start: &Pose, scratch: &mut Scratch) -> Self::Cache<'a>;

    fn note(&mut self, _fact: Fact) {}

    /// A move of so many sub-steps is about to begin.
    #[inline]
    fn expect_move(_: &mut Sweep<impl Occupants, Self>, _start: &Position, _target: &Position, _sub_steps: u32) {}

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
    fn facing(mesh: &Mesh, sphere: Sphere, motion: impl Fn() -> Vec3) -> Option<Facing<'_>> {
        mesh.facing(sphere, motion())
    }

    #[inline]
    fn resting(mesh: &Mesh, sphere: Sphere, descent: Descent) -> Option<Rest<'_>> {
        mesh.resting(sphere, descent)
    }

    #[inline]
    fn ground(mesh: &Mesh, sphere: Sphere, up: Vec3, allowance: f32) -> Option<Polygon<'_>> {
        mesh.ground(sphere, up, allowance)
    }

    #[inline]
    fn in_solid(mesh: &Mesh, sphere: Sphere, trust_centre: bool) -> ControlFlow<Option<Polygon<'_>>> {
        mesh.in_solid(sphere, trust_centre)
    }
}

/// The specification as written: the baseline and the judge of every shortcut.
pub(crate) struct Plain;

impl Strategy for Plain {
    type Cache<'a> = ();

    fn new_cache<'a>(_: &Mover, _: &Pose, _: &mut Scratch) -> Self::Cache<'a> {}
}

/// The same, telling an observer all that it does.
pub(crate) struct Watched<'a> {
    pub observer: &'a mut dyn Observer,
    pub body: BodyId,
}

impl Strategy for Watched<'_> {
    const WATCHED: bool = true;
    type Cache<'a> = ();

    fn new_cache<'a>(_: &Mover, _: &Pose, _: &mut Scratch) -> Self::Cache<'a> {}

    fn note(&mut self, fact: Fact) {
        self.observer.note(self.body, fact);
    }
}
