//! A host's own geometry.

use surefoot::geometry::{
    Block, BlockDef, Building, Cylinder, Entrance, GeometryError, Mesh, Model, ModelDef, Portal, RoomDef, RoomShape,
    Sphere, Terrain,
};
use surefoot::{BodyDef, Command, Frame, Kind, Plane, Position, StateFlags, Vec3, World};

use super::fixtures::*;

fn polygon<const N: usize>(corners: [[f32; 3]; N]) -> Vec<Vec3> {
    corners.map(Vec3::from).to_vec()
}

/// Where a human ends that walks north at 4 m/s.
fn walk(mut world: World, from: Position, ticks: u32) -> Position {
    let me = world.spawn(human(Kind::Player).at(from)).unwrap();
    drive(&mut world, me, 4.0);
    step(&mut world, ticks);
    assert!(world.body(me).unwrap().is_on_walkable());
    world.body(me).unwrap().position()
}

/// A room 6 m square and 3 m high from (57, y), with the given faces of `Aabb::faces`, turned inwards.
fn room(index: u16, y: f32, faces: &[usize], portals: &[(f32, Option<u16>)]) -> RoomDef {
    let space = bounds([-3.0, 0.0, 0.0], [3.0, 6.0, 3.0]);
    let inward = |&face: &usize| space.faces()[face].into_iter().rev().collect::<Vec<_>>();
    let walls = Mesh::surface(&faces.iter().map(inward).collect::<Vec<_>>()).unwrap();
    let mut room = RoomDef::new(index, RoomShape::cuboid(space, walls));
    room.frame = Frame::new([60.0, y, 0.0], 0.0);
    let plane = |y: f32| Plane::through(Vec3::new(0.0, y, 0.0), Vec3::new(0.0, (3.0 - y).signum(), 0.0));
    room.portals = portals.iter().map(|&(y, leads_to)| Portal { plane: plane(y), leads_to }).collect();
    room
}

fn house(entrance: Entrance) -> Result<Block, GeometryError> {
    let mut def = BlockDef::new(FIELD);
    (def.terrain, def.rooms) = (Some(Terrain::default()), vec![room(0x100, 57.0, &[0, 1, 3, 4, 5], &[(0.0, None)])]);
    let faces = bounds([-3.0, 0.0, 0.0], [3.0, 6.0, 3.0]).faces();
    let shell = Model::new(Mesh::surface(&[0, 1, 3, 5].map(|face| faces[face]))?)?;
    let (mut block, mut building) = (Block::new(def)?, Building::new(shell, Frame::new([60.0, 57.0, 0.0], 0.0)));
    building.entrances.push(entrance);
    block.add_building(building).map(|_| block)
}

#[test]
fn a_surface_is_climbed_as_a_ramp() {
    let ramp = polygon([[-2.0, 0.0, 0.0], [2.0, 0.0, 0.0], [2.0, 10.0, 3.0], [-2.0, 10.0, 3.0]]);
    let end = walk(field_with(Model::new(Mesh::surface(&[ramp]).unwrap()).unwrap()), in_field(60.0, 58.0, 0.0), 50);
    assert_between(end.origin.y, 65.4, 66.1);
    assert_between(end.origin.z - 0.3 * (end.origin.y - 60.0), 0.0, 0.04);
}

#[test]
fn a_height_field_holds_a_walker_up_across_land_cells() {
    let heights: Vec<Vec<f32>> = (0..21).map(|i| (0..21).map(|j| 2.0 + 0.1 * ((i + j) % 3) as f32).collect()).collect();
    let world = field_with(Model::new(Mesh::height_field(&heights, 1.0).unwrap()).unwrap());
    let end = walk(world, in_field(71.8, 61.0, 2.5), 100).origin;
    assert_between(end.y, 76.0, 77.1);
    assert_between(end.z, 2.0, 2.25);
}

