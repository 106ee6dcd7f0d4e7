use surefoot::geometry::{HoldingPlace, Hook};
use surefoot::{Goal, HoldKey, Keys, MotionCommand, MoveFlags, MoveParams, PkStatus, Placing, Slot, StateFlags, Vec3};

use super::*;
use crate::command::*;
use crate::motion::*;
use crate::spawn::{SF_PK_LITE, SfPlacing};
use crate::status::{SF_NO_ROOM, SF_REFUSED};

pub(super) fn send(world: SfWorld, body: BodyId, command: SfCommand) -> SfStatus {
    unsafe { sf_body_command(world, body.into(), &command, size_of::<SfCommand>()) }
}

/// One in which no two numbers are alike.
pub(super) fn order() -> (SfOrder, MoveParams) {
    let mut params = MoveParams::default();
    params.flags |= MoveFlags::USE_FINAL_HEADING;
    (params.speed, params.stop_distance, params.min_distance) = (1.5, 0.25, 0.125);
    (params.fail_distance, params.run_threshold, params.heading) = (50.0, 2.0, 70.0);
    let flags = sf_order_default().flags | SF_ORDER_USE_FINAL_HEADING;
    #[rustfmt::skip]
    let order = SfOrder {
        flags, speed: 1.5, stop_distance: 0.25, min_distance: 0.125, fail_distance: 50.0, run_threshold: 2.0, heading: 70.0,
    };
    (order, params)
}

