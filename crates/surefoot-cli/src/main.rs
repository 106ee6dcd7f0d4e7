//! The `surefoot` command. It parses arguments and prints; all else belongs in the libraries.

mod cli;
mod commands;
mod files;
mod input_args;
mod interrupt;
mod level;
mod options;
mod output;
mod traveller;
mod verdict;

use std::process::ExitCode;

use clap::Parser;

use cli::Cli;
use output::Out;
use verdict::Verdict;

fn main() -> ExitCode {
    let mut out = Out::new();
    let ended = Cli::parse_from(std::env::args_os().map(options::shield_coordinate)).run(&mut out);
    let flushed = out.finish();
    match ended.and_then(|verdict| Ok(flushed.map(|()| verdict)?)) {
        Ok(Verdict::Pass) => ExitCode::SUCCESS,
        Ok(Verdict::Fail) => ExitCode::from(1),
        Ok(Verdict::Untestable) => ExitCode::from(125),
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::error(error);
            ExitCode::from(2)
        }
    }
}
