use surefoot::{Assets, BodyDef, CellId, Command, EventKind, Keys, Kind, Position, Skills, World};
use surefoot_wire::pcap::Writer;
use surefoot_wire::{Message, Relay};

use crate::support::*;

const ME: u32 = 0x5000_0001;
const OTHER: u32 = 0x5000_0002;
const SKILLS: Skills = Skills::new(237.0, 180.0);
/// The server's answers come this many ticks late.
const LATENCY: u32 = 3;

/// Two players run, turn, sidestep and jump. Returns the first one's pcap, and where the second came to rest.
pub fn game(has_login: bool) -> (Vec<u8>, Position) {
    let dats = surefoot_dat::embedded();
    let mut messages = vec![(0, Message::login(ME))];
    let mut players = [(ME, 84.0), (OTHER, 80.0)].map(|(object, x)| {
        let (start, mut world) = (Position::new(CellId(0xA9B4_0019), [x, 7.0, 94.005]).facing(170.0), World::new());
        world.load_around(&dats, start.cell.block(), 1).unwrap();
        let mut def = BodyDef::load(&dats, Kind::Player, 0x0200_0001).unwrap().for_object(object).at(start);
        def.motion_table = Assets::motion_table(&dats, 0x0900_0001).unwrap();
        messages.push((0, Message::from_body(&def, 0x0200_0001, Some(0x0900_0001))));
        let relay = Relay::new(def.object, def.stamps, SKILLS.run_rate());
        let id = world.spawn(def.with_skills(SKILLS)).unwrap();
        world.set_local_player(Some(id)).unwrap();
        (world, id, relay)
    });
    if !has_login {
        messages.drain(..2);
    }
    let unknown = BodyDef::load(&dats, Kind::Object, 0x0200_0001).unwrap().for_object(0x8000_0001);
    messages.push((0, Message::from_body(&unknown, 0x0200_FFFF, None)));
    for tick in 0..330 {
        let keys = match tick {
            0..10 | 270.. => Keys::empty(),
            30..42 => Keys::RUN | Keys::FORWARD | Keys::TURN_LEFT,
            50..65 => Keys::RUN | Keys::FORWARD | Keys::JUMP,
            120..140 => Keys::TURN_RIGHT,
            140..160 => Keys::RUN | Keys::BACKWARD | Keys::SIDESTEP_LEFT,
            160..190 => Keys::RUN,
            190..195 => Keys::RUN | Keys::JUMP,
            195..205 => Keys::RUN | Keys::JUMP | Keys::FORWARD,
            _ => Keys::RUN | Keys::FORWARD,
        };
        for (world, id, relay) in &mut players {
            world.command(*id, Command::Keys(keys)).unwrap();
            for event in world.drain_events() {
                let EventKind::Report(report) = event.kind else { continue };
                if relay.object == ME {
                    messages.push((tick, Message::from_report(messages.len() as u32, &report).unwrap()));
                }
                let updates = relay.updates(&report);
                messages.extend(updates.iter().map(|update| (tick + LATENCY, Message::from_update(update).unwrap())));
            }
            // A client hears its own echoes too, and that of a jump sets its velocity again (R3.1).
            let due = messages.iter().filter(|(due, _)| *due == tick).flat_map(|(_, message)| message.updates());
            for update in due.filter(|update| update.object == relay.object) {
                world.receive(update).unwrap();
            }
            world.step(1.0 / 30.0).unwrap();
        }
    }
    messages.sort_by_key(|(tick, message)| (*tick, *tick == 0 || message.sequence().is_none()));
    assert_eq!(messages.iter().filter(|(_, message)| message.kind() == "jump").count(), 2);
    let mut writer = Writer::new(Vec::new()).unwrap();
    messages.iter().for_each(|(tick, message)| writer.write(1.7e9 + f64::from(*tick) / 30.0, message).unwrap());
    (writer.into_inner(), players[1].0.body(players[1].1).unwrap().position())
}

fn figure(printed: &Printed, label: &str) -> f32 {
    printed.out.split_once(label).unwrap().1.split([' ', ',']).next().unwrap().parse().unwrap()
}

