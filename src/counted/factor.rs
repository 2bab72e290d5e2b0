//! The factors of a [`Product`](crate::Product), each as a wheel of an odometer.

use super::form::{Form, Rank};
use super::order::{Counting, Order};
use super::pick::Pick;
use super::span::Span;
use super::{CountedSource, RankedSource};
use crate::numbers::Count;
use crate::numbers::dice::Dice;
use crate::stream::Stream;
use alloc::{format, string::String, vec::Vec};
use core::cmp::Ordering;
use core::ops::{Range, RangeInclusive};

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
    fn rank(&self, item: &Self::Item, max_bits: u64) -> Rank;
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
    fn rank(&self, item: &S::Item, max_bits: u64) -> Rank {
        let front = &self.span.front;
        match self.source.rank(S::view(item), max_bits.max(front.bits()) + 1) {
            Rank::Is(rank) if rank >= *front => {
                let rank = rank - front;
                let is_within = self.total_at_most(rank.clone() + &Count::ONE) > rank;
                if is_within { Rank::Is(rank) } else { Rank::Absent }
            }
            // The lowest rank of an equal solution is before the span, but a later one may be in it.
            Rank::Is(_) => Rank::Absent,
            other => other,
        }
    }
}

/// Values that can be had by their index.
pub trait List: Clone {
    type Item;
    /// Wide enough for the last index.
    type Index: num_traits::PrimInt + TryFrom<u128>;

    fn last_index(&self) -> Option<Self::Index>;

    fn get(&self, index: Self::Index) -> Self::Item;
}

/// A list whose values can be looked up.
pub trait Lookup: List {
    fn index_of(&self, item: &Self::Item) -> Option<Self::Index>;
}

#[derive(Clone)]
pub struct ListWheel<L: List> {
    list: L,
    at: L::Index,
    /// Zero if the list is empty.
    last: L::Index,
}

fn widen(index: impl num_traits::PrimInt) -> Count {
    Count::Small(index.to_u128().expect("an index is not negative"))
}

impl<L: List> ListWheel<L> {
    #[inline]
    fn new(list: L) -> Self {
        let zero = num_traits::zero();
        Self { at: zero, last: list.last_index().unwrap_or(zero), list }
    }

    fn index(pick: &Pick) -> L::Index {
        let Pick::Rank(rank) = pick else { unreachable!("a list picks by rank") };
        rank.to().expect("the rank is in range")
    }
}

impl<L: List> Order for ListWheel<L> {
    fn describe(&self) -> String {
        format!("list({})", self.total())
    }

    #[inline]
    fn total(&self) -> Count {
        self.list.last_index().map_or(Count::ZERO, |last| widen(last) + &Count::ONE)
    }

    #[inline]
    fn total_at_most(&self, cap: Count) -> Count {
        self.total().min(cap)
    }

    fn counting(&self) -> Counting {
        Counting::Formula
    }

    #[inline]
    fn seek<const BACK: bool>(&mut self, rank: Count) -> bool {
        let index = rank.to().filter(|_| rank < self.total());
        index.map(|index| self.at = if BACK { self.last - index } else { index }).is_some()
    }

    fn stride(&self) -> usize {
        4
    }
}

impl<L: List> Wheel for ListWheel<L> {
    type Item = L::Item;

    #[inline(always)]
    fn turn<const BACK: bool>(&mut self) -> bool {
        let (zero, one) = (num_traits::zero(), num_traits::one());
        let (start, end) = if BACK { (self.last, zero) } else { (zero, self.last) };
        if self.at == end {
            self.at = start;
            return false;
        }
        self.at = if BACK { self.at - one } else { self.at + one };
        true
    }

    #[inline(always)]
    fn item(&mut self) -> L::Item {
        self.list.get(self.at)
    }

    fn pick_at(&self, rank: Count) -> Pick {
        Pick::Rank(rank)
    }

    fn pick(&self, dice: &mut impl Dice) -> Pick {
        Pick::Rank(dice.count_below(&self.total()))
    }

