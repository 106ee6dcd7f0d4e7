//! A map that many threads fill on demand.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Error, Fault};

type Generation<T> = HashMap<u32, Result<T, Error>>;

pub(crate) struct Cache<T> {
    /// The newer and the older. When the newer is full, the older is dropped.
    generations: Mutex<[Generation<T>; 2]>,
    generation_size: usize,
}

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self::bounded(usize::MAX)
    }
}

impl<T> Cache<T> {
    pub fn bounded(capacity: usize) -> Self {
        Self { generations: Mutex::default(), generation_size: capacity / 2 }
    }

    fn lock(&self) -> MutexGuard<'_, [Generation<T>; 2]> {
        self.generations.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Clone> Cache<T> {
    /// Damage is remembered too. A failed read may succeed next time, and absent keys are endless, so those are not.
    pub fn get(&self, key: u32, make: impl FnOnce() -> Result<Option<T>, Error>) -> Result<Option<T>, Error> {
        let older = {
            let [newer, older] = &mut *self.lock();
            if let Some(known) = newer.get(&key) {
                return known.clone().map(Some);
            }
            older.remove(&key)
        };
        // The lock is not held meanwhile. If two threads race, both get the first one's value.
        let made = match older.or_else(|| make().transpose()) {
            None => return Ok(None),
            Some(Err(error @ Error { fault: Fault::Io { .. }, .. })) => return Err(error),
            Some(made) => made,
        };
        let [newer, older] = &mut *self.lock();
        if newer.len() >= self.generation_size {
            *older = std::mem::take(newer);
        }
        newer.entry(key).or_insert(made).clone().map(Some)
    }
}
