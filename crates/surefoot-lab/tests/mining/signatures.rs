//! Each signature planted, and each of its conditions just missed.

use serde_json::json;
use surefoot::Vec3;
use surefoot_lab::mine::Signature::*;

use crate::support::{Step, WALK, finds, key, mine, openac, ours, outline};

const FLY: Step = Step { contact: false, walkable: false, ..WALK };
const STAND: Step = Step { request: [0.0; 3], advance: [0.0; 3], ..WALK };
const PUSH: Step = Step { advance: [0.0; 3], ..WALK };
const SOUTH: Option<[f32; 3]> = Some([0.0, -1.0, 0.0]);

fn hit(z: f32) -> (usize, Step) {
    (1, Step { normal: Some([0.0, -(1.0 - z * z).sqrt(), z]), ..FLY })
}

fn rising(speed: f32, step: Step) -> (usize, Step) {
    (1, Step { velocity: [0.0, 0.0, speed], ..step })
}

fn moving(metres: f32, step: Step) -> Step {
    Step { advance: [0.0, metres, 0.0], ..step }
}

#[test]
fn a_rise_off_a_slope_is_an_uphill_bounce() {
    let steep = finds(&[hit(0.66), rising(0.6, FLY)], &[(UphillBounce, 3, 1)]);
    let gentle = finds(&[hit(0.67), rising(0.6, WALK)], &[(UphillBounce, 3, 1)]);
    assert_eq!([key(&steep, "walkable"), key(&gentle, "walkable")], [false, true]);
}

#[test]
fn a_small_rise_a_wall_a_level_floor_or_contact_makes_no_bounce() {
    finds(&[hit(0.5), rising(0.45, FLY)], &[]);
    finds(&[hit(0.015), rising(3.0, FLY)], &[]);
    finds(&[hit(0.9995), rising(3.0, WALK)], &[]);
    finds(&[hit(0.5), rising(3.0, WALK)], &[]);
    finds(&[(1, Step { contact: true, ..hit(0.8).1 }), rising(3.0, FLY)], &[]);
}

#[test]
fn six_records_that_get_nowhere_on_a_steep_face_are_a_lost_slide() {
    let steep = Step { walkable: false, ..PUSH };
    finds(&[(6, moving(0.003, steep)), (1, WALK)], &[(LostSlide, 3, 6)]);
    finds(&[(4, moving(0.1, steep)), (9, steep)], &[(LostSlide, 7, 9)]);
    finds(&[(8, moving(0.1, steep)), (8, moving(-0.1, steep))], &[(LostSlide, 3, 16)]);
}

#[test]
fn a_short_stay_a_slow_slide_or_no_request_is_no_lost_slide() {
    let steep = Step { walkable: false, ..PUSH };
    finds(&[(5, steep), (1, WALK), (5, steep)], &[]);
    finds(&[(20, moving(0.004, steep))], &[]);
    finds(&[(20, Step { request: [0.0, 0.009, 0.0], ..steep })], &[]);
}

fn level(speed: f32, step: Step) -> (usize, Step) {
    (1, Step { velocity: [speed, 0.0, -9.0], ..step })
}

#[test]
fn level_speed_lost_at_once_is_an_annihilation_as_long_as_its_freeze() {
    let ends = finds(&[level(2.1, WALK), (46, STAND), (1, WALK)], &[(VelocityAnnihilation, 4, 46)]);
    let lasts = finds(&[level(18.0, WALK), level(0.04, STAND), (9, STAND)], &[(VelocityAnnihilation, 4, 10)]);
    assert_eq!([key(&ends, "to_end"), key(&lasts, "to_end")], [false, true]);
    finds(&[level(3.0, WALK), (9, moving(0.0004, STAND))], &[(VelocityAnnihilation, 4, 2)]);
    finds(&[level(3.0, WALK), (2, WALK)], &[(VelocityAnnihilation, 4, 0)]);
}

#[test]
fn a_slow_body_or_a_gradual_stop_is_no_annihilation() {
    finds(&[level(1.9, WALK), (9, STAND)], &[]);
    finds(&[level(18.0, WALK), level(0.06, WALK), (9, STAND)], &[]);
}

#[test]
fn a_body_that_never_moves_is_idle_and_nothing_else_unless_it_stirs_once() {
    let hang = Step { contact: false, walkable: false, ..STAND };
    let after_walk = |parts: &[_]| openac(parts).split_inclusive('\n').skip(2).collect::<String>();
    assert_eq!(outline(&mine(after_walk(&[(30, hang)])).0), [(IdleCapture, 3, 30)]);
    for stir in [(1, moving(0.0001, STAND)), rising(0.001, STAND)] {
        assert_eq!(outline(&mine(after_walk(&[(30, hang), stir])).0), [(StuckFalling, 3, 30)]);
    }
}

