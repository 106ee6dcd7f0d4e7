//! A host that gives every kind of input in any order, round one site at a time so that its bodies meet.

use std::sync::{Arc, LazyLock};

use surefoot::geometry::{Aabb, Block, HoldingPlace, Hook, Model, MotionTable};
use surefoot::{
    AssetError, Assets, Barrier, BlockId, BodyDef, BodyRef, CellId, Command, Goal, Input, Keys, Kind, Movement,
    PkStatus, Position, PositionUpdate, Quat, ServerUpdate, Skills, Stamps, Update, Vec3, World,
};

use crate::dice::Dice;

const MOST_BODIES: usize = 24;
/// Object ids are few, so that they are used again and held updates find their bodies.
const OBJECTS: usize = 40;

/// The synthetic world's data, read once.
pub struct Stock {
    /// All loaded, with no bodies.
    pub world: World,
    defs: Vec<BodyDef>,
    sites: Vec<Position>,
    dats: surefoot_dat::Dats,
}

pub static STOCK: LazyLock<Stock> = LazyLock::new(|| {
    let (dats, mut world, mut sites) = (surefoot_dat::embedded(), World::new(), Vec::new());
    dats.blocks().unwrap().into_iter().for_each(|id| world.load_around(&dats, id, 0).unwrap());
    for block in world.blocks() {
        for room in block.rooms() {
            let bounds = Aabb::around(room.shape.walls().polygons().flatten().map(|corner| room.frame.place(corner)));
            let middle = Vec3 { z: bounds.min.z, ..(bounds.min + bounds.max) * 0.5 };
            sites.extend(middle.is_finite().then(|| Position::new(block.id().cell(room.index), middle)));
        }
        sites.extend(block.objects().iter().take(20).map(|object| object.position()));
        for (x, y) in [(1.0, 1.0), (191.0, 100.0), (60.0, 191.0), (96.0, 96.0), (40.0, 130.0), (150.0, 50.0)] {
            sites.extend(block.terrain_height(x, y).map(|z| Position::new(block.id().cell(1), [x, y, z])));
        }
    }
    let mut defs: Vec<_> = (1..0x20).filter_map(|n| BodyDef::load(&dats, Kind::Object, 0x0200_0000 + n).ok()).collect();
    defs[0].motion_table = dats.motion_table(0x0900_0001).unwrap();
    Stock { world, defs, sites, dats }
});

impl Assets for Stock {
    fn block(&self, id: BlockId) -> Result<Option<Arc<Block>>, AssetError> {
        Ok(self.world.block(id).cloned())
    }

    fn model(&self, id: u32) -> Result<Option<Arc<Model>>, AssetError> {
        Assets::model(&self.dats, id)
    }

    fn motion_table(&self, id: u32) -> Result<Option<Arc<MotionTable>>, AssetError> {
        Assets::motion_table(&self.dats, id)
    }
}

pub struct Host<'a> {
    dice: Dice<'a>,
    site: Position,
}

impl<'a> Host<'a> {
    pub fn new(mut dice: Dice<'a>) -> Self {
        Self { site: dice.pick(&STOCK.sites), dice }
    }

