//! Missiles (B7.7, B10.6, B10.7).

use surefoot::{BodyId, EventKind, Kind, Quadrant, StateFlags, World};

use super::fixtures::*;

/// Shoots north at 20 m/s, and lets a second pass.
fn shoot(world: &mut World, [x, y, z]: [f32; 3], target: Option<BodyId>) -> BodyId {
    let mut def = ball(0.1).at(in_field(x, y, z).facing(90.0));
    def.flags = StateFlags::MISSILE | StateFlags::ALIGN_PATH | StateFlags::INELASTIC | StateFlags::REPORT_COLLISIONS;
    (def.velocity, def.missile_target) = ([0.0, 20.0, 0.0].into(), target);
    let missile = world.spawn(def).unwrap();
    step(world, 25);
    missile
}

#[test]
fn a_missile_points_along_its_path_and_is_spent_on_a_wall() {
    let mut world = walled_field();
    let missile = shoot(&mut world, [60.0, 50.0, 1.0], None);
    let body = world.body(missile).unwrap();
    assert_near(body.position().origin, [60.0, 59.85, 1.0], 0.06);
    assert_near(body.position().rotation.rotate([0.0, 1.0, 0.0].into()), [0.0, 1.0, 0.0], 0.001);
    assert_near(body.velocity(), [0.0; 3], 0.0);
    assert_eq!(body.flags(), StateFlags::INELASTIC | StateFlags::REPORT_COLLISIONS);
    assert!(matches!(told(&world, missile)[..], [EventKind::HitEnvironment { .. }]));
}

#[test]
fn a_missile_says_where_it_struck_in_the_victims_own_axes() {
    for (heading, x, z, wanted) in [
        (0.0, 9.8, 0.3, Quadrant::LOW | Quadrant::LEFT | Quadrant::BACK),
        (0.0, 10.2, 1.0, Quadrant::MIDDLE | Quadrant::RIGHT | Quadrant::BACK),
        (180.0, 9.8, 1.4, Quadrant::HIGH | Quadrant::RIGHT | Quadrant::FRONT),
    ] {
        let mut world = field();
        let victim = world.spawn(human(Kind::Creature).at(in_field(10.0, 15.0, 0.0).facing(heading))).unwrap();
        forget_events(&mut world);
        let missile = shoot(&mut world, [x, 10.0, z], None);
        let events = told(&world, missile);
        let Some(&EventKind::Struck { other, quadrant, .. }) = events.first() else { panic!("{events:?}") };
        assert_eq!((other, quadrant), (victim, wanted));
        assert!(matches!(told(&world, victim)[0], EventKind::Collided { other, .. } if other == missile));
    }
}

#[test]
fn a_missile_with_a_target_passes_through_other_creatures() {
    let mut world = field();
    let [_, target] = [13.0, 18.0].map(|y| stand(&mut world, Kind::Creature, 10.0, y));
    let missile = shoot(&mut world, [10.0, 10.0, 1.3], Some(target));
    assert!(matches!(told(&world, missile)[0], EventKind::Struck { other, .. } if other == target));
}

#[test]
fn nothing_collides_with_a_missile() {
    let mut world = field();
    let mut def = ball(0.5).at(in_field(10.0, 12.0, 0.2));
    def.flags = StateFlags::MISSILE;
    world.spawn(def).unwrap();
    let me = stand(&mut world, Kind::Player, 10.0, 10.0);
    drive(&mut world, me, 4.0);
    step(&mut world, 25);
    assert_near(origin(&world, me), [10.0, 14.0, 0.0], 0.01);
}
