//! Joins records that refer to one another into the engine's blocks, models and motion tables.

mod block;
mod portal;

pub(crate) use block::block;
pub(crate) use portal::Portal;

use crate::Error;
use crate::error::OnFault;

/// Treats something faulty as absent, if the work is to go on.
pub(crate) fn or_absent<T>(result: Result<Option<T>, Error>, on_fault: OnFault) -> Result<Option<T>, Error> {
    result.or_else(|error| on_fault(error).map(|()| None))
}
