//! Lists the conformance cases, to be built in: WebAssembly has no files.

use std::path::{Path, PathBuf};
use std::{env, fs};

fn list(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).expect("a folder").map(|it| it.expect("an entry").path()).collect();
    paths.sort();
    paths
}

fn main() {
    let folder = |name| PathBuf::from(env::var_os(name).expect("set by cargo"));
    println!("cargo::rerun-if-changed=../../conformance/cases");
    let groups = list(&folder("CARGO_MANIFEST_DIR").join("../../conformance/cases"));
    let files = groups.iter().filter(|group| group.is_dir()).flat_map(|group| list(group));
    let cases = files.filter(|file| file.extension().is_some_and(|ending| ending == "json"));
    let entries: String =
        cases.map(|file| format!("({file:?}, {:?}),\n", fs::read_to_string(&file).expect("text"))).collect();
    fs::write(folder("OUT_DIR").join("cases.rs"), format!("&[{entries}]")).expect("a writable folder");
}
