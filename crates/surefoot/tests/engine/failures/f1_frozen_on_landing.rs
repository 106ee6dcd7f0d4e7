use surefoot::Vec3;
use surefoot::observe::Fact;

use super::{assert_near, ticks};
use crate::support::{case, case_with, trace};

#[test]
fn a_body_that_lands_at_speed_moves_on_every_tick_until_it_is_slow_and_then_rests() {
    for name in ["long-slope-glide", "long-slope-friction", "roof-18-landing", "roof-31-landing", "leap-and-skid"] {
        let scenario = case_with(&format!("airborne/{name}"), |json| json["ticks"] = 150.into());
        let ticks = ticks(&scenario);
        let landing = ticks.iter().position(|tick| !tick.before.contact && tick.after.on_walkable).expect(name);
        assert!(ticks[landing].after.velocity.level().length() > 2.0, "{name}: the level speed survives");
        for tick in ticks[landing + 1..].iter().filter(|tick| tick.after.velocity.length() > 0.25) {
            assert!(tick.advance().length() > 0.005, "{name}: frozen at {:?}", tick.after);
        }
        let last = ticks.last().unwrap();
        assert!(last.after.on_walkable, "{name}");
        assert_eq!((last.after.velocity, last.advance()), (Vec3::ZERO, Vec3::ZERO), "{name}");
    }
}

#[test]
fn the_landing_on_the_long_slope_rebounds_hops_and_rests_twelve_metres_on() {
    let ticks = ticks(&case("airborne/long-slope-glide"));
    let landing = ticks.iter().position(|tick| tick.after.contact).unwrap();
    let arrived = |fact: &Fact| if let Fact::Velocity { from, .. } = fact { Some(*from) } else { None };
    assert_near(ticks[landing].facts.iter().find_map(arrived).unwrap(), [11.15, 14.13, -23.14], 0.01);
    assert_near(ticks[landing].after.velocity, [14.3, 18.9, -13.6], 0.1);
    assert!(!ticks[landing + 1].after.contact);
    let rest = ticks.iter().position(|tick| tick.after.velocity == Vec3::ZERO).unwrap();
    let distance = (ticks[rest].after.position - ticks[landing].after.position).level().length();
    assert!((distance - 12.3).abs() < 0.1, "{distance} m");
    assert!((44..=46).contains(&(rest - landing)), "{} ticks", rest - landing);
}

#[test]
fn plain_walking_leaves_the_velocity_exactly_zero() {
    for name in ["buildings/door-in", "buildings/cellar-ramp-down", "motion/run-up-cellar-ramp"] {
        let lines = trace(&case(name), 1);
        assert!((lines.last().unwrap().position - lines[0].position).length() > 5.0, "{name}");
        assert!(lines.iter().all(|line| line.velocity == Vec3::ZERO), "{name}");
    }
}
