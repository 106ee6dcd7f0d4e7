use crate::support::{Desk, assert_has};

#[test]
fn each_form_of_location_gives_its_cell_and_floor() {
    let desk = Desk::new();
    for (location, expected) in [
        ("42.1N 33.6E", ["0xA9B40019 [84.000000 12.000000 94.000000]", "z = 94.000"]),
        ("0x8A020100 10 -60 -12", ["map      none", "z = -12.000"]),
        ("0x8A020100 [10 -60 -11] 0.707107 0 0 -0.707107", ["heading  90.0°", "1.000 m away"]),
        ("0xA9B40019 141 10 92", ["0xA9B40147, indoors", "z = 90.950"]),
        ("0xA9B40143 84 7 94", ["0xA9B40019, outdoors", "42.1N, 33.6E"]),
        ("0xA9B40039 177.6 11.6 110", ["a building", "55.0°, too steep"]),
        ("0xA9B40019 84 7 50", ["0xA9B40019, outdoors", "under the terrain"]),
        ("0x8A020100 10 -60 -50", ["cell     none", "no interior cell"]),
        ("0x8A020001 [10 -60 -11.5]", ["0x8A020100, indoors (not 0x8A020001", "z = -12.000"]),
        ("0x00020102 [-2 -40 -12]", ["0x00020102 [-2.000000 -40.000000", "no landblock 0x0002"]),
        ("[12:34] /* @teleloc 2315387136, 10, -60, -12 */", ["0x8A020100, indoors", "z = -12.000"]),
        ("42.2N, 33.8E, 0.39Z.", ["0xA9B4011F, indoors", "z = 94.000"]),
        ("10S 10W", ["0x72720040", "no landblock 0x7272"]),
    ] {
        let printed = desk.exits(0, &format!("where {location}")).out;
        expected.iter().for_each(|part| assert_has(&printed, part));
    }
}

#[test]
fn an_option_may_follow_negative_numbers() {
    let printed = Desk::new().with_world(|_| ()).exits(0, "where 0x8A020100 [10 -60 -12] --dat ac").out;
    assert_has(&printed, "world    ac\n");
}

#[test]
fn a_wrong_location_is_refused_with_its_cause() {
    assert_has(&Desk::new().exits(2, "where 42.1 33.6").err, "no compass letter");
}
