use surefoot::{Assets, BodyDef, BodyId, Command, Kind, Position, Presence, Vec3, World};
use surefoot_lab::Error;
use surefoot_lab::mesh::{MeshWorld, UpAxis};

use crate::{assert_refused, corners, faces, open};

fn obj(text: &str) -> Result<MeshWorld, Error> {
    open(&[("level.obj", text.as_bytes())], UpAxis::Z)
}

/// A square from (low, low) to (high, high) that faces up.
fn square(low: i32, high: i32, z: f32) -> String {
    format!("v {low} {low} {z}\nv {high} {low} {z}\nv {high} {high} {z}\nv {low} {high} {z}\nf -4 -3 -2 -1\n")
}

fn drive(level: &MeshWorld, from: Position, velocity: [f32; 3], seconds: u32) -> (World, BodyId) {
    let mut world = World::new();
    world.load_around(level, level.start().cell.block(), 1).unwrap();
    let body = world.spawn(BodyDef::load(level, Kind::Player, 0x0200_0001).unwrap().at(from)).unwrap();
    world.command(body, Command::Drive(velocity.into())).unwrap();
    (0..seconds * 25).for_each(|_| world.step(0.04).unwrap());
    (world, body)
}

#[test]
fn a_body_crosses_a_level_far_larger_than_a_landblock_in_the_file_s_coordinates() {
    let level = obj(&square(-2000, 2000, -50.0)).unwrap();
    let (world, body) =
        drive(&level, Position::new(level.start().cell, [-1990.0, -1900.0, -50.0]), [20.0, 19.0, 0.0], 199);
    let body = world.body(body).unwrap();
    assert_eq!((body.position().cell, body.is_on_walkable()), (level.start().cell, true));
    assert!((body.position().origin - Vec3::new(1990.0, 1881.0, -50.0)).length() < 3.0, "{}", body.position());
    assert!(level.block(surefoot::BlockId(0xA9B4)).unwrap().is_none());
}

#[test]
fn a_body_that_falls_out_of_the_level_is_lost() {
    let level = obj(&square(-5, 5, 0.0)).unwrap();
    for velocity in [[0.0; 3], [40.0, 0.0, 0.0]] {
        let (mut world, body) = drive(&level, Position::new(level.start().cell, [8.0, 0.0, 3.0]), [0.0; 3], 0);
        world.command(body, Command::SetVelocity(velocity.into())).unwrap();
        (0..125).for_each(|_| world.step(0.04).unwrap());
        let body = world.body(body).unwrap();
        assert_eq!(body.presence(), Presence::Lost);
        assert!(body.position().origin.z > -25.0);
    }
}

#[test]
fn the_start_is_on_the_largest_floor_that_has_headroom() {
    let low_ceiling = square(50, 90, 1.0).replace("-4 -3 -2 -1", "-1 -2 -3 -4");
    let level = obj(&[square(0, 4, 0.0), square(10, 30, 7.0), square(50, 90, 0.0), low_ceiling].concat()).unwrap();
    let (world, body) = drive(&level, level.start(), [0.0; 3], 1);
    let body = world.body(body).unwrap();
    assert!(body.is_on_walkable() && (body.position().origin.z - 7.0).abs() < 0.01, "{}", body.position());
}

#[test]
fn y_up_turns_the_level_and_degenerate_triangles_are_counted() {
    let text = b"v 0 1 0\nv 0 1 8\nv 4 1 0\nv 2 1 0\nf 1 2 3\nf 1 1 2\nf 1 4 3\n";
    let level = open(&[("level.obj", text)], UpAxis::Y).unwrap();
    assert_eq!(corners(&level), [[0.0, -8.0, 1.0], [4.0, 0.0, 1.0]]);
    assert_eq!(faces(&level).len(), 1);
    assert!(level.warnings()[0].to_string().ends_with("level.obj: skipped 2 of 3 triangles as degenerate"));
}

#[test]
fn a_concave_face_keeps_its_notch() {
    let level = obj("v 20 5 0\nv 5 5 0\nv 5 20 0\nv 0 20 0\nv 0 0 0\nv 20 0 0\nf 1 2 3 4 5 6\n").unwrap();
    let presence = |x, y| {
        let (world, body) = drive(&level, Position::new(level.start().cell, [x, y, 0.5]), [0.0; 3], 4);
        world.body(body).unwrap().presence()
    };
    assert_eq!([presence(8.0, 8.0), presence(2.0, 15.0)], [Presence::Lost, Presence::InWorld]);
}

#[test]
fn an_obj_as_tools_save_it_reads_like_a_clean_one() {
    let text = b"\xEF\xBB\xBF# caf\xE9\r\nmtllib gone.mtl\r\no a\r\nV 0 0 0 1 1 1 1\r\n\r\n v\t4 0 0 # east\r\n\
        v 0 \\\r\n 4 0\r\nvt 0\r\nl 1 2\r\nusemtl x\r\nf 1/1/9 2//9 3/1";
    let level = open(&[("LEVEL.OBJ", text)], UpAxis::Z).unwrap();
    assert_eq!((faces(&level).len(), corners(&level)), (1, [[0.0; 3], [4.0, 4.0, 0.0]]));
}

#[test]
fn a_bad_obj_is_refused_with_its_line_or_a_hint() {
    let floor = square(0, 4, 0.0);
    for (text, part) in [
        (String::new(), "level.obj: there are no triangles"),
        (floor.replace("-4 -3 -2 -1", "1 1 1"), "every triangle is degenerate"),
        (floor.replace("-4 -3 -2 -1", "4 3 2 1"), "look down, so flip the normals"),
        ("v 0 0 0\nv 0 0 4\nv 4 0 0\nf 1 2 3".into(), "no walkable floor with z up; there is one with y up"),
        (floor.clone() + "f 1 2 9", "level.obj:6: a face names vertex 9, but there are 4"),
        (floor.clone() + "f 1 2 0", "level.obj:6: `0` names no vertex"),
        (floor.clone() + "f 1 2 -5", "level.obj:6: `-5` names no vertex"),
        (floor.clone() + "f 1 2", "level.obj:6: a face needs from 3"),
        (floor.clone() + "v 1,5 2 3", "level.obj:6: `1,5` is not a number"),
        (floor.clone() + "v 1 nan 3", "level.obj:6: a coordinate is NaN"),
        (floor.clone() + "v 1 2 -4100\nf 1 2 5", "beyond the limit"),
        (floor.clone() + &format!("f{}\n", " 1".repeat(4002)).repeat(126), "more than 500000 triangles"),
    ] {
        assert_refused(obj(&text), part);
    }
    assert_refused(open(&[("level.obj", b"\x1F\x8B\x08")], UpAxis::Y), "level.obj: there are no triangles");
    assert_refused(open(&[("level.fbx", b"")], UpAxis::Y), "must end in .gltf, .glb or .obj");
}

#[test]
fn a_level_far_from_the_origin_is_moved_there_and_keeps_its_millimetres() {
    let level = obj("v 4000000.001 0 7\nv 4000010.002 0 7\nv 4000010.002 9 7\nv 4000000.001 9 7\nf 1 2 3 4").unwrap();
    assert_eq!(corners(&level), [[-4.999, 0.0, 7.0], [5.002, 9.0, 7.0]]);
    assert!(level.warnings()[0].to_string().contains("the offset [-4000005, 0, 0] is added"));
}
