use super::{assert_near, ticks};
use crate::support::case;

#[test]
fn over_the_seam_every_tick_advances_in_full_and_sliding_is_never_set() {
    for (name, rise) in [("indoor/seam-step-up", 0.008), ("indoor/seam-step-down", -0.008)] {
        let ticks = ticks(&case(name));
        for tick in &ticks {
            assert!(tick.advanced_in_full() && !tick.after.sliding, "{name}: {:?}", tick.after);
        }
        let risen = ticks.last().unwrap().after.position.z - ticks[0].after.position.z;
        assert!((risen - rise).abs() < 1e-4, "{name} rose by {risen}");
    }
}

#[test]
fn square_to_a_wall_a_block_sets_the_normal_the_next_sweep_fails_and_a_move_away_clears_it() {
    let ticks = ticks(&case("indoor/wall-head-on-and-away"));
    let blocked = ticks.iter().position(|tick| !tick.advanced_in_full()).unwrap();
    let away = ticks.iter().position(|tick| tick.sweep().unwrap().0.y < 0.0).unwrap();
    assert!(blocked + 1 < away);

    assert!(!ticks[blocked].before.sliding && ticks[blocked].sweep().unwrap().1);
    assert_near(ticks[blocked].after.sliding_normal.unwrap(), [0.0, -1.0, 0.0], 1e-4);
    for tick in &ticks[blocked + 1..away] {
        assert!(!tick.sweep().unwrap().1, "{:?}", tick.after);
        let mut unchanged = tick.before.to_owned();
        unchanged.tick += 1;
        assert_eq!(tick.after, unchanged);
    }
    assert!(ticks[away].advanced_in_full() && !ticks[away].after.sliding);
}
