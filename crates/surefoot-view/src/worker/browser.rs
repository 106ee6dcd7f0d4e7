//! A web worker, which runs the same module as the page.

use anyhow::{Result, anyhow};
use futures_channel::mpsc::{self, UnboundedReceiver};
use serde_wasm_bindgen::{from_value, to_value};
use wasm_bindgen::prelude::*;

use super::{Message, serve};
use crate::job::Job;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    type Running;
    #[wasm_bindgen(js_name = startWorker)]
    fn start_worker(job: JsValue, listener: &Closure<dyn Fn(JsValue)>) -> Running;
    #[wasm_bindgen(method)]
    fn stop(this: &Running);
}

pub struct Worker {
    pub(super) messages: UnboundedReceiver<Message>,
    running: Running,
    _listener: Closure<dyn Fn(JsValue)>,
}

impl Worker {
    pub fn start(job: Job) -> Result<Self> {
        let (sender, messages) = mpsc::unbounded();
        let listener = Closure::new(move |value: JsValue| {
            // A bare string says why the worker died.
            let message = value.as_string().map_or_else(|| from_value(value).map_err(|cause| cause.to_string()), Err);
            sender.unbounded_send(message.unwrap_or_else(|cause| Message::Done(Err(cause)))).ok();
        });
        let running = start_worker(to_value(&job).map_err(|cause| anyhow!("{cause}"))?, &listener);
        Ok(Self { messages, running, _listener: listener })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.running.stop();
    }
}

/// What `worker.js` calls.
#[wasm_bindgen]
pub fn work(job: JsValue, post: &js_sys::Function) -> Result<(), JsValue> {
    serve(from_value(job)?, |message| {
        post.call1(&JsValue::NULL, &to_value(&message).unwrap_or_else(|cause| cause.to_string().into())).ok();
    });
    Ok(())
}
