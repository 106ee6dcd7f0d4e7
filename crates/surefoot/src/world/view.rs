//! Reading a body.

use std::fmt;
use std::sync::Arc;

use super::World;
use crate::bodies::Body;
use crate::level::{Face, Model};
use crate::math::{BodyId, CellId, Frame, Plane, Position, Vec3};
use crate::message::{InterpretedMotion, Stamps};
use crate::motion::MotionTable;
use crate::observe::{Attempt, Obstacle};
use crate::rules::RuleBook;
use crate::state::{Kind, Presence, Skills, StateFlags};
use crate::sweep::{Plain, Scene, Scratch, Sweep};

/// A body as it is now, from [`World::body`].
#[doc(alias("CPhysicsObj", "PhysicsObj"))]
#[derive(Clone, Copy)]
pub struct BodyRef<'a> {
    pub(super) world: &'a World,
    pub(super) body: &'a Body,
}

impl<'a> BodyRef<'a> {
    pub(super) fn new(world: &'a World, body: &'a Body) -> Self {
        Self { world, body }
    }

    /// Its handle.
    pub fn id(self) -> BodyId {
        self.body.id
    }

    /// The game's id of its object; 0 for none.
    pub fn object(self) -> u32 {
        self.body.state.owner.object
    }

    /// What sort of game object it belongs to.
    pub fn kind(self) -> Kind {
        self.body.state.owner.kind
    }

    /// Where it is.
    pub fn position(self) -> Position {
        self.body.state.position
    }

    /// Its sweep in the latest tick, if it needed one; the last, if it took several steps.
    pub fn last_sweep(self) -> Option<Attempt> {
        self.body.attempt.filter(|&(tick, _)| tick == self.world.clock.ticks).map(|(_, attempt)| attempt)
    }

    /// Whether it is in the world.
    pub fn presence(self) -> Presence {
        self.body.state.presence
    }

    /// Its physics velocity, in the world's axes. Walking does not show in it.
    pub fn velocity(self) -> Vec3 {
        self.body.state.velocity
    }

    /// What its last step covered, walking included, divided by the step's length.
    pub fn achieved_velocity(self) -> Vec3 {
        self.body.state.achieved_velocity
    }

    /// Its spin, in radians a second about the world's axes.
    pub fn omega(self) -> Vec3 {
        self.body.state.omega
    }

    /// What it rests on, in the space of the landblock where that was found.
    pub fn contact_plane(self) -> Option<Plane> {
        self.body.state.contact.map(|contact| contact.plane)
    }

    /// Whether what it rests on is level enough to stand on.
    pub fn is_on_walkable(self) -> bool {
        self.body.state.on_walkable
    }

    /// Whether it stands on a level floor that is not there. It costs a short sweep.
    ///
    /// A body wedged in the air is given such a floor (S10.4), and every refused move puts it back (S10.2), so the body
    /// can hang there for good. A level floor that is taken from under a body holds it in the same way, and counts too.
    /// A [`Teleport`](crate::Command::Teleport) to its own position frees it.
    pub fn is_on_invented_floor(self) -> bool {
        let (world, state) = (self.world, &self.body.state);
        let floor = state.contact.filter(|contact| contact.plane.normal == Vec3::Z && !contact.water);
        floor.filter(|_| state.has_cell() && self.holder().is_none()).is_some_and(|floor| {
            let scene = Scene { level: &world.level, occupants: &world.bodies, rules: &RuleBook::new(&world.rules) };
            let (mover, mut scratch) = (self.body.mover(), Scratch::default());
            Sweep::new(scene, &mover, &mut scratch, Plain, &state.position).lacks_floor(floor.plane)
        })
    }

    /// Whether it rests on water. Retail says so too of a body on a sphere or a cylinder.
    pub fn is_on_water(self) -> bool {
        self.body.state.contact.is_some_and(|contact| contact.water)
    }

    /// What it is pressed against. It can be zero (S10.3).
    pub fn sliding_normal(self) -> Option<Vec3> {
        self.body.state.sliding_normal
    }

    /// Whether it is being stepped.
    pub fn is_active(self) -> bool {
        self.body.state.active
    }

    /// Its state word.
    pub fn flags(self) -> StateFlags {
        self.body.state.flags
    }

    /// Its size, as a multiple of its model's.
    pub fn scale(self) -> f32 {
        self.body.state.scale
    }

    /// What decides its run rate and its jump.
    pub fn skills(self) -> Option<Skills> {
        self.body.state.owner.skills
    }

    /// Its shape.
    pub fn model(self) -> &'a Arc<Model> {
        &self.body.model
    }

    /// Its animations.
    pub fn motion_table(self) -> Option<&'a Arc<MotionTable>> {
        self.body.motion.as_ref()?.table.as_ref()
    }

    /// Each part's frame relative to the body, before its origin is multiplied by the scale (M8.10).
    pub fn pose(self) -> &'a [Frame] {
        self.body.pose()
    }

    /// The polygons of its parts as others now meet them. Spheres and cylinders have none.
    pub fn faces(self) -> impl Iterator<Item = Face> + use<'a> {
        self.body.placed().faces(Obstacle::Body(self.id()))
    }

    /// What it is playing, if it has a motion interpreter.
    pub fn motion(self) -> Option<&'a InterpretedMotion> {
        self.body.motion.as_ref().filter(|motion| motion.has_interpreter).map(|motion| &motion.interpreter.interpreted)
    }

    /// Whether it is carrying out an order to move or turn.
    pub fn has_order(self) -> bool {
        self.body.motion.as_ref().is_some_and(|motion| motion.has_order())
    }

    /// The extent, from 0 to 1, of the jump that it is charging (M5.8).
    pub fn jump_charge(self) -> Option<f32> {
        self.body.motion.as_ref()?.jump_charge(self.world.time())
    }

    /// The cells in which others can meet it (W11.3). Some may not be loaded.
    pub fn cells(self) -> &'a [CellId] {
        &self.body.cells
    }

    /// The body that holds it.
    pub fn holder(self) -> Option<BodyId> {
        self.body.grip.map(|grip| grip.holder)
    }

    /// The stamps of the latest updates that it has accepted (R1.1).
    pub fn stamps(self) -> Stamps {
        self.body.stamps()
    }
}

impl fmt::Debug for BodyRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BodyRef").field(&self.id()).field(&self.body.state.describe()).finish()
    }
}
