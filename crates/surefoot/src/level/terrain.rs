//! The ground and its water (W4, W5).

use serde::{Deserialize, Serialize};

use crate::math::{BlockId, CELL_SIZE, CellId, Plane, Vec3};
use crate::shape::{GeometryError, check_number};

/// A landblock's ground: 9 × 9 vertices, 24 m apart, indexed `[east][north]`.
///
/// For finer ground, add a [`Mesh::height_field`](crate::geometry::Mesh::height_field) as an object.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Terrain {
    /// Each vertex's height.
    pub heights: [[f32; 9]; 9],
    /// Each vertex's road, terrain type and scene slot (W4.2). Zero is dry land.
    pub words: [[u16; 9]; 9],
}

impl Terrain {
    /// A word that makes a vertex wet (W5.1).
    pub const WATER: u16 = 16 << 2;

    /// Dry ground whose height at (x, y), in metres from the block's corner, is given by a function.
    pub fn from_fn(mut height: impl FnMut(f32, f32) -> f32) -> Self {
        let column = |i| std::array::from_fn(|j| height(i as f32 * CELL_SIZE, j as f32 * CELL_SIZE));
        Self { heights: std::array::from_fn(column), ..Self::default() }
    }

    pub(super) fn terrain_type(&self, i: usize, j: usize) -> u8 {
        (self.words[i][j] >> 2 & 31) as u8
    }

    /// A land cell's corners that pass a test, as the bits SW 1, SE 2, NW 4 and NE 8.
    pub(super) fn corners_where(cx: usize, cy: usize, test: impl Fn(usize, usize) -> bool) -> u8 {
        (0..4).map(|corner| u8::from(test(cx + (corner & 1), cy + (corner >> 1))) << corner).sum()
    }

    /// A land cell's two triangles (W4.4).
    pub(super) fn triangles(&self, cell: CellId) -> [[Vec3; 3]; 2] {
        let (cx, cy) = cell.column_and_row();
        let [sw, se, ne, nw] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(east, north)| {
            let (i, j) = (cx + east, cy + north);
            Vec3::new(i as f32 * CELL_SIZE, j as f32 * CELL_SIZE, self.heights[i as usize][j as usize])
        });
        if is_cut_from_south_west(cell) { [[sw, se, ne], [sw, ne, nw]] } else { [[sw, se, nw], [ne, nw, se]] }
    }
}

/// The one hash behind all the world's pseudo-random choices (W4.3).
pub(super) fn mix(a: u32, b: u32, (gx, gy): (i32, i32)) -> u32 {
    let (gx, gy) = (gx as u32, gy as u32);
    a.wrapping_mul(gx)
        .wrapping_add(0x6C1A_C587)
        .wrapping_mul(gy)
        .wrapping_sub(gx.wrapping_mul(0x421B_E3BD))
        .wrapping_add(b)
}

fn diagonal_hash(grid: (i32, i32)) -> u32 {
    mix(0x0CCA_C033, 0x519B_8F25_u32.wrapping_neg(), grid)
}

fn is_cut_from_south_west(cell: CellId) -> bool {
    diagonal_hash(cell.grid()) >> 31 == 1
}

/// One land cell's ground, ready to be stood on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Square {
    pub(super) planes: [Plane; 2],
    pub(super) is_cut_from_south_west: bool,
    wet_corners: u8,
}

/// The ground under a point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Triangle {
    pub plane: Plane,
    /// How far below the plane a body stands (W5.2). Zero exactly when the cell is dry.
    pub water_depth: f32,
}

impl Triangle {
    /// The height of the plane over or under a point (W4.7).
    pub fn height_at(&self, point: Vec3) -> f32 {
        let Plane { normal, d } = self.plane;
        (-(normal.dot_wide(point.level()) + f64::from(d)) / f64::from(normal.z)) as f32
    }
}

impl Square {
    pub fn all(block: BlockId, terrain: &Terrain) -> Result<[Self; 64], GeometryError> {
        terrain.heights.as_flattened().iter().try_for_each(|&height| check_number("a terrain height", height))?;
        Ok(std::array::from_fn(|index| {
            let cell = block.cell(index as u16 + 1);
            let is_wet = |i, j| (16..=20).contains(&terrain.terrain_type(i, j));
            let plane = |corners: [Vec3; 3]| Plane::of_polygon(&corners).expect("finite heights span a plane");
            Self {
                planes: terrain.triangles(cell).map(plane),
                is_cut_from_south_west: is_cut_from_south_west(cell),
                wet_corners: Terrain::corners_where(index / 8, index % 8, is_wet),
            }
        }))
    }

    pub fn is_flooded(&self) -> bool {
        self.wet_corners == 0b1111
    }

    /// The triangle under a point of the block, if the point lies over this land cell (W4.6).
    #[inline]
    pub fn under(&self, cell: CellId, point: Vec3) -> Option<Triangle> {
        is_over(cell.corner(), point).then(|| self.triangle(cell.corner(), point))
    }

    /// W4.6 and W5.2, for a point that lies over the square whose south-west corner is given.
    #[inline(always)]
    pub fn triangle(&self, corner: Vec3, point: Vec3) -> Triangle {
        let (u, v) = (f64::from(point.x) - f64::from(corner.x), f64::from(point.y) - f64::from(corner.y));
        let is_first = if self.is_cut_from_south_west { v <= u } else { u + v <= f64::from(CELL_SIZE) };
        let water_depth = match self.wet_corners {
            0 => 0.0,
            0b1111 => 0.9,
            wet => [0.1, 0.45][usize::from(wet >> (u8::from(u > 12.0) + 2 * u8::from(v > 12.0)) & 1)],
        };
        Triangle { plane: self.planes[usize::from(!is_first)], water_depth }
    }
}

/// Whether a point lies over the land cell with this south-west corner. Borders count (W4.6).
#[inline]
pub(super) fn is_over(corner: Vec3, point: Vec3) -> bool {
    (corner.x <= point.x)
        & (point.x <= corner.x + CELL_SIZE)
        & (corner.y <= point.y)
        & (point.y <= corner.y + CELL_SIZE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_diagonal_hash_gives_the_values_of_w4_4() {
        let grids = [(0, 0), (1, 0), (0, 1), (1362, 1440), (2039, 2039)];
        assert_eq!(grids.map(diagonal_hash), [0xAE64_70DB, 0x6C48_8D1E, 0x1A7F_3662, 0xB900_2871, 0x3846_F0E4]);
    }

    #[test]
    fn the_long_slope_has_the_plane_of_w4_5() {
        let terrain = Terrain::from_fn(|x, y| 104.0 - x / 3.0 - y / 2.0);
        let plane = Square::all(BlockId(0xAAB4), &terrain).unwrap()[0x10].planes[0];
        assert!((plane.normal - Vec3::new(2.0, 3.0, 6.0) / 7.0).length() < 1e-6);
        assert!((plane.d + 89.142_86).abs() < 1e-4);
    }

    #[test]
    fn the_middle_line_of_a_shore_cell_belongs_to_the_western_corner() {
        let mut terrain = Terrain::default();
        terrain.words[0][0] = Terrain::WATER;
        let square = Square::all(BlockId(0), &terrain).unwrap()[0];
        let depth = |x| square.triangle(Vec3::ZERO, Vec3::new(x, 12.0, 0.0)).water_depth;
        assert_eq!([depth(12.0), depth(12.001)], [0.45, 0.1]);
    }
}
