//! The calls of every stream, for a counted family.

use super::Counted;
use super::form::Form;
use super::order::{Counting, Order};
use super::recognise::{Among, Rank, Recognise};
use super::span::Span;
use crate::numbers::Count;
use crate::solution::AsView;
use crate::stream::{Source, Step, Stream};
use alloc::{string::String, vec::Vec};
use core::fmt;
use core::ops::ControlFlow;

/// The [`Source`] of a counted family. Name it to be generic over them; only this crate implements it.
///
/// ```
/// use lazycomb::{Combinations, CountedSource, Partitions, Stream};
///
/// fn middle<S: CountedSource>(stream: Stream<S>) -> Option<S::Item> {
///     stream.unrank(stream.total()? / 2)
/// }
/// assert_eq!(middle(Combinations::new(0..5, 2)).unwrap(), [1, 3]);
/// assert_eq!(middle(Partitions::new(4)).unwrap(), [1, 3]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a counted family",
    note = "a search has `count` and `shard`, but no ranks",
    note = "`counted()` gives them to a `Search`, `Paths`, `scan_prefix`, `with_sum` or exact cover"
)]
pub trait CountedSource: Source + Clone {
    #[doc(hidden)]
    type Order: Order;

    #[doc(hidden)]
    type Form: Form<Self::Order, Item = Self::Item, View = Self::View>;

    #[doc(hidden)]
    fn from_driver(driver: Counted<Self::Order, Self::Form>) -> Self;

    #[doc(hidden)]
    fn driver(&self) -> &Counted<Self::Order, Self::Form>;

    #[doc(hidden)]
    fn driver_mut(&mut self) -> &mut Counted<Self::Order, Self::Form>;
}

/// A [`CountedSource`] whose elements are `PartialEq`, which is what [`rank`](Stream::rank) needs.
///
/// ```
/// use lazycomb::{Permutations, RankedSource, Stream};
///
/// fn last_rank<S: RankedSource>(stream: Stream<S>) -> Option<u128> {
///     stream.rank(S::view(&stream.clone().last()?))
/// }
/// assert_eq!(last_rank(Permutations::new(0..4)), Some(23));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot rank a solution",
    note = "it must be a counted family of elements that are `PartialEq`; in generic code, bound it by `RankedSource`"
)]
pub trait RankedSource: CountedSource {
    #[doc(hidden)]
    fn rank(&self, view: &Self::View, among: &Among) -> Rank;
}

impl<O: Order, F: Form<O>> CountedSource for Counted<O, F> {
    type Order = O;
    type Form = F;

    fn from_driver(driver: Self) -> Self {
        driver
    }

    #[inline(always)]
    fn driver(&self) -> &Self {
        self
    }

    #[inline(always)]
    fn driver_mut(&mut self) -> &mut Self {
        self
    }
}

impl<O: Order, F: Recognise<O>> RankedSource for Counted<O, F> {
    fn rank(&self, view: &F::View, among: &Among) -> Rank {
        self.form.rank(&self.order, view, among)
    }
}

impl<O: Order, F: Form<O>> Source for Counted<O, F> {
    type Item = F::Item;
    type View = F::View;

    #[inline]
    fn view(item: &F::Item) -> &F::View {
        item.as_view()
    }

    #[inline(always)]
    fn next(&mut self) -> Option<F::Item> {
        self.take::<false>()
    }

    #[inline(always)]
    fn lend(&mut self) -> Option<&F::View> {
        if self.advance::<false>() { Some(self.form.view(&mut self.order)) } else { None }
    }

    #[inline(always)]
    fn next_within(&mut self, fuel: &mut u64) -> Step<F::Item> {
        *fuel -= 1;
        self.next().map_or(Step::Done, Step::Found)
    }

