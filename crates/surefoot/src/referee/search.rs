//! A best-first search, by real sweeps, for any way to a reported position.
//!
//! It errs towards finding one. The body is slimmer than the player's, and a jump goes up, across and down.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow::{self, Break, Continue};

use rustc_hash::FxHashSet;

use super::Landing;
use super::flight::impact_speed;
use super::scene::Scene;
use crate::math::{Position, Quat, Sphere, Vec3, greatest, least};
use crate::state::StateFlags;
use crate::world::{SweepShape, SweepState};

/// This bounds the cost of a report.
pub(super) const MOST_SWEEPS: usize = 8000;
/// The share of its radius that the body keeps.
const SLIM: f32 = 0.8;
/// In metres, like the rest.
const STRIDE: f32 = 1.0;
const LONG_STRIDE: f32 = 2.0;
/// One place is kept in each square of this side.
const SQUARE: f32 = 0.75;
const ARRIVED: f32 = 0.1;

/// `Break` holds the node that has arrived.
pub(super) type Found = ControlFlow<usize>;

/// The end of one sweep.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub state: SweepState,
    pub parent: Option<usize>,
    /// The level length of the way here.
    length: f32,
    /// The greatest height from which the way here fell, or may fall, if it left the ground.
    pub peak: Option<f32>,
    /// It needs a jump that was not reported.
    pub has_jumped: bool,
    pub landing: Option<Landing>,
}

/// What a jump that was not reported could do.
#[derive(Clone, Copy)]
pub(super) struct Leap {
    pub height: f32,
    pub speed: f32,
}

pub(super) struct Search<'a> {
    scene: &'a Scene,
    shape: SweepShape,
    target: Position,
    longest: f32,
    leap: Leap,
    pub nodes: Vec<Node>,
    sweeps: usize,
    seen: FxHashSet<([i32; 3], bool)>,
    /// Places on the ground, by their promise in millimetres.
    to_walk_from: BinaryHeap<Reverse<(u32, usize)>>,
    to_jump_from: BinaryHeap<Reverse<(u32, usize)>>,
    pub has_left_world: bool,
}

impl<'a> Search<'a> {
    pub fn new(scene: &'a Scene, target: Position, longest: f32, leap: Leap) -> Self {
        let SweepShape { foot, head, flags, .. } = scene.shape;
        let shape = SweepShape {
            foot: Sphere::new(foot.centre - Vec3::up((1.0 - SLIM) * foot.radius), SLIM * foot.radius),
            head: head.map(|head| Sphere::new(head.centre, SLIM * head.radius)),
            flags: flags | StateFlags::EDGE_SLIDE,
            ..scene.shape
        };
        let (seen, to_walk_from, to_jump_from) = Default::default();
        let nodes = Vec::with_capacity(16);
        Self {
            scene,
            shape,
            target,
            longest,
            leap,
            nodes,
            sweeps: 0,
            seen,
            to_walk_from,
            to_jump_from,
            has_left_world: false,
        }
    }

    /// A place to set out from.
    pub fn start(&mut self, state: SweepState, peak: Option<f32>) -> usize {
        self.nodes.push(Node { state, parent: None, length: 0.0, peak, has_jumped: false, landing: None });
        self.nodes.len() - 1
    }

    /// The nodes of the way to one, from its start.
    pub fn way_to(&self, end: usize) -> Vec<usize> {
        let mut way: Vec<_> = std::iter::successors(Some(end), |&node| self.nodes[node].parent).collect();
        way.reverse();
        way
    }

    fn at(&self, node: usize) -> Position {
        self.nodes[node].state.position
    }

    fn rest_of_way(&self, node: usize) -> Vec3 {
        self.at(node).offset_to(&self.target)
    }

    /// `None` if it gets nowhere.
    fn sweep(&mut self, from: usize, state: SweepState, offset: Vec3) -> Option<usize> {
        self.sweeps += 1;
        let to = Position { origin: state.position.origin + offset, ..state.position };
        let end = (self.sweeps <= MOST_SWEEPS).then(|| self.scene.world.sweep_shape(&self.shape, &state, to))?.ok()?;
        self.has_left_world |= end.left_world;
        let moved = state.position.offset_to(&end.state.position);
        let is_news = moved.length() > 0.01 || end.state.contact_plane.is_some() != state.contact_plane.is_some();
        (is_news && !end.left_world).then(|| {
            let (state, before) = (SweepState { stationary: 0, sliding_normal: None, ..end.state }, self.nodes[from]);
            self.nodes.push(Node {
                state,
                parent: Some(from),
                length: before.length + moved.level().length(),
                ..before
            });
            self.nodes.len() - 1
        })
    }

