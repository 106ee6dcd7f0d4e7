use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::{EPSILON, greatest, least};

/// A point or direction, in metres. +X is east, +Y north and +Z up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f32; 3]", into = "[f32; 3]")]
pub struct Vec3 {
    /// East; in a body's own axes, right.
    pub x: f32,
    /// North; in a body's own axes, forward.
    pub y: f32,
    /// Up.
    pub z: f32,
}

impl Vec3 {
    /// All zeros.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);
    /// East, or a body's right.
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    /// North, or a body's forward.
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    /// Up.
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);

    /// A vector from its components.
    #[inline]
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z }
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The cross product.
    #[inline]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    /// The length, squared.
    #[inline]
    pub fn length_squared(self) -> f32 {
        self.dot(self)
    }

    /// The length.
    #[inline]
    pub fn length(self) -> f32 {
        self.length_squared().sqrt()
    }

    /// The unit vector, or `None` if this one is shorter than 0.2 mm (S1.2).
    #[inline]
    pub fn normalized(self) -> Option<Self> {
        let length = self.length();
        (length >= EPSILON).then(|| self / length)
    }

    /// The horizontal part.
    #[inline]
    pub fn level(self) -> Self {
        Self::new(self.x, self.y, 0.0)
    }

    /// Whether no component is infinite or NaN.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite() && self.z.is_finite()
    }

    /// The compass bearing of the horizontal part, in degrees; 0 if there is none (B2.7).
    pub fn heading(self) -> f32 {
        if self.level().length() < EPSILON { 0.0 } else { self.bearing() }
    }

    /// The bearing of (x, y), however short.
    pub(crate) fn bearing(self) -> f32 {
        super::bearing_of(libm::atan2(f64::from(self.y), f64::from(self.x)))
    }

    #[inline]
    pub(crate) const fn up(z: f32) -> Self {
        Self::new(0.0, 0.0, z)
    }

    #[inline]
    pub(crate) const fn splat(value: f32) -> Self {
        Self::new(value, value, value)
    }

    #[inline]
    pub(crate) fn normalized_or_zero(self) -> Self {
        self.normalized().unwrap_or(Self::ZERO)
    }

    /// What is left when the part along the unit vector `normal` is taken out.
    #[inline]
    pub(crate) fn without(self, normal: Self) -> Self {
        self - normal * self.dot(normal)
    }

    /// Only a negative zero is changed by adding a zero to it.
    #[inline(always)]
    pub(crate) fn has_negative_zero(self) -> bool {
        let is_one = |part: f32| part.to_bits() == (-0f32).to_bits();
        is_one(self.x) | is_one(self.y) | is_one(self.z)
    }

    /// Zero in the sense of B0.3.
    #[inline]
    pub(crate) fn is_negligible(self) -> bool {
        self.x.abs() < EPSILON && self.y.abs() < EPSILON && self.z.abs() < EPSILON
    }

    #[inline]
    pub(crate) fn least(self, other: Self) -> Self {
        Self::new(least(self.x, other.x), least(self.y, other.y), least(self.z, other.z))
    }

    #[inline]
    pub(crate) fn greatest(self, other: Self) -> Self {
        Self::new(greatest(self.x, other.x), greatest(self.y, other.y), greatest(self.z, other.z))
    }

    #[inline]
    pub(crate) fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs(), self.z.abs())
    }

    #[inline]
    pub(crate) fn widen(self) -> [f64; 3] {
        [self.x, self.y, self.z].map(f64::from)
    }

    /// The dot product, unrounded (B0.2).
    #[inline]
    pub(crate) fn dot_wide(self, other: Self) -> f64 {
        let (a, b) = (self.widen(), other.widen());
        a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
    }

    /// `self + other × factor`, rounded once (B0.2).
    #[inline]
    pub(crate) fn plus_scaled(self, other: Self, factor: f64) -> Self {
        let (a, b) = (self.widen(), other.widen());
        [0, 1, 2].map(|i| (a[i] + b[i] * factor) as f32).into()
    }
}

impl From<[f32; 3]> for Vec3 {
    #[inline]
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Vec3> for [f32; 3] {
    #[inline]
    fn from(v: Vec3) -> Self {
        [v.x, v.y, v.z]
    }
}

/// `(x, y, z)`, to three decimals unless a precision is given.
impl fmt::Display for Vec3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = f.precision().unwrap_or(3);
        // Adding zero turns −0 into 0.
        write!(f, "({:.places$}, {:.places$}, {:.places$})", self.x + 0.0, self.y + 0.0, self.z + 0.0)
    }
}

impl Add for Vec3 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vec3 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f32> for Vec3 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl Div<f32> for Vec3 {
    type Output = Self;
    #[inline]
    fn div(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor, self.z / divisor)
    }
}

impl Neg for Vec3 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z)
    }
}

impl AddAssign for Vec3 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec3 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
