//! Arithmetic in the level plane that gives the same bits everywhere.

use surefoot::{BlockId, CellId, Position, Quat, Vec3};

/// The lattice's spacing in metres. Its points are the middles of squares of this side.
pub(crate) const SPACING: f32 = 0.5;
/// The columns along a landblock's side.
pub(crate) const SIDE: i32 = 384;
/// East, north, west and south: each is opposite the next but one.
pub(crate) const WAYS: [Column; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/// A square of the lattice, counted from a landblock's corner.
pub(crate) type Column = [i32; 2];

pub(crate) fn column_of(point: Vec3) -> Column {
    [point.x, point.y].map(|along| (along / SPACING).floor() as i32)
}

pub(crate) fn middle_of([x, y]: Column, z: f32) -> Vec3 {
    Vec3::new((x as f32 + 0.5) * SPACING, (y as f32 + 0.5) * SPACING, z)
}

pub(crate) fn beside([x, y]: Column, [east, north]: Column) -> Column {
    [x + east, y + north]
}

pub(crate) fn columns(least: Column, most: Column) -> impl Iterator<Item = Column> + Clone {
    (least[1]..=most[1]).flat_map(move |y| (least[0]..=most[0]).map(move |x| [x, y]))
}

pub(crate) fn least<T: PartialOrd>(a: T, b: T) -> T {
    if b < a { b } else { a }
}

pub(crate) fn greatest<T: PartialOrd>(a: T, b: T) -> T {
    if b > a { b } else { a }
}

/// Positive if `b` points to the left of `a`.
pub(crate) fn cross(a: Vec3, b: Vec3) -> f32 {
    a.x * b.y - a.y * b.x
}

/// A quarter turn to the right.
pub(crate) fn right_of(way: Vec3) -> Vec3 {
    Vec3::new(way.y, -way.x, 0.0)
}

pub(crate) fn direction(heading: f32) -> Vec3 {
    Quat::from_heading(heading).rotate(Vec3::Y)
}

/// The turn from one compass bearing to another, from -180 to 180 degrees. Right is positive.
pub(crate) fn turn(from: f32, to: f32) -> f32 {
    (to - from + 540.0) % 360.0 - 180.0
}

pub(crate) fn shifted(at: Position, by: Vec3) -> Position {
    Position { origin: at.origin + by, ..at }
}

/// A position in the space of a landblock.
pub(crate) fn seen_from(block: BlockId, at: impl Into<Point>) -> Vec3 {
    let Point { cell, origin } = at.into();
    origin + block.offset_to(cell.block())
}

/// A position with no rotation, at half the size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Point {
    pub cell: CellId,
    pub origin: Vec3,
}

impl From<Position> for Point {
    fn from(Position { cell, origin, .. }: Position) -> Self {
        Self { cell, origin }
    }
}

impl From<Point> for Position {
    fn from(Point { cell, origin }: Point) -> Self {
        Self::new(cell, origin)
    }
}
