//! What the server's body does under a referee, and what the referee allows for.

use surefoot::referee::{Referee, Verdict};
use surefoot::*;

use super::game::*;
use crate::support::{DATS, synthetic_world};
use crate::world::fixtures::told;

const SKILLS: Skills = Skills::new(100.0, 100.0);

fn green(x: f32) -> Position {
    at(0xA9B4_0001, [x, 150.0, 94.005], 90.0)
}

fn is_all_honest(game: &Game) -> bool {
    !game.heard.is_empty() && game.heard.iter().all(|heard| heard.judgement.verdict == Verdict::Honest)
}

#[test]
fn a_jump_over_the_fence_is_honest_and_the_body_flies_with_it() {
    for heading in 80..89_u8 {
        let mut game = Game::new(at(0xA9B4_0023, [102.0, 60.0, 94.005], heading.into()), SKILLS, heading.into());
        game.is_rough = false;
        game.hold(RUN, 0.2);
        game.client.command(game.me, Command::Jump(1.0)).unwrap();
        game.hold(RUN, 0.6);
        let places = |game: &Game| [&game.client, &game.server].map(|world| world.body(game.me).unwrap().position());
        let [client, server] = places(&game);
        assert!(server.origin.z > 95.0 && client.distance_to(&server) < 0.6, "{client} {server}");
        game.hold(Keys::empty(), 4.0);
        let [client, server] = places(&game);
        assert!(is_all_honest(&game) && client.distance_to(&server) < 0.001, "{client} {server}");
    }
}

#[test]
fn a_damaging_fall_is_told_once_with_its_speed() {
    let mut game = Game::new(green(10.0), Skills::new(100.0, 3000.0), 1);
    game.server.drain_events().for_each(drop);
    game.hold(RUN, 0.5);
    game.client.command(game.me, Command::Jump(1.0)).unwrap();
    game.hold(RUN, 7.0);
    let hard = game.heard.iter().filter_map(|heard| heard.judgement.landing.zip(heard.true_landing));
    let hard: Vec<_> = hard.map(|(ours, truth)| (-ours.velocity.z, truth)).filter(|speeds| speeds.0 > 2.0).collect();
    assert!(matches!(hard[..], [(ours, truth)] if truth > 15.75 && (ours - truth).abs() < 0.5), "{hard:?}");
    assert!(!told(&game.server, game.me).iter().any(|kind| matches!(kind, EventKind::HitEnvironment { .. })));
}

#[test]
fn a_trigger_begins_and_ends_each_time_that_it_is_passed() {
    let mut world = synthetic_world();
    let mut pillar = BodyDef::load(&*DATS, Kind::Object, 0x0200_0005).unwrap().at(green(30.0));
    pillar.flags |= StateFlags::ETHEREAL;
    let pillar = world.spawn(pillar).unwrap();
    let mut game = Game::in_world(world, green(26.0), SKILLS, 0);
    let mut touches_on_going = |x, time| {
        game.server.drain_events().for_each(drop);
        assert_eq!(game.claim(green(x), true, time).verdict, Verdict::Honest);
        let touches = told(&game.server, game.me).into_iter().filter_map(|kind| match kind {
            EventKind::Collided { other, .. } if other == pillar => Some("began"),
            EventKind::CollisionEnded { other, .. } if other == pillar => Some("ended"),
            _ => None,
        });
        touches.collect::<Vec<_>>()
    };
    assert_eq!(touches_on_going(34.0, 1.5), ["began", "ended"]);
    assert_eq!(touches_on_going(26.0, 11.5), ["began", "ended"]);
    assert_eq!(touches_on_going(30.0, 12.5), ["began"]);
    assert_eq!(touches_on_going(30.2, 13.5), [""; 0]);
    assert_eq!(touches_on_going(34.0, 14.5), ["ended"]);
}

#[test]
fn reports_from_before_a_teleport_or_in_a_missing_block_are_unknown() {
    let mut game = Game::new(green(10.0), SKILLS, 0);
    let stamps = Stamps { teleport: 1, ..Stamps::default() };
    game.server.command(game.me, Command::Teleport(green(180.0))).unwrap();
    game.referee = Referee::new(&game.server, game.me, stamps, 1.0).unwrap();
    assert_eq!(game.claim(green(12.0), true, 1.1).verdict, Verdict::Unknown);
    let mut judge = |x, time| {
        let report =
            ClientReport::Position { position: green(x), contact: true, echo: Echo { teleport: 1, ..Echo::default() } };
        game.server.drop_block(BlockId(0xAAB4));
        game.referee.judge(&mut game.server, &report, time).unwrap().verdict
    };
    assert_eq!(
        [judge(187.0, 2.0), judge(194.0, 3.0), judge(188.0, 4.0)],
        [Verdict::Honest, Verdict::Unknown, Verdict::Honest]
    );
}

#[test]
fn a_burden_counts_only_once_the_client_can_have_heard_of_it() {
    let play = |hears: bool| {
        let (mut game, mut laden) = (Game::new(green(5.0), Skills::new(300.0, 300.0), 3), Skills::new(300.0, 300.0));
        laden.burden = 1.9;
        game.hold(RUN, 3.0);
        game.server.command(game.me, Command::SetSkills(Some(laden))).unwrap();
        game.hold(RUN, 1.0);
        game.client.command(game.me, Command::Jump(1.0)).unwrap();
        if hears {
            game.client.command(game.me, Command::SetSkills(Some(laden))).unwrap();
        }
        game.hold(RUN, 10.0);
        game.first_cheat().map(|heard| heard.judgement.verdict)
    };
    assert_eq!([play(true), play(false)], [None, Some(Verdict::Speed)]);
}

#[test]
fn a_long_stall_is_forgiven_and_so_is_a_charge_that_the_server_allowed() {
    let mut game = Game::new(green(5.0), SKILLS, 0);
    let arrivals = [1.0, 2.0, 3.0, 9.0, 9.0, 9.0, 9.0, 9.0, 9.0, 10.0, 11.0, 12.0];
    for (second, time) in (1..=12_u8).zip(arrivals) {
        assert_eq!(game.claim(green(5.0 + 7.6 * f32::from(second)), true, time).verdict, Verdict::Honest);
    }
    let charge = green(5.0 + 7.6 * 12.0 + 25.0);
    assert_eq!(game.claim(charge, true, 13.0).verdict, Verdict::Speed);
    game.referee.allow(20.0, 13.0).unwrap();
    assert_eq!(game.claim(charge, true, 13.0).verdict, Verdict::Honest);
}

#[test]
fn a_recorded_server_replays_the_referees_moves() {
    use surefoot_lab::capture::{Label, Recorder};
    let mut game = Game::new(green(10.0), SKILLS, 0);
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("referee.jsonl");
    let recorder = Recorder::to_file(&mut game.server, &path, Label::default()).unwrap();
    [RUN | Keys::JUMP, RUN, Keys::empty()].into_iter().for_each(|keys| game.hold(keys, 1.5));
    game.server.step(0.04).unwrap();
    recorder.finish().unwrap();
    let mut playback = surefoot_lab::Playback::open(&path, &*DATS, Default::default()).unwrap();
    while playback.next_tick().unwrap() {}
    assert_eq!(playback.world().hash(), game.server.hash());
}
