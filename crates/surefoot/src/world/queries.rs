//! Questions that change nothing: sweeps, the floor, the camera and who is near.

use super::{BodyRef, World, check};
use crate::error::Error;
use crate::fast::Shortcuts;
use crate::level::BlockLookup;
use crate::math::{BodyId, Footprint, Plane, Position, Sphere, Vec3};
use crate::observe::Obstacle;
use crate::rules::RuleBook;
use crate::sweep::fast::Tuned;
use crate::sweep::{Failure, Mover, Plain, Scene, Scratch, Seed, Sweep, Traits};

const CAMERA_RADIUS: f32 = 0.3;
/// Of the sphere that sounds for the floor: the least whose sub-steps are long enough to be clipped exactly (H9.7).
const FLOOR_PROBE_RADIUS: f32 = 0.02;
/// The floor is sought from this far over the point, so that a point on the floor finds it.
const FLOOR_PROBE_LIFT: f32 = 0.1;

/// A sphere for [`World::sweep_sphere`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Probe {
    /// From 0.01 to 100. A sweep takes one sub-step for each radius of its length.
    pub radius: f32,
    /// A body to pass through, such as the one that looks or shoots.
    pub ignore: Option<BodyId>,
    /// Whether creatures stop it.
    pub hits_creatures: bool,
}

impl Probe {
    /// A sphere that anything solid stops.
    pub fn new(radius: f32) -> Self {
        Self { radius, ignore: None, hits_creatures: true }
    }
}

/// Where a sweep ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Swept {
    /// How far it got.
    pub position: Position,
    /// The last thing that stopped it or turned it aside, if any did.
    pub obstacle: Option<Obstacle>,
    /// That thing's normal, where one was recorded.
    pub normal: Option<Vec3>,
    /// Whether it passed out of the loaded blocks.
    pub left_world: bool,
}

/// The surface under a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Floor {
    /// The point of the surface, and its cell.
    pub position: Position,
    /// The surface's plane, in the space of that cell's landblock.
    pub plane: Plane,
    /// Whether it is level enough to stand on.
    pub is_walkable: bool,
    /// What it belongs to.
    pub obstacle: Obstacle,
}

impl World {
    /// Sweeps a sphere in a straight line until it first touches something: a line of sight, or a missile's path.
    ///
    /// Indoors, `from` must name its cell or one from which that is visible (W14).
    pub fn sweep_sphere(&self, probe: Probe, from: Position, to: Position) -> Result<Swept, Error> {
        check::within("a radius", probe.radius, 0.01..=100.0)?;
        let mut mover = Mover::ball(Sphere::new(Vec3::ZERO, probe.radius), Traits::EXACT_CLIP);
        mover.traits.set(Traits::SEES_CREATURES, probe.hits_creatures);
        mover.slot = probe.ignore.map(|id| self.body(id).map(|_| id.slot)).transpose()?;
        self.sweep(&mover, &Seed::default(), &from, &to)
    }

    /// Sweeps a body from where it is, stepping and sliding as it would, without moving it.
    pub fn sweep_body(&self, body: BodyId, to: Position) -> Result<Swept, Error> {
        let body = self.bodies.get(body).ok_or(Error::NoSuchBody(body))?;
        let seed = Seed { sliding_normal: None, stationary: 0, ..body.state.seed() };
        self.sweep(&body.mover(), &seed, &body.state.position, &to)
    }

    /// Where the camera ends up between its pivot and the eye position wanted, and the cell to draw from (S12).
    pub fn sweep_camera(&self, player: BodyId, pivot: Position, eye: Position) -> Result<Position, Error> {
        let state = &self.bodies.get(player).ok_or(Error::NoSuchBody(player))?.state;
        let identity = state.traits() & (Traits::PLAYER | Traits::BYPASSES_BARRIERS);
        let mover = Mover::ball(Sphere::new(Vec3::ZERO, CAMERA_RADIUS), Traits::EXACT_CLIP | Traits::CAMERA | identity);
        Ok(self.sweep(&Mover { slot: Some(player.slot), ..mover }, &Seed::default(), &pivot, &eye)?.position)
    }

    /// The first surface within `depth` metres, at most 1,000, under a point. Over water it is the water's.
    pub fn floor_under(&self, point: Position, depth: f32) -> Result<Option<Floor>, Error> {
        check::within("a depth", depth, 0.0..=1000.0)?;
        let at = |height| Position { origin: point.origin + Vec3::up(height), ..point };
        let probe = Probe { hits_creatures: false, ..Probe::new(FLOOR_PROBE_RADIUS) };
        let Swept { mut position, obstacle, normal, .. } =
            self.sweep_sphere(probe, at(FLOOR_PROBE_LIFT), at(-depth))?;
        Ok(obstacle.zip(normal).filter(|(_, normal)| normal.z > 0.0).map(|(obstacle, normal)| {
            let plane = Plane::through(position.origin - normal * FLOOR_PROBE_RADIUS, normal);
            position.origin.z -= crate::math::least(FLOOR_PROBE_RADIUS / normal.z, FLOOR_PROBE_LIFT);
            Floor { position, plane, is_walkable: RuleBook::new(&self.rules).is_walkable(normal), obstacle }
        }))
    }

    /// The point, named by the loaded cell that holds it.
    ///
    /// Unlike a placement (W14), this searches every interior cell of the named landblock, wherever they lie (W1.6).
    /// A point in none of them is in no cell if it names an interior that is not seen from outside. Any other is
    /// outdoors, or in a room of the block that it lies over or of one that adjoins that.
    pub fn find_cell(&self, point: Position) -> Option<Position> {
        check::position(&point).ok()?;
        self.level.find_cell(point)
    }

    /// The bodies in the world whose origins are within a distance of a point, in the order they are stepped.
    pub fn bodies_within(&self, centre: Position, radius: f32) -> impl Iterator<Item = BodyRef<'_>> {
        let is_near = move |at: &Position| centre.distance_to(at) <= radius;
        let area = Footprint::around(centre.origin + centre.cell.block().corner(), 1.001 * radius);
        let near = self.bodies.over(area).filter(move |body| body.state.has_cell() && is_near(&body.state.position));
        near.map(|body| BodyRef::new(self, body))
    }

    fn sweep(&self, mover: &Mover, seed: &Seed, from: &Position, to: &Position) -> Result<Swept, Error> {
        check::position(from).and(check::position(to))?;
        let (from, to) = (check::tidy(from), check::tidy(to));
        let start = self.level.locate(&from, from.frame().place(mover.foot.centre)).ok_or(Error::NoCell(from))?;
        let (rules, mut scratch) = (RuleBook::new(&self.rules), Scratch::default());
        let scene = Scene { level: &self.level, occupants: &self.bodies, rules: &rules };
        let travelled = if self.shortcuts == Shortcuts::NONE {
            Sweep::new(scene, mover, &mut scratch, Plain, &start).run(seed, &to)
        } else {
            Sweep::new(scene, mover, &mut scratch, Tuned(self.shortcuts), &start).run(seed, &to)
        };
        match travelled {
            Ok(outcome) => Ok(Swept {
                position: outcome.position,
                obstacle: scratch.blocker.filter(|_| outcome.found.collision_normal.is_some()),
                normal: outcome.found.collision_normal,
                left_world: !outcome.has_cell,
            }),
            Err(Failure::BentToNothing) => {
                Ok(Swept { position: start, obstacle: None, normal: None, left_world: false })
            }
            Err(Failure::TooLong) => Err(Error::MoveTooLong),
        }
    }
}
