use std::io::Write;

use anyhow::Result;
use surefoot::observe::Obstacle;
use surefoot::{Floor, Location};
use surefoot_lab::{Space, Spot};

use crate::level::LevelOption;
use crate::output::{Out, degrees_of_slope};
use crate::verdict::Verdict;

/// Converts between map coordinates and /loc lines, and says what cell and floor are there
#[derive(clap::Args)]
#[command(after_help = "Examples:
  surefoot where 42.1N 33.6E
  surefoot where 0x8A020100 10 -60 -12
  surefoot where '0xA9B40019 [84 7.1 94.005] 1 0 0 0' --dat ~/ac")]
pub struct Args {
    /// Map coordinates, or a cell and x y z with or without a rotation; as one word or several, or within a pasted line
    #[arg(required = true, allow_negative_numbers = true)]
    location: Vec<String>,
    #[command(flatten)]
    level: LevelOption,
}

pub fn run(args: Args, out: &mut Out) -> Result<Verdict> {
    let location: Location = args.location.join(" ").parse()?;
    let level = args.level.open()?;
    let spot = Spot::find(level.assets(), location)?;
    let cell = spot.position.cell;
    writeln!(out, "world    {}", args.level.describe())?;
    match spot.map {
        Some(map) => writeln!(out, "map      {map} ({map:.4})")?,
        None => writeln!(out, "map      none")?,
    }
    writeln!(out, "loc      {}", spot.position)?;
    writeln!(out, "heading  {:.1}°", spot.position.heading())?;
    match spot.space {
        Space::Outdoors => write!(out, "cell     {cell}, outdoors")?,
        Space::Indoors => write!(out, "cell     {cell}, indoors")?,
        Space::NoBlock => write!(out, "cell     none: this world has no landblock {}", cell.block())?,
        _ => write!(out, "cell     none: no interior cell of landblock {} holds the point", cell.block())?,
    }
    match location {
        Location::Exact(given) if given.cell != cell => writeln!(out, " (not {}, as given)", given.cell)?,
        _ => writeln!(out)?,
    }
    if let Some(note) = level.note_on(&location) {
        writeln!(out, "note     {note}")?;
    }
    let height = spot.position.origin.z;
    match (spot.floor, spot.terrain) {
        (Some(floor), _) => writeln!(out, "floor    {}", describe(&floor, height))?,
        (None, Some(terrain)) if terrain > height => {
            writeln!(out, "floor    none: the point is under the terrain, which is at z = {terrain:.3}")?;
        }
        _ if matches!(spot.space, Space::Outdoors | Space::Indoors) => {
            writeln!(out, "floor    none within {} m", Spot::DEPTH)?;
        }
        _ => {}
    }
    Ok(Verdict::Pass)
}

fn describe(floor: &Floor, height: f32) -> String {
    let what = match floor.obstacle {
        Obstacle::Terrain(_) => "terrain".to_owned(),
        Obstacle::Room(cell) => format!("interior cell {cell}"),
        Obstacle::Shell(_) => "a building".to_owned(),
        _ => "an object".to_owned(),
    };
    let (z, slope) = (floor.position.origin.z, degrees_of_slope(floor.plane));
    let verdict = if floor.is_walkable { "walkable" } else { "too steep to walk on" };
    format!("z = {z:.3}, {:.3} m away: {what}, slope {slope:.1}°, {verdict}", (height - z).abs())
}
