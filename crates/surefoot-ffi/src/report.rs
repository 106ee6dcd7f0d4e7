//! From a client to the server

use surefoot::{ClientReport, Echo, Movement, RawMotion, Update};
use surefoot_wire::Relay;

use crate::handle::{SfWorld, with_world};
use crate::memory::{Growable, Out, read_sized};
use crate::motion::{SF_MOVEMENT_STATE, SfMotion, SfMotionCommand, motion_command};
use crate::status::{Outcome, SfStatus, guard, no_such};
use crate::update::{SF_UPDATE_MOVEMENT, SF_UPDATE_POSITION, SF_UPDATE_VECTOR, SfUpdate};
use crate::value::{SfBool, SfPosition, SfStamps, SfVec3};

/// What a report says, and which of its fields count. The position and the stamps always do.
pub type SfReportKind = u32;
/// It is not a report, or not one that this version describes.
pub const SF_REPORT_NONE: SfReportKind = 0;
/// Where the player is, with `contact`.
pub const SF_REPORT_POSITION: SfReportKind = 1;
/// Its keys have changed: `motion`, `run`, `contact` and `standing_long_jump`.
pub const SF_REPORT_MOVEMENT: SfReportKind = 2;
/// It has jumped, with `extent` and `velocity`.
pub const SF_REPORT_JUMP: SfReportKind = 3;

/// What the local player tells the server.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfReport {
    /// It says which of the rest count.
    pub kind: SfReportKind,
    /// Only the instance, server-control, teleport and force-position stamps.
    pub stamps: SfStamps,
    /// Where it is.
    pub position: SfPosition,
    /// Whether it is on the ground.
    pub contact: SfBool,
    /// How hard it jumped, from 0 to 1.
    pub extent: f32,
    /// Its velocity just after the launch, in its own axes.
    pub velocity: SfVec3,
    /// Whether it is charging a standing long jump.
    pub standing_long_jump: SfBool,
    /// Whether the run key is down.
    pub run: SfBool,
    /// Its commands as given: a left turn is a left turn here, and running is walking forward.
    pub motion: SfMotion,
}

unsafe impl Growable for SfReport {}

/// Takes as many as fit of the oldest reports that the local player owes. They wait as events do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_take_reports(
    world: SfWorld,
    out: *mut SfReport,
    out_size: usize,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    with_world(world, |hosted| {
        let (out, count) = unsafe { (Out::sized("out", out, out_size, capacity)?, Out::one("count", count)?) };
        hosted.collect();
        count.put(out.fill(std::iter::from_fn(|| hosted.reports.pop_front()).map(SfReport::from)));
        Ok(())
    })
}

/// What a server keeps for each player, to turn its reports into updates.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfRelay {
    /// The game's id of the player.
    pub object_id: u32,
    /// How many times 4 m/s it runs at.
    pub run_rate: f32,
    /// The stance of its last report, or none at first.
    pub style: SfMotionCommand,
    /// Its newest stamps. Advance them here when the server sends an update of its own.
    pub stamps: SfStamps,
    /// Whether it has jumped, which stops it for others until its keys are sent again.
    pub has_jumped: SfBool,
    /// Whether the run key was down in its last report.
    pub run: SfBool,
    /// The other keys of that report.
    pub keys: SfMotion,
}

unsafe impl Growable for SfRelay {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, has_jumped);
}

