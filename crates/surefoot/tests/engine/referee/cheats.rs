//! Each kind of cheat is caught, and called by its name.

use surefoot::referee::{Referee, Verdict};
use surefoot::*;

use super::game::*;
use crate::support::{DATS, synthetic_world};

const SKILLS: Skills = Skills::new(100.0, 100.0);

fn on_the_green(seed: u64) -> Game {
    Game::new(at(0xA9B4_0001, [10.0, 150.0, 94.005], 90.0), SKILLS, seed)
}

/// In each of 40 games, with its own delays and stalls, this is the first cheat, and within ten seconds. A lost report
/// can delay that, or hide a wall, so the games that lose one by then do not count.
#[track_caller]
fn is_caught(verdict: Verdict, play: impl Fn(u64) -> Game) {
    let games = (0..).map(play).filter(|game| !game.heard.iter().any(|heard| heard.follows_loss && heard.time <= 10.0));
    for game in games.take(40) {
        let first = game.first_cheat().map(|heard| (heard.judgement.verdict, heard.time));
        assert!(first.is_some_and(|first| first.0 == verdict && first.1 <= 10.0), "{first:?}");
    }
}

fn hop_along(game: &mut Game) {
    while game.time < 11.0 {
        game.client.command(game.me, Command::Jump(1.0)).ok();
        game.hold(RUN, 0.3);
    }
}

#[test]
fn a_clock_that_is_a_fifth_too_fast() {
    is_caught(Verdict::Speed, |seed| {
        let mut game = on_the_green(seed);
        game.clock_rate = 1.2;
        game.hold(RUN, 11.0);
        game
    });
}

#[test]
fn a_run_rate_that_is_a_fifth_too_high() {
    let better = Skills::new(179.0, 100.0);
    assert!((better.run_rate() / SKILLS.run_rate() - 1.2).abs() < 0.002);
    is_caught(Verdict::Speed, |seed| {
        let mut game = on_the_green(seed);
        game.client.command(game.me, Command::SetSkills(Some(better))).unwrap();
        game.hold(RUN, 11.0);
        game
    });
}

#[test]
fn a_jump_that_is_half_as_high_again() {
    is_caught(Verdict::Jump, |seed| {
        let mut game = on_the_green(seed);
        game.client.command(game.me, Command::SetSkills(Some(Skills::new(100.0, 157.0)))).unwrap();
        hop_along(&mut game);
        game
    });
}

#[test]
fn low_gravity() {
    is_caught(Verdict::Flight, |seed| {
        let mut game = on_the_green(seed);
        game.client.set_rules(Rules::default().with(Rule::Gravity, -4.9).unwrap());
        game.hold(RUN, 0.3);
        hop_along(&mut game);
        game
    });
}

#[test]
fn a_wall_that_the_client_lacks() {
    is_caught(Verdict::Wall, |seed| {
        let mut game = Game::new(at(0xA9B4_0001, [45.0, 50.0, 94.005], 0.0), Skills::new(300.0, 300.0), seed);
        let mut bare = geometry::BlockDef::new(BlockId(0xA9B4));
        bare.terrain = Some(geometry::Terrain::from_fn(|_, _| 94.0));
        game.client.load_block(geometry::Block::new(bare).unwrap().into());

        game.hold(RUN, 4.0);
        game
    });
}

/// The cottage's door, and a player who faces it from outside.
fn at_the_door(seed: u64) -> (Game, BodyId) {
    let mut world = synthetic_world();
    let mut door =
        BodyDef::load(&*DATS, Kind::Door, 0x0200_0020).unwrap().at(at(0xA9B4_0141, [139.3, 14.15, 94.0], 0.0));
    door.placing = Placing::exact();
    let door = world.spawn(door).unwrap();
    (Game::in_world(world, at(0xA9B4_0029, [139.3, 19.0, 94.005], 180.0), SKILLS, seed), door)
}

#[test]
fn a_shut_door_unless_it_has_only_just_shut() {
    let pass = |seed, shut_for: Option<f64>| {
        let (mut game, door) = at_the_door(seed);
        game.client.command(door, Command::Hook(geometry::Hook::Ethereal(true))).unwrap();
        for (is_open, seconds) in shut_for.into_iter().flat_map(|seconds| [(true, 1.0), (false, seconds)]) {
            game.server.command(door, Command::Hook(geometry::Hook::Ethereal(is_open))).unwrap();
            game.hold(Keys::empty(), seconds);
        }
        game.hold(RUN, 4.0);
        assert!(game.client.body(game.me).unwrap().position().origin.y < 13.0);
        game
    };
    is_caught(Verdict::Wall, |seed| pass(seed, None));
    is_caught(Verdict::Wall, |seed| pass(seed, Some(4.0)));
    assert!((0..20).all(|seed| pass(seed, Some(0.1)).first_cheat().is_none()));
}

