//! What a thing in a body's way is called.

use surefoot::World;
use surefoot::observe::Obstacle;

use crate::format::body_line::body_id;
use crate::support::prose::body_name;

pub(crate) fn name(obstacle: Obstacle, world: &World) -> String {
    match obstacle {
        Obstacle::Terrain(cell) => format!("the terrain of {cell}"),
        Obstacle::Room(cell) => format!("room {cell}"),
        Obstacle::Shell(cell) => format!("the building's shell in {cell}"),
        Obstacle::Barrier(cell) => format!("the barrier round {cell}"),
        Obstacle::Fixed(block, index) => format!("fixed object {index} of block {block}"),
        Obstacle::Body(id) => match world.body(id) {
            Ok(body) => format!("body {}", body_name(body_id(body))),
            Err(_) => "a body that is gone".to_owned(),
        },
        _ => "an obstacle".to_owned(),
    }
}
