//! The published figures for the end-of-retail files (D1.2, D21, D22).

use std::collections::BTreeMap;
use std::fmt::Debug;

use surefoot::{BlockId, Vec3};

use crate::container::DatFile;
use crate::record::{Cursor, REGION, land};
use crate::{Dats, Error, Fault};

/// Of the portal file and the cell file.
pub(crate) const SIZES: [u64; 2] = [926_941_184, 348_127_232];
pub(crate) const RECORDS: [usize; 2] = [79_694, 805_348];
pub(crate) const ITERATIONS: [Option<u32>; 2] = [Some(2072), Some(982)];

pub(crate) fn has_retail_sizes(dats: &Dats) -> bool {
    [dats.portal.file.size, dats.cell.size] == SIZES
}

/// Where the files depart from D22.1.
pub(crate) fn differences(dats: &Dats, blocks: &[BlockId]) -> Vec<Error> {
    let mut faults = Vec::new();
    compare_portal(dats, &mut Comparison { file: &dats.portal.file, faults: &mut faults });
    let mut cell = Comparison { file: &dats.cell, faults: &mut faults };
    compare_cell(dats, &mut cell);
    compare_edges(blocks, &mut cell);
    faults
}

struct Comparison<'a> {
    file: &'a DatFile,
    faults: &'a mut Vec<Error>,
}

impl Comparison<'_> {
    fn expect<T: PartialEq + Debug>(&mut self, id: u32, what: &str, found: Option<T>, known: T) {
        let difference = match found {
            Some(found) if found == known => return,
            Some(found) => format!("{what}: {found:?}, not {known:?}"),
            None => format!("{what}: missing or unreadable"),
        };
        self.faults.push(self.file.error(id, Fault::NotAsRetail(difference)));
    }

    /// A record that cannot be read has its fault from the rest of the check.
    fn read<T>(&self, id: u32, parser: fn(&mut Cursor) -> Result<T, Fault>) -> Option<T> {
        Some(self.file.parse(id, parser).ok()??.value)
    }

    fn size(&self, id: u32) -> Option<u32> {
        Some(self.file.find(id).ok()??.size)
    }
}

/// The published lengths have three decimals.
fn rounded(metres: f32) -> f64 {
    (f64::from(metres) * 1000.0).round() / 1000.0
}

fn compare_portal(dats: &Dats, portal: &mut Comparison) {
    let region = dats.portal.region().ok().map(|region| region.value);
    portal.expect(REGION, "name", region.as_ref().map(|region| region.name.as_str()), "Dereth");
    for (entry, known) in (0..=200).map(|entry| (entry, 2.0 * entry as f64)).chain([(201, 404.0), (255, 700.0)]) {
        let height = region.as_ref().map(|region| rounded(region.heights[entry]));
        portal.expect(REGION, &format!("height {entry}"), height, known);
    }
    let human = dats.model(0x0200_0001).ok().flatten().map(|model| {
        let def = model.def();
        (def.spheres.len(), [def.height, def.step_up, def.step_down].map(rounded))
    });
    portal.expect(0x0200_0001, "spheres, height, step up and step down", human, (2, [1.835, 0.6, 1.5]));
    let animation = dats.portal.animation(0x0300_0514).ok().flatten().and_then(|animation| animation.value);
    let counts = animation.map(|animation| (animation.frames()[0].parts.len(), animation.frames().len()));
    portal.expect(0x0300_0514, "parts and frames", counts, (17, 44));
}

fn compare_cell(dats: &Dats, cell: &mut Comparison) {
    let land = cell.read(0xA9B4_FFFF, land::land_block);
    let corners = land.map(|land| [(0, 0), (8, 0), (0, 8), (8, 8)].map(|(i, j)| land.height_bytes[i][j]));
    cell.expect(0xA9B4_FFFF, "height bytes at the corners", corners, [45, 48, 20, 15]);
    let height = dats.block(BlockId(0xA9B4)).ok().flatten().and_then(|block| block.terrain_height(84.0, 7.1));
    cell.expect(0xA9B4_FFFF, "height at (84, 7.1)", height.map(rounded), 94.0);

    cell.expect(0xA9B4_FFFE, "size", cell.size(0xA9B4_FFFE), 5876);
    let town = cell.read(0xA9B4_FFFE, land::land_block_info);
    let counts = town.map(|town| [town.room_count, town.objects.len(), town.buildings.len()]);
    cell.expect(0xA9B4_FFFE, "cells, objects and buildings", counts, [123, 114, 12]);

    let buildings = cell.read(0x1455_FFFE, land::land_block_info).map(|info| {
        let summary = |(shell, entrances): (land::PlacedModel, Vec<land::Entrance>)| {
            let Vec3 { x, y, z } = shell.frame.origin;
            let entrances = entrances.iter().map(|entrance| (entrance.room, entrance.portal, entrance.visible_count));
            (shell.model, [x, y, z].map(rounded), entrances.collect())
        };
        info.buildings.into_iter().map(summary).collect()
    });
    let known = vec![(0x0100_11A9, [174.003, 17.634, 70.0], vec![(0x104, Some(1), 5)])];
    cell.expect(0x1455_FFFE, "buildings", buildings, known);

    cell.expect(0xA9B4_0100, "size", cell.size(0xA9B4_0100), 858);
    let room = cell.read(0xA9B4_0100, land::env_cell).map(|room| {
        (room.environment, [room.surface_count.into(), room.portals.len(), room.visible.len(), room.objects.len()])
    });
    let what = "Environment, surfaces, portals, visible cells and objects";
    cell.expect(0xA9B4_0100, what, room, (0x0D00_034F, [11, 6, 16, 22]));

    let room = cell.read(0x0002_0102, land::env_cell).map(|room| {
        let portals = room.portals.iter().map(|portal| (portal.flags, portal.polygon, portal.leads_to));
        (room.environment, room.shape, portals.collect())
    });
    let portals = vec![(2, 3, Some(0x104)), (3, 4, Some(0x101)), (1, 5, Some(0x103))];
    cell.expect(0x0002_0102, "Environment, shape and portals", room, (0x0D00_02E6, 2, portals));
}

fn compare_edges(blocks: &[BlockId], cell: &mut Comparison) {
    let heights_of = |&id: &BlockId| Some((id, cell.read(id.cell(0xFFFF).0, land::land_block)?.height_bytes));
    let heights: BTreeMap<_, _> = blocks.iter().filter_map(heights_of).collect();
    for (id, own) in &heights {
        let record = id.cell(0xFFFF).0;
        if let Some(east) = heights.get(&BlockId::new(id.x() + 1, id.y())) {
            cell.expect(record, "height bytes along the edge shared to the east", Some(own[8]), east[0]);
        }
        if let Some(north) = heights.get(&BlockId::new(id.x(), id.y() + 1)) {
            let (own, north) = (own.map(|column| column[8]), north.map(|column| column[0]));
            cell.expect(record, "height bytes along the edge shared to the north", Some(own), north);
        }
    }
}
