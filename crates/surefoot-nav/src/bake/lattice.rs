//! The places where the body stands, and the steps between them, while a bake lasts.

use rustc_hash::FxHashMap;
use surefoot::{BlockId, CellId, Plane, SweepState};

use crate::math::{Column, Point, column_of};

pub(super) const NONE: u32 = u32::MAX;
/// Places of one column that are nearer than this in height are on one floor.
const SAME_FLOOR: f32 = 0.3;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub point: Point,
    pub plane: Plane,
    pub contact_cell: CellId,
    /// Whether it is over the middle of its column. The others lead through narrow places.
    pub is_regular: bool,
    pub is_on_terrain: bool,
    /// The regular nodes to which a regular node can step, in the order of `WAYS`.
    pub steps: [u32; 4],
    /// Another in its column.
    next: u32,
}

impl Node {
    pub fn new(point: Point, plane: Plane, is_regular: bool, is_on_terrain: bool) -> Self {
        Self { point, plane, contact_cell: point.cell, is_regular, is_on_terrain, steps: [NONE; 4], next: NONE }
    }

    pub fn column(&self) -> Column {
        column_of(self.point.origin)
    }

    pub fn state(&self) -> SweepState {
        let mut state = SweepState::new(self.point.into());
        (state.contact_plane, state.contact_cell, state.on_walkable) = (Some(self.plane), self.contact_cell, true);
        state
    }
}

#[derive(Clone, Default)]
pub(super) struct Lattice {
    pub nodes: Vec<Node>,
    pub columns: FxHashMap<Column, u32>,
    /// The steps that have an irregular node at either end.
    pub odd_steps: Vec<(u32, u32)>,
    /// A node, a way, and the block that it leads to.
    pub exits: Vec<(u32, u8, BlockId)>,
}

impl Lattice {
    pub fn add(&mut self, node: Node) -> u32 {
        let index = self.nodes.len() as u32;
        self.nodes.push(Node { next: self.columns.insert(node.column(), index).unwrap_or(NONE), ..node });
        index
    }

    pub fn in_column(&self, column: Column) -> impl Iterator<Item = u32> {
        std::iter::successors(self.columns.get(&column).copied(), |&node| {
            Some(self[node].next).filter(|&it| it != NONE)
        })
    }

    /// The nodes of a point's column that are on its floor. Terrain may pass through a room, and is another floor.
    pub fn on_floor(&self, Point { cell, origin }: Point) -> impl Iterator<Item = u32> {
        let is_same = move |other: Point| {
            (other.origin.z - origin.z).abs() < SAME_FLOOR && other.cell.is_outdoor() == cell.is_outdoor()
        };
        self.in_column(column_of(origin)).filter(move |&node| is_same(self[node].point))
    }

    /// The neighbour in a way, if the step can be made in both directions.
    pub fn both_ways(&self, node: u32, way: usize) -> Option<u32> {
        Some(self[node].steps[way]).filter(|&next| next != NONE && self[next].steps[(way + 2) % 4] == node)
    }
}

impl std::ops::Index<u32> for Lattice {
    type Output = Node;

    fn index(&self, node: u32) -> &Node {
        &self.nodes[node as usize]
    }
}
