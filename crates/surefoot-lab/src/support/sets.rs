//! Which things belong together.

use std::collections::BTreeMap;

/// Disjoint sets of the numbers below a count.
pub(crate) struct Sets(Vec<usize>);

impl Sets {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    fn least(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.least(a), self.least(b));
        self.0[a.max(b)] = a.min(b);
    }

    /// The items of each set in order, and the sets in the order of their first.
    pub fn split<T>(mut self, items: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (member, item) in items.into_iter().enumerate() {
            groups.entry(self.least(member)).or_default().push(item);
        }
        groups.into_values().collect()
    }
}
