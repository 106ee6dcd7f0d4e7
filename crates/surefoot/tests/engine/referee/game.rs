//! A client that plays, a network that delays and loses its reports, and a server that judges them.

use std::time::{Duration, Instant};

use surefoot::referee::{Judgement, Referee};
use surefoot::*;

use crate::support::{DATS, HUMAN, synthetic_world};

pub const RUN: Keys = Keys::FORWARD.union(Keys::RUN);

pub struct Dice(pub u64);

impl Dice {
    /// From 0 to 1.
    pub fn share(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let mixed = (self.0 ^ self.0 >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (mixed >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn between(&mut self, least: f64, most: f64) -> f64 {
        least + (most - least) * self.share()
    }

    pub fn pick<T: Copy>(&mut self, among: &[T]) -> T {
        among[(self.share() * among.len() as f64) as usize]
    }
}

pub fn at(cell: u32, origin: [f32; 3], heading: f32) -> Position {
    let position = Position::new(CellId(cell), origin).facing(heading);
    if position.cell.is_outdoor() { position.outdoors().unwrap() } else { position }
}

pub fn player(world: &mut World, start: Position, skills: Skills) -> BodyId {
    world.spawn(BodyDef::load(&*DATS, Kind::Player, HUMAN).unwrap().with_skills(skills).at(start)).unwrap()
}

pub struct Heard {
    pub time: f64,
    pub report: ClientReport,
    pub judgement: Judgement,
    /// The downward speed of the client's hardest landing since the last report that arrived.
    pub true_landing: Option<f32>,
    /// Whether any was lost since the one before that.
    pub follows_loss: bool,
}

pub struct Game {
    pub client: World,
    pub server: World,
    pub me: BodyId,
    pub referee: Referee,
    pub dice: Dice,
    pub time: f64,
    /// How fast the client's clock runs.
    pub clock_rate: f64,
    /// Whether reports are delayed, stalled and lost.
    pub is_rough: bool,
    pub heard: Vec<Heard>,
    pub costs: Vec<Duration>,
    stalled_until: f64,
    under_way: Vec<(f64, ClientReport, Option<f32>, bool)>,
    landing: Option<f32>,
    since_loss: u32,
}

impl Game {
    pub fn new(start: Position, skills: Skills, seed: u64) -> Self {
        Self::in_world(synthetic_world(), start, skills, seed)
    }

    pub fn in_world(mut server: World, start: Position, skills: Skills, seed: u64) -> Self {
        let me = player(&mut server, start, skills);
        let (mut client, referee) = (server.clone(), Referee::new(&server, me, Stamps::default(), 0.0).unwrap());
        client.set_local_player(Some(me)).unwrap();
        let (heard, costs, under_way) = Default::default();
        let (dice, time, clock_rate, stalled_until) = (Dice(seed), 0.0, 1.0, 0.0);
        Self {
            client,
            server,
            me,
            referee,
            dice,
            time,
            clock_rate,
            is_rough: true,
            heard,
            costs,
            stalled_until,
            under_way,
            landing: None,
            since_loss: 9,
        }
    }

    /// Holds keys for a time, at 60 frames a second.
    pub fn hold(&mut self, keys: Keys, seconds: f64) {
        (0..(seconds * 60.0).round() as u32).for_each(|_| self.frame(keys, 1.0 / 60.0));
    }

    pub fn frame(&mut self, keys: Keys, seconds: f64) {
        self.client.command(self.me, Command::Keys(keys)).ok();
        self.send();
        self.client.advance(seconds * self.clock_rate).unwrap();
        self.time += seconds;
        if self.is_rough && self.time > self.stalled_until && self.dice.share() < seconds / 15.0 {
            self.stalled_until = self.time + 1.0;
        }
        self.send();
        while self.under_way.first().is_some_and(|next| next.0 <= self.time) {
            let (time, report, true_landing, follows_loss) = self.under_way.remove(0);
            let began = Instant::now();
            let judgement = self.referee.judge(&mut self.server, &report, time).unwrap();
            self.costs.push(began.elapsed());
            self.heard.push(Heard { time, report, judgement, true_landing, follows_loss });
        }
        if self.server.time() + 1.0 / 30.0 <= self.time {
            self.referee.fly(&mut self.server, self.time).unwrap();
            self.server.step(1.0 / 30.0).unwrap();
        }
    }

    fn send(&mut self) {
        let mut has_landed = false;
        for event in self.client.drain_events().filter(|event| event.body == self.me) {
            match event.kind {
                EventKind::HitGround => has_landed = true,
                EventKind::HitEnvironment { velocity, .. } if has_landed => {
                    self.landing = self.landing.filter(|&speed| speed > -velocity.z).or(Some(-velocity.z));
                }
                EventKind::Report(_) if self.is_rough && self.dice.share() < 0.02 => self.since_loss = 0,
                EventKind::Report(report) => {
                    let delay = if self.is_rough { self.dice.between(0.03, 0.25) } else { 0.0 };
                    let earliest = [self.time, self.stalled_until].map(|time| time + delay).into_iter();
                    let arrival =
                        earliest.chain(self.under_way.last().map(|last| last.0)).max_by(f64::total_cmp).unwrap();
                    self.since_loss += 1;
                    self.under_way.push((arrival, report, self.landing.take(), self.since_loss < 4));
                }
                _ => {}
            }
        }
    }

    pub fn first_cheat(&self) -> Option<&Heard> {
        self.heard.iter().find(|heard| heard.judgement.verdict.is_cheat())
    }

    /// Judges a report that was made up.
    pub fn claim(&mut self, position: Position, contact: bool, time: f64) -> Judgement {
        let report = ClientReport::Position { position, contact, echo: Echo::default() };
        self.referee.judge(&mut self.server, &report, time).unwrap()
    }
}
