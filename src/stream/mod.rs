//! The type that every family and search shares, and the calls that they all have.

pub(crate) mod checkpoint;
mod outcomes;
#[cfg(feature = "rayon")]
pub(crate) mod parallel;

pub use outcomes::{Step, Tally};

use crate::limits::check_part;
use crate::numbers::Count;
use alloc::{string::String, vec::Vec};
use core::convert::Infallible;
use core::fmt;
use core::iter::FusedIterator;
use core::ops::ControlFlow;

/// A lazy stream of solutions. Every family and search is an alias of this type.
///
/// A clone goes on independently. Use [`Source`] to write code for any stream. This page starts with the
/// calls that streams share. For one family's constructors and their bounds, see its own page, such as
/// [`Permutations`](crate::Permutations).
///
// rustdoc repeats here the calls of each alias, under a header that spells out its private types, and lists
// each `new` and each other repeat in the sidebar.
/// <style>
/// [id^="impl-Stream%3CCounted"] > h3, [id^="impl-Stream%3CWalk"] > h3,
/// .sidebar .method li:has([href="#method.new"], [href*="-"]) { display: none }
/// </style>
#[must_use = "streams are lazy and do nothing unless consumed"]
#[derive(Clone)]
pub struct Stream<S>(pub(crate) S);

/// What drives a [`Stream`]. Only this crate implements it; name it to be generic over streams.
///
/// ```
/// use lazycomb::{NQueens, Source, Stream, Subsets};
///
/// fn first_half<S: Source>(stream: Stream<S>) -> Vec<S::Item> {
///     stream.shard(0, 2).collect()
/// }
/// assert_eq!(first_half(Subsets::new(0..3)).len(), 4);
/// assert!(first_half(NQueens::new(8)).len() < 92);
/// ```
pub trait Source: Sized {
    /// The solution that the stream yields.
    type Item;

    /// The solution that the stream lends.
    type View: ?Sized;

    /// An item, as the stream would lend it.
    fn view(item: &Self::Item) -> &Self::View;

    #[doc(hidden)]
    fn next(&mut self) -> Option<Self::Item>;

    #[doc(hidden)]
    fn lend(&mut self) -> Option<&Self::View>;

    /// Like `next`, but pays for its work from `fuel`, which is not zero, and pauses without it.
    #[doc(hidden)]
    fn next_within(&mut self, fuel: &mut u64) -> Step<Self::Item>;

    #[doc(hidden)]
    fn try_visit<B>(&mut self, visit: impl FnMut(&Self::View) -> ControlFlow<B>) -> ControlFlow<B>;

    #[doc(hidden)]
    #[inline]
    fn fold<B>(mut self, value: B, fold: impl FnMut(B, Self::Item) -> B) -> B {
        core::iter::from_fn(|| self.next()).fold(value, fold)
    }

    #[doc(hidden)]
    fn nth(&mut self, skip: usize) -> Option<Self::Item>;

    #[doc(hidden)]
    fn last(mut self) -> Option<Self::Item> {
        core::iter::from_fn(|| self.next()).last()
    }

    /// How many solutions remain, or `None` if that does not fit.
    #[doc(hidden)]
    fn count(self) -> Option<u128>;

    /// The count on all threads, if there is a quicker way to it than visiting each solution.
    #[cfg(feature = "rayon")]
    #[doc(hidden)]
    fn parallel_count(&self) -> Tally;

    #[doc(hidden)]
    fn size_hint(&self) -> (usize, Option<usize>);

    #[doc(hidden)]
    fn shard(&mut self, index: usize, parts: usize);

    /// Gives away some later part of what remains, if it can be divided.
    #[doc(hidden)]
    fn split(&mut self) -> Option<Self>
    where
        Self: Clone;

    #[doc(hidden)]
    fn fraction_done(&self) -> f64;

    /// Whether all the solutions remain.
    #[doc(hidden)]
    fn is_whole(&self) -> bool;

    /// Names the family, its sizes and its constraints. Checkpoints store this.
    #[doc(hidden)]
    fn describe(&self) -> String;

    /// Adds the position to the stream's `Debug`.
    #[doc(hidden)]
    fn debug_position(&self, fields: &mut fmt::DebugStruct<'_, '_>);

    /// The position, as `docs/checkpoints.md` lays it out.
    #[doc(hidden)]
    fn save(&self) -> Vec<Count>;

    /// Moves to a saved position, or fails if this stream has no such position.
    #[doc(hidden)]
    fn load(&mut self, numbers: Vec<Count>) -> Option<()>;
}

/// # On every stream
impl<S: Source> Stream<S> {
    /// Lends each remaining solution to `visitor`. This is the fastest way through a stream.
    ///
    /// ```
    /// # use lazycomb::Permutations;
    /// let mut rising = 0;
    /// Permutations::new(0..4).visit(|p| rising += usize::from(p[0] < p[3]));
    /// assert_eq!(rising, 12);
    /// ```
    #[inline]
    pub fn visit(mut self, mut visitor: impl FnMut(&S::View)) {
        let ControlFlow::Continue(()) = self.0.try_visit::<Infallible>(
            #[inline(always)]
            |view| {
                visitor(view);
                ControlFlow::Continue(())
            },
        );
    }

