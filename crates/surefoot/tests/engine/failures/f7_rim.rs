use surefoot::geometry::{Block, BlockDef, Mesh, Model};
use surefoot::observe::{EdgeResponse, Fact};
use surefoot::{Command, Frame, Kind, Vec3};

use super::{Tick, assert_near, ticks};
use crate::support::{DT, FIELD, case, human, in_field, observe_steps, start, step, world_of};

const RIMS: [&str; 4] =
    ["objects/stage-edge", "indoor/pit-edge", "buildings/flat-roof-corner", "buildings/roof-31-gable-end"];

fn is_rim(fact: &Fact) -> bool {
    matches!(fact, Fact::Edge { response: EdgeResponse::PrecipiceSlide | EdgeResponse::LookBack, .. })
}

fn first_at_rim(ticks: &[Tick]) -> usize {
    ticks.iter().position(|tick| tick.facts.iter().any(is_rim)).expect("the rim is met")
}

#[test]
fn a_rim_met_at_an_angle_keeps_the_body_on_walkable_ground_and_moving_along_it() {
    for name in RIMS {
        let ticks = ticks(&case(name));
        assert!(ticks.iter().all(|tick| tick.after.on_walkable), "{name}");
        // Each case has at least this long before its corner.
        let along = &ticks[first_at_rim(&ticks)..][..20];
        assert!(along.iter().filter(|tick| tick.facts.iter().any(is_rim)).count() >= 5, "{name}");
        // It alternates between pressing and sliding, so it is two ticks that always advance.
        for pair in along.windows(2) {
            assert!((pair[0].advance() + pair[1].advance()).length() > 0.02, "{name}: {:?}", pair[1].after);
        }
    }
}

#[test]
fn a_move_back_inward_from_a_rim_advances_at_once() {
    for name in RIMS {
        let scenario = case(name);
        let first = first_at_rim(&ticks(&scenario));
        let mut run = start(&scenario);
        while run.next_tick().unwrap() && (run.tick() as usize) < first + 20 {
            let (id, mut world) = (run.body(1).unwrap(), run.world().clone());
            let body = world.body(id).unwrap();
            let (from, Some(inward)) = (body.position(), body.sliding_normal()) else { continue };
            world.command(id, Command::SetHeading(inward.heading())).unwrap();
            world.command(id, Command::Drive(Vec3::Y * 2.0)).unwrap();
            step(&mut world, 1);
            let body = world.body(id).unwrap();
            assert!(from.offset_to(&body.position()).dot(inward) > DT as f32, "{name}: {body:?}");
            assert!(body.is_on_walkable() && body.sliding_normal().is_none(), "{name}: {body:?}");
        }
        assert!(ticks(&scenario)[first].after.sliding, "{name}: there was a normal to move back along");
    }
}

#[test]
fn the_normal_at_the_edge_of_a_lone_triangle_is_that_of_its_rim() {
    let triangle = [[0.0, 0.0, 88.0], [24.0, 0.0, 80.0], [24.0, 24.0, 68.0]].map(Vec3::from);
    let mut block = Block::new(BlockDef::new(FIELD)).unwrap();
    let model = Model::new(Mesh::surface(&[triangle]).unwrap()).unwrap();
    block.add_object(model, Frame::new([36.0, 36.0, 0.0], 0.0)).unwrap();
    let mut world = world_of([block]);
    let id = world.spawn(human(Kind::Player).at(in_field(57.0, 42.0, 78.2).facing(70.0))).unwrap();
    world.command(id, Command::Drive(Vec3::Y * 3.0)).unwrap();
    let facts = observe_steps(&mut world, 50);
    let normal = facts.iter().skip_while(|(_, fact)| !is_rim(fact)).find_map(|(_, fact)| match fact {
        Fact::Swept { collision_normal, .. } => *collision_normal,
        _ => None,
    });
    assert_near(normal.unwrap(), [-0.958, 0.128, 0.256], 0.001);
    assert!(world.body(id).unwrap().is_on_walkable());
}
