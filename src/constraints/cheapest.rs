//! `cheapest_first` on a family without a constraint.

use super::selection::Selects;
use crate::counted::{Counted, slices::Slices};
use crate::graph::CheapestFirst;
use crate::limits::MAX_GRAPH_BYTES;
use crate::numbers::cost::Cost;
use crate::stream::Stream;
use alloc::vec::Vec;

/// # The cheapest subsets, combinations and tuples
impl<O, T: Clone, const MIRRORED: bool> Stream<Counted<O, Slices<Vec<T>, MIRRORED>>> {
    /// The solutions by rising sum of their elements' costs, ties in the stream's order.
    ///
    /// Costs may be negative, and a sum that has no order, such as NaN, is skipped. It starts with a graph
    /// that has a state for each element of the pool and, for combinations, each number still to choose.
    /// Beyond that its memory grows with the items taken.
    ///
    /// ```
    /// # use lazycomb::Combinations;
    /// let cheapest: Vec<_> = Combinations::new([7, 1, 4, 2], 2).cheapest_first(|&price| price).take(3).collect();
    /// assert_eq!(cheapest, [(3, vec![1, 2].into()), (5, vec![1, 4].into()), (6, vec![4, 2].into())]);
    /// ```
    ///
    /// # Panics
    /// If the stream was sharded, narrowed, resumed or begun, a sum of costs overflows, or the graph is
    /// over [`MAX_GRAPH_BYTES`].
    #[track_caller]
    pub fn cheapest_first<C: Cost>(self, cost: impl FnMut(&T) -> C) -> CheapestFirst<T, C>
    where
        O: Selects,
    {
        self.assert_whole("cheapest_first");
        let pool = self.0.form.pool;
        match self.0.order.selection(pool.len()).graph(
            (),
            |(), _| Some(()),
            |()| true,
            MAX_GRAPH_BYTES,
        ) {
            Ok(graph) => CheapestFirst::of_graph(graph, pool, MIRRORED, cost),
            Err(_) => panic!(
                "the pool times the length of a solution needs over the limit of {MAX_GRAPH_BYTES} bytes"
            ),
        }
    }
}
