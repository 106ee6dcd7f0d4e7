//! Which things belong together.

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;

/// The items of each set in order, and the sets in the order of their first.
pub(crate) fn split<T>(mut sets: UnionFind<usize>, items: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
    let (mut firsts, mut groups) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
    for (member, item) in items.into_iter().enumerate() {
        groups.entry(*firsts.entry(sets.find_mut(member)).or_insert(member)).or_default().push(item);
    }
    groups.into_values().collect()
}
