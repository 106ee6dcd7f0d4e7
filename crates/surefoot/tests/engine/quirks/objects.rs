//! Meeting spheres, cylinders, scaled trees and ethereal things.

use surefoot::geometry::{Aabb, Mesh, Model, Sphere};
use surefoot::{BodyDef, Frame, Kind, StateFlags, Vec3};

use super::{assert_near, lines};
use crate::support::{FIELD, flat_block, in_field, step, world_of};

/// The height of a human's foot sphere's centre, and its radius.
const FOOT: (f32, f32) = (0.475, 0.48);

/// H4.5.
#[test]
fn a_static_object_blocks_even_when_it_is_ethereal() {
    let pillar = lines("static-ethereal-pillar", 1)[0].position;
    let last = lines("static-ethereal-pillar", 2)[21];
    assert!(last.sliding);
    assert!(pillar.x - last.position.x > 0.9, "it is still west of the pillar, not at {:?}", last.position);
}

/// H4.5.
#[test]
fn touching_an_ethereal_object_cancels_the_bounce() {
    let lines = lines("ethereal-cancels-bounce", 2);
    let landed = lines.iter().find(|line| line.on_walkable && line.position.z < 94.01).unwrap();
    assert!(landed.velocity.z < -6.0, "it keeps the speed of its fall, not {:?}", landed.velocity);
}

/// H4.5.
#[test]
fn touching_an_ethereal_object_cancels_the_sliding_normal() {
    let pillar = lines("ethereal-cancels-slide", 2)[0].position;
    let rubbing = lines("ethereal-cancels-slide", 3)[16];
    assert!((rubbing.position - pillar).length() < 0.5 + FOOT.1 + 0.03);
    assert_eq!(rubbing.sliding_normal, None);
}

/// H7.4.
#[test]
fn the_contact_plane_of_a_scaled_crate_is_far_above_the_body_that_stands_on_it() {
    let standing = lines("scaled-crate-blocked-on-top", 3)[0];
    let (ground, height, scale) = (94.0, 1.2, 1.97);
    assert_near(standing.position.z + FOOT.0 - FOOT.1, ground + height * scale);
    assert_near(-standing.contact_plane.unwrap().d, (ground + height) * scale);
}

/// H9.1.
#[test]
fn a_small_head_is_kept_as_far_from_a_sphere_as_the_larger_foot_would_be() {
    let boulder = lines("head-meets-raised-boulder", 1)[0].position + Vec3::Z * 0.9;
    let lines = lines("head-meets-raised-boulder", 2);
    assert!(lines.iter().any(|line| line.sliding));
    // The boulder's radius is 1.2, the foot's 1 and the head's 0.9.
    for line in lines {
        let apart = (line.position + Vec3::Z * 2.4 - boulder).length();
        assert!(apart > 1.2 + 1.0 - 0.001, "{apart} at tick {}", line.tick);
    }
}

/// H9.6, step 2.
#[test]
fn a_fall_of_over_a_metre_a_sub_step_takes_the_wrong_root_and_bounces_off_a_sphere() {
    let lines = lines("fast-fall-onto-boulder", 2);
    assert!(lines[4].velocity.z < -30.0);
    assert!(!lines[5].contact && lines[5].velocity.z > 0.0, "{:?}", lines[5]);
}

/// H9.6, step 5.
#[test]
fn the_plane_of_a_landing_on_a_sphere_lies_under_where_the_foot_had_sunk_to() {
    let landed = lines("refused-fall-keeps-plane", 2)[9];
    let gap = landed.contact_plane.unwrap().height(landed.position + Vec3::Z * FOOT.0) - FOOT.1;
    assert!(gap > 0.03, "the foot is {gap} over its contact plane");
}

/// H10.4.
#[test]
fn a_failed_step_onto_a_turned_cylinder_slides_by_a_normal_that_is_turned_too() {
    let cylinder = lines("turned-cylinder-step-refused", 1)[0];
    let lines = lines("turned-cylinder-step-refused", 3);
    let (stopped, last) = (lines[2], lines[20]);
    let outward = stopped.position - cylinder.position;
    let turn = (stopped.sliding_normal.unwrap().heading() - outward.heading()).rem_euclid(360.0);
    assert!((turn - cylinder.heading).abs() < 1.0, "the normal is turned by {turn}");
    assert_near((last.position - stopped.position).length(), 0.0);
}

/// S2.1.
#[test]
fn the_missile_flag_clips_a_path_and_the_path_clipped_flag_does_not() {
    let mut block = flat_block(FIELD);
    let wall = Mesh::cuboid(Aabb { min: Vec3::new(0.0, -5.0, 0.0), max: Vec3::new(1.0, 5.0, 5.0) }).unwrap();
    block.add_object(Model::new(wall).unwrap(), Frame::new(Vec3::new(36.0, 36.0, 0.0), 0.0)).unwrap();
    let world = world_of([block]);
    let after_the_wall = |flags| {
        let ball = Model::new(Sphere::new(Vec3::ZERO, 0.1)).unwrap();
        let mut def = BodyDef::new(Kind::Object, ball).at(in_field(35.0, 35.0, 2.0));
        (def.flags, def.velocity) = (flags, Vec3::new(15.0, 10.0, 0.0));
        let mut world = world.clone();
        let body = world.spawn(def).unwrap();
        step(&mut world, 3);
        world.body(body).unwrap().position().origin
    };
    let (missile, plain) = (after_the_wall(StateFlags::MISSILE), after_the_wall(StateFlags::empty()));
    assert_ne!(missile, plain);
    assert_eq!(after_the_wall(StateFlags::MISSILE | StateFlags::PATH_CLIPPED), missile);
    assert_eq!(after_the_wall(StateFlags::PATH_CLIPPED), plain);
}
