//! Routes

use surefoot_nav::{Jump, Leg, LegKind, Options, Reason};

use crate::handle::{SfBody, SfNavigator, SfWorld, reading};
use crate::memory::{Growable, Out, read, read_sized};
use crate::navigator::with_navigator;
use crate::numbering::Numbering;
use crate::status::{Outcome, SfStatus, bad_argument, guard};
use crate::value::{SfBool, SfPosition};

/// How a route is sought and followed.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfRouteOptions {
    /// How near the goal the body must come to rest, in metres; from a body, between their edges. The default is 0.5.
    pub within: f32,
    /// Whether it jumps where it cannot walk, as by default it does.
    pub jumps: SfBool,
    /// The deepest drop of a jump, in metres. The default is 12, from which a landing does not yet hurt.
    pub deepest_drop: f32,
    /// Whether a shut door can be opened, as by default it can.
    pub opens_doors: SfBool,
    /// Whether a route is proven by following it, with keys, on a fork. By default it is not. A follower ignores it.
    pub prove: SfBool,
    /// About how many sweeps one call may spend on baking and on trying jumps. The default is 4,000,000.
    pub budget: u32,
}

unsafe impl Growable for SfRouteOptions {}

/// Gives the default options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_route_options_default(out: *mut SfRouteOptions, out_size: usize) -> SfStatus {
    guard(|| {
        let Options { within, jumps, deepest_drop, opens_doors, prove, budget, .. } = Options::default();
        let [jumps, opens_doors, prove] = [jumps, opens_doors, prove].map(SfBool::from);
        let options = SfRouteOptions { within, jumps, deepest_drop, opens_doors, prove, budget };
        unsafe { Out::sized("out", out, out_size, 1) }?.put(options);
        Ok(())
    })
}

/// Why there is no route, or why a follower gave up.
pub type SfRouteReason = u32;
/// Nothing is amiss.
pub const SF_REASON_NONE: SfRouteReason = 0;
/// No walk or jump leads there, in the blocks that are loaded.
pub const SF_REASON_NO_ROUTE: SfRouteReason = 1;
/// The budget was spent. What was baked and tried is kept, so the same call gets further.
pub const SF_REASON_BUDGET_SPENT: SfRouteReason = 2;
/// The body is gone, out of the world, or not on or just over a floor.
pub const SF_REASON_NO_START: SfRouteReason = 3;
/// The goal's block is not loaded, its body is gone, or there is no floor with room for the body there.
pub const SF_REASON_NO_GOAL: SfRouteReason = 4;
/// The body got no further, however it tried.
pub const SF_REASON_BLOCKED: SfRouteReason = 5;
/// A jump was refused, or could not be made from where the body stood.
pub const SF_REASON_JUMP_FAILED: SfRouteReason = 6;
/// The body has no animations to walk by.
pub const SF_REASON_CANNOT_WALK: SfRouteReason = 7;
/// A block has too much floor to bake.
pub const SF_REASON_TOO_LARGE: SfRouteReason = 8;

/// How a leg is travelled.
pub type SfLegKind = u32;
/// In a straight line on foot.
pub const SF_LEG_WALK: SfLegKind = 1;
/// The same, through `door`, which is shut.
pub const SF_LEG_DOOR: SfLegKind = 2;
/// By a standing long jump with `heading`, `extent` and `run`. It ends where the body comes to rest.
pub const SF_LEG_JUMP: SfLegKind = 3;
/// By `portal`.
pub const SF_LEG_PORTAL: SfLegKind = 4;

/// One part of a route. It begins where the one before it ends.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfLeg {
    /// How it is travelled.
    pub kind: SfLegKind,
    /// The number that a portal was given when it was added.
    pub portal: u32,
    /// A door that must be opened.
    pub door: SfBody,
    /// Where it ends.
    pub to: SfPosition,
    /// A jump's compass bearing.
    pub heading: f32,
    /// A jump's extent, from 0 to 1: the seconds for which the key is held.
    pub extent: f32,
    /// Whether the run key is down for a jump.
    pub run: SfBool,
    pub unused: u32,
}

unsafe impl Growable for SfLeg {}

