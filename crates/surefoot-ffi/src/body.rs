//! Making bodies and reading them.

use surefoot::geometry::{Model, ModelDef};
use surefoot::{Assets, BodyDef, BodyRef, Kind, Presence};

use crate::handle::{SfBody, SfWorld, with_world};
use crate::memory::{check_size, give, items, place, places, read_sized};
use crate::status::{SfStatus, bad_argument, bad_data};
use crate::value::{SfPlane, SfPosition, SfVec3, bits};

pub const SF_KIND_OBJECT: u32 = 0;
pub const SF_KIND_PLAYER: u32 = 1;
pub const SF_KIND_CREATURE: u32 = 2;
pub const SF_KIND_DOOR: u32 = 3;
pub const SF_KIND_CONTAINER: u32 = 4;

/// A body to spawn. Commands set the rest.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfBodyDef {
    pub size: u32,
    /// An `SF_KIND_`.
    pub kind: u32,
    /// A Setup or GfxObj id, or 0 for an upright walker of `radius` and `height`.
    pub model: u32,
    /// 0 for the one that the Setup names.
    pub motion_table: u32,
    /// The game's id of the object, by which server updates find it.
    pub object: u32,
    pub radius: f32,
    pub height: f32,
    /// 0 for 1.
    pub scale: f32,
    /// With a cell of 0, the body starts out of the world.
    pub position: SfPosition,
    /// Which life of the object it is.
    pub instance: u16,
}

pub const SF_BODY_IN_WORLD: u32 = 1;
/// It waits for its landblock.
pub const SF_BODY_LOST: u32 = 2;
pub const SF_BODY_IN_CONTACT: u32 = 4;
pub const SF_BODY_ON_WALKABLE: u32 = 8;
pub const SF_BODY_ON_WATER: u32 = 16;
pub const SF_BODY_ACTIVE: u32 = 32;
pub const SF_BODY_HAS_ORDER: u32 = 64;

/// A body as it is now.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfBodyState {
    pub body: SfBody,
    pub object: u32,
    /// `SF_BODY_` bits.
    pub status: u32,
    /// The game's physics state word.
    pub flags: u32,
    pub heading: f32,
    pub position: SfPosition,
    /// Where to draw it between the steps of `sf_world_advance`.
    pub blended: SfPosition,
    /// Its physics velocity, which walking is no part of.
    pub velocity: SfVec3,
    /// How fast it really moved in its last step.
    pub achieved_velocity: SfVec3,
    /// Zero unless it is in contact.
    pub contact_plane: SfPlane,
}

fn state(body: BodyRef<'_>, share: f32) -> SfBodyState {
    SfBodyState {
        body: body.id().into(),
        object: body.object(),
        status: bits([
            (body.presence() == Presence::InWorld, SF_BODY_IN_WORLD),
            (body.presence() == Presence::Lost, SF_BODY_LOST),
            (body.contact_plane().is_some(), SF_BODY_IN_CONTACT),
            (body.is_on_walkable(), SF_BODY_ON_WALKABLE),
            (body.is_on_water(), SF_BODY_ON_WATER),
            (body.is_active(), SF_BODY_ACTIVE),
            (body.has_order(), SF_BODY_HAS_ORDER),
        ]),
        flags: body.flags().bits(),
        heading: body.position().heading(),
        position: body.position().into(),
        blended: body.blended(share).into(),
        velocity: body.velocity().into(),
        achieved_velocity: body.achieved_velocity().into(),
        contact_plane: body.contact_plane().map(Into::into).unwrap_or_default(),
    }
}

/// Makes a body, in place of any with its `object`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_body_spawn(world: SfWorld, def: *const SfBodyDef, out: *mut SfBody) -> SfStatus {
    with_world(world, |hosted| {
        let (given, out) = unsafe { (read_sized("def", def)?, place("out", out)?) };
        let kind = match given.kind {
            SF_KIND_OBJECT => Kind::Object,
            SF_KIND_PLAYER => Kind::Player,
            SF_KIND_CREATURE => Kind::Creature,
            SF_KIND_DOOR => Kind::Door,
            SF_KIND_CONTAINER => Kind::Container,
            other => return Err(bad_argument(format!("there is no kind of body {other}"))),
        };
        let mut def = match given.model {
            0 if given.radius > 0.0 && given.height > 0.0 => {
                BodyDef::new(kind, Model::new(ModelDef::walker(given.radius, given.height)).map_err(bad_argument)?)
            }
            0 => return Err(bad_argument("a body needs a model, or a radius and a height above 0")),
            model => BodyDef::load(&hosted.dats()?, kind, model).map_err(bad_data)?,
        };
        if given.motion_table != 0 {
            let table = Assets::motion_table(&hosted.dats()?, given.motion_table).map_err(bad_data)?;
            let missing = || bad_data(format!("there is no motion table 0x{:08X}", given.motion_table));
            def.motion_table = Some(table.ok_or_else(missing)?);
        }
        if given.scale != 0.0 {
            def.scale = given.scale;
        }
        def.position = (given.position.cell != 0).then(|| given.position.into());
        def.stamps.instance = given.instance;
        out.write(hosted.world.spawn(def.for_object(given.object))?.into());
        Ok(())
    })
}

/// Removes a body. Its handle is stale from now on.
#[unsafe(no_mangle)]
pub extern "C" fn sf_body_remove(world: SfWorld, body: SfBody) -> SfStatus {
    with_world(world, |hosted| Ok(hosted.world.remove(body.into())?))
}

/// The body of a game object, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_body_find(world: SfWorld, object: u32, out: *mut SfBody) -> SfStatus {
    with_world(world, |hosted| {
        unsafe { place("out", out) }?.write(hosted.world.find(object).map_or(0, u64::from));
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
    with_world(world, |hosted| {
        let all: Vec<SfBody> = hosted.world.bodies().map(|body| body.id().into()).collect();
        unsafe { give(&all, out, capacity, count) }
    })
}

/// Reads `count` bodies into as many states. If any handle is stale, nothing is written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_bodies_read(
    world: SfWorld,
    bodies: *const SfBody,
    count: usize,
    out: *mut SfBodyState,
    item_size: usize,
) -> SfStatus {
    with_world(world, |hosted| {
        check_size::<SfBodyState>("out", item_size)?;
        let (bodies, out) = unsafe { (items("bodies", bodies, count)?, places("out", out, count)?) };
        let (world, share) = (&hosted.world, hosted.world.blend_share());
        bodies.iter().try_for_each(|&body| world.body(body.into()).map(drop))?;
        for (place, &body) in out.iter_mut().zip(bodies) {
            place.write(state(world.body(body.into())?, share));
        }
        Ok(())
    })
}
