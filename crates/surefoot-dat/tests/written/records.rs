//! The traps of D20, and what records make.

use surefoot::geometry::{Entrance, Hook, HookDirection, ModelDef};
use surefoot::{BlockId, CellId, Plane, Vec3};

use crate::fixture::*;
use crate::support::{EnvCell, Record, land_block};

fn model(files: &Files, id: u32) -> Option<ModelDef> {
    files.open().model(id).unwrap().map(|model| model.def().clone())
}

#[test]
fn a_gfx_obj_is_read_past_long_varints_bare_vertices_and_every_kind_of_polygon() {
    let slab = model(&Files::new(), SLAB).unwrap();
    let corners = [[0.0, 0.0, 1.0], [1.0, 0.0, 1.0], [0.0, 1.0, 1.0]].map(Vec3::from);
    assert_eq!(slab.parts[0].mesh.as_ref().unwrap().polygons().collect::<Vec<_>>(), [corners]);
    assert_eq!(slab.sorting_sphere.radius, 4.0, "the root's sphere comes after its children's");
}

#[test]
fn a_part_with_no_mesh_takes_its_ball_from_the_root_of_the_drawing_tree() {
    let drawn = model(&Files::new().with(SLAB, drawn_only(SLAB)), SLAB).unwrap();
    assert_eq!((drawn.parts[0].mesh.is_some(), drawn.parts[0].ball.unwrap().radius), (false, 7.0));
}

#[test]
fn filler_for_the_sphere_of_an_empty_tree_is_no_ball_and_no_error() {
    let files = Files::new().with(SLAB, gfx_obj(SLAB, 1.0, Record::empty_leaf, None));
    assert_eq!(model(&files, SLAB).unwrap().parts[0].ball, None);
}

#[test]
fn a_port_node_in_a_physics_tree_is_given_a_sphere_round_everything() {
    let tree = |record: Record| record.node(b"PORT", 0.0).empty_leaf().solid_leaf();
    let slab = model(&Files::new().with(SLAB, gfx_obj(SLAB, 1.0, tree, None)), SLAB).unwrap();
    let mesh = slab.parts[0].mesh.as_ref().unwrap();
    assert!(mesh.polygons().flatten().all(|corner| (corner - mesh.bound().centre).length() <= mesh.bound().radius));
}

#[test]
fn the_first_level_of_detail_stands_in_for_a_part() {
    let part = |files: Files| model(&files, DEGRADED).map(|def| (def.parts[0].bounds.max.x, def.parts[0].billboard));
    assert_eq!(part(Files::new()), Some((1.0, true)));
    assert_eq!(part(Files::new().without(LEVELS)), Some((2.0, false)));
    assert_eq!(part(Files::new().without(SLAB)), None);
}

#[test]
fn a_setup_scales_a_part_by_z_and_names_its_defaults() {
    let post = model(&Files::new(), POST).unwrap();
    assert_eq!((post.parts[0].scale, post.cylinders[0].radius, post.cylinders[0].height), (2.0, 0.5, 3.0));
    assert_eq!((post.step_up, post.step_down, post.free_heading), (0.25, 0.75, true));
    assert_eq!((post.holding_places[0].0, post.default_motion_table), (5, Some(TABLE)));
    assert_eq!(model(&Files::new(), POST & 0xFFFF).unwrap().source, post.source);
}

#[test]
fn hooks_are_aligned_and_animation_done_is_dropped() {
    let animation = model(&Files::new(), POST).unwrap().default_animation.unwrap();
    let replace = |first, second| Hook::Host { kind: 5, words: [first, second, 0, 0, 0, 0, 0, 0, 0, 0] };
    let hooks = [
        (HookDirection::Both, replace(0x0201, 0)),
        (HookDirection::Forwards, replace(0x0380_0201, 4)),
        (HookDirection::Backwards, Hook::Ethereal(true)),
        (HookDirection::Both, Hook::Scale { to: 2.0, seconds: 0.5 }),
        (HookDirection::Both, Hook::Spin(Vec3::Z)),
    ];
    assert_eq!(animation.frames()[0].hooks, hooks);
}

#[test]
fn the_later_of_two_motion_entries_with_one_key_wins() {
    let table = Files::new().open().motion_table(TABLE).unwrap().unwrap();
    let cycle = &table.def().cycles[&0x3D_0003];
    assert_eq!((cycle.clips[0].rate, cycle.clips[0].high, cycle.omega.z, cycle.only_from_rest), (20.0, -1, 1.5, true));
    assert_eq!(table.def().links.keys().collect::<Vec<_>>(), [&(0x3D_0003, 0x4400_0007)]);
}

#[test]
fn each_shape_of_an_environment_is_found_whatever_its_alignment() {
    for shape in 0..4 {
        let home = Files::new().with(ROOM, EnvCell { shape, surfaces: shape as u8, ..room() }.record(ROOM)).home();
        let room = home.rooms().next().unwrap();
        assert_eq!(room.frame.origin, Vec3::new(-50.0, -40.0, -12.0));
        assert_eq!(room.shape.walls().polygons().next().unwrap()[1].x, 1.0 + f32::from(shape));
        assert_eq!(room.shape.planes().iter().map(|plane| plane.d).collect::<Vec<_>>(), [5.0, 6.0, 7.0]);
    }
}

