use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{EPSILON, Vec3, floor};

/// The side of a landblock, in metres.
pub(crate) const BLOCK_SIZE: f32 = 192.0;
/// The side of a land cell, in metres.
pub(crate) const CELL_SIZE: f32 = 24.0;
const CELLS_ACROSS_MAP: i32 = 255 * 8;

/// A landblock: one of the 255 × 255 squares of 192 m that make up the map. The top half of a [`CellId`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockId(pub u16);

impl BlockId {
    /// The block in a column and a row, counted from the south-west.
    #[inline]
    pub const fn new(x: u8, y: u8) -> Self {
        Self(u16::from_be_bytes([x, y]))
    }

    /// Its column, from the west.
    #[inline]
    pub const fn x(self) -> u8 {
        (self.0 >> 8) as u8
    }

    /// Its row, from the south.
    #[inline]
    pub const fn y(self) -> u8 {
        self.0 as u8
    }

    /// One of its cells: 1 to 0x40 are land cells, and 0x100 onwards interior ones.
    #[inline]
    pub const fn cell(self, index: u16) -> CellId {
        CellId((self.0 as u32) << 16 | index as u32)
    }

    /// The blocks of the map within `radius` blocks of this one, itself included, in ascending id.
    pub fn neighbourhood(self, radius: u8) -> impl Iterator<Item = Self> {
        let span = move |middle: u8| middle.saturating_sub(radius)..=middle.saturating_add(radius).min(254);
        span(self.x()).flat_map(move |x| span(self.y()).map(move |y| Self::new(x, y)))
    }

    /// The corner of `other` in this block's space (W1.4).
    #[inline]
    pub fn offset_to(self, other: Self) -> Vec3 {
        if self == other { Vec3::ZERO } else { other.corner() - self.corner() }
    }

    /// Its south-west corner in the space of the whole map. Exact, but points so far out are coarse (W1.5).
    #[inline]
    pub(crate) fn corner(self) -> Vec3 {
        Vec3::new(f32::from(self.x()) * BLOCK_SIZE, f32::from(self.y()) * BLOCK_SIZE, 0.0)
    }

    /// The grid coordinates of its first land cell (W1.3).
    #[inline]
    pub(crate) fn grid(self) -> (i32, i32) {
        (8 * i32::from(self.x()), 8 * i32::from(self.y()))
    }
}

/// A land cell or an interior cell, numbered as the game numbers it (W1.1).
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellId(pub u32);

impl CellId {
    /// No cell.
    pub const NONE: Self = Self(0);

    /// The landblock that it belongs to.
    #[inline]
    pub const fn block(self) -> BlockId {
        BlockId((self.0 >> 16) as u16)
    }

    /// Its number within the block.
    #[inline]
    pub const fn index(self) -> u16 {
        self.0 as u16
    }

    /// Whether it is a land cell rather than an interior one.
    #[inline]
    pub const fn is_outdoor(self) -> bool {
        self.index() < 0x100
    }

    /// Whether a position may name it (W1.2).
    #[inline]
    pub const fn is_valid(self) -> bool {
        matches!(self.index(), 0x0001..=0x0040 | 0x0100..=0xFFFD)
    }

    /// The corner of `other`'s block in this cell's block space (W1.4).
    #[inline]
    pub(crate) fn offset_to(self, other: Self) -> Vec3 {
        self.block().offset_to(other.block())
    }

    /// The land cell at grid coordinates, if they are on the map (W1.3).
    #[inline]
    pub(crate) fn at_grid(gx: i32, gy: i32) -> Option<Self> {
        let on_map = (0..CELLS_ACROSS_MAP).contains(&gx) && (0..CELLS_ACROSS_MAP).contains(&gy);
        on_map.then(|| BlockId::new((gx >> 3) as u8, (gy >> 3) as u8).cell((8 * (gx & 7) + (gy & 7) + 1) as u16))
    }

    /// A land cell's column and row within its block.
    #[inline]
    pub(crate) fn column_and_row(self) -> (i32, i32) {
        let index = i32::from(self.index()) - 1;
        (index >> 3, index & 7)
    }

    /// A land cell's grid coordinates (W1.3).
    #[inline]
    pub(crate) fn grid(self) -> (i32, i32) {
        let ((gx, gy), (cx, cy)) = (self.block().grid(), self.column_and_row());
        (gx + cx, gy + cy)
    }

    /// A land cell's south-west corner in its block's space.
    #[inline]
    pub(crate) fn corner(self) -> Vec3 {
        let (cx, cy) = self.column_and_row();
        Vec3::new(cx as f32 * CELL_SIZE, cy as f32 * CELL_SIZE, 0.0)
    }

