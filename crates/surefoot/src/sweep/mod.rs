//! One move: borrows the level and the obstacles, and says where the spheres end up and what they touched (S, H).
//!
//! A move is cut into sub-steps (`travel`). Each is bent by what the body leans on (`bend`) and tried by an insert
//! (`insert`), which asks the cells and their shapes (`collide`) for objections and answers them by landing, stepping
//! (`settle`) or sliding (`edge`). Validation (`validate`) keeps the sub-step or throws it away whole. A placement
//! (`place`) uses the same insert with no path to it.
//!
//! A call such as `S::list_cells(self)` is a hook, whose plain meaning is in `strategy`.

mod bend;
mod collide;
mod edge;
pub(crate) mod fast;
mod insert;
mod mover;
mod place;
mod placed_mesh;
mod probe;
mod settle;
mod strategy;
mod travel;
mod validate;

use serde::{Deserialize, Serialize};

pub(crate) use mover::{Admission, Mover, Occupant, Occupants, Traits};
pub(crate) use place::PlacementFailure;
use probe::{Pose, PosedSpheres};
pub(crate) use strategy::{Plain, Strategy, Watched};
pub(crate) use travel::Failure;

use crate::level::{CellList, Level};
use crate::math::{CellId, EPSILON, Plane, Position, Vec3};
use crate::observe::{EdgeResponse, Fact, Obstacle, Stage};
use crate::rules::RuleBook;
use crate::verdict::{Mode, Purpose};

/// A surface that a body rests on (S1.8).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Contact {
    pub plane: Plane,
    /// The plane is in the space of this cell's block.
    pub cell: CellId,
    /// Also put on planes tangent to a sphere or cylinder. It switches S4.3 off.
    pub water: bool,
}

/// What a body carries from its last step into a sweep (S2.2).
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Seed {
    pub contact: Option<Contact>,
    pub on_walkable: bool,
    /// Its velocity leads away from the contact plane.
    pub taking_off: bool,
    pub sliding_normal: Option<Vec3>,
    pub stationary: u8,
}

impl Seed {
    /// Whether a velocity leads away from the contact plane. Root motion plays no part (S2.2).
    #[inline(always)]
    pub fn takes_off(contact: Option<Contact>, velocity: Vec3) -> bool {
        contact.is_some_and(|contact| velocity.dot(contact.plane.normal) > EPSILON)
    }
}

/// What a sweep learns on its way (S1.8).
#[doc(alias("COLLISIONINFO", "CollisionInfo"))]
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Findings {
    pub contact: Option<Contact>,
    last_known: Option<Contact>,
    pub collision_normal: Option<Vec3>,
    /// The response that the collision normal came of, if it was to an edge. Only the host reads it.
    pub edge: Option<EdgeResponse>,
    pub sliding_normal: Option<Vec3>,
    pub hit_environment: bool,
    pub stationary: u8,
    pub wants_stop: bool,
}

impl Findings {
    /// The stationary count that a body carries on, given the one that it came with (B6.9).
    #[inline(always)]
    pub fn stationary_after(&self, before: u8) -> u8 {
        if matches!(self.stationary, 1 | 2) { before.max(self.stationary) } else { 0 }
    }
}

/// Where a sweep ended. The cells and bodies that it touched are in its [`Scratch`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outcome {
    pub position: Position,
    /// False if the body has left the loaded world.
    pub has_cell: bool,
    pub found: Findings,
}

/// The lists of a sweep, kept between sweeps so that none allocates.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    /// There is one list: every rebuild, however deeply nested, overwrites it (S1.9).
    pub cells: CellList,
    /// The slots of the bodies touched, in order and without repeats.
    pub touched: Vec<u32>,
    /// The last thing to object to a move, for queries to name.
    pub blocker: Option<Obstacle>,
}

/// What a sweep moves through.
pub(crate) struct Scene<'a, O> {
    pub level: &'a Level,
    pub occupants: &'a O,
    pub rules: &'a RuleBook<'a>,
}

/// What the accepted position rests on. It changes only in validation (S1.9).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Footing {
    Airborne,
    Steep,
    Walkable,
}

#[doc(alias("CTransition", "SPHEREPATH", "Transition", "SpherePath"))]
pub(crate) struct Sweep<'a, O, S: Strategy> {
    scene: Scene<'a, O>,
    mover: &'a Mover,
    scratch: &'a mut Scratch,
    strategy: S,

    #[doc(alias("curr_pos", "CurPos"))]
    accepted: PosedSpheres,
    #[doc(alias("check_pos", "CheckPos"))]
    probe: PosedSpheres,
    saved: Pose,
    found: Findings,
    footing: Footing,

    purpose: Purpose,
    /// The drop of the settling under way.
    settling: Option<f32>,
    rising: bool,
    sounding: bool,
    /// The normal of the landing that is armed.
    landing: Option<Vec3>,
    #[doc(alias("walkable_allowance", "WalkableAllowance"))]
    allowance: f32,
    #[doc(alias("walk_interp", "WalkInterp"))]
    reserve: f32,
    support: Option<collide::Support<'a>>,
    back_face: Option<collide::BackFace>,
    testing_shell: bool,
    began_indoors: bool,

    cache: S::Cache<'a>,
}

