//! Subsets in bitmask order.

use crate::families::prelude::*;
use crate::numbers::formulas::{exactly, power_of_two};
use num_bigint::BigUint;

/// All 2ⁿ subsets of a pool, in one of four orders or as bitsets.
///
/// | constructor | the subsets of `a b c` |
/// | --- | --- |
/// | [`new`](Self::new) | {} a b ab c ac bc abc |
/// | [`msb_first`](Self::msb_first) | {} c b bc a ac ab abc |
/// | [`lexicographic`](Self::lexicographic) | {} a ab abc ac b bc c |
/// | [`by_size`](Self::by_size) | {} a b c ab ac bc abc |
///
/// A subset lists its elements in the pool's order. Equal elements are told apart by position, and
/// an empty pool has one subset. A step takes constant time on average.
pub type Subsets<T> = Stream<Counted<SubsetOrder, Slices<Vec<T>, true>>>;

/// The stream of [`Subsets::msb_first`].
pub type MsbFirstSubsets<T> = Stream<Counted<SubsetOrder, Slices<Vec<T>>>>;

/// # `Subsets`
impl<T: Clone> Subsets<T> {
    /// Subsets in bitmask order: bit `i` of the rank says whether element `i` is in.
    ///
    /// ```
    /// # use lazycomb::Subsets;
    /// let subsets: Vec<String> = Subsets::new("abc".chars()).map(String::from_iter).collect();
    /// assert_eq!(subsets, ["", "a", "b", "ab", "c", "ac", "bc", "abc"]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn new(pool: impl IntoIterator<Item = T>) -> Self {
        let pool = read_pool(pool);
        Counted::stream(SubsetOrder::new("subsets", pool.len()), Slices::new(pool))
    }

    /// Subsets in bitmask order, with the first element as the top bit.
    ///
    /// ```
    /// # use lazycomb::Subsets;
    /// let subsets: Vec<String> = Subsets::msb_first("abc".chars()).map(String::from_iter).collect();
    /// assert_eq!(subsets, ["", "c", "b", "bc", "a", "ac", "ab", "abc"]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn msb_first(pool: impl IntoIterator<Item = T>) -> MsbFirstSubsets<T> {
        let mut pool = read_pool(pool);
        pool.reverse();
        Counted::stream(SubsetOrder::new("msb_first_subsets", pool.len()), Slices::new(pool))
    }
}

/// A binary counter, whose value is the rank. The digits are its set bits, from the top down.
#[derive(Clone)]
pub struct SubsetOrder {
    name: &'static str,
    bits: usize,
    ones: Vec<usize>,
}

impl SubsetOrder {
    #[inline]
    pub(super) fn new(name: &'static str, bits: usize) -> Self {
        Self { name, bits, ones: short_path(bits) }
    }

    #[inline(always)]
    fn push(&mut self, bit: usize, pen: &mut impl Pen) {
        pen.set(self.ones.len(), bit);
        self.ones.push(bit);
    }
}

impl Order for SubsetOrder {
    fn describe(&self) -> String {
        format!("{}({})", self.name, self.bits)
    }

    fn total(&self) -> Count {
        exactly(|max_bits| power_of_two(self.bits, max_bits))
    }

    #[inline]
    fn total_at_most(&self, cap: Count) -> Count {
        power_of_two(self.bits, cap.bits()).filter(|total| *total < cap).unwrap_or(cap)
    }

    #[inline]
    fn counting(&self) -> Counting {
        Counting::Formula
    }

    #[inline]
    fn seek<const BACK: bool>(&mut self, rank: Count) -> bool {
        let top = if BACK { self.bits } else { rank.bits() as usize };
        self.ones.clear();
        self.ones.extend((0..top).rev().filter(|&bit| rank.bit(bit) != BACK));
        rank.bits() <= self.bits as u64
    }

    #[inline]
    fn stride(&self) -> usize {
        32.max(self.ones.len())
    }
}

impl Digits for SubsetOrder {
    #[inline(always)]
    fn digits(&self) -> &[usize] {
        &self.ones
    }

    #[inline]
    fn longest(&self) -> usize {
        self.bits
    }

    #[inline(always)]
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        if BACK {
            let Some(lowest) = self.ones.pop() else { return false };
            pen.erase(lowest);
            (0..lowest).rev().for_each(|bit| self.push(bit, pen));
            return true;
        }
        let mut carry = 0;
        while self.ones.pop_if(|bit| *bit == carry).is_some() {
            pen.erase(carry);
            carry += 1;
        }
        carry < self.bits && {
            self.push(carry, pen);
            true
        }
    }

    /// Counts through the three lowest bits.
    #[inline(always)]
    fn burst(&mut self, pen: &mut impl BurstPen) -> ControlFlow<()> {
        let len = self.ones.len();
        pen.show(len)?;
        if *self.ones.last().unwrap_or(&self.bits) >= 3 && pen.admits(7, len + 3) {
            count_up::<Levels<3>>(pen, len)?;
            self.ones.extend([2, 1, 0]);
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn sample(&self, dice: &mut impl Dice) -> Option<Vec<usize>> {
        let mut ones = dice.subset(self.bits);
        ones.reverse();
        Some(ones)
    }

    /// The lowest mask takes the lowest bit that will do at each place, from the bottom up.
    fn identify(&self, len: usize, find: impl Find) -> Option<Vec<usize>> {
        let (mut ones, mut from) = (alloc::vec![0; len], 0);
        for (place, bit) in ones.iter_mut().enumerate().rev() {
            *bit = find(place, from..self.bits)?;
            from = *bit + 1;
        }
        Some(ones)
    }

    fn rank(&self, ones: &[usize], max_bits: u64) -> Option<Count> {
        let mut mask = BigUint::ZERO;
        ones.iter().for_each(|&bit| mask.set_bit(bit as u64, true));
        Count::from(mask).within(max_bits)
    }
}

/// Shows the subset of `len` higher bits with the lowest `N` at each value from 1 up.
#[inline(always)]
fn count_up<N: Unroll>(pen: &mut impl BurstPen, len: usize) -> ControlFlow<()> {
    if const { N::LEVELS == 0 } {
        return ControlFlow::Continue(());
    }
    count_up::<N::Inner>(pen, len)?;
    (0..N::LEVELS - 1).for_each(|bit| pen.erase(bit));
    pen.set(len, N::LEVELS - 1);
    pen.show(len + 1)?;
    count_up::<N::Inner>(pen, len + 1)
}
