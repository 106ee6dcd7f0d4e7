//! Work that is spread over frames.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};
use std::time::Duration;

use web_time::Instant;

/// A future that the frame polls. It yields between small pieces of work, and to drop it cancels it.
pub struct Task<T>(Pin<Box<dyn Future<Output = T>>>);

#[derive(Default)]
struct Woken(AtomicBool);

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl<T> Task<T> {
    pub fn new(future: impl Future<Output = T> + 'static) -> Self {
        Self(Box::pin(future))
    }

    /// Works until it is done, must wait for a worker, or has used up its time.
    pub fn work(&mut self, time: Duration) -> Option<T> {
        let (woken, began) = (Arc::new(Woken::default()), Instant::now());
        let waker = Waker::from(woken.clone());
        loop {
            if let Poll::Ready(result) = self.0.as_mut().poll(&mut Context::from_waker(&waker)) {
                return Some(result);
            }
            if !woken.0.swap(false, Ordering::Relaxed) || began.elapsed() >= time {
                return None;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_lite::future::{pending, yield_now};

    use super::*;

    #[test]
    fn a_task_gives_the_frame_back_when_its_time_is_up_or_it_must_wait() {
        let twice = || Task::new(async { (yield_now().await, yield_now().await, 7).2 });
        let mut hurried = twice();
        assert_eq!([(); 3].map(|()| hurried.work(Duration::ZERO)), [None, None, Some(7)]);
        assert_eq!(twice().work(Duration::MAX), Some(7));
        assert_eq!(Task::new(pending::<u8>()).work(Duration::MAX), None);
    }
}
