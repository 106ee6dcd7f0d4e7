//! Times surefoot's planner against Recast and Detour. `README.md` gives the method.

mod pairs;
mod recast;
mod scenery;
mod table;

use std::num::NonZeroUsize;
use std::process::ExitCode;

use surefoot::{BlockId, BodyDef, Kind, SweepShape, World};
use surefoot_nav::{Navigator, Options};

use crate::pairs::{Pair, Way};
use crate::recast::NavMesh;
use crate::table::{Side, Table};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: surefoot-routes [--rounds N]";
const HUMAN: u32 = 0x0200_0001;
const DUNGEON: BlockId = BlockId(0x8A02);
const TOWN: BlockId = BlockId(0xA9B4);
/// A warm query is too short to time alone.
const REPEATS: u32 = 100;

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> Result<()> {
    let args: Vec<_> = std::env::args().skip(1).collect();
    let rounds = match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => 30,
        ["--rounds", count] => {
            count.parse::<NonZeroUsize>().map_err(|_| "--rounds needs a whole number above 0")?.get()
        }
        ["-h" | "--help"] => {
            println!("{USAGE}");
            return Ok(());
        }
        _ => return Err(USAGE.into()),
    };
    if cfg!(debug_assertions) {
        eprintln!("warning: this is a debug build, so its times mean nothing; run it with --release");
    }
    let (dats, mut world) = (surefoot_dat::embedded(), World::new());
    world.load_around(&dats, TOWN, 2)?;
    world.load_around(&dats, DUNGEON, 0)?;
    let pairs = Pair::all(&world, &BodyDef::load(&dats, Kind::Player, HUMAN)?)?;
    let unbaked = Navigator::new(SweepShape::of_model(&*dats.model(HUMAN)?.ok_or("there is no human")?, 1.0));
    let mut baked = unbaked.clone();
    for block in TOWN.neighbourhood(2).chain([DUNGEON]) {
        bake(&mut baked, &world, block);
    }

    let (mut table, mut meshes, mut bytes) = (Table::default(), Vec::new(), Vec::new());
    for _ in 0..rounds {
        (meshes, bytes) = (Vec::new(), Vec::new());
        for (name, block) in [("dungeon", DUNGEON), ("town", TOWN)] {
            let triangles = scenery::triangles(world.block(block).ok_or("a block is missing")?);
            let mut navigator = unbaked.clone();
            table.time("baking", name, Side::Ours, 1, || bake(&mut navigator, &world, block));
            let mesh = table.time("baking", name, Side::Theirs, 1, || NavMesh::bake(&triangles))?;
            bytes.push((name, navigator.bytes(), mesh.bytes()));
            meshes.push((block, mesh));
        }
        for pair in &pairs {
            query(&mut table, pair, &baked, mesh_for(pair, &meshes))?;
        }
    }
    println!("best of {rounds}\n{table}");
    println!("{:<32} {:>12} {:>12}", "memory kept, KB", "surefoot", "Recast");
    for (name, ours, theirs) in bytes {
        println!("  {name:<30} {:>12} {:>12}", ours.div_ceil(1000), theirs.div_ceil(1000));
    }
    print_found(&pairs, &mut baked, &meshes)
}

fn bake(navigator: &mut Navigator, world: &World, block: BlockId) {
    if let Some(mut baker) = navigator.baker(world, block) {
        baker.work(u32::MAX);
        navigator.insert(baker);
    }
}

/// Detour is asked only about pairs within one block.
fn mesh_for<'a>(pair: &Pair, meshes: &'a [(BlockId, NavMesh)]) -> Option<&'a NavMesh> {
    meshes.iter().find(|(block, _)| [pair.from, pair.to].iter().all(|end| end.cell.block() == *block)).map(|it| &it.1)
}

/// Times each kind of query that suits a pair. `baked` has tried no jumps.
fn query(table: &mut Table, pair: &Pair, baked: &Navigator, mesh: Option<&NavMesh>) -> Result<()> {
    let (mut navigator, plain) = (baked.clone(), Options::default());
    let (mut proven, mut on_foot) = (plain, plain);
    (proven.prove, on_foot.jumps) = (true, false);
    // This gives the clone its working memory, and tries no jump.
    pair.is_found(&mut navigator, &on_foot)?;
    let mut ours = |table: &mut Table, section, repeats, options: &Options| {
        let is_found =
            table.time(section, &pair.name, Side::Ours, repeats, || pair.is_found(&mut navigator, options))?;
        if is_found == (pair.way != Way::None) {
            Ok(())
        } else {
            Result::Err(format!("{}: a wrong answer", pair.name).into())
        }
    };
    match pair.way {
        Way::Walk => {
            if let Some(mesh) = mesh.filter(|mesh| mesh.finds(pair.from.origin, pair.to.origin)) {
                ours(table, "a warm query", REPEATS, &plain)?;
                table.time("a warm query", &pair.name, Side::Theirs, REPEATS, || {
                    mesh.finds(pair.from.origin, pair.to.origin)
                });
            }
            ours(table, "proven, a walk", 1, &proven)
        }
        Way::Jump => {
            ours(table, "with new jumps", 1, &plain)?;
            ours(table, "proven, with known jumps", 1, &proven)
        }
        Way::None if (pair.from.cell.block() == DUNGEON) != (pair.to.cell.block() == DUNGEON) => {
            ours(table, "no route, disconnected", 1, &plain)
        }
        Way::None => {
            ours(table, "no route, with jumps off", 1, &on_foot)?;
            ours(table, "no route, with new jumps", 1, &plain)
        }
    }
}

fn print_found(pairs: &[Pair], navigator: &mut Navigator, meshes: &[(BlockId, NavMesh)]) -> Result<()> {
    println!("\n{:<32} {:>12} {:>12}", "pairs found", "surefoot", "Detour");
    for (name, way) in [("walks", Way::Walk), ("jumps", Way::Jump), ("unreachable", Way::None)] {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for pair in pairs.iter().filter(|pair| pair.way == way) {
            ours.push(pair.is_found(navigator, &Options::default())?);
            theirs.extend(mesh_for(pair, meshes).map(|mesh| mesh.finds(pair.from.origin, pair.to.origin)));
        }
        let [ours, theirs] =
            [ours, theirs].map(|all| format!("{} of {}", all.iter().filter(|&&it| it).count(), all.len()));
        println!("  {name:<30} {ours:>12} {theirs:>12}");
    }
    Ok(())
}
