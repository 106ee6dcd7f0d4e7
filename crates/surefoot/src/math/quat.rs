use std::ops::Mul;

use serde::{Deserialize, Serialize};

use super::{EPSILON, Vec3};

/// A rotation, as a unit quaternion that takes a body's axes to the world's (B2.1).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f32; 4]", into = "[f32; 4]")]
pub struct Quat {
    /// The scalar part. It comes first in arrays, as it does in the game's files and messages.
    pub w: f32,
    /// The X of the vector part.
    pub x: f32,
    /// The Y of the vector part.
    pub y: f32,
    /// The Z of the vector part.
    pub z: f32,
}

impl Quat {
    /// Upright and facing north.
    pub const IDENTITY: Self = Self::new(1.0, 0.0, 0.0, 0.0);

    /// A quaternion from its components, the scalar first.
    #[inline]
    pub const fn new(w: f32, x: f32, y: f32, z: f32) -> Self {
        Self { w, x, y, z }
    }

    /// Upright and facing a compass bearing, in degrees: 0 is north and 90 east (W3.5).
    pub fn from_heading(degrees: f32) -> Self {
        Self::from_heading_and_pitch(within_a_turn(degrees), 0.0)
    }

    /// Rz(−heading)·Rx(pitch), the heading in degrees and the pitch in radians.
    pub(crate) fn from_heading_and_pitch(heading: f64, pitch: f64) -> Self {
        let (turn_sin, turn_cos) = libm::sincos(-heading.to_radians() / 2.0);
        if pitch == 0.0 {
            return Self::new(turn_cos as f32, 0.0, 0.0, turn_sin as f32);
        }
        let (sin, cos) = libm::sincos(pitch / 2.0);
        [turn_cos * cos, turn_cos * sin, turn_sin * sin, turn_sin * cos].map(|c| c as f32).into()
    }

    /// The compass bearing of the forward axis, in degrees (B2.7).
    pub fn heading(self) -> f32 {
        let [w, x, y, z] = self.widen();
        let (east, north) = (2.0 * (x * y - w * z), 1.0 - 2.0 * (x * x + z * z));
        super::bearing_of(libm::atan2(north, east))
    }

    /// Carries a vector from the body's axes into the world's.
    #[inline(always)]
    pub fn rotate(self, v: Vec3) -> Vec3 {
        self.matrix().rotate(v)
    }

    /// The inverse rotation.
    #[inline]
    pub fn conjugate(self) -> Self {
        Self::new(self.w, -self.x, -self.y, -self.z)
    }

    /// The unit quaternion, or `None` if this one is zero or not finite (B2.2).
    pub fn normalized(self) -> Option<Self> {
        let wide = self.widen();
        let scale = 1.0 / wide.iter().map(|c| c * c).sum::<f64>().sqrt();
        Some(Self::from(wide.map(|c| (c * scale) as f32))).filter(|unit| unit.is_sound())
    }

    /// Within 0.001 of unit length, squared (B2.2, D3.6).
    #[inline]
    pub(crate) fn is_sound(self) -> bool {
        (self.dot(self) - 1.0).abs() <= 0.001
    }

    /// What writing `new` over this rotation leaves (B2.2).
    pub(crate) fn replaced_by(self, new: Self) -> Self {
        new.normalized().unwrap_or(self)
    }

    /// B2.5, for a world vector.
    #[inline(always)]
    pub(crate) fn spun(self, by: Vec3) -> Self {
        if by.length_squared() < EPSILON * EPSILON { self } else { self.turned_about(by) }
    }

    fn turned_about(self, by: Vec3) -> Self {
        let angle = by.dot_wide(by).sqrt();
        let (sin, cos) = libm::sincos(angle / 2.0);
        let [x, y, z] = by.widen().map(|c| (c * sin / angle) as f32);
        self.replaced_by(Self::new(cos as f32, x, y, z) * self)
    }

    /// The heading and pitch that point along a direction (B2.8).
    pub(crate) fn pointed_along(self, direction: Vec3) -> Self {
        let Some(unit) = direction.normalized() else { return self };
        let pitch = libm::asin(f64::from(unit.z).clamp(-1.0, 1.0));
        self.replaced_by(Self::from_heading_and_pitch(f64::from(unit.bearing()), pitch))
    }

    /// B2.9. The vector pointed along is not of unit length, so a pitched body flattens a little.
    pub(crate) fn with_heading(self, degrees: f32) -> Self {
        let rise = 2.0 * (self.y * self.z + self.w * self.x);
        let pitch = if rise == 0.0 { 0.0 } else { libm::atan(f64::from(rise)) };
        self.replaced_by(Self::from_heading_and_pitch(within_a_turn(degrees), pitch))
    }

    /// The rotation a share `t` of the way to `target` (S3.6).
    #[inline]
    pub(crate) fn blend(self, target: Self, t: f32) -> Self {
        // Normalising again would only add rounding.
        if self == target { target } else { self.slerp(target, t) }
    }

