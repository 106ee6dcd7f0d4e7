//! The files that commands write.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use surefoot_lab::OutputFile;
use surefoot_lab::waypoints::Format;

/// Whether a file's name stands for standard output.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Starts an output file, unless it would replace one of the command's inputs or a DAT file.
pub fn create_output(path: &Path, inputs: &[&Path]) -> Result<OutputFile> {
    ensure!(!is_dash(path), "this cannot go to standard output; give a file's name in place of `-`");
    if let Some(target) = fs::canonicalize(path).ok().filter(|target| target.is_file()) {
        let is_input = inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == target));
        ensure!(!is_input, "cannot write {}: it is also an input", path.display());
        let is_dat = |name: &Path| name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("dat"));
        ensure!(!is_dat(path) && !is_dat(&target), "cannot write {}: a DAT file is never replaced", path.display());
    }
    let file = OutputFile::create(path)?;
    file.temporary_path().into_iter().for_each(crate::interrupt::remove_on_signal);
    Ok(file)
}

pub fn write_whole(mut file: OutputFile, text: &str) -> Result<()> {
    file.write_all(text.as_bytes())?;
    Ok(file.commit()?)
}

/// A name in the current folder that is made from an input's, and replaces nothing: `walk.html`, or `walk-2.html`.
pub fn free_name(input: &Path, suffix: &str, extension: &str) -> Result<PathBuf> {
    let stem = input.file_prefix().unwrap_or_default().to_string_lossy();
    let numbers = [String::new()].into_iter().chain((2..u32::MAX).map(|number| format!("-{number}")));
    let mut names = numbers.map(|number| PathBuf::from(format!("{stem}{suffix}{number}.{extension}")));
    names.find(|name| name.symlink_metadata().is_err()).context("no name is free; give one with --out")
}

/// The format of route file that a name asks for, if it asks for one.
pub fn route_format(path: &Path) -> Option<Format> {
    let has = |extension| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    [("nav", Format::Nav), ("af", Format::Af)].into_iter().find_map(|(extension, it)| has(extension).then_some(it))
}

/// One spelling for a file that need not exist yet.
pub fn real_path(path: &Path) -> Option<PathBuf> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path)).ok()?;
    let folder = path.parent()?;
    Some(folder.canonicalize().as_deref().unwrap_or(folder).join(path.file_name()?))
}
