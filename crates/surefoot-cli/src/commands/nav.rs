use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use surefoot_lab::waypoints::{Kind, Route, RouteFile, Waypoint};

use crate::output::{self, Out};
use crate::verdict::Verdict;

/// Reads a bot's route file: VTank's .nav or metaf's .af
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot nav hunt.nav --list
  surefoot nav quest.af --list --json

spec/route-files.md defines the formats and the types of waypoint.")]
pub struct Args {
    /// A .nav or .af file
    file: PathBuf,
    /// Lists the waypoints with their lines, which needs no world
    #[arg(long, required = true)]
    list: bool,
    /// Prints one JSON object for each waypoint
    #[arg(long)]
    json: bool,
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
    for route in file.routes() {
        if args.json { list_as_json(route, out) } else { list(route, out) }?;
    }
    Ok(Verdict::Pass)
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
