//! Modules import one way.

use std::fs;
use std::path::{Path, PathBuf};

fn here(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn files_in(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}

/// Calls `check` with the top module of each file, and each name that the file takes from the crate's root.
fn for_each_use(source: &Path, check: impl Fn(&str, &str)) {
    for file in files_in(source).iter().filter(|file| !file.ends_with("lib.rs")) {
        let top = Path::new(file.strip_prefix(source).unwrap().iter().next().unwrap()).file_stem().unwrap();
        let text = fs::read_to_string(file).unwrap();
        let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        for path in code.split("crate::").skip(1) {
            let list = path.strip_prefix('{').map(|list| list.split('}').next().unwrap().split(','));
            for item in list.map_or(vec![path], Iterator::collect) {
                words(item).take(1).for_each(|name| check(top.to_str().unwrap(), name));
            }
        }
    }
}

#[test]
fn the_engine_imports_in_the_order_of_the_manuals_table() {
    let page = fs::read_to_string(here("../../docs/architecture.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| module")).take_while(|line| line.starts_with('|'));
    let order: Vec<_> = table.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2)).collect();
    let rank = |name: &str| order.iter().position(|&it| it == name).expect(name);
    for_each_use(&here("src"), |user, used| assert!(rank(used) <= rank(user), "{user} uses {used}"));
}
