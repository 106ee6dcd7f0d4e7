//! A Windows checkout has no symbolic links, so some files are in the repository twice.

use std::fs::read;

use crate::support::repository;

#[test]
fn each_crate_has_the_licences_and_the_suite_has_the_built_in_world() {
    let (root, world) = (repository(), repository().join("crates/surefoot-dat/world"));
    let list =
        |folder: &std::path::Path| folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect::<Vec<_>>();
    let published = list(&root.join("crates")).into_iter().filter(|folder| !folder.ends_with("surefoot-determinism"));
    let licences =
        published.flat_map(|folder| ["LICENSE-APACHE", "LICENSE-MIT"].map(|name| (root.join(name), folder.clone())));
    for (original, folder) in
        licences.chain(list(&world).into_iter().map(|file| (file, root.join("conformance/world"))))
    {
        let copy = folder.join(original.file_name().unwrap());
        assert!(read(&original).unwrap() == read(&copy).unwrap(), "{copy:?} must be the same as {original:?}");
    }
}
