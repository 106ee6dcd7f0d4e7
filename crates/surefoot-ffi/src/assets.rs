//! The game's files

use std::ffi::c_char;
use std::sync::Arc;

use surefoot_dat::Dats;

use crate::handle::{SfAssets, find, register};
use crate::memory::{Out, text};
use crate::status::{Outcome, SfStatus, bad_data, guard};

/// Opens the DAT files in a folder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_assets_open(folder: *const c_char, out: *mut SfAssets) -> SfStatus {
    guard(|| {
        let (folder, out) = unsafe { (text("folder", folder)?, Out::one("out", out)?) };
        out.put(register(Arc::new(surefoot_dat::open(folder).map_err(bad_data)?)));
        Ok(())
    })
}

/// Opens the built-in synthetic world, which needs no game data.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_assets_embedded(out: *mut SfAssets) -> SfStatus {
    guard(|| {
        unsafe { Out::one("out", out) }?.put(register(Arc::new(surefoot_dat::embedded())));
        Ok(())
    })
}

pub(crate) fn dats(assets: SfAssets) -> Outcome<Dats> {
    find::<Dats>("assets", assets).map(Arc::unwrap_or_clone)
}
