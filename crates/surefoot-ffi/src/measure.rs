//! What a server's game rules ask

use surefoot::geometry::Hook;
use surefoot::observe::Obstacle;
use surefoot::{CellId, Error, Fit, MotionCommand, MotionRefusal, Slot, SweepShape, Trajectory};

use crate::body::handles;
use crate::handle::{SfBody, SfWorld, read_world};
use crate::memory::{Growable, Out, read, read_sized};
use crate::motion::{SfMotionCommand, motion_command};
use crate::spawn::{SfBodyDef, shaped};
use crate::status::SfStatus;
use crate::value::{SfBool, SfPosition, SfVec3};

/// A body's size and pace, at its scale and in its present stance.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfMeasures {
    /// For ranges: collisions use its spheres.
    pub radius: f32,
    /// For ranges too.
    pub height: f32,
    /// In m/s, or 0 with no motion table.
    pub walk_speed: f32,
    /// In m/s, at the run rate of its skills.
    pub run_speed: f32,
    /// In degrees a second. At a run it turns half as fast again.
    pub turn_speed: f32,
    /// Whether an action, or the passage into a stance or a looping motion, has yet to finish.
    pub is_animating: SfBool,
}

unsafe impl Growable for SfMeasures {}

/// Measures a body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_body_measure(
    world: SfWorld,
    body: SfBody,
    out: *mut SfMeasures,
    out_size: usize,
) -> SfStatus {
    read_world(world, |hosted| {
        let (body, out) = (hosted.world.body(body.into())?, unsafe { Out::sized("out", out, out_size, 1) }?);
        let speeds = body.speeds();
        out.put(SfMeasures {
            radius: body.radius(),
            height: body.height(),
            walk_speed: speeds.walk,
            run_speed: speeds.run,
            turn_speed: speeds.turn,
            is_animating: body.is_animating().into(),
        });
        Ok(())
    })
}

/// Gives the gap between two bodies taken as cylinders, negative if they overlap: the game's measure of range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_bodies_distance(world: SfWorld, body: SfBody, other: SfBody, out: *mut f32) -> SfStatus {
    read_world(world, |hosted| {
        let distance = hosted.world.body(body.into())?.cylinder_distance(hosted.world.body(other.into())?);
        unsafe { Out::one("out", out) }.map(|out| out.put(distance))
    })
}

/// Gives whether the first body's spheres overlap the second, or are within 2 cm of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_bodies_touch(world: SfWorld, body: SfBody, other: SfBody, out: *mut SfBool) -> SfStatus {
    read_world(world, |hosted| {
        let touch = hosted.world.are_touching(body.into(), other.into())?;
        unsafe { Out::one("out", out) }.map(|out| out.put(touch.into()))
    })
}

/// A hook that a motion will fire.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfTimedHook {
    /// From the motion's start.
    pub seconds: f32,
    /// Its type, as the game numbers it: 3 is an attack, and 6 turns a door ethereal or solid.
    pub kind: u32,
    /// Its data, padded with zeros.
    pub words: [u32; 10],
}

/// Gives the `seconds` that a motion would take a body, and lists its hooks, without playing it. With no `style` it
/// starts from what the body is doing, and otherwise from standing in that stance. SF_REFUSED if it has no such motion.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_body_time_motion(
    world: SfWorld,
    body: SfBody,
    style: SfMotionCommand,
    motion: SfMotionCommand,
    speed: f32,
    seconds: *mut f32,
    out: *mut SfTimedHook,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    read_world(world, |hosted| {
        let (body, seconds) = (hosted.world.body(body.into())?, unsafe { Out::one("seconds", seconds) }?);
        let timing = motion_command(motion).map(|command| Slot::new(command, speed)).and_then(|motion| {
            match motion_command(style) {
                Some(style) => body.motion_table()?.timing(style, Slot::new(MotionCommand::READY, 1.0), motion),
                None => body.timing(motion),
            }
        });
        let timing = timing.ok_or(Error::Refused(MotionRefusal::NoSuchMotion))?;
        let hooks: Vec<_> = timing.hooks.into_iter().map(timed).collect();
        seconds.put(timing.seconds);
        unsafe { Out::many("out", out, capacity)?.give(&hooks, count) }
    })
}

