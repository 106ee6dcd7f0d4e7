use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use surefoot_lab::Playback;
use surefoot_lab::report::Report;

use crate::Verdict;
use crate::options::{DatOption, SetOption, create_output};
use crate::output::Out;
use crate::played::{FileArgument, Played, doubts, parse_body};

/// On the page, which must not grow with the run.
const MOST_WARNINGS: usize = 10;

/// Writes one HTML page with the paths over a plan, charts over time, and the findings
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot report conformance/cases/buildings/cellar-ramp-askew.json --out cellar.html
  surefoot report stuck.jsonl.gz --dat ~/ac --body 0x50000001 --out stuck.html")]
pub struct Args {
    #[command(flatten)]
    file: FileArgument,
    /// Where to write the page
    #[arg(short, long, value_name = "HTML")]
    out: PathBuf,
    /// Shows only this body; may be repeated [default: all]
    #[arg(long, value_name = "ID", value_parser = parse_body)]
    body: Vec<u32>,
    #[command(flatten)]
    dat: DatOption,
    #[command(flatten)]
    set: SetOption,
}

pub fn run(args: Args, _: &mut Out) -> Result<Verdict> {
    let (dats, file) = (args.dat.open()?, &args.file);
    let mut playback = Playback::open(&file.path, &dats, args.set.settings()).map_err(|error| file.blame(error))?;
    let (mut page, mut report) = (create_output(&args.out, &[&file.path])?, Report::new(args.body));
    report.add_tick(playback.tick(), playback.world());
    while playback.next_tick().map_err(|error| file.blame(error))? {
        report.add_tick(playback.tick(), playback.world());
    }
    let doubts = doubts(&playback, &dats);
    file.warn_of(&doubts);
    doubts.iter().take(MOST_WARNINGS).for_each(|doubt| report.warn(doubt));
    if let Some(body) = report.missing().next() {
        bail!("{}: body {body} is never in the world", file.path.display());
    }
    let title = file.path.file_name().unwrap_or_default().to_string_lossy();
    page.write_all(report.into_html(&title, playback.world()).as_bytes()).map_err(|cause| page.error(cause))?;
    page.commit()?;
    Ok(Verdict::Pass)
}
