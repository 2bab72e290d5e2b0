//! The breadth-first build, for graphs whose edges all lead from one layer to the next.
//!
//! Only two layers of keys exist at a time, so their table stays in cache and is soon freed.

use super::{Budget, Edge, Graph, GraphError, PASS};
use crate::search::budget::heap_bytes;
use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};
use hashbrown::{DefaultHashBuilder, HashTable, hash_table};

/// Until the layer below is done, an edge has its target's number there as `start`, and 1 as `end` if it
/// is the first of its state.
const NOWHERE: u32 = u32::MAX;

/// Takes the edges of a state, in order.
pub(crate) struct NextLayer<S> {
    states: Vec<S>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
    edges: Vec<Edge>,
    first: u32,
    heap_bytes: usize,
}

impl<S: Hash + Eq> NextLayer<S> {
    /// An edge that adds `digit`, if any, and may end a solution, go on to a state, or both.
    #[inline(always)]
    pub fn edge(&mut self, digit: Option<usize>, ends_solution: bool, target: Option<S>) {
        let target = match target {
            Some(state) => self.number(state),
            None if ends_solution => NOWHERE,
            None => return,
        };
        let label = digit.map_or(PASS, |digit| digit as u32) | u32::from(ends_solution) << 31;
        self.edges.push(Edge { label, start: target, end: core::mem::take(&mut self.first) });
    }

    #[inline(always)]
    fn number(&mut self, state: S) -> u32 {
        let Self { states, hasher, .. } = self;
        let is_equal = |&number: &u32| states[number as usize] == state;
        let rehash = |&number: &u32| hasher.hash_one(&states[number as usize]);
        match self.numbers.entry(hasher.hash_one(&state), is_equal, rehash) {
            hash_table::Entry::Occupied(known) => *known.get(),
            hash_table::Entry::Vacant(new) => {
                self.heap_bytes += heap_bytes(&state);
                states.push(state);
                *new.insert(states.len() as u32 - 1).get()
            }
        }
    }
}

impl Graph {
    /// The graph from a `root`, if it has edges, in at most `limit` bytes. `expand` is given the number
    /// of a layer and one of its states.
    pub(crate) fn of_layers<S: Hash + Eq>(
        (is_solution, root): (bool, Option<S>),
        limit: u64,
        mut expand: impl FnMut(usize, &S, &mut NextLayer<S>),
    ) -> Result<Self, GraphError> {
        let (mut states, mut budget) = (Vec::from_iter(root), Budget::new(limit));
        let (numbers, hasher) = (HashTable::new(), DefaultHashBuilder::default());
        let mut next = NextLayer {
            states: Vec::new(),
            numbers,
            hasher,
            edges: Vec::new(),
            first: 0,
            heap_bytes: 0,
        };
        // Where each layer's edges start.
        let mut layers = Vec::new();
        while !states.is_empty() {
            layers.push(next.edges.len());
            for state in &states {
                next.first = 1;
                expand(layers.len() - 1, state, &mut next);
                if next.first == 1 {
                    next.edges.push(Edge { label: PASS, start: NOWHERE, end: 1 });
                }
                // There are two layers of states, and a table of the later.
                let kept = next.edges.len().saturating_mul(Budget::in_vector::<Edge>());
                let passing = next.states.len() * (2 * Budget::in_vector::<S>().max(64) + 18)
                    + 2 * next.heap_bytes;
                budget.used = kept as u64;
                budget.spend(passing + layers.len() * Budget::in_vector::<usize>())?;
            }
            core::mem::swap(&mut states, &mut next.states);
            next.states.clear();
            next.numbers.clear();
            next.heap_bytes = 0;
        }
        let mut graph = Self { edges: { next }.edges, longest: layers.len(), ..Self::default() };
        graph.link(is_solution, &layers);
        Ok(graph)
    }

    /// Goes back up through the layers, and keeps the edges that lead to a solution. They are written
    /// over the old ones from the end, and then turned round.
    fn link(&mut self, is_solution: bool, layers: &[usize]) {
        let (len, mut kept) = (self.edges.len(), 0);
        // Each state with the number of its solutions, from the layer's last to its first.
        let (mut below, mut states) = (Vec::<(Edge, u128)>::new(), Vec::new());
        let (mut end, mut live) = (len, Vec::new());
        for &layer in layers.iter().rev() {
            while end > layer {
                let start = self.edges[..end].iter().rposition(|edge| edge.end == 1).unwrap_or(0);
                let mut total = 0u128;
                live.clear();
                for edge in &self.edges[start..end] {
                    let target =
                        below.get(below.len().wrapping_sub(edge.start as usize).wrapping_sub(1));
                    let (target, count) = target.copied().unwrap_or_default();
                    let linked = target.labelled(edge.label & PASS, edge.ends_solution());
                    if linked.is_live() {
                        total =
                            total.saturating_add(count).saturating_add(edge.ends_solution().into());
                        live.push(linked);
                    }
                }
                let (state, edges) = Edge::state(false, &mut live, kept);
                self.mark_first(kept);
                for &edge in edges {
                    kept += 1;
                    self.edges[len - kept] = edge;
                }
                states.push((state, total));
                end = start;
            }
            below.clear();
            core::mem::swap(&mut below, &mut states);
        }
        self.edges.reverse();
        self.edges.truncate(kept);
        let (root, total) = below.pop().unwrap_or_default();
        self.root = root.labelled(PASS, is_solution);
        self.total =
            Some(total.saturating_add(is_solution.into())).filter(|&total| total < u128::MAX);
    }
}
