//! What a scenario says.

use super::body::Body;
use super::event::Event;

/// Each field is the key of its name. Bodies and events are in file order, which need not be that of ids or ticks.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Script {
    pub name: String,
    pub about: String,
    pub dt: f64,
    pub ticks: u32,
    pub observer: Option<u32>,
    pub bodies: Vec<Body>,
    pub events: Vec<Event>,
}
