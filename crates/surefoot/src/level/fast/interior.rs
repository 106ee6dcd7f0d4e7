//! The interior of a cell: where spheres are surely in it and touch no other cell, so that no list need be built.

use crate::fast::Shortcut;
use crate::level::{Block, CellGeometry, CellList, PlacedBuilding, Room};
use crate::math::fast::Planes;
use crate::math::{CELL_SIZE, CellId, Footprint, Plane, Sphere, Vec3, greatest, least};

/// No coordinate here is larger, so that rounding stays well within `MARGIN`.
const RANGE: f32 = 4096.0;
const MARGIN: f32 = 0.02;
/// How far past its planes a room is touched (W6.3).
const TOUCH: f32 = 0.01;

/// Planes in block space.
#[derive(Debug)]
pub(crate) struct Interior {
    own: Planes<2>,
    /// For each portal, a plane in front of which a sphere cannot reach what lies beyond.
    exits: Planes<1>,
}

#[inline(always)]
fn is_in_range(point: Vec3) -> bool {
    point.x.abs() + point.y.abs() + point.z.abs() < RANGE
}

impl Room {
    /// [`Room::is_touched_by`], worked out in full only where it is a near thing.
    #[inline(always)]
    pub(super) fn is_quickly_touched_by(&self, sphere: &Sphere) -> bool {
        match &self.interior {
            Some(interior) if interior.is_reached_by(sphere) => true,
            Some(interior) if interior.is_missed_by(sphere) => false,
            _ => self.is_touched_by(sphere),
        }
    }

    /// Whether spheres within a ball reach no other cell, and all within `arm` of its centre is in the room.
    #[inline(always)]
    pub(crate) fn surely_holds(&self, ball: Sphere, arm: f32) -> bool {
        let holds = |interior: &Interior| {
            interior.own.within(ball.centre, 1.01 * arm + MARGIN) | interior.portals_near(&ball) == 0
        };
        self.interior.as_ref().is_some_and(holds)
    }

    fn in_block_space(&self, plane: Plane) -> Option<Plane> {
        let (normal, origin) = (self.transform.axes.rotate(plane.normal), self.transform.origin);
        let is_tame = normal.length() < 1.01 && plane.d.abs() < RANGE && is_in_range(origin);
        is_tame.then(|| Plane { normal, d: plane.d - normal.dot(origin) })
    }
}

impl Interior {
    fn of(room: &Room, block: &Block) -> Option<Self> {
        let own: Option<Vec<_>> = room.def.shape.planes().iter().map(|&plane| room.in_block_space(plane)).collect();
        let exits = room.def.portals.iter().map(|portal| {
            let doorway = room.in_block_space(portal.plane)?;
            let Some(beyond) = portal.leads_to.and_then(|index| block.room(index)) else { return Some(doorway) };
            // Any plane of the room beyond is sound. The one that shares the doorway leaves the most interior.
            let planes = beyond.def.shape.planes().iter().filter_map(|&plane| beyond.in_block_space(plane.flipped()));
            planes.max_by(|a, b| a.normal.dot(doorway.normal).total_cmp(&b.normal.dot(doorway.normal)))
        });
        let exits: Option<Vec<_>> = exits.collect();
        Some(Self { own: Planes::new(&own?)?, exits: Planes::new(&exits?)? }).filter(|_| room.def.habitable)
    }

    /// A bit for each portal whose far side a sphere may reach (W9.5).
    #[inline(always)]
    pub(super) fn portals_near(&self, sphere: &Sphere) -> u64 {
        let near = self.exits.within(sphere.centre, sphere.radius + (TOUCH + MARGIN));
        if is_in_range(sphere.centre) { near } else { u64::MAX }
    }

    /// Whether the room surely contains a point.
    #[inline(always)]
    pub fn holds(&self, point: Vec3) -> bool {
        (self.own.within(point, MARGIN) == 0) & is_in_range(point)
    }

    /// Whether a sphere surely touches the room.
    #[inline(always)]
    fn is_reached_by(&self, sphere: &Sphere) -> bool {
        (self.own.within(sphere.centre, MARGIN - (sphere.radius + TOUCH)) == 0) & is_in_range(sphere.centre)
    }

    /// Whether a sphere surely does not touch the room.
    #[inline(always)]
    pub(super) fn is_missed_by(&self, sphere: &Sphere) -> bool {
        (self.own.within(sphere.centre, -(sphere.radius + (TOUCH + MARGIN))) != 0) & is_in_range(sphere.centre)
    }
}

impl Block {
    /// Once the block has all its rooms.
    pub(in crate::level) fn find_interiors(&mut self) {
        for place in 0..self.rooms.len() {
            let interior = self.rooms[place].as_ref().and_then(|room| Interior::of(room, self));
            if let Some(room) = &mut self.rooms[place] {
                room.interior = interior;
            }
        }
    }

