//! Counting boards in pieces, for many threads or machines.

use crate::limits::check_part;
use crate::search::{Searchable, Walk};
use crate::stream::{Source, Stream};

/// A board search whose count may divide better than its tree does.
pub trait InPieces: Searchable + Clone {
    /// One piece of the count of the whole tree, if it can use the board's symmetry.
    /// The inner `None` is a number that does not fit.
    fn piece(&self, index: usize, parts: usize) -> Option<Option<u128>>;
}

/// # On the boards
impl<T: InPieces> Stream<Walk<T>> {
    /// Piece `index`, from 0, of `parts` similar pieces of work, which add up to the number of
    /// solutions that remain. Unlike the count of a shard, it keeps the use of symmetry.
    ///
    /// ```
    /// # use lazycomb::NQueens;
    /// assert_eq!((0..4).map(|i| NQueens::new(10).partial_count(i, 4)).sum::<u128>(), 724);
    /// ```
    ///
    /// # Panics
    /// If `index >= parts`, or the count does not fit.
    #[track_caller]
    pub fn partial_count(&self, index: usize, parts: usize) -> u128 {
        check_part(index, parts);
        partial_count(&self.0, index, parts).expect("the count overflows the limit of 128 bits")
    }
}

fn partial_count(walk: &Walk<impl InPieces>, index: usize, parts: usize) -> Option<u128> {
    let by_symmetry = walk.is_whole().then(|| walk.tree.piece(index, parts)).flatten();
    by_symmetry.unwrap_or_else(|| {
        let mut walk = walk.clone();
        walk.shard(index, parts);
        walk.count()
    })
}

#[cfg(feature = "rayon")]
pub fn count_on_all_threads(
    walk: &Walk<impl InPieces + Sync>,
    is_worth_dividing: bool,
) -> Option<u128> {
    use rayon::prelude::*;

    // More pieces than threads, so that all finish together; but a shard repeats the top of the tree.
    let parts = if is_worth_dividing { 4 * rayon::current_num_threads() } else { 1 };
    let pieces =
        (0..parts).into_par_iter().with_max_len(1).map(|index| partial_count(walk, index, parts));
    pieces.try_reduce(|| 0, u128::checked_add)
}
