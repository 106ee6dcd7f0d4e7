//! Doing a job away from the frame: on a thread, or in a web worker. Each job has its own, so that it can be stopped.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod thread;

use std::cell::Cell;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use futures_lite::StreamExt;
use web_time::Instant;

#[cfg(target_arch = "wasm32")]
use self::browser::Worker;
#[cfg(not(target_arch = "wasm32"))]
use self::thread::Worker;
use crate::job::{Job, Outcome};

const BETWEEN_REPORTS: Duration = Duration::from_millis(50);

#[cfg_attr(target_arch = "wasm32", derive(serde::Serialize, serde::Deserialize))]
enum Message {
    Progress(Option<f32>),
    Done(Result<Box<Outcome>, String>),
}

/// To drop the future stops the job.
pub async fn run(job: Job, progress: &Cell<Option<f32>>) -> Result<Outcome> {
    let mut worker = Worker::start(job)?;
    while let Some(message) = worker.messages.next().await {
        match message {
            Message::Progress(share) => progress.set(share),
            Message::Done(result) => return result.map(|outcome| *outcome).map_err(|cause| anyhow!(cause)),
        }
    }
    bail!("the work stopped unexpectedly")
}

/// The worker's own side.
fn serve(job: Job, send: impl Fn(Message)) {
    let mut last = Instant::now();
    let outcome = job.perform(&mut |share| {
        if last.elapsed() >= BETWEEN_REPORTS {
            last = Instant::now();
            send(Message::Progress(share));
        }
    });
    send(Message::Done(outcome.map(Box::new).map_err(|error| format!("{error:#}"))));
}
