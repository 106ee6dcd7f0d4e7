//! No honest player is called a cheat. `SUREFOOT_REPORTS` and `SUREFOOT_SEED` make the run longer, or another.
#![expect(clippy::print_stdout, reason = "it gives the figures of docs/referee.md")]

use std::time::Duration;

use surefoot::referee::Verdict;
use surefoot::*;

use super::game::*;
use crate::support::{DATS, HUMAN, synthetic_world};

/// A place on the ground in the town, the dungeon or the hills.
fn somewhere(world: &World, dice: &mut Dice) -> Option<Position> {
    let block = BlockId(dice.pick(&[0xA9B4, 0xA9B4, 0xA9B4, 0x8A02, 0x8A02, 0x8A02, 0xAAB3, 0xAAB4, 0xA9B3]));
    let (x, y) = (dice.between(5.0, 187.0) as f32, dice.between(5.0, 110.0) as f32);
    let over = match block.0 {
        0x8A02 => world.find_cell(Position::new(block.cell(0x100), [x, -y, -11.0]))?,
        _ => world.locate(Location::Ground(Position::new(block.cell(1), [x, y, 0.0]))).ok()?,
    };
    let floor = world.floor_under(over, 5.0).ok()??.position.facing(dice.between(0.0, 360.0) as f32);
    let shape = SweepShape::of_model(&DATS.model(HUMAN).unwrap().unwrap(), 1.0);
    matches!(world.fit(&shape, floor), Ok(Fit::Clear(_))).then_some(floor)
}

fn random_keys(dice: &mut Dice, restlessness: f64) -> Keys {
    let mut some = |chance: f64, keys: &[Keys]| if dice.share() < chance { dice.pick(keys) } else { Keys::empty() };
    some(0.9, &[Keys::FORWARD, Keys::FORWARD, Keys::FORWARD, Keys::FORWARD, Keys::BACKWARD])
        | some(0.9, &[Keys::RUN])
        | some(restlessness, &[Keys::TURN_LEFT, Keys::TURN_RIGHT])
        | some(restlessness / 2.0, &[Keys::SIDESTEP_LEFT, Keys::SIDESTEP_RIGHT])
        | some(0.3, &[Keys::JUMP])
}

/// A minute of play, with random skills, frame rate and habits, and at times among creatures.
fn play(seed: u64) -> Game {
    let (mut world, mut dice) = (synthetic_world(), Dice(seed));
    let start = std::iter::repeat_with(|| somewhere(&world, &mut dice)).flatten().next().unwrap();
    let skills =
        Skills::new(dice.pick(&[0.0, 100.0, 100.0, 300.0, 500.0]), dice.pick(&[0.0, 100.0, 100.0, 300.0, 500.0]));
    for _ in 0..dice.pick(&[0, 0, 3]) {
        let near = start.origin + Vec3::new(dice.between(-6.0, 6.0) as f32, dice.between(-6.0, 6.0) as f32, 0.0);
        let creature = BodyDef::load(&*DATS, Kind::Creature, HUMAN).unwrap();
        if let Ok(creature) = world.spawn(creature.at(Position { origin: near, ..start }))
            && world.body(creature).unwrap().position().distance_to(&start) < 1.5
        {
            world.remove(creature).unwrap();
        }
    }
    let mut game = Game::in_world(world, start, skills, seed);
    let (frame, longest, restlessness) =
        (dice.pick(&[0.007, 0.0167, 0.0167, 0.034, 0.05]), dice.pick(&[0.5, 2.0, 4.0]), dice.pick(&[0.1, 0.5]));
    while game.time < 60.0 && game.client.body(game.me).unwrap().presence() == Presence::InWorld {
        let (keys, until) = (random_keys(&mut dice, restlessness), game.time + dice.between(0.05, longest));
        while game.time < until {
            let hitch = if dice.share() < 0.002 { dice.between(0.05, 0.2) } else { 0.0 };
            game.frame(keys, frame * dice.between(0.9, 1.1) + hitch);
        }
    }
    game
}

#[test]
fn random_play_over_a_rough_network_raises_no_alarm_and_gives_its_landings() {
    let setting = |name, default: u64| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let (mut alarms, mut costs, mut errors, mut unknown) = (Vec::new(), Vec::<Duration>::new(), Vec::new(), 0);
    for seed in setting("SUREFOOT_SEED", 1) * 1_000_000.. {
        let game = play(seed);
        let count = game.heard.iter().take_while(|heard| heard.judgement.verdict == Verdict::Honest).count();
        match game.heard.get(count) {
            // It has run off the edge of the synthetic world.
            Some(heard) if heard.judgement.verdict == Verdict::Unknown => unknown += 1,
            Some(heard) => alarms.push(format!("seed {seed}, {:.2} s: {:?}", heard.time, heard.judgement)),
            None => {}
        }
        costs.extend(&game.costs[..count]);
        errors.extend(game.heard[..count].array_windows().filter_map(|[before, heard]| {
            let (truth, ours) = (heard.true_landing.filter(|&speed| speed > 2.0)?, heard.judgement.landing);
            let ends_jump = matches!(before.report, ClientReport::Jump { .. }) && !heard.follows_loss;
            Some((truth, ends_jump, (truth + ours.map_or(0.0, |landing| landing.velocity.z)).abs()))
        }));
        if costs.len() as u64 >= setting("SUREFOOT_REPORTS", 10_000) {
            break;
        }
    }
    let (count, most) = (costs.len(), costs.iter().max().unwrap());
    println!("{count} reports, {} alarms, {unknown} games left the world", alarms.len());
    println!("{:?} a report, {most:?} at most", costs.iter().sum::<Duration>() / count as u32);
    let share_within = |name: &str, least: f32, only_jumps: bool| {
        let among = errors.iter().filter(|&&(truth, ends_jump, _)| truth > least && (ends_jump || !only_jumps));
        let (good, all) = (among.clone().filter(|error| error.2 <= 0.5).count(), among.count());
        println!("landings within 0.5 m/s, {name}: {good} of {all}");
        good as f32 / all as f32
    };
    // No report tells of a skip over a crest, or of how a steep face was met, so only a jump's landing can be exact.
    let jumps = share_within("at the end of a reported jump", 2.0, true);
    let (all, damaging) = (share_within("of all", 2.0, false), share_within("of those that hurt", 15.75, false));
    assert!(alarms.is_empty(), "{}", alarms.join("\n"));
    assert!(jumps > 0.95 && all > 0.8 && damaging > 0.8);
}
