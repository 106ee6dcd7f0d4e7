//! What a host adds to the geometry: doors, portals, places to avoid, other bodies, budgets and streaming.

use surefoot::{BlockId, BodyDef, BodyId, Command, Kind, Position, Skills, StateFlags, World};
use surefoot_nav::{Controls, Follower, LegKind, Options, Reason, Status, Target};

use crate::support::*;

const SKILLS: Skills = Skills::new(100.0, 100.0);
const GREEN: &str = "0xA9B40007 [10 150 94.005]";

fn player_at(text: &str) -> (World, BodyId) {
    let mut world = world();
    let body = spawn(&mut world, Kind::Player, at(text), SKILLS);
    (world, body)
}

fn east_of(start: Position, metres: f32) -> Position {
    Position::new(start.cell, [start.origin.x + metres, start.origin.y, start.origin.z]).outdoors().unwrap()
}

fn tick(world: &mut World, _: Status) {
    world.step(1.0 / 30.0).unwrap();
}

fn go(
    world: &mut World,
    body: BodyId,
    goal: Position,
    controls: Controls,
    host: impl FnMut(&mut World, Status),
) -> Status {
    let mut follower = Follower::new(body, Target::Place(goal), controls, Options::default());
    follow(world, body, &mut navigator(), &mut follower, host)
}

/// Outside the cottage, with its front door shut, and a place inside.
fn at_the_cottage() -> (World, BodyId, BodyId, Position) {
    let (mut world, body) = player_at("0xA9B40029 [135 20 94.005]");
    let mut door = BodyDef::load(&*DATS, Kind::Door, 0x0200_000B).unwrap().at(at("0xA9B40141 [139.3 14.15 94]"));
    door.flags -= StateFlags::GRAVITY;
    let door = world.spawn(door).unwrap();
    (world, body, door, at("0xA9B40143 [139 10 94.005]"))
}

#[test]
fn a_door_is_a_gate() {
    let ((mut world, body, door, goal), mut options) = (at_the_cottage(), Options::default());
    for prove in [false, true] {
        (options.prove, options.opens_doors) = (prove, true);
        let route = navigator().route(&world, body, goal, &options).unwrap();
        assert!(route.legs.iter().any(|leg| leg.kind == LegKind::Door(door)), "{route:?}");
        options.opens_doors = false;
        let failure = navigator().route(&world, body, goal, &options).unwrap_err();
        assert!(failure.reason == Reason::NoRoute && failure.nearest.distance_to(&goal) < 5.5, "{failure}");
    }
    assert_eq!(go(&mut world.clone(), body, goal, Controls::Keys, tick), Status::GaveUp(Reason::Blocked));
    let status = go(&mut world, body, goal, Controls::Keys, |world, status| {
        if status == Status::AtDoor(door) {
            world.command(door, Command::SetFlags(world.body(door).unwrap().flags() | StateFlags::ETHEREAL)).unwrap();
        }
        tick(world, status);
    });
    assert!(status == Status::Arrived && is_at(&world, body, goal));
}

#[test]
fn a_portal_leads_into_the_dungeon() {
    let ((mut world, body), mut navigator) = (player_at(GREEN), navigator());
    let (exit, goal) = (at("0x8A020100 [10 -60 -11.995]"), at("0x8A020123 [40 -84 -11.995]"));
    let (portal, mut options) = (navigator.add_portal(east_of(at(GREEN), 20.0), exit), Options::default());
    options.prove = true;
    let route = navigator.route(&world, body, goal, &options).unwrap();
    assert_eq!(route.legs.iter().filter(|leg| leg.kind == LegKind::Portal(portal)).count(), 1);
    assert!((85.0..95.0).contains(&route.length()), "{}", route.length());
    let mut follower = Follower::new(body, Target::Place(goal), Controls::Keys, options);
    let status = follow(&mut world, body, &mut navigator, &mut follower, |world, status| {
        if status == Status::AtPortal(portal) {
            world.command(body, Command::Teleport(exit)).unwrap();
        }
        tick(world, status);
    });
    assert!(status == Status::Arrived && is_at(&world, body, goal));
}

#[test]
fn a_route_keeps_out_of_a_place_to_avoid() {
    let ((mut world, body), mut navigator) = (player_at(GREEN), navigator());
    let (lair, goal, mut nearest) = (east_of(at(GREEN), 15.0), east_of(at(GREEN), 30.0), f32::MAX);
    navigator.set_avoided(&[(lair, 6.0)]);
    let mut follower = Follower::new(body, Target::Place(goal), Controls::Keys, Options::default());
    let status = follow(&mut world.clone(), body, &mut navigator, &mut follower, |world, status| {
        let distance = world.body(body).unwrap().position().distance_to(&lair);
        nearest = if distance < nearest { distance } else { nearest };
        tick(world, status);
    });
    assert!(status == Status::Arrived && nearest > 5.0, "{status:?}, {nearest}");
    navigator.set_avoided(&[]);
    tick(&mut world, status);
    assert!(navigator.route(&world, body, goal, &Options::default()).unwrap().length() < 30.1);
}

