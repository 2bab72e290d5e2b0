//! Draws a set partition by throwing its elements into [urns](super::urns), or into blocks of given sizes.

use crate::families::derangements::by_position::is_derangement;
use crate::families::prelude::*;
use hashbrown::HashMap;
use num_bigint::BigUint;
use num_integer::Integer;

/// The block of each of `n` elements, three or more, by Stam's method. `None` if so many `blocks` are rare.
pub fn by_urns(n: usize, blocks: Interval, dice: &mut impl Dice) -> Option<Vec<usize>> {
    let peak = Some(peak(n, blocks.max)).filter(|&peak| peak >= blocks.min)?;
    let mut chances = HashMap::new();
    loop {
        let urns = dice.peaked(Interval { min: 1, max: blocks.max }, peak, |dice, from, to| {
            let (mut drawn, mut bits) = (BigUint::from(dice.word()), 64);
            loop {
                let [low, high] =
                    chances.entry((from, to, bits)).or_insert_with(|| chance(n, from, to, bits));
                if drawn < *low || drawn >= *high {
                    return drawn < *low;
                }
                (drawn, bits) = ((drawn << 64) + dice.word(), bits + 64);
            }
        });
        if !is_derangement(&dice.arrange(blocks.max - urns, blocks.max - urns)) {
            continue;
        }
        let mut path: Vec<usize> = (0..n).map(|_| dice.below(urns)).collect();
        if renumber(&mut path, urns) >= blocks.min {
            return Some(path);
        }
    }
}

/// The `m` up to `most` at which mⁿ / m! is greatest.
fn peak(n: usize, most: usize) -> usize {
    let (mut least, mut most, mut bits) = (1, most, 64);
    while least < most {
        let middle = least.midpoint(most);
        match ratio(n, middle, bits).map(|bound| bound.bits() > bits) {
            [true, true] => most = middle,
            [false, false] => least = middle + 1,
            _ => bits += 64,
        }
    }
    least
}

/// Bounds on mⁿ / m! at `urns` over the same at one more, with `bits` bits after the point.
fn ratio(n: usize, urns: usize, bits: u64) -> [BigUint; 2] {
    [0u8, 1].map(|round_up| {
        let base = (BigUint::from(urns) << bits) / (urns + 1) + round_up;
        let times = |a: &BigUint, b: &BigUint| ((a * b) >> bits) + round_up;
        let power = (0..n.ilog2()).rev().fold(base.clone(), |power, bit| {
            let square = times(&power, &power);
            if n >> bit & 1 == 1 { times(&square, &base) } else { square }
        });
        power * (urns + 1)
    })
}

/// Bounds on the chance that a step away from the peak holds, with `bits` bits after the point.
fn chance(n: usize, from: usize, to: usize, bits: u64) -> [BigUint; 2] {
    let [low, high] = ratio(n, from.min(to), bits + 64);
    if to < from {
        return [low >> 64, (high >> 64) + 1u8];
    }
    let one = BigUint::from(1u8) << (2 * bits + 64);
    [&one / high, one.div_ceil(&low)]
}

/// The block of each element, in a random partition into blocks of these sizes.
pub(crate) fn deal_into(sizes: &[usize], dice: &mut impl Dice) -> Vec<usize> {
    let mut path = dice.anagram(sizes);
    renumber(&mut path, sizes.len());
    path
}

/// Numbers blocks in the order that they open, given labels below `labels`. Returns how many there are.
fn renumber(path: &mut [usize], labels: usize) -> usize {
    let (mut numbers, mut opened) = (alloc::vec![usize::MAX; labels], 0);
    for block in path {
        let number = &mut numbers[*block];
        *number = opened.min(*number);
        opened += usize::from(*number == opened);
        *block = *number;
    }
    opened
}

#[cfg(test)]
#[test]
fn counts_and_samples_agree_with_the_listing() {
    use super::urns::count;
    use crate::{SetPartitions, numbers::dice::tests::assert_uniform};

    for (n, min, max) in [(3, 1, 3), (4, 1, 4), (5, 2, 3), (5, 2, 2)] {
        let all = SetPartitions::new(0..n).blocks(min..=max).map(|partition| {
            let block_of = |element| partition.blocks().position(|block| block.contains(&element));
            (0..n).filter_map(block_of).collect::<Vec<_>>()
        });
        assert_eq!(
            count(n, max) - &count(n, min - 1),
            all.clone().fold(0usize, |len, _| len + 1).into()
        );
        assert_uniform(all, |dice| by_urns(n, Interval { min, max }, dice).unwrap());
    }
}
