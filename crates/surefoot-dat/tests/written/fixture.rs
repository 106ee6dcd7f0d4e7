//! A small world with one record of every kind, full of the traps of D20.1.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Arc;

use surefoot::BlockId;
use surefoot::geometry::Block;
use surefoot_dat::{Dats, Error};

use crate::support::{DatWriter, EnvCell, Record, land_block};

pub const HOME: BlockId = BlockId(0x9010);
pub const SLAB: u32 = 0x0100_0001;
/// Twice the slab's size. Its first level of detail is the slab.
pub const DEGRADED: u32 = 0x0100_0002;
pub const POST: u32 = 0x0200_0001;
pub const ANIMATION: u32 = 0x0300_0001;
pub const TABLE: u32 = 0x0900_0001;
pub const ENVIRONMENT: u32 = 0x0D00_0001;
pub const LEVELS: u32 = 0x1100_0001;
pub const SCENE: u32 = 0x1200_0001;
pub const REGION: u32 = 0x1300_0000;
pub const ROOM: u32 = 0x9010_0100;
pub const INFO: u32 = 0x9010_FFFE;
pub const LAND: u32 = 0x9010_FFFF;

#[derive(Clone)]
pub struct Files {
    pub portal: BTreeMap<u32, Record>,
    pub cell: BTreeMap<u32, Record>,
}

impl Files {
    pub fn new() -> Self {
        let portal = [
            (SLAB, gfx_obj(SLAB, 1.0, Record::physics_tree, None)),
            (DEGRADED, gfx_obj(DEGRADED, 2.0, Record::physics_tree, Some(LEVELS))),
            (POST, setup(POST, &[DEGRADED])),
            (ANIMATION, animation()),
            (TABLE, motion_table()),
            (ENVIRONMENT, environment()),
            (LEVELS, Record::new(LEVELS).u32s(&[2, SLAB, 2]).filler(12).u32s(&[0, 1]).filler(12)),
            (SCENE, scene(POST)),
            (REGION, region(36)),
        ];
        let cell = [(ROOM, room().record(ROOM)), (INFO, info()), (LAND, land_block(HOME.0, true, 255))];
        Self { portal: portal.into(), cell: cell.into() }
    }

    /// Ids do not overlap here, so they tell the file.
    pub fn file_of(&mut self, id: u32) -> &mut BTreeMap<u32, Record> {
        if id >> 24 <= 0x13 { &mut self.portal } else { &mut self.cell }
    }

    pub fn with(mut self, id: u32, record: Record) -> Self {
        self.file_of(id).insert(id, record);
        self
    }

    pub fn without(mut self, id: u32) -> Self {
        self.file_of(id).remove(&id);
        self
    }

    pub fn edited(mut self, id: u32, edit: impl FnOnce(&mut Vec<u8>)) -> Self {
        edit(&mut self.file_of(id).get_mut(&id).unwrap().0);
        self
    }

    pub fn records(&self) -> impl Iterator<Item = (u32, &[u8])> {
        self.portal.iter().chain(&self.cell).map(|(&id, record)| (id, &record.0[..]))
    }

    pub fn writers(&self) -> [DatWriter; 2] {
        [(DatWriter::portal(), &self.portal), (DatWriter::cell(), &self.cell)].map(|(mut writer, records)| {
            for (&id, record) in records {
                writer.add_raw(id, &record.0, false);
            }
            writer
        })
    }

    pub fn bytes(&self) -> [Vec<u8>; 2] {
        self.writers().map(DatWriter::finish)
    }

    pub fn open(&self) -> Dats {
        open(self.bytes()).unwrap()
    }

    pub fn home(&self) -> Arc<Block> {
        self.open().block(HOME).unwrap().unwrap()
    }
}

pub fn open([portal, cell]: [Vec<u8>; 2]) -> Result<Dats, Error> {
    Dats::from_sources(portal, cell)
}

