//! Draws a diagram in a box by tossing coins, after Melczer, Panova and Pemantle.
//!
//! Each length `j` has a coin that shows heads with the chance abʲ, and gets a row for every head before the
//! first tail. Diagrams with as many rows and cells are then equally likely, whatever a and b. The rows of
//! lengths 1 and 0 are not drawn: they make up the cells and the rows that are missing, and stand if their
//! coins show as many heads.

use super::boxes::Boxed;
use crate::numbers::dice::Dice;
use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::iter::{repeat_n, successors};
use num_bigint::BigUint;

/// The numbers a and b. Like every chance here that fits a word, they are in units of 2⁻⁶⁴.
#[derive(Clone, Copy)]
pub struct Coins {
    pub per_row: u64,
    pub per_cell: u64,
}

/// More bits than all the roundings in a product can spoil.
const GUARD_BITS: u64 = 64;

impl Coins {
    /// One try at a diagram in an upright box. It leaves the rows that are not empty in `rows`, rising.
    pub fn attempt(self, boxed: Boxed, rows: &mut Vec<usize>, dice: &mut impl Dice) -> Option<()> {
        let (mut len, mut chance, mut cells) = (2, self.chance(2), boxed.sum);
        let rare = (1 << 63) / (boxed.width as u64 + 1);
        rows.clear();
        // No branch depends on a toss, as it could not be predicted.
        while len <= boxed.width && chance > rare {
            let is_heads = self.toss(len, chance, 1, dice);
            rows.push(len);
            rows.truncate(rows.len() - usize::from(!is_heads));
            cells = cells.checked_sub(len * usize::from(is_heads))?;
            len += usize::from(!is_heads);
            chance = select_unpredictable(is_heads, chance, times(&chance, &self.per_cell));
        }
        while let Some(longer) = self.first_rare_heads(len, boxed.width, dice) {
            (len, cells) = (longer, cells.checked_sub(longer)?);
            rows.push(len);
        }
        let empty_rows = boxed.parts.checked_sub(rows.len() + cells)?;
        let stands = [(1, cells), (0, empty_rows)].into_iter().all(|(len, heads)| {
            repeat_n(self.chance(len), heads).all(|chance| self.toss(len, chance, 1, dice))
        });
        stands.then(|| _ = rows.splice(..0, repeat_n(1, cells)))
    }

    /// The chance that an attempt finds any one diagram, times 2ᵇⁱᵗˢ, to within 2.
    pub fn chance_of_diagram(self, boxed: Boxed, bits: u64) -> BigUint {
        let point = bits + GUARD_BITS;
        let heads = self.long_chance(boxed.parts, boxed.sum, point);
        let chances = successors(Some(self.long_chance(1, 2, point)), |chance| {
            Some((chance * self.per_cell) >> 64)
        });
        let with_tail = |all: BigUint, chance| &all - ((&all * chance) >> point);
        chances.take(boxed.width.saturating_sub(1)).fold(heads, with_tail) >> GUARD_BITS
    }

    /// The first length `from` one up `to` another that shows heads, if their chances are all under one over
    /// their number. It picks one at random, and makes up for that by raising its chance.
    fn first_rare_heads(self, from: usize, to: usize, dice: &mut impl Dice) -> Option<usize> {
        let lens = to.checked_sub(from)? + 1;
        let picked = from + dice.below(lens);
        let chances =
            successors(Some(self.chance(from)), |chance| Some(times(chance, &self.per_cell)));
        let is_first = self.toss(picked, self.chance(picked), lens, dice)
            && (from..picked).zip(chances).all(|(len, chance)| !self.toss(len, chance, 1, dice));
        is_first.then_some(picked)
    }

    /// Tosses the coin for `len`, with its `chance` raised by a `factor`. The rounding hardly ever matters.
    #[inline(always)]
    fn toss(self, len: usize, chance: u64, factor: usize, dice: &mut impl Dice) -> bool {
        let (word, least) = (dice.word(), chance * factor as u64);
        if word.wrapping_sub(least) >= len as u64 * factor as u64 {
            return word < least;
        }
        dice.is_under(word, move |bits| {
            (self.long_chance(1, len, bits + GUARD_BITS) * factor) >> GUARD_BITS
        })
    }

    /// The chance of heads for `len`, short by no more than `len` units.
    #[inline]
    fn chance(self, len: usize) -> u64 {
        times_power(self.per_row, self.per_cell, len, times)
    }

    /// The chance of so many `heads` with so many `cells`, with so many bits after the `point`.
    fn long_chance(self, heads: usize, cells: usize, point: u64) -> BigUint {
        let factors = [(self.per_row, heads), (self.per_cell, cells)];
        factors.into_iter().fold(BigUint::from(1u8) << point, |chance, (base, exponent)| {
            let base = BigUint::from(base) << (point - 64);
            times_power(chance, base, exponent, |a, b| (a * b) >> point)
        })
    }
}

#[inline(always)]
fn times(a: &u64, b: &u64) -> u64 {
    ((u128::from(*a) * u128::from(*b)) >> 64) as u64
}

/// Multiplies a `value` by a power of `base`, by squaring.
#[inline]
fn times_power<N>(
    mut value: N,
    mut base: N,
    mut exponent: usize,
    times: impl Fn(&N, &N) -> N,
) -> N {
    while exponent > 0 {
        if exponent % 2 == 1 {
            value = times(&value, &base);
        }
        (base, exponent) = (times(&base, &base), exponent / 2);
    }
    value
}

#[cfg(test)]
#[test]
fn a_toss_too_close_to_call_reads_on() {
    struct Loaded(core::array::IntoIter<u64, 2>);

    impl Dice for Loaded {
        fn word(&mut self) -> u64 {
            self.0.next().unwrap()
        }
    }

    let coins = Coins { per_row: u64::MAX / 7 * 6, per_cell: u64::MAX / 100 * 99 };
    for (len, factor) in [(1, 1), (90, 1), (700, 1000)] {
        let exact = BigUint::from(coins.per_cell).pow(len as u32) * coins.per_row * factor;
        let start = u128::try_from(exact >> (64 * (len - 1))).unwrap();
        for (fraction, is_heads) in [(start - 5, true), (start + 5, false)] {
            let mut dice = Loaded([(fraction >> 64) as u64, fraction as u64].into_iter());
            assert_eq!(coins.toss(len, coins.chance(len), factor, &mut dice), is_heads);
        }
    }
}

#[cfg(test)]
#[test]
fn rare_heads_come_as_if_every_coin_were_tossed() {
    use itertools::Itertools;

    let mut dice = <rand::rngs::SmallRng as rand::SeedableRng>::seed_from_u64(1);
    let coins = Coins { per_row: 1 << 63, per_cell: 3 << 62 };
    let firsts = (0..20_000).map(|_| coins.first_rare_heads(2, 4, &mut dice)).counts();
    let mut left = 20_000.0;
    for len in 2..=4 {
        let expected = left * 0.5 * 0.75f64.powi(len as i32);
        // The standard deviation is at most 64.
        assert!(firsts[&Some(len)].abs_diff(expected as usize) < 250);
        left -= expected;
    }
}
