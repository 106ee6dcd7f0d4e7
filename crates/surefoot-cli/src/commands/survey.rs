use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use surefoot::BlockId;
use surefoot_lab::Spot;
use surefoot_lab::mesh::MeshWorld;
use surefoot_lab::scenario::Scenario;
use surefoot_lab::survey::{Report, Survey, Surveyed};

use crate::files::{create_output, write_whole};
use crate::level::{Level, LevelOption};
use crate::options::{SetOption, thread_count};
use crate::output::{self, Out};
use crate::verdict::Verdict;

/// Explores a level with a real body, and lists its traps, leaks, tight doors and other faults
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot survey --landblock 0x8A02 --report dungeon.html
  surefoot survey --from '0x8A020100 [10 -60 -12]' --jump-skill 250 --scenarios found
  surefoot survey --from '0xA9B40147 [139 8 91]' --building
  surefoot survey --mesh crypt.glb --from '5 5 0'
  surefoot survey --all --shard 1/8 --dat ~/ac --json

A finding is a place to look, and the exit status stays 0. docs/survey.md gives the method and its limits.")]
pub struct Args {
    /// The landblock, such as 0x8A02; may be repeated, or a list with commas [default: that of --from]
    #[arg(long, value_name = "ID", value_delimiter = ',', num_args = 1..)]
    landblock: Vec<BlockId>,
    /// Surveys every landblock of the world
    #[arg(long, conflicts_with_all = ["landblock", "from"])]
    all: bool,
    /// Takes only every Nth of the landblocks, starting with the Ith; I is from 1 to N
    #[arg(long, value_name = "I/N", value_parser = parse_shard, default_value = "1/1")]
    shard: (usize, usize),
    /// Where the body starts: a /loc line, map coordinates, or with --mesh three numbers [default: the largest floor]
    #[arg(long, value_name = "LOCATION", allow_hyphen_values = true)]
    from: Option<String>,
    /// Keeps to the building or dungeon that --from is in; to leave it is a way out
    #[arg(long, requires = "from")]
    building: bool,
    /// Marks a portal as a way out; may be repeated
    #[arg(long, value_name = "LOCATION", allow_hyphen_values = true)]
    exit: Vec<String>,
    /// A scenario with doors or other bodies, which is played before the survey begins
    #[arg(long, value_name = "SCENARIO")]
    bodies: Option<PathBuf>,
    /// The body's run skill
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(..=10_000))]
    run_skill: u32,
    /// The body's jump skill
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(..=10_000))]
    jump_skill: u32,
    /// The spacing of the trials along a floor's rim, from 0.25 to 4 m
    #[arg(long, value_name = "METRES", default_value_t = 1.0)]
    grid: f32,
    /// Prints one JSON object for each finding, with its scenario
    #[arg(long)]
    json: bool,
    /// Where to write a page with the findings on a plan of each floor
    #[arg(long, value_name = "HTML")]
    report: Option<PathBuf>,
    /// A folder in which to write each finding's scenario
    #[arg(long, value_name = "DIR")]
    scenarios: Option<PathBuf>,
    /// Uses this many threads, from 1 to 256; the results stay the same [default: every core]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<u16>,
    #[command(flatten)]
    level: LevelOption,
    #[command(flatten)]
    set: SetOption,
}

fn parse_shard(text: &str) -> Result<(usize, usize), &'static str> {
    let shard =
        text.split_once('/').and_then(|(index, count)| index.trim().parse().ok().zip(count.trim().parse().ok()));
    shard.filter(|&(index, count)| (1..=count).contains(&index)).ok_or("write it as in 3/8, from 1/8 to 8/8")
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let level = args.level.open()?;
    let mut survey = Survey::new(BlockId(0));
    survey.from = args.from.as_ref().map(|text| level.location("--from", text)).transpose()?;
    survey.exits = args.exit.iter().map(|text| level.location("--exit", text)).collect::<Result<_>>()?;
    let mut blocks = match &level.mesh {
        Some(mesh) if args.landblock.is_empty() => vec![mesh.start().cell.block()],
        None if args.all => level.dats.blocks()?,
        _ => args.landblock.clone(),
    };
    for note in survey.from.iter().chain(&survey.exits).filter_map(|location| level.note_on(location)) {
        output::warn(note);
    }
    if let Some(from) = survey.from.filter(|_| blocks.is_empty()) {
        blocks.push(Spot::find(level.assets(), from)?.position.cell.block());
    }
    ensure!(
        args.all || !blocks.is_empty(),
        "say what to survey, with --landblock ID, --from LOCATION, --all or --mesh FILE"
    );
    blocks.sort_unstable();
    blocks.dedup();
    ensure!(args.from.is_none() || blocks.len() == 1, "--from is for one landblock, not {}", blocks.len());
    for &block in &args.landblock {
        ensure!(level.assets().block(block)?.is_some(), "the world has no landblock {block}");
    }
    let blocks: Vec<_> = blocks.into_iter().skip(args.shard.0 - 1).step_by(args.shard.1).collect();
    survey_each(&args, survey, &level, &blocks, out)
}

