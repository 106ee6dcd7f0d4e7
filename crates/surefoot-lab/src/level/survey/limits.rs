//! The ways in which a survey gives up.

use crate::Error;

/// The most floors and perches.
pub(super) const MAX_PLACES: usize = 2_000_000;

pub(super) fn too_large() -> Error {
    Error::in_run(
        "the survey",
        format!("the level has over a square kilometre of floor, or {MAX_PLACES} resting places"),
    )
}

/// The engine refuses nothing that a survey asks in the ordinary course.
pub(super) fn fault(cause: surefoot::Error) -> Error {
    Error::in_run("the survey", cause)
}
