//! Stances, links, modifiers, actions, hooks and poses, in tables built for the test (M6 to M10).

use surefoot::geometry::{Animation, AnimationFrame, Clip, Hook, HookDirection, MotionRecord, MotionTableDef};
use surefoot::{Frame, MotionCommand as C, Slot, StateFlags};

use super::*;

const PEACE: C = C::NON_COMBAT;
const SWORD: C = C(0x8000_003E);
const SIT: C = C(0x4100_0013);
const SLASH: C = C(0x1000_0058);
const WIND_UP: C = C(0x1000_006F);
const WAVE: C = C(0x1300_0087);

/// Ten frames at 25 a second. The one part's x names the animation, and its y the frame.
fn record(def: &mut MotionTableDef, name: u8, hooks: &[(HookDirection, Hook)]) -> MotionRecord {
    let frame = |number: u8| {
        let mut frame = AnimationFrame::default();
        frame.parts = vec![Frame::new([f32::from(name), f32::from(number), 0.0], 0.0)];
        frame.hooks = if number == 5 { hooks.to_vec() } else { Vec::new() };
        frame
    };
    def.animations.insert(name.into(), Arc::new(Animation::new((0..10).map(frame).collect()).unwrap()));
    let mut record = MotionRecord::default();
    record.clips = vec![Clip { animation: name.into(), low: 0, high: -1, rate: 25.0 }];
    record
}

fn key(style: C, command: C) -> u32 {
    MotionTable::key(style.0, command.0)
}

fn resting_in(substate: C) -> MotionTableDef {
    let mut def = MotionTableDef::default();
    (def.default_style, def.default_substates) = (PEACE.0, [(PEACE.0, substate.0), (SWORD.0, substate.0)].into());
    def
}

fn drifting(mut record: MotionRecord, velocity: [f32; 3]) -> MotionRecord {
    record.velocity = velocity.into();
    record
}

fn fighter() -> Actor {
    let mut def = resting_in(C::READY);
    let cycles = [(1, PEACE, C::READY), (2, SWORD, C::READY), (3, PEACE, SIT), (4, PEACE, C::FALLING)];
    for (name, style, substate) in cycles {
        let cycle = record(&mut def, name, &[]);
        def.cycles.insert(key(style, substate), cycle);
    }
    let walk = drifting(record(&mut def, 5, &[]), [0.0, 2.0, 0.0]);
    def.cycles.insert(key(PEACE, C::WALK_FORWARD), walk);
    def.modifiers.insert(key(C(0), C::SIDESTEP_RIGHT), drifting(MotionRecord::default(), [1.0, 0.0, 0.0]));
    for (name, style, to) in [(11, PEACE, SWORD), (12, SWORD, SLASH), (13, PEACE, WAVE), (14, PEACE, WIND_UP)] {
        let link =
            record(&mut def, name, &[(HookDirection::Forwards, Hook::Host { kind: name.into(), words: [0; 10] })]);
        def.links.insert((key(style, C::READY), to.0), link);
    }
    Actor::with_table(Kind::Player, MotionTable::new(def).unwrap())
}

fn start(command: C) -> Command {
    Command::Start(Slot::new(command, 1.0))
}

/// The names of the animations that are posed, in order.
fn watch(actor: &mut Actor, ticks: u32) -> Vec<u8> {
    let mut posed = |_| {
        actor.wait(1);
        actor.body().pose()[0].origin.x as u8
    };
    let mut names: Vec<_> = (0..ticks).map(&mut posed).collect();
    names.dedup();
    names
}

#[test]
fn a_stance_plays_its_link_and_an_action_waits_its_turn() {
    let mut me = fighter();
    me.tell(start(SWORD));
    me.tell(start(SLASH));
    assert_eq!(watch(&mut me, 30), [11, 12, 2]);
    let hook = |kind| EventKind::Hook(Hook::Host { kind, words: [0; 10] });
    assert_eq!(me.told(), [hook(11), hook(12), EventKind::ActionDone(SLASH)]);
    assert_eq!(me.body().motion().map(|motion| (motion.style, motion.actions.len())), Some((SWORD, 0)));
}

#[test]
fn a_pose_is_the_frame_that_the_animation_has_reached() {
    let mut me = fighter();
    me.tell(Command::Start(Slot::new(WAVE, 0.5)));
    me.wait(7);
    assert_near(me.body().pose()[0].origin, [13.0, 3.0, 0.0], 0.0);
}

