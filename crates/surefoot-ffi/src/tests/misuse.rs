use std::ffi::CString;
use std::ptr::{null, null_mut};

use super::bodies::default_def;
use super::commands::send;
use super::*;
use crate::assets::*;
use crate::block::*;
use crate::body::*;
use crate::bytes::*;
use crate::command::*;
use crate::event::*;
use crate::handle::with_world;
use crate::memory::Growable;
use crate::model::*;
use crate::motion::*;
use crate::query::*;
use crate::record::*;
use crate::report::*;
use crate::spawn::*;
use crate::status::*;
use crate::update::*;
use crate::value::*;
use crate::world::*;

const COMMAND: usize = size_of::<SfCommand>();
const DEF: usize = size_of::<SfBodyDef>();
const UPDATE: usize = size_of::<SfUpdate>();
const STATE: usize = size_of::<SfBodyState>();
const QUERY: usize = size_of::<SfQuery>();
const ANSWER: usize = size_of::<SfAnswer>();
const DELIVERY: usize = size_of::<SfDelivery>();
const REPORT: usize = size_of::<SfReport>();

/// Each call fails with the status and with a message that has its text, and none changes the world.
macro_rules! assert_fail {
    ($twin:expr, $status:expr; $($call:expr => $text:expr,)*) => {
        let before = $twin.hash();
        $(
            #[allow(unused_unsafe, reason = "some of the functions take no pointer")]
            let status = unsafe { $call };
            assert!(status == $status && last_error().contains($text), "{}: {status}, {}", stringify!($call), last_error());
        )*
        assert_eq!($twin.hash(), before);
    };
}

fn stop() -> SfCommand {
    SfCommand { kind: SF_COMMAND_STOP_ALL, ..SfCommand::default() }
}

#[test]
fn a_null_pointer_is_an_error_that_names_it() {
    let scene = Scene::new();
    let (twin, me) = (scene.twin(), scene.me.into());
    let (world, def, at) = (twin.0, SfBodyDef { setup: HUMAN, ..default_def() }, field(83.0, 7.0, 94.0).into());
    let delete = SfUpdate { kind: SF_UPDATE_DELETE, object_id: 2, ..SfUpdate::default() };
    let spheres = SfModelDef { sphere_count: 1, ..SfModelDef::default() };
    let rooms = SfBlockDef { room_count: 1, room_size: size_of::<SfRoom>(), ..SfBlockDef::default() };
    assert_fail!(twin, SF_BAD_ARGUMENT;
        sf_assets_open(null(), &mut 0) => "`folder` is null",
        sf_assets_embedded(null_mut()) => "`out` is null",
        sf_world_create(0, null_mut()) => "`out` is null",
        sf_world_advance(world, TICK, null_mut()) => "`out` is null",
        sf_world_set_rule(world, null(), 1.0) => "`name` is null",
        sf_world_set_barrier(world, 9, SF_BARRIER_GUESTS, null(), 1) => "`guests` is null",
        sf_world_fork(world, null_mut()) => "`out` is null",
        sf_world_save(world, null_mut(), 0, null_mut()) => "`count` is null",
        sf_world_restore(0, null(), 1, &mut 0) => "`bytes` is null",
        sf_model_create(&spheres, size_of::<SfModelDef>(), &mut 0) => "`spheres` is null",
        sf_block_create(&rooms, size_of::<SfBlockDef>(), &mut 0) => "`rooms` is null",
        sf_bodies_read(world, &me, 1, null_mut(), STATE, 1) => "`out` is null",
        sf_body_spawn(world, null(), DEF, &mut 0) => "`def` is null",
        sf_body_spawn(world, &def, DEF, null_mut()) => "`out` is null",
        sf_body_command(world, me, null(), COMMAND) => "`command` is null",
        sf_body_move_as_reported(world, me, &at, null_mut()) => "`out` is null",
        sf_world_take_events(world, null_mut(), size_of::<SfEvent>(), 1, &mut 0) => "`out` is null",
        sf_world_query(world, null(), QUERY, &mut SfAnswer::default(), ANSWER) => "`query` is null",
        sf_world_receive(world, &delete, UPDATE, null_mut()) => "`out` is null",
        sf_world_receive_bytes(world, null(), 4, &mut SfDelivery::default(), DELIVERY) => "`bytes` is null",
        sf_relay_report(null_mut(), size_of::<SfRelay>(), &SfReport::default(), REPORT, null_mut(), UPDATE, 0, &mut 0) => "`relay` is null",
        sf_record_to_file(world, null()) => "`path` is null",
        sf_world_hash(world, [0u64; 2].as_mut_ptr().byte_add(1)) => "`out` is not aligned",
    );
}

