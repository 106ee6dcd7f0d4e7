//! Standing and walking by the real sweep, with no body to move.

use surefoot::observe::Obstacle;
use surefoot::{BodyId, Kind, Position, StateFlags, SweepShape, SweepState, Vec3, World};

use crate::math::{cross, greatest, least, shifted};

/// A walk that ends within this many level metres has arrived.
const ARRIVED: f32 = 0.02;
/// A walk is aimed again after so many metres, since a slope or a wall bends it.
const STRIDE: f32 = 2.0;

#[derive(Clone, Copy)]
pub(crate) struct Walker<'a> {
    pub world: &'a World,
    pub shape: SweepShape,
}

/// How a walk ended.
#[derive(Clone, Copy)]
pub(crate) struct Walk {
    pub end: SweepState,
    /// What is left of the way.
    pub rest: Vec3,
    /// How far it was ever pushed off the straight line.
    pub swerve: f32,
    pub obstacle: Option<Obstacle>,
}

impl Walk {
    /// Whether it is over or under its aim.
    pub fn is_whole(&self) -> bool {
        self.rest.level().length() < ARRIVED
    }

    pub fn has_arrived(&self) -> bool {
        self.is_whole() && self.rest.z.abs() < 0.35
    }

    pub fn is_straight(&self) -> bool {
        self.has_arrived() && self.swerve < 0.05
    }
}

impl<'a> Walker<'a> {
    /// One that meets what a body would, and the state from which that body sets out.
    pub fn of(world: &'a World, body: BodyId) -> Option<(Self, SweepState)> {
        let (shape, state) = world.sweep_start(body).ok()?;
        Some((Self { world, shape }, at_rest(state)))
    }

    /// Lets the shape down onto a floor that is about at a position.
    pub fn stand(&self, at: Position) -> Option<SweepState> {
        // On the steepest floor a foot is half its radius higher than the point under it.
        [0.02, 0.15, 0.1 + 0.55 * self.shape.foot.radius].into_iter().find_map(|lift| {
            let from = SweepState::new(shifted(at, Vec3::Z * lift));
            let end = self.world.sweep_shape(&self.shape, &from, shifted(at, Vec3::Z * -0.15)).ok()?;
            (end.state.on_walkable && !end.left_world).then(|| at_rest(end.state))
        })
    }

    /// Heads for a position, stepping and sliding, for as long as that gains and it stays on its feet.
    pub fn walk(&self, from: SweepState, to: Position) -> Walk {
        let mut walk = Walk { end: from, rest: from.position.offset_to(&to), swerve: 0.0, obstacle: None };
        let line = walk.rest.level().normalized().unwrap_or(Vec3::Y);
        while let Some(ground) = walk.end.contact_plane.filter(|_| walk.end.on_walkable && !walk.is_whole()) {
            let left = walk.rest.level().length();
            let stride = walk.rest.level() * least(STRIDE / left, 1.0);
            let aim = shifted(walk.end.position, stride - Vec3::Z * (stride.dot(ground.normal) / ground.normal.z));
            let Ok(swept) = self.world.sweep_shape(&self.shape, &walk.end, aim) else { break };
            walk.obstacle = swept.obstacle.or(walk.obstacle);
            if !swept.state.on_walkable || swept.left_world {
                break;
            }
            (walk.end, walk.rest) = (at_rest(swept.state), swept.state.position.offset_to(&to));
            walk.swerve = greatest(walk.swerve, cross(line, walk.rest).abs());
            if left - walk.rest.level().length() < 0.25 * stride.length() {
                break;
            }
        }
        walk
    }
}

fn at_rest(mut state: SweepState) -> SweepState {
    (state.velocity, state.sliding_normal, state.stationary) = (Vec3::ZERO, None, 0);
    state
}

/// The world with only the bodies that stay where they are: no creature, door, missile or held thing.
pub(crate) fn scenery(world: &World) -> World {
    let mut scenery = world.clone();
    scenery.set_local_player(None).ok();
    for body in world.bodies() {
        let passes = body.flags().intersects(StateFlags::ETHEREAL | StateFlags::MISSILE) || body.holder().is_some();
        if passes || matches!(body.kind(), Kind::Player | Kind::Creature | Kind::Door) {
            scenery.remove(body.id()).ok();
        }
    }
    scenery.drain_events().for_each(drop);
    scenery
}