/// What a search came to.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfRoute {
    /// Whether there is a route. It has no legs if the body is there already.
    pub found: SfBool,
    /// Why there is none.
    pub reason: SfRouteReason,
    /// In metres, not counting portals.
    pub length: f32,
    /// How long the body took, if the route was proven, or else 0.
    pub seconds: f32,
    /// The place nearest the goal that the body is known to reach: the route's end, if there is one.
    pub nearest: SfPosition,
}

unsafe impl Growable for SfRoute {}

/// Seeks a route for a body from where it stands, and lists its legs. To find none is no failure. It keeps to the
/// loaded blocks, jumps only where no walk leads, and does not see creatures. The goal may be up to 2 m over its floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_navigator_route(
    navigator: SfNavigator,
    world: SfWorld,
    body: SfBody,
    to: *const SfPosition,
    options: *const SfRouteOptions,
    options_size: usize,
    out: *mut SfRoute,
    out_size: usize,
    legs: *mut SfLeg,
    legs_size: usize,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    with_navigator(navigator, |navigator| {
        let (to, options) = unsafe { (read("to", to)?, read_sized("options", options, options_size)?.to_planner()?) };
        let (out, legs) =
            unsafe { (Out::sized("out", out, out_size, 1)?, Out::sized("legs", legs, legs_size, capacity)?) };
        let (mut summary, mut listed) = (SfRoute::default(), Vec::new());
        match reading(world, |hosted| Ok(navigator.route(&hosted.world, body.into(), to.into(), &options)))? {
            Ok(route) => {
                (summary.found, summary.length) = (true.into(), route.length());
                summary.seconds = route.seconds.unwrap_or_default();
                summary.nearest = route.legs.last().map_or(route.start, |leg| leg.to).into();
                listed.extend(route.legs.into_iter().map(SfLeg::from));
            }
            Err(none) => (summary.reason, summary.nearest) = (REASONS.number(none.reason), none.nearest.into()),
        }
        unsafe { legs.give(&listed, count) }?;
        out.put(summary);
        Ok(())
    })
}

impl SfRouteOptions {
    pub(crate) fn to_planner(self) -> Outcome<Options> {
        if self.budget == 0 {
            return Err(bad_argument("the budget is 0: start from the default options"));
        }
        if !(self.within.is_finite() && self.within >= 0.0 && self.deepest_drop >= 0.0) {
            return Err(bad_argument("`within` must be finite, and it and `deepest_drop` 0 or more"));
        }
        let mut options = Options::default();
        (options.within, options.deepest_drop, options.budget) = (self.within, self.deepest_drop, self.budget);
        (options.jumps, options.opens_doors, options.prove) = (self.jumps != 0, self.opens_doors != 0, self.prove != 0);
        Ok(options)
    }
}

impl From<Leg> for SfLeg {
    fn from(leg: Leg) -> Self {
        let plain = Self { to: leg.to.into(), ..Self::default() };
        match leg.kind {
            LegKind::Walk => Self { kind: SF_LEG_WALK, ..plain },
            LegKind::Door(door) => Self { kind: SF_LEG_DOOR, door: door.into(), ..plain },
            LegKind::Jump(Jump { heading, extent, run, .. }) => {
                Self { kind: SF_LEG_JUMP, heading, extent, run: run.into(), ..plain }
            }
            LegKind::Portal(portal) => Self { kind: SF_LEG_PORTAL, portal, ..plain },
            _ => plain,
        }
    }
}

pub(crate) const REASONS: Numbering<Reason> = Numbering {
    what: "reason",
    pairs: &[
        (SF_REASON_NO_ROUTE, Reason::NoRoute),
        (SF_REASON_BUDGET_SPENT, Reason::BudgetSpent),
        (SF_REASON_NO_START, Reason::NoStart),
        (SF_REASON_NO_GOAL, Reason::NoGoal),
        (SF_REASON_BLOCKED, Reason::Blocked),
        (SF_REASON_JUMP_FAILED, Reason::JumpFailed),
        (SF_REASON_CANNOT_WALK, Reason::CannotWalk),
        (SF_REASON_TOO_LARGE, Reason::TooLarge),
    ],
};
