//! Queries, which change nothing

use surefoot::observe::Obstacle;
use surefoot::{Position, Probe, Swept, World};

use crate::body::handles;
use crate::handle::{SfBody, SfWorld, read_world};
use crate::memory::{Growable, Out, read, read_sized};
use crate::numbering::nonzero;
use crate::status::{Outcome, SfStatus, no_such};
use crate::value::{SfBool, SfPosition, SfVec3};

/// What a query asks, and which of its fields count.
pub type SfQueryKind = u32;
/// A sphere of `radius` goes from `from` towards `to` until it touches anything but `body`.
pub const SF_QUERY_SPHERE: SfQueryKind = 1;
/// `body` goes from where it is towards `to`, stepping and sliding as it would.
pub const SF_QUERY_BODY: SfQueryKind = 2;
/// Where the camera of the player `body` ends up between the pivot `from` and the eye `to`. Only a position is given.
pub const SF_QUERY_CAMERA: SfQueryKind = 3;
/// The first surface within `depth` metres under `from`.
pub const SF_QUERY_FLOOR: SfQueryKind = 4;
/// The point `from`, with the cell that holds it. No cell holds a NaN.
pub const SF_QUERY_CELL: SfQueryKind = 5;

/// A question.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfQuery {
    pub kind: SfQueryKind,
    pub radius: f32,
    pub body: SfBody,
    pub from: SfPosition,
    pub to: SfPosition,
    pub depth: f32,
    /// Whether a sphere goes through creatures, as a line of sight does.
    pub ignores_creatures: SfBool,
}

/// What a query found.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfAnswer {
    /// The body that was touched, if any.
    pub body: SfBody,
    /// Where the sweep ended, or the point that was found.
    pub position: SfPosition,
    /// Of what was touched, or zero.
    pub normal: SfVec3,
    /// Whether a sweep touched something, or the floor or the cell was found.
    pub found: SfBool,
    /// Whether the floor that was found can be stood on.
    pub walkable: SfBool,
    /// Whether the sweep left the loaded cells.
    pub left_world: SfBool,
}

unsafe impl Growable for SfQuery {}
unsafe impl Growable for SfAnswer {}

/// Answers a question.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_query(
    world: SfWorld,
    query: *const SfQuery,
    query_size: usize,
    out: *mut SfAnswer,
    out_size: usize,
) -> SfStatus {
    read_world(world, |hosted| {
        let (query, out) = unsafe { (read_sized("query", query, query_size)?, Out::sized("out", out, out_size, 1)?) };
        out.put(answer(&hosted.world, query)?);
        Ok(())
    })
}

/// Lists the bodies whose origins are within `radius` of a point. Nothing is near a NaN.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_bodies_within(
    world: SfWorld,
    centre: *const SfPosition,
    radius: f32,
    out: *mut SfBody,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    read_world(world, |hosted| {
        let near = handles(hosted.world.bodies_within(unsafe { read("centre", centre) }?.into(), radius));
        unsafe { Out::many("out", out, capacity)?.give(&near, count) }
    })
}

fn body_of(obstacle: Obstacle) -> SfBody {
    if let Obstacle::Body(body) = obstacle { body.into() } else { 0 }
}

fn swept(swept: Swept) -> SfAnswer {
    SfAnswer {
        body: swept.obstacle.map_or(0, body_of),
        position: swept.position.into(),
        normal: swept.normal.map(Into::into).unwrap_or_default(),
        found: swept.obstacle.is_some().into(),
        walkable: 0,
        left_world: swept.left_world.into(),
    }
}

fn answer(world: &World, query: SfQuery) -> Outcome<SfAnswer> {
    let (body, from, to) = (query.body, Position::from(query.from), Position::from(query.to));
    let nothing = SfAnswer::default();
    let found_at = |position: Position| SfAnswer { position: position.into(), found: 1, ..nothing };
    Ok(match query.kind {
        SF_QUERY_SPHERE => {
            let mut probe = Probe::new(query.radius);
            (probe.ignore, probe.hits_creatures) = (nonzero(body).map(Into::into), query.ignores_creatures == 0);
            swept(world.sweep_sphere(probe, from, to)?)
        }
        SF_QUERY_BODY => swept(world.sweep_body(body.into(), to)?),
        SF_QUERY_CAMERA => SfAnswer { position: world.sweep_camera(body.into(), from, to)?.into(), ..nothing },
        SF_QUERY_FLOOR => world.floor_under(from, query.depth)?.map_or(nothing, |floor| SfAnswer {
            body: body_of(floor.obstacle),
            normal: floor.plane.normal.into(),
            walkable: floor.is_walkable.into(),
            ..found_at(floor.position)
        }),
        SF_QUERY_CELL => world.find_cell(from).map_or(nothing, found_at),
        other => return Err(no_such("kind of query", other)),
    })
}
