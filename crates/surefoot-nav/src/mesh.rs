//! The baked tiles as one graph, stitched where their blocks meet.

use std::sync::Arc;

use surefoot::{BlockId, Position, SweepShape, Vec3, World};

use crate::bake::reaches_into;
use crate::math::{Point, SPACING, WAYS, least, shifted};
use crate::tile::{Exit, Link, Step, Tile, join, with_key};
use crate::walker::{Walk, Walker};

/// How far from a position a region is sought, in metres.
const STEP_ON: f32 = 1.5;

/// A region: its tile's place in the mesh, and its own in the tile. It holds until a tile comes or goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RegionId {
    pub sheet: u32,
    pub region: u32,
}

/// A position on the mesh.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub id: RegionId,
    pub at: Position,
}

#[derive(Clone)]
pub(crate) struct Sheet {
    pub tile: Arc<Tile>,
    /// The links into other tiles, in the order of their regions.
    pub seams: Vec<Link>,
    /// How many regions the tiles before it have.
    first: usize,
}

#[derive(Clone)]
pub(crate) struct Mesh {
    pub shape: SweepShape,
    /// The baked blocks, with no bodies.
    pub bare: World,
    /// In ascending id.
    pub sheets: Vec<Sheet>,
}

impl Mesh {
    pub fn walker(&self) -> Walker<'_> {
        Walker { world: &self.bare, shape: self.shape }
    }

    pub fn find(&self, block: BlockId) -> Option<u32> {
        self.sheets.binary_search_by_key(&block, |sheet| sheet.tile.id()).ok().map(|sheet| sheet as u32)
    }

    pub fn tile(&self, id: RegionId) -> &Tile {
        &self.sheets[id.sheet as usize].tile
    }

    /// From 0 to [`Self::len`].
    pub fn number(&self, id: RegionId) -> usize {
        self.sheets[id.sheet as usize].first + id.region as usize
    }

    pub fn len(&self) -> usize {
        self.sheets.last().map_or(0, |last| last.first + last.tile.regions.len())
    }

    /// The links out of a region, each with the region that it leads to.
    pub fn links(&self, id: RegionId) -> impl Iterator<Item = (&Link, RegionId)> {
        let Sheet { tile, seams, .. } = &self.sheets[id.sheet as usize];
        let is_border = tile.regions[id.region as usize].has_exits;
        let seams = if is_border { with_key(seams, id.region, |link| link.from) } else { &[] };
        let across = |link: &'_ Link| Some(RegionId { sheet: self.find(link.far[0].cell.block())?, region: link.to });
        let within = tile.links_from(id.region).iter().map(move |link| (link, RegionId { region: link.to, ..id }));
        within.chain(seams.iter().filter_map(move |link| Some((link, across(link)?))))
    }

    /// The regions that have a link into one.
    pub fn sources(&self, id: RegionId) -> impl Iterator<Item = RegionId> {
        let tile = self.tile(id);
        let around = tile.id().neighbourhood(u8::from(tile.regions[id.region as usize].has_exits));
        let across =
            around.filter_map(|block| self.find(block)).filter(move |&it| it != id.sheet).flat_map(move |sheet| {
                let seams = self.sheets[sheet as usize].seams.iter();
                let inward = seams.filter(move |link| link.to == id.region && link.far[0].cell.block() == tile.id());
                inward.map(move |link| RegionId { sheet, region: link.from })
            });
        tile.sources_of(id.region).map(move |region| RegionId { region, ..id }).chain(across)
    }

    /// The loaded blocks that a region leads to and that are not baked, each with a point where it does.
    pub fn frontier<'a>(&'a self, world: &'a World, id: RegionId) -> impl Iterator<Item = (BlockId, Point)> + 'a {
        let tile = self.tile(id);
        let is_border = tile.regions[id.region as usize].has_exits;
        let exits = if is_border { with_key(&tile.exits, id.region, |exit| exit.region) } else { &[] };
        let runs = exits.chunk_by(|a, b| a.towards == b.towards);
        let unbaked = runs.filter(|run| self.find(run[0].towards).is_none() && world.block(run[0].towards).is_some());
        unbaked.flatten().map(|exit| (exit.towards, exit.point))
    }

    /// The regions within some level metres of a position, on any floor, each with its nearest point.
    pub fn near(&self, at: Position, reach: f32) -> impl Iterator<Item = (RegionId, Point)> {
        let under = at.outdoors().map(|at| at.cell.block()).filter(|&block| block != at.cell.block());
        let sheet = self.find(at.cell.block());
        let is_dungeon = sheet.is_some_and(|sheet| self.sheets[sheet as usize].tile.block.is_dungeon());
        let sheets = sheet.into_iter().chain(under.filter(|_| !is_dungeon).and_then(|block| self.find(block)));
        sheets.flat_map(move |sheet| {
            let found = self.sheets[sheet as usize].tile.near(at, reach);
            found.map(move |(region, point)| (RegionId { sheet, region }, point))
        })
    }

    /// The points of the floor round a position, nearest first. It may be up to 2 m over them.
    fn floor_round(&self, at: Position, reach: f32) -> Vec<(f32, Place)> {
        let places = self.near(at, reach).map(|(id, point)| Place { id, at: point.into() });
        let level = places.filter(|place| (-2.0 - reach..0.6 + reach).contains(&at.offset_to(&place.at).z));
        let mut places: Vec<_> = level.map(|place| (at.distance_to(&place.at), place)).collect();
        places.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id.cmp(&b.1.id)));
        places.truncate(24);
        places
    }

    /// The place of a position that lies in a region, which takes no sweep.
    fn place_of(&self, at: Position) -> Option<Place> {
        let is_here = |&(_, point): &(RegionId, Point)| {
            at.offset_to(&point.into()).z.abs() < 0.25 && point.cell.is_outdoor() == at.cell.is_outdoor()
        };
        self.near(at, 0.0).find(is_here).map(|(id, point)| Place { id, at: point.into() })
    }

    /// The nearest place to which a body at a position can walk, or fall.
    pub fn step_on(&self, at: Position) -> Option<Place> {
        self.place_of(at).or_else(|| {
            let state = self.walker().stand(at);
            let is_reached = |place: &Place| match state {
                Some(state) => {
                    let walk = self.walker().walk(state, place.at);
                    walk.has_arrived() && walk.end.position.cell.is_outdoor() == place.at.cell.is_outdoor()
                }
                None => at.offset_to(&place.at).level().length() < SPACING && at.offset_to(&place.at).z < 0.3,
            };
            self.floor_round(at, STEP_ON).into_iter().map(|(_, place)| place).find(is_reached)
        })
    }

    /// The nearest place from which a body can walk to within some metres of a position, and where that walk ends.
    pub fn step_off(&self, at: Position, within: f32) -> Option<(Place, Position)> {
        self.place_of(at).map(|place| (place, place.at)).or_else(|| {
            let mut places = self.floor_round(at, STEP_ON + least(within, 10.0));
            places
                .sort_by_key(|(distance, place)| place.at.cell.is_outdoor() != at.cell.is_outdoor() || *distance > 1.0);
            places.into_iter().find_map(|(_, place)| {
                let Walk { end, rest, .. } = self.walker().walk(self.walker().stand(place.at)?, at);
                let is_under = rest.level().length() < 0.05 && (0.0..2.0).contains(&rest.z);
                (is_under || (rest.level().length() < 0.8 * within && rest.z.abs() < within))
                    .then_some((place, end.position))
            })
        })
    }

    pub fn insert(&mut self, tile: Arc<Tile>) {
        let (block, shape) = (tile.id(), self.shape);
        // One that was baked before this block was loaded has not seen what juts out of it.
        let is_outdated = |other: &Tile| {
            let is_new_to_it = block.neighbourhood(1).any(|it| it == other.id()) && !other.neighbours.contains(&block);
            other.id() == block || (is_new_to_it && reaches_into(&tile.block, other.id(), &shape))
        };
        self.retain(|other| !is_outdated(other));
        self.bare.load_block(tile.block.clone());
        let place = self.sheets.partition_point(|sheet| sheet.tile.id() < block);
        self.sheets.insert(place, Sheet { tile, seams: Vec::new(), first: 0 });
        self.renumber();
        for sheet in block.neighbourhood(1).filter_map(|near| self.find(near)).collect::<Vec<_>>() {
            let tile = &self.sheets[sheet as usize].tile;
            let exits = tile.exits.iter().filter(|exit| tile.id() == block || exit.towards == block);
            let new = join(exits.filter_map(|exit| self.cross(exit)).collect());
            let seams = &mut self.sheets[sheet as usize].seams;
            seams.extend(new);
            seams.sort_by_key(|link| link.from);
        }
    }

    fn cross(&self, &Exit { region, point, way, towards }: &Exit) -> Option<Step> {
        let (beyond, [x, y]) = (&self.sheets[self.find(towards)? as usize].tile, WAYS[usize::from(way)]);
        let aim = shifted(point.into(), Vec3::new(x as f32, y as f32, 0.0) * SPACING);
        let walk = self.walker().walk(self.walker().stand(point.into())?, aim);
        let end = Some(walk.end.position).filter(|end| walk.is_whole() && end.cell.block() == towards)?;
        let (to, _) = beyond.near(end, 0.05).find(|(_, found)| (found.origin.z - end.origin.z).abs() < 1.0)?;
        Some(Step { from: region, to, way: Some(way), near: point, far: end.into() })
    }

    pub fn retain(&mut self, is_wanted: impl Fn(&Tile) -> bool) {
        let dropped: Vec<_> =
            self.sheets.extract_if(.., |sheet| !is_wanted(&sheet.tile)).map(|it| it.tile.id()).collect();
        for block in dropped {
            self.bare.drop_block(block);
            self.sheets.iter_mut().for_each(|sheet| sheet.seams.retain(|link| link.far[0].cell.block() != block));
            self.renumber();
        }
    }

    fn renumber(&mut self) {
        self.sheets.iter_mut().fold(0, |first, sheet| {
            sheet.first = first;
            first + sheet.tile.regions.len()
        });
    }
}
