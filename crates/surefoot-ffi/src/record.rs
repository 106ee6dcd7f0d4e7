//! Captures, for `surefoot replay`, `explain` and the viewer

use std::ffi::c_char;

use surefoot_lab::capture::{Label, Recorder};

use crate::handle::{SfWorld, with_world, with_world_even_if_broken};
use crate::hosted::Hosted;
use crate::memory::text;
use crate::status::{Outcome, SfStatus, bad_argument, bad_data};

fn start(world: SfWorld, make: impl FnOnce(&mut surefoot::World, Label) -> Outcome<Recorder>) -> SfStatus {
    with_world(world, |hosted| {
        if hosted.recorder.is_some() {
            return Err(bad_argument("the world is being recorded already"));
        }
        let label = hosted.dats.as_ref().map(|dats| Label::new(dats.identity())).unwrap_or_default();
        hosted.recorder = Some(make(&mut hosted.world, label)?);
        Ok(())
    })
}

/// Records from now on to a file, gzipped if its name ends in `.gz`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_record_to_file(world: SfWorld, path: *const c_char) -> SfStatus {
    start(world, |world, label| Recorder::to_file(world, unsafe { text("path", path) }?, label).map_err(bad_data))
}

/// Keeps at least the last `seconds` in memory, for `sf_record_save`.
#[unsafe(no_mangle)]
pub extern "C" fn sf_record_keep_last(world: SfWorld, seconds: f64) -> SfStatus {
    start(world, |world, label| Recorder::keep_last(world, seconds, label).map_err(bad_argument))
}

/// Writes what `sf_record_keep_last` holds, whole or not at all. The recording goes on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_record_save(world: SfWorld, path: *const c_char) -> SfStatus {
    with_world_even_if_broken(world, |hosted| {
        let recorder = hosted.recorder.as_ref().ok_or_else(|| bad_argument("the world is not being recorded"))?;
        recorder.save(unsafe { text("path", path) }?).map_err(bad_data)
    })
}

/// Ends any recording, and reports the first write that failed.
#[unsafe(no_mangle)]
pub extern "C" fn sf_record_finish(world: SfWorld) -> SfStatus {
    with_world_even_if_broken(world, Hosted::finish_recording)
}
