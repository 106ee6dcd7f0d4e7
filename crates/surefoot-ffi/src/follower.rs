//! Followers, which take a body along a route

use std::sync::{Arc, Mutex};

use surefoot::{BodyId, Command, Goal, MoveParams};
use surefoot_nav::{Controls, Follower, Navigator, Status, Target};

use crate::command::{SF_COMMAND_KEYS, SF_COMMAND_MOVE_TO, SF_COMMAND_STOP_ALL, SfCommand, SfKeys};
use crate::handle::{SfBody, SfFollower, SfNavigator, SfWorld, changing, find, lock, reading, register};
use crate::memory::{Growable, Out, read, read_sized};
use crate::numbering::{Numbering, nonzero};
use crate::route::{REASONS, SfLeg, SfRouteOptions, SfRouteReason};
use crate::status::{Failure, Outcome, SF_PANIC, SfStatus, guard};
use crate::value::{SfBool, SfPosition};

/// How a follower moves its body.
pub type SfControls = u32;
/// By keys, as a player does.
pub const SF_CONTROLS_KEYS: SfControls = 1;
/// By orders, as a server moves a monster. It does not jump.
pub const SF_CONTROLS_ORDERS: SfControls = 2;

/// Makes a follower that takes a body to `other`, wherever that goes, or with none to `place`, which is otherwise not
/// read. It plans at its first update. Destroying it does not stop the body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_follower_create(
    navigator: SfNavigator,
    body: SfBody,
    other: SfBody,
    place: *const SfPosition,
    controls: SfControls,
    options: *const SfRouteOptions,
    options_size: usize,
    out: *mut SfFollower,
) -> SfStatus {
    guard(|| {
        let (navigator, body) = (find("navigator", navigator)?, body.into());
        let (options, out) = unsafe { (read_sized("options", options, options_size)?, Out::one("out", out)?) };
        let target = match nonzero(other) {
            Some(other) => Target::Body(other.into()),
            None => Target::Place(unsafe { read("place", place) }?.into()),
        };
        let follower = Follower::new(body, target, CONTROLS.variant(controls)?, options.to_planner()?);
        out.put(register(Arc::new(Mutex::new(Following { follower, navigator, body, keys: 0 }))));
        Ok(())
    })
}

/// How a follower is getting on.
pub type SfFollowerStatus = u32;
/// It is on its way.
pub const SF_FOLLOWER_MOVING: SfFollowerStatus = 1;
/// Its budget ran out, and it goes on planning at the next update.
pub const SF_FOLLOWER_PLANNING: SfFollowerStatus = 2;
/// It waits for the host to open `door`.
pub const SF_FOLLOWER_AT_DOOR: SfFollowerStatus = 3;
/// It waits for the host to take it through `portal`.
pub const SF_FOLLOWER_AT_PORTAL: SfFollowerStatus = 4;
/// It is there. It sets out again if the target moves off or the body is pushed away.
pub const SF_FOLLOWER_ARRIVED: SfFollowerStatus = 5;
/// It will do no more, for `reason`.
pub const SF_FOLLOWER_GAVE_UP: SfFollowerStatus = 6;

/// A follower after an update.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfFollowerState {
    /// How it is getting on.
    pub status: SfFollowerStatus,
    /// Why it gave up.
    pub reason: SfRouteReason,
    /// The door that it waits at.
    pub door: SfBody,
    /// The number of the portal that it waits at.
    pub portal: u32,
    /// The keys that it holds down, if it goes by keys.
    pub keys: SfKeys,
}

unsafe impl Growable for SfFollowerState {}

/// Call it once before each step or advance. It writes the body's next command, whose kind is 0 if there is none, and
/// with `apply` also gives it to the body. A command that the game refuses is no failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_follower_update(
    follower: SfFollower,
    world: SfWorld,
    apply: SfBool,
    out: *mut SfFollowerState,
    out_size: usize,
    command: *mut SfCommand,
    command_size: usize,
) -> SfStatus {
    with_follower(follower, |Following { follower, navigator, body, keys }| {
        let (out, command) =
            unsafe { (Out::sized("out", out, out_size, 1)?, Out::sized("command", command, command_size, 1)?) };
        let step = {
            let mut navigator = lock("navigator", navigator)?;
            reading(world, |hosted| Ok(follower.update(&mut navigator, &hosted.world)))?
        };
        if let Some(Command::Keys(down)) = step.command {
            *keys = down.bits();
        }
        command.put(step.command.map(describe).transpose()?.unwrap_or_default());
        if let Some(command) = step.command.filter(|_| apply != 0) {
            // The follower sees for itself what a refusal does.
            changing(world, |hosted| Ok(hosted.world.command(*body, command).ok()))?;
        }
        let plain = SfFollowerState { keys: *keys, ..SfFollowerState::default() };
        out.put(match step.status {
            Status::Moving => SfFollowerState { status: SF_FOLLOWER_MOVING, ..plain },
            Status::Planning => SfFollowerState { status: SF_FOLLOWER_PLANNING, ..plain },
            Status::AtDoor(door) => SfFollowerState { status: SF_FOLLOWER_AT_DOOR, door: door.into(), ..plain },
            Status::AtPortal(portal) => SfFollowerState { status: SF_FOLLOWER_AT_PORTAL, portal, ..plain },
            Status::Arrived => SfFollowerState { status: SF_FOLLOWER_ARRIVED, ..plain },
            Status::GaveUp(why) => {
                SfFollowerState { status: SF_FOLLOWER_GAVE_UP, reason: REASONS.number(why), ..plain }
            }
            _ => plain,
        });
        Ok(())
    })
}

/// Lists the legs that a follower has yet to travel.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_follower_legs(
    follower: SfFollower,
    out: *mut SfLeg,
    out_size: usize,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    with_follower(follower, |following| {
        let legs: Vec<_> = following.follower.legs().map(SfLeg::from).collect();
        unsafe { Out::sized("out", out, out_size, capacity)?.give(&legs, count) }
    })
}

struct Following {
    follower: Follower,
    navigator: Arc<Mutex<Navigator>>,
    body: BodyId,
    keys: SfKeys,
}

fn with_follower(follower: SfFollower, call: impl FnOnce(&mut Following) -> Outcome) -> SfStatus {
    guard(|| call(&mut *lock("follower", &*find::<Mutex<Following>>("follower", follower)?)?))
}

fn describe(command: Command) -> Outcome<SfCommand> {
    let of = |kind| SfCommand { kind, ..SfCommand::default() };
    let order =
        |params: MoveParams| SfCommand { order: params.into(), patience: params.patience, ..of(SF_COMMAND_MOVE_TO) };
    Ok(match command {
        Command::Keys(keys) => SfCommand { code: keys.bits(), ..of(SF_COMMAND_KEYS) },
        Command::StopAll => of(SF_COMMAND_STOP_ALL),
        Command::Order(Goal::Position(to), params) => SfCommand { position: to.into(), ..order(params) },
        Command::Order(Goal::Body(other), params) => SfCommand { other: other.into(), ..order(params) },
        other => return Err(Failure(SF_PANIC, format!("a fault in surefoot: a follower gave {other:?}"))),
    })
}

const CONTROLS: Numbering<Controls> = Numbering {
    what: "kind of controls",
    pairs: &[(SF_CONTROLS_KEYS, Controls::Keys), (SF_CONTROLS_ORDERS, Controls::Orders)],
};
