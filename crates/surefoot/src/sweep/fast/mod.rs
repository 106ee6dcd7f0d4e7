//! The sweep's shortcuts: `Tuned` fills the hooks of the full sweep, and `grounded` stands in for all of it.

mod culling;
mod empty_space;
pub(crate) mod grounded;

use std::ops::ControlFlow;

pub(crate) use culling::{CROWD, passes_all};

use super::collide::cell::Contents;
use super::probe::Pose;
use super::travel::Plan;
use super::{Mover, Occupants, Strategy, Sweep};
use crate::fast::{Shortcut, Shortcuts};
use crate::level::Exact;
use crate::level::fast::ByInterior;
use crate::math::{CellId, Position, Quat, Sphere, Vec3};
use crate::shape::{Descent, Facing, Mesh, Polygon, Rest};
use crate::verdict::Verdict;

/// With these shortcuts.
pub(crate) struct Tuned(pub Shortcuts);

pub(crate) struct TunedCache<'a> {
    culling: culling::Culling<'a>,
    listed: Option<Listed>,
    /// Until so many sub-steps are done, something is known to be in the way.
    busy_until: u32,
}

/// What the cell list was built for, and what it chose (S13.1).
#[derive(Clone, Copy)]
struct Listed {
    home: CellId,
    centres: [Vec3; 2],
    containing: Option<CellId>,
}

impl Strategy for Tuned {
    type Cache<'a> = TunedCache<'a>;

    #[inline(always)]
    fn new_cache<'a>(mover: &Mover, start: &Pose) -> TunedCache<'a> {
        TunedCache { culling: culling::Culling::new(mover, start), listed: None, busy_until: 0 }
    }

    #[inline(always)]
    fn expect_move(sweep: &mut Sweep<impl Occupants, Self>, start: &Position, target: &Position, sub_steps: u32) {
        sweep.cache.culling.expect_move(start, target, sub_steps);
    }

    #[inline(always)]
    fn next_sub_step(
        sweep: &mut Sweep<impl Occupants, Self>,
        plan: &Plan,
        mut done: u32,
        turn: [Quat; 2],
    ) -> Option<u32> {
        while done < plan.count && !sweep.in_contact() && done >= sweep.cache.busy_until {
            done += sweep.cross_empty_space(plan, done, turn);
        }
        (done < plan.count).then_some(done + 1)
    }

    #[inline(always)]
    fn pose_at(sweep: &mut Sweep<impl Occupants, Self>, mut pose: Pose, position: Position) -> Pose {
        if position.rotation.has_bits_of(pose.position.rotation) {
            pose.position = position;
        } else {
            pose = Pose::new(sweep.mover, position, pose.has_cell);
            sweep.cache.culling.allow_for(sweep.mover, &pose);
        }
        pose
    }

    #[inline(always)]
    fn contents<'a>(sweep: &mut Sweep<'a, impl Occupants, Self>, cell: CellId) -> Option<Contents<'a>> {
        if sweep.strategy.0.has(Shortcut::Culling) { *sweep.contents_in_reach(cell) } else { sweep.contents(cell) }
    }

    #[inline(always)]
    fn test_objects<'a>(sweep: &mut Sweep<'a, impl Occupants, Self>, contents: &Contents<'a>) -> Verdict {
        if sweep.strategy.0.has(Shortcut::Culling) {
            sweep.test_objects_in_reach(contents)
        } else {
            sweep.test_objects(contents)
        }
    }

    #[inline(always)]
    fn ask_neighbours(sweep: &mut Sweep<impl Occupants, Self>) -> Verdict {
        if sweep.probe.pose.has_cell && sweep.list_own_cell_alone() { Verdict::Ok } else { sweep.ask_neighbours() }
    }

    #[inline]
    fn list_cells(sweep: &mut Sweep<impl Occupants, Self>) -> Option<CellId> {
        if !sweep.strategy.0.has(Shortcut::Interior) {
            return sweep.list_cells::<Exact>();
        }
        let (home, centres) = (sweep.probe.cell(), sweep.probe.centres);
        if let Some(listed) = sweep.cache.listed.filter(|listed| listed.home == home && listed.centres == centres) {
            return listed.containing;
        }
        let containing = sweep.list_cells::<ByInterior>();
        sweep.cache.listed = Some(Listed { home, centres, containing });
        containing
    }

    #[inline(always)]
    fn facing<'m>(&self, mesh: &'m Mesh, sphere: Sphere, motion: impl Fn() -> Vec3) -> Option<Facing<'m>> {
        if self.0.has(Shortcut::PolygonIndex) {
            mesh.near_sphere(sphere).facing(sphere, motion)
        } else {
            mesh.facing(sphere, motion())
        }
    }

    #[inline(always)]
    fn resting<'m>(&self, mesh: &'m Mesh, sphere: Sphere, descent: Descent) -> Option<Rest<'m>> {
        if self.0.has(Shortcut::PolygonIndex) {
            mesh.near_sphere(sphere).resting(sphere, descent, |moved| mesh.near_sphere(moved))
        } else {
            mesh.resting(sphere, descent)
        }
    }

    #[inline(always)]
    fn ground<'m>(&self, mesh: &'m Mesh, sphere: Sphere, up: Vec3, allowance: f32) -> Option<Polygon<'m>> {
        if self.0.has(Shortcut::PolygonIndex) {
            mesh.near_sphere(sphere).ground(sphere, up, allowance)
        } else {
            mesh.ground(sphere, up, allowance)
        }
    }

    #[inline(always)]
    fn in_solid<'m>(&self, mesh: &'m Mesh, sphere: Sphere, trust_centre: bool) -> ControlFlow<Option<Polygon<'m>>> {
        if self.0.has(Shortcut::PolygonIndex) {
            mesh.near_sphere(sphere).in_solid(sphere, trust_centre)
        } else {
            mesh.in_solid(sphere, trust_centre)
        }
    }
}

impl<O: Occupants> Sweep<'_, O, Tuned> {
    /// Makes the cell list, if it is plainly the probe's own cell and no more.
    #[inline(always)]
    fn list_own_cell_alone(&mut self) -> bool {
        let (cell, spheres) = (self.probe.cell(), self.mover.spheres_at(self.probe.centres));
        let own = self
            .cache
            .culling
            .last_own_cell()
            .filter(|own| own.cell == cell && self.strategy.0.has(Shortcut::Interior));
        let is_alone = own.is_some_and(|own| own.block.is_well_inside(cell, own.geometry, &spheres));
        if is_alone {
            Shortcut::Interior.count_use();
            self.scratch.cells.set_one(cell);
            self.cache.listed = None;
        }
        is_alone
    }
}
