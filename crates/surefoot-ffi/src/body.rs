//! Reading bodies

use surefoot::{BodyRef, Kind, Presence};

use crate::handle::{SfBody, SfWorld, read_world};
use crate::hosted::Hosted;
use crate::memory::{Growable, Out, items};
use crate::motion::SfMotion;
use crate::numbering::{Numbering, bits};
use crate::status::{Failure, Outcome, SF_TOO_SMALL, SfStatus};
use crate::value::{SfBool, SfFrame, SfPlane, SfPosition, SfStamps, SfVec3};

/// What sort of game object a body belongs to.
pub type SfBodyKind = u32;
/// Any other thing.
pub const SF_KIND_OBJECT: SfBodyKind = 0;
/// A creature that passes through other players and is stopped by barriers.
pub const SF_KIND_PLAYER: SfBodyKind = 1;
/// It launches itself when it leaves the ground, and nobody stands on its spheres.
pub const SF_KIND_CREATURE: SfBodyKind = 2;
/// An object that collision events name as a door.
pub const SF_KIND_DOOR: SfBodyKind = 3;
/// A corpse or a storage chest, which is placed without any test.
pub const SF_KIND_CONTAINER: SfBodyKind = 4;
/// A body with no game object. It gets no collision events, and moves as a creature does.
pub const SF_KIND_UNOWNED: SfBodyKind = 5;

/// Bits of the game's physics state word. Those with no name are kept as given.
pub type SfStateFlags = u32;
/// It never moves, and others meet it as environment.
pub const SF_FLAG_STATIC: SfStateFlags = 0x1;
/// Touches are noticed but do not block.
pub const SF_FLAG_ETHEREAL: SfStateFlags = 0x4;
/// It gets collision events.
pub const SF_FLAG_REPORT_COLLISIONS: SfStateFlags = 0x8;
/// Those it touches get no event. With `SF_FLAG_ETHEREAL`, sweeps skip it altogether.
pub const SF_FLAG_IGNORE_COLLISIONS: SfStateFlags = 0x10;
/// It is not drawn.
pub const SF_FLAG_NO_DRAW: SfStateFlags = 0x20;
/// It stops at the first thing it hits, and nothing collides with it.
pub const SF_FLAG_MISSILE: SfStateFlags = 0x40;
/// It points along its motion.
pub const SF_FLAG_ALIGN_PATH: SfStateFlags = 0x100;
/// No effect of its own: clipping follows `SF_FLAG_MISSILE`.
pub const SF_FLAG_PATH_CLIPPED: SfStateFlags = 0x200;
/// It falls.
pub const SF_FLAG_GRAVITY: SfStateFlags = 0x400;
/// It is lit.
pub const SF_FLAG_LIGHTING: SfStateFlags = 0x800;
/// Its parts do not follow it, and it is registered in its own cell only.
pub const SF_FLAG_PARTICLE_EMITTER: SfStateFlags = 0x1000;
/// It neither animates nor integrates, but still blocks others.
pub const SF_FLAG_HIDDEN: SfStateFlags = 0x4000;
/// Others collide with its meshes. The engine sets this from the model.
pub const SF_FLAG_HAS_PHYSICS_BSP: SfStateFlags = 0x1_0000;
/// It stops dead instead of bouncing.
pub const SF_FLAG_INELASTIC: SfStateFlags = 0x2_0000;
/// A touch on it is reported as an environment hit.
pub const SF_FLAG_REPORT_AS_ENVIRONMENT: SfStateFlags = 0x20_0000;
/// It slides along a precipice instead of walking off.
pub const SF_FLAG_EDGE_SLIDE: SfStateFlags = 0x40_0000;
/// It keeps its gravity on the ground, and has little friction on slopes.
pub const SF_FLAG_SLEDDING: SfStateFlags = 0x80_0000;
/// It is never stepped.
pub const SF_FLAG_FROZEN: SfStateFlags = 0x100_0000;

