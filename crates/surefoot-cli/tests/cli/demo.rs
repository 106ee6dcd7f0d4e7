use crate::support::{Desk, assert_has};

#[test]
fn the_demo_climbs_lands_and_slides() {
    let story = Desk::new().exits(0, "demo").out;
    for deed in ["3.1 m higher", "lands on a walkable 30° slope", "lands on a 55° slope, too steep", "10.7 m lower"] {
        assert_has(&story, deed);
    }
}

#[test]
fn the_story_changes_with_the_rules() {
    let story = Desk::new().exits(0, "demo --set floor_limit=0.5").out;
    assert_has(&story, "lands on a walkable 55° slope");
    assert!(!story.contains("too steep"), "{story}");
}
