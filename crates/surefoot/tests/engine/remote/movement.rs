//! Vector, state and movement updates, and sticky (R3, R5).

use surefoot::*;

use super::fixtures::*;

#[test]
fn a_vector_launches_a_standing_body_but_is_flattened_for_a_running_one() {
    let height = |movement| {
        let mut scene = Scene::remote();
        scene.play(movement).step(20).accept(vector(1, Vec3::new(0.0, 4.0, 6.0)));
        assert!(scene.body().is_on_walkable(), "it touches no flag");
        scene.step(15).origin().z
    };
    assert!(height(standing()) > 1.7);
    assert!(height(running()) < 0.3);
}

#[test]
fn a_state_update_replaces_the_flags() {
    let flags = StateFlags::default() | StateFlags::ETHEREAL;
    assert_eq!(Scene::remote().accept(Update::State { stamp: 1, flags }).body().flags(), flags);
}

#[test]
fn an_order_goes_by_its_object_if_that_is_known_and_otherwise_by_what_came_with_it() {
    for (object, walked, turned) in [(2, 90.0, 90.0), (3, 0.0, 200.0)] {
        let (object, mut params) = (Some(object), MoveParams::default());
        params.heading = 200.0;
        let [mut walker, mut turner] = [Scene::remote(), Scene::remote()];
        for scene in [&mut walker, &mut turner] {
            scene.world.spawn(player(2, at(38.0, 30.0))).unwrap();
        }
        walker.play(Movement::MoveTo { object, position: at(30.0, 38.0), params, run_rate: 1.0 }).step(150);
        let way = walker.origin() - Vec3::new(30.0, 30.0, 0.0);
        let along = if walked == 0.0 { way.y } else { way.x };
        assert!(along > 6.0 && !walker.body().has_order(), "{way}");
        let heading = turner.play(Movement::TurnTo { object, params }).step(100).body().position().heading();
        assert!((heading - turned).abs() < 0.1, "{heading}");
    }
}

#[test]
fn a_stuck_body_faces_its_opponent_until_a_second_has_passed_or_the_next_movement() {
    for is_interrupted in [false, true] {
        let mut scene = Scene::remote();
        let other = scene.world.spawn(player(2, at(34.0, 30.0))).unwrap();
        let motion = InterpretedMotion::default();
        scene.play(Movement::State { motion, stick_to: Some(2), standing_long_jump: false }).step(10);
        let x = 34.0 - 2.0 * scene.body().model().def().radius - 0.3;
        scene.assert_at(x, 30.0);
        assert!((scene.body().position().heading() - 90.0).abs() < 0.1);
        if is_interrupted {
            scene.play(standing())
        } else {
            scene.step(16)
        };
        scene.world.command(other, Command::Teleport(at(40.0, 30.0))).unwrap();
        scene.step(10).assert_at(x, 30.0);
    }
}

#[test]
fn the_local_player_ignores_its_echo_obeys_the_server_and_takes_control_back_with_a_key() {
    let mut scene = Scene::local();
    let echo = Update::Movement { stamp: 1, server_control: 0, autonomous: true, style: None, movement: running() };
    assert_eq!(scene.send(echo), Ok(Receipt::Dropped(DropReason::OwnEcho)));
    scene.step(10).assert_at(30.0, 30.0);
    assert!(scene.play(running()).command(Command::Keys(Keys::empty())).step(25).origin().y > 32.0);
    let motion = scene.command(Command::Keys(Keys::TURN_RIGHT)).body().motion().unwrap();
    assert_eq!((motion.forward.command, motion.turn.is_some()), (MotionCommand::READY, true));
}

#[test]
fn keys_held_through_the_servers_control_act_again_however_the_player_takes_it_back() {
    let turn = Slot::new(MotionCommand::TURN_RIGHT, 1.0);
    for command in [Command::Keys(Keys::FORWARD | Keys::TURN_RIGHT), Command::Start(turn)] {
        let mut scene = Scene::local();
        scene.command(Command::Keys(Keys::FORWARD)).play(standing()).command(Command::Keys(Keys::FORWARD));
        assert_eq!(scene.body().motion().unwrap().forward.command, MotionCommand::READY);
        let motion = scene.command(command).body().motion().unwrap();
        assert_eq!((motion.forward.command, motion.turn), (MotionCommand::WALK_FORWARD, Some(turn)), "{command:?}");
    }
}

#[test]
fn a_movement_cancels_the_order_in_hand_and_a_standing_long_jump_holds_the_body_still() {
    let mut scene = Scene::remote();
    let mut charging = running();
    if let Movement::State { standing_long_jump, .. } = &mut charging {
        *standing_long_jump = true;
    }
    assert!(!scene.command(Command::move_to(at(30.0, 60.0))).play(charging).body().has_order());
    // The flag is set after the state is adopted, so it holds back only the next (R3.4).
    let start = scene.play(running()).step(25).origin();
    assert_eq!(scene.step(10).origin(), start);
    assert!(scene.play(running()).step(25).origin().y > start.y + 2.0);
}

#[test]
fn a_small_overlap_backs_a_stuck_body_away_and_a_deep_one_pushes_it_forward() {
    let radius = Scene::remote().body().model().def().radius;
    // A stride is 0.04 s at five times 4 m/s.
    for (gap, moved) in [(-0.2, -0.2), (-0.9, 0.8)] {
        let mut scene = Scene::remote();
        let other = scene.world.spawn(player(2, at(30.0, 30.0 + 2.0 * radius + 0.3 + gap))).unwrap();
        scene.command(Command::StickTo(other)).step(1).assert_at(30.0, 30.0 + moved);
    }
}

#[test]
fn an_order_takes_the_stance_that_comes_with_it() {
    let (mut scene, combat) = (Scene::remote(), MotionCommand(0x8000_003C));
    let movement = Movement::TurnTo { object: None, params: MoveParams::default() };
    scene.accept(Update::Movement { stamp: 1, server_control: 0, autonomous: false, style: Some(combat), movement });
    assert_eq!(scene.body().motion().unwrap().style, combat);
}