#[test]
fn a_follower_goes_round_creatures_and_gives_up_when_they_fill_the_way() {
    for (kind, controls) in [(Kind::Player, Controls::Keys), (Kind::Creature, Controls::Orders)] {
        let mut world = world();
        let (body, goal) = (spawn(&mut world, kind, at(GREEN), SKILLS), east_of(at(GREEN), 20.0));
        for y in [149.0, 150.0, 151.0] {
            spawn(&mut world, Kind::Creature, at(&format!("0xA9B40007 [20 {y} 94.005]")), SKILLS);
        }
        assert_eq!(go(&mut world, body, goal, controls, tick), Status::Arrived);
        assert!(world.time() < 10.0, "{controls:?} took {} s", world.time());

        let body = spawn(&mut world, kind, at("0xA9B40029 [135 20 94.005]"), SKILLS);
        spawn(&mut world, Kind::Creature, at("0xA9B40141 [139.3 14.15 94.005]"), SKILLS);
        let status = go(&mut world, body, at("0xA9B40143 [139 10 94.005]"), controls, tick);
        assert_eq!(status, Status::GaveUp(Reason::Blocked));
    }
}

#[test]
fn a_follower_that_is_pushed_off_plans_again() {
    let ((mut world, body), goal) = (player_at("0x8A020100 [10 -60 -11.995]"), at("0x8A020123 [40 -84 -11.995]"));
    let mut push = Some(Command::Teleport(at("0x8A020137 [56 -46.5 -11.995]")));
    let status = go(&mut world, body, goal, Controls::Keys, |world, status| {
        if let Some(push) = push.take_if(|_| world.time() > 3.0) {
            world.command(body, push).unwrap();
        }
        tick(world, status);
    });
    assert!(push.is_none() && status == Status::Arrived && is_at(&world, body, goal));
}

#[test]
fn a_monster_catches_a_player_that_flees_round_corners() {
    let ((mut world, player), mut navigator) = (player_at("0x8A020100 [14 -60 -11.995]"), navigator());
    let monster = spawn(&mut world, Kind::Creature, at("0x8A020100 [10 -60 -11.995]"), Skills::new(50.0, 0.0));
    let goal = at("0x8A020123 [40 -84 -11.995]");
    let (mut fleeing, mut own) =
        (Follower::new(player, Target::Place(goal), Controls::Keys, Options::default()), navigator.clone());
    let mut chasing = Follower::new(monster, Target::Body(player), Controls::Orders, Options::default());
    let status = follow(&mut world, monster, &mut navigator, &mut chasing, |world, status| {
        fleeing.update(&mut own, world).command.map(|command| world.command(player, command));
        tick(world, status);
    });
    assert!(status == Status::Arrived && is_at(&world, player, goal), "{status:?}");
    assert!(world.body(monster).unwrap().cylinder_distance(world.body(player).unwrap()) <= 0.5);
    assert!(world.time() < 30.0, "{}", world.time());
}

#[test]
fn a_small_budget_is_spent_and_the_same_route_comes_in_the_end() {
    let pair = Pair::all().into_iter().find(|pair| pair.name == "dungeon-down-the-shaft").unwrap();
    let ((world, body, goal), mut sliced, mut options) =
        (pair.set_up(Kind::Player, 0.0), new_navigator(), Options::default());
    let whole = navigator().route(&world, body, goal, &options);
    options.budget = 500;
    let mut answers = std::iter::repeat_with(|| sliced.route(&world, body, goal, &options)).take(5000).enumerate();
    let (calls, answer) =
        answers.find(|(_, answer)| !matches!(answer, Err(it) if it.reason == Reason::BudgetSpent)).unwrap();
    assert!(calls > 20 && answer.is_ok() && answer == whole);
}

#[test]
fn a_block_can_be_baked_on_another_thread_and_is_forgotten_when_it_is_dropped() {
    let ((mut world, body), mut navigator, town) = (player_at(GREEN), new_navigator(), BlockId(0xA9B4));
    let mut stale = navigator.baker(&world, town).unwrap();
    assert!(stale.work(u32::MAX));
    navigator.forget(town);
    navigator.insert(stale);
    let mut baker = navigator.baker(&world, town).unwrap();
    assert!(!baker.work(100));
    navigator.insert(std::thread::spawn(move || baker.work(u32::MAX).then_some(baker)).join().unwrap().unwrap());
    assert!(navigator.baker(&world, town).is_none() && (1..2_000_000).contains(&navigator.bytes()));
    let mut options = Options::default();
    options.budget = 0;
    assert!(navigator.route(&world, body, east_of(at(GREEN), 30.0), &options).is_ok());
    world.drop_block(town);
    assert_eq!(navigator.route(&world, body, at(GREEN), &options).unwrap_err().reason, Reason::NoStart);
    assert_eq!(navigator.bytes(), 0);
}

#[test]
fn a_goal_that_is_no_place_is_refused() {
    let (world, body) = player_at(GREEN);
    let cell = at(GREEN).cell;
    for goal in [
        Position::default(),
        Position::new(cell, [f32::NAN; 3]),
        Position::new(cell, [1e30; 3]),
        Position::new(cell, [10.0, 150.0, 500.0]),
    ] {
        assert_eq!(navigator().route(&world, body, goal, &Options::default()).unwrap_err().reason, Reason::NoGoal);
    }
}

#[test]
fn a_monster_crosses_open_ground_on_one_order() {
    let (mut world, mut navigator, mut orders) = (world(), navigator(), 0);
    let (start, goal) = (at("0xA9B4002E [126.1 129.7 94.005]").facing(270.0), at("0xA9B40036 [160 130 94.005]"));
    let body = spawn(&mut world, Kind::Creature, start, SKILLS);
    let mut follower = Follower::new(body, Target::Place(goal), Controls::Orders, Options::default());
    while world.body(body).unwrap().position().distance_to(&goal) > 1.0 && world.time() < 20.0 {
        if let Some(command) = follower.update(&mut navigator, &world).command {
            world.command(body, command).unwrap();
            orders += 1;
        }
        tick(&mut world, Status::Moving);
    }
    assert!(orders == 1 && world.time() < 10.0, "{orders} orders in {} s", world.time());
}
