//! One sweep as another engine logged it, from either format.

use surefoot::geometry::Sphere;
use surefoot::{CellId, Plane, Position, Quat, StateFlags, SweepShape, SweepState, Vec3};

use crate::format::document::{Fields, Node, Parsed};
use crate::format::resolve::Call;
use crate::format::scenario::values::{bounded, cell, data_id, vector};

/// Every point is in one frame, which is that of the start's landblock once [`Logged::move_origin`] has been called.
#[derive(Clone, Copy, Debug)]
pub(super) struct Logged {
    pub tick: u64,
    pub body: u32,
    pub shape: SweepShape,
    pub start: SweepState,
    pub ground: Ground,
    pub target: Position,
    pub end: Vec3,
    pub end_cell: CellId,
    /// The collision normal that it gave, if it gave one.
    pub normal: Option<Vec3>,
    /// Whether it is known to have left a sliding normal.
    pub ends_sliding: bool,
    /// Whether the contact plane is in the common frame too, and not in that of its own cell.
    is_plane_in_frame: bool,
}

/// What a record says of the ground, beyond its contact plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ground {
    /// The plane, or the want of one, is all.
    AsLogged,
    /// It stands, on a plane that the record has no place for.
    Unlogged,
    /// Its flags say that it has contact, but it has no plane.
    WithoutPlane,
}

const KEYS: &[&str] = &[
    "tick",
    "body",
    "cell",
    "start",
    "target",
    "end",
    "end_cell",
    "contact_plane",
    "sliding_normal",
    "velocity",
    "on_walkable",
    "on_water",
    "contact_cell",
    "stationary",
    "spheres",
    "step_up",
    "step_down",
    "flags",
    "rotation",
    "target_rotation",
    "free_heading",
    "collision_normal",
];

/// The human's, which a line need not repeat.
const HUMAN: [Sphere; 2] = [
    Sphere { centre: Vec3::new(0.0, 0.0, 0.475), radius: 0.48 },
    Sphere { centre: Vec3::new(0.0, 0.0, 1.35), radius: 0.48 },
];
const HUMAN_STEPS: (f32, f32) = (0.6, 1.5);

/// OpenAC's mover flags.
const VIEWER: u32 = 0x4;
const PATH_CLIPPED: u32 = 0x8;
const FREE_ROTATE: u32 = 0x10;
const EDGE_SLIDE: u32 = 0x200;

fn four(node: Node, form: &str) -> Parsed<[f32; 4]> {
    let numbers = node.list(Node::finite)?;
    numbers[..].try_into().map_err(|_| node.fault(format!("expected four numbers, {form}, found {}", numbers.len())))
}

fn spheres(node: Node) -> Parsed<(Sphere, Option<Sphere>)> {
    let all = node.list(|it| four(it, "[x, y, z, radius]").map(|[x, y, z, radius]| Sphere::new([x, y, z], radius)))?;
    Ok((*all.first().ok_or_else(|| node.fault("expected at least one sphere"))?, all.get(1).copied()))
}

fn shape(fields: &Fields) -> Parsed<SweepShape> {
    let (foot, head) = fields.optional("spheres", spheres)?.unwrap_or((HUMAN[0], Some(HUMAN[1])));
    let mut shape = SweepShape::new(foot);
    shape.head = head;
    shape.step_up = fields.optional("step_up", bounded)?.unwrap_or(HUMAN_STEPS.0);
    shape.step_down = fields.optional("step_down", bounded)?.unwrap_or(HUMAN_STEPS.1);
    shape.flags = fields.optional("flags", data_id)?.map_or(shape.flags, StateFlags::from_bits_retain);
    shape.free_heading = fields.optional("free_heading", Node::boolean)?.unwrap_or_default();
    Ok(shape)
}

impl Logged {
    /// A line of a sweep log. `number` stands for a tick that it does not give.
    pub fn of_line(root: Node, number: u64, floor_limit: f32) -> Parsed<Self> {
        let fields = Fields::of(root)?;
        fields.allow(KEYS.iter().copied(), |_| None)?;
        let rotation = |key| fields.optional(key, |node| four(node, "[w, x, y, z]").map(Quat::from));
        let mut position = Position::new(fields.required("cell", cell)?, fields.required("start", vector)?);
        position.rotation = rotation("rotation")?.unwrap_or(position.rotation);
        let (origin, rotation) = (fields.required("target", vector)?, rotation("target_rotation")?);

        let mut start = SweepState::new(position);
        start.contact_plane =
            fields.optional("contact_plane", |node| four(node, "[nx, ny, nz, d]").map(Plane::from))?;
        start.contact_cell = fields.optional("contact_cell", cell)?.unwrap_or(position.cell);
        start.on_water = fields.optional("on_water", Node::boolean)?.unwrap_or_default();
        let is_level = start.contact_plane.is_some_and(|plane| plane.normal.z >= floor_limit);
        start.on_walkable = fields.optional("on_walkable", Node::boolean)?.unwrap_or(is_level);
        start.velocity = fields.optional("velocity", vector)?.unwrap_or_default();
        start.sliding_normal = fields.optional("sliding_normal", vector)?;
        start.stationary = fields.optional("stationary", |node| node.whole(0))?.unwrap_or_default().min(2) as u8;

        let end_cell = fields.required("end_cell", cell)?;
        Ok(Self {
            tick: fields.optional("tick", |node| node.whole(0))?.map_or(number, u64::from),
            body: fields.optional("body", data_id)?.unwrap_or_default(),
            shape: shape(&fields)?,
            start,
            ground: if start.on_walkable && start.contact_plane.is_none() {
                Ground::WithoutPlane
            } else {
                Ground::AsLogged
            },
            target: Position { origin, rotation: rotation.unwrap_or(position.rotation), ..position },
            end: fields.required("end", vector)? + position.cell.block().offset_to(end_cell.block()),
            end_cell,
            normal: fields.optional("collision_normal", vector)?,
            ends_sliding: false,
            is_plane_in_frame: false,
        })
    }

