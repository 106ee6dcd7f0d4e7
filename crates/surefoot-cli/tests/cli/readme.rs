use std::fs;

use crate::support::{Desk, assert_has, repository};

fn read(name: &str) -> String {
    fs::read_to_string(repository().join(name)).expect("a file of the repository").replace("\r\n", "\n")
}

#[test]
fn the_readme_shows_the_example_that_is_compiled() {
    let example = read("crates/surefoot-dat/examples/walk.rs");
    assert_has(&read("README.md"), &format!("```rust\n{}```", &example[example.find("use ").unwrap()..]));
}

#[test]
fn the_readme_shows_what_the_demo_prints() {
    let story = Desk::new().exits(0, "demo").out;
    let roof = story.split("\n\n").find(|part| part.starts_with("Steep roof")).unwrap();
    assert_has(&read("README.md"), roof);
}

#[test]
fn the_manuals_scenario_runs() {
    let manual = read("docs/command-line.md");
    let scenario = manual.split_once("```toml\n").unwrap().1.split_once("```").unwrap().0;
    assert_eq!(Desk::new().with("jump.toml", scenario).exits(0, "run jump.toml").out.lines().count(), 51);
}

#[test]
fn every_command_has_examples_in_its_help() {
    let desk = Desk::new();
    for name in desk.command_names() {
        assert_has(&desk.exits(0, &format!("{name} -h")).out, "Examples:");
    }
}

#[test]
fn the_help_gives_every_exit_status_of_the_manual() {
    let (help, manual) = (Desk::new().exits(0, "--help").out, read("docs/command-line.md"));
    let table = manual.split_once("| Exit status |").unwrap().1.split_once("\n\n").unwrap().0;
    let statuses: Vec<u8> = table.lines().filter_map(|row| row.split('|').nth(1)?.trim().parse().ok()).collect();
    let told = help.split_once("Exit status:").unwrap().1.split_whitespace().filter_map(|word| word.parse().ok());
    assert_eq!(told.collect::<Vec<u8>>(), statuses);
}

#[test]
fn each_shell_completes_the_commands_and_their_options() {
    for shell in ["bash", "elvish", "fish", "PowerShell", "zsh"] {
        let script = Desk::new().exits(0, &format!("completions {shell}")).out;
        ["explain", "jump-skill"].iter().for_each(|word| assert_has(&script, word));
    }
}
