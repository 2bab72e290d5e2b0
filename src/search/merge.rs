//! The depth-first walk that solves each key once.

use super::budget::{Budget, GraphError, heap_bytes};
use super::rest::{Rest, Scope};
use super::{Entry, Searchable};
use alloc::vec::Vec;
use core::hash::Hash;
use hashbrown::HashMap;

/// Works out a value for a state from those of its children.
pub(crate) trait Solver<T> {
    /// What is known of a state whose children are not all solved.
    type Partial;
    /// What is read of a child before the tree moves there.
    type Step;
    type Value: Clone;

    fn open(&mut self, is_solution: bool) -> Self::Partial;

    fn step(&mut self, tree: &T, digit: usize) -> Self::Step;

    fn absorb(&mut self, partial: &mut Self::Partial, step: Self::Step, child: &Self::Value);

    fn close(&mut self, partial: Self::Partial) -> Self::Value;

    /// The bytes that it keeps for each child.
    const CHILD_BYTES: usize = 0;
}

/// Gives a key to each node, which must determine all that lies under it.
pub(crate) trait Keys<T> {
    type Key: Hash + Eq;

    /// Enters a child as the tree does, unless `is_wanted` says no to its key.
    fn enter(
        &mut self,
        tree: &mut T,
        digit: usize,
        is_wanted: impl FnOnce(Self::Key) -> bool,
    ) -> Entry;
}

impl<T: Searchable, K: Hash + Eq, F: FnMut(&T) -> K> Keys<T> for F {
    type Key = K;

    #[inline(always)]
    fn enter(&mut self, tree: &mut T, digit: usize, is_wanted: impl FnOnce(K) -> bool) -> Entry {
        let entry = tree.enter(digit);
        if entry == Entry::Refused || is_wanted(self(tree)) {
            return entry;
        }
        tree.pop();
        Entry::Refused
    }
}

/// A node under the root, with what its parent waits for.
struct Frame<K, P, S> {
    /// Unless only a part of what is under the node remains.
    key: Option<K>,
    parent: P,
    step: S,
}

/// The value of what remains of a tree, or `None` if its walk is over.
pub(crate) fn solve<T: Searchable, K: Keys<T>, S: Solver<T>>(
    tree: &mut T,
    rest: &Rest,
    mut keys: K,
    solver: &mut S,
    budget: &mut Budget,
) -> Result<Option<S::Value>, GraphError> {
    let Some(root) = rest.root else { return Ok(None) };
    let (mut values, mut frames) =
        (HashMap::<K::Key, S::Value>::new(), Vec::<Frame<K::Key, _, _>>::new());
    // One for each node on the path of which only a part remains. They are always the first ones.
    let mut scopes = Vec::from_iter(Some(root).filter(|scope| !scope.is_whole()));
    let (mut partial, mut from, mut deepest) =
        (solver.open(rest.has_node(root) && tree.is_solution()), 0, 0);
    loop {
        let depth = frames.len();
        let Some(digit) = tree.child_from(from) else {
            let value = solver.close(partial);
            let Some(frame) = frames.pop() else { return Ok(Some(value)) };
            (partial, from) = (frame.parent, tree.pop() + 1);
            solver.absorb(&mut partial, frame.step, &value);
            let Some(key) = frame.key else {
                scopes.truncate(depth);
                continue;
            };
            budget.spend(Budget::in_table::<_, S::Value>(&key))?;
            if values.insert(key, value).is_some() {
                return Err(GraphError::Cycle);
            }
            continue;
        };
        from = digit + 1;
        let scope = match scopes.get(depth) {
            Some(&scope) => rest.child(scope, depth, digit, tree.fan_out(depth)),
            None => Some(Scope::WHOLE),
        };
        let Some(scope) = scope else { continue };
        let (step, mut known, mut key) = (solver.step(tree, digit), None, None);
        let entry = keys.enter(tree, digit, |found| {
            key = Some(found).filter(|_| scope.is_whole());
            known = key.as_ref().and_then(|key| values.get(key));
            known.is_none()
        });
        budget.spend(if known.is_some() || entry != Entry::Refused {
            S::CHILD_BYTES
        } else {
            0
        })?;
        if let Some(value) = known {
            solver.absorb(&mut partial, step, value);
        } else if entry != Entry::Refused {
            // A walk that goes round for good comes back to the key at some depth that is a power of two.
            if key.is_some()
                && depth.checked_ilog2().is_some_and(|log| frames[(1 << log) - 1].key == key)
            {
                return Err(GraphError::Cycle);
            } else if depth == deepest {
                // The tree has a stack too, whose entries are about as large as a few keys.
                let frame = Budget::in_vector::<(
                    Frame<K::Key, S::Partial, S::Step>,
                    [K::Key; 4],
                    [usize; 4],
                )>();
                budget.spend(frame + 4 * heap_bytes(&key))?;
                deepest += 1;
            }
            scopes.extend(Some(scope).filter(|scope| !scope.is_whole()));
            let opened = solver.open(entry == Entry::Solution && rest.has_node(scope));
            frames.push(Frame { key, parent: core::mem::replace(&mut partial, opened), step });
            from = 0;
        }
    }
}