const ABSORBED: Step = Step { sliding: SOUTH, ok: false, ..PUSH };

#[test]
fn a_wedge_is_a_phantom_if_the_move_that_set_it_arrived() {
    let arrives = Step { advance: [0.0, 0.1, 0.008], ..WALK };
    let rests = Step { sliding: SOUTH, ..STAND };
    let phantom = finds(&[(1, arrives), (3, rests), (6, ABSORBED)], &[(AbsorbingWedge, 7, 6)]);
    let wall = finds(&[(1, moving(0.098, WALK)), (6, ABSORBED)], &[(AbsorbingWedge, 4, 6)]);
    assert_eq!([key(&phantom, "phantom"), key(&wall, "phantom")], [true, false]);
}

#[test]
fn a_move_that_is_brief_sideways_creeping_colliding_or_successful_is_no_wedge() {
    finds(&[(5, ABSORBED)], &[]);
    finds(&[(9, Step { request: [0.1, 0.009, 0.0], ..ABSORBED })], &[]);
    finds(&[(9, moving(0.0012, ABSORBED))], &[]);
    finds(&[(9, Step { normal: SOUTH, ..ABSORBED })], &[]);
    finds(&[(9, Step { sliding: None, ..ABSORBED })], &[]);
    assert_eq!(mine(ours(&[(9, Step { ok: true, ..ABSORBED })])).0, []);
}

#[test]
fn fifteen_records_at_one_spot_in_the_air_are_stuck_falling() {
    finds(&[(5, FLY), (15, moving(0.003, FLY)), (1, WALK)], &[(StuckFalling, 8, 15)]);
    // The run begins inside another that came to nothing.
    let parts = [(1, moving(0.04, FLY)), (9, moving(0.0, FLY)), (1, moving(0.02, FLY)), (5, moving(0.0, FLY))];
    finds(&parts, &[(StuckFalling, 4, 15)]);
}

#[test]
fn a_brief_hang_a_drift_or_no_gravity_is_not_stuck_falling() {
    finds(&[(14, moving(0.0, FLY)), (1, WALK)], &[]);
    finds(&[(40, moving(0.0035, FLY))], &[]);
    finds(&[(40, Step { falls: false, ..moving(0.0, FLY) })], &[]);
}

#[test]
fn a_walker_held_for_fifteen_records_is_blocked() {
    let head = finds(&[(15, Step { normal: Some([0.0, 0.0, -1.0]), ..moving(0.009, WALK) })], &[(Blocked, 3, 15)]);
    assert_eq!([key(&head, "normal"), key(&head, "head_stopped")], [json!([0.0, 0.0, -1.0]), json!(true)]);
    assert_eq!((head[0].body, head[0].cell.0), (7, 0xA9B4_0001));
    assert!((head[0].position - Vec3::new(10.0, 10.2, 5.0)).length() < 1e-4);
    let wall = finds(&[(15, Step { normal: SOUTH, ..PUSH })], &[(Blocked, 3, 15)]);
    assert_eq!(key(&wall, "head_stopped"), false);
}

#[test]
fn a_brief_stop_a_slide_or_a_stop_with_no_normal_is_not_blocked() {
    let held = Step { normal: SOUTH, ..PUSH };
    finds(&[(14, held), (1, WALK), (14, held)], &[]);
    finds(&[(20, moving(0.011, held))], &[]);
    finds(&[(20, Step { request: [0.0, 0.009, 0.0], ..held })], &[]);
    finds(&[(20, PUSH)], &[]);
}

fn snapped(cause: &str, distance: f32) -> String {
    let snaps = format!(r#""snaps":[{{"cause":"{cause}","distance":{distance}}}],"tick":2"#);
    ours(&[(1, WALK)]).replace(r#""tick":2"#, &snaps)
}

#[test]
fn a_snap_is_a_blip_with_its_distance_and_producer() {
    for (cause, producer, forced) in [
        ("teleport", "teleport", None),
        ("far", "far", None),
        ("stall", "stall", Some(false)),
        ("blip", "stall", Some(true)),
    ] {
        let found = mine(snapped(cause, 4.5)).0;
        assert_eq!(outline(&found), [(RemoteBlip, 2, 1)]);
        assert_eq!(
            ["distance", "producer", "forced"].map(|name| key(&found, name)),
            [json!(4.5), json!(producer), json!(forced)]
        );
    }
}

#[test]
fn a_long_sweep_a_snap_on_the_spot_or_a_forced_player_is_no_blip() {
    finds(&[(1, Step { request: [0.0, 9.0, 0.0], ..moving(9.0, WALK) })], &[]);
    assert_eq!(mine(snapped("far", 0.0)).0, []);
    assert_eq!(mine(snapped("force_position", 4.5)).0, []);
}
