//! Handles
//!
//! They are numbers that are never used twice, so a stale one is an error and not a wild pointer.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};

use crate::hosted::Hosted;
use crate::status::{Failure, Outcome, SF_PANIC, SF_STALE_HANDLE, SfStatus, guard};

/// Open DAT files.
pub type SfAssets = u64;
/// A shape of the host's own, which any number of bodies and fixtures may share.
pub type SfModel = u64;
/// The geometry of a landblock, which any number of worlds may share.
pub type SfBlock = u64;
/// Bodies, a clock and the blocks that are loaded.
pub type SfWorld = u64;
/// A body of one world, and of that world's forks and snapshots.
pub type SfBody = u64;
/// The floors that have been baked for one shape of body, with the host's portals and places to avoid.
pub type SfNavigator = u64;
/// A landblock that is being baked.
pub type SfBaker = u64;
/// What takes one body to a target.
pub type SfFollower = u64;

/// Gives up any handle but a body. Whatever was made with it goes on working.
/// A world's recording is finished, and the world is gone even if that fails.
#[unsafe(no_mangle)]
pub extern "C" fn sf_destroy(handle: u64) -> SfStatus {
    guard(|| {
        let entry = ENTRIES.write().unwrap_or_else(PoisonError::into_inner).remove(&handle);
        match entry.ok_or_else(|| stale("such", handle))?.downcast::<RwLock<Hosted>>() {
            Ok(world) => world.write().unwrap_or_else(PoisonError::into_inner).finish_recording(),
            Err(_) => Ok(()),
        }
    })
}

static ENTRIES: RwLock<BTreeMap<u64, Arc<dyn Any + Send + Sync>>> = RwLock::new(BTreeMap::new());
static NEXT: AtomicU64 = AtomicU64::new(1);

fn stale(what: &str, handle: u64) -> Failure {
    Failure(SF_STALE_HANDLE, format!("there is no {what} handle {handle}"))
}

pub(crate) fn register(entry: Arc<impl Any + Send + Sync>) -> u64 {
    let handle = NEXT.fetch_add(1, Ordering::Relaxed);
    ENTRIES.write().unwrap_or_else(PoisonError::into_inner).insert(handle, entry);
    handle
}

pub(crate) fn register_world(hosted: Hosted) -> SfWorld {
    register(Arc::new(RwLock::new(hosted)))
}

pub(crate) fn find<T: Any + Send + Sync>(what: &str, handle: u64) -> Outcome<Arc<T>> {
    let entry = ENTRIES.read().unwrap_or_else(PoisonError::into_inner).get(&handle).cloned();
    entry.and_then(|entry| entry.downcast().ok()).ok_or_else(|| stale(what, handle))
}

pub(crate) fn with_world(world: SfWorld, call: impl FnOnce(&mut Hosted) -> Outcome) -> SfStatus {
    guard(|| changing(world, call))
}

pub(crate) fn changing<T>(world: SfWorld, call: impl FnOnce(&mut Hosted) -> Outcome<T>) -> Outcome<T> {
    call(&mut *find::<RwLock<Hosted>>("world", world)?.write().map_err(|_| broken("world"))?)
}

/// For a call that changes nothing. Any number run at once.
pub(crate) fn read_world(world: SfWorld, call: impl FnOnce(&Hosted) -> Outcome) -> SfStatus {
    guard(|| reading(world, call))
}

pub(crate) fn reading<T>(world: SfWorld, call: impl FnOnce(&Hosted) -> Outcome<T>) -> Outcome<T> {
    call(&*find::<RwLock<Hosted>>("world", world)?.read().map_err(|_| broken("world"))?)
}

pub(crate) fn lock<'a, T>(what: &str, shared: &'a Mutex<T>) -> Outcome<MutexGuard<'a, T>> {
    shared.lock().map_err(|_| broken(what))
}

fn broken(what: &str) -> Failure {
    Failure(SF_PANIC, format!("an earlier fault broke this {what}"))
}

/// For saving a capture, which is most wanted after a fault.
pub(crate) fn with_world_even_if_broken(world: SfWorld, call: impl FnOnce(&mut Hosted) -> Outcome) -> SfStatus {
    guard(|| call(&mut find::<RwLock<Hosted>>("world", world)?.write().unwrap_or_else(PoisonError::into_inner)))
}
