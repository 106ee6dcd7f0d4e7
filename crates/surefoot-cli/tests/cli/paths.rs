//! Files' names as people have them, and finding the game.

use crate::support::*;

#[test]
fn names_may_have_spaces_and_accents_and_be_absolute() {
    let desk = Desk::new().with("Mes Données/à pied.json", WALK);
    let [scenario, capture] = ["à pied.json", "café 日本.jsonl.gz"].map(|name| desk.path("Mes Données").join(name));
    let mut run = desk.command("run --out trace.jsonl --capture");
    run.arg(&capture).arg(scenario);
    exits(0, run);
    let mut replay = desk.command("replay");
    replay.arg(capture.canonicalize().unwrap());
    exits(0, replay);
    let mut missing = desk.command("run");
    missing.arg(desk.path("Mes Données").join("été.json"));
    assert_has(&exits(2, missing).err, "été.json");
}

#[test]
fn the_game_is_looked_for_only_when_asked() {
    let desk = Desk::new().with_world(|_| ()).with("drive_c/Turbine/Asheron's Call/UserPreferences.ini", "");
    let info = |status, line| {
        let mut command = desk.command(line);
        command.env("WINEPREFIX", desk.path("")).env("SystemDrive", desk.path("drive_c"));
        exits(status, command)
    };
    assert_has(&info(2, "info --dat auto").err, "Throne of Destiny");

    let folder = "drive_c/Program Files (x86)/Turbine";
    std::fs::create_dir_all(desk.path(folder)).unwrap();
    std::fs::rename(desk.path("ac"), desk.path(folder).join("Asheron's Call")).unwrap();
    let found = info(0, "info --dat auto");
    assert_has(&found.err, "using the DAT files in");
    assert_has(&found.out, "Program Files (x86)");
    assert!(!info(0, "info").out.contains("Program Files"));

    std::fs::create_dir(desk.path("auto")).unwrap();
    assert!(!info(2, "info --dat auto").err.contains("Program Files"));
}
