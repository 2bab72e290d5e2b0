//! Closed formulas. Each gives up early, with `None`, on a value of more than `max_bits` bits.

use super::Count;
use crate::limits::{MAX_RANK_BITS, refuse_rank};
use alloc::vec::Vec;
use num_bigint::{BigInt, BigUint};
use num_traits::PrimInt;

/// The product of fractions whose running product is always whole and never falls.
#[inline]
pub fn product_of_ratios(
    ratios: impl Iterator<Item = (usize, usize)> + Clone,
    max_bits: u64,
) -> Option<Count> {
    match small_product::<u64>(ratios.clone())
        .map(u128::from)
        .or_else(|| small_product(ratios.clone()))
    {
        Some(product) => Count::Small(product).within(max_bits),
        None if surely_exceeds(ratios.clone(), max_bits) => None,
        None => scaled_by(Count::ONE, ratios).within(max_bits),
    }
}

/// Multiplies by all these fractions in one go, which for a long `value` beats one at a time.
pub fn scaled_by(value: Count, ratios: impl Iterator<Item = (usize, usize)> + Clone) -> Count {
    let above = value.into_big() * big_product(ratios.clone().map(|ratio| ratio.0));
    (above / big_product(ratios.map(|ratio| ratio.1))).into()
}

/// The product of positive factors.
#[inline]
pub fn product(factors: impl Iterator<Item = usize> + Clone, max_bits: u64) -> Option<Count> {
    product_of_ratios(factors.map(|factor| (factor, 1)), max_bits)
}

#[inline]
pub fn binomial(n: usize, k: usize, max_bits: u64) -> Option<Count> {
    if k > n { Some(Count::ZERO) } else { product_of_ratios(binomial_ratios(n, k), max_bits) }
}

#[inline]
pub fn power_of_two(exponent: usize, max_bits: u64) -> Option<Count> {
    (exponent as u64 <= max_bits).then(|| Count::power_of_two(exponent))
}

/// The arrangements of a multiset with these numbers of copies.
pub fn multinomial(copies: impl Iterator<Item = usize> + Clone, max_bits: u64) -> Option<Count> {
    let binomials = copies.scan(0, |placed, copies| {
        *placed += copies;
        Some(binomial_ratios(*placed, copies))
    });
    product_of_ratios(binomials.flatten(), max_bits)
}

/// The value of a formula that the caller cannot do without.
#[inline]
#[track_caller]
pub fn exactly<T>(formula: impl FnOnce(u64) -> Option<T>) -> T {
    formula(MAX_RANK_BITS).unwrap_or_else(|| refuse_rank())
}

/// The fractions whose product is C(n, k).
#[inline]
pub fn binomial_ratios(n: usize, k: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    (0..k.min(n - k)).map(move |taken| (n - taken, taken + 1))
}

/// Puts off the division, which is the slow part, for as long as the numerator fits.
#[inline]
fn small_product<N: PrimInt + From<u64>>(
    ratios: impl Iterator<Item = (usize, usize)>,
) -> Option<N> {
    let (mut above, mut below) = (N::one(), N::one());
    for ratio in ratios {
        let [numerator, denominator]: [N; 2] = [ratio.0, ratio.1].map(|term| (term as u64).into());
        (above, below) = match above.checked_mul(&numerator) {
            Some(product) => (product, below * denominator),
            None => ((above / below).checked_mul(&numerator)?, denominator),
        };
    }
    Some(above / below)
}

/// Estimates the product in floating point, stopping as soon as it is well over `max_bits`.
pub fn surely_exceeds(mut ratios: impl Iterator<Item = (usize, usize)>, max_bits: u64) -> bool {
    const SHIFT: u64 = 8;
    const UNIT: f64 = (1 << SHIFT) as f64;
    let (mut mantissa, mut bits) = (1.0, 0);
    ratios.any(|(numerator, denominator)| {
        mantissa *= numerator as f64 / denominator as f64;
        while mantissa >= UNIT {
            mantissa /= UNIT;
            bits += SHIFT;
        }
        bits > max_bits + SHIFT
    })
}

/// The size of `first` × (1 + r₁ + r₁r₂ + ...), which must be whole, with each ratio negated if the
/// terms `alternate`.
pub fn series(
    first: Count,
    ratios: impl Iterator<Item = (usize, usize)>,
    alternate: bool,
) -> Count {
    // For a stretch of ratios: their numerators, their denominators, and their terms over those.
    let stretches = ratios.map(|(above, below)| {
        let above = if alternate { -BigInt::from(above) } else { above.into() };
        [above.clone(), below.into(), above]
    });
    let whole = merge_evenly(stretches, |[above, below, terms], later| {
        [&above * &later[0], below * &later[1], terms * &later[1] + above * &later[2]]
    });
    let Some([_, below, terms]) = whole else { return first };
    (first.into_big() * (terms + &below).magnitude() / below.magnitude()).into()
}

fn big_product(factors: impl Iterator<Item = usize>) -> BigUint {
    let factors = factors.filter(|&factor| factor != 1).map(BigUint::from);
    merge_evenly(factors, |a, b| a * b).unwrap_or(1u8.into())
}

/// Merges neighbours of like size, as a binary counter carries, to avoid quadratic time.
fn merge_evenly<N>(numbers: impl Iterator<Item = N>, merge: impl Fn(N, N) -> N) -> Option<N> {
    let mut pending = Vec::new();
    for (index, number) in numbers.enumerate() {
        let carried = pending.drain(pending.len() - index.trailing_ones() as usize..);
        let merged = carried.rfold(number, |later, earlier| merge(earlier, later));
        pending.push(merged);
    }
    pending.into_iter().rev().reduce(|later, earlier| merge(earlier, later))
}

/// Binomials for a caller that moves in small steps: a big one is derived from the one before.
#[derive(Default)]
pub struct Binomials {
    last: Option<(usize, usize, Count)>,
}

impl Binomials {
    #[inline]
    pub fn get(&mut self, n: usize, k: usize) -> Count {
        // With few factors, starting over is quicker than any number of divisions.
        if k.min(n.saturating_sub(k)) <= 16 {
            return exactly(|max_bits| binomial(n, k, max_bits));
        }
        let value =
            self.derive(n, k).unwrap_or_else(|| exactly(|max_bits| binomial(n, k, max_bits)));
        self.last = Some((n, k, value.clone()));
        value
    }

    fn derive(&mut self, n: usize, k: usize) -> Option<Count> {
        let (last_n, last_k, mut value) = self.last.take()?;
        // C(a + b, a) is symmetric in the number taken and the number left, so each moves alike.
        let (mut sides, goals) = ([last_k, last_n - last_k], [k, n - k]);
        if sides[0].abs_diff(goals[0]) + sides[1].abs_diff(goals[1]) > k.min(n - k) {
            return None;
        }
        for side in 0..2 {
            while sides[side] < goals[side] {
                sides[side] += 1;
                value.scale(sides[0] + sides[1], sides[side]);
            }
            while sides[side] > goals[side] {
                value.scale(sides[side], sides[0] + sides[1]);
                sides[side] -= 1;
            }
        }
        Some(value)
    }
}
