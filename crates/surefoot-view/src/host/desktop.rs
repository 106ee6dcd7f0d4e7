//! The system's file dialog, and the current folder.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use surefoot_lab::OutputFile;

use crate::file::File;

pub fn pick_files() -> impl Future<Output = Vec<File>> {
    let picked = rfd::AsyncFileDialog::new().pick_files();
    async { picked.await.iter().flatten().map(|file| File::at(file.path())).collect() }
}

/// Writes it in the current folder, and says where that is.
pub fn save(file: &File) -> Result<String> {
    Ok(save_in(&std::env::current_dir()?, file)?.display().to_string())
}

/// Under the first number that is free.
fn save_in(folder: &Path, file: &File) -> Result<PathBuf> {
    let (stem, ending) = file.name.split_once('.').unwrap_or((&file.name, "txt"));
    let mut names = (1..u32::MAX).map(|number| folder.join(format!("{stem}-{number}.{ending}")));
    let path = names.find(|path| !path.exists()).context("no name is free")?;
    let mut output = OutputFile::create(&path)?;
    output.write_all(file.bytes().unwrap_or_default()).with_context(|| format!("cannot write {}", path.display()))?;
    output.commit()?;
    Ok(path)
}

#[test]
fn saving_replaces_nothing() {
    let folder = std::env::temp_dir().join(format!("surefoot-view-{}", std::process::id()));
    std::fs::create_dir(&folder).unwrap();
    let paths = ["one", "two"].map(|text| save_in(&folder, &File::new("route.nav", text)).unwrap());
    assert_eq!(paths, ["route-1.nav", "route-2.nav"].map(|name| folder.join(name)));
    assert_eq!(paths.map(|path| std::fs::read_to_string(path).unwrap()), ["one", "two"]);
    std::fs::remove_dir_all(folder).unwrap();
}
