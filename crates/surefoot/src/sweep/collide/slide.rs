//! The slide response: keep the part of a sub-step that runs along both the wall and the ground (H8).

use crate::math::{EPSILON, Vec3};
use crate::sweep::probe::Limb;
use crate::sweep::{Occupants, Strategy, Sweep};
use crate::verdict::Verdict;

/// The part of a travel that runs along both surfaces, unless it is too short; `None` if they are parallel.
#[inline]
pub(in crate::sweep) fn along_crease(travel: Vec3, wall: Vec3, ground: Vec3) -> Option<Option<Vec3>> {
    let crease = wall.cross(ground);
    let crease_squared = Some(crease.length_squared()).filter(|&squared| squared >= EPSILON)?;
    let kept = crease * (crease.dot(travel) / crease_squared);
    // A squared length against ε: a slide shorter than 14.1 mm is refused (H8.2).
    Some(if kept.length_squared() < EPSILON { None } else { Some(kept) })
}

impl<O: Occupants, S: Strategy> Sweep<'_, O, S> {
    /// H8.1. The normal is used as it comes, of unit length or not.
    #[doc(alias("slide_sphere", "SlideSphere"))]
    pub(in crate::sweep) fn slide(&mut self, limb: Limb, normal: Vec3) -> Verdict {
        if normal == Vec3::ZERO {
            self.probe.shift((self.accepted.centre(limb) - self.probe.centre(limb)) * 0.5);
            return Verdict::Adjusted;
        }
        if let Some(verdict) = self.slide_along_crease(limb, normal) {
            return verdict;
        }
        if normal.dot(self.ground_normal()) >= 0.0 {
            return self.slide_along_plane(limb, normal);
        }
        // A ceiling parallel to the floor.
        if let Some(back) = (-self.travel_of(limb)).normalized() {
            self.record(back, "H8.1");
        }
        Verdict::Collided
    }

    /// Records the normal and slides along the crease; `None` if the two surfaces are parallel.
    ///
    /// Also in `fast::grounded`: `Walker::respond`.
    pub(in crate::sweep) fn slide_along_crease(&mut self, limb: Limb, normal: Vec3) -> Option<Verdict> {
        self.record(normal, "H8.1");
        let (travel, ground) = (self.travel_of(limb), self.ground_normal());
        let Some(kept) = along_crease(travel, normal, ground)? else { return Some(Verdict::Collided) };
        self.probe.shift(kept - travel);
        Some(Verdict::Slid)
    }

    pub(in crate::sweep) fn slide_along_plane(&mut self, limb: Limb, normal: Vec3) -> Verdict {
        self.probe.shift(normal * -normal.dot(self.travel_of(limb)));
        Verdict::Slid
    }

    pub(in crate::sweep) fn ground_normal(&self) -> Vec3 {
        self.found.contact.or(self.found.last_known).map_or(Vec3::Z, |ground| ground.plane.normal)
    }
}
