//! Modules import one way: the lab's layers in their order, and no crate's in a circle.
#![allow(clippy::unwrap_used)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;

const LAYERS: [&str; 5] = ["support", "format", "play", "level", "diagnose"];
/// Crates that are not searched for circles.
const SKIPPED: &[&str] = &["surefoot"];

/// A path from a crate's root.
type Segments = Vec<String>;
/// The code of each module, without its comments and its unit tests.
type Modules = BTreeMap<Segments, String>;

fn read_modules(folder: &Path, parent: &[String], modules: &mut Modules) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let is_parent = ["mod", "lib", "main"].contains(&name);
        let module: Segments = parent.iter().cloned().chain((!is_parent).then(|| name.to_owned())).collect();
        if path.is_dir() {
            read_modules(&path, &module, modules);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            modules
                .insert(module, lines.take_while(|line| !line.ends_with("mod tests {")).collect::<Vec<_>>().join(" "));
        }
    }
}

/// Every path in some code that has two segments or more, with `a::{b, c}` as two.
fn paths_in(code: &str) -> Vec<Vec<&str>> {
    let is_word = |it: char| it.is_alphanumeric() || it == '_';
    let (mut paths, mut open, mut path) = (Vec::new(), Vec::<Vec<&str>>::new(), Vec::new());
    for piece in code.split_inclusive(|it| !is_word(it)) {
        path.extend(Some(piece.trim_end_matches(|it| !is_word(it))).filter(|word| !word.is_empty()));
        match piece {
            "{" if !path.is_empty() => open.push(path.clone()),
            _ if piece.ends_with(':') => {}
            _ => {
                paths.extend((path.len() > open.last().map_or(1, Vec::len)).then(|| path.clone()));
                open.pop_if(|_| piece.ends_with('}'));
                path = open.last().cloned().unwrap_or_default();
            }
        }
    }
    paths
}

/// The module that defines what `path` names in `module`, if it is of this crate. Re-exports are followed.
fn home(modules: &Modules, module: &[String], path: &[&str]) -> Option<Segments> {
    let mut at = module.to_vec();
    for (index, &name) in path.iter().enumerate() {
        let child = [&at[..], &[name.to_owned()]].concat();
        match name {
            "crate" => at.clear(),
            "super" => _ = at.pop(),
            "self" => {}
            _ if modules.contains_key(&child) => at = child,
            _ if index == 0 => return None,
            _ => {
                let imports = modules[&at].split(';').filter_map(|statement| statement.split_once("use "));
                let source = imports.flat_map(|(_, tree)| paths_in(tree)).find(|path| path.last() == Some(&name));
                return source.map_or(Some(at.clone()), |source| home(modules, &at, &source));
            }
        }
    }
    Some(at)
}

/// Each pair of sibling modules of which the first uses the second. A module counts with all that is inside it.
fn sibling_imports(source: &Path) -> BTreeSet<(String, String)> {
    let (mut modules, mut imports) = (Modules::new(), BTreeSet::new());
    read_modules(source, &[], &mut modules);
    for (user, code) in modules.iter().filter(|(module, _)| !module.iter().any(|name| name == "tests")) {
        for used in paths_in(code).iter().filter_map(|path| home(&modules, user, path)) {
            let fork = user.iter().zip(&used).position(|(a, b)| a != b);
            imports.extend(fork.map(|fork| (user[..=fork].join("::"), used[..=fork].join("::"))));
        }
    }
    imports
}

fn circles(source: &Path) -> Vec<String> {
    let imports = sibling_imports(source);
    let graph = DiGraphMap::<_, ()>::from_edges(imports.iter().map(|(user, used)| (&**user, &**used)));
    let circles = kosaraju_scc(&graph).into_iter().filter(|modules| modules.len() > 1);
    circles.map(|modules| Vec::from_iter(BTreeSet::from_iter(modules)).join(" and ")).collect()
}

#[test]
fn each_layer_of_the_lab_uses_only_those_before_it() {
    let imports = sibling_imports(Path::new("src"));
    assert!(imports.contains(&("diagnose".into(), "play".into())));
    let rank = |name: &str| LAYERS.iter().position(|&layer| layer == name).expect(name);
    for (user, used) in imports.iter().filter(|(user, _)| !user.contains("::")) {
        assert!(rank(used) < rank(user), "{user} uses {used}");
    }
}

#[test]
fn no_crate_has_sibling_modules_that_import_each_other() {
    let crates = fs::read_dir("..").unwrap().map(|entry| entry.unwrap().path());
    let searched = crates.filter(|folder| !SKIPPED.iter().any(|name| folder.ends_with(name)));
    let found: Vec<_> = searched.map(|folder| (circles(&folder.join("src")), folder)).collect();
    assert!(found.iter().all(|(circles, _)| circles.is_empty()), "{found:#?}");
}

#[test]
fn a_circle_is_found_through_lists_children_and_re_exports() {
    let source = tempfile::tempdir().unwrap();
    fs::create_dir(source.path().join("b")).unwrap();
    for (file, code) in [
        ("lib.rs", "mod a; mod b; mod c; mod d; pub use c::C;"),
        ("a.rs", "use crate::{d::{self, D}, b::inner::B};"),
        ("b/mod.rs", "pub mod inner;"),
        ("b/inner.rs", "pub struct B(crate::C);"),
        ("c.rs", "pub struct C; fn f() { super::a::g() }"),
        ("d.rs", "// Not crate::a.\npub struct D;"),
    ] {
        fs::write(source.path().join(file), code).unwrap();
    }
    assert_eq!(circles(source.path()), ["a and b and c"]);
}
