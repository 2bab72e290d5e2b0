//! The order that splits share with compositions of any length.

use super::fixed_len::{CompositionOrder, Compositions};
use super::parts::Parts;
use super::short_parts::{ARGUMENT, ShortParts};
use crate::counted::pen::Blank;
use crate::families::prelude::*;
use crate::limits::{MAX_RANK_BITS, MAX_TABLE_WORK, refuse_rank};
#[cfg(feature = "rand")]
use crate::numbers::boltzmann::{Boltzmann, Members};
use crate::numbers::bounded_sums;
use crate::numbers::formulas::{Binomials, exactly, power_of_two};
use crate::numbers::table::check_work;
use alloc::borrow::ToOwned;
use core::cmp::Ordering;

/// The ways to cut `n` into a row of parts, by their number and then in lexicographic order.
#[derive(Clone)]
pub struct SplitOrder {
    n: usize,
    /// The numbers of parts and the sizes, as the builders gave them.
    asked: (Interval, Sizes),
    /// The lengths that have compositions.
    lens: Interval,
    parts: Parts,
}

impl SplitOrder {
    pub(crate) fn new(n: usize) -> Self {
        let (asked, all) = ((Interval::ALL, (..).into()), Interval::ALL);
        let mut order = Self { n, asked, lens: all, parts: Parts::new(all, short_path(n)) };
        order.restrict(asked.0, asked.1);
        order
    }

    pub(crate) fn restrict(&mut self, lens: Interval, sizes: Sizes) {
        let (n, lens, sizes) = (self.n, self.asked.0.and(lens), self.asked.1.and(sizes));
        (self.asked, self.parts.sizes) = ((lens, sizes), sizes.positive_by_default().within(0, n));
        self.lens = match self.parts.sizes {
            Interval { max: 0, .. } if n > 0 => Interval::NONE,
            Interval { min, max } => {
                lens.within(n.div_ceil(max.max(1)), n.checked_div(min).unwrap_or(usize::MAX))
            }
        };
    }

    /// The lengths, from one end. Builders come in any order, so only a use can tell that they never end.
    fn lens<const BACK: bool>(&self) -> impl Iterator<Item = usize> + use<BACK> {
        let Interval { min, max } = self.lens;
        assert!(max < usize::MAX, "parts of 0 need a greatest length: call `parts`");
        within("the greatest length", max, MAX_LEN);
        (min..max + 1).map(move |len| if BACK { max - (len - min) } else { len })
    }

    fn of_len(&self, len: usize) -> Lex<CompositionOrder> {
        Compositions::new(self.n, len).part_sizes(self.parts.sizes.iter()).0.order
    }

    /// Passes lengths while they have `most` compositions or fewer together. Returns how many that is,
    /// and the length that it stopped at.
    fn pass(&self, lens: impl Iterator<Item = usize>, most: &Count) -> (Count, Option<usize>) {
        let (mut passed, mut binomials) = (Count::ZERO, Binomials::default());
        for len in lens {
            let room = most.clone() - &passed;
            // A low ceiling spares the formula's work, if that is much.
            let here = match room.bits() <= 256 && self.excess(len).min(len) > 1024 {
                true => self.of_len(len).total_at_most(room.clone() + &Count::ONE),
                false => self.total_of_len(len, &mut binomials),
            };
            if here > room {
                return (passed, Some(len));
            }
            passed += &here;
        }
        (passed, None)
    }

    /// What `len` parts have above the least size together, or below the greatest if that is less.
    fn excess(&self, len: usize) -> usize {
        (self.n - len * self.parts.sizes.min).min(len.saturating_mul(self.parts.sizes.max) - self.n)
    }

    /// The same compositions, if there are some and they are not empty.
    fn short_parts(&self) -> Option<ShortParts> {
        let (n, lens, sizes) = (self.n, self.lens, self.parts.sizes);
        (n > 0 && !lens.is_empty() && lens.max <= MAX_LEN).then_some(ShortParts { n, lens, sizes })
    }

