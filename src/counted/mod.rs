//! The driver of the counted families: an [`Order`] and a [`Form`] make a two-ended stream.

mod calls;

pub(crate) mod aim;
pub(crate) mod arrays;
pub(crate) mod burst;
pub(crate) mod chain;
pub(crate) mod exact;
pub(crate) mod factor;
pub(crate) mod form;
pub(crate) mod lex;
mod lists;
pub(crate) mod order;
pub(crate) mod pen;
pub(crate) mod pen_form;
mod pick;
pub(crate) mod product;
pub(crate) mod recognise;
#[cfg(feature = "rand")]
pub(crate) mod sample;
pub(crate) mod slices;
mod source;
mod span;
pub(crate) mod tree;

pub use source::{CountedSource, RankedSource};

use crate::numbers::Count;
use crate::stream::{Stream, guarded};
use alloc::{boxed::Box, vec::Vec};
use core::{mem, ops::Range};
use form::Form;
use order::{Counting, Digits, Order};
use span::{Back, Span};

/// The [`Source`](crate::Source) of a counted family.
#[derive(Clone)]
pub struct Counted<O, F> {
    pub(crate) order: O,
    pub(crate) form: F,
    /// Whether the order stands on the last solution given up, and if so whether at the back.
    is_at_back: Option<bool>,
    /// The order as it stood at the other end, if both are in use.
    parked: Option<Box<O>>,
    /// How many more steps the front and the back may take without asking what remains.
    /// Only the end that the order is at has any.
    steps: [u64; 2],
    /// The steps that it had when `span` was last brought up to date.
    granted: u64,
    /// The last digits of solutions that the order and `steps` have passed, but the caller has not.
    run: Range<usize>,
    span: Span,
    /// What remained after each `range` or `shard`. A checkpoint must have the last among its own.
    narrowings: Vec<Span>,
}

impl<O, F> Counted<O, F> {
    #[inline]
    pub(crate) fn stream(order: O, form: F) -> Stream<Self> {
        let (span, narrowings) = (Span::default(), Vec::new());
        Stream(Self {
            order,
            form,
            is_at_back: None,
            parked: None,
            steps: [0; 2],
            granted: 0,
            run: 0..0,
            span,
            narrowings,
        })
    }

    /// What remains now.
    #[inline]
    fn span(&self) -> Span {
        let (mut span, spent) = (
            self.span.clone(),
            self.granted - self.steps[0] - self.steps[1] - self.run.len() as u64,
        );
        match self.is_at_back {
            Some(true) => span.take::<true>(&spent.into()),
            _ => span.take::<false>(&spent.into()),
        }
        span
    }

    fn set_span(&mut self, span: Span) {
        (self.span, self.is_at_back, self.parked) = (span, None, None);
        (self.steps, self.granted, self.run) = ([0; 2], 0, 0..0);
    }

    /// Forgets where the order stands, so that the next move is a seek.
    #[cold]
    fn lift(&mut self) {
        self.set_span(self.span());
    }

    fn narrow_to(&mut self, span: Span) {
        if !span.is_whole() {
            self.narrowings.push(span.clone());
        }
        self.set_span(span);
    }

    /// Notes that the order stands at one end of the span, from where it may take `steps`.
    #[inline]
    fn grant<const BACK: bool>(&mut self, steps: u64) {
        (self.is_at_back, self.granted) = (Some(BACK), steps);
        self.steps = if BACK { [0, steps] } else { [steps, 0] };
    }

    /// Ends the stream. Returns false, for callers that have just found nothing.
    #[inline(never)]
    fn finish(&mut self) -> bool {
        self.set_span(Span::between(Count::ZERO, Count::ZERO));
        false
    }

    /// A panic may leave a step half taken, so the stream then seeks afresh.
    #[inline(always)]
    fn guarded<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        guarded(self, Self::lift, work)
    }
}

impl<O: Order, F: Form<O>> Counted<O, F> {
    /// Moves one end to its next solution. False if none remains.
    #[inline(always)]
    fn advance<const BACK: bool>(&mut self) -> bool {
        self.drop_run();
        let Some(steps) = self.steps[usize::from(BACK)].checked_sub(1) else {
            return self.leap::<BACK>(0);
        };
        self.steps[usize::from(BACK)] = steps;
        self.guarded(
            #[inline(always)]
            |this| this.form.step::<BACK>(&mut this.order),
        ) || self.finish()
    }

    /// Like `advance`, after passing `skip` solutions.
    #[inline]
    fn skip<const BACK: bool>(&mut self, skip: usize) -> bool {
        self.drop_run();
        let is_placed = self.is_at_back == Some(BACK) || self.parked.is_some();
        if is_placed && (skip <= self.order.stride() || self.is_worth_walking::<BACK>(skip)) {
            (0..=skip).all(|_| self.advance::<BACK>())
        } else {
            self.leap::<BACK>(skip)
        }
    }

    #[inline(never)]
    fn is_worth_walking<const BACK: bool>(&self, skip: usize) -> bool {
        let (from_back, rank) = self.span().locate::<BACK>(skip.into());
        skip as u64 <= self.order.seek_cost(from_back, &rank, skip as u64)
    }

    /// Only `take` serves a run. Any other move finds the order too far on.
    #[inline(always)]
    fn drop_run(&mut self) {
        if F::WITH_LAST.is_some() && !self.run.is_empty() {
            self.lift();
        }
    }

