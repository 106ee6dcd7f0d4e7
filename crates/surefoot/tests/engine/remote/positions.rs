//! Position updates, interpolation and the constraint (R2, R4, R6), and F3.

use surefoot::geometry::{Aabb, Mesh, Model, ModelDef};
use surefoot::*;

use super::fixtures::*;
use crate::support::{case_with, trace};

#[test]
fn a_near_position_is_walked_to_at_twice_the_top_speed() {
    let mut scene = Scene::remote();
    scene.correct(at(34.0, 30.0).facing(90.0), |_| ()).assert_at(30.0, 30.0);
    scene.step(5).assert_at(31.6, 30.0);
    scene.step(20).assert_at(34.0, 30.0);
    assert!((scene.body().position().heading() - 90.0).abs() < 0.01);
    assert_eq!(scene.snaps(), []);
}

#[test]
fn a_teleport_a_far_body_and_a_blip_each_name_their_snap() {
    let mut scene = Scene::remote();
    assert_eq!(scene.correct(at(20.0, 20.0), |update| update.teleport += 1).snaps(), [SnapCause::Teleport]);
    assert_eq!(scene.correct(at(130.0, 20.0), |_| ()).snaps(), []);
    assert_eq!(scene.step(1).snaps(), [SnapCause::Blip]);
    scene.assert_at(130.0, 20.0);
    let watcher = scene.world.spawn(player(2, at(33.0, 20.0))).unwrap();
    scene.world.set_local_player(Some(watcher)).unwrap();
    assert_eq!(scene.correct(at(128.0, 20.0), |_| ()).snaps(), [SnapCause::Far]);
    assert_eq!(scene.correct(at(126.0, 20.0), |_| ()).snaps(), [], "now 95 m away");
}

fn before_a_wall() -> Scene {
    let wall = Mesh::cuboid(Aabb { min: [-5.0, 0.0, 0.0].into(), max: [5.0, 1.0, 5.0].into() }).unwrap();
    let mut block = flat_block(FIELD);
    block.add_object(Model::new(wall).unwrap(), Frame::new([60.0, 60.0, 0.0], 0.0)).unwrap();
    Scene::new(world_of([block]), player(OBJECT, at(60.0, 59.2)))
}

#[test]
fn a_body_blocked_on_the_way_to_its_only_waypoint_snaps_on_the_tenth_step() {
    let mut scene = before_a_wall();
    assert_eq!(scene.correct(at(60.0, 63.0), |_| ()).step(9).snaps(), []);
    assert_eq!(scene.step(1).snaps(), [SnapCause::Stall]);
    scene.assert_at(60.0, 63.0);
}

#[test]
fn a_forced_position_keeps_the_players_heading_and_is_reported_back_at_once() {
    let mut scene = Scene::local();
    scene.correct(at(25.0, 30.0).facing(90.0), |update| update.force_position += 1).assert_at(25.0, 30.0);
    assert_eq!(scene.body().position().heading(), 0.0);
    let events = scene.world.events();
    assert!(
        events.iter().any(|event| matches!(event.kind, EventKind::Snapped { cause: SnapCause::ForcePosition, .. }))
    );
    let reports = scene.reports();
    assert!(
        matches!(reports[..], [ClientReport::Position { echo: Echo { force_position: 1, .. }, .. }]),
        "{reports:?}"
    );
    assert_eq!(Scene::remote().correct(at(25.0, 30.0), |update| update.force_position += 1).snaps(), []);
}

#[test]
fn a_teleport_zeroes_only_the_local_players_velocity() {
    let (mut local, mut remote, velocity) = (Scene::local(), Scene::remote(), Vec3::new(3.0, 0.0, 0.0));
    for scene in [&mut local, &mut remote] {
        scene.command(Command::SetVelocity(velocity));
        scene.correct(at(80.0, 80.0), |update| update.teleport += 1).assert_at(80.0, 80.0);
    }
    assert_eq!((local.body().velocity(), remote.body().velocity()), (Vec3::ZERO, velocity));
    assert!(matches!(local.reports()[..], [ClientReport::Movement { echo: Echo { teleport: 1, .. }, .. }]));
}

#[test]
fn an_echo_moves_the_local_player_only_at_a_lower_autonomy_level() {
    let mut scene = Scene::local();
    scene.correct(at(33.0, 30.0), |_| ()).step(20).assert_at(30.0, 30.0);
    scene.command(Command::SetAutonomy(1));
    scene.correct(at(33.0, 30.0), |update| update.contact = false).step(20).assert_at(30.0, 30.0);
    scene.correct(at(33.0, 30.0), |_| ()).step(20).assert_at(33.0, 30.0);
}

