//! Everything that `mine` finds in a sample of the soak must have a cause that the specification gives.
//!
//! `SUREFOOT_SAMPLE` is the number of body-steps.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use surefoot::observe::{BodyState, Fact};
use surefoot::{BodyId, EventKind, Input, Reply, World};
use surefoot_lab::capture::body_id;
use surefoot_lab::mine::{Finding, Miner, Signature};

use crate::host::{Host, STOCK};
use crate::{count_awake, seeded, setting};

/// Something that happened to a body during a tick, or since the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Sign {
    /// The host or the server acted on it.
    Told,
    /// It began a step in the air or on a steep face.
    Falling,
    /// It began a step on walkable ground.
    Grounded,
    /// It began a step in the air with no acceleration.
    Weightless,
    /// It began a step on a level floor, yet not on walkable ground.
    Unlaunched,
    /// A sweep changed its velocity, by this rule.
    Velocity(&'static str),
    /// A shape objected to its move, or was slid along.
    Hit,
    Edge,
    /// A collision left it a sliding normal.
    Pressed,
    /// Its move was bent to nothing.
    Absorbed,
    /// It ended a step in no cell.
    Lost,
    /// It was given a floor.
    Wedged,
    /// It was lost when a block was dropped or replaced.
    Unloaded,
}

fn sign_of(fact: &Fact) -> Option<Sign> {
    Some(match *fact {
        Fact::StepBegan { body: BodyState { contact_plane, acceleration, on_walkable, .. }, .. } => match contact_plane
        {
            None if acceleration.z == 0.0 => Sign::Weightless,
            Some(plane) if plane.normal.z > 0.999 && !on_walkable => Sign::Unlaunched,
            _ if on_walkable => Sign::Grounded,
            _ => Sign::Falling,
        },
        Fact::Velocity { rule, .. } => Sign::Velocity(rule),
        Fact::Objection { .. } | Fact::CollisionNormal { rule: "H8.1", .. } => Sign::Hit,
        Fact::ContactPlane { rule: "S10.4", .. } => Sign::Wedged,
        Fact::StepEnded { body: BodyState { lost: true, .. }, .. } => Sign::Lost,
        Fact::Edge { .. } => Sign::Edge,
        Fact::SlidingNormal { normal: Some(_), rule: "S10.3", .. } => Sign::Pressed,
        Fact::Swept { result: None, .. } => Sign::Absorbed,
        _ => return None,
    })
}

/// By body and tick.
#[derive(Default)]
struct Diary(BTreeMap<(u32, u64), Vec<Sign>>);

impl Diary {
    fn note(&mut self, world: &World, id: BodyId, tick: u64, sign: Sign) {
        let Ok(body) = world.body(id) else { return };
        let signs = self.0.entry((body_id(body), tick)).or_default();
        if !signs.contains(&sign) {
            signs.push(sign);
        }
    }

    fn ticks_with(&self, body: u32, ticks: RangeInclusive<u64>, sign: Sign) -> u64 {
        let days = self.0.range((body, *ticks.start())..=(body, *ticks.end()));
        days.filter(|(_, signs)| signs.contains(&sign)).count() as u64
    }

