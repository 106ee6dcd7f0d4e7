//! A whole file, in either format.

use std::io::{Read, Write};
use std::path::Path;

use super::route::{Kind, Route};
use super::text::{lines, strip_prefix};
use super::waypoint::Waypoint;
use super::{af, nav};
use crate::support::files::{decode, open, read_bytes};
use crate::{Error, OutputFile};

const MOST_BYTES: usize = 16 << 20;

/// How a route file is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// VTank's `.nav`, which holds one route.
    Nav,
    /// metaf's `.af`, which holds any number, and meta states and comments too.
    Af,
}

/// The routes of a file, and all else that it needs to be written back.
#[derive(Clone, Debug)]
pub struct RouteFile {
    format: Format,
    routes: Vec<Route>,
    /// What follows the last waypoint of an `.af` file.
    tail: Vec<u8>,
}

impl RouteFile {
    /// A `.nav` file of one route.
    pub fn new(kind: Kind, waypoints: Vec<Waypoint>) -> Self {
        Self { format: Format::Nav, routes: vec![Route { kind, waypoints, surroundings: None }], tail: Vec::new() }
    }

    /// Reads a file. Its first line tells its format, whatever its name.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (file, name) = open(path.as_ref())?;
        Self::from_reader(file, &name)
    }

    /// The same from any source. `file_name` is for messages.
    pub fn from_reader(source: impl Read, file_name: &str) -> Result<Self, Error> {
        let bytes = read_bytes(decode(source), file_name, MOST_BYTES)?;
        if let Some(line) = lines(&bytes, file_name).find(|line| line.text().contains(&b'\r')) {
            return Err(line.invalid("a line ends in CR alone; save the file as text with LF or CRLF"));
        }
        Ok(if strip_prefix(&bytes, "uTank2").is_some() {
            Self { format: Format::Nav, routes: vec![nav::read(&bytes, file_name)?], tail: Vec::new() }
        } else {
            let (routes, tail) = af::read(&bytes, file_name)?;
            Self { format: Format::Af, routes, tail }
        })
    }

    /// The format that it was read in.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Its routes, in order.
    pub fn routes(&self) -> &[Route] {
        &self.routes
    }

    /// The same, to change their waypoints.
    pub fn routes_mut(&mut self) -> &mut [Route] {
        &mut self.routes
    }

    /// The file's contents, with no byte order mark. From `.af` to `.af`, every line that was read stays as it was.
    ///
    /// A `.nav` file has no room for meta states or comments, and takes exactly one route. A recall cannot change
    /// format, since one gives its spell's id and the other its name.
    pub fn to_bytes(&self, format: Format) -> Result<Vec<u8>, Error> {
        let is_overfull = |route: &Route| matches!(route.kind, Kind::Follow { .. }) && !route.waypoints.is_empty();
        let written = match (format, &self.routes[..]) {
            (_, routes) if routes.iter().any(is_overfull) => Err("a follow route has no waypoints"),
            (Format::Nav, [route]) => nav::write(route),
            (Format::Nav, _) => Err("a .nav file holds exactly one route"),
            (Format::Af, routes) => af::write(routes, &self.tail),
        };
        let bytes = written.map_err(|cause| Error::in_run("cannot write the route", cause))?;
        // A caller's values may be past a limit, or not finite.
        Self::from_reader(&bytes[..], "output")
            .map_err(|cause| Error::in_run("the route would not read back", cause))?;
        Ok(bytes)
    }

    /// Writes [those contents](Self::to_bytes), whole or not at all.
    pub fn write(&self, format: Format, mut file: OutputFile) -> Result<(), Error> {
        file.write_all(&self.to_bytes(format)?).map_err(|cause| Error::writing(file.name(), cause))?;
        file.commit()
    }
}
