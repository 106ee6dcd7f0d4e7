//! Bodies that wander as those of `conformance/bench/field.json` do.

use std::time::Instant;

use surefoot::{BlockId, BodyDef, BodyId, Command, Keys, Kind, Location, Position, Presence, Skills, Vec3, World};
use surefoot_dat::Dats;

pub const DT: f64 = 0.04;
/// Scattered evenly, this many to a land cell make 3 to an occupied one.
const PER_LAND_CELL: f32 = 2.82;
/// A walker turns once in this many ticks.
const TICKS_TO_TURN: usize = 66;
const WALKERS_CORNER: BlockId = BlockId::new(100, 100);
const SLEEPERS_CORNER: BlockId = BlockId::new(100, 110);

#[derive(Clone, Copy, PartialEq)]
pub enum Gait {
    Driven,
    Animated,
}

#[derive(Clone)]
struct Dice(u64);

impl Dice {
    /// From 0 up to a limit.
    fn roll(&mut self, limit: f32) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 40) as f32 / 16_777_216.0 * limit
    }
}

/// In metres, the side of the square that holds so many bodies.
fn side(bodies: usize) -> f32 {
    24.0 * (bodies as f32 / PER_LAND_CELL).sqrt()
}

/// A world with the land for so many bodies, and a block to spare all round.
pub fn land(dats: &Dats, walkers: usize, sleepers: usize) -> World {
    let mut world = World::new();
    for (corner, bodies) in [(WALKERS_CORNER, walkers), (SLEEPERS_CORNER, sleepers)] {
        let blocks = (side(bodies) / 192.0).ceil() as u8;
        for (x, y) in (0..blocks).flat_map(|x| (0..blocks).map(move |y| (x, y))) {
            world.load_around(dats, BlockId::new(corner.x() + x, corner.y() + y), 1).expect("the map is sound");
        }
    }
    world
}

pub fn human(dats: &Dats, gait: Gait) -> BodyDef {
    let mut def = BodyDef::load(dats, Kind::Player, 0x0200_0001).expect("the portal file has a human");
    def.motion_table = dats.motion_table(0x0900_0001).expect("it is sound").filter(|_| gait == Gait::Animated);
    def.with_skills(Skills::new(100.0, 100.0))
}

pub fn on_ground(world: &World, block: BlockId, x: f32, y: f32) -> Position {
    let mut at = world.locate(Location::Ground(Position::new(block.cell(1), [x, y, 0.0]))).expect("it is loaded");
    at.origin.z += 0.01;
    at
}

fn scatter(world: &mut World, def: &BodyDef, corner: BlockId, side: f32, dice: &mut Dice) -> BodyId {
    let spawn = |_| {
        let at = on_ground(world, corner, dice.roll(side), dice.roll(side)).facing(dice.roll(360.0));
        let mut def = def.clone().at(at);
        def.must_fit = true;
        world.spawn(def).ok()
    };
    (0..100).find_map(spawn).expect("there is room")
}

#[derive(Clone)]
pub struct Herd {
    pub world: World,
    pub walkers: Vec<BodyId>,
    dice: Dice,
    tick: usize,
}

impl Herd {
    pub fn walking(dats: &Dats, walkers: usize) -> Self {
        Self::new(land(dats, walkers, 0), &human(dats, Gait::Driven), walkers, 0)
    }

    /// The order of stepping has nothing to do with place, and the sleepers come between the walkers in it.
    pub fn new(mut world: World, def: &BodyDef, walkers: usize, sleepers: usize) -> Self {
        let (mut dice, mut sleepers_dice) = (Dice(1), Dice(2));
        let spawn = |_| {
            for _ in 0..sleepers / walkers {
                scatter(&mut world, def, SLEEPERS_CORNER, side(sleepers), &mut sleepers_dice);
            }
            let body = scatter(&mut world, def, WALKERS_CORNER, side(walkers), &mut dice);
            let go = match def.motion_table {
                Some(_) => Command::Keys(Keys::FORWARD),
                None => Command::Drive(Vec3::new(0.0, 2.0 + dice.roll(3.0), 0.0)),
            };
            world.command(body, go).expect("a human can walk");
            body
        };
        let walkers = (0..walkers).map(spawn).collect();
        let mut herd = Self { world, walkers, dice, tick: 0 };
        // Long enough for all to land, and for the sleepers to fall asleep.
        herd.time(25);
        herd
    }

    /// Takes some ticks, and returns the nanoseconds spent in `World::step` for each walker and tick.
    pub fn time(&mut self, ticks: usize) -> f64 {
        let mut seconds = 0.0;
        for _ in 0..ticks {
            self.tick += 1;
            for &body in self.walkers.iter().skip(self.tick % TICKS_TO_TURN).step_by(TICKS_TO_TURN) {
                self.world.command(body, Command::SetHeading(self.dice.roll(360.0))).expect("a human can turn");
            }
            let start = Instant::now();
            self.world.step(DT).expect("the step is in range");
            seconds += start.elapsed().as_secs_f64();
            self.world.drain_events().for_each(drop);
        }
        seconds * 1e9 / (ticks * self.walkers.len()) as f64
    }

    /// A time means nothing if the walkers stood still or left the map.
    pub fn assert_wandering(&self) {
        let bodies = || self.walkers.iter().map(|&id| self.world.body(id).expect("none is removed"));
        assert!(bodies().all(|body| body.presence() == Presence::InWorld), "a walker was lost");
        let moving = bodies().filter(|body| body.achieved_velocity().length() > 1.0).count();
        assert!(moving * 10 >= self.walkers.len() * 9, "only {moving} of {} walkers move", self.walkers.len());
    }
}
