//! What the engine can tell about why a body did what it did.
//!
//! Pass an [`Observer`] to [`World::observe`](crate::World::observe). Observing changes no result, and costs nothing
//! for the bodies that are not watched. Rule numbers such as S4.2 are those of the specification.

use serde::Serialize;

use crate::math::{BlockId, BodyId, CellId, Plane, Position, Vec3};
use crate::rules::Rule;

/// Hears the facts of each step, in the order that they happen.
pub trait Observer {
    /// Whether to report on this body at all.
    fn watches(&self, _body: BodyId) -> bool {
        true
    }

    /// One fact about a watched body.
    fn note(&mut self, body: BodyId, fact: Fact);

    /// A rule that was read while the input was applied.
    fn consulted(&mut self, _rule: Rule) {}
}

/// Keeps every fact about every body.
impl Observer for Vec<(BodyId, Fact)> {
    fn note(&mut self, body: BodyId, fact: Fact) {
        self.push((body, fact));
    }
}

/// Declares an enum of plain names that may grow.
macro_rules! names {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $variant:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum $name { $($(#[$about])* $variant,)* }
    };
}

names! {
    /// The answer to a test (S1.4).
    Verdict {
        /// No objection.
        Ok,
        /// The probe was moved or a landing was armed; ask again.
        Adjusted,
        /// The probe was moved along a surface; ask again.
        Slid,
        /// Refused.
        Collided,
    }
}

names! {
    /// How a shape acts on the probe (H1.2).
    Mode {
        /// It pushes a body being placed out of itself.
        PushOut,
        /// It refuses any overlap.
        Overlap,
        /// It says whether it is ground.
        Sounding,
        /// It lifts the probe onto itself.
        Settling,
        /// It backs the probe onto itself.
        Landing,
        /// It is stepped onto or slid along.
        Grounded,
        /// It ends the sweep.
        Clipped,
        /// It is a place to land, or a ceiling.
        Airborne,
    }
}

names! {
    /// Why the probe is being tested (S1.9).
    Purpose {
        /// To move there.
        Move,
        /// To learn whether this exact spot is free.
        Clearance,
        /// As the first stage of a placement.
        PushOut,
    }
}

names! {
    /// How a sub-step was bent (S4.2).
    Bend {
        /// No contact plane: not at all.
        NoPlane,
        /// No contact plane, but pressing on a wall: along the wall.
        Pressing,
        /// Into the contact plane: projected onto it.
        IntoPlane,
        /// Away from the contact plane: lowered onto it.
        AwayFromPlane,
        /// On the ground and pressing on a wall: along the line where they meet.
        AlongCrease,
        /// The ground and the wall do not meet: to nothing.
        NoCrease,
    }
}

names! {
    /// A moment at which the state of the sweep is reported.
    Stage {
        /// Before the first sub-step.
        Start,
        /// After the sub-step was bent.
        Bent,
        /// With the probe moved, before it is tested.
        BeforeInsert,
        /// After it was tested.
        AfterInsert,
        /// In a settling, after the drop.
        Dropped,
        /// In a settling, after the shapes have lifted the probe.
        Lifted,
        /// In a settling, after the clearance test.
        Cleared,
        /// After the last sub-step.
        End,
    }
}

names! {
    /// Why a settling, and so a step up or down, was refused (S7.1).
    Refusal {
        /// Something objected to the lift.
        Verdict,
        /// Nothing was there to rest on.
        NoContactPlane,
        /// What was there is steeper than the allowance.
        TooSteep,
        /// Too little of the foot is over it (S8.1).
        Unsupported,
        /// The body does not fit where it would rest.
        NoClearance,
    }
}

names! {
    /// What a body does when it finds no ground ahead (S9.1).
    EdgeResponse {
        /// It leaves the ground.
        WalkOff,
        /// It slides along ground that is too steep (S9.2).
        CliffSlide,
        /// It slides along the rim of a polygon (S9.3).
        PrecipiceSlide,
        /// It seeks the rim from where it stood (S9.4).
        LookBack,
    }
}

names! {
    /// What was done with a position from the server (R2).
    Correction {
        /// The body was teleported.
        Teleport,
        /// The local player was put back (R2.1).
        ForcePosition,
        /// Nothing: the sender was in the air.
        Airborne,
        /// The position was queued to be walked to (R4.2).
        Interpolate,
        /// The body is far from the local player, and was snapped there.
        Far,
        /// The local player's leash was renewed (R2.6).
        Constrain,
    }
}

/// Something that a body can meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Obstacle {
    /// The ground of a land cell.
    Terrain(CellId),
    /// The walls of an interior cell.
    Room(CellId),
    /// The outside of the building in a land cell.
    Shell(CellId),
    /// The entry restriction of a cell.
    Barrier(CellId),
    /// A fixed object: its block, and its place in [`Block::objects`](crate::geometry::Block::objects).
    Fixed(BlockId, u32),
    /// Another body.
    Body(BodyId),
}

/// A polygon that one of the body's spheres met.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Touch {
    /// Its place in its mesh.
    pub polygon: u32,
    /// Whether it was only grazed: overlapped, but not facing the motion (H6.3).
    pub graze: bool,
    /// Its normal in the world.
    pub normal: Vec3,
    /// Its corners, in the space of the probe's landblock.
    pub corners: Vec<Vec3>,
}

