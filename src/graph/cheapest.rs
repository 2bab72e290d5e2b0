//! A graph's paths by rising cost, found as they are asked for.
//!
//! Each state lists its own cheapest ways on, as far as they have been needed. A way is an edge and
//! a place in the list of the state that the edge leads to. So the way after it, along that edge, takes
//! only the next entry of that list, and ties fall in the order of the edges.

use super::order::{GraphOrder, Shared};
use super::{Edge, Graph};
use crate::counted::Counted;
use crate::counted::pen_form::PenForm;
use crate::counted::slices::{Pool, Slices};
use crate::numbers::cost::{Cost, Ranked, add, is_cheaper};
use crate::solution::Solution;
use crate::stream::Stream;
use alloc::{collections::BinaryHeap, sync::Arc, vec::Vec};
use core::cmp::Reverse;
use core::fmt;
use core::iter::FusedIterator;
use hashbrown::HashMap;

/// # The cheapest solutions of a graph
impl<T: Clone, const MIRRORED: bool> Stream<Counted<GraphOrder, Slices<Arc<[T]>, MIRRORED>>> {
    /// The solutions by rising sum of their elements' costs, ties in the stream's order.
    ///
    /// Costs may be negative, and a sum that has no order, such as NaN, is skipped. It starts with one pass
    /// over the graph. Each item then takes time, and at most memory, in proportion to the graph's depth.
    ///
    /// ```
    /// # use lazycomb::Subsets;
    /// let payments = Subsets::new([1, 2, 3, 4, 5]).with_sum(|&coin| coin, 7).counted()?;
    /// let (coins, fewest) = payments.cheapest_first(|_| 1).next().unwrap();
    /// assert_eq!((coins, fewest.into_vec()), (2, vec![3, 4]));
    /// # Ok::<(), lazycomb::GraphError>(())
    /// ```
    ///
    /// # Panics
    /// If the stream was sharded, narrowed, resumed or begun, or a sum of costs overflows.
    #[track_caller]
    pub fn cheapest_first<C: Cost>(self, cost: impl FnMut(&T) -> C) -> CheapestFirst<T, C> {
        self.assert_whole("cheapest_first");
        CheapestFirst::new(Edges::Counted(self.0.order.shared), self.0.form.pool, MIRRORED, cost)
    }
}

/// A graph, with the counts that ranks need or without.
#[derive(Clone)]
enum Edges {
    Counted(Arc<Shared>),
    Bare(Arc<Graph>),
}

impl core::ops::Deref for Edges {
    type Target = Graph;

    fn deref(&self) -> &Graph {
        match self {
            Self::Counted(shared) => &shared.graph,
            Self::Bare(graph) => graph,
        }
    }
}

/// A way on from a state: its cost, its first edge, and unless it stops there, its place among the ways
/// on from that edge.
type Way<C> = Ranked<C, (usize, Option<usize>)>;

#[derive(Clone)]
struct Ways<C> {
    found: Vec<Way<C>>,
    /// For each edge, the cheapest of its ways that are not yet found, except for the last one found.
    candidates: BinaryHeap<Reverse<Way<C>>>,
    is_complete: bool,
}

/// The iterator of `cheapest_first`.
#[must_use = "iterators are lazy"]
#[derive(Clone)]
pub struct CheapestFirst<T: Clone, C> {
    graph: Edges,
    form: Slices<Arc<[T]>>,
    /// Whether a path gives a solution's elements from the last to the first.
    is_mirrored: bool,
    /// Of each element of the pool.
    costs: Vec<C>,
    /// For each edge, the cheapest way on by it or an earlier edge of its state.
    cheapest: Vec<Option<Way<C>>>,
    /// By the first edge of each state that has been asked for more than its cheapest way.
    ways: HashMap<u32, Ways<C>>,
    /// The place of the next way on from the root.
    next: usize,
    /// Whether the root is a solution that has yet to come.
    is_empty_due: bool,
    digits: Vec<usize>,
    /// States whose next way is being looked for.
    pending: Vec<Edge>,
}

impl<T: Clone, C: Cost> CheapestFirst<T, C> {
    pub(crate) fn of_graph(
        graph: Graph,
        pool: Vec<T>,
        is_mirrored: bool,
        cost: impl FnMut(&T) -> C,
    ) -> Self {
        Self::new(Edges::Bare(Arc::new(graph)), pool.into(), is_mirrored, cost)
    }

