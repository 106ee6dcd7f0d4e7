//! The world as a player's client may have seen it: the same blocks, with only the bodies that were surely in its way.

use super::Referee;
use super::allowance::ROUND_TRIP;
use crate::bodies::Body;
use crate::math::{BodyId, Footprint, Plane, Position, Vec3, greatest};
use crate::rules::{Rule, RuleBook};
use crate::state::StateFlags;
use crate::sweep::{self, Plain, Scratch, Sweep, Traits};
use crate::world::{Probe, SweepShape, SweepState, World};

/// Bodies this much further off than the report are left out. Metres.
const REACH: f32 = 30.0;
/// For this many seconds after a door shuts, a report may tell of passing it: one report in between may be lost.
const DOOR_GRACE: f64 = ROUND_TRIP + 1.0;

pub(super) struct Scene {
    pub world: World,
    /// The player, with no animation.
    pub player: BodyId,
    pub shape: SweepShape,
    /// Downward, and above 0.
    pub gravity: f32,
    /// Whether a creature or an unsure body was left out, which the player may have struck or stood on.
    pub is_uncertain: bool,
    /// The bodies of the real world that were left out since the client may have had them ethereal.
    pub unsure: Vec<BodyId>,
    /// Whether any body that the player can touch is near.
    pub has_company: bool,
}

/// What is under a body.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Footing {
    Floor,
    /// It cannot fall, and so is given a floor (S10.4).
    Wedged,
    /// A steep face, or an edge.
    Steep,
    Air,
}

impl Scene {
    pub fn new(real: &World, referee: &Referee, distance: f32) -> Self {
        let own = &real.bodies[referee.body.slot];
        let mut world = real.without_bodies();
        let player = world.bodies.insert(|id| Body::new(id, own.state.clone(), own.model.clone()));
        let (mover, mut is_uncertain, mut has_company, mut unsure) = (own.mover(), false, false, Vec::new());
        let area = Footprint::around(referee.good.origin + referee.good.cell.block().corner(), distance + REACH);
        for other in real.bodies.over(area).filter(|other| other.id != own.id && other.grip.is_none()) {
            let traits = other.state.traits();
            if other.cells.is_empty() || mover.passes_through(traits, Some(other.id)) {
                continue;
            }
            has_company = true;
            if mover.is_ghostly_to(traits) && !traits.contains(Traits::STATIC) {
                continue;
            }
            let has_just_shut = other.turned_solid.is_some_and(|then| real.time() - then < DOOR_GRACE);
            if traits.contains(Traits::CREATURE) || other.state.is_driven() || other.state.velocity != Vec3::ZERO {
                is_uncertain = true;
            } else if has_just_shut || referee.inside.contains(&other.id) {
                unsure.push(other.id);
            } else {
                let mut state = other.state.clone();
                state.flags |= StateFlags::FROZEN;
                let copy = |id| Body { parts: other.parts.clone(), ..Body::new(id, state, other.model.clone()) };
                let slot = world.bodies.insert(copy).slot;
                world.bodies.register(slot, &other.cells);
            }
        }
        let (flags, shape) = (own.state.flags, SweepShape::of_model(&own.model, own.state.scale));
        Self {
            shape: SweepShape { flags: flags | StateFlags::GRAVITY, body: Some(player), ..shape },
            gravity: greatest(-real.rules.get(Rule::Gravity) as f32, 0.01),
            is_uncertain: is_uncertain || !unsure.is_empty(),
            world,
            player,
            unsure,
            has_company,
        }
    }

    /// Whether the middles of the player's spheres can go straight from one position to another.
    pub fn is_in_sight(&self, from: Position, to: Position) -> bool {
        let probe = Probe { ignore: Some(self.player), ..Probe::new(self.shape.foot.radius / 2.0) };
        [self.shape.foot].iter().chain(&self.shape.head).all(|sphere| {
            let raised = |at: Position| Position { origin: at.origin + sphere.centre, ..at };
            self.world.sweep_sphere(probe, raised(from), raised(to)).is_ok_and(|swept| swept.obstacle.is_none())
        })
    }

    /// Whether nothing can have cut short a jump that ended here.
    pub fn is_clear_ahead(&self, at: Position) -> bool {
        let ahead = Position { origin: at.frame().place(Vec3::Y * (3.0 * self.shape.foot.radius)), ..at };
        !self.is_uncertain && self.is_in_sight(at, ahead)
    }

    /// Whether a position is on steep terrain, with no wall before it. Terrain lifts a body that flies into it, so that no sum of
    /// energy bounds how far up it gets.
    pub fn is_up_a_slope(&self, from: Position, to: Position) -> bool {
        let is_on_slope = |at: Position| {
            let ground = self.world.ground_at(at).filter(|_| at.cell.is_outdoor());
            ground.is_some_and(|ground| ground.normal.z < 0.7 && (at.origin.z - ground.height).abs() < 1.5)
        };
        is_on_slope(to) && (is_on_slope(from) || self.is_in_sight(from, to))
    }

    /// Whether a larger foot would touch anything on its way down past here. A landing can leave one beside a rim.
    fn is_brushing(&self, at: Position) -> bool {
        let (foot, probe) = (self.shape.foot, Probe::new(1.5 * self.shape.foot.radius));
        let raised = |by: f32| Position { origin: at.origin + foot.centre + Vec3::up(by), ..at };
        let swept = self.world.sweep_sphere(
            Probe { ignore: Some(self.player), ..probe },
            raised(foot.radius),
            raised(-foot.radius),
        );
        swept.is_ok_and(|swept| swept.obstacle.is_some())
    }

    /// Lets the player sink a little, to see what stops it.
    pub fn footing(&self, at: Position) -> Footing {
        let (world, mut state) = (&self.world, SweepState::new(at));
        // A walker stands on the rim of a stair, where one that fell would not.
        let (mover, rules, mut scratch) =
            (world.bodies[self.player.slot].mover(), RuleBook::new(&world.rules), Scratch::default());
        let level = Plane::through(at.frame().place(mover.foot.centre) - Vec3::up(mover.foot.radius), Vec3::Z);
        let scene = sweep::Scene { level: &world.level, occupants: &world.bodies, rules: &rules };
        if !Sweep::new(scene, &mover, &mut scratch, Plain, &at).lacks_floor(level) {
            return Footing::Floor;
        }
        for _ in 0..4 {
            let below = Position { origin: state.position.origin - Vec3::up(0.1), ..state.position };
            let Ok(end) = self.world.sweep_shape(&self.shape, &state, below) else { break };
            state = SweepState { stationary: 0, ..end.state };
            if state.on_walkable {
                return Footing::Floor;
            }
        }
        match at.origin.z - state.position.origin.z {
            ..0.1 => Footing::Wedged,
            _ if state.contact_plane.is_some() || self.is_brushing(at) => Footing::Steep,
            _ => Footing::Air,
        }
    }
}
