//! Navigators, which know the floors of a world for one shape of body

use std::sync::{Arc, Mutex};

use surefoot::{BlockId, Position};
use surefoot_nav::{Baker, Navigator};

use crate::handle::{SfBaker, SfBody, SfNavigator, SfWorld, find, lock, read_world, reading, register};
use crate::memory::{Growable, Out, read, read_each};
use crate::status::{Outcome, SfStatus, bad_argument, guard};
use crate::value::{SfBool, SfPosition};

/// Makes a navigator for all bodies with this one's shape and scale, whatever their skills. It bakes a block when a
/// route first needs it, with the solid bodies that are not creatures, doors or missiles as they then stand, and
/// forgets it once the world has dropped it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_navigator_create(world: SfWorld, body: SfBody, out: *mut SfNavigator) -> SfStatus {
    read_world(world, |hosted| {
        let (out, (shape, _)) = (unsafe { Out::one("out", out) }?, hosted.world.sweep_start(body.into())?);
        out.put(register(Arc::new(Mutex::new(Navigator::new(shape)))));
        Ok(())
    })
}

/// Adds a way from one place to another that the host carries out, and gives its number, counting from 0.
/// It is used while the blocks of both ends are loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_navigator_add_portal(
    navigator: SfNavigator,
    entry: *const SfPosition,
    exit: *const SfPosition,
    out: *mut u32,
) -> SfStatus {
    with_navigator(navigator, |navigator| {
        let (entry, exit, out) = unsafe { (read("entry", entry)?, read("exit", exit)?, Out::one("out", out)?) };
        out.put(navigator.add_portal(finite(entry)?, finite(exit)?));
        Ok(())
    })
}

/// A place from which routes keep away.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfAvoidedPlace {
    /// Its centre.
    pub position: SfPosition,
    /// In metres: over 0, and at most 100.
    pub radius: f32,
}

unsafe impl Growable for SfAvoidedPlace {}

/// Replaces the places to avoid. A block in which they have changed is baked again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_navigator_set_avoided(
    navigator: SfNavigator,
    places: *const SfAvoidedPlace,
    place_size: usize,
    place_count: usize,
) -> SfStatus {
    with_navigator(navigator, |navigator| {
        let convert = |SfAvoidedPlace { position, radius }| match radius > 0.0 && radius <= 100.0 {
            true => Ok((finite(position)?, radius)),
            false => Err(bad_argument(format!("a radius to avoid must be over 0 and at most 100, not {radius}"))),
        };
        let places = unsafe { read_each("places", places, place_size, place_count) }?;
        navigator.set_avoided(&places.into_iter().map(convert).collect::<Outcome<Vec<_>>>()?);
        Ok(())
    })
}

/// Forgets a block, so that it is baked again: for when a solid body there has come or gone.
#[unsafe(no_mangle)]
pub extern "C" fn sf_navigator_forget(navigator: SfNavigator, block: u16) -> SfStatus {
    with_navigator(navigator, |navigator| {
        navigator.forget(BlockId(block));
        Ok(())
    })
}

/// Begins a bake ahead of need, of the block as it is now. It gives 0 if the block is not loaded or is baked already.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_baker_create(
    navigator: SfNavigator,
    world: SfWorld,
    block: u16,
    out: *mut SfBaker,
) -> SfStatus {
    with_navigator(navigator, |navigator| {
        let out = unsafe { Out::one("out", out) }?;
        let baker = reading(world, |hosted| Ok(navigator.baker(&hosted.world, BlockId(block))))?;
        out.put(baker.map_or(0, |baker| register(Arc::new(Mutex::new(baker)))));
        Ok(())
    })
}

/// Bakes for about so many sweeps, and gives whether it is finished. It holds up no world or navigator, so it suits
/// another thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_baker_work(baker: SfBaker, sweeps: u32, out: *mut SfBool) -> SfStatus {
    guard(|| {
        let (baker, out) = (find::<Mutex<Baker>>("baker", baker)?, unsafe { Out::one("out", out) }?);
        out.put(lock("baker", &baker)?.work(sweeps).into());
        Ok(())
    })
}

/// Takes a copy of a bake, finished or not; the baker is still to be destroyed. One for another shape, or from before
/// its block was forgotten or what is avoided there changed, is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn sf_navigator_insert(navigator: SfNavigator, baker: SfBaker) -> SfStatus {
    guard(|| {
        // The baker may be at work, and the navigator must not be held while that is waited for.
        let baker = lock("baker", &*find::<Mutex<Baker>>("baker", baker)?)?.clone();
        lock("navigator", &*find::<Mutex<Navigator>>("navigator", navigator)?)?.insert(baker);
        Ok(())
    })
}

/// Locks are taken in one order: follower, navigator, world.
pub(crate) fn with_navigator(navigator: SfNavigator, call: impl FnOnce(&mut Navigator) -> Outcome) -> SfStatus {
    guard(|| call(&mut *lock("navigator", &*find::<Mutex<Navigator>>("navigator", navigator)?)?))
}

fn finite(place: SfPosition) -> Outcome<Position> {
    let place = Position::from(place);
    place.origin.is_finite().then_some(place).ok_or_else(|| bad_argument("a place is not finite"))
}
