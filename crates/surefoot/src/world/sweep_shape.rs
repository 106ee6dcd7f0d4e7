//! The sweep on its own: any shape, from any start and state, with no body behind it.

use super::{World, check};
use crate::error::Error;
use crate::fast::Shortcuts;
use crate::level::{BlockLookup, Model};
use crate::math::{BodyId, CellId, Plane, Position, Sphere, Vec3};
use crate::observe::{Fact, Obstacle};
use crate::rules::RuleBook;
use crate::state::StateFlags;
use crate::sweep::fast::Tuned;
use crate::sweep::{Contact, Failure, Mover, Plain, Scene, Scratch, Seed, Strategy, Sweep, Traits, Watched};

/// What [`World::sweep_shape`] moves (S2.1).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepShape {
    /// The lower sphere, in the mover's own axes. Its radius is from 0.0001 to 1,000.
    pub foot: Sphere,
    /// The upper sphere.
    pub head: Option<Sphere>,
    /// The highest ledge that it steps onto.
    pub step_up: f32,
    /// The deepest drop that it steps down without leaving the ground.
    pub step_down: f32,
    /// A body's state word, of which `EDGE_SLIDE`, `GRAVITY`, `ETHEREAL` and `MISSILE` count.
    pub flags: StateFlags,
    /// Whether it turns even when it cannot move (S3.2).
    pub free_heading: bool,
    /// Whether it is retail's camera, which stops at the exact point of touch (S12).
    pub is_camera: bool,
    /// The body that it stands in for. It passes through that, and meets barriers and other players as that does.
    pub body: Option<BodyId>,
}

impl SweepShape {
    /// One sphere that takes no steps, with a new body's flags.
    pub fn new(foot: Sphere) -> Self {
        let flags = StateFlags::default();
        Self {
            foot,
            head: None,
            step_up: 0.0,
            step_down: 0.0,
            flags,
            free_heading: false,
            is_camera: false,
            body: None,
        }
    }

    /// The spheres and step heights that a body of this model and scale moves with (S1.5).
    pub fn of_model(model: &Model, scale: f32) -> Self {
        let Mover { foot, head, step_up, step_down, .. } = Mover::new(model, scale, Traits::empty());
        Self { head, step_up, step_down, free_heading: model.def().free_heading, ..Self::new(foot) }
    }
}

/// Where a mover is, and what it carries from one sweep into the next (S2.2).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepState {
    /// Its cell is taken as given, and not corrected.
    pub position: Position,
    /// What it rests on, in the space of the landblock of `contact_cell`.
    pub contact_plane: Option<Plane>,
    /// The cell in which that plane was found.
    pub contact_cell: CellId,
    /// Whether the plane is that of water, a sphere or a cylinder.
    pub on_water: bool,
    /// Whether it stands: the plane is level enough to walk on.
    pub on_walkable: bool,
    /// Its physics velocity, without root motion. One that leads away from the plane is a take-off.
    pub velocity: Vec3,
    /// What it is pressed against.
    pub sliding_normal: Option<Vec3>,
    /// How many sweeps in a row made no progress, from 0 to 2 (S10.4).
    pub stationary: u8,
}

impl SweepState {
    /// At rest in the air. A short sweep downwards finds the floor.
    pub fn new(position: Position) -> Self {
        Self {
            position,
            contact_plane: None,
            contact_cell: position.cell,
            on_water: false,
            on_walkable: false,
            velocity: Vec3::ZERO,
            sliding_normal: None,
            stationary: 0,
        }
    }

    fn resting_on(self, contact: Option<Contact>) -> Self {
        let Some(Contact { plane, cell, water }) = contact else { return self };
        Self { contact_plane: Some(plane), contact_cell: cell, on_water: water, ..self }
    }

    fn seed(&self) -> Seed {
        let contact = self.contact_plane.map(|plane| Contact { plane, cell: self.contact_cell, water: self.on_water });
        let Self { on_walkable, velocity, sliding_normal, stationary, .. } = *self;
        Seed { contact, on_walkable, taking_off: Seed::takes_off(contact, velocity), sliding_normal, stationary }
    }
}

/// How [`World::sweep_shape`] ended (S2.3).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepEnd {
    /// The start of the next sweep. The velocity is the one given: stopping and bouncing are the step's work (B6.8).
    pub state: SweepState,
    /// False if the move was bent to nothing, which leaves the state as it was (S2.4). Being blocked is a success.
    pub succeeded: bool,
    /// The last collision normal recorded.
    pub normal: Option<Vec3>,
    /// The last thing that stopped it or turned it aside, if any did. The rim of a floor is not named.
    pub obstacle: Option<Obstacle>,
    /// Whether it passed out of the loaded cells.
    pub left_world: bool,
}

