//! The three ways to run one sweep. All give the same bits.

use crate::math::BodyId;
use crate::observe::{Fact, Observer};

pub(crate) trait Path {
    /// Whether to skip work that cannot change the result (H11.1, S13.1).
    const SHORTCUTS: bool = false;
    /// Whether anybody listens. If not, no fact is even made.
    const WATCHED: bool = false;

    fn note(&mut self, _fact: Fact) {}
}

/// With every shortcut.
pub(crate) struct Tuned;

impl Path for Tuned {
    const SHORTCUTS: bool = true;
}

/// The spec as written: the baseline and the judge of every shortcut.
pub(crate) struct Plain;

impl Path for Plain {}

/// The plain path, telling an observer all that it does.
pub(crate) struct Watched<'a> {
    pub observer: &'a mut dyn Observer,
    pub body: BodyId,
}

impl Path for Watched<'_> {
    const WATCHED: bool = true;

    fn note(&mut self, fact: Fact) {
        self.observer.note(self.body, fact);
    }
}