#[test]
fn a_body_put_anywhere_on_a_rooms_surface_stays_there_and_does_so_after_a_restore() {
    let floor = Mesh::height_field(&[[2.0; 9]; 9], 1.0).unwrap();
    let mut def = BlockDef::new(FIELD);
    def.rooms = vec![RoomDef::new(0x100, RoomShape::cuboid(bounds([0.0; 3], [8.0; 3]), floor))];
    let built = crate::support::world_of([Block::new(def).unwrap()]);
    for world in [built.save().restore(&surefoot::saved::NoAssets).unwrap(), built] {
        for along in (10..70).map(|tenths| tenths as f32 / 10.0) {
            let (mut world, at) = (world.clone(), surefoot::Position::new(FIELD.cell(0x100), [along, along, 2.0]));
            let body = world.spawn(crate::support::human(surefoot::Kind::Player).at(at)).unwrap();
            assert_near(world.body(body).unwrap().position().origin, [along, along, 2.005], 0.001);
        }
    }
}

#[test]
fn a_low_cuboid_is_stepped_onto_and_round_shapes_stop_a_walker() {
    let end = |model| walk(field_with(model), in_field(60.0, 56.0, 0.0), 40).origin;
    assert_near(end(cuboid([-2.0, 0.0, 0.0], [2.0, 5.0, 0.3])), [60.0, 62.3, 0.3], 0.25);
    assert_between(end(Model::new(Cylinder { base: Vec3::ZERO, radius: 1.0, height: 3.0 }).unwrap()).y, 58.3, 58.53);
    assert_between(end(Model::new(Sphere::new([0.0, 0.0, 1.35], 1.5)).unwrap()).y, 57.8, 58.03);
}

#[test]
fn a_solid_that_is_not_convex_has_room_exactly_outside_itself() {
    // A staircase of three 4 m steps, seen from above.
    let outline = [[0, 0], [12, 0], [12, 4], [8, 4], [8, 8], [4, 8], [4, 12], [0, 12]].map(|at| at.map(|n| n as f32));
    let side = |([x, y], [u, v]): ([f32; 2], [f32; 2])| polygon([[x, y, 0.0], [u, v, 0.0], [u, v, 9.0], [x, y, 9.0]]);
    let mut polygons: Vec<_> = (0..8).map(|corner| side((outline[corner], outline[(corner + 1) % 8]))).collect();
    for y in [0.0, 4.0, 8.0] {
        polygons.extend(bounds([0.0, y, 0.0], [12.0 - y, y + 4.0, 9.0]).faces()[4..].iter().map(|face| face.to_vec()));
    }
    let mut world = field_with(Model::new(Mesh::solid(&polygons).unwrap()).unwrap());
    let probe = world.spawn(ball(0.2)).unwrap();
    for (i, j) in (-1..13).flat_map(|i| (-1..13).map(move |j| (i, j))) {
        for z in [0.5, 4.0, 8.0] {
            let fits = world.command(probe, place_exactly(in_field(60.5 + i as f32, 60.5 + j as f32, z))).is_ok();
            assert_eq!(fits, i < 0 || j < 0 || i / 4 + j / 4 > 2, "at {i}, {j}, {z}");
        }
    }
}

#[test]
fn a_walker_passes_a_portal_into_the_next_room_and_meets_its_furniture() {
    let mut def = BlockDef::new(FIELD);
    def.rooms = vec![
        room(0x100, 50.0, &[0, 1, 2, 4, 5], &[(6.0, Some(0x101))]),
        room(0x101, 56.0, &[0, 1, 3, 4, 5], &[(0.0, Some(0x100))]),
    ];
    let mut block = Block::new(def).unwrap();
    let cupboard = cuboid([-1.0, 0.0, 0.0], [1.0, 1.0, 2.0]);
    let cells = block.add_room_object(0x101, cupboard, Frame::new([60.0, 60.0, 0.0], 0.0));
    assert_eq!(cells, Ok(vec![FIELD.cell(0x101)]));
    let end = walk(world_of([block]), Position::new(FIELD.cell(0x100), [60.0, 52.0, 0.0]), 75);
    assert_eq!(end.cell, FIELD.cell(0x101));
    assert_near(end.origin, [60.0, 59.44, 0.0], 0.1);
}

