//! Whether a point is inside solid, worked out from the geometry alone and with none of the engine's tests.

use surefoot::geometry::{Block, Building, Mesh, Model};
use surefoot::{Frame, Position, Vec3, World};

const ROUNDING: f32 = 0.001;

/// What a point is inside, if anything.
pub fn solid_at(world: &World, point: Position) -> Option<&'static str> {
    let block = world.block(point.cell.block())?;
    let Vec3 { x, y, z } = point.origin;
    if let Some(room) = block.rooms().find(|room| room.index == point.cell.index()) {
        let local = localize(&room.frame, point.origin);
        if room.shape.planes().iter().any(|plane| plane.height(local) < -ROUNDING) {
            return Some("the rock round its cell");
        }
    } else if block.terrain_height(x, y).is_some_and(|top| z < top - wading_depth(block, x, y)) {
        return Some("the ground");
    } else if block.buildings().any(|building| is_in_shell(building, point.origin)) {
        return Some("a building's shell");
    }
    let mut near = block
        .objects()
        .iter()
        .map(|it| (it.model(), it.position(), it.scale()))
        .filter(|(_, at, _)| at.distance_to(&point) < 20.0);
    near.any(|(model, at, scale)| holds(model, localize(&at.frame(), point.origin) * (1.0 / scale)))
        .then_some("a fixed object")
}

/// The most that the ground lies below the drawn surface, in a land cell with water at a corner (W5).
fn wading_depth(block: &Block, x: f32, y: f32) -> f32 {
    let [east, north] = [x, y].map(|along| ((along / 24.0) as usize).min(7));
    let columns = block.terrain().into_iter().flat_map(|terrain| &terrain.words[east..east + 2]);
    let is_wet = columns.flat_map(|column| &column[north..north + 2]).any(|word| (16..=20).contains(&(word >> 2 & 31)));
    if is_wet { 0.9 } else { 0.0 }
}

fn localize(frame: &Frame, point: Vec3) -> Vec3 {
    let turn = Frame { origin: Vec3::ZERO, ..*frame };
    [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| turn.place(axis).dot(point - frame.origin)).into()
}

/// A shell is solid only to a body that is outdoors: its rooms lie within it.
fn is_in_shell(building: &Building, point: Vec3) -> bool {
    let shell = building.model.def().parts.first().and_then(|part| part.mesh.as_ref());
    (point - building.frame.origin).length() < 40.0
        && shell.is_some_and(|mesh| encloses(mesh, localize(&building.frame, point)))
}

/// An object is solid by its meshes, or failing those its cylinders, or failing those its spheres.
fn holds(model: &Model, point: Vec3) -> bool {
    let def = model.def();
    if def.parts.iter().any(|part| part.mesh.is_some()) {
        let frame = |part: usize| def.placements.first().map_or(Frame::IDENTITY, |(_, frames)| frames[part]);
        def.parts.iter().enumerate().any(|(index, part)| {
            part.mesh.as_ref().is_some_and(|mesh| encloses(mesh, localize(&frame(index), point) * (1.0 / part.scale)))
        })
    } else if def.cylinders.is_empty() {
        def.spheres.iter().any(|sphere| (point - sphere.centre).length() < sphere.radius)
    } else {
        def.cylinders.iter().any(|cylinder| {
            let offset = point - cylinder.base;
            offset.level().length() < cylinder.radius && (0.0..cylinder.height).contains(&offset.z)
        })
    }
}

/// Seen from inside, the backs of the faces fill more than half of the view.
fn encloses(mesh: &Mesh, point: Vec3) -> bool {
    let mut half_angle = 0.0;
    for corners in mesh.polygons() {
        for pair in corners[1..].windows(2) {
            let [a, b, c] = [corners[0], pair[0], pair[1]].map(|to| (to - point).normalized().unwrap_or(Vec3::ZERO));
            half_angle += libm::atan2f(a.dot(b.cross(c)), 1.0 + a.dot(b) + b.dot(c) + c.dot(a));
        }
    }
    half_angle > std::f32::consts::PI
}

#[test]
fn solid_is_told_from_open_space() {
    let world = crate::support::synthetic_world();
    for (cell, point, expected) in [
        (0xA9B4_0001, [12.0, 12.0, 94.5], None),
        (0xA9B4_0001, [12.0, 12.0, 93.5], Some("the ground")),
        (0xA9B4_0029, [139.0, 7.0, 95.5], Some("a building's shell")),
        (0xA9B4_0147, [139.0, 7.0, 91.5], None),
        (0xA9B4_0147, [137.0, 7.0, 91.5], Some("the rock round its cell")),
        (0xA9B4_0147, [141.3, 6.5, 91.8], Some("a fixed object")),
        (0xA9B4_001A, [83.5, 36.1, 95.0], Some("a fixed object")),
        (0xA9B4_001C, [84.4, 84.4, 95.0], Some("a fixed object")),
        (0xA9B4_003A, [180.2, 36.7, 94.3], Some("a fixed object")),
    ] {
        assert_eq!(solid_at(&world, Position::new(surefoot::CellId(cell), point)), expected, "{point:?}");
    }
}
