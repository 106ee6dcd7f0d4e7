//! The facts that an observer hears.

use serde::Serialize;

use super::{Bend, BodyState, Correction, EdgeResponse, Mode, Obstacle, Purpose, Refusal, Stage, Touch, Verdict};
use crate::math::{CellId, Plane, Position, Vec3};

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
        /// How many waypoints are queued after it (R4.1).
        waypoints: u32,
        /// The interpolator's failures after it.
        failures: u32,
    },
    /// The body could not walk to its correction, so a placement there follows (R4.8).
    #[non_exhaustive]
    Stalled {
        /// The body before it.
        body: BodyState,
        /// Whether the blip distance forced it (R4.2).
        forced: bool,
        /// How many waypoints are queued.
        waypoints: u32,
        /// The interpolator's failures.
        failures: u32,
    },
}
