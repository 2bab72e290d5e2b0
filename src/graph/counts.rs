//! How many solutions lie along each edge of a graph.

use super::{Budget, Edge, Graph, GraphError};
use crate::numbers::Count;
use alloc::vec::Vec;
use core::ops::{Deref, Range};

/// For each edge, the solutions along it and the earlier edges of its state, in the least type that holds them.
enum Running {
    Word(Vec<u64>),
    Double(Vec<u128>),
    Big(Vec<Count>),
}

pub(super) struct CountedEdges {
    graph: Graph,
    running: Running,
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
        let with_cells = |bytes: usize| {
            let mut budget = Budget::new(limit);
            budget
                .spend(graph.edges.len().saturating_mul(size_of::<Edge>() + bytes))
                .map(|()| budget)
        };
        let running = if let Some(counts) =
            with_cells(8).map(|_| graph.running(|sum: u64, more| sum.checked_add(*more)))?
        {
            Running::Word(counts)
        } else if let Some(counts) =
            with_cells(16).map(|_| graph.running(|sum: u128, more| sum.checked_add(*more)))?
        {
            Running::Double(counts)
        } else {
            let mut budget = with_cells(size_of::<Count>())?;
            let counts = graph.running(|sum: Count, more| {
                let heap = if more.bits() > 128 { more.bits() / 8 + 16 } else { 0 };
                budget.spend(heap as usize).ok().map(|()| sum + more)
            });
            Running::Big(counts.ok_or(GraphError::TooLarge { limit })?)
        };
        Ok(Self { graph, running })
    }

    #[inline]
    pub fn running(&self, edge: usize) -> Count {
        match &self.running {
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
            + match &self.running {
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
