//! Surveys of small levels with faults planted in them.
#![allow(clippy::unwrap_used)]

use std::sync::Arc;

use surefoot::geometry::{Aabb, Block, BlockDef, Mesh, Model, MotionTable, RoomDef, RoomShape};
use surefoot::{AssetError, Assets, BlockId, Location, Position, Presence, Rules, Vec3};
use surefoot_lab::Run;
use surefoot_lab::mesh::{MeshWorld, UpAxis};
use surefoot_lab::scenario::Scenario;
use surefoot_lab::survey::{Finding, Kind, Report, Survey, Surveyed};

const BLOCK: BlockId = BlockId(0x1010);

/// Polygons in one cell, which reaches a little beyond them.
struct Level(Arc<Block>, surefoot_dat::Dats);

impl Assets for Level {
    fn block(&self, id: BlockId) -> Result<Option<Arc<Block>>, AssetError> {
        Ok((id == BLOCK).then(|| self.0.clone()))
    }

    fn model(&self, id: u32) -> Result<Option<Arc<Model>>, AssetError> {
        Assets::model(&self.1, id)
    }

    fn motion_table(&self, id: u32) -> Result<Option<Arc<MotionTable>>, AssetError> {
        Assets::motion_table(&self.1, id)
    }
}

type Quad = [Vec3; 4];

fn level(parts: &[&[Quad]]) -> Level {
    let polygons = parts.concat();
    let (Aabb { min, max }, margin) = (Aabb::around(polygons.concat()), Vec3::new(1.0, 1.0, 1.0));
    let shape = RoomShape::cuboid(Aabb { min: min - margin, max: max + margin }, Mesh::surface(&polygons).unwrap());
    let mut def = BlockDef::new(BLOCK);
    def.rooms.push(RoomDef::new(0x100, shape));
    Level(Arc::new(Block::new(def).unwrap()), surefoot_dat::embedded())
}

/// The inward faces of a box from x = `west` to `east` and y = 0 to 2: west, east, south, north, floor, ceiling.
fn room(west: f32, east: f32, floor: f32, ceiling: f32) -> [Quad; 6] {
    let space = Aabb { min: Vec3::new(west, 0.0, floor), max: Vec3::new(east, 2.0, ceiling) };
    space.faces().map(|[a, b, c, d]| [d, c, b, a])
}

/// A floor at height 0 up to x = 3, and a pit from there to x = 6.
fn with_pit(depth: f32, bottom: &[Quad]) -> Level {
    let hall = room(0.0, 6.0, 0.0, 4.0);
    level(&[&hall[..4], &hall[5..], &room(0.0, 3.0, 0.0, 4.0)[4..5], &room(3.0, 6.0, -depth, 0.0)[..4], bottom])
}

fn pit(depth: f32) -> Level {
    with_pit(depth, &room(3.0, 6.0, -depth, 0.0)[4..5])
}

fn at(x: f32, z: f32) -> Location {
    Position::new(BLOCK.cell(0x100), [x, 1.0, z]).into()
}

fn survey(level: &Level, change: impl FnOnce(&mut Survey)) -> Surveyed {
    let mut survey = Survey::new(BLOCK);
    survey.from = Some(at(1.0, 0.0));
    change(&mut survey);
    let surveyed = survey.run(level, |_| ()).unwrap().unwrap();
    surveyed.findings.iter().for_each(|finding| assert_replays(finding, level));
    surveyed
}

fn kinds(surveyed: &Surveyed) -> Vec<Kind> {
    surveyed.findings.iter().map(|finding| finding.kind).collect()
}

fn last_body(scenario: &Scenario) -> u32 {
    let json: serde_json::Value = serde_json::from_str(&scenario.to_json()).unwrap();
    json["bodies"].as_array().unwrap().last().unwrap()["id"].as_u64().unwrap() as u32
}

fn assert_replays(finding: &Finding, assets: &dyn Assets) {
    assert_eq!(finding.scenario.is_none(), finding.kind == Kind::Unreachable);
    let Some(scenario) = &finding.scenario else { return };
    let scenario = Scenario::parse(&scenario.to_json(), "found.json").unwrap();
    let mut run = Run::new(&scenario, assets, Rules::default()).unwrap();
    let (id, mut path) = (run.body(last_body(&scenario)).unwrap(), Vec::new());
    while run.next_tick().unwrap() {
        path.push(run.world().body(id).unwrap().position());
    }
    let body = run.world().body(id).unwrap();
    assert!(finding.from.is_none_or(|from| path.contains(&from)), "{finding}");
    if finding.kind == Kind::Leak {
        assert!(path.contains(&finding.position), "{finding}");
        assert!(body.presence() == Presence::Lost || body.position().origin.z < -5.0, "{finding}");
    } else {
        assert_eq!(body.position(), finding.position, "{finding}");
    }
    if finding.kind == Kind::Wedge {
        assert!(path.iter().rev().take(240).all(|at| at.distance_to(&finding.position) < 0.1), "{finding}");
    }
}

