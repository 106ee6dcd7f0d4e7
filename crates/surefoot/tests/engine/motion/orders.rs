//! Move-to, turn-to and tracking (M11, M12).

use surefoot::{Goal, MoveFlags, MoveParams};

use super::*;

impl Actor {
    fn outcomes(&self) -> Vec<EventKind> {
        self.told()
            .into_iter()
            .filter(|kind| matches!(kind, EventKind::OrderDone | EventKind::OrderFailed(_)))
            .collect()
    }

    fn chase(&mut self, x: f32, y: f32) -> BodyId {
        let quarry = stand(&mut self.world, Kind::Creature, x, y);
        self.tell(Command::Order(Goal::Body(quarry), MoveParams::default()));
        quarry
    }
}

#[test]
fn an_order_arrives_turns_to_its_final_heading_and_says_so_once() {
    let (mut me, mut params) = (Actor::player(), MoveParams::default());
    (params.flags, params.heading) = (params.flags | MoveFlags::USE_FINAL_HEADING, -90.0);
    me.tell(Command::Order(Goal::Position(in_field(70.0, 60.0, 0.0)), params));
    assert_near(me.wait(250), [9.0, 0.0, 0.0], 0.7);
    assert_between(me.body().position().heading(), 269.99, 270.01);
    assert_eq!((me.outcomes(), me.body().has_order()), (vec![EventKind::OrderDone], false));
}

#[test]
fn an_order_that_is_cut_short_says_why() {
    type Interruption = fn(&mut Actor, BodyId);
    let ways: [(Interruption, _); 5] = [
        (|me, _| me.tell(Command::Keys(Keys::BACKWARD)), MotionRefusal::Cancelled),
        (|me, _| me.tell(Command::Jump(1.0)), MotionRefusal::Cancelled),
        (|me, _| me.tell(Command::Teleport(in_field(20.0, 20.0, 0.0))), MotionRefusal::Teleported),
        (|me, it| me.world.remove(it).unwrap(), MotionRefusal::TargetGone),
        (|me, it| me.world.command(it, Command::Teleport(in_field(9.0, 9.0, 0.0))).unwrap(), MotionRefusal::TargetGone),
    ];
    for (interrupt, reason) in ways {
        let mut me = Actor::player();
        let quarry = me.chase(60.0, 72.0);
        me.wait(20);
        interrupt(&mut me, quarry);
        me.wait(100);
        assert_eq!(me.outcomes(), [EventKind::OrderFailed(reason)]);
    }
}

#[test]
fn an_order_fails_past_its_fail_distance() {
    let (mut me, mut params) = (Actor::player(), MoveParams::default());
    params.fail_distance = 3.0;
    me.tell(Command::Order(Goal::Position(in_field(60.0, 70.0, 0.0)), params));
    assert_between(me.wait(100).y, 3.0, 3.8);
    assert_eq!(me.outcomes(), [EventKind::OrderFailed(MotionRefusal::TooFar)]);
}

#[test]
fn a_chase_follows_a_target_that_moves() {
    let mut me = Actor::player();
    let quarry = me.chase(60.0, 70.0);
    me.world.command(quarry, Command::Drive(Vec3::new(1.0, 0.0, 0.0))).unwrap();
    assert!((0..250).any(|_| me.wait(1).is_finite() && !me.body().has_order()));
    assert_eq!(me.outcomes(), [EventKind::OrderDone]);
    assert_between((origin(&me.world, quarry) - origin(&me.world, me.id)).length(), 0.9, 3.0);
    assert!(origin(&me.world, me.id).x > 61.0);
}

#[test]
fn a_body_turns_on_the_spot_to_face_another() {
    let mut me = Actor::player();
    let other = stand(&mut me.world, Kind::Creature, 55.0, 55.0);
    me.tell(Command::Order(Goal::Face(other), MoveParams::default()));
    assert_near(me.wait(75), [0.0; 3], 0.0);
    assert_between(me.body().position().heading(), 224.99, 225.01);
    assert_eq!(me.outcomes(), [EventKind::OrderDone]);
}

#[test]
fn a_body_too_near_its_goal_backs_away() {
    let (mut me, mut params) = (Actor::player(), MoveParams::default());
    params.flags = (params.flags | MoveFlags::MOVE_AWAY) - MoveFlags::USE_SPHERES;
    (params.min_distance, params.stop_distance) = (4.0, 6.0);
    me.tell(Command::Order(Goal::Position(in_field(60.0, 61.0, 0.0)), params));
    assert_between(me.wait(100).y, -3.7, -3.0);
    assert_eq!(me.outcomes(), [EventKind::OrderDone]);
}
