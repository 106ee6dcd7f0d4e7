//! Rapier's `KinematicCharacterController`.

use rapier3d::control::{CharacterAutostep, CharacterLength::Absolute, KinematicCharacterController};
use rapier3d::prelude::*;

use crate::Result;
use crate::course::{Course, Walker};
use crate::lap::Peer;
use crate::scenery::{Point, Solid};

/// The gap kept round a capsule. It is Jolt's default, and about Rapier's for a human.
const GAP: f32 = 0.02;
/// The room needed on top of a step. It is Jolt's default forward test.
const TREAD: f32 = 0.15;

pub struct Rapier {
    world: PhysicsWorld,
    movers: Vec<Mover>,
}

struct Mover {
    controller: KinematicCharacterController,
    capsule: Capsule,
    /// From the feet to the centre.
    lift: Vector,
    centre: Vector,
    fall: f32,
    stands: bool,
}

impl Peer for Rapier {
    fn new(course: &Course) -> Result<Self> {
        let mut world = PhysicsWorld::new();
        for solid in &course.solids {
            world.insert_collider(collider(solid)?, None);
        }
        // This builds the tree that the queries walk. Nothing in it moves afterwards.
        world.step();
        Ok(Self { world, movers: course.walkers.iter().map(|walker| Mover::new(walker, course.max_slope)).collect() })
    }

    fn step(&mut self, course: &Course, velocities: &[Point]) {
        let (queries, dt) = (self.world.query_pipeline(), course.dt);
        for (mover, &velocity) in self.movers.iter_mut().zip(velocities) {
            mover.fall = if mover.stands { 0.0 } else { mover.fall } + course.gravity * dt;
            let wanted = (Vector::from(velocity) + Vector::Y * mover.fall) * dt;
            let pose = Pose::from_translation(mover.centre);
            let moved = mover.controller.move_shape(dt, &queries, &mover.capsule, &pose, wanted, |_| {});
            mover.centre += moved.translation;
            mover.stands = moved.grounded;
        }
    }

    fn feet(&self) -> Vec<Point> {
        self.movers.iter().map(|mover| (mover.centre - mover.lift).into()).collect()
    }
}

impl Mover {
    fn new(walker: &Walker, max_slope: f32) -> Self {
        let controller = KinematicCharacterController {
            offset: Absolute(GAP),
            autostep: Some(CharacterAutostep {
                max_height: Absolute(walker.step_up),
                min_width: Absolute(TREAD),
                include_dynamic_bodies: false,
            }),
            snap_to_ground: Some(Absolute(walker.step_down)),
            max_slope_climb_angle: max_slope,
            min_slope_slide_angle: max_slope,
            ..Default::default()
        };
        let (capsule, lift) =
            (Capsule::new_y(walker.half_segment, walker.radius), Vector::Y * (walker.centre_height + GAP));
        Self { controller, capsule, lift, centre: Vector::from(walker.feet) + lift, fall: 0.0, stands: false }
    }
}

fn collider(solid: &Solid) -> Result<ColliderBuilder> {
    Ok(match *solid {
        Solid::Mesh(ref triangles) => {
            let corners = triangles.iter().flatten().map(|&corner| corner.into()).collect();
            let indices = (0..triangles.len() as u32).map(|index| [0, 1, 2].map(|corner| 3 * index + corner)).collect();

            ColliderBuilder::trimesh_with_flags(corners, indices, TriMeshFlags::FIX_INTERNAL_EDGES)?
        }
        Solid::Sphere { centre, radius } => ColliderBuilder::ball(radius).translation(centre.into()),
        Solid::Cylinder { centre, radius, half_height } => {
            ColliderBuilder::cylinder(half_height, radius).translation(centre.into())
        }
    })
}
