//! Handles are numbers that are never used twice, so a stale one is an error and not a wild pointer.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use surefoot::{ClientReport, Event, EventKind, World};
use surefoot_dat::Dats;
use surefoot_lab::capture::Recorder;

use crate::status::{Failure, Outcome, SF_PANIC, SF_STALE_HANDLE, SfStatus, bad_argument, guard};

/// Open DAT files. 0 is never a handle.
pub type SfAssets = u64;
/// A world. 0 is never a handle.
pub type SfWorld = u64;
/// A body of one world, and of that world's forks and snapshots. 0 is never a handle.
pub type SfBody = u64;

pub(crate) static ASSETS: Table<Dats> = Table::new("assets");
pub(crate) static WORLDS: Table<Arc<Mutex<Hosted>>> = Table::new("world");
static NEXT: AtomicU64 = AtomicU64::new(1);

pub(crate) struct Table<T> {
    what: &'static str,
    entries: RwLock<BTreeMap<u64, T>>,
}

impl<T: Clone> Table<T> {
    const fn new(what: &'static str) -> Self {
        Self { what, entries: RwLock::new(BTreeMap::new()) }
    }

    pub fn add(&self, entry: T) -> u64 {
        let handle = NEXT.fetch_add(1, Ordering::Relaxed);
        self.entries.write().unwrap_or_else(PoisonError::into_inner).insert(handle, entry);
        handle
    }

    pub fn get(&self, handle: u64) -> Outcome<T> {
        let entries = self.entries.read().unwrap_or_else(PoisonError::into_inner);
        entries.get(&handle).cloned().ok_or_else(|| self.stale(handle))
    }

    pub fn take(&self, handle: u64) -> Outcome<T> {
        self.entries.write().unwrap_or_else(PoisonError::into_inner).remove(&handle).ok_or_else(|| self.stale(handle))
    }

    fn stale(&self, handle: u64) -> Failure {
        Failure(SF_STALE_HANDLE, format!("there is no {} handle {handle}", self.what))
    }
}

/// A world, with what a Rust host would keep beside it.
pub(crate) struct Hosted {
    pub world: World,
    pub dats: Option<Dats>,
    pub recorder: Option<Recorder>,
    pub events: VecDeque<Event>,
    pub reports: VecDeque<ClientReport>,
}

impl Hosted {
    pub fn register(world: World, dats: Option<Dats>) -> SfWorld {
        let hosted = Self { world, dats, recorder: None, events: VecDeque::new(), reports: VecDeque::new() };
        WORLDS.add(Arc::new(Mutex::new(hosted)))
    }

    pub fn dats(&self) -> Outcome<Dats> {
        self.dats.clone().ok_or_else(|| bad_argument("the world was made with no assets"))
    }

    /// Sorts the engine's events into the two queues that C reads.
    pub fn collect(&mut self) {
        for event in self.world.drain_events() {
            match event.kind {
                EventKind::Report(report) => self.reports.push_back(report),
                _ => self.events.push_back(event),
            }
        }
    }
}

pub(crate) fn with_world(world: SfWorld, call: impl FnOnce(&mut Hosted) -> Outcome) -> SfStatus {
    guard(|| {
        let shared = WORLDS.get(world)?;
        let mut hosted = shared.lock().map_err(|_| Failure(SF_PANIC, "an earlier fault broke this world".into()))?;
        call(&mut hosted)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::status::{SF_OK, sf_last_error};
    use crate::world::{sf_world_destroy, sf_world_step};

    #[test]
    fn a_panic_becomes_a_status_and_breaks_only_its_own_world() {
        let [broken, sound] = [(); 2].map(|()| Hosted::register(World::new(), None));
        assert_eq!(with_world(broken, |_| panic!("oh dear")), SF_PANIC);
        assert_eq!(unsafe { std::ffi::CStr::from_ptr(sf_last_error()) }, c"a fault in surefoot: oh dear");
        assert_eq!([sf_world_step(broken, 0.04), sf_world_step(sound, 0.04)], [SF_PANIC, SF_OK]);
        assert_eq!(sf_world_destroy(broken), SF_OK);
    }
}
