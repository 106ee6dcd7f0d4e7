use std::io::Write;

use anyhow::Result;
use surefoot_lab::bisect;

use crate::input_args::CaptureArgs;
use crate::options::{SetOption, parse_body};
use crate::output::{self, Out};
use crate::verdict::Verdict;

/// Replays a capture with each change of rule alone and with all together, and prints a table
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot bisect roof.jsonl.gz --set floor_limit=0.5 --set sled_friction=0.9
  git bisect run sh -c 'cargo build || exit 125; target/debug/surefoot bisect /tmp/good.jsonl.gz'

Exit status: 0 every run is identical to the capture, 1 one differs, 125 it cannot be tested.")]
pub struct Args {
    /// Gives the landing and the freezes of this body alone [default: of any]
    #[arg(long, value_name = "ID", value_parser = parse_body)]
    body: Option<u32>,
    #[command(flatten)]
    capture: CaptureArgs,
    #[command(flatten)]
    set: SetOption,
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    match args.capture.play(&[], |playback| bisect(playback, args.set.settings(), args.body)) {
        Ok(table) => {
            output::warn_of(table.warnings());
            write!(out, "{table}")?;
            Ok(Verdict::of(table.is_identical()))
        }
        Err(error) => {
            output::error(error);
            Ok(Verdict::Untestable)
        }
    }
}