#[test]
fn a_recording_does_not_replace_a_dat_file() {
    let (folder, bytes) =
        (tempfile::tempdir().unwrap(), include_bytes!("../../../surefoot-dat/world/client_cell_1.dat"));
    let dat = folder.path().join("client_cell_1.dat");
    std::fs::write(&dat, bytes).unwrap();
    let (twin, path) = (Scene::new().twin(), std::ffi::CString::new(dat.to_str().unwrap()).unwrap());
    assert_fail!(twin, SF_BAD_DATA; sf_record_to_file(twin.0, path.as_ptr()) => "a DAT file is never replaced",);
    assert_eq!(sf_record_keep_last(twin.0, 1.0), SF_OK);
    assert_fail!(twin, SF_BAD_DATA; sf_record_save(twin.0, path.as_ptr()) => "a DAT file is never replaced",);
    assert!(std::fs::read(dat).unwrap() == bytes);
}

#[test]
fn a_handle_that_is_stale_or_of_another_type_is_an_error() {
    let mut scene = Scene::new();
    scene.world.remove(scene.other).unwrap();
    let (twin, gone, removed) = (scene.twin(), scene.twin().0, scene.other.into());
    let (world, assets) = (twin.0, got(|out| unsafe { sf_assets_embedded(out) }));
    let mut states = [SfBodyState::default(); 2];
    assert_fail!(twin, SF_STALE_HANDLE;
        sf_destroy(gone) => "no such handle",
        sf_destroy(0) => "no such handle",
        sf_world_step(gone, TICK) => "no world handle",
        sf_world_step(assets, TICK) => "no world handle",
        sf_record_finish(assets) => "no world handle",
        sf_world_create(world, &mut 0) => "no assets handle",
        sf_world_load_block(world, assets) => "no block handle",
        sf_body_spawn(world, &SfBodyDef { model: world, ..default_def() }, DEF, &mut 0) => "no model handle",
        sf_body_remove(world, 0) => "no body",
        sf_body_remove(world, u64::MAX) => "no body",
        sf_body_command(world, removed, &stop(), COMMAND) => "no body",
        sf_world_set_local_player(world, removed) => "no body",
        sf_bodies_read(world, [scene.me.into(), removed].as_ptr(), 2, states.as_mut_ptr(), STATE, 2) => "no body",
    );
    assert_eq!(states, [SfBodyState::default(); 2]);
}

#[test]
fn a_wrong_size_or_kind_is_an_error() {
    let scene = Scene::new();
    let (twin, me) = (scene.twin(), scene.me);
    let (world, mut state) = (twin.0, SfBodyState::default());
    let later = [stop(), stop()];
    let heights = SfBlockDef { heights: &0.0, height_count: 1, ..SfBlockDef::default() };
    let mut crowded = SfReport { kind: SF_REPORT_MOVEMENT, ..SfReport::default() };
    crowded.motion.action_count = 32;
    let unpaced = SfSlot { command: SF_MOTION_WALK_FORWARD, ..SfSlot::default() };
    let [mut unordered, mut absurd] =
        [SF_UPDATE_MOVEMENT, SF_UPDATE_VECTOR].map(|kind| SfUpdate { kind, ..SfUpdate::default() });
    (unordered.movement.kind, absurd.velocity.z) = (SF_MOVEMENT_TURN_TO, f32::NAN);
    assert_fail!(twin, SF_TOO_SMALL; sf_bodies_read(world, &me.into(), 1, &mut state, STATE, 0) => "room for 0",);
    assert_fail!(twin, SF_BAD_ARGUMENT;
        sf_body_command(world, me.into(), &stop(), 0) => "size of `command`",
        sf_body_command(world, me.into(), &stop(), SfCommand::FIRST_SIZE - 1) => "size of `command`",
        sf_body_command(world, me.into(), later.as_ptr(), 2 * COMMAND) => "a field that this version",
        sf_bodies_read(world, &me.into(), 1, &mut state, 8, 1) => "size of `out`",
        send(world, me, SfCommand { kind: SF_COMMAND_START, motion: unpaced, ..stop() }) => "speed is 0",
        sf_world_receive(world, &unordered, UPDATE, &mut 0) => "the default order",
        sf_update_encode(&absurd, UPDATE, null_mut(), 0, &mut 0) => "a velocity",
        sf_bodies_read(world, &me.into(), usize::MAX, &mut state, STATE, usize::MAX) => "cannot have",
        sf_block_create(&heights, size_of::<SfBlockDef>(), &mut 0) => "81 heights",
        sf_report_encode(&crowded, REPORT, 0, null_mut(), 0, &mut 0) => "at most 31",
        send(world, me, SfCommand::default()) => "no kind of command 0",
        send(world, me, SfCommand { kind: SF_COMMAND_KEYS, code: 0x100, ..stop() }) => "no set of keys",
        send(world, me, SfCommand { kind: SF_COMMAND_TURN_TO, ..stop() }) => "the default order",
        sf_body_spawn(world, &SfBodyDef::default(), DEF, &mut 0) => "the default definition",
        sf_body_spawn(world, &default_def(), DEF, &mut 0) => "either a Setup or a model",
        sf_world_receive(world, &SfUpdate::default(), UPDATE, &mut 0) => "no kind of update 0",
        sf_world_query(world, &SfQuery::default(), QUERY, &mut SfAnswer::default(), ANSWER) => "no kind of query 0",
        sf_world_set_rule(world, c"levity".as_ptr(), 1.0) => "gravity",
    );
    assert_fail!(twin, SF_BAD_DATA;
        sf_world_restore(0, b"{".as_ptr(), 1, &mut 0) => "snapshot",
        sf_world_receive_bytes(world, [0x4A, 0xF7, 0, 0, 1].as_ptr(), 5, &mut SfDelivery::default(), DELIVERY) => "ends inside",
        sf_body_spawn(world, &SfBodyDef { setup: 0x0200_FFFF, ..default_def() }, DEF, &mut 0) => "0x0200FFFF",
    );
}

