//! Modules import one way, and the reference code stands apart from the shortcuts.

use std::collections::BTreeSet;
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

/// The names that a text gives to functions and types, or, with `is_use`, all its words. Comments do not count.
fn names(file: &Path, is_use: bool) -> BTreeSet<String> {
    let text = fs::read_to_string(file).unwrap();
    let code: Vec<&str> = text.lines().flat_map(|line| words(line.split("//").next().unwrap())).collect();
    let is_kept = |before: &str| is_use || ["fn", "struct", "enum", "trait"].contains(&before);
    code.windows(2).filter(|pair| is_kept(pair[0])).map(|pair| pair[1].to_owned()).collect()
}

#[test]
fn the_reference_code_names_a_shortcut_only_at_the_hooks_of_the_manual() {
    let page = fs::read_to_string(here("../../docs/reading.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| File |")).take_while(|line| line.starts_with('|'));
    let quoted = |row: &str, column| -> Vec<String> {
        row.split('|').nth(column).unwrap().split('`').skip(1).step_by(2).map(str::to_owned).collect()
    };
    let hooks: Vec<_> = table.map(|row| (quoted(row, 1), quoted(row, 2))).collect();

    let source = here("src");
    let is_fast = |file: &PathBuf| file.strip_prefix(&source).unwrap().iter().any(|folder| folder == "fast");
    let (fast, reference): (Vec<_>, Vec<_>) = files_in(&source).into_iter().partition(is_fast);
    let defined = |files: &[PathBuf]| files.iter().flat_map(|file| names(file, false)).collect::<BTreeSet<_>>();
    // A single lower-case word, such as `near`, is too likely to be a variable or a method of the standard library.
    let mut shortcuts = &defined(&fast) - &defined(&reference);
    shortcuts.retain(|name| !name.bytes().all(|letter| letter.is_ascii_lowercase()));

    let mut unused: BTreeSet<_> = hooks.iter().flat_map(|(_, names)| names).collect();
    for file in &reference {
        for name in names(file, true).intersection(&shortcuts) {
            let is_hook = |(files, names): &(Vec<String>, Vec<String>)| {
                names.contains(name) && files.iter().any(|it| file.ends_with(it))
            };
            assert!(hooks.iter().any(is_hook), "{} names {name}", file.display());
            unused.remove(name);
        }
    }
    assert_eq!(unused, BTreeSet::new(), "the manual lists hooks that are gone");
}

#[test]
fn the_engine_imports_in_the_order_of_the_manuals_table() {
    let page = fs::read_to_string(here("../../docs/architecture.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| module")).take_while(|line| line.starts_with('|'));
    let order: Vec<_> = table.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2)).collect();
    let rank = |name: &str| order.iter().position(|&it| it == name).expect(name);
    for_each_use(&here("src"), |user, used| assert!(rank(used) <= rank(user), "{user} uses {used}"));
}
