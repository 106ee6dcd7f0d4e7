use surefoot::{BlockId, Keys, Rule};

use super::*;
use crate::examples::{self, Example};
use crate::file::File;
use crate::report::Mark;

pub fn settled(mut app: App) -> App {
    app.finish(|app| app.errands.is_empty()).unwrap();
    app
}

fn example(name: &str) -> App {
    let mut app = App::new(Options::default()).unwrap();
    app.open(Example::named(name).unwrap().opening().unwrap());
    settled(app)
}

pub fn opened(mut app: App, files: &[File]) -> App {
    app.open_files(files.to_vec()).unwrap();
    settled(app)
}

pub fn in_repository(path: &str) -> File {
    File::at(&std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path))
}

fn dat_files() -> [File; 2] {
    ["portal", "cell_1"].map(|name| in_repository(&format!("crates/surefoot-dat/world/client_{name}.dat")))
}

#[test]
fn every_example_opens_with_no_warning() {
    for Example { name, .. } in &examples::ALL {
        let app = example(name);
        assert!(app.example == Some(name) && app.session.moment().body.is_some(), "{name}");
        assert!(!matches!(&app.session, Session::Replay(it) if !it.warnings.is_empty() || !it.is_playing()), "{name}");
    }
}

#[test]
fn a_level_starts_under_its_roof_and_each_finding_has_faces_and_a_run_that_ends_there() {
    let mut app = example("survey");
    assert!(app.session.moment().focus.origin.z.abs() < 0.1);
    assert_eq!(app.report.as_ref().unwrap().findings.len(), 6);
    for index in 0..6 {
        app.choose(index);
        app = settled(app);
        let Session::Replay(replay) = &mut app.session else { panic!() };
        replay.frame(4.1);
        let (end, finding) = (app.session.moment().focus, app.finding().unwrap());
        assert!(matches!(finding.marks[..], [Mark::Face(..), Mark::Face(..), ..]), "both halves of a quad are lit");
        let anchor = app.camera.anchor.unwrap();
        assert!(anchor.offset_to(&finding.at).level().length() == 0.0 && anchor.origin.z.abs() < 0.1);
        assert!(end.distance_to(&finding.at) < 0.01 || finding.title.contains("leak"), "{}", finding.title);
    }
}

#[test]
fn opening_another_level_cancels_the_survey_of_this_one_which_is_a_click_away() {
    let mut app = opened(example("town"), &[in_repository("crates/surefoot-lab/tests/survey/crypt.obj")]);
    app.survey();
    app.open(examples::ALL[0].opening().unwrap());
    let app = settled(app);
    assert!(app.report.is_none() && app.own.unwrap().0.name() == "crypt.obj");
}

#[test]
fn a_builders_findings_outlast_a_look_at_the_examples() {
    let mut app = opened(example("town"), &[in_repository("crates/surefoot-lab/tests/survey/crypt.obj")]);
    app.survey();
    for name in ["cellar", "survey", "roof"] {
        app = settled(app);
        app.open(Example::named(name).unwrap().opening().unwrap());
    }
    app = settled(app);
    let level = app.own.as_ref().map(|(level, _)| level.clone());
    app.open(Opening { level, then: crate::opening::Then::Resume, ..Opening::default() });
    let app = settled(app);
    assert!(app.own.is_none() && app.stage.mesh.is_some() && app.report.unwrap().findings.len() == 6);
}

#[test]
fn a_route_is_found_and_followed_under_the_users_rules() {
    let mut app = example("route");
    let goal = crate::opening::position("0x8A020143 [76 -46 -11]".parse().unwrap());
    let start = app.session.moment().focus;
    for (gravity, is_found) in [(-6.0, true), (-60.0, false)] {
        app.options.changes.insert(Rule::Gravity, gravity);
        app.go_to(start.into());
        app = settled(app);
        app.route_to(goal);
        app = settled(app);
        if let Session::Trip(trip) = &mut app.session {
            trip.frame(100.0);
        }
        assert_eq!(app.route.as_ref().unwrap().export.is_some(), is_found);
        assert_eq!(app.session.moment().focus.distance_to(&goal) < 0.5, is_found);
    }
}

#[test]
fn blocks_and_captures_come_from_excerpts_of_picked_dat_files() {
    let mut app = opened(example("town"), &dat_files());
    app.go_to("0xA9B40004 [2 90 94.01] 0.707107 0 0 0.707107".parse().unwrap());
    app = settled(app);
    assert!(app.session.moment().world.block(BlockId(0xA7B4)).is_none());
    let Session::Play(play) = &mut app.session else { panic!() };
    (0..30).for_each(|_| play.frame(Keys::FORWARD | Keys::RUN, 0.05).unwrap());
    app.fetch_blocks();
    app = settled(app);
    let Session::Play(play) = &mut app.session else { panic!() };
    play.frame(Keys::empty(), 0.05).unwrap();
    let (capture, hash) = (play.capture().unwrap(), play.moment().world.hash());
    assert!(play.moment().world.block(BlockId(0xA7B4)).is_some());

    let Session::Replay(mut replay) = opened(app, &[capture]).session else { panic!() };
    replay.seek(u32::MAX);
    assert_eq!((replay.moment().world.hash(), replay.warnings.len()), (hash, 0));
}

