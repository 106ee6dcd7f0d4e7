//! What is kept of a bake: a landblock's floor as rectangles, and the links between them.

use std::ops::Range;
use std::sync::Arc;

use surefoot::geometry::Block;
use surefoot::{BlockId, CellId, Position, Vec3};

use crate::math::{Column, Point, column_of, columns, middle_of, seen_from};

/// The index has a list of regions for each square of 2⁴ columns.
const BUCKET: u32 = 4;

/// A rectangle in which the body can walk straight from any point to any other. It may be a line or a point.
#[derive(Clone, Debug)]
pub(crate) struct Region {
    /// Its south-west corner.
    pub corner: Point,
    /// From there to its north-east corner.
    pub size: [f32; 2],
    /// The rise for each metre east and north. With none it lies on the terrain.
    pub slope: Option<[f32; 2]>,
    pub links: Range<u32>,
    pub has_exits: bool,
}

/// A stretch along which the body can step from one region to another. Each pair is left, then right.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub from: u32,
    /// In the tile of the block of `far`.
    pub to: u32,
    pub near: [Point; 2],
    pub far: [Point; 2],
}

/// One step between two regions. `way` is its place in `WAYS`, if both its ends are points of the lattice.
pub(crate) struct Step {
    pub from: u32,
    pub to: u32,
    pub way: Option<u8>,
    pub near: Point,
    pub far: Point,
}

/// A step that leaves the block. It is swept once the other block is baked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exit {
    pub region: u32,
    pub point: Point,
    pub way: u8,
    pub towards: BlockId,
}

#[derive(Debug)]
pub(crate) struct Tile {
    pub block: Arc<Block>,
    /// The neighbours that were loaded for the bake.
    pub neighbours: Vec<BlockId>,
    pub regions: Vec<Region>,
    /// In the order of their regions.
    pub links: Vec<Link>,
    pub exits: Vec<Exit>,
    /// Each link's `to` and `from`, sorted.
    sources: Vec<(u32, u32)>,
    buckets: Vec<(Column, u32)>,
}

/// Joins steps that lie side by side. The links are in the order of the regions that they leave.
pub(crate) fn join(mut steps: Vec<Step>) -> Vec<Link> {
    let key = |step: &Step| {
        let [x, y] = column_of(step.near.origin);
        let (line, rightward) = step.way.map_or((x, y), |way| [(x, -y), (y, x), (x, y), (y, -x)][usize::from(way)]);
        ((step.from, step.far.cell.block(), step.to, step.way, line), rightward)
    };
    steps.sort_by_cached_key(key);
    let runs = steps.chunk_by(|a, b| a.way.is_some() && key(a).0 == key(b).0 && key(a).1 + 1 == key(b).1);
    let link = |(first, last): (&Step, &Step)| Link {
        from: first.from,
        to: first.to,
        near: [first.near, last.near],
        far: [first.far, last.far],
    };
    let mut links: Vec<_> = runs.filter_map(|run| run.first().zip(run.last())).map(link).collect();
    links.shrink_to_fit();
    links
}

impl Tile {
    pub fn new(
        block: Arc<Block>,
        neighbours: Vec<BlockId>,
        mut regions: Vec<Region>,
        steps: Vec<Step>,
        mut exits: Vec<Exit>,
    ) -> Self {
        let (links, mut buckets) = (join(steps), Vec::new());
        for (region, index) in regions.iter_mut().zip(0..) {
            let [first, end] = [index, index + 1].map(|index| links.partition_point(|link| link.from < index) as u32);
            region.links = first..end;
            let (least, [x, y]) = (region.corner.origin, region.size);
            let covered = columns(bucket_of(least), bucket_of(least + Vec3::new(x, y, 0.0)));
            buckets.extend(covered.map(|bucket| (bucket, index)));
        }
        exits.iter().for_each(|exit| regions[exit.region as usize].has_exits = true);
        exits.sort_by_key(|exit| exit.region);
        let mut sources: Vec<_> = links.iter().map(|link| (link.to, link.from)).collect();
        sources.sort_unstable();
        buckets.sort_unstable();
        regions.shrink_to_fit();
        Self { block, neighbours, regions, links, exits, sources, buckets }
    }

