//! The calls of every stream, for a counted family.

use super::Counted;
use super::form::{Form, Plain};
use super::order::Order;
use super::span::Span;
use crate::numbers::Count;
use crate::stream::{Source, Step, Stream};
use alloc::{string::String, vec::Vec};
use core::ops::ControlFlow;

impl<O: Order, F: Form> Source for Counted<O, F> {
    type Item = F::Item;
    type View = F::View;

    #[inline(always)]
    fn next(&mut self) -> Option<F::Item> {
        self.take::<false>()
    }

    #[inline(always)]
    fn lend(&mut self) -> Option<&F::View> {
        if self.advance::<false>() {
            self.front.canvas().map(|canvas| F::view(canvas))
        } else {
            None
        }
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
            if !self.front.visit(&self.form, &mut visitor)? {
                self.finish();
                break;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn fold<B>(mut self, mut value: B, mut fold: impl FnMut(B, F::Item) -> B) -> B {
        let Some(Plain { copy, .. }) = F::PLAIN else {
            while let Some(item) = self.next() {
                value = fold(value, item);
            }
            return value;
        };
        let mut value = Some(value);
        let mut absorb = |view: &F::View| value = value.take().map(|value| fold(value, copy(view)));
        while self.lend().map(&mut absorb).is_some()
            && self.front.visit_plain(&self.form, &mut absorb)
        {}
        value.expect("each step puts the value back")
    }

    #[inline]
    fn nth(&mut self, skip: usize) -> Option<F::Item> {
        if self.skip::<false>(skip) { self.item::<false>() } else { None }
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
        let left = self
            .remaining_by_formula()
            .or_else(|| self.remaining())
            .and_then(|left| left.try_into().ok());
        (left.unwrap_or(usize::MAX), left)
    }

    fn shard(&mut self, index: usize, parts: usize) {
        let span = self.span();
        let left = span.left(self.order());
        let cut = |index| left.clone().scaled(index, parts) + &span.front;
        self.narrow_to(Span::between(cut(index), cut(index + 1)));
    }

    fn split(&mut self) -> Option<Self> {
        let span = self.span();
        // A vast family is cut short of its middle, which would be slow to find.
        let bits = if self.order().table_cost(0).is_some() { 1 << 14 } else { 24 };
        let half = span.left_at_most(self.order(), Count::power_of_two(bits)).div_rem(2).0;
        if half.is_zero() {
            return None;
        }
        let middle = half + &span.front;
        let mut later = self.clone();
        later.set_span(Span { front: middle.clone(), ..span.clone() });
        self.set_span(Span::between(span.front, middle));
        Some(later)
    }

    fn fraction_done(&self) -> f64 {
        let span = self.span();
        // More than this many to go rounds to no progress at all. So does a family too large to count.
        let is_countable = self.is_size_known() || self.order().table_cost(0).is_some();
        let cap = if is_countable {
            (span.done.clone() + &Count::ONE).times(1 << 26).times(1 << 27)
        } else {
            Count::ONE
        };
        let left = span.left_at_most(self.order(), cap.clone());
        if left.is_zero() {
            1.0
        } else if left == cap {
            0.0
        } else {
            span.done.fraction_of(&(left + &span.done))
        }
    }

    fn describe(&self) -> String {
        self.order().describe()
    }

    fn is_whole(&self) -> bool {
        self.span().is_whole()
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
        let (span, ours) = (Span::load(position, self.order())?, self.narrowings.last());
        if let Some((len, narrowings)) = rest.split_first() {
            let theirs = narrowings.chunks(4).map(|span| Span::load(span, self.order()));
            let theirs: Vec<_> = theirs.collect::<Option<_>>()?;
            (*len == theirs.len().into() && ours.is_none_or(|ours| theirs.contains(ours)))
                .then_some(())?;
            self.narrowings = theirs;
        } else {
            // Format 1 does not say how its stream was narrowed.
            ours.is_none_or(|ours| ours.contains(&span)).then_some(())?;
        }
        self.set_span(span);
        Some(())
    }
}

impl<O: Order, F: Form> DoubleEndedIterator for Stream<Counted<O, F>> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<F::Item> {
        self.0.take::<true>()
    }

    #[inline]
    fn nth_back(&mut self, skip: usize) -> Option<F::Item> {
        if self.0.skip::<true>(skip) { self.0.item::<true>() } else { None }
    }
}
