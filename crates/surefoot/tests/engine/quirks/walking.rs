//! Refused sub-steps, cliffs, and the motion modifiers.

use surefoot::observe::{EdgeResponse, Fact, Verdict};
use surefoot::{CellId, Command, Kind, Position, Vec3};

use super::{assert_near, lines};
use crate::support::{human, observe_steps, synthetic_world};

/// S5.5.
#[test]
fn a_graze_that_answers_collided_is_tried_again_and_the_body_still_moves() {
    let lines = lines("graze-refused-and-retried", 2);
    // An insert that ended at the first Collided would have this tick's only sub-step refused.
    assert!(lines[14].sliding);
    assert!((lines[14].position - lines[13].position).length() > 0.04);
}

/// S9.2.
#[test]
fn the_sub_step_that_meets_the_foot_of_a_cliff_is_refused_and_the_later_ones_slide() {
    let mut world = synthetic_world();
    // The steepest lane rises southward from y = 144.
    let start = Position::new(CellId(0xA9B3_000F), Vec3::new(36.0, 144.5, 94.0)).facing(150.0);
    let body = world.spawn(human(Kind::Player).at(start)).unwrap();
    world.command(body, Command::Drive(Vec3::Y * 4.0)).unwrap();
    let facts = observe_steps(&mut world, 15);

    let is_cliff = |fact: &Fact| matches!(fact, Fact::Edge { response: EdgeResponse::CliffSlide, .. });
    let mut from_the_cliff = facts.iter().map(|(_, fact)| fact).skip_while(|fact| !is_cliff(fact));
    let verdict = from_the_cliff.find_map(|fact| match fact {
        Fact::Validated { verdict, .. } => Some(*verdict),
        _ => None,
    });
    assert_eq!(verdict, Some(Verdict::Adjusted), "the attempts run out");
    let end = world.body(body).unwrap().position().origin;
    assert!(end.x > 36.5 && end.y >= 144.0, "{end:?}");
}

/// S10.2.
#[test]
fn a_refused_fall_stands_in_mid_air_on_the_ground_that_it_never_reached() {
    let refused = lines("refused-fall-keeps-plane", 2)[13];
    assert!(refused.on_walkable);
    assert!(refused.contact_plane.unwrap().height(refused.position) > 0.2);
}

/// M6.12.
#[test]
fn of_two_modifiers_one_is_restored_twice_and_the_other_not_at_all() {
    // It turns from tick 11, sidesteps too from tick 18, and starts to walk at tick 21.
    let lines = lines("two-modifiers-restored", 1);
    let turn = |tick: usize| lines[tick].heading - lines[tick - 1].heading;
    assert_near(turn(30) / turn(20), 2.0);
    let drift = (lines[30].position - lines[29].position).heading() - lines[29].heading;
    assert!(drift.abs() < 1.0, "it still sidesteps, by {drift} degrees");
}
