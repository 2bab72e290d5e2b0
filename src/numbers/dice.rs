//! Exactly uniform choices, made from random words.
//!
//! Every choice is made in 64 bits, so a seed gives the same on every target.

use super::Count;
use super::bits::ones;
use crate::sizes::Interval;
use alloc::{vec, vec::Vec};
use core::{array, iter::repeat_n};
use fixedbitset::FixedBitSet;
use hashbrown::HashSet;
use num_bigint::BigUint;

/// A source of chance.
pub trait Dice: Sized {
    /// 64 uniform bits.
    fn word(&mut self) -> u64;

    /// A number below each of the `bounds`, whose product is positive and fits a word.
    ///
    /// A word times the product has them as the digits of its high half, and its low half tells
    /// whether it is one of the few words that would bias them.
    #[inline(always)]
    fn roll<const N: usize>(&mut self, bounds: [usize; N]) -> [usize; N] {
        let product: u64 = bounds.iter().map(|&bound| bound as u64).product();
        loop {
            let mut low = self.word();
            let digits = bounds.map(|bound| {
                let wide = u128::from(low) * bound as u128;
                low = wide as u64;
                (wide >> 64) as usize
            });
            if low >= product || low >= product.wrapping_neg() % product {
                return digits;
            }
        }
    }

    /// A number below a positive `bound`.
    #[inline]
    fn below(&mut self, bound: usize) -> usize {
        self.roll([bound])[0]
    }

    /// A count below a positive `bound`.
    fn count_below(&mut self, bound: &Count) -> Count {
        let bits = bound.bits();
        loop {
            let count = if bits <= 128 {
                let high = if bits > 64 { self.word() } else { 0 };
                Count::Small((u128::from(self.word()) << 64 | u128::from(high)) >> (128 - bits))
            } else {
                let words = (0..bits.div_ceil(64)).map(|_| self.word());
                let halves = words.flat_map(|word| [word as u32, (word >> 32) as u32]);
                (BigUint::new(halves.collect()) >> (bits.wrapping_neg() % 64)).into()
            };
            if count < *bound {
                return count;
            }
        }
    }

    /// Whether a uniform fraction that starts with `word` is under a chance too long to write out.
    /// `chance(bits)` is within 2 of that times 2ᵇⁱᵗˢ. Both are lengthened until they part.
    #[cold]
    fn is_under(&mut self, word: u64, chance: impl Fn(u64) -> BigUint) -> bool {
        let (mut fraction, mut bits) = (BigUint::from(word), 64);
        loop {
            let chance = chance(bits);
            if &fraction + 2u8 < chance || fraction >= &chance + 2u8 {
                return fraction < chance;
            }
            (fraction, bits) = ((fraction << 64) + self.word(), bits + 64);
        }
    }

    /// Holds with the product of these fractions as its chance, which must not be over 1.
    fn holds_with_product(&mut self, fractions: &[[u128; 2]]) -> bool {
        let word = self.word();
        self.is_under(word, |bits| {
            let [(above, up), (below, down)] =
                [0, 1].map(|side| leading_bits_of_product(fractions, side, bits + 64));
            let (up, down) = (up.saturating_sub(down), down.saturating_sub(up));
            let chance = ((above << (bits + up)) / below) >> down;
            debug_assert!(chance.bits() <= bits);
            chance
        })
    }

    /// How many of so many `coins` come up heads.
    fn heads(&mut self, coins: usize) -> usize {
        let words = (0..coins)
            .step_by(64)
            .map(|tossed| self.word() >> 64usize.saturating_sub(coins - tossed));
        words.map(|word| word.count_ones() as usize).sum()
    }

    /// Moves `len` of the digits to the front, in a random order. There are under 2³² digits.
    #[inline]
    fn shuffle<T>(&mut self, digits: &mut [T], len: usize) {
        let long = digits.len().saturating_sub(1 << 14).min(len);
        swap_in_batches::<2, T>(self, digits, long);
        swap_in_batches::<4, T>(self, &mut digits[long..], len - long);
    }

    /// So many `copies` of each number from 0 up, in a random order.
    fn anagram(&mut self, copies: &[usize]) -> Vec<usize> {
        let len = copies.iter().sum();
        let mut digits = Vec::with_capacity(len);
        (0..).zip(copies).for_each(|(digit, &copies)| digits.extend(repeat_n(digit, copies)));
        self.shuffle(&mut digits, len);
        digits
    }

    /// `k` different numbers below `n`, in a random order.
    #[inline]
    fn arrange(&mut self, n: usize, k: usize) -> Vec<usize> {
        if n / 4 <= k {
            let mut digits: Vec<usize> = (0..n).collect();
            self.shuffle(&mut digits, k);
            digits.truncate(k);
            digits
        } else if k <= 16 {
            draw_new(self, n, k, |drawn, digit| !drawn.contains(&digit))
        } else if n / 1024 <= k {
            let mut seen = FixedBitSet::with_capacity(n);
            draw_new(self, n, k, |_, digit| !seen.put(digit))
        } else {
            let mut seen = HashSet::with_capacity(k);
            draw_new(self, n, k, |_, digit| seen.insert(digit))
        }
    }