    fn new(graph: Edges, pool: Arc<[T]>, is_mirrored: bool, cost: impl FnMut(&T) -> C) -> Self {
        let mut paths = Self {
            costs: pool.elements().iter().map(cost).collect(),
            cheapest: Vec::with_capacity(graph.edges.len()),
            is_empty_due: graph.root.ends_solution(),
            graph,
            form: Slices::new(pool),
            is_mirrored,
            ways: HashMap::new(),
            next: 0,
            digits: Vec::new(),
            pending: Vec::new(),
        };
        for index in 0..paths.graph.edges.len() {
            let earlier =
                if paths.graph.is_first(index) { None } else { paths.cheapest[index - 1].clone() };
            let ways = earlier.into_iter().chain(paths.first_ways(index));
            let cheapest = ways.reduce(|best, way| if way.cost < best.cost { way } else { best });
            paths.cheapest.push(cheapest);
        }
        paths
    }

    /// The way by an edge that stops there, and the cheapest that goes on.
    #[inline]
    fn first_ways(&self, index: usize) -> impl Iterator<Item = Way<C>> + use<T, C> {
        let stops = self.graph.edges[index].ends_solution().then(|| self.way_by(index, None));
        stops.flatten().into_iter().chain(self.way_by(index, Some(0)))
    }

    /// The way by an edge, and then the one at `place` if that has been found.
    #[inline]
    fn way_by(&self, index: usize, place: Option<usize>) -> Option<Way<C>> {
        let edge = self.graph.edges[index];
        let mut cost = match place {
            Some(place) => self.way_from(edge, place)?.cost.clone(),
            None => C::default(),
        };
        if let Some(digit) = edge.digit() {
            cost = add(self.costs[digit].clone(), cost);
        }
        is_cheaper(&cost, None).then_some(Ranked { cost, tie: (index, place) })
    }

    #[inline]
    fn way_from(&self, state: Edge, place: usize) -> Option<&Way<C>> {
        match place {
            0 => self.cheapest[state.onward().next_back()?].as_ref(),
            _ => self.ways.get(&state.start)?.found.get(place),
        }
    }

    /// Whether it takes more work to tell what way a state has at `place`.
    fn is_unknown(&self, state: Edge, place: usize) -> bool {
        self.ways
            .get(&state.start)
            .is_none_or(|ways| !ways.is_complete && ways.found.len() <= place)
    }

    /// Finds one more way on from a state that has some, and so from each state along its last way that
    /// has no more to offer.
    fn find_next(&mut self, mut state: Edge) {
        loop {
            if !self.ways.contains_key(&state.start) {
                let all = state.onward().flat_map(|index| self.first_ways(index));
                let mut candidates: BinaryHeap<_> = all.map(Reverse).collect();
                let found = Vec::from_iter(candidates.pop().map(|way| way.0));
                self.ways.insert(state.start, Ways { found, candidates, is_complete: false });
            }
            self.pending.push(state);
            let (index, place) = self.last_found(state);
            state = self.graph.edges[index];
            if !place.is_some_and(|place| self.is_unknown(state, place + 1)) {
                break;
            }
        }
        while let Some(state) = self.pending.pop() {
            let (index, place) = self.last_found(state);
            let after = place.and_then(|place| self.way_by(index, Some(place + 1)));
            let ways = self.ways.get_mut(&state.start).expect("a pending state has its ways");
            ways.candidates.extend(after.map(Reverse));
            match ways.candidates.pop() {
                Some(Reverse(way)) => ways.found.push(way),
                None => ways.is_complete = true,
            }
        }
    }

    fn last_found(&self, state: Edge) -> (usize, Option<usize>) {
        self.ways[&state.start].found.last().expect("the state has a way on").tie
    }
}

impl<T: Clone, C: Cost> Iterator for CheapestFirst<T, C> {
    type Item = (C, Solution<T>);

    fn next(&mut self) -> Option<Self::Item> {
        let root = self.graph.root;
        if self.next > 0 && self.is_unknown(root, self.next) {
            self.find_next(root);
        }
        let way = self.way_from(root, self.next).cloned();
        self.digits.clear();
        let cost = if self.is_empty_due && !way.as_ref().is_some_and(|way| way.cost < C::default())
        {
            self.is_empty_due = false;
            C::default()
        } else {
            let Ranked { cost, tie: (mut index, mut place) } = way?;
            self.next += 1;
            loop {
                let edge = self.graph.edges[index];
                self.digits.extend(edge.digit());
                let Some(onward) = place.and_then(|place| self.way_from(edge, place)) else {
                    break cost;
                };
                (index, place) = onward.tie;
            }
        };
        if self.is_mirrored {
            self.digits.reverse();
        }
        self.form.draw(&self.digits, self.graph.longest.min(self.graph.edges.len()));
        Some((cost, self.form.share()?))
    }
}

impl<T: Clone, C: Cost> FusedIterator for CheapestFirst<T, C> {}

impl<T: Clone, C> fmt::Debug for CheapestFirst<T, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CheapestFirst").finish_non_exhaustive()
    }
}
