//! A graph's paths as a counted family.

use super::{Budget, Edge, Graph, GraphError};
use crate::counted::order::{Counting, Digits, Find, Order, exactly};
use crate::counted::pen::{Blank, Pen};
use crate::counted::{Counted, slices::Slices};
use crate::numbers::Count;
use crate::stream::Stream;
use alloc::string::{String, ToString};
use alloc::{format, sync::Arc, vec::Vec};
use core::ops::Range;
use hashbrown::HashSet;

/// The result of `counted`: a search's solutions, in its order, as a counted family without dead ends.
///
/// It holds no closure, and its clones share the graph. A step takes constant time for each element that
/// changes. `unrank` and `random` take the depth of the graph times the logarithm of its branching.
/// `MIRRORED` is set only for the order of [`Subsets::new`](crate::Subsets::new).
pub type CountedGraph<T, const MIRRORED: bool = false> =
    Stream<Counted<GraphOrder, Slices<Arc<[T]>, MIRRORED>>>;

/// For each edge, the solutions along it and the earlier edges of its state.
enum Running {
    Narrow(Vec<u64>),
    Wide(Vec<Count>),
}

pub(super) struct Shared {
    pub graph: Graph,
    running: Running,
    name: String,
}

impl Shared {
    #[inline]
    fn running(&self, edge: usize) -> Count {
        match &self.running {
            Running::Narrow(counts) => counts[edge].into(),
            Running::Wide(counts) => counts[edge].clone(),
        }
    }

    /// The first of these edges whose running count is above `rank`.
    #[inline]
    fn edge_of(&self, edges: Range<usize>, rank: &Count) -> usize {
        edges.start
            + match &self.running {
                Running::Narrow(counts) => {
                    let rank = rank.to().unwrap_or(u64::MAX);
                    counts[edges].partition_point(|&count| count <= rank)
                }
                Running::Wide(counts) => counts[edges].partition_point(|count| count <= rank),
            }
    }

    /// The solutions along an edge.
    fn size(&self, edge: Edge) -> Count {
        let onward = edge.onward().next_back().map_or(Count::ZERO, |last| self.running(last));
        onward + &u64::from(edge.ends_solution()).into()
    }

