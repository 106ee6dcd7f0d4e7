use std::collections::BTreeSet;
use std::io::Write;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use surefoot_lab::Playback;
use surefoot_lab::capture::body_id;
use surefoot_lab::explain::{Explainer, Summary};

use crate::Verdict;
use crate::options::{DatOption, SetOption};
use crate::output::Out;
use crate::played::{FileArgument, Played, doubts, parse_body};

/// Tells in plain words why a body did what it did in a tick
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot explain conformance/cases/buildings/cellar-ramp-askew.json --body 1 --tick 48
  surefoot explain stuck.jsonl.gz --dat ~/ac --body 0x50000001 --tick 900 --json
  surefoot explain jump.toml --body 1 --summary --ticks 10..40")]
pub struct Args {
    #[command(flatten)]
    file: FileArgument,
    /// The body, in decimal or as 0x and hex digits
    #[arg(long, value_name = "ID", value_parser = parse_body)]
    body: u32,
    /// The tick to tell of; a scenario's tick 0 is the placement
    #[arg(long, value_name = "N", required_unless_present_any = ["summary"])]
    tick: Option<u32>,
    /// Counts the branches taken and the rules that wrote, instead
    #[arg(long)]
    summary: bool,
    /// The ticks to count, both ends included; either may be left out [default: all]
    #[arg(long, value_name = "A..B", requires = "summary", conflicts_with = "tick", value_parser = parse_ticks)]
    ticks: Option<RangeInclusive<u32>>,
    /// Prints one JSON object: the story with all the engine's facts, or the counts
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    dat: DatOption,
    #[command(flatten)]
    set: SetOption,
}

pub(super) fn parse_ticks(text: &str) -> Result<RangeInclusive<u32>> {
    let (from, to) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str, open| if text.is_empty() { Ok(open) } else { text.parse().context("expected as in 10..40") };
    let ticks = end(from, 0)?..=end(to.trim_start_matches('='), u32::MAX)?;
    ensure!(!ticks.is_empty(), "it ends before it begins");
    Ok(ticks)
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let (dats, file, body) = (args.dat.open()?, &args.file, args.body);
    let wanted = args.tick.map(|tick| tick..=tick).or(args.ticks).unwrap_or(0..=u32::MAX);
    let (mut explainer, mut summary) = (Explainer::new(body), Summary::default());
    let opened = Playback::open_observed(&file.path, &dats, args.set.settings(), &mut explainer);
    let mut playback = opened.map_err(|error| file.blame(error))?;
    let (first, mut present) = (playback.tick(), BTreeSet::new());
    loop {
        explainer.end_tick(playback.tick(), playback.world());
        if wanted.contains(&playback.tick()) {
            summary.add(explainer.facts(), playback.world());
            present.extend(playback.world().bodies().map(body_id));
        }
        let is_done = playback.tick() >= *wanted.end();
        if is_done || !playback.next_tick_observed(&mut explainer).map_err(|error| file.blame(error))? {
            break;
        }
    }
    file.warn_of(&doubts(&playback, &dats));
    let (name, last) = (file.path.display(), playback.tick());
    ensure!(*wanted.start() <= last, "{name}: there is no tick {}; the last is {last}", wanted.start());
    ensure!(*wanted.end() >= first, "{name}: there is no tick {}; the first is {first}", wanted.end());
    if !present.contains(&body) && summary.counts().next().is_none() {
        let ids: Vec<_> = present.iter().take(20).map(u32::to_string).collect();
        let more = if present.len() > ids.len() { " and more" } else { "" };
        let others = if ids.is_empty() { "none".to_owned() } else { ids.join(", ") };
        bail!("{name}: there is no body {body} at that time; the bodies are {others}{more}");
    }
    let is_snapshot = playback.label().is_some() && last == first;
    ensure!(!is_snapshot, "{name}: tick {first} is the capture's starting snapshot, and has no step to tell of");
    let from = first.max(*wanted.start());
    match (args.summary, args.json) {
        (true, true) => {
            writeln!(out, "{}", serde_json::json!({"body": body, "ticks": [from, last], "counts": summary}))?
        }
        (true, false) => write!(out, "Body {body}, ticks {from} to {last}\n{summary}")?,
        (false, true) => {
            // Spliced as text, since a `Value` would widen each number and add digits to it.
            let story = serde_json::to_string(&explainer.story(playback.world()))?;
            writeln!(out, "{},\"facts\":{}}}", &story[..story.len() - 1], serde_json::to_string(explainer.facts())?)?;
        }
        (false, false) => write!(out, "{}", explainer.story(playback.world()))?,
    }
    Ok(Verdict::Pass)
}