/// Bits for what the engine has found of a body.
pub type SfBodyStatus = u32;
/// It is in a loaded cell.
pub const SF_BODY_IN_WORLD: SfBodyStatus = 0x1;
/// It waits for its landblock.
pub const SF_BODY_LOST: SfBodyStatus = 0x2;
/// It rests on something.
pub const SF_BODY_IN_CONTACT: SfBodyStatus = 0x4;
/// What it rests on is level enough to stand on.
pub const SF_BODY_ON_WALKABLE: SfBodyStatus = 0x8;
/// It rests on water. Retail says so too of a body on a sphere or a cylinder.
pub const SF_BODY_ON_WATER: SfBodyStatus = 0x10;
/// It is being stepped.
pub const SF_BODY_ACTIVE: SfBodyStatus = 0x20;
/// It is carrying out an order to move or turn.
pub const SF_BODY_HAS_ORDER: SfBodyStatus = 0x40;
/// It is charging a jump.
pub const SF_BODY_CHARGING: SfBodyStatus = 0x80;

/// A body as it is now.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfBodyState {
    /// Its handle.
    pub body: SfBody,
    /// The body that holds it, if any.
    pub holder: SfBody,
    /// The game's id of its object, or 0.
    pub object_id: u32,
    /// What sort of object that is.
    pub kind: SfBodyKind,
    /// What the engine has found of it.
    pub status: SfBodyStatus,
    /// Its state word.
    pub flags: SfStateFlags,
    /// Its size, as a multiple of its model's.
    pub scale: f32,
    /// The extent, from 0 to 1, of the jump that it is charging.
    pub jump_charge: f32,
    /// Where it is.
    pub position: SfPosition,
    /// Where to draw it between ticks.
    pub blended: SfPosition,
    /// Its physics velocity, which walking is no part of.
    pub velocity: SfVec3,
    /// How fast it really moved in its last step.
    pub achieved_velocity: SfVec3,
    /// Its spin, in radians a second.
    pub omega: SfVec3,
    /// What it rests on, or zero.
    pub contact_plane: SfPlane,
    /// Those of the latest updates that it has accepted.
    pub stamps: SfStamps,
    /// The id of the Setup or GfxObj that it was made from, or 0 for a model of your own.
    pub setup: u32,
    /// The normal of the wall that it leans on, or zero.
    pub sliding_normal: SfVec3,
}

unsafe impl Growable for SfBodyState {}

/// Reads each of many bodies, into as many states. If any handle is stale, nothing is written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_bodies_read(
    world: SfWorld,
    bodies: *const SfBody,
    body_count: usize,
    out: *mut SfBodyState,
    out_size: usize,
    capacity: usize,
) -> SfStatus {
    read_world(world, |Hosted { world, .. }| {
        let (bodies, out) = unsafe { bodies_and_room(bodies, body_count, out, out_size, capacity) }?;
        let bodies = bodies.map(|body| world.body(body.into())).collect::<Result<Vec<_>, _>>()?;
        let share = world.blend_share();
        out.fill(bodies.into_iter().map(|body| state(body, share)));
        Ok(())
    })
}

/// The same, but a stale handle gives a state of all zeros, whose `body` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_bodies_try_read(
    world: SfWorld,
    bodies: *const SfBody,
    body_count: usize,
    out: *mut SfBodyState,
    out_size: usize,
    capacity: usize,
) -> SfStatus {
    read_world(world, |Hosted { world, .. }| {
        let (bodies, out) = unsafe { bodies_and_room(bodies, body_count, out, out_size, capacity) }?;
        let share = world.blend_share();
        out.fill(bodies.map(|body| world.body(body.into()).map(|body| state(body, share)).unwrap_or_default()));
        Ok(())
    })
}

/// The handles are read as bytes, since a 32-bit caller may not align them as Rust does.
unsafe fn bodies_and_room(
    bodies: *const SfBody,
    count: usize,
    out: *mut SfBodyState,
    size: usize,
    capacity: usize,
) -> Outcome<(impl Iterator<Item = SfBody>, Out<SfBodyState>)> {
    if capacity < count {
        return Err(Failure(SF_TOO_SMALL, format!("there is room for {capacity} states of {count}")));
    }
    let (bodies, out) = unsafe { (items("bodies", bodies.cast(), count)?, Out::sized("out", out, size, capacity)?) };
    Ok((bodies.iter().copied().map(SfBody::from_ne_bytes), out))
}

