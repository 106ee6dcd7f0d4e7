//! BSP trees (D6).

use surefoot::Plane;
use surefoot::geometry::{Sphere, TreeNode};

use super::Cursor;
use crate::Fault;
use crate::error::Limit;

const DEPTH: Limit = Limit(4096, "levels in a BSP tree");

#[derive(Clone, Copy)]
enum Kind {
    Cell,
    Physics,
    Drawing { polygons: usize },
}

/// A node whose children are still being read.
struct Open {
    index: usize,
    is_portal: bool,
    wants_front: bool,
    wants_back: bool,
}

/// The planes that bound an interior cell (D6.6, W6.2).
pub(super) fn cell_planes(cursor: &mut Cursor) -> Result<Vec<Plane>, Fault> {
    let nodes = parse(cursor, Kind::Cell, Sphere::default())?;
    let (mut planes, mut next) = (Vec::new(), Some(0));
    while let Some(&TreeNode::Branch { plane, front, .. }) = next.map(|index| &nodes[index as usize]) {
        planes.push(plane);
        next = front;
    }
    Ok(planes)
}

/// A `PORT` node has no sphere of its own, and is given `whole`, which must hold every polygon.
pub(super) fn physics(cursor: &mut Cursor, whole: Sphere) -> Result<Vec<TreeNode>, Fault> {
    parse(cursor, Kind::Physics, whole)
}

/// The sphere at the root of a drawing tree. A leaf has none.
pub(super) fn drawing_bound(cursor: &mut Cursor, polygons: usize) -> Result<Option<Sphere>, Fault> {
    Ok(match parse(cursor, Kind::Drawing { polygons }, Sphere::default())?[0] {
        TreeNode::Branch { bound, .. } => Some(bound),
        TreeNode::Leaf { .. } => None,
    })
}

/// The nodes in pre-order. Those that store no sphere get `bound`.
fn parse(cursor: &mut Cursor, kind: Kind, bound: Sphere) -> Result<Vec<TreeNode>, Fault> {
    let (mut nodes, mut path) = (Vec::new(), Vec::new());
    loop {
        DEPTH.check(path.len() + 1)?;
        cursor.weigh(1)?;
        let tag = cursor.u32()?.to_be_bytes();
        if &tag == b"LEAF" {
            nodes.push(leaf(cursor, kind, bound)?);
        } else {
            let (wants_front, wants_back) = match &tag {
                b"PORT" | b"BPnN" | b"BPIN" => (true, true),
                b"BPnn" | b"BPIn" => (true, false),
                b"BpnN" | b"BpIN" => (false, true),
                _ => (false, false),
            };
            path.push(Open { index: nodes.len(), is_portal: &tag == b"PORT", wants_front, wants_back });
            nodes.push(TreeNode::Branch { plane: cursor.plane()?, bound, front: None, back: None });
        }
        // Climb until some node wants the next one as its child.
        let next = Some(nodes.len() as u32);
        loop {
            let Some(open) = path.last_mut() else { return Ok(nodes) };
            let TreeNode::Branch { bound, front, back, .. } = &mut nodes[open.index] else {
                unreachable!("only branches are left open")
            };
            if std::mem::take(&mut open.wants_front) {
                *front = next;
                break;
            }
            if std::mem::take(&mut open.wants_back) {
                *back = next;
                break;
            }
            *bound = after_children(cursor, kind, open.is_portal)?.unwrap_or(*bound);
            path.pop();
        }
    }
}

/// Reads a leaf of a BSP tree (D6.4).
fn leaf(cursor: &mut Cursor, kind: Kind, bound: Sphere) -> Result<TreeNode, Fault> {
    cursor.skip(4)?;
    Ok(match kind {
        Kind::Physics => TreeNode::Leaf {
            solid: cursor.u32()? != 0,
            bound: cursor.sphere()?,
            polygons: cursor.list(2, |cursor| cursor.u16().map(u32::from))?,
        },
        Kind::Cell | Kind::Drawing { .. } => TreeNode::Leaf { bound, solid: false, polygons: Vec::new() },
    })
}

/// Reads what a branch has after its children (D6.3).
fn after_children(cursor: &mut Cursor, kind: Kind, is_portal: bool) -> Result<Option<Sphere>, Fault> {
    match kind {
        Kind::Cell => Ok(None),
        Kind::Physics => cursor.when(!is_portal, Cursor::sphere),
        Kind::Drawing { polygons } => {
            let (bound, plain) = (cursor.sphere()?, cursor.count()?);
            let portals = cursor.when(is_portal, Cursor::count)?.unwrap_or(0);
            let mut listed = cursor.u16s(plain)?.chain(cursor.u16s(portals.saturating_mul(2))?.step_by(2));
            match listed.find(|&polygon| usize::from(polygon) >= polygons) {
                Some(stray) => Err(cursor.fault(format_args!("a drawing tree lists polygon {stray} of {polygons}"))),
                None => Ok(Some(bound)),
            }
        }
    }
}
