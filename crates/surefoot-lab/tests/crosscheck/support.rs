use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::{Value, json};
use surefoot::{Position, StateFlags, SweepShape, SweepState, Vec3};
use surefoot_dat::Dats;
use surefoot_lab::crosscheck::{Crosscheck, Verdict};

pub static DATS: LazyLock<Dats> = LazyLock::new(surefoot_dat::embedded);

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn verdicts(records: &[Value], tolerance: f32) -> Vec<Verdict> {
    let text: String = records.iter().map(|record| format!("{record}\n")).collect();
    Crosscheck::new(text.as_bytes(), "log", &*DATS, tolerance).unwrap().map(Result::unwrap).collect()
}

/// One sweep, as the engine that made it knows it.
#[derive(Clone, Copy)]
pub struct Made {
    pub tick: u32,
    pub shape: SweepShape,
    pub start: SweepState,
    pub target: Position,
    pub end: Position,
}

impl Made {
    pub fn line(&self) -> Value {
        let Self { tick, shape, start, target, end } = self;
        let spheres: Vec<_> = [shape.foot]
            .iter()
            .chain(&shape.head)
            .map(|it| [it.centre.x, it.centre.y, it.centre.z, it.radius])
            .collect();
        json!({
            "tick": tick, "body": shape.body.map(|id| u64::from(id) as u32),
            "cell": start.position.cell, "start": start.position.origin, "rotation": start.position.rotation,
            "target": target.origin, "target_rotation": target.rotation, "end_cell": end.cell, "end": end.origin,
            "contact_plane": start.contact_plane, "contact_cell": start.contact_cell, "on_water": start.on_water,
            "on_walkable": start.on_walkable, "sliding_normal": start.sliding_normal, "velocity": start.velocity,
            "stationary": start.stationary, "spheres": spheres, "step_up": shape.step_up, "step_down": shape.step_down,
            "flags": shape.flags, "free_heading": shape.free_heading,
        })
    }

    /// As OpenAC writes it, with the start's landblock at `corner`. The spheres must be ones that it can state.
    pub fn call(&self, corner: Vec3) -> Value {
        let Self { tick, shape, start, target, end } = self;
        let vector = |Vec3 { x, y, z }| json!({"x": x, "y": y, "z": z});
        let point = |at: &Position| vector(corner + start.position.origin + start.position.offset_to(at));
        let plane = start.contact_plane.unwrap_or([0.0; 4].into());
        let plane_corner = corner + start.position.cell.block().offset_to(start.contact_cell.block());
        let flags = [start.contact_plane.is_some(), start.on_walkable, start.sliding_normal.is_some()];
        json!({
            "tick": tick,
            "input": {
                "currentPos": point(&start.position), "targetPos": point(target), "cellId": start.position.cell.0,
                "sphereRadius": shape.foot.radius, "sphereHeight": shape.head.map_or(0.0, |it| it.centre.z + it.radius),
                "stepUpHeight": shape.step_up, "stepDownHeight": shape.step_down, "isOnGround": start.on_walkable,
                "moverFlags": if shape.flags.contains(StateFlags::EDGE_SLIDE) { 768 } else { 256 }, "movingEntityId": 1,
            },
            "bodyBefore": {
                "velocity": vector(start.velocity), "slidingNormal": vector(start.sliding_normal.unwrap_or_default()),
                "contactPlaneValid": flags[0], "contactPlaneCellId": start.contact_cell.0,
                "contactPlane": {"normal": vector(plane.normal), "d": plane.d - plane.normal.dot(plane_corner)},
                "contactPlaneIsWater": start.on_water, "state": 0x410,
                "transientState": (0..3).map(|bit| u32::from(flags[bit]) << bit).sum::<u32>(),
            },
            "result": {
                "position": point(end), "cellId": end.cell.0, "isOnGround": true,
                "collisionNormalValid": false, "collisionNormal": vector(Vec3::ZERO),
            },
            "bodyAfter": null,
        })
    }
}
