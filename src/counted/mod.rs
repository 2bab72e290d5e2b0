//! The driver of the counted families: an [`Order`] and a [`Form`] make a two-ended stream.

pub(crate) mod aim;
mod calls;
mod cursor;
pub(crate) mod form;
pub(crate) mod order;
#[cfg(feature = "rand")]
pub(crate) mod sample;
pub(crate) mod seek;
pub(crate) mod sequence;
mod source;
mod span;
mod visit;

use crate::numbers::Count;
use crate::stream::Stream;
use alloc::{boxed::Box, vec::Vec};
use cursor::Cursor;
use form::Form;
use order::Order;
use seek::stride;
use span::{Back, Span};

/// The [`Source`](crate::Source) of a counted family. It adds the calls that jump, rank and sample.
pub struct Counted<O, F: Form> {
    form: F,
    front: Cursor<O, F>,
    back: Option<Box<Cursor<O, F>>>,
    /// What remained when the cursors were last given fuel.
    span: Span,
    /// What remained after each `range` or `shard`. A checkpoint must have the last among its own.
    narrowings: Vec<Span>,
}

/// The [`Source`](crate::Source) of a counted family.
pub trait CountedSource: crate::Source + Clone {}

impl<O: Order, F: Form> CountedSource for Counted<O, F> {}

impl<O: Order, F: Form> Clone for Counted<O, F> {
    fn clone(&self) -> Self {
        Self {
            form: self.form.clone(),
            front: self.front.clone(),
            back: self.back.clone(),
            span: self.span.clone(),
            narrowings: self.narrowings.clone(),
        }
    }
}

impl<O: Order, F: Form> Counted<O, F> {
    #[inline]
    pub(crate) fn stream(order: O, form: F) -> Stream<Self> {
        Stream(Self {
            form,
            front: Cursor::new(order),
            back: None,
            span: Span::default(),
            narrowings: Vec::new(),
        })
    }

    #[inline]
    pub(crate) fn order(&self) -> &O {
        &self.front.order
    }

    #[inline]
    pub(crate) fn into_parts(self) -> (O, F) {
        (self.front.order, self.form)
    }

    /// Paths around what remains: from the first, and before the second if there is one.
    pub(crate) fn path_bounds(&mut self) -> (Vec<usize>, Option<Vec<usize>>) {
        let span = self.span();
        if span.is_whole() {
            return (Vec::new(), None);
        }
        if !self.advance::<false>() {
            return (Vec::new(), Some(Vec::new()));
        }
        let first = self.order().path().to_vec();
        let just_after = |last: &[usize]| [last, &[0]].concat();
        let end = (!span.is_open::<false>()).then(|| match self.advance::<true>() {
            true => just_after(self.cursor::<true>().0.order.path()),
            false => just_after(&first),
        });
        (first, end)
    }

    /// What remains now.
    #[inline]
    fn span(&self) -> Span {
        let mut span = self.span.clone();
        span.take::<false>(&self.front.spent().into());
        if let Some(back) = &self.back {
            span.take::<true>(&back.spent().into());
        }
        span
    }

    fn narrow_to(&mut self, span: Span) {
        if !span.is_whole() {
            self.narrowings.push(span.clone());
        }
        self.set_span(span);
    }

    fn set_span(&mut self, span: Span) {
        (self.span, self.back) = (span, None);
        self.front.lift();
    }

    /// One end's cursor, with the form that it draws in.
    #[inline(always)]
    fn cursor<const BACK: bool>(&mut self) -> (&mut Cursor<O, F>, &F) {
        if BACK {
            (self.back.get_or_insert_with(|| self.front.fresh_twin()), &self.form)
        } else {
            (&mut self.front, &self.form)
        }
    }

    /// Moves one end to its next solution and draws it. False if none remains.
    #[inline(always)]
    fn advance<const BACK: bool>(&mut self) -> bool {
        let (cursor, form) = self.cursor::<BACK>();
        cursor.end_run::<BACK>(form);
        if cursor.fuel == 0 {
            return self.leap::<BACK>(0);
        }
        cursor.fuel -= 1;
        cursor.step::<BACK>(form) || self.finish()
    }

