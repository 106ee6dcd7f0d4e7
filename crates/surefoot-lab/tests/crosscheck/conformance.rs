use surefoot::observe::{Fact, Obstacle};
use surefoot::{BodyId, Rules};
use surefoot_lab::Run;
use surefoot_lab::scenario::Scenario;

use crate::support::{DATS, Made, repository, verdicts};

/// Each sweep of a run, and whether another body had a part in it.
fn sweeps(scenario: &Scenario) -> Vec<(Made, bool)> {
    let (mut run, mut all) = (Run::new(scenario, &*DATS, Rules::default()).unwrap(), Vec::new());
    loop {
        let (before, mut facts) = (run.world().clone(), Vec::<(BodyId, Fact)>::new());
        if !run.next_tick_observed(&mut facts).unwrap() {
            return all;
        }
        let (mut start, mut has_met_body) = (None, false);
        for (id, fact) in facts {
            match fact {
                Fact::StepBegan { body, .. } => {
                    // The tick's events come first, and a placement among them finds a new plane.
                    let [old, new] = [&before, run.world()].map(|world| world.sweep_start(id).unwrap().1);
                    let mut state = if old.contact_plane == body.contact_plane { old } else { new };
                    (state.position, state.contact_plane) = (body.position, body.contact_plane);
                    (state.on_walkable, state.sliding_normal) = (body.on_walkable, body.sliding_normal);
                    state.stationary = body.stationary;
                    (start, has_met_body) = (Some(state), false);
                }
                Fact::Aimed { velocity, .. } => start.as_mut().unwrap().velocity = velocity,
                Fact::Objection { obstacle: Obstacle::Body(_), .. } => has_met_body = true,
                Fact::Swept { start: from, target, result, .. } => {
                    let (shape, start) = (before.sweep_start(id).unwrap().0, start.unwrap());
                    all.push((
                        Made { tick: run.tick(), shape, start, target, end: result.unwrap_or(from) },
                        has_met_body,
                    ));
                }
                _ => {}
            }
        }
    }
}

#[test]
fn our_own_sweeps_agree_to_the_bit_unless_another_body_decided_them() {
    let list = |folder: std::path::PathBuf| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let (mut agreeing, mut decided) = (0, 0);
    for case in list(repository().join("conformance/cases")).flat_map(list) {
        let sweeps = sweeps(&Scenario::read(&case).unwrap());
        let lines: Vec<_> = sweeps.iter().map(|(made, _)| made.line()).collect();
        if lines.is_empty() {
            continue;
        }
        for ((made, has_met_body), verdict) in sweeps.iter().zip(verdicts(&lines, 0.0)) {
            let is_same = verdict.agrees == Some(true);
            assert!(is_same || *has_met_body, "{case:?}: {verdict:?}\n{}", made.line());
            assert_eq!(verdict.impossible, [], "{case:?}: {verdict:?}");
            (agreeing, decided) = (agreeing + u32::from(is_same), decided + u32::from(!is_same));
        }
    }
    assert!(agreeing > 20_000 && decided > 100, "{agreeing} agree, and another body decided {decided}");
}
