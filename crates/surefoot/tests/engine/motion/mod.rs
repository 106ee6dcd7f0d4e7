//! Keys, jumps, motion tables and orders (M).

mod figures;
mod keys;
mod orders;
mod tables;

use std::sync::Arc;

use surefoot::geometry::MotionTable;
use surefoot::{BodyDef, BodyId, BodyRef, Command, Error, EventKind, Keys, Kind, MotionRefusal, Skills, Vec3, World};

use crate::support::DATS;
use crate::world::fixtures::*;

/// One body on a level field at (60, 60), facing north, that has stood long enough to be at rest.
struct Actor {
    world: World,
    id: BodyId,
}

fn animated(kind: Kind) -> BodyDef {
    let mut def = human(kind);
    def.motion_table = DATS.motion_table(0x0900_0001).unwrap();
    def
}

impl Actor {
    fn of(def: BodyDef) -> Self {
        let mut world = field();
        let id = world.spawn(def.at(in_field(60.0, 60.0, 0.0))).unwrap();
        step(&mut world, 25);
        forget_events(&mut world);
        Self { world, id }
    }

    fn skilled(skills: Skills) -> Self {
        Self::of(animated(Kind::Player).with_skills(skills))
    }

    fn player() -> Self {
        Self::skilled(Skills::new(100.0, 100.0))
    }

    fn with_table(kind: Kind, table: Arc<MotionTable>) -> Self {
        let mut def = human(kind).with_skills(Skills::new(100.0, 100.0));
        def.motion_table = Some(table);
        Self::of(def)
    }

    fn body(&self) -> BodyRef<'_> {
        self.world.body(self.id).unwrap()
    }

    #[track_caller]
    fn tell(&mut self, command: Command) {
        self.world.command(self.id, command).unwrap();
    }

    #[track_caller]
    fn assert_refuses(&mut self, command: Command, refusal: MotionRefusal) {
        let error = self.world.command(self.id, command).unwrap_err();
        assert_eq!(error.to_string(), Error::from(refusal).to_string());
    }

    /// Steps, and returns how far it went.
    fn wait(&mut self, ticks: u32) -> Vec3 {
        let from = self.body().position();
        step(&mut self.world, ticks);
        from.offset_to(&self.body().position())
    }

    #[track_caller]
    fn hold(&mut self, keys: Keys, ticks: u32) -> Vec3 {
        self.tell(Command::Keys(keys));
        self.wait(ticks)
    }

    /// Its velocity over two seconds, once the links have played.
    #[track_caller]
    fn pace(&mut self, keys: Keys) -> Vec3 {
        self.hold(keys, 25);
        self.wait(50) * 0.5
    }

    fn told(&self) -> Vec<EventKind> {
        told(&self.world, self.id)
    }
}
