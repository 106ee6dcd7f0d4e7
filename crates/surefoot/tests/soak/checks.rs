//! What must hold after any input. Each check names the kind of fault, and then the case.

use surefoot::{BodyRef, Input, Position, Presence, Reply, Rule, World};

use crate::host::STOCK;
use crate::losses::Losses;

pub type Fault = (&'static str, String);

/// Applies an input, checks every body and drains the events. Returns whether the bodies were stepped.
pub fn apply(world: &mut World, losses: &mut Losses, input: &Input) -> Result<bool, Fault> {
    let fault = |kind, body: BodyRef| {
        let (id, at, flags, scale, sweep) = (body.id(), body.position(), body.flags(), body.scale(), body.last_sweep());
        (kind, format!("{id:?} at {at:?}, {flags:?}, scale {scale}, {sweep:?}"))
    };
    let rescues = world.rules().get(Rule::Rescue) > 0.0;
    let applied = if rescues { Ok(world.apply(input) == Ok(Reply::Ticked)) } else { losses.apply(world, input) };
    let has_ticked = applied.map_err(|id| fault("a body lost by no known rule", world.body(id).unwrap()))?;
    for body in world.bodies() {
        if !is_finite(body) {
            return Err(fault("a state that is not finite", body));
        } else if rescues && body.presence() == Presence::Lost && is_in_a_loaded_block(world, body.position()) {
            return Err(fault("a body lost in a loaded block", body));
        } else if body.holder().is_some_and(|holder| world.body(holder).is_err()) {
            return Err(fault("a holder that is gone", body));
        }
    }
    world.drain_events().for_each(drop);
    Ok(has_ticked)
}

pub fn saves_and_restores(world: &World) -> Result<(), Fault> {
    match world.save().restore(&*STOCK) {
        Ok(restored) if restored.hash() == world.hash() => Ok(()),
        Ok(_) => Err(("a snapshot that restores to another world", String::new())),
        Err(error) => Err(("a snapshot that is refused", error.to_string())),
    }
}

fn is_finite(body: BodyRef) -> bool {
    let (Position { origin, rotation, .. }, plane) = (body.position(), body.contact_plane());
    let vectors = [origin, body.velocity(), body.achieved_velocity(), body.omega()];
    let mut vectors = vectors.into_iter().chain(body.sliding_normal()).chain(plane.map(|plane| plane.normal));
    vectors.all(|vector| vector.is_finite())
        && plane.is_none_or(|plane| plane.d.is_finite())
        && <[f32; 4]>::from(rotation).iter().all(|part| part.is_finite())
        && body.scale().is_finite()
}

/// An outdoor position may lie beyond the block that it names.
fn is_in_a_loaded_block(world: &World, at: Position) -> bool {
    let under = at.outdoors().filter(|_| at.cell.is_outdoor());
    [Some(at), under].into_iter().flatten().all(|at| world.block(at.cell.block()).is_some())
}
