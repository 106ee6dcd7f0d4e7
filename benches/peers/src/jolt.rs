//! Jolt's `CharacterVirtual`, through `shim.cpp`.

use std::ffi::c_void;

use jolt_library as _;

use crate::Result;
use crate::course::{Course, Walker};
use crate::lap::Peer;
use crate::scenery::{Point, Solid};

unsafe extern "C" {
    fn shim_new(fixed_bodies: u32) -> *mut c_void;
    fn shim_free(scene: *mut c_void);
    fn shim_add_mesh(scene: *mut c_void, corners: *const [Point; 3], triangles: usize) -> bool;
    fn shim_add_sphere(scene: *mut c_void, centre: &Point, radius: f32) -> bool;
    fn shim_add_cylinder(scene: *mut c_void, centre: &Point, radius: f32, half_height: f32) -> bool;
    fn shim_optimise(scene: *mut c_void);
    fn shim_add_walker(scene: *mut c_void, walker: &Walker, max_slope: f32) -> bool;
    fn shim_step(scene: *mut c_void, velocities: *const Point, dt: f32, gravity: f32);
    fn shim_feet(scene: *const c_void, feet: *mut Point);
}

pub struct Jolt {
    /// From `shim_new`, and live until the drop.
    scene: *mut c_void,
    walkers: usize,
}

impl Peer for Jolt {
    fn new(course: &Course) -> Result<Self> {
        // SAFETY: the scene is live, and the shim copies what it is lent, within the lengths given.
        unsafe {
            let jolt = Self { scene: shim_new(course.solids.len().try_into()?), walkers: course.walkers.len() };
            let built = course.solids.iter().all(|solid| match solid {
                Solid::Mesh(triangles) => shim_add_mesh(jolt.scene, triangles.as_ptr(), triangles.len()),
                Solid::Sphere { centre, radius } => shim_add_sphere(jolt.scene, centre, *radius),
                Solid::Cylinder { centre, radius, half_height } => {
                    shim_add_cylinder(jolt.scene, centre, *radius, *half_height)
                }
            });
            shim_optimise(jolt.scene);
            let placed = course.walkers.iter().all(|walker| shim_add_walker(jolt.scene, walker, course.max_slope));
            if built && placed { Ok(jolt) } else { Err("Jolt refused a shape".into()) }
        }
    }

    fn step(&mut self, course: &Course, velocities: &[Point]) {
        assert_eq!(velocities.len(), self.walkers);
        // SAFETY: the shim reads one velocity for each walker.
        unsafe { shim_step(self.scene, velocities.as_ptr(), course.dt, course.gravity) }
    }

    fn feet(&self) -> Vec<Point> {
        let mut feet = vec![[0.0; 3]; self.walkers];
        // SAFETY: the shim writes one point for each walker.
        unsafe { shim_feet(self.scene, feet.as_mut_ptr()) };
        feet
    }
}

impl Drop for Jolt {
    fn drop(&mut self) {
        // SAFETY: the scene is freed only here.
        unsafe { shim_free(self.scene) }
    }
}
