//! The same inputs give the same bits, by every way of running them.

use proptest::{prop_assert, prop_assert_eq};
use surefoot::observe::{Fact, Obstacle};

use super::Tally;
use super::script::for_each_script;
use crate::support::synthetic_world;

#[test]
fn a_cloned_world_continues_identically() {
    let tally = Tally::default();
    for_each_script(|script| {
        let mut world = synthetic_world();
        let mut clones = Vec::new();
        for (number, input) in script.inputs().iter().enumerate() {
            if number % 50 == 10 {
                clones.truncate(1);
                clones.push(world.clone());
            }
            let (before, reply) = (world.hash(), world.apply(input));
            let (hash, events): (_, Vec<_>) = (world.hash(), world.drain_events().collect());
            for clone in &mut clones {
                prop_assert_eq!(clone.hash(), before, "the original changed its clone, at input {}", number);
                prop_assert_eq!(&clone.apply(input), &reply);
                prop_assert_eq!(clone.hash(), hash, "input {}", number);
                prop_assert!(clone.drain_events().eq(events.iter().cloned()), "input {}", number);
                tally.count("a change", hash != before);
                tally.count("an event", !events.is_empty());
            }
        }
        Ok(())
    });
    tally.assert_each_at_least(500);
}

#[test]
fn the_tuned_the_plain_and_the_observed_paths_give_the_same_bits() {
    let tally = Tally::default();
    for_each_script(|script| {
        let [mut tuned, mut plain, mut observed] = [(); 3].map(|()| synthetic_world());
        plain.set_shortcuts(false);
        for (number, input) in script.inputs().iter().enumerate() {
            let (reply, mut facts) = (tuned.apply(input), Vec::new());
            let (hash, events): (_, Vec<_>) = (tuned.hash(), tuned.drain_events().collect());
            prop_assert_eq!(&plain.apply(input), &reply);
            prop_assert_eq!(&observed.observe(input, &mut facts), &reply);
            for (path, world) in [("plain", &mut plain), ("observed", &mut observed)] {
                prop_assert_eq!(world.hash(), hash, "{} path, input {}", path, number);
                prop_assert!(world.drain_events().eq(events.iter().cloned()), "{} path, input {}", path, number);
            }
            for (_, fact) in facts {
                let Fact::Objection { obstacle, .. } = fact else { continue };
                tally.count("terrain", matches!(obstacle, Obstacle::Terrain(_)));
                tally.count("a room", matches!(obstacle, Obstacle::Room(_)));
                tally.count("a shell", matches!(obstacle, Obstacle::Shell(_)));
                tally.count("a fixed object", matches!(obstacle, Obstacle::Fixed(..)));
                tally.count("a body", matches!(obstacle, Obstacle::Body(_)));
            }
        }
        Ok(())
    });
    tally.assert_each_at_least(100);
}
