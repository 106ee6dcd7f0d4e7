//! What the local player sends (R7).

use surefoot::geometry::{Aabb, Mesh, Model};
use surefoot::*;

use super::fixtures::*;

#[test]
fn a_player_reports_each_second_and_at_each_cell_boundary_and_never_while_still() {
    let mut scene = Scene::local();
    assert_eq!(scene.step(100).reports(), []);
    assert!(matches!(scene.command(Command::Keys(Keys::FORWARD)).reports()[..], [ClientReport::Movement { .. }]));
    let (mut last, mut crossings) = (0, 0);
    for tick in 1..=250 {
        let cell = scene.body().position().cell;
        let has_crossed = scene.step(1).body().position().cell != cell;
        if scene.reports().is_empty() {
            assert!(!has_crossed && tick - last < 26, "tick {tick}");
        } else {
            assert!(has_crossed || tick - last >= 25, "tick {tick}");
            (last, crossings) = (tick, crossings + u32::from(has_crossed));
        }
    }
    assert_eq!(crossings, 1);
}

#[test]
fn a_jump_is_reported_in_the_players_axes_and_in_the_air_only_keys_are() {
    let mut scene = Scene::local();
    scene.command(Command::SetHeading(90.0)).command(Command::Keys(Keys::FORWARD)).step(24).reports();
    let [ClientReport::Jump { extent: 1.0, velocity, .. }] = scene.command(Command::Jump(1.0)).reports()[..] else {
        panic!("no jump was reported");
    };
    assert!((velocity - Vec3::new(0.0, 3.12, Skills::new(100.0, 100.0).jump_speed(1.0))).length() < 0.001);
    assert_eq!(scene.step(15).reports(), []);
    let reports = scene.command(Command::Keys(Keys::empty())).reports();
    assert!(matches!(reports[..], [ClientReport::Movement { contact: false, .. }]));
}

#[test]
fn a_lower_autonomy_level_silences_positions_and_then_movements() {
    for (level, count) in [(1, 1), (0, 0)] {
        let mut scene = Scene::local();
        scene.command(Command::SetAutonomy(level)).command(Command::Keys(Keys::FORWARD));
        assert_eq!(scene.step(60).reports().len(), count);
    }
}

#[test]
fn the_run_key_alone_is_reported_only_on_the_move() {
    let mut scene = Scene::local();
    assert_eq!(scene.command(Command::Keys(Keys::RUN)).reports(), []);
    scene.command(Command::Keys(Keys::RUN | Keys::FORWARD)).reports();
    assert_eq!(scene.command(Command::Keys(Keys::FORWARD)).reports().len(), 1);
}

#[test]
fn a_reported_raw_state_is_interpreted_as_the_player_itself_plays_it() {
    for keys in (1..0x80).map(Keys::from_bits_retain).filter(|&keys| keys != Keys::RUN) {
        let mut scene = Scene::local();
        let Some(ClientReport::Movement { motion, .. }) = scene.command(Command::Keys(keys)).reports().pop() else {
            panic!("{keys:?} were not reported");
        };
        let rate = scene.body().skills().unwrap().run_rate();
        assert_eq!(Some(&motion.interpreted(rate)), scene.body().motion(), "{keys:?}");
    }
}

#[test]
fn a_new_contact_plane_is_reported_at_once() {
    let kerb = Mesh::cuboid(Aabb { min: [-2.0, 0.0, 0.0].into(), max: [2.0, 8.0, 0.2].into() }).unwrap();
    let mut block = flat_block(FIELD);
    block.add_object(Model::new(kerb).unwrap(), Frame::new([30.0, 31.0, 0.0], 0.0)).unwrap();
    let mut scene = Scene::new(world_of([block]), player(OBJECT, at(30.0, 30.0)));
    scene.world.set_local_player(Some(scene.id)).unwrap();
    scene.step(1).command(Command::Drive(Vec3::new(0.0, 2.0, 0.0))).reports();
    for tick in 1..25 {
        let plane = scene.body().contact_plane();
        let has_changed = scene.step(1).body().contact_plane() != plane;
        assert_eq!(scene.reports().len(), usize::from(has_changed), "tick {tick}");
    }
    assert!(scene.origin().z > 0.2);
}
