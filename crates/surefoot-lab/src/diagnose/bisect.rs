//! Which of several changes of rule makes the difference.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use surefoot::observe::{Fact, Observer};
use surefoot::{BodyId, Rule};

use crate::diagnose::mine::{Finding, Miner, Signature};
use crate::diagnose::replay::{HashCheck, Replay};
use crate::format::body_line::TraceLine;
use crate::play::playback::Playback;
use crate::support::observer::OptionalObserver;
use crate::{Error, Setting, Warning};

/// What came of a [`bisect`]. It prints as a table, with a row for each run.
#[derive(Clone, Debug)]
pub struct Bisection {
    /// The first has no change.
    rows: Vec<Row>,
}

impl Bisection {
    /// Whether every run is identical to the capture.
    pub fn is_identical(&self) -> bool {
        self.rows.iter().all(|row| row.replay.difference().is_none())
    }

    /// What was amiss in the run with no change.
    pub fn warnings(&self) -> &[Warning] {
        self.rows[0].replay.warnings()
    }
}

impl fmt::Display for Bisection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heading = ["change", "first difference", "landing", "freezes"].map(String::from);
        let rows: Vec<_> = [heading].into_iter().chain(self.rows.iter().map(Row::cells)).collect();
        let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
        let [first, second, third] = [0, 1, 2].map(width);
        rows.iter().try_for_each(|[change, difference, landing, freezes]| {
            writeln!(f, "{change:first$}  {difference:second$}  {landing:third$}  {freezes}")
        })
    }
}

/// Runs a capture to its end with no change, with each change alone and, if there are several, with all together.
///
/// The playback's file is read again for each run after the first. Given a [body's id](crate::format::capture::body_id), the
/// landings and the freezes in the table are that body's alone.
///
/// ```no_run
/// use surefoot_lab::{Playback, bisect};
///
/// let changes = ["floor_limit=0.5".parse()?, "speed_cap=40".parse()?];
/// print!("{}", bisect(Playback::open("roof.jsonl.gz", &surefoot_dat::embedded(), &[])?, &changes, None)?);
/// # Ok::<(), surefoot_lab::Error>(())
/// ```
pub fn bisect(playback: Playback, changes: &[Setting], body: Option<u32>) -> Result<Bisection, Error> {
    let (path, assets, settings) =
        (playback.path.clone().unwrap_or_default(), playback.assets, playback.settings.clone());
    if !changes.is_empty() && !path.is_file() {
        return Err(playback.refusal("it is read once for each change, so it must be a file and not a pipe"));
    }
    let mut rows = vec![Row::run(playback, &[], body)?];
    for changes in changes.chunks(1).chain((changes.len() > 1).then_some(changes)) {
        rows.push(Row::run(Playback::open(&path, assets, &[&settings, changes].concat())?, changes, body)?);
    }
    Ok(Bisection { rows })
}

#[derive(Clone, Debug)]
struct Row {
    changes: Vec<Setting>,
    replay: Replay,
    /// The first tick at which a body that touched nothing came to rest on something.
    landing_tick: Option<u32>,
    /// For how many ticks a body stayed where it was, each time that it lost its speed at once.
    freezes: Vec<u64>,
    /// The changed rules that the run never read, and that therefore cannot have mattered.
    never_reached: BTreeSet<Rule>,
}

impl Row {
    fn run(playback: Playback, changes: &[Setting], only: Option<u32>) -> Result<Self, Error> {
        let is_wanted = |body| only.is_none_or(|only| only == body);
        let no_body = only.map(|body| playback.refusal(format_args!("the capture has no body {body}")));
        let mut check = HashCheck::new(playback)?;
        let (mut unread, mut miner) = (UnreadRules(changes.iter().map(|change| change.rule()).collect()), Miner::new());
        let (mut contacts, mut landing_tick, mut freezes) = (BTreeMap::new(), None, Vec::new());
        let freeze = |found: Finding| {
            (found.signature == Signature::VelocityAnnihilation && found.length > 0 && is_wanted(found.body))
                .then_some(found.length)
        };
        loop {
            let (tick, world) = (check.capture.tick, &check.capture.world);
            for line in world.bodies().map(|body| TraceLine::of(tick, body)).filter(|line| is_wanted(line.body)) {
                if contacts.insert(line.body, line.contact) == Some(false) && line.contact {
                    landing_tick.get_or_insert(tick);
                }
            }
            miner.feed(tick, world);
            freezes.extend(miner.take().into_iter().filter_map(freeze));
            if !check.next_tick(&mut OptionalObserver(Some(&mut unread)))? {
                break;
            }
        }
        if let Some(error) = no_body.filter(|_| contacts.is_empty() && changes.is_empty()) {
            return Err(error);
        }
        freezes.extend(miner.finish().into_iter().filter_map(freeze));
        Ok(Self { changes: changes.to_vec(), replay: check.finish(), landing_tick, freezes, never_reached: unread.0 })
    }

    fn cells(&self) -> [String; 4] {
        let change = match self.changes[..] {
            [] => "none".to_owned(),
            [change] => change.to_string(),
            _ => "all together".to_owned(),
        };
        let mut difference = self.replay.difference().map_or("identical".to_owned(), |found| found.place());
        let unread: Vec<_> = self.never_reached.iter().map(|rule| rule.name()).collect();
        match (unread.len(), self.changes.len()) {
            (0, _) => {}
            (_, 1) => difference += "; never reached",
            _ => difference += &format!("; {} never reached", unread.join(", ")),
        }
        let freezes = match self.freezes.iter().max() {
            None => "0".to_owned(),
            Some(longest) => format!("{}, up to {longest} ticks", self.freezes.len()),
        };
        [change, difference, self.landing_tick.map_or("none".to_owned(), |tick| format!("tick {tick}")), freezes]
    }
}

/// The rules that have yet to be read.
struct UnreadRules(BTreeSet<Rule>);

impl Observer for UnreadRules {
    fn watches(&self, _: BodyId) -> bool {
        false
    }

    fn note(&mut self, _: BodyId, _: Fact) {}

    fn consulted(&mut self, rule: Rule) {
        self.0.remove(&rule);
    }
}
