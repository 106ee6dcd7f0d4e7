//! Walking from each place to its neighbours, and through the gaps that lie between the lattice's rows.

use surefoot::{Position, Probe, SweepState, Vec3};

use super::Bake;
use super::lattice::{NONE, Node};
use crate::math::{Point, SIDE, SPACING, WAYS, beside, column_of, columns, middle_of, right_of, shifted};
use crate::walker::{Walk, Walker};

/// The radius of the sphere that measures a gap.
const GAUGE: f32 = 0.1;

#[derive(Clone, Copy)]
pub(super) enum Task {
    /// A regular node's step in a way was stopped or turned aside.
    Blocked(u32, u8),
    Spread(u32),
}

impl Bake {
    fn walk(&mut self, from: u32, to: Vec3) -> Walk {
        self.sweeps += 1;
        let state = self.lattice[from].state();
        Walker { world: &self.world, shape: self.shape }.walk(state, Position { origin: to, ..state.position })
    }

    fn leads_to(&mut self, from: u32, to: u32) -> bool {
        let Point { cell, origin } = self.lattice[to].point;
        let walk = self.walk(from, origin);
        walk.has_arrived() && walk.end.position.cell.is_outdoor() == cell.is_outdoor()
    }

    /// The node for where the body stands. It is made if its column has none on that floor, or none as regular.
    pub(super) fn settle(&mut self, state: SweepState) -> Option<u32> {
        let (point, plane) = (Point::from(state.position), state.contact_plane?);
        let (column, is_outdoors) = (column_of(point.origin), point.cell.is_outdoor());
        let middle = middle_of(column, point.origin.z);
        let is_regular = (point.origin - middle).length() < 0.02;
        let mut known = self.lattice.on_floor(point).filter(|&it| self.lattice[it].is_regular || !is_regular);
        if let Some(node) = known.next() {
            return Some(node).filter(|_| point.cell.block() == self.block.id());
        }
        drop(known);
        let is_avoided = self.avoided.iter().any(|&(place, radius)| (point.origin - place).length() < radius);
        let is_astray = is_outdoors && (self.block.is_dungeon() || self.seeds.is_open(column));
        if point.cell.block() != self.block.id() || is_avoided || is_astray {
            return None;
        }
        let ground = is_outdoors.then(|| self.world.ground_at(state.position)).flatten();
        let is_on_terrain = ground.is_some_and(|ground| (ground.height - ground.water_depth - middle.z).abs() < 0.1);
        let point = Point { origin: if is_regular { middle } else { point.origin }, ..point };
        let mut node = Node::new(point, plane, is_regular, is_on_terrain);
        node.contact_cell = state.contact_cell;
        let node = self.lattice.add(node);
        if is_regular {
            self.regular.push_back(node);
        } else {
            self.irregular.push_back(Task::Spread(node));
        }
        Some(node)
    }

    pub(super) fn spread(&mut self, node: u32) {
        let Node { point, steps, is_on_terrain, .. } = self.lattice[node];
        for way in (0..4_u8).filter(|&way| steps[usize::from(way)] == NONE) {
            let next = beside(column_of(point.origin), WAYS[usize::from(way)]);
            let aim = middle_of(next, point.origin.z);
            if point.cell.is_outdoor() && !next.iter().all(|along| (0..SIDE).contains(along)) {
                let beyond = Position::new(point.cell, aim).outdoors();
                self.lattice.exits.extend(beyond.map(|beyond| (node, way, beyond.cell.block())));
                continue;
            }
            // Open terrain with no node is too steep.
            if is_on_terrain && self.seeds.is_open(next) && self.lattice.in_column(next).next().is_none() {
                continue;
            }
            let walk = self.walk(node, aim);
            if walk.end.position.cell.block() != self.block.id() {
                self.lattice.exits.push((node, way, walk.end.position.cell.block()));
            } else if !walk.is_whole() {
                self.irregular.push_back(Task::Blocked(node, way));
            } else if let Some(next) = self.settle(walk.end).filter(|&next| self.lattice[next].is_regular) {
                self.lattice.nodes[node as usize].steps[usize::from(way)] = next;
            }
        }
    }

    pub(super) fn squeeze(&mut self, task: Task) {
        match task {
            Task::Blocked(node, way) => {
                let (origin, [x, y]) = (self.lattice[node].point.origin, WAYS[usize::from(way)]);
                let ahead = Vec3::new(x as f32, y as f32, 0.0);
                let walk = self.walk(node, origin + ahead * SPACING);
                if let Some(middle) = self.middle_of_gap(walk.end.position, ahead) {
                    let walk = self.walk(node, middle);
                    self.settle(walk.end);
                }
                // What stops a body dead is a plain wall or a rim.
                if walk.swerve > 0.01 {
                    self.settle(walk.end);
                }
            }
            Task::Spread(node) => self.spread_irregular(node),
        }
    }

    /// The middle of an opening just ahead that is wide enough for the body, and may be too narrow for the lattice.
    fn middle_of_gap(&mut self, at: Position, ahead: Vec3) -> Option<Vec3> {
        self.sweeps += 2;
        let (foot, gauge) =
            (self.shape.foot, |from, by| self.world.sweep_sphere(Probe::new(GAUGE), from, shifted(from, by)));
        let mouth = gauge(shifted(at, foot.centre), ahead * (foot.radius + GAUGE)).ok()?;
        let side = |sign: f32| {
            let swept = gauge(mouth.position, right_of(ahead) * (sign * 2.0 * (foot.radius + SPACING))).ok()?;
            swept.obstacle.map(|_| at.offset_to(&swept.position))
        };
        let (left, right) = mouth.obstacle.is_none().then(|| side(-1.0).zip(side(1.0)))??;
        let spare = (right - left).length() + 2.0 * (GAUGE - foot.radius);
        (0.0..2.0 * SPACING).contains(&spare).then(|| at.origin + ((left + right) * 0.5).level())
    }

    /// Tries both directions to each neighbour, since those that came before did not know of this one.
    fn spread_irregular(&mut self, node: u32) {
        let (origin, column) = (self.lattice[node].point.origin, self.lattice[node].column());
        let reach = self.shape.step_down + self.shape.step_up + 1.0;
        for next in columns(beside(column, [-1, -1]), beside(column, [1, 1])) {
            let is_near = |&other: &u32| other != node && (self.lattice[other].point.origin.z - origin.z).abs() < reach;
            let others: Vec<_> = self.lattice.in_column(next).filter(is_near).collect();
            for &other in &others {
                for (from, to) in [(node, other), (other, node)] {
                    if (from == node || self.lattice[from].is_regular || from < to) && self.leads_to(from, to) {
                        self.lattice.odd_steps.push((from, to));
                    }
                }
            }
            if others.is_empty() && next != column {
                // Straight on, too: in a narrow way the middle of the next column may be in the wall.
                let offset = middle_of(next, 0.0) - middle_of(column, 0.0);
                for aim in [middle_of(next, origin.z), origin + offset] {
                    let walk = self.walk(node, aim);
                    let made = self.lattice.nodes.len() as u32;
                    if self.settle(walk.end) == Some(made) && self.lattice[made].is_regular {
                        self.irregular.push_back(Task::Spread(node));
                    }
                }
            }
        }
    }
}
