//! One world, run in every way at once.

use surefoot::{BodyRef, Error, Event, Input, Reply, World};

pub struct Abreast {
    pub plain: World,
    others: [(&'static str, World); 4],
    /// Those of the last input.
    pub events: Vec<Event>,
    inputs: u32,
}

impl Abreast {
    pub fn new(mut plain: World) -> Self {
        let others =
            [("tuned", 1), ("some shortcuts", 1), ("2 threads", 2), ("8 threads", 8)].map(|(name, threads)| {
                let mut world = plain.clone();
                assert!(world.set_threads(threads));
                world.set_thread_threshold(0);
                (name, world)
            });
        plain.set_shortcuts(false);
        Self { plain, others, events: Vec::new(), inputs: 0 }
    }

    /// Gives each world an input, and panics if they then differ.
    pub fn apply(&mut self, input: Input) -> Result<Reply, Error> {
        // As text, which tells the two zeros apart.
        let text = |body: BodyRef| format!("{:?}", (body.position(), body.contact_plane(), body.sliding_normal()));
        let reply = self.plain.apply(&input);
        let is_tick = matches!(input, Input::Step(_) | Input::Advance(_));
        let hash = is_tick.then(|| self.plain.hash());
        (self.events, self.inputs) = (self.plain.drain_events().collect(), self.inputs + 1);
        // Each shortcut goes on and off at its own pace.
        for (name, period) in World::shortcut_names().zip(3..) {
            assert!(self.others[1].1.set_shortcut(name, !(self.inputs / period).is_multiple_of(3)));
        }
        for (name, world) in &mut self.others {
            let place = format_args!("{name}, input {}", self.inputs);
            assert_eq!(world.apply(&input), reply, "{place}");
            assert_eq!(world.drain_events().collect::<Vec<_>>(), self.events, "{place}");
            let Some(hash) = hash else { continue };
            let is_same = world.hash() == hash;
            for (got, want) in world.bodies().zip(self.plain.bodies()) {
                assert_eq!(
                    (got.last_sweep(), got.blended(0.5)),
                    (want.last_sweep(), want.blended(0.5)),
                    "{place}, {:?}",
                    got.id()
                );
                if !is_same {
                    assert_eq!(text(got), text(want), "{place}, {:?}, {:?}", got.id(), got.last_sweep());
                    assert_eq!(got.cells(), want.cells(), "{place}, {:?}", got.id());
                }
            }
            assert!(is_same, "{place}: the hashes differ");
        }
        reply
    }
}
