//! Finding the two files in a folder.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::container::DatFile;
use crate::error::io_fault;
use crate::role::Role;
use crate::{Dats, Error, Fault};

/// Opens `client_portal.dat` and `client_cell_1.dat`, named in any letter case, in a folder.
///
/// It reads only their headers, root nodes and patch lists.
pub fn open(folder: impl AsRef<Path>) -> Result<Dats, Error> {
    let folder = folder.as_ref();
    if folder.is_file() {
        let (kind, message) = (ErrorKind::NotADirectory, "this is a file; give the folder that it is in".to_owned());
        return Err(Fault::Io { kind, message }.in_file(folder.display()));
    }
    let listing = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listing.map_err(|error| io_fault(error).in_file(folder.display()))?;
    paths.sort();
    // The older names are tried too, so that such files are refused for what they are (D2.2).
    let portal = open_file(&paths, Role::Portal, "portal.dat")?;
    let cell = open_file(&paths, Role::Cell, "cell.dat")?;
    let missing = |role: Role| Fault::Missing.in_file(folder.join(role.file_name()).display());
    Ok(Dats::new(portal.ok_or_else(|| missing(Role::Portal))?, cell.ok_or_else(|| missing(Role::Cell))?))
}

fn open_file(paths: &[PathBuf], role: Role, older_name: &str) -> Result<Option<DatFile>, Error> {
    // Lower case sorts last, so the exact name wins over any other spelling.
    let named = |name| paths.iter().rfind(|path| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)));
    let Some(path) = named(role.file_name()).or_else(|| named(older_name)) else { return Ok(None) };
    let unreadable = |error| io_fault(error).in_file(path.display());
    // Opening a pipe would wait for ever.
    if !fs::metadata(path).map_err(unreadable)?.is_file() {
        return Err(Fault::Foreign.in_file(path.display()));
    }
    DatFile::open(path.display().to_string(), role, Box::new(File::open(path).map_err(unreadable)?)).map(Some)
}