    /// About how many bytes of additions take as long as `total_of_len`, after the length before.
    fn work_of_len(&self, len: usize) -> u64 {
        let (excess, width) =
            (self.excess(len), self.parts.sizes.max.saturating_sub(self.parts.sizes.min));
        let (few, many) = (excess.min(len), excess.max(len));
        let words = few as u64 * u64::from((many / few.max(1) + 1).ilog2() + 1) / 64 + 1;
        let term = 16 * words * (words.isqrt() + width.min(few) as u64);
        term.saturating_mul((excess / (width + 1)) as u64).saturating_add(32 * words)
    }

    /// The total by the formula, unless another way is less work.
    fn restricted_total(&self) -> Count {
        let (short, mut work) = (self.short_parts(), 0u64);
        if let Some(total) = short.and_then(ShortParts::total_by_recurrence) {
            return total;
        }
        for len in self.lens::<false>() {
            work = work.saturating_add(self.work_of_len(len));
            if let Some(short) = short.filter(|short| short.work() < work) {
                return short.total();
            }
            check_work(work, ARGUMENT);
        }
        self.total_below(usize::MAX, MAX_RANK_BITS).unwrap_or_else(|| refuse_rank())
    }

    /// The formula spares a table at each length.
    fn total_of_len(&self, len: usize, binomials: &mut Binomials) -> Count {
        let Some(cuts) = len.checked_sub(1) else { return Count::ONE };
        let (excess, width) = (self.excess(len), self.parts.sizes.max - self.parts.sizes.min);
        let binomial = |n, k| Some(binomials.get(n, k));
        bounded_sums::by_formula(len, cuts, width, excess, binomial).expect("no binomial gives up")
    }

    /// The number of compositions shorter than `len`, if it has at most `max_bits` bits.
    fn total_below(&self, len: usize, max_bits: u64) -> Option<Count> {
        [max_bits.min(255), max_bits].into_iter().find_map(|bits| {
            let most = Count::power_of_two(bits as usize) - &Count::ONE;
            if let Some(short) =
                self.short_parts().filter(|short| short.lens.min < len && short.is_far(&most))
            {
                return ShortParts { lens: short.lens.within(0, len - 1), ..short }
                    .total()
                    .within(bits);
            }
            let (passed, stop) = self.pass(self.lens::<false>().take_while(|&at| at < len), &most);
            stop.is_none().then_some(passed)
        })
    }

    /// Whether any set of cuts will do.
    fn is_free(&self) -> bool {
        let all = Interval { min: 1, max: self.n };
        self.n > 0 && self.lens == all && self.parts.sizes == all
    }

    /// As `seek`, among the compositions of one length.
    fn seek_in<const BACK: bool>(&mut self, len: usize, rank: Count) -> bool {
        let mut order = self.of_len(len);
        let is_found = order.seek::<BACK>(rank);
        order.digits().clone_into(self.parts.edit());
        is_found
    }

    /// Moves to the first composition of this length, or the last.
    fn rewind<const BACK: bool>(&mut self, len: usize, pen: &mut impl Pen) {
        self.parts.edit().resize(len, 0);
        self.parts.fill::<BACK>(0, self.n, pen);
    }
}

impl Order for SplitOrder {
    fn describe(&self) -> String {
        format!("compositions_by_len({}, lens {}, sizes {})", self.n, self.lens, self.parts.sizes)
    }

    fn total(&self) -> Count {
        match self.is_free() {
            true => exactly(|max_bits| power_of_two(self.n - 1, max_bits)),
            false => self.restricted_total(),
        }
    }

    fn total_at_most(&self, cap: Count) -> Count {
        if self.is_free() {
            return power_of_two(self.n - 1, cap.bits())
                .filter(|total| *total < cap)
                .unwrap_or(cap);
        }
        if self
            .short_parts()
            .is_some_and(|short| short.is_far(&cap) && short.work() <= MAX_TABLE_WORK)
        {
            return self.total().min(cap);
        }
        let (passed, stop) = self.pass(self.lens::<false>(), &cap);
        if stop.is_none() { passed } else { cap }
    }