    /// Like [`visit`](Self::visit), until `visitor` breaks. The stream goes on after that solution.
    ///
    /// ```
    /// # use lazycomb::Combinations;
    /// use std::ops::ControlFlow::{Break, Continue};
    ///
    /// let mut pairs = Combinations::new(1..=5, 2);
    /// let found = pairs.try_visit(|p| if p[0] * p[1] == 6 { Break(p[1]) } else { Continue(()) });
    /// assert_eq!(found, Break(3));
    /// assert_eq!(pairs.next().unwrap(), [2, 4]);
    /// ```
    #[inline]
    pub fn try_visit<B>(
        &mut self,
        visitor: impl FnMut(&S::View) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.0.try_visit(visitor)
    }

    /// A `next` that lends the solution.
    ///
    /// ```
    /// # use lazycomb::Tuples;
    /// let mut bits = Tuples::new([0, 1], 2);
    /// while let Some(tuple) = bits.next_slice() {
    ///     assert_eq!(tuple.len(), 2);
    /// }
    /// ```
    #[inline(always)]
    pub fn next_slice(&mut self) -> Option<&S::View> {
        self.0.lend()
    }

    /// Part `index`, from 0, of `parts` disjoint parts that together are all that remains.
    ///
    /// A counted family's shards are consecutive ranges, equal to within one. A search deals its
    /// subtrees among the shards, the same way on every machine.
    ///
    /// ```
    /// # use lazycomb::NQueens;
    /// assert_eq!((0..3).map(|i| NQueens::new(8).shard(i, 3).count()).sum::<usize>(), 92);
    /// ```
    ///
    /// # Panics
    /// If `index >= parts`.
    #[track_caller]
    pub fn shard(mut self, index: usize, parts: usize) -> Self {
        check_part(index, parts);
        self.0.shard(index, parts);
        self
    }

    /// Gives away some later part of what remains, if it can tell of one, for a pool of your own to
    /// share work by. The stream keeps the earlier part.
    ///
    /// ```
    /// # use lazycomb::Permutations;
    /// let mut earlier = Permutations::new(0..4);
    /// let later = earlier.split_off().unwrap();
    /// assert!(earlier.chain(later).eq(Permutations::new(0..4)));
    /// ```
    pub fn split_off(&mut self) -> Option<Self>
    where
        S: Clone,
    {
        self.0.split().map(Self)
    }

    /// Progress, rising from 0 to 1. It is exact for a counted family, and an estimate for a search.
    ///
    /// ```
    /// # use lazycomb::Subsets;
    /// let mut subsets = Subsets::new(0..3);
    /// subsets.nth(1);
    /// assert_eq!(subsets.fraction_done(), 0.25);
    /// ```
    pub fn fraction_done(&self) -> f64 {
        self.0.fraction_done()
    }

    /// For a `builder` that starts the stream afresh, and so would drop its shard, range or position.
    #[inline]
    #[track_caller]
    pub(crate) fn assert_whole(&self, builder: &str) {
        assert!(
            self.0.is_whole(),
            "call `{builder}` before `shard`, `range`, `resume` or `next`, whose effect it would lose"
        );
    }
}

impl<S: Source> Iterator for Stream<S> {
    type Item = S::Item;

    #[inline(always)]
    fn next(&mut self) -> Option<S::Item> {
        self.0.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }

    #[inline]
    fn nth(&mut self, skip: usize) -> Option<S::Item> {
        self.0.nth(skip)
    }

    fn last(self) -> Option<S::Item> {
        self.0.last()
    }

    /// # Panics
    /// If the count does not fit a `usize`.
    #[track_caller]
    fn count(self) -> usize {
        narrow_count(self.0.count())
    }

    #[inline]
    fn fold<B, F: FnMut(B, S::Item) -> B>(self, value: B, fold: F) -> B {
        self.0.fold(value, fold)
    }
}

impl<S: Source> FusedIterator for Stream<S> {}

impl<S: Source> fmt::Debug for Stream<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Stream");
        self.0.debug_position(fields.field("of", &self.0.describe()));
        fields.finish()
    }
}

/// Does `work` on `state`, and then `repair` if that panics.
#[inline(always)]
pub(crate) fn guarded<S, R>(
    state: &mut S,
    repair: impl FnOnce(&mut S),
    work: impl FnOnce(&mut S) -> R,
) -> R {
    let mut guard = scopeguard::guard(state, repair);
    let result = work(&mut guard);
    scopeguard::ScopeGuard::into_inner(guard);
    result
}

#[track_caller]
fn narrow_count(count: Option<u128>) -> usize {
    count.and_then(|count| count.try_into().ok()).expect("the count overflows usize")
}
