//! Output appears whole or not at all.

use std::fs;
use std::io::Write;
use std::path::Path;

use surefoot_lab::OutputFile;

fn started(path: &Path) -> OutputFile {
    let mut file = OutputFile::create(path).unwrap();
    file.write_all(b"new").and_then(|()| file.flush()).unwrap();
    file
}

#[test]
fn the_old_file_stays_until_the_commit_and_nothing_else_is_left() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    fs::write(&path, "old").unwrap();
    let (dropped, kept) = (started(&path), started(&path));
    drop(dropped);
    assert_eq!(fs::read(&path).unwrap(), b"old");
    kept.commit().unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"new");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_name_that_ends_in_gz_is_gzipped() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.GZ");
    started(&path).commit().unwrap();
    assert_eq!(std::io::read_to_string(flate2::read::GzDecoder::new(fs::File::open(path).unwrap())).unwrap(), "new");
}

#[test]
fn a_missing_folder_or_a_folder_for_a_file_is_refused_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |path: &Path| OutputFile::create(path).unwrap_err().to_string();
    assert!(refusal(&folder.path().join("absent/out")).ends_with("absent does not exist"));
    assert!(refusal(folder.path()).ends_with("a folder, not a file"));
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_and_permissions_are_the_usual_or_the_old_ones() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [link, real, usual] = ["link", "real", "usual"].map(|name| folder.path().join(name));
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    symlink("real", &link).unwrap();
    fs::write(&usual, "").unwrap();
    started(&link).commit().unwrap();
    assert_eq!(mode(&real), mode(&usual));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    started(&link).commit().unwrap();
    assert!(link.is_symlink());
    assert_eq!((mode(&real), fs::read(&real).unwrap()), (0o640, b"new".to_vec()));
}

#[cfg(unix)]
#[test]
fn a_pipe_and_an_open_descriptor_are_written_directly() {
    use std::os::fd::AsRawFd;
    let folder = tempfile::tempdir().unwrap();
    let [pipe, log] = ["pipe", "log"].map(|name| folder.path().join(name));
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    std::thread::scope(|scope| {
        let reader = scope.spawn(|| fs::read(&pipe).unwrap());
        started(&pipe).commit().unwrap();
        assert_eq!(reader.join().unwrap(), b"new");
    });
    let mut open = fs::File::create(&log).unwrap();
    open.write_all(b"old ").unwrap();
    started(Path::new(&format!("/dev/fd/{}", open.as_raw_fd()))).commit().unwrap();
    assert_eq!(fs::read(&log).unwrap(), b"old new");
}
