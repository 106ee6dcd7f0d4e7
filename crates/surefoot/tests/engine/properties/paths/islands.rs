//! Threads step the town and the dungeon apart, whatever passes between them.

use std::panic::catch_unwind;

use surefoot::audit::{PLANTED, Shortcut, was_used};
use surefoot::{BlockId, Command, Input, Kind, Position, Reply, Vec3};

use super::super::script::{FIXTURES, ROOMS};
use super::Tally;
use super::abreast::Abreast;
use super::dice::for_each_seed;
use super::throng::Throng;
use crate::support::{DT, flat_block, human, synthetic_world, world_of};

#[test]
fn every_path_gives_the_same_bits_on_islands() {
    for_each_seed(12, |dice| {
        let spots: Vec<_> = ROOMS.iter().chain(&*FIXTURES).copied().collect();
        // Few enough that there are times when nobody follows anybody across the map.
        let bodies = dice.pick(&[6, 12, 20]);
        Throng::new(synthetic_world(), &spots, dice).play(bodies, 400, &Tally::default());
    });
    assert!(was_used(Shortcut::Islands));
}

/// In one step a runner crosses from its island to another, and stops at a body there.
fn a_runner_escapes() {
    let mut worlds = Abreast::new(world_of((0..6).map(|x| flat_block(BlockId::new(10 + x, 10)))));
    let [runner, _] = [10, 15].map(|x| {
        let at = Position::new(BlockId::new(x, 10).cell(1), [10.0, 10.0, 0.0]).facing(90.0);
        let Ok(Reply::Spawned(id)) = worlds.apply(Input::Spawn(Box::new(human(Kind::Creature).at(at)))) else {
            panic!()
        };
        worlds.apply(Input::Command(id, Command::Drive(Vec3::Y * 0.1))).unwrap();
        id
    });
    (0..5).for_each(|_| _ = worlds.apply(Input::Step(DT)));
    assert!(was_used(Shortcut::Islands));
    worlds.apply(Input::Command(runner, Command::Drive(Vec3::Y * 30_000.0))).unwrap();
    worlds.apply(Input::Step(DT)).unwrap();
    let end = worlds.plain.body(runner).unwrap().position();
    assert!(end.cell.block().x() == 15 && end.origin.x < 10.0, "{end}");
}

#[test]
fn a_step_in_which_a_probe_leaves_its_island_is_taken_again() {
    a_runner_escapes();
    PLANTED.set(Some(Shortcut::Islands));
    assert!(catch_unwind(a_runner_escapes).is_err());
}
