//! Samples set partitions into more blocks than urns often give.
//!
//! Each block draws a size `s` with the weight rateˢ / s!, until the sizes add up. Dealing the elements
//! among such blocks makes all partitions equally likely, whatever the rate.

use super::renumber;
use crate::numbers::dice::Dice;
use alloc::vec::Vec;
use core::iter;

/// Rates are counted in these parts of one.
const ONE: u64 = 1 << 32;

/// About how many bytes of additions take as long as `sample`.
pub fn work(n: usize, blocks: usize) -> u64 {
    1024 * n as u64 * ((n - blocks).isqrt() as u64 + 1)
}

/// The block of each of `n` elements. The `blocks` must hold fewer than 32 on average.
pub fn sample(n: usize, blocks: usize, dice: &mut impl Dice) -> Vec<usize> {
    let (rate, mut sizes) = (rate_for(n as f64 / blocks as f64), Vec::new());
    while sizes.iter().sum::<usize>() != n {
        sizes.clear();
        sizes.extend((0..blocks).map(|_| draw_size(rate, dice)));
    }
    let mut path: Vec<usize> =
        (0..blocks).flat_map(|block| iter::repeat_n(block, sizes[block])).collect();
    dice.shuffle(&mut path, n);
    renumber(&mut path, blocks);
    path
}

/// Tries the small sizes alike, and each larger one half as often as the one before. It keeps a size by
/// the ratios of the weights that lead to it from the peak.
fn draw_size(rate: u64, dice: &mut impl Dice) -> usize {
    let (peak, small) = ((rate / ONE).max(1), 2 * rate / ONE + 1);
    loop {
        let mut size = 1 + dice.below(small as usize + 1) as u64;
        while size > small && dice.below(2) == 0 {
            size += 1;
        }
        let mut holds = |above: u64, below: u64| dice.count_below(&below.into()) < above.into();
        if (peak + 1..=size).all(|to| holds(rate << u8::from(to > small), to * ONE))
            && (size + 1..=peak).all(|from| holds(from * ONE, rate))
        {
            return size as usize;
        }
    }
}

/// The rate at which blocks have this `mean` size. An error only costs time.
fn rate_for(mean: f64) -> u64 {
    let mean_at = |rate: f64| {
        rate + 1.0 / (2..128).rfold(1.0, |mass, size| 1.0 + mass * rate / f64::from(size))
    };
    (0..37).rev().fold(0, |rate, bit| {
        let more = rate | 1 << bit;
        if mean_at(more as f64 / ONE as f64) <= mean { more } else { rate }
    })
}

#[cfg(test)]
#[test]
fn samples_are_uniform() {
    use crate::{SetPartitions, numbers::dice::tests::assert_uniform};

    for (n, blocks) in [(3, 3), (5, 4), (5, 3), (6, 2)] {
        let all = SetPartitions::new(0..n).blocks(blocks).map(|partition| {
            let block_of = |element| partition.blocks().position(|block| block.contains(&element));
            (0..n).filter_map(block_of).collect::<Vec<_>>()
        });
        assert_uniform(all, |dice| sample(n, blocks, dice));
    }
}
