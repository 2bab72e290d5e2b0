//! The kinds of fault that other libraries have had, each tried on every family where it can occur.

use crate::oracles::{lists, panic_of};
use itertools::Itertools;
use lazycomb::*;
use std::fmt::Debug;

const NOTHING: [u8; 0] = [];

#[test]
fn empty_cases_have_one_empty_solution() {
    macro_rules! each_has_one {
        ($($family:expr),* $(,)?) => {$(
            assert_eq!($family.map(|solution| solution.len()).collect_vec(), [0]);
            assert_eq!(($family.total(), $family.rev().count(), $family.rank(&[])), (Some(1), 1, Some(0)));
        )*};
    }
    each_has_one!(
        Subsets::new(NOTHING),
        Subsets::msb_first(NOTHING),
        Subsets::lexicographic(NOTHING),
        Subsets::by_size(NOTHING, ..),
        Permutations::new(NOTHING),
        Permutations::of_len(0..3, 0),
        Permutations::distinct(NOTHING),
        Permutations::arrays::<0>(0..3),
        Combinations::new(NOTHING, 0),
        Combinations::with_replacement(NOTHING, 0),
        Combinations::distinct(NOTHING, 0),
        Combinations::arrays::<0>(NOTHING),
        Tuples::new(NOTHING, 0),
        Tuples::product([NOTHING; 0]),
        Tuples::arrays::<0>(NOTHING),
        Derangements::new(NOTHING),
        Partitions::new(0),
        Partitions::new(0).part_sizes(5..).distinct(),
        Compositions::new(0, 0),
    );
    assert_eq!(Subsets::bitsets(0).map(|set| set.len()).collect_vec(), [0]);
    assert_eq!(SetPartitions::new(NOTHING).map(|p| p.blocks().len()).collect_vec(), [0]);
    assert_eq!(
        SetPartitions::new(NOTHING).block_sizes(2).map(|p| p.blocks().len()).collect_vec(),
        [0]
    );
    assert_eq!(lists(QueensAndRooks::new(0, 0)), [[0; 0]]);
}

#[test]
fn a_huge_k_gives_nothing_at_once() {
    macro_rules! each_has_none {
        ($($family:expr),* $(,)?) => {$(
            assert!($family.next().is_none() && $family.next_back().is_none() && $family.unrank(5000).is_none());
            assert_eq!(($family.total(), $family.count(), $family.big_total()), (Some(0), 0, BigUint::ZERO));
        )*};
    }
    let k = usize::MAX;
    each_has_none!(
        Combinations::new(0..3, k),
        Combinations::distinct(0..3, k),
        Combinations::with_replacement(NOTHING, k),
        Permutations::of_len(0..3, k),
        Subsets::by_size(0..3, k),
        Subsets::by_size(0..3, k..k),
        Tuples::new(NOTHING, k),
        Tuples::product((0..200).rev().map(|len| 0..len)),
        Derangements::new([1]),
        Partitions::new(5).parts(k),
        Partitions::new(5).part_sizes(k),
        Partitions::new(1_000_000).distinct().parts(5000),
        Compositions::new(5, k),
        Compositions::new(5, 0),
        Compositions::new(5, 2).part_sizes(k),
        SetPartitions::new(0..3).blocks(k),
    );
    assert_eq!(SetPartitions::new(0..3).block_sizes(k).next(), None);
}

#[test]
fn small_answers_do_not_overflow_on_the_way() {
    assert_eq!(Combinations::new(0..23, 2).count(), 253);
    assert_eq!(Combinations::new(0..200, 198).count(), 19900);
    assert_eq!(Combinations::with_replacement(0..3, 198).count(), 19900);
    assert_eq!(Combinations::distinct(0..200, 198).count(), 19900);
    assert_eq!(Subsets::by_size(0..200, 198..).count(), 19900 + 200 + 1);
    assert_eq!(Permutations::of_len(0..200, 2).count(), 2 * 19900);
    assert_eq!(Permutations::distinct((0..200).map(|i| i < 2)).count(), 19900);
    assert_eq!(Compositions::new(201, 199).count(), 19900);
    assert_eq!(Compositions::new(198, 200).part_sizes(0..=1).count(), 19900);
    assert_eq!(SetPartitions::new(0..200).blocks(199).count(), 19900);
    assert_eq!(SetPartitions::new(0..200).blocks(199).block_sizes(..3).total(), Some(19900));
    assert_eq!(Partitions::new(100_000).parts(99_990).count(), 42);
    assert_eq!(Tuples::new([0], 100_000).count(), 1);
}