    /// The solutions that come before `edge` among those along its `parent`.
    #[inline]
    fn before(&self, parent: Edge, edge: usize) -> Count {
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

/// The paths of a graph that end a solution, each before those that go on from it.
#[derive(Clone)]
pub struct GraphOrder {
    pub(super) shared: Arc<Shared>,
    /// The edges from the root to the current solution.
    path: Vec<usize>,
    digits: Vec<usize>,
}

impl GraphOrder {
    /// Counts a graph, in at most `limit` bytes together with it. `name` describes its search.
    pub(crate) fn new(mut graph: Graph, name: String, limit: u64) -> Result<Self, GraphError> {
        graph.edges.shrink_to_fit();
        graph.longest = graph.longest.min(graph.edges.len());
        let mut budget = Budget::new(limit);
        budget.spend(graph.edges.len().saturating_mul(size_of::<(Edge, u64)>()))?;
        let running = match graph.running(|count: u64, other| count.checked_add(*other)) {
            Some(counts) => Running::Narrow(counts),
            None => {
                budget.spend(graph.edges.len().saturating_mul(size_of::<Count>()))?;
                let counts = graph.running(|count: Count, other| {
                    let sum = count + other;
                    let heap = if sum.bits() > 128 { sum.bits() / 8 + 16 } else { 0 };
                    budget.spend(heap as usize).ok().map(|()| sum)
                });
                Running::Wide(counts.ok_or(GraphError::TooLarge { limit })?)
            }
        };
        Ok(Self {
            shared: Arc::new(Shared { graph, running, name }),
            path: Vec::new(),
            digits: Vec::new(),
        })
    }

    /// The stream whose digits are positions in `pool`.
    pub(crate) fn stream<T: Clone, const MIRRORED: bool>(
        self,
        pool: Vec<T>,
    ) -> CountedGraph<T, MIRRORED> {
        Counted::stream(self, Slices::new(pool.into()))
    }

    /// The edge that led to the current state.
    #[inline(always)]
    fn last(&self) -> Edge {
        let graph = &self.shared.graph;
        self.path.last().map_or(graph.root, |&edge| graph.edges[edge])
    }

    #[inline(always)]
    fn push(&mut self, index: usize, pen: &mut impl Pen) -> Edge {
        let edge = self.shared.graph.edges[index];
        self.path.push(index);
        if let Some(digit) = edge.digit() {
            pen.set(self.digits.len(), digit);
            self.digits.push(digit);
        }
        edge
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        let index = self.path.pop()?;
        if self.shared.graph.edges[index].digit().is_some() {
            self.digits.pop();
        }
        Some(index)
    }

    /// A cursor at the first solution of `len` digits that each suit their place.
    fn first_suiting(&self, len: usize, find: impl Find) -> Option<Self> {
        let mut cursor =
            Self { shared: Arc::clone(&self.shared), path: Vec::new(), digits: Vec::new() };
        // Many paths may lead to one state with as many digits, and each would fail there alike.
        let mut dead_ends = HashSet::new();
        let mut untried = cursor.last().onward();
        while cursor.digits.len() < len || !cursor.last().ends_solution() {
            let place = cursor.digits.len();
            let suits = |&index: &usize| {
                let digit = self.shared.graph.edges[index].digit();
                digit.is_none_or(|digit| place < len && find(place, digit..digit + 1).is_some())
                    && !dead_ends.contains(&(index, place))
            };
            untried = match untried.find(suits) {
                Some(index) => cursor.push(index, &mut Blank).onward(),
                None => {
                    let index = cursor.pop()?;
                    dead_ends.insert((index, cursor.digits.len()));
                    index + 1..cursor.last().onward().end
                }
            };
        }
        Some(cursor)
    }
}

impl Order for GraphOrder {
    /// The total stands for the closures, which it is likely to change with.
    fn describe(&self) -> String {
        let total = crc32fast::hash(self.total().to_string().as_bytes());
        format!("counted({}, total {total:08x})", self.shared.name)
    }

    fn total(&self) -> Count {
        self.shared.size(self.shared.graph.root)
    }

    fn total_at_most(&self, cap: Count) -> Count {
        self.total().min(cap)
    }

    fn counting(&self) -> Counting {
        Counting::Formula
    }

    fn seek<const BACK: bool>(&mut self, rank: Count) -> bool {
        let total = self.total();
        if rank >= total {
            return false;
        }
        let mut rank = if BACK { total - &rank - &Count::ONE } else { rank };
        self.path.clear();
        self.digits.clear();
        let mut edge = self.last();
        while !(edge.ends_solution() && rank.is_zero()) {
            let index = self
                .shared
                .edge_of(edge.onward(), &(rank.clone() - &u64::from(edge.ends_solution()).into()));
            rank -= &self.shared.before(edge, index);
            edge = self.push(index, &mut Blank);
        }
        true
    }

    fn stride(&self) -> usize {
        self.path.len().max(8)
    }
}

impl Digits for GraphOrder {
    #[inline(always)]
    fn digits(&self) -> &[usize] {
        &self.digits
    }

    #[inline]
    fn longest(&self) -> usize {
        self.shared.graph.longest
    }

    #[inline(always)]
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        if BACK {
            while let Some(index) = self.pop() {
                let mut edge = self.last();
                let mut earlier = edge.onward().start..index;
                while let Some(index) = earlier.next_back() {
                    edge = self.push(index, pen);
                    earlier = edge.onward();
                }
                if edge.ends_solution() {
                    return true;
                }
            }
            return false;
        }
        let mut untried = self.last().onward();
        while untried.is_empty() {
            let Some(index) = self.pop() else { return false };
            untried = index + 1..self.last().onward().end;
        }
        let mut edge = self.push(untried.start, pen);
        while !edge.ends_solution() {
            edge = self.push(edge.onward().start, pen);
        }
        true
    }

    fn identify(&self, len: usize, find: impl Find) -> Option<Vec<usize>> {
        Some(self.first_suiting(len, find)?.digits)
    }

    fn rank(&self, digits: &[usize], max_bits: u64) -> Option<Count> {
        let (mut rank, mut parent) = (Count::ZERO, self.shared.graph.root);
        for index in self.first_suiting(digits.len(), exactly(digits))?.path {
            rank += &self.shared.before(parent, index);
            parent = self.shared.graph.edges[index];
        }
        rank.within(max_bits)
    }
}