    /// Like `advance`, after passing `skip` solutions.
    #[inline]
    fn skip<const BACK: bool>(&mut self, skip: usize) -> bool {
        if self.cursor::<BACK>().0.placed && skip <= stride(self.order()) {
            (0..=skip).all(|_| self.advance::<BACK>())
        } else {
            self.leap::<BACK>(skip)
        }
    }

    /// The slow way to `skip`, which asks what remains and shares it out as fuel.
    #[inline(never)]
    fn leap<const BACK: bool>(&mut self, skip: usize) -> bool {
        // The start of a whole family needs no accounts, which matters to tiny streams.
        if self.span.is_whole() && skip < usize::MAX {
            let (cursor, form) = self.cursor::<BACK>();
            let found = cursor.seek::<BACK>(form, skip.into());
            self.span.take::<BACK>(&(skip + 1).into());
            self.refuel(u64::MAX);
            return found || self.finish();
        }
        self.front.end_run::<false>(&self.form);
        self.back.iter_mut().for_each(|back| back.end_run::<true>(&self.form));
        let mut span = self.span();
        let taken = Count::from(skip) + &Count::ONE;
        let spare = if span.is_open::<BACK>() {
            u64::MAX
        } else {
            // Asking how much remains may take a table, which a low ceiling keeps small.
            let ceiling = if self.is_size_known() { u64::MAX } else { 1 << 20 };
            let left = span.left_at_most(self.order(), taken.clone() + &ceiling.into());
            if left < taken {
                return self.finish();
            }
            (left - &taken).to().unwrap_or(ceiling)
        };

        let (cursor, form) = self.cursor::<BACK>();
        let found = if skip == 0 && cursor.placed {
            cursor.step::<BACK>(form)
        } else {
            match &span.back {
                _ if !BACK => cursor.seek::<false>(form, span.front.clone() + &skip.into()),
                Back::Trimmed(trimmed) => cursor.seek::<true>(form, trimmed.clone() + &skip.into()),
                Back::Below(end) => cursor.seek::<false>(form, end.clone() - &taken),
            }
        };
        if !found {
            return self.finish();
        }

        span.take::<BACK>(&taken);
        self.span = span;
        self.refuel(spare);
        true
    }

    /// Shares `spare` steps between the ends that are in use.
    #[inline]
    fn refuel(&mut self, spare: u64) {
        let back = self.back.as_deref_mut().filter(|back| back.placed);
        let share = if self.front.placed && back.is_some() { spare / 2 } else { spare };
        for cursor in back.into_iter().chain(self.front.placed.then_some(&mut self.front)) {
            (cursor.fuel, cursor.granted) = (share, share);
        }
    }

    /// Ends the stream. Returns false, for callers that have just found nothing.
    #[inline(never)]
    fn finish(&mut self) -> bool {
        self.set_span(Span::between(Count::ZERO, Count::ZERO));
        false
    }

    #[inline(always)]
    fn item<const BACK: bool>(&mut self) -> Option<F::Item> {
        self.cursor::<BACK>().0.canvas().map(F::item)
    }

    /// The next item from one end.
    #[inline(always)]
    fn take<const BACK: bool>(&mut self) -> Option<F::Item> {
        let cursor = if BACK { self.back.as_deref_mut() } else { Some(&mut self.front) };
        if let Some(item) = cursor.and_then(|cursor| cursor.next_in_run::<BACK>(&self.form)) {
            return Some(item);
        } else if !self.advance::<BACK>() {
            return None;
        }
        let (cursor, form) = self.cursor::<BACK>();
        let item = cursor.canvas().map(F::item);
        cursor.start_run::<BACK>(form);
        item
    }

    /// Whether it takes no table to tell how many solutions remain.
    #[inline]
    fn is_size_known(&self) -> bool {
        self.order().has_formula() || matches!(self.span.back, Back::Below(_))
    }

    /// A shortcut for `collect`, on a family of modest size that has only moved forwards.
    #[inline]
    fn remaining_by_formula(&self) -> Option<u128> {
        let only_forwards = self.back.is_none() && self.span.is_open::<false>();
        let total =
            only_forwards.then(|| self.order().size_at(0, u128::BITS.into()))??.to::<u128>()?;
        total.checked_sub(self.span.front.to()?)?.checked_sub(self.front.spent().into())
    }

    /// How many solutions remain, if that fits.
    fn remaining(&self) -> Option<u128> {
        self.span().left_if_it_fits(self.order())
    }
}
