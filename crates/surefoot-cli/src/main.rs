//! The `surefoot` command. It parses arguments and prints; all else belongs in the libraries.

mod level;
mod options;
mod output;
mod played;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use output::Out;

/// Each line names a module of `commands`, which holds a clap `Args` and `run(Args, &mut Out) -> Result<Verdict>`.
macro_rules! commands {
    ($($name:ident => $module:ident,)*) => {
        #[derive(Subcommand)]
        enum Command {
            $($name(commands::$module::Args),)*
        }

        impl Command {
            fn run(self, out: &mut Out) -> anyhow::Result<Verdict> {
                match self {
                    $(Self::$name(args) => commands::$module::run(args, out),)*
                }
            }
        }
    };
}

// Outside the macro, so that rustfmt finds the files.
mod commands {
    pub mod bench;
    pub mod bisect;
    pub mod demo;
    pub mod diff;
    pub mod explain;
    pub mod extract;
    pub mod import;
    pub mod info;
    pub mod locate;
    pub mod messages;
    pub mod mine;
    pub mod replay;
    pub mod report;
    pub mod run;
    pub mod survey;
    pub mod view;
}

commands! {
    Demo => demo,
    Run => run,
    Replay => replay,
    Bisect => bisect,
    Mine => mine,
    Diff => diff,
    Explain => explain,
    Report => report,
    View => view,
    Extract => extract,
    Survey => survey,
    Info => info,
    Where => locate,
    Import => import,
    Messages => messages,
    Bench => bench,
}

/// Moves bodies through an Asheron's Call world as the retail client does
#[derive(Parser)]
#[command(name = "surefoot", version)]
#[command(after_help = "Start with `surefoot demo`. `surefoot COMMAND --help` has examples.

Exit status: 0 success, 1 a check found a difference or a bad record, 2 bad input or usage.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// How a command that did its job ends. One that could not returns an error, which is exit status 2.
#[derive(Clone, Copy)]
enum Verdict {
    /// Exit status 0.
    Pass,
    /// Exit status 1: a check found a difference or a bad record.
    Fail,
    /// Exit status 125, which tells `git bisect run` to skip a commit.
    Untestable,
}

fn main() -> ExitCode {
    let mut out = Out::new();
    let ended = Cli::parse_from(std::env::args_os().map(options::shield_coordinate)).command.run(&mut out);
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