    #[inline]
    fn try_visit<B>(
        &mut self,
        mut visitor: impl FnMut(&F::View) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        while let Some(view) = self.lend() {
            visitor(view)?;
            if !self.guarded(
                #[inline(always)]
                |this| this.form.visit(&mut this.order, &mut this.steps[0], &mut visitor),
            )? {
                self.finish();
            }
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn fold<B>(mut self, value: B, mut fold: impl FnMut(B, F::Item) -> B) -> B {
        let mut value = Some(value);
        let mut take = {
            #[inline(always)]
            |item| value = value.take().map(|value| fold(value, item))
        };
        while self.take_after::<false>(0).map(&mut take).is_some()
            && self.form.feed(&mut self.order, &mut self.steps[0], &mut take)
        {}
        value.expect("each step puts the value back")
    }

    #[inline]
    fn nth(&mut self, skip: usize) -> Option<F::Item> {
        self.take_after::<false>(skip)
    }

    fn last(mut self) -> Option<F::Item> {
        self.take::<true>()
    }

    fn count(self) -> Option<u128> {
        self.remaining()
    }

    #[cfg(feature = "rayon")]
    fn parallel_count(&self) -> crate::stream::Tally {
        self.remaining().into()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        if !self.is_size_known() {
            return (0, None);
        }
        let left = self.span().left_at_most(&self.order, Count::power_of_two(64)).to();
        (left.unwrap_or(usize::MAX), left)
    }

    fn shard(&mut self, index: usize, parts: usize) {
        let span = self.span();
        if index > 0 && !self.is_size_known() {
            self.order.check_middle();
        }
        let left = span.left(&self.order);
        let cut = |index| left.clone().scaled(index, parts) + &span.front;
        self.narrow_to(Span::between(cut(index), cut(index + 1)));
    }

    fn split(&mut self) -> Option<Self> {
        // A vast family is cut short of its middle, which would be slow to find.
        let bits = if self.order.counting() == Counting::Refused { 24 } else { 1 << 14 };
        let half = self.span().left_at_most(&self.order, Count::power_of_two(bits)).div_rem(2).0;
        (!half.is_zero()).then(|| self.split_off(half))
    }

    fn fraction_done(&self) -> f64 {
        let span = self.span();
        // More than this many to go rounds to no progress at all. So does a family too large to count.
        let cap = if self.is_size_known() || self.order.counting() != Counting::Refused {
            (span.done.clone() + &Count::ONE).times(1 << 26).times(1 << 27)
        } else {
            Count::ONE
        };
        let left = span.left_at_most(&self.order, cap.clone());
        if left.is_zero() {
            1.0
        } else if left == cap {
            0.0
        } else {
            span.done.fraction_of(&(left + &span.done))
        }
    }

    #[inline]
    fn is_whole(&self) -> bool {
        self.span.is_whole()
    }

    fn describe(&self) -> String {
        self.order.describe()
    }

    fn debug_position(&self, fields: &mut fmt::DebugStruct<'_, '_>) {
        fields.field("ranks", &self.span());
    }

    fn save(&self) -> Vec<Count> {
        let narrowings = self.narrowings.iter().flat_map(Span::save);
        self.span()
            .save()
            .into_iter()
            .chain([self.narrowings.len().into()])
            .chain(narrowings)
            .collect()
    }

    fn load(&mut self, numbers: Vec<Count>) -> Option<()> {
        let (position, rest) = numbers.split_at_checked(4)?;
        let (span, ours) = (Span::load(position, &self.order)?, self.narrowings.last());
        if let Some((len, narrowings)) = rest.split_first() {
            let theirs = narrowings.chunks(4).map(|span| Span::load(span, &self.order));
            let theirs: Vec<_> = theirs.collect::<Option<_>>()?;
            let is_ours = ours.is_none_or(|ours| theirs.contains(ours));
            self.narrowings = (is_ours && *len == theirs.len().into()).then_some(theirs)?;
        } else if ours.is_some_and(|ours| !ours.contains(&span)) {
            // Format 1 does not say how its stream was narrowed.
            return None;
        }
        self.set_span(span);
        Some(())
    }
}

impl<S: CountedSource> DoubleEndedIterator for Stream<S> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<S::Item> {
        self.0.driver_mut().take::<true>()
    }

    #[inline]
    fn nth_back(&mut self, skip: usize) -> Option<S::Item> {
        self.0.driver_mut().take_after::<true>(skip)
    }
}
