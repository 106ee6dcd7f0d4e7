//! The accepted position and the probe (S1.6, S1.7).

use super::{Mover, Occupants, Strategy, Sweep};
use crate::math::{CellId, Position, Quat, Vec3};

/// One of the mover's two spheres.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Limb {
    Foot,
    Head,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub position: Position,
    /// Whether it is in the loaded cell that its id names.
    pub has_cell: bool,
    /// From the origin to the foot's centre, the head's centre and the low point. With no head, the foot's twice.
    pub(super) arms: [Vec3; 3],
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
    pub(super) fn centre(&self, limb: Limb) -> Vec3 {
        self.position.origin + self.arms[limb as usize]
    }
}

/// A pose with its stored centres, which shifting moves and turning does not.
#[derive(Clone, Copy, Debug)]
pub(super) struct PosedSpheres {
    pub pose: Pose,
    pub centres: [Vec3; 2],
    pub low_point: Vec3,
}

impl PosedSpheres {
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

impl<O: Occupants, S: Strategy> Sweep<'_, O, S> {
    #[inline]
    pub(super) fn turned(&mut self, pose: Pose, rotation: Quat) -> Pose {
        S::pose_at(self, pose, Position { rotation, ..pose.position })
    }

    #[inline]
    pub(super) fn save(&mut self) {
        self.saved = self.probe.pose;
    }

    #[inline]
    pub(super) fn restore(&mut self) {
        self.probe = PosedSpheres::at(self.saved);
    }

    #[inline]
    pub(super) fn accept(&mut self) {
        self.accepted = PosedSpheres::at(self.probe.pose);
    }

    #[inline]
    pub(super) fn return_to_accepted(&mut self) {
        self.probe = PosedSpheres::at(self.accepted.pose);
    }

    /// How far a sphere has come since the accepted position.
    #[inline]
    pub(super) fn travel_of(&self, limb: Limb) -> Vec3 {
        self.accepted.cell().offset_to(self.probe.cell()) + self.probe.centre(limb) - self.accepted.centre(limb)
    }
}
