//! A player's keys, and what skills make of them (M3 to M5).

use surefoot::{HoldKey, MotionCommand, Slot};

use super::*;

const NONE: Keys = Keys::empty();

#[test]
fn each_key_moves_at_its_pace() {
    let paces = [
        (Keys::FORWARD, [0.0, 3.12, 0.0]),
        (Keys::BACKWARD, [0.0, -2.028, 0.0]),
        (Keys::SIDESTEP_LEFT, [-1.56, 0.0, 0.0]),
        (Keys::FORWARD | Keys::RUN, [0.0, 7.667, 0.0]),
        (Keys::SIDESTEP_RIGHT | Keys::RUN, [2.99, 0.0, 0.0]),
        (Keys::RUN, [0.0; 3]),
    ];
    paces.into_iter().for_each(|(keys, pace)| assert_near(Actor::player().pace(keys), pace, 0.08));
}

#[test]
fn of_opposed_keys_the_later_counts_and_the_other_resumes() {
    let mut me = Actor::player();
    me.hold(Keys::FORWARD, 10);
    assert_near(me.pace(Keys::FORWARD | Keys::BACKWARD), [0.0, -2.028, 0.0], 0.08);
    assert_near(me.pace(Keys::FORWARD), [0.0, 3.12, 0.0], 0.08);
}

#[test]
fn whatever_keys_were_held_a_body_rests_once_all_are_let_go() {
    let (rested, mut seed) = (Actor::player(), 1_u32);
    for _ in 0..150 {
        let (mut me, mut held) = (Actor { world: rested.world.clone(), id: rested.id }, Vec::new());
        for _ in 0..4 {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            held.push((Keys::from_bits_truncate(seed >> 24), seed >> 20 & 7));
            // A jump may be refused in the air.
            me.world.command(me.id, Command::Keys(Keys::from_bits_truncate(seed >> 24))).ok();
            me.wait(seed >> 20 & 7);
        }
        me.world.command(me.id, Command::Keys(NONE)).ok();
        me.wait(75);
        // The run key plays the raw state again, and so shows any key that stuck in it.
        let before = me.body().position();
        me.hold(Keys::RUN, 10);
        assert_eq!(me.body().position(), before, "{held:?}");
    }
}

#[test]
fn a_motion_started_with_its_own_hold_key_can_be_stopped() {
    let mut me = Actor::player();
    me.tell(Command::Start(Slot { hold_key: HoldKey::Run, ..Slot::new(MotionCommand::WALK_FORWARD, 1.0) }));
    assert!(me.wait(25).y > 5.0);
    me.tell(Command::Stop(MotionCommand::WALK_FORWARD));
    assert_near(me.pace(NONE), [0.0; 3], 0.0);
}

#[test]
fn keys_pressed_in_the_air_act_on_landing() {
    let mut me = Actor::player();
    me.tell(Command::Jump(1.0));
    me.wait(2);
    let flight = me.hold(Keys::FORWARD, 20);
    assert_eq!((flight.y, me.body().is_on_walkable()), (0.0, false));
    me.assert_refuses(Command::Jump(1.0), MotionRefusal::Airborne);
    assert_near(me.pace(Keys::FORWARD), [0.0, 3.12, 0.0], 0.08);
}

#[test]
fn a_jump_charges_for_a_second_and_is_made_when_the_key_is_let_go() {
    let mut me = Actor::player();
    me.hold(Keys::JUMP, 10);
    assert_between(me.body().jump_charge().unwrap(), 0.3999, 0.4001);
    me.wait(30);
    assert_eq!((me.body().jump_charge(), me.body().is_on_walkable()), (Some(1.0), true));
    me.hold(NONE, 0);
    assert_near(me.body().velocity(), [0.0, 0.0, 5.66216], 0.00001);
    assert_eq!((me.body().jump_charge(), me.told()), (None, vec![EventKind::LeftGround]));
}

#[test]
fn in_a_standing_long_jump_the_keys_only_aim_the_leap() {
    let (mut me, run) = (Actor::player(), Keys::FORWARD | Keys::RUN);
    me.hold(Keys::JUMP, 1);
    assert_near(me.hold(Keys::JUMP | run, 25), [0.0; 3], 0.0);
    me.hold(run, 0);
    assert_near(me.body().velocity(), [0.0, 7.66667, 5.66216], 0.0001);
}

#[test]
fn a_runner_keeps_running_while_a_jump_charges() {
    let mut me = Actor::player();
    me.hold(Keys::FORWARD, 10);
    assert_near(me.pace(Keys::FORWARD | Keys::JUMP), [0.0, 3.12, 0.0], 0.08);
}

#[test]
fn burden_and_exhaustion_slow_a_runner_at_once() {
    let (mut me, mut skills) = (Actor::player(), Skills::new(100.0, 100.0));
    me.hold(Keys::FORWARD | Keys::RUN, 10);
    for (burden, exhausted, pace) in [(Skills::burden_of(22_500, 100, 0), false, 5.833), (0.0, true, 4.0)] {
        (skills.burden, skills.exhausted) = (burden, exhausted);
        me.tell(Command::SetSkills(Some(skills)));
        assert_near(me.pace(Keys::FORWARD | Keys::RUN), [0.0, pace, 0.0], 0.08);
    }
}

#[test]
fn a_double_burden_forbids_a_jump() {
    let mut skills = Skills::new(100.0, 100.0);
    assert_eq!([skills.jump_cost(1.0, false), skills.jump_cost(0.5, true)], [6, 150]);
    skills.burden = 2.0;
    let mut me = Actor::skilled(skills);
    me.assert_refuses(Command::Keys(Keys::JUMP), MotionRefusal::TooBurdened);
    assert_near(me.hold(NONE, 5), [0.0; 3], 0.0);
}

#[test]
fn a_jump_that_does_not_launch_leaves_a_body_unable_to_walk_until_it_is_placed() {
    for (kind, extent) in [(Kind::Object, 1.0), (Kind::Player, 0.0)] {
        let mut me = Actor::of(animated(kind).with_skills(Skills::new(100.0, 100.0)));
        me.tell(Command::Jump(extent));
        assert_near(me.hold(Keys::FORWARD, 25), [0.0; 3], 0.0);
        me.tell(Command::Teleport(me.body().position()));
        assert!(me.wait(25).y > 2.0, "{kind:?}");
    }
}
