//! The sweep on its own.

use surefoot::geometry::Sphere;
use surefoot::observe::{Fact, Obstacle};
use surefoot::{Command, Error, Kind, Position, SweepShape, SweepState, Vec3};

use crate::support::{DT, FIELD, flat_block, human, in_field, world_of};

#[test]
fn a_shape_ends_as_its_body_does_and_changes_nothing() {
    let mut world = world_of([flat_block(FIELD)]);
    let id = world.spawn(human(Kind::Player).at(in_field(20.0, 20.0, 0.0))).unwrap();
    let other = world.spawn(human(Kind::Creature).at(in_field(20.3, 21.5, 0.0))).unwrap();
    world.command(id, Command::Drive(Vec3::Y * 4.0)).unwrap();
    let mut met = Vec::new();
    for _ in 0..20 {
        let (before, (shape, start)) = (world.clone(), world.sweep_start(id).unwrap());
        world.step(DT).unwrap();
        let target = Position { origin: world.body(id).unwrap().last_sweep().unwrap().target, ..start.position };
        let (hash, end) = (before.hash(), before.sweep_shape(&shape, &start, target).unwrap());
        assert_eq!((end.state, before.hash()), (world.sweep_start(id).unwrap().1, hash));
        let (observed, facts) = before.observe_sweep(&shape, &start, target).unwrap();
        assert!(observed == end && matches!(facts.last(), Some(Fact::Swept { .. })));
        met.extend(end.obstacle);
    }
    assert_eq!(met.first(), Some(&Obstacle::Body(other)));
}

#[test]
fn a_shape_in_the_air_says_whether_it_came_to_stand() {
    let (world, ball) = (world_of([flat_block(FIELD)]), SweepShape::new(Sphere::new(Vec3::Z, 1.0)));
    let drop =
        |to| world.sweep_shape(&ball, &SweepState::new(in_field(5.0, 5.0, 2.0)), in_field(5.0, 5.0, to)).unwrap();
    assert!(!drop(1.0).state.on_walkable && drop(-1.0).state.on_walkable);
    assert_eq!(drop(-1.0).state.position, in_field(5.0, 5.0, 0.0));
}

#[test]
fn an_absent_cell_or_an_absurd_number_is_refused() {
    let (world, at) = (world_of([flat_block(FIELD)]), in_field(5.0, 5.0, 2.0));
    let sweep =
        |radius, from| world.sweep_shape(&SweepShape::new(Sphere::new(Vec3::Z, radius)), &SweepState::new(from), at);
    assert!(matches!(sweep(f32::NAN, at), Err(Error::OutOfRange { .. })));
    assert!(matches!(sweep(1.0, Position { cell: FIELD.cell(0x100), ..at }), Err(Error::NoCell(_))));
}
