//! OpenAC's own captures, in the real cellars.

use surefoot_lab::crosscheck::{Cause, Crosscheck, Verdict};

use crate::support::repository;

fn sample(name: &str) -> Vec<Verdict> {
    let shared = repository().join("../shared");
    let world = surefoot_dat::open(shared.join("real/world")).unwrap();
    let check = Crosscheck::open(shared.join(format!("samples/resolve-cellar-{name}.jsonl")), &world, 0.01);
    check.unwrap().map(Result::unwrap).collect()
}

#[test]
#[ignore = "needs ../shared/samples and ../shared/real"]
fn openac_is_stopped_on_the_ramp_by_nothing_that_retail_would_meet() {
    let verdicts = sample("ramp");
    let outline: Vec<_> = verdicts.iter().map(|it| (it.tick, it.cause, &it.impossible[..])).collect();
    let expected: [(_, _, &[_]); 3] =
        [(0, None, &[Cause::ContactWithoutPlane]), (376, None, &[]), (1183, Some(Cause::FalseCollision), &[])];
    assert_eq!(outline, expected);
    assert!(verdicts[2].position.unwrap().z > 92.9, "it climbs on from 92.74");
}

#[test]
#[ignore = "needs ../shared/samples and ../shared/real"]
fn openac_fails_the_step_up_at_the_lip_and_is_then_rightly_held_by_its_sliding_normal() {
    let verdicts = sample("lip");
    let outline: Vec<_> = verdicts.iter().map(|it| (it.tick, it.agrees, it.cause)).collect();
    assert_eq!(outline, [(3135, Some(true), None), (3143, Some(false), Some(Cause::StepUp))]);
    assert!((verdicts[1].position.unwrap().z - 94.0).abs() < 0.001, "it reaches the floor above");
}
