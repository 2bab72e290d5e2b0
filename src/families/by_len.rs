//! The families that come at several lengths, the shorter first.

use super::combinations::by_position::CombinationOrder;
use super::permutations::by_position::{PermutationOrder, Permutations};
use super::subsets::bitmask::Subsets;
use super::tuples::{TupleOrder, Tuples};
use crate::counted::chain::{ByLen, Resizable};
use crate::families::prelude::*;
use crate::numbers::formulas::{binomial, exactly, power_of_two, product};

/// A tree at several lengths, whose solutions are drawn from a pool.
type OfLens<O, T> = Stream<Counted<ByLen<O>, Slices<Vec<T>>>>;

#[inline]
fn of_lens<O, T: Clone>(tree: O, lens: Interval, pool: Vec<T>) -> OfLens<O, T> {
    Counted::stream(ByLen { lens, order: Lex(tree) }, Slices::new(pool))
}

/// The stream of [`Subsets::by_size`].
pub type SubsetsBySize<T> = OfLens<CombinationOrder<1>, T>;

/// # `Subsets`
impl<T: Clone> Subsets<T> {
    /// The subsets of the given sizes, by size and then in lexicographic order. With `..` this is
    /// `powerset` in itertools.
    ///
    /// ```
    /// # use lazycomb::Subsets;
    /// let subsets: Vec<String> = Subsets::by_size("abc".chars(), 1..=2).map(String::from_iter).collect();
    /// assert_eq!(subsets, ["a", "b", "c", "ab", "ac", "bc"]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn by_size(pool: impl IntoIterator<Item = T>, sizes: impl Into<Sizes>) -> SubsetsBySize<T> {
        let pool = read_pool(pool);
        let sizes = sizes.into().interval.within(0, pool.len());
        of_lens(CombinationOrder::new(pool.len(), sizes.max.min(128)), sizes, pool)
    }
}

impl Resizable for CombinationOrder<1> {
    #[inline]
    fn resize(&mut self, len: usize) {
        self.truncate(0);
        self.k = len;
    }

    fn describe_lens(&self, lens: Interval) -> String {
        format!("subsets_by_size({}, sizes {lens})", self.n)
    }

    fn growth(&self, len: usize) -> Option<(usize, usize)> {
        Some((self.n - len, len + 1))
    }

    fn quick_total(&self, lens: Interval) -> Option<Count> {
        if lens == (Interval { min: 0, max: self.n }) {
            return Some(exactly(|max_bits| power_of_two(self.n, max_bits)));
        }
        // The size nearest the middle has the most subsets, so it tells at once if they are too many.
        exactly(|max_bits| binomial(self.n, (self.n / 2).clamp(lens.min, lens.max), max_bits));
        None
    }
}

/// The stream of [`Permutations::by_len`].
pub type PermutationsByLen<T> = OfLens<PermutationOrder, T>;

/// # `Permutations`
impl<T: Clone> Permutations<T> {
    /// The permutations of [`of_len`](Self::of_len) at each of these lengths, the shorter first.
    ///
    /// ```
    /// # use lazycomb::Permutations;
    /// let words: Vec<String> = Permutations::by_len("ab".chars(), 1..).map(String::from_iter).collect();
    /// assert_eq!(words, ["a", "b", "ab", "ba"]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn by_len(
        pool: impl IntoIterator<Item = T>,
        lens: impl Into<Sizes>,
    ) -> PermutationsByLen<T> {
        let pool = read_pool(pool);
        let lens = lens.into().interval.within(0, pool.len());
        of_lens(PermutationOrder::new(pool.len(), 0), lens, pool)
    }
}

impl Resizable for PermutationOrder {
    fn resize(&mut self, len: usize) {
        self.truncate(0);
        self.k = len;
    }

    fn describe_lens(&self, lens: Interval) -> String {
        format!("permutations_by_len({}, lens {lens})", self.n())
    }

    fn growth(&self, len: usize) -> Option<(usize, usize)> {
        Some((self.n() - len, 1))
    }

    fn quick_total(&self, lens: Interval) -> Option<Count> {
        // The longest are the most, so they tell at once if they are too many.
        exactly(|max_bits| product((0..lens.max).map(|taken| self.n() - taken), max_bits));
        None
    }
}

/// The stream of [`Tuples::by_len`].
pub type TuplesByLen<T> = OfLens<TupleOrder, T>;

/// # `Tuples`
impl<T: Clone> Tuples<T> {
    /// The tuples of [`new`](Self::new) at each of these lengths, the shorter first.
    ///
    /// ```
    /// # use lazycomb::Tuples;
    /// let words: Vec<String> = Tuples::by_len("ab".chars(), 1..=2).map(String::from_iter).collect();
    /// assert_eq!(words, ["a", "b", "aa", "ab", "ba", "bb"]);
    /// ```
    ///
    /// # Panics
    /// If the lengths have no upper end, or it is over [`MAX_LEN`].
    #[inline]
    #[track_caller]
    pub fn by_len(pool: impl IntoIterator<Item = T>, lens: impl Into<Sizes>) -> TuplesByLen<T> {
        let (pool, lens) = (read_pool(pool), lens.into().interval);
        assert!(lens.max < usize::MAX, "the lengths of tuples need an upper end");
        let longest =
            if pool.is_empty() { 0 } else { within("the greatest length", lens.max, MAX_LEN) };
        of_lens(TupleOrder::uniform(pool.len(), 0), lens.within(0, longest), pool)
    }
}

impl Resizable for TupleOrder {
    fn resize(&mut self, len: usize) {
        self.truncate(0);
        self.wheels.resize(len, 0..self.n);
    }

    fn describe_lens(&self, lens: Interval) -> String {
        format!("tuples_by_len({}, lens {lens})", self.n)
    }

    fn growth(&self, _len: usize) -> Option<(usize, usize)> {
        Some((self.n, 1))
    }

    /// A geometric series.
    fn quick_total(&self, lens: Interval) -> Option<Count> {
        let power = |len| exactly(|max_bits| product(core::iter::repeat_n(self.n, len), max_bits));
        (self.n > 1)
            .then(|| (power(lens.max).times(self.n) - &power(lens.min)).scaled(1, self.n - 1))
    }
}
