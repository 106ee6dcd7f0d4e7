//! The B-tree that finds records (D1.5, D1.6).

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::{Chains, DatFile, Entry};
use crate::error::{Limit, OnFault, damaged};
use crate::{Error, Fault};

pub(super) const NODE_SIZE: usize = 1716;
const MOST_ENTRIES: usize = 61;
const DEPTH: Limit = Limit(32, "levels in the directory");

pub(super) struct Node {
    entries: Vec<Entry>,
    /// None, or one more than the entries.
    children: Vec<u32>,
}

impl Node {
    fn parse(bytes: &[u8]) -> Result<Self, Fault> {
        let word = |index: usize| u32::from_le_bytes(bytes.as_chunks().0[index]);
        let count = word(MOST_ENTRIES + 1) as usize;
        if count > MOST_ENTRIES {
            return Err(damaged!("it claims {count} entries, and has room for {MOST_ENTRIES}"));
        }
        let entry =
            |at| Entry { is_compressed: word(at) & 1 != 0, id: word(at + 1), offset: word(at + 2), size: word(at + 3) };
        let entries: Vec<_> = (0..count).map(|index| entry(MOST_ENTRIES + 2 + 6 * index)).collect();
        if !entries.is_sorted_by(|a, b| a.id < b.id) {
            return Err(damaged!("its ids are out of order"));
        }
        Ok(Self { entries, children: if word(0) == 0 { Vec::new() } else { (0..=count).map(word).collect() } })
    }
}

struct Walk<'a> {
    wanted: RangeInclusive<u32>,
    on_fault: OnFault<'a>,
    visit: &'a mut dyn FnMut(Entry),
}

impl DatFile {
    pub fn find(&self, id: u32) -> Result<Option<Entry>, Error> {
        let mut found = None;
        let walked = self.walk(id..=id, &Err, &mut |entry| found = Some(entry));
        walked.map_err(|error| Error { record: Some(id), ..error })?;
        Ok(found)
    }

    /// Visits the entries in a range, ascending, and reads only the nodes that may hold some.
    pub fn walk(
        &self,
        wanted: RangeInclusive<u32>,
        on_fault: OnFault,
        visit: &mut dyn FnMut(Entry),
    ) -> Result<(), Error> {
        self.descend(self.root, 0..1 << 32, 1, &mut Walk { wanted, on_fault, visit })
    }

    /// Holding each node to the ids that its parent allots means that none with entries is visited twice.
    fn descend(&self, offset: u32, allotted: Range<u64>, depth: usize, walk: &mut Walk) -> Result<(), Error> {
        let node = DEPTH.check(depth).map_err(|fault| fault.in_file(&self.name)).and_then(|_| self.node(offset));
        let node = match node {
            Ok(node) => node,
            Err(error) => return (walk.on_fault)(error),
        };
        let mut ends = node.entries.first().into_iter().chain(node.entries.last());
        if !ends.all(|entry| allotted.contains(&entry.id.into())) {
            return (walk.on_fault)(self.node_error(offset, damaged!("it is misplaced, or part of a circle")));
        }
        let (first, last) = (*walk.wanted.start(), *walk.wanted.end());
        for index in node.entries.partition_point(|entry| entry.id < first)..=node.entries.len() {
            let entry = node.entries.get(index);
            let low = index.checked_sub(1).map_or(allotted.start, |before| u64::from(node.entries[before].id) + 1);
            let high = entry.map_or(allotted.end, |entry| entry.id.into());
            if let Some(&child) = node.children.get(index).filter(|_| low <= last.into() && high > first.into()) {
                self.descend(child, low..high, depth + 1, walk)?;
            }
            let Some(&entry) = entry.filter(|entry| entry.id <= last) else { break };
            (walk.visit)(entry);
        }
        Ok(())
    }

    pub(super) fn node(&self, offset: u32) -> Result<Arc<Node>, Error> {
        let node = self.nodes.get(offset, || {
            let node = Chains::new(self).read(offset, NODE_SIZE).and_then(|bytes| Node::parse(&bytes));
            node.map(|node| Some(Arc::new(node))).map_err(|fault| self.node_error(offset, fault))
        })?;
        Ok(node.expect("a node is read or refused, never absent"))
    }

    fn node_error(&self, offset: u32, fault: Fault) -> Error {
        match fault {
            Fault::Damaged(cause) => damaged!("directory node at {offset:#X}: {cause}").in_file(&self.name),
            other => other.in_file(&self.name),
        }
    }
}
