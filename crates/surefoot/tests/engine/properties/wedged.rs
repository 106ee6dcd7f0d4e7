//! The two ways that retail lets a body stand inside solid.
//!
//! A walker sinks into terrain that is too steep (H3.3), and with no edge slide it "walks off" there (S9.1 a). Its
//! first fall would lift it out. If something overhead refuses that three times, a floor is invented for it (S10.4).
//!
//! A placement's ring search may try a spot beyond a wall (S11.4). The shell is then tested with the indoors flag
//! that an earlier spot left (W9.7), so being buried in it does not count (W7.6).

use surefoot::observe::{EdgeResponse, Fact};
use surefoot::{BodyDef, BodyRef, CellId, Command, Input, Kind, Position, Rule, StateFlags, Vec3};

use super::solid::solid_at;
use crate::support::{DATS, DT, HUMAN, synthetic_world};

/// Whether, by these inputs, a body walked off into steep terrain and stands on a floor that was invented there.
pub fn is_wedged_in_a_cliff(inputs: &[Input], body: BodyRef) -> bool {
    let (mut world, mut facts) = (synthetic_world(), Vec::new());
    inputs.iter().for_each(|input| drop(world.observe(input, &mut facts)));
    let limit = world.rules().get(Rule::FloorLimit) as f32;
    let (mut is_on_cliff, mut walked_in, mut floor) = (false, false, None);
    for (_, fact) in facts.into_iter().filter(|(id, _)| *id == body.id()) {
        match fact {
            Fact::Terrain { plane, .. } => is_on_cliff = plane.normal.z < limit,
            Fact::Edge { response, .. } => walked_in = is_on_cliff && response == EdgeResponse::WalkOff,
            Fact::ContactPlane { plane, rule: "S10.4", .. } => floor = (walked_in && is_on_cliff).then_some(plane),
            _ => {}
        }
    }
    floor.is_some() && floor == body.contact_plane()
}

/// H3.3, S9.1 a, S6.2, S10.4.
#[test]
fn a_body_that_walks_into_a_cliff_under_a_creature_is_given_a_floor_inside_it() {
    let ever_stands_inside = |flags: StateFlags, has_creature: bool| {
        let def = |kind, model| BodyDef::new(kind, DATS.model(model).unwrap().unwrap());
        let at = |z| Position::new(CellId(0xAAB4_0040), [191.0, 191.0, z]);
        let mut walker = def(Kind::Player, 0x0200_0009).at(at(8.0).facing(275.6));
        walker.flags = flags;
        let id = synthetic_world().spawn(walker.clone()).unwrap();
        let mut inputs = vec![Input::Spawn(Box::new(walker)), Input::Command(id, Command::Drive(Vec3::X * 6.86))];
        inputs.extend(has_creature.then(|| Input::Spawn(Box::new(def(Kind::Creature, 0x0200_0003).at(at(9.35))))));
        inputs.extend(vec![Input::Step(DT); 20]);

        let (mut world, mut ever) = (synthetic_world(), false);
        for (number, input) in inputs.iter().enumerate() {
            world.apply(input).unwrap();
            let body = world.body(id).unwrap();
            let foot = Position { origin: body.position().origin + Vec3::Z * 0.6, ..body.position() };
            let stands_inside = body.is_on_walkable() && solid_at(&world, foot) == Some("the ground");
            assert_eq!(is_wedged_in_a_cliff(&inputs[..=number], body), stands_inside, "input {number}");
            ever |= stands_inside;
        }
        ever
    };
    let no_edge_slide = StateFlags::default() - StateFlags::EDGE_SLIDE;
    assert!(ever_stands_inside(no_edge_slide, true));
    assert!(!ever_stands_inside(no_edge_slide, false));
    assert!(!ever_stands_inside(StateFlags::default(), true));
}

/// Whether the last placement that these inputs gave a body slid it into a building's shell.
pub fn was_slid_into_a_shell(inputs: &[Input], body: BodyRef) -> bool {
    let (mut world, mut was_slid) = (synthetic_world(), false);
    let foot = body.model().def().spheres.first().map_or(Vec3::ZERO, |foot| foot.centre * body.scale());
    for input in inputs {
        let mut facts = Vec::new();
        world.observe(input, &mut facts).ok();
        for (_, fact) in facts.into_iter().filter(|(id, _)| *id == body.id()) {
            if let Fact::Placed { requested, result: Some(at), .. } = fact {
                let solid = solid_at(&world, Position { origin: at.frame().place(foot), ..at });
                was_slid = solid == Some("a building's shell") && requested.offset_to(&at).level().length() > 0.1;
            }
        }
    }
    was_slid
}

/// S11.4, W9.7, W7.6.
#[test]
fn a_body_placed_at_a_crowded_doorway_may_be_slid_indoors_and_keep_its_land_cell() {
    let spawn = |kind, model, x| {
        let at = Position::new(CellId(0xA9B4_010A), [x, 59.968, 94.25]);
        Input::Spawn(Box::new(BodyDef::new(kind, DATS.model(model).unwrap().unwrap()).at(at)))
    };
    let steps = |count| vec![Input::Step(DT); count];
    let (first, second) = (spawn(Kind::Player, 0x0200_0006, 149.84), spawn(Kind::Creature, HUMAN, 150.293));
    let inputs = [vec![first], steps(3), vec![second], steps(6)].concat();
    let mut world = synthetic_world();
    inputs.iter().for_each(|input| assert!(world.apply(input).is_ok()));
    let slid: Vec<_> = world.bodies().filter(|&body| was_slid_into_a_shell(&inputs, body)).collect();
    assert_eq!(slid.len(), 1);
    assert!(slid[0].is_on_walkable() && slid[0].position().cell.is_outdoor());
}
