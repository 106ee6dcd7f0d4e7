//! Figures of the retail client, worked out from its own recorded messages (`retail-figures.md` of the samples).
//!
//! The body and its animations are the synthetic world's, so the grain of running, the start from rest and the
//! run-out are not compared.

use super::*;

#[test]
fn a_player_rests_five_millimetres_over_the_floor() {
    let mut me = Actor::player();
    me.tell(Command::Jump(0.5));
    me.wait(50);
    assert_between(me.body().position().origin.z, 0.00499, 0.00501);
}

#[test]
fn a_run_covers_what_the_retail_client_did() {
    // The skill that gives the recorded run rate.
    let skills = Skills::new(50.88, 0.0);
    assert_between(skills.run_rate() - 1.557_764_8, -0.0001, 0.0001);
    let distance = Actor::skilled(skills).pace(Keys::FORWARD | Keys::RUN).y * 2.0;
    assert_between(distance / 2.0, 4.0 * 1.557_764_8 - 0.07, 4.0 * 1.557_764_8 + 0.07);
    // Retail covered 12.6666 m in 2.003 s, timed to within a physics step, which is 0.21 m.
    assert_between(distance, 12.6666 / 2.003 * 2.0 - 0.21, 12.6666 / 2.003 * 2.0 + 0.21);
}

#[test]
fn a_turn_with_the_run_key_goes_at_the_retail_rate() {
    let mut me = Actor::player();
    me.hold(Keys::TURN_RIGHT | Keys::RUN, 10);
    let before = me.body().position().heading();
    assert_near(me.wait(50), [0.0; 3], 0.0);
    // 2.25 rad/s, to within one grain of 0.05 rad.
    assert_between((me.body().position().heading() - before).to_radians(), 4.449, 4.551);
}

#[test]
fn jumps_leave_at_the_retail_velocities_and_land_where_they_left() {
    for (skill, extent, launch) in [(75.0, 0.508_684_64, 3.545_636_7), (40.0, 0.912_008_7, 3.569_248_7)] {
        let mut me = Actor::skilled(Skills::new(100.0, skill));
        me.tell(Command::Jump(extent));
        assert_near(me.body().velocity(), [0.0, 0.0, launch], 3e-7);
        // Retail had landed within 0.787 s.
        let flight = me.wait(19);
        assert!(me.told().contains(&EventKind::HitGround));
        assert_eq!([flight.x, flight.y], [0.0; 2]);
    }
}
