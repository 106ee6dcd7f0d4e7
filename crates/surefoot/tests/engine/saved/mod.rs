//! Snapshots and saved inputs.

mod damage;
mod inputs;
mod scene;
mod snapshots;

use serde_json::Value;
use surefoot::World;
use surefoot::saved::Snapshot;

use crate::support::DATS;

/// `version-1.json` is [`scene::busy_world`] as the first release saved it. It is never rewritten.
fn read(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/engine/saved/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn through_json(world: &World) -> World {
    let text = serde_json::to_string(&world.save()).unwrap();
    serde_json::from_str::<Snapshot>(&text).unwrap().restore(&*DATS).unwrap()
}

fn json(world: &World) -> Value {
    serde_json::to_value(world.save()).unwrap()
}

fn restore(saved: &Value) -> Result<World, String> {
    let snapshot: Snapshot = serde_json::from_value(saved.clone()).map_err(|error| error.to_string())?;
    snapshot.restore(&*DATS).map_err(|error| error.to_string())
}
