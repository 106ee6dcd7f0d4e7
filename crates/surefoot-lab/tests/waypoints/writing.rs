use surefoot::{CellId, Keys, Position};
use surefoot_lab::OutputFile;
use surefoot_lab::waypoints::{Format, Kind, RouteFile, Waypoint};

use crate::{META, TOUR, read};

fn room() -> Position {
    Position::new(CellId(0x8A02_0100), [10.0, -60.0, -12.0])
}

fn written(file: &RouteFile, format: Format) -> String {
    String::from_utf8(file.to_bytes(format).unwrap()).unwrap()
}

#[test]
fn a_nav_file_is_written_as_vtank_writes_it() {
    let sloppy = TOUR.replace("33.6", "33,6").replace("True", "true");
    assert_eq!(written(&read(sloppy), Format::Nav), TOUR.replace('\n', "\r\n"));
}

#[test]
fn changing_an_af_files_waypoints_keeps_every_other_line() {
    const NEW: &str = "\tpnt 8.49166666666666 -100.6 -0.05\n";
    let expected = (META.replace("\tpnt", &format!("{NEW}\tpnt")))
        .replace("\tjmp 0 0 0 90 {True} 100.00005\n", "")
        .replace("1,5}\n", &format!("1,5}}\n{NEW}"));
    for ending in ["\n", "\r\n"] {
        let mut file = read(META.replace('\n', ending));
        let waypoints = file.routes_mut()[0].waypoints_mut();
        waypoints.remove(1);
        waypoints.insert(0, Waypoint::point(&room()));
        waypoints.push(Waypoint::point(&room()));
        assert_eq!(written(&file, Format::Af), expected.replace('\n', ending));
    }
}

#[test]
fn a_name_in_another_code_page_keeps_its_bytes() {
    let (nav, af) = (b"uTank2 NAV 1.2\r\n3\r\nRen\xE9\r\n-1\r\n", b"NAV: nav0 follow\r\n\tflw FFFFFFFF {Ren\xE9}\r\n");
    assert_eq!(read(nav).to_bytes(Format::Af).unwrap(), af);
    assert_eq!(read(af).to_bytes(Format::Nav).unwrap(), nav);
}

#[test]
fn all_but_a_recall_can_change_format() {
    let mut file = read(TOUR);
    assert!(file.to_bytes(Format::Af).unwrap_err().to_string().contains("needs the name"));
    file.routes_mut()[0].waypoints_mut().remove(2);
    assert_eq!(read(written(&file, Format::Af)).routes(), file.routes());
    let recall = read("NAV: a once\nrcl 0 0 0 {Home}\n");
    assert!(recall.to_bytes(Format::Nav).unwrap_err().to_string().contains("needs the id"));
}

#[test]
fn a_new_jump_has_a_whole_heading_and_charge_and_one_direction() {
    let jump = |heading, keys, charge| Waypoint::jump(&room(), heading, keys, charge).map(|it| it.to_string());
    assert!(jump(-90.4, Keys::FORWARD | Keys::RUN, 399.6).unwrap().ends_with(" 270 {False} 400.00003"));
    assert!(jump(359.7, Keys::SIDESTEP_RIGHT, 1000.0).unwrap().ends_with(" 0 {True} 1000.00005"));
    assert!(jump(0.0, Keys::FORWARD | Keys::SIDESTEP_LEFT, 1.0).is_err());
    assert!(jump(f32::NAN, Keys::FORWARD, 1.0).is_err());
    assert!(jump(0.0, Keys::FORWARD, -1.0).is_err());
}

#[test]
fn a_route_that_cannot_be_written_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.nav");
    let write = |file: &RouteFile| file.write(Format::Nav, OutputFile::create(&path).unwrap());
    let good = RouteFile::new(Kind::Once, vec![Waypoint::point(&room())]);
    write(&good).unwrap();
    let nowhere = Waypoint::point(&Position::new(CellId(1), [f32::NAN; 3]));
    let follow = Kind::Follow { object: 1, name: "A".into() };
    for (bad, cause) in [
        (read(META), "exactly one route"),
        (RouteFile::new(Kind::Once, vec![nowhere]), "not `NaN`"),
        (RouteFile::new(follow, vec![Waypoint::point(&room())]), "has no waypoints"),
    ] {
        assert!(write(&bad).unwrap_err().to_string().contains(cause), "{cause}");
    }
    assert_eq!(RouteFile::read(&path).unwrap().routes(), good.routes());
}
