//! The factors of a [`Product`](crate::Product) that are lists: slices, vectors, arrays and ranges.

use super::factor::{Factor, RankedWheel, Wheel};
use super::form::Pick;
use super::order::{Counting, Order};
use super::recognise::{Among, Rank};
use crate::numbers::{Count, dice::Dice};
use alloc::{format, string::String, vec::Vec};
use core::cmp::Ordering;
use core::ops::{Range, RangeInclusive};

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
    /// The least index of `item` that is `from` or above.
    fn index_of(&self, item: &Self::Item, from: Self::Index) -> Option<Self::Index>;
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
    fn rank(&self, item: &L::Item, among: &Among) -> Rank {
        let index = among.from.to().and_then(|from| self.list.index_of(item, from));
        index.map_or(Rank::Absent, |index| Rank::Is(widen(index)))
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
            fn index_of(&self, item: &$item, from: usize) -> Option<usize> {
                (from..self.len()).find(|&index| self[index] == *core::borrow::Borrow::<T>::borrow(item))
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
    fn index_of(&self, item: &N, from: N::Unsigned) -> Option<N::Unsigned> {
        self.contains(item).then(|| self.start().distance_to(*item)).filter(|&index| index >= from)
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
