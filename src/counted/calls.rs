//! The calls that every counted family has.

use super::Counted;
use super::form::{Form, Readable};
use super::order::Order;
use super::seek::{rank_of, total};
use super::span::Span;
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
impl<O: Order, F: Form> Stream<Counted<O, F>> {
    /// The size of the whole family, or `None` if that does not fit.
    ///
    /// ```
    /// # use lazycomb::Subsets;
    /// assert_eq!(Subsets::new(0..64).total(), Some(1 << 64));
    /// assert_eq!(Subsets::new(0..128).total(), None);
    /// ```
    pub fn total(&self) -> Option<u128> {
        Span::default().left_if_it_fits(self.0.order())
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
        self.0.remaining()
    }

    /// The size of the whole family, however large.
    ///
    /// ```
    /// # use lazycomb::Permutations;
    /// assert_eq!(Permutations::new(0..100).big_total().to_string().len(), 158);
    /// ```
    pub fn big_total(&self) -> BigUint {
        total(self.0.order()).into_big()
    }

    /// How many solutions this stream has yet to yield, however many.
    ///
    /// ```
    /// # use lazycomb::{BigUint, Subsets};
    /// assert_eq!(Subsets::new(0..200).shard(0, 2).big_remaining(), BigUint::from(1u8) << 199);
    /// ```
    pub fn big_remaining(&self) -> BigUint {
        self.0.span().left(self.0.order()).into_big()
    }

    /// The solution with this rank.
    ///
    /// ```
    /// # use lazycomb::Subsets;
    /// assert_eq!(Subsets::new(0..10).unrank(23).unwrap(), [0, 1, 2, 4]);
    /// ```
    pub fn unrank(&self, rank: u128) -> Option<F::Item> {
        self.0.unrank(Count::Small(rank))
    }

    /// [`unrank`](Self::unrank) past `u128`.
    ///
    /// ```
    /// # use lazycomb::{BigUint, Subsets};
    /// assert_eq!(Subsets::new(0..200).big_unrank(&(BigUint::from(1u8) << 150)).unwrap(), [150]);
    /// ```
    pub fn big_unrank(&self, rank: &BigUint) -> Option<F::Item> {
        self.0.unrank(rank.clone().into())
    }

    /// The lowest rank of a solution equal to this one. `None` if there is none, or it does not fit.
    ///
    /// ```
    /// # use lazycomb::Permutations;
    /// let word: Vec<char> = "UDAYPUR".chars().collect();
    /// assert_eq!(Permutations::distinct(word.clone()).rank(&word), Some(1579));
    /// ```
    pub fn rank(&self, solution: &F::View) -> Option<u128>
    where
        F: Readable<O>,
    {
        let path = self.0.form.read(self.0.order(), solution)?;
        rank_of(self.0.order(), &path, u128::BITS.into())?.to()
    }

    /// [`rank`](Self::rank) past `u128`.
    ///
    /// ```
    /// # use lazycomb::{BigUint, Subsets};
    /// assert_eq!(Subsets::new(0..200).big_rank(&[150]), Some(BigUint::from(1u8) << 150));
    /// ```
    pub fn big_rank(&self, solution: &F::View) -> Option<BigUint>
    where
        F: Readable<O>,
    {
        let path = self.0.form.read(self.0.order(), solution)?;
        Some(
            rank_of(self.0.order(), &path, MAX_RANK_BITS)
                .unwrap_or_else(|| refuse_rank())
                .into_big(),
        )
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

    fn narrow<R>(mut self, ranks: impl RangeBounds<R>, count: impl Fn(&R) -> Count) -> Self {
        let mut span = Span { done: Count::ZERO, ..self.0.span() };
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
            let left = span.left_at_most(self.0.order(), end.saturating_sub(&span.front));
            let front = if left.is_zero() { Count::ZERO } else { span.front };
            span = Span::between(front.clone(), front + &left);
        }
        self.0.narrow_to(span);
        self
    }
}

impl<O: Order, F: Form> Counted<O, F> {
    pub(super) fn unrank(&self, rank: Count) -> Option<F::Item> {
        Some(F::item(&mut self.form.draw(&self.order().letters_at(rank)?, 0)))
    }
}
