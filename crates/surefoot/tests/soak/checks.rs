//! What must hold after any input. Each check names the kind of fault, and then the case.

use surefoot::geometry::Aabb;
use surefoot::observe::Obstacle;
use surefoot::{BodyId, BodyRef, EventKind, Input, Position, Presence, Reply, Vec3, World};

use crate::host::STOCK;

pub type Fault = (&'static str, String);

/// Applies an input, checks every body and drains the events. Returns whether the bodies were stepped.
pub fn apply(world: &mut World, input: &Input) -> Result<bool, Fault> {
    let feet: Vec<_> = world.bodies().map(|body| (body.id(), foot(body), body.scale())).collect();
    let has_ticked = world.apply(input) == Ok(Reply::Ticked);
    for body in world.bodies() {
        let kind = if !is_finite(body) {
            "a state that is not finite"
        } else if body.holder().is_some_and(|holder| world.body(holder).is_err()) {
            "a holder that is gone"
        } else if is_lost_for_no_reason(input, world, body, &feet) {
            "a body lost in a loaded block"
        } else {
            continue;
        };
        let (id, at, flags, scale, sweep) = (body.id(), body.position(), body.flags(), body.scale(), body.last_sweep());
        return Err((kind, format!("{id:?} at {at:?}, {flags:?}, scale {scale}, {sweep:?}")));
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

/// The point that decides which cell a body is in.
fn foot(body: BodyRef) -> Position {
    let (at, sphere) = (body.position(), body.model().def().spheres.first());
    sphere.map_or(at, |sphere| Position { origin: at.frame().place(sphere.centre * body.scale()), ..at })
}

/// A placement may name a spot that has no cell (W14.2). A move may only lead into a block that is absent, but for
/// the ways in which retail lets a body out of its room.
fn is_lost_for_no_reason(input: &Input, world: &World, body: BodyRef, feet: &[(BodyId, Position, f32)]) -> bool {
    let is_move = matches!(input, Input::Step(_) | Input::Advance(_) | Input::MoveAsReported(..));
    if !is_move || body.presence() != Presence::Lost || body.holder().is_some() {
        return false;
    }
    let was_told = |what: fn(&EventKind) -> bool| world.events().iter().any(|e| e.body == body.id() && what(&e.kind));
    if !was_told(|kind| *kind == EventKind::Lost) || was_told(|kind| matches!(kind, EventKind::Snapped { .. })) {
        return false;
    }
    let (at, is_loaded) = (foot(body), |at: Position| world.block(at.cell.block()).is_some());
    let (_, start, scale) = *feet.iter().find(|(id, ..)| *id == body.id()).unwrap();
    let is_upright = [start, at].iter().all(|it| it.rotation.rotate(Vec3::Z).z > 0.999);
    let radius = body.model().def().spheres.first().map_or(0.1, |sphere| sphere.radius * body.scale());
    if at.cell.is_outdoor() {
        // One that is lost within ε of a border is stored as on it (W2). A tilted one may have turned since.
        let reach = if is_upright { 0.001 } else { 2.0 * (at.origin - body.position().origin).length() };
        let round =
            [Vec3::X, -Vec3::X, Vec3::Y, -Vec3::Y].map(|way| Position { origin: at.origin + way * reach, ..at });
        return is_loaded(at) && round.iter().all(|at| at.outdoors().is_some_and(is_loaded));
    }
    // Letting go (B10.5), a change of scale (B9.8) and a tilted body's turn (B4.10) move the foot with no sweep, and
    // can leave it beyond a wall or in one.
    let was_in_its_room = scale == body.scale() && world.find_cell(start).is_some_and(|found| found.cell == start.cell);
    let height = body.position().origin.z;
    // Bending along a steep plane can lengthen a sub-step until it passes through a floor (S4.2).
    let was_bent_down = body.last_sweep().is_some_and(|sweep| sweep.target.z - height > radius);
    // With its reserve nearly spent, a landing on a tall cylinder can lift it through a ceiling (H1.3, H10.6).
    let was_lifted = body
        .last_sweep()
        .is_some_and(|sweep| [sweep.start, sweep.target].iter().all(|end| height - end.z > 4.0 * radius));
    was_in_its_room && is_upright && !was_bent_down && !was_lifted && !is_near_a_wall(world, start, 0.5 * radius)
}

fn is_near_a_wall(world: &World, point: Position, distance: f32) -> bool {
    let faces = world.block(point.cell.block()).into_iter().flat_map(|block| block.faces());
    faces.filter(|face| face.obstacle == Obstacle::Room(point.cell)).any(|face| {
        let corners: Vec<_> = face.corners.iter().map(|&corner| corner - point.origin).collect();
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        let Aabb { min, max } = Aabb::around(corners.iter().copied());
        let is_beside = <[f32; 3]>::from(min).into_iter().chain(<[f32; 3]>::from(-max)).all(|gap| gap < distance);
        is_beside && normal.dot(corners[0]).abs() < distance * normal.length()
    })
}
