//! A block's collision geometry as Recast takes it.

use std::f32::consts::TAU;

use surefoot::Vec3;
use surefoot::geometry::Block;
use surefoot::observe::Obstacle;

const PRISM_SIDES: u8 = 12;

/// A point in Recast's space, where Y is up.
pub type Point = [f32; 3];

pub fn y_up(v: Vec3) -> Point {
    [v.x, v.z, -v.y]
}

pub fn triangles(block: &Block) -> Vec<[Point; 3]> {
    let faces = block.faces().filter(|face| !(block.is_dungeon() && matches!(face.obstacle, Obstacle::Terrain(_))));
    let mut polygons: Vec<_> = faces.map(|face| face.corners).collect();
    for object in block.objects() {
        let (def, scale) = (object.model().def(), object.scale());
        let place = |point: Vec3| object.position().frame().place(point * scale);
        // Only the first kind of geometry that an object has is solid: meshes, cylinders, spheres (H4.4).
        if def.parts.iter().any(|part| part.mesh.is_some()) {
            continue;
        }
        for cylinder in &def.cylinders {
            polygons.extend(prism(place(cylinder.base), cylinder.radius * scale, cylinder.height * scale));
        }
        for sphere in def.spheres.iter().filter(|_| def.cylinders.is_empty()) {
            let radius = sphere.radius * scale;
            polygons.extend(prism(place(sphere.centre) - Vec3::Z * radius, radius, 2.0 * radius));
        }
    }
    let fans = polygons.iter().flat_map(|corners| corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]));
    fans.map(|triangle| triangle.map(y_up)).collect()
}

/// Its sides and its top.
fn prism(base: Vec3, radius: f32, height: f32) -> impl Iterator<Item = Vec<Vec3>> {
    let up = Vec3::Z * height;
    let corner = move |index: u8| {
        let (sin, cos) = libm::sincosf(TAU * f32::from(index) / f32::from(PRISM_SIDES));
        base + Vec3::new(cos, sin, 0.0) * radius
    };
    let side = move |index| vec![corner(index), corner(index + 1), corner(index + 1) + up, corner(index) + up];
    (0..PRISM_SIDES).map(side).chain([(0..PRISM_SIDES).map(|index| corner(index) + up).collect()])
}