impl World {
    /// Sweeps a shape as a body's step would, from any start and state, and says how it ended. It changes nothing.
    ///
    /// ```
    /// use surefoot::{Location, SweepShape, SweepState, Vec3, World};
    ///
    /// # let (dats, spot) = (surefoot_dat::embedded(), "0xA9B40019 [84 7 94.1]".parse::<Location>()?);
    /// # let mut world = World::new();
    /// # world.load_around(&dats, spot.block(), 0)?;
    /// # let (model, start) = (dats.model(0x0200_0001)?.expect("the human"), world.locate(spot)?);
    /// let (human, mut state) = (SweepShape::of_model(&model, 1.0), SweepState::new(start));
    /// for offset in [Vec3::new(0.0, 0.0, -0.2), Vec3::new(0.0, 3.0, 0.0)] {
    ///     let mut target = state.position;
    ///     target.origin += offset;
    ///     state = world.sweep_shape(&human, &state, target)?.state;
    /// }
    /// assert!(state.on_walkable && (state.position.origin.y - 10.0).abs() < 0.001);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("CTransition", "transition", "find_valid_position"))]
    pub fn sweep_shape(&self, shape: &SweepShape, from: &SweepState, to: Position) -> Result<SweepEnd, Error> {
        if self.shortcuts == Shortcuts::NONE {
            self.sweep_by(Plain, shape, from, &to)
        } else {
            self.sweep_by(Tuned(self.shortcuts), shape, from, &to)
        }
    }

    /// The same, with all that an [observer](crate::observe) would hear of it.
    pub fn observe_sweep(
        &self,
        shape: &SweepShape,
        from: &SweepState,
        to: Position,
    ) -> Result<(SweepEnd, Vec<Fact>), Error> {
        let mut heard = Vec::new();
        let end = self.sweep_by(Watched { observer: &mut heard, body: BodyId::from(0) }, shape, from, &to)?;
        Ok((end, heard.into_iter().map(|(_, fact)| fact).collect()))
    }

    /// A body's shape and state, as its next sweep would begin with them.
    pub fn sweep_start(&self, body: BodyId) -> Result<(SweepShape, SweepState), Error> {
        let found = self.bodies.get(body).ok_or(Error::NoSuchBody(body))?;
        let (own, shape) = (&found.state, SweepShape::of_model(&found.model, found.state.scale));
        let state = SweepState {
            on_walkable: own.on_walkable,
            velocity: own.velocity,
            sliding_normal: own.sliding_normal,
            stationary: own.stationary,
            ..SweepState::new(own.position).resting_on(own.contact)
        };
        Ok((SweepShape { flags: own.flags, body: Some(body), ..shape }, state))
    }

    pub(super) fn mover_of(&self, shape: &SweepShape) -> Result<Mover, Error> {
        let SweepShape { foot, head, step_up, step_down, .. } = *shape;
        let body = shape.body.map(|id| self.bodies.get(id).ok_or(Error::NoSuchBody(id))).transpose()?;
        let owner = body.map(|body| &body.state.owner);
        let identity = owner.map_or(Traits::empty(), |owner| owner.traits());
        let mut traits = (shape.flags.traits() | identity).when_moving(shape.free_heading);
        if shape.is_camera {
            traits |= Traits::EXACT_CLIP | Traits::CAMERA;
        }
        let (slot, target) = (shape.body.map(|id| id.slot), owner.and_then(|owner| owner.missile_target));
        Ok(Mover { slot, target, traits, foot, head, step_up, step_down })
    }

    fn sweep_by(
        &self,
        strategy: impl Strategy,
        shape: &SweepShape,
        from: &SweepState,
        to: &Position,
    ) -> Result<SweepEnd, Error> {
        check::sweep(shape, from).and(check::position(to))?;
        let (mover, start) = (self.mover_of(shape)?, check::tidy(&from.position));
        if !self.level.is_present(start.cell) {
            return Err(Error::NoCell(start));
        }
        let (rules, mut scratch) = (RuleBook::new(&self.rules), Scratch::default());
        let scene = Scene { level: &self.level, occupants: &self.bodies, rules: &rules };
        let outcome =
            match Sweep::new(scene, &mover, &mut scratch, strategy, &start).run(&from.seed(), &check::tidy(to)) {
                Ok(outcome) => outcome,
                Err(Failure::TooLong) => return Err(Error::MoveTooLong),
                Err(Failure::BentToNothing) => {
                    return Ok(SweepEnd {
                        state: *from,
                        succeeded: false,
                        normal: None,
                        obstacle: None,
                        left_world: false,
                    });
                }
            };
        let (found, normal) = (outcome.found, outcome.found.collision_normal);
        let state = SweepState {
            on_walkable: found.contact.is_some_and(|on| rules.is_walkable(on.plane.normal)),
            velocity: from.velocity,
            sliding_normal: found.sliding_normal,
            stationary: found.stationary_after(from.stationary),
            ..SweepState::new(outcome.position).resting_on(found.contact)
        };
        let obstacle = normal.and(scratch.blocker);
        Ok(SweepEnd { state, succeeded: true, normal, obstacle, left_world: !outcome.has_cell })
    }
}
