//! A walker with nothing within reach but its floor: the terrain (H3.3), or one polygon (H7.4).

use super::nearby::{LoadedCell, Nearby, NearbyObstacle, RISE};
use super::upright::UprightProbe;
use super::{BentSubStep, SubStepResult, require};
use crate::level::{CellGeometry, CellList, Square, Triangle};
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
    pub fn of(home: &LoadedCell, probe: &UprightProbe, floor_limit: f32) -> Option<Self> {
        let CellGeometry::Land { square: Some(square), .. } = home.geometry else { return None };
        require(home.cell.inside().holds(Footprint::around(probe.origin, 0.0)))?;
        Self::in_square(square, home.cell, probe, floor_limit)
    }

    #[inline(always)]
    pub fn in_square(square: &Square, cell: CellId, probe: &UprightProbe, floor_limit: f32) -> Option<Self> {
        let triangle = square.triangle(cell.corner(), probe.origin);
        is_walkable(triangle.plane.normal, floor_limit).then_some(Self { triangle, cell })
    }

    #[inline(always)]
    pub fn contact(&self) -> Contact {
        self.triangle.as_contact(self.cell)
    }

    #[inline(always)]
    pub fn standing(&self, probe: &UprightProbe, radius: f32) -> Standing {
        self.triangle.standing(self.triangle.gap(probe.foot(), radius))
    }

    /// Where a sub-step ends.
    #[inline(always)]
    pub fn rest(&self, mut probe: UprightProbe, radius: f32, drop: f32) -> Option<UprightProbe> {
        let mut standing = self.standing(&probe, radius);
        if let Standing::Above = standing {
            probe.raise(-drop);
            standing = self.standing(&probe, radius);
            if let Standing::Under { lift } = standing {
                spend_on_terrain(1.0, lift, drop)?;
            }
        }
        if let Standing::Under { lift } = standing {
            probe.raise(lift);
            standing = self.standing(&probe, radius);
        }
        matches!(standing, Standing::On).then_some(probe)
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
                let ground = TerrainUnder::of(&self.home, &probe, floor_limit)?;
                let rested = ground.rest(probe, shape.radii[0], drop)?;
                require(rested.origin.z <= probe.origin.z + RISE && self.is_listed_as_before(cells, &rested))?;
                return Some(SubStepResult {
                    place: Some((cell, rested.origin)),
                    contact: ground.contact(),
                    collision_normal: None,
                });
            }
            ([NearbyObstacle::Tree(tree)], CellGeometry::Room(_)) if self.own == 1 => tree,
            _ => return None,
        };
        let (floor, placed) = (tree.near.lone_floor()?, tree.placed);
        let spheres = |axis: &VerticalLine, probe: &UprightProbe| {
            let sphere = |limb: usize| Sphere::new(axis.at(probe.origin.z + shape.heights[limb]), shape.radii[limb]);
            [sphere(0), sphere(1)]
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
