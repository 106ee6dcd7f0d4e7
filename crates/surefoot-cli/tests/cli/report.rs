use std::fs;

use crate::support::{Desk, WALK, assert_has, repository};

#[test]
fn the_page_has_a_plan_and_the_findings_and_keeps_the_file_name_as_text() {
    let case = fs::read(repository().join("conformance/cases/buildings/cellar-ramp-askew.json")).unwrap();
    let desk = Desk::new().with("a&b'.json", case);
    desk.exits(0, "report a&b'.json --out page.html");
    let page = desk.read("page.html");
    for part in ["<h1>a&amp;b'.json</h1>", "class=\"wall\"", "<polyline", "class=\"mark\"", "<td>blocked"] {
        assert_has(&page, part);
    }
    assert!(!page.contains("://") && !page.contains("<script"));
}

#[test]
fn a_long_run_makes_a_small_page() {
    let long = WALK.replace("\"ticks\": 25", "\"ticks\": 20000").replace("[0, 4, 0]", "[0, 0.05, 0]");
    let desk = Desk::new().with("long.json", long);
    desk.exits(0, "report long.json --out page.html");
    assert_has(&desk.read("page.html"), "ticks 0 to 20000");
    assert!(desk.read("page.html").len() < 100_000);
}

#[test]
fn a_body_that_is_not_there_leaves_no_page() {
    let desk = Desk::new().with("walk.json", WALK);
    assert_has(
        &desk.exits(2, "report walk.json --body 4 --out page.html").err,
        "walk.json: body 4 is never in the world",
    );
    assert!(!desk.path("page.html").exists());
}

#[test]
fn without_a_name_the_page_is_named_after_its_file() {
    let desk = Desk::new().with("walk.json", WALK);
    assert_eq!(desk.exits(0, "report walk.json").out, "wrote walk.html\n");
    assert_eq!(desk.exits(0, "report walk.json --out -").out, desk.read("walk.html"));
}
