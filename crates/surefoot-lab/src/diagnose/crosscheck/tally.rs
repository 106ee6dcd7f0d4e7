//! The verdicts in words: grouped by cause, or one in full.

use std::collections::BTreeMap;
use std::fmt;

use surefoot::World;
use surefoot::observe::Fact;

use super::Verdict;
use super::cause::Cause;
use super::judge::Judgement;
use super::logged::Logged;
use crate::diagnose::explain::lone_sweep;
use crate::support::prose::{count, place, vector};

const CANNOT_CARRY: &str = "A record holds no other bodies: no door, creature or player. A sweep that one of them \
decided will disagree.\nOnly the end's cell and position are compared.";

/// The records of one cause.
struct Group {
    count: u64,
    first: String,
}

pub(super) struct Tally {
    tolerance: f32,
    agreeing: u64,
    causes: BTreeMap<Cause, Group>,
    impossible: BTreeMap<Cause, Group>,
    records: u64,
}

impl Tally {
    pub fn new(tolerance: f32) -> Self {
        Self { tolerance, agreeing: 0, causes: BTreeMap::new(), impossible: BTreeMap::new(), records: 0 }
    }

    pub fn records(&self) -> u64 {
        self.records
    }

    /// `account` is asked only of the first record of a cause.
    pub fn add(&mut self, verdict: &Verdict, account: impl Fn() -> String) {
        self.records += 1;
        self.agreeing += u64::from(verdict.agrees == Some(true));
        let add = |groups: &mut BTreeMap<Cause, Group>, cause: Cause, account: &dyn Fn() -> String| {
            let first = || format!("  The first is tick {}, record {}.\n{}", verdict.tick, self.records, account());
            groups.entry(cause).or_insert_with(|| Group { count: 0, first: first() }).count += 1;
        };
        verdict.cause.into_iter().for_each(|cause| add(&mut self.causes, cause, &account));
        for &cause in &verdict.impossible {
            // A state that is the cause has had its account.
            add(&mut self.impossible, cause, if verdict.cause == Some(cause) { &String::new } else { &account });
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (unjudged, disagreeing): (Vec<_>, Vec<_>) = self.causes.iter().partition(|(cause, _)| cause.is_unjudged());
        let judged = self.records - unjudged.iter().map(|(_, group)| group.count).sum::<u64>();
        write!(f, "{} of {} agree within {} m", self.agreeing, count(judged, "sweep"), self.tolerance)?;
        // Rounded down, so that 100% means all.
        if let Some(permille) = (1000 * self.agreeing).checked_div(judged) {
            write!(f, " ({}%)", permille as f32 / 10.0)?;
        }
        match self.records - judged {
            0 => writeln!(f, ".")?,
            others => writeln!(f, "; {others} more could not be judged.")?,
        }
        let impossible = self.impossible.iter().collect();
        for (heading, mut groups) in
            [("Disagree", disagreeing), ("Impossible state", impossible), ("Not judged", unjudged)]
        {
            groups.sort_by_key(|(_, group)| std::cmp::Reverse(group.count));
            for (cause, Group { count: records, first }) in groups {
                let (rule, about) = cause.about();
                write!(f, "\n{heading}: {cause}, in {} ({rule})\n  {about}\n{first}", count(*records, "sweep"))?;
            }
        }
        writeln!(f, "\n{CANNOT_CARRY}")
    }
}

fn facts(world: &World, logged: &Logged, judged: &Judgement) -> Vec<Fact> {
    world.observe_sweep(&logged.shape, &judged.start, logged.target).map(|(_, facts)| facts).unwrap_or_default()
}

/// What was asked, what each engine gave, and what decides it.
pub(super) fn account(world: &World, logged: &Logged, judged: &Result<Judgement, Cause>) -> String {
    let (start, end) = (&logged.start, logged.end());
    let normal = |normal: Option<_>| normal.map_or(String::new(), |it| format!(", collision normal {}", vector(it)));
    let mut rows = vec![
        ("from", lone_sweep::state(start, world)),
        ("asked for", vector(start.position.offset_to(&logged.target))),
        ("they got", place(&end) + &normal(logged.normal)),
    ];
    if let Ok(judged @ Judgement { ours, .. }) = judged {
        let apart = ours.state.position.distance_to(&end);
        let ended = if ours.left_world {
            format!("{}, and in no cell", vector(ours.state.position.origin))
        } else {
            lone_sweep::state(&ours.state, world)
        };
        rows.push(("spec gives", format!("{ended}{}: {apart:.3} m from theirs", normal(ours.normal))));
        rows.push(("decided by", lone_sweep::decider(&facts(world, logged, judged), world)));
    }
    rows.iter().map(|(label, text)| format!("    {label:<12}{text}\n")).collect()
}

pub(super) fn story(world: &World, logged: &Logged, number: u64, judged: &Result<Judgement, Cause>) -> String {
    let told =
        |heading: &str, cause: &Cause| format!("{heading}: {cause} ({}). {}\n", cause.about().0, cause.about().1);
    let mut text = format!("Tick {}, record {number}\n", logged.tick);
    if let Ok(judged) = judged {
        text += &lone_sweep::narration(&facts(world, logged, judged), world);
        text.extend(judged.impossible.iter().map(|cause| told("Impossible state", cause)));
    }
    text += &match judged.as_ref().map_or_else(Some, |judged| judged.cause.as_ref()) {
        None => "Agrees.\n".to_owned(),
        Some(cause) => told(if cause.is_unjudged() { "Not judged" } else { "Disagrees" }, cause),
    };
    text + &account(world, logged, judged)
}