    /// Whether the spheres' cell list would surely be this cell alone, which would also contain the first (W9).
    #[inline(always)]
    pub(crate) fn is_well_inside(
        &self,
        cell: CellId,
        geometry: CellGeometry,
        spheres @ [foot, head]: &[Sphere; 2],
    ) -> bool {
        match geometry {
            CellGeometry::Room(Room { interior: None, .. }) => false,
            CellGeometry::Room(Room { interior: Some(interior), .. }) => {
                interior.holds(foot.centre) & (interior.portals_near(foot) | interior.portals_near(head) == 0)
            }
            CellGeometry::Land { building, .. } => {
                let both =
                    Footprint::around(foot.centre, foot.radius).union(Footprint::around(head.centre, head.radius));
                (cell.inside().holds(both) || Shortcut::Interior.has_planted_fault())
                    && building.is_none_or(|house| house.is_not_entered(self, spheres))
            }
        }
    }

    /// Lists the land cells that a sphere overhangs, and returns the one under it; unless any is another block's.
    #[inline(always)]
    pub(crate) fn list_overhung(&self, cells: &mut CellList, sphere: Sphere) -> Option<CellId> {
        let index = |along: f32| ((along / CELL_SIZE) as u16).min(7);
        let cell = self.id().cell(8 * index(sphere.centre.x) + index(sphere.centre.y) + 1);
        cell.inside().holds(Footprint::around(sphere.centre, 0.0)).then_some(())?;
        cells.clear();
        cells.add_overhung(cell, sphere);
        cells.iter().all(|cell| cell.block() == self.id()).then_some(cell)
    }

    /// The same for spheres one over the other, unless they may reach a room.
    #[inline(always)]
    pub(crate) fn list_land(&self, cells: &mut CellList, spheres @ [foot, head]: &[Sphere; 2]) -> Option<CellId> {
        let is_open = |cell: &CellId| self.building(*cell).is_none_or(|house| house.is_not_entered(self, spheres));
        self.list_overhung(cells, *foot).filter(|_| head.radius <= foot.radius && cells.iter().all(is_open))
    }

    /// For spheres near a portal: the one other room in their cell list, if there is any (W9.5). `None` if that is
    /// not sure, or if it is not sure that the first centre is in its own room.
    #[inline(always)]
    pub(crate) fn room_beside(&self, room: &Room, spheres: &[Sphere; 2]) -> Option<Option<CellId>> {
        room.interior.as_ref().filter(|interior| interior.holds(spheres[0].centre))?;
        let Some(beyond) = self.lone_room_reached(room, room.def.index, spheres)? else { return Some(None) };
        let is_last = self.lone_room_reached(beyond, room.def.index, spheres)?.is_none();
        is_last.then(|| Some(self.id().cell(beyond.def.index)))
    }

    #[inline(always)]
    fn lone_room_reached(&self, from: &Room, listed: u16, [foot, head]: &[Sphere; 2]) -> Option<Option<&Room>> {
        let interior = from.interior.as_ref()?;
        let (mut near, mut reached) = (interior.portals_near(foot) | interior.portals_near(head), None);
        while let Some(portal) = from.def.portals.get(near.trailing_zeros() as usize) {
            near &= near - 1;
            if portal.leads_to? != listed {
                let beyond = self.room(portal.leads_to?)?;
                let interior = beyond.interior.as_ref()?;
                if !(interior.is_missed_by(foot) && interior.is_missed_by(head)) {
                    reached = Some(Some(beyond).filter(|_| reached.is_none() && interior.is_reached_by(foot))?);
                }
            }
        }
        Some(reached)
    }
}

impl CellId {
    /// A land cell in its block's space, less a border wide enough for rounding (W9.3).
    #[inline(always)]
    pub(crate) fn inside(self) -> Footprint {
        Footprint::around(self.corner() + Vec3::splat(CELL_SIZE / 2.0), CELL_SIZE / 2.0 - 0.001)
    }
}

impl PlacedBuilding {
    /// Half the side of a square round a point, over and under which spheres of a radius meet neither its shell nor its
    /// entrances' rooms. It is negative if there is none.
    pub(crate) fn clear_half_side(&self, block: &Block, point: Vec3, radius: f32) -> f32 {
        let from_room = |room: &Room| {
            let walls = room.def.shape.planes().iter().filter_map(|&plane| room.in_block_space(plane));
            let gap =
                |wall: Plane| (-wall.height(point) - radius - TOUCH) / (wall.normal.x.abs() + wall.normal.y.abs());
            walls.filter(|wall| wall.normal.z == 0.0).map(gap).fold(-1.0, greatest)
        };
        let from_shell = self.shell.as_ref().map_or(CELL_SIZE, |(mesh, frame)| {
            let is_upright = frame.axes.up == Vec3::Z;
            // A stored rotation may be a little off unit length (D3.6).
            let stretch = 1.004 * (frame.axes.right.x.abs() + frame.axes.right.y.abs());
            if is_upright { (mesh.clear_half_side(frame.localize(point)) - 1.004 * radius) / stretch } else { -1.0 }
        });
        let rooms = self.def.entrances.iter().filter_map(|entrance| block.room(entrance.room));
        rooms.map(from_room).fold(from_shell, least)
    }

    /// Whether the spheres surely touch none of the rooms that its entrances lead to (W9.4).
    #[inline]
    fn is_not_entered(&self, block: &Block, spheres: &[Sphere; 2]) -> bool {
        let mut rooms = self.def.entrances.iter().filter_map(|entrance| block.room(entrance.room));
        rooms.all(|room| {
            room.interior
                .as_ref()
                .is_some_and(|interior| interior.is_missed_by(&spheres[0]) & interior.is_missed_by(&spheres[1]))
        })
    }
}
