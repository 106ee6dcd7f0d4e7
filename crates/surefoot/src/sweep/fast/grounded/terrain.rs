//! A walker and the terrain (H3.3).

use super::nearby::LoadedCell;
use super::upright::UprightProbe;
use super::{BentSubStep, SubStepResult, require};
use crate::level::{CellGeometry, Triangle};
use crate::math::{CellId, Footprint};
use crate::rules::is_walkable;
use crate::sweep::Contact;
use crate::sweep::collide::terrain::{Standing, spend_on_terrain};

/// Walkable terrain under an upright probe.
#[derive(Clone, Copy)]
pub(super) struct TerrainUnder {
    triangle: Triangle,
    cell: CellId,
}

impl TerrainUnder {
    /// The probe must be inside its own land cell, and so over no other's terrain.
    #[inline(always)]
    pub fn of(home: &LoadedCell, probe: &UprightProbe, sub_step: &BentSubStep) -> Option<Self> {
        let CellGeometry::Land { square: Some(square), .. } = home.geometry else { return None };
        let triangle = square.triangle(home.cell.corner(), probe.origin);
        let is_inside = home.cell.inside().holds(Footprint::around(probe.origin, 0.0));
        (is_inside & (is_walkable(triangle.plane.normal, sub_step.floor_limit)))
            .then_some(Self { triangle, cell: home.cell })
    }

    #[inline(always)]
    pub fn contact(&self) -> Contact {
        self.triangle.as_contact(self.cell)
    }

    #[inline(always)]
    pub fn standing(&self, probe: &UprightProbe, sub_step: &BentSubStep) -> Standing {
        self.triangle.standing(self.triangle.gap(probe.foot(), sub_step.shape.radii[0]))
    }

    /// The whole sub-step, with nothing else within reach.
    #[inline(always)]
    pub fn cross(&self, sub_step: &BentSubStep) -> Option<SubStepResult> {
        let mut probe = sub_step.probe;
        let mut standing = self.standing(&probe, sub_step);
        if let Standing::Above = standing {
            probe.raise(-sub_step.drop);
            standing = self.standing(&probe, sub_step);
            if let Standing::Under { lift } = standing {
                spend_on_terrain(1.0, lift, sub_step.drop)?;
            }
        }
        if let Standing::Under { lift } = standing {
            probe.raise(lift);
            standing = self.standing(&probe, sub_step);
        }
        require(matches!(standing, Standing::On))?;
        Some(SubStepResult { origin: Some(probe.origin), contact: self.contact(), collision_normal: None })
    }
}
