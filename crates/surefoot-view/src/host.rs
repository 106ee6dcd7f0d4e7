//! What differs between a desktop and a page: asking for files, and giving one, which is gzipped if its name
//! says so.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;

#[cfg(target_arch = "wasm32")]
pub use self::browser::{link_to, pick_files, save};
#[cfg(not(target_arch = "wasm32"))]
pub use self::desktop::{pick_files, save};
