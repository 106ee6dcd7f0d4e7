//! `SUREFOOT_RUNS` and `SUREFOOT_SEED` make the runs more, or others.
#![expect(clippy::print_stdout, reason = "it gives the figures of docs/routes.md")]

use surefoot::Kind;
use surefoot_nav::{Controls, Follower, Options, Status, Target};

use crate::support::*;

fn failures(controls: Controls, pairs: &[Pair]) -> usize {
    let (mut navigator, runs, first) = (navigator(), setting("SUREFOOT_RUNS", 200), setting("SUREFOOT_SEED", 0));
    let mut seconds = 0.0;
    let has_failed = |&seed: &u64| {
        let (pair, mut dice) = (&pairs[seed as usize % pairs.len()], Dice(seed));
        let kind = if controls == Controls::Keys { Kind::Player } else { Kind::Creature };
        let (mut world, body, goal) = pair.set_up(kind, dice.between(0.0, 360.0) as f32);
        world.set_local_player(Some(body).filter(|_| controls == Controls::Keys)).unwrap();
        // Some clients are steady, at any rate, and others are not.
        let steady = dice.between(0.005, 0.15);
        let (least, most) = if dice.between(0.0, 1.0) < 0.3 { (steady, steady) } else { (0.005, 0.15) };
        let mut follower = Follower::new(body, Target::Place(goal), controls, Options::default());
        let status = follow(&mut world, body, &mut navigator, &mut follower, |world, _| match controls {
            Controls::Keys => _ = world.advance(dice.between(least, most)).unwrap(),
            _ => world.step(1.0 / 30.0).unwrap(),
        });
        seconds += world.time();
        (0..30).for_each(|_| world.step(1.0 / 30.0).unwrap());
        let has_failed = status != Status::Arrived || !is_at(&world, body, goal);
        if has_failed {
            println!("seed {seed}, {}, {most:.3} s: {status:?} at {}", pair.name, world.body(body).unwrap().position());
        }
        has_failed
    };
    let count = (first..first + runs).filter(has_failed).count();
    println!("{controls:?}: {count} of {runs} runs failed; a run took {:.1} s", seconds / runs as f64);
    count * 1000 / runs as usize
}

#[test]
fn a_player_arrives_by_keys_with_frames_of_5_to_150_ms() {
    let pairs: Vec<_> = Pair::all().into_iter().filter(|pair| pair.reachable).collect();
    assert_eq!(failures(Controls::Keys, &pairs), 0, "in a thousand");
}

#[test]
fn a_monster_arrives_by_orders() {
    let pairs: Vec<_> = Pair::all().into_iter().filter(|pair| pair.reachable && !pair.needs_jump()).collect();
    assert_eq!(failures(Controls::Orders, &pairs), 0, "in a thousand");
}
