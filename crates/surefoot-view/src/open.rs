//! Opening what the command line names.

use anyhow::Result;
use surefoot::{Assets, Location, Skills};
use surefoot_lab::Setting;
use surefoot_lab::capture::Label;
use surefoot_lab::mesh::MeshWorld;

use crate::camera::Chase;
use crate::flags::Args;
use crate::play::Play;
use crate::replay::{Replay, Source};
use crate::session::Session;

/// Outside the cottage of the built-in world, facing its door. In retail's files it is in Holtburg.
const START: &str = "0xA9B40029 [139.3 23 94.005] 0 0 0 1";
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
        let mut folder = self.dat.as_ref().filter(|name| !name.is_empty()).map(std::path::PathBuf::from);
        if let Some(name) =
            folder.as_mut().filter(|name| name.as_os_str().eq_ignore_ascii_case("auto") && !name.is_dir())
        {
            *name = surefoot_dat::find_installed()?;
            eprintln!("using the DAT files in {}", name.display());
        }
        let dats = folder.map_or_else(|| Ok(surefoot_dat::embedded()), surefoot_dat::open)?;
        let label = Label::new(dats.identity());
        let Some(path) = &self.mesh else { return Ok(Data { label, assets: Box::new(dats), start: START.parse()? }) };
        let level = MeshWorld::open(path, self.up)?.with_models(dats);
        level.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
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
                let (at, skills) =
                    (self.from.unwrap_or(data.start), Skills::new(self.run_skill.into(), self.jump_skill.into()));
                Session::Play(Box::new(Play::start(assets, data.label, Setting::rules(&self.settings), skills, at)?))
            }
        })
    }

    pub fn camera(&self) -> Chase {
        let mut chase = self.camera.map(Chase::new).unwrap_or_default();
        chase.cutaway = self.cutaway;
        chase
    }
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