impl<'a, O: Occupants, S: Strategy> Sweep<'a, O, S> {
    /// A sweep with nothing seeded, standing at `start`.
    #[inline(always)]
    pub fn new(scene: Scene<'a, O>, mover: &'a Mover, scratch: &'a mut Scratch, strategy: S, start: &Position) -> Self {
        scratch.cells.clear();
        scratch.touched.clear();
        let pose = Pose::new(mover, *start, true);
        let cache = S::new_cache(mover, &pose);
        Self {
            scene,
            mover,
            scratch,
            strategy,
            accepted: PosedSpheres::at(pose),
            probe: PosedSpheres::at(pose),
            saved: pose,
            found: Findings::default(),
            footing: Footing::Airborne,
            purpose: Purpose::Move,
            settling: None,
            rising: false,
            sounding: false,
            landing: None,
            allowance: 0.0,
            reserve: 0.0,
            support: None,
            back_face: None,
            testing_shell: false,
            began_indoors: !start.cell.is_outdoor(),
            cache,
        }
    }

    /// Seeds the sweep and carries the spheres towards `target`. Being blocked is a success.
    #[inline]
    pub fn run(&mut self, seed: &Seed, target: &Position) -> Result<Outcome, Failure> {
        self.seed(seed);
        self.travel(target).map(|()| self.outcome())
    }

    /// Takes over the ground and the wall that the body had after its last step (S2.2).
    #[inline]
    fn seed(&mut self, seed: &Seed) {
        self.found.last_known = seed.contact;
        if let Some(contact) = seed.contact.filter(|_| !seed.taking_off) {
            self.set_contact(contact, "S2.2");
            self.footing = if seed.on_walkable { Footing::Walkable } else { Footing::Steep };
        }
        if let Some(normal) = seed.sliding_normal {
            self.set_sliding_normal(Some(normal.normalized_or_zero()), "S2.2");
        }
        self.found.stationary = seed.stationary;
    }

    #[inline]
    pub fn outcome(&self) -> Outcome {
        Outcome { position: self.accepted.pose.position, has_cell: self.accepted.pose.has_cell, found: self.found }
    }

    #[inline]
    fn in_contact(&self) -> bool {
        self.footing != Footing::Airborne
    }

    /// How shapes act on the probe just now (H1.2).
    #[inline]
    fn mode(&self, ghostly: bool) -> Mode {
        match self.purpose {
            Purpose::PushOut => Mode::PushOut,
            Purpose::Clearance => Mode::Overlap,
            Purpose::Move if ghostly => Mode::Overlap,
            Purpose::Move if self.sounding => Mode::Sounding,
            Purpose::Move if self.settling.is_some() => Mode::Settling,
            Purpose::Move if self.landing.is_some() => Mode::Landing,
            Purpose::Move if self.in_contact() => Mode::Grounded,
            Purpose::Move if self.mover.is(Traits::PATH_CLIPPED) => Mode::Clipped,
            Purpose::Move => Mode::Airborne,
        }
    }

    #[inline]
    fn set_contact(&mut self, contact: Contact, rule: &'static str) {
        self.found.contact = Some(contact);
        self.note(|_| Fact::ContactPlane { plane: contact.plane, rule });
    }

    /// Sets a contact plane that is in the probe's block space.
    #[inline]
    fn set_contact_here(&mut self, plane: Plane, water: bool, rule: &'static str) {
        self.set_contact(Contact { plane, cell: self.probe.cell(), water }, rule);
    }

    #[inline]
    fn drop_contact(&mut self) {
        self.found.contact = None;
    }

    /// Records a collision normal. The latest wins.
    #[inline]
    fn record(&mut self, normal: Vec3, rule: &'static str) {
        let normal = Some(normal.normalized_or_zero());
        (self.found.collision_normal, self.found.edge) = (normal, None);
        self.note(|_| Fact::CollisionNormal { normal, rule });
    }

    #[inline]
    fn set_sliding_normal(&mut self, normal: Option<Vec3>, rule: &'static str) {
        if normal.or(self.found.sliding_normal).is_some() {
            self.note(|_| Fact::SlidingNormal { normal, rule });
        }
        self.found.sliding_normal = normal;
    }

    #[inline(always)]
    fn note(&mut self, fact: impl FnOnce(&Self) -> Fact) {
        if S::WATCHED {
            let fact = fact(self);
            self.strategy.note(fact);
        }
    }

    #[inline(always)]
    fn note_stage(&mut self, stage: Stage) {
        self.note(|sweep| Fact::Stage {
            stage,
            accepted: sweep.accepted.pose.position,
            probe: sweep.probe.pose.position,
            contact_plane: sweep.found.contact.map(|contact| contact.plane),
            support: sweep.support.is_some(),
            reserve: sweep.reserve,
            rising: sweep.rising,
            settling: sweep.settling.is_some(),
        });
    }
}
