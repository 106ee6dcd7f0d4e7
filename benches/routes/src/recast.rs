//! The Rust side of the shim.

use std::ffi::{c_int, c_void};
use std::ptr::NonNull;

use surefoot::Vec3;

use crate::Result;
use crate::scenery::{Point, y_up};

unsafe extern "C" {
    fn recast_bake(triangles: *const [Point; 3], count: c_int) -> Option<NonNull<c_void>>;
    fn recast_bytes(baked: NonNull<c_void>) -> c_int;
    fn recast_free(baked: NonNull<c_void>);
    fn detour_finds(baked: NonNull<c_void>, from: &Point, to: &Point) -> bool;
}

/// One block, as one of Detour's tiles.
pub struct NavMesh(NonNull<c_void>);

impl NavMesh {
    pub fn bake(triangles: &[[Point; 3]]) -> Result<Self> {
        let baked = unsafe { recast_bake(triangles.as_ptr(), triangles.len().try_into()?) };
        Ok(Self(baked.ok_or("Recast could not bake a block")?))
    }

    pub fn bytes(&self) -> usize {
        unsafe { recast_bytes(self.0) as usize }
    }

    pub fn finds(&self, from: Vec3, to: Vec3) -> bool {
        unsafe { detour_finds(self.0, &y_up(from), &y_up(to)) }
    }
}

impl Drop for NavMesh {
    fn drop(&mut self) {
        unsafe { recast_free(self.0) }
    }
}
