//! Pairs of places whose answers are known.

use surefoot::{BodyDef, Kind, Location, Skills, World};
use surefoot_nav::{LegKind, Navigator, Options, Reason};

use crate::support::*;

#[test]
fn every_pair_gets_the_right_answer_and_jumps_only_where_it_must() {
    let (mut navigator, mut options, mut wrong) = (new_navigator(), Options::default(), Vec::new());
    for (pair, prove) in Pair::all().iter().flat_map(|pair| [(pair, false), (pair, true)]) {
        let (world, body, goal) = pair.set_up(Kind::Player, 0.0);
        options.prove = prove;
        let answer = navigator.route(&world, body, goal, &options);
        let is_right = match &answer {
            Ok(route) => {
                let has_jump = route.legs.iter().any(|leg| matches!(leg.kind, LegKind::Jump(_)));
                let end = route.legs.last().unwrap().to;
                pair.reachable
                    && has_jump == pair.needs_jump()
                    && end.distance_to(&goal) < 0.5
                    && route.seconds.is_some() == prove
            }
            Err(failure) => !pair.reachable && matches!(failure.reason, Reason::NoRoute | Reason::NoGoal),
        };
        wrong.extend((!is_right).then(|| pair.name.clone()));
    }
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn the_narrow_gaps_let_through_the_bodies_that_fit() {
    // The gaps are 0.9, 1.05 and 0.7 m wide, and the bodies 0.6, 0.96 and 2 m.
    for (setup, longest) in [(0x0200_0002, Some(10.5)), (HUMAN, Some(11.0)), (0x0200_0003, None)] {
        let (mut world, def) = (world(), BodyDef::load(&*DATS, Kind::Creature, setup).unwrap());
        let body = world.spawn(def.at(at("0x8A02015B [120 -66 -11.9]"))).unwrap();
        let (mut navigator, goal) =
            (Navigator::new(world.sweep_start(body).unwrap().0), at("0x8A020160 [122 -76 -11.995]"));
        match navigator.route(&world, body, goal, &Options::default()) {
            Ok(route) => assert!(Some(route.length()) < longest, "{setup:X}: {}", route.length()),
            Err(failure) => assert!(longest.is_none() && failure.nearest.origin.y > -70.0, "{setup:X}: {failure}"),
        }
    }
}

#[test]
#[ignore = "needs ../shared/real"]
fn the_real_cellars_are_climbed_and_descended() {
    let dats = surefoot_dat::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/real/world")).unwrap();
    let (mut world, mut navigator, mut options) = (World::new(), new_navigator(), Options::default());
    options.prove = true;
    for [low, high] in [
        ["0xA9B40147 [141.3 10.5 90.96]", "0xA9B40143 [141.3 4.6 94.005]"],
        ["0xA9B40174 [153.9 5.05 90.01]", "0xA9B40171 [153.9 12.1 94.005]"],
    ] {
        for ends in [[low, high], [high, low]].map(|ends| ends.map(|text| text.parse::<Location>().unwrap())) {
            world.load_around(&dats, ends[0].block(), 0).unwrap();
            let [from, to] = ends.map(|end| world.locate(end).unwrap());
            let body = spawn(&mut world, Kind::Player, from, Skills::new(100.0, 0.0));
            let route = navigator.route(&world, body, to, &options).unwrap();
            assert!(route.legs.iter().all(|leg| leg.kind == LegKind::Walk) && route.length() < 12.0, "{route:?}");
        }
    }
}

#[test]
fn the_way_down_the_cellar_ramp_is_proven_from_every_side() {
    let (mut navigator, mut options, goal) = (navigator(), Options::default(), at("0xA9B40147 [139.2 7 90.955]"));
    options.prove = true;
    let starts = ["0xA9B40029 [139.3 18 94]", "0xA9B40143 [142.8 12 94]", "0xA9B40143 [138.5 4 94]"];
    let runs = starts.into_iter().flat_map(|start| (0..20_u8).map(move |skill| (start, 25.0 * f32::from(skill))));
    let failed = runs.filter(|&(start, skill)| {
        let mut world = world();
        let body = spawn(&mut world, Kind::Player, at(start), Skills::new(skill, 0.0));
        navigator.route(&world, body, goal, &options).is_err()
    });
    assert_eq!(failed.collect::<Vec<_>>(), []);
}
