//! Errors

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use surefoot::Error;

/// Changes only if a program built with an earlier header would break.
pub const SF_ABI_VERSION: u32 = 1;

/// The `SF_ABI_VERSION` that the library was built with.
#[unsafe(no_mangle)]
pub extern "C" fn sf_abi_version() -> u32 {
    SF_ABI_VERSION
}

/// Whether a call succeeded, or why not.
pub type SfStatus = u32;
/// It succeeded.
pub const SF_OK: SfStatus = 0;
/// A null pointer, a wrong size, an unknown kind or a number out of range.
pub const SF_BAD_ARGUMENT: SfStatus = 1;
/// A handle names nothing, or a thing of another type.
pub const SF_STALE_HANDLE: SfStatus = 2;
/// A file, message, snapshot or piece of geometry cannot be read or written.
pub const SF_BAD_DATA: SfStatus = 3;
/// The buffer is too small. Any `count` has been given the size that is needed, and nothing has changed.
pub const SF_TOO_SMALL: SfStatus = 4;
/// The game refuses it, as it does a jump in the air or the spawn of an earlier instance. This is ordinary.
pub const SF_REFUSED: SfStatus = 5;
/// The position has no room for the body, or is in no loaded cell.
pub const SF_NO_ROOM: SfStatus = 6;
/// A fault in the library. Unless the call only read it, the world can now only save or finish its recording, and be
/// destroyed. A navigator, baker or follower that the call used can only be destroyed.
pub const SF_PANIC: SfStatus = 7;

/// The message of this thread's last failure. It is never null, and lasts until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn sf_last_error() -> *const c_char {
    MESSAGE.try_with(|kept| kept.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[derive(Debug)]
pub(crate) struct Failure(pub SfStatus, pub String);
pub(crate) type Outcome<T = ()> = Result<T, Failure>;

pub(crate) fn bad_argument(message: impl Display) -> Failure {
    Failure(SF_BAD_ARGUMENT, message.to_string())
}

pub(crate) fn bad_data(message: impl Display) -> Failure {
    Failure(SF_BAD_DATA, message.to_string())
}

pub(crate) fn no_such(what: &str, number: u32) -> Failure {
    bad_argument(format!("there is no {what} {number}"))
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::NoSuchBody(_) => SF_STALE_HANDLE,
            Error::Refused(_) | Error::NotInWorld(_) | Error::NestedHolding | Error::Superseded(_) => SF_REFUSED,
            Error::NoRoom(_) | Error::NoCell(_) => SF_NO_ROOM,
            _ => SF_BAD_ARGUMENT,
        };
        Self(status, error.to_string())
    }
}

thread_local!(static MESSAGE: RefCell<CString> = RefCell::default());

/// The body of every exported function that can fail.
pub(crate) fn guard(call: impl FnOnce() -> Outcome) -> SfStatus {
    let outcome = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Failure(SF_PANIC, format!("a fault in surefoot: {}", text.unwrap_or("no message"))))
    });
    let Err(Failure(status, message)) = outcome else { return SF_OK };
    // A thread that is ending has nowhere to keep it.
    let _ = MESSAGE.try_with(|kept| kept.replace(CString::new(message.replace('\0', " ")).unwrap_or_default()));
    status
}
