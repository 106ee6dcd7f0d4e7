//! The plain path, the tuned path and the tuned path on threads give the same bits.
//!
//! `SUREFOOT_CASES` asks for more cases, and `SUREFOOT_SEED` says which comes first.

mod abreast;
mod audit;
mod dice;
mod flight;
mod geometry;
mod islands;
mod throng;

use surefoot::audit::{Shortcut, was_used};
use surefoot::{Position, Vec3};

use super::Tally;
use super::script::{FIXTURES, ROOMS, for_each_script};
use crate::support::synthetic_world;
use abreast::Abreast;
use dice::{Dice, for_each_seed};
use throng::Throng;

const DENSE_CROWDS: u64 = 16;

#[test]
fn every_path_gives_the_same_bits_in_random_histories() {
    for_each_script(|script| {
        let mut worlds = Abreast::new(synthetic_world());
        script.inputs().into_iter().for_each(|input| drop(worlds.apply(input)));
        Ok(())
    });
}

#[test]
fn every_path_gives_the_same_bits_in_dense_crowds_and_every_shortcut_is_taken() {
    let tally = Tally::default();
    for_each_seed(DENSE_CROWDS, |dice| a_dense_crowd(dice, &tally));
    tally.assert_each_at_least(20);
    let untaken: Vec<_> =
        Shortcut::ALL.iter().filter(|(shortcut, _)| !was_used(*shortcut)).map(|(_, name)| *name).collect();
    assert_eq!(untaken, ["prefetch", "islands"], "those are for far larger worlds");
}

fn a_dense_crowd(dice: &mut Dice, tally: &Tally) {
    let sites: &[Position] = if dice.chance(0.5) { &ROOMS } else { &FIXTURES };
    let site = dice.pick(sites);
    let spread = dice.pick(&[3.0, 6.0, 14.0]);
    let spots: Vec<_> = (0..60)
        .map(|_| Position { origin: site.origin + dice.level(spread) + Vec3::Z * 0.1, ..site })
        .filter_map(|spot| if spot.cell.is_outdoor() { spot.outdoors() } else { Some(spot) })
        .collect();
    let bodies = dice.pick(&[12, 30, 70]);
    Throng::new(synthetic_world(), &spots, dice).play(bodies, 100, tally);
}

#[test]
fn every_path_gives_the_same_bits_in_a_wide_crowd() {
    for_each_seed(2, |dice| {
        let site = dice.pick(&FIXTURES);
        let spot = |_| Position { origin: site.origin + dice.level(40.0) + Vec3::Z * 0.1, ..site }.outdoors();
        let spots: Vec<_> = (0..600).filter_map(spot).collect();
        Throng::new(synthetic_world(), &spots, dice).play(500, 40, &Tally::default());
    });
}

#[test]
fn every_path_gives_the_same_bits_among_a_hosts_geometry() {
    let tally = Tally::default();
    for_each_seed(60, |dice| {
        let (world, spots) = if dice.chance(0.6) { geometry::outdoors(dice) } else { geometry::dungeon(dice) };
        let bodies = dice.pick(&[2, 5, 10]);
        Throng::new(world, &spots, dice).play(bodies, 150, &tally);
    });
    tally.assert_each_at_least(20);
}
