use surefoot::geometry::{Model, ModelDef};
use surefoot::{Barrier, Keys, MotionCommand, PkStatus, Placing, Rule, Stamps, StateFlags, Vec3};

use super::network::movements;
use super::*;
use crate::body::*;
use crate::model::sf_model_walker;
use crate::motion::{SF_MOTION_RUN_FORWARD, SF_MOTION_TURN_RIGHT};
use crate::spawn::*;
use crate::value::SfFrame;
use crate::world::*;

pub(super) fn default_def() -> SfBodyDef {
    got(|out| unsafe { sf_body_def_default(out, size_of::<SfBodyDef>()) })
}

#[test]
fn every_field_of_a_definition_counts_as_in_rust() {
    let (scene, at) = (Scene::new(), field(80.0, 7.0, 95.0).facing(30.0));
    let plain = SfBodyDef { kind: SF_KIND_PLAYER, object_id: 3, setup: HUMAN, position: at.into(), ..default_def() };
    let model = got(|out| unsafe { sf_model_walker(0.5, 2.0, out) });
    let walker = BodyDef::new(Kind::Door, Model::new(ModelDef::walker(0.5, 2.0)).unwrap());
    let (me, crowded, stamps) = (scene.me, field(85.0, 10.0, 94.0), Stamps { state: 3, ..Stamps::default() });
    let [(given, movement), ..] = movements();

    let mut cases = vec![(SfBodyDef { kind: SF_KIND_DOOR, model, ..default_def() }, walker)];
    let mut case = |in_c: &dyn Fn(&mut SfBodyDef), in_rust: &dyn Fn(&mut BodyDef)| {
        let mut pair = (plain, human(Kind::Player, 3, at));
        in_c(&mut pair.0);
        in_rust(&mut pair.1);
        cases.push(pair);
    };
    case(&|_| (), &|_| ());
    case(&|it| it.flags = SF_FLAG_SLEDDING, &|it| it.flags = StateFlags::SLEDDING);
    case(&|it| (it.scale, it.friction) = (2.0, 0.5), &|it| (it.scale, it.friction) = (2.0, 0.5));
    case(&|it| it.elasticity = 0.01, &|it| it.elasticity = 0.01);
    case(&|it| (it.velocity.x, it.omega.z) = (1.0, 1.0), &|it| (it.velocity, it.omega) = (Vec3::X, Vec3::Z));
    case(&|it| it.pk = SF_PK_FULL, &|it| it.pk = PkStatus::Pk);
    case(&|it| it.pk = SF_PK_IMPENETRABLE, &|it| it.pk = PkStatus::Impenetrable);
    case(&|it| it.bypasses_barriers = 1, &|it| it.bypasses_barriers = true);
    case(&|it| it.ignores_creatures = 1, &|it| it.ignores_creatures = true);
    case(&|it| it.missile_target = me.into(), &|it| it.missile_target = Some(me));
    case(&|it| (it.has_placement, it.placement) = (1, 7), &|it| it.placement = Some(7));
    case(&|it| it.stamps.state = 3, &|it| it.stamps = stamps);
    case(&|it| it.movement = given, &|it| it.movement = Some((Some(MotionCommand::NON_COMBAT), movement.clone())));
    case(&|it| (it.position, it.placing.no_slide, it.may_wait) = (crowded.into(), 1, 1), &|it| {
        (it.position, it.placing, it.must_fit) = (Some(crowded), Placing::exact(), false);
    });
    case(&|it| (it.setup, it.motion_table) = (0x0200_0002, 0x0900_0001), &|it| {
        it.model = surefoot_dat::embedded().model(0x0200_0002).unwrap().unwrap();
    });
    for (index, (given, def)) in cases.into_iter().enumerate() {
        let in_c = |world| ok(unsafe { sf_body_spawn(world, &given, size_of::<SfBodyDef>(), &mut 0) });
        scene.clone().assert_alike(index, in_c, |world| world.spawn(def).map(drop).unwrap());
    }
}

