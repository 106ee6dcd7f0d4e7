//! The comparison of the paths can fail: each shortcut is really taken, and a fault in it is caught.

use std::panic::catch_unwind;

use surefoot::audit::{PLANTED, Shortcut, was_used};
use surefoot::{Command, Input, Kind, Vec3};

use super::Tally;
use super::abreast::Abreast;
use super::dice::Dice;
use crate::support::{DT, FIELD, flat_block, human, in_field, world_of};

#[test]
fn a_fault_planted_in_any_shortcut_is_caught_by_the_seeds_that_are_run() {
    use Shortcut::*;
    for shortcut in [PolygonIndex, Interior, Culling, Crowds, EmptySpace, Grounded, Patch, Animation, Idle] {
        PLANTED.set(Some(shortcut));
        let play = |seed| catch_unwind(|| super::a_dense_crowd(&mut Dice::new(seed), &Tally::default())).err();
        let panic = (0..super::DENSE_CROWDS).find_map(play).unwrap_or_else(|| panic!("{shortcut:?} passed"));
        let message = panic.downcast_ref::<String>().unwrap();
        assert!(message.contains(", input "), "{shortcut:?} failed otherwise than by the comparison: {message}");
    }
}

#[test]
fn the_plain_path_takes_no_shortcut_and_a_large_world_reads_ahead() {
    let mut world = world_of([flat_block(FIELD)]);
    for place in 0..4096 {
        let at = in_field(1.5 + 2.9 * (place / 64) as f32, 1.5 + 2.9 * (place % 64) as f32, 0.0);
        let id = world.spawn(human(Kind::Creature).at(at)).unwrap();
        world.command(id, Command::Drive(Vec3::Y)).unwrap();
    }
    let mut worlds = Abreast::new(world);
    worlds.apply(Input::Step(DT)).unwrap();
    let used = || Vec::from_iter(Shortcut::ALL.into_iter().filter(|&(it, _)| was_used(it)).map(|(_, name)| name));
    assert!(used().contains(&"prefetch"));
    worlds.plain.step(DT).unwrap();
    assert_eq!(used(), [""; 0]);
}
