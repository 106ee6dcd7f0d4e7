//! Writes a cell file of retail's size: rolling land, with copies of the built-in forest and dungeon.

use std::path::Path;

use surefoot::BlockId;

use crate::support::{DatWriter, Record, land_block_info, set_word, word_at};

static PORTAL: &[u8] = include_bytes!("../../world/client_portal.dat");
static CELL: &[u8] = include_bytes!("../../world/client_cell_1.dat");

pub const BIG_DUNGEON: BlockId = BlockId::new(200, 200);
const BIG_DUNGEON_ROOMS: usize = 4000;
const ROOMS: usize = 700_000;
const FOREST: u32 = 0xA9B5_FFFF;
const DUNGEON: BlockId = BlockId(0x8A02);
/// The depth from one copy of the dungeon to the next.
const STOREY: f32 = 30.0;

/// Writes both files, and says what they hold.
pub fn write(folder: &Path) -> std::io::Result<String> {
    let forest = &built_in(|head| word_at(head, 0) == FOREST && word_at(head, 4) <= 1).expect("a forest")[8..170];
    let room = |index| {
        let id = DUNGEON.cell(index).0;
        built_in(|head| word_at(head, 0) == id && word_at(head, 8) == id)
    };
    let dungeon: Vec<_> = (0x100..).map_while(room).collect();
    let big = BIG_DUNGEON_ROOMS.div_ceil(dungeon.len());
    let small = ROOMS.div_ceil(dungeon.len()) - big;
    let (mut file, mut rooms, blocks) = (DatWriter::cell(), 0, 255 * 255);
    for number in 0..blocks {
        let block = BlockId::new((number / 255) as u8, (number % 255) as u8);
        let copies = if block == BIG_DUNGEON { big } else { (number + 1) * small / blocks - number * small / blocks };
        // One block in nine is wooded, as in `field`.
        let words = if block.x().is_multiple_of(3) && block.y().is_multiple_of(3) { forest } else { &[0; 162] };
        let land = Record::new(block.cell(0xFFFF).0).u32s(&[u32::from(copies > 0)]).bytes(words);
        file.add(&land.bytes(&heights(block)).align());
        if copies > 0 {
            file.add(&land_block_info(block.0, (copies * dungeon.len()) as u32, &[]));
        }
        for copy in 0..copies {
            for room in &dungeon {
                file.add(&moved(room, block, (copy * dungeon.len()) as u16, copy as f32 * STOREY));
                rooms += 1;
            }
        }
    }
    let file = file.finish();
    std::fs::write(folder.join("client_portal.dat"), PORTAL)?;
    std::fs::write(folder.join("client_cell_1.dat"), &file)?;
    let (big, size) = (big * dungeon.len(), file.len() / 1_000_000);
    Ok(format!("{blocks} blocks, {rooms} cells, one dungeon of {big}; {size} MB, in the page cache"))
}

fn heights(block: BlockId) -> [u8; 81] {
    std::array::from_fn(|vertex| {
        let x = (usize::from(block.x()) * 8 + vertex / 9) as f32;
        let y = (usize::from(block.y()) * 8 + vertex % 9) as f32;
        (45.0 + 6.0 * libm::sinf(0.45 * x) + 5.0 * libm::sinf(0.37 * y) + 3.0 * libm::sinf(0.21 * (x + y))) as u8
    })
}

/// The record of the built-in cell file that begins in a certain way, with its last block's padding (D1).
fn built_in(begins: impl Fn(&[u8]) -> bool) -> Option<Vec<u8>> {
    let size = word_at(CELL, 0x144) as usize;
    let mut at = (0x400..CELL.len()).step_by(size).find(|at| begins(&CELL[at + 4..]))?;
    let mut record = Vec::new();
    while at != 0 {
        record.extend_from_slice(&CELL[at + 4..at + size]);
        at = word_at(CELL, at) as usize;
    }
    Some(record)
}

/// An interior cell in another block, with its indexes raised and itself lowered (D13.1).
fn moved(room: &[u8], block: BlockId, shift: u16, depth: f32) -> Record {
    let half = |at: usize| u16::from_le_bytes([room[at], room[at + 1]]);
    let flags = word_at(room, 4);
    let frame = 20 + 2 * usize::from(room[12]);
    let portals = frame + 28;
    let visible = portals + 8 * usize::from(room[13]);
    let list = visible + 2 * usize::from(half(14));
    let objects = if flags & 2 == 0 { list..list } else { list + 4..list + 4 + 32 * word_at(room, list) as usize };
    let mut copy = room[..objects.end + if flags & 8 == 0 { 0 } else { 4 }].to_vec();
    for at in [0, 8] {
        set_word(&mut copy, at, block.cell(half(0) + shift).0);
    }
    for at in (portals + 4..visible).step_by(8).chain((visible..list).step_by(2)) {
        // 0xFFFF, for outside, stays as it is.
        copy[at..at + 2].copy_from_slice(&half(at).saturating_add(shift).to_le_bytes());
    }
    for at in objects.step_by(32).map(|object| object + 12).chain([frame + 8]) {
        set_word(&mut copy, at, (f32::from_bits(word_at(room, at)) - depth).to_bits());
    }
    Record(copy)
}
