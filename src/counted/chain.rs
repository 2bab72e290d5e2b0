//! One family at each of several lengths, end to end.

use super::lex::Lex;
use super::order::{Counting, Digits, Find, Order};
use super::pen::{BurstPen, Pen};
use super::tree::CountedTree;
use crate::limits::{MAX_RANK_BITS, refuse_rank};
use crate::numbers::dice::Dice;
use crate::numbers::{Count, formulas::series};
use crate::sizes::Interval;
use alloc::{string::String, vec::Vec};
use core::cmp::Ordering;
use core::ops::ControlFlow;

/// A tree whose solutions have one length, which can be changed.
pub trait Resizable: CountedTree {
    /// Goes to the root of the tree for another length.
    fn resize(&mut self, len: usize);

    /// As `describe`, for all these lengths.
    fn describe_lens(&self, lens: Interval) -> String;

    /// The total at `len + 1` over the total at `len`, if that is a simple fraction.
    /// It must not rise with `len`.
    fn growth(&self, len: usize) -> Option<(usize, usize)>;

    /// A shortcut to the sum of the totals. It refuses at once if it can tell that they are too many.
    fn quick_total(&self, lens: Interval) -> Option<Count>;
}

/// The solutions by length, and then in lexicographic order. Each length has some.
#[derive(Clone)]
pub struct ByLen<T> {
    pub(crate) lens: Interval,
    /// At the length of the current solution.
    pub(crate) order: Lex<T>,
}

impl<T: Resizable> ByLen<T> {
    /// Passes whole lengths, from one end of `lens`, while they have `most` solutions or fewer together.
    /// Returns how many that is, and the length that it stopped at.
    fn pass<const BACK: bool>(&mut self, lens: Interval, most: &Count) -> (Count, Option<usize>) {
        let (mut passed, mut total) = (Count::ZERO, None::<Count>);
        for index in 0..(lens.max + 1).saturating_sub(lens.min) {
            let len = if BACK { lens.max - index } else { lens.min + index };
            let room = most.clone() - &passed;
            let derived = total.and_then(|total| {
                let (above, below) = self.order.0.growth(if BACK { len } else { len - 1 })?;
                Some(if BACK { total.scaled(below, above) } else { total.scaled(above, below) })
            });
            let here = derived.unwrap_or_else(|| {
                self.order.0.resize(len);
                self.order.total_at_most(room.clone() + &Count::ONE)
            });
            if here > room {
                return (passed, Some(len));
            }
            passed += &here;
            total = Some(here);
        }
        (passed, None)
    }

    /// The number of solutions with these lengths, if it has at most `max_bits` bits.
    fn total_within(&self, lens: Interval, max_bits: u64) -> Option<Count> {
        let most = Count::power_of_two(max_bits as usize) - &Count::ONE;
        let (passed, stop) = self.clone().pass::<false>(lens, &most);
        stop.is_none().then_some(passed)
    }

    /// The total as a series, if the tree has a growth.
    fn total_by_growth(&self) -> Option<Count> {
        let growths = (self.lens.min..self.lens.max).map(|len| self.order.0.growth(len));
        let (growths, mut shortest) = (growths.collect::<Option<Vec<_>>>()?, self.order.clone());
        shortest.0.resize(self.lens.min);
        Some(series(shortest.total(), growths.into_iter(), false))
    }

    /// A length, as likely as its share of the solutions.
    fn sample_len(&self, dice: &mut impl Dice) -> Option<usize> {
        let (Interval { min, max }, tree) = (self.lens, &self.order.0);
        if min >= max {
            return (min == max).then_some(min);
        } else if tree.growth(min).is_none() {
            let rank = dice.count_below(&self.total());
            return self.clone().pass::<false>(self.lens, &rank).1;
        }
        let growth = |len| tree.growth(len).expect("every length has a growth, or none");
        let peak = (min..max).find(|&len| growth(len).0 < growth(len).1).unwrap_or(max);
        Some(dice.peaked(self.lens, peak, |dice, from, to| {
            let (above, below) = growth(from.min(to));
            if from < to { dice.below(below) < above } else { dice.below(above) < below }
        }))
    }

