//! What a server's game rules ask. Each answer is checked against what the world then does.

use surefoot::geometry::Hook;
use surefoot::observe::Obstacle;
use surefoot::*;

use crate::support::{DATS, DT, synthetic_world};
use crate::world::fixtures::*;

const ATTACK: MotionCommand = MotionCommand(0x1000_0063);

fn spawn(world: &mut World, kind: Kind, setup: u32, x: f32) -> BodyId {
    let def = BodyDef::load(&*DATS, kind, setup).unwrap().with_skills(Skills::new(200.0, 0.0));
    let body = world.spawn(def.at(in_field(x, 50.0, 0.0))).unwrap();
    step(world, 25);
    body
}

#[test]
fn a_motions_length_and_hooks_are_known_before_it_plays() {
    let motions =
        [(0x21, ATTACK, 1.0), (0x21, ATTACK, 2.5), (0x21, MotionCommand::DEAD, 1.0), (0x20, MotionCommand::ON, 1.0)];
    for (setup, command, speed) in motions {
        let (mut world, motion) = (field(), Slot::new(command, speed));
        let body = spawn(&mut world, Kind::Creature, 0x0200_0000 + setup, 50.0);
        let timing = world.body(body).unwrap().timing(motion).unwrap();
        assert!(!world.body(body).unwrap().is_animating());
        world.command(body, Command::Play(motion)).unwrap();
        let (mut seconds, mut hooks) = (0.0, Vec::new());
        while world.body(body).unwrap().is_animating() {
            forget_events(&mut world);
            world.step(0.001).unwrap();
            seconds += 0.001;
            let is_open = world.body(body).unwrap().flags().contains(StateFlags::ETHEREAL) && hooks.is_empty();
            let struck = told(&world, body)
                .into_iter()
                .filter_map(|kind| if let EventKind::Hook(hook) = kind { Some(hook) } else { None });
            hooks.extend(struck.chain(is_open.then_some(Hook::Ethereal(true))).map(|hook| (seconds, hook)));
        }
        assert_between(timing.seconds, seconds - 0.002, seconds + 0.002);
        assert_eq!((hooks.len(), timing.hooks.len()), if command == MotionCommand::DEAD { (0, 0) } else { (1, 1) });
        assert!(hooks.iter().zip(&timing.hooks).all(|(a, b)| a.1 == b.1 && (a.0 - b.0).abs() < 0.002));
    }
    let mut world = field();
    let human = spawn(&mut world, Kind::Player, 0x0200_0001, 50.0);
    assert_eq!(world.body(human).unwrap().timing(Slot::new(ATTACK, 1.0)), None);
}

#[test]
fn the_swinging_door_lets_a_walker_by_only_while_it_is_open() {
    let mut world = field();
    let door = spawn(&mut world, Kind::Door, 0x0200_0020, 50.0);
    let walker = stand(&mut world, Kind::Player, 50.0, 48.0);
    for (motion, is_open) in [(MotionCommand::ON, true), (MotionCommand::OFF, false)] {
        world.command(door, Command::Play(Slot::new(motion, 1.0))).unwrap();
        step(&mut world, 30);
        assert_eq!(world.sweep_body(walker, in_field(50.0, 52.0, 0.0)).unwrap().position.origin.y > 51.9, is_open);
    }
}

#[test]
fn the_speeds_are_those_at_which_it_moves() {
    let mut world = field();
    let me = spawn(&mut world, Kind::Creature, 0x0200_0001, 50.0);
    world.command(me, Command::SetScale(1.25)).unwrap();
    let speeds = world.body(me).unwrap().speeds();
    let mut change_in = |keys, ticks| {
        world.command(me, Command::Keys(keys)).unwrap();
        step(&mut world, 25);
        let before = world.body(me).unwrap().position();
        step(&mut world, ticks);
        let (after, seconds) = (world.body(me).unwrap().position(), ticks as f32 * DT as f32);
        (before.distance_to(&after) / seconds, (after.heading() - before.heading()) / seconds)
    };
    assert_between(change_in(Keys::FORWARD, 150).0 / speeds.walk, 0.99, 1.01);
    assert_between(change_in(Keys::FORWARD | Keys::RUN, 150).0 / speeds.run, 0.99, 1.01);
    assert_between(change_in(Keys::TURN_RIGHT, 75).1 / speeds.turn, 0.98, 1.02);
}

#[test]
fn size_range_and_touch() {
    let mut world = field();
    let [me, other] = [50.0, 53.0].map(|x| stand(&mut world, Kind::Creature, x, 50.0));
    world.command(other, Command::SetScale(2.0)).unwrap();
    let [a, b] = [me, other].map(|id| world.body(id).unwrap());
    assert_eq!((b.radius(), b.height()), (1.358, 3.67));
    assert_between(a.cylinder_distance(b), 0.962, 0.964);
    assert_eq!(world.are_touching(me, other), Ok(false));
    world.command(me, Command::Drive(Vec3::new(2.0, 0.0, 0.0))).unwrap();
    world.command(other, Command::SetFlags(StateFlags::ETHEREAL)).unwrap();
    step(&mut world, 25);
    assert_eq!((world.are_touching(me, other), world.are_touching(me, me)), (Ok(true), Ok(false)));
}

