use serde::{Deserialize, Serialize};

use super::Vec3;

/// The points p for which `normal · p + d = 0`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f32; 4]", into = "[f32; 4]")]
pub struct Plane {
    /// A unit vector that points to the front.
    pub normal: Vec3,
    /// The height of the origin over the plane.
    pub d: f32,
}

impl Plane {
    /// The plane through a point, with a unit normal.
    #[inline]
    pub fn through(point: Vec3, normal: Vec3) -> Self {
        Self { normal, d: -normal.dot(point) }
    }

    /// The plane of a polygon whose corners run anticlockwise seen from the front; `None` if it has no area (D5.5).
    pub fn of_polygon(corners: &[Vec3]) -> Option<Self> {
        let (&first, rest) = corners.split_first()?;
        let mut sum = [0.0f64; 3];
        for pair in rest.windows(2) {
            let (a, b) = ((pair[0] - first).widen(), (pair[1] - first).widen());
            sum[0] += a[1] * b[2] - a[2] * b[1];
            sum[1] += a[2] * b[0] - a[0] * b[2];
            sum[2] += a[0] * b[1] - a[1] * b[0];
        }
        let length = sum.iter().map(|c| c * c).sum::<f64>().sqrt();
        let normal = Vec3::from(sum.map(|c| (c / length) as f32));
        let mean = corners.iter().map(|corner| normal.dot_wide(*corner)).sum::<f64>() / corners.len() as f64;
        Some(Self { normal, d: -mean as f32 }).filter(Self::is_finite)
    }

    /// The signed distance of a point, positive in front.
    #[inline]
    pub fn height(&self, point: Vec3) -> f32 {
        self.normal.dot(point) + self.d
    }

    pub(crate) fn flipped(self) -> Self {
        Self { normal: -self.normal, d: -self.d }
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.normal.is_finite() && self.d.is_finite()
    }
}

/// From `[nx, ny, nz, d]`.
impl From<[f32; 4]> for Plane {
    fn from([x, y, z, d]: [f32; 4]) -> Self {
        Self { normal: Vec3::new(x, y, z), d }
    }
}

/// To `[nx, ny, nz, d]`.
impl From<Plane> for [f32; 4] {
    fn from(Plane { normal, d }: Plane) -> Self {
        [normal.x, normal.y, normal.z, d]
    }
}
