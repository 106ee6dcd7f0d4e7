//! A glTF node's transform.

use super::gltf::Node;

/// The images of the three axes, and of the origin.
#[derive(Clone, Copy)]
pub(super) struct Affine([[f64; 3]; 4]);

impl Affine {
    pub const IDENTITY: Self = Self([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0; 3]]);

    pub fn of(node: &Node) -> Self {
        if let Some(matrix) = node.matrix {
            return Self([0, 4, 8, 12].map(|column| [0, 1, 2].map(|row| matrix[column + row])));
        }
        let [x, y, z, w] = node.rotation.unwrap_or([0.0, 0.0, 0.0, 1.0]);
        let [sx, sy, sz] = node.scale.unwrap_or([1.0; 3]);
        let two = 2.0 / (x * x + y * y + z * z + w * w);
        Self([
            [1.0 - two * (y * y + z * z), two * (x * y + z * w), two * (x * z - y * w)].map(|part| part * sx),
            [two * (x * y - z * w), 1.0 - two * (x * x + z * z), two * (y * z + x * w)].map(|part| part * sy),
            [two * (x * z + y * w), two * (y * z - x * w), 1.0 - two * (x * x + y * y)].map(|part| part * sz),
            node.translation,
        ])
    }

    /// `weight` is 1 for a point and 0 for a direction.
    fn apply(&self, [x, y, z]: [f64; 3], weight: f64) -> [f64; 3] {
        let [a, b, c, origin] = self.0;
        [0, 1, 2].map(|row| a[row] * x + b[row] * y + c[row] * z + origin[row] * weight)
    }

    pub fn times(&self, &Self([a, b, c, origin]): &Self) -> Self {
        Self([self.apply(a, 0.0), self.apply(b, 0.0), self.apply(c, 0.0), self.apply(origin, 1.0)])
    }

    pub fn place(&self, point: [f64; 3]) -> [f64; 3] {
        self.apply(point, 1.0)
    }

    /// Whether it turns anticlockwise corners clockwise.
    pub fn mirrors(&self) -> bool {
        let [a, b, c, _] = self.0;
        let term = |i: usize, j: usize, k: usize| a[i] * (b[j] * c[k] - b[k] * c[j]);
        term(0, 1, 2) + term(1, 2, 0) + term(2, 0, 1) < 0.0
    }
}