#[test]
fn each_refusal_gives_its_reason() {
    let mut me = fighter();
    me.assert_refuses(start(SLASH), MotionRefusal::NoSuchMotion);
    me.tell(start(WIND_UP));
    me.assert_refuses(Command::Jump(1.0), MotionRefusal::CannotJumpFromPosition);
    (0..5).for_each(|_| me.tell(start(WAVE)));
    me.assert_refuses(start(WAVE), MotionRefusal::TooManyActions);
    me.wait(70);
    me.tell(start(SIT));
    me.assert_refuses(Command::Keys(Keys::JUMP), MotionRefusal::CannotJumpFromPosition);
    me.tell(start(SWORD));
    me.assert_refuses(start(SIT), MotionRefusal::SitInCombat);
    me.assert_refuses(start(WAVE), MotionRefusal::EmoteInCombat);
    me.wait(30);
    me.tell(Command::Jump(1.0));
    me.assert_refuses(start(SLASH), MotionRefusal::Airborne);
}

#[test]
fn leaving_the_ground_cuts_an_action_short() {
    let mut me = fighter();
    me.tell(start(WAVE));
    me.tell(Command::Jump(1.0));
    assert_eq!(me.told(), [EventKind::LeftGround, EventKind::ActionDone(WAVE)]);
    assert_eq!(watch(&mut me, 20), [4]);
}

#[test]
fn a_modifier_is_laid_over_a_walk_and_outlasts_it() {
    let mut me = fighter();
    assert_near(me.pace(Keys::FORWARD | Keys::SIDESTEP_RIGHT), [1.248, 2.0, 0.0], 0.05);
    assert_near(me.pace(Keys::SIDESTEP_RIGHT), [1.248, 0.0, 0.0], 0.05);
}

#[test]
fn a_door_opens_and_shuts_by_its_table() {
    let mut def = resting_in(C::OFF);
    let hooks = [(HookDirection::Forwards, Hook::Ethereal(true)), (HookDirection::Backwards, Hook::Ethereal(false))];
    let [shut, open, swing] = [(1, &[][..]), (2, &[]), (3, &hooks)].map(|(name, hooks)| record(&mut def, name, hooks));
    let mut swing_back = swing.clone();
    swing_back.clips[0].rate = -25.0;
    def.cycles = [(key(PEACE, C::OFF), shut), (key(PEACE, C::ON), open)].into();
    def.links = [((key(PEACE, C::OFF), C::ON.0), swing), ((key(PEACE, C::ON), C::OFF.0), swing_back)].into();
    let mut door = Actor::with_table(Kind::Door, MotionTable::new(def).unwrap());
    let walker = stand(&mut door.world, Kind::Player, 60.0, 58.0);
    drive(&mut door.world, walker, 2.0);
    door.wait(50);
    assert!(origin(&door.world, walker).y < 59.1);
    door.tell(Command::Play(Slot::new(C::ON, 1.0)));
    // A body pressed squarely against something stays so until it moves another way (S4.1).
    drive(&mut door.world, walker, -0.5);
    assert_eq!(watch(&mut door, 15), [3, 2]);
    assert!(door.body().flags().contains(StateFlags::ETHEREAL));
    drive(&mut door.world, walker, 2.0);
    door.wait(50);
    assert_between(origin(&door.world, walker).y, 62.0, 63.0);
    door.tell(Command::Play(Slot::new(C::OFF, 1.0)));
    assert_eq!(watch(&mut door, 20), [3, 1]);
    assert!(!door.body().flags().contains(StateFlags::ETHEREAL));
}

#[test]
fn a_table_with_no_clips_moves_a_body_smoothly() {
    let mut def = resting_in(C::READY);
    let cycle = |speed| drifting(MotionRecord::default(), [0.0, speed, 0.0]);
    def.cycles = [(key(PEACE, C::READY), cycle(0.0)), (key(PEACE, C::WALK_FORWARD), cycle(3.0))].into();
    let mut me = Actor::with_table(Kind::Creature, MotionTable::new(def).unwrap());
    (0..5).for_each(|_| assert_near(me.hold(Keys::FORWARD, 1), [0.0, 0.12, 0.0], 0.0001));
    assert_near(me.hold(Keys::empty(), 5), [0.0; 3], 0.0);
}

#[test]
fn a_body_with_no_table_refuses_keys() {
    Actor::of(human(Kind::Player)).assert_refuses(Command::Keys(Keys::FORWARD), MotionRefusal::NoMotionTable);
}
