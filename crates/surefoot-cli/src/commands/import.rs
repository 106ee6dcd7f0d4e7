use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use surefoot::World;
use surefoot_lab::capture::{Label, Recorder};
use surefoot_lab::import::{Comparison, Importer, Options};
use surefoot_wire::pcap::Item;

use super::messages::{PortsOption, sum_up, warn_of};
use crate::files::create_output;
use crate::options::{DatOption, SetOption};
use crate::output::{self, Out};
use crate::verdict::Verdict;

/// Plays a recorded game again, and says how far its player is from each position that the client reported
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot import game.pcap --dat ~/ac --capture game.jsonl.gz
  surefoot import game.pcapng --dat ~/ac --run-skill 300")]
pub struct Args {
    /// A pcap or pcapng file
    #[arg(value_name = "PCAP")]
    path: PathBuf,
    #[command(flatten)]
    dat: DatOption,
    /// Where to write a capture of the world; gzipped if the name ends in .gz
    #[arg(long, value_name = "CAPTURE")]
    capture: Option<PathBuf>,
    /// The player's run skill [default: from the run rate in the server's movement updates]
    #[arg(long, value_name = "N")]
    run_skill: Option<f32>,
    /// Ticks a second
    #[arg(long, value_name = "HZ", default_value_t = Options::default().ticks_a_second)]
    rate: f64,
    /// Puts the player at a reported position that it misses by more than this; `inf` for never
    #[arg(long, value_name = "METRES", default_value_t = Options::default().resync)]
    resync: f32,
    #[command(flatten)]
    ports: PortsOption,
    #[command(flatten)]
    set: SetOption,
}

#[derive(Default)]
struct Table {
    distances: Vec<f32>,
    resyncs: usize,
}

impl Table {
    fn print(&mut self, rows: Vec<Comparison>, out: &mut Out) -> Result<()> {
        for Comparison { time, tick, kind, reported, distance, resynced, .. } in rows {
            if self.distances.is_empty() {
                writeln!(out, "{:>14} {:>7}  {:<19}  {:<10} {:>10}", "time", "tick", "report", "cell", "metres")?;
            }
            let (cell, note) = (reported.cell.0, if resynced { "  put back" } else { "" });
            writeln!(out, "{time:>14.3} {tick:>7}  {kind:<19}  0x{cell:08X} {distance:>10.4}{note}")?;
            self.distances.push(distance);
            self.resyncs += usize::from(resynced);
        }
        Ok(())
    }

    fn summary(mut self) -> String {
        self.distances.sort_by(f32::total_cmp);
        let Some(last) = self.distances.len().checked_sub(1) else { return "reports compared: 0".to_owned() };
        let [median, most, worst] = [50, 95, 100].map(|share| self.distances[(last * share).div_ceil(100)]);
        let (count, resyncs) = (last + 1, self.resyncs);
        format!(
            "reports compared: {count}, put back: {resyncs}, median: {median:.4} m, 95%: {most:.4} m, worst: {worst:.4} m"
        )
    }
}

fn why_nothing_was_compared(importer: &Importer) -> &'static str {
    let (tally, world) = (importer.tally(), importer.world());
    match world.local_player().and_then(|id| world.body(id).ok()) {
        _ if tally.unmeasured == 0 => "the client reported no position",
        None => "no login, game event or echo names the player, or the world data lacks its model",
        Some(body) if world.block(body.position().cell.block()).is_none() => {
            "the world data lacks the player's landblock; see --dat"
        }
        Some(body) if body.cells().is_empty() => "the player is in no cell of the world data, or does not fit there",
        Some(_) => "the first report only places the player, and any others are stale",
    }
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let (path, name) = (&args.path, args.path.display());
    let (mut messages, dats, mut world) = (args.ports.open(path)?, args.dat.open()?, World::new());
    world.set_rules(args.set.rules());
    let file = args.capture.as_deref().map(|capture| create_output(capture, &[path])).transpose()?;
    let recorder = file.map(|file| Recorder::to_output(&mut world, file, Label::new(dats.identity()))).transpose()?;
    let mut options = Options::default();
    (options.ticks_a_second, options.run_skill, options.resync) = (args.rate, args.run_skill, args.resync);
    let (mut importer, mut table) = (Importer::new(world, &dats, options)?, Table::default());
    for item in &mut messages {
        match item.with_context(|| format!("cannot read {name}"))? {
            Item::Message(captured) => table.print(importer.feed(captured)?, out)?,
            Item::Damage(damage) => warn_of(path, &damage),
        }
    }
    table.print(importer.finish()?, out)?;
    let (packets, tally) = (sum_up(path, messages.counts()), importer.tally());
    ensure!(tally.client.is_some(), "{name}: it holds no movement message");
    recorder.map(Recorder::finish).transpose()?;
    let (objects, blocks) = (tally.missing_objects.len(), tally.missing_blocks.len());
    if objects + blocks > 0 {
        let world = args.dat.describe();
        output::warn(format_args!(
            "skipped as missing from the world data, {world}: objects: {objects}, blocks: {blocks}"
        ));
    }
    if let Some(client) = tally.client.filter(|_| tally.other_clients > 0) {
        output::warn(format_args!("{name}: only {client} is followed; messages of others: {}", tally.other_clients));
    }
    if table.distances.is_empty() {
        output::warn(format_args!("{name}: nothing was compared: {}", why_nothing_was_compared(&importer)));
    }
    writeln!(out, "{packets}")?;
    write!(out, "ticks: {}, bodies: {}, missing objects: {objects}, ", tally.ticks, tally.bodies)?;
    writeln!(out, "missing blocks: {blocks}, refused: {}, reports not compared: {}", tally.refused, tally.unmeasured)?;
    writeln!(out, "{}", table.summary())?;
    Ok(Verdict::Pass)
}
