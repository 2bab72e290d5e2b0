//! The factors of a [`Product`](crate::Product), each as a wheel of an odometer.

use super::form::Form;
use super::form::Pick;
use super::order::{Counting, Order};
use super::recognise::{Among, Rank};
use super::span::Span;
use super::{CountedSource, RankedSource};
use crate::numbers::Count;
use crate::numbers::dice::Dice;
use crate::stream::Stream;
use alloc::{format, string::String};
use core::cmp::Ordering;

/// What can be a factor of a [`Product`](crate::Product): what remains of a counted stream, an array,
/// a `Vec`, a reference to either or to a slice, or a range of integers. Only this crate implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a factor of a `Product`",
    note = "use a counted stream, an array, a `Vec`, a slice or a range of integers; `collect` anything else"
)]
pub trait Factor {
    #[doc(hidden)]
    type Wheel: Wheel;

    #[doc(hidden)]
    fn into_wheel(self) -> Self::Wheel;
}

/// An order that goes round.
pub trait Wheel: Order {
    type Item;

    /// Steps, or else starts over and returns false.
    fn turn<const BACK: bool>(&mut self) -> bool;

    fn item(&mut self) -> Self::Item;

    /// Picks the solution with this rank, which is in range.
    fn pick_at(&self, rank: Count) -> Pick;

    /// Picks any solution, of which there must be some.
    fn pick(&self, dice: &mut impl Dice) -> Pick;

    fn item_of(&self, pick: Pick) -> Self::Item;

    /// Whether what `pick` gave comes before or after the solution that is `rank` from one end.
    fn compare(&self, pick: &Pick, from_back: bool, rank: Count) -> Ordering;
}

/// A wheel that can recognise its own items.
pub trait RankedWheel: Wheel {
    fn rank(&self, item: &Self::Item, among: &Among) -> Rank;
}

impl<S: CountedSource> Factor for Stream<S> {
    type Wheel = StreamWheel<S>;

    fn into_wheel(self) -> StreamWheel<S> {
        StreamWheel { span: self.0.driver().span(), source: self.0, steps: [0; 2] }
    }
}

/// It moves the source's order and form itself.
#[derive(Clone)]
pub struct StreamWheel<S> {
    source: S,
    span: Span,
    /// How many steps it may take on, and back, before it leaves the span. No run uses up a `u64`.
    steps: [u64; 2],
}

impl<S: CountedSource> Order for StreamWheel<S> {
    fn describe(&self) -> String {
        format!("{}[{:?}]", self.source.describe(), self.span)
    }

    fn total(&self) -> Count {
        self.span.left(&self.source.driver().order)
    }

    fn total_at_most(&self, cap: Count) -> Count {
        self.span.left_at_most(&self.source.driver().order, cap)
    }

    fn counting(&self) -> Counting {
        if self.source.driver().is_size_known() {
            Counting::Formula
        } else {
            self.source.driver().order.counting()
        }
    }

    #[inline(never)]
    fn seek<const BACK: bool>(&mut self, rank: Count) -> bool {
        let ahead = if self.span.is_open::<BACK>() {
            Count::from(u64::MAX)
        } else {
            self.total_at_most(rank.clone() + &u64::MAX.into()).saturating_sub(&rank)
        };
        let [ahead, behind] = [&ahead, &rank].map(|count| count.to().unwrap_or(u64::MAX));
        let driver = self.source.driver_mut();
        let found = ahead > 0 && self.span.seek::<BACK>(&mut driver.order, rank);
        if found {
            self.steps = if BACK { [behind, ahead - 1] } else { [ahead - 1, behind] };
            driver.form.redraw(&mut driver.order);
        }
        found
    }

    fn stride(&self) -> usize {
        self.source.driver().order.stride()
    }

    fn seek_cost(&self, from_back: bool, rank: &Count, enough: u64) -> u64 {
        let skip = self.total_at_most(rank.clone());
        let (from_back, rank) = if from_back {
            self.span.locate::<true>(skip)
        } else {
            self.span.locate::<false>(skip)
        };
        self.source.driver().order.seek_cost(from_back, &rank, enough)
    }
}

impl<S: CountedSource> Wheel for StreamWheel<S> {
    type Item = S::Item;

    #[inline(always)]
    fn turn<const BACK: bool>(&mut self) -> bool {
        // A wheel keeps its direction from one seek to the next, so only that count must stay right.
        let (steps, driver) = (&mut self.steps[usize::from(BACK)], self.source.driver_mut());
        if *steps > 0 && driver.form.step::<BACK>(&mut driver.order) {
            *steps -= 1;
            return true;
        }
        self.seek::<BACK>(Count::ZERO);
        false
    }

    #[inline(always)]
    fn item(&mut self) -> S::Item {
        let driver = self.source.driver_mut();
        driver.form.item(&mut driver.order)
    }

    fn pick_at(&self, rank: Count) -> Pick {
        Pick::Rank(rank + &self.span.front)
    }

    fn pick(&self, dice: &mut impl Dice) -> Pick {
        self.source.driver().pick(dice).expect("the wheel is not empty")
    }

    fn item_of(&self, pick: Pick) -> S::Item {
        self.source.driver().item_of(pick)
    }

    fn compare(&self, pick: &Pick, from_back: bool, rank: Count) -> Ordering {
        self.source.driver().compare(pick, from_back, rank)
    }
}

impl<S: RankedSource> RankedWheel for StreamWheel<S> {
    fn rank(&self, item: &S::Item, among: &Among) -> Rank {
        let front = &self.span.front;
        let mut among = among.starting_at(among.from.clone() + front);
        among.max_bits += 1;
        match self.source.rank(S::view(item), &among) {
            Rank::Is(rank) => {
                let rank = rank - front;
                let is_within = self.total_at_most(rank.clone() + &Count::ONE) > rank;
                if is_within { Rank::Is(rank) } else { Rank::Absent }
            }
            other => other,
        }
    }
}
