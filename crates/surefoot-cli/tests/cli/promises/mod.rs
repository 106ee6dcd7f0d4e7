//! The flags and JSON keys in `api/` are promised for good. With `SUREFOOT_PROMISE` set, new ones are recorded.

mod flags;
mod keys;

use std::process::Command;

use crate::support::{Desk, exits, repository};

fn compare(record: &str, listing: impl IntoIterator<Item = String>) {
    let desk = Desk::new().with("listing", listing.into_iter().map(|line| line + "\n").collect::<String>());
    let mut command = Command::new(repository().join(".ci/promised"));
    command.current_dir(repository()).arg(record).arg(desk.path("listing"));
    command.args(std::env::var_os("SUREFOOT_PROMISE").map(|_| "--write"));
    exits(0, command);
}

#[test]
fn a_line_may_be_added_to_a_record_but_never_taken_out() {
    let desk = Desk::new().with("record", "a\nb\n").with("fewer", "b\n").with("more", "c\nb\na\n");
    for (status, arguments) in [(1, "fewer"), (1, "fewer --write"), (1, "more"), (0, "more --write"), (0, "more")] {
        let mut command = Command::new(repository().join(".ci/promised"));
        command.current_dir(desk.path("")).arg("record").args(arguments.split(' '));
        exits(status, command);
    }
    assert_eq!(desk.read("record"), "a\nb\nc\n");
}
