//! The server events of a scenario: read, written and run.

use surefoot::{DropReason, MotionCommand, Rules, Slot, Vec3, World};
use surefoot_lab::scenario::Scenario;
use surefoot_lab::{Error, Run};

/// Body 1 takes the events, one a tick. Body 2 stands 6 m east of it. Body 3 is left out.
fn parse(events: &[&str]) -> Result<Scenario, Error> {
    let events: Vec<_> =
        events.iter().zip(1..).map(|(keys, tick)| format!(r#"{{"tick": {tick}, "body": 1, {keys}}}"#)).collect();
    let text = format!(
        r#"{{"dt": 0.04, "ticks": 150, "observer": 1, "events": [{}], "bodies": [
        {{"id": 1, "setup": "0x02000001", "cell": "0xA9B40019", "position": [84, 7, 94], "kind": "creature",
          "motion_table": "0x09000001"}},
        {{"id": 2, "setup": "0x02000001", "cell": "0xA9B40019", "position": [90, 7, 94]}},
        {{"id": 3, "setup": "0x02000001", "cell": "0x11110019", "position": [90, 7, 94]}}]}}"#,
        events.join(",")
    );
    Scenario::parse(&text, "s.json")
}

fn motion(keys: &str) -> String {
    format!(r#""do": "server_motion", {keys}"#)
}

/// It also checks that the scenario is written back equal.
fn run(events: &[&str], ticks: u32) -> (World, Vec<String>) {
    let (scenario, dats) = (parse(events).unwrap(), surefoot_dat::embedded());
    assert_eq!(Scenario::parse(&scenario.to_json(), "again").unwrap(), scenario);
    let mut run = Run::new(&scenario, &dats, Rules::default()).unwrap();
    let left_out = run.warnings().len();
    while run.tick() < ticks && run.next_tick().unwrap() {}
    (run.world().clone(), run.warnings()[left_out..].iter().map(ToString::to_string).collect())
}

fn first(world: &World) -> surefoot::BodyRef<'_> {
    world.bodies().next().unwrap()
}

#[test]
fn a_state_is_played_as_given_and_a_stance_is_kept() {
    let state = motion(
        r#""forward": "Walk_Forward", "forward_speed": 1.5, "sidestep": "0x6500000F", "turn": "turn_right",
        "turn_speed": -0.5"#,
    );
    let (world, _) = run(&[&motion(r#""style": "hand_combat""#), &state], 2);
    let playing = first(&world).motion().unwrap();
    assert_eq!(playing.style, MotionCommand(0x8000_003C));
    assert_eq!(playing.forward, Slot::new(MotionCommand::WALK_FORWARD, 1.5));
    assert_eq!(playing.sidestep, Some(Slot::new(MotionCommand::SIDESTEP_RIGHT, 1.0)));
    assert_eq!(playing.turn, Some(Slot::new(MotionCommand::TURN_RIGHT, -0.5)));
}

#[test]
fn an_order_takes_the_body_to_a_place_or_to_another_body() {
    for (keys, x) in [
        (r#""type": "move_to", "cell": "0xA9B40019", "position": [80, 7, 94], "distance": 0.1, "speed": 1.2"#, 80.3),
        (r#""type": "move_to", "target": 2, "distance": 2, "run_rate": 2"#, 86.8),
    ] {
        let (world, _) = run(&[&motion(keys)], 150);
        let end = first(&world).position().origin;
        assert!((end.x - x).abs() < 0.6 && !first(&world).has_order(), "{keys}: {end:?}");
    }
}

#[test]
fn a_turn_or_a_stick_makes_the_body_face_a_heading_or_another_body() {
    for (keys, heading) in [
        (r#""type": "turn_to", "heading": 200, "speed": 2"#, 200.0),
        (r#""type": "turn_to", "target": 2"#, 90.0),
        (r#""target": 2"#, 90.0),
    ] {
        let found = first(&run(&[&motion(keys)], 100).0).position().heading();
        assert!((found - heading).abs() < 0.5, "{keys}: {found}");
    }
}

#[test]
fn an_event_aimed_at_a_body_that_is_left_out_is_ignored() {
    for kind in ["state", "move_to", "turn_to"] {
        let (world, _) = run(&[&motion(&format!(r#""type": "{kind}", "target": 3"#))], 1);
        assert_eq!(first(&world).stamps().movement, 0);
    }
}

#[test]
fn a_vector_launches_and_spins_the_body() {
    let (world, _) = run(&[r#""do": "server_vector", "velocity": [0, 0, 5], "omega": [0, 0, 1]"#], 10);
    assert!(first(&world).position().origin.z > 95.0);
    assert_eq!(first(&world).omega(), Vec3::Z);
}

#[test]
fn a_stale_stamp_is_dropped_and_the_default_follows_the_last() {
    for keys in [
        r#""do": "server_vector", "velocity": [0, 0, 0]"#,
        r#""do": "server_motion""#,
        r#""do": "server_position", "cell": "0xA9B40019", "position": [84, 8, 94], "heading": 0"#,
    ] {
        let stamped = |stamp| format!(r#"{keys}, "stamp": {stamp}"#);
        let (world, dropped) = run(&[&stamped(9), &stamped(8), keys, &stamped(10)], 5);
        let stale = |event, tick| {
            format!("s.json: events[{event}]: the update for body 1 at tick {tick} is dropped: {}", DropReason::Stale)
        };
        assert_eq!(dropped, [stale(1, 2), stale(3, 4)], "{keys}");
        let stamps = first(&world).stamps();
        assert_eq!(stamps.vector + stamps.movement + stamps.position, 10);
    }
}

#[test]
fn a_mistake_is_refused_with_its_key_and_its_cause() {
    for (keys, message) in [
        (r#""stamp": 65536"#, "stamp: expected a whole number from 0 to 65535"),
        (r#""forward": "run_foward""#, "forward: unknown command `run_foward`; did you mean `run_forward`?"),
        (r#""forward": "0x7""#, "forward: the game has no command 0x00000007; did you mean `0x44000007`?"),
        (r#""forward": "0x4400FFFF""#, "forward: the game has no command 0x4400FFFF"),
        (r#""forward": true"#, "forward: expected a name, or hex"),
        (r#""style": "0x44000007""#, "style: expected a stance"),
        (r#""turn_speed": 2"#, "turn_speed: `turn_speed` needs `turn`"),
        (r#""forward": "ready", "forward_speed": 2000"#, "forward_speed: expected"),
        (r#""heading": 5"#, "heading: `heading` is not a key of the `type` `state` but of `turn_to`"),
        (r#""type": "moveto""#, "type: unknown type `moveto`; did you mean `move_to`?"),
        (r#""type": "turn_to", "heading": 1, "target": 2"#, "target: `turn_to` takes either `heading` or `target`"),
        (r#""target": 9"#, "target: no body has the id 9"),
    ] {
        let error = parse(&[&motion(keys)]).unwrap_err().to_string();
        assert!(error.starts_with("s.json:1:") && error.contains(&format!("events[0].{message}")), "{error}");
    }
}