    fn slerp(self, target: Self, t: f32) -> Self {
        let (t, cosine) = (f64::from(t), f64::from(self.dot(target)));
        let mut weights = [1.0 - t, t];
        if 1.0 - cosine.abs() > f64::from(EPSILON) && t < 1.0 {
            let angle = libm::acos(cosine.abs());
            let spherical = weights.map(|share| libm::sin(share * angle) / libm::sin(angle));
            if spherical.iter().all(|weight| (0.0..=1.0).contains(weight)) {
                weights = spherical;
            }
        }
        if cosine < 0.0 {
            weights[1] = -weights[1];
        }
        let (from, to) = (self.widen(), target.widen());
        self.replaced_by([0, 1, 2, 3].map(|i| (from[i] * weights[0] + to[i] * weights[1]) as f32).into())
    }

    /// Whether every component is within ε of the other's (S10.1).
    #[inline]
    pub(crate) fn is_close_to(self, other: Self) -> bool {
        [self.w - other.w, self.x - other.x, self.y - other.y, self.z - other.z].iter().all(|d| d.abs() < EPSILON)
    }

    /// Whether it turns about the vertical alone.
    #[inline(always)]
    pub(crate) fn is_upright(self) -> bool {
        (self.x.to_bits() | self.y.to_bits()) << 1 == 0
    }

    /// Unlike `==`, this tells the two zeros apart.
    #[inline]
    pub(crate) fn has_bits_of(self, other: Self) -> bool {
        <[f32; 4]>::from(self).map(f32::to_bits) == <[f32; 4]>::from(other).map(f32::to_bits)
    }

    #[inline]
    fn dot(self, other: Self) -> f32 {
        self.w * other.w + self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline]
    fn widen(self) -> [f64; 4] {
        <[f32; 4]>::from(self).map(f64::from)
    }

    #[inline(always)]
    pub(crate) fn matrix(self) -> Mat3 {
        let Self { w, x, y, z } = self;
        let (x2, y2, z2) = (x + x, y + y, z + z);
        Mat3 {
            right: Vec3::new(1.0 - (y * y2 + z * z2), x * y2 + w * z2, x * z2 - w * y2),
            forward: Vec3::new(x * y2 - w * z2, 1.0 - (x * x2 + z * z2), y * z2 + w * x2),
            up: Vec3::new(x * z2 + w * y2, y * z2 - w * x2, 1.0 - (x * x2 + y * y2)),
        }
    }
}

fn within_a_turn(degrees: f32) -> f64 {
    if (0.0..360.0).contains(&degrees) { degrees.into() } else { f64::from(degrees).rem_euclid(360.0) }
}

impl Default for Quat {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// Hamilton's product: the right-hand factor acts first.
impl Mul for Quat {
    type Output = Self;
    #[inline]
    fn mul(self, b: Self) -> Self {
        let a = self;
        Self::new(
            a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
            a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
            a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
            a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
        )
    }
}

/// From `[w, x, y, z]`.
impl From<[f32; 4]> for Quat {
    #[inline]
    fn from([w, x, y, z]: [f32; 4]) -> Self {
        Self { w, x, y, z }
    }
}

/// To `[w, x, y, z]`.
impl From<Quat> for [f32; 4] {
    #[inline]
    fn from(q: Quat) -> Self {
        [q.w, q.x, q.y, q.z]
    }
}

/// A rotation as the world directions of its three axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mat3 {
    pub right: Vec3,
    pub forward: Vec3,
    pub up: Vec3,
}

impl Mat3 {
    #[inline(always)]
    pub fn rotate(&self, v: Vec3) -> Vec3 {
        self.right * v.x + self.forward * v.y + self.up * v.z
    }

    #[inline(always)]
    pub fn unrotate(&self, v: Vec3) -> Vec3 {
        Vec3::new(self.right.dot(v), self.forward.dot(v), self.up.dot(v))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_of_nine_degrees_is_the_quaternion_of_w3_4() {
        let q = Quat::from_heading(9.0);
        assert!(q.is_close_to(Quat::new(0.996917, 0.0, 0.0, -0.078459)));
        assert!((q.heading() - 9.0).abs() < 1e-4);
    }

    #[test]
    fn spinning_about_up_turns_left() {
        let q = Quat::from_heading(90.0).spun(Vec3::up(10f32.to_radians()));
        assert!((q.heading() - 80.0).abs() < 1e-3);
    }

    #[test]
    fn setting_the_heading_of_a_pitched_body_flattens_it_a_little() {
        let pitched = Quat::IDENTITY.pointed_along(Vec3::new(0.0, 1.0, 1.0));
        let rise = pitched.with_heading(90.0).rotate(Vec3::Y).z;
        assert!((rise - 1.0 / 3f32.sqrt()).abs() < 1e-5, "{rise}");
    }

    #[test]
    fn a_blend_takes_the_short_way_at_an_even_pace() {
        let blended = Quat::from_heading(350.0).blend(Quat::from_heading(110.0), 0.25);
        assert!((blended.heading() - 20.0).abs() < 1e-3);
    }

    #[test]
    fn an_unsound_rotation_leaves_the_old_one() {
        let old = Quat::from_heading(30.0);
        assert_eq!(old.replaced_by(Quat::new(f32::NAN, 0.0, 0.0, 0.0)), old);
        assert_eq!(old.replaced_by(Quat::new(0.0, 0.0, 0.0, 0.0)), old);
    }
}
