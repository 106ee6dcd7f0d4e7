//! Places chosen at random. `SUREFOOT_RUNS` and `SUREFOOT_SEED` choose the runs.
#![expect(clippy::print_stdout, reason = "it names the runs that fail")]

use surefoot::{BlockId, Command, Fit, Keys, Kind, Position, Skills, SweepShape, Vec3, World};
use surefoot_nav::{Controls, Follower, LegKind, Options, Status, Target};

use crate::support::*;

/// On the floor of a room, or by a building or an object.
fn somewhere(world: &World, dice: &mut Dice) -> Option<Position> {
    let mut pick = |count: usize| dice.between(0.0, count as f64) as usize;
    let blocks: Vec<_> = world.blocks().filter(|block| block.rooms().count() + block.objects().len() > 0).collect();
    let block = blocks[pick(blocks.len())];
    let faces: Vec<_> = block.faces().skip(if block.objects().is_empty() { 0 } else { 128 }).collect();
    let corner = faces.get(pick(faces.len()))?.corners[0];
    let near = corner + Vec3::new(dice.between(-4.0, 4.0) as f32, dice.between(-4.0, 4.0) as f32, 1.0);
    let cell = if block.is_dungeon() { 0x100 } else { 1 };
    let floor =
        world.floor_under(world.find_cell(Position::new(BlockId::cell(block.id(), cell), near))?, 5.0).ok()??;
    let shape = SweepShape::of_model(&DATS.model(HUMAN).unwrap().unwrap(), 1.0);
    let Ok(Fit::Clear(at)) = world.fit(&shape, floor.position) else { return None };
    // One that is put on a rim may slide off.
    let mut fork = world.clone();
    let body = spawn(&mut fork, Kind::Player, at, Skills::new(0.0, 0.0));
    (floor.is_walkable && fork.body(body).unwrap().is_on_walkable()).then_some(at)
}

#[test]
fn a_follower_gets_wherever_a_wanderer_has_walked() {
    let (mut navigator, first, runs) = (new_navigator(), setting("SUREFOOT_SEED", 0), setting("SUREFOOT_RUNS", 200));
    let mut options = Options::default();
    options.jumps = false;
    let has_failed = |&seed: &u64| {
        let (mut world, mut dice) = (world(), Dice(seed));
        let start = std::iter::repeat_with(|| somewhere(&world, &mut dice)).flatten().next().unwrap();
        let body = spawn(&mut world, Kind::Player, start, Skills::new(dice.between(0.0, 500.0) as f32, 0.0));
        let (mut wandered, mut goal) = (world.clone(), world.body(body).unwrap().position());
        wandered.command(body, Command::Keys(Keys::FORWARD)).unwrap();
        for tick in 0..dice.between(30.0, 900.0) as u32 {
            let now = wandered.body(body).unwrap();
            if !now.is_on_walkable() || now.cells().is_empty() {
                break;
            }
            goal = now.position();
            if tick % 25 == 0 {
                wandered.command(body, Command::SetHeading(dice.between(0.0, 360.0) as f32)).unwrap();
            }
            wandered.step(1.0 / 30.0).unwrap();
        }
        let mut follower = Follower::new(body, Target::Place(goal), Controls::Keys, options);
        let status = follow(&mut world, body, &mut navigator, &mut follower, |world, _| {
            world.advance(dice.between(0.005, 0.15)).unwrap();
        });
        let has_failed = status != Status::Arrived || !is_at(&world, body, goal);
        if has_failed {
            let [start, goal, end] =
                [start, goal, world.body(body).unwrap().position()].map(|at| (at.cell, at.origin.to_string()));
            println!("seed {seed}: from {start:?} to {goal:?}: {status:?} at {end:?}");
        }
        has_failed
    };
    let count = (first..first + runs).filter(has_failed).count() as u64;
    println!("{count} of {runs} failed");
    assert_eq!(count, 0);
}

#[test]
fn a_route_that_is_found_between_any_two_places_can_be_followed() {
    let (mut navigator, first, runs) = (navigator(), setting("SUREFOOT_SEED", 0), setting("SUREFOOT_RUNS", 200));
    let (mut found, mut jumped, mut failed) = (0, 0, 0);
    for seed in first..first + runs {
        let (mut world, mut dice) = (world(), Dice(seed));
        world.retain_blocks(|block| matches!(block.0, 0xA9B4 | 0x8A02));
        let mut places = std::iter::repeat_with(|| somewhere(&world, &mut dice)).flatten();
        let start = places.next().unwrap();
        let goal = places.find(|goal| goal.distance_to(&start) < 80.0).unwrap();
        let skills = Skills::new(dice.between(0.0, 500.0) as f32, dice.between(0.0, 500.0) as f32);
        let body = spawn(&mut world, Kind::Player, start, skills);

        let Ok(route) = navigator.route(&world, body, goal, &Options::default()) else { continue };
        found += 1;
        jumped += u64::from(route.legs.iter().any(|leg| matches!(leg.kind, LegKind::Jump(_))));
        let mut follower = Follower::new(body, Target::Place(goal), Controls::Keys, Options::default());
        let status = follow(&mut world, body, &mut navigator, &mut follower, |world, _| {
            world.advance(dice.between(0.005, 0.15)).unwrap();
        });
        if status != Status::Arrived || !is_at(&world, body, goal) {
            let [start, goal, end] =
                [start, goal, world.body(body).unwrap().position()].map(|at| (at.cell, at.origin.to_string()));
            println!("seed {seed}: from {start:?} to {goal:?}: {status:?} at {end:?}");
            failed += 1;
        }
    }
    println!("of {runs} pairs {found} have a route, {jumped} with a jump; {failed} failed");
    assert!(found > runs / 2 && jumped > 0 && failed == 0);
}
