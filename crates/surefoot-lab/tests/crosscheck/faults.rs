//! A small engine with one fault planted in it walks the routes of conformance cases, and logs its sweeps.

use std::collections::BTreeSet;

use surefoot::{Rules, StateFlags, SweepShape, SweepState, Vec3};
use surefoot_lab::Run;
use surefoot_lab::crosscheck::Cause;
use surefoot_lab::scenario::Scenario;

use crate::support::{DATS, Made, repository, verdicts};

/// Changes what a sweep is really given, unknown to the log.
type Inside = fn(&mut SweepShape, &mut SweepState);
/// Changes the state that a sweep leaves, given the one that it began with.
type After = fn(&SweepState, &mut SweepState);

/// Walks from the case's start at 4 m/s, for 40 sweeps on each heading, which is relative to the case's own.
fn walk(case: &str, turns: &[f32], inside: Inside, after: After) -> Vec<Made> {
    let scenario = Scenario::read(repository().join(format!("conformance/cases/{case}.json"))).unwrap();
    let run = Run::new(&scenario, &*DATS, Rules::default()).unwrap();
    let world = run.world();
    let (mut shape, mut start) = world.sweep_start(world.bodies().next().unwrap().id()).unwrap();
    // As OpenAC has it.
    start.position.origin.z -= shape.foot.radius - shape.foot.centre.z;
    shape.foot.centre.z = shape.foot.radius;
    let first = start.position;
    let steps =
        turns.iter().flat_map(|turn| [first.facing(first.heading() + turn).rotation.rotate(Vec3::Y) * 0.133; 40]);
    let sweep = |(tick, step)| {
        let (mut target, mut real) = (start.position, (shape, start));
        target.origin += step;
        inside(&mut real.0, &mut real.1);
        let mut next = world.sweep_shape(&real.0, &real.1, target).unwrap().state;
        after(&start, &mut next);
        Made { tick, shape, start: std::mem::replace(&mut start, next), target, end: next.position }
    };
    (0..).zip(steps).map(sweep).collect()
}

/// The causes named, which must be the same in both formats, and in a frame two landblocks off.
fn causes(sweeps: &[Made]) -> Vec<Cause> {
    let of = |write: &dyn Fn(&Made) -> serde_json::Value| -> Vec<_> {
        verdicts(&sweeps.iter().map(write).collect::<Vec<_>>(), 0.01).iter().map(|verdict| verdict.cause).collect()
    };
    let causes = of(&Made::line);
    assert_eq!(of(&|made| made.call(Vec3::ZERO)), causes);
    assert_eq!(of(&|made| made.call(Vec3::new(192.0, -384.0, 0.0))), causes);
    causes.into_iter().flatten().collect::<BTreeSet<_>>().into_iter().collect()
}

#[track_caller]
fn assert_named(case: &str, turns: &[f32], inside: Inside, after: After, named: &[Cause]) {
    assert_eq!(causes(&walk(case, turns, |_, _| (), |_, _| ())), [], "with no fault");
    assert_eq!(causes(&walk(case, turns, inside, after)), named);
}

#[test]
fn a_sliding_normal_that_is_never_cleared_is_named() {
    let keep: After = |before, after| after.sliding_normal = after.sliding_normal.or(before.sliding_normal);
    assert_named("indoor/wall-head-on-and-away", &[0.0, 170.0, 10.0], |_, _| (), keep, &[Cause::StaleSlidingNormal]);
}

#[test]
fn a_shorter_step_down_is_named() {
    for case in ["objects/cylinder-step-over", "objects/steps-from-the-side"] {
        assert_named(case, &[0.0, 0.0], |shape, _| shape.step_down = 0.1, |_, _| (), &[Cause::StepDown]);
    }
}

#[test]
fn a_shorter_step_up_is_named() {
    assert_named("objects/cylinder-step-over", &[0.0], |shape, _| shape.step_up = 0.1, |_, _| (), &[Cause::StepUp]);
}

#[test]
fn a_cell_that_is_never_left_is_named() {
    let stay: After = |before, after| after.position.cell = before.position.cell;
    assert_named("indoor/seam-step-up", &[0.0], |_, _| (), stay, &[Cause::WrongCell, Cause::WrongStartCell]);
}

#[test]
fn a_mover_that_walks_off_edges_is_named() {
    let off: Inside = |shape, _| shape.flags -= StateFlags::EDGE_SLIDE;
    assert_named("indoor/pit-edge", &[0.0], off, |_, _| (), &[Cause::EdgeSlide]);
}

#[test]
fn a_mover_with_no_head_is_named() {
    assert_named("buildings/cellar-ramp-askew", &[0.0], |shape, _| shape.head = None, |_, _| (), &[Cause::HeadSphere]);
}