    /// `k` different numbers below `n`, rising.
    #[inline]
    fn choose(&mut self, n: usize, k: usize) -> Vec<usize> {
        if n / 256 > k || k <= 8 {
            let mut digits = self.arrange(n, k);
            digits.sort_unstable();
            return digits;
        }
        let (mut marked, mut missing) = (FixedBitSet::with_capacity(n), k.min(n - k));
        while missing > 0 {
            missing -= usize::from(!marked.put(self.below(n)));
        }
        if n - k < k {
            marked.toggle_range(..);
        }
        let mut digits = Vec::with_capacity(k);
        digits.extend(marked.ones());
        digits
    }

    /// Any subset of the numbers below `n`, rising.
    fn subset(&mut self, n: usize) -> Vec<usize> {
        let mut digits = Vec::with_capacity(n / 2 + 2 * n.isqrt());
        for start in (0..n).step_by(64) {
            let word = self.word() >> 64usize.saturating_sub(n - start);
            ones(word).for_each(|bit| digits.push(start + bit));
        }
        digits
    }

    /// `parts` numbers, one or more, that add up to `sum`.
    fn share(&mut self, sum: usize, parts: usize) -> Vec<usize> {
        let (bars, mut start) = (self.choose(sum + parts - 1, parts - 1), 0);
        let mut shares = vec![0; parts];
        for (share, bar) in shares.iter_mut().zip(bars.into_iter().chain([sum + parts - 1])) {
            (*share, start) = (bar - start, bar + 1);
        }
        shares
    }

    /// One of the `choices`, whose weights add up to `total`.
    fn weighted(
        &mut self,
        total: &Count,
        mut choices: impl Iterator<Item = usize>,
        mut weight: impl FnMut(usize) -> Count,
    ) -> usize {
        let (slot, mut passed) = (self.count_below(total), Count::ZERO);
        let holds_slot = |&choice: &usize| {
            passed += &weight(choice);
            passed > slot
        };
        choices.find(holds_slot).expect("the weights cover every slot")
    }

    /// One of `among`, by weights that fall away on both sides of `peak`. A step `from` one `to` the
    /// next one out must hold with the ratio of their weights as its chance.
    ///
    /// It takes about as many steps as there are numbers, and never needs a weight itself.
    fn peaked(
        &mut self,
        among: Interval,
        peak: usize,
        mut holds: impl FnMut(&mut Self, usize, usize) -> bool,
    ) -> usize {
        loop {
            let goal = among.min + self.below(among.max - among.min + 1);
            if (peak..goal).all(|from| holds(self, from, from + 1))
                && (goal..peak).rev().all(|to| holds(self, to + 1, to))
            {
                return goal;
            }
        }
    }
}

/// About the product of one `side` of the fractions, as so many `bits` and the number that follow them.
fn leading_bits_of_product(fractions: &[[u128; 2]], side: usize, bits: u64) -> (BigUint, u64) {
    fractions.chunks(8).fold((1u8.into(), 0), |(product, dropped), fractions| {
        let product = fractions.iter().fold(product, |product, fraction| product * fraction[side]);
        let excess = product.bits().saturating_sub(bits);
        (product >> excess, dropped + excess)
    })
}

/// The first `len` swaps of a Fisher-Yates shuffle, `N` to a word.
#[inline(always)]
fn swap_in_batches<const N: usize, T>(dice: &mut impl Dice, digits: &mut [T], len: usize) {
    let (n, batched) = (digits.len(), len - len % N);
    for start in (0..batched).step_by(N) {
        let offsets: [usize; N] = dice.roll(array::from_fn(|index| n - start - index));
        (start..).zip(offsets).for_each(|(place, offset)| digits.swap(place, place + offset));
    }
    (batched..len).for_each(|place| digits.swap(place, place + dice.below(n - place)));
}

/// Draws numbers below `n` until `k` were new.
#[inline(always)]
fn draw_new(
    dice: &mut impl Dice,
    n: usize,
    k: usize,
    mut is_new: impl FnMut(&[usize], usize) -> bool,
) -> Vec<usize> {
    let mut drawn = Vec::with_capacity(k);
    while drawn.len() < k {
        let digit = dice.below(n);
        if is_new(&drawn, digit) {
            drawn.push(digit);
        }
    }
    drawn
}

/// Checks the methods that only large families use, on sizes where every solution can be seen.
#[cfg(test)]
pub mod tests {
    use super::Dice;
    use alloc::vec::Vec;
    use itertools::Itertools;
    use rand::{Rng, SeedableRng, rngs::SmallRng};

    impl Dice for SmallRng {
        fn word(&mut self) -> u64 {
            self.next_u64()
        }
    }

    /// Pearson's test, failing about five standard deviations above the mean.
    #[track_caller]
    pub fn assert_uniform(
        all: impl IntoIterator<Item: Into<Vec<usize>>>,
        mut draw: impl FnMut(&mut SmallRng) -> Vec<usize>,
    ) {
        let all: Vec<Vec<usize>> = all.into_iter().map_into().sorted().collect();
        let (mut dice, cells, expected) = (SmallRng::seed_from_u64(2027), all.len(), 200);
        let counts = (0..cells * expected).map(|_| draw(&mut dice)).counts();
        assert!(counts.keys().sorted().eq(&all));
        let squares: usize = counts.values().map(|count| count.abs_diff(expected).pow(2)).sum();
        assert!(squares / expected < cells + (50 * cells).isqrt(), "{squares} on {cells} cells");
    }
}
