//! The fixtures that the suites share.
#![allow(dead_code)]

use std::sync::{Arc, LazyLock};

use surefoot::geometry::{Block, BlockDef, Terrain};
use surefoot::observe::Fact;
use surefoot::{BlockId, BodyDef, BodyId, Input, Kind, Position, Rules, Vec3, World};
use surefoot_dat::Dats;
use surefoot_lab::Run;
use surefoot_lab::scenario::Scenario;
use surefoot_lab::trace::TraceLine;

pub const DT: f64 = 0.04;
pub const HUMAN: u32 = 0x0200_0001;
/// Where worlds built for one test lie.
pub const FIELD: BlockId = BlockId(0x1010);

pub static DATS: LazyLock<Dats> = LazyLock::new(surefoot_dat::embedded);

/// The synthetic world, all loaded, with no bodies.
pub fn synthetic_world() -> World {
    static WORLD: LazyLock<World> = LazyLock::new(|| {
        let mut world = World::new();
        DATS.blocks().unwrap().into_iter().for_each(|id| world.load_around(&*DATS, id, 0).unwrap());
        world
    });
    WORLD.clone()
}

/// Level ground at height 0, to which objects may be added.
pub fn flat_block(id: BlockId) -> Block {
    let mut def = BlockDef::new(id);
    def.terrain = Some(Terrain::default());
    Block::new(def).unwrap()
}

pub fn world_of(blocks: impl IntoIterator<Item = Block>) -> World {
    let mut world = World::new();
    blocks.into_iter().for_each(|block| world.load_block(Arc::new(block)));
    world
}

/// An outdoor position in [`FIELD`].
pub fn in_field(x: f32, y: f32, z: f32) -> Position {
    Position::new(FIELD.cell(1), Vec3::new(x, y, z)).outdoors().unwrap()
}

/// A human with no motion table, to be driven.
pub fn human(kind: Kind) -> BodyDef {
    BodyDef::new(kind, DATS.model(HUMAN).unwrap().unwrap())
}

pub fn step(world: &mut World, ticks: u32) {
    (0..ticks).for_each(|_| world.step(DT).unwrap());
}

/// Steps, and returns all that an observer heard.
pub fn observe_steps(world: &mut World, ticks: u32) -> Vec<(BodyId, Fact)> {
    let mut facts = Vec::new();
    for _ in 0..ticks {
        world.observe(&Input::Step(DT), &mut facts).unwrap();
    }
    facts
}

/// A conformance case, by a name such as `buildings/cellar-ramp-up`.
pub fn case(name: &str) -> Scenario {
    Scenario::read(format!("{}/../../conformance/cases/{name}.json", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A case whose JSON has been changed.
pub fn case_with(name: &str, change: impl FnOnce(&mut serde_json::Value)) -> Scenario {
    let mut json = serde_json::from_str(&case(name).to_json()).unwrap();
    change(&mut json);
    Scenario::parse(&json.to_string(), name).unwrap()
}

pub fn start(scenario: &Scenario) -> Run<'_> {
    Run::new(scenario, &*DATS, Rules::default()).unwrap()
}

/// One body's line at each tick, from tick 0.
pub fn trace(scenario: &Scenario, body: u32) -> Vec<TraceLine> {
    let (mut run, mut lines) = (start(scenario), Vec::new());
    loop {
        lines.extend(run.lines().filter(|line| line.body == body));
        if !run.next_tick().unwrap() {
            return lines;
        }
    }
}