    /// One of OpenAC's records, or else the key that it lacks. Its spheres are on its axis, so it is not turned.
    pub fn of_call(Call { tick, input, body_before, result, body_after }: &Call) -> Result<Self, &'static str> {
        let (radius, flags) = (input.sphere_radius, input.mover_flags.ok_or("moverFlags")?);
        let on_axis = |height| Sphere::new([0.0, 0.0, height], radius);
        let (mut shape, height) = (SweepShape::new(on_axis(radius)), input.sphere_height.ok_or("sphereHeight")?);
        shape.head = (height > 0.0).then(|| on_axis(height - radius));
        shape.step_up = input.step_up_height.ok_or("stepUpHeight")?;
        shape.step_down = input.step_down_height.ok_or("stepDownHeight")?;
        (shape.is_camera, shape.free_heading) = (flags & VIEWER != 0, flags & FREE_ROTATE != 0);
        shape.flags = body_before.as_ref().map_or(shape.flags, |body| StateFlags::from_bits_retain(body.state));
        shape.flags.set(StateFlags::EDGE_SLIDE, flags & EDGE_SLIDE != 0);
        if flags & PATH_CLIPPED != 0 && !shape.is_camera {
            shape.flags |= StateFlags::MISSILE;
        }

        let mut start = SweepState::new(Position::new(input.cell_id, input.current_pos));
        let mut ground = if input.is_on_ground == Some(true) { Ground::Unlogged } else { Ground::AsLogged };
        if let Some(body) = body_before {
            let transient = body.transient_state;
            if body.contact_plane_valid.ok_or("contactPlaneValid")? && transient.contact() {
                let plane = body.contact_plane.ok_or("contactPlane")?;
                start.contact_plane = Some(Plane { normal: plane.normal.into(), d: plane.d });
            }
            let claims_ground = transient.contact() || transient.on_walkable();
            ground =
                if claims_ground && start.contact_plane.is_none() { Ground::WithoutPlane } else { Ground::AsLogged };
            start.contact_cell = body.contact_plane_cell_id.filter(|cell| cell.is_valid()).unwrap_or(input.cell_id);
            start.on_water = body.contact_plane_is_water == Some(true);
            (start.on_walkable, start.stationary) = (transient.on_walkable(), transient.stationary());
            start.sliding_normal = body.sliding_normal();
            // OpenAC's velocity includes the run, which is level, and is no take-off even downhill (S2.2).
            let velocity = Vec3::from(body.velocity);
            start.velocity = if start.on_walkable && velocity.z == 0.0 { Vec3::ZERO } else { velocity };
        }
        Ok(Self {
            tick: *tick,
            body: input.moving_entity_id,
            shape,
            start,
            ground,
            target: Position::new(input.cell_id, input.target_pos),
            end: result.position.into(),
            end_cell: result.cell_id.ok_or("result.cellId")?,
            normal: result.collision_normal(),
            ends_sliding: body_after.as_ref().and_then(|body| body.transient_state).is_some_and(|it| it.sliding()),
            is_plane_in_frame: true,
        })
    }

    /// Puts the frame's origin at the corner of the start's landblock.
    pub fn move_origin(&mut self, corner: Vec3) {
        self.start.position.origin -= corner;
        self.target.origin -= corner;
        self.end -= corner;
        let its_corner = corner + self.start.position.cell.block().offset_to(self.start.contact_cell.block());
        if let Some(plane) = self.start.contact_plane.as_mut().filter(|_| self.is_plane_in_frame) {
            plane.d += plane.normal.dot(its_corner);
        }
    }

    /// Where it ended, in the space of its own cell's landblock.
    pub fn end(&self) -> Position {
        Position::new(self.end_cell, self.end + self.end_cell.block().offset_to(self.start.position.cell.block()))
    }
}
