//! A walker and the terrain (H3.3).

use super::column::Column;
use super::reach::Home;
use super::{Footfall, Stride, given};
use crate::level::{Fabric, Triangle};
use crate::math::{CellId, EPSILON, Footprint};
use crate::sweep::Contact;
use crate::sweep::terrain::spend_on_terrain;

/// Walkable terrain under a column.
#[derive(Clone, Copy)]
pub(super) struct Ground {
    triangle: Triangle,
    cell: CellId,
}

pub(super) enum Standing {
    Above,
    On,
    Under { lift: f32 },
}

impl Ground {
    /// The column must be inside its own land cell, and so over no other's terrain.
    #[inline(always)]
    pub fn of(home: &Home, probe: &Column, stride: &Stride) -> Option<Self> {
        let Fabric::Land { square: Some(square), .. } = home.fabric else { return None };
        let triangle = square.triangle(home.cell.corner(), probe.origin);
        let is_inside = home.cell.inside().holds(Footprint::around(probe.origin, 0.0));
        (is_inside & (triangle.plane.normal.z >= stride.floor_limit)).then_some(Self { triangle, cell: home.cell })
    }

    #[inline(always)]
    pub fn contact(&self) -> Contact {
        self.triangle.as_contact(self.cell)
    }

    #[inline(always)]
    pub fn standing(&self, probe: &Column, stride: &Stride) -> Standing {
        match self.triangle.gap(probe.foot(), stride.build.radii[0]) {
            gap if gap > EPSILON => Standing::Above,
            gap if gap < -EPSILON => Standing::Under { lift: -gap / self.triangle.plane.normal.z },
            _ => Standing::On,
        }
    }

    /// The whole sub-step, with nothing else within reach.
    #[inline(always)]
    pub fn cross(&self, stride: &Stride) -> Option<Footfall> {
        let mut probe = stride.probe;
        let mut standing = self.standing(&probe, stride);
        if let Standing::Above = standing {
            probe.raise(-stride.drop);
            standing = self.standing(&probe, stride);
            if let Standing::Under { lift } = standing {
                spend_on_terrain(1.0, lift, stride.drop)?;
            }
        }
        if let Standing::Under { lift } = standing {
            probe.raise(lift);
            standing = self.standing(&probe, stride);
        }
        given(matches!(standing, Standing::On))?;
        Some(Footfall { origin: Some(probe.origin), contact: self.contact(), collision_normal: None })
    }
}
