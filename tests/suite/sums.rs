//! `with_sum`, against a filter on the whole family.

use crate::conformance::{counted, search};
use crate::oracles::lists;
use itertools::Itertools;
use lazycomb::*;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use std::ops::{Bound, RangeBounds};

type Ends = (Bound<i64>, Bound<i64>);

fn is_within(target: Ends, sum: i128) -> bool {
    (target.0.map(i128::from), target.1.map(i128::from)).contains(&sum)
}

/// Lists, counts and merges the search from its start, from the middle, and in shards.
fn agrees<const MIRRORED: bool>(
    mut sums: WithSum<i64, MIRRORED>,
    all: Vec<Vec<i64>>,
    target: Ends,
) {
    let is_match =
        |list: &Vec<i64>| is_within(target, list.iter().map(|&value| i128::from(value)).sum());
    let expected = all.into_iter().filter(is_match).collect_vec();
    assert_eq!(sums.clone().count(), expected.len(), "{sums:?}");
    assert!(sums.clone().counted().unwrap().eq(expected.iter().cloned()), "{sums:?}");
    assert_eq!(
        (0..3).map(|index| sums.clone().shard(index, 3).count()).sum::<usize>(),
        expected.len(),
        "{sums:?}"
    );
    let (first, rest) = expected.split_at(expected.len() * 2 / 3);
    assert!(sums.by_ref().take(first.len()).eq(first.iter().cloned()), "{sums:?}");
    assert_eq!(sums.clone().count(), rest.len(), "{sums:?}");
    let later = sums.split_off();
    assert!(sums.chain(later.into_iter().flatten()).eq(rest.iter().cloned()));
}

/// Families of up to about `2^bits` solutions, so that the larger ones grow every aid.
fn random_sums(seed: u64, bits: usize) {
    let rng = &mut StdRng::seed_from_u64(seed);
    let (least, most, unit) =
        [(-3, 3, 1), (0, 40, 6), (-900, 2000, 1), (1, 1 << 40, 1), (-1, 1, i64::MAX)]
            [seed as usize / 9 % 5];
    let pool = (0..2 * bits).map(|_| rng.random_range(least..=most) * unit).collect_vec();
    let (some, k) =
        (|n: usize| pool[..n].iter().copied(), bits / 3 + usize::from(rng.random_bool(0.3)));
    let sum =
        (0..k.min(bits)).fold(0i64, |sum, _| sum.saturating_add(pool[rng.random_range(0..bits)]));
    let target = match rng.random_range(0..6) {
        0 => (Bound::Excluded(sum), Bound::Included(sum.saturating_add(most / 4))),
        1 => (Bound::Unbounded, Bound::Excluded(sum / 2)),
        2 => (Bound::Included(sum), Bound::Unbounded),
        _ => (Bound::Included(sum), Bound::Included(sum)),
    };
    let skip = if rng.random_bool(0.2) { 5 } else { 0 };
    macro_rules! check {
        ($family:expr) => {
            agrees(
                $family.range(skip..).with_sum(|&value| value, target),
                lists($family.range(skip..)),
                target,
            )
        };
    }
    match seed % 9 {
        0 => check!(Subsets::new(some(bits))),
        1 => check!(Subsets::msb_first(some(bits))),
        2 => check!(Subsets::lexicographic(some(bits))),
        3 => check!(Subsets::by_size(some(bits), (seed as usize / 9 % 2 * k)..)),
        4 => check!(Combinations::new(some(2 * bits), k)),
        5 => check!(Combinations::with_replacement(some(bits * 3 / 2), k)),
        6 => check!(Combinations::distinct(
            some(bits).chain(some(bits / 2)).chain(some(3.min(bits))),
            k + 1
        )),
        7 => check!(Tuples::product(pool.chunks(5).take(k + 1).map(<[i64]>::to_vec))),
        _ => check!(Tuples::by_len(some(bits.min(7)), 1..=k)),
    }
}

