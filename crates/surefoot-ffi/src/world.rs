//! A world's life: making, stepping, forking and saving.

use surefoot::World;
use surefoot::saved::{NoAssets, Snapshot};
use surefoot_dat::Dats;

use crate::handle::{ASSETS, Hosted, SfAssets, SfWorld, WORLDS, with_world};
use crate::memory::{give, items, place};
use crate::record::finish;
use crate::status::{Outcome, SfStatus, bad_data, guard};

fn optional(assets: SfAssets) -> Outcome<Option<Dats>> {
    (assets != 0).then(|| ASSETS.get(assets)).transpose()
}

/// Makes an empty world, which keeps its assets open. `assets` may be 0 if the host builds all the geometry.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_create(assets: SfAssets, out: *mut SfWorld) -> SfStatus {
    guard(|| {
        unsafe { place("out", out) }?.write(Hosted::register(World::new(), optional(assets)?));
        Ok(())
    })
}

/// Destroys a world and finishes its recording. It is gone even if that fails.
#[unsafe(no_mangle)]
pub extern "C" fn sf_world_destroy(world: SfWorld) -> SfStatus {
    guard(|| finish(&*WORLDS.take(world)?))
}

/// Copies a world's state and shares its geometry. The copy has no recording, and no events waiting.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_fork(world: SfWorld, out: *mut SfWorld) -> SfStatus {
    with_world(world, |hosted| {
        hosted.collect();
        unsafe { place("out", out) }?.write(Hosted::register(hosted.world.clone(), hosted.dats.clone()));
        Ok(())
    })
}

/// Steps every body by exactly `dt` seconds, as a server does.
#[unsafe(no_mangle)]
pub extern "C" fn sf_world_step(world: SfWorld, dt: f64) -> SfStatus {
    with_world(world, |hosted| Ok(hosted.world.step(dt)?))
}

/// Lets a frame's time pass, and steps when the retail client would.
#[unsafe(no_mangle)]
pub extern "C" fn sf_world_advance(world: SfWorld, seconds: f64) -> SfStatus {
    with_world(world, |hosted| Ok(hosted.world.advance(seconds).map(drop)?))
}

/// A hash of the whole state, the same on every platform and in every language.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_hash(world: SfWorld, out: *mut u64) -> SfStatus {
    with_world(world, |hosted| {
        unsafe { place("out", out) }?.write(hosted.world.hash());
        Ok(())
    })
}

/// Writes a snapshot as JSON, with no terminator. Call it with a capacity of 0 to learn the length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_save(world: SfWorld, out: *mut u8, capacity: usize, count: *mut usize) -> SfStatus {
    with_world(world, |hosted| {
        let json = serde_json::to_vec(&hosted.world.save()).map_err(bad_data)?;
        unsafe { give(&json, out, capacity, count) }
    })
}

/// Makes a world from a snapshot, and the same assets that it was saved with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_restore(
    assets: SfAssets,
    json: *const u8,
    length: usize,
    out: *mut SfWorld,
) -> SfStatus {
    guard(|| {
        let (dats, json) = (optional(assets)?, unsafe { items("json", json, length) }?);
        let snapshot: Snapshot = serde_json::from_slice(json.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(json))
            .map_err(|error| bad_data(format!("the snapshot cannot be read: {error}")))?;
        let world = dats.as_ref().map_or_else(|| snapshot.restore(&NoAssets), |dats| snapshot.restore(dats));
        unsafe { place("out", out) }?.write(Hosted::register(world.map_err(bad_data)?, dats));
        Ok(())
    })
}
