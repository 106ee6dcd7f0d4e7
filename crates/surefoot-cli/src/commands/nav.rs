use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use surefoot::BlockId;
use surefoot_lab::route::{self, Walked};
use surefoot_lab::waypoints::{Kind, Route, RouteFile, Waypoint};

use crate::files::{create_output, route_format};
use crate::level::LevelOption;
use crate::output::{self, Out};
use crate::traveller::TravellerOption;
use crate::verdict::Verdict;

/// Walks a bot's route file, VTank's .nav or metaf's .af, with a real body, and says where it sticks
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot nav hunt.nav --dat ~/ac --jump-skill 250
  surefoot nav hunt.nav --dat ~/ac --repair mended.nav
  surefoot nav quest.af --list --json

The exit status is 1 if a leg sticks. spec/route-files.md defines the formats and the types of waypoint.")]
pub struct Args {
    /// A .nav or .af file
    file: PathBuf,
    /// Only lists the waypoints with their lines, which needs no world
    #[arg(long)]
    list: bool,
    /// Prints one JSON object for each leg, or with --list for each waypoint
    #[arg(long)]
    json: bool,
    /// Where to write the file with waypoints added round what sticks; it is then walked in its turn
    #[arg(long, value_name = "OUT", conflicts_with = "list")]
    repair: Option<PathBuf>,
    /// The dungeon that is meant where several overlap, such as 0x8A02
    #[arg(long, value_name = "ID")]
    landblock: Option<BlockId>,
    #[command(flatten)]
    traveller: TravellerOption,
    #[command(flatten)]
    level: LevelOption,
}

#[derive(Serialize)]
struct Listed<'a> {
    route: Option<&'a str>,
    kind: &'a str,
    #[serde(flatten)]
    waypoint: &'a Waypoint,
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let file = RouteFile::read(&args.file)?;
    if file.routes().is_empty() {
        output::warn(format_args!("{} has meta states, but no route", args.file.display()));
    }
    if !args.list {
        return walk(&args, &file, out);
    }
    for route in file.routes() {
        if args.json { list_as_json(route, out) } else { list(route, out) }?;
    }
    Ok(Verdict::Pass)
}

fn walk(args: &Args, file: &RouteFile, out: &mut Out) -> Result<Verdict> {
    let (level, traveller, name) = (args.level.open()?, args.traveller.read()?, args.file.display().to_string());
    let block = args.landblock.or(level.mesh.as_ref().map(|mesh| mesh.start().cell.block()));
    let inputs: Vec<_> = level.files_with(&args.file).into_iter().chain(args.traveller.file()).collect();
    let repair = args.repair.as_deref().map(|path| create_output(path, &inputs).map(|it| (path, it))).transpose()?;
    let mut walked = traveller.walk(level.assets(), file, &name, block)?;
    if let Some((path, output)) = repair {
        let (format, new_name) = (route_format(path).unwrap_or(file.format()), path.display().to_string());
        let bytes = traveller.repair(level.assets(), file, &name, block)?.to_bytes(format)?;
        // What is judged is what is written, with its own lines.
        let repaired = RouteFile::from_reader(&bytes[..], &new_name)?;
        let before = std::mem::replace(&mut walked, traveller.walk(level.assets(), &repaired, &new_name, block)?);
        repaired.write(format, output)?;
        if !args.json {
            let added = waypoint_count(&repaired) - waypoint_count(file);
            writeln!(out, "{before}\n{new_name}, with {added} waypoint{} added:", if added == 1 { "" } else { "s" })?;
        }
    }
    tell(&walked, args.json, out)
}

fn waypoint_count(file: &RouteFile) -> usize {
    file.routes().iter().map(|route| route.waypoints().len()).sum()
}

fn tell(walked: &Walked, as_json: bool, out: &mut Out) -> Result<Verdict> {
    output::warn_of(walked.warnings());
    if as_json {
        walked.legs.iter().try_for_each(|leg| output::json_line(out, leg))?;
    } else {
        writeln!(out, "{walked}")?;
    }
    Ok(Verdict::of(walked.legs.iter().all(|leg| leg.verdict != route::Verdict::Stuck)))
}

fn list_as_json(route: &Route, out: &mut Out) -> Result<()> {
    let kind = route.kind().to_string();
    for waypoint in route.waypoints() {
        output::json_line(out, &Listed { route: route.tag(), kind: &kind, waypoint })?;
    }
    Ok(())
}

fn list(route: &Route, out: &mut Out) -> Result<()> {
    write!(out, "{}: ", route.tag().unwrap_or("route").escape_debug())?;
    match (route.kind(), route.waypoints().len()) {
        (Kind::Follow { object, name }, _) => {
            writeln!(out, "follow {:?}, 0x{object:08X}", String::from_utf8_lossy(name))?;
        }
        (kind, count) => writeln!(out, "{kind}, {count} waypoint{}", if count == 1 { "" } else { "s" })?,
    }
    for waypoint in route.waypoints() {
        writeln!(out, "{:>6}  {waypoint}", waypoint.line_number().unwrap_or_default())?;
    }
    Ok(())
}
