//! Putting bodies somewhere (B8, S11).

use surefoot::{Command, Error, EventKind, Kind, Placing, Presence, Vec3};

use super::fixtures::*;

fn scatter(seed: u64, exact: bool, tries: u8) -> Placing {
    let mut placing = Placing::default();
    (placing.slide, placing.exact, placing.tries, placing.scatter, placing.seed) = (false, exact, tries, 5.0, seed);
    placing
}

#[test]
fn a_taken_spot_slides_the_newcomer_north_to_the_first_free_ring() {
    let mut world = field();
    stand(&mut world, Kind::Creature, 10.0, 10.0);
    let second = stand(&mut world, Kind::Creature, 10.0, 10.0);
    assert_near(origin(&world, second), [10.0, 10.0 + 3.0 * 4.0 / 9.0, 0.0], 0.01);
}

#[test]
fn without_sliding_a_taken_spot_is_refused_and_both_hear_of_it() {
    let mut world = field();
    let (first, second) =
        (stand(&mut world, Kind::Creature, 10.0, 10.0), stand(&mut world, Kind::Creature, 20.0, 10.0));
    forget_events(&mut world);
    let taken = in_field(10.2, 10.0, 0.0);
    assert_eq!(world.command(second, place_exactly(taken)), Err(Error::NoRoom(taken)));
    assert_near(origin(&world, second), [20.0, 10.0, 0.0], 0.01);
    assert!(matches!(told(&world, first)[..], [EventKind::Collided { other, .. }] if other == second));
}

#[test]
fn a_placement_settles_within_the_step_down_height_and_no_further() {
    let mut world = field();
    let [low, high] = [1.0, 5.0].map(|z| world.spawn(human(Kind::Player).at(in_field(10.0, 10.0, z))).unwrap());
    assert_near(origin(&world, low), [10.0, 10.0, 0.0], 0.01);
    assert_near(origin(&world, high), [10.0, 10.0, 5.0], 0.0);
    assert_eq!([low, high].map(|id| world.body(id).unwrap().is_on_walkable()), [true, false]);
}

#[test]
fn scatter_follows_its_seed_and_stays_within_its_square() {
    let spot = |placing| {
        let mut world = field();
        let me = stand(&mut world, Kind::Creature, 10.0, 10.0);
        world.command(me, Command::Place(in_field(50.0, 50.0, 0.0), placing)).map(|()| origin(&world, me))
    };
    let spots: Vec<_> = (0..40).map(|seed| spot(scatter(seed, false, 1)).unwrap()).collect();
    assert!(spots.iter().all(|at| (at.x - 50.0).abs() <= 5.0 && (at.y - 50.0).abs() <= 5.0));
    for quarter in [(false, false), (false, true), (true, false), (true, true)] {
        assert!(spots.iter().any(|at| (at.x > 50.0, at.y > 50.0) == quarter));
    }
    assert_eq!(spot(scatter(7, false, 1)), Ok(spots[7]));
    assert_near(spot(scatter(7, true, 9)).unwrap(), [50.0, 50.0, 0.0], 0.01);
    assert!(matches!(spot(scatter(7, false, 0)), Err(Error::NoRoom(_))));
}

/// S11.7 wants the cell of W14.1, and W9.6 chooses the last that holds the point.
#[test]
fn a_spot_exactly_on_a_cells_border_is_refused_without_sliding() {
    let mut world = field();
    let me = stand(&mut world, Kind::Creature, 48.0, 10.0);
    assert!(matches!(world.command(me, place_exactly(in_field(48.0, 10.0, 0.0))), Err(Error::NoRoom(_))));
    assert_eq!(world.command(me, place_exactly(in_field(48.01, 10.0, 0.0))), Ok(()));
}

#[test]
fn scatter_finds_room_when_the_exact_spot_is_taken() {
    let mut world = field();
    let first = stand(&mut world, Kind::Creature, 10.0, 10.0);
    let mut def = human(Kind::Creature).at(in_field(10.0, 10.0, 0.0));
    def.placing = scatter(1, true, 20);
    let second = world.spawn(def).unwrap();
    assert_between((origin(&world, second) - origin(&world, first)).length(), 0.95, 7.1);
}

