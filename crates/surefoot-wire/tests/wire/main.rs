//! Messages and captures, from bytes that are written out here and from the samples beside the checkout.
#![allow(clippy::unwrap_used)]

mod applying;
mod captures;
mod laid_out;
mod layouts;
mod samples;

fn bytes(hex: &str) -> Vec<u8> {
    let hex = hex.replace([' ', '\n'], "");
    (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect()
}

/// By way of text, so that a float is its shortest decimal.
fn fields(message: &surefoot_wire::Message) -> serde_json::Value {
    serde_json::from_str(&serde_json::to_string(message).unwrap()).unwrap()
}
