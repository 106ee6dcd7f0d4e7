//! The pinned hash, in the build and on the platform that the tests run in.

use std::process::Command;

fn assert_pinned(threads: &str) {
    let output = Command::new(env!("CARGO_BIN_EXE_surefoot-determinism")).arg(threads).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(
        Vec::from_iter(String::from_utf8_lossy(&output.stdout).lines()),
        [include_str!("../pinned"), include_str!("../pinned-scenes"), include_str!("../pinned-routes")].map(str::trim),
        "if a case, a result, a route or the form of a body's state was meant to change, put the new hashes in the files `pinned*`"
    );
}

#[test]
fn the_conformance_cases_give_the_pinned_hash_on_one_thread() {
    assert_pinned("1");
}

#[test]
fn the_conformance_cases_give_the_pinned_hash_on_two_threads() {
    assert_pinned("2");
}

#[test]
fn the_conformance_cases_give_the_pinned_hash_on_eight_threads() {
    assert_pinned("8");
}
