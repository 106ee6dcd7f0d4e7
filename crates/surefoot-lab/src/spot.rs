//! What is at a location.

use surefoot::geometry::RoomDef;
use surefoot::{Assets, Floor, Location, MapCoordinates, Position, Vec3, World};

use crate::Error;

/// How far outside a cell's planes a point still counts as inside (W6.3).
const CELL_MARGIN: f32 = 0.0002;

/// A location, looked up in a world.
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
        for block in [Some(location.block()), given.outdoors().map(|land| land.cell.block())].into_iter().flatten() {
            world.load_around(assets, block, 1).map_err(Error::Assets)?;
        }
        let unheld = |position: Position, space| {
            let map = position.cell.is_outdoor().then(|| MapCoordinates::of(&position));
            Self { position, space, map, terrain: None, floor: None }
        };
        let point = world.locate(location).unwrap_or(given);
        let Some(block) = world.block(point.cell.block()) else { return Ok(unheld(point, Space::NoBlock)) };
        let named = block.rooms().find(|room| room.index == point.cell.index());
        let room = named.into_iter().chain(block.rooms()).find(|room| holds(room, point.origin));
        let is_open = point.cell.is_outdoor() || named.is_some_and(|room| room.seen_from_outside);
        let mut spot = match (room, point.outdoors().filter(|_| is_open)) {
            (Some(room), _) => Self {
                map: room.seen_from_outside.then(|| MapCoordinates::of(&point)),
                ..unheld(Position { cell: block.id().cell(room.index), ..point }, Space::Indoors)
            },
            (None, Some(land)) => {
                let Some(block) = world.block(land.cell.block()) else { return Ok(unheld(land, Space::NoBlock)) };
                Self { terrain: block.terrain_height(land.origin.x, land.origin.y), ..unheld(land, Space::Outdoors) }
            }
            (None, None) => return Ok(unheld(point, Space::NoCell)),
        };
        // From under the terrain, a sweep would be pushed up onto it.
        if spot.terrain.is_none_or(|height| spot.position.origin.z >= height - CELL_MARGIN) {
            spot.floor =
                world.floor_under(spot.position, Self::DEPTH).map_err(|cause| Error::in_run("the floor", cause))?;
        }
        Ok(spot)
    }
}

fn holds(room: &RoomDef, point: Vec3) -> bool {
    let local = room.frame.rotation.conjugate().rotate(point - room.frame.origin);
    room.habitable && room.shape.planes().iter().all(|plane| plane.height(local) >= -CELL_MARGIN)
}