/// Gives what a body is playing. It is all zeros if the body has no motion table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_body_motion(world: SfWorld, body: SfBody, out: *mut SfMotion) -> SfStatus {
    read_world(world, |hosted| {
        let out = unsafe { Out::one("out", out) }?;
        out.put(hosted.world.body(body.into())?.motion().map(Into::into).unwrap_or_default());
        Ok(())
    })
}

/// Gives whether a body hangs on a level floor that is not there, as one wedged in the air can. A teleport frees it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_body_on_invented_floor(world: SfWorld, body: SfBody, out: *mut SfBool) -> SfStatus {
    read_world(world, |hosted| {
        let out = unsafe { Out::one("out", out) }?;
        out.put(hosted.world.body(body.into())?.is_on_invented_floor().into());
        Ok(())
    })
}

/// Lists the frame of each part of a body, in the body's axes. To draw one, multiply its origin by the body's scale.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_body_pose(
    world: SfWorld,
    body: SfBody,
    out: *mut SfFrame,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    read_world(world, |hosted| {
        let pose: Vec<SfFrame> = hosted.world.body(body.into())?.pose().iter().map(|&frame| frame.into()).collect();
        unsafe { Out::many("out", out, capacity)?.give(&pose, count) }
    })
}

/// The same, blended between the frames of its animation, to draw at the body's `blended` position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_body_blended_pose(
    world: SfWorld,
    body: SfBody,
    out: *mut SfFrame,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    read_world(world, |Hosted { world, .. }| {
        let pose: Vec<SfFrame> = world.body(body.into())?.blended_pose(world.blend_share()).map(Into::into).collect();
        unsafe { Out::many("out", out, capacity)?.give(&pose, count) }
    })
}

/// Gives the body of a game object, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_body_find(world: SfWorld, object_id: u32, out: *mut SfBody) -> SfStatus {
    read_world(world, |hosted| {
        unsafe { Out::one("out", out) }?.put(hosted.world.find(object_id).map_or(0, u64::from));
        Ok(())
    })
}

/// Lists every body, in the order they are stepped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_bodies(
    world: SfWorld,
    out: *mut SfBody,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    read_world(world, |hosted| unsafe { Out::many("out", out, capacity)?.give(&handles(hosted.world.bodies()), count) })
}

pub(crate) const KINDS: Numbering<Kind> = Numbering {
    what: "kind of body",
    pairs: &[
        (SF_KIND_OBJECT, Kind::Object),
        (SF_KIND_PLAYER, Kind::Player),
        (SF_KIND_CREATURE, Kind::Creature),
        (SF_KIND_DOOR, Kind::Door),
        (SF_KIND_CONTAINER, Kind::Container),
        (SF_KIND_UNOWNED, Kind::Unowned),
    ],
};

pub(crate) fn handles<'a>(bodies: impl Iterator<Item = BodyRef<'a>>) -> Vec<SfBody> {
    bodies.map(|body| body.id().into()).collect()
}

fn state(body: BodyRef<'_>, share: f32) -> SfBodyState {
    SfBodyState {
        body: body.id().into(),
        holder: body.holder().map_or(0, u64::from),
        object_id: body.object(),
        kind: KINDS.number(body.kind()),
        status: bits([
            (body.presence() == Presence::InWorld, SF_BODY_IN_WORLD),
            (body.presence() == Presence::Lost, SF_BODY_LOST),
            (body.contact_plane().is_some(), SF_BODY_IN_CONTACT),
            (body.is_on_walkable(), SF_BODY_ON_WALKABLE),
            (body.is_on_water(), SF_BODY_ON_WATER),
            (body.is_active(), SF_BODY_ACTIVE),
            (body.has_order(), SF_BODY_HAS_ORDER),
            (body.jump_charge().is_some(), SF_BODY_CHARGING),
        ]),
        flags: body.flags().bits(),
        scale: body.scale(),
        jump_charge: body.jump_charge().unwrap_or_default(),
        position: body.position().into(),
        blended: body.blended(share).into(),
        velocity: body.velocity().into(),
        achieved_velocity: body.achieved_velocity().into(),
        omega: body.omega().into(),
        contact_plane: body.contact_plane().map(Into::into).unwrap_or_default(),
        stamps: body.stamps().into(),
        setup: body.model().def().source.map_or(0, |source| source.id),
        sliding_normal: body.sliding_normal().unwrap_or_default().into(),
    }
}
