//! The accepted position and the probe (S1.6, S1.7).

use super::{Mover, Occupants, Path, Sweep};
use crate::math::{CellId, Footprint, Position, Quat, Vec3, greatest};

/// One of the mover's two spheres.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Limb {
    Foot,
    Head,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pose {
    pub position: Position,
    /// Whether it is in the loaded cell that its id names.
    pub has_cell: bool,
    /// From the origin to the foot's centre, the head's centre and the low point. With no head, the foot's twice.
    arms: [Vec3; 3],
}

impl Pose {
    #[inline]
    pub fn new(mover: &Mover, position: Position, has_cell: bool) -> Self {
        let (foot, axes) = (mover.foot, position.rotation.matrix());
        let points = [foot.centre, mover.head.unwrap_or(foot).centre, foot.centre - Vec3::up(foot.radius)];
        Self { position, has_cell, arms: points.map(|point| axes.rotate(point)) }
    }

    /// A sphere's centre, worked out afresh.
    #[inline]
    pub fn centre(&self, limb: Limb) -> Vec3 {
        self.position.origin + self.arms[limb as usize]
    }

    /// How far the spheres reach from the origin in x and y, each given the larger radius (H11.1).
    #[inline]
    pub fn reach(&self, mover: &Mover) -> f32 {
        let arms = self.arms[0].abs().greatest(self.arms[1].abs());
        greatest(arms.x, arms.y) + greatest(mover.foot.radius, mover.head.unwrap_or(mover.foot).radius)
    }
}

/// A pose with its stored centres, which shifting moves and turning does not.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stance {
    pub pose: Pose,
    pub centres: [Vec3; 2],
    pub low_point: Vec3,
}

impl Stance {
    #[inline]
    pub fn at(pose: Pose) -> Self {
        let [foot, head, low_point] = pose.arms.map(|arm| pose.position.origin + arm);
        Self { pose, centres: [foot, head], low_point }
    }

    #[inline]
    pub fn cell(&self) -> CellId {
        self.pose.position.cell
    }

    #[inline]
    pub fn centre(&self, limb: Limb) -> Vec3 {
        self.centres[limb as usize]
    }

    #[inline]
    pub fn foot(&self) -> Vec3 {
        self.centre(Limb::Foot)
    }

    /// The cell and its id stay, even if the origin leaves them.
    #[inline]
    pub fn shift(&mut self, by: Vec3) {
        self.pose.position.origin += by;
        self.centres[0] += by;
        self.centres[1] += by;
        self.low_point += by;
    }
}

impl<O: Occupants, P: Path> Sweep<'_, O, P> {
    /// A pose that the probe may take.
    #[inline]
    pub(super) fn pose_at(&mut self, position: Position, has_cell: bool) -> Pose {
        let pose = Pose::new(self.mover, position, has_cell);
        self.reach = greatest(self.reach, pose.reach(self.mover));
        pose
    }

    #[inline]
    pub(super) fn turned(&mut self, pose: Pose, rotation: Quat) -> Pose {
        let position = Position { rotation, ..pose.position };
        if P::SHORTCUTS && rotation.has_bits_of(pose.position.rotation) {
            return pose;
        }
        self.pose_at(position, pose.has_cell)
    }

    #[inline]
    pub(super) fn save(&mut self) {
        self.saved = self.probe.pose;
    }

    #[inline]
    pub(super) fn restore(&mut self) {
        self.probe = Stance::at(self.saved);
    }

    #[inline]
    pub(super) fn accept(&mut self) {
        self.accepted = Stance::at(self.probe.pose);
    }

    #[inline]
    pub(super) fn return_to_accepted(&mut self) {
        self.probe = Stance::at(self.accepted.pose);
    }

    /// How far a sphere has come since the accepted position.
    #[inline]
    pub(super) fn travel_of(&self, limb: Limb) -> Vec3 {
        self.accepted.cell().offset_to(self.probe.cell()) + self.probe.centre(limb) - self.accepted.centre(limb)
    }

    /// Holds the probe's spheres, in the space of the whole map.
    #[inline(always)]
    pub(super) fn probe_footprint(&self) -> Footprint {
        self.footprint_at(&self.probe.pose.position)
    }

    #[inline(always)]
    pub(super) fn footprint_at(&self, position: &Position) -> Footprint {
        Footprint::around(position.origin + position.cell.block().corner(), self.reach)
    }
}