    pub fn id(&self) -> BlockId {
        self.block.id()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.regions)
            + size_of_val(&*self.links)
            + size_of_val(&*self.exits)
            + size_of_val(&*self.sources)
            + size_of_val(&*self.buckets)
    }

    pub fn links_from(&self, region: u32) -> &[Link] {
        let Range { start, end } = self.regions[region as usize].links;
        &self.links[start as usize..end as usize]
    }

    pub fn sources_of(&self, region: u32) -> impl Iterator<Item = u32> {
        with_key(&self.sources, region, |pair| pair.0).iter().map(|pair| pair.1)
    }

    /// The point of a region that is nearest on the level.
    pub fn nearest(&self, region: u32, to: Vec3) -> Point {
        let Region { corner, size: [width, length], slope, .. } = self.regions[region as usize];
        let (x, y) = ((to.x - corner.origin.x).clamp(0.0, width), (to.y - corner.origin.y).clamp(0.0, length));
        let mut origin = corner.origin + Vec3::new(x, y, slope.map_or(0.0, |[east, north]| x * east + y * north));
        if slope.is_none() {
            // The corner's own depth under the terrain is that of the water.
            let height = |at: Vec3| self.block.terrain_height(at.x, at.y).unwrap_or(at.z);
            origin.z += height(origin) - height(corner.origin);
        }
        Point { cell: land_cell(corner.cell, origin), origin }
    }

    /// The regions that come within some level metres of a position, each with its nearest point. One may come twice.
    pub fn near(&self, at: Position, reach: f32) -> impl Iterator<Item = (u32, Point)> {
        let (point, half) = (seen_from(self.id(), at), Vec3::new(reach, reach, 0.0));
        let buckets = columns(bucket_of(point - half), bucket_of(point + half));
        let is_near = move |&region: &u32| {
            let Region { corner, size: [x, y], .. } = self.regions[region as usize];
            let way = point - corner.origin;
            Vec3::new(way.x - way.x.clamp(0.0, x), way.y - way.y.clamp(0.0, y), 0.0).length() <= reach
        };
        let regions = buckets.flat_map(|bucket| with_key(&self.buckets, bucket, |pair| pair.0)).map(|pair| pair.1);
        regions.filter(is_near).map(move |region| (region, self.nearest(region, point)))
    }

    /// A region's points at whole metres, or its corner if it has none. Of wide terrain, only those near the edge.
    pub fn samples(&self, region: u32) -> impl Iterator<Item = Point> {
        let Region { corner, size: [x, y], slope, .. } = self.regions[region as usize];
        let (least, most) = (column_of(corner.origin), column_of(corner.origin + Vec3::new(x, y, 0.0)));
        let is_sample = move |column: &Column| {
            let is_on_grid = (0..2).all(|axis| column[axis] % 2 == 0 || least[axis] == most[axis]);
            let is_near_edge = (0..2).any(|axis| column[axis] - least[axis] < 2 || most[axis] - column[axis] < 2);
            is_on_grid && (slope.is_some() || is_near_edge)
        };
        columns(least, most).filter(is_sample).map(move |column| self.nearest(region, middle_of(column, 0.0)))
    }
}

/// The part of a sorted list that has a key.
pub(crate) fn with_key<T, K: Ord>(sorted: &[T], key: K, of: impl Fn(&T) -> K) -> &[T] {
    let rest = &sorted[sorted.partition_point(|item| of(item) < key)..];
    &rest[..rest.partition_point(|item| of(item) == key)]
}

fn bucket_of(point: Vec3) -> Column {
    column_of(point).map(|along| along >> BUCKET)
}

/// A room is itself. Outdoors it is the cell under the point.
pub(crate) fn land_cell(cell: CellId, origin: Vec3) -> CellId {
    let outdoors = cell.is_outdoor().then(|| Position::new(cell, origin).outdoors()).flatten();
    outdoors.map(|at| at.cell).filter(|found| found.block() == cell.block()).unwrap_or(cell)
}