#[test]
fn a_fit_names_the_right_room_or_what_is_in_the_way() {
    let mut world = synthetic_world();
    let shape = SweepShape::of_model(&human(Kind::Player).model, 1.0);
    let at = |x, y, z| Position::new(CellId(0x8A02_0100), [x, y, z]);
    let Ok(Fit::Clear(right)) = world.fit(&shape, at(80.16, -79.02, -12.0)) else { panic!() };
    let me = world.spawn(human(Kind::Creature).at(right)).unwrap();
    assert_eq!(
        (world.body(me).unwrap().presence(), world.body(me).unwrap().position().cell),
        (Presence::InWorld, right.cell)
    );
    assert_eq!(world.fit(&shape, right), Ok(Fit::Blocked(Obstacle::Body(me))));
    assert_eq!(world.fit(&world.sweep_start(me).unwrap().0, right), Ok(Fit::Clear(right)));
    assert_eq!(world.fit(&shape, at(10.0, -60.0, 30.0)), Ok(Fit::NoCell));
    assert!(matches!(world.fit(&shape, at(66.0, -72.0, -12.0)), Ok(Fit::Blocked(Obstacle::Room(_)))));
    let hillside = world.locate(Location::Ground(Position::new(CellId(0xAAB3_0001), [30.0, 40.0, 0.0]))).unwrap();
    assert_eq!(world.fit(&shape, hillside), Ok(Fit::Clear(hillside)));
}

#[test]
fn what_is_seen_from_a_cell() {
    let mut world = synthetic_world();
    let places =
        [(0x8A02_0100, [10.0, -60.0, -12.0]), (0x8A02_0108, [91.8, -58.8, -12.0]), (0xA9B4_0019, [84.0, 7.0, 94.0])];
    let [near, far, outside] = places
        .map(|(cell, origin)| world.spawn(human(Kind::Creature).at(Position::new(CellId(cell), origin))).unwrap());
    let seen = |cell| world.visible_bodies(CellId(cell)).map(|body| body.id()).collect::<Vec<_>>();
    assert_eq!([0x8A02_0101, 0x8A02_0108, 0xAAB4_0040, 0xA9B4_0141].map(seen), [[near], [far], [outside], [outside]]);
    assert!(world.visible_cells(CellId(0xA9B4_0019)).contains(&CellId(0xA9B4_0141)));
    assert_eq!(world.visible_cells(CellId(0x0101_0001)), []);
}

#[test]
fn ground_water_and_dungeons() {
    let mut def = geometry::BlockDef::new(FIELD);
    let mut shore = geometry::Terrain::from_fn(|x, _| x / 10.0);
    shore.words[..2].fill([geometry::Terrain::WATER; 9]);
    def.terrain = Some(shore);
    let world = world_of([geometry::Block::new(def).unwrap()]);
    let [wet, dry] = [10.0, 100.0].map(|x| world.ground_at(in_field(x, 50.0, 77.0)).unwrap());
    assert_eq!((wet.water_depth, dry.water_depth, wet.is_sea), (0.9, 0.0, false));
    assert_between(dry.height, 9.999, 10.001);
    assert_eq!(world.ground_at(in_field(300.0, 50.0, 0.0)), None);
    assert_eq!(
        Vec::from_iter(synthetic_world().blocks().filter(|it| it.is_dungeon()).map(|it| it.id())),
        [BlockId(0x8A02)]
    );
}

#[test]
fn an_aimed_missile_hits_a_runner() {
    for (trajectory, gravity) in [(Trajectory::Flat, StateFlags::empty()), (Trajectory::Arc, StateFlags::GRAVITY)] {
        let (mut world, from) = (field(), in_field(20.0, 20.0, 1.5));
        let runner = stand(&mut world, Kind::Creature, 60.0, 20.0);
        drive(&mut world, runner, 8.0);
        let aim =
            |speed| world.aim(from, in_field(60.0, 20.0, 1.3), Vec3::new(0.0, 8.0, 0.0), speed, trajectory).unwrap();
        assert_eq!([aim(7.0), aim(60.0)], [None, None]);
        let (launch, mut arrow) = (aim(20.0).unwrap(), ball(0.1).at(from));
        (arrow.flags, arrow.velocity) =
            (StateFlags::MISSILE | StateFlags::REPORT_COLLISIONS | gravity, launch.velocity);
        let arrow = world.spawn(arrow).unwrap();
        step(&mut world, (f64::from(launch.seconds) / DT) as u32 + 1);
        assert!(
            told(&world, arrow).iter().any(|kind| matches!(kind, EventKind::Struck { other, .. } if *other == runner))
        );
    }
}

#[test]
fn a_mask_drops_footsteps_and_changes_nothing_else() {
    let [all, some] = [EventMask::all(), !EventMask::SOUND_HOOKS].map(|mask| {
        let mut world = field();
        world.set_event_mask(mask);
        let me = spawn(&mut world, Kind::Creature, 0x0200_0021, 50.0);
        [Command::Play(Slot::new(ATTACK, 1.0)), Command::move_to(in_field(50.0, 60.0, 0.0))].into_iter().for_each(
            |command| {
                world.command(me, command).unwrap();
                step(&mut world, 150);
            },
        );
        world
    });
    let others = all.events().iter().filter(|event| !matches!(event.kind, EventKind::Hook(Hook::Host { kind: 2, .. })));
    assert!(others.eq(some.events()) && some.events().len() < all.events().len() && some.hash() == all.hash());
}

#[test]
fn an_order_with_patience_gives_up_at_a_wall_and_not_on_its_way() {
    for (y, outcome) in [(70.0, EventKind::OrderFailed(MotionRefusal::NoProgress)), (20.0, EventKind::OrderDone)] {
        let (mut world, mut params) = (walled_field(), MoveParams::default());
        let me = spawn(&mut world, Kind::Creature, 0x0200_0001, 60.0);
        params.patience = 1.0;
        world.command(me, Command::Order(Goal::Position(in_field(60.0, y, 0.0)), params)).unwrap();
        step(&mut world, 200);
        assert!(told(&world, me).contains(&outcome) && !world.body(me).unwrap().has_order());
    }
}
