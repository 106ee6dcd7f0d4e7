use std::io::Write;

use anyhow::Result;
use clap_complete::Shell;

use crate::output::Out;
use crate::verdict::Verdict;

/// Prints a script with which a shell completes these commands and their options
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot completions bash > ~/.local/share/bash-completion/completions/surefoot
  surefoot completions zsh > ~/.zfunc/_surefoot
  surefoot completions fish > ~/.config/fish/completions/surefoot.fish
  surefoot completions powershell >> $PROFILE")]
pub struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args, mut commands: clap::Command, out: &mut Out) -> Result<Verdict> {
    // The generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut commands, "surefoot", &mut script);
    out.write_all(&script)?;
    Ok(Verdict::Pass)
}