fn survey_each(args: &Args, mut survey: Survey, level: &Level, blocks: &[BlockId], out: &mut Out) -> Result<Verdict> {
    (survey.building, survey.rules) = (args.building, args.set.rules());
    survey.names = level.mesh.as_ref().map(MeshWorld::names).unwrap_or_default();
    (survey.run_skill, survey.jump_skill, survey.grid) = (args.run_skill, args.jump_skill, args.grid);
    survey.threads = args.threads.map_or(0, usize::from);
    survey.bodies = args.bodies.as_ref().map(Scenario::read).transpose()?;
    let inputs: Vec<_> = level.files().chain(args.bodies.as_deref()).collect();
    let mut page =
        args.report.as_ref().map(|path| create_output(path, &inputs).map(|file| (file, Report::new()))).transpose()?;
    if let Some(folder) = &args.scenarios {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    }
    for exit in survey.exits.iter().filter(|exit| !blocks.contains(&exit.block())) {
        output::warn(format_args!("an exit is in landblock {}, which is not surveyed", exit.block()));
    }
    let (mut resolution, mut verdict) = (None, Verdict::Pass);
    for (&block, number) in blocks.iter().zip(1..) {
        let bar = output::progress_bar("");
        bar.set_message(format!("{block}, {number} of {}", blocks.len()));
        survey.block = block;
        let surveyed = survey.run(level.assets(), |progress| {
            bar.set_length(progress.expected as u64);
            bar.set_position(progress.done as u64);
        });
        drop(bar);
        match surveyed {
            Ok(Some(surveyed)) => {
                tell(args, block, &surveyed, &inputs, out)?;
                page.iter_mut().for_each(|(_, report)| report.add(&surveyed));
                resolution = Some(surveyed.resolution().to_owned());
            }
            Ok(None) if blocks.len() == 1 && !args.all => bail!("landblock {block} has no floor that a body fits on"),
            Ok(None) => output::warn(format_args!("landblock {block} has no floor that a body fits on")),
            // One damaged record must not cost the hours spent on the others.
            Err(error @ surefoot_lab::Error::Assets(_)) if blocks.len() > 1 => {
                output::warn(format_args!("landblock {block} was not surveyed: {error}"));
                verdict = Verdict::Fail;
            }
            Err(error) => return Err(error.into()),
        }
        if out.is_closed() && page.is_none() && args.scenarios.is_none() {
            break;
        }
    }
    match resolution {
        Some(resolution) if args.json => writeln!(std::io::stderr(), "{resolution}").unwrap_or_default(),
        Some(resolution) => writeln!(out, "{resolution}")?,
        None => output::warn("no landblock was surveyed"),
    }
    page.map(|(file, report)| write_whole(file, &report.into_html("Survey"))).transpose()?;
    Ok(verdict)
}

fn tell(args: &Args, block: BlockId, surveyed: &Surveyed, inputs: &[&Path], out: &mut Out) -> Result<()> {
    for (finding, number) in surveyed.findings.iter().zip(1..) {
        if args.json { output::json_line(out, finding) } else { writeln!(out, "{number}. {finding}") }?;
        if let Some((folder, scenario)) = args.scenarios.as_ref().zip(finding.scenario.as_ref()) {
            let path = folder.join(format!("{block}-{number}-{}.json", finding.kind));
            write_whole(create_output(&path, inputs)?, &scenario.to_json())?;
            if !args.json {
                writeln!(out, "  {}", path.display())?;
            }
        }
    }
    output::warn_of(surveyed.warnings());
    if !args.json {
        writeln!(out, "{surveyed}")?;
    }
    Ok(out.flush()?)
}
