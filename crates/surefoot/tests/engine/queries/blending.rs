//! Drawing between ticks.

use surefoot::{BlockId, BodyDef, Command, Keys, Kind, Skills, Vec3};

use crate::support::{DATS, HUMAN};
use crate::world::fixtures::*;

#[test]
fn a_steady_walk_is_drawn_in_equal_strides_at_any_frame_rate_and_over_a_border() {
    for rate in [30_u16, 60, 75, 144] {
        let mut world = world_of([flat_block(FIELD), flat_block(BlockId(0x1011))]);
        let walker = stand(&mut world, Kind::Player, 60.0, 187.0);
        drive(&mut world, walker, 4.0);
        let mut frame = || {
            world.advance(1.0 / f64::from(rate)).unwrap();
            world.body(walker).unwrap().blended(world.blend_share())
        };
        let drawn: Vec<_> = (0..rate * 2).map(|_| frame()).skip(usize::from(rate / 4)).collect();
        for pair in drawn.windows(2) {
            assert_near(pair[0].offset_to(&pair[1]), [0.0, 4.0 / f32::from(rate), 0.0], 0.0002);
        }
        assert!(drawn.last().unwrap().origin.y < 4.0, "it did not cross");
    }
}

#[test]
fn a_teleport_is_not_blended() {
    let mut world = field();
    let walker = stand(&mut world, Kind::Player, 60.0, 60.0);
    drive(&mut world, walker, 4.0);
    frames(&mut world, 3);
    world.command(walker, Command::Teleport(in_field(100.0, 100.0, 0.0))).unwrap();
    assert_near(world.body(walker).unwrap().blended(0.0).origin, [100.0, 100.0, 0.0], 0.01);
}

#[test]
fn an_animated_run_is_drawn_at_the_animations_own_pace_and_its_pose_moves_in_every_frame() {
    let (mut world, skills) = (field(), Skills::new(100.0, 100.0));
    let runner = BodyDef::load(&*DATS, Kind::Player, HUMAN).unwrap().with_skills(skills);
    let me = world.spawn(runner.at(in_field(60.0, 10.0, 0.0))).unwrap();
    world.command(me, Command::Keys(Keys::FORWARD | Keys::RUN)).unwrap();
    let mut frame = || {
        world.advance(1.0 / 60.0).unwrap();
        let (body, share) = (world.body(me).unwrap(), world.blend_share());
        (body.blended(share), body.blended_pose(share).last().unwrap().rotation.rotate(Vec3::Y))
    };
    let drawn: Vec<_> = (0..600).map(|_| frame()).skip(60).collect();
    for pair in drawn.windows(2) {
        // The synthetic stride swells by a tenth, and sways the head by 8° either way.
        assert_between(pair[0].0.distance_to(&pair[1].0) * 60.0 / (4.0 * skills.run_rate()), 0.899, 1.101);
        assert_between((pair[0].1 - pair[1].1).length().to_degrees(), 0.0001, 2.4);
    }
}
