//! The calls that every counted family has.

use super::form::Form;
use super::order::Order;
use super::recognise::{Among, Rank};
use super::span::Span;
use super::{CountedSource, RankedSource};
use crate::limits::{MAX_RANK_BITS, refuse_rank};
use crate::numbers::Count;
use crate::stream::Stream;
use core::ops::{Bound, RangeBounds};
use num_bigint::BigUint;

/// # On every counted family
///
/// Ranks count from zero in the whole family, wherever the stream stands. `count`, `nth`,
/// `nth_back`, `last` and `rev` jump too. A family without a formula builds a count table on first
/// use; a table or a rank over the [limits](crate::limits) is refused with a panic.
impl<S: CountedSource> Stream<S> {
    /// The size of the whole family, or `None` if that does not fit.
    ///
    /// ```
    /// # use lazycomb::Subsets;
    /// assert_eq!(Subsets::new(0..64).total(), Some(1 << 64));
    /// assert_eq!(Subsets::new(0..128).total(), None);
    /// ```
    pub fn total(&self) -> Option<u128> {
        self.0.driver().order.total_at_most(Count::power_of_two(128)).to()
    }

    /// How many solutions this stream has yet to yield, or `None` if that does not fit.
    ///
    /// ```
    /// # use lazycomb::Permutations;
    /// let mut stream = Permutations::new(0..4);
    /// stream.next();
    /// assert_eq!(stream.remaining(), Some(23));
    /// ```
    pub fn remaining(&self) -> Option<u128> {
        self.0.driver().remaining()
    }

    /// The size of the whole family, however large.
    ///
    /// ```
    /// # use lazycomb::Permutations;
    /// assert_eq!(Permutations::new(0..100).big_total().to_string().len(), 158);
    /// ```
    ///
    /// # Panics
    /// If the number, or the table that it takes, is over the [limits](crate::limits).
    pub fn big_total(&self) -> BigUint {
        self.0.driver().order.total().into_big()
    }

    /// How many solutions this stream has yet to yield, however many.
    ///
    /// ```
    /// # use lazycomb::{BigUint, Subsets};
    /// assert_eq!(Subsets::new(0..200).shard(0, 2).big_remaining(), BigUint::from(1u8) << 199);
    /// ```
    ///
    /// # Panics
    /// If the number, or the table that it takes, is over the [limits](crate::limits).
    pub fn big_remaining(&self) -> BigUint {
        self.0.driver().span().left(&self.0.driver().order).into_big()
    }

    /// The solution with this rank.
    ///
    /// ```
    /// # use lazycomb::Subsets;
    /// assert_eq!(Subsets::new(0..10).unrank(23).unwrap(), [0, 1, 2, 4]);
    /// ```
    pub fn unrank(&self, rank: u128) -> Option<S::Item> {
        self.item_at(Count::Small(rank))
    }

    /// [`unrank`](Self::unrank) past `u128`.
    ///
    /// ```
    /// # use lazycomb::{BigUint, Subsets};
    /// assert_eq!(Subsets::new(0..200).big_unrank(&(BigUint::from(1u8) << 150)).unwrap(), [150]);
    /// ```
    ///
    /// # Panics
    /// If the number, or the table that it takes, is over the [limits](crate::limits).
    pub fn big_unrank(&self, rank: &BigUint) -> Option<S::Item> {
        self.item_at(rank.clone().into())
    }

    /// The lowest rank of a solution equal to this one. `None` if there is none, or it does not fit.
    ///
    /// ```
    /// # use lazycomb::Permutations;
    /// let word: Vec<char> = "UDAYPUR".chars().collect();
    /// assert_eq!(Permutations::distinct(word.clone()).rank(&word), Some(1579));
    /// ```
    pub fn rank(&self, solution: &S::View) -> Option<u128>
    where
        S: RankedSource,
    {
        match self.0.rank(solution, &Among::all(u128::BITS.into())) {
            Rank::Is(rank) => rank.to(),
            Rank::Absent | Rank::TooLarge => None,
        }
    }

    /// [`rank`](Self::rank) past `u128`.
    ///
    /// ```
    /// # use lazycomb::{BigUint, Subsets};
    /// assert_eq!(Subsets::new(0..200).big_rank(&[150]), Some(BigUint::from(1u8) << 150));
    /// ```
    ///
    /// # Panics
    /// If the number, or the table that it takes, is over the [limits](crate::limits).
    pub fn big_rank(&self, solution: &S::View) -> Option<BigUint>
    where
        S: RankedSource,
    {
        match self.0.rank(solution, &Among::all(MAX_RANK_BITS)) {
            Rank::Absent => None,
            Rank::TooLarge => refuse_rank(),
            Rank::Is(rank) => Some(rank.into_big()),
        }
    }

    /// What remains within these ranks. Unlike `skip` and `take`, it keeps all the stream's calls.
    ///
    /// ```
    /// # use lazycomb::Tuples;
    /// assert!(Tuples::new(0..10, 3).range(123..125).eq([[1, 2, 3], [1, 2, 4]]));
    /// ```
    pub fn range(self, ranks: impl RangeBounds<u128>) -> Self {
        self.narrow(ranks, |&rank| Count::Small(rank))
    }

    /// [`range`](Self::range) past `u128`.
    ///
    /// ```
    /// # use lazycomb::{BigUint, Subsets};
    /// let mut later = Subsets::new(0..200).big_range(BigUint::from(1u8) << 150..);
    /// assert_eq!(later.next().unwrap(), [150]);
    /// ```
    pub fn big_range(self, ranks: impl RangeBounds<BigUint>) -> Self {
        self.narrow(ranks, |rank| rank.clone().into())
    }

    pub(super) fn item_at(&self, rank: Count) -> Option<S::Item> {
        let driver = self.0.driver();
        driver.form.unrank(&driver.order, rank)
    }

    fn narrow<R>(mut self, ranks: impl RangeBounds<R>, count: impl Fn(&R) -> Count) -> Self {
        let mut span = Span { done: Count::ZERO, ..self.0.driver().span() };
        span.front = span.front.max(match ranks.start_bound() {
            Bound::Included(rank) => count(rank),
            Bound::Excluded(rank) => count(rank) + &Count::ONE,
            Bound::Unbounded => Count::ZERO,
        });
        let end = match ranks.end_bound() {
            Bound::Included(rank) => Some(count(rank) + &Count::ONE),
            Bound::Excluded(rank) => Some(count(rank)),
            Bound::Unbounded => None,
        };
        if let Some(end) = end {
            let left = span.left_at_most(&self.0.driver().order, end.saturating_sub(&span.front));
            let front = if left.is_zero() { Count::ZERO } else { span.front };
            span = Span::between(front.clone(), front + &left);
        }
        self.0.driver_mut().narrow_to(span);
        self
    }
}
