use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use surefoot_lab::report;

use crate::files::{create_output, free_name, is_dash, write_whole};
use crate::input_args::FileArgs;
use crate::options::parse_body;
use crate::output::Out;
use crate::verdict::Verdict;

/// Writes one HTML page with the paths over a plan, charts over time, and the findings
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot report conformance/cases/buildings/cellar-ramp-askew.json --out cellar.html
  surefoot report stuck.jsonl.gz --dat ~/ac --body 0x50000001 --out stuck.html")]
pub struct Args {
    /// Where to write the page, or - for standard output [default: NAME.html, after FILE]
    #[arg(short, long, value_name = "HTML")]
    out: Option<PathBuf>,
    /// Shows only this body; may be repeated [default: all]
    #[arg(long, value_name = "ID", value_parser = parse_body)]
    body: Vec<u32>,
    #[command(flatten)]
    file: FileArgs,
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let path = args.out.clone().map_or_else(|| free_name(&args.file.path, "", "html"), Ok)?;
    args.file.play(|playback, inputs| {
        if is_dash(&path) {
            return Ok(out.write_all(report(playback, &args.body)?.as_bytes())?);
        }
        write_whole(create_output(&path, inputs)?, &report(playback, &args.body)?)
    })?;
    if args.out.is_none() {
        writeln!(out, "wrote {}", path.display())?;
    }
    Ok(Verdict::Pass)
}