/// What keeps a body from a place.
pub type SfObstacle = u32;
/// Nothing: it fits.
pub const SF_OBSTACLE_NONE: SfObstacle = 0;
/// No loaded cell holds the place: it is in solid rock, or its block is not loaded.
pub const SF_OBSTACLE_NO_CELL: SfObstacle = 1;
/// The ground.
pub const SF_OBSTACLE_TERRAIN: SfObstacle = 2;
/// The walls of a room or a building.
pub const SF_OBSTACLE_WALL: SfObstacle = 3;
/// A cell's barrier.
pub const SF_OBSTACLE_BARRIER: SfObstacle = 4;
/// A fixed object.
pub const SF_OBSTACLE_FIXED: SfObstacle = 5;
/// Another body.
pub const SF_OBSTACLE_BODY: SfObstacle = 6;

/// Whether a body fits at a place.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfFit {
    /// The body in the way, if any.
    pub body: SfBody,
    /// What is in the way.
    pub obstacle: SfObstacle,
    /// If nothing is, the place in the cell that holds it.
    pub position: SfPosition,
    pub unused: u32,
}

unsafe impl Growable for SfFit {}

/// Asks whether a body would fit just where a position says, whichever of its landblock's cells that names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_body_fit(
    world: SfWorld,
    body: SfBody,
    at: *const SfPosition,
    out: *mut SfFit,
    out_size: usize,
) -> SfStatus {
    read_world(world, |hosted| {
        let (at, out) = unsafe { (read("at", at)?, Out::sized("out", out, out_size, 1)?) };
        out.put(hosted.world.fit(&hosted.world.sweep_start(body.into())?.0, at.into())?.into());
        Ok(())
    })
}

/// The same for a body that is yet to be spawned, by its model, scale, flags and position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_fit(
    world: SfWorld,
    def: *const SfBodyDef,
    def_size: usize,
    out: *mut SfFit,
    out_size: usize,
) -> SfStatus {
    read_world(world, |hosted| {
        let (def, out) = unsafe { (read_sized("def", def, def_size)?, Out::sized("out", out, out_size, 1)?) };
        let mut shape = SweepShape::of_model(&shaped(&def, hosted)?.model, def.scale);
        shape.flags = surefoot::StateFlags::from_bits_retain(def.flags);
        out.put(hosted.world.fit(&shape, def.position.into())?.into());
        Ok(())
    })
}

/// Lists the loaded cells that may be seen from one, itself included. From outdoors they are those of 3 by 3 blocks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_visible_cells(
    world: SfWorld,
    cell: u32,
    out: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    read_world(world, |hosted| {
        let cells: Vec<_> = hosted.world.visible_cells(CellId(cell)).into_iter().map(|cell| cell.0).collect();
        unsafe { Out::many("out", out, capacity)?.give(&cells, count) }
    })
}

/// Lists the bodies that reach into those cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_visible_bodies(
    world: SfWorld,
    cell: u32,
    out: *mut SfBody,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    read_world(world, |hosted| unsafe {
        Out::many("out", out, capacity)?.give(&handles(hosted.world.visible_bodies(CellId(cell))), count)
    })
}

/// The terrain at a point of the map, whatever is built on it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfGround {
    /// Whether there is any, in a loaded block.
    pub found: SfBool,
    /// Over water it is that of the surface.
    pub height: f32,
    /// Of its slope.
    pub normal: SfVec3,
    /// How far below that a body stands: 0 on dry land.
    pub water_depth: f32,
    /// Whether the whole block is water, so that nothing may walk into it.
    pub is_sea: SfBool,
    /// Whether the block that the point's cell names is a dungeon and nothing else.
    pub is_dungeon: SfBool,
}

