//! Counts by branch and by rule.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use surefoot::observe::{Fact, Verdict};
use surefoot::{Presence, World};

use super::explainer::Explainer;
use super::words;
use crate::support::prose::body_name;

/// How often a body took each branch and each rule wrote, over some ticks.
///
/// It prints as a table, and serializes as the JSON of `surefoot explain --summary`.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    body: u32,
    first_tick: u32,
    last_tick: u32,
    /// By topic, and then by branch or rule.
    counts: BTreeMap<&'static str, BTreeMap<String, u64>>,
}

/// A plain enum's name, as it is in JSON.
fn name(value: impl Serialize) -> String {
    serde_json::to_value(value).ok().and_then(|value| value.as_str().map(str::to_owned)).unwrap_or_default()
}

impl Summary {
    pub(super) fn new(body: u32) -> Self {
        Self { body, first_tick: u32::MAX, last_tick: 0, counts: BTreeMap::new() }
    }

    /// Counts the facts of one tick.
    pub(super) fn add(&mut self, tick: u32, explainer: &Explainer, world: &World) {
        (self.first_tick, self.last_tick) = (self.first_tick.min(tick), tick);
        match explainer.body(world) {
            Some(body) if body.presence() == Presence::Lost => self.count("ticks", "lost"),
            Some(body) if body.is_on_invented_floor() => self.count("ticks", "on_invented_floor"),
            _ => {}
        }
        let mut settlings = Vec::new();
        for fact in &explainer.facts {
            match fact {
                Fact::StepBegan { .. } => self.count("steps", "taken"),
                Fact::SubStep { bend, lift, .. } => {
                    self.count("bends", name(bend));
                    lift.iter().for_each(|_| self.count("lifts", "S4.3"));
                }
                Fact::SettlingBegan { rising, .. } => settlings.push(*rising),
                Fact::SettlingEnded { refusal, .. } => {
                    let topic = if settlings.pop() == Some(true) { "steps_up" } else { "steps_down" };
                    self.count(topic, refusal.map_or("held".to_owned(), |why| format!("refused_{}", name(why))));
                }
                Fact::Objection { obstacle, verdict: Verdict::Slid | Verdict::Collided, .. }
                    if settlings.is_empty() =>
                {
                    self.count("objections", words::obstacle(*obstacle, world));
                }
                Fact::Landing { held, .. } => self.count("landings", if *held { "held" } else { "refused" }),
                Fact::Edge { response, .. } => self.count("edges", name(response)),
                Fact::ContactPlane { rule, .. } => self.count("contact_planes", *rule),
                Fact::CollisionNormal { rule, .. } => self.count("collision_normals", *rule),
                Fact::SlidingNormal { rule, normal: Some(_), .. } => self.count("sliding_normals", *rule),
                Fact::Velocity { rule, .. } => self.count("velocity_changes", *rule),
                Fact::Validated { verdict: Verdict::Ok, .. } => self.count("sub_steps", "kept"),
                Fact::Validated { .. } => self.count("sub_steps", "thrown_away"),
                Fact::Swept { result, .. } => self.count("sweeps", result.map_or("failed", |_| "succeeded")),
                Fact::Placed { result, .. } => self.count("placements", result.map_or("failed", |_| "succeeded")),
                Fact::Corrected { correction, .. } => self.count("corrections", name(correction)),
                _ => {}
            }
        }
    }

    fn count(&mut self, topic: &'static str, branch: impl Into<String>) {
        *self.counts.entry(topic).or_default().entry(branch.into()).or_default() += 1;
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Body {}, ticks {} to {}", body_name(self.body), self.first_tick, self.last_tick)?;
        for (topic, counts) in &self.counts {
            let mut heading = topic.replace('_', " ");
            for (branch, count) in counts {
                writeln!(f, "{:<18}{count:>7}  {}", std::mem::take(&mut heading), branch.replace('_', " "))?;
            }
        }
        Ok(())
    }
}
