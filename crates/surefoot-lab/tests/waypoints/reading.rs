use std::io::{Read, repeat};

use surefoot::{BlockId, CellId, Keys, Position, Vec3};
use surefoot_lab::waypoints::{Action, Coordinates, Kind, RouteFile, Spell};

use crate::{META, TOUR, read, round_trip};

fn refusal(text: &str) -> String {
    RouteFile::from_reader(text.as_bytes(), "route").unwrap_err().to_string()
}

#[test]
fn both_formats_give_the_same_values() {
    let (tour, meta) = (read(TOUR), read(META));
    let (nav, [out, tail, round]) = (tour.routes()[0].waypoints(), meta.routes()) else { panic!("not three routes") };
    assert_eq!([0, 4].map(|at| &nav[at]), [0, 3].map(|at| &out.waypoints()[at]));
    assert_eq!([1, 3, 5, 6, 7, 8].map(|at| nav[at].clone()), round.waypoints());
    assert_eq!(nav[1].action(), &Action::PortalById { object: 0x8000_0288 });
    assert_eq!(nav[2].action(), &Action::Recall(Spell::Id(1635)));
    assert_eq!(nav[4].action(), &Action::Chat { text: "/say {Hi} ~~ 1,5".into() });
    let Action::Portal(portal) = nav[6].action() else { panic!("not a portal") };
    assert_eq!(portal.coordinates, Coordinates { east: -4.5, north: 5.25, height: 2.08333134651184e-5 });
    assert_eq!(tail.kind(), &Kind::Follow { object: 0x5000_0001, name: "A Leader".into() });
    assert_eq!(tail, &read("uTank2 NAV 1.2\n3\nA Leader\n1342177281\n").routes()[0]);
    assert_eq!([nav[1].line_number(), out.waypoints()[1].line_number()], [Some(9), Some(10)]);
}

#[test]
fn only_a_fifth_and_last_decimal_of_a_charge_is_a_key() {
    for (shift, charge, keys, milliseconds) in [
        ("False", "925.00003", Keys::FORWARD | Keys::RUN, 925.0),
        ("True", "250,50004", Keys::SIDESTEP_LEFT, 250.5),
        ("False", "1.00005", Keys::SIDESTEP_RIGHT | Keys::RUN, 1.0),
        ("True", "1.00006", Keys::FORWARD, 1.00006),
        ("True", "1.0004", Keys::FORWARD, 1.0004),
        ("True", "1.000040", Keys::FORWARD, 1.00004),
        ("True", "1.2E+03", Keys::FORWARD, 1200.0),
    ] {
        let text = format!("NAV: a once\njmp 0 0 0 45 {{{shift}}} {charge}\n");
        let &Action::Jump(jump) = read(&text).routes()[0].waypoints()[0].action() else { panic!("not a jump") };
        assert_eq!((jump.heading, jump.keys, jump.milliseconds), (45.0, keys, milliseconds), "{charge}");
        assert!(round_trip::check(text.as_bytes()));
    }
}

#[test]
fn a_point_in_a_dungeon_needs_its_block() {
    let [town, room] = [0, 8].map(|at| read(TOUR).routes()[0].waypoints()[at].coordinates());
    assert_eq!(town.outdoors(), Some(Position::new(CellId(0xA9B4_0019), [84.0, 12.0, 94.005])));
    assert_eq!(room.outdoors().unwrap().cell.block(), BlockId(0x8A01));
    assert_eq!(room.origin_in(BlockId(0x8A02)), Vec3::from([10.0, -60.0, -12.0]));
    assert_eq!(Coordinates { north: -102.0, ..room }.outdoors(), None);
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let recased =
        [("uTank2 NAV", "UTANK2 nav"), ("True", "TRUE"), ("NAV: ", "nav: "), ("pnt", "Pnt"), ("once", "ONCE")];
    for clean in [TOUR, META] {
        for variant in [
            clean.replace('\n', "\r\n").into_bytes(),
            format!("\u{FEFF}{clean}").into(),
            format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            format!("\n{}", clean.replace('\n', "\n\n")).into(),
            clean.replace('.', ",").replace("NAV 1,2", "NAV 1.2").into(),
            clean.replace("-2147483000", "2147484296").replace('\t', "  ").into(),
            recased.iter().fold(clean.to_owned(), |text, (from, to)| text.replace(from, to)).into(),
        ] {
            assert_eq!(read(&variant).routes(), read(clean).routes(), "{}", variant.escape_ascii());
        }
    }
}

