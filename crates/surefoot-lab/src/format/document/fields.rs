//! The keys of an object.

use super::fault::{Fault, Parsed};
use super::node::{Entry, Node};
use crate::support::suggestions::{advice, excerpt};

/// An object's entries. Keys match in any letter case, and a null is as good as no key.
pub(crate) struct Fields<'a> {
    node: Node<'a>,
    entries: Vec<Entry<'a>>,
}

impl<'a> Fields<'a> {
    pub(crate) fn of(node: Node<'a>) -> Parsed<Self> {
        Ok(Self { node, entries: node.entries()? })
    }

    /// Refuses a key that is repeated or not `known`. `elsewhere` may say where a stray key belongs.
    pub(crate) fn allow<'k>(
        &self,
        known: impl Iterator<Item = &'k str> + Clone,
        elsewhere: impl Fn(&str) -> Option<String>,
    ) -> Parsed<()> {
        for (index, Entry { key, at, .. }) in self.entries.iter().enumerate() {
            let cause = if !known.clone().any(|name| name.eq_ignore_ascii_case(key)) {
                let what = elsewhere(key).unwrap_or_else(|| format!("unknown key `{}`", excerpt(key)));
                format!("{what}; {}", advice(key, known))
            } else if self.entries[..index].iter().any(|earlier| earlier.key.eq_ignore_ascii_case(key)) {
                format!("duplicate key `{key}`")
            } else {
                continue;
            };
            return Err(Fault::new(*at, cause).within(&excerpt(key)));
        }
        Ok(())
    }

    fn get(&self, key: &str) -> Option<Node<'a>> {
        self.entries.iter().find(|entry| entry.key.eq_ignore_ascii_case(key)).map(|entry| entry.value)
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.get(key).is_some_and(|node| !node.is_null())
    }

    pub(crate) fn required<T>(&self, key: &str, read: impl FnOnce(Node<'a>) -> Parsed<T>) -> Parsed<T> {
        let node = self.get(key).ok_or_else(|| self.fault(format!("missing key `{key}`")))?;
        read(node).map_err(|fault| fault.within(key))
    }

    pub(crate) fn optional<T>(&self, key: &str, read: impl FnOnce(Node<'a>) -> Parsed<T>) -> Parsed<Option<T>> {
        let node = self.get(key).filter(|node| !node.is_null());
        node.map(read).transpose().map_err(|fault| fault.within(key))
    }

    /// A fault of the object as a whole.
    pub(crate) fn fault(&self, cause: impl Into<String>) -> Fault {
        self.node.fault(cause)
    }

    /// A fault of one key's value.
    pub(crate) fn fault_in(&self, key: &str, cause: impl Into<String>) -> Fault {
        self.get(key).unwrap_or(self.node).fault(cause).within(key)
    }
}
