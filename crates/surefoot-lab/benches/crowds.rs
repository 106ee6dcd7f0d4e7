//! What must not grow with the number of bodies, the threads, and what each shortcut gains. Each figure is a ratio of
//! the best times of two things that take turns.
//!
//! `cargo bench -p surefoot-lab --features rayon --bench crowds -- [crowd|respawn|trial|threads|shortcuts]...`
#![allow(clippy::disallowed_methods, clippy::print_stdout, clippy::unwrap_used)]

use std::sync::Arc;
use std::time::Instant;

use serde_json::{Value, json};
use surefoot::geometry::{Block, BlockDef, Model, MotionTable};
use surefoot::{
    AssetError, Assets, BlockId, BodyDef, CellId, Command, Keys, Kind, Position, Rules, StateFlags, Vec3, World,
};
use surefoot_dat::Dats;
use surefoot_lab::Run;
use surefoot_lab::scenario::Scenario;
use surefoot_lab::trial::Trial;

const ROUNDS: usize = 30;
const DT: f64 = 1.0 / 30.0;

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The least of each case's times.
fn best<T, const N: usize>(mut cases: [T; N], mut time: impl FnMut(&mut T) -> f64) -> [f64; N] {
    (0..ROUNDS).fold([f64::MAX; N], |best, _| std::array::from_fn(|case| best[case].min(time(&mut cases[case]))))
}

fn scene(name: &str) -> String {
    std::fs::read_to_string(format!("../../conformance/bench/{name}.json")).unwrap()
}

/// So many bodies in one land cell, and the last one's definition.
fn crowd_of(dats: &Dats, sort: &str, count: u32) -> (World, BodyDef) {
    let (mut world, mut last) = (World::new(), None);
    world.load_around(dats, BlockId(0xA9B4), 1).unwrap();
    for object in 1..=count {
        let spread = |prime: u32| if sort == "portal" { 9.0 } else { (object * prime % 1801) as f32 / 100.0 };
        let at = Position::new(CellId(0xA9B4_001F), [75.0 + spread(911), 147.0 + spread(353), 94.0])
            .facing(object as f32 * 137.0);
        let mut def = BodyDef::load(dats, Kind::Player, 0x0200_0001).unwrap().at(at);
        if sort == "missiles" {
            def = BodyDef::load(dats, Kind::Object, 0x0200_0004)
                .unwrap()
                .at(Position { origin: at.origin + Vec3::Z * 2.0, ..at });
            (def.flags, def.velocity) = (StateFlags::MISSILE | StateFlags::ALIGN_PATH, Vec3::Z * 15.0);
        }
        let body = world.spawn(last.insert(def.for_object(object)).clone()).unwrap();
        world.command(body, Command::Keys(Keys::FORWARD | Keys::TURN_LEFT)).ok();
    }
    (world, last.unwrap())
}

fn in_crowds(dats: &Dats, sort: &str, time: impl Fn(&mut World, &BodyDef) -> f64) {
    let [few, more, most] = best([100, 1000, 10_000].map(|count| crowd_of(dats, sort, count)), |(world, def)| {
        // The other worlds have had the caches.
        time(world, def);
        world.drain_events().for_each(drop);
        time(world, def)
    });
    println!(
        "{sort:<10} {:.0} ns among 100; {:.2}x among 1,000; {:.2}x among 10,000",
        few * 1e9,
        more / few,
        most / few
    );
}

fn crowd(dats: &Dats) {
    for sort in ["square", "portal", "missiles"] {
        in_crowds(dats, sort, |world, _| seconds(|| world.step(DT).unwrap()) / world.bodies().count() as f64);
    }
}

fn respawn(dats: &Dats) {
    in_crowds(dats, "respawn", |world, def| seconds(|| _ = world.spawn(def.clone()).unwrap()));
}

fn trial(dats: &Dats) {
    let scenario = Scenario::parse(&scene("server"), "server.json").unwrap();
    let mut run = Run::new(&scenario, dats, Rules::default()).unwrap();
    (0..60).for_each(|_| assert!(run.next_tick().unwrap()));
    let (world, leap) = (run.world(), Trial::run(0.0, 0.5).jumping(0.4, 1.0));
    let players = world.bodies().filter(|body| body.kind() == Kind::Player).step_by(10).map(|body| body.id());
    let bots = players.map(|id| {
        let mut alone = world.clone();
        world.bodies().filter(|other| other.id() != id).for_each(|other| alone.remove(other.id()).unwrap());
        (id, alone.fork_for(id, 0.0).unwrap())
    });
    let bots: Vec<_> = bots.collect();
    let [alone, near] = best([false, true], |&mut is_near| {
        let play =
            |(id, alone): &(_, World)| if is_near { leap.try_near(world, *id, 20.0) } else { leap.try_on(alone, *id) };
        seconds(|| bots.iter().for_each(|bot| drop(play(bot).unwrap()))) / bots.len() as f64
    });
    println!("trial      {:.0} µs alone; {:.2}x among the bodies within 20 m", alone * 1e6, near / alone);
}

