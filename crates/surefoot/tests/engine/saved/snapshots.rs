//! A restored world is the world that was saved.

use std::sync::Arc;

use proptest::prop_assert_eq;
use surefoot::geometry::{Block, Model, MotionTable, Source};
use surefoot::saved::{Asset, NoAssets, RestoreError, Snapshot};
use surefoot::{AssetError, Assets, BlockId, Command, Kind, Vec3, World};

use super::scene::busy_world;
use super::*;
use crate::properties::script::for_each_script;
use crate::remote::fixtures::{at, player};
use crate::support::{HUMAN, human, step, synthetic_world};
use crate::world::fixtures::{ball, field, stand};

#[test]
fn a_world_saved_anywhere_in_a_random_history_continues_identically() {
    for_each_script(|script| {
        let inputs = script.inputs();
        let (before, after) = inputs.split_at(inputs.len() * 2 / 3);
        let mut world = synthetic_world();
        before.iter().for_each(|input| drop(world.apply(input)));
        world.drain_events().for_each(drop);
        let mut restored = through_json(&world);
        for input in after {
            prop_assert_eq!(restored.apply(input), world.apply(input));
            prop_assert_eq!(restored.hash(), world.hash());
        }
        prop_assert_eq!(restored.events(), world.events());
        prop_assert_eq!(through_json(&world).hash(), world.hash());
        Ok(())
    });
}

#[test]
fn a_busy_world_with_a_hosts_geometry_continues_identically_from_every_tick() {
    let mut world = busy_world();
    for _ in 0..40 {
        let mut restored = through_json(&world);
        assert_eq!(json(&restored), json(&world));
        assert!(restored.bodies().map(|body| body.blended(0.5)).eq(world.bodies().map(|body| body.blended(0.5))));
        assert_eq!(restored.advance(0.05), world.advance(0.05));
        assert_eq!(restored.hash(), world.hash());
        assert!(restored.drain_events().eq(world.drain_events()));
    }
}

#[test]
fn handles_free_slots_and_generations_are_kept() {
    let mut world = field();
    let ids = [10.0, 12.0, 14.0, 16.0].map(|x| stand(&mut world, Kind::Player, x, 10.0));
    [ids[3], ids[1]].into_iter().for_each(|id| world.remove(id).unwrap());
    let mut restored = through_json(&world);
    assert_eq!(ids.map(|id| restored.body(id).is_ok()), [true, false, true, false]);
    for _ in 0..3 {
        assert_eq!(restored.spawn(ball(0.1)), world.spawn(ball(0.1)));
    }
}

#[test]
fn a_negative_zero_and_the_greatest_float_keep_their_bits() {
    let mut world = field();
    let id = stand(&mut world, Kind::Player, 10.0, 10.0);
    world.command(id, Command::SetOmega(Vec3::new(-0.0, 0.0, 1e-45))).unwrap();
    assert_eq!(json(&world)["world"]["bodies"][0]["body"]["state"]["player_distance"], f32::MAX);
    for restored in [through_json(&world), restore(&json(&world)).unwrap()] {
        assert_eq!(<[f32; 3]>::from(restored.body(id).unwrap().omega()).map(f32::to_bits), [1 << 31, 0, 1]);
        assert_eq!(restored.hash(), world.hash());
    }
}

#[test]
fn world_data_is_named_and_a_hosts_geometry_is_embedded_once() {
    let mut world = synthetic_world();
    world.spawn(human(Kind::Player)).unwrap();
    let count = |world: &World| json(world)["world"]["geometry"].as_array().unwrap().len();
    assert_eq!(count(&world), 0);
    let def = ball(0.2);
    let ids = [(); 3].map(|()| world.spawn(def.clone()).unwrap());
    assert_eq!(count(&world), 1);
    let restored = through_json(&world);
    assert!(Arc::ptr_eq(restored.body(ids[0]).unwrap().model(), restored.body(ids[2]).unwrap().model()));
}

#[test]
fn a_newer_version_is_refused_by_number_before_the_rest_is_read() {
    let error = serde_json::from_str::<Snapshot>(r#"{"version": 2, "world": "anything"}"#).unwrap_err();
    assert!(error.to_string().starts_with("the snapshot has format version 2, and this surefoot reads up to 1"));
}

/// The synthetic data, with another edition of every model.
struct Patched;

impl Assets for Patched {
    fn block(&self, id: BlockId) -> Result<Option<Arc<Block>>, AssetError> {
        Assets::block(&*DATS, id)
    }

    fn model(&self, id: u32) -> Result<Option<Arc<Model>>, AssetError> {
        let mut def = DATS.model(id).unwrap().unwrap().def().clone();
        def.source = Some(Source { id, hash: 1 });
        Ok(Model::new(def).ok())
    }

    fn motion_table(&self, id: u32) -> Result<Option<Arc<MotionTable>>, AssetError> {
        Assets::motion_table(&*DATS, id)
    }
}

#[test]
fn other_world_data_is_refused_with_the_name_of_what_differs() {
    let snapshot = busy_world().save();
    assert!(matches!(snapshot.restore(&Patched), Err(RestoreError::Differs(Asset::Model(HUMAN)))));
    assert!(matches!(snapshot.restore(&NoAssets), Err(RestoreError::Missing(Asset::Model(HUMAN)))));
    let edits = [("/blocks/1/1", "landblock 0xA9B4"), ("/bodies/0/motion_table", "motion table 0x09000001")];
    for (link, name) in edits {
        let mut saved = json(&busy_world());
        *saved.pointer_mut(&format!("/world{link}/source/hash")).unwrap() = "1".into();
        let expected = format!("this is other world data: {name} differs from the one that was saved");
        assert_eq!(restore(&saved).unwrap_err(), expected);
    }
}

#[test]
fn the_version_1_fixture_restores_and_goes_on_as_it_always_has() {
    let mut world = serde_json::from_str::<Snapshot>(&read("version-1.json")).unwrap().restore(&*DATS).unwrap();
    let late = world.spawn(player(10, at(30.0, 30.0))).unwrap();
    (0..10).for_each(|_| assert!(world.advance(0.05).unwrap()));
    step(&mut world, 20);
    let line = |body: surefoot::BodyRef| {
        let Vec3 { x, y, z } = body.position().origin;
        format!("{} {:?} {x:.3} {y:.3} {z:.3} {:.3}", body.object(), body.presence(), body.scale())
    };
    let mut lines: Vec<_> = world.bodies().map(line).collect();
    lines.push(format!("the new body is {late}, and there were {} events", world.events().len()));
    assert_eq!(lines, read("version-1.expected").lines().collect::<Vec<_>>());
}

#[test]
fn a_tool_that_rounds_numbers_to_doubles_changes_no_hash_or_seed() {
    fn rounded(value: &Value) -> Value {
        match value {
            Value::Number(number) if number.is_u64() => (number.as_f64().unwrap() as u64).into(),
            Value::Array(list) => list.iter().map(rounded).collect(),
            Value::Object(fields) => fields.iter().map(|(key, inner)| (key.clone(), rounded(inner))).collect(),
            other => other.clone(),
        }
    }
    let world = scene::busy_world();
    assert_eq!(restore(&rounded(&json(&world))).unwrap().hash(), world.hash());
    let placing = surefoot::Placing::scattered(1.0, 5, (1 << 60) + 1);
    let saved = rounded(&serde_json::to_value(placing).unwrap());
    assert_eq!(serde_json::from_value::<surefoot::Placing>(saved).unwrap(), placing);
}