    fn stride(&mut self, from: usize, level: Vec3) -> Option<usize> {
        let state = self.nodes[from].state;
        let ground = state.contact_plane?.normal;
        let to = self.sweep(from, state, level - Vec3::up(level.dot(ground) / ground.z))?;
        self.nodes[to].state.on_walkable.then_some(to)
    }

    /// Goes through the air towards an offset, and on along whatever bends it, for as long as that gains.
    fn fly(&mut self, from: usize, offset: Vec3) -> usize {
        let (aim, mut node) = (Position { origin: self.at(from).origin + offset, ..self.at(from) }, from);
        for _ in 0..4 {
            let left = self.at(node).offset_to(&aim);
            let is_over = left.length() < 0.02;
            match (!is_over).then(|| self.sweep(node, SweepState::new(self.at(node)), left)).flatten() {
                Some(next) if self.at(next).distance_to(&aim) < left.length() || node == from => node = next,
                _ => break,
            }
        }
        node
    }

    /// Falls and slides to walkable ground.
    fn fall(&mut self, from: usize) -> Option<usize> {
        let (mut node, mut drop) = (from, 0.2);
        while !self.nodes[node].state.on_walkable {
            node = self.sweep(node, self.nodes[node].state, -Vec3::up(drop))?;
            drop = least(2.0 * drop, STRIDE);
        }
        self.land(node);
        Some(node)
    }

    /// Notes the landing, if the way to a node came down from the air.
    pub fn land(&mut self, node: usize) {
        let (position, way) = (self.at(node), self.at(0).offset_to(&self.target).level().normalized_or_zero());
        let (gravity, Node { peak, landing, .. }) = (self.scene.gravity, &mut self.nodes[node]);
        let Some(drop) = peak.take().map(|peak| peak - position.origin.z).filter(|&drop| drop > 0.0) else { return };
        let velocity = way * self.leap.speed - Vec3::up(impact_speed(2.0 * gravity * drop, gravity));
        if landing.is_none_or(|before| velocity.z < before.velocity.z) {
            *landing = Some(Landing { position, velocity });
        }
    }

    /// Ends the search if the target is at a node, or a short step from it.
    fn arrive(&mut self, node: usize) -> Found {
        let (left, stands) = (self.rest_of_way(node), self.nodes[node].state.on_walkable);
        if left.level().length() < 0.5 * ARRIVED && left.z.abs() < 1.5 * ARRIVED {
            return Break(node);
        }
        if stands && left.level().length() < SQUARE && left.z.abs() < SQUARE {
            let end = self.fly(node, left + Vec3::up(0.5 * ARRIVED));
            if self.rest_of_way(end).length() < ARRIVED {
                return Break(end);
            }
        }
        Continue(())
    }

    /// Keeps a place on the ground to go on from, if it is new and not too far out of the way.
    fn offer(&mut self, node: usize) -> Found {
        let (left, Node { length, has_jumped, .. }) = (self.rest_of_way(node), self.nodes[node]);
        let square = [left.x, left.y, left.z].map(|along| (along / SQUARE).round() as i32);
        if length + left.level().length() <= self.longest {
            self.arrive(node)?;
            if self.seen.insert((square, has_jumped)) {
                let entry = Reverse(((1000.0 * (length + 2.0 * left.length())) as u32, node));
                self.to_walk_from.push(entry);
                self.to_jump_from.push(entry);
            }
        }
        Continue(())
    }

    /// Comes to the ground, and goes straight for the target.
    pub fn walk(&mut self, from: usize) -> Found {
        if self.nodes[from].peak.is_none() {
            self.arrive(from)?;
        }
        let Some(first) = self.fall(from) else { return self.arrive(from) };
        let mut node = first;
        loop {
            let left = self.rest_of_way(node).level();
            let stride = left * least(LONG_STRIDE / left.length(), 1.0);
            match (left.length() >= 0.5 * ARRIVED).then(|| self.stride(node, stride)).flatten() {
                Some(next) if self.rest_of_way(next).level().length() < left.length() - 0.1 * stride.length() => {
                    node = next;
                }
                _ => break,
            }
        }
        self.arrive(node)?;
        self.way_to(node).into_iter().filter(|&on_the_way| on_the_way >= first).try_for_each(|node| self.offer(node))
    }

