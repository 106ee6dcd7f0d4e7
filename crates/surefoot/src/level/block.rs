//! One landblock's geometry, and how it is put together (W7, W12).

use std::sync::Arc;

use super::{BlockLookup, Building, Entrance, FixedObject, Model, PlacedBuilding, Room, RoomDef};
use super::{Source, Square, Terrain, Triangle};
use crate::math::{BlockId, CellId, Frame, Position, Vec3};
use crate::shape::{GeometryError, check_point};

const FIRST_ROOM: u16 = 0x100;

/// The ground and the cells of a [`Block`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BlockDef {
    /// Which block it is.
    pub id: BlockId,
    /// Its ground. With none, its land cells are empty space.
    pub terrain: Option<Terrain>,
    /// Its interior cells.
    pub rooms: Vec<RoomDef>,
    /// The objects that decide which players may enter some of its land cells (W8.2).
    pub keepers: Vec<(CellId, u32)>,
}

impl BlockDef {
    /// A block with nothing in it.
    pub fn new(id: BlockId) -> Self {
        Self { id, terrain: None, rooms: Vec::new(), keepers: Vec::new() }
    }
}

/// A landblock's geometry. Fill it, then share it among worlds in an [`Arc`].
///
/// Add the buildings before the objects. Objects are met in the order they were added.
///
/// ```
/// use surefoot::geometry::{Block, BlockDef, Cylinder, Model, Terrain};
/// use surefoot::{BlockId, CellId, Frame, Vec3};
///
/// let mut def = BlockDef::new(BlockId(0x1010));
/// def.terrain = Some(Terrain::from_fn(|x, _y| x / 10.0));
/// let mut block = Block::new(def)?;
///
/// let post = Model::new(Cylinder { base: Vec3::ZERO, radius: 0.5, height: 3.0 })?;
/// let cells = block.add_object(post.clone(), Frame::new([24.0, 10.0, 2.4], 0.0))?;
/// assert_eq!(cells, [CellId(0x1010_0009), CellId(0x1010_0001)]);
/// assert!(block.add_object(post, Frame::new([256.0, 10.0, 0.0], 0.0)).is_err());
/// # Ok::<(), surefoot::geometry::GeometryError>(())
/// ```
#[doc(alias("CLandBlock", "Landblock"))]
#[derive(Debug)]
pub struct Block {
    id: BlockId,
    is_sea: bool,
    /// For each land cell, its place in `buildings`, or a number past the end.
    building_places: [u8; 64],
    squares: Option<[Square; 64]>,
    pub(super) rooms: Vec<Option<Room>>,
    pub(super) buildings: Vec<PlacedBuilding>,
    pub(super) objects: Vec<FixedObject>,
    pub(super) keepers: Vec<(CellId, u32)>,
    pub(super) terrain: Option<Terrain>,
    source: Option<Source>,
}

impl Block {
    /// A block with ground and cells, and as yet no buildings or objects.
    pub fn new(BlockDef { id, terrain, rooms: room_defs, keepers }: BlockDef) -> Result<Self, GeometryError> {
        if id.x() == 0xFF || id.y() == 0xFF {
            return Err(GeometryError::Malformed(format!("landblock {id} is off the map")));
        }
        let squares = terrain.as_ref().map(|terrain| Square::all(id, terrain)).transpose()?;
        let mut rooms = Vec::new();
        for def in room_defs {
            let cell = id.cell(def.index);
            let beyond = def.portals.iter().filter_map(|portal| portal.leads_to).map(|index| id.cell(index));
            if let Some(stray) = beyond.chain([cell]).find(|cell| cell.is_outdoor() || !cell.is_valid()) {
                return Err(GeometryError::Malformed(format!("{stray} is not the id of an interior cell")));
            }
            let place = usize::from(def.index - FIRST_ROOM);
            rooms.resize_with(rooms.len().max(place + 1), || None);
            if rooms[place].replace(Room::new(def)?).is_some() {
                return Err(GeometryError::Malformed(format!("interior cell {cell} is given twice")));
            }
        }
        let mut block = Self {
            id,
            is_sea: squares.as_ref().is_some_and(|squares| squares.iter().all(Square::is_flooded)),
            building_places: [u8::MAX; 64],
            squares,
            rooms,
            buildings: Vec::new(),
            objects: Vec::new(),
            keepers,
            terrain,
            source: None,
        };
        block.find_interiors();
        Ok(block)
    }

    /// Adds a building, and returns the one land cell that it belongs to (W7.2).
    pub fn add_building(&mut self, building: Building) -> Result<CellId, GeometryError> {
        if !self.objects.is_empty() {
            return Err(GeometryError::Malformed("buildings must be added before objects".into()));
        }
        let cell = self.land_cell_of(building.frame.origin)?;
        if self.building(cell).is_some() {
            return Err(GeometryError::CellHasBuilding(cell));
        }
        self.building_places[usize::from(cell.index()) - 1] = self.buildings.len() as u8;
        self.buildings.push(PlacedBuilding::new(building));
        self.source = None;
        Ok(cell)
    }

    /// Adds a fixed object outdoors, and returns the cells in which it is solid (W12.2).
    ///
    /// Some may be in neighbouring blocks, where it is solid while they are loaded.
    pub fn add_object(&mut self, model: Arc<Model>, frame: Frame) -> Result<Vec<CellId>, GeometryError> {
        self.add_fixed(self.land_cell_of(frame.origin)?, model, frame, 1.0)
    }