    /// The next item from one end.
    #[inline(always)]
    fn take<const BACK: bool>(&mut self) -> Option<F::Item> {
        if let Some(with_last) = F::WITH_LAST
            && self.is_at_back == Some(BACK)
            && let Some(last) = if BACK { self.run.next_back() } else { self.run.next() }
        {
            return with_last(&self.form, last);
        }
        let item = self.advance::<BACK>().then(|| self.form.item(&mut self.order));
        if F::WITH_LAST.is_some() && self.steps[usize::from(BACK)] > 0 {
            let most = self.steps[usize::from(BACK)].try_into().unwrap_or(usize::MAX);
            self.run = self.guarded(
                #[inline(always)]
                |this| this.form.take_run::<BACK>(&mut this.order, most),
            );
            self.steps[usize::from(BACK)] -= self.run.len() as u64;
        }
        item
    }

    /// Like `take`, after passing `skip` solutions.
    #[inline]
    fn take_after<const BACK: bool>(&mut self, skip: usize) -> Option<F::Item> {
        self.skip::<BACK>(skip).then(|| self.form.item(&mut self.order))
    }

    /// The slow way to `skip`, which asks what remains.
    #[inline(never)]
    fn leap<const BACK: bool>(&mut self, skip: usize) -> bool {
        self.guarded(|this| this.try_leap::<BACK>(skip)) || self.finish()
    }

    #[inline(always)]
    fn try_leap<const BACK: bool>(&mut self, skip: usize) -> bool {
        // The start of a whole family needs no accounts, which matters to tiny streams.
        if self.span.is_whole() && skip == 0 {
            self.span.take::<BACK>(&Count::ONE);
            self.grant::<BACK>(u64::MAX);
            return self.order.seek::<BACK>(Count::ZERO) && self.redraw();
        }
        let (mut span, taken) = (self.span(), Count::from(skip) + &Count::ONE);
        // Steps that were granted with both ends in use are solutions that surely remain.
        let surely_left = if self.parked.is_some() { self.steps[0] + self.steps[1] } else { 0 };
        let steps = if span.is_open::<BACK>() {
            u64::MAX
        } else if surely_left > skip as u64 {
            surely_left - skip as u64 - 1
        } else {
            // Asking how much remains may take a table or a walk, which a low ceiling keeps small.
            // It grows with what is done, so that asking again adds up to little.
            let low = span.done.to().map_or(u64::MAX, |done: u64| done.saturating_mul(8).max(1024));
            let ceiling = if self.is_size_known() { u64::MAX } else { low };
            let left = span.left_at_most(&self.order, taken.clone() + &ceiling.into());
            if left < taken {
                return false;
            }
            (left - &taken).to().unwrap_or(ceiling)
        };

        let is_placed = self.is_at_back == Some(BACK) || self.parked.is_some();
        if self.is_at_back == Some(!BACK) {
            let parked = self.parked.get_or_insert_with(|| Box::new(self.order.clone()));
            mem::swap(&mut self.order, parked);
            self.form.redraw(&mut self.order);
        }
        let found = if is_placed && skip == 0 {
            self.form.step::<BACK>(&mut self.order)
        } else {
            span.seek::<BACK>(&mut self.order, skip.into()) && self.redraw()
        };
        span.take::<BACK>(&taken);
        self.span = span;
        self.grant::<BACK>(steps);
        found
    }

    /// Returns true, for callers that have just found a solution.
    #[inline]
    fn redraw(&mut self) -> bool {
        self.form.redraw(&mut self.order);
        true
    }

    /// Whether it takes no table to tell how many solutions remain.
    #[inline]
    fn is_size_known(&self) -> bool {
        matches!(self.span.back, Back::Below(_)) || self.order.counting() == Counting::Formula
    }

    /// How many solutions remain, if that fits.
    fn remaining(&self) -> Option<u128> {
        self.span().left_at_most(&self.order, Count::power_of_two(128)).to()
    }

    /// Gives away what remains after the first `kept`, of which there must be as many.
    fn split_off(&mut self, kept: Count) -> Self {
        self.drop_run();
        let (span, mut later) = (self.span(), self.clone());
        // Both parts go on from the cursor if they can, since a seek may have to walk from the start.
        let is_placed = self.is_at_back == Some(false);
        let is_later_placed = is_placed
            && kept.to().is_some_and(|kept| {
                later.is_worth_walking::<false>(kept) && (0..kept).all(|_| later.advance::<false>())
            });
        let middle = kept + &span.front;
        later.narrow_to(Span { front: middle.clone(), back: span.back, done: Count::ZERO });
        self.narrow_to(Span::between(span.front, middle));
        (self.is_at_back, later.is_at_back) =
            (is_placed.then_some(false), is_later_placed.then_some(false));
        later
    }
}

impl<O: Digits, F: Form<O>> Counted<O, F> {
    /// The first solution that remains and the last, each unless it is the family's own.
    /// `None` if nothing remains of a family that was not empty.
    pub(crate) fn ends(&mut self) -> Option<[Option<Vec<usize>>; 2]> {
        let span = self.span();
        if span.is_whole() {
            return Some([None, None]);
        }
        let first = self.advance::<false>().then(|| self.order.digits().to_vec())?;
        let last = (!span.is_open::<false>()).then(|| match self.advance::<true>() {
            true => self.order.digits().to_vec(),
            false => first.clone(),
        });
        Some([Some(first), last])
    }
}
