//! Conversions through `mint`, which glam, nalgebra and cgmath all speak.

use super::{Quat, Vec3};

impl From<mint::Vector3<f32>> for Vec3 {
    fn from(v: mint::Vector3<f32>) -> Self {
        Self::new(v.x, v.y, v.z)
    }
}

impl From<Vec3> for mint::Vector3<f32> {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

impl From<mint::Quaternion<f32>> for Quat {
    fn from(q: mint::Quaternion<f32>) -> Self {
        Self::new(q.s, q.v.x, q.v.y, q.v.z)
    }
}

impl From<Quat> for mint::Quaternion<f32> {
    fn from(Quat { w, x, y, z }: Quat) -> Self {
        Self { s: w, v: mint::Vector3 { x, y, z } }
    }
}
