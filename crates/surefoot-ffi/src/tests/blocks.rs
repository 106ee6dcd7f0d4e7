use std::sync::Arc;

use surefoot::geometry::{Block, BlockDef, Building, Entrance, Mesh, Model, Portal, RoomDef, RoomShape, Terrain};
use surefoot::{BlockId, Frame, Keys, Plane, Vec3};

use super::commands::send;
use super::*;
use crate::block::*;
use crate::command::{SF_COMMAND_KEYS, SF_KEY_FORWARD, SF_KEY_RUN, SfCommand};
use crate::model::{SfModelDef, sf_model_create};
use crate::value::{SfPlane, SfVec3};

/// An upright triangle that faces south.
fn wall(x: f32, y: f32) -> [Vec3; 3] {
    [[x - 3.0, y, 0.0], [x + 3.0, y, 0.0], [x, y, 9.0]].map(Vec3::from)
}

#[test]
fn a_body_walks_into_a_building_of_the_hosts_own_as_in_rust() {
    let terrain = Terrain::from_fn(|x, _| x / 24.0);
    let planes =
        [([1.0, 0.0, 0.0], -30.0), ([-1.0, 0.0, 0.0], 42.0), ([0.0, 1.0, 0.0], -34.0), ([0.0, -1.0, 0.0], 44.0)]
            .map(|(normal, d)| Plane { normal: normal.into(), d });
    let floor = [[20.0, 33.0, 1.6], [52.0, 33.0, 1.6], [36.0, 60.0, 1.6]].map(Vec3::from);
    let (shell, inside) = (wall(0.0, 0.0), Frame::new([36.0, 38.0, 0.0], 0.0));
    let behind = Frame::new([36.0, 44.0, 0.0], 0.0);

    let mut room = RoomDef::new(0x100, RoomShape::new(planes.into(), Mesh::surface(&[floor]).unwrap()));
    (room.portals, room.seen_from_outside) = (vec![Portal { plane: planes[2], leads_to: None }], true);
    let mut def = BlockDef::new(BlockId(0x1010));
    let heights = terrain.heights;
    (def.terrain, def.rooms) = (Some(terrain), vec![room]);
    let (mut block, model) = (Block::new(def).unwrap(), Model::new(Mesh::surface(&[shell]).unwrap()).unwrap());
    let mut building = Building::new(model.clone(), behind);
    building.entrances.push(Entrance { room: 0x100, portal: 0 });
    block.add_building(building).unwrap();
    block.add_room_object(0x100, model, inside).unwrap();

    let (planes, floor, shell) = (planes.map(SfPlane::from), floor.map(SfVec3::from), shell.map(SfVec3::from));
    let model = SfModelDef { corners: shell.as_ptr(), corner_count: 3, ..SfModelDef::default() };
    let model = got(|out| unsafe { sf_model_create(&model, size_of::<SfModelDef>(), out) });
    let (portal, entrance) =
        (SfPortal { plane: planes[2], leads_to: 0, unused: 0 }, SfEntrance { room: 0x100, portal: 0 });
    let mut room = SfRoom { index: 0x100, portals: &portal, portal_count: 1, ..SfRoom::default() };
    (room.planes, room.plane_count, room.corners, room.corner_count) = (planes.as_ptr(), 4, floor.as_ptr(), 3);
    let fixture = SfFixture { model, ..SfFixture::default() };
    let fixtures = [
        SfFixture { frame: inside.into(), room: 0x100, ..fixture },
        SfFixture { frame: behind.into(), entrances: &entrance, entrance_count: 1, ..fixture },
    ];
    let mut def =
        SfBlockDef { id: 0x1010, heights: heights.as_ptr().cast(), height_count: 81, ..SfBlockDef::default() };
    (def.rooms, def.room_size, def.room_count) = (&room, size_of::<SfRoom>(), 1);
    (def.fixtures, def.fixture_size, def.fixture_count) = (fixtures.as_ptr(), size_of::<SfFixture>(), 2);
    let handle = got(|out| unsafe { sf_block_create(&def, size_of::<SfBlockDef>(), out) });

    let mut scene = Scene::new();
    scene.me =
        scene.world.spawn(human(Kind::Player, 1, Position::new(CellId(0x1010_000A), [36.0, 30.0, 1.7]))).unwrap();
    let twin = scene.twin();
    ok(sf_world_load_block(twin.0, handle));
    scene.world.load_block(Arc::new(block));
    let run = SfCommand { kind: SF_COMMAND_KEYS, code: SF_KEY_FORWARD | SF_KEY_RUN, ..SfCommand::default() };
    ok(send(twin.0, scene.me, run));
    scene.tell(Command::Keys(Keys::FORWARD | Keys::RUN));
    (0..100).for_each(|_| ok(sf_world_step(twin.0, TICK)));
    scene.run(100);

    let end = scene.world.body(scene.me).unwrap().position();
    assert!(end.cell.0 == 0x1010_0100 && (37.0..38.0).contains(&end.origin.y), "{end}");
    assert_eq!(twin.hash(), scene.world.hash());
}
