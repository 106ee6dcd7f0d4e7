use std::sync::Arc;

use surefoot::geometry::{Aabb, Cylinder, GeometryError, Mesh, Model, ModelDef, Sphere};
use surefoot::observe::{Fact, Obstacle};
use surefoot::{BlockId, Command, Frame, Kind, Position, Vec3};

use crate::support::{FIELD, flat_block, human, observe_steps, world_of};

fn shapes() -> [Arc<Model>; 3] {
    let crate_ = Mesh::cuboid(Aabb::around([Vec3::new(-1.0, -1.0, 0.0), Vec3::new(1.0, 1.0, 3.0)])).unwrap();
    let post = Cylinder { base: Vec3::ZERO, radius: 1.0, height: 3.0 };
    let boulder = Sphere::new([0.0, 0.0, 1.0], 1.2);
    [crate_.into(), post.into(), boulder.into()].map(|def: ModelDef| Model::new(def).unwrap())
}

#[test]
fn adding_a_shape_tells_which_cells_it_went_into() {
    let east = BlockId::new(FIELD.x() + 1, FIELD.y());
    for shape in shapes() {
        for (x, y, expected) in [
            (12.0, 12.0, vec![FIELD.cell(0x01)]),
            (60.0, 12.0, vec![FIELD.cell(0x11)]),
            (24.0, 12.0, vec![FIELD.cell(0x01), FIELD.cell(0x09)]),
            (191.5, 12.0, vec![FIELD.cell(0x39), east.cell(0x01)]),
        ] {
            let mut cells = flat_block(FIELD).add_object(shape.clone(), Frame::new([x, y, 0.0], 0.0)).unwrap();
            cells.sort_by_key(|cell| cell.0);
            assert_eq!(cells, expected);
        }
    }
}

#[test]
fn a_shape_that_nothing_could_hit_is_refused_and_not_kept() {
    let ([shape, ..], mut block) = (shapes(), flat_block(FIELD));
    let at = |x| Frame::new([x, 12.0, 0.0], 0.0);
    for x in [256.0, -1.0] {
        assert!(matches!(block.add_object(shape.clone(), at(x)), Err(GeometryError::OutsideBlock(_))));
    }
    assert!(block.add_object(shape.clone(), at(f32::NAN)).is_err());
    assert!(matches!(block.add_room_object(0x100, shape, at(12.0)), Err(GeometryError::NoSuchCell(_))));
    let hollow = Model::new(ModelDef::default()).unwrap();
    assert!(matches!(block.add_object(hollow, at(12.0)), Err(GeometryError::NotSolid)));
    assert_eq!(block.objects().len(), 0);
}

/// Walks past a shape on the block's east side and into the next block. The path is in the first block's terms.
fn walk_into(shape: &Arc<Model>, home: BlockId) -> Vec<(Vec3, u16, Option<Vec3>)> {
    let mut block = flat_block(home);
    block.add_object(shape.clone(), Frame::new([191.5, 12.0, 0.0], 30.0)).unwrap();
    let mut world = world_of([block, flat_block(BlockId::new(home.x() + 1, home.y()))]);
    // The wrong land cell is named on purpose.
    let start = Position::new(home.cell(0x11), [188.0, 12.7, 0.01]).facing(90.0);
    let id = world.spawn(human(Kind::Player).at(start)).unwrap();
    assert_eq!(world.body(id).unwrap().position().cell, home.cell(0x39));
    world.command(id, Command::Drive(Vec3::Y * 4.0)).unwrap();
    let (mut path, mut was_met) = (Vec::new(), false);
    for _ in 0..100 {
        let is_shape = |fact: &Fact| matches!(fact, Fact::Objection { obstacle: Obstacle::Fixed(..), .. });
        was_met |= observe_steps(&mut world, 1).iter().any(|(_, fact)| is_shape(fact));
        let body = world.body(id).unwrap();
        path.push((body.position().origin, body.position().cell.index(), body.sliding_normal()));
    }
    assert!(was_met && path.iter().any(|(.., sliding)| sliding.is_some()));
    assert_ne!(world.body(id).unwrap().position().cell.block(), home);
    path
}

#[test]
fn a_scene_moved_by_whole_landblocks_meets_its_shape_and_gives_the_same_trace() {
    for shape in shapes() {
        let path = walk_into(&shape, FIELD);
        for home in [BlockId(0x1110), BlockId(0x1011), BlockId(0x0000), BlockId(0xFDFE)] {
            assert_eq!(walk_into(&shape, home), path, "{home}");
        }
    }
}
