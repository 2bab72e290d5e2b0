//! States merged by key: a graph without dead ends, whose paths are the solutions.
//!
//! Once it is built, the caller's closures are done with. A step walks flat arrays, and `unrank`
//! searches running counts.

mod order;

pub(crate) mod build;
mod calls;
pub(crate) mod cheapest;
mod counts;
pub(crate) mod layers;
mod path;
mod script;

pub use crate::search::budget::GraphError;
pub use cheapest::CheapestFirst;
pub use order::{CountedGraph, GraphOrder};

use crate::search::budget::Budget;
use alloc::vec::Vec;
use core::ops::Range;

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

impl Budget {
    /// Beyond this, edges could outnumber their indices.
    const MOST: u64 = 24 << 30;

    pub(crate) fn new(limit: u64) -> Self {
        Self { used: 0, limit: limit.min(Self::MOST) }
    }
}