    /// The next input, which the world may refuse.
    pub fn next(&mut self, world: &World) -> Input {
        if self.dice.one_in(2000) {
            self.site = self.dice.pick(&STOCK.sites);
        }
        let bodies: Vec<_> = world.bodies().collect();
        if bodies.is_empty() {
            return self.spawn();
        }
        let (body, other) = (self.dice.pick(&bodies), self.dice.pick(&bodies));
        match self.dice.below(200) {
            0..=99 => Input::Step(1.0 / 30.0),
            100..=104 => Input::Step(self.dice.number(0.0001, 0.2).into()),
            105..=119 => Input::Advance(self.dice.number(0.0, 0.3).into()),
            120..=164 => Input::Command(body.id(), self.command(other)),
            165..=184 => Input::Receive(self.update(body, other)),
            185..=186 => Input::MoveAsReported(body.id(), self.position()),
            187..=191 if bodies.len() < MOST_BODIES => self.spawn(),
            187..=192 => Input::Remove(body.id()),
            193 => Input::SetLocalPlayer(self.dice.maybe(|_| body.id())),
            194 => {
                let barriers = [Barrier::Open, Barrier::Unknown, Barrier::Admits(vec![body.object()])];
                Input::SetBarrier(other.object(), barriers[self.dice.below(3)].clone())
            }
            195 if self.dice.one_in(4) => Input::DropBlock(body.position().cell.block()),
            _ => match STOCK.world.blocks().find(|block| world.block(block.id()).is_none()) {
                Some(block) => Input::LoadBlock(block.clone()),
                None => Input::Command(body.id(), Command::Teleport(self.position())),
            },
        }
    }

    fn position(&mut self) -> Position {
        let dice = &mut self.dice;
        let offset = Vec3::new(dice.number(-4.0, 4.0), dice.number(-4.0, 4.0), dice.number(0.0, 1.5));
        let mut at = Position { origin: self.site.origin + offset, ..self.site }.facing(dice.between(0.0, 360.0));
        match dice.below(100) {
            97 => at.rotation = Quat::from([(); 4].map(|()| dice.number(-1.0, 1.0))),
            98 => at.cell = at.cell.block().cell(dice.pick(&[0, 0x40, 0x41, 0x100, 0x7000, 0xFFFE, 0xFFFF])),
            99 => at.cell = CellId(dice.pick(&[0, 1, 0xFEFE_0040, u32::MAX])),
            _ if at.cell.is_outdoor() && at.origin.is_finite() => at = at.outdoors().unwrap_or(at),
            _ => {}
        }
        at
    }

    fn spawn(&mut self) -> Input {
        let (position, dice) = (self.position(), &mut self.dice);
        let model = if dice.one_in(3) { dice.below(STOCK.defs.len()) } else { 0 };
        let mut def = STOCK.defs[model].clone().for_object(dice.below(OBJECTS) as u32);
        def.kind = dice.pick(&[Kind::Player, Kind::Creature, Kind::Object]);
        def.position = (!dice.one_in(10)).then_some(position);
        (def.flags, def.placing, def.must_fit) = (dice.flags(), dice.placing(), dice.one_in(2));
        def.skills = dice.maybe(|_| Skills::new(200.0, 200.0));
        def.motion_table = def.motion_table.filter(|_| !dice.one_in(3));
        if dice.one_in(4) {
            (def.scale, def.velocity) = (dice.number(0.5, 2.0), dice.vector(10.0));
            def.movement = Some((None, self.movement(def.object)));
        }
        Input::Spawn(Box::new(def))
    }

