//! A thread as a worker.

use anyhow::Result;
use futures_channel::mpsc::{self, UnboundedReceiver};

use super::{Message, serve};
use crate::job::Job;

pub struct Worker {
    pub(super) messages: UnboundedReceiver<Message>,
}

impl Worker {
    pub fn start(job: Job) -> Result<Self> {
        let (sender, messages) = mpsc::unbounded();
        // Once nobody listens, the job is cancelled. Unlike a panic, this unwinds it in silence.
        let send =
            move |message| sender.unbounded_send(message).unwrap_or_else(|_| std::panic::resume_unwind(Box::new(())));
        std::thread::Builder::new().spawn(move || serve(job, send))?;
        Ok(Self { messages })
    }
}