#[test]
fn creeping_through_a_door_by_centimetres() {
    let (mut game, _) = at_the_door(0);
    let verdicts = (0..300_u16).map(|step| {
        let y = 15.0 - f32::from(step) * 0.01;
        (y, game.claim(at(0xA9B4_0029, [139.3, y, 94.005], 180.0), true, 1.0 + f64::from(step)).verdict)
    });
    assert!(verdicts.filter(|&(y, _)| y < 14.3).all(|(_, verdict)| verdict.is_cheat()));
}

#[test]
fn crawling_under_a_ceiling_with_a_pitched_body() {
    let start = at(0x8A02_0139, [66.0, -68.0, -11.99], 180.0);
    let mut game = Game::new(start, SKILLS, 0);
    let half = std::f32::consts::FRAC_1_SQRT_2;
    let pitched =
        Position { rotation: Quat::new(half, half, 0.0, 0.0), origin: Vec3::new(66.0, -69.0, -11.51), ..start };
    let judgement = game.claim(pitched, true, 1.0);
    assert_eq!((judgement.verdict, judgement.measured.round()), (Verdict::Tilt, 90.0));
    assert_eq!(judgement.position, game.server.body(game.me).unwrap().position());
    assert_eq!(game.claim(at(0x8A02_0139, [66.0, -73.0, -11.99], 180.0), true, 2.0).verdict, Verdict::Wall);
}

#[test]
fn rising_hovering_and_climbing_a_cliff() {
    for (height, contact) in [(50.0, true), (50.0, false), (1.0, true), (4.0, false)] {
        let judgement = on_the_green(0).claim(at(0xA9B4_0001, [10.0, 150.0, 94.0 + height], 90.0), contact, 1.0);
        assert_eq!(judgement.verdict, Verdict::Flight, "{height}");
    }
    let mut game = on_the_green(0);
    let mut glide = (1..10_u8).map(|second| {
        game.claim(at(0xA9B4_0001, [10.0 + f32::from(second), 150.0, 95.0], 90.0), false, second.into()).verdict
    });
    assert_eq!(glide.find(|verdict| verdict.is_cheat()), Some(Verdict::Flight));

    let world = synthetic_world();
    let ground = |x, y| world.locate(Location::Ground(at(0xA9B3_0001, [x, y, 0.0], 0.0))).unwrap();
    let southwards: Vec<_> = (0..192_u8).rev().map(|y| ground(36.0, y.into())).collect();
    let foot = southwards.iter().position(|&at| world.ground_at(at).unwrap().normal.z < 0.4).unwrap() - 2;
    let (foot, face) = (southwards[foot], southwards[foot + 22]);
    assert!(face.origin.z > foot.origin.z + 20.0 && world.ground_at(face).unwrap().normal.z < 0.4, "{face}");
    for seconds in [1.0, 5.0] {
        assert_eq!(Game::new(foot, SKILLS, 0).claim(face, true, seconds).verdict, Verdict::Flight);
    }
}

#[test]
fn numbers_that_are_no_numbers_are_cheats_and_not_errors() {
    let (mut game, here) = (on_the_green(0), at(0xA9B4_0001, [10.0, 150.0, 94.005], 90.0));
    assert_eq!(
        game.claim(Position { origin: Vec3::new(f32::NAN, 0.0, 0.0), ..here }, true, 1.0).verdict,
        Verdict::Wall
    );
    assert_eq!(
        game.claim(Position { rotation: Quat::new(f32::NAN, 0.0, 0.0, 0.0), ..here }, true, 1.0).verdict,
        Verdict::Tilt
    );
    let velocity = Vec3::new(0.0, 0.0, f32::NAN);
    let jump = ClientReport::Jump { extent: f32::NAN, velocity, position: here, echo: Echo::default() };
    assert_eq!(game.referee.judge(&mut game.server, &jump, 1.0).unwrap().verdict, Verdict::Jump);
    assert!(game.referee.judge(&mut game.server, &jump, f64::NAN).is_err());
    assert!(Referee::new(&game.server, BodyId::from(0), Stamps::default(), 0.0).is_err());
}
