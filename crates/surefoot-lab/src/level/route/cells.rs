//! Finding the cell of a waypoint, which a route file does not give.

use surefoot::geometry::Aabb;
use surefoot::observe::Obstacle;
use surefoot::{BlockId, Position, Vec3};

use super::moves::NEAR_HEIGHT;
use super::stage::{FARTHEST, Stage};
use crate::Error;
use crate::format::waypoints::Coordinates;
use crate::level::polygons;

/// A point on a floor may lie just outside its room, so the room is sought this far over it.
const LIFT: Vec3 = Vec3::new(0.0, 0.0, 0.5);
/// A point this far outside a dungeon's walls is still taken to be meant for it.
const DUNGEON_MARGIN: f32 = 20.0;
/// A line is looked along at this spacing, for blocks that are missing.
const SPACING: f32 = 4.0;

impl Stage<'_> {
    /// Where the body can stand at a point, with at most one place for each landblock. There are several only if
    /// neither the place before nor the named landblock settles it.
    pub fn places_at(
        &mut self,
        point: Coordinates,
        before: Option<Position>,
        named: Option<BlockId>,
    ) -> Result<Vec<Position>, Error> {
        let land = point.outdoors();
        let near = land.iter().flat_map(|land| land.cell.block().neighbourhood(1));
        let mut blocks: Vec<_> =
            before.map(|before| before.cell.block()).into_iter().chain(named).chain(near).collect();
        blocks.sort_unstable();
        blocks.dedup();
        blocks.iter().try_for_each(|&block| self.load(block, 0))?;
        let rooms = blocks.iter().filter_map(|&block| {
            let origin = point.origin_in(block);
            let cell = self.world.find_cell(Position::new(block.cell(0x100), origin + LIFT))?.cell;
            (cell.block() == block && !cell.is_outdoor()).then(|| Position::new(cell, origin))
        });
        let land = land.filter(|land| self.world.block(land.cell.block()).is_some_and(|block| !block.is_dungeon()));
        let mut places = Vec::<Position>::new();
        for at in rooms.chain(land) {
            let is_known = places.iter().any(|&known| self.are_joined(known, at));
            let rest = if is_known { None } else { self.stand(at).map(|standing| standing.at) };
            places.extend(rest.filter(|rest| (rest.origin.z - at.origin.z).abs() <= NEAR_HEIGHT));
        }
        let follows = places.iter().find(|&&at| before.is_some_and(|before| self.are_joined(before, at)));
        let settled = follows.or_else(|| places.iter().find(|at| Some(at.cell.block()) == named)).copied();
        Ok(settled.map_or(places, |at| vec![at]))
    }

    /// Whether both are in one dungeon, or neither is in any.
    fn are_joined(&self, a: Position, b: Position) -> bool {
        let dungeon = |at: Position| self.is_dungeon(at).then(|| at.cell.block());
        dungeon(a) == dungeon(b)
    }

    /// Why the body cannot stand at a point.
    pub fn why_no_place(&self, point: Coordinates) -> String {
        match point.outdoors().map(|land| land.cell.block()) {
            None => "is off the map".to_owned(),
            Some(block) if self.world.block(block).is_none() => {
                format!("is on no floor that the world has, and it lacks landblock {block}")
            }
            Some(_) => "is on no floor with room for the body".to_owned(),
        }
    }

    /// Loads what a walk to a point may touch, or says why it cannot be judged. `goal` is the point's own place.
    pub fn prepare(
        &mut self,
        start: Position,
        point: Coordinates,
        goal: Option<Position>,
    ) -> Result<Option<String>, Error> {
        let home = start.cell.block();
        let aim = point.origin_in(home);
        let way = (aim - start.origin).level();
        let is_far = !aim.is_finite() || way.length() > FARTHEST;
        let is_elsewhere = goal.map_or_else(
            || is_far || (self.is_dungeon(start) && !self.is_by_dungeon(home, aim)),
            |goal| !self.are_joined(start, goal),
        );
        if is_elsewhere {
            let why = goal.map_or_else(|| self.why_no_place(point), |_| "can be reached only by a portal".to_owned());
            return Ok(Some(format!("the point {why}")));
        }
        if self.is_dungeon(start) {
            return Ok(None);
        }
        if is_far {
            return Ok(Some(format!("the point is more than {FARTHEST} m away")));
        }
        let steps = (way.length() / SPACING).ceil() + 1.0;
        for step in 0..=steps as u32 {
            let on_line = Position { origin: start.origin + way * (step as f32 / steps), ..start }.outdoors();
            let Some(block) = on_line.map(|at| at.cell.block()) else {
                return Ok(Some("the way leaves the map".to_owned()));
            };
            self.load(block, 1)?;
            if self.world.block(block).is_none() {
                return Ok(Some(format!("the world lacks landblock {block}")));
            }
        }
        Ok(None)
    }

    fn is_by_dungeon(&self, block: BlockId, point: Vec3) -> bool {
        let all = self.world.block(block).into_iter().flat_map(|it| polygons::of_block(it, block, self.world.rules()));
        let walls = all.filter(|polygon| !matches!(polygon.obstacle, Obstacle::Terrain(_)));
        let Aabb { min, max } = Aabb::around(walls.flat_map(|polygon| polygon.corners));
        let is_within = |value, low, high| (low - DUNGEON_MARGIN..high + DUNGEON_MARGIN).contains(&value);
        is_within(point.x, min.x, max.x) && is_within(point.y, min.y, max.y)
    }
}
