//! JSON or TOML as a tree of values that know their places, for readers that must say exactly what is wrong.

mod fault;
mod fields;
mod node;
mod syntax;

use std::path::Path;

use fault::Fault;
pub(crate) use fault::Parsed;
pub(crate) use fields::Fields;
pub(crate) use node::Node;

use crate::support::files::{LineReader, MOST_TEXT, check_json_limits};
use crate::{Error, Place};

/// The text of a file, within the limits of its language.
pub(crate) struct Document {
    text: String,
    file: String,
    is_toml: bool,
}

impl Document {
    pub(crate) fn read(mut lines: LineReader) -> Result<Self, Error> {
        let file = lines.file().to_owned();
        let first = lines.peek()?.ok_or_else(|| Place::file(&file).invalid("the file is empty"))?;
        let is_toml = match Path::new(&file).extension() {
            Some(extension) if extension.eq_ignore_ascii_case("toml") => true,
            Some(extension) if extension.eq_ignore_ascii_case("json") => false,
            _ => !first.trim_start().starts_with('{'),
        };
        let (most, language) = if is_toml { (syntax::MOST_TOML, "TOML") } else { (MOST_TEXT, "JSON") };
        let too_long = || Place::file(&file).invalid(format!("{language} is read up to a limit of {} MiB", most >> 20));
        let document = Self { text: lines.into_text(most)?.ok_or_else(too_long)?, file, is_toml };
        if !is_toml {
            let text = &document.text;
            check_json_limits(text.as_bytes()).map_err(|error| document.error(syntax::json_fault(text, &error)))?;
        }
        Ok(document)
    }

    pub(crate) fn file(&self) -> &str {
        &self.file
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Parses it, and hands its root to `read`.
    pub(crate) fn parse<T>(&self, read: impl FnOnce(Node) -> Parsed<T>) -> Result<T, Error> {
        let Self { text, is_toml, .. } = self;
        let result = if *is_toml {
            syntax::toml_root(text).and_then(|root| read(Node::toml(&root)))
        } else {
            syntax::json_root(text).and_then(read)
        };
        result.map_err(|fault| self.error(fault))
    }

    fn error(&self, Fault { at, path, cause }: Fault) -> Error {
        Place { path, ..Place::after(&self.file, &self.text.as_bytes()[..at.min(self.text.len())]) }.invalid(cause)
    }
}

/// Parses the line last read as JSON, and hands it to `read`.
pub(crate) fn parse_line<T>(lines: &LineReader, read: impl FnOnce(Node) -> Parsed<T>) -> Result<T, Error> {
    let root = Node::json(lines.json()?, lines.text()?, 0);
    read(root).map_err(|Fault { at, path, cause }| Place { path, ..lines.place_of(at) }.invalid(cause))
}
