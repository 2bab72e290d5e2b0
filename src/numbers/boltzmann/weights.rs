//! The weights of a group's sizes as whole numbers, each rounded up from the one before.
//!
//! Sizes are drawn by these. What rounding added is taken back only from the draws that reach the sum.

use super::law::Law;
use crate::numbers::formulas::product;
use crate::numbers::{Count, dice::Dice};
use crate::sizes::Interval;
use alloc::{vec, vec::Vec};
use num_traits::float::FloatCore;

pub struct Weights {
    law: Law,
    /// The law's rate, as a fraction.
    rate: [Count; 2],
    peak: usize,
    /// Running totals, from 0.
    ends: Vec<u64>,
}

impl Weights {
    /// A little under a power of two, so that most words hit a size.
    pub const HEIGHT: f64 = 0.97 * (1u64 << 62) as f64;

    /// Weights that add up to about `height`.
    pub fn new(law: Law, height: f64) -> Self {
        let (mantissa, exponent, _) = law.rate.integer_decode();
        let exponent = isize::from(exponent) + Law::SPARE_BITS as isize;
        let [above, below] =
            [exponent, -exponent].map(|bits| Count::power_of_two(bits.max(0) as usize));
        Self::at_rate(law, [above.product(&(mantissa >> Law::SPARE_BITS).into()), below], height)
    }

    /// As [`Law::of_groups`].
    pub fn of_groups(&self, groups: Interval, height: f64) -> Self {
        let peak = if groups.min < groups.max { self.peak } else { 0 };
        let [above, below] = self.ratio(0, peak);
        let rate =
            [above.product(&self.total().into()), below.product(&self.get(self.peak).into())];
        Self::at_rate(self.law.of_groups(groups, self.law.moments()), rate, height)
    }

    /// One over the chance that `number` draws some groups, all but one of which draw their sizes, and
    /// the last holds, if their weights multiply to just the rate to the power of `sum`.
    pub fn tries_per_outcome(&self, number: &Self, sum: usize) -> [Count; 2] {
        let (groups, at_peaks) = (number.peak, number.peak * self.peak);
        let mass = |weights: &Self| [weights.total(), weights.get(weights.peak)].map(Count::from);
        let (rate, divisor) =
            (self.rate.each_ref(), |weights: &Self| weights.divisors(0, weights.peak));
        let rate = if at_peaks < sum { [rate[1], rate[0]] } else { rate };
        let [above, below] = [0, 1].map(|side| {
            let masses = power(&mass(self)[side], groups - 1).product(&mass(number)[side]);
            masses.product(&power(rate[side], at_peaks.abs_diff(sum)))
        });
        [above, below.product(&power(&divisor(self), groups)).product(&divisor(number))]
    }

    fn at_rate(law: Law, rate: [Count; 2], height: f64) -> Self {
        let Interval { min, max } = law.sizes;
        let peak = law.peak(rate[0].clone().divided(&rate[1]).0.to().unwrap_or(usize::MAX));
        let mut ends = vec![1; max - min + 2];
        (ends[0], ends[peak - min + 1]) = (0, (height / law.moments().mass) as u64 + 1);
        let mut weights = Self { law, rate, peak, ends };
        weights.fall(peak + 1..=max, |size| size - 1);
        weights.fall((min..peak).rev(), |size| size + 1);
        (1..weights.ends.len()).for_each(|index| weights.ends[index] += weights.ends[index - 1]);
        weights
    }

    /// Sets each of these sizes' own weight from that of the one `before`, until they are down to 1.
    fn fall(&mut self, sizes: impl Iterator<Item = usize>, before: fn(usize) -> usize) {
        let index = |size| size + 1 - self.law.sizes.min;
        for size in sizes {
            let weight = self.ends[index(before(size))];
            if weight == 1 {
                break;
            }
            let [above, below] = self.ratio(before(size), size);
            let rounded_down = (above.product(&weight.into()) - &Count::ONE).divided(&below).0;
            self.ends[index(size)] = rounded_down.to::<u64>().expect("the weights fall") + 1;
        }
    }

    /// The true weight of one size over that of another, as a fraction.
    fn ratio(&self, from: usize, to: usize) -> [Count; 2] {
        let [above, below] = self.rate.each_ref().map(|term| power(term, from.abs_diff(to)));
        let below = below.product(&self.divisors(from.min(to), from.max(to)));
        if from < to { [above, below] } else { [below, above] }
    }

    /// The product of the divisors on the way up `from` one size `to` another.
    fn divisors(&self, from: usize, to: usize) -> Count {
        product((from..to).map(|size| self.law.divisor(size + 1)), u64::MAX / 2)
            .expect("there is no such limit")
    }

    fn get(&self, size: usize) -> u64 {
        let index = size - self.law.sizes.min;
        self.ends[index + 1] - self.ends[index]
    }

    fn total(&self) -> u64 {
        self.ends[self.ends.len() - 1]
    }

    /// The size that holds this slot of the running totals, and where its slots end.
    #[inline]
    fn size_at(&self, slot: u64) -> Option<(usize, u64)> {
        let index = self.ends.partition_point(|&end| end <= slot);
        Some((self.law.sizes.min + index - 1, *self.ends.get(index)?))
    }

    #[inline]
    pub fn draw(&self, dice: &mut impl Dice) -> usize {
        loop {
            if let Some((size, _)) = self.size_at(dice.word() >> self.total().leading_zeros()) {
                return size;
            }
        }
    }

    /// Draws for so many `groups` at once, and tells how many took each size, which may be listed twice.
    /// They toss for one half of the slots or the other, 64 to a word, until theirs are all of one size.
    pub fn histogram(&self, groups: usize, dice: &mut impl Dice) -> Vec<(usize, usize)> {
        if groups <= 8 {
            return (0..groups).map(|_| (self.draw(dice), 1)).collect();
        }
        let all = (self.total() + 1).next_power_of_two();
        let (mut pending, mut histogram) = (vec![(0, all, groups)], Vec::new());
        while let Some((start, slots, groups)) = pending.pop() {
            match self.size_at(start) {
                None => pending.push((0, all, groups)),
                Some((size, end)) if start + slots <= end => histogram.push((size, groups)),
                Some(_) if groups == 1 => pending.push((start + (dice.word() & (slots - 1)), 1, 1)),
                Some(_) => {
                    let (heads, half) = (dice.heads(groups), slots / 2);
                    let halves = [(start, half, heads), (start + half, half, groups - heads)];
                    pending.extend(halves.into_iter().filter(|half| half.2 > 0));
                }
            }
        }
        histogram
    }

    /// Holds with the chance of `size` over that of the likeliest.
    pub fn holds(&self, size: usize, dice: &mut impl Dice) -> bool {
        self.law.sizes.contains(size)
            && dice.count_below(&self.get(self.peak).into()) < self.get(size).into()
    }

    /// Holds with the true weight of `size` over the rounded one. Each rounding has added less than 1,
    /// so it is hardly ever worked out.
    pub fn keeps(&self, size: usize, dice: &mut impl Dice) -> bool {
        let slot = dice.count_below(&self.get(size).into());
        if slot.clone() + &size.abs_diff(self.peak).into() < self.get(size).into() {
            return true;
        }
        let [above, below] = self.ratio(self.peak, size);
        slot.product(&below) + &dice.count_below(&below)
            < above.product(&self.get(self.peak).into())
    }
}

fn power(base: &Count, exponent: usize) -> Count {
    if exponent == 1 { base.clone() } else { base.clone().into_big().pow(exponent as u32).into() }
}
