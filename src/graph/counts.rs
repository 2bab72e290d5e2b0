//! How many solutions lie along each edge of a graph.

use super::{Budget, Edge, Graph, GraphError};
use crate::numbers::Count;
use alloc::{boxed::Box, vec::Vec};
use core::ops::{Deref, Range};
use once_cell::race::OnceBox;

/// For each edge, the solutions along it and the earlier edges of its state, in the least type that holds them.
enum Running {
    Word(Vec<u64>),
    Double(Vec<u128>),
    Big(Vec<Count>),
}

pub(super) struct CountedEdges {
    graph: Graph,
    running: OnceBox<Running>,
}

impl Deref for CountedEdges {
    type Target = Graph;

    #[inline(always)]
    fn deref(&self) -> &Graph {
        &self.graph
    }
}

impl CountedEdges {
    /// Counts a graph, in at most `limit` bytes together with it.
    pub fn new(graph: Graph, limit: u64) -> Result<Self, GraphError> {
        let running = OnceBox::new();
        match graph.total {
            // The counts can wait for the first jump, since their size is known.
            Some(total) => _ = graph.budget(if total >> 64 == 0 { 8 } else { 16 }, limit)?,
            None => _ = running.set(Box::new(graph.count(limit)?)),
        }
        Ok(Self { graph, running })
    }

    #[inline]
    fn counts(&self) -> &Running {
        self.running
            .get_or_init(|| Box::new(self.count(u64::MAX).expect("the counts were seen to fit")))
    }

    pub fn total(&self) -> Count {
        self.total.map_or_else(|| self.size(self.root), Count::Small)
    }

    #[inline]
    pub fn running(&self, edge: usize) -> Count {
        match self.counts() {
            Running::Word(counts) => counts[edge].into(),
            Running::Double(counts) => Count::Small(counts[edge]),
            Running::Big(counts) => counts[edge].clone(),
        }
    }

    /// The first of these edges whose running count is above `rank`.
    #[inline]
    pub fn edge_of(&self, edges: Range<usize>, rank: &Count) -> usize {
        let small = rank.to().unwrap_or(u128::MAX);
        edges.start
            + match self.counts() {
                Running::Word(counts) => {
                    counts[edges].partition_point(|&count| u128::from(count) <= small)
                }
                Running::Double(counts) => counts[edges].partition_point(|&count| count <= small),
                Running::Big(counts) => counts[edges].partition_point(|count| count <= rank),
            }
    }

    /// The solutions along an edge.
    pub fn size(&self, edge: Edge) -> Count {
        self.before(edge, edge.onward().end)
    }

    /// The solutions that come before `edge` among those along its `parent`.
    #[inline]
    pub fn before(&self, parent: Edge, edge: usize) -> Count {
        let earlier =
            if edge > parent.onward().start { self.running(edge - 1) } else { Count::ZERO };
        earlier + &u64::from(parent.ends_solution()).into()
    }
}

impl Graph {
    /// What is left of `limit` beside the edges, with counts of this many `bytes` each.
    fn budget(&self, bytes: usize, limit: u64) -> Result<Budget, GraphError> {
        let mut budget = Budget::new(limit);
        budget.spend(self.edges.len().saturating_mul(size_of::<Edge>() + bytes)).map(|()| budget)
    }

    fn count(&self, limit: u64) -> Result<Running, GraphError> {
        self.budget(size_of::<u64>(), limit)?;
        if let Some(counts) = self.running(|sum: u64, more| sum.checked_add(*more)) {
            return Ok(Running::Word(counts));
        }
        self.budget(size_of::<u128>(), limit)?;
        if let Some(counts) = self.running(|sum: u128, more| sum.checked_add(*more)) {
            return Ok(Running::Double(counts));
        }
        let mut budget = self.budget(size_of::<Count>(), limit)?;
        let counts = self.running(|sum: Count, more| {
            let heap = if more.bits() > 128 { more.bits() / 8 + 16 } else { 0 };
            budget.spend(heap as usize).ok().map(|()| sum + more)
        });
        counts.map(Running::Big).ok_or(GraphError::TooLarge { limit })
    }

    /// The running counts, unless `add` gives up on one of their sums.
    fn running<N: From<u64>>(&self, mut add: impl FnMut(N, &N) -> Option<N>) -> Option<Vec<N>> {
        let mut counts: Vec<N> = Vec::with_capacity(self.edges.len());
        for (index, edge) in self.edges.iter().enumerate() {
            let mut count = N::from(edge.ends_solution().into());
            if let Some(last) = edge.onward().next_back() {
                count = add(count, &counts[last])?;
            }
            if !self.is_first(index) {
                count = add(count, &counts[index - 1])?;
            }
            counts.push(count);
        }
        Some(counts)
    }
}
