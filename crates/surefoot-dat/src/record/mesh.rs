//! The records that hold polygons: GfxObj and Environment (D5, D7, D12), and DegradeInfo (D17).

use std::sync::Arc;

use surefoot::geometry::{Aabb, Mesh, Part, RoomShape, Sphere};
use surefoot::{Plane, Vec3};

use super::{Cursor, is_in_range, tree};
use crate::Fault;
use crate::error::{damaged, geometry_fault};

#[derive(Clone)]
pub(crate) struct GfxObj {
    pub part: Part,
    pub degrade_info: Option<u32>,
}

pub(crate) struct CellShape {
    pub shape: Arc<RoomShape>,
    /// The plane of each drawing polygon that has one. A cell may name any of them as a portal (D13.3).
    pub drawing_planes: Vec<Option<Plane>>,
}

/// The nearest level of detail.
#[derive(Clone, Copy)]
pub(crate) struct FirstLevel {
    pub gfx_obj: u32,
    pub is_billboard: bool,
}

/// Reads a GfxObj: one part's polygons and tree (D7.1).
pub(crate) fn gfx_obj(cursor: &mut Cursor) -> Result<GfxObj, Fault> {
    let flags = cursor.u32()?;
    let surfaces = cursor.varint()?;
    cursor.skip_items(surfaces, 4)?;
    let vertices = vertices(cursor)?;
    let mesh = cursor.when(flags & 1 != 0, |cursor| {
        let count = cursor.varint()?;
        mesh(cursor, count, &vertices)
    })?;
    cursor.skip(12)?;
    let drawing_bound = cursor.when(flags & 2 != 0, |cursor| {
        let count = cursor.varint()?;
        polygons(cursor, count, &vertices, |_| ())?;
        tree::drawing_bound(cursor, count)
    })?;
    if let Some(stray) = vertices.iter().find(|&&vertex| !is_in_range(vertex)) {
        return Err(damaged!("a vertex at {stray} is out of range"));
    }
    // A tree that is one empty leaf may have filler for its sphere (D6.5).
    let is_real = |ball: &Sphere| is_in_range(ball.centre) && is_in_range(Vec3::Z * ball.radius);
    let mut part = Part::default();
    part.bounds = Aabb::around(vertices);
    part.ball = mesh.as_ref().map(Mesh::bound).or(drawing_bound.flatten()).filter(is_real);
    part.mesh = mesh.map(Arc::new);
    Ok(GfxObj { part, degrade_info: cursor.when(flags & 8 != 0, Cursor::id)?.flatten() })
}

/// Reads an Environment: the shapes that interior cells share (D12.1).
pub(crate) fn environment(cursor: &mut Cursor) -> Result<Arc<[CellShape]>, Fault> {
    Ok(cursor.list(64, cell_shape)?.into())
}

/// Reads a part's levels of detail (D17.1).
pub(crate) fn degrade_info(cursor: &mut Cursor) -> Result<Option<FirstLevel>, Fault> {
    let levels = cursor.list(20, |cursor| {
        let level = FirstLevel { gfx_obj: cursor.u32()?, is_billboard: cursor.u32()? != 1 };
        cursor.skip(12).map(|()| level)
    })?;
    Ok(levels.first().copied())
}

/// Reads one cell's shape (D12.2).
fn cell_shape(cursor: &mut Cursor) -> Result<CellShape, Fault> {
    cursor.skip(4)?;
    let (drawing, physics, portals) = (cursor.count()?, cursor.count()?, cursor.count()?);
    let vertices = vertices(cursor)?;
    let drawing_planes = polygons(cursor, drawing, &vertices, Plane::of_polygon)?;
    cursor.skip_items(portals, 2)?;
    cursor.align()?;
    let shape = RoomShape::new(tree::cell_planes(cursor)?, mesh(cursor, physics, &vertices)?);
    if cursor.u32()? != 0 {
        tree::drawing_bound(cursor, drawing)?;
    }
    cursor.align()?;
    Ok(CellShape { shape, drawing_planes })
}

/// Physics polygons and the tree that follows them.
fn mesh(cursor: &mut Cursor, count: usize, vertices: &[Vec3]) -> Result<Mesh, Fault> {
    let polygons = polygons(cursor, count, vertices, <[Vec3]>::to_vec)?;
    let Aabb { min, max } = Aabb::around(polygons.iter().flatten().copied());
    let tree = tree::physics(cursor, Sphere::new((min + max) / 2.0, (max - min).length() / 2.0))?;
    Mesh::with_tree(&polygons, &tree).map_err(geometry_fault)
}

/// Reads a list of vertices (D5.1).
fn vertices(cursor: &mut Cursor) -> Result<Vec<Vec3>, Fault> {
    let kind = cursor.u32()?;
    if kind != 1 {
        return Err(cursor.fault(format_args!("a vertex array is of kind {kind}, not 1")));
    }
    cursor.list(28, |cursor| {
        cursor.skip(2)?;
        let (coordinates, position) = (usize::from(cursor.u16()?), cursor.vec3()?);
        cursor.skip(12 + 8 * coordinates).map(|()| position)
    })
}

/// What `keep` makes of each polygon's corners (D5.2).
fn polygons<T>(
    cursor: &mut Cursor,
    count: usize,
    vertices: &[Vec3],
    keep: impl Fn(&[Vec3]) -> T,
) -> Result<Vec<T>, Fault> {
    let mut corners = Vec::new();
    cursor.items(count, 12, |cursor| {
        cursor.skip(2)?;
        let (count, flags, sides) = (usize::from(cursor.u8()?), cursor.u8()?, cursor.u32()?);
        cursor.skip(4)?;
        cursor.weigh(count)?;
        corners.clear();
        for index in cursor.u16s(count)? {
            let stray = || cursor.fault(format_args!("a polygon has vertex {index} of {}", vertices.len()));
            corners.push(*vertices.get(usize::from(index)).ok_or_else(stray)?);
        }
        let textured_sides = usize::from(flags & 4 == 0) + usize::from(sides == 2 && flags & 8 == 0);
        cursor.skip(count * textured_sides).map(|()| keep(&corners))
    })
}