#[test]
fn restricted_counts_do_not_enumerate() {
    assert_eq!(Partitions::new(50).parts(10..).count(), 158414);
    assert_eq!(Compositions::new(200, 5).part_sizes(0..).count(), 70058751);
    assert_eq!(Permutations::of_len(0..5, 2).count(), 20);
    // OEIS A070177, A000009 and A000110.
    assert_eq!(Partitions::new(100).total(), Some(190569292));
    assert_eq!(Partitions::new(1000).total(), Some(24061467864032622473692149727991));
    assert_eq!(Partitions::new(100).distinct().total(), Some(444793));
    assert!(
        (0..9).map(|n| SetPartitions::new(0..n).count()).eq([1, 1, 2, 5, 15, 52, 203, 877, 4140])
    );
    assert_eq!(SetPartitions::new(0..25).total(), Some(4638590332229999353));
    assert_eq!(SetPartitions::new(0..25).block_sizes(..).total(), Some(4638590332229999353));
}

#[test]
fn restrictions_prune() {
    let abc = || SetPartitions::new("abc".chars());
    assert_eq!(
        [abc().block_sizes(..=2), abc().block_sizes(2..)].map(|stream| stream.collect_vec().len()),
        [4, 1]
    );
    assert_eq!(SetPartitions::new(0..100).block_sizes(51..).collect_vec().len(), 1);
    assert_eq!(SetPartitions::new(0..101).block_sizes(2).next(), None);
    assert_eq!(SetPartitions::new(0..100).blocks(100).collect_vec().len(), 1);
    assert_eq!(lists(Partitions::new(10_000).part_sizes(5000..)), [vec![5000, 5000], vec![10_000]]);
    assert_eq!(lists(Partitions::new(5050).parts(100).distinct()), [(1..=100).collect_vec()]);
    assert_eq!(
        lists(Partitions::new(9999).parts(1000).part_sizes(..=10)),
        [[&[9], &[10; 999][..]].concat()]
    );
    assert_eq!(lists(Compositions::new(600, 100).part_sizes(1..=6)), [[6; 100]]);
    assert_eq!(lists(Partitions::new(6).parts(2)), [[1, 5], [2, 4], [3, 3]]);
}

#[test]
fn an_empty_family_of_any_size_has_no_ranks() {
    fn check<S: CountedSource>(mut family: Stream<S>) {
        assert_eq!(family.total(), Some(0));
        assert!([1 << 63, u64::MAX].iter().all(|&rank| family.unrank(rank.into()).is_none()));
        assert!(family.clone().nth(usize::MAX).is_none() && family.nth_back(usize::MAX).is_none());
    }
    check(Compositions::new(limits::MAX_SUM, usize::MAX).part_sizes(0..=0));
    check(Compositions::new(limits::MAX_SUM, usize::MAX));
    check(Combinations::new(0..3, usize::MAX));
    check(Combinations::distinct(0..3, usize::MAX));
    check(Combinations::with_replacement(0..0, usize::MAX));
    check(Permutations::of_len(0..3, usize::MAX));
    check(Permutations::distinct_of_len(0..3, usize::MAX));
    check(Tuples::new(0..0, usize::MAX));
    check(Partitions::new(3).parts(usize::MAX));
    check(SetPartitions::new(0..3).blocks(usize::MAX));
}

#[test]
fn repeated_input() {
    assert_eq!(lists(Permutations::distinct([2, 1, 1])), [[1, 1, 2], [1, 2, 1], [2, 1, 1]]);
    assert_eq!(Permutations::distinct(*b"UDAYPUR").rank(b"UDAYPUR"), Some(1579));
}

#[test]
fn what_is_not_a_solution_has_no_rank() {
    let candidates = (0..5).flat_map(|len| crate::oracles::tuples(5, len)).collect_vec();
    macro_rules! each_ranks_only_its_own {
        ($($family:expr),* $(,)?) => {$(
            let (family, solutions) = ($family, lists($family));
            for candidate in &candidates {
                let rank = solutions.iter().position(|solution| solution == candidate).map(|rank| rank as u128);
                assert_eq!(family.rank(candidate), rank, "{family:?} {candidate:?}");
            }
            assert_eq!(family.rank(&[usize::MAX]), None);
        )*};
    }
    each_ranks_only_its_own!(
        Subsets::new(0..4),
        Subsets::msb_first(0..4),
        Subsets::lexicographic(0..4),
        Subsets::by_size(0..4, 1..3),
        Permutations::of_len(0..4, 3),
        Permutations::distinct([0, 1, 1]),
        Derangements::new(0..4),
        Derangements::new([0, 0, 1, 1]),
        Combinations::new(0..4, 2),
        Combinations::with_replacement(0..3, 3),
        Combinations::distinct([0, 1, 1, 2], 3),
        Tuples::product([0..2, 1..4]),
        Partitions::new(4),
        Partitions::new(7).parts(2..4).distinct(),
        Compositions::new(5, 3),
    );
    let foreign = SetPartitions::new([1, 0, 2]).next().unwrap();
    assert_eq!(SetPartitions::new(0..3).rank(&foreign), None);
    assert_eq!(SetPartitions::new([1, 0, 2]).blocks(2).rank(&foreign), None);
    assert_eq!(Subsets::bitsets(3).rank(&FixedBitSet::with_capacity(4)), None);
}