#[test]
fn a_building_is_entered_by_its_door_and_solid_from_behind() {
    let world = world_of([house(Entrance { room: 0x100, portal: 0 }).unwrap()]);
    let inside = walk(world.clone(), in_field(60.0, 54.0, 0.0), 75);
    assert_eq!(inside.cell, FIELD.cell(0x100));
    assert_between(inside.origin.y, 62.3, 62.53);
    assert!(walk(world.clone(), Position::new(inside.cell, [60.0, 60.0, 0.0]).facing(180.0), 40).cell.is_outdoor());
    assert_between(walk(world, in_field(60.0, 66.0, 0.0).facing(180.0), 50).origin.y, 63.47, 63.7);
}

#[test]
fn an_entrance_to_a_room_that_is_missing_lets_nobody_in() {
    let world = world_of([house(Entrance { room: 0x105, portal: 0 }).unwrap()]);
    assert!(walk(world, in_field(60.0, 54.0, 0.0), 40).cell.is_outdoor());
}

#[test]
fn a_body_with_a_mesh_is_met_as_it_is_turned_and_scaled() {
    let mut world = field();
    let mut def = BodyDef::new(Kind::Object, cuboid([-2.0, -0.5, 0.0], [2.0, 0.5, 3.0])).at(in_field(60.0, 60.0, 0.0));
    def.flags -= StateFlags::GRAVITY;
    let slab = world.spawn(def).unwrap();
    let stop = |world: &World| walk(world.clone(), in_field(60.0, 54.0, 0.0), 50).origin.y;
    assert_between(stop(&world), 58.85, 59.03);
    world.command(slab, Command::SetHeading(90.0)).unwrap();
    assert_between(stop(&world), 57.35, 57.53);
    world.command(slab, Command::SetScale(2.0)).unwrap();
    assert_between(stop(&world), 55.35, 55.53);
}

#[test]
fn a_bad_polygon_is_refused_by_its_place_and_fault() {
    let good = polygon([[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
    for (bad, fault) in [
        (polygon([]), "polygon 1 has no area"),
        (polygon([[0.0; 3], [1.0; 3], [2.0; 3]]), "polygon 1 has no area"),
        (polygon([[0.0; 3], [4.0, 0.0, 0.0], [4.0, 4.0, 2.0], [0.0, 4.0, 0.0]]), "polygon 1 is not flat"),
        (polygon([[0.0; 3], [4.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 4.0, 0.0]]), "polygon 1 is not convex"),
        (polygon([[0.0; 3], [f32::NAN; 3], [2.0; 3]]), "corner is NaN"),
    ] {
        let error = Mesh::surface(&[good.clone(), bad]).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn a_shape_that_is_inside_out_or_ragged_is_refused() {
    assert!(Mesh::cuboid(bounds([1.0; 3], [0.0; 3])).is_err());
    assert!(Mesh::cuboid(bounds([1.0, 1.0, 0.0], [0.0, 0.0, 1.0])).is_err());
    assert!(Mesh::height_field(&[vec![0.0; 2], vec![0.0; 3]], 1.0).is_err());
    for spacing in [0.0, -1.0, f32::NAN] {
        assert!(Mesh::height_field(&[[0.0; 2]; 2], spacing).unwrap_err().to_string().contains("spacing"));
    }
}

#[test]
fn a_block_refuses_what_it_could_not_make_solid() {
    let (mut block, frame) = (house(Entrance { room: 0x100, portal: 0 }).unwrap(), Frame::new([61.0, 61.0, 0.0], 0.0));
    let (model, far) = (cuboid([0.0; 3], [1.0; 3]), Frame::new([200.0, 0.0, 0.0], 0.0));
    let taken = in_field(61.0, 61.0, 0.0).cell;
    assert_eq!(block.add_building(Building::new(model.clone(), frame)), Err(GeometryError::CellHasBuilding(taken)));
    assert_eq!(block.add_object(model.clone(), far), Err(GeometryError::OutsideBlock(far.origin)));
    assert_eq!(block.add_room_object(0x101, model, frame), Err(GeometryError::NoSuchCell(FIELD.cell(0x101))));
    assert_eq!(block.add_object(Model::new(ModelDef::default()).unwrap(), frame), Err(GeometryError::NotSolid));
    assert_eq!(block.objects().len(), 0);
}
