//! Each thing is done once through the C functions and once through the Rust API, and the results are compared.

mod blocks;
mod bodies;
mod commands;
mod events;
mod misuse;
mod network;
mod promises;
mod queries;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::CStr;
use std::mem::MaybeUninit;

use surefoot::{BodyDef, BodyId, CellId, Command, Kind, Position, Skills, World};

use crate::handle::{SfWorld, register_world, sf_destroy};
use crate::hosted::Hosted;
use crate::status::{SF_OK, SfStatus, sf_last_error};
use crate::world::{sf_world_hash, sf_world_step};

const HUMAN: u32 = 0x0200_0001;
const TICK: f64 = 0.04;

fn field(x: f32, y: f32, z: f32) -> Position {
    Position::new(CellId(0xA9B4_0019), [x, y, z])
}

fn human(kind: Kind, object: u32, at: Position) -> BodyDef {
    BodyDef::load(&surefoot_dat::embedded(), kind, HUMAN).unwrap().for_object(object).at(at)
}

/// A player, object 1, and a creature, object 2, at rest in a field.
#[derive(Clone)]
struct Scene {
    world: World,
    me: BodyId,
    other: BodyId,
}

impl Scene {
    fn new() -> Self {
        let mut world = World::new();
        world.load_around(&surefoot_dat::embedded(), field(0.0, 0.0, 0.0).cell.block(), 0).unwrap();
        let skills = Skills::new(100.0, 100.0);
        let me = world.spawn(human(Kind::Player, 1, field(84.0, 7.0, 94.0)).with_skills(skills)).unwrap();
        let other = world.spawn(human(Kind::Creature, 2, field(85.0, 10.0, 94.0))).unwrap();
        let mut scene = Self { world, me, other };
        scene.run(30);
        scene.world.drain_events().for_each(drop);
        scene
    }

    fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.world.step(TICK).unwrap());
    }

    fn tell(&mut self, command: Command) {
        self.world.command(self.me, command).unwrap();
    }

    /// A copy behind a handle, with the events that are waiting.
    fn twin(&self) -> Twin {
        Twin(register_world(Hosted::new(self.world.clone(), Some(surefoot_dat::embedded()))))
    }

    /// Does something to a twin and to the scene itself. It must have an effect, and the same one.
    #[track_caller]
    fn assert_alike(
        mut self,
        what: impl std::fmt::Debug,
        in_c: impl FnOnce(SfWorld),
        in_rust: impl FnOnce(&mut World),
    ) {
        let (twin, before) = (self.twin(), self.world.hash());
        in_c(twin.0);
        in_rust(&mut self.world);
        assert_ne!(self.world.hash(), before, "{what:?} has no effect");
        assert_eq!(twin.hash(), self.world.hash(), "{what:?}");
        (0..20).for_each(|_| ok(sf_world_step(twin.0, TICK)));
        self.run(20);
        assert_eq!(twin.hash(), self.world.hash(), "{what:?}, later");
    }
}

struct Twin(SfWorld);

impl Twin {
    fn hash(&self) -> u64 {
        got(|out| unsafe { sf_world_hash(self.0, out) })
    }
}

impl Drop for Twin {
    fn drop(&mut self) {
        sf_destroy(self.0);
    }
}

fn last_error() -> String {
    unsafe { CStr::from_ptr(sf_last_error()) }.to_string_lossy().into()
}

#[track_caller]
fn ok(status: SfStatus) {
    assert_eq!(status, SF_OK, "{}", last_error());
}

/// What a call writes through its last pointer.
#[track_caller]
fn got<T>(call: impl FnOnce(*mut T) -> SfStatus) -> T {
    let mut out = MaybeUninit::uninit();
    ok(call(out.as_mut_ptr()));
    unsafe { out.assume_init() }
}

/// What a call writes, given a pointer, a capacity and a place for the count.
#[track_caller]
fn listed<T: Clone + Default>(call: impl FnOnce(*mut T, usize, *mut usize) -> SfStatus) -> Vec<T> {
    let mut items = vec![T::default(); 512];
    let count = got(|count| call(items.as_mut_ptr(), items.len(), count));
    items.truncate(count);
    items
}

/// The header's constants that have a prefix, by the rest of their names.
fn constants(prefix: &str) -> BTreeMap<&'static str, u32> {
    let definitions = include_str!("../../include/surefoot.h").lines().filter_map(|line| line.strip_prefix("#define "));
    let value = |text: &str| match text.strip_prefix("0x") {
        Some(hex) => u32::from_str_radix(hex.trim_end_matches('u'), 16).unwrap(),
        None => text.parse().unwrap(),
    };
    definitions.filter_map(|it| it.strip_prefix(prefix)?.split_once(' ')).map(|(name, it)| (name, value(it))).collect()
}

/// The header has no constant with this prefix but those seen, and 0.
#[track_caller]
fn assert_covers(prefix: &str, seen: impl IntoIterator<Item = u32>) {
    let all: BTreeSet<u32> = constants(prefix).into_values().chain([0]).collect();
    assert_eq!(seen.into_iter().chain([0]).collect::<BTreeSet<_>>(), all, "{prefix}");
}

/// The number that the header gives to the name of a variant.
fn named(prefix: &str, variant: impl std::fmt::Debug) -> u32 {
    let name: String = format!("{variant:?}").chars().take_while(char::is_ascii_alphabetic).collect();
    constants(prefix).into_iter().find(|(it, _)| it.replace('_', "").eq_ignore_ascii_case(&name)).expect(&name).1
}
