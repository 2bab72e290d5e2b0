//! `with_sum` against a meet in the middle and a dense array.

use crate::Table;
use lazycomb::{Combinations, Subsets};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use std::hint::black_box;
use std::ops::RangeInclusive;

/// Random values, and the sum of every `nth` of them.
fn amounts(n: usize, range: RangeInclusive<i64>, nth: usize) -> (Vec<i64>, i64) {
    let mut rng = StdRng::seed_from_u64(n as u64);
    let values: Vec<_> = (0..n).map(|_| rng.random_range(range.clone())).collect();
    let target = values.iter().step_by(nth).sum();
    (values, target)
}

/// Sorts the sums of each half, and goes through both. It gives the subsets in no useful order.
fn meet_in_the_middle(values: &[i64], target: i64) -> usize {
    let sorted = |shift: usize, half: &[i64]| {
        let mut sums = vec![(0, 0u64)];
        for (bit, value) in half.iter().enumerate() {
            (0..sums.len())
                .for_each(|i| sums.push((sums[i].0 + value, sums[i].1 | 1 << (shift + bit))));
        }
        sums.sort_unstable_by_key(|sum| sum.0);
        sums
    };
    let (low, high) = values.split_at(values.len() / 2);
    let (lows, highs) = (sorted(0, low), sorted(low.len(), high));
    let (mut end, mut subset, mut found) = (highs.len(), Vec::new(), 0);
    for (sum, low) in lows {
        while end > 0 && sum + highs[end - 1].0 > target {
            end -= 1;
        }
        for (_, high) in highs[..end].iter().rev().take_while(|high| sum + high.0 == target) {
            let mut mask = low | high;
            subset.clear();
            while mask != 0 {
                subset.push(values[mask.trailing_zeros() as usize]);
                mask &= mask - 1;
            }
            black_box(&subset[..]);
            found += 1;
        }
    }
    found
}

/// Goes through only the sums that the values so far can make.
fn dense_count(values: &[i64], target: i64) -> usize {
    // Leaving a negative value out is like taking its size.
    let target = (target - values.iter().filter(|&&value| value < 0).sum::<i64>()) as usize;
    let (mut counts, mut most) = (vec![0; target + 1], 0);
    counts[0] = 1;
    for size in values.iter().map(|value| value.unsigned_abs() as usize) {
        most = target.min(most + size);
        (size..most + 1).rev().for_each(|sum| counts[sum] += counts[sum - size]);
    }
    counts[target]
}

fn listed(matches: impl Iterator<Item: AsRef<[i64]>>) -> usize {
    matches.map(|subset| _ = black_box(subset.as_ref())).count()
}

pub fn run(table: &mut Table) {
    const CENTS: RangeInclusive<i64> = -500_000..=500_000;

    for (job, (values, target)) in [
        ("40 invoices", amounts(40, CENTS, 3)),
        ("44 values of 48 bits", amounts(44, 1..=1 << 48, 2)),
    ] {
        let (all, value) = (|| values.iter().copied(), |&value: &i64| value);
        let theirs = || meet_in_the_middle(&values, target);
        let names = |order| {
            [format!("every match among {job}, {order}"), "a sorted meet in the middle".into()]
        };
        let [job, peer] = &names("in bitmask order");
        table.compare(
            "sums/all",
            [job, peer],
            || listed(Subsets::new(all()).with_sum(value, target)),
            theirs,
        );
        let [job, peer] = &names("lexicographic");
        table.compare(
            "sums/all",
            [job, peer],
            || listed(Subsets::lexicographic(all()).with_sum(value, target)),
            theirs,
        );
        let [job, peer] = &names("by size");
        table.compare(
            "sums/size",
            [job, peer],
            || listed(Subsets::by_size(all(), ..).with_sum(value, target)),
            theirs,
        );
    }
    let (values, target) = amounts(60, CENTS, 3);
    let ours = || Subsets::new(&values).with_sum(|&&value| value, target).count();
    table.compare(
        "sums/count",
        ["`count` of the matches among 60 invoices", "a dense array"],
        ours,
        || dense_count(&values, target),
    );

    for (signs, (values, target)) in
        [("mixed", amounts(200, CENTS, 30)), ("positive", amounts(200, 1..=500_000, 30))]
    {
        let (all, value) = (|| values.iter().copied(), |&value: &i64| value);
        let job = |order| format!("the first 1,000 among 200 {signs} invoices, {order}");
        table.alone("sums/first", &job("in bitmask order"), || {
            listed(Subsets::new(all()).with_sum(value, target).take(1000))
        });
        table.alone("sums/first", &job("lexicographic"), || {
            listed(Subsets::lexicographic(all()).with_sum(value, target).take(1000))
        });
        table.alone("sums/first", &job("by size"), || {
            listed(Subsets::by_size(all(), ..).with_sum(value, target).take(1000))
        });
    }
    let (values, _) = amounts(100_000, 1..=1 << 32, 1);
    let pairs = || {
        listed(
            Combinations::new(values.iter().copied(), 2)
                .with_sum(|&value| value, values[5] + values[77]),
        )
    };
    table.alone("sums/pairs", "every pair among 100,000 with a sum", pairs);
}
