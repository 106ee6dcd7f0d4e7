//! The built-in world, against `world/MAP.md`.

use std::sync::Arc;

use surefoot::geometry::{Block, Hook, MotionTable};
use surefoot::{Assets, BlockId, CellId, Vec3};
use surefoot_dat::{Dats, RecordKind, embedded};

fn block(id: u16) -> Arc<Block> {
    embedded().block(BlockId(id)).unwrap().unwrap()
}

#[test]
fn the_map_has_twelve_blocks_and_a_dungeon() {
    let outdoors = (0xA7..=0xAA).flat_map(|x| (0xB3..=0xB5).map(move |y| BlockId::new(x, y)));
    assert_eq!(embedded().blocks().unwrap(), [BlockId(0x8A02)].into_iter().chain(outdoors).collect::<Vec<_>>());
}

#[test]
fn every_record_is_sound_and_progress_counts_them_all() {
    let mut steps = Vec::new();
    let report = embedded().verify(|progress| steps.push((progress.done, progress.total)));
    assert_eq!(report.faults, []);
    assert_eq!((report.blocks, report.rooms, report.buildings), (13, 0x4A + 0x7B, 6));
    let total = report.blocks + report.portal_records;
    assert_eq!(steps, (1..=total).map(|done| (done, total)).collect::<Vec<_>>());
    assert!(!report.compared_with_retail);
}

#[test]
fn retail_iterations_do_not_make_it_the_retail_world() {
    let info = embedded().info().unwrap();
    assert_eq!([info.portal.iterations, info.cell.iterations], [Some(2072), Some(982)]);
    assert_eq!([info.portal.block_size, info.cell.block_size], [1024, 256]);
    assert_eq!([info.portal.records[&RecordKind::Animation], info.cell.records[&RecordKind::LandBlock]], [18, 13]);
    assert!(!info.is_end_of_retail);
}

#[test]
fn the_town_has_its_buildings_and_objects_in_order() {
    let town = block(0xA9B4);
    let shells: Vec<_> = town.buildings().map(|building| building.model.def().source.unwrap().id).collect();
    assert_eq!(shells, (0x0100_0100..=0x0100_0105).collect::<Vec<_>>());
    let inn = town.buildings().nth(3).unwrap();
    assert!((inn.frame.origin - Vec3::new(131.9, 36.8, 94.0)).length() < 0.1);
    assert!((inn.frame.rotation.heading() - 186.0).abs() < 0.6);
    assert!(!inn.entrances.is_empty() && inn.entrances.iter().all(|door| (0x112..=0x128).contains(&door.room)));

    let objects: Vec<_> =
        town.objects().iter().map(|it| (it.model().def().source.unwrap().id, it.position().cell)).collect();
    let outdoors = objects.iter().take_while(|(_, cell)| cell.is_outdoor()).count();
    assert_eq!((outdoors, objects[0].0, objects[14].0), (15, 0x0200_0005, 0x0100_000A));
    assert!(objects[outdoors..].is_sorted_by_key(|&(_, cell)| cell));
    assert!(objects.contains(&(0x0100_000F, CellId(0xA9B4_0147))));
    let kept: Vec<_> = town.rooms().filter(|room| room.keeper.is_some()).map(|room| room.index).collect();
    assert_eq!(kept, [0x140]);
}

#[test]
fn every_portal_faces_into_its_room() {
    for block in [block(0xA9B4), block(0x8A02)] {
        for (room, portal) in block.rooms().flat_map(|room| room.portals.iter().map(move |portal| (room, portal))) {
            let agrees = |bound: &surefoot::Plane| {
                bound.normal.dot(portal.plane.normal) > 0.999 && (bound.d - portal.plane.d).abs() < 0.01
            };
            assert!(room.shape.planes().iter().any(agrees), "{}", block.id().cell(room.index));
        }
    }
}

#[test]
fn terrain_runs_east_then_north_and_rises_above_the_linear_heights() {
    assert_eq!(block(0xAAB4).terrain_height(48.0, 24.0), Some(104.0 - 48.0 / 3.0 - 24.0 / 2.0));
    assert!(block(0xAAB5).terrain_height(120.0, 120.0).unwrap() > 400.0);
}

#[test]
fn only_the_forest_has_scenery() {
    let dats = embedded();
    let has_scaled = |&id: &BlockId| dats.block(id).unwrap().unwrap().objects().iter().any(|it| it.scale() != 1.0);
    assert_eq!(dats.blocks().unwrap().into_iter().filter(has_scaled).collect::<Vec<_>>(), [BlockId(0xA9B5)]);
}

#[test]
fn setups_have_their_shapes() {
    let def = |id| embedded().model(id).unwrap().unwrap().def().clone();
    let human = def(0x0200_0001);
    assert_eq!(human.spheres.iter().map(|s| (s.radius, s.centre.z)).collect::<Vec<_>>(), [(0.48, 0.475), (0.48, 1.35)]);
    assert_eq!((human.step_up, human.step_down), (0.6, 1.5));
    let posts = def(0x0200_000D).cylinders;
    assert_eq!(posts.iter().map(|post| (post.radius, post.height)).collect::<Vec<_>>(), [(0.4, 2.5), (0.55, 1.1)]);
    assert_eq!(def(0x0200_000A).parts.len(), 5);
}

#[test]
fn the_motion_table_turns_by_omega_and_has_its_animations() {
    let table = embedded().motion_table(0x0900_0001).unwrap().unwrap();
    let def = table.def();
    assert_eq!(def.cycles[&MotionTable::key(def.default_style, 0x6500_000D)].omega.z.abs(), 1.5);
    let walk = def.cycles[&MotionTable::key(def.default_style, 0x4500_0005)].clips[0];
    assert_eq!(walk.animation, 0x0300_0002);
    let frames = def.animations[&walk.animation].frames();
    let pace = frames.iter().map(|frame| frame.root.unwrap().origin.y).sum::<f32>() / frames.len() as f32;
    assert!((pace * walk.rate - 3.12).abs() < 0.01);
    let hooks = def.animations.values().flat_map(|animation| animation.frames()).flat_map(|frame| &frame.hooks);
    assert!(hooks.into_iter().all(|(_, hook)| !matches!(hook, Hook::Host { kind: 4, .. })));
}

#[test]
fn models_are_shared_among_threads_and_blocks_are_not_kept() {
    let dats: Dats = embedded();
    let human = || Assets::model(&dats, 0x0200_0001).unwrap().unwrap();
    let (here, there) = std::thread::scope(|scope| (human(), scope.spawn(human).join().unwrap()));
    assert!(Arc::ptr_eq(&here, &there));
    let [first, second] = [(); 2].map(|()| dats.block(BlockId(0x8A02)).unwrap().unwrap());
    assert!(Arc::ptr_eq(&first.rooms().next().unwrap().shape, &second.rooms().next().unwrap().shape));
    assert_eq!(Arc::strong_count(&first), 1);
}
