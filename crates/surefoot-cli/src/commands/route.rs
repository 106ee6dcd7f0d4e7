use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use surefoot_lab::waypoints::Format;

use crate::files::{create_output, real_path, route_format, write_whole};
use crate::level::LevelOption;
use crate::output::{self, Out};
use crate::traveller::TravellerOption;
use crate::verdict::Verdict;

/// Finds a route on foot and by jumps, and proves it with a real body
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot route --from '0x8A02013F [70 -54 -12]' --to '0x8A020143 [76 -46 -11]'
  surefoot route --from '42.1N 33.6E' --to '42.5N 33.7E' --nav town.nav --report town.html
  surefoot route --mesh crypt.glb --from '2 3 0' --to '18 9 -3' --scenario crypt.json

The exit status is 1 if there is no route. The ends may be up to 2,000 m apart.")]
pub struct Args {
    /// Where the body starts: a /loc line or map coordinates, or with --mesh three numbers
    #[arg(long, value_name = "LOCATION", allow_hyphen_values = true)]
    from: String,
    /// Where it must come to rest, within 0.5 m
    #[arg(long, value_name = "LOCATION", allow_hyphen_values = true)]
    to: String,
    #[command(flatten)]
    traveller: TravellerOption,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
    /// Where to write a scenario that takes the body there by keys alone
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// Where to write a VTank route; a name that ends in .af gives metaf's format
    #[arg(long, value_name = "FILE")]
    nav: Option<PathBuf>,
    /// Where to write a page with the route on a plan
    #[arg(long, value_name = "HTML")]
    report: Option<PathBuf>,
    #[command(flatten)]
    level: LevelOption,
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let (level, traveller) = (args.level.open()?, args.traveller.read()?);
    let (from, to) = (level.location("--from", &args.from)?, level.location("--to", &args.to)?);
    [from, to].iter().filter_map(|location| level.note_on(location)).for_each(output::warn);
    let paths = [&args.scenario, &args.nav, &args.report].map(Option::as_deref);
    let real: Vec<_> = paths.into_iter().flatten().filter_map(real_path).collect();
    for (index, path) in real.iter().enumerate() {
        ensure!(!real[..index].contains(path), "cannot write {}: it is named for two outputs", path.display());
    }
    let inputs: Vec<_> = level.files().chain(args.traveller.file()).collect();
    let [scenario, nav, report] = paths.map(|path| path.map(|path| create_output(path, &inputs)).transpose());
    let (scenario, nav, report) = (scenario?, nav?, report?);

    let trip = traveller.route(level.assets(), from, to)?;
    let is_found = trip.route().is_ok();
    if is_found {
        // Both are made before either is written.
        let scenario = scenario.map(|file| trip.scenario().map(|made| (file, made))).transpose()?;
        let nav = nav.map(|file| trip.waypoints().map(|made| (file, made))).transpose()?;
        let format = args.nav.as_deref().and_then(route_format).unwrap_or(Format::Nav);
        scenario.map(|(file, made)| write_whole(file, &made.to_json())).transpose()?;
        nav.map(|(file, made)| made.write(format, file)).transpose()?;
    } else {
        let unwritten = args.scenario.iter().chain(&args.nav);
        unwritten.for_each(|path| output::warn(format_args!("{} is not written: there is no route", path.display())));
    }

    report.map(|file| write_whole(file, &trip.to_html("Route"))).transpose()?;
    if args.json { output::json_line(out, &trip) } else { writeln!(out, "{trip}") }?;
    Ok(Verdict::of(is_found))
}
