//! The orders of some nodes that respect a list of edges.

mod counts;
mod dag;
pub(crate) mod order;

use crate::families::prelude::*;
use dag::Dag;
pub use dag::TopologicalError;
use order::TopologicalOrder;

/// The orders of `0..n` in which every edge points forwards, in lexicographic order.
///
/// These are the linear extensions of a partial order. Listing them meets no dead ends and needs no
/// count, so it starts at once on any graph.
///
/// Counting is hard in general. It takes a state for each set of nodes that can come first, and panics
/// if those take over [`MAX_GRAPH_BYTES`](crate::limits::MAX_GRAPH_BYTES), as they do once about 22 nodes can be
/// ready at the same time. Totals and `random` take each connected component by itself; a jump takes the
/// nodes that it moves.
pub type TopologicalOrders = OfNumbers<TopologicalOrder>;

/// # `TopologicalOrders`
impl TopologicalOrders {
    /// The orders that put the first node of each edge somewhere before the second. Edges may repeat.
    ///
    /// ```
    /// # use lazycomb::TopologicalOrders;
    /// let diamond = TopologicalOrders::new(4, [(0, 1), (0, 2), (1, 3), (2, 3)])?;
    /// assert!(diamond.eq([[0, 1, 2, 3], [0, 2, 1, 3]]));
    ///
    /// let error = TopologicalOrders::new(3, [(1, 2), (2, 1)]).unwrap_err();
    /// assert_eq!(error.to_string(), "the edges form a cycle: 1 -> 2 -> 1");
    /// # Ok::<(), lazycomb::TopologicalError>(())
    /// ```
    ///
    /// # Errors
    /// If an edge has a node that is not below `n`, or the edges form a cycle.
    ///
    /// # Panics
    /// If `n`, or the number of edges, is over [`MAX_LEN`].
    #[track_caller]
    pub fn new(
        n: usize,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, TopologicalError> {
        let dag = Dag::new(within("n", n, MAX_LEN), read_pool(edges))?;
        Ok(of_numbers(TopologicalOrder::new(dag)))
    }
}
