//! What every part of the lab needs: errors, files, pages and wording.

pub(crate) mod error;
pub(crate) mod files;
pub(crate) mod html;
pub(crate) mod human;
pub(crate) mod observer;
pub(crate) mod prose;
pub(crate) mod sets;
pub(crate) mod suggestions;
pub(crate) mod warning;
