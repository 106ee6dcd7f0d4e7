//! What the retail client did. The steps and planes are from the Dereth project, and the cells from OpenAC.

use serde_json::{Value, json};
use surefoot::saved::Snapshot;
use surefoot::{BodyDef, Command, Kind, Plane, Position, Quat, SweepShape, SweepState, Vec3};

use super::{cell, list, read, real_world};
use crate::support::HUMAN;

fn float(bits: &Value) -> f32 {
    f32::from_bits(cell(bits).0)
}

fn floats<const N: usize>(bits: &Value) -> [f32; N] {
    std::array::from_fn(|index| float(&bits[index]))
}

#[test]
#[ignore = "needs ../shared/real"]
fn each_of_twenty_steps_ends_within_a_hundredth_of_a_millimetre_of_retails() {
    let mut count = 0;
    for run in list("retail-steps.json") {
        let (mut world, dats) = real_world();
        let (origin, rotation) = (floats(&run["origin"]).into(), Quat::from(floats(&run["orientation"])));
        let start = Position { cell: cell(&run["cell"]), origin, rotation };
        let id = world.spawn(BodyDef::new(Kind::Player, dats.model(HUMAN).unwrap().unwrap()).at(start)).unwrap();

        // No host can write contact, so the recorded state goes in by way of a snapshot.
        let (mut saved, transient) = (serde_json::to_value(world.save()).unwrap(), cell(&run["transient"]).0);
        let recorded = json!({
            "position": start, "flags": cell(&run["state"]).0,
            "velocity": floats::<3>(&run["velocity"]), "acceleration": floats::<3>(&run["acceleration"]),
            "contact": {"plane": floats::<4>(&run["contact_plane"]), "cell": start.cell, "water": false},
            "on_walkable": transient & 2 != 0,
            "sliding_normal": (transient & 4 != 0).then(|| floats::<3>(&run["sliding_normal"])),
        });
        let state = saved["world"]["bodies"][0]["body"]["state"].as_object_mut().unwrap();
        state.extend(recorded.as_object().unwrap().clone());
        let mut world = serde_json::from_value::<Snapshot>(saved).unwrap().restore(&dats).unwrap();

        for step in run["steps"].as_array().unwrap() {
            let dt = float(&step["dt"]);
            world.command(id, Command::Drive(Vec3::from(floats(&step["offset"])) / dt)).unwrap();
            world.step(dt.into()).unwrap();
            let body = world.body(id).unwrap();
            let off = |ours: Vec3, key: &str| (ours - floats(&step[key]).into()).length();
            assert!(off(body.position().origin, "origin") <= 1e-5, "step {count}: {body:?}");
            assert!(off(body.velocity(), "velocity") <= 1e-5, "step {count}: {body:?}");
            assert!(off(body.achieved_velocity(), "achieved") * dt <= 2e-5, "step {count}: {body:?}");
            count += 1;
        }
    }
    assert_eq!(count, 20);
}

#[test]
#[ignore = "needs ../shared/real"]
fn six_terrain_planes_are_retails_to_within_the_last_bit() {
    let planes = list("retail-planes.json");
    assert_eq!(planes.len(), 6);
    for retail in planes {
        let corners: Vec<Vec3> = serde_json::from_value(retail["corners"].clone()).unwrap();
        let ours = <[f32; 4]>::from(Plane::of_polygon(&corners).unwrap());
        for (ours, theirs) in ours.into_iter().zip(floats::<4>(&retail["plane"])) {
            assert!((theirs.next_down()..=theirs.next_up()).contains(&ours), "{retail}: {ours}");
        }
    }
}

#[test]
#[ignore = "needs ../shared/real"]
fn twelve_moves_in_a_doorway_end_in_the_cells_that_retail_picked() {
    let ((world, dats), log) = (real_world(), read("find-cell-list-threshold.log"));
    let human = SweepShape::of_model(&dats.model(HUMAN).unwrap().unwrap(), 1.0);
    assert_eq!(log.lines().count(), 12);
    for line in log.lines() {
        let values: Vec<&str> = line.split_whitespace().filter_map(|word| Some(word.split_once('=')?.1)).collect();
        let at = Position::new(values[0].parse().unwrap(), [1, 2, 3].map(|index| values[index].parse().unwrap()));
        // A cell is chosen only by a move, so the body comes from a centimetre to one side.
        let mut start = SweepState::new(Position { origin: at.origin + Vec3::X * 0.01, ..at });
        (start.contact_plane, start.on_walkable) = (Some([0.0, 0.0, 1.0, -94.0].into()), true);
        let end = world.sweep_shape(&human, &start, at).unwrap().state.position;
        assert!(end.distance_to(&at) < 1e-4, "{line}: {end}");
        assert_eq!(end.cell, values[4].parse().unwrap(), "{line}");
    }
}
