//! What is amiss without stopping the work.

use std::fmt;

/// Something amiss that does not stop the work, such as a body that could not be placed or a file that is cut off.
///
/// It prints as one line that names the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(String);

impl Warning {
    pub(crate) fn new(place: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self(format!("{place}: {cause}"))
    }

    pub(crate) fn cut_off(place: impl fmt::Display) -> Self {
        Self::new(place, "the file is cut off here; the lines before were read")
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