#[test]
fn the_side_bit_turns_a_portal_and_either_mark_leads_outside() {
    let home = Files::new().home();
    let portals: Vec<_> = home.rooms().flat_map(|room| &room.portals).map(|p| (p.plane, p.leads_to)).collect();
    let [up, down, none] = [[0.0, 0.0, 1.0, -1.0], [0.0, 0.0, -1.0, 1.0], [0.0, 0.0, 0.0, f32::MAX]].map(Plane::from);
    assert_eq!(portals, [(up, Some(0x101)), (down, None), (up, None), (none, Some(0x102))]);
}

#[test]
fn a_cell_with_no_portals_is_not_habitable() {
    let habitable =
        |room: EnvCell| Files::new().with(ROOM, room.record(ROOM)).home().rooms().all(|room| room.habitable);
    assert_eq!([habitable(room()), habitable(EnvCell { portals: vec![], ..room() })], [true, false]);
}

#[test]
fn stray_buildings_and_entrances_with_no_portal_are_dropped() {
    let entrances: Vec<_> = Files::new().home().buildings().map(|building| building.entrances.clone()).collect();
    assert_eq!(entrances, [[Entrance { room: 0x100, portal: 1 }]]);
}

#[test]
fn objects_come_before_scenery_and_furniture_keeps_its_block_space_frame() {
    let objects: Vec<_> =
        Files::new().home().objects().iter().map(|it| (it.position().cell, it.position().origin, it.scale())).collect();
    let [first, scenery @ .., last] = &objects[..] else { panic!("too few objects") };
    assert_eq!(*first, (CellId(0x9010_0025), Vec3::new(100.0, 100.0, 700.0), 1.0));
    assert!(scenery.len() > 30 && scenery.iter().all(|&(_, at, scale)| (at.z, scale) == (700.0, 1.5)));
    assert_eq!(*last, (CellId(ROOM), Vec3::new(-49.0, -39.0, -12.0), 1.0));
}

#[test]
fn ethereal_scenery_is_left_out() {
    assert_eq!(Files::new().with(SCENE, scene(POST & 0xFFFF)).home().objects().len(), 2);
}

#[test]
fn sky_objects_of_either_size_give_the_same_world() {
    let [newer, older] = [36, 32].map(|size| Files::new().with(REGION, region(size)));
    assert_eq!(older.home().objects().len(), newer.home().objects().len());
    assert_eq!(older.open().info().unwrap().region, "Café €");
}

#[test]
fn the_info_is_looked_for_only_if_the_flag_says_so() {
    assert_eq!(Files::new().with(LAND, land_block(HOME.0, false, 0)).home().rooms().count(), 0);
}

#[test]
fn missing_things_are_not_errors() {
    for (id, _) in Files::new().records().filter(|&(id, _)| id != REGION) {
        assert_eq!(Files::new().without(id).open().verify(|_| ()).faults, [], "without {id:#X}");
    }
    assert_eq!(Files::new().without(ENVIRONMENT).home().rooms().count(), 0);
    assert_eq!(Files::new().with(ROOM, EnvCell { shape: 4, ..room() }.record(ROOM)).home().rooms().count(), 0);
    assert!(model(&Files::new().with(POST, setup(POST, &[])), POST).is_none());
    assert!(model(&Files::new().with(POST, setup(POST, &[SCENE])), POST).is_none());
    let dats = Files::new().with(0xFF00_FFFF, land_block(0xFF00, false, 0)).open();
    assert_eq!(dats.blocks().unwrap(), [HOME]);
    assert!([0xFF00, 0x1234].iter().all(|&id| dats.block(BlockId(id)).unwrap().is_none()));
    assert!(dats.model(0).unwrap().is_none() && dats.model(TABLE).unwrap().is_none());
    assert!(dats.motion_table(POST).unwrap().is_none());
}

#[test]
fn a_source_changes_with_every_record_that_went_into_it_and_no_other() {
    let sources = |files: &Files| {
        let dats = files.open();
        let (post, table) = (dats.model(POST).unwrap().unwrap(), dats.motion_table(TABLE).unwrap().unwrap());
        [files.home().source(), post.def().source, table.def().source].map(Option::unwrap)
    };
    let before = sources(&Files::new());
    assert_eq!(before.map(|source| source.id), [0x9010, POST, TABLE]);
    let harmless = [(SLAB, 10), (DEGRADED, 10), (POST, 16), (ANIMATION, 16), (TABLE, 4), (ENVIRONMENT, 8)];
    for (id, at) in
        harmless.into_iter().chain([(LEVELS, 16), (SCENE, 76), (REGION, 4), (ROOM, 16), (INFO, 16), (LAND, 251)])
    {
        let after = sources(&Files::new().edited(id, |bytes| bytes[at] ^= 1));
        let changed =
            [id != TABLE, [SLAB, DEGRADED, POST, ANIMATION, LEVELS].contains(&id), [ANIMATION, TABLE].contains(&id)];
        assert_eq!([0, 1, 2].map(|index| before[index] != after[index]), changed, "{id:#X}");
    }
}

/// Saved snapshots hold these hashes.
#[test]
fn the_hash_of_a_source_never_changes() {
    assert_eq!(Files::new().home().source().unwrap().hash, 18_133_957_337_570_021_272);
}
