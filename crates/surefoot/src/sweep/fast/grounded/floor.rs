//! A walker with nothing within reach but its floor: the terrain (H3.3), or one polygon (H7.4).

use super::nearby::{LoadedCell, Nearby, NearbyObstacle, RISE};
use super::upright::UprightProbe;
use super::{BentSubStep, SubStepResult, require};
use crate::level::{CellGeometry, CellList, Triangle};
use crate::math::fast::VerticalLine;
use crate::math::{CellId, Footprint, Sphere};
use crate::rules::is_walkable;
use crate::sweep::collide::terrain::{Standing, spend_on_terrain};
use crate::sweep::{Contact, Mover, Traits};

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

    /// The whole sub-step, and the probe as it ends.
    #[inline(always)]
    pub fn cross(&self, sub_step: &BentSubStep) -> Option<(SubStepResult, UprightProbe)> {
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
        Some((
            SubStepResult { place: Some((self.cell, probe.origin)), contact: self.contact(), collision_normal: None },
            probe,
        ))
    }
}

impl Nearby<'_, '_> {
    /// The whole sub-step, if only a floor has been gathered.
    #[inline(always)]
    pub fn cross_lone_floor(&self, mover: &Mover, cells: &CellList) -> Option<SubStepResult> {
        let (sub_step @ &BentSubStep { shape, mut probe, drop, floor_limit, .. }, cell) =
            (self.sub_step, self.home.cell);
        let tree = match (&self.obstacles[..], self.home.geometry) {
            ([], _) => {
                let (result, rested) = TerrainUnder::of(&self.home, &probe, sub_step)?.cross(sub_step)?;

                return (rested.origin.z <= probe.origin.z + RISE && self.is_listed_as_before(cells, &rested))
                    .then_some(result);
            }
            ([NearbyObstacle::Tree(tree)], CellGeometry::Room(_)) if self.own == 1 => tree,
            _ => return None,
        };
        let (floor, placed) = (tree.near.lone_floor()?, tree.placed);
        let spheres = |axis: &VerticalLine, probe: &UprightProbe| {
            [0, 1].map(|limb| Sphere::new(axis.at(probe.origin.z + shape.heights[limb]), shape.radii[limb]))
        };
        let [foot, head] = spheres(&tree.axis, &probe);
        let (up, normal) = (placed.up(), floor.polygon.plane.normal);
        require(floor.is_missed_by(foot) & floor.is_missed_by(head) & (normal.dot(up) > floor_limit))?;

        probe.raise(-drop);
        let [dropped, _] = spheres(&tree.axis, &probe);
        require(floor.is_deep_in(dropped))?;
        let (centre, _) = floor.polygon.back_onto(dropped, up * -drop, 1.0)?;
        let lift = placed.displacement(centre - dropped.centre);
        require((lift.x == 0.0) & (lift.y == 0.0) & floor.is_missed_by(Sphere { centre, ..dropped }))?;
        probe.shift(lift);

        let [foot, head] = spheres(&tree.axis, &probe);
        require(
            floor.is_missed_by(foot) & floor.is_missed_by(head) & (probe.origin.z <= sub_step.probe.origin.z + RISE),
        )?;
        require(!mover.is(Traits::EDGE_SLIDES) || floor.is_under(centre, up))?;
        require(
            !floor.is_buried(foot.centre) && !floor.is_buried(head.centre) && self.is_listed_as_before(cells, &probe),
        )?;
        let contact = Contact { plane: placed.plane_of(&floor.polygon, cell.block()), cell, water: false };
        Some(SubStepResult { place: Some((cell, probe.origin)), contact, collision_normal: None })
    }
}