/// The built-in world, and copies of it every eight blocks to the west. Their scenery is not scaled.
struct Copies<'a>(&'a Dats);
const COPIES: u32 = 11;

impl Assets for Copies<'_> {
    fn block(&self, id: BlockId) -> Result<Option<Arc<Block>>, AssetError> {
        let original =
            (0..COPIES as u16).find_map(|copy| self.0.block(BlockId(id.0.checked_add(copy << 11)?)).unwrap());
        Ok(original.map(|original| {
            let mut def = BlockDef::new(id);
            (def.terrain, def.rooms) = (original.terrain().cloned(), original.rooms().cloned().collect());
            let mut block = Block::new(def).unwrap();
            original.buildings().for_each(|building| _ = block.add_building(building.clone()).unwrap());
            for (model, at) in original.objects().iter().map(|object| (object.model().clone(), object.position())) {
                if at.cell.is_outdoor() {
                    block.add_object(model, at.frame())
                } else {
                    block.add_room_object(at.cell.index(), model, at.frame())
                }
                .unwrap();
            }
            Arc::new(block)
        }))
    }

    fn model(&self, id: u32) -> Result<Option<Arc<Model>>, AssetError> {
        Assets::model(self.0, id)
    }

    fn motion_table(&self, id: u32) -> Result<Option<Arc<MotionTable>>, AssetError> {
        Assets::motion_table(self.0, id)
    }
}

/// The time that a whole scene spends in its steps, and its hash.
fn play(start: &Run, prepare: impl FnOnce(&mut World)) -> (f64, u64) {
    let (mut run, mut total) = (start.clone(), 0.0);
    prepare(run.world_mut());
    while run
        .next_tick_by(|world, dt| {
            total += seconds(|| world.step(dt).unwrap());
            Ok(())
        })
        .unwrap()
    {}
    (total, run.world().hash())
}

/// A copy of `server` in each copy of the world. The order of stepping has nothing to do with place.
fn threads(dats: &Dats) {
    let mut script: Value = serde_json::from_str(&scene("server")).unwrap();
    let moved = |mut row: Value, copy: u32| {
        for (key, value) in row.as_object_mut().unwrap() {
            match key.as_str() {
                "id" | "body" | "target" => *value = json!(value.as_u64().unwrap() as u32 * COPIES + copy),
                "cell" => *value = json!(value.as_str().unwrap().parse::<CellId>().unwrap().0 - (copy << 27)),
                _ => {}
            }
        }
        row
    };
    for key in ["bodies", "events"] {
        let rows = script[key].as_array().unwrap().iter();
        script[key] = rows.flat_map(|row| (0..COPIES).map(|copy| moved(row.clone(), copy))).collect();
    }
    script["ticks"] = json!(256);
    let (scenario, copies) = (Scenario::parse(&script.to_string(), "copies.json").unwrap(), Copies(dats));
    let (start, mut first_hash) = (Run::new(&scenario, &copies, Rules::default()).unwrap(), None);
    let [one, two] = best([1, 2], |&mut threads| {
        let (time, hash) = play(&start, |world| assert!(world.set_threads(threads)));
        assert_eq!(hash, *first_hash.get_or_insert(hash));
        time
    });
    println!(
        "threads    {:.0} µs a tick of {} bodies; two are {:.2}x as fast",
        one * 1e6 / 256.0,
        start.world().bodies().count(),
        one / two
    );
}

fn shortcuts(dats: &Dats) {
    for name in ["server", "client", "runners", "melee", "missiles", "town", "dungeon", "creatures"] {
        let scenario = Scenario::parse(&scene(name), "scene.json").unwrap();
        let start = Run::new(&scenario, dats, Rules::default()).unwrap();
        let cases = [
            "",
            "all",
            "polygon_index",
            "interior",
            "culling",
            "empty_space",
            "grounded",
            "patch",
            "animation",
            "idle",
        ];
        let times = best(cases, |&mut case| match case {
            "all" => play(&start, |world| world.set_shortcuts(false)).0,
            _ => play(&start, |world| assert!(world.set_shortcut(case, false) || case.is_empty())).0,
        });
        let gains = cases.iter().zip(times).skip(1).map(|(case, time)| format!("{case} {:.2}x", time / times[0]));
        println!("{name:<10} {}", gains.collect::<Vec<_>>().join(", "));
    }
}

fn main() {
    let (mut words, dats): (Vec<_>, _) = (std::env::args().skip(1).collect(), surefoot_dat::embedded());
    // `cargo test --all-targets` runs it without this flag.
    if words.pop_if(|word| word == "--bench").is_some() {
        let sections = [
            ("crowd", crowd as fn(&Dats)),
            ("respawn", respawn),
            ("trial", trial),
            ("threads", threads),
            ("shortcuts", shortcuts),
        ];
        for (_, run) in
            sections.into_iter().filter(|(name, _)| words.is_empty() || words.iter().any(|word| word == name))
        {
            run(&dats);
        }
    }
}
