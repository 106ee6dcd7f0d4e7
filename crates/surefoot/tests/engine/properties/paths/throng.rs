//! Bodies of every sort in one place. Most keep walking the same way, into whatever is there.

use std::sync::Arc;

use surefoot::geometry::{Cylinder, Hook, Model, ModelDef, Sphere};
use surefoot::{
    Barrier, BodyDef, BodyId, Command, Goal, Input, Keys, Kind, MoveParams, PkStatus, Position, Reply, Rule, Rules,
    Skills, StateFlags as F, Vec3, World,
};

use super::super::Tally;
use super::abreast::Abreast;
use super::dice::Dice;
use super::geometry::{KEEPER, mesh};
use crate::support::{DATS, DT, human};

const DOOR: u32 = 0x0200_000B;
const MOTION_TABLE: u32 = 0x0900_0001;

pub struct Throng<'a> {
    worlds: Abreast,
    spots: &'a [Position],
    dice: &'a mut Dice,
    bodies: Vec<BodyId>,
}

impl<'a> Throng<'a> {
    pub fn new(world: World, spots: &'a [Position], dice: &'a mut Dice) -> Self {
        Self { worlds: Abreast::new(world), spots, dice, bodies: Vec::new() }
    }

    pub fn play(mut self, bodies: usize, ticks: u32, tally: &Tally) {
        if self.dice.chance(0.3) {
            self.change_rules();
        }
        (0..bodies).for_each(|_| self.spawn());
        let (dt, unrest) = (self.dice.pick(&[DT, DT, 1.0 / 30.0, 0.01, 0.1]), self.dice.pick(&[0.01, 0.04]));
        for _ in 0..ticks {
            for _ in 0..bodies {
                if self.dice.chance(unrest) {
                    self.meddle();
                }
            }
            self.worlds.apply(if self.dice.chance(0.02) { Input::Advance(0.3) } else { Input::Step(dt) }).unwrap();
            tally.count("an event", !self.worlds.events.is_empty());
            for body in self.worlds.plain.bodies().filter(|body| body.last_sweep().is_some()) {
                let (is_still, slides) = (body.achieved_velocity() == Vec3::ZERO, body.sliding_normal().is_some());
                tally.count("a free walk", body.is_on_walkable() && !is_still && !slides);
                tally.count("a slide", !is_still && slides);
                tally.count("an impasse", is_still && slides);
                tally.count("a slope", body.contact_plane().is_some_and(|plane| plane.normal.z < 0.99));
                tally.count("a room", !body.position().cell.is_outdoor());
                tally.count("several cells", body.cells().len() > 1);
                tally.count("an order", body.has_order());
                tally.count("a missile", body.flags().contains(F::MISSILE));
            }
        }
    }

    fn spot(&mut self) -> Position {
        self.dice.pick(self.spots).facing(self.dice.heading())
    }

    fn change_rules(&mut self) {
        let choices = [
            (Rule::FloorLimit, 0.01..1.0),
            (Rule::LandingLimit, 0.01..1.0),
            (Rule::ShortStep, 0.0..1.0),
            (Rule::Gravity, -30.0..1.0),
            (Rule::SmallSpeed, 0.0..1.0),
            (Rule::FrictionThreshold, -1.0..1.0),
            (Rule::ActivityRange, 0.0..10.0),
        ];
        let mut rules = Rules::default();
        for (rule, range) in choices {
            if self.dice.chance(0.4) {
                rules = rules.with(rule, self.dice.within(range).into()).unwrap();
            }
        }
        self.worlds.apply(Input::SetRules(rules)).unwrap();
    }

    fn odd_walker(&mut self) -> Arc<Model> {
        let dice = &mut *self.dice;
        let radius = dice.pick(&[0.05, 0.25, 0.5, 0.5, 1.5]) * dice.within(0.8..1.2);
        let mut def = ModelDef::walker(radius, radius * dice.within(2.0..6.0));
        match dice.below(6) {
            0 => def.spheres.truncate(1),
            1 => def.spheres[dice.below(2)].centre += dice.level(radius),
            2 => def.spheres[1].radius *= dice.within(0.3..2.0),
            3 => def.spheres[0].centre.z *= dice.within(0.0..2.0),
            4 => def.cylinders.push(Cylinder { base: Vec3::ZERO, radius, height: def.height }),
            _ => {}
        }
        def.step_up *= dice.pick(&[0.0, 0.3, 1.0, 1.0, 3.0]);
        def.step_down *= dice.pick(&[0.0, 0.1, 1.0, 1.0, 3.0]);
        def.free_heading = dice.chance(0.2);
        Model::new(def).unwrap()
    }

