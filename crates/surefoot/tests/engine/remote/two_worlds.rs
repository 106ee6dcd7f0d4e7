//! A player runs, jumps onto the steep roof of `house55` and slides off, and its reports drive a copy elsewhere (F3).

use std::ops::RangeInclusive;

use surefoot::*;
use surefoot_wire::Relay;

use super::fixtures::*;
use crate::support::{DT, synthetic_world};

const SKILLS: Skills = Skills::new(200.0, 400.0);

/// A number from 0 to 1, by a linear congruential generator.
fn random(seed: &mut u64) -> f64 {
    *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
    f64::from((*seed >> 32) as u32) / f64::from(u32::MAX)
}

#[derive(Debug, Default)]
struct Outcome {
    /// The greatest distance between the player and its copy at one instant, and that at the end.
    worst: f32,
    last: f32,
    /// The ticks that the player and the copy spent on a steep face.
    slid: [u32; 2],
    snaps: usize,
    lost: u32,
}

/// Each update is lost or delayed by itself. Unless they are kept in order, one can overtake another.
fn run(delay: RangeInclusive<f64>, loss: f64, is_ordered: bool, mut seed: u64) -> Outcome {
    let start = Position::new(CellId(0xA9B4_0039), [163.29, 7.03, 94.01]).outdoors().unwrap().facing(72.0);
    let mut me = Scene::new(synthetic_world(), player(OBJECT, start).with_skills(SKILLS));
    let mut copy = Scene::new(synthetic_world(), player(OBJECT, start));
    me.world.set_local_player(Some(me.id)).unwrap();
    let mut relay = Relay::new(OBJECT, Stamps::default(), SKILLS.run_rate());
    let (mut in_flight, mut outcome) = (Vec::new(), Outcome::default());
    for tick in 0..200 {
        match tick {
            5 => me.command(Command::Keys(Keys::FORWARD | Keys::RUN)),
            20 => me.command(Command::Jump(1.0)),
            35 => me.command(Command::Keys(Keys::empty())),
            _ => &mut me,
        };
        let now = me.world.time();
        for update in me.reports().iter().flat_map(|report| relay.updates(report)) {
            if random(&mut seed) < loss {
                outcome.lost += 1;
            } else {
                in_flight.push((now + delay.start() + random(&mut seed) * (delay.end() - delay.start()), update));
            }
        }
        if !is_ordered {
            in_flight.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        let arrived = in_flight.iter().take_while(|(due, _)| *due <= now).count();
        for (_, update) in in_flight.drain(..arrived) {
            assert!(matches!(copy.world.receive(update), Ok(Receipt::Applied | Receipt::Dropped(DropReason::Stale))));
        }
        for (scene, slid) in [&mut me, &mut copy].into_iter().zip(&mut outcome.slid) {
            scene.world.step(DT).unwrap();
            let (body, floor) = (scene.body(), scene.world.rules().get(Rule::FloorLimit));
            let is_level = body.contact_plane().map(|plane| f64::from(plane.normal.z) >= floor);
            assert_eq!(body.is_on_walkable(), is_level == Some(true), "tick {tick}");
            assert!(body.flags().contains(StateFlags::GRAVITY));
            *slid += u32::from(is_level == Some(false));
        }
        outcome.last = me.body().position().distance_to(&copy.body().position());
        if outcome.last > outcome.worst {
            outcome.worst = outcome.last;
        }
        outcome.snaps += copy.snaps().len();
    }
    assert!(outcome.slid[0] > 5 && me.origin().z < 94.1, "the player slides off the roof: {outcome:?}");
    assert!(copy.body().is_on_walkable() && copy.origin().z < 94.1, "the copy is left aloft: {outcome:?}");
    outcome
}

#[test]
fn with_no_delay_or_loss_the_copy_slides_off_the_roof_and_never_snaps() {
    let outcome = run(0.0..=0.0, 0.0, true, 0);
    assert!(outcome.slid[1] > 50 && outcome.snaps == 0, "{outcome:?}");
    assert!(outcome.worst < 1.7 && outcome.last < 0.05, "{outcome:?}");
}

#[test]
fn delayed_by_50_to_250_ms_the_copy_strays_by_metres_but_never_snaps_or_stays_on_the_roof() {
    // Over 100 seeds: the stray of the median run and of the worst, the worst gap at the end, and how many copies slid.
    for (loss, is_ordered, median, worst, last, slid) in [
        (0.0, true, 4.7, 10.5, 0.7, 100),
        (0.05, true, 4.8, 12.2, 0.4, 91),
        (0.0, false, 10.0, 11.7, 0.4, 61),
        (0.05, false, 10.0, 12.2, 5.1, 59),
    ] {
        let mut runs: Vec<_> = (1..=100).map(|seed| run(0.05..=0.25, loss, is_ordered, seed)).collect();
        runs.sort_by(|a, b| a.worst.total_cmp(&b.worst));
        let condition = format!("loss {loss}, in order: {is_ordered}");
        assert_eq!(runs.iter().any(|run| run.lost > 0), loss > 0.0, "{condition}");
        assert!(runs[50].worst < median && runs[99].worst < worst, "{condition}: {:?}", [&runs[50], &runs[99]]);
        runs.iter().for_each(|run| assert!(run.snaps == 0 && run.last < last, "{condition}: {run:?}"));
        assert!(runs.iter().filter(|run| run.slid[1] > 5).count() >= slid, "{condition}");
    }
}
