//! A request to open something, and sorting the user's files into one.

use anyhow::{Result, anyhow, bail, ensure};
use surefoot::{Location, Position};

use crate::camera::Camera;
use crate::file::File;
use crate::level::{DatFiles, Level};
use crate::mesh::MeshFiles;

pub const KINDS: &str = "a glTF or OBJ level, the two DAT files, a scenario, a capture, a sweep log or a .nav route";
pub const MESHES: [&str; 3] = ["gltf", "glb", "obj"];
const OTHER_MESHES: [&str; 7] = ["3ds", "blend", "dae", "fbx", "max", "ply", "stl"];
const TEXTS: [&str; 7] = ["json", "jsonl", "ndjson", "toml", "gz", "nav", "af"];

/// All of it is opened, or none.
#[derive(Clone, Default)]
pub struct Opening {
    /// In place of the one that is open.
    pub level: Option<Level>,
    /// To step through or to check. Without one, the user plays.
    pub file: Option<File>,
    pub place: Option<Location>,
    pub body: Option<u32>,
    pub tick: Option<u32>,
    pub camera: Option<Camera>,
    pub then: Then,
    /// Its name, and what to say of it.
    pub example: Option<(&'static str, &'static str)>,
}

#[derive(Clone, Copy, Default)]
pub enum Then {
    #[default]
    Wait,
    Play,
    /// Brings back the report of the user's own level.
    Resume,
    Survey,
    Route(Position),
}

pub fn position(location: Location) -> Position {
    match location {
        Location::Ground(position) | Location::Exact(position) => position,
        _ => Position::new(location.block().cell(1), [96.0, 96.0, 0.0]),
    }
}

/// Whether a file's name leaves room for it to be a scenario, a capture, a log or a route.
pub fn may_be_text(file: &File) -> bool {
    TEXTS.iter().chain(&["txt", "log", ""]).any(|&extension| extension == file.extension())
}

pub fn unknown_kind(file: &File) -> anyhow::Error {
    if OTHER_MESHES.contains(&&*file.extension()) {
        anyhow!("{}: this format is not read. Export the level as glTF or OBJ.", file.name)
    } else {
        anyhow!("{} is not {KINDS}.", file.name)
    }
}

/// The portal file and the cell file, which may come one at a time.
pub type Pair = [Option<File>; 2];

impl Opening {
    /// What some files ask for, over the level that is open. `None` means that a DAT file waits for the other.
    pub fn of(files: Vec<File>, open: &Level, pair: &mut Pair) -> Result<Option<Self>> {
        let among =
            |kinds: &[&str]| Vec::from_iter(files.iter().filter(|it| kinds.contains(&&*it.extension())).cloned());
        let (dats, mut meshes, mut texts) = (among(&["dat"]), among(&MESHES), among(&TEXTS));
        ensure!(meshes.len() <= 1, "these are {} levels; open one at a time", meshes.len());
        ensure!(texts.len() <= 1, "these are {} scenarios, captures or routes; open one at a time", texts.len());

        let mut level = None;
        if let Some(first) = dats.first() {
            let named = |word| dats.iter().find(|file| file.name.to_ascii_lowercase().contains(word)).cloned();
            let (portal, cell) = (named("portal"), named("cell"));
            let needed = "the DAT files that are needed are client_portal.dat and client_cell_1.dat";
            ensure!(portal.is_some() || cell.is_some(), "{}: {needed}", first.name);
            *pair = [portal.or(pair[0].take()), cell.or(pair[1].take())];
            let [Some(portal), Some(cell)] = pair.clone() else { return Ok(None) };
            (level, *pair) = (Some(Level { dats: DatFiles::Picked([portal, cell]), mesh: None }), Pair::default());
        }
        if let Some(file) = meshes.pop() {
            // Its bodies are the built-in ones, unless DAT files come with it. Those would slow every load.
            let (dats, buffers) = (level.unwrap_or_default().dats, among(&["bin"]));
            // A builder exports the same level again and again.
            let is_z_up = open.mesh.as_ref().is_some_and(|open| open.is_z_up && open.file.name == file.name);
            level = Some(Level { dats, mesh: Some(MeshFiles { file, buffers, is_z_up }) });
        }
        // Textures and the like may come along with a level. A file on its own is tried, whatever its name.
        let file = match (texts.pop(), &files[..]) {
            (file, _) if file.is_some() || level.is_some() => file,
            (_, [folder]) if folder.path().is_some_and(|path| path.is_dir()) => {
                level = folder.path().map(|path| Level { dats: DatFiles::Folder(path.to_owned()), mesh: None });
                None
            }
            (_, [file]) if OTHER_MESHES.contains(&&*file.extension()) => return Err(unknown_kind(file)),
            (_, [file]) => Some(file.clone()),
            _ => bail!("none of these files is {KINDS}"),
        };
        Ok(Some(Self { level, file, ..Self::default() }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sort(names: &[&str], pair: &mut Pair) -> Result<Option<Opening>> {
        Opening::of(names.iter().map(|&name| File::new(name, [])).collect(), &Level::default(), pair)
    }

    #[test]
    fn the_dat_files_may_come_one_at_a_time_in_any_case_and_among_others() {
        let pair = &mut Pair::default();
        assert!(sort(&["CLIENT_CELL_1.DAT"], pair).unwrap().is_none());
        let opening = sort(&["client_highres.dat", "client_portal.dat", "acclient.exe"], pair).unwrap().unwrap();
        let DatFiles::Picked(files) = opening.level.unwrap().dats else { panic!() };
        assert_eq!(files.map(|file| file.name), ["client_portal.dat", "CLIENT_CELL_1.DAT"]);
    }

    #[test]
    fn a_level_takes_its_buffers_and_a_scenario_along() {
        let opening = sort(&["a.bin", "a.GLTF", "a.png", "run.toml"], &mut Pair::default()).unwrap().unwrap();
        let mesh = opening.level.unwrap().mesh.unwrap();
        assert_eq!(
            [&*mesh.file.name, &mesh.buffers[0].name, &opening.file.unwrap().name],
            ["a.GLTF", "a.bin", "run.toml"]
        );
    }

    #[test]
    fn files_that_do_not_go_together_are_refused() {
        for (names, cause) in [
            (["a.obj", "b.glb"], "2 levels"),
            (["a.json", "b.nav"], "one at a time"),
            (["a.png", "b.png"], "none of these"),
            (["client_highres.dat", "b.png"], "client_cell_1.dat"),
        ] {
            assert!(sort(&names, &mut Pair::default()).err().unwrap().to_string().contains(cause), "{names:?}");
        }
    }
}
