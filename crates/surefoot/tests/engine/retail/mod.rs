//! Real geometry, and the retail client's own recorded values. The files are game data, so they are kept outside
//! the repository, in `../shared/real`.

mod cellars;
mod recorded;

use std::path::{Path, PathBuf};

use serde_json::Value;
use surefoot::{CellId, World};

fn real(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/real").join(name)
}

fn read(name: &str) -> String {
    std::fs::read_to_string(real(name)).unwrap_or_else(|error| panic!("{}: {error}", real(name).display()))
}

fn list(name: &str) -> Vec<Value> {
    serde_json::from_str(&read(name)).unwrap()
}

fn cell(text: &Value) -> CellId {
    text.as_str().unwrap().parse().unwrap()
}

fn real_world() -> (World, surefoot_dat::Dats) {
    let (mut world, dats) = (World::new(), surefoot_dat::open(real("world")).unwrap());
    dats.blocks().unwrap().into_iter().for_each(|id| world.load_around(&dats, id, 0).unwrap());
    (world, dats)
}
