//! The breadth-first build, for graphs whose edges all lead from one layer to the next.
//!
//! Only two layers of keys exist at a time, so their table stays in cache and is soon freed.

use super::{Budget, ENDS_SOLUTION, Edge, Graph, GraphError, PASS};
use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};
use hashbrown::{DefaultHashBuilder, HashTable, hash_table};

/// An edge whose target is known only by its number in the next layer.
#[derive(Clone, Copy)]
struct Link {
    label: u32,
    /// In the top bit, whether it is the first edge of its state.
    target: u32,
}

const FIRST: u32 = 1 << 31;
const NOWHERE: u32 = FIRST - 1;

/// Takes the edges of a state, in order.
pub(crate) struct NextLayer<S> {
    states: Vec<S>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
    links: Vec<Link>,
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
        self.links.push(Link { label, target: target | core::mem::take(&mut self.first) });
    }

    #[inline(always)]
    fn number(&mut self, state: S) -> u32 {
        let Self { states, hasher, .. } = self;
        let is_equal = |&number: &u32| states[number as usize] == state;
        let rehash = |&number: &u32| hasher.hash_one(&states[number as usize]);
        match self.numbers.entry(hasher.hash_one(&state), is_equal, rehash) {
            hash_table::Entry::Occupied(known) => *known.get(),
            hash_table::Entry::Vacant(new) => {
                self.heap_bytes += super::heap_bytes(&state);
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
            links: Vec::new(),
            first: 0,
            heap_bytes: 0,
        };
        // Where each layer's links start.
        let mut layers = Vec::new();
        while !states.is_empty() {
            layers.push(next.links.len());
            for state in &states {
                next.first = FIRST;
                expand(layers.len() - 1, state, &mut next);
                if next.first == FIRST {
                    next.links.push(Link { label: PASS, target: FIRST | NOWHERE });
                }
                // Each link may become an edge. There are two layers of states, and a table of the later.
                let kept = next
                    .links
                    .len()
                    .saturating_mul(Budget::in_vector::<Link>() + size_of::<Edge>());
                let passing =
                    next.states.len() * (2 * Budget::in_vector::<S>() + 18) + 2 * next.heap_bytes;
                budget.used = kept as u64;
                budget.spend(passing + layers.len() * Budget::in_vector::<usize>())?;
            }
            core::mem::swap(&mut states, &mut next.states);
            next.states.clear();
            next.numbers.clear();
            next.heap_bytes = 0;
        }
        Ok(Self::of_links(is_solution, &{ next }.links, &layers))
    }

    /// Goes back up through the layers, and keeps the edges that lead to a solution.
    fn of_links(is_solution: bool, mut links: &[Link], layers: &[usize]) -> Self {
        let mut graph = Self {
            longest: layers.len(),
            edges: Vec::with_capacity(links.len()),
            ..Self::default()
        };
        let (mut below, mut states, mut edges) = (Vec::<Edge>::new(), Vec::new(), Vec::new());
        for &start in layers.iter().rev() {
            let layer;
            (links, layer) = links.split_at(start);
            for state in layer.chunk_by(|_, link| link.target & FIRST == 0) {
                edges.clear();
                for &Link { label, target } in state {
                    let target =
                        below.get((target & NOWHERE) as usize).copied().unwrap_or_default();
                    let edge = target.labelled(label & PASS, label & ENDS_SOLUTION != 0);
                    if edge.is_live() {
                        edges.push(edge);
                    }
                }
                states.push(graph.add_state(false, &mut edges));
            }
            below.clear();
            core::mem::swap(&mut below, &mut states);
        }
        graph.root = below.pop().unwrap_or_default().labelled(PASS, is_solution);
        graph
    }
}
