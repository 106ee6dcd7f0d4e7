//! Queries that skip empty space end where those that test every sub-step do.

use surefoot::audit::{Shortcut, was_used};
use surefoot::{Position, Probe, Vec3, World};

use super::super::script::{FIXTURES, ROOMS};
use super::dice::{Dice, for_each_seed};
use super::geometry;
use crate::support::synthetic_world;

fn compare_queries(dice: &mut Dice, tuned: &World, spots: &[Position]) {
    let mut plain = tuned.clone();
    plain.set_shortcuts(false);
    for _ in 0..40 {
        let mut from = dice.pick(spots);
        from.origin += Vec3::Z * dice.within(0.2..2.5);
        if from.cell.is_outdoor() && dice.chance(0.5) {
            // On the borders of cells and blocks too.
            let along =
                |dice: &mut Dice| dice.pick(&[0.0, 24.0, 96.0, 192.0]) + dice.pick(&[0.0, 0.0, 0.004, -0.3, 9.0]);
            from.origin = Vec3::new(along(dice), along(dice), from.origin.z + dice.within(0.0..30.0));
        }
        let reach = dice.pick(&[3.0, 12.0, 60.0]);
        let way = dice.pick(&[Vec3::X, Vec3::Y, -Vec3::X]) * reach;
        let to = Position { origin: from.origin + if dice.chance(0.2) { way } else { dice.vector(reach) }, ..from };
        let probe = Probe::new(dice.pick(&[0.02, 0.1, 0.3, 2.0]));
        // As text, which tells the two zeros apart.
        let ask = |world: &World| format!("{:?}", (world.sweep_sphere(probe, from, to), world.floor_under(from, 40.0)));
        assert_eq!(ask(tuned), ask(&plain), "{probe:?} from {from} to {to}");
    }
}

#[test]
fn queries_give_the_same_bits_on_both_paths() {
    for_each_seed(24, |dice| match dice.below(4) {
        0 => compare_queries(dice, &synthetic_world(), &ROOMS),
        1 => compare_queries(dice, &synthetic_world(), &FIXTURES),
        kind => {
            let (world, spots) = if kind == 2 { geometry::outdoors(dice) } else { geometry::dungeon(dice) };
            compare_queries(dice, &world, &spots);
        }
    });
    assert!(was_used(Shortcut::EmptySpace));
}
