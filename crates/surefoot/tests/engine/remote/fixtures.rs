//! A field with one player in it, and short ways to speak of it as a server.

use surefoot::geometry::{Aabb, Block, BlockDef, Mesh, RoomDef, RoomShape};
use surefoot::*;

pub use crate::support::{DATS, FIELD, flat_block, human, in_field, step, world_of};

pub const OBJECT: u32 = 0x5000_0001;

pub fn player(object: u32, at: Position) -> BodyDef {
    let mut def = human(Kind::Player).for_object(object).at(at);
    def.motion_table = Assets::motion_table(&*DATS, 0x0900_0001).unwrap();
    def
}

pub struct Scene {
    pub world: World,
    pub id: BodyId,
}

impl Scene {
    /// A body that has come to rest.
    pub fn new(mut world: World, def: BodyDef) -> Self {
        let id = world.spawn(def).unwrap();
        step(&mut world, 10);
        world.drain_events().for_each(drop);
        Self { world, id }
    }

    /// Another's player at (30, 30), facing north.
    pub fn remote() -> Self {
        Self::new(world_of([flat_block(FIELD)]), player(OBJECT, at(30.0, 30.0)))
    }

    /// Another's player at (30, 30) in one room, 100 m square.
    pub fn indoors() -> Self {
        let space = Aabb { min: Vec3::ZERO, max: Vec3::new(100.0, 100.0, 5.0) };
        let mut def = BlockDef::new(FIELD);
        def.rooms =
            vec![RoomDef::new(0x100, RoomShape::cuboid(space, Mesh::height_field(&[[0.0; 2]; 2], 100.0).unwrap()))];
        Self::new(world_of([Block::new(def).unwrap()]), player(OBJECT, inside(30.0, 30.0)))
    }

    /// The local player there, which has made its first report.
    pub fn local() -> Self {
        let mut scene = Self::remote();
        scene.command(Command::SetSkills(Some(Skills::new(100.0, 100.0))));
        scene.world.set_local_player(Some(scene.id)).unwrap();
        assert_eq!(scene.step(1).reports().len(), 1);
        scene
    }

    pub fn body(&self) -> BodyRef<'_> {
        self.world.body(self.id).unwrap()
    }

    pub fn origin(&self) -> Vec3 {
        self.body().position().origin
    }

    pub fn step(&mut self, ticks: u32) -> &mut Self {
        step(&mut self.world, ticks);
        self
    }

    pub fn command(&mut self, command: Command) -> &mut Self {
        self.world.command(self.id, command).unwrap();
        self
    }

    pub fn send(&mut self, update: Update) -> Result<Receipt, Error> {
        self.world.receive(ServerUpdate { object: OBJECT, instance: 0, update })
    }

    #[track_caller]
    pub fn accept(&mut self, update: Update) -> &mut Self {
        assert_eq!(self.send(update), Ok(Receipt::Applied));
        self
    }

    /// What an update earns, having changed nothing.
    #[track_caller]
    pub fn refuse(&mut self, update: Update) -> Result<Receipt, Error> {
        let before = self.world.hash();
        let answer = self.send(update);
        assert_eq!(self.world.hash(), before, "{answer:?}");
        answer
    }

    /// Gives the next position, on the ground unless it is edited.
    #[track_caller]
    pub fn correct(&mut self, to: Position, edit: impl FnOnce(&mut PositionUpdate)) -> &mut Self {
        let mut update = PositionUpdate::after(self.body().stamps(), to);
        edit(&mut update);
        self.accept(Update::Position(update))
    }

    #[track_caller]
    pub fn play(&mut self, movement: Movement) -> &mut Self {
        self.accept(moving(self.body().stamps().movement + 1, 0, movement))
    }

    pub fn snaps(&mut self) -> Vec<SnapCause> {
        let cause = |event: Event| if let EventKind::Snapped { cause, .. } = event.kind { Some(cause) } else { None };
        self.world.drain_events().filter_map(cause).collect()
    }

    pub fn reports(&mut self) -> Vec<ClientReport> {
        let report = |event: Event| if let EventKind::Report(report) = event.kind { Some(report) } else { None };
        self.world.drain_events().filter_map(report).collect()
    }

    #[track_caller]
    pub fn assert_at(&self, x: f32, y: f32) {
        assert!((self.origin() - Vec3::new(x, y, 0.0)).length() < 0.06, "{} is not at {x}, {y}", self.origin());
    }
}

pub fn at(x: f32, y: f32) -> Position {
    in_field(x, y, 0.0)
}

pub fn inside(x: f32, y: f32) -> Position {
    Position::new(FIELD.cell(0x100), [x, y, 0.0])
}

pub fn position(to: Position, stamp: u16, teleport: u16) -> Update {
    let mut update = PositionUpdate::after(Stamps { teleport, ..Stamps::default() }, to);
    update.stamp = stamp;
    Update::Position(update)
}

pub fn vector(stamp: u16, velocity: Vec3) -> Update {
    Update::Vector { stamp, velocity, omega: Vec3::ZERO }
}

pub fn moving(stamp: u16, server_control: u16, movement: Movement) -> Update {
    Update::Movement { stamp, server_control, autonomous: false, style: None, movement }
}

pub fn forward(command: MotionCommand, speed: f32) -> Movement {
    let mut motion = InterpretedMotion::default();
    motion.forward = Slot::new(command, speed);
    Movement::State { motion, stick_to: None, standing_long_jump: false }
}

pub fn standing() -> Movement {
    forward(MotionCommand::READY, 1.0)
}

pub fn running() -> Movement {
    forward(MotionCommand::RUN_FORWARD, 1.0)
}
