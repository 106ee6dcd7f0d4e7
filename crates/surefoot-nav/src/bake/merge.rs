//! From a lattice to a tile: dropping the irregular nodes that lead nowhere new, and joining the rest in rectangles.

use std::sync::Arc;

use surefoot::BlockId;
use surefoot::geometry::Block;

use super::lattice::{Lattice, NONE, Node};
use crate::math::SPACING;
use crate::tile::{Exit, Region, Step, Tile};

/// The most nodes along a region's side. In larger ones the search would misjudge distances.
const LONGEST: usize = 48;
/// How far a node may be from its region's plane.
const FLATNESS: f32 = 0.1;

pub(super) fn merge(lattice: &Lattice, block: Arc<Block>, neighbours: Vec<BlockId>) -> Tile {
    let mut odd_steps = lattice.odd_steps.clone();
    odd_steps.sort_unstable();
    odd_steps.dedup();
    let is_kept = needed(lattice, &odd_steps);
    let mut order: Vec<u32> = (0..lattice.nodes.len() as u32).filter(|&node| is_kept[node as usize]).collect();
    order.sort_by_key(|&node| (lattice[node].column()[1], lattice[node].column()[0]));
    let (mut region_of, mut regions) = (vec![NONE; is_kept.len()], Vec::new());
    for node in order {
        if region_of[node as usize] == NONE {
            regions.push(grow(lattice, node, &mut region_of, regions.len() as u32));
        }
    }
    let regular = lattice.nodes.iter().zip(0..).flat_map(|(node, from)| {
        (0..4).zip(node.steps).filter(|&(_, to)| to != NONE).map(move |(way, to)| (from, to, Some(way)))
    });
    let steps = regular.chain(odd_steps.iter().map(|&(from, to)| (from, to, None))).filter_map(|(near, far, way)| {
        let (from, to) = (region_of[near as usize], region_of[far as usize]);
        let is_link = from != to && from != NONE && to != NONE;
        is_link.then(|| Step { from, to, way, near: lattice[near].point, far: lattice[far].point })
    });
    let exits = lattice.exits.iter().map(|&(node, way, towards)| Exit {
        region: region_of[node as usize],
        point: lattice[node].point,
        way,
        towards,
    });
    Tile::new(block, neighbours, regions, steps.collect(), exits.collect())
}

/// An irregular node is needed if it is beside no regular one, or has a step that the regular ones cannot match.
fn needed(lattice: &Lattice, odd_steps: &[(u32, u32)]) -> Vec<bool> {
    let mut anchors: Vec<_> = lattice.nodes.iter().zip(0..).map(|(node, own)| node.is_regular.then_some(own)).collect();
    for &(from, to) in odd_steps {
        if lattice[to].is_regular && odd_steps.binary_search(&(to, from)).is_ok() {
            anchors[from as usize].get_or_insert(to);
        }
    }
    let mut is_needed: Vec<_> = lattice.nodes.iter().map(|node| node.is_regular).collect();
    for &(from, to) in odd_steps {
        if !anchors[from as usize].zip(anchors[to as usize]).is_some_and(|(from, to)| leads(lattice, from, to)) {
            (is_needed[from as usize], is_needed[to as usize]) = (true, true);
        }
    }
    is_needed
}

/// Whether regular steps lead from one node to another, each of them nearer.
fn leads(lattice: &Lattice, from: u32, to: u32) -> bool {
    let ([x, y], [goal_x, goal_y]) = (lattice[from].column(), lattice[to].column());
    let mut ways = [x < goal_x, y < goal_y, x > goal_x, y > goal_y].into_iter().zip(lattice[from].steps);
    from == to || ways.any(|(is_nearer, next)| is_nearer && next != NONE && leads(lattice, next, to))
}

/// Grows a rectangle east and north by turns, so that it stays as square as it can.
fn grow(lattice: &Lattice, seed: u32, region_of: &mut [u32], region: u32) -> Region {
    let Node { point: corner, plane, is_on_terrain, .. } = lattice[seed];
    let slope = [plane.normal.x, plane.normal.y].map(|along| -along / plane.normal.z);
    let belongs = |node: &Node| {
        let way = node.point.origin - corner.origin;
        let is_in_room = node.point.cell == corner.cell || (node.point.cell.is_outdoor() && corner.cell.is_outdoor());
        let is_on_plane = (way.z - way.x * slope[0] - way.y * slope[1]).abs() < FLATNESS;
        is_in_room && if is_on_terrain { node.is_on_terrain } else { is_on_plane }
    };
    region_of[seed as usize] = region;
    // The east side from south to north, and the north side from west to east.
    let (mut sides, mut can_grow) = ([vec![seed], vec![seed]], [true; 2]);
    for way in [0, 1].into_iter().cycle() {
        if can_grow == [false; 2] {
            break;
        }
        let is_free = |&next: &u32| region_of[next as usize] == NONE && belongs(&lattice[next]);
        let side = (can_grow[way] && sides[1 - way].len() < LONGEST)
            .then(|| sides[way].iter().map(|&node| lattice.both_ways(node, way).filter(is_free)).collect())
            .flatten()
            .filter(|side: &Vec<u32>| side.windows(2).all(|pair| lattice.both_ways(pair[0], 1 - way) == Some(pair[1])));
        can_grow[way] = side.is_some();
        if let Some(side) = side {
            side.iter().for_each(|&node| region_of[node as usize] = region);
            sides[1 - way].extend(side.last());
            sides[way] = side;
        }
    }
    let size = [&sides[1], &sides[0]].map(|side| (side.len() - 1) as f32 * SPACING);
    Region { corner, size, slope: (!is_on_terrain).then_some(slope), links: 0..0, has_exits: false }
}
