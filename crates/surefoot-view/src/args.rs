//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use surefoot::{Assets, Location, Skills};
use surefoot_lab::Setting;
use surefoot_lab::capture::Label;
use surefoot_lab::mesh::{MeshWorld, UpAxis};

use crate::camera::Chase;
use crate::play::Play;
use crate::replay::{Replay, Source};
use crate::session::Session;

/// Outside the cottage of the built-in world, facing its door. In retail's files it is in Holtburg.
const START: &str = "0xA9B40029 [139.3 23 94.005] 0 0 0 1";
const SIDES: std::ops::RangeInclusive<u32> = 480..=8192;

/// Walks through a world's collision geometry, or steps through a scenario or a capture
#[derive(clap::Parser)]
#[command(
    version,
    after_help = "Examples:
  surefoot view
  surefoot view --dat ~/ac --at '42.1N 33.6E' --run 300 --jump 200
  surefoot view --mesh crypt.glb --up y
  surefoot view conformance/cases/buildings/cellar-ramp-askew.json --tick 48
  surefoot view stuck.jsonl.gz --tick 900 --screenshot stuck.png

The keys are listed in the window."
)]
pub struct Args {
    /// A scenario or a capture to step through [default: play]
    file: Option<PathBuf>,
    /// Where to start playing: map coordinates, or a /loc or /teleloc line, in quotes
    #[arg(long, value_name = "LOCATION", conflicts_with = "file")]
    at: Option<Location>,
    /// The player's run skill
    #[arg(long, value_name = "SKILL", default_value_t = 100, conflicts_with = "file")]
    run: u16,
    /// The player's jump skill
    #[arg(long, value_name = "SKILL", default_value_t = 100, conflicts_with = "file")]
    jump: u16,
    /// The body to follow, in decimal or as 0x and hex digits [default: a player, if there is one]
    #[arg(long, value_name = "ID", requires = "file", value_parser = parse_body)]
    body: Option<u32>,
    /// The tick to open the file at
    #[arg(long, value_name = "N", requires = "file")]
    tick: Option<u32>,
    /// The folder with client_portal.dat and client_cell_1.dat [default: the built-in synthetic world]
    #[arg(long, value_name = "DIR", env = "SUREFOOT_DAT")]
    dat: Option<OsString>,
    /// Your own level, in glTF or OBJ, in place of the landblocks
    #[arg(long, value_name = "FILE")]
    mesh: Option<PathBuf>,
    /// The axis that points up in the mesh: y or z [default: y]
    #[arg(long, value_name = "AXIS", requires = "mesh")]
    up: Option<UpAxis>,
    /// Changes a constant of the physics; may be repeated. `surefoot run --help` lists them
    #[arg(long = "set", value_name = "RULE=VALUE")]
    settings: Vec<Setting>,
    /// The camera: degrees clockwise from behind the body, degrees above it, and metres away
    #[arg(long, value_name = "TURN,PITCH,DISTANCE", allow_hyphen_values = true)]
    camera: Option<Chase>,
    /// Lets the camera pass through walls, and looks into rooms from outside
    #[arg(long)]
    cutaway: bool,
    /// Writes one picture and exits; it needs no display
    #[arg(long, value_name = "FILE.png", value_parser = parse_picture)]
    pub screenshot: Option<PathBuf>,
    /// The size of the window or the picture
    #[arg(long, value_name = "WxH", default_value = "1280x800", value_parser = parse_size)]
    pub size: [u32; 2],
}

/// The world that is looked at.
pub struct Data {
    pub assets: Box<dyn Assets>,
    /// For the captures that are saved.
    pub label: Label,
    /// Where to play, unless the user says.
    start: Location,
}

impl Args {
    pub fn open_data(&self) -> Result<Data> {
        let folder = self.dat.as_ref().filter(|name| !name.is_empty());
        let dats = folder.map_or_else(|| Ok(surefoot_dat::embedded()), surefoot_dat::open)?;
        let label = Label::new(dats.identity());
        let Some(path) = &self.mesh else { return Ok(Data { label, assets: Box::new(dats), start: START.parse()? }) };
        let level = MeshWorld::open(path, self.up.unwrap_or_default())?.with_models(dats);
        if level.degenerate_triangles() > 0 {
            eprintln!("warning: {}: degenerate triangles skipped: {}", path.display(), level.degenerate_triangles());
        }
        Ok(Data { label, start: level.start().into(), assets: Box::new(level) })
    }

    pub fn open_session<'a>(&self, data: &'a Data) -> Result<Session<'a>> {
        let assets = &*data.assets;
        Ok(match &self.file {
            Some(path) => {
                let source = Source { path: path.clone(), assets, settings: self.settings.clone() };
                Session::Replay(Box::new(Replay::open(source, self.body, self.tick)?))
            }
            None => {
                let (at, skills) = (self.at.unwrap_or(data.start), Skills::new(self.run.into(), self.jump.into()));
                Session::Play(Box::new(Play::start(assets, data.label, Setting::rules(&self.settings), skills, at)?))
            }
        })
    }

    pub fn camera(&self) -> Chase {
        let mut chase = self.camera.unwrap_or_default();
        chase.cutaway = self.cutaway;
        chase
    }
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

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    fn parse(words: &[&str]) -> Result<Args, clap::Error> {
        Args::try_parse_from(["view", "--dat", ""].iter().chain(words))
    }

    #[test]
    fn with_no_arguments_the_player_stands_outdoors() {
        let args = parse(&[]).unwrap();
        let data = args.open_data().unwrap();
        assert!(args.open_session(&data).unwrap().moment().body.unwrap().position().cell.is_outdoor());
    }

    #[test]
    fn bad_values_are_refused_with_their_cause() {
        for (words, cause) in [
            (["--size", "0x0"], "from 480 to 8192"),
            (["--size", "big"], "1280x800"),
            (["--screenshot", "client_portal.dat"], ".png"),
            (["--camera", "0,NaN,4"], "pitch"),
        ] {
            let error = parse(&words).err().unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
