//! The DAT container and its records. Each 8 bytes are an offset into the built-in files and a word to write there.
#![no_main]

const PORTAL: &[u8] = include_bytes!("../../crates/surefoot-dat/world/client_portal.dat");
const CELL: &[u8] = include_bytes!("../../crates/surefoot-dat/world/client_cell_1.dat");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut portal = [PORTAL, CELL].concat();
    for patch in bytes.chunks_exact(8) {
        let at = u32::from_le_bytes(patch[..4].try_into().unwrap()) as usize % (portal.len() - 3);
        portal[at..at + 4].copy_from_slice(&patch[4..]);
    }
    let cell = portal.split_off(PORTAL.len());
    if let Ok(dats) = surefoot_dat::Dats::from_sources(portal, cell) {
        dats.info().ok();
        dats.verify(|_| {});
    }
});