/// Lists the updates that every client near a player gets for a report, its own included, and advances the relay.
/// It takes the report's word: `sf_referee_judge` checks a move.
/// A report that would pass on a NaN, an absurd number or an unknown command gives none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_relay_report(
    relay: *mut SfRelay,
    relay_size: usize,
    report: *const SfReport,
    report_size: usize,
    out: *mut SfUpdate,
    out_size: usize,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    guard(|| {
        let (given, report) =
            unsafe { (read_sized("relay", relay, relay_size)?, read_sized("report", report, report_size)?) };
        let mut ours = Relay::new(given.object_id, given.stamps.into(), given.run_rate);
        ours.style = motion_command(given.style).unwrap_or(ours.style);
        (ours.has_jumped, ours.keys.run, ours.keys.commands) =
            (given.has_jumped != 0, given.run != 0, given.keys.to_engine()?);
        let updates = ours.updates(&report.to_engine()?);
        let advanced = SfRelay {
            style: ours.style.0,
            stamps: ours.stamps.into(),
            has_jumped: ours.has_jumped.into(),
            run: ours.keys.run.into(),
            keys: (&ours.keys.commands).into(),
            ..given
        };
        let updates: Vec<SfUpdate> = updates.iter().filter_map(|sent| relayed(&advanced, &sent.update)).collect();
        unsafe { Out::sized("out", out, out_size, capacity)?.give(&updates, count) }?;
        unsafe { Out::sized("relay", relay, relay_size, 1) }.map(|relay| relay.put(advanced))
    })
}

/// A report advances no stamp twice, so the relay's stamps serve for each of its updates.
fn relayed(relay: &SfRelay, update: &Update) -> Option<SfUpdate> {
    let of = |kind| SfUpdate { kind, object_id: relay.object_id, stamps: relay.stamps, ..SfUpdate::default() };
    Some(match *update {
        Update::Position(it) => {
            SfUpdate { position: it.position.into(), contact: it.contact.into(), ..of(SF_UPDATE_POSITION) }
        }
        Update::Vector { velocity, omega, .. } => {
            SfUpdate { velocity: velocity.into(), omega: omega.into(), ..of(SF_UPDATE_VECTOR) }
        }
        Update::Movement { autonomous, movement: Movement::State { ref motion, standing_long_jump, .. }, .. } => {
            let mut update = SfUpdate { autonomous: autonomous.into(), ..of(SF_UPDATE_MOVEMENT) };
            (update.movement.kind, update.movement.motion) = (SF_MOVEMENT_STATE, motion.into());
            update.movement.standing_long_jump = standing_long_jump.into();
            update
        }
        _ => return None,
    })
}

impl From<ClientReport> for SfReport {
    fn from(report: ClientReport) -> Self {
        let of = |kind, position, Echo { instance, server_control, teleport, force_position }| {
            let stamps = SfStamps { instance, server_control, teleport, force_position, ..SfStamps::default() };
            Self { kind, stamps, position, ..Self::default() }
        };
        match report {
            ClientReport::Position { position, contact, echo } => {
                Self { contact: contact.into(), ..of(SF_REPORT_POSITION, position.into(), echo) }
            }
            ClientReport::Movement { motion, position, contact, standing_long_jump, echo } => Self {
                contact: contact.into(),
                standing_long_jump: standing_long_jump.into(),
                run: motion.run.into(),
                motion: (&motion.commands).into(),
                ..of(SF_REPORT_MOVEMENT, position.into(), echo)
            },
            ClientReport::Jump { extent, velocity, position, echo } => {
                Self { extent, velocity: velocity.into(), ..of(SF_REPORT_JUMP, position.into(), echo) }
            }
            _ => Self { kind: SF_REPORT_NONE, ..Self::default() },
        }
    }
}

impl SfReport {
    pub(crate) fn to_engine(self) -> Outcome<ClientReport> {
        let SfStamps { instance, server_control, teleport, force_position, .. } = self.stamps;
        let echo = Echo { instance, server_control, teleport, force_position };
        let (position, contact) = (self.position.into(), self.contact != 0);
        Ok(match self.kind {
            SF_REPORT_POSITION => ClientReport::Position { position, contact, echo },
            SF_REPORT_MOVEMENT => {
                let mut motion = RawMotion::default();
                (motion.run, motion.commands) = (self.run != 0, self.motion.to_engine()?);
                ClientReport::Movement {
                    motion,
                    position,
                    contact,
                    standing_long_jump: self.standing_long_jump != 0,
                    echo,
                }
            }
            SF_REPORT_JUMP => {
                ClientReport::Jump { extent: self.extent, velocity: self.velocity.into(), position, echo }
            }
            other => return Err(no_such("kind of report", other)),
        })
    }
}
