//! Where the game's installers put its files.

use std::path::PathBuf;
use std::{env, io};

/// Under the system drive.
const FOLDERS: [&str; 5] = [
    "Turbine/Asheron's Call",
    "Program Files (x86)/Turbine/Asheron's Call",
    "Program Files (x86)/Turbine/Asheron's Call - Throne of Destiny",
    "Program Files/Turbine/Asheron's Call",
    "Program Files/Turbine/Asheron's Call - Throne of Destiny",
];

fn system_drive() -> PathBuf {
    let given = |name| env::var_os(name).filter(|value| !value.is_empty());
    if cfg!(windows) {
        let mut drive = given("SystemDrive").unwrap_or("C:".into());
        drive.push("\\");
        drive.into()
    } else {
        let usual = || env::home_dir().unwrap_or_default().join(".wine");
        given("WINEPREFIX").map_or_else(usual, PathBuf::from).join("drive_c")
    }
}

/// The first of the game's usual folders that has a DAT file, for [`open`](crate::open).
///
/// They are on the system drive, or else on wine's. The error lists them.
pub fn find_installed() -> io::Result<PathBuf> {
    let folders = FOLDERS.map(|folder| folder.split('/').fold(system_drive(), |path, name| path.join(name)));
    // An uninstaller leaves the folder, with the player's settings.
    let has_dat = |folder: &&PathBuf| {
        let mut files = folder.read_dir().into_iter().flatten().flatten();
        files.any(|file| file.path().extension().is_some_and(|it| it.eq_ignore_ascii_case("dat")))
    };
    folders.iter().find(has_dat).cloned().ok_or_else(|| {
        let list: String = folders.iter().map(|folder| format!("\n  {}", folder.display())).collect();
        io::Error::new(io::ErrorKind::NotFound, format!("the game's DAT files are in none of its usual folders:{list}"))
    })
}