#[test]
fn a_number_that_is_not_finite_is_an_error() {
    let scene = Scene::new();
    let (twin, me) = (scene.twin(), scene.me);
    for bad in [f32::NAN, f32::INFINITY] {
        let (world, position, text) = (twin.0, sf_position(0xA9B4_0019, bad, 7.0, 94.0, 0.0), &bad.to_string());
        let moved = SfUpdate { kind: SF_UPDATE_POSITION, object_id: 2, position, ..SfUpdate::default() };
        let floor = SfQuery { kind: SF_QUERY_FLOOR, from: position, depth: 1.0, ..SfQuery::default() };
        assert_fail!(twin, SF_BAD_ARGUMENT;
            sf_world_step(world, bad.into()) => text,
            sf_world_advance(world, bad.into(), &mut 0) => text,
            sf_world_set_rule(world, c"gravity".as_ptr(), bad.into()) => text,
            sf_record_keep_last(world, bad.into()) => text,
            sf_model_walker(bad, 2.0, &mut 0) => "",
            sf_body_spawn(world, &SfBodyDef { setup: HUMAN, position, ..default_def() }, DEF, &mut 0) => text,
            send(world, me, SfCommand { kind: SF_COMMAND_TELEPORT, position, ..stop() }) => text,
            send(world, me, SfCommand { kind: SF_COMMAND_SET_HEADING, value: bad, ..stop() }) => text,
            sf_body_move_as_reported(world, me.into(), &position, &mut 0.0) => text,
            sf_world_receive(world, &moved, UPDATE, &mut 0) => text,
            sf_world_query(world, &floor, QUERY, &mut SfAnswer::default(), ANSWER) => text,
        );
        // These have no status to give, and a panic in one would abort.
        let (turned, far) = (sf_position(u32::MAX, 0.0, 0.0, 0.0, bad), sf_position(0, bad, bad, bad, 0.0));
        sf_position_heading(turned);
        assert!(!sf_position_offset(turned, far).x.is_finite());
    }
}

#[test]
fn a_panic_breaks_one_world_whose_recording_can_still_be_saved() {
    let (scene, folder) = (Scene::new(), tempfile::tempdir().unwrap());
    let (twin, bystander, path) = (scene.twin(), scene.twin(), folder.path().join("last.jsonl"));
    ok(sf_record_keep_last(twin.0, 10.0));
    ok(sf_world_step(twin.0, 0.0625));

    assert_eq!(with_world(twin.0, |_| panic!("a planted fault")), SF_PANIC);
    assert_eq!(last_error(), "a fault in surefoot: a planted fault");
    assert_eq!([twin.0, bystander.0].map(|world| sf_world_step(world, TICK)), [SF_PANIC, SF_OK]);

    ok(unsafe { sf_record_save(twin.0, CString::new(path.to_str().unwrap()).unwrap().as_ptr()) });
    assert!(std::fs::read_to_string(path).unwrap().contains("0.0625"));
    ok(sf_destroy(twin.0));
}