    /// Moves to the first solution of the next length, or the last of the length before.
    #[inline]
    fn change_len<const BACK: bool>(&mut self, len: usize, pen: &mut impl Pen) -> bool {
        let next = if BACK { self.lens.last_below(len) } else { self.lens.first_from(len + 1) };
        let Some(len) = next else { return false };
        self.order.0.resize(len);
        self.order.0.rewind::<BACK>();
        pen.set_from(0, self.digits());
        true
    }
}

impl<T: Resizable> Order for ByLen<T> {
    fn describe(&self) -> String {
        self.order.0.describe_lens(self.lens)
    }

    fn total(&self) -> Count {
        let quick = if self.lens.is_empty() { None } else { self.order.0.quick_total(self.lens) };
        // Most totals are small, and should not pay for a ceiling of two million bits.
        quick
            .or_else(|| self.total_within(self.lens, 127))
            .or_else(|| {
                self.total_by_growth()
                    .or_else(|| self.total_within(self.lens, MAX_RANK_BITS - 1))?
                    .within(MAX_RANK_BITS)
            })
            .unwrap_or_else(|| refuse_rank())
    }

    fn total_at_most(&self, cap: Count) -> Count {
        let (passed, stop) = self.clone().pass::<false>(self.lens, &cap);
        if stop.is_none() { passed } else { cap }
    }

    fn counting(&self) -> Counting {
        self.order.counting()
    }

    fn seek<const BACK: bool>(&mut self, rank: Count) -> bool {
        let (passed, Some(len)) = self.pass::<BACK>(self.lens, &rank) else { return false };
        self.order.0.resize(len);
        self.order.seek::<BACK>(rank - &passed)
    }

    fn stride(&self) -> usize {
        self.order.stride()
    }

    /// A seek passes each length on its way.
    fn seek_cost(&self, from_back: bool, rank: &Count, enough: u64) -> u64 {
        let len = self.order.longest();
        let lens = len.abs_diff(if from_back { self.lens.max } else { self.lens.min }) as u64;
        self.order.seek_cost(from_back, rank, enough).saturating_add(lens * (32 + rank.bits() / 16))
    }
}

impl<T: Resizable> Digits for ByLen<T> {
    #[inline(always)]
    fn digits(&self) -> &[usize] {
        self.order.digits()
    }

    #[inline]
    fn longest(&self) -> usize {
        self.lens.max
    }

    #[inline(always)]
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        self.order.step::<BACK>(pen) || self.change_len::<BACK>(self.order.longest(), pen)
    }

    #[inline(always)]
    fn burst(&mut self, pen: &mut impl BurstPen) -> ControlFlow<()> {
        self.order.burst(pen)
    }

    fn sample(&self, dice: &mut impl Dice) -> Option<Vec<usize>> {
        let (len, mut order) = (self.sample_len(dice)?, self.order.clone());
        order.0.resize(len);
        order.sample(dice).or_else(|| order.unrank(dice.count_below(&order.total())))
    }

    fn compare(a: &[usize], b: &[usize]) -> Ordering {
        (a.len(), a).cmp(&(b.len(), b))
    }

    fn identify(&self, len: usize, find: impl Find) -> Option<Vec<usize>> {
        let mut order = self.lens.contains(len).then(|| self.order.clone())?;
        order.0.resize(len);
        order.identify(len, find)
    }

    fn is_out_of_reach(&self, len: usize, _find: impl Find, max_bits: u64) -> bool {
        let shorter = self.lens.within(0, len.saturating_sub(1));
        len > 256 && max_bits <= 256 && self.total_within(shorter, max_bits).is_none()
    }

    fn rank(&self, digits: &[usize], max_bits: u64) -> Option<Count> {
        let shorter =
            digits.len().checked_sub(1).map_or(Interval::NONE, |max| self.lens.within(0, max));
        let before =
            self.total_within(shorter, 127).or_else(|| self.total_within(shorter, max_bits))?;
        let mut order = self.order.clone();
        order.0.resize(digits.len());
        (order.rank(digits, max_bits)? + &before).within(max_bits)
    }
}
