//! Trying a jump, and whether it stands the errors of a real client.

use rustc_hash::FxHashMap;
use surefoot::{BodyDef, BodyId, BodyRef, CellId, Command, Placing, Position, World};

use super::{TICKS, joins, leap};
use crate::math::{direction, least, right_of, shifted};
use crate::route::Jump;
use crate::walker::{Walker, scenery};

/// The errors that a jump must stand: in degrees, metres, and seconds of charge.
const MARGINS: (f32, f32, f32) = (3.0, 0.15, 1.0 / 15.0);
/// What one flight costs, in sweeps.
const FLIGHT: u32 = 60;
const MOST_REMEMBERED: usize = 200_000;

type Key = (CellId, [u32; 7], bool);

/// The outcomes of past trials: the landing, and whether the jump stands the margins if that was asked.
#[derive(Clone, Default)]
pub(crate) struct Memo(FxHashMap<Key, (Option<Position>, Option<bool>)>);

/// A twin of a body, among the scenery.
pub(crate) struct Trials<'a> {
    real: BodyRef<'a>,
    world: &'a World,
    twin: Option<(World, BodyId)>,
    memo: &'a mut Memo,
    pub budget: &'a mut u32,
}

impl<'a> Trials<'a> {
    pub fn new(world: &'a World, real: BodyRef<'a>, memo: &'a mut Memo, budget: &'a mut u32) -> Self {
        if memo.0.len() > MOST_REMEMBERED {
            memo.0.clear();
        }
        Self { real, world, twin: None, memo, budget }
    }

    fn key(&self, from: Position, jump: Jump) -> Key {
        let (rate, speed) = self.real.skills().map_or((0.0, 0.0), |it| (it.run_rate(), it.jump_speed(1.0)));
        let numbers = [from.origin.x, from.origin.y, from.origin.z, jump.heading, jump.extent, rate, speed];
        (from.cell, numbers.map(f32::to_bits), jump.run)
    }

    fn twin(&mut self) -> Option<&mut (World, BodyId)> {
        if self.twin.is_none() {
            let (mut world, mut def) = (scenery(self.world), BodyDef::new(self.real.kind(), self.real.model().clone()));
            (def.motion_table, def.skills) = (self.real.motion_table().cloned(), self.real.skills());
            (def.scale, def.flags) = (self.real.scale(), self.real.flags());
            self.twin = world.spawn(def).ok().map(|body| (world, body));
        }
        self.twin.as_mut()
    }

    /// `error` is the metres along and across by which the take-off is missed.
    fn fly(&mut self, from: Position, jump: Jump, error: [f32; 2], tick: f64) -> Option<Position> {
        *self.budget = self.budget.saturating_sub(FLIGHT);
        let (world, body) = self.twin()?;
        let (body, way, (walker, _)) = (*body, direction(jump.heading), Walker::of(world, *body)?);
        let start = walker.walk(walker.stand(from)?, shifted(from, way * error[0] + right_of(way) * error[1])).end;
        world.command(body, Command::Place(start.position.facing(jump.heading), Placing::exact())).ok()?;
        let mut fork = world.fork_for(body, super::REACH).ok()?;
        // A placement leaves a body in the air.
        (0..6).find(|_| fork.step(TICKS[0]).is_ok() && fork.body(body).is_ok_and(|body| body.is_on_walkable()))?;
        leap(&fork, body, jump, tick)
    }

    pub fn landing(&mut self, from: Position, jump: Jump, is_promising: impl FnOnce() -> bool) -> Option<Position> {
        let key = self.key(from, jump);
        if let Some(&(landing, _)) = self.memo.0.get(&key) {
            return landing;
        }
        is_promising().then_some(())?;
        let landing = self.fly(from, jump, [0.0; 2], TICKS[0]);
        self.memo.0.insert(key, (landing, None));
        landing
    }

    /// Tries every extreme of every error at once, at both rates.
    pub fn is_safe(&mut self, from: Position, jump: Jump, landing: Position) -> bool {
        let (key, (degrees, metres, seconds)) = (self.key(from, jump), MARGINS);
        if let Some(&(_, Some(is_safe))) = self.memo.0.get(&key) {
            return is_safe;
        }
        let is_safe = (0..32_usize).map(|case| case * 15 % 32).all(|case| {
            let sign = |bit: usize| if case >> bit & 1 == 0 { 1.0 } else { -1.0 };
            // A key that is held past a second adds nothing, so a full charge need never fall short.
            let extent = if jump.extent < 1.0 { least(jump.extent + sign(0) * seconds, 1.0) } else { 1.0 };
            let varied = Jump { heading: jump.heading + sign(1) * degrees, extent: extent.clamp(0.001, 1.0), ..jump };
            let end = self.fly(from, varied, [sign(2) * metres, sign(3) * metres], TICKS[case >> 4]);
            let walker = self.twin.as_ref().and_then(|(world, body)| Walker::of(world, *body));
            end.zip(walker).is_some_and(|(end, (walker, _))| joins(walker, end, landing))
        });
        self.memo.0.insert(key, (Some(landing), Some(is_safe)));
        is_safe
    }
}