#[test]
fn with_no_word_from_the_server_the_leash_stops_a_run_and_forbids_a_jump_until_the_next() {
    let mut scene = Scene::local();
    scene.correct(at(30.0, 30.0), |_| ()).command(Command::Keys(Keys::FORWARD | Keys::RUN)).step(1000);
    assert!((79.0..=80.0).contains(&scene.origin().y), "{}", scene.origin());
    assert_eq!(scene.world.command(scene.id, Command::Jump(1.0)), Err(MotionRefusal::CannotJump.into()));
    let here = scene.body().position();
    assert!(scene.correct(here, |_| ()).step(25).origin().y > 84.0);
    scene.command(Command::Jump(1.0));
}

#[test]
fn positions_without_contact_leave_a_body_sliding_off_a_steep_roof_as_if_given_none() {
    // The fourth position has contact, and comes at tick 81.
    let [told, untold] = [3, 0].map(|positions| {
        case_with("remote/no-contact-steep-roof", |json| {
            json["ticks"] = 80.into();
            assert_eq!(json["events"].as_array_mut().unwrap().drain(positions..).count(), 4 - positions);
        })
    });
    let path = |scenario| trace(scenario, 2).iter().map(|line| (line.position, line.velocity)).collect::<Vec<_>>();
    assert_eq!(path(&told), path(&untold));
    assert!(path(&told).last().unwrap().0.z < 94.1);
}

#[test]
fn waypoints_wait_while_the_body_is_in_the_air() {
    let mut scene = Scene::remote();
    scene.accept(vector(1, Vec3::new(0.0, 0.0, 6.0))).step(2).correct(at(33.0, 30.0), |_| ()).step(20);
    assert_eq!((scene.origin().x, scene.body().contact_plane()), (30.0, None));
    scene.step(30).assert_at(33.0, 30.0);
    assert_eq!(scene.snaps(), []);
}

#[test]
fn a_correction_keeps_the_heading_of_a_body_with_an_order() {
    let mut scene = Scene::remote();
    scene.command(Command::move_to(at(30.0, 60.0))).correct(at(30.0, 34.0).facing(90.0), |_| ()).step(5);
    scene.assert_at(30.0, 31.6);
    assert_eq!(scene.body().position().heading(), 0.0);
}

#[test]
fn a_position_within_five_centimetres_turns_the_body_and_empties_the_queue() {
    let mut scene = Scene::remote();
    scene.correct(at(35.0, 30.0), |_| ()).correct(at(30.04, 30.0).facing(90.0), |_| ());
    assert!((scene.body().position().heading() - 90.0).abs() < 0.01);
    assert_eq!(scene.step(10).origin().x, 30.0);
}

#[test]
fn a_body_with_many_waypoints_snaps_to_the_last_once_four_have_failed() {
    let mut scene = before_a_wall();
    for y in [63.0, 64.0, 65.0, 66.0, 67.0, 68.0] {
        scene.correct(at(60.0, y), |_| ());
    }
    // The first window of five steps always passes (R4.5).
    assert_eq!(scene.step(24).snaps(), []);
    assert_eq!(scene.step(1).snaps(), [SnapCause::Stall]);
    scene.assert_at(60.0, 68.0);
}

#[test]
fn indoors_a_blip_is_20_m_for_another_and_25_m_for_the_local_player() {
    for (is_local, limit) in [(false, 20.0), (true, 25.0)] {
        for (distance, snaps) in [(limit - 0.1, vec![]), (limit + 0.1, vec![SnapCause::Blip])] {
            let mut scene = Scene::indoors();
            scene.world.set_local_player(is_local.then_some(scene.id)).unwrap();
            scene.command(Command::SetAutonomy(1)).correct(inside(30.0 + distance, 30.0), |_| ());
            assert_eq!(scene.step(1).snaps(), snaps, "{distance} m");
        }
    }
}

#[test]
fn indoors_the_leash_is_slack_for_5_m_and_ends_at_20() {
    let mut scene = Scene::indoors();
    scene.correct(inside(30.0, 30.0), |_| ()).command(Command::Drive(Vec3::new(0.0, 5.0, 0.0)));
    scene.step(25).assert_at(30.0, 35.0);
    assert!(scene.step(25).origin().y < 39.5);
    scene.step(1000).assert_at(30.0, 50.0);
}

#[test]
fn a_position_gives_its_pose_only_to_a_body_with_no_clips() {
    let pose = |height| vec![Frame::new([0.0, 0.0, height], 0.0)];
    let mut model = ModelDef::walker(0.5, 1.8);
    model.placements = vec![(0, pose(0.0)), (7, pose(1.0))];
    let def = BodyDef::new(Kind::Object, Model::new(model).unwrap()).for_object(OBJECT).at(at(30.0, 30.0));
    let mut chest = Scene::new(world_of([flat_block(FIELD)]), def);
    assert_eq!(chest.body().pose(), pose(0.0));
    assert_eq!(chest.correct(at(30.0, 30.0), |update| update.placement = Some(7)).body().pose(), pose(1.0));

    let mut player = Scene::remote();
    let before = player.body().pose().to_vec();
    assert_eq!(player.correct(at(30.0, 30.0), |update| update.placement = Some(7)).body().pose(), before);
}