#[test]
fn a_simulated_game_imports_within_2_mm_and_its_capture_replays() {
    let (pcap, other) = game(true);
    let desk = Desk::new().with("game.pcap", pcap);
    let printed = desk.exits(0, "import game.pcap --capture game.jsonl --resync inf");
    assert!(figure(&printed, "reports compared: ") > 12.0 && figure(&printed, "worst: ") < 0.002, "{}", printed.out);
    assert_has(&printed.out, "bodies: 2, missing objects: 1, missing blocks: 0, refused: 0, reports not compared: 0");
    desk.exits(0, "replay game.jsonl");
    desk.exits(0, "mine game.jsonl --json");

    let dats = surefoot_dat::embedded();
    let mut playback = surefoot_lab::Playback::open(desk.path("game.jsonl"), &dats, &[]).unwrap();
    while playback.next_tick().unwrap() {}
    let copy = playback.world().body(playback.world().find(OTHER).unwrap()).unwrap().position();
    assert!(copy.distance_to(&other) < 1.0, "the remote player ends at {copy}, not {other}");
}

#[test]
fn an_imported_game_can_be_explained_and_reported() {
    let desk = Desk::new().with("game.pcap", game(true).0);
    desk.exits(0, "import game.pcap --capture game.jsonl");
    for body in [ME, OTHER] {
        let told = desk.exits(0, &format!("explain game.jsonl --body {body:#X} --tick 25 --json"));
        assert_has(&told.out, "\"outcome\":\"moved\"");
        assert_eq!(told.err, "");
    }
    assert_eq!(desk.exits(0, "report game.jsonl --out game.html").err, "");
    for part in ["2 bodies", "<h2>Body 0x50000001", "<h2>Body 0x50000002"] {
        assert_has(&desk.read("game.html"), part);
    }
}

#[test]
fn a_game_that_is_joined_in_the_middle_finds_its_player() {
    let printed = Desk::new().with("game.pcap", game(false).0).exits(0, "import game.pcap");
    assert!(figure(&printed, "reports compared: ") > 12.0 && figure(&printed, "worst: ") < 0.002, "{}", printed.out);
}

#[test]
fn a_wrong_run_skill_shows_as_distance() {
    let printed = Desk::new().with("game.pcap", game(true).0).exits(0, "import game.pcap --run-skill 50");
    assert!(figure(&printed, "worst: ") > 1.0 && figure(&printed, "put back: ") > 0.0, "{}", printed.out);
}

#[test]
fn a_file_with_no_game_in_it_leaves_no_capture() {
    let desk = Desk::new().with("empty.pcap", Writer::new(Vec::new()).unwrap().into_inner());
    assert_has(
        &desk.exits(2, "import empty.pcap --capture game.jsonl").err,
        "empty.pcap: it holds no movement message",
    );
    assert!(!desk.path("game.jsonl").exists());
}

/// A client that stands and reports three times, after one message of the server's with this opcode and the player's id.
fn standing_after(opcode: u32) -> Desk {
    let mut writer = Writer::new(Vec::new()).unwrap();
    writer.write(0.0, &Message::login(ME)).unwrap();
    let position = Position::new(CellId(0xA9B4_0019), [84.0, 7.0, 94.005]);
    let report = surefoot::ClientReport::Position { position, contact: true, echo: Default::default() };
    (1..=3).for_each(|at| writer.write(at.into(), &Message::from_report(at, &report).unwrap()).unwrap());
    let (mut pcap, login) = (writer.into_inner(), Message::login(ME).encode());
    let at = pcap.windows(login.len()).position(|bytes| bytes == login).unwrap();
    pcap[at..at + 4].copy_from_slice(&opcode.to_le_bytes());
    Desk::new().with("game.pcap", pcap)
}

#[test]
fn a_game_event_names_the_player() {
    let printed = standing_after(0xF7B0).exits(0, "import game.pcap");
    assert_eq!((figure(&printed, "reports compared: "), figure(&printed, "worst: "), &*printed.err), (2.0, 0.0, ""));
}

#[test]
fn an_import_that_compares_nothing_says_why() {
    let printed = standing_after(0xF7E0).exits(0, "import game.pcap");
    assert_has(&printed.err, "game.pcap: nothing was compared: no login, game event or echo names the player");
}