#[test]
fn a_plain_room_gives_no_finding() {
    let surveyed = survey(&level(&[&room(0.0, 5.0, 0.0, 3.0)]), |survey| survey.from = None);
    assert_eq!(kinds(&surveyed), []);
    let totals = surveyed.to_string();
    let places = totals.split_once(" resting places").unwrap().0.rsplit_once(' ').unwrap().1;
    assert!(places.parse::<u32>().unwrap() >= 10, "{totals}");
}

#[test]
fn a_hole_in_the_floor_is_a_leak() {
    let surveyed = survey(&with_pit(1.0, &[]), |_| ());
    assert_eq!(kinds(&surveyed), [Kind::Leak]);
    assert!((2.5..6.0).contains(&surveyed.findings[0].position.origin.x));
}

#[test]
fn a_sealed_room_is_unreachable_and_the_start_is_in_the_larger() {
    let surveyed =
        survey(&level(&[&room(0.0, 2.0, 0.0, 3.0), &room(2.05, 7.0, 0.0, 3.0)]), |survey| survey.from = None);
    assert_eq!(kinds(&surveyed), [Kind::Unreachable]);
    assert!(surveyed.start.origin.x > 2.05 && surveyed.findings[0].position.origin.x < 2.0);
}

#[test]
fn a_deep_pit_is_a_trap_until_the_body_can_jump_out() {
    let surveyed = survey(&pit(3.0), |_| ());
    assert_eq!(kinds(&surveyed), [Kind::Trap]);
    assert!((surveyed.findings[0].position.origin.z + 3.0).abs() < 0.05);
    assert_eq!(kinds(&survey(&pit(3.0), |survey| survey.jump_skill = 300)), []);
}

#[test]
fn a_pit_with_an_exit_is_a_one_way_drop() {
    let surveyed = survey(&pit(3.0), |survey| survey.exits = vec![at(5.0, -3.0)]);
    assert_eq!(kinds(&surveyed), [Kind::OneWay]);
    assert!(surveyed.warnings().is_empty());
}

#[test]
fn a_drop_with_a_long_way_round_is_one_way() {
    // The pit's far side is a ramp, which comes up behind a wall and leads back beside the pit.
    let quad = |corners: [[f32; 3]; 4]| corners.map(Vec3::from);
    let ramp = quad([[3.0, 0.0, -3.0], [20.0, 0.0, 0.0], [20.0, 2.0, 0.0], [3.0, 2.0, -3.0]]);
    let floor = |[w, e, s, n]: [f32; 4]| quad([[w, s, 0.0], [e, s, 0.0], [e, n, 0.0], [w, n, 0.0]]);
    let floors = [[0.0, 3.0, 0.0, 2.0], [20.0, 22.0, 0.0, 2.0], [0.0, 22.0, 2.0, 4.0]].map(floor);
    let hall = Aabb { min: Vec3::new(0.0, 0.0, -3.0), max: Vec3::new(22.0, 4.0, 4.0) }.faces();
    let (hall, wall) = (hall.map(|[a, b, c, d]| [d, c, b, a]), room(3.0, 20.0, -3.0, 4.0)[3]);
    let back = [wall[3], wall[2], wall[1], wall[0]];
    let level = level(&[&hall[..4], &hall[5..], &floors, &[ramp, wall, back, room(3.0, 20.0, -3.0, 0.0)[0]]]);
    let surveyed = survey(&level, |survey| survey.grid = 2.0);
    assert_eq!(kinds(&surveyed), [Kind::OneWay]);
    assert!(surveyed.findings[0].position.origin.z < -1.0);
}

#[test]
fn a_wall_within_one_square_of_the_grid_does_not_hide_a_trap() {
    // Two pits, either side of x = 6. Only the first has an exit, and both touch the square from 4 to 8.
    let hall = room(0.0, 8.0, 0.0, 4.0);
    let pits = [room(3.0, 5.9, -3.0, 0.0), room(6.0, 8.0, -3.0, 0.0)];
    let level = level(&[&hall[..4], &hall[5..], &room(0.0, 3.0, 0.0, 4.0)[4..5], &pits[0][..5], &pits[1][..5]]);
    let surveyed = survey(&level, |survey| (survey.grid, survey.exits) = (4.0, vec![at(4.0, -3.0)]));
    let trap = surveyed.findings.iter().find(|finding| finding.kind == Kind::Trap).unwrap();
    assert!(trap.position.origin.x > 6.0);
}