/// What a step asked of the sweep, and what came back. It tells a fault of the integrator from one of the sweep.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attempt {
    /// The origin that it began at, in the space of the landblock that it began in.
    pub start: Vec3,
    /// The origin that it was to reach, in the same space.
    pub target: Vec3,
    /// False if the sweep was discarded whole (S2.4). Being blocked is a success.
    pub succeeded: bool,
    /// The last collision normal recorded.
    pub collision_normal: Option<Vec3>,
}

/// A body between steps.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BodyState {
    /// Where it is.
    pub position: Position,
    /// Its physics velocity.
    pub velocity: Vec3,
    /// Its stored acceleration.
    pub acceleration: Vec3,
    /// What it rests on.
    pub contact_plane: Option<Plane>,
    /// Whether that is level enough to stand on.
    pub on_walkable: bool,
    /// What it is pressed against.
    pub sliding_normal: Option<Vec3>,
    /// How many sweeps in a row made no progress (S10.4).
    pub stationary: u8,
    /// Its gravity bit.
    pub gravity: bool,
    /// Whether it is being stepped.
    pub active: bool,
}

/// One thing that happened in a step, a placement or a correction.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "fact", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fact {
    /// A step begins (B4.1).
    #[non_exhaustive]
    StepBegan {
        /// Its length in seconds.
        dt: f32,
        /// The body before it.
        body: BodyState,
    },
    /// Where the step wants to go (B4.2 to B4.8).
    #[non_exhaustive]
    Aimed {
        /// The origin after root motion and corrections, before integration.
        before_integration: Vec3,
        /// The target.
        target: Position,
        /// The velocity after integration.
        velocity: Vec3,
    },
    /// The state of the sweep at some moment.
    #[non_exhaustive]
    Stage {
        /// Which moment.
        stage: Stage,
        /// The last position found good.
        accepted: Position,
        /// The position under test.
        probe: Position,
        /// The contact plane.
        contact_plane: Option<Plane>,
        /// Whether there is a support record (H7.4).
        support: bool,
        /// The reserve (H1.3).
        reserve: f32,
        /// Whether a step up is under way.
        rising: bool,
        /// Whether a settling is under way.
        settling: bool,
    },
    /// A sub-step begins, and is bent along what the body leans on (S3.4, S4).
    #[non_exhaustive]
    SubStep {
        /// Its number, from 1.
        number: u32,
        /// How many the sweep has.
        of: u32,
        /// What it asked for.
        request: Vec3,
        /// What it will try. Its z is the height gained.
        bent: Vec3,
        /// How the one became the other.
        bend: Bend,
        /// How far the probe was lifted out of the contact plane (S4.3).
        lift: Option<f32>,
    },
    /// The terrain under the probe was tested (H3).
    #[non_exhaustive]
    Terrain {
        /// The land cell.
        cell: CellId,
        /// The triangle's plane.
        plane: Plane,
        /// The height of the probe over it.
        gap: f32,
    },
    /// A tree was tested (H7). What the sweep does about it follows.
    #[non_exhaustive]
    Tree {
        /// Whose tree.
        obstacle: Obstacle,
        /// Which part of it.
        part: u32,
        /// How it acted.
        mode: Mode,
        /// Why it was asked.
        purpose: Purpose,
        /// Whether the sweep was in contact.
        in_contact: bool,
        /// Whether a landing was armed.
        landing_armed: bool,
        /// What the foot sphere met.
        foot: Option<Touch>,
        /// What the head sphere met.
        head: Option<Touch>,
    },
    /// A sphere or cylinder was touched (H9, H10). What the sweep does about it follows.
    #[non_exhaustive]
    Round {
        /// Whose it is.
        obstacle: Obstacle,
        /// Whether it is a cylinder rather than a sphere.
        cylinder: bool,
        /// How it acted.
        mode: Mode,
        /// Whether only the head sphere touched it.
        head: bool,
    },
    /// Something answered other than OK.
    #[non_exhaustive]
    Objection {
        /// What did.
        obstacle: Obstacle,
        /// Its answer.
        verdict: Verdict,
    },
    /// A settling begins: a step down, or a step up (S7.1).
    #[non_exhaustive]
    SettlingBegan {
        /// How far down it looks, or how far up it may lift.
        drop: f32,
        /// The normal z that a surface must exceed.
        allowance: f32,
        /// Whether it is a step up.
        rising: bool,
    },
    /// The settling ends.
    #[non_exhaustive]
    SettlingEnded {
        /// Why it failed, if it did.
        refusal: Option<Refusal>,
    },
    /// A landing that was armed is concluded (S6.2).
    #[non_exhaustive]
    Landing {
        /// Whether the body landed, rather than struck a wall.
        held: bool,
    },
    /// No ground was found ahead (S9.1).
    #[non_exhaustive]
    Edge {
        /// What was done about it.
        response: EdgeResponse,
    },
    /// The contact plane was written.
    #[non_exhaustive]
    ContactPlane {
        /// The plane.
        plane: Plane,
        /// The rule that wrote it.
        rule: &'static str,
    },
    /// A collision normal was recorded or cancelled.
    #[non_exhaustive]
    CollisionNormal {
        /// The normal.
        normal: Option<Vec3>,
        /// The rule that wrote it.
        rule: &'static str,
    },
    /// The sliding normal was written or dropped.
    #[non_exhaustive]
    SlidingNormal {
        /// The normal.
        normal: Option<Vec3>,
        /// The rule that wrote it.
        rule: &'static str,
    },
    /// A sub-step was kept or thrown away whole (S10).
    #[non_exhaustive]
    Validated {
        /// The insert's verdict. Only OK keeps it.
        verdict: Verdict,
        /// Whether it counts as progress.
        progress: bool,
        /// The stationary count after it.
        stationary: u8,
    },
    /// A sweep ends (S2.3, S2.4).
    #[non_exhaustive]
    Swept {
        /// Where it began.
        start: Position,
        /// Where it was to go.
        target: Position,
        /// Where it ended, or `None` if it failed.
        result: Option<Position>,
        /// The cell list as last built.
        cells: Vec<CellId>,
        /// The last collision normal recorded.
        collision_normal: Option<Vec3>,
    },
    /// A placement ends (S11).
    #[non_exhaustive]
    Placed {
        /// Where the body was to go.
        requested: Position,
        /// Where it fitted, if anywhere.
        result: Option<Position>,
    },
    /// The velocity responded to the sweep's result (B4.14, B6.8).
    #[non_exhaustive]
    Velocity {
        /// Before.
        from: Vec3,
        /// After.
        to: Vec3,
        /// The rule that changed it.
        rule: &'static str,
    },
    /// A position from the server passed its gates (R2).
    #[non_exhaustive]
    Corrected {
        /// What was done with it.
        correction: Correction,
        /// The position received.
        received: Position,
        /// Its contact flag.
        contact: bool,
        /// Whether it is the first that the body has had.
        first: bool,
        /// From the body to the local player.
        player_distance: f32,
        /// From the body to the position received.
        distance: f32,
        /// The body before it.
        body: BodyState,
        /// How many waypoints are queued after it (R4.1).
        waypoints: u32,
        /// The interpolator's failures after it.
        failures: u32,
    },
    /// The step ends.
    #[non_exhaustive]
    StepEnded {
        /// The body after it.
        body: BodyState,
    },
}
