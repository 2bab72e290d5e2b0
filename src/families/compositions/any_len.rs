//! Compositions in any number of parts.

use super::fixed_len::Compositions;
use super::split_order::SplitOrder;
use crate::families::prelude::*;

/// The stream of [`Compositions::any_len`].
pub type AnyLenCompositions = Stream<Counted<SplitOrder, Slices<Numbers>>>;

/// # `Compositions`
impl Compositions {
    /// The compositions of `n` in any number of positive parts, by length and then in lexicographic order.
    ///
    /// ```
    /// # use lazycomb::Compositions;
    /// let compositions: Vec<Vec<usize>> = Compositions::any_len(3).map(Vec::from).collect();
    /// assert_eq!(compositions, [vec![3], vec![1, 2], vec![2, 1], vec![1, 1, 1]]);
    /// ```
    ///
    /// # Panics
    /// If `n` is over [`MAX_LEN`].
    #[track_caller]
    pub fn any_len(n: usize) -> AnyLenCompositions {
        Counted::stream(SplitOrder::new(within("n", n, MAX_LEN)), Slices::new(Numbers))
    }
}

/// # `AnyLenCompositions`
impl AnyLenCompositions {
    /// Keeps the compositions with this many parts.
    ///
    /// ```
    /// # use lazycomb::Compositions;
    /// assert_eq!(Compositions::any_len(5).parts(..=2).count(), 5);
    /// ```
    ///
    /// # Panics
    /// If the stream was sharded, narrowed, resumed or begun.
    #[track_caller]
    pub fn parts(mut self, parts: impl Into<Sizes>) -> Self {
        self.assert_whole("parts");
        self.0.order.restrict(parts.into().interval, (..).into());
        self
    }

    /// Keeps the compositions whose parts all have these sizes. Parts are positive unless a range
    /// starts with an explicit 0.
    ///
    /// ```
    /// # use lazycomb::Compositions;
    /// assert_eq!(Compositions::any_len(6).part_sizes(1..=2).count(), 13);
    /// assert_eq!(Compositions::any_len(1).part_sizes(0..).parts(..=2).count(), 3);
    /// ```
    ///
    /// # Panics
    /// If the stream was sharded, narrowed, resumed or begun. With parts of 0 the stream panics when
    /// it is used, unless [`parts`](Self::parts) has set a greatest length within [`MAX_LEN`].
    #[track_caller]
    pub fn part_sizes(mut self, sizes: impl Into<Sizes>) -> Self {
        self.assert_whole("part_sizes");
        self.0.order.restrict(Interval::ALL, sizes.into());
        self
    }
}