    /// Walks round what is in the way, for about so many sweeps.
    pub fn explore(&mut self, sweeps: usize) -> Found {
        let until = least(self.sweeps + sweeps, MOST_SWEEPS);
        while self.sweeps < until
            && let Some(Reverse((_, node))) = self.to_walk_from.pop()
        {
            let left = self.rest_of_way(node).level();
            let ahead = left.normalized().unwrap_or(Vec3::Y);
            for turn in 0..8_u8 {
                let length = if turn == 0 { least(left.length(), STRIDE) } else { STRIDE };
                if let Some(next) = self.stride(node, Quat::from_heading(45.0 * f32::from(turn)).rotate(ahead) * length)
                {
                    self.offer(next)?;
                }
            }
        }
        Continue(())
    }

    /// Jumps or falls towards the target, going no higher than `ceiling` but for what a steep face adds.
    pub fn hop(&mut self, from: usize, ceiling: f32, is_unreported: bool) -> Found {
        let (own, far, Leap { speed, .. }) = (self.at(from).origin.z, self.target.origin.z, self.leap);
        let gravity = self.scene.gravity;
        let seconds = |to: f32| (2.0 * greatest(ceiling - to, 0.0) / gravity).sqrt();
        // A slide down a steep face carries it further than a fall.
        let range = speed * (seconds(own) + seconds(far)) + 2.0 * greatest(own - far, 0.0) + STRIDE;
        let summit = if is_unreported { ceiling + speed * speed / (2.0 * gravity) } else { ceiling };
        // A low way may pass under what stops a high one.
        let lowest = least(greatest(own, far) + ARRIVED, ceiling);
        let heights = [lowest, least(lowest + STRIDE, 0.5 * (lowest + ceiling)), ceiling];
        for height in heights.into_iter().take(if ceiling - lowest > SQUARE { 3 } else { 1 }) {
            let (first, mut node) = (self.nodes.len(), self.fly(from, Vec3::up(greatest(height - own, 0.0))));
            let way = self.rest_of_way(node).level();
            let can_reach = way.length() <= range;
            node = self.fly(node, way * least(range / way.length(), 1.0));
            node = self.climb(node, if can_reach { summit } else { own });
            let mut end = node;
            if can_reach && far <= greatest(ceiling, self.at(node).origin.z + ARRIVED) {
                end = self.fly(node, self.rest_of_way(node) + Vec3::up(0.5 * ARRIVED));
            }
            let peak = self.nodes[from].peak.unwrap_or(greatest(own, far));
            for made in &mut self.nodes[first..] {
                (made.peak, made.has_jumped) = (Some(peak), made.has_jumped || is_unreported);
            }
            if end != from && self.rest_of_way(end).length() < ARRIVED {
                return Break(end);
            }
            if node != from
                && let Some(ground) = self.fall(node)
            {
                self.offer(ground)?;
            }
        }
        Continue(())
    }

    /// Slides on towards the target up a steep face, as a fast body does.
    fn climb(&mut self, mut node: usize, summit: f32) -> usize {
        for _ in 0..16 {
            let (state, left) = (self.nodes[node].state, self.rest_of_way(node).level());
            let Some(face) = state.contact_plane.filter(|_| !state.on_walkable && left.length() > ARRIVED) else {
                break;
            };
            let way = (left - Vec3::up(left.dot(face.normal) / face.normal.z)).normalized_or_zero();
            match self.sweep(node, state, way * least(left.length() / face.normal.z, STRIDE)) {
                Some(next) if self.at(next).origin.z <= summit => node = next,
                _ => break,
            }
        }
        node
    }

    /// Goes on from where the player stood and our slimmer body may not, as on the rim of a stair or a roof.
    pub fn leave_rim(&mut self, from: usize) -> Found {
        let ground = self.at(from).origin.z;
        self.hop(from, ground + self.shape.step_up, false)?;
        self.explore(MOST_SWEEPS / 8)?;
        self.hop(from, ground + self.leap.height, true)
    }

    /// Tries a fall, and then one jump that was not reported, from each place on the ground.
    pub fn explore_with_hops(&mut self) -> Found {
        while self.sweeps < MOST_SWEEPS
            && let Some(Reverse((_, node))) = self.to_jump_from.pop()
        {
            let ground = self.at(node).origin.z;
            self.hop(node, ground + ARRIVED, false)?;
            if !self.nodes[node].has_jumped {
                self.hop(node, ground + self.leap.height, true)?;
            }
            self.explore(1)?;
        }
        Continue(())
    }
}