#[test]
fn a_container_is_put_even_inside_a_wall() {
    let mut world = walled_field();
    let chest = world.spawn(human(Kind::Container).at(in_field(60.0, 60.5, 0.25))).unwrap();
    assert_near(origin(&world, chest), [60.0, 60.5, 0.25], 0.0);
    assert_eq!(world.body(chest).unwrap().cells(), [in_field(60.0, 60.5, 0.0).cell]);
}

#[test]
fn a_spawn_with_no_room_is_refused_unless_it_may_wait() {
    let mut world = field_with(cuboid([-9.0, -9.0, -1.0], [9.0, 9.0, 9.0]));
    let mut def = human(Kind::Creature).at(in_field(60.0, 60.0, 0.0));
    assert!(matches!(world.spawn(def.clone()), Err(Error::NoRoom(_))));
    assert_eq!((world.bodies().count(), world.events().len()), (0, 0));
    def.must_fit = false;
    let waiting = world.spawn(def).unwrap();
    assert_eq!(world.body(waiting).unwrap().presence(), Presence::Out);
}

#[test]
fn a_refused_spawn_keeps_the_body_that_it_would_have_replaced() {
    let mut world = field_with(cuboid([-9.0, -9.0, -1.0], [9.0, 9.0, 9.0]));
    let def = human(Kind::Player).for_object(7);
    let me = world.spawn(def.clone().at(in_field(10.0, 10.0, 0.0))).unwrap();
    world.set_local_player(Some(me)).unwrap();
    let before = world.hash();
    assert!(matches!(world.spawn(def.clone().at(in_field(60.0, 60.0, 0.0))), Err(Error::NoRoom(_))));
    assert_eq!((world.find(7), world.hash()), (Some(me), before));
    let again = world.spawn(def.at(in_field(10.0, 10.0, 0.0))).unwrap();
    assert_eq!((world.local_player(), world.bodies().count()), (Some(again), 1));
}

#[test]
fn a_fork_for_one_body_freezes_those_near_it_and_leaves_out_the_rest() {
    let mut world = field();
    let [far, me, near] = [90.0, 10.0, 12.0].map(|y| {
        let body = world.spawn(human(Kind::Creature).at(in_field(10.0, y, 0.0))).unwrap();
        world.command(body, Command::Drive(Vec3::Y * 4.0)).map(|()| body).unwrap()
    });
    let mut fork = world.fork_for(me, 5.0).unwrap();
    (0..50).for_each(|_| fork.step(0.04).unwrap());
    let y = |body| fork.body(body).map(|body| body.position().origin.y);
    assert_eq!((y(far), y(near)), (Err(Error::NoSuchBody(far)), Ok(12.0)));
    assert!((10.5..11.1).contains(&y(me).unwrap()), "{:?}", y(me));
    assert_eq!(fork.save().restore(&*crate::support::DATS).unwrap().hash(), fork.hash());
    let newcomer = fork.spawn(human(Kind::Creature)).unwrap();
    assert!(newcomer != far && world.fork_for(me, f32::NAN).is_err());
}

#[test]
fn a_body_that_leaves_the_world_blocks_nobody_until_it_is_placed() {
    let mut world = field();
    let (gone, other) = (stand(&mut world, Kind::Creature, 10.0, 10.0), stand(&mut world, Kind::Creature, 20.0, 10.0));
    world.command(gone, Command::LeaveWorld).unwrap();
    world.command(other, place_exactly(in_field(10.0, 10.0, 0.0))).unwrap();
    world.command(gone, Command::Teleport(in_field(30.0, 10.0, 3.0))).unwrap();
    step(&mut world, 50);
    assert_near(origin(&world, gone), [30.0, 10.0, 0.0], 0.01);
    assert!(world.command(other, place_exactly(in_field(30.0, 10.0, 0.0))).is_err());
}
