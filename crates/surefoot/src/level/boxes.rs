//! The cells that an object's boxes touch (W10). Nothing here is scaled.

use super::{Block, BlockLookup, CellList, Part, Placed, Room};
use crate::math::{Aabb, CELL_SIZE, CellId, EPSILON, Plane, Transform, Vec3, floor};

/// An object is registered no further than this many land cells from its first part: 768 m.
const MAX_REACH: i32 = 32;

/// One part, in its object's block space.
#[derive(Clone, Copy)]
struct Boxed<'a> {
    part: &'a Part,
    transform: &'a Transform,
}

impl Boxed<'_> {
    /// Its box, carried into another space (W10.1).
    fn carried(&self, into: impl Fn(Vec3) -> Vec3) -> Aabb {
        Aabb::around(self.part.bounds.corners().map(|corner| into(self.transform.place(corner))))
    }

    /// `offset` takes its block's space to the room's.
    fn corners_in(&self, room: &Room, offset: Vec3) -> [Vec3; 8] {
        self.carried(|point| room.transform.localize(point + offset)).corners()
    }

    /// Whether it reaches the front of a plane in a room's space: its ball does, and its box is not wholly behind.
    fn reaches_front_of(&self, plane: Plane, room: &Room, offset: Vec3) -> bool {
        self.part.ball.is_some_and(|ball| {
            let centre = room.transform.localize(self.transform.place(ball.centre) + offset);
            plane.height(centre) >= -(ball.radius + EPSILON)
                && !self.corners_in(room, offset).iter().all(|&corner| plane.height(corner) < -EPSILON)
        })
    }

    fn touches(&self, room: &Room, offset: Vec3) -> bool {
        room.is_touched_by_box(&self.corners_in(room, offset))
    }
}

struct Search<'a, A> {
    blocks: &'a A,
    object: &'a Placed<'a>,
    list: &'a mut CellList,
    has_land: bool,
}

impl CellList {
    /// Starts from the object's own cell, and spreads to those that its parts reach (W10.2).
    pub fn fill_from_boxes(&mut self, blocks: &impl BlockLookup, object: &Placed) {
        self.clear();
        self.add(object.position.cell);
        let mut search = Search { blocks, object, list: self, has_land: false };
        let mut next = 0;
        while let Some(&cell) = search.list.get(next) {
            next += 1;
            let Some(block) = blocks.block(cell.block()) else { continue };
            if cell.is_outdoor() {
                search.add_land();
                search.add_entrances(block, cell);
            } else if let Some(room) = block.room(cell.index()) {
                search.add_through_portals(block, room);
            }
        }
    }
}

impl<'a, A: BlockLookup> Search<'a, A> {
    fn parts(&self) -> impl Iterator<Item = Boxed<'a>> + use<'a, A> {
        let parts = self.object.model.def().parts.iter().zip(self.object.parts);
        parts.map(|(part, placed)| Boxed { part, transform: &placed.transform })
    }

    fn offset_into(&self, block: &Block) -> Vec3 {
        block.id().offset_to(self.object.position.cell.block())
    }

    /// Adds the land cells under the parts' boxes (W10.3).
    fn add_land(&mut self) {
        if std::mem::replace(&mut self.has_land, true) {
            return;
        }
        let home = self.object.position.cell;
        let Some((anchor, _)) = self.parts().next().and_then(|first| home.land_under(first.transform.origin)) else {
            return;
        };
        if !self.blocks.is_present(anchor) {
            return;
        }
        let offset = anchor.offset_to(home);
        let span = |boxed: Boxed| match boxed.part.ball {
            Some(ball) if boxed.part.billboard => Aabb::point(boxed.transform.origin + offset).grown(ball.radius),
            _ => boxed.carried(|point| point + offset),
        };
        let Aabb { min, max } = self.parts().map(span).fold(Aabb::point(anchor.corner()), Aabb::union);
        let cells = |least: f32, greatest: f32, middle: i32| {
            let number = |metres: f32| floor(f64::from(metres) / f64::from(CELL_SIZE));
            number(least).max(middle - MAX_REACH)..=number(greatest).min(middle + MAX_REACH)
        };
        let ((gx, gy), (cx, cy)) = (anchor.block().grid(), anchor.column_and_row());
        for column in cells(min.x, max.x, cx) {
            for cell in cells(min.y, max.y, cy).filter_map(|row| CellId::at_grid(gx + column, gy + row)) {
                self.list.add(cell);
            }
        }
    }

    /// Adds the rooms that the parts reach from outdoors (W10.4).
    fn add_entrances(&mut self, block: &Block, cell: CellId) {
        let offset = self.offset_into(block);
        for entrance in block.entrances(cell) {
            let Some(room) = block.room(entrance.room) else { continue };
            let Some(portal) = room.def.portals.get(usize::from(entrance.portal)) else { continue };
            if self
                .parts()
                .any(|boxed| boxed.reaches_front_of(portal.plane, room, offset) && boxed.touches(room, offset))
            {
                self.list.add(block.id().cell(entrance.room));
                self.add_through_portals(block, room);
            }
        }
    }

    /// Adds the cells that the parts reach through a room's portals (W10.5).
    fn add_through_portals(&mut self, block: &Block, room: &Room) {
        let offset = self.offset_into(block);
        let mut reaches_outside = false;
        for portal in &room.def.portals {
            let mut reaching =
                self.parts().filter(|boxed| boxed.reaches_front_of(portal.plane.flipped(), room, offset));
            match portal.leads_to {
                None => reaches_outside |= reaching.next().is_some(),
                Some(index) => {
                    if reaching.any(|boxed| block.room(index).is_none_or(|beyond| boxed.touches(beyond, offset))) {
                        self.list.add(block.id().cell(index));
                    }
                }
            }
        }
        if reaches_outside {
            self.add_land();
        }
    }
}
