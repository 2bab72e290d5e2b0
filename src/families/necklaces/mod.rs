//! Sequences that are the same when they are rotated.

mod automaton;
mod burnside;
mod burst;
mod circle;
mod prefixes;
mod steps;
mod subtree;
mod supply;
#[cfg(test)]
mod tests;
mod tree;

use super::stock::Stock;
use crate::families::prelude::*;
use crate::numbers::formulas::exactly;
use crate::search::Walk;
use num_bigint::BigUint;
use tree::NecklaceTree;

/// The least sequence of each class under rotation, in lexicographic order.
///
/// Length 0 has one necklace, which is not aperiodic. This is a search, but its totals and counts
/// come from Burnside's lemma, in a shard and after `next` too. There a count walks what is quicker to
/// walk, and what would need a table over the [limits](crate::limits).
pub type Necklaces<T> = Stream<Walk<NecklaceTree<T>>>;

/// # `Necklaces`
impl<T: Clone> Necklaces<T> {
    /// The necklaces of `len` elements of a pool, each of which may repeat. Elements are told apart,
    /// and ordered, by position. A step takes constant time on average.
    ///
    /// ```
    /// # use lazycomb::Necklaces;
    /// let necklaces: Vec<String> = Necklaces::new("ab".chars(), 4).map(String::from_iter).collect();
    /// assert_eq!(necklaces, ["aaaa", "aaab", "aabb", "abab", "abbb", "bbbb"]);
    /// ```
    #[track_caller]
    pub fn new(pool: impl IntoIterator<Item = T>, len: usize) -> Self {
        let pool = read_pool(pool);
        let len = if pool.is_empty() { len.min(1) } else { within("len", len, MAX_LEN) };
        Walk::stream(NecklaceTree::new(pool, len, None))
    }

    /// The necklaces that use up a multiset, by value. Of equal elements, the first stands for all.
    ///
    /// ```
    /// # use lazycomb::Necklaces;
    /// assert!(Necklaces::of([2, 1, 2, 1]).eq([[1, 1, 2, 2], [1, 2, 1, 2]]));
    /// ```
    #[track_caller]
    pub fn of(multiset: impl IntoIterator<Item = T>) -> Self
    where
        T: Ord,
    {
        let (stock, pool) = Stock::read(multiset);
        Walk::stream(NecklaceTree::new(pool, stock.size(), Some(stock)))
    }

    /// Takes a necklace and its reflection to be the same, which gives bracelets.
    ///
    /// ```
    /// # use lazycomb::Necklaces;
    /// let round_tables: Vec<String> = Necklaces::of("abcd".chars()).reversible().map(String::from_iter).collect();
    /// assert_eq!(round_tables, ["abcd", "abdc", "acbd"]);
    /// ```
    ///
    /// # Panics
    /// If the stream was sharded, resumed or begun.
    #[track_caller]
    pub fn reversible(mut self) -> Self {
        self.assert_whole("reversible");
        self.0.tree.prefixes.is_reversible = true;
        self.0.tree.keeps_tails = false;
        self
    }

    /// Keeps the necklaces that differ from all their rotations: the Lyndon words.
    ///
    /// ```
    /// # use lazycomb::Necklaces;
    /// assert!(Necklaces::new(0..2, 4).aperiodic().eq([[0, 0, 0, 1], [0, 0, 1, 1], [0, 1, 1, 1]]));
    /// ```
    ///
    /// # Panics
    /// If the stream was sharded, resumed or begun.
    #[track_caller]
    pub fn aperiodic(mut self) -> Self {
        self.assert_whole("aperiodic");
        self.0.tree.prefixes.is_aperiodic = true;
        self
    }

    /// The size of the whole family, or `None` if that does not fit.
    ///
    /// ```
    /// # use lazycomb::Necklaces;
    /// assert_eq!(Necklaces::new(0..2, 24).total(), Some(699_252));
    /// ```
    pub fn total(&self) -> Option<u128> {
        self.0.tree.symmetry().small_total()
    }

    /// The size of the whole family, however large.
    ///
    /// # Panics
    /// If the number is over the [limits](crate::limits).
    pub fn big_total(&self) -> BigUint {
        exactly(|max_bits| self.0.tree.symmetry().total(max_bits)).into_big()
    }
}
