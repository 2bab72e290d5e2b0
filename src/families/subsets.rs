//! Subsets in bitmask order.

use super::{OfPool, pop_digit, short_path};
use crate::counted::form::Stage;
use crate::counted::order::Order;
use crate::counted::{Counted, aim::Aim, sequence::Slices};
use crate::limits::read_pool;
use crate::numbers::Count;
use crate::{stream::Stream, tree::Tree};
use alloc::{format, string::String, vec::Vec};
use core::ops::ControlFlow;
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
pub type Subsets<T> = Stream<Counted<Bitmask, Slices<Vec<T>, true>>>;

/// The stream of [`Subsets::msb_first`].
pub type MsbFirstSubsets<T> = OfPool<Bitmask, T>;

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
        Counted::stream(Bitmask::new("subsets", pool.len()), Slices(pool))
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
        Counted::stream(Bitmask::new("msb_first_subsets", pool.len()), Slices(pool))
    }
}

/// A binary counter. The path lists its set bits from the top down.
#[derive(Clone)]
pub struct Bitmask {
    name: &'static str,
    bits: usize,
    path: Vec<usize>,
}

impl Bitmask {
    #[inline]
    pub(super) fn new(name: &'static str, bits: usize) -> Self {
        Self { name, bits, path: short_path(bits) }
    }

    /// The number of bits below those that the path sets before `depth`.
    #[inline]
    fn free_bits(&self, depth: usize) -> usize {
        self.path[..depth].last().map_or(self.bits, |&bit| bit)
    }
}

impl Tree for Bitmask {
    #[inline]
    fn path(&self) -> &[usize] {
        &self.path
    }

    fn bound(&self, depth: usize) -> usize {
        self.free_bits(depth)
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        (from < self.free_bits(self.depth())).then_some(from)
    }

    #[inline]
    fn push(&mut self, bit: usize) {
        self.path.push(bit);
    }

    #[inline]
    fn pop(&mut self) -> usize {
        pop_digit(&mut self.path)
    }

    #[inline]
    fn is_solution(&self) -> bool {
        true
    }
}

impl Order for Bitmask {
    const FIXED_LEN: bool = false;

    #[inline]
    fn longest(&self) -> usize {
        self.bits
    }

    #[inline]
    fn child_below(&self, below: usize) -> Option<usize> {
        below.min(self.free_bits(self.depth())).checked_sub(1)
    }

    #[inline]
    fn size_at(&self, depth: usize, max_bits: u64) -> Option<Count> {
        let bits = self.free_bits(depth);
        (bits as u64 <= max_bits).then(|| Count::power_of_two(bits))
    }

    fn descend(&mut self, aim: &mut Aim<'_>) {
        if let Some(path) = aim.path() {
            let mut mask = BigUint::ZERO;
            path[self.depth()..].iter().for_each(|&bit| mask.set_bit(bit as u64, true));
            *aim.rank() = mask.into();
        } else {
            let mask = aim.rank();
            self.path.extend((0..mask.bits() as usize).rev().filter(|&bit| mask.bit(bit)));
        }
    }

    fn describe(&self) -> String {
        format!("{}({})", self.name, self.bits)
    }

    /// Counts through the three lowest bits.
    #[inline(always)]
    fn burst(&mut self, stage: &mut impl Stage) -> ControlFlow<()> {
        let len = self.depth();
        stage.show(len)?;
        if self.free_bits(len) < 3 || !stage.admits(7, len + 3) {
            return ControlFlow::Continue(());
        }
        count_up::<1>(stage, len)?;
        count_up::<2>(stage, len)?;
        count_up::<3>(stage, len)?;
        count_up::<4>(stage, len)?;
        count_up::<5>(stage, len)?;
        count_up::<6>(stage, len)?;
        count_up::<7>(stage, len)?;
        self.path.extend([2, 1, 0]);
        ControlFlow::Continue(())
    }

    /// The lowest mask takes the lowest bit that will do at each place, from the bottom up.
    fn identify(&self, len: usize, matches: impl Fn(usize, usize) -> bool) -> Option<Vec<usize>> {
        let mut bits = 0..self.bits;
        let found = (0..len).rev().map(|place| bits.find(|&bit| matches(place, bit)));
        found.collect::<Option<Vec<_>>>().map(|rising| rising.into_iter().rev().collect())
    }
}

/// Shows the subset whose low bits are `MASK`, after `len` higher ones, given the one before it.
#[inline(always)]
fn count_up<const MASK: usize>(stage: &mut impl Stage, len: usize) -> ControlFlow<()> {
    let (lowest, len) = (MASK.trailing_zeros() as usize, len + MASK.count_ones() as usize);
    (0..lowest).for_each(|bit| stage.erase(bit));
    stage.set(len - 1, lowest);
    stage.show(len)
}
