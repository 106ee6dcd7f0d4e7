use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use surefoot::World;
use surefoot::referee::Verdict as Call;
use surefoot_lab::import::{Importer, Options, Ruling};
use surefoot_wire::pcap::Item;

use super::messages::{PortsOption, sum_up, warn_of};
use crate::options::DatOption;
use crate::output::{self, Out};
use crate::verdict::Verdict;

/// Judges each position that the client of a recorded game reported: honest, or which cheat
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot referee game.pcap --dat ~/ac
  surefoot referee game.pcapng --dat ~/ac --run-skill 300 --jump-skill 180 --json

docs/referee.md says what each verdict means, and what the referee cannot catch.
Exit status: 0 if no report is a cheat, 1 if any is.")]
pub struct Args {
    /// A pcap or pcapng file
    #[arg(value_name = "PCAP")]
    path: PathBuf,
    #[command(flatten)]
    dat: DatOption,
    /// The player's run skill [default: from the server's movement updates, or else the greatest]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    run_skill: Option<f32>,
    /// The player's jump skill [default: the greatest]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    jump_skill: Option<f32>,
    /// Prints one JSON object for each report
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    ports: PortsOption,
}

fn print(ruling: &Ruling, is_json: bool, out: &mut Out) -> Result<()> {
    let (Ruling { time, kind, reported, judgement, .. }, verdict) = (ruling, ruling.verdict());
    if is_json {
        let line = json!({
            "time": time,
            "verdict": verdict,
            "kind": kind,
            "cell": reported.cell,
            "position": reported.origin,
            "measured": judgement.map(|it| it.measured),
            "allowed": judgement.map(|it| it.allowed),
            "landing_speed": judgement.and_then(|it| it.landing).map(|landing| -landing.velocity.z),
        });
        output::json_line(out, &line)?;
    } else if let Some(judgement) = judgement.filter(|_| verdict.is_cheat()) {
        writeln!(out, "{time:.3} s  {verdict:<6}  {judgement}, at {reported}")?;
    }
    Ok(())
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let (path, name, mut options) = (&args.path, args.path.display(), Options::default());
    let (mut messages, dats) = (args.ports.open(path)?, args.dat.open()?);
    options.run_skill = args.run_skill;
    let mut importer = Importer::new(World::new(), &dats, options)?.with_referee(args.jump_skill)?;
    let mut counts = BTreeMap::<Call, u64>::new();
    let mut tell = |importer: &mut Importer| {
        importer.take_rulings().iter().try_for_each(|ruling| {
            *counts.entry(ruling.verdict()).or_default() += 1;
            print(ruling, args.json, out)
        })
    };
    for item in &mut messages {
        match item.with_context(|| format!("cannot read {name}"))? {
            Item::Message(captured) => _ = importer.feed(captured)?,
            Item::Damage(damage) => warn_of(path, &damage),
        }
        tell(&mut importer)?;
    }
    importer.finish()?;
    tell(&mut importer)?;
    let (packets, tally) = (sum_up(path, messages.counts()), importer.tally());
    ensure!(!counts.is_empty(), "{name}: it holds no report of a client's position");

    if let Some(client) = tally.client.filter(|_| tally.other_clients > 0) {
        output::warn(format_args!("{name}: only {client} is judged; messages of others: {}", tally.other_clients));
    }
    if counts.keys().eq([&Call::Unknown]) {
        let world = args.dat.describe();
        output::warn(format_args!(
            "{name}: nothing could be judged: it names no player, or the world {world} lacks its model or its \
             landblock; name your world with --dat"
        ));
    } else {
        for (skill, is_known) in [("run", importer.knows_run_skill()), ("jump", args.jump_skill.is_some())] {
            if !is_known {
                output::warn(format_args!(
                    "the {skill} skill is taken to be the greatest; give it with --{skill}-skill"
                ));
            }
        }
    }
    if !args.json {
        let each: Vec<_> = counts.iter().map(|(verdict, count)| format!("{verdict}: {count}")).collect();
        writeln!(out, "{packets}\nreports: {}, {}", counts.values().sum::<u64>(), each.join(", "))?;
    }
    Ok(Verdict::of(!counts.keys().any(|verdict| verdict.is_cheat())))
}