#[test]
fn a_file_that_is_refused_leaves_all_as_it_was() {
    let mut app = example("survey");
    let [portal, _] = dat_files();
    for (files, cause) in [
        (vec![File::new("cat.png", b"\x89PNG\r\n\x1a\n\0\0")], "cat.png is not a glTF or OBJ level"),
        (vec![File::new("a.obj", "v 1 2\n")], "a.obj:1"),
        (vec![File::new("a.nav", "uTank2 NAV 1.2\r\n1\r\nx")], "a.nav:3"),
        (vec![File::new("a.json", "")], "a.json"),
        (vec![portal.clone(), File::new("client_cell_1.dat", [0; 2000])], "client_cell_1.dat"),
        ([&dat_files()[..], &[File::new("a.toml", "dt =")]].concat(), "a.toml:1"),
    ] {
        app.open_files(files).unwrap();
        let error = format!("{:#}", app.finish(|app| app.errands.is_empty()).unwrap_err());
        assert!(error.contains(cause), "{error}");
        assert!(app.stage.level.name() == "crypt.obj" && app.report.is_some() && app.session.has_player());
    }
}

#[test]
fn a_file_of_another_world_is_offered_that_world() {
    let Session::Play(play) = example("town").session else { panic!() };
    let nav = File::new("a.nav", "uTank2 NAV 1.2\n4\n2\n0\n33.6\n42.1\n0.39\n0\n0\n33.61\n42.1\n0.39\n0\n");
    let scenario = in_repository("conformance/cases/airborne/roof-55-slide.json");
    for file in [play.capture().unwrap(), nav, scenario, in_repository("docs/examples/sweeps.jsonl")] {
        let mut app = opened(example("town"), &[File::new("a.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n")]);
        app.open_files(vec![file.clone()]).unwrap();
        while !app.errands.is_empty() {
            app.work(Duration::MAX);
        }
        let Some(Notice::Failed(_, Some((words, opening)))) = app.notice.take() else { panic!("{}", file.name) };
        assert_eq!(words, "Try it in the built-in world");
        app.open(*opening);
        assert!(settled(app).stage.mesh.is_none());
    }
}

#[test]
fn a_file_that_follows_a_level_at_once_is_opened_in_it_under_the_latest_rules() {
    let scenario = example("survey").report.unwrap().findings.remove(0).run.unwrap();
    let mut app = example("town");
    app.open_files(vec![in_repository("crates/surefoot-lab/tests/survey/crypt.obj")]).unwrap();
    app.open_files(vec![scenario]).unwrap();
    app.options.changes.insert(Rule::Gravity, -5.0);
    let app = settled(app);
    assert!(app.stage.mesh.is_some() && matches!(app.session, Session::Replay(_)));
    assert_eq!(app.session.moment().world.rules().get(Rule::Gravity), -5.0);
}

#[test]
fn blocks_that_could_not_be_fetched_are_asked_for_again() {
    let mut app = example("town");
    app.go_to("0xA8B40020 [90 180 94]".parse().unwrap());
    app = settled(app);
    app.stage.level.dats = crate::level::DatFiles::Folder("gone".into());
    for _ in 0..2 {
        app.notice = None;
        app.fetch_blocks();
        assert!(app.finish(|app| app.errands.is_empty()).is_err());
    }
}

/// They are cut from the lab's own sentences.
#[test]
fn a_disagreement_and_a_route_are_told_in_whole_sentences() {
    let report = opened(example("town"), &[in_repository("docs/examples/sweeps.jsonl")]).report.unwrap();
    let told = "The two ends are 0.042 m apart (S1.5). Their outcome is that of a mover with no head sphere.";
    assert_eq!(report.findings[0].text, told);
    assert!(example("route").route.unwrap().summary.contains(" legs, which takes "));
}

#[test]
fn a_mined_finding_of_another_body_follows_that_body() {
    let mut app = example("blip");
    let Session::Replay(replay) = &app.session else { panic!() };
    let index = replay.next_finding(true).unwrap();
    let wanted = replay.findings[index].clone();
    assert_ne!(wanted.body, replay.body);
    app.go_to_mined(index);
    let Session::Replay(replay) = settled(app).session else { panic!() };
    assert_eq!((replay.body, u64::from(replay.tick()), replay.finding), (wanted.body, wanted.tick, Some(index)));
}
