use std::fs;
use std::process::Command;

use crate::support::{Desk, assert_has, exits};

/// `surefoot view`, installed alone in `bin`, with only `elsewhere` on PATH.
fn view(desk: &Desk, words: &[&str]) -> Command {
    let built = std::path::Path::new(env!("CARGO_BIN_EXE_surefoot"));
    let installed = desk.path("bin").join(built.file_name().expect("a file"));
    if !installed.exists() {
        fs::create_dir_all(desk.path("bin")).expect("a folder");
        fs::hard_link(built, &installed).or_else(|_| fs::copy(built, &installed).map(drop)).expect("a copy");
    }
    let mut command = Command::new(installed);
    command.arg("view").args(words).env("PATH", desk.path("elsewhere"));
    command
}

#[test]
fn without_the_viewer_it_says_how_to_install_it() {
    assert_has(&exits(2, view(&Desk::new(), &[])).err, "cargo install --path crates/surefoot-view");
    assert_has(&exits(0, view(&Desk::new(), &["--help"])).out, "installed separately");
}

#[cfg(unix)]
#[test]
fn the_viewer_beside_the_command_comes_before_the_one_on_the_path_and_gets_every_argument() {
    use std::os::unix::fs::symlink;

    let desk = Desk::new().with("elsewhere/other", "");
    symlink("/bin/echo", desk.path("elsewhere/surefoot-view")).unwrap();
    assert_eq!(exits(0, view(&desk, &["--help", "--from", "1N 2E"])).out, "--help --from 1N 2E\n");
    symlink("/bin/sh", desk.path("bin/surefoot-view")).unwrap();
    exits(7, view(&desk, &["-c", "exit 7"]));
}