#[test]
fn a_crease_between_steep_faces_is_a_wedge_and_a_trap() {
    let face = |(a, top): (f32, f32), (b, end): (f32, f32)| {
        [[a, 0.0, top], [b, 0.0, end], [b, 2.0, end], [a, 2.0, top]].map(Vec3::from)
    };
    let level = with_pit(3.0, &[face((3.0, 0.0), (4.4, -3.0)), face((4.4, -3.0), (6.0, 0.0))]);
    assert_eq!(kinds(&survey(&level, |_| ())), [Kind::Trap, Kind::Wedge]);
}

#[test]
fn a_body_in_the_way_bars_it_until_its_scenario_opens_it() {
    let corridor = level(&[&room(0.0, 8.0, 0.0, 2.4)]);
    let door = |events: &str| {
        let body = r#"{"id": 1, "setup": "0x02000005", "cell": "0x10100100", "position": [4, 1, 0], "state": []}"#;
        Scenario::parse(&format!(r#"{{"dt": 0.1, "ticks": 3, "bodies": [{body}], "events": [{events}]}}"#), "door.json")
    };
    assert_eq!(kinds(&survey(&corridor, |survey| survey.bodies = door("").ok())), [Kind::Unreachable]);
    let opened = door(r#"{"tick": 3, "body": 1, "do": "set_state", "state": ["ethereal"]}"#).unwrap();
    assert_eq!(kinds(&survey(&corridor, |survey| survey.bodies = Some(opened))), []);
}

#[test]
fn the_answer_is_the_same_at_any_thread_count() {
    let [one, three] = [1, 3].map(|threads| survey(&pit(3.0), |survey| survey.threads = threads));
    assert_eq!((one.to_string(), one.findings), (three.to_string(), three.findings));
}

#[test]
fn the_report_has_a_plan_for_each_floor() {
    let (surveyed, mut report) = (survey(&pit(3.0), |_| ()), Report::new());
    report.add(&surveyed);
    let html = report.into_html("<pit>");
    let (upper, lower) = html.split_once("Floor at z = 0").unwrap().1.split_once("Floor at z = -3").unwrap();
    assert!(
        lower.contains(&format!("/teleloc {}", surveyed.findings[0].position))
            && !upper.contains("/teleloc")
            && !html.contains("<pit>")
    );
}

#[test]
fn the_synthetic_dungeon_has_a_trap_in_each_deep_place_and_no_leak() {
    let (dats, mut survey) = (surefoot_dat::embedded(), Survey::new(BlockId(0x8A02)));
    survey.from = Some("0x8A020100 [10 -60 -12]".parse().unwrap());
    let findings = survey.run(&dats, |_| ()).unwrap().unwrap().findings;
    findings.iter().for_each(|finding| assert_replays(finding, &dats));
    let traps = findings.iter().filter(|finding| finding.kind == Kind::Trap);
    let cells: Vec<_> = traps.map(|finding| finding.position.cell.index()).collect();
    assert!([0x110, 0x113, 0x117, 0x169].iter().all(|cell| cells.contains(cell)), "{cells:X?}");
    assert!(findings.iter().all(|finding| finding.kind != Kind::Leak));
}

#[test]
#[ignore = "needs the real Holtburg geometry, which may not be published"]
fn the_real_cellar_leaks_beside_its_ramp() {
    let dats = surefoot_dat::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/real/world")).unwrap();
    let mut survey = Survey::new(BlockId(0xA9B4));
    (survey.from, survey.building) = (Some("0xA9B40147 [139 10 91]".parse().unwrap()), true);
    let findings = survey.run(&dats, |_| ()).unwrap().unwrap().findings;
    findings.iter().for_each(|finding| assert_replays(finding, &dats));
    let leaks: Vec<_> = findings.iter().filter(|finding| finding.kind == Kind::Leak).collect();
    assert!(matches!(leaks[..], [leak] if leak.position.cell.index() == 0x147), "{leaks:?}");
}

#[test]
fn one_building_is_surveyed_without_the_town_round_it() {
    let (dats, mut survey) = (surefoot_dat::embedded(), Survey::new(BlockId(0xA9B4)));
    survey.from = Some("0xA9B40147 [139 10 91]".parse().unwrap());
    let [(_, town), (findings, cottage)] = [false, true].map(|building| {
        let mut places = 0;
        survey.building = building;
        (survey.run(&dats, |progress| places = progress.done).unwrap().unwrap().findings, places)
    });
    assert!(findings.iter().all(|finding| finding.kind != Kind::Trap && !finding.position.cell.is_outdoor()));
    assert!(cottage > 0 && 2 * cottage < town, "{cottage} of {town}");
}

/// Six rooms of boxes with six faults, turned about the vertical and then moved.
fn crypt(degrees: f32, by: Vec3) -> MeshWorld {
    let turn = surefoot::Quat::from_heading(degrees);
    let line = |line: &str| match line.strip_prefix("v ") {
        Some(numbers) => {
            let numbers: Vec<f32> = numbers.split(' ').map(|number| number.parse().unwrap()).collect();
            let Vec3 { x, y, z } = turn.rotate(Vec3::new(numbers[0], -numbers[2], numbers[1])) + by;
            format!("v {x} {y} {z}\n")
        }
        None => format!("{line}\n"),
    };
    let text: String = include_str!("crypt.obj").lines().map(line).collect();
    MeshWorld::from_reader(text.replace("Pit_Bottom", "<Pit>").as_bytes(), "levels/crypt.obj", UpAxis::Z).unwrap()
}

fn survey_mesh(level: &MeshWorld, from: Option<[f32; 3]>) -> Surveyed {
    let mut survey = Survey::new(level.start().cell.block());
    (survey.names, survey.from) = (level.names(), from.map(|from| Position::new(level.start().cell, from).into()));
    let surveyed = survey.run(level, |_| ()).unwrap().unwrap();
    surveyed.findings.iter().for_each(|finding| assert_replays(finding, level));
    surveyed
}

#[test]
fn each_fault_of_a_mesh_is_one_finding_however_the_mesh_lies_and_wherever_the_body_starts() {
    let faults = [
        (Kind::Trap, &["<Pit>"][..], "4.00 m down", [15.0, 5.0, -4.0]),
        (Kind::Leak, &["Pit_S_L", "Pit_S_R"], "1.30 m wide", [18.65, 0.0, 0.0]),
        (Kind::Narrow, &["Hall_W_L", "Hall_W_R"], "0.90 m wide; the body needs 0.96", [0.0, 5.0, 0.0]),
        (Kind::Low, &["Hall_S_Lintel"], "1.70 m high; the body needs 1.83", [5.0, 0.0, 0.0]),
        (Kind::Steep, &["Gallery_Ramp"], "52°", [13.0, 14.8, 0.0]),
        (Kind::Flipped, &["Chapel_FlippedFloor"], "flipped", [8.0, 18.0, 0.0]),
    ];
    let behind_the_narrow_door = Some([-5.0, 5.0, 0.0]);
    let ways =
        [(0.0, Vec3::ZERO, None), (31.0, Vec3::new(7.13, -3.3, 2.4), None), (0.0, Vec3::ZERO, behind_the_narrow_door)];
    for (degrees, by, from) in ways {
        let surveyed = survey_mesh(&crypt(degrees, by), from);
        assert!((surveyed.start.origin.z - by.z).abs() < 0.1, "it starts indoors");
        assert_eq!(kinds(&surveyed), faults.map(|fault| fault.0));
        for (finding, (_, objects, words, place)) in surveyed.findings.iter().zip(faults) {
            let place = surefoot::Quat::from_heading(degrees).rotate(place.into()) + by;
            assert!(finding.objects == objects && finding.description.contains(words), "{finding}");
            assert!((finding.position.origin - place).length() < 1.5, "{finding}");
            let is_near = |corners: &[Vec3]| corners.iter().any(|&it| (it - place).length() < 6.0);
            assert!(
                finding.faces.len() >= objects.len() && finding.faces.iter().all(|it| is_near(&it.corners)),
                "{finding}"
            );
        }
    }
}

#[test]
fn the_page_names_a_mesh_by_its_file_keeps_names_as_text_and_draws_no_roof() {
    let mut report = Report::new();
    report.add(&survey_mesh(&crypt(0.0, Vec3::ZERO), None));
    let html = report.into_html("Survey");
    assert!(html.contains("<h2>crypt.obj</h2>") && html.contains("&lt;Pit&gt;") && !html.contains("<Pit>"));
    assert_eq!(html.matches("Floor at z = ").count(), 3, "the pit, the rooms and the balcony");
}
