//! Opening what the command line names.

use std::path::PathBuf;

use anyhow::Result;
use surefoot_lab::Setting;
use surefoot_lab::mesh::UpAxis;

use super::flags::Args;
use crate::app::{App, Lane};
use crate::examples::{self, Example};
use crate::file::File;
use crate::level::{DatFiles, Level};
use crate::mesh::MeshFiles;
use crate::opening::{MESHES, Opening};
use crate::options::Options;

impl Args {
    pub fn open(&self) -> Result<App> {
        let rules = Setting::rules(&self.settings);
        let changes = self.settings.iter().map(|setting| (setting.rule(), rules.get(setting.rule()))).collect();
        let mut app = App::new(Options { run_skill: self.run_skill, jump_skill: self.jump_skill, changes })?;
        let mut opening = self.opening()?;
        let camera = opening.camera.get_or_insert_default();
        (camera.orbit, camera.cutaway) = (self.camera.unwrap_or(camera.orbit), self.cutaway || camera.cutaway);
        app.open(opening);
        app.finish(|app| !app.is_busy(Lane::Open))?;
        app.stage.mesh.iter().flat_map(|mesh| &mesh.warnings).for_each(|warning| eprintln!("warning: {warning}"));
        Ok(app)
    }

    fn opening(&self) -> Result<Opening> {
        if let Some(name) = &self.example {
            return Example::named(name)?.opening();
        }
        let mut folder = self.dat.as_ref().filter(|name| !name.is_empty()).map(PathBuf::from);
        if let Some(name) =
            folder.as_mut().filter(|name| name.as_os_str().eq_ignore_ascii_case("auto") && !name.is_dir())
        {
            *name = surefoot_dat::find_installed()?;
            eprintln!("using the DAT files in {}", name.display());
        }
        let mut file = self.file.as_deref().map(File::at);
        let mesh = self.mesh.as_deref().map(File::at).or_else(|| file.take_if(|it| MESHES.contains(&&*it.extension())));
        if folder.is_none() && mesh.is_none() && file.is_none() && self.from.is_none() {
            return Ok(Opening { camera: None, ..examples::ALL[0].opening()? });
        }
        let mesh = mesh.map(|file| MeshFiles { file, buffers: Vec::new(), is_z_up: self.up == UpAxis::Z });
        let level = Some(Level { dats: folder.map_or(DatFiles::BuiltIn, DatFiles::Folder), mesh });
        Ok(Opening { level, file, place: self.from, body: self.body, tick: self.tick, ..Opening::default() })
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
        assert!(parse(&[]).unwrap().open().unwrap().session.moment().body.unwrap().position().cell.is_outdoor());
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
