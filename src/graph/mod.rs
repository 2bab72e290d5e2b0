//! States merged by key: a graph without dead ends, whose paths are the solutions.
//!
//! Once it is built, the caller's closures are done with. A step walks flat arrays, and `unrank`
//! searches running counts.

mod order;

pub(crate) mod cheapest;
mod counts;
pub(crate) mod layers;
pub(crate) mod memo;
pub(crate) mod merge;
mod path;
mod script;

pub use cheapest::CheapestFirst;
pub use order::{CountedGraph, GraphOrder};

use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::Range;

/// Why a search cannot be made a counted family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphError {
    /// A state leads back to itself, or to another with its key.
    Cycle,
    /// The graph needs more memory than it was allowed.
    TooLarge {
        /// The bytes that it was allowed.
        limit: u64,
    },
}

impl fmt::Display for GraphError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cycle => {
                f.write_str("the keys form a cycle: a state has the key of one that leads to it")
            }
            Self::TooLarge { limit } => write!(
                f,
                "the graph of states needs more memory than the limit of {limit} bytes; \
                 keep less in a state, or raise the limit with `counted_within`"
            ),
        }
    }
}

impl core::error::Error for GraphError {}

/// An edge together with the state that it leads to, so that a step needs one load.
#[derive(Clone, Copy, Default)]
pub(crate) struct Edge {
    /// The digit that it adds to the solution, or `PASS`; and in the top bit, whether that is then whole.
    label: u32,
    /// The edges that go on from it.
    start: u32,
    end: u32,
}

const ENDS_SOLUTION: u32 = 1 << 31;

/// The digit of an edge that adds nothing, as when it passes over an element of a pool.
pub(crate) const PASS: u32 = ENDS_SOLUTION - 1;

impl Edge {
    /// A state with these live edges, as an edge that passes into it; and those to store from `start` on.
    #[inline(always)]
    fn state(mut is_solution: bool, mut edges: &mut [Self], start: usize) -> (Self, &[Self]) {
        // A solution that is reached by passing is the state's own, which spares walks the detour.
        if let Some(first) = edges.first_mut().filter(|first| first.digit().is_none()) {
            is_solution |= first.ends_solution();
            first.label = PASS;
            match edges.len() {
                1 => return (edges[0].labelled(PASS, is_solution), &[]),
                _ if !edges[0].is_live() => edges = &mut edges[1..],
                _ => {}
            }
        }
        let state = Self { label: 0, start: start as u32, end: (start + edges.len()) as u32 };
        (state.labelled(PASS, is_solution), edges)
    }

    /// The way into this state by `digit`, which may also end a solution that the state does not.
    #[inline]
    fn labelled(self, digit: u32, ends_solution: bool) -> Self {
        Self { label: self.label & ENDS_SOLUTION | u32::from(ends_solution) << 31 | digit, ..self }
    }

    #[inline]
    fn digit(self) -> Option<usize> {
        Some(self.label & PASS).filter(|&digit| digit != PASS).map(|digit| digit as usize)
    }

    #[inline]
    fn ends_solution(self) -> bool {
        self.label & ENDS_SOLUTION != 0
    }

    #[inline]
    fn onward(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    fn is_live(self) -> bool {
        self.ends_solution() || self.start < self.end
    }
}

/// The edges of each state lie together, in order, after those of every state that they lead to.
#[derive(Clone, Default)]
pub(crate) struct Graph {
    edges: Vec<Edge>,
    /// A bit for each edge that is the first of its state.
    firsts: Vec<u64>,
    root: Edge,
    /// No solution is longer than this.
    longest: usize,
    /// The number of solutions, if that was found on the way and fits.
    total: Option<u128>,
}

impl Graph {
    /// Adds a state with these live edges, and returns it as an edge that passes into it.
    #[inline]
    fn add_state(&mut self, is_solution: bool, edges: &mut [Edge]) -> Edge {
        let (state, edges) = Edge::state(is_solution, edges, self.edges.len());
        self.mark_first(self.edges.len());
        edges.iter().for_each(|&edge| self.edges.push(edge));
        state
    }

    #[inline]
    fn mark_first(&mut self, edge: usize) {
        while self.firsts.len() <= edge / 64 {
            self.firsts.push(0);
        }
        self.firsts[edge / 64] |= 1 << (edge % 64);
    }

    #[inline]
    fn is_first(&self, edge: usize) -> bool {
        self.firsts.get(edge / 64).is_some_and(|word| word >> (edge % 64) & 1 == 1)
    }
}

/// Counts the memory that a build takes against its limit.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    used: u64,
    limit: u64,
}

impl Budget {
    /// Beyond this, edges could outnumber their indices.
    const MOST: u64 = 24 << 30;

    pub(crate) fn new(limit: u64) -> Self {
        Self { used: 0, limit: limit.min(Self::MOST) }
    }

    #[inline]
    fn spend(&mut self, bytes: usize) -> Result<(), GraphError> {
        self.used += bytes as u64;
        if self.used > self.limit {
            Err(GraphError::TooLarge { limit: self.limit })
        } else {
            Ok(())
        }
    }

    /// The bytes of one more `T` in a vector, which may be half empty.
    #[inline]
    const fn in_vector<T>() -> usize {
        2 * size_of::<T>()
    }

    /// The bytes of one more entry in a hash table, which holds its old slots while it doubles.
    #[inline]
    fn in_table<K: Hash, V>(key: &K) -> usize {
        (size_of::<(K, V)>() + 1) * 7 / 2 + heap_bytes(key)
    }
}

/// About how much a key owns: what it feeds to a hasher, and an allocator's overhead.
#[inline]
fn heap_bytes<K: Hash>(key: &K) -> usize {
    struct Length(usize);

    impl Hasher for Length {
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len();
        }

        fn finish(&self) -> u64 {
            self.0 as u64
        }
    }

    if !core::mem::needs_drop::<K>() {
        return 0;
    }
    let mut length = Length(16);
    key.hash(&mut length);
    length.0
}
