//! Builds the graph of any search, on the walk that solves each key once.

use super::{Budget, Edge, Graph, GraphError, GraphOrder, PASS};
use crate::search::merge::{Keys, Solver, solve};
use crate::search::{Searchable, Walk};
use alloc::vec::Vec;
use core::hash::Hash;

/// What an edge of a tree adds to a solution.
pub(crate) enum Label<E> {
    /// The element at this position in the pool.
    Position(usize),
    /// An element that is to join the pool.
    Element(E),
    /// Nothing.
    Pass,
}

struct Builder<'a, E, L> {
    graph: Graph,
    pool: &'a mut Vec<E>,
    label: L,
    /// The live edges of the states on the path, end to end.
    edges: Vec<Edge>,
    depth: usize,
}

impl<T, E, L: FnMut(&T, usize) -> Label<E>> Solver<T> for Builder<'_, E, L> {
    /// Whether it is a solution, and where its edges start.
    type Partial = (bool, usize);
    type Step = Label<E>;
    type Value = Edge;

    const CHILD_BYTES: usize = Budget::in_vector::<(Edge, E)>();

    #[inline]
    fn open(&mut self, is_solution: bool) -> (bool, usize) {
        self.graph.longest = self.graph.longest.max(self.depth);
        self.depth += 1;
        (is_solution, self.edges.len())
    }

    #[inline]
    fn step(&mut self, tree: &T, digit: usize) -> Label<E> {
        (self.label)(tree, digit)
    }

    #[inline]
    fn absorb(&mut self, _partial: &mut (bool, usize), label: Label<E>, child: &Edge) {
        if child.is_live() {
            let digit = match label {
                Label::Position(position) => position as u32,
                Label::Element(element) => {
                    self.pool.push(element);
                    self.pool.len() as u32 - 1
                }
                Label::Pass => PASS,
            };
            self.edges.push(child.labelled(digit, false));
        }
    }

    #[inline]
    fn close(&mut self, (is_solution, start): (bool, usize)) -> Edge {
        let state = self.graph.add_state(is_solution, &mut self.edges[start..]);
        self.edges.truncate(start);
        self.depth -= 1;
        state
    }
}

impl GraphOrder {
    /// What remains of a walk, with the nodes of equal `key` merged, in at most `limit` bytes.
    /// `label` tells what each child of the current node adds to a solution, and may add to `pool`.
    pub(crate) fn of_walk<T: Searchable, K: Hash + Eq, E>(
        walk: Walk<T>,
        key: impl FnMut(&T) -> K,
        label: impl FnMut(&T, usize) -> Label<E>,
        pool: &mut Vec<E>,
        limit: u64,
    ) -> Result<Self, GraphError> {
        Self::of_keys(walk, key, label, pool, limit)
    }

    pub(super) fn of_keys<T: Searchable, E>(
        walk: Walk<T>,
        key: impl Keys<T>,
        label: impl FnMut(&T, usize) -> Label<E>,
        pool: &mut Vec<E>,
        limit: u64,
    ) -> Result<Self, GraphError> {
        let (name, mut budget) = (walk.tree.describe(), Budget::new(limit));
        let (mut tree, rest) = walk.into_rest();
        let mut builder =
            Builder { graph: Graph::default(), pool, label, edges: Vec::new(), depth: 0 };
        builder.graph.root =
            solve(&mut tree, &rest, key, &mut builder, &mut budget)?.unwrap_or_default();
        Self::new(builder.graph, name, limit)
    }
}