    fn item_of(&self, pick: Pick) -> L::Item {
        self.list.get(Self::index(&pick))
    }

    fn compare(&self, pick: &Pick, from_back: bool, rank: Count) -> Ordering {
        let other = Self::index(&Pick::Rank(rank));
        Self::index(pick).cmp(&if from_back { self.last - other } else { other })
    }
}

impl<L: Lookup> RankedWheel for ListWheel<L> {
    fn rank(&self, item: &L::Item, _max_bits: u64) -> Rank {
        self.list.index_of(item).map_or(Rank::Absent, |index| Rank::Is(widen(index)))
    }
}

macro_rules! stored_lists {
    ($([$($generics:tt)*] $list:ty => $item:ty, |$element:ident| $get:expr;)*) => {$(
        impl<$($generics)*> List for $list {
            type Item = $item;
            type Index = usize;

            #[inline]
            fn last_index(&self) -> Option<usize> {
                self.len().checked_sub(1)
            }

            #[inline(always)]
            fn get(&self, index: usize) -> $item {
                let $element = &self[index];
                $get
            }
        }

        impl<$($generics)*> Lookup for $list where T: PartialEq {
            fn index_of(&self, item: &$item) -> Option<usize> {
                self.iter().position(|element| element == core::borrow::Borrow::<T>::borrow(item))
            }
        }

        impl<$($generics)*> Factor for $list {
            type Wheel = ListWheel<Self>;

            #[inline]
            fn into_wheel(self) -> Self::Wheel {
                ListWheel::new(self)
            }
        }
    )*};
}

stored_lists! {
    [T: Clone] Vec<T> => T, |element| element.clone();
    [T: Clone, const N: usize] [T; N] => T, |element| element.clone();
    ['a, T] &'a [T] => &'a T, |element| element;
    ['a, T] &'a Vec<T> => &'a T, |element| element;
    ['a, T, const N: usize] &'a [T; N] => &'a T, |element| element;
}

/// An integer, with the unsigned type of its width.
pub trait Integer: num_traits::PrimInt {
    type Unsigned: num_traits::PrimInt + TryFrom<u128>;

    fn distance_to(self, other: Self) -> Self::Unsigned;

    fn offset(self, distance: Self::Unsigned) -> Self;
}

macro_rules! integers {
    ($($integer:ty: $unsigned:ty),*) => {$(
        impl Integer for $integer {
            type Unsigned = $unsigned;

            #[inline]
            fn distance_to(self, other: Self) -> $unsigned {
                self.abs_diff(other)
            }

            #[inline]
            fn offset(self, distance: $unsigned) -> Self {
                self.wrapping_add(distance as Self)
            }
        }
    )*};
}

integers!(u8: u8, u16: u16, u32: u32, u64: u64, u128: u128, usize: usize);
integers!(i8: u8, i16: u16, i32: u32, i64: u64, i128: u128, isize: usize);

impl<N: Integer> List for RangeInclusive<N> {
    type Item = N;
    type Index = N::Unsigned;

    #[inline]
    fn last_index(&self) -> Option<N::Unsigned> {
        (!self.is_empty()).then(|| self.start().distance_to(*self.end()))
    }

    #[inline(always)]
    fn get(&self, index: N::Unsigned) -> N {
        self.start().offset(index)
    }
}

impl<N: Integer> Lookup for RangeInclusive<N> {
    fn index_of(&self, item: &N) -> Option<N::Unsigned> {
        self.contains(item).then(|| self.start().distance_to(*item))
    }
}

impl<N: Integer> Factor for RangeInclusive<N> {
    type Wheel = ListWheel<Self>;

    #[inline]
    fn into_wheel(self) -> Self::Wheel {
        ListWheel::new(self)
    }
}

impl<N: Integer> Factor for Range<N> {
    type Wheel = ListWheel<RangeInclusive<N>>;

    #[inline]
    fn into_wheel(self) -> Self::Wheel {
        ListWheel::new(if self.is_empty() {
            N::one()..=N::zero()
        } else {
            self.start..=self.end - N::one()
        })
    }
}
