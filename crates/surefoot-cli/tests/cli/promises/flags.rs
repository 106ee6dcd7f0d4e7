//! Every command with its flags, as its help gives them.

#[path = "../../../../surefoot-view/src/desktop/flags.rs"]
mod viewer;

use clap::CommandFactory;
use surefoot::Rule;

use crate::support::Desk;

/// A line for each spelling, which says whether it takes a value.
fn flags(command: &str, help: &str) -> Vec<String> {
    let options = help.split_once("Options:\n").unwrap().1.split("\n\n").next().unwrap();
    let mut lines = vec![command.to_owned()];
    for row in options.lines().map(str::trim).filter(|row| row.starts_with('-')) {
        let usage = row.split("  ").next().unwrap();
        let value = if usage.contains('<') { " VALUE" } else { "" };
        let spellings = usage.split([' ', ',']).filter(|word| word.starts_with('-'));
        lines.extend(spellings.map(|flag| format!("{command} {flag}{value}")));
    }
    lines
}

#[test]
fn the_flags_are_those_promised() {
    let desk = Desk::new();
    let mut listing = flags("surefoot", &desk.exits(0, "-h").out);
    for name in desk.command_names() {
        listing.extend(flags(&format!("surefoot {name}"), &desk.exits(0, &format!("{name} -h")).out));
    }
    listing.extend(flags("surefoot-view", &viewer::Args::command().render_help().to_string()));
    listing.extend(Rule::ALL.iter().map(|rule| format!("--set {rule}")));
    super::compare("api/flags.txt", listing);
}