    fn spawn(&mut self) {
        let kind = self.dice.pick(&[Kind::Player, Kind::Creature, Kind::Creature, Kind::Object]);
        let mut def = human(kind).with_skills(Skills::new(200.0, 200.0));
        match self.dice.below(16) {
            0 => {
                def = BodyDef::new(Kind::Object, Model::new(Sphere::new(Vec3::Z, 0.1)).unwrap());
                def.flags |= F::MISSILE | F::PATH_CLIPPED | F::ALIGN_PATH;
                def.velocity = self.dice.level(15.0);
            }
            1 => {
                def = BodyDef::load(&*DATS, Kind::Object, DOOR).unwrap();
                def.flags -= F::GRAVITY;
            }
            2 => {
                def = BodyDef::new(Kind::Object, Model::new(mesh(self.dice, Vec3::ZERO)).unwrap());
                def.flags -= F::GRAVITY;
            }
            3..=6 => def.model = self.odd_walker(),
            7..=10 => def.motion_table = DATS.motion_table(MOTION_TABLE).unwrap(),
            _ => {}
        }
        if self.dice.chance(0.25) {
            def.scale = self.dice.within(0.4..2.0);
        }
        if self.dice.chance(0.25) {
            def.flags ^= self.flag();
        }
        (def.ignores_creatures, def.bypasses_barriers) = (self.dice.chance(0.1), self.dice.chance(0.1));
        def = def.at(self.spot()).for_object(self.bodies.len() as u32 + 1);
        let is_walker = !def.flags.contains(F::MISSILE) && def.flags.contains(F::GRAVITY);
        if let Ok(Reply::Spawned(body)) = self.worlds.apply(Input::Spawn(Box::new(def))) {
            self.bodies.push(body);
            if is_walker {
                let command = self.errand(body);
                self.worlds.apply(Input::Command(body, command)).ok();
            }
        }
    }

    fn flag(&mut self) -> F {
        let reports = [F::REPORT_COLLISIONS, F::IGNORE_COLLISIONS, F::REPORT_AS_ENVIRONMENT];
        let others = [F::GRAVITY, F::HIDDEN, F::STATIC, F::FROZEN, F::SLEDDING, F::INELASTIC, F::MISSILE];
        self.dice.pick(&[&[F::EDGE_SLIDE, F::ETHEREAL].repeat(3)[..], &reports, &others].concat())
    }

    fn errand(&mut self, body: BodyId) -> Command {
        let is_animated = self.worlds.plain.body(body).is_ok_and(|body| body.motion_table().is_some());
        let other = self.dice.pick(&self.bodies);
        match (is_animated, self.dice.below(6)) {
            (true, 0) => Command::move_to(self.spot()),
            (true, 1) => Command::Order(Goal::Body(other), MoveParams::default()),
            (true, 2) => {
                self.dice.pick(&[Command::StickTo(other), Command::Order(Goal::Face(other), MoveParams::default())])
            }
            (true, 3) => Command::Keys(self.dice.pick(&[Keys::empty(), Keys::TURN_RIGHT])),
            (true, _) => Command::Keys(Keys::from_bits_truncate(self.dice.below(0x80) as u32)),
            (false, 0..=2) => Command::Drive(Vec3::new(0.0, self.dice.pick(&[0.01, 1.0, 4.0, 4.0, 11.0]), 0.0)),
            (false, _) => Command::Drive(self.dice.level(6.0)),
        }
    }

    fn meddle(&mut self) {
        if self.bodies.is_empty() || self.dice.chance(0.1) {
            return self.spawn();
        }
        let (body, other) = (self.dice.pick(&self.bodies), self.dice.pick(&self.bodies));
        let tell = |command| Input::Command(body, command);
        let input = match self.dice.below(32) {
            0 => Input::Remove(body),
            1 => Input::SetLocalPlayer(Some(body)),
            2 => Input::SetBarrier(
                KEEPER,
                self.dice.pick(&[Barrier::Open, Barrier::Admits(vec![1, 3]), Barrier::Unknown]),
            ),
            3 => return self.change_rules(),
            4 | 5 => tell(Command::Teleport(self.spot())),
            6 => tell(Command::SetVelocity(self.dice.vector(6.0))),
            7 => tell(Command::SetFlags(F::default() ^ self.flag())),
            8 => tell(Command::SetScale(self.dice.within(0.5..1.5))),
            9 => tell(Command::Hook(Hook::Ethereal(self.dice.chance(0.5)))),
            10 => tell(Command::Hook(Hook::Scale { to: self.dice.within(0.5..1.5), seconds: 0.5 })),
            11 => tell(Command::SetPk(PkStatus::Pk)),
            12 => tell(Command::Jump(0.5)),
            13 => tell(self.dice.pick(&[Command::Attach(other, 1), Command::Release, Command::LeaveWorld])),
            14 => tell(Command::SetOmega(Vec3::Z * self.dice.within(-2.0..2.0))),
            15 => tell(self.dice.pick(&[Command::Drive(Vec3::ZERO), Command::StopAll])),
            16..=23 => tell(Command::SetHeading(self.dice.heading())),
            _ => tell(self.errand(body)),
        };
        self.worlds.apply(input).ok();
    }
}
