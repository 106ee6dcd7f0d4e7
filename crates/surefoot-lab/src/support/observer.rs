//! Applying an input while an observer listens, or none does.

use surefoot::observe::Observer;
use surefoot::{Error, Input, Reply, World};

pub(crate) struct OptionalObserver<'a>(pub Option<&'a mut dyn Observer>);

impl OptionalObserver<'_> {
    pub(crate) fn apply(&mut self, input: &Input, world: &mut World) -> Result<Reply, Error> {
        match &mut self.0 {
            Some(observer) => world.observe(input, *observer),
            None => world.apply(input),
        }
    }
}