#[test]
fn a_file_cut_within_its_values_is_refused_at_that_line() {
    let af = "NAV: a once\n\tjmp 1.5 2 3 90 {True} 100.00005\n";
    for (text, from) in [(TOUR, "uTank2".len()), (af, "NAV: a once\n\tj".len())] {
        for cut in (from..text.len()).map(|end| &text[..end]) {
            let (message, line) = (refusal(cut), cut.split('\n').count());
            assert!(message.starts_with(&format!("route:{line}: ")) && message.contains("cut off"), "{message}");
        }
    }
    for whole in ["uTank2 NAV 1.2\n1\n1\n0\n1\n2\n3\n0", "NAV: a once\ncht 0 0 0 {hi}", META.trim_end()] {
        assert_eq!(read(whole).routes(), read(format!("{whole}\n")).routes());
    }
}

#[test]
fn a_fault_is_refused_with_its_line_and_cause() {
    for (text, start) in [
        ("", "route:1: the file is empty"),
        ("hello\n", "route:1: this is not a route file"),
        ("~~ a\rNAV: a once\r", "route:1: a line ends in CR alone"),
        ("uTank2 NAV 1.3\n", "route:1: expected `uTank2 NAV 1.2`, not `uTank2 NAV 1.3`"),
        ("uTank2 NAV 1.2\n5\n0\n", "route:2: expected a route's type from 1 to 4, not `5`"),
        ("uTank2 NAV 1.2\n1\n1\n10\n", "route:4: expected a waypoint's type from 0 to 9, not `10`"),
        ("uTank2 NAV 1.2\n1\n1\n0\nNaN\n", "route:5: expected a coordinate, not `NaN`"),
        ("uTank2 NAV 1.2\n1\n0\n\n0\n", "route:5: the file goes on past its count"),
        ("NAV: a twice\n", "route:1: expected `circular`"),
        ("NAV: a once\nfly 1 2 3\n", "route:2: expected a waypoint's type (`pnt`"),
        ("NAV: a once\npnt 1 2 ~~ 3\n", "route:2: the line lacks a coordinate"),
        ("NAV: a once\npnt 1 2 3 4\n", "route:2: expected the end of the line, not `4`"),
        ("NAV: a once\ncht 1 2 3 {a}}\n", "route:2: the line lacks the `}`"),
        ("NAV: a follow\n", "route:1: the file is cut off"),
        ("NAV: a follow\nflw 1 {b}\npnt 1 2 3\n", "route:3: a follow route has only"),
    ] {
        assert!(refusal(text).starts_with(start), "{}", refusal(text));
    }
}

#[test]
fn each_limit_is_named() {
    let endless = RouteFile::from_reader(TOUR.as_bytes().chain(repeat(b'\n')), "route").unwrap_err();
    assert_eq!(endless.to_string(), "route: the file is larger than the limit of 16 MiB");
    let too_many = "there are more waypoints than the limit of 200000";
    assert_eq!(refusal("uTank2 NAV 1.2\n1\n200001\n"), format!("route:3: {too_many}"));
    let af = format!("NAV: a once\n{}", "pnt 0 0 0\n".repeat(200_001));
    assert_eq!(refusal(&af), format!("route:200002: {too_many}"));
    assert_eq!(refusal(&"NAV: a once\n".repeat(10_001)), "route:10001: there are more routes than the limit of 10000");
}

#[test]
fn a_mutated_file_is_refused_or_comes_back_the_same() {
    const BYTES: &[u8] = b"0123456789\n\n\r\t {}~.,-E\xE9\0";
    let mut state = 1_u64;
    let mut below = |count: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % count
    };
    for seed in [TOUR, META, &META[META.find("NAV: round").unwrap()..]] {
        let accepted = (0..3000).filter(|_| {
            let mut bytes = seed.as_bytes().to_vec();
            for _ in 0..=below(3) {
                let at = below(bytes.len());
                let end = (at + below(4)).min(bytes.len());
                bytes.splice(at..end, (0..below(3)).map(|_| BYTES[below(BYTES.len())]));
            }
            round_trip::check(&bytes)
        });
        assert!((300..2700).contains(&accepted.count()));
    }
}
