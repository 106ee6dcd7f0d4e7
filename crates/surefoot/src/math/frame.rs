use serde::{Deserialize, Serialize};

use super::{Mat3, Quat, Vec3};

/// An origin and a rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// Where the local origin lies.
    pub origin: Vec3,
    /// How the local axes are turned.
    pub rotation: Quat,
}

impl Frame {
    /// At the origin and not turned.
    pub const IDENTITY: Self = Self { origin: Vec3::ZERO, rotation: Quat::IDENTITY };

    /// An upright frame that faces a compass bearing, in degrees.
    pub fn new(origin: impl Into<Vec3>, heading: f32) -> Self {
        Self { origin: origin.into(), rotation: Quat::from_heading(heading) }
    }

    /// Carries a local point out of the frame.
    #[inline(always)]
    pub fn place(&self, point: Vec3) -> Vec3 {
        self.origin + self.rotation.rotate(point)
    }

    /// Reads `inner` in this frame's axes (B2.3).
    #[inline(always)]
    pub fn compose(&self, inner: &Self) -> Self {
        // Normalising an unchanged rotation again would only add rounding.
        let unturned = inner.rotation == Quat::IDENTITY;
        let rotation = if unturned { self.rotation } else { self.rotation.replaced_by(self.rotation * inner.rotation) };
        Self { origin: self.place(inner.origin), rotation }
    }

    /// Undoes [`Frame::compose`] (B2.4).
    pub(crate) fn uncompose(&self, inner: &Self) -> Self {
        let rotation = self.rotation.replaced_by(self.rotation * inner.rotation.conjugate());
        Self { origin: self.origin - rotation.rotate(inner.origin), rotation }
    }

    /// The frame as a file stores it, read by D3.6: not normalised, and not turned at all if unsound.
    pub(crate) fn as_stored(self) -> Self {
        Self { rotation: if self.rotation.is_sound() { self.rotation } else { Quat::IDENTITY }, ..self }
    }

    #[inline]
    pub(crate) fn transform(&self) -> Transform {
        Transform { origin: self.origin, axes: self.rotation.matrix() }
    }
}

/// A frame with its matrix worked out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    pub origin: Vec3,
    pub axes: Mat3,
}

impl Transform {
    #[inline(always)]
    pub fn place(&self, point: Vec3) -> Vec3 {
        self.origin + self.axes.rotate(point)
    }

    #[inline(always)]
    pub fn localize(&self, point: Vec3) -> Vec3 {
        self.axes.unrotate(point - self.origin)
    }
}