    /// Adds a fixed object to an interior cell, and returns the cells in which it is solid (W12.3).
    ///
    /// The frame is in the landblock's space, not the cell's.
    pub fn add_room_object(
        &mut self,
        room: u16,
        model: Arc<Model>,
        frame: Frame,
    ) -> Result<Vec<CellId>, GeometryError> {
        let cell = self.id.cell(room);
        self.room(room).ok_or(GeometryError::NoSuchCell(cell))?;
        self.add_fixed(cell, model, frame, 1.0)
    }

    pub(super) fn add_fixed(
        &mut self,
        cell: CellId,
        model: Arc<Model>,
        frame: Frame,
        scale: f32,
    ) -> Result<Vec<CellId>, GeometryError> {
        check_point("an object's origin", frame.origin)?;
        if !model.is_solid() {
            return Err(GeometryError::NotSolid);
        }
        let frame = frame.as_stored();
        let position = Position { cell, origin: frame.origin, rotation: frame.rotation };
        let (object, cells) = FixedObject::new(self, model, position, scale);
        self.objects.push(object);
        self.source = None;
        Ok(cells.to_vec())
    }

    /// Marks the block, as it now is, as read from the game's files. Adding to it removes the mark.
    pub fn set_source(&mut self, source: Source) {
        self.source = Some(source);
    }

    /// The records that it was read from, if any.
    pub fn source(&self) -> Option<Source> {
        self.source
    }

    /// Which block it is.
    #[inline]
    pub fn id(&self) -> BlockId {
        self.id
    }

    /// Its ground, if it has any.
    pub fn terrain(&self) -> Option<&Terrain> {
        self.terrain.as_ref()
    }

    /// Its interior cells, in ascending index.
    pub fn rooms(&self) -> impl Iterator<Item = &RoomDef> {
        self.rooms.iter().flatten().map(|room| &room.def)
    }

    /// Whether it is a dungeon and nothing else: it has rooms, no buildings, and no ground but the level one at height 0.
    #[doc(alias = "IsDungeon")]
    pub fn is_dungeon(&self) -> bool {
        let is_level = |terrain: &Terrain| terrain.heights.as_flattened().iter().all(|&height| height == 0.0);
        self.rooms().next().is_some() && self.buildings.is_empty() && self.terrain.as_ref().is_none_or(is_level)
    }

    /// Its buildings.
    pub fn buildings(&self) -> impl ExactSizeIterator<Item = &Building> {
        self.buildings.iter().map(|building| &building.def)
    }

    /// Its fixed objects and scenery, in the order they are met.
    pub fn objects(&self) -> &[FixedObject] {
        &self.objects
    }

    /// The height of the terrain at a point of the block (W4.7). Over water it is that of the surface.
    pub fn terrain_height(&self, x: f32, y: f32) -> Option<f32> {
        let point = Vec3::new(x, y, 0.0);
        (1..=64).find_map(|index| self.triangle(self.id.cell(index), point)).map(|triangle| triangle.height_at(point))
    }

    pub(super) fn land_cell_of(&self, origin: Vec3) -> Result<CellId, GeometryError> {
        check_point("an origin", origin)?;
        let cell = self.id.cell(1).land_under(origin).map(|(cell, _)| cell);
        cell.filter(|cell| cell.block() == self.id).ok_or(GeometryError::OutsideBlock(origin))
    }

    #[inline]
    pub(crate) fn room(&self, index: u16) -> Option<&Room> {
        self.rooms.get(usize::from(index).wrapping_sub(usize::from(FIRST_ROOM)))?.as_ref()
    }

    #[inline]
    pub(crate) fn has_cell(&self, cell: CellId) -> bool {
        (1..=64).contains(&cell.index()) || self.room(cell.index()).is_some()
    }

    /// A cell's number among the block's land cells and then its interior ones.
    #[inline]
    pub(super) fn cell_number(cell: CellId) -> usize {
        usize::from(cell.index()).wrapping_sub(if cell.is_outdoor() { 1 } else { usize::from(FIRST_ROOM) - 64 })
    }

    /// Whether all of its terrain is under water, so that nothing may walk into it (W5.4).
    #[inline]
    pub(crate) fn is_sea(&self) -> bool {
        self.is_sea
    }

    /// The triangle of a land cell that lies under a point of this block (W4.6).
    #[inline]
    pub(crate) fn triangle(&self, cell: CellId, point: Vec3) -> Option<Triangle> {
        self.square(cell)?.under(cell, point)
    }

    #[inline]
    pub(crate) fn square(&self, cell: CellId) -> Option<&Square> {
        self.squares.as_ref()?.get(Self::cell_number(cell))
    }

    #[inline]
    pub(crate) fn building(&self, cell: CellId) -> Option<&PlacedBuilding> {
        self.buildings.get(usize::from(*self.building_places.get(Self::cell_number(cell))?))
    }

    #[inline]
    pub(super) fn entrances(&self, cell: CellId) -> &[Entrance] {
        self.building(cell).map_or(&[], |building| &building.def.entrances)
    }
}

/// A block on its own.
impl BlockLookup for Block {
    fn block(&self, id: BlockId) -> Option<&Block> {
        (id == self.id).then_some(self)
    }
}