    fn cause(&self, &Finding { signature, body, tick, length, .. }: &Finding) -> Option<&'static str> {
        let last = tick + length.saturating_sub(1);
        let mostly = |sign| 2 * self.ticks_with(body, tick..=last, sign) >= length;
        let at_first = |sign| self.ticks_with(body, tick - 1..=tick + 1, sign) > 0;
        let ever = |sign| self.ticks_with(body, 0..=tick, sign) > 0;
        Some(match signature {
            Signature::RemoteBlip => "a snap, whose producer the finding names (R2.3, R4.8)",
            Signature::IdleCapture => "the body never moved",
            Signature::UphillBounce | Signature::VelocityAnnihilation => match () {
                () if at_first(Sign::Velocity("B6.8")) => "the response to a collision (B6.8)",
                () if at_first(Sign::Velocity("B4.14")) => "a refused sub-step asked for a stop (B4.14)",
                () if at_first(Sign::Velocity("M5.5")) => "leaving the ground set the velocity (M5.5)",
                () if at_first(Sign::Told) => "the host or the server set the velocity, or replaced the body",
                () if at_first(Sign::Grounded) => "friction (B4.7)",
                () => return None,
            },
            Signature::Lost if at_first(Sign::Lost) => "a move into no cell (B6.1)",
            Signature::Lost if at_first(Sign::Told) => "put where no cell is (B8.3)",
            Signature::Lost if at_first(Sign::Unloaded) => "its block was dropped",
            Signature::InventedFloor if ever(Sign::Wedged) => "wedged for three steps (S10.4)",
            Signature::InventedFloor if at_first(Sign::Edge) => "its floor was taken away (S10.2)",
            Signature::Blocked if mostly(Sign::Hit) => "a wall, an object or a body",
            Signature::Blocked if mostly(Sign::Edge) => "the rim of a drop (S9)",
            Signature::AbsorbingWedge if mostly(Sign::Absorbed) && ever(Sign::Pressed) => {
                "pressed squarely into what it hit (S4.2)"
            }
            Signature::LostSlide if mostly(Sign::Unlaunched) => "a jump that did not launch (M5.5, M5.9)",
            Signature::LostSlide if mostly(Sign::Hit) => "held on a steep face by a second face or a body",
            Signature::StuckFalling if mostly(Sign::Weightless) => "gravity was switched on in the air (B9.1)",
            Signature::StuckFalling if !mostly(Sign::Falling) => "asleep (B3.3, B8.9)",
            _ => return None,
        })
    }
}

fn subject(world: &World, input: &Input, reply: Option<Reply>) -> Option<BodyId> {
    match (input, reply) {
        (&Input::Command(id, _) | &Input::MoveAsReported(id, _), _) | (_, Some(Reply::Spawned(id))) => Some(id),
        (Input::Receive(update), _) => world.find(update.object),
        _ => None,
    }
}

#[test]
fn every_finding_in_a_sample_has_a_cause() {
    let (wanted, seed) = (setting("SUREFOOT_SAMPLE", 100_000), setting("SUREFOOT_SEED", 1));
    let (mut world, mut host) = (STOCK.world.clone(), Host::new(seeded(seed)));
    let (mut miner, mut diary, mut facts) = (Miner::new(), Diary::default(), Vec::new());
    let (mut tick, mut steps) = (1, 0);
    while steps < wanted {
        let input = host.next(&world);
        let told = world.events().len();
        let reply = world.observe(&input, &mut facts).ok();
        if matches!(input, Input::DropBlock(_) | Input::LoadBlock(_)) {
            for event in world.events().iter().skip(told).filter(|event| event.kind == EventKind::Lost) {
                diary.note(&world, event.body, tick.into(), Sign::Unloaded);
            }
        }
        let heard = facts.drain(..).filter_map(|(id, fact)| Some((id, sign_of(&fact)?)));
        for (id, sign) in heard.chain(subject(&world, &input, reply).map(|id| (id, Sign::Told))) {
            diary.note(&world, id, tick.into(), sign);
        }
        if reply == Some(Reply::Ticked) {
            miner.feed(tick, &world);
            world.drain_events().for_each(drop);
            (tick, steps) = (tick + 1, steps + count_awake(&world));
        }
    }

    let (mut tally, mut mysteries) = (BTreeMap::<_, u32>::new(), Vec::new());
    for finding in miner.finish() {
        match diary.cause(&finding) {
            Some(cause) => *tally.entry((finding.signature, cause)).or_default() += 1,
            None => {
                let Finding { body, tick, length, .. } = finding;
                let days: Vec<_> = diary.0.range((body, tick - 1)..=(body, tick + length)).take(8).collect();
                mysteries.push(format!("{finding}\n    {days:?}"));
            }
        }
    }
    tally.iter().for_each(|((signature, cause), count)| println!("{count:6} {signature}: {cause}"));
    assert!(!tally.is_empty() && mysteries.is_empty(), "{}", mysteries.join("\n"));
}
