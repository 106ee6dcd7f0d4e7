//! What is at a location.

use surefoot::{Assets, CellId, Floor, Location, MapCoordinates, Position, World};

use crate::Error;

/// How far under the terrain a point still counts as on it (H3.3).
const GROUND_MARGIN: f32 = 0.0002;

/// A location, looked up in a world.
///
/// ```
/// use surefoot_lab::{Space, Spot};
///
/// let spot = Spot::find(&surefoot_dat::embedded(), "0xA9B40019 [141 10 92]".parse()?)?;
/// assert_eq!((spot.space, spot.position.cell.0), (Space::Indoors, 0xA9B4_0147));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// The point, named by the cell that holds it if one does.
    pub position: Position,
    /// What holds it.
    pub space: Space,
    /// Its map coordinates. An interior that is not seen from outside has none (W3.3).
    pub map: Option<MapCoordinates>,
    /// The terrain's height at its x and y, outdoors.
    pub terrain: Option<f32>,
    /// The first surface under it, within [`Spot::DEPTH`].
    pub floor: Option<Floor>,
}

/// What holds a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Space {
    /// A land cell.
    Outdoors,
    /// An interior cell.
    Indoors,
    /// Nothing: an interior was named, and the point is in none of its landblock's.
    NoCell,
    /// Nothing: the world lacks the landblock.
    NoBlock,
}

impl Spot {
    /// How far down the floor is sought, in metres.
    pub const DEPTH: f32 = 1000.0;

    /// Looks a location up. Unlike a placement (W14), it searches every interior cell of the landblock, whichever
    /// cell was named.
    pub fn find(assets: &dyn Assets, location: Location) -> Result<Self, Error> {
        let (Location::Ground(given) | Location::Exact(given)) = location else {
            return Err(Error::in_run("the location", "its form is not known"));
        };
        let mut world = World::new();
        for block in [given.cell.block(), given.outdoors().unwrap_or(given).cell.block()] {
            world.load_around(assets, block, 1).map_err(Error::Assets)?;
        }
        let unheld = |position: Position, space| {
            let map = position.cell.is_outdoor().then(|| MapCoordinates::of(&position));
            Self { position, space, map, terrain: None, floor: None }
        };
        let is_open = |cell: CellId| {
            let mut rooms = world.block(cell.block()).into_iter().flat_map(|block| block.rooms());
            cell.is_outdoor() || rooms.any(|room| room.index == cell.index() && room.seen_from_outside)
        };
        let point = world.locate(location).unwrap_or(given);
        // An exact position is sought as it was given, since its block's rooms may overhang the next.
        let found = match location {
            Location::Exact(_) => world.find_cell(given),
            _ => world.block(point.cell.block()).and_then(|_| world.find_cell(point)),
        };
        let Some(at) = found else {
            return Ok(match point.outdoors().filter(|_| is_open(point.cell)) {
                _ if world.block(point.cell.block()).is_none() => unheld(point, Space::NoBlock),
                Some(land) => unheld(land, Space::NoBlock),
                None => unheld(point, Space::NoCell),
            });
        };
        let mut spot = if at.cell.is_outdoor() {
            let terrain = world.block(at.cell.block()).and_then(|block| block.terrain_height(at.origin.x, at.origin.y));
            Self { terrain, ..unheld(at, Space::Outdoors) }
        } else {
            Self { map: is_open(at.cell).then(|| MapCoordinates::of(&at)), ..unheld(at, Space::Indoors) }
        };
        // From under the terrain, a sweep would be pushed up onto it.
        if spot.terrain.is_none_or(|height| spot.position.origin.z >= height - GROUND_MARGIN) {
            spot.floor =
                world.floor_under(spot.position, Self::DEPTH).map_err(|cause| Error::in_run("the floor", cause))?;
        }
        Ok(spot)
    }
}
