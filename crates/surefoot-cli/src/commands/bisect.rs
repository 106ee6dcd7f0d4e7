use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use surefoot_lab::capture::{Trial, bisect};

use crate::Verdict;
use crate::options::{DatOption, SetOption};
use crate::output::{self, Out};

/// Replays a capture with each change of rule alone and with all together, and prints a table
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot bisect roof.jsonl.gz --set floor_limit=0.5 --set sled_friction=0.9
  git bisect run sh -c 'cargo build || exit 125; target/debug/surefoot bisect /tmp/good.jsonl.gz'

Exit status: 0 every run is identical to the capture, 1 one differs, 125 it cannot be tested.")]
pub struct Args {
    /// A capture, as docs/captures.md describes
    #[arg(value_name = "CAPTURE")]
    capture: PathBuf,
    #[command(flatten)]
    dat: DatOption,
    #[command(flatten)]
    set: SetOption,
    /// Gives the landing and the freezes of this body alone [default: of any]
    #[arg(long, value_name = "ID", value_parser = crate::played::parse_body)]
    body: Option<u32>,
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    Ok(compare(&args, out).unwrap_or_else(|error| {
        output::error(error);
        Verdict::Untestable
    }))
}

fn compare(args: &Args, out: &mut Out) -> Result<Verdict> {
    let dats = args.dat.open()?;
    let trials = bisect(&args.capture, &dats, args.set.settings(), args.body)?;
    trials.iter().take(1).for_each(|trial| super::replay::warn_of(&trial.replay, &args.capture, &dats));
    let heading = ["change", "first difference", "landing", "freezes"].map(String::from);
    let rows: Vec<_> = [heading].into_iter().chain(trials.iter().map(row)).collect();
    let [first, second, third] = [0, 1, 2].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    for [change, difference, landing, freezes] in &rows {
        writeln!(out, "{change:first$}  {difference:second$}  {landing:third$}  {freezes}")?;
    }
    Ok(if trials.iter().all(|trial| trial.replay.difference.is_none()) { Verdict::Pass } else { Verdict::Fail })
}

fn row(trial: &Trial) -> [String; 4] {
    let change = match trial.settings[..] {
        [] => "none".to_owned(),
        [setting] => setting.to_string(),
        _ => "all together".to_owned(),
    };
    let mut difference = trial.replay.difference.as_ref().map_or("identical".to_owned(), |found| found.place());
    let unread: Vec<_> = trial.never_reached.iter().map(|rule| rule.name()).collect();
    match (unread.len(), trial.settings.len()) {
        (0, _) => {}
        (_, 1) => difference += "; never reached",
        _ => difference += &format!("; {} never reached", unread.join(", ")),
    }
    let freezes = match trial.freezes {
        0 => "0".to_owned(),
        count => format!("{count}, up to {} ticks", trial.longest_freeze),
    };
    [change, difference, trial.landing_tick.map_or("none".to_owned(), |tick| format!("tick {tick}")), freezes]
}
