//! Shapes of your own

use surefoot::Vec3;
use surefoot::geometry::{Aabb, Cylinder, Mesh, Model, ModelDef, Sphere};

use crate::handle::{SfModel, register};
use crate::memory::{Growable, Out, items, read_sized};
use crate::status::{Outcome, SfStatus, bad_argument, bad_data, guard};
use crate::value::{SfBool, SfVec3};

/// A ball, in a model's axes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfSphere {
    /// From the model's origin, which is at its feet.
    pub centre: SfVec3,
    /// In metres.
    pub radius: f32,
}

/// An upright cylinder, in a model's axes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SfCylinder {
    /// The middle of its bottom.
    pub base: SfVec3,
    /// In metres.
    pub radius: f32,
    /// In metres.
    pub height: f32,
}

/// A shape. Others collide with its triangles if it has any, else with its cylinders, else with its spheres.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfModelDef {
    /// When it moves, only the first two count: the foot and the head.
    pub spheres: *const SfSphere,
    pub sphere_count: usize,
    pub cylinders: *const SfCylinder,
    pub cylinder_count: usize,
    /// Three for each triangle, anticlockwise from the open side.
    pub corners: *const SfVec3,
    pub corner_count: usize,
    /// Whether the triangles enclose a volume, in which no body can be placed.
    pub is_closed: SfBool,
    /// The highest ledge that it steps onto.
    pub step_up: f32,
    /// The deepest drop that it steps down without leaving the ground.
    pub step_down: f32,
    pub unused: u32,
}

unsafe impl Growable for SfModelDef {}

/// Makes a model. Its height and radius, by which ranges are judged, are those of a box round it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_model_create(def: *const SfModelDef, def_size: usize, out: *mut SfModel) -> SfStatus {
    guard(|| {
        let (def, out) = unsafe { (convert(&read_sized("def", def, def_size)?)?, Out::one("out", out)?) };
        out.put(register(Model::new(def).map_err(bad_data)?));
        Ok(())
    })
}

/// Makes an upright walker of two spheres, with a human's step heights in proportion to its height.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_model_walker(radius: f32, height: f32, out: *mut SfModel) -> SfStatus {
    guard(|| {
        if !(radius > 0.0 && height > 0.0) {
            return Err(bad_argument(format!(
                "a walker's radius and height must be above 0, not {radius} and {height}"
            )));
        }
        unsafe { Out::one("out", out) }?
            .put(register(Model::new(ModelDef::walker(radius, height)).map_err(bad_argument)?));
        Ok(())
    })
}

pub(crate) unsafe fn triangles(corners: *const SfVec3, count: usize) -> Outcome<Vec<[Vec3; 3]>> {
    let (triangles, []) = unsafe { items("corners", corners, count) }?.as_chunks::<3>() else {
        return Err(bad_argument(format!("{count} corners are not a whole number of triangles")));
    };
    Ok(triangles.iter().map(|corners| corners.map(Vec3::from)).collect())
}

unsafe fn convert(given: &SfModelDef) -> Outcome<ModelDef> {
    let mut shapes: Vec<ModelDef> = Vec::new();
    for &SfSphere { centre, radius } in unsafe { items("spheres", given.spheres, given.sphere_count) }? {
        shapes.push(Sphere::new(centre, radius).into());
    }
    for &SfCylinder { base, radius, height } in unsafe { items("cylinders", given.cylinders, given.cylinder_count) }? {
        shapes.push(Cylinder { base: base.into(), radius, height }.into());
    }
    let triangles = unsafe { triangles(given.corners, given.corner_count) }?;
    if !triangles.is_empty() {
        let mesh = if given.is_closed != 0 { Mesh::solid(&triangles) } else { Mesh::surface(&triangles) };
        // A building's shell is its first part.
        shapes.insert(0, mesh.map_err(bad_data)?.into());
    }
    if shapes.is_empty() {
        return Err(bad_argument("a model needs a sphere, a cylinder or a triangle"));
    }
    let mut def = ModelDef::default();
    for shape in shapes {
        def.parts.extend(shape.parts);
        def.spheres.extend(shape.spheres);
        def.cylinders.extend(shape.cylinders);
    }
    let Aabb { min, max } = Aabb::around(def.parts.iter().flat_map(|part| [part.bounds.min, part.bounds.max]));
    def.sorting_sphere = Sphere::new((min + max) * 0.5, (max - min).length() / 2.0);
    def.radius = [-min.x, -min.y, max.x, max.y].into_iter().max_by(f32::total_cmp).unwrap_or_default();
    (def.height, def.step_up, def.step_down) = (max.z, given.step_up, given.step_down);
    Ok(def)
}
