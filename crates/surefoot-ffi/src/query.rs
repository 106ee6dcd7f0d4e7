//! Questions that change nothing.

use surefoot::observe::Obstacle;
use surefoot::{Position, Probe, Swept, World};

use crate::handle::{SfBody, SfWorld, with_world};
use crate::memory::{check_size, give, place, read, read_sized};
use crate::status::{Outcome, SfStatus, bad_argument};
use crate::value::{SfPosition, SfVec3, bits};

/// A sphere of radius `value` goes from `from` towards `to` until it touches anything but `body`.
pub const SF_QUERY_SPHERE: u32 = 1;
/// The same, through creatures.
pub const SF_QUERY_SIGHT: u32 = 2;
/// `body` goes from where it is towards `to`, stepping and sliding as it would.
pub const SF_QUERY_BODY: u32 = 3;
/// Where the camera of the player `body` ends up between the pivot `from` and the eye `to`. It sets no status.
pub const SF_QUERY_CAMERA: u32 = 4;
/// The first surface within `value` metres under `from`.
pub const SF_QUERY_FLOOR: u32 = 5;
/// The point `from`, with the cell that holds it.
pub const SF_QUERY_CELL: u32 = 6;

/// A question. Each kind says which fields it reads.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfQuery {
    pub size: u32,
    /// An `SF_QUERY_`.
    pub kind: u32,
    pub body: SfBody,
    pub value: f32,
    pub from: SfPosition,
    pub to: SfPosition,
}

/// A sweep touched something, or the floor or the cell was found.
pub const SF_ANSWER_FOUND: u32 = 1;
/// The floor can be stood on.
pub const SF_ANSWER_WALKABLE: u32 = 2;
/// The sweep left the loaded cells.
pub const SF_ANSWER_LEFT_WORLD: u32 = 4;

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfAnswer {
    /// The body that was touched, or 0.
    pub body: SfBody,
    /// `SF_ANSWER_` bits.
    pub status: u32,
    pub position: SfPosition,
    /// Of what was touched, or zero.
    pub normal: SfVec3,
}

fn body_of(obstacle: Obstacle) -> SfBody {
    if let Obstacle::Body(body) = obstacle { body.into() } else { 0 }
}

fn swept(swept: Swept) -> SfAnswer {
    SfAnswer {
        body: swept.obstacle.map_or(0, body_of),
        status: bits([(swept.obstacle.is_some(), SF_ANSWER_FOUND), (swept.left_world, SF_ANSWER_LEFT_WORLD)]),
        position: swept.position.into(),
        normal: swept.normal.map(Into::into).unwrap_or_default(),
    }
}

fn answer(world: &World, SfQuery { kind, body, value, from, to, .. }: SfQuery) -> Outcome<SfAnswer> {
    let (from, to, nothing) = (Position::from(from), Position::from(to), SfAnswer::default());
    Ok(match kind {
        SF_QUERY_SPHERE | SF_QUERY_SIGHT => {
            let mut probe = Probe::new(value);
            (probe.ignore, probe.hits_creatures) = ((body != 0).then(|| body.into()), kind == SF_QUERY_SPHERE);
            swept(world.sweep_sphere(probe, from, to)?)
        }
        SF_QUERY_BODY => swept(world.sweep_body(body.into(), to)?),
        SF_QUERY_CAMERA => SfAnswer { position: world.sweep_camera(body.into(), from, to)?.into(), ..nothing },
        SF_QUERY_FLOOR => world.floor_under(from, value)?.map_or(nothing, |floor| SfAnswer {
            body: body_of(floor.obstacle),
            status: SF_ANSWER_FOUND | bits([(floor.is_walkable, SF_ANSWER_WALKABLE)]),
            position: floor.position.into(),
            normal: floor.plane.normal.into(),
        }),
        SF_QUERY_CELL => world.find_cell(from).map_or(nothing, |at| SfAnswer {
            status: SF_ANSWER_FOUND,
            position: at.into(),
            ..nothing
        }),
        _ => return Err(bad_argument(format!("there is no kind of query {kind}"))),
    })
}

/// Answers a question.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_query(
    world: SfWorld,
    query: *const SfQuery,
    out: *mut SfAnswer,
    item_size: usize,
) -> SfStatus {
    with_world(world, |hosted| {
        check_size::<SfAnswer>("out", item_size)?;
        let (query, out) = unsafe { (read_sized("query", query)?, place("out", out)?) };
        out.write(answer(&hosted.world, query)?);
        Ok(())
    })
}

/// Lists the bodies whose origins are within `radius` of a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_bodies_within(
    world: SfWorld,
    centre: *const SfPosition,
    radius: f32,
    out: *mut SfBody,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    with_world(world, |hosted| {
        let near = hosted.world.bodies_within(unsafe { read("centre", centre) }?.into(), radius);
        unsafe { give(&near.map(|body| body.id().into()).collect::<Vec<SfBody>>(), out, capacity, count) }
    })
}
