use std::sync::{LazyLock, Mutex};

use surefoot::{BlockId, BodyDef, BodyId, Kind, Location, Position, Skills, World};
use surefoot_dat::Dats;
use surefoot_nav::{Follower, Navigator, Status};

/// `SUREFOOT_WORLD` names the folder of another synthetic world, for the tests that choose their own places.
pub static DATS: LazyLock<Dats> = LazyLock::new(|| {
    std::env::var_os("SUREFOOT_WORLD").map_or_else(surefoot_dat::embedded, |folder| surefoot_dat::open(folder).unwrap())
});
pub const HUMAN: u32 = 0x0200_0001;

static WORLD: LazyLock<World> = LazyLock::new(|| {
    let mut world = World::new();
    world.load_around(&*DATS, BlockId(0xA9B4), 2).unwrap();
    world.load_around(&*DATS, BlockId(0x8A02), 0).unwrap();
    world
});

pub fn world() -> World {
    WORLD.clone()
}

pub fn at(text: &str) -> Position {
    WORLD.locate(text.parse::<Location>().unwrap()).unwrap()
}

pub fn spawn(world: &mut World, kind: Kind, at: Position, skills: Skills) -> BodyId {
    let body = world.spawn(BodyDef::load(&*DATS, kind, HUMAN).unwrap().with_skills(skills).at(at)).unwrap();
    (0..3).for_each(|_| world.step(1.0 / 30.0).unwrap());
    body
}

pub fn new_navigator() -> Navigator {
    Navigator::new(surefoot::SweepShape::of_model(&DATS.model(HUMAN).unwrap().unwrap(), 1.0))
}

/// With the town and the dungeon baked.
pub fn navigator() -> Navigator {
    static BAKED: LazyLock<Mutex<Navigator>> = LazyLock::new(|| {
        let mut navigator = new_navigator();
        for block in [0xA9B4, 0x8A02] {
            let mut baker = navigator.baker(&WORLD, BlockId(block)).unwrap();
            assert!(baker.work(u32::MAX));
            navigator.insert(baker);
        }
        Mutex::new(navigator)
    });
    BAKED.lock().unwrap().clone()
}

pub fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

pub struct Dice(pub u64);

impl Dice {
    pub fn between(&mut self, least: f64, most: f64) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let mixed = (self.0 ^ self.0 >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        least + (most - least) * (mixed >> 11) as f64 / (1_u64 << 53) as f64
    }
}

/// Follows until it arrives or gives up, or for five minutes. `host` acts on each status and passes the time.
pub fn follow(
    world: &mut World,
    body: BodyId,
    navigator: &mut Navigator,
    follower: &mut Follower,
    mut host: impl FnMut(&mut World, Status),
) -> Status {
    let until = world.time() + 300.0;
    loop {
        let step = follower.update(navigator, world);
        step.command.map(|command| world.command(body, command));
        if matches!(step.status, Status::Arrived | Status::GaveUp(_)) || world.time() > until {
            return step.status;
        }
        host(world, step.status);
        world.drain_events().for_each(drop);
    }
}

#[derive(serde::Deserialize)]
pub struct Pair {
    pub name: String,
    from: String,
    to: String,
    jump_skill: f32,
    run_skill: f32,
    pub reachable: bool,
    why: String,
}

impl Pair {
    pub fn all() -> Vec<Self> {
        include_str!("routes.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn needs_jump(&self) -> bool {
        self.why.starts_with("Needs")
    }

    pub fn set_up(&self, kind: Kind, heading: f32) -> (World, BodyId, Position) {
        let (mut world, skills) = (world(), Skills::new(self.run_skill, self.jump_skill));
        let body = spawn(&mut world, kind, at(&self.from).facing(heading), skills);
        (world, body, at(&self.to))
    }
}

pub fn is_at(world: &World, body: BodyId, goal: Position) -> bool {
    let miss = world.body(body).unwrap().position().offset_to(&goal);
    miss.level().length() <= 0.5 && miss.z.abs() <= 0.5
}