    fn counting(&self) -> Counting {
        let is_bounded = self.parts.sizes.max < self.n;
        if is_bounded { Counting::Table } else { Counting::Formula }
    }

    fn seek<const BACK: bool>(&mut self, rank: Count) -> bool {
        if rank.is_zero() {
            return self
                .lens::<BACK>()
                .next()
                .map(|len| self.rewind::<BACK>(len, &mut Blank))
                .is_some();
        }
        if let Some(short) = self.short_parts().filter(|short| short.is_far(&rank)) {
            let place = short.locate::<BACK>(rank);
            return place.is_some_and(|(len, rank)| self.seek_in::<false>(len, rank));
        }
        let (passed, Some(len)) = self.pass(self.lens::<BACK>(), &rank) else { return false };
        self.seek_in::<BACK>(len, rank - &passed)
    }

    fn check_middle(&self) {
        if let Some(short) = self.short_parts().filter(|short| short.has_many_terms()) {
            check_work(short.work(), ARGUMENT);
        }
    }

    fn stride(&self) -> usize {
        1024
    }

    /// A seek passes each length on its way, and then chooses each part.
    fn seek_cost(&self, _from_back: bool, rank: &Count, _enough: u64) -> u64 {
        descent_cost(
            self.digits().len(),
            (self.n as u64).min(2 * rank.bits()),
            128 + rank.bits() / 16,
        )
    }
}

impl Digits for SplitOrder {
    #[inline(always)]
    fn digits(&self) -> &[usize] {
        self.parts.row()
    }

    #[inline]
    fn longest(&self) -> usize {
        self.lens.max
    }

    #[inline(always)]
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        if self.parts.step::<BACK>(pen) {
            return true;
        }
        let len = self.digits().len();
        let next = if BACK { self.lens.last_below(len) } else { self.lens.first_from(len + 1) };
        next.map(|len| self.rewind::<BACK>(len, pen)).is_some()
    }

    #[cfg(feature = "rand")]
    fn sample(&self, dice: &mut impl Dice) -> Option<Vec<usize>> {
        let (n, Interval { min, max }) = (self.n, self.lens);
        if self.is_free() {
            let (mut parts, mut start) = (dice.subset(n - 1), 0);
            parts.push(n - 1);
            parts.iter_mut().for_each(|part| (*part, start) = (*part + 1 - start, *part + 1));
            return Some(parts);
        }
        let len = if min < max && self.parts.sizes == (Interval { min: 1, max: n }) {
            // One more part multiplies the number of compositions by `(n - len) / len`.
            dice.peaked(self.lens, n.div_ceil(2).clamp(min, max), |dice, from, to| {
                match from < to {
                    true => dice.below(from) < n - from,
                    false => dice.below(n - to) < to,
                }
            })
        } else if min == max {
            min
        } else {
            // A short row is sooner had by its rank.
            let plan = self.short_parts().filter(|_| max > 64);
            let plan = plan.map(|short| Boltzmann::new(short.lens, short.sizes, n, Members::Alike));
            if let Some(plan) = plan.filter(|plan| plan.work() <= MAX_TABLE_WORK) {
                return Some(plan.sizes(dice));
            }
            // Drawing a rank would first spend seconds on the total.
            self.check_middle();
            return None;
        };
        self.of_len(len).sample(dice)
    }

    fn compare(a: &[usize], b: &[usize]) -> Ordering {
        (a.len(), a).cmp(&(b.len(), b))
    }

    fn identify(&self, len: usize, find: impl Find) -> Option<Vec<usize>> {
        self.lens.contains(len).then(|| self.of_len(len).identify(len, find))?
    }

    fn rank(&self, parts: &[usize], max_bits: u64) -> Option<Count> {
        let shorter = self.total_below(parts.len(), max_bits)?;
        (self.of_len(parts.len()).rank(parts, max_bits)? + &shorter).within(max_bits)
    }
}
