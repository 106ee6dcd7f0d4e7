//! Two real cellar stairs on which another client stuck (F4). Retail climbs them; its own steps there are not known.

use surefoot::{BodyDef, CellId, Command, Kind, Position, SweepShape, SweepState, Vec3};

use super::{cell, list, real_world};
use crate::support::HUMAN;

const CELLAR: CellId = CellId(0xA9B4_0147);
const ROOM_ABOVE: CellId = CellId(0xA9B4_0143);

/// For each lane, speed and length of step: the cells passed and the contact planes had, up to a height.
fn walks(from: Position, until: impl Fn(Position) -> bool) -> Vec<(Vec<u16>, Vec<[f32; 4]>)> {
    let ((empty, dats), mut all) = (real_world(), Vec::new());
    for x in [141.05, 141.3, 141.55] {
        for speed in [1.0, 3.12, 6.25, 12.0] {
            for dt in [1.0 / 30.0, 1.0 / 15.0, 0.2] {
                let (mut world, mut cells, mut planes) = (empty.clone(), Vec::new(), Vec::new());
                let start = Position { origin: Vec3 { x, ..from.origin }, ..from };
                let id =
                    world.spawn(BodyDef::new(Kind::Player, dats.model(HUMAN).unwrap().unwrap()).at(start)).unwrap();
                world.command(id, Command::Drive(Vec3::Y * speed)).unwrap();
                loop {
                    let body = world.body(id).unwrap();
                    assert!(body.is_on_walkable() && world.time() < 20.0, "{x}, {speed} m/s, {dt} s: {body:?}");
                    cells.push(body.position().cell.index());
                    planes.push(body.contact_plane().unwrap().into());
                    if until(body.position()) {
                        break;
                    }
                    world.step(dt).unwrap();
                }
                cells.dedup();
                all.push((cells, planes));
            }
        }
    }
    all
}

fn is_at(position: Position, cell: CellId, floor: f32) -> bool {
    position.cell == cell && (position.origin.z - floor - 0.005).abs() < 0.001
}

#[test]
#[ignore = "needs ../shared/real"]
fn the_real_cellar_is_climbed_in_every_lane_at_every_pace() {
    let walks = walks(Position::new(CELLAR, [0.0, 10.5, 90.96]).facing(180.0), |at| is_at(at, ROOM_ABOVE, 94.0));
    for (cells, _) in &walks {
        assert!(*cells == [0x147, 0x146, 0x143] || *cells == [0x147, 0x143], "{cells:X?}");
    }
    // The two planes that a debugger saw retail write: the cellar's floor, and the top of the stair.
    for d in [-90.95, -93.9998] {
        assert!(walks[0].1.iter().any(|plane| plane[2] > 0.9999 && (plane[3] - d).abs() < 5e-5), "{d}");
    }
}

#[test]
#[ignore = "needs ../shared/real"]
fn the_real_cellar_is_descended_in_every_lane_at_every_pace() {
    for (cells, _) in walks(Position::new(ROOM_ABOVE, [0.0, 5.2, 94.005]), |at| is_at(at, CELLAR, 90.95)) {
        assert!(cells == [0x143, 0x146, 0x147] || cells == [0x143, 0x147], "{cells:X?}");
    }
}

#[test]
#[ignore = "needs ../shared/real"]
fn none_of_the_twenty_sweeps_that_stuck_at_the_lip_sticks() {
    let ((world, dats), sweeps) = (real_world(), list("lip-sweeps.json"));
    let human = SweepShape::of_model(&dats.model(HUMAN).unwrap().unwrap(), 1.0);
    assert_eq!(sweeps.len(), 20);
    for sweep in sweeps {
        let point = |key: &str, lift: f32| {
            let origin: Vec3 = serde_json::from_value(sweep[key].clone()).unwrap();
            Position::new(cell(&sweep["cell"]), origin + Vec3::Z * lift)
        };
        // OpenAC's mover rests 0.005 m lower than retail's.
        let start =
            world.sweep_shape(&human, &SweepState::new(point("start", 0.02)), point("start", -0.02)).unwrap().state;
        assert!(start.on_walkable && start.position.distance_to(&point("start", 0.005)) < 0.001, "{sweep}: {start:?}");
        let end = world.sweep_shape(&human, &start, point("target", 0.005)).unwrap();
        let [asked, made] = [point("target", 0.0), end.state.position].map(|to| start.position.offset_to(&to).y);
        let is_only_a_side_wall = end.normal.is_none_or(|normal| normal.x.abs() > 0.999);
        // Going up the 39° stair keeps the square of its cosine, 0.61, of the move (S4.2).
        assert!(end.state.on_walkable && is_only_a_side_wall && made / asked > 0.6, "{sweep}: {end:?}");
    }
}
