//! Finding, among all that a sweep met, the thing that decided it.

use surefoot::observe::{EdgeResponse, Fact, Mode, Obstacle, Refusal, Touch, Verdict};
use surefoot::{BlockId, Plane};

/// Something that the probe met.
#[derive(Clone, Debug)]
pub(super) struct Met {
    pub obstacle: Obstacle,
    pub part: u32,
    pub touch: Option<Touch>,
    /// The triangle's plane, for terrain.
    pub plane: Option<Plane>,
    pub block: BlockId,
    pub tick: u32,
    /// Whether it was its rim that turned the body (S9.3).
    pub is_rim: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Blame {
    /// What last stood in the way in this tick's step.
    pub guilty: Option<Met>,
    /// What the body last rested on in this tick.
    pub ground: Option<Met>,
    /// What wrote the sliding normal that the body had when this tick began.
    pub pressed_before: Option<Met>,
    /// Whether that has since ceased to be in the way.
    pub has_cleared: bool,
    pressed: Option<Met>,
}

/// The touch that the sweep acts on, and whether it is the head's: a hit before a graze (H7.6), or the foot's (H7.7).
pub(super) fn acted_on<'a>(mode: Mode, foot: &'a Option<Touch>, head: &'a Option<Touch>) -> Option<(&'a Touch, bool)> {
    match (foot, head) {
        (Some(foot), Some(head)) if foot.graze && mode == Mode::Grounded => Some((head, true)),
        (Some(foot), _) => Some((foot, false)),
        (None, head) => head.as_ref().map(|head| (head, true)),
    }
}

/// Leaves out what placements met, which stood in the way of no move.
pub(super) fn outside_placements(facts: &[Fact]) -> impl Iterator<Item = &Fact> {
    use Fact::{Aimed, Placed, Stalled, StepEnded, Swept};
    // A placement's facts begin with no mark, but none of these falls among them.
    let is_last =
        |fact: &Fact| matches!(fact, Aimed { .. } | Swept { .. } | Stalled { .. } | StepEnded { .. } | Placed { .. });
    facts.split_inclusive(is_last).filter(|part| !matches!(part.last(), Some(Placed { .. }))).flatten()
}

impl Blame {
    pub fn follow(&mut self, tick: u32, facts: &[Fact]) {
        (self.guilty, self.ground, self.pressed_before) = (None, None, self.pressed.clone());
        // The latest thing met, and for each open settling what had been met before it.
        let (mut suspect, mut outer) = (None::<Met>, Vec::<(Option<Met>, bool)>::new());
        let (mut block, mut terrain, mut is_at_rim) = (BlockId(0), None, false);
        // What was guilty before the latest objection, which may prove to be a ghost's.
        let mut earlier = None;
        let mut facts = outside_placements(facts).peekable();
        while let Some(fact) = facts.next() {
            let met = |obstacle| Met { obstacle, part: 0, touch: None, plane: None, block, tick, is_rim: false };
            match fact {
                Fact::StepBegan { body, .. } => {
                    (self.guilty, suspect) = (None, None);
                    self.pressed.take_if(|_| body.sliding_normal.is_none());
                }
                // A body that tries to turn solid asks about others before it moves (B9.3).
                Fact::Aimed { .. } => self.guilty = None,
                Fact::SubStep { .. } => (suspect, is_at_rim) = (None, false),
                Fact::Stage { probe, .. } => block = probe.cell.block(),
                Fact::Terrain { cell, plane, .. } => {
                    terrain = Some(Met { plane: Some(*plane), ..met(Obstacle::Terrain(*cell)) });
                }
                Fact::Tree { obstacle, part, mode, foot, head, .. } if *mode != Mode::Sounding => {
                    if let Some((touch, _)) = acted_on(*mode, foot, head) {
                        is_at_rim &= !outer.is_empty();
                        suspect = Some(Met { part: *part, touch: Some(touch.clone()), ..met(*obstacle) });
                    }
                }
                // Nobody comes to rest on a creature (H9), so one that a descent only passes through is no suspect.
                Fact::Round { mode: Mode::Settling, .. }
                    if !matches!(
                        facts.peek(),
                        Some(Fact::ContactPlane { rule: "H9.5" | "H10.5", .. } | Fact::Objection { .. })
                    ) => {}
                Fact::Round { obstacle, mode, .. } if *mode != Mode::Sounding => suspect = Some(met(*obstacle)),
                Fact::ContactPlane { rule: "H3.3", .. } => (suspect, self.ground) = (terrain.clone(), terrain.clone()),
                Fact::ContactPlane { rule, .. } if rule.starts_with('H') => self.ground = suspect.clone(),
                Fact::Objection { obstacle, verdict, .. } => {
                    earlier = self.guilty.clone().filter(|met| met.obstacle != *obstacle);
                    if suspect.as_ref().is_none_or(|met| met.obstacle != *obstacle) && outer.is_empty() {
                        // A step up that was refused has named its own cause.
                        let is_unnamed = matches!(obstacle, Obstacle::Barrier(_) | Obstacle::Terrain(_));
                        if is_unnamed || suspect.is_none() {
                            let ground = terrain.clone().filter(|met| met.obstacle == *obstacle);
                            suspect = ground.or(Some(met(*obstacle)));
                        }
                    }
                    if outer.is_empty() && matches!(verdict, Verdict::Slid | Verdict::Collided) {
                        self.guilty = suspect.clone();
                    }
                }
                Fact::SettlingBegan { rising, .. } => outer.push((suspect.take(), *rising)),
                Fact::SettlingEnded { refusal, .. } => {
                    let (before, rising) = outer.pop().unwrap_or_default();
                    suspect = match refusal {
                        None if rising => None,
                        Some(Refusal::NoClearance) => suspect.or(before),
                        _ if rising => before,
                        _ => suspect.or(before),
                    };
                }
                Fact::Edge { response: EdgeResponse::PrecipiceSlide | EdgeResponse::LookBack, .. } => is_at_rim = true,
                Fact::CollisionNormal { normal: None, .. } => (self.guilty, suspect) = (earlier.take(), None),
                Fact::CollisionNormal { rule: "H3.4", .. } => self.guilty = terrain.clone(),
                Fact::CollisionNormal { rule, .. } if !rule.starts_with("S10") && suspect.is_some() => {
                    self.guilty = suspect.clone();
                }
                Fact::SlidingNormal { rule: "S10.3", .. } => self.pressed = self.guilty.clone().or(suspect.clone()),
                Fact::Validated { verdict, .. } if *verdict != Verdict::Ok && self.guilty.is_none() => {
                    self.guilty = suspect.clone();
                }
                _ => {}
            }
            suspect.iter_mut().for_each(|met| met.is_rim |= is_at_rim && outer.is_empty());
        }
    }
}