#[test]
fn small_random_sums_on_every_order() {
    (0..450).for_each(|seed| random_sums(seed, seed as usize / 45 % 8));
}

#[test]
fn larger_random_sums_on_every_order() {
    let rounds = if cfg!(debug_assertions) { 1 } else { 7 };
    (0..45 * rounds).for_each(|seed| random_sums(seed, 11 + seed as usize / 45 % 7));
}

/// Large enough for the indexes to be used in full, and for each order to take its own way.
#[test]
fn the_orders_agree_on_a_pool_too_large_to_go_through() {
    let rng = &mut StdRng::seed_from_u64(2027);
    let pool = (0..28).map(|_| rng.random_range(-500_000..=500_000i64)).collect_vec();
    let (value, target) = (|&position: &usize| pool[position], pool.iter().step_by(3).sum::<i64>());
    let found = lists(Subsets::new(0..28).with_sum(value, target));
    let halves = [0..14, 14..28]
        .map(|half| half.powerset().map(|set| set.iter().map(value).sum::<i64>()).counts());
    let pairs =
        halves[0].iter().map(|(sum, ways)| ways * halves[1].get(&(target - sum)).unwrap_or(&0));
    assert!(found.len() == pairs.sum::<usize>() && found.iter().all_unique());
    assert!(found.iter().all(|set| set.iter().map(value).sum::<i64>() == target));

    let lexicographic = found.into_iter().sorted().collect_vec();
    assert_eq!(lists(Subsets::lexicographic(0..28).with_sum(value, target)), lexicographic);
    let by_size = lexicographic.into_iter().sorted_by_key(Vec::len);
    assert!(Subsets::by_size(0..28, ..).with_sum(value, target).eq(by_size));
}

#[test]
fn sums_conform() {
    let pool = [3, -1, 4, 1, -5, 9, 2, 0, 5];
    let matching = |all: Vec<Vec<i64>>| {
        all.into_iter().filter(|list| list.iter().sum::<i64>() == 7).collect_vec()
    };
    let by_size = matching(pool.into_iter().powerset().collect());
    search(Subsets::by_size(pool, ..).with_sum(|&value| value, 7), by_size.clone());
    counted(Subsets::by_size(pool, ..).with_sum(|&value| value, 7).counted().unwrap(), by_size);
    search(Subsets::new(pool).with_sum(|&value| value, 7), matching(lists(Subsets::new(pool))));
    counted(
        Subsets::new(pool).with_sum(|&value| value, 7).counted().unwrap(),
        matching(lists(Subsets::new(pool))),
    );
    search(
        Subsets::lexicographic(pool).with_sum(|&value| value, 7),
        matching(lists(Subsets::lexicographic(pool))),
    );
}

#[test]
fn counts_need_no_enumeration() {
    // OEIS A063865.
    let halves = || Subsets::new(1..=40).with_sum(|&number| number, 410);
    assert_eq!(halves().checked_partial_count(0, 1), Some(5_830_034_720));
    assert_eq!((0..3).map(|index| halves().partial_count(index, 3)).sum::<u128>(), 5_830_034_720);
    assert_eq!(Combinations::new(1..=49, 6).with_sum(|&ball| ball, 150).count(), 165_772);
    assert_eq!(Subsets::new(0..200).with_sum(|_| 0, 0).checked_partial_count(0, 1), None);
    // Few sums, however far apart: C(40, 20) times C(40, 3).
    let far_apart = Subsets::new([1, 1 << 50].repeat(40)).with_sum(|&value| value, 20 + (3 << 50));
    assert_eq!(far_apart.partial_count(0, 1), 137_846_528_820 * 9880);
}

#[test]
fn a_sum_resumes_only_with_the_same_values_and_target() {
    let checkpoint = Subsets::new(1..9).with_sum(|&value| value, 9).checkpoint();
    assert!(Subsets::new(1..9).with_sum(|&value| value, 10).resume(&checkpoint).is_err());
    assert!(Subsets::new(2..10).with_sum(|&value| value, 9).resume(&checkpoint).is_err());
}
