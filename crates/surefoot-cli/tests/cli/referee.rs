use serde_json::Value;
use surefoot::{BodyDef, CellId, ClientReport, Command, Echo, EventKind, Keys, Kind, Position, Skills, Vec3, World};
use surefoot_wire::pcap::Writer;
use surefoot_wire::{Direction, Message};

use crate::support::*;

const ME: u32 = 0x5000_0001;

fn pcap(start: Position, echo: Echo, reports: &[(f64, u32, ClientReport)]) -> Vec<u8> {
    let mut def = BodyDef::load(&surefoot_dat::embedded(), Kind::Player, 0x0200_0001).unwrap().for_object(ME).at(start);
    (def.stamps.teleport, def.stamps.force_position) = (echo.teleport, echo.force_position);
    let mut writer = Writer::new(Vec::new()).unwrap();
    for message in [Message::login(ME), Message::from_body(&def, 0x0200_0001, Some(0x0900_0001))] {
        writer.write(reports[0].0, &message).unwrap();
    }
    for (time, sequence, report) in reports {
        writer.write(*time, &Message::from_report(*sequence, report).unwrap()).unwrap();
    }
    writer.into_inner()
}

/// Twelve seconds of running, with a jump, at skills of 200. `spoil` may change the reports.
pub fn game(spoil: impl FnOnce(&mut Vec<(f64, u32, ClientReport)>)) -> Vec<u8> {
    let (dats, mut world, mut reports) = (surefoot_dat::embedded(), World::new(), Vec::new());
    let start = Position::new(CellId(0xA9B4_0019), [84.0, 7.0, 94.005]).facing(170.0);
    world.load_around(&dats, start.cell.block(), 1).unwrap();
    let def = BodyDef::load(&dats, Kind::Player, 0x0200_0001).unwrap().with_skills(Skills::new(200.0, 200.0));
    let me = world.spawn(def.at(start)).unwrap();
    world.set_local_player(Some(me)).unwrap();
    for tick in 0..360 {
        let jump = if (30..55).contains(&tick) { Keys::JUMP } else { Keys::empty() };
        world.command(me, Command::Keys(Keys::RUN | Keys::FORWARD | jump)).unwrap();
        for event in world.drain_events() {
            let EventKind::Report(report) = event.kind else { continue };
            reports.push((1.7e9 + f64::from(tick) / 30.0, reports.len() as u32 + 1, report));
        }
        world.step(1.0 / 30.0).unwrap();
    }
    spoil(&mut reports);
    pcap(start, Echo::default(), &reports)
}

fn verdicts(pcap: Vec<u8>, status: i32, options: &str) -> Vec<String> {
    let printed = Desk::new().with("game.pcap", pcap).exits(status, &format!("referee game.pcap --json {options}"));
    let lines = printed.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    lines.filter(|line| line["time"].is_f64()).map(|line| line["verdict"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_game_is_honest_at_its_own_skills_and_a_cheat_at_lower_ones() {
    let mut count = 0;
    let honest = game(|reports| count = reports.len());
    assert_eq!(verdicts(honest.clone(), 0, "--run-skill 200 --jump-skill 200"), vec!["honest"; count]);
    for (options, cheat) in [("--run-skill 80 --jump-skill 200", "speed"), ("--run-skill 200 --jump-skill 90", "jump")]
    {
        assert!(verdicts(honest.clone(), 1, options).iter().any(|verdict| verdict == cheat), "{options}");
    }
    let printed = Desk::new().with("game.pcap", honest).exits(0, "referee game.pcap");
    assert_has(&printed.out, &format!("reports: {count}, honest: {count}"));
    assert_has(&printed.err, "the run skill is taken to be the greatest");
}

#[test]
fn a_packet_that_is_sent_again_late_is_judged_in_its_turn() {
    let late = game(|reports| {
        let (_, sequence, report) = reports.remove(7);
        reports.insert(8, (reports[7].0 + 0.1, sequence, report));
    });
    assert!(verdicts(late, 0, "--run-skill 200 --jump-skill 200").iter().all(|verdict| verdict == "honest"));
}

#[test]
fn a_cheat_is_told_with_its_numbers_and_judging_goes_on() {
    let flown = game(|reports| {
        let ClientReport::Position { position, .. } = &mut reports[7].2 else { panic!("{:?}", reports[7]) };
        position.origin.z += 50.0;
    });
    let all = verdicts(flown.clone(), 1, "--run-skill 200 --jump-skill 200");
    assert_eq!((all[7].as_str(), all[all.len() - 1].as_str()), ("flight", "honest"));
    assert_has(&Desk::new().with("game.pcap", flown).exits(1, "referee game.pcap --jump-skill 200").out, " m up");
}

#[test]
fn the_run_rate_is_learned_from_the_server_and_a_missing_world_is_named() {
    let desk = Desk::new().with("game.pcap", crate::import::game(false).0);
    assert!(!desk.exits(0, "referee game.pcap").err.contains("run skill"));
    assert_has(&desk.exits(2, "referee game.pcap --jump-skill -1").err, "the jump skill: -1 is not from 0");

    let (position, echo) = (Position::new(CellId(0x1010_0001), [5.0, 5.0, 5.0]), Echo::default());
    let away = pcap(position, echo, &[(1.5, 1, ClientReport::Position { position, contact: true, echo })]);
    assert_eq!(verdicts(away.clone(), 0, ""), ["unknown"]);
    assert_has(&Desk::new().with("away.pcap", away).exits(0, "referee away.pcap").err, "nothing could be judged");
}

#[test]
#[ignore = "needs ../shared/samples"]
fn the_retail_clients_reports_are_honest_on_a_level_floor_at_their_own_skills() {
    let text = std::fs::read_to_string(repository().join("../shared/samples/messages.jsonl")).unwrap();
    let start = Position::new(CellId(0xA9B4_0019), [84.0, 14.0, 94.005]);
    // The run skills are those of the rates that the server sent, and the jump skills those of the launches.
    for (recording, run, jump, count) in
        [("first-login", 110, 75, 8), ("fellowship", 0, 40, 5), ("early-inv", 51, 0, 4)]
    {
        let (mut reports, mut first) = (Vec::new(), None);
        for line in text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
            if line["dir"] != "c2s" || !line["recording"].as_str().unwrap().starts_with(recording) {
                continue;
            }
            let hex = line["hex"].as_str().unwrap();
            let bytes: Vec<_> =
                (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..][..2], 16).unwrap()).collect();
            let message = Message::decode(Direction::ToServer, &bytes).unwrap().unwrap();
            let mut report = message.report().unwrap();
            let (ClientReport::Position { position, echo, .. }
            | ClientReport::Movement { position, echo, .. }
            | ClientReport::Jump { position, echo, .. }) = &mut report
            else {
                panic!("{line}")
            };
            let moved: Vec3 = position.origin - first.get_or_insert((position.origin, *echo)).0;
            *position = Position { origin: start.origin + moved, cell: start.cell, ..*position }.outdoors().unwrap();
            reports.push((line["t"].as_f64().unwrap(), message.sequence().unwrap(), report));
        }
        let options = format!("--run-skill {run} --jump-skill {jump}");
        assert_eq!(
            verdicts(pcap(start, first.unwrap().1, &reports), 0, &options),
            vec!["honest"; count],
            "{recording}"
        );
    }
}
