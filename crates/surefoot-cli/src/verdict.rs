//! Exit statuses.

/// How a command that did its job ends. One that could not returns an error, which is exit status 2.
#[derive(Clone, Copy)]
pub enum Verdict {
    /// Exit status 0.
    Pass,
    /// Exit status 1: a check found a difference or a bad record.
    Fail,
    /// Exit status 125, which tells `git bisect run` to skip a commit.
    Untestable,
}

impl Verdict {
    pub fn of(has_passed: bool) -> Self {
        if has_passed { Self::Pass } else { Self::Fail }
    }
}
