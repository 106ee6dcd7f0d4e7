//! Terrain: a height field met by one point, with no sides and no edges (H3).

use crate::level::{Square, Triangle};
use crate::math::{CellId, EPSILON, Plane, Vec3};
use crate::observe::Fact;
use crate::sweep::probe::Limb;
use crate::sweep::{Contact, Footing, Occupants, Strategy, Sweep, Traits};
use crate::verdict::Verdict;

/// How far terrain, spheres and cylinders may overdraw the reserve (H1.3).
pub(in crate::sweep) const OVERDRAFT: f32 = -0.1;

/// Where a foot is, against the terrain.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::sweep) enum Standing {
    Above,
    On,
    Under { lift: f32 },
}

impl Triangle {
    /// The height of the sphere's lowest point, not its nearest, so on a slope it cuts into the ground (H3.3).
    #[inline]
    pub(in crate::sweep) fn gap(&self, centre: Vec3, radius: f32) -> f32 {
        self.plane.height(centre - Vec3::up(radius)) + self.water_depth
    }

    #[inline(always)]
    pub(in crate::sweep) fn standing(&self, gap: f32) -> Standing {
        match gap {
            gap if gap > EPSILON => Standing::Above,
            gap if gap < -EPSILON => Standing::Under { lift: -gap / self.plane.normal.z },
            _ => Standing::On,
        }
    }

    #[inline]
    pub(in crate::sweep) fn as_contact(&self, cell: CellId) -> Contact {
        Contact { plane: self.plane, cell, water: self.water_depth > 0.0 }
    }
}

/// The reserve left by a lift while settling, if terrain allows it.
#[inline]
pub(in crate::sweep) fn spend_on_terrain(reserve: f32, lift: f32, drop: f32) -> Option<f32> {
    let left = (1.0 - lift / (drop * reserve)) * reserve;
    // Quirk: terrain alone lets a NaN pass, which then refuses every other shape until the reserve is reset.
    if left >= reserve || left < OVERDRAFT { None } else { Some(left) }
}

impl<O: Occupants, S: Strategy> Sweep<'_, O, S> {
    #[inline]
    pub(in crate::sweep) fn test_terrain(&mut self, square: &Square, is_sea: bool, cell: CellId) -> Verdict {
        let offset = self.probe.cell().offset_to(cell);
        let Some(triangle) = square.under(cell, self.probe.low_point - offset) else { return Verdict::Ok };
        let centre = self.probe.foot() - offset;
        if self.mover.is(Traits::VIEWER) {
            self.clip_to_terrain(cell, triangle.plane, centre)
        } else if is_sea && !self.mover.is(Traits::MISSILE) {
            Verdict::Collided
        } else {
            self.stand_on_terrain(cell, &triangle, centre)
        }
    }

    /// Lifts a foot that is under the terrain onto it (H3.3).
    ///
    /// Also in `fast::grounded`: `Walker::stand` and `TerrainUnder::rest`.
    #[doc(alias("validate_walkable", "ValidateWalkable"))]
    #[inline]
    fn stand_on_terrain(&mut self, cell: CellId, triangle: &Triangle, centre: Vec3) -> Verdict {
        let (gap, normal) = (triangle.gap(centre, self.mover.foot.radius), triangle.plane.normal);
        self.note(|_| Fact::Terrain { cell, plane: triangle.plane, gap });
        let standing = triangle.standing(gap);
        if standing == Standing::Above {
            return Verdict::Ok;
        }
        if standing != Standing::On && self.sounding {
            return Verdict::Collided;
        }
        // A walker sinks into ground that is too steep, so that the descent fails and it slides along the cliff.
        if self.settling.is_none() && self.footing == Footing::Walkable && !self.scene.rules.is_walkable(normal) {
            return Verdict::Ok;
        }
        self.set_contact(triangle.as_contact(cell), "H3.3");
        if self.settling.is_none() && !self.in_contact() {
            self.record(normal, "H3.3");
            self.found.hit_environment = true;
        }
        let Standing::Under { lift } = standing else { return Verdict::Ok };
        if let Some(drop) = self.settling {
            let Some(left) = spend_on_terrain(self.reserve, lift, drop) else { return Verdict::Collided };
            self.reserve = left;
        }
        self.probe.shift(Vec3::up(lift));
        Verdict::Adjusted
    }

    /// Stops a viewer at the exact point where it meets the terrain (H3.4).
    fn clip_to_terrain(&mut self, cell: CellId, plane: Plane, centre: Vec3) -> Verdict {
        let gap = plane.height(centre) - self.mover.foot.radius;
        self.note(|_| Fact::Terrain { cell, plane, gap });
        // Quirk: the camera takes no block offset between the two centres.
        let motion =
            if self.mover.is(Traits::CAMERA) { centre - self.accepted.foot() } else { self.travel_of(Limb::Foot) };
        let share = gap / motion.dot(plane.normal);
        // A camera that starts in a cellar may stay under the ground.
        if gap > -EPSILON || (self.began_indoors && (share <= 0.0 || share > 1.0)) {
            return Verdict::Ok;
        }
        // Moving along the ground, it has no point of touch to go back to.
        if !share.is_finite() {
            return Verdict::Collided;
        }
        self.probe.shift(motion * -share);
        self.record(plane.normal, "H3.4");
        self.found.hit_environment = true;
        Verdict::Adjusted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terrain_alone_lifts_a_probe_whose_reserve_is_exactly_spent() {
        let left = spend_on_terrain(0.0, 0.01, 0.75).expect("terrain lets it pass");
        assert!(left.is_nan());
        assert_eq!(crate::shape::spend(left, 0.01, OVERDRAFT), None);
        assert_eq!(spend_on_terrain(0.01, 0.5, 0.75), None);
    }
}
