//! Threads, which must never show in a result.

use crate::Error;

pub(super) struct Workers {
    #[cfg(feature = "rayon")]
    pool: rayon::ThreadPool,
}

#[cfg(feature = "rayon")]
impl Workers {
    pub fn new(threads: usize) -> Result<Self, Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        Ok(Self { pool: pool.map_err(|cause| Error::in_run("the survey's threads", cause))? })
    }

    /// The results come in the order of the items.
    pub fn map<T: Sync, R: Send>(&self, items: &[T], job: impl Fn(&T) -> R + Sync + Send) -> Vec<R> {
        use rayon::prelude::*;
        self.pool.install(|| items.par_iter().map(job).collect())
    }
}

#[cfg(not(feature = "rayon"))]
impl Workers {
    pub fn new(_: usize) -> Result<Self, Error> {
        Ok(Self {})
    }

    pub fn map<T, R>(&self, items: &[T], job: impl Fn(&T) -> R) -> Vec<R> {
        items.iter().map(job).collect()
    }
}
