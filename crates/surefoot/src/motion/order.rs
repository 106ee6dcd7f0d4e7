//! An order in hand, and what it decides without looking at the world (M11).

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::math::{BodyId, EPSILON, Position};
use crate::message::{HoldKey, MotionCommand, MoveFlags, MoveParams};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Leg {
    Turn(f32),
    Walk,
}

/// The body that an order follows, with the size of the one that was named.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct OrderTarget {
    pub body: BodyId,
    pub radius: f32,
    pub height: f32,
    pub only_to_face: bool,
    pub has_reported: bool,
}

/// A range at a time (M11.10).
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Mark {
    pub range: f32,
    pub time: f64,
}

#[doc(alias = "MoveToManager")]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Order {
    pub params: MoveParams,
    pub hold_key: HoldKey,
    pub quarry: Option<OrderTarget>,
    pub goal: Position,
    pub start: Position,
    pub legs: SmallVec<[Leg; 3]>,
    /// The command of the leg in hand.
    pub issued: Option<MotionCommand>,
    pub steering: Option<MotionCommand>,
    pub is_moving_away: bool,
    pub recent: Mark,
    pub original: Mark,
    /// Where and when the body last made progress. Kept only for an order with [`MoveParams::patience`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub progress: Option<(Position, f64)>,
}

impl Order {
    pub fn has(&self, flags: MoveFlags) -> bool {
        self.params.flags.contains(flags)
    }

    /// M11.4: the command for a range, and whether it leads away.
    pub fn choose_walk(&self, range: f32) -> Option<(MotionCommand, bool)> {
        let MoveParams { stop_distance, min_distance, .. } = self.params;
        match (self.has(MoveFlags::MOVE_TOWARDS), self.has(MoveFlags::MOVE_AWAY)) {
            (false, true) => (range < min_distance).then_some((MotionCommand::WALK_FORWARD, true)),
            _ if range > stop_distance => Some((MotionCommand::WALK_FORWARD, false)),
            (true, true) => (range - min_distance < EPSILON).then_some((MotionCommand::WALK_BACKWARD, true)),
            _ => None,
        }
    }

    pub fn choose_key(&self, range: f32) -> HoldKey {
        let is_far = range - self.params.stop_distance > self.params.run_threshold;
        let runs = self.has(MoveFlags::CAN_RUN) && (is_far || !self.has(MoveFlags::CAN_WALK));
        if runs || self.has(MoveFlags::CAN_CHARGE) { HoldKey::Run } else { HoldKey::None }
    }

    pub fn has_arrived(&self, range: f32) -> bool {
        if self.is_moving_away { range >= self.params.min_distance } else { range <= self.params.stop_distance }
    }

    pub fn reset_marks(&mut self, range: f32, time: f64) {
        (self.recent, self.original) = (Mark { range, time }, Mark { range, time });
    }

    /// Whether the body has for too long neither turned nor gained half a metre. The goal's own moves do not count.
    pub fn has_lost_patience(&mut self, here: &Position, time: f64) -> bool {
        let (mark, since) = *self.progress.get_or_insert((*here, time));
        let gain = (mark.distance_to(&self.goal) - here.distance_to(&self.goal))
            * if self.is_moving_away { -1.0 } else { 1.0 };
        let has_turned = (10.0..350.0).contains(&turn_between(mark.heading(), here.heading()));
        if gain > 0.5 || (has_turned && matches!(self.legs.first(), Some(Leg::Turn(_)))) {
            self.progress = Some((*here, time));
            return false;
        }
        time - since > f64::from(self.params.patience)
    }

    /// M11.10. Lack of progress never ends an order; it only keeps it from arriving.
    pub fn is_progressing(&mut self, range: f32, time: f64) -> bool {
        let away = self.is_moving_away;
        let has_gained = |mark: Mark| {
            f64::from(if away { range - mark.range } else { mark.range - range }) / (time - mark.time) >= 0.25
        };
        if time - self.recent.time <= 1.0 {
            return true;
        }
        has_gained(self.recent) && {
            self.recent = Mark { range, time };
            has_gained(self.original)
        }
    }
}

/// How far to the right one heading lies from another, in degrees (M11.7).
pub(crate) fn turn_between(from: f32, to: f32) -> f32 {
    match to - from {
        angle if angle.abs() < EPSILON => 0.0,
        angle if angle < -EPSILON => angle + 360.0,
        angle => angle,
    }
}

/// B2.11, for two upright things, each given as its height over the datum, its radius and its height.
pub(crate) fn cylinder_distance(distance: f32, [z1, r1, h1]: [f32; 3], [z2, r2, h2]: [f32; 3]) -> f32 {
    let (apart, gap) = (distance - (r1 + r2), if z1 <= z2 { z2 - (z1 + h1) } else { z1 - (z2 + h2) });
    match (gap > 0.0, apart > 0.0) {
        (true, true) => (apart * apart + gap * gap).sqrt(),
        (true, false) => gap,
        (false, true) => apart,
        (false, false) => -(apart * apart + gap * gap).sqrt(),
    }
}