/// The calls that must work without the size of the family.
fn is_cheap_near_the_start<S: RankedSource<Item: PartialEq>>(family: Stream<S>) {
    assert_eq!((family.total(), family.remaining()), (None, None), "{family:?}");
    assert!(panic_of(|| family.clone().count()).contains("overflows"));
    let mut walking = family.clone();
    (0..5000).for_each(|_| _ = walking.next_slice());
    assert!(walking.next() == family.unrank(5000), "{family:?}");
    for rank in [1, 5000, 1 << 30] {
        let item = family.clone().nth(rank).unwrap();
        assert_eq!(family.rank(S::view(&item)), Some(rank as u128), "{family:?}");
    }
    assert_eq!(family.clone().range(10..10_000).count(), 9990);
    assert!(family.clone().range(..10_000).next_back() == family.unrank(9999));
    let (last, before) = (walking.next_back().unwrap(), walking.next_back().unwrap());
    assert!(last != before && family.clone().last().unwrap() == last);
    assert!(walking.fraction_done() < 1e-9);
    assert!(
        family.clone().resume(&walking.checkpoint()).unwrap().next_back() == walking.next_back()
    );
}

#[test]
fn a_small_rank_in_a_huge_family() {
    assert_eq!(Permutations::new(0..100).unrank(1).unwrap()[97..], [97, 99, 98]);
    is_cheap_near_the_start(Subsets::new(0..3_000_000));
    is_cheap_near_the_start(Subsets::bitsets(3_000_000));
    is_cheap_near_the_start(Subsets::lexicographic(0..6000));
    is_cheap_near_the_start(Subsets::by_size(0..3_000_000, ..));
    is_cheap_near_the_start(Permutations::new(0..150_000));
    is_cheap_near_the_start(Permutations::distinct((0..20_000).map(|i| i / 2)));
    is_cheap_near_the_start(Derangements::new(0..2001));
    is_cheap_near_the_start(Combinations::new(0..20_000, 10_000));
    is_cheap_near_the_start(Combinations::with_replacement(0..10_000, 10_000));
    is_cheap_near_the_start(Combinations::distinct((0..20_000).map(|i| i / 2), 10_000));
    is_cheap_near_the_start(Tuples::new(0..1000, 250_000));
    is_cheap_near_the_start(Partitions::new(100_000));
    is_cheap_near_the_start(Compositions::new(100_000, 10_000));
    is_cheap_near_the_start(Compositions::new(1805, 794).part_sizes(..=248));
    is_cheap_near_the_start(Compositions::new(3500, 1000).part_sizes(1..=6));
    is_cheap_near_the_start(SetPartitions::new(0..20_000));
}

/// Jumps from both ends, ranks and shards agree with each other and with single steps.
fn works_past_u128<S: RankedSource<Item: PartialEq + Debug>>(family: Stream<S>) {
    let total = family.big_total();
    assert!(total.bits() > 128 && family.big_unrank(&total).is_none());
    for rank in [&total / 7u8, &total / 2u8, &total - 2u8, u128::MAX.into()] {
        let mut stream = family.clone().big_range(rank.clone()..);
        let item = stream.next().unwrap();
        assert_eq!(family.big_rank(S::view(&item)).as_ref(), Some(&rank), "{family:?}");
        assert_eq!(family.rank(S::view(&item)), u128::try_from(&rank).ok(), "{family:?}");
        assert_eq!(stream.next(), family.big_unrank(&(rank + 1u8)), "{family:?}");
    }
    assert_eq!(
        family.clone().nth_back(usize::MAX),
        family.big_unrank(&(&total - usize::MAX - 1u8))
    );
    let mut shard = family.clone().shard(1, 3);
    assert_eq!(
        (shard.next(), shard.next_back()),
        (family.big_unrank(&(&total / 3u8)), family.big_unrank(&(&total * 2u8 / 3u8 - 1u8)))
    );
    assert_eq!(family.clone().big_range(&total - 5u8..).count(), 5);
}

