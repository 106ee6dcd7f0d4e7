//! Counts by branch and by rule.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use surefoot::World;
use surefoot::observe::{Fact, Verdict};

use super::words;

/// How often each branch was taken and each rule wrote, over some ticks. It prints as a table.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Summary(BTreeMap<&'static str, BTreeMap<String, u64>>);

/// A plain enum's name, as it is in JSON.
fn name(value: impl Serialize) -> String {
    serde_json::to_value(value).ok().and_then(|value| value.as_str().map(str::to_owned)).unwrap_or_default()
}

impl Summary {
    /// Counts the facts of one tick.
    pub fn add(&mut self, facts: &[Fact], world: &World) {
        let mut settlings = Vec::new();
        for fact in facts {
            match fact {
                Fact::StepBegan { .. } => self.count("steps", "taken"),
                Fact::SubStep { bend, lift, .. } => {
                    self.count("bends", name(bend));
                    lift.iter().for_each(|_| self.count("lifts", "S4.3"));
                }
                Fact::SettlingBegan { rising, .. } => settlings.push(*rising),
                Fact::SettlingEnded { refusal, .. } => {
                    let topic = if settlings.pop() == Some(true) { "steps_up" } else { "steps_down" };
                    self.count(topic, refusal.map_or("held".to_owned(), |why| format!("refused: {}", name(why))));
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
                Fact::Validated { .. } => self.count("sub_steps", "thrown away"),
                Fact::Swept { result, .. } => self.count("sweeps", result.map_or("failed", |_| "succeeded")),
                Fact::Placed { result, .. } => self.count("placements", result.map_or("failed", |_| "succeeded")),
                Fact::Corrected { correction, .. } => self.count("corrections", name(correction)),
                _ => {}
            }
        }
    }

    fn count(&mut self, topic: &'static str, branch: impl Into<String>) {
        *self.0.entry(topic).or_default().entry(branch.into()).or_default() += 1;
    }

    /// Each topic, branch or rule, and count, in alphabetical order.
    pub fn counts(&self) -> impl Iterator<Item = (&'static str, &str, u64)> {
        self.0.iter().flat_map(|(&topic, counts)| counts.iter().map(move |(key, &count)| (topic, key.as_str(), count)))
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut last = "";
        for (topic, branch, count) in self.counts() {
            let heading = if std::mem::replace(&mut last, topic) == topic { "" } else { topic };
            writeln!(f, "{:<18}{count:>7}  {}", heading.replace('_', " "), branch.replace('_', " "))?;
        }
        Ok(())
    }
}
