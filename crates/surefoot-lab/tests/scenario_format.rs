//! Reading, checking and writing scenarios.

use std::fs;
use std::io::Write;
use std::path::Path;

use surefoot_lab::OutputFile;
use surefoot_lab::scenario::Scenario;

const CLEAN: &str = r#"{
  "name": "café 🦶",
  "dt": 0.04,
  "ticks": 60,
  "observer": 1,
  "bodies": [
    {"id": 1, "kind": "player", "setup": "0x02000001", "cell": "0xA9B40147", "position": [1.5, 2.0, 3.0], "heading": 180.0},
    {"id": 2, "kind": "object", "setup": "0x02000001", "cell": "0x00000000", "position": [0.0, 0.0, 0.0], "heading": 0.0, "motion_table": "0x09000001"}
  ],
  "events": [
    {"tick": 1, "body": 1, "do": "drive", "velocity": [0.0, 4.0, 0.0]},
    {"tick": 99, "body": 2, "do": "move_to", "target": 1}
  ]
}
"#;

const TOML: &str = r#"name = "café 🦶"
dt = 0.04
ticks = 6_0
observer = +1
events = [{ tick = 1, body = 1, do = "drive", velocity = [0, 4, 0] }, { tick = 99, body = 2, do = "move_to", target = 1 }]

[[bodies]]
id = 1
kind = "player"
setup = 0x0200_0001
cell = "0xA9B40147"
position = [1.5, 2, 3]
heading = 1_80.0

[[bodies]]
id = 2
setup = "0x02000001"
cell = 0
position = [0, 0, 0]
motion_table = 0x09000001
"#;

fn clean() -> Scenario {
    Scenario::parse(CLEAN, "s.json").unwrap()
}

fn refusal(text: &str, name: &str) -> String {
    Scenario::parse(text, name).unwrap_err().to_string()
}

#[test]
fn every_conformance_scenario_reads_and_is_written_back_equal() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../conformance");
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let folders = entries(&root.join("cases")).chain([root.join("bench")]);
    let paths: Vec<_> = folders.flat_map(|folder| entries(&folder).collect::<Vec<_>>()).collect();
    assert!(paths.len() >= 486);
    for path in paths {
        let scenario = Scenario::read(&path).unwrap();
        assert_eq!(Scenario::parse(&scenario.to_json(), "again").unwrap(), scenario, "{}", path.display());
    }
}

#[test]
fn json_is_written_with_one_line_for_each_body_and_event() {
    assert_eq!(clean().to_json(), CLEAN);
    let odd = CLEAN.replace("café", r#"\"quoted\"\n\\ [["#).replace("180.0", r#"180.0, "omega": [1e-30, -0.0, 0.1]"#);
    assert_eq!(Scenario::parse(&odd, "s").unwrap().to_json(), odd);
}

#[test]
fn keys_that_are_left_out_take_the_defaults_of_the_format() {
    // All that follows a `|` in an object is a default.
    let text = r#"{"dt": 1, "ticks": 0, "bodies": [{"id": 1, "setup": 1, "cell": 1, "position": [0,0,0], "motion_table": 1
        |, "kind": "object", "pk": "none", "velocity": [0,0,0], "omega": [0,0,0], "heading": 0, "scale": 1, "friction": 0.95,
        "elasticity": 0.05, "burden": 0, "run_skill": 100, "jump_skill": 100,
        "state": ["gravity", "edge_slide", "report_collisions"]}],
      "events": [{"tick": 1, "body": 1, "do": "motion", "command": "turn_left" |, "speed": 1},
        {"tick": 1, "body": 1, "do": "stop" |, "command": null},
        {"tick": 1, "body": 1, "do": "move_to", "cell": 2, "position": [0,0,1] |, "distance": 0.6},
        {"tick": 1, "body": 1, "do": "server_position", "cell": 2, "position": [0,0,1], "heading": 5
            |, "contact": true, "teleport": false},
        {"tick": 1, "body": 1, "do": "server_vector", "velocity": [0,0,1] |, "omega": [0,0,0]},
        {"tick": 1, "body": 1, "do": "server_motion" |, "type": "state", "forward": "ready", "forward_speed": 1},
        {"tick": 1, "body": 1, "do": "server_motion", "type": "turn_to", "target": 1 |, "speed": 1},
        {"tick": 1, "body": 1, "do": "server_motion", "type": "move_to", "target": 1
            |, "distance": 0.6, "speed": 1, "run_rate": 1}]}"#;
    let (start, rest) = text.split_once('|').unwrap();
    let bare: String =
        [start].into_iter().chain(rest.split('|').map(|part| &part[part.find('}').unwrap()..])).collect();
    assert_eq!(Scenario::parse(&bare, "s").unwrap(), Scenario::parse(&text.replace('|', ""), "s").unwrap());
}

#[test]
fn toml_is_told_by_its_extension_or_its_content() {
    for name in ["s.toml", "s.TOML", "s.txt"] {
        assert_eq!(Scenario::parse(TOML, name).unwrap(), clean());
    }
    assert!(refusal(TOML, "s.JSON").contains("not valid JSON"));
    let misspelt = refusal(&TOML.replace("kind", "knid"), "s.toml");
    assert_eq!(misspelt, "s.toml:9:1: bodies[0].knid: unknown key `knid`; did you mean `kind`?");
    assert!(refusal(&TOML.replace("1_80.0", "nan"), "s.toml").starts_with("s.toml:13:11: bodies[0].heading: expected"));
    assert!(refusal("dt = 1\ndt = 2", "s.toml").starts_with("s.toml:2:1: not valid TOML: duplicate key"));
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let folder = tempfile::tempdir().unwrap();
    let spelt =
        CLEAN.replace("\"0x02000001\"", "33554433").replace("60", "60.0").replace("\"id\": 2", "\"ID\": \"0x2\"");
    let shouted = CLEAN.to_uppercase().replace("CAFÉ", "café");
    for text in [CLEAN, TOML, &spelt, &shouted, &CLEAN.to_lowercase()] {
        let text = format!("\u{FEFF}\n{text}").replace('\n', "\r\n\r\n");
        let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        for bytes in [text.as_bytes(), &utf16(u16::to_le_bytes), &utf16(u16::to_be_bytes)] {
            for path in ["s", "s.gz"].map(|name| folder.path().join(name)) {
                let mut file = OutputFile::create(&path).unwrap();
                file.write_all(bytes).unwrap();
                file.commit().unwrap();
                assert_eq!(Scenario::read(&path).unwrap(), clean());
            }
        }
    }
}

