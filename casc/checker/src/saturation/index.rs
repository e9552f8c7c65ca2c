//! A discrimination tree. It does not tell variables apart, so what it finds has yet to be matched or unified.

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Work};
use crate::logic::{Symbol, Term};

/// `None` for a variable.
type Key = Option<Symbol>;

/// Values under lists of terms, all of one length.
pub(super) struct Index<T> {
    edges: FxHashMap<(usize, Key), usize>,
    /// For each node its children, with the arities of their keys.
    children: Vec<Vec<(usize, usize)>>,
    values: FxHashMap<usize, Vec<T>>,
}

impl<T> Default for Index<T> {
    fn default() -> Self {
        Self { edges: FxHashMap::default(), children: vec![Vec::new()], values: FxHashMap::default() }
    }
}

impl<T> Index<T> {
    pub(super) fn insert(&mut self, terms: &[&Term], value: T) {
        let mut node = 0;
        for term in terms {
            term.walk(&mut |it| {
                node = *self.edges.entry((node, it.head())).or_insert_with(|| {
                    let child = self.children.len();
                    self.children[node].push((child, it.args().len()));
                    self.children.push(Vec::new());
                    child
                });
            });
        }
        self.values.entry(node).or_default().push(value);
    }

    /// The values under terms of which these may be an instance or, with `unifies`, with which they may unify.
    pub(super) fn find(&self, terms: &[&Term], unifies: bool, budget: &Budget) -> Work<Vec<&T>> {
        /// Each key in preorder, with the position after its term.
        fn flatten(term: &Term, keys: &mut Vec<(Key, usize)>) {
            let at = keys.len();
            keys.push((term.head(), 0));
            term.args().iter().for_each(|arg| flatten(arg, keys));
            keys[at].1 = keys.len();
        }
        let (mut keys, mut found, mut pending) = (Vec::new(), Vec::new(), vec![(0, 0, 0)]);
        terms.iter().for_each(|term| flatten(term, &mut keys));
        budget.spend(keys.len())?;
        // A variable of the query skips a whole term of the tree.
        while let Some((node, at, skipped)) = pending.pop() {
            budget.spend(1)?;
            let child = |key| self.edges.get(&(node, key));
            match keys.get(at) {
                _ if skipped > 0 => {
                    pending.extend(
                        self.children[node].iter().map(|&(child, arity)| (child, at, skipped + arity - 1)),
                    );
                }
                None => found.extend(self.values.get(&node).into_iter().flatten()),
                Some((None, _)) if unifies => pending.push((node, at + 1, 1)),
                Some(&(key, end)) => {
                    pending.extend(child(None).map(|&child| (child, end, 0)));
                    pending.extend(key.and(child(key)).map(|&child| (child, at + 1, 0)));
                }
            }
        }
        budget.spend(found.len())?;
        Ok(found)
    }
}
