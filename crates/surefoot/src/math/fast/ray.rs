//! A ball that moves in a straight line, and when it may be in a convex region. Time is counted in sub-steps.

use crate::math::{Aabb, Plane, Transform, Vec3, greatest, least};

/// A stretch of time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub enter: f32,
    pub exit: f32,
}

impl Span {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.enter > self.exit
    }

    /// Becomes another, if that is real and begins sooner.
    #[inline(always)]
    pub fn keep_first(&mut self, other: Self) {
        if !other.is_empty() && other.enter < self.enter {
            *self = other;
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    pub from: Vec3,
    pub each: Vec3,
    pub radius: f32,
    inverse: Vec3,
}

impl Ray {
    #[inline(always)]
    pub fn new(from: Vec3, each: Vec3, radius: f32) -> Self {
        let inverse = <[f32; 3]>::from(each).map(|part| if part.abs() < 1e-20 { 1e20 } else { 1.0 / part });
        Self { from, each, radius, inverse: inverse.into() }
    }

    #[inline(always)]
    pub fn moved(&self, by: Vec3) -> Self {
        Self { from: self.from + by, ..*self }
    }

    /// In a frame's space. A stored rotation may be a little off unit length (D3.6), which stretches what it turns.
    #[inline(always)]
    pub fn localized(&self, frame: &Transform, scale: f32) -> Self {
        let shrink = 1.0 / scale;
        Self::new(
            frame.localize(self.from) * shrink,
            frame.axes.unrotate(self.each) * shrink,
            1.004 * self.radius * shrink,
        )
    }

    /// Holds the ball throughout a span.
    #[inline(always)]
    pub fn bounds(&self, span: Span) -> Aabb {
        let at = |time| Aabb::point(self.from + self.each * time);
        at(span.enter).union(at(span.exit)).grown(self.radius)
    }

    /// The part of a span in which the ball reaches behind a plane. A NaN leaves all of it.
    #[inline(always)]
    pub fn behind(&self, mut span: Span, plane: Plane) -> Span {
        let gap = plane.height(self.from) - self.radius * greatest(1.0, plane.normal.length_squared());
        let slope = plane.normal.dot(self.each);
        if (gap + slope * span.enter > 0.0) & (gap + slope * span.exit > 0.0) {
            span.exit = -1.0;
        } else if slope > 0.0 {
            span.exit = least(span.exit, -gap / slope);
        } else if slope < 0.0 {
            span.enter = greatest(span.enter, -gap / slope);
        }
        span
    }

    /// The part in which it cuts a plane.
    #[inline(always)]
    pub fn across(&self, span: Span, plane: Plane) -> Span {
        self.behind(self.behind(span, plane), plane.flipped())
    }

    /// The part in which it may touch a box.
    #[inline(always)]
    pub fn within(&self, span: Span, bounds: Aabb) -> Span {
        let (Aabb { min, max }, by) = (bounds.grown(self.radius), self.inverse);
        let [a, b] = [min, max].map(|side| side - self.from).map(|to| Vec3::new(to.x * by.x, to.y * by.y, to.z * by.z));
        let (enter, exit) = (a.least(b), a.greatest(b));
        Span {
            enter: greatest(greatest(span.enter, enter.x), greatest(enter.y, enter.z)),
            exit: least(least(span.exit, exit.x), least(exit.y, exit.z)),
        }
    }
}
