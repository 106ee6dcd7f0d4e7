use std::env;
use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::output::Out;
use crate::verdict::Verdict;

const VIEWER: &str = "surefoot-view";

/// Opens the 3D viewer, to walk through a world or step through a scenario or a capture
#[derive(clap::Args)]
#[command(
    disable_help_flag = true,
    after_help = "Examples:
  surefoot view --from '42.1N 33.6E'
  surefoot view conformance/cases/buildings/cellar-ramp-askew.json --tick 48
  surefoot view stuck.jsonl.gz --dat ~/ac --tick 900 --screenshot stuck.png"
)]
pub struct Args {
    /// Passed to `surefoot-view`, which is installed separately; once it is, `surefoot view --help` lists them
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
    /// Prints this help
    #[arg(short = 'h', action = clap::ArgAction::HelpShort)]
    brief: Option<bool>,
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let beside = env::current_exe().map(|me| me.with_file_name(format!("{VIEWER}{}", env::consts::EXE_SUFFIX)));
    let program = beside.ok().filter(|path| path.is_file()).unwrap_or_else(|| VIEWER.into());
    let status = match Command::new(&program).args(&args.arguments).status() {
        Err(error) if error.kind() == ErrorKind::NotFound && args.arguments == ["--help"] => {
            let mut command = <Args as clap::Args>::augment_args(clap::Command::new("surefoot view"));
            write!(out, "{}", command.render_help())?;
            return Ok(Verdict::Pass);
        }
        Err(error) if error.kind() == ErrorKind::NotFound => bail!(
            "the viewer is not installed: there is no `{VIEWER}` beside this program or on PATH.\n\
             In a checkout, install it with `cargo install --path crates/{VIEWER}`"
        ),
        status => status.with_context(|| format!("cannot start {}", program.display()))?,
    };
    match status.code() {
        Some(0) => Ok(Verdict::Pass),
        // It has said why itself.
        Some(code) => std::process::exit(code),
        None => bail!("the viewer was stopped ({status})"),
    }
}
