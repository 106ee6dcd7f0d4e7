mod story;

use std::io::Write;

use anyhow::Result;
use surefoot_lab::Run;
use surefoot_lab::scenario::Scenario;

use crate::options::SetOption;
use crate::output::Out;
use crate::verdict::Verdict;

const SCENARIOS: [&str; 3] = [include_str!("cellar.toml"), include_str!("slope.toml"), include_str!("roof.toml")];

/// Runs a cellar climb, a slope landing and a roof slide in the built-in world, and says what each body did
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot demo
  surefoot demo --set floor_limit=0.5    (the roof becomes walkable)")]
pub struct Args {
    #[command(flatten)]
    set: SetOption,
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let dats = surefoot_dat::embedded();
    for text in SCENARIOS {
        let scenario = Scenario::parse(text, "demo.toml")?;
        let mut run = Run::new(&scenario, &dats, args.set.rules())?;
        let mut trace: Vec<_> = run.lines().collect();
        while run.next_tick()? {
            trace.extend(run.lines());
        }
        writeln!(out, "{}. {}", scenario.name(), scenario.about())?;
        for warning in run.warnings() {
            writeln!(out, "  {warning}")?;
        }
        for (tick, deed) in story::tell(&trace) {
            writeln!(out, "  {:.2} s  {deed}", f64::from(tick) * scenario.dt())?;
        }
        writeln!(out)?;
    }
    writeln!(out, "To run a scenario of your own, see `surefoot run --help`.")?;
    Ok(Verdict::Pass)
}
