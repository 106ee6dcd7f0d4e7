//! What befalls a scenario's bodies that its author would not look for in the trace.

use surefoot::{BodyId, BodyRef, EventKind, Position, Presence, World};

use crate::format::body_line::body_id;
use crate::support::prose::{misplacement, place};

/// A body that a placement has just left well away from where it was put.
pub(super) fn misplaced(world: &World, id: BodyId, put: Position) -> Option<String> {
    let body = world.body(id).ok().filter(|body| body.presence() == Presence::InWorld)?;
    let (at, name) = (body.position(), body_id(body));
    Some(format!("body {name} is placed at {}, {}", place(&at), misplacement(&put, &at)?))
}

/// The bodies that were lost in this tick.
pub(super) fn losses(world: &World) -> Vec<String> {
    let lost = world.events().iter().filter(|event| event.kind == EventKind::Lost);
    let tell = |body: BodyRef| {
        let (name, at) = (body_id(body), place(&body.position()));
        format!("body {name} is lost at {at}: it is in no loaded cell, and takes no more steps; `explain` says why")
    };
    lost.filter_map(|event| world.body(event.body).ok()).map(tell).collect()
}
