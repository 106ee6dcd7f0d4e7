//! Saved inputs replay as the inputs did.

use std::sync::Arc;

use proptest::prop_assert_eq;
use surefoot::saved::{InputLoader, InputSaver};
use surefoot::{Barrier, BlockId, Input, Kind, Position, Rules};

use super::scene::{busy_world, furnished_block};
use super::*;
use crate::properties::script::for_each_script;
use crate::support::{FIELD, human, in_field, synthetic_world};
use crate::world::fixtures::ball;

/// Applies each input to the world, and by way of JSON to its restored copy. Returns the lines of JSON.
fn replay(mut world: World, inputs: &[Input]) -> Vec<String> {
    let mut copy = through_json(&world);
    let (mut saver, mut loader) = (InputSaver::new(&world), InputLoader::new(&copy));
    let lines = inputs.iter().map(|input| {
        let text = serde_json::to_string(&saver.save(input)).unwrap();
        let loaded = loader.load(&serde_json::from_str(&text).unwrap(), &*DATS).unwrap();
        assert_eq!(copy.apply(&loaded), world.apply(input), "{text}");
        assert_eq!(copy.hash(), world.hash(), "{text}");
        assert!(copy.drain_events().eq(world.drain_events()), "{text}");
        text
    });
    lines.collect()
}

#[test]
fn a_random_history_replays_from_its_saved_inputs() {
    for_each_script(|script| {
        let inputs = script.inputs();
        let inputs = &inputs[..inputs.len().min(100)];
        prop_assert_eq!(replay(synthetic_world(), inputs).len(), inputs.len());
        Ok(())
    });
}

#[test]
fn a_hosts_geometry_is_embedded_only_where_nothing_earlier_has_it() {
    let (world, def) = (busy_world(), ball(0.25));
    let known = world.block(FIELD).unwrap().clone();
    let inputs = [
        Input::Spawn(Box::new(def.clone().at(in_field(20.0, 20.0, 1.0)))),
        Input::Spawn(Box::new(def.at(in_field(22.0, 20.0, 1.0)))),
        Input::DropBlock(FIELD),
        Input::LoadBlock(known),
        Input::LoadBlock(furnished_block()),
        Input::SetBarrier(77, Barrier::Unknown),
        Input::SetRules(Rules::default()),
        Input::Step(0.04),
    ];
    let lines = replay(world, &inputs);
    let embeds: Vec<_> = lines.iter().map(|line| line.contains(r#""geometry":[{"#)).collect();
    assert_eq!(embeds, [true, false, false, false, true, false, false, false]);
    assert_eq!(lines[7], r#"{"step":0.04}"#);
}

#[test]
fn loading_the_loaded_block_again_and_loading_its_twin_replay_as_they_happened() {
    let (mut world, id) = (synthetic_world(), BlockId(0xA9B4));
    world.spawn(human(Kind::Player).at(Position::new(id.cell(0x19), [84.0, 7.0, 94.0]))).unwrap();
    world.drain_events().for_each(drop);
    let twin = surefoot_dat::embedded().block(id).unwrap().unwrap();
    let same = world.block(id).unwrap().clone();
    assert!(!Arc::ptr_eq(&same, &twin));
    let lines = replay(world, &[Input::LoadBlock(same), Input::LoadBlock(twin), Input::Step(0.04)]);
    assert!(lines[0].contains("keep_block") && lines[1].contains("load_block"), "{lines:?}");
}

#[test]
fn an_input_whose_geometry_was_in_a_line_that_is_missing_is_refused() {
    let (world, spawn) = (World::new(), Input::Spawn(Box::new(ball(0.2))));
    let mut saver = InputSaver::new(&world);
    let [_, second] = [(); 2].map(|()| saver.save(&spawn));
    let error = InputLoader::new(&world).load(&second, &*DATS).unwrap_err();
    assert_eq!(error.to_string(), "the saved state is damaged: there is no model at geometry item 0");
}
