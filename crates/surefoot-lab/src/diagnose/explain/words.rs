//! Names for things, places and directions.

use surefoot::observe::{BodyState, Obstacle};
use surefoot::{Vec3, World};

pub(super) use crate::level::obstacle::name as obstacle;
use crate::level::polygons::Class;
pub(super) use crate::support::prose::place;
use crate::support::prose::{count, vector};

pub(super) fn slope(normal: Vec3) -> String {
    format!("{:.0}°", libm::acosf(normal.z.clamp(-1.0, 1.0)).to_degrees())
}

/// What a surface with this normal is to a walker.
pub(super) fn surface(normal: Vec3, world: &World) -> String {
    match Class::of(normal, world.rules()) {
        Class::Walkable if normal.z > 0.9999 => "a level floor".to_owned(),
        Class::Walkable | Class::Water => format!("a walkable slope of {}", slope(normal)),
        Class::TooSteep => format!("a slope of {}, too steep to walk", slope(normal)),
        Class::Wall => "a wall".to_owned(),
        Class::Ceiling => "a ceiling".to_owned(),
    }
}

pub(super) fn polygon(index: u32, part: u32, owner: Obstacle, world: &World) -> String {
    let part = if part == 0 { String::new() } else { format!("part {part} of ") };
    format!("polygon {index} of {part}{}", obstacle(owner, world))
}

/// The normal of the ground that a body has jumped from and not yet left. A jump clears only on-walkable (M5.9).
pub(super) fn springboard(body: &BodyState, world: &World) -> Option<Vec3> {
    let is_walkable = |normal: &Vec3| Class::of(*normal, world.rules()) == Class::Walkable;
    body.contact_plane.map(|plane| plane.normal).filter(|normal| !body.on_walkable && is_walkable(normal))
}

pub(super) fn state(body: &BodyState, world: &World) -> String {
    let mut text = match body.contact_plane {
        _ if body.lost => return format!("{}, but in no loaded cell: it is lost", place(&body.position)),
        None => format!("{}, in the air", place(&body.position)),
        Some(_) if body.on_walkable => format!("{}, on walkable ground", place(&body.position)),
        Some(plane) if springboard(body, world).is_some() => {
            format!("{}, jumping from {}", place(&body.position), surface(plane.normal, world))
        }
        Some(plane) => format!("{}, on a slope of {} that it cannot walk", place(&body.position), slope(plane.normal)),
    };
    if body.velocity != Vec3::ZERO {
        text += &format!(", velocity {}", vector(body.velocity));
    }
    if let Some(normal) = body.sliding_normal {
        text += &format!(", sliding normal {}", vector(normal));
    }
    text
}

pub(super) fn queue(waypoints: u32, failures: u32) -> String {
    format!("Its queue has {}, with {}.", count(waypoints, "waypoint"), count(failures, "failure"))
}
