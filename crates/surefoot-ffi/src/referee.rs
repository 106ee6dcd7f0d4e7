//! The referee, which judges a player's reports on a server

use surefoot::referee::{Referee, Verdict};

use crate::handle::{SfBody, SfWorld, with_world};
use crate::hosted::Hosted;
use crate::memory::{Growable, Out, read, read_sized};
use crate::numbering::Numbering;
use crate::report::SfReport;
use crate::status::{Failure, SF_STALE_HANDLE, SfStatus};
use crate::value::{SfBool, SfPosition, SfStamps, SfVec3};

/// Whether a report can be believed. Each says what a judgement's `measured` and `allowed` then are.
pub type SfVerdict = u32;
/// A block is not loaded, or the report is from before a teleport or a forced position. The body has not moved.
pub const SF_VERDICT_UNKNOWN: SfVerdict = 0;
/// The client's physics could have done it. Level metres from the last good position.
pub const SF_VERDICT_HONEST: SfVerdict = 1;
/// It went too far in the time. Level metres; or, for a jump's report, its level speed in m/s.
pub const SF_VERDICT_SPEED: SfVerdict = 2;
/// It went too high, stood on nothing or stayed up too long. Metres above the last good position.
pub const SF_VERDICT_FLIGHT: SfVerdict = 3;
/// It jumped too hard for its skill and the extent. Upward speed in m/s.
pub const SF_VERDICT_JUMP: SfVerdict = 4;
/// No way leads there. The distance in metres, and the longest way that was sought.
pub const SF_VERDICT_WALL: SfVerdict = 5;
/// It is not upright. Degrees.
pub const SF_VERDICT_TILT: SfVerdict = 6;

/// A verdict with its numbers.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfJudgement {
    /// What to make of the report.
    pub verdict: SfVerdict,
    /// What the player did.
    pub measured: f32,
    /// What it could have done.
    pub allowed: f32,
    /// The last good position: this report's, if it is honest.
    pub position: SfPosition,
    /// Whether it has landed since the report before.
    pub has_landed: SfBool,
    /// Where it landed hardest.
    pub landing_position: SfPosition,
    /// Its velocity there, before the bounce.
    pub landing_velocity: SfVec3,
}

unsafe impl Growable for SfJudgement {}

/// Begins to judge a player from where its body now is, which its client has been told with these stamps. Call it
/// again after each teleport or forced position. Times are in seconds, on any clock that keeps real time.
/// A snapshot leaves referees out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_referee_start(
    world: SfWorld,
    body: SfBody,
    stamps: *const SfStamps,
    time: f64,
) -> SfStatus {
    with_world(world, |Hosted { world, referees, .. }| {
        let referee = Referee::new(world, body.into(), unsafe { read("stamps", stamps) }?.into(), time)?;
        referees.retain(|&body, _| world.body(body).is_ok());
        referees.insert(body.into(), referee);
        Ok(())
    })
}

/// Judges a report that arrived at `time`, by the body's skills. If it is honest the body follows, by way of whatever
/// it touches. After a cheat, reports are still measured from the last good one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_referee_judge(
    world: SfWorld,
    body: SfBody,
    report: *const SfReport,
    report_size: usize,
    time: f64,
    out: *mut SfJudgement,
    out_size: usize,
) -> SfStatus {
    with_world(world, |Hosted { world, referees, .. }| {
        let (report, out) =
            unsafe { (read_sized("report", report, report_size)?, Out::sized("out", out, out_size, 1)?) };
        let found = referees.get_mut(&body.into()).ok_or_else(no_referee)?.judge(world, &report.to_engine()?, time)?;
        out.put(SfJudgement {
            verdict: VERDICTS.number(found.verdict),
            measured: found.measured,
            allowed: found.allowed,
            position: found.position.into(),
            has_landed: found.landing.is_some().into(),
            landing_position: found.landing.map(|landing| landing.position.into()).unwrap_or_default(),
            landing_velocity: found.landing.map(|landing| landing.velocity.into()).unwrap_or_default(),
        });
        Ok(())
    })
}

/// Carries each player along its jump, of which a client says nothing until it lands. Call it before each step.
#[unsafe(no_mangle)]
pub extern "C" fn sf_referee_fly(world: SfWorld, time: f64) -> SfStatus {
    with_world(world, |Hosted { world, referees, .. }| {
        Ok(referees.values_mut().try_for_each(|referee| referee.fly(world, time))?)
    })
}

/// Allows a player some metres more than it can run, for a charge or a push. They lapse after ten seconds.
#[unsafe(no_mangle)]
pub extern "C" fn sf_referee_allow(world: SfWorld, body: SfBody, metres: f32, time: f64) -> SfStatus {
    with_world(world, |hosted| Ok(hosted.referees.get_mut(&body.into()).ok_or_else(no_referee)?.allow(metres, time)?))
}

fn no_referee() -> Failure {
    Failure(SF_STALE_HANDLE, "the body has no referee: start one".into())
}

pub(crate) const VERDICTS: Numbering<Verdict> = Numbering {
    what: "verdict",
    pairs: &[
        (SF_VERDICT_UNKNOWN, Verdict::Unknown),
        (SF_VERDICT_HONEST, Verdict::Honest),
        (SF_VERDICT_SPEED, Verdict::Speed),
        (SF_VERDICT_FLIGHT, Verdict::Flight),
        (SF_VERDICT_JUMP, Verdict::Jump),
        (SF_VERDICT_WALL, Verdict::Wall),
        (SF_VERDICT_TILT, Verdict::Tilt),
    ],
};