pub fn compressed(stated_size: usize, bytes: &[u8]) -> Vec<u8> {
    let size = (stated_size as u32).to_le_bytes().to_vec();
    let mut encoder = flate2::write::ZlibEncoder::new(size, flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

impl Record {
    pub fn tag(self, tag: &[u8; 4]) -> Self {
        self.u32s(&[u32::from_be_bytes(*tag)])
    }

    /// A node whose plane faces up.
    pub fn node(self, tag: &[u8; 4], d: f32) -> Self {
        self.tag(tag).f32s(&[0.0, 0.0, 1.0, d])
    }

    pub fn ball(self, radius: f32) -> Self {
        self.f32s(&[0.0, 0.0, 0.0, radius])
    }

    pub fn empty_leaf(self) -> Self {
        self.tag(b"LEAF").u32s(&[0, 0]).filler(16).u32s(&[0])
    }

    pub fn solid_leaf(self) -> Self {
        self.tag(b"LEAF").u32s(&[1, 1]).ball(3.0).u32s(&[1]).u16s(&[0])
    }

    fn physics_tree(self) -> Self {
        self.node(b"BPnN", 0.0).empty_leaf().solid_leaf().ball(4.0)
    }

    fn drawing_tree(self) -> Self {
        let childless = |record: Self, tag| record.tag(tag).filler(16).ball(1.0).u32s(&[1]).u16s(&[0]);
        let front = childless(self.node(b"PORT", 0.0).node(b"BPIn", 0.0), b"BPOL").ball(2.0).u32s(&[0]);
        let back = childless(front.node(b"BpIN", 0.0), b"BpIn").ball(2.0).u32s(&[0]);
        back.ball(7.0).u32s(&[1, 1]).u16s(&[0, 1, 9])
    }

    /// A level triangle's corners at z = 1, with none, one and two texture coordinates.
    fn vertices(self, size: f32) -> Self {
        let corners = [(0, [0.0, 0.0, 1.0]), (1, [size, 0.0, 1.0]), (2, [0.0, size, 1.0])];
        self.u32s(&[1])
            .list(&corners, |record, &(n, at)| record.u16s(&[n, n]).f32s(&at).filler(12 + 8 * usize::from(n)))
    }

    fn polygon(self, corners: [u16; 3], flags: u8, sides: u32, index_arrays: usize) -> Self {
        self.u16s(&[0]).bytes(&[3, flags]).u32s(&[sides]).u16s(&[0xFFFF; 2]).u16s(&corners).filler(3 * index_arrays)
    }

    fn string(self, text: &[u8]) -> Self {
        self.u16s(&[text.len() as u16]).bytes(text).align()
    }

    fn motion(self, key: u32, rate: f32) -> Self {
        let clip = self.u32s(&[key]).bytes(&[1, 2, 2]).align().u32s(&[ANIMATION, 0, u32::MAX]).f32s(&[rate]);
        clip.f32s(&[0.0, 0.0, 1.5])
    }
}

pub fn gfx_obj(id: u32, size: f32, physics_tree: impl FnOnce(Record) -> Record, levels: Option<u32>) -> Record {
    let head = Record::new(id).u32s(&[if levels.is_some() { 0xB } else { 0x3 }]).bytes(&[0x80, 130]).filler(4 * 130);
    let physics = physics_tree(head.vertices(size).bytes(&[1]).polygon([0, 1, 2], 4, 1, 0)).filler(12);
    let drawing = [(0, 1, 1), (0, 2, 2), (8, 2, 1), (4, 2, 1)];
    let polygon = |record: Record, (flags, sides, arrays)| record.polygon([0, 1, 2], flags, sides, arrays);
    physics.bytes(&[0xC0, 0, 4, 0]).each(drawing, polygon).drawing_tree().u32s(levels.as_slice())
}

pub fn drawn_only(id: u32) -> Record {
    let head = Record::new(id).u32s(&[2]).bytes(&[0]).vertices(1.0).filler(12).bytes(&[2]);
    head.polygon([0, 1, 2], 0, 0, 1).polygon([0, 1, 2], 0, 0, 1).drawing_tree()
}

/// Four shapes, whose first alignments all differ. Drawing polygon 1 has no area.
fn environment() -> Record {
    Record::new(ENVIRONMENT).list(&[0, 1, 2, 3], |record, &shape| {
        let head = record.u32s(&[shape, 2 + shape, 1, 1]).vertices(1.0 + shape as f32);
        let drawing = head.polygon([0, 1, 2], 0, 0, 1).polygon([0, 0, 0], 0, 0, 1);
        let drawing = drawing.each(0..shape, |record, _| record.polygon([0, 1, 2], 0, 0, 1)).u16s(&[1]).align();
        let bounds = drawing.node(b"BPnn", 5.0).node(b"BPnn", 6.0).node(b"BPFL", 7.0);
        bounds.polygon([0, 1, 2], 0, 0, 1).physics_tree().u32s(&[1]).drawing_tree().align()
    })
}

pub fn setup(id: u32, parts: &[u32]) -> Record {
    Record::new(id)
        .u32s(&[7, parts.len() as u32])
        .u32s(parts)
        .filler(4 * parts.len())
        .each(parts, |record, _| record.f32s(&[9.0, 9.0, 2.0]))
        .u32s(&[1, 5, 0])
        .frame([0.0, 0.0, 1.0])
        .u32s(&[0, 1, 0])
        .each(parts, |record, _| record.frame([0.0; 3]))
        .u32s(&[1, 1, 0, 77, 1])
        .f32s(&[0.0, 0.0, 0.0, 0.5, 3.0])
        .u32s(&[0])
        .f32s(&[3.0, 0.5, 0.25, 0.75])
        .ball(1.0)
        .filler(16)
        .u32s(&[1])
        .filler(48)
        .u32s(&[ANIMATION, 0, TABLE, 0, 0])
}

fn animation() -> Record {
    let head = Record::new(ANIMATION).u32s(&[3, 1, 1]).frame([0.0, 0.1, 0.0]).frame([0.0; 3]).u32s(&[6]);
    let replacements = head.u32s(&[5, 0]).bytes(&[1, 2, 0]).align().u32s(&[5, 1]).bytes(&[1, 2, 0x80, 3, 4]).align();
    replacements.u32s(&[4, 0, 6, u32::MAX, 1, 12, 0]).f32s(&[2.0, 0.5]).u32s(&[22, 0]).f32s(&[0.0, 0.0, 1.0])
}

/// Its one cycle and its one link are each given twice.
fn motion_table() -> Record {
    let head = Record::new(TABLE).u32s(&[0x8000_003D, 1, 0x8000_003D, 0x4100_0003, 2]);
    let cycles = head.motion(0x3D_0003, 10.0).motion(0x3D_0003, 20.0).u32s(&[0, 2]);
    cycles.u32s(&[0x3D_0003, 1]).motion(0x4500_0005, 1.0).u32s(&[0x3D_0003, 1]).motion(0x4400_0007, 2.0)
}

/// One entry that always stands 12 m each way from its vertex.
pub fn scene(model: u32) -> Record {
    let entry = Record::new(SCENE).u32s(&[1]).placed(&(model, [12.0, 12.0, 0.0]));
    entry.f32s(&[1.0, -1.0, -1.0, 1.5, 1.5, 0.0, 0.0, 1.0]).u32s(&[0, 7, 0])
}

pub fn region(sky_object_size: usize) -> Record {
    region_named(b"Caf\xE9 \x80\0", sky_object_size)
}

pub fn region_named(name: &[u8], sky_object_size: usize) -> Record {
    let height = |byte: u16| match byte {
        ..=200 => 2.0 * f32::from(byte),
        255 => 700.0,
        _ => 4.0 * f32::from(byte - 100),
    };
    let head =
        Record::new(REGION).u32s(&[1, 3]).string(name).filler(32).each(0..256, |r, byte| r.f32s(&[height(byte)]));
    let calendar = head.filler(20).u16s(&[0xFFFF]).u32s(&[3]).bytes(b"P.Y").align();
    let calendar =
        calendar.u32s(&[1]).filler(8).string(b"dawn").u32s(&[1]).string(b"a").u32s(&[1]).filler(4).string(b"");
    let sky = calendar.u32s(&[0x21F]).filler(16).u32s(&[1]).filler(4).string(b"sunny").u32s(&[2]);
    let sky = sky.filler(2 * sky_object_size).u32s(&[1]).filler(44).u32s(&[1]).filler(24);
    let tables = sky.u32s(&[1, 0, 1]).filler(20).u32s(&[1, 0, 1, SCENE, 1]).string(b"grass").u32s(&[0, 2, 0, u32::MAX]);
    tables.u32s(&[0, 512, 1, 8, 0, 0, 0, 1]).filler(44 + 24)
}

pub fn room() -> EnvCell {
    EnvCell {
        surfaces: 3,
        environment: 1,
        shape: 3,
        origin: [-50.0, -40.0, -12.0],
        portals: vec![[2, 0, 0x101, 0], [0, 0, 0xFFFF, 0], [6, 0, 0x101, 0], [0, 1, 0x102, 0]],
        visible: vec![0x101],
        objects: vec![(SLAB, [-49.0, -39.0, -12.0]), (0, [0.0; 3]), (POST & 0xFFFF, [0.0; 3])],
    }
}

/// It counts a second cell that the file lacks. Two of its buildings and one of its objects are to be dropped.
fn info() -> Record {
    let objects = [(POST, [100.0, 100.0, 700.0]), (POST, [200.0, 0.0, 0.0])];
    let head = Record::new(INFO).u32s(&[2]).list(&objects, Record::placed).u16s(&[3, 1]);
    let entrances = head.placed(&(SLAB, [10.0, 10.0, 700.0])).u32s(&[0, 2]).u16s(&[0, 0x100, 0xFFFF, 1, 0x100]).align();
    let dropped = |record: Record, x| record.placed(&(POST, [x, 10.0, 700.0])).u32s(&[0, 0]);
    entrances.u16s(&[0, 0x100, 1, 0]).each([11.0, -5.0], dropped).u16s(&[2, 64]).u32s(&[0, 7, 0x9010_0002, 8])
}
