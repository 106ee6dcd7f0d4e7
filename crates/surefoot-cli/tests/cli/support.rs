#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

/// A player that is driven 4 m north in a second.
pub const WALK: &str = r#"{"dt": 0.04, "ticks": 25,
  "bodies": [{"id": 1, "setup": "0x02000001", "cell": "0xA9B40019", "position": [84, 7, 94]}],
  "events": [{"tick": 1, "body": 1, "do": "drive", "velocity": [0, 4, 0]}]}"#;

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// An empty folder in which the command runs.
pub struct Desk(TempDir);

pub struct Printed {
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    /// Copies the synthetic world to `ac`, with its names in capitals and its cell file changed.
    pub fn with_world(self, change: impl FnOnce(&mut Vec<u8>)) -> Self {
        let read = |name| fs::read(repository().join("crates/surefoot-dat/world").join(name)).unwrap();
        let mut cell = read("client_cell_1.dat");
        change(&mut cell);
        self.with("ac/CLIENT_PORTAL.DAT", read("client_portal.dat")).with("ac/CLIENT_CELL_1.DAT", cell)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, line: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_surefoot"));
        command.args(line.split_whitespace()).current_dir(&self.0).env_remove("SUREFOOT_DAT");
        command
    }

    pub fn command_names(&self) -> Vec<String> {
        let help = self.exits(0, "--help").out;
        let list = help.split_once("Commands:\n").unwrap().1.split_once("\n\n").unwrap().0;
        let names = list.lines().filter_map(|line| line.split_whitespace().next());
        names.filter(|&name| name != "help").map(String::from).collect()
    }

    #[track_caller]
    pub fn exits(&self, status: i32, line: &str) -> Printed {
        exits(status, self.command(line))
    }
}

#[track_caller]
pub fn exits(status: i32, command: std::process::Command) -> Printed {
    let ended = assert_cmd::Command::from_std(command).assert().code(status);
    let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
    Printed { out: text(&ended.get_output().stdout), err: text(&ended.get_output().stderr) }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
