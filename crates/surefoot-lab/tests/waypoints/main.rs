//! Route files: `.nav` and `.af`.
#![allow(clippy::unwrap_used)]

mod reading;
mod real;
mod round_trip;
mod writing;

use surefoot_lab::waypoints::RouteFile;

const TOUR: &str = include_str!("tour.nav");
const META: &str = include_str!("meta.af");

#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> RouteFile {
    RouteFile::from_reader(bytes.as_ref(), "route").unwrap()
}
