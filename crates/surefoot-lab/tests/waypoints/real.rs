use std::fs;
use std::path::Path;

use surefoot_lab::waypoints::RouteFile;

#[test]
#[ignore = "needs ../shared/routes"]
fn real_files_read_and_are_written_back_byte_for_byte() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/routes/nav");
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut counts = Vec::new();
    for path in paths.filter(|path| path.extension().is_some_and(|it| it == "nav" || it == "af")) {
        let file = RouteFile::read(&path).unwrap();
        assert!(file.to_bytes(file.format()).unwrap() == fs::read(&path).unwrap(), "{}", path.display());
        counts.push(file.routes()[0].waypoints().len());
    }
    counts.sort_unstable();
    assert_eq!(counts, [0, 0, 6, 8, 9, 9, 10, 22, 36, 54, 72, 103, 133, 168]);
    let [nav, af] = ["made-pit-jump.nav", "made-pit-jump.af"].map(|name| RouteFile::read(folder.join(name)).unwrap());
    assert_eq!(nav.routes(), af.routes());
}
