//! Calls that cannot compile, and exist so that the error says what to use instead.

use super::filter::{Filtered, Sequences};
use crate::counted::{Counted, CountedSource, chain::ByLen, slices::Slices};
use crate::families::subsets::bitmask::SubsetOrder;
use crate::search::Walk;
use crate::search::backtrack::{Backtrack, Model};
use crate::stream::Stream;
use alloc::vec::Vec;

/// Nothing implements it: it is the message for an order that cannot be pruned.
///
/// ```compile_fail
/// lazycomb::Subsets::by_size(0..3, ..).filter_prefix(|_| true);
/// ```
#[diagnostic::on_unimplemented(
    message = "solutions that start alike do not come together in this order, so it cannot be pruned",
    label = "not in lexicographic order",
    note = "use `Subsets::lexicographic`, or one length at a time: `Combinations::new`, `Permutations::of_len`, `Tuples::new`"
)]
pub trait InLexicographicOrder {}

macro_rules! not_prunable {
    ($([$($generics:tt)*] $order:ty;)*) => {$(
        #[doc(hidden)]
        impl<$($generics)* T: Clone, const MIRRORED: bool> Stream<Counted<$order, Slices<Vec<T>, MIRRORED>>> {
            pub fn filter_prefix<C>(self, _check: C) -> Self
            where
                C: FnMut(&[T]) -> bool + InLexicographicOrder,
            {
                self
            }

            pub fn scan_prefix<S, C>(self, _start: S, _step: C) -> Self
            where
                C: FnMut(&S, &T) -> Option<S> + InLexicographicOrder,
            {
                self
            }
        }
    )*};
}

not_prunable! {
    [] SubsetOrder;
    [O,] ByLen<O>;
}

macro_rules! not_counted {
    ($([$($generics:tt)*] $tree:ty;)*) => {$(
        #[doc(hidden)]
        impl<$($generics)*> Stream<Walk<$tree>> {
            not_counted!(@calls $tree: total() big_total() remaining() unrank(R) rank(R) range(R) random(R) random_distinct(R N));
        }
    )*};
    (@calls $tree:ty: $($call:ident($($argument:ident)*))*) => {$(
        pub fn $call<$($argument),*>(&self, $(_: $argument),*)
        where
            Walk<$tree>: CountedSource,
        {
        }
    )*};
}

not_counted! {
    [O, F: Sequences, C] Filtered<O, F, C>;
    [M: Model, K] Backtrack<M, K>;
}

#[cfg(feature = "constraints")]
not_counted! {
    [O, F, S, C, A] super::scan::Scanned<O, F, S, C, A>;
    [T: Clone, const MIRRORED: bool] super::sum::Summed<T, MIRRORED>;
}
