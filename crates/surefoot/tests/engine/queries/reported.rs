//! A server moves its copy of a player to where the client says it is.

use surefoot::{Command, EventKind, Kind, StateFlags};

use crate::support::{case, start};
use crate::world::fixtures::*;

/// The worst shortfall when a case's first body reports once a second, if it is on the ground, and at its end.
fn worst_shortfall(name: &str) -> f32 {
    let scenario = case(name);
    let mut client = start(&scenario);
    let (player, mut server) = (client.body(1).unwrap(), client.world().clone());
    let (mut worst, mut due) = (0.0_f32, 25);
    while client.next_tick().unwrap() {
        step(&mut server, 1);
        let body = client.world().body(player).unwrap();
        if body.is_on_walkable() && (client.tick() >= due || client.tick() == scenario.ticks()) {
            due = client.tick() + 25;
            let shortfall = server.move_as_reported(player, body.position()).unwrap();
            worst = if shortfall <= worst { worst } else { shortfall };
            assert!(worst > 0.01 || server.body(player).unwrap().is_on_walkable(), "{name} was left in the air");
        }
    }
    worst
}

#[track_caller]
fn assert_followed(folder: &str, names: &str) {
    let shortfalls = names.split_whitespace().map(|name| (name, worst_shortfall(&format!("{folder}/{name}"))));
    let short: Vec<_> = shortfalls.filter(|&(_, shortfall)| shortfall > 0.01).collect();
    assert!(short.is_empty(), "{short:?}");
}

#[test]
fn an_honest_client_is_followed_over_slopes_and_borders() {
    assert_followed(
        "terrain",
        "flat-run across-landblocks across-landblock-corner gentle-slope hills-fast slope-30-up \
         slope-30-across-and-down valley-cross valley-along wade-in wade-out walkable-limit-up walkable-limit-crest",
    );
}

#[test]
fn an_honest_client_is_followed_through_doorways_and_on_stairs() {
    assert_followed(
        "buildings",
        "door-in door-out door-jamb doorstep inn-through stairs-up stairs-down cellar-ramp-up cellar-ramp-down \
         cellar-to-outdoors roof-18-over-ridge turned-house-through",
    );
}

#[test]
fn an_honest_client_is_followed_through_a_dungeon() {
    assert_followed(
        "indoor",
        "ramp-20 ramp-45 ramp-down stairs-to-gallery ledge-055cm seam-step-up seam-step-down spine-run drop-100cm \
         tee-clip-corner wall-slide-across-seams pillar-room-post",
    );
}

#[test]
fn an_honest_client_is_followed_through_jumps_and_falls() {
    assert_followed(
        "motion",
        "jump-standing jump-running jump-up-slope jump-off-stage jump-onto-ledge jump-sideways-and-back \
         run-off-deep-drop walk-off-low-ledge run-in-a-curve",
    );
}

#[test]
fn a_report_from_beyond_a_wall_stops_at_the_wall() {
    let mut world = walled_field();
    let player = stand(&mut world, Kind::Player, 60.0, 55.0);
    let shortfall = world.move_as_reported(player, in_field(60.0, 65.0, 0.0).facing(90.0)).unwrap();
    assert_between(origin(&world, player).y, 59.0, 59.53);
    assert_near(origin(&world, player), [60.0, 65.0 - shortfall, 0.0], 0.01);
    assert_between(world.body(player).unwrap().position().heading(), 89.99, 90.01);
}

#[test]
fn a_report_from_the_air_is_reached() {
    let mut world = field();
    let player = stand(&mut world, Kind::Player, 60.0, 55.0);
    assert_between(world.move_as_reported(player, in_field(60.0, 57.0, 1.5)).unwrap(), 0.0, 0.001);
    assert!(!world.body(player).unwrap().is_on_walkable());
}

#[test]
fn a_reported_move_tells_once_of_a_creature_in_the_way_and_a_trigger_passed() {
    let mut world = field();
    let player = stand(&mut world, Kind::Player, 60.0, 55.0);
    let [trigger, creature] = [57.0, 60.0].map(|y| stand(&mut world, Kind::Creature, 60.0, y));
    let flags = StateFlags::GRAVITY | StateFlags::REPORT_COLLISIONS;
    world.command(player, Command::SetFlags(flags)).unwrap();
    world.command(trigger, Command::SetFlags(flags | StateFlags::ETHEREAL)).unwrap();
    assert_between(world.move_as_reported(player, in_field(60.0, 62.0, 0.0)).unwrap(), 2.9, 3.5);
    let met = |kind| if let EventKind::Collided { other, .. } = kind { Some(other) } else { None };
    assert_eq!(told(&world, player).into_iter().filter_map(met).collect::<Vec<_>>(), [trigger, creature]);
}

#[test]
fn a_report_for_a_body_that_is_out_of_the_world_is_refused() {
    let mut world = field();
    let player = stand(&mut world, Kind::Player, 60.0, 55.0);
    world.command(player, Command::LeaveWorld).unwrap();
    assert!(world.move_as_reported(player, in_field(60.0, 56.0, 0.0)).is_err());
}

#[test]
fn a_body_that_a_reported_move_loses_part_of_the_way_stays_lost() {
    use crate::support::{FIELD, flat_block, human, in_field, world_of};
    let gapped = world_of([flat_block(FIELD), flat_block(surefoot::BlockId(0x1210))]);
    let mut lost = 0;
    for (height, depth) in
        (1..8).flat_map(|height| (0..12).map(move |depth| (height as f32 * 0.01, depth as f32 * 0.7)))
    {
        // Its first hit spends it, so that the later sweeps go further than they did when they were tried.
        let (mut world, mut missile) =
            (gapped.clone(), human(surefoot::Kind::Object).at(in_field(170.0, 60.0, height)));
        missile.flags = surefoot::StateFlags::MISSILE;
        let body = world.spawn(missile).unwrap();
        world.move_as_reported(body, in_field(400.0 + depth, 60.0, -depth)).unwrap();
        let body = world.body(body).unwrap();
        let is_lost = body.presence() == surefoot::Presence::Lost;
        assert_eq!(is_lost, world.block(body.position().cell.block()).is_none(), "{body:?}");
        lost += u32::from(is_lost);
    }
    assert!(lost > 0);
}
