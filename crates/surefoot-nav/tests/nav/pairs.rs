use surefoot::Kind;
use surefoot_nav::{LegKind, Options, Reason};

use crate::support::*;

#[test]
fn every_pair_gets_the_right_answer_and_jumps_only_where_it_must() {
    let (mut navigator, mut options, mut wrong) = (new_navigator(), Options::default(), Vec::new());
    for (pair, prove) in Pair::all().iter().flat_map(|pair| [(pair, false), (pair, true)]) {
        let (world, body, goal) = pair.set_up(Kind::Player, 0.0);
        options.prove = prove;
        let began = std::time::Instant::now();
        let answer = navigator.route(&world, body, goal, &options);
        println!(
            "{} {:?} {} {:?}",
            pair.name,
            began.elapsed(),
            navigator.bytes(),
            answer.as_ref().map(|r| (r.legs.len(), r.length(), r.seconds)).map_err(|e| e.to_string())
        );
        let is_right = match &answer {
            Ok(route) => {
                let has_jump = route.legs.iter().any(|leg| matches!(leg.kind, LegKind::Jump(_)));
                let end = route.legs.last().unwrap().to;
                pair.reachable
                    && has_jump == pair.needs_jump()
                    && end.distance_to(&goal) < 0.5
                    && route.seconds.is_some() == prove
            }
            Err(failure) => !pair.reachable && matches!(failure.reason, Reason::NoRoute | Reason::NoGoal),
        };
        wrong.extend((!is_right).then(|| pair.name.clone()));
    }
    assert!(wrong.is_empty(), "{wrong:?}");
}
