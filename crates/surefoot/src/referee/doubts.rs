//! What an honest player needs now and then, and a cheat needs all the time.

/// So many doubts within [`MEMORY`] seconds are a cheat.
const TOO_MANY: usize = 3;
const MEMORY: f64 = 15.0;
/// Reports from the air within this many seconds of a doubt are put down to the same mishap.
const ONE_MISHAP: f64 = 1.5;

/// What a way to a report has to assume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Doubt {
    /// The report of a jump was lost.
    LostJump,
    /// So many reports were lost after a landing. 0 is proof that the jump ended as it should.
    LostAfterJump(usize),
    /// Something that we cannot see held the player up.
    Unsupported,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Doubts(Vec<(f64, Doubt)>);

impl Doubts {
    /// Notes a doubt, unless it is one too many.
    pub fn admit(&mut self, doubt: Option<Doubt>, is_grounded: bool, time: f64) -> bool {
        self.0.retain(|&(then, _)| time - then < MEMORY);
        let is_same_mishap = !is_grounded && self.0.last().is_some_and(|&(then, _)| time - then < ONE_MISHAP);
        let Some(doubt) = doubt.filter(|_| !is_same_mishap) else { return true };
        let count = if let Doubt::LostAfterJump(count) = doubt { count } else { 1 };
        if count == 0 {
            self.0.clear();
        }
        let is_admitted = self.0.len() + count < TOO_MANY;
        if is_admitted {
            self.0.extend(std::iter::repeat_n((time, doubt), count));
        }
        is_admitted
    }

    /// A client that reports this jump was not hiding the earlier ones.
    pub fn hear_jump(&mut self) {
        self.0.retain(|&(_, doubt)| doubt != Doubt::LostJump);
    }
}
