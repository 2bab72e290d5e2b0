//! The ways to share a sum among groups that each hold a limited amount.
//!
//! Row `g` is about the last `g` groups. It holds running totals over the sums that they can be
//! asked for, so that the ways to reach any range of sums are one subtraction.

use super::Count;
use super::table::{Keep, Row, Shape};
use alloc::vec;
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

/// The ways for `cuts + 1` groups to share `sum`, if some of them are `limited` to `limit` each. It includes
/// and excludes those that hold too much. `binomial` may give up, on a number that it finds too large.
pub fn by_formula(
    limited: usize,
    cuts: usize,
    limit: usize,
    sum: usize,
    mut binomial: impl FnMut(usize, usize) -> Option<Count>,
) -> Option<Count> {
    let (mut sums, mut picks) = ([Count::ZERO, Count::ZERO], Count::ONE);
    for (too_full, sum) in (0..=limited).zip((0..=sum).rev().step_by(limit + 1)) {
        sums[too_full % 2] += &binomial(sum + cuts, cuts)?.product(&picks);
        picks.scale(limited - too_full, too_full + 1);
    }
    let [included, excluded] = sums;
    Some(included - &excluded)
}