#[test]
fn a_body_reads_as_it_does_in_rust() {
    let mut scene = Scene::new();
    scene.tell(Command::Keys(Keys::FORWARD | Keys::RUN | Keys::TURN_RIGHT));
    scene.tell(Command::SetOmega(Vec3::Z));
    scene.world.command(scene.other, Command::Attach(scene.me, 1)).unwrap();
    (0..25).for_each(|_| scene.world.advance(0.02).map(drop).unwrap());
    scene.tell(Command::Keys(Keys::FORWARD | Keys::RUN | Keys::TURN_RIGHT | Keys::JUMP));
    (0..4).for_each(|_| scene.world.advance(0.02).map(drop).unwrap());
    let (twin, body) = (scene.twin(), scene.world.body(scene.me).unwrap());

    let (ids, mut states) = ([scene.me, scene.other].map(u64::from), [SfBodyState::default(); 2]);
    assert_eq!(listed(|out, room, count| unsafe { sf_world_bodies(twin.0, out, room, count) }), ids);
    ok(unsafe { sf_bodies_read(twin.0, ids.as_ptr(), 2, states.as_mut_ptr(), size_of::<SfBodyState>(), 2) });
    let expected = SfBodyState {
        body: ids[0],
        holder: 0,
        object_id: 1,
        kind: SF_KIND_PLAYER,
        status: SF_BODY_IN_WORLD | SF_BODY_IN_CONTACT | SF_BODY_ON_WALKABLE | SF_BODY_ACTIVE | SF_BODY_CHARGING,
        flags: body.flags().bits(),
        scale: 1.0,
        jump_charge: body.jump_charge().unwrap(),
        position: body.position().into(),
        blended: body.blended(scene.world.blend_share()).into(),
        velocity: body.velocity().into(),
        achieved_velocity: body.achieved_velocity().into(),
        omega: body.omega().into(),
        contact_plane: body.contact_plane().unwrap().into(),
        stamps: body.stamps().into(),
        setup: HUMAN,
        sliding_normal: Vec3::ZERO.into(),
    };
    assert_ne!(expected.position, expected.blended);
    assert_eq!((states[0], states[1].holder), (expected, ids[0]));

    let pose = listed(|out, room, count| unsafe { sf_body_pose(twin.0, ids[0], out, room, count) });
    assert_eq!(pose, body.pose().iter().map(|&frame| frame.into()).collect::<Vec<SfFrame>>());
    let motion = got(|out| unsafe { sf_body_motion(twin.0, ids[0], out) });
    assert_eq!([motion.forward.command, motion.turn.command], [SF_MOTION_RUN_FORWARD, SF_MOTION_TURN_RIGHT]);
    assert_eq!(motion.to_engine().ok().as_ref(), body.motion());
}

#[test]
fn a_body_wedged_between_a_creature_and_a_ceiling_is_on_an_invented_floor() {
    let mut scene = Scene::new();
    let (me, at) = (scene.me, |x, y, z| Position::new(CellId(0x8A02_0108), [x, y, z]));
    let hangs = |scene: &Scene| {
        let twin = scene.twin();
        got(|out| unsafe { sf_body_on_invented_floor(twin.0, me.into(), out) })
    };
    assert_eq!(hangs(&scene), 0);
    scene.world.load_around(&surefoot_dat::embedded(), CellId(0x8A02_0108).block(), 0).unwrap();
    scene.world.command(scene.other, Command::Teleport(at(94.0, -58.7, -12.0))).unwrap();
    scene.tell(Command::Teleport(at(93.398, -58.91, -10.4)));
    scene.run(50);
    assert_eq!((scene.world.body(me).unwrap().is_on_invented_floor(), hangs(&scene)), (true, 1));
}

#[test]
fn rules_and_barriers_are_set_as_in_rust() {
    let mut scene = Scene::new();
    for &rule in Rule::ALL.iter() {
        let (name, value) = (std::ffi::CString::new(rule.name()).unwrap(), scene.world.rules().get(rule));
        let twin = scene.twin();
        assert_eq!(got(|out| unsafe { sf_world_rule(twin.0, name.as_ptr(), out) }), value, "{rule:?}");
    }
    let in_rust = |world: &mut World| world.set_rules(world.rules().clone().with(Rule::Gravity, -5.0).unwrap());
    scene.clone().assert_alike(
        "gravity",
        |world| ok(unsafe { sf_world_set_rule(world, c"gravity".as_ptr(), -5.0) }),
        in_rust,
    );

    scene.world.set_barrier(9, Barrier::Admits(vec![7]));
    let guests = Barrier::Admits(vec![1, 2]);
    for (kind, barrier) in
        [(SF_BARRIER_OPEN, Barrier::Open), (SF_BARRIER_GUESTS, guests), (SF_BARRIER_UNKNOWN, Barrier::Unknown)]
    {
        let in_c = |world| ok(unsafe { sf_world_set_barrier(world, 9, kind, [1, 2].as_ptr(), 2) });
        scene.clone().assert_alike(kind, in_c, |world| world.set_barrier(9, barrier));
    }
}
