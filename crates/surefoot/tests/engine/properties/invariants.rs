//! What is true of every body after every input.

use proptest::prop_assert;
use proptest::test_runner::TestCaseError;
use surefoot::{BodyRef, Command, Event, EventKind, Input, Position, Presence, Rule, Vec3, World};

use super::Tally;
use super::script::for_each_script;
use super::solid::solid_at;
use super::wedged::{is_wedged_in_a_cliff, was_slid_into_a_shell};
use crate::support::synthetic_world;

/// The check is given the inputs so far. The world's events are those of the last alone.
fn for_each_body(check: impl Fn(&World, &[Input], BodyRef) -> Result<(), TestCaseError>) {
    for_each_script(|script| {
        let (mut world, inputs) = (synthetic_world(), script.inputs());
        for (number, input) in inputs.iter().enumerate() {
            world.apply(input).ok();
            world.bodies().try_for_each(|body| check(&world, &inputs[..=number], body))?;
            world.drain_events().for_each(drop);
        }
        Ok(())
    });
}

fn foot_centre(body: BodyRef) -> Position {
    let (at, foot) = (body.position(), body.model().def().spheres.first());
    foot.map_or(at, |foot| Position { origin: at.frame().place(foot.centre * body.scale()), ..at })
}

#[test]
fn state_stays_finite() {
    let tally = Tally::default();
    for_each_body(|_, _, body| {
        let (Position { origin, rotation, .. }, plane) = (body.position(), body.contact_plane());
        let vectors = [origin, body.velocity(), body.achieved_velocity(), body.omega()];
        let mut vectors = vectors.into_iter().chain(body.sliding_normal()).chain(plane.map(|plane| plane.normal));
        prop_assert!(vectors.all(|vector| vector.is_finite()), "{body:?}");
        prop_assert!(plane.is_none_or(|plane| plane.d.is_finite()), "{body:?}");
        let squared: f32 = <[f32; 4]>::from(rotation).iter().map(|part| part * part).sum();
        prop_assert!((squared - 1.0).abs() < 0.001, "{body:?}");
        tally.count("fast", body.velocity().length() > 40.0);
        tally.count("sliding", body.sliding_normal().is_some());
        Ok(())
    });
    tally.assert_each_at_least(100);
}

#[test]
fn on_walkable_means_contact_with_a_walkable_normal() {
    let tally = Tally::default();
    for_each_body(|world, _, body| {
        let limit = world.rules().get(Rule::FloorLimit) as f32;
        let is_level = body.contact_plane().map(|plane| plane.normal.z >= limit);
        prop_assert!(!body.is_on_walkable() || is_level == Some(true), "{body:?}");
        // Only a jump clears the bit and keeps the contact (M5.9).
        prop_assert!(body.is_on_walkable() || is_level != Some(true) || body.motion().is_some(), "{body:?}");
        tally.count("walkable", is_level == Some(true));
        tally.count("steep", is_level == Some(false));
        tally.count("airborne", is_level.is_none());
        Ok(())
    });
    tally.assert_each_at_least(100);
}

#[test]
fn a_grounded_body_never_has_its_foot_spheres_centre_inside_solid() {
    let tally = Tally::default();
    for_each_body(|world, inputs, body| {
        let is_grounded = body.presence() == Presence::InWorld && body.is_on_walkable();
        let at = foot_centre(body);
        // A tilted body's foot swings round its origin in a turn, which is not swept (B2.10, B4.10).
        let is_upright = (at.origin - body.position().origin).level().length() < 0.001;
        if !is_grounded || !is_upright || body.model().def().spheres.is_empty() {
            return Ok(());
        }
        let solid = solid_at(world, at);
        let is_excused = || match solid {
            Some("the ground") => is_wedged_in_a_cliff(inputs, body),
            Some("a building's shell") => was_slid_into_a_shell(inputs, body),
            _ => false,
        };
        prop_assert!(solid.is_none() || is_excused(), "{body:?} is inside {solid:?}");
        tally.count("indoors", !at.cell.is_outdoor());
        tally.count("outdoors", at.cell.is_outdoor());
        tally.count("against something", body.sliding_normal().is_some());
        Ok(())
    });
    tally.assert_each_at_least(1000);
}

#[test]
fn a_moving_body_is_lost_only_by_being_in_a_block_that_is_not_loaded() {
    let tally = Tally::default();
    for_each_body(|world, inputs, body| {
        let input = &inputs[inputs.len() - 1];
        let is_loaded = world.block(body.position().cell.block()).is_some();
        let was_told = |kind| world.events().iter().any(|event| event.body == body.id() && event.kind == kind);
        let (was_lost, is_step) = (was_told(EventKind::Lost), matches!(input, Input::Step(_) | Input::Advance(_)));
        prop_assert!(body.presence() != Presence::InWorld || is_loaded, "{body:?}");
        let snapped = |event: &Event| event.body == body.id() && matches!(event.kind, EventKind::Snapped { .. });
        let was_placed = matches!(input, Input::Spawn(_) | Input::Command(_, Command::Teleport(_)))
            || world.events().iter().any(snapped);
        // A placement that names an interior cell and misses it finds no cell either (W14.2).
        let missed_its_room = was_placed && !body.position().cell.is_outdoor();
        // It is the foot that enters a block, and a tilted body's is not over its origin.
        // One that is lost within ε of the border is stored as on it (W2).
        let foot = foot_centre(body);
        let round = [Vec3::X, -Vec3::X, Vec3::Y, -Vec3::Y].map(|way| foot.origin + way * 0.001);
        let mut round = round.into_iter().filter_map(|origin| Position { origin, ..foot }.outdoors());
        let is_foot_out = foot.cell.is_outdoor() && round.any(|at| world.block(at.cell.block()).is_none());
        // A snap may bring it back within the same step (R4.8).
        let stays_lost = was_lost && body.presence() == Presence::Lost;
        prop_assert!(!stays_lost || !is_loaded || is_foot_out || missed_its_room, "{body:?}");
        tally.count("moved out", was_lost && is_step);
        tally.count("dropped", was_lost && matches!(input, Input::DropBlock(_)));
        tally.count("returned", was_told(EventKind::Returned));
        Ok(())
    });
    tally.assert_each_at_least(10);
}