    fn command(&mut self, other: BodyRef) -> Command {
        let (position, other, dice) = (self.position(), other.id(), &mut self.dice);
        match dice.below(48) {
            0..=6 => Command::Keys(Keys::from_bits_truncate(dice.below(0x100) as u32)),
            7..=11 => Command::Drive(dice.vector(7.0).level()),
            12..=13 => Command::Start(dice.slot()),
            14 => Command::Stop(dice.motion()),
            15 => Command::StopAll,
            16 => Command::HoldRun(dice.one_in(2)),
            17 => Command::Jump(dice.number(0.0, 1.0)),
            18 => Command::Play(dice.slot()),
            19 => Command::StopPlaying(dice.motion()),
            20..=23 => {
                let goal = dice.pick(&[Goal::Position(position), Goal::Body(other), Goal::Heading, Goal::Face(other)]);
                Command::Order(goal, dice.params())
            }
            24 => Command::StickTo(other),
            25..=26 => Command::SetVelocity(dice.vector(8.0)),
            27 => Command::SetVelocity(dice.vector(60.0)),
            28 if dice.one_in(8) => Command::SetOmega(dice.vector(4.0)),
            28 => Command::SetOmega(Vec3::Z * dice.number(-4.0, 4.0)),
            29 => Command::SetHeading(dice.number(0.0, 360.0)),
            30..=31 => Command::SetFlags(dice.flags()),
            32 => Command::SetScale(dice.number(0.5, 2.0)),
            33 => Command::SetFriction(dice.number(0.0, 1.0)),
            34 => Command::SetElasticity(dice.number(0.0, 0.1)),
            35 => Command::SetSkills(dice.maybe(|dice| Skills::new(dice.number(0.0, 900.0), dice.number(0.0, 900.0)))),
            36 => Command::SetPk(dice.pick(&[PkStatus::None, PkStatus::Pk, PkStatus::PkLite, PkStatus::Impenetrable])),
            37 => Command::SetAutonomy(dice.below(4) as u8),
            38 => {
                let scale = Hook::Scale { to: dice.number(0.5, 2.0), seconds: dice.number(0.0, 2.0) };
                let hooks = [scale, Hook::Ethereal(true), Hook::Ethereal(false), Hook::Spin(dice.vector(1.0))];
                Command::Hook(dice.pick(&hooks))
            }
            39..=42 => Command::Teleport(position),
            43 => Command::Place(position, dice.placing()),
            44 => Command::LeaveWorld,
            45 => Command::Attach(other, dice.below(4) as u32),
            46 => {
                let frame = Position { origin: dice.vector(1.0), ..position }.frame();
                Command::AttachAt(other, HoldingPlace { part: dice.below(3) as u32, frame })
            }
            _ => Command::Release,
        }
    }

    fn movement(&mut self, other: u32) -> Movement {
        let (position, dice) = (self.position(), &mut self.dice);
        let object = dice.maybe(|_| other);
        match dice.below(4) {
            0 => Movement::MoveTo { object, position, params: dice.params(), run_rate: dice.number(0.5, 4.0) },
            1 => Movement::TurnTo { object, params: dice.params() },
            _ => Movement::State { motion: dice.interpreted(), stick_to: object, standing_long_jump: dice.one_in(8) },
        }
    }

    fn update(&mut self, body: BodyRef, other: BodyRef) -> ServerUpdate {
        let (position, movement, dice) = (self.position(), self.movement(other.object()), &mut self.dice);
        let last @ Stamps { instance, .. } = body.stamps();
        let update = match dice.below(24) {
            0..=9 => {
                let mut update = PositionUpdate::after(last, position);
                (update.stamp, update.contact) = (dice.stamp(last.position), !dice.one_in(5));
                update.placement = dice.maybe(|dice| dice.below(3) as u32);
                update.teleport = update.teleport.wrapping_add(dice.one_in(6).into());
                update.force_position = update.force_position.wrapping_add(dice.one_in(6).into());
                Update::Position(update)
            }
            10..=16 => Update::Movement {
                stamp: dice.stamp(last.movement),
                server_control: dice.stamp(last.server_control),
                autonomous: dice.one_in(3),
                style: dice.maybe(Dice::style),
                movement,
            },
            17..=18 => {
                let omega = Vec3::Z * dice.number(-2.0, 2.0);
                Update::Vector { stamp: dice.stamp(last.vector), velocity: dice.vector(8.0), omega }
            }
            19 => Update::State { stamp: dice.stamp(last.state), flags: dice.flags() },
            20 => Update::Appearance { stamp: dice.stamp(last.appearance) },
            21 => {
                let (stamp, place) = (dice.stamp(other.stamps().position), dice.below(4) as u32);
                Update::Hold { child: other.object(), stamp, place, placement: dice.below(3) as u32 }
            }
            22 => Update::Pickup { stamp: dice.stamp(last.position) },
            _ => Update::Delete,
        };
        let object = if dice.one_in(20) { dice.below(OBJECTS) as u32 } else { body.object() };
        ServerUpdate { object, instance: instance.wrapping_sub(dice.one_in(50).into()), update }
    }
}
