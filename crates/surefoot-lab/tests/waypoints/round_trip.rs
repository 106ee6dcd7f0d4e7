//! The check that the fuzz targets share with the tests.

use surefoot_lab::waypoints::{Format, RouteFile};

/// Whether the bytes read. If so, they must write and read again to the same values.
pub fn check(bytes: &[u8]) -> bool {
    let Ok(file) = RouteFile::from_reader(bytes, "first") else { return false };
    let written = file.to_bytes(file.format()).expect("what reads can be written");
    let again = RouteFile::from_reader(&written[..], "again").expect("what is written reads");
    assert_eq!(again.routes(), file.routes());
    assert_eq!(again.to_bytes(file.format()).ok(), Some(written));
    if let (Format::Af, Ok(nav)) = (file.format(), file.to_bytes(Format::Nav)) {
        assert_eq!(RouteFile::from_reader(&nav[..], "nav").expect("what is written reads").routes(), file.routes());
    }
    true
}
