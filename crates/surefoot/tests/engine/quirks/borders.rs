//! Where retail leaves out the offset between two landblocks.

use surefoot::geometry::{Aabb, Block, BlockDef, Building, Entrance, Mesh, Model, Portal, RoomDef, RoomShape, Terrain};
use surefoot::{BlockId, Frame, Kind, Plane, Position, Vec3};

use super::{assert_near, lines};
use crate::support::{FIELD, flat_block, human, in_field, world_of};

const EAST: BlockId = BlockId::new(FIELD.x() + 1, FIELD.y());

/// H3.4.
#[test]
fn a_camera_that_meets_the_ground_just_over_a_border_is_flung_along_it() {
    let mut world = world_of([flat_block(FIELD), flat_block(EAST)]);
    let player = world.spawn(human(Kind::Player).at(in_field(20.0, 20.0, 0.0))).unwrap();
    // The camera touches the ground half way, as it passes `x`.
    let overshoot = |x: f32| {
        let eye = world.sweep_camera(player, in_field(x - 0.1, 100.0, 0.4), in_field(x + 0.1, 100.0, 0.2)).unwrap();
        in_field(x, 100.0, 0.3).offset_to(&eye).x
    };
    assert_near(overshoot(168.0), 0.0);
    assert_near(overshoot(192.0), 96.0);
}

/// W9.4.
#[test]
fn a_body_that_reaches_over_a_border_into_a_doorway_is_not_in_that_room() {
    // A house in the eastern block, whose door faces west at `x`, and a body just outside it.
    let is_in_the_room = |x: f32| {
        let space = Aabb { min: Vec3::new(x, 98.0, 0.0), max: Vec3::new(x + 4.0, 102.0, 3.0) };
        let roof = || Mesh::cuboid(Aabb { min: Vec3::new(-2.0, -2.0, 3.0), max: Vec3::new(2.0, 2.0, 3.2) }).unwrap();
        let mut room = RoomDef::new(0x100, RoomShape::cuboid(space, roof()));
        room.portals.push(Portal { plane: Plane::through(space.min, Vec3::X), leads_to: None });
        let mut def = BlockDef::new(EAST);
        (def.terrain, def.rooms) = (Some(Terrain::default()), vec![room]);
        let mut house = Building::new(Model::new(roof()).unwrap(), Frame::new(Vec3::new(x + 2.0, 100.0, 0.0), 0.0));
        house.entrances.push(Entrance { room: 0x100, portal: 0 });
        let mut block = Block::new(def).unwrap();
        block.add_building(house).unwrap();

        let mut world = world_of([flat_block(FIELD), block]);
        let outside = Position::new(EAST.cell(1), Vec3::new(x - 0.2, 100.0, 0.0)).outdoors().unwrap();
        let body = world.spawn(human(Kind::Player).at(outside)).unwrap();
        let cells = world.body(body).unwrap().cells();
        assert!(cells.len() > 1, "it reaches into the house's land cell");
        cells.contains(&EAST.cell(0x100))
    };
    assert!(is_in_the_room(24.0));
    assert!(!is_in_the_room(0.0));
}

/// S9.4.
#[test]
fn a_walker_at_an_edge_on_a_border_looks_back_in_the_wrong_block_and_does_not_slide() {
    let lines = lines("look-back-across-border", 2);
    let (stopped, last) = (lines[4], lines[20]);
    assert_eq!(stopped.sliding_normal, Some(Vec3::ZERO), "it found no edge to slide along");
    assert_near((last.position - stopped.position).length(), 0.0);
}

/// S10.2.
#[test]
fn a_step_refused_just_over_a_border_loses_the_ground_that_the_body_stands_on() {
    let lines = lines("refused-step-across-border", 3);
    let (before, refused) = (lines[5], lines[6]);
    assert!(before.on_walkable);
    assert!(refused.sliding && !refused.contact);
}