#[test]
fn a_mistake_is_refused_with_its_place_and_the_nearest_name() {
    #[rustfmt::skip]
    let mistakes = [
        ("drive", "drvie", "s.json:11:34: events[0].do: unknown event `drvie`; did you mean `drive`?"),
        ("\"velocity", "\"velocty", "11:43: events[0].velocty: unknown key `velocty`; did you mean `velocity`?"),
        ("\"do\"", "\"doo\"", "events[0].doo: unknown key `doo`; did you mean `do`?"),
        ("\"velocity", "\"extent", "`extent` is not a key of `drive` but of `jump`"),
        (", \"velocity\": [0.0, 4.0, 0.0]", "", "11:5: events[0]: missing key `velocity`"),
        ("\"ticks\": 60", "\"DT\": 1", "4:3: DT: duplicate key `DT`"),
        ("player", "palyer", "bodies[0].kind: unknown kind `palyer`; did you mean `player`?"),
        ("\"heading\": 0.0", "\"state\": [\"gravity\", \"etherial\"]", "state[1]: unknown state `etherial`; did you mean `ethereal`?"),
        ("\"heading\": 0.0", "\"pk\": \"pklite\"", "did you mean `pk_lite`?"),
        ("\"heading\": 0.0", "\"pk\": \"pk\"", "bodies[1].pk: `pk` is for players only"),
        ("\"heading\": 0.0", "\"scale\": 0", "scale: expected a number from 0.01 to 100, found 0"),
        ("\"heading\": 0.0", "\"friction\": 1.5", "friction: expected a number from 0 to 1"),
        ("\"heading\": 0.0", "\"burden\": -1", "burden: expected a number that is not negative"),
        ("\"heading\": 0.0", "\"run_skill\": -1", "run_skill: expected a whole number from 0"),
        ("180.0", "1e39", "heading: expected a finite number"),
        ("1.5", "100001", "position[0]: expected a number from -100000 to 100000"),
        ("1.5, ", "", "position: expected three numbers"),
        ("0xA9B40147", "0xA9B401470", "bodies[0].cell: expected an id"),
        ("\"id\": 2", "\"id\": 1", "bodies[1].id: bodies[0] already has the id 1"),
        ("\"id\": 2", "\"id\": 0", "bodies[1].id: expected a whole number from 1"),
        ("\"tick\": 1", "\"tick\": 0", "events[0].tick: expected a whole number from 1"),
        ("60", "1.5", "ticks: expected a whole number"),
        ("60", "100000001", "ticks: expected a whole number from 0 to the limit of 100000000"),
        ("0.04", "0.00009", "dt: expected a number of seconds from 0.0001 to 10"),
        ("0.04", "0", "dt: expected a number of seconds"),
        ("0.04", "\"0.04\"", "found the text \"0.04\""),
        ("\"observer\": 1", "\"observer\": 7", "observer: no body has the id 7"),
        ("\"target\": 1", "\"target\": 7", "events[1].target: no body has the id 7"),
        ("\"body\": 1", "\"body\": 11", "events[0].body: no body has the id 11; did you mean `1`?"),
        ("\"body\": 1", "\"body\": 2", "`drive` is for bodies with no `motion_table`"),
        ("\"body\": 2", "\"body\": 1", "`move_to` is for bodies with a `motion_table`"),
        ("\"target\": 1", "\"target\": 1, \"cell\": 1", "not both"),
        (", \"target\": 1", "", "missing key: `move_to` takes either"),
        ("move_to\", \"target\": 1", "jump\", \"extent\": 2", "extent: expected a number from 0 to 1"),
        ("move_to\", \"target\": 1", "stop\", \"command\": \"walk_foward\"", "did you mean `walk_forward`?"),
        ("\"target\": 1}", "\"target\": 1},", "13:3: not valid JSON: no comma may follow the last item"),
    ];
    for (right, wrong, expected) in mistakes {
        let message = refusal(&CLEAN.replacen(right, wrong, 1), "s.json");
        assert!(message.contains(expected), "{message}\nshould hold\n{expected}");
    }
}

#[test]
fn a_scenario_cut_short_anywhere_is_refused() {
    for (end, _) in CLEAN.trim_end().char_indices() {
        assert!(refusal(&CLEAN[..end], "s.json").starts_with("s.json"));
    }
}

#[test]
fn a_file_too_deep_too_large_or_not_text_is_refused() {
    assert!(refusal(&"[".repeat(2_000_000), "s.json").contains("recursion limit"));
    assert!(refusal(&format!("a = {}", "[".repeat(100_000)), "s.toml").contains("not valid TOML"));
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, b"{\n\"caf\xE9\"").unwrap();
    assert!(Scenario::read(&file).unwrap_err().to_string().contains(":2:5: this is not UTF-8"));
    file.as_file().set_len((256 << 20) + 1).unwrap();
    assert!(Scenario::read(&file).unwrap_err().to_string().contains("limit of 256 MiB"));
}
