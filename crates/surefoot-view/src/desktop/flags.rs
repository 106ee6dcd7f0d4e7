//! The command line. The tests of `surefoot-cli` compile this file too, so it uses nothing of this crate but
//! `orbit`.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use surefoot::Location;
use surefoot_lab::Setting;
use surefoot_lab::mesh::UpAxis;

use crate::orbit::Orbit;

const SIDES: std::ops::RangeInclusive<u32> = 480..=8192;

/// Walks through a world's collision geometry, surveys it, or steps through a scenario or a capture
#[derive(clap::Parser)]
#[command(
    version,
    group = clap::ArgGroup::new("opened").args(["file", "mesh"]).multiple(true),
    after_help = "Examples:
  surefoot view
  surefoot view --example survey
  surefoot view --dat ~/ac --from '42.1N 33.6E' --run-skill 300 --jump-skill 200
  surefoot view --mesh crypt.glb --up y
  surefoot view conformance/cases/buildings/cellar-ramp-askew.json --tick 48
  surefoot view stuck.jsonl.gz --tick 900 --screenshot stuck.png

The keys are listed in the window."
)]
pub struct Args {
    /// A scenario or a capture to step through, a sweep log or a route file to check, or a level [default: play]
    pub file: Option<PathBuf>,
    /// Opens an example: town, cellar, roof, blip, survey or route
    #[arg(long, value_name = "NAME", conflicts_with_all = ["file", "from", "mesh"])]
    pub example: Option<String>,
    /// Where to start playing: map coordinates, or a /loc or /teleloc line, in quotes
    #[arg(long, value_name = "LOCATION", conflicts_with = "file")]
    pub from: Option<Location>,
    /// The player's run skill
    #[arg(long, value_name = "N", default_value_t = 100)]
    pub run_skill: u16,
    /// The player's jump skill
    #[arg(long, value_name = "N", default_value_t = 100)]
    pub jump_skill: u16,
    /// The body to follow, in decimal or as 0x and hex digits [default: a player, if there is one]
    #[arg(long, value_name = "ID", requires = "file", value_parser = parse_body)]
    pub body: Option<u32>,
    /// The tick to open the file at
    #[arg(long, value_name = "N", requires = "file")]
    pub tick: Option<u32>,
    /// The folder with client_portal.dat and client_cell_1.dat, or `auto` to look for the game [default: the built-in synthetic world]
    #[arg(long, value_name = "DIR", env = "SUREFOOT_DAT")]
    pub dat: Option<OsString>,
    /// Your own level, in glTF or OBJ, in place of the landblocks
    #[arg(long, value_name = "FILE")]
    pub mesh: Option<PathBuf>,
    /// The axis that points up in the mesh
    #[arg(long, value_name = "AXIS", requires = "opened", default_value = "y", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["y", "z"]).try_map(|word| word.parse::<UpAxis>()))]
    pub up: UpAxis,
    /// Changes a constant of the physics; may be repeated. `surefoot run --help` lists them
    #[arg(long = "set", value_name = "RULE=VALUE")]
    pub settings: Vec<Setting>,
    /// The camera: degrees clockwise from behind the body, degrees above it, and metres away
    #[arg(long, value_name = "TURN,PITCH,DISTANCE", allow_hyphen_values = true)]
    pub camera: Option<Orbit>,
    /// Lets the camera pass through walls, and looks into rooms from outside
    #[arg(long)]
    pub cutaway: bool,
    /// Writes one picture and exits; it needs no display
    #[arg(long, value_name = "FILE.png", value_parser = parse_picture)]
    pub screenshot: Option<PathBuf>,
    /// The size of the window or the picture
    #[arg(long, value_name = "WxH", default_value = "1280x800", value_parser = parse_size)]
    pub size: [u32; 2],
}

fn parse_body(text: &str) -> Result<u32> {
    let hex = text.strip_prefix("0x").or(text.strip_prefix("0X"));
    hex.map_or_else(|| text.parse(), |hex| u32::from_str_radix(hex, 16)).context("expected as in 7 or 0x50000001")
}

/// The extension also keeps a slip from replacing a capture or a DAT file.
fn parse_picture(text: &str) -> Result<PathBuf> {
    ensure!(text.to_ascii_lowercase().ends_with(".png"), "the name must end in .png");
    Ok(text.into())
}

fn parse_size(text: &str) -> Result<[u32; 2]> {
    let sides =
        text.split_once(['x', 'X']).and_then(|(width, height)| Some([width.parse().ok()?, height.parse().ok()?]));
    let sides = sides.context("expected as in 1280x800")?;
    ensure!(
        sides.iter().all(|side| SIDES.contains(side)),
        "each side must be from {} to {}",
        SIDES.start(),
        SIDES.end()
    );
    Ok(sides)
}