unsafe impl Growable for SfGround {}

/// Gives the terrain over or under a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_ground(
    world: SfWorld,
    at: *const SfPosition,
    out: *mut SfGround,
    out_size: usize,
) -> SfStatus {
    read_world(world, |hosted| {
        let (at, out) = unsafe { (surefoot::Position::from(read("at", at)?), Out::sized("out", out, out_size, 1)?) };
        let is_dungeon = hosted.world.block(at.cell.block()).is_some_and(|block| block.is_dungeon()).into();
        out.put(hosted.world.ground_at(at).map_or(SfGround { is_dungeon, ..SfGround::default() }, |ground| SfGround {
            found: 1,
            height: ground.height,
            normal: ground.normal.into(),
            water_depth: ground.water_depth,
            is_sea: ground.is_sea.into(),
            is_dungeon,
        }));
        Ok(())
    })
}

/// A shot that hits, if nothing is in the way.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SfLaunch {
    /// It is false if the target outruns the missile, or the speed cap would spoil the shot.
    pub found: SfBool,
    /// In the world's axes.
    pub velocity: SfVec3,
    /// The time of flight.
    pub seconds: f32,
}

unsafe impl Growable for SfLaunch {}

/// Aims a missile at a target that keeps its velocity. If it `arcs` it has gravity, and `speed` is its level speed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_world_aim(
    world: SfWorld,
    from: *const SfPosition,
    target: *const SfPosition,
    target_velocity: *const SfVec3,
    speed: f32,
    arcs: SfBool,
    out: *mut SfLaunch,
    out_size: usize,
) -> SfStatus {
    read_world(world, |hosted| {
        let (from, target) = unsafe { (read("from", from)?, read("target", target)?) };
        let (velocity, out) =
            unsafe { (read("target_velocity", target_velocity)?, Out::sized("out", out, out_size, 1)?) };
        let trajectory = if arcs == 0 { Trajectory::Flat } else { Trajectory::Arc };
        let launch = hosted.world.aim(from.into(), target.into(), velocity.into(), speed, trajectory)?;
        out.put(
            launch
                .map(|it| SfLaunch { found: 1, velocity: it.velocity.into(), seconds: it.seconds })
                .unwrap_or_default(),
        );
        Ok(())
    })
}

/// The engine's own hooks are given the numbers and data that they have in the game's files (D15.3).
fn timed((seconds, hook): (f32, Hook)) -> SfTimedHook {
    let (kind, [a, b, c]) = match hook {
        Hook::Host { kind, words } => return SfTimedHook { seconds, kind, words },
        Hook::Ethereal(is_ethereal) => (6, [is_ethereal.into(), 0, 0]),
        Hook::Scale { to, seconds } => (12, [to, seconds, 0.0].map(f32::to_bits)),
        Hook::Spin(omega) => (22, [omega.x, omega.y, omega.z].map(f32::to_bits)),
        _ => (0, [0; 3]),
    };
    SfTimedHook { seconds, kind, words: [a, b, c, 0, 0, 0, 0, 0, 0, 0] }
}

impl From<Fit> for SfFit {
    fn from(fit: Fit) -> Self {
        let by = |obstacle| Self { obstacle, ..Self::default() };
        match fit {
            Fit::Clear(position) => Self { position: position.into(), ..by(SF_OBSTACLE_NONE) },
            Fit::Blocked(Obstacle::Terrain(_)) => by(SF_OBSTACLE_TERRAIN),
            Fit::Blocked(Obstacle::Barrier(_)) => by(SF_OBSTACLE_BARRIER),
            Fit::Blocked(Obstacle::Fixed(..)) => by(SF_OBSTACLE_FIXED),
            Fit::Blocked(Obstacle::Body(body)) => Self { body: body.into(), ..by(SF_OBSTACLE_BODY) },
            Fit::Blocked(_) => by(SF_OBSTACLE_WALL),
            _ => by(SF_OBSTACLE_NO_CELL),
        }
    }
}