#[test]
fn big_ranks() {
    works_past_u128(Subsets::new(0..200));
    works_past_u128(Subsets::msb_first(0..200));
    works_past_u128(Subsets::lexicographic(0..200));
    works_past_u128(Subsets::by_size(0..200, 10..190));
    works_past_u128(Subsets::bitsets(200));
    works_past_u128(Permutations::new(0..100));
    works_past_u128(Permutations::of_len(0..100, 50));
    works_past_u128(Permutations::distinct((0..100).map(|i| i % 9)));
    works_past_u128(Derangements::new(0..100));
    works_past_u128(Combinations::new(0..300, 100));
    works_past_u128(Combinations::with_replacement(0..100, 100));
    works_past_u128(Combinations::distinct((0..400).map(|i| i / 3), 200));
    works_past_u128(Tuples::product((1..60).map(|len| 0..len)));
    works_past_u128(Partitions::new(1500));
    works_past_u128(Compositions::new(1000, 50));
    works_past_u128(Compositions::new(1_000_000, 20).part_sizes(..100_000));
    works_past_u128(Compositions::new(350, 100).part_sizes(1..=6));
    works_past_u128(Compositions::new(242, 59).part_sizes(1..=12));
    works_past_u128(SetPartitions::new(0..60));
    works_past_u128(SetPartitions::new(0..80).blocks(5..9));
}

/// `family(n)` is the last that fits each type.
fn last_to_fit<S: CountedSource>(
    family: impl Fn(usize) -> Stream<S>,
    in_u64: usize,
    in_u128: usize,
) {
    let fits_u64 = |n| u64::try_from(family(n).total().unwrap()).is_ok();
    assert!(fits_u64(in_u64) && !fits_u64(in_u64 + 1));
    assert!(panic_of(|| family(in_u64 + 1).count()).contains("overflows"));
    assert_eq!(family(in_u128).total().map(BigUint::from), Some(family(in_u128).big_total()));
    assert_eq!(
        (family(in_u128 + 1).total(), family(in_u128 + 1).big_total().bits() > 128),
        (None, true)
    );
}

#[test]
fn counts_never_wrap() {
    last_to_fit(|n| Subsets::new(0..n), 63, 127);
    last_to_fit(|n| Subsets::by_size(0..n, ..), 63, 127);
    last_to_fit(|n| Subsets::lexicographic(0..n), 63, 127);
    last_to_fit(|n| Tuples::new(0..2, n), 63, 127);
    last_to_fit(|n| Permutations::new(0..n), 20, 34);
    last_to_fit(|n| Permutations::distinct(0..n), 20, 34);
    last_to_fit(|n| Derangements::new(0..n), 20, 34);
    last_to_fit(|n| Combinations::new(0..n, n / 2), 67, 131);
    last_to_fit(|n| Combinations::distinct(0..n, n / 2), 67, 131);
    last_to_fit(|n| Compositions::new(n + 1, n / 2 + 1), 67, 131);
    last_to_fit(|n| SetPartitions::new(0..n), 25, 42);
    last_to_fit(Partitions::new, 416, 1458);
    assert_eq!(
        [42, 43].map(|n| SetPartitions::new(0..n).block_sizes(..).total().is_some()),
        [true, false]
    );
    assert_eq!(
        SetPartitions::new(0..90).block_sizes(..).big_total(),
        SetPartitions::new(0..90).big_total()
    );
    assert_eq!(Subsets::new(0..64).total(), Some(1 << 64));
    assert_eq!(Subsets::new(0..128).range(1..).remaining(), Some(u128::MAX));
    assert!(panic_of(|| Subsets::flips(65).count()).contains("overflows"));
    assert!(panic_of(|| Permutations::swaps(40).count()).contains("overflows"));
}

#[test]
fn a_few_large_parts_need_no_large_table() {
    for family in [
        Partitions::new(100_000).part_sizes(40_000..),
        Partitions::new(1_000_000).part_sizes(333_333..).distinct(),
        Partitions::new(30_000).parts(3).part_sizes(..10_200),
        Partitions::new(9000).parts(2..=4).part_sizes(2220..=3100).distinct(),
    ] {
        let all = lists(family.clone());
        assert_eq!(family.total(), Some(all.len() as u128), "{family:?}");
        for rank in [1, all.len() / 2, all.len() - 1] {
            assert_eq!(family.clone().nth(rank).unwrap(), all[rank]);
            assert_eq!(family.rank(&all[rank]), Some(rank as u128));
        }
    }
}

#[test]
fn a_walk_stands_in_for_a_table_that_would_be_refused() {
    let family = || Partitions::new(1_000_000).parts(1000).part_sizes(..2000);
    let mut stream = family();
    (0..5000).for_each(|_| _ = stream.next_slice());
    assert_eq!(stream.fraction_done(), 0.0);
    assert_eq!(family().resume(&stream.checkpoint()).unwrap().next(), stream.next());
    assert_eq!(family().range(2..6000).count(), 5998);
}
