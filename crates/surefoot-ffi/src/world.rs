//! Worlds

use std::ffi::c_char;

use surefoot::saved::{NoAssets, Snapshot};
use surefoot::{Barrier, Rule, World};

use crate::assets::dats;
use crate::handle::{SfAssets, SfBody, SfWorld, read_world, register_world, with_world};
use crate::hosted::Hosted;
use crate::memory::{Growable, Out, items, text};
use crate::numbering::nonzero;
use crate::status::{Outcome, SfStatus, bad_argument, bad_data, guard, no_such};
use crate::value::SfBool;

/// Makes an empty world. `assets` may be 0 if the host builds all the geometry.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_create(assets: SfAssets, out: *mut SfWorld) -> SfStatus {
    guard(|| {
        let dats = nonzero(assets).map(dats).transpose()?;
        unsafe { Out::one("out", out) }?.put(register_world(Hosted::new(World::new(), dats)));
        Ok(())
    })
}

/// Steps every body by exactly this long, as a server does. Step at 30 Hz or slower.
#[unsafe(no_mangle)]
pub extern "C" fn sf_world_step(world: SfWorld, seconds: f64) -> SfStatus {
    with_world(world, |hosted| {
        hosted.world.step(seconds)?;
        hosted.drop_neglected();
        Ok(())
    })
}

/// Lets a frame's time pass, and ticks when the retail client would. It gives whether it did.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_advance(world: SfWorld, seconds: f64, out: *mut SfBool) -> SfStatus {
    with_world(world, |hosted| {
        let out = unsafe { Out::one("out", out) }?;
        let ticked = hosted.world.advance(seconds)?;
        if ticked {
            hosted.drop_neglected();
        }
        out.put(ticked.into());
        Ok(())
    })
}

/// A world as it is now.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfWorldState {
    /// Its clock, in seconds from 0.
    pub time: f64,
    /// The body that this client controls, or 0.
    pub local_player: SfBody,
}

unsafe impl Growable for SfWorldState {}

/// Reads a world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_read(world: SfWorld, out: *mut SfWorldState, out_size: usize) -> SfStatus {
    read_world(world, |Hosted { world, .. }| {
        let state = SfWorldState { time: world.time(), local_player: world.local_player().map_or(0, u64::from) };
        unsafe { Out::sized("out", out, out_size, 1) }?.put(state);
        Ok(())
    })
}

/// Names the body that this client controls, or with 0 none. Only that body makes reports.
#[unsafe(no_mangle)]
pub extern "C" fn sf_world_set_local_player(world: SfWorld, body: SfBody) -> SfStatus {
    with_world(world, |hosted| Ok(hosted.world.set_local_player(nonzero(body).map(Into::into))?))
}

/// Lets `sf_world_step` use up to this many threads, the caller's among them. The results are the same at any count.
#[unsafe(no_mangle)]
pub extern "C" fn sf_world_set_threads(world: SfWorld, threads: u32) -> SfStatus {
    with_world(world, |hosted| {
        let has_started = hosted.world.set_threads(threads as usize);
        has_started.then_some(()).ok_or_else(|| bad_argument(format!("{threads} threads could not be started")))
    })
}

/// Gives a constant of the physics by its name, such as "gravity". The error for an unknown name lists them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_rule(world: SfWorld, name: *const c_char, out: *mut f64) -> SfStatus {
    read_world(world, |hosted| {
        let (rule, out) = unsafe { (rule(name)?, Out::one("out", out)?) };
        out.put(hosted.world.rules().get(rule));
        Ok(())
    })
}

/// Changes a constant of the physics from now on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_set_rule(world: SfWorld, name: *const c_char, value: f64) -> SfStatus {
    with_world(world, |Hosted { world, .. }| {
        world.set_rules(world.rules().clone().with(unsafe { rule(name) }?, value).map_err(bad_argument)?);
        Ok(())
    })
}

unsafe fn rule(name: *const c_char) -> Outcome<Rule> {
    let name = unsafe { text("name", name) }?;
    Rule::from_name(name).ok_or_else(|| {
        let all: Vec<&str> = Rule::ALL.iter().map(|rule| rule.name()).collect();
        bad_argument(format!("there is no rule `{name}`; the rules are {}", all.join(", ")))
    })
}

/// Which players the keeper of a cell, such as a house, lets in.
pub type SfBarrierKind = u32;
/// All of them, as at first.
pub const SF_BARRIER_OPEN: SfBarrierKind = 0;
/// Its guests. Others slide along the cell's side.
pub const SF_BARRIER_GUESTS: SfBarrierKind = 1;
/// None, and they stop dead: what the client does until it has heard of the keeper.
pub const SF_BARRIER_UNKNOWN: SfBarrierKind = 2;

/// Sets an object's barrier. The keeper and the guests are the game's ids of objects.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_set_barrier(
    world: SfWorld,
    keeper: u32,
    barrier: SfBarrierKind,
    guests: *const u32,
    guest_count: usize,
) -> SfStatus {
    with_world(world, |hosted| {
        let barrier = match barrier {
            SF_BARRIER_OPEN => Barrier::Open,
            SF_BARRIER_GUESTS => Barrier::Admits(unsafe { items("guests", guests, guest_count) }?.to_vec()),
            SF_BARRIER_UNKNOWN => Barrier::Unknown,
            other => return Err(no_such("kind of barrier", other)),
        };
        hosted.world.set_barrier(keeper, barrier);
        Ok(())
    })
}

/// Gives a hash of the whole state. For one version of the library, it is the same on every platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_hash(world: SfWorld, out: *mut u64) -> SfStatus {
    read_world(world, |hosted| unsafe { Out::one("out", out) }.map(|out| out.put(hosted.world.hash())))
}

/// Copies a world's state and shares its geometry. The copy has no recording, referees, events or reports.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_fork(world: SfWorld, out: *mut SfWorld) -> SfStatus {
    read_world(world, |hosted| {
        let (out, mut fork) = (unsafe { Out::one("out", out) }?, hosted.world.clone());
        fork.drain_events().for_each(drop);
        out.put(register_world(Hosted::new(fork, hosted.dats.clone())));
        Ok(())
    })
}

/// Writes a snapshot as JSON, with no terminator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_save(world: SfWorld, out: *mut u8, capacity: usize, count: *mut usize) -> SfStatus {
    read_world(world, |hosted| {
        let json = serde_json::to_vec(&hosted.world.save()).map_err(bad_data)?;
        unsafe { Out::many("out", out, capacity)?.give(&json, count) }
    })
}

/// Makes a world from a snapshot, and the same assets that it was saved with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_restore(
    assets: SfAssets,
    bytes: *const u8,
    byte_count: usize,
    out: *mut SfWorld,
) -> SfStatus {
    guard(|| {
        let (json, out) = unsafe { (items("bytes", bytes, byte_count)?, Out::one("out", out)?) };
        let dats = nonzero(assets).map(dats).transpose()?;
        let snapshot: Snapshot = serde_json::from_slice(json.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(json))
            .map_err(|error| bad_data(format!("the snapshot cannot be read: {error}")))?;
        let world = dats.as_ref().map_or_else(|| snapshot.restore(&NoAssets), |dats| snapshot.restore(dats));
        out.put(register_world(Hosted::new(world.map_err(bad_data)?, dats)));
        Ok(())
    })
}