#[test]
fn every_command_does_what_it_does_in_rust() {
    let scene = Scene::new();
    let (other, (order, mut params)) = (scene.other, order());
    params.patience = 0.25;
    let (vector, place) = (Vec3::new(1.0, 2.0, 3.0), field(80.0, 12.0, 94.0).facing(30.0));
    let walk = Slot { hold_key: HoldKey::Run, ..Slot::new(MotionCommand::WALK_FORWARD, 0.5) };
    let mut skills = Skills::new(10.0, 20.0);
    (skills.burden, skills.exhausted) = (0.5, true);
    // What a kind does not use must not matter, so every field is always set.
    let all = SfCommand {
        kind: 0,
        code: 1,
        other: other.into(),
        value: 0.0625,
        vector: vector.into(),
        position: place.into(),
        placing: SfPlacing { seed: 7, tries: 5, scatter: 2.0, only_random: 1, no_slide: 0 },
        motion: SfSlot { command: SF_MOTION_WALK_FORWARD, speed: 0.5, hold_key: SF_HOLD_KEY_RUN },
        order,
        skills: SfSkills { run: 10.0, jump: 20.0, burden: 0.5, exhausted: 1 },
        patience: params.patience,
        unused: 0,
    };
    let of = |kind| SfCommand { kind, ..all };
    let coded = |kind, code| SfCommand { code, ..of(kind) };
    let alone = |kind| SfCommand { other: 0, ..of(kind) };
    let by_index = SfCommand { motion: SfSlot { command: 5, ..all.motion }, ..of(SF_COMMAND_START) };
    let (walking, playing, held) = (Command::Start(walk), Command::Play(walk), Command::Attach(other, 1));
    let cases = [
        (None, coded(SF_COMMAND_KEYS, SF_KEY_FORWARD | SF_KEY_RUN), Command::Keys(Keys::FORWARD | Keys::RUN)),
        (None, of(SF_COMMAND_DRIVE), Command::Drive(vector)),
        (None, of(SF_COMMAND_START), walking),
        (None, by_index, walking),
        (Some(walking), of(SF_COMMAND_STOP), Command::Stop(walk.command)),
        (Some(walking), of(SF_COMMAND_STOP_ALL), Command::StopAll),
        (None, of(SF_COMMAND_HOLD_RUN), Command::HoldRun(true)),
        (None, of(SF_COMMAND_JUMP), Command::Jump(0.0625)),
        (None, of(SF_COMMAND_PLAY), playing),
        (Some(playing), of(SF_COMMAND_STOP_PLAYING), Command::StopPlaying(walk.command)),
        (None, of(SF_COMMAND_MOVE_TO), Command::Order(Goal::Body(other), params)),
        (None, alone(SF_COMMAND_MOVE_TO), Command::Order(Goal::Position(place), params)),
        (None, of(SF_COMMAND_TURN_TO), Command::Order(Goal::Face(other), params)),
        (None, alone(SF_COMMAND_TURN_TO), Command::Order(Goal::Heading, params)),
        (None, of(SF_COMMAND_STICK_TO), Command::StickTo(other)),
        (None, of(SF_COMMAND_SET_VELOCITY), Command::SetVelocity(vector)),
        (None, of(SF_COMMAND_SET_OMEGA), Command::SetOmega(vector)),
        (None, of(SF_COMMAND_SET_HEADING), Command::SetHeading(0.0625)),
        (None, coded(SF_COMMAND_SET_FLAGS, 0x8000_0400), Command::SetFlags(StateFlags::from_bits_retain(0x8000_0400))),
        (None, of(SF_COMMAND_SET_ETHEREAL), Command::Hook(Hook::Ethereal(true))),
        (None, of(SF_COMMAND_SET_SCALE), Command::SetScale(0.0625)),
        (None, of(SF_COMMAND_SET_FRICTION), Command::SetFriction(0.0625)),
        (None, of(SF_COMMAND_SET_ELASTICITY), Command::SetElasticity(0.0625)),
        (None, of(SF_COMMAND_SET_SKILLS), Command::SetSkills(Some(skills))),
        (None, of(SF_COMMAND_CLEAR_SKILLS), Command::SetSkills(None)),
        (None, coded(SF_COMMAND_SET_PK, SF_PK_LITE), Command::SetPk(PkStatus::PkLite)),
        (None, of(SF_COMMAND_SET_AUTONOMY), Command::SetAutonomy(1)),
        (Some(Command::StickTo(other)), of(SF_COMMAND_TELEPORT), Command::Teleport(place)),
        (None, of(SF_COMMAND_PLACE), Command::Place(place, Placing::scattered(2.0, 5, 7))),
        (None, of(SF_COMMAND_LEAVE_WORLD), Command::LeaveWorld),
        (None, of(SF_COMMAND_ATTACH), held),
        (None, of(SF_COMMAND_ATTACH_AT), Command::AttachAt(other, HoldingPlace { part: 1, frame: place.frame() })),
        (Some(held), of(SF_COMMAND_RELEASE), Command::Release),
    ];
    assert_covers("SF_COMMAND_", cases.iter().map(|case| case.1.kind));
    for (first, given, command) in cases {
        let (mut scene, me) = (scene.clone(), scene.me);
        first.into_iter().for_each(|first| scene.tell(first));
        scene.assert_alike(command, |world| ok(send(world, me, given)), |world| world.command(me, command).unwrap());
    }
}

#[test]
fn a_refusal_is_kept_until_the_next_command() {
    let scene = Scene::new();
    let (twin, jump) = (scene.twin(), SfCommand { kind: SF_COMMAND_JUMP, value: 1.0, ..SfCommand::default() });
    let mut onto_other = SfCommand { kind: SF_COMMAND_PLACE, position: field(85.0, 10.0, 94.0).into(), ..jump };
    onto_other.placing.no_slide = 1;
    let outcomes = [jump, jump, onto_other].map(|command| (send(twin.0, scene.me, command), sf_last_refusal()));
    assert_eq!(outcomes, [(SF_OK, SF_REFUSAL_NONE), (SF_REFUSED, SF_REFUSAL_AIRBORNE), (SF_NO_ROOM, SF_REFUSAL_NONE)]);
}

#[test]
fn a_reported_move_stops_as_short_as_in_rust() {
    let (scene, to) = (Scene::new(), field(86.0, 13.0, 94.0));
    let me = scene.me;
    let short_by = scene.world.clone().move_as_reported(me, to).unwrap();
    assert!(short_by > 0.1);
    let in_c =
        |world| assert_eq!(got(|out| unsafe { sf_body_move_as_reported(world, me.into(), &to.into(), out) }), short_by);
    scene.assert_alike(to, in_c, |world| world.move_as_reported(me, to).map(drop).unwrap());
}
