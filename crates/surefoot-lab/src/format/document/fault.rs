//! A mistake in a document, and the keys that lead to it.

/// Something wrong at a byte of the text. Its path grows as it is handed outwards.
pub(crate) struct Fault {
    pub(super) at: usize,
    pub(super) path: String,
    pub(super) cause: String,
}

pub(crate) type Parsed<T> = Result<T, Fault>;

impl Fault {
    pub(super) fn new(at: usize, cause: impl Into<String>) -> Self {
        Self { at, path: String::new(), cause: cause.into() }
    }

    /// Puts a key, or an index in brackets, before the path.
    pub(super) fn within(mut self, step: &str) -> Self {
        let dot = if self.path.is_empty() || self.path.starts_with('[') { "" } else { "." };
        self.path = format!("{step}{dot}{}", self.path);
        self
    }
}
