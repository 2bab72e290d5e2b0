//! `with_sum`: the subsets, combinations and tuples whose values add up to a target.
//!
//! The search is a plain tree that bounds prune. Two aids about the last positions of the pool grow
//! as it spends work: `reach` knows which sums they can make, and `index` lists the ways to make each.
//! A third, `matches`, serves combinations of a small pool. None changes the tree, so shards and checkpoints do not depend on them.

mod aids;
mod amounts;
mod count;
mod dense;
mod index;
mod listing;
mod matches;
mod reach;
mod search;

pub use amounts::Target;
pub use search::Summed;

use super::selection::Selects;
use crate::counted::{Counted, slices::Slices};
use crate::graph::build::Label;
use crate::graph::{CountedGraph, GraphError, GraphOrder};
use crate::limits::MAX_GRAPH_BYTES;
use crate::search::Walk;
use crate::stream::Stream;
use alloc::vec::Vec;
use amounts::Amounts;

/// The stream of [`with_sum`](Stream::with_sum). `MIRRORED` is set only for the order of
/// [`Subsets::new`](crate::Subsets::new).
pub type WithSum<T, const MIRRORED: bool = false> = Stream<Walk<Summed<T, MIRRORED>>>;

/// # Subsets, combinations and tuples with a sum
impl<O, T: Clone, const MIRRORED: bool> Stream<Counted<O, Slices<Vec<T>, MIRRORED>>> {
    /// A search for the solutions that remain whose values add up to `target`, in the stream's order.
    ///
    /// The target is an `i64` or any range of them. Values may be negative, zero or equal, and sums never
    /// wrap. `count` does not enumerate.
    ///
    /// ```
    /// # use lazycomb::{Combinations, Subsets};
    /// let invoices = [1999, -450, 1549, 450, 3000];
    /// let matches: Vec<Vec<i64>> = Subsets::by_size(invoices, ..).with_sum(|&cents| cents, 1999).map(Vec::from).collect();
    /// assert_eq!(matches, [vec![1999], vec![1549, 450], vec![1999, -450, 450]]);
    /// assert_eq!(Combinations::new(1..=49, 6).with_sum(|&ball| ball, 150).count(), 165_772);
    /// ```
    pub fn with_sum(
        self,
        value: impl FnMut(&T) -> i64,
        target: impl Into<Target>,
    ) -> WithSum<T, MIRRORED>
    where
        O: Selects,
    {
        let mut family = self.0;
        let values = family.form.pool.iter().map(value).collect();
        let amounts =
            Amounts::new(family.order.selection(family.form.pool.len()), values, target.into());
        let (name, ends) = (family.order.describe(), family.ends());
        let tree = Summed::new(amounts, family.form, name);
        let paths = ends.map(|ends| ends.map(|digits| Some(tree.path_of(&digits?))));
        Stream(Walk::through(tree, paths))
    }
}

/// # Counting the solutions with a sum
impl<T: Clone, const MIRRORED: bool> WithSum<T, MIRRORED> {
    /// What remains, as a counted family: the same solutions in the same order, with ranks and samples.
    ///
    /// ```
    /// # use lazycomb::Subsets;
    /// let halves = Subsets::new(1..=40).with_sum(|&number| number, 410).counted()?;
    /// assert_eq!(halves.total(), Some(5_830_034_720));
    /// assert_eq!(halves.unrank(1 << 32).unwrap().iter().sum::<i64>(), 410);
    /// # Ok::<(), lazycomb::GraphError>(())
    /// ```
    ///
    /// # Errors
    /// If the graph is over [`MAX_GRAPH_BYTES`].
    pub fn counted(self) -> Result<CountedGraph<T, MIRRORED>, GraphError> {
        self.counted_within(MAX_GRAPH_BYTES)
    }

    /// As [`counted`](Self::counted), in this many bytes.
    ///
    /// # Errors
    /// If the graph is over the limit.
    pub fn counted_within(mut self, bytes: u64) -> Result<CountedGraph<T, MIRRORED>, GraphError> {
        let mut pool = self.0.tree.prepare_to_merge();
        let label = |tree: &Summed<T, MIRRORED>, digit| {
            tree.position_of(digit).map_or(Label::Pass, Label::Position)
        };
        Ok(GraphOrder::of_walk(self.0, Summed::key, label, &mut pool, bytes)?.stream(pool))
    }
}
