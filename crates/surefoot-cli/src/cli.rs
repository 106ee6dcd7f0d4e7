//! The list of commands.

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands;
use crate::output::Out;
use crate::verdict::Verdict;

/// Each line names a module of `commands`, which holds a clap `Args` and `run(Args, &mut Out) -> Result<Verdict>`.
macro_rules! commands {
    ($($name:ident => $module:ident,)*) => {
        #[derive(Subcommand)]
        enum Command {
            $($name(commands::$module::Args),)*
            Completions(commands::completions::Args),
        }

        impl Command {
            fn run(self, out: &mut Out) -> anyhow::Result<Verdict> {
                match self {
                    $(Self::$name(args) => commands::$module::run(args, out),)*
                    Self::Completions(args) => commands::completions::run(args, Cli::command(), out),
                }
            }
        }
    };
}

commands! {
    Demo => demo,
    Run => run,
    Replay => replay,
    Bisect => bisect,
    Mine => mine,
    Diff => diff,
    Crosscheck => crosscheck,
    Explain => explain,
    Report => report,
    View => view,
    Extract => extract,
    Survey => survey,
    Route => route,
    Nav => nav,
    Info => info,
    Where => locate,
    Import => import,
    Referee => referee,
    Messages => messages,
    Bench => bench,
}

/// Moves bodies through an Asheron's Call world as the retail client does
#[derive(Parser)]
#[command(name = "surefoot", version)]
#[command(after_help = "Start with `surefoot demo`. `surefoot COMMAND --help` has examples.

Exit status: 0 success, 1 a check found a difference or a bad record, 2 bad input or usage,
125 `bisect` could not test the capture.")]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

impl Cli {
    pub fn run(self, out: &mut Out) -> anyhow::Result<Verdict> {
        self.command.run(out)
    }
}
