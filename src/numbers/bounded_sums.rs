//! The ways to share a sum among groups that each hold a limited amount.
//!
//! Row `g` is about the last `g` groups. It holds running totals over the sums that they can be
//! asked for, so that the ways to reach any range of sums are one subtraction.

use super::Count;
use super::dice::Dice;
use super::table::{Keep, Row, Shape};
use crate::sizes::Interval;
use alloc::{collections::BTreeMap, vec, vec::Vec};
use core::ops::RangeInclusive;

/// The shape of the table for `groups` groups that hold `capacity` together.
pub fn shape(groups: usize, capacity: u128, sum: usize) -> Shape {
    let band = (sum as u128).min(capacity.saturating_sub(sum as u128)) as u64;
    // The count is at most C(groups + band, band); a typical cell has half its bits.
    let (few, many) = (band.min(groups as u64), band.max(groups as u64));
    let bits = few * u64::from((many / few.max(1) + 1).ilog2() + 2) / 2;
    Shape { rows: groups as u64 + 1, columns: band + 1, bits }
}

/// Counts the ways to share `sum`, given each group's limit, the last group first.
pub fn fill(limits: impl Iterator<Item = usize> + Clone, sum: usize, keep: Keep<'_>) -> Count {
    let mut ahead: u128 = limits.clone().map(|limit| limit as u128).sum();
    if sum as u128 > ahead {
        return Count::ZERO;
    }
    let (mut row, mut most) = (Row { start: 0, cells: vec![Count::ONE] }, 0usize);
    keep(0, 0, &row.cells);
    for (index, limit) in limits.enumerate() {
        ahead -= limit as u128;
        most = most.saturating_add(limit).min(sum);
        let start = (sum as u128).saturating_sub(ahead) as usize;
        let cells = (start..=most).scan(Count::ZERO, |total, share| {
            *total += &ways(&row, share.saturating_sub(limit)..=share);
            Some(total.clone())
        });
        row = Row { start, cells: cells.collect() };
        keep(index + 1, start, &row.cells);
    }
    ways(&row, sum..=sum)
}

/// The ways for a row's groups to reach any of these `sums`.
pub fn ways(row: &Row, sums: RangeInclusive<usize>) -> Count {
    let below = |sum: usize| row.get(sum.min(row.start + row.cells.len()).wrapping_sub(1));
    below(sums.end() + 1).clone().saturating_sub(below(*sums.start()))
}

/// About how many bytes of additions take as long as `sample`.
pub fn sample_work(groups: usize, capacity: u128, sum: usize) -> u64 {
    let spread = (sum as u128).min(capacity - sum as u128).min(groups as u128).isqrt() + 1;
    (32 * spread * (capacity + groups as u128)).try_into().unwrap_or(u64::MAX)
}

/// One way to share `sum`, which fits within the `limits`.
///
/// Each group draws its share with weights that fall by one ratio, which makes all ways with the
/// right sum equally likely. The roomiest group then takes the rest, with that share's chance.
pub fn sample(limits: &[usize], sum: usize, dice: &mut impl Dice) -> Vec<usize> {
    let capacity: u128 = limits.iter().map(|&limit| limit as u128).sum();
    let light = (sum as u128).min(capacity - sum as u128) as usize;
    let (ratio, mut shares) = (ratio_for(limits, light), vec![0; limits.len()]);
    let Some(roomiest) = (0..limits.len()).max_by_key(|&group| limits[group]) else {
        return shares;
    };
    loop {
        for (share, &max) in shares.iter_mut().zip(limits) {
            *share = dice.peaked(Interval { min: 0, max }, 0, |dice, _, _| dice.word() <= ratio);
        }
        let others =
            shares.iter().map(|&share| share as u64).sum::<u64>() - shares[roomiest] as u64;
        if let Some(rest) = (light as u64).checked_sub(others)
            && rest <= limits[roomiest] as u64
            && (0..rest).all(|_| dice.word() <= ratio)
        {
            shares[roomiest] = rest as usize;
            break;
        }
    }
    if light < sum {
        shares.iter_mut().zip(limits).for_each(|(share, limit)| *share = limit - *share);
    }
    shares
}

/// The ratio, out of 2⁶⁴, at which the shares add up to `sum` on average. An error only costs time.
fn ratio_for(limits: &[usize], sum: usize) -> u64 {
    let mut groups = BTreeMap::new();
    limits.iter().for_each(|&limit| *groups.entry(limit).or_insert(0.0) += 1.0);
    let mean = |ratio: u64, limit: usize| {
        let ratio = ratio as f64 / u64::MAX as f64;
        let (moment, mass) = (0..=limit).rfold((0.0, 0.0), |(moment, mass), share| {
            (moment * ratio + share as f64, mass * ratio + 1.0)
        });
        moment / mass
    };
    (24..64).rev().fold(0, |ratio, bit| {
        let more = ratio | 1 << bit;
        let total: f64 = groups.iter().map(|(&limit, groups)| groups * mean(more, limit)).sum();
        if total <= sum as f64 { more } else { ratio }
    })
}