    /// Re-derives (W2): the land cell under a point of this id's block space, and the point in that cell's.
    #[inline]
    pub(crate) fn land_under(self, point: Vec3) -> Option<(Self, Vec3)> {
        if !self.is_valid() && self.index() != 0xFFFF {
            return None;
        }
        let wrap = |c: f32| {
            let c = if c.abs() < EPSILON { 0.0 } else { c };
            let cells = floor(f64::from(c) / f64::from(CELL_SIZE));
            (cells, c - (cells >> 3) as f32 * BLOCK_SIZE)
        };
        let ((columns, x), (rows, y), (gx, gy)) = (wrap(point.x), wrap(point.y), self.block().grid());
        let cell = Self::at_grid(gx.saturating_add(columns), gy.saturating_add(rows))?;
        Some((cell, Vec3::new(x, y, point.z)))
    }
}

/// Prints an id as `0x` and fixed-width hex, and stores it so in text formats.
macro_rules! hexadecimal {
    ($id:ident, $number:ty, $format:literal) => {
        impl fmt::Display for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, $format, self.0)
            }
        }

        impl fmt::Debug for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        /// Reads hex digits in either case, with or without `0x`.
        impl std::str::FromStr for $id {
            type Err = std::num::ParseIntError;
            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let text = text.trim();
                let digits = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")).unwrap_or(text);
                <$number>::from_str_radix(digits, 16).map(Self)
            }
        }

        impl Serialize for $id {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if serializer.is_human_readable() { serializer.collect_str(self) } else { self.0.serialize(serializer) }
            }
        }

        impl<'de> Deserialize<'de> for $id {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                struct Visitor;
                impl de::Visitor<'_> for Visitor {
                    type Value = $id;
                    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                        write!(f, "an id such as \"{}\"", $id((0xA9B4_0019_u32 >> (32 - <$number>::BITS)) as $number))
                    }
                    fn visit_u64<E: de::Error>(self, n: u64) -> Result<$id, E> {
                        n.try_into().map($id).map_err(|_| E::invalid_value(de::Unexpected::Unsigned(n), &self))
                    }
                    fn visit_i64<E: de::Error>(self, n: i64) -> Result<$id, E> {
                        n.try_into().map($id).map_err(|_| E::invalid_value(de::Unexpected::Signed(n), &self))
                    }
                    fn visit_str<E: de::Error>(self, text: &str) -> Result<$id, E> {
                        text.parse().map_err(|_| E::invalid_value(de::Unexpected::Str(text), &self))
                    }
                }
                if deserializer.is_human_readable() {
                    deserializer.deserialize_any(Visitor)
                } else {
                    <$number>::deserialize(deserializer).map(Self)
                }
            }
        }
    };
}
hexadecimal!(BlockId, u16, "0x{:04X}");
hexadecimal!(CellId, u32, "0x{:08X}");

/// A handle to a body. It goes stale when the body is removed, and holds good in every clone of its world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "u64", into = "u64")]
pub struct BodyId {
    pub(crate) slot: u32,
    pub(crate) generation: u32,
}

/// Its place in the order of stepping and its generation, as `3v1`.
impl fmt::Display for BodyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.slot, self.generation)
    }
}

/// The handle as a number, for storing it or passing it to another language.
impl From<BodyId> for u64 {
    fn from(id: BodyId) -> Self {
        Self::from(id.generation) << 32 | Self::from(id.slot)
    }
}

/// The handle that gave this number. Any other number is a stale handle.
impl From<u64> for BodyId {
    fn from(bits: u64) -> Self {
        Self { slot: bits as u32, generation: (bits >> 32) as u32 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn re_deriving_gives_the_examples_of_w2() {
        let derive = |x, y| CellId(0xA9B4_0001).land_under(Vec3::new(x, y, 5.0));
        assert_eq!(derive(193.0, 10.0), Some((CellId(0xAAB4_0001), Vec3::new(1.0, 10.0, 5.0))));
        assert_eq!(derive(-1.0, 100.0), Some((CellId(0xA8B4_003D), Vec3::new(191.0, 100.0, 5.0))));
        assert_eq!(derive(-0.0001, 24.0), Some((CellId(0xA9B4_0002), Vec3::new(0.0, 24.0, 5.0))));
    }

    #[test]
    fn re_deriving_fails_off_the_map_and_for_an_index_that_names_nothing() {
        assert_eq!(CellId(0x0000_0001).land_under(Vec3::new(-1.0, 0.0, 0.0)), None);
        assert_eq!(CellId(0xFEFE_0001).land_under(Vec3::new(0.0, 192.0, 0.0)), None);
        assert_eq!(CellId(0xA9B4_0001).land_under(Vec3::new(f32::MAX, f32::MIN, 0.0)), None);
        assert_eq!(CellId(0xA9B4_0041).land_under(Vec3::ZERO), None);
    }
}
