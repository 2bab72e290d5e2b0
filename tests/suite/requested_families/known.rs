//! Published counts, inputs far too large to list, and inputs that are refused.

use crate::oracles::{lists, panic_of};
use itertools::Itertools;
use lazycomb::*;
use std::iter::repeat_n;

/// Counts by walking, which no formula can shorten.
pub fn walked<S: Source>(stream: Stream<S>) -> u128 {
    let mut count = 0;
    stream.visit(|_| count += 1);
    count
}

#[test]
fn counts_by_hand_and_by_formula() {
    let teams = |sizes: &[usize]| SetPartitions::with_sizes(0..sizes.iter().sum(), sizes.to_vec());
    // n! over the factorials of the sizes, and of how often each occurs.
    assert_eq!((walked(teams(&[2, 3, 3, 4])), walked(teams(&[1, 1, 2]))), (138_600, 6));
    assert_eq!((teams(&[4; 4]).total(), teams(&[2; 7]).total()), (Some(2_627_625), Some(135_135)));
    // The factorisations of 60: OEIS A001055.
    assert_eq!(SetPartitions::distinct([1, 1, 2, 3]).count(), 11);
    assert_eq!(Permutations::distinct_of_len("mississippi".chars(), 3).total(), Some(53));
    assert_eq!(Derangements::distinct("ppqq".chars()).total(), Some(1));
    assert_eq!(Derangements::distinct((1..=10).chain([0; 10])).total(), Some(3_628_800));
}

#[test]
fn published_counts() {
    // Project Euler's problem 31.
    let change = Partitions::new(200).parts_from([1, 2, 5, 10, 20, 50, 100, 200]);
    assert_eq!((change.total(), walked(change)), (Some(73_682), 73_682));
    // OEIS A000031, A001037 and A000029.
    assert_eq!((Necklaces::new(0..2, 5).count(), walked(Necklaces::new(0..2, 24))), (8, 699_252));
    assert_eq!(Necklaces::new(0..2, 24).aperiodic().total(), Some(698_870));
    assert_eq!(Necklaces::new(0..2, 6).reversible().count(), 13);
    let bracelets = Necklaces::of("aaaabbbbcccc".chars()).reversible();
    assert_eq!((bracelets.total(), walked(bracelets)), (Some(1493), 1493));
    // A000459: derangements of five pairs.
    assert_eq!(Derangements::distinct((0..10).map(|card| card / 2)).total(), Some(13_756));
    // A020555: partitions of five pairs.
    assert_eq!(SetPartitions::distinct((0..10).map(|card| card / 2)).count(), 10_457);
}

#[test]
fn counts_past_128_bits() {
    let (mut fibonacci, mut next) = (BigUint::from(1u8), BigUint::from(1u8));
    (0..500).for_each(|_| (fibonacci, next) = (next.clone(), &fibonacci + &next));
    let stairs = Compositions::any_len(500).part_sizes(..=2);
    assert_eq!((stairs.total(), stairs.big_total()), (None, fibonacci));
    assert_eq!(
        Splits::new(0..500).block_sizes(..500).big_total(),
        (BigUint::from(1u8) << 499) - 1u8
    );
    let in_lens = |lens: std::ops::Range<usize>| {
        Compositions::any_len(500).part_sizes(2..6).parts(lens).big_total()
    };
    assert_eq!(in_lens(0..150) + in_lens(150..999), in_lens(0..999));
    let odd_factorial = (1..200u8).step_by(2).map(BigUint::from).product();
    assert_eq!(SetPartitions::with_sizes(0..200, [2; 100]).big_total(), odd_factorial);
    assert_eq!(Derangements::distinct(0..60).big_total(), Derangements::new(0..60).big_total());
    assert_eq!(
        Permutations::distinct_of_len(0..60, 40).big_total(),
        Permutations::of_len(0..60, 40).big_total()
    );
    assert_eq!(
        Necklaces::of(0..61).reversible().big_total() * 2u8,
        Permutations::new(0..60).big_total()
    );

    fn round_trip<S: RankedSource>(family: Stream<S>) {
        let rank = family.big_total() * 5u8 / 7u8;
        assert_eq!(family.big_rank(S::view(&family.big_unrank(&rank).unwrap())), Some(rank));
    }
    round_trip(stairs);
    round_trip(SetPartitions::with_sizes(0..210, 1..=20));
    round_trip(Derangements::distinct((0..52).map(|card| card / 4)));
    round_trip(Permutations::distinct_of_len((0..104).map(|card| card / 4), 50));
}

#[test]
fn vast_families_start_at_once() {
    const N: usize = 20_000;
    fn starts<S: Source>(mut family: Stream<S>) {
        assert_eq!(family.by_ref().take(3).collect_vec().len(), 3);
        assert!(family.nth(50).is_some());
    }
    starts(SetPartitions::with_sizes(0..N, repeat_n(2, N / 2)));
    starts(SetPartitions::distinct((0..N).map(|i| i % 7)).blocks(3));
    starts(SetPartitions::distinct((0..N).map(|i| i / 2)).blocks(N - 2..));
    starts(Splits::new(0..N).block_sizes(3..9));
    starts(Permutations::distinct_of_len((0..N).map(|i| i / 3), N / 2));
    starts(Derangements::distinct((0..N / 2).chain(repeat_n(N, N / 2))));
    starts(Derangements::distinct(repeat_n(N, N / 2).chain(0..N / 2)));
    starts(Compositions::any_len(N));
    starts(Partitions::new(N + 1).parts_from([2, 4, 6, 8, 1001]));
    starts(Necklaces::new(0..3, N).reversible().aperiodic());
    starts(Necklaces::of((0..N).map(|i| i % 3)).reversible());

    let pairings = SetPartitions::with_sizes(0..2000, [2; 1000]);
    assert_eq!(pairings.rank(&pairings.unrank(1 << 100).unwrap()), Some(1 << 100));
    assert_eq!(pairings.rank(&pairings.clone().nth_back(1 << 30).unwrap()), None);
    assert_eq!(Partitions::new(N + 1).parts_from([2, 4, 6, 8]).next(), None);
    assert_eq!(Derangements::distinct((0..N).map(|i| i % 2)).total(), Some(1));
    let mut necklaces = Necklaces::new(0..2, 61);
    necklaces.nth(9);
    assert_eq!(necklaces.checked_partial_count(0, 1), Some(((1 << 61) - 2) / 61 + 2 - 10));
}

#[test]
fn necklaces_are_counted_in_shards_and_parts() {
    for (kinds, len, is_aperiodic) in itertools::iproduct!(1..4, [6, 10, 11], [false, true]) {
        let all = Necklaces::new(0..kinds, len);
        let mut shard = if is_aperiodic { all.aperiodic() } else { all }.shard(1, 2);
        assert_eq!(shard.clone().count() as u128, walked(shard.clone()));
        shard.nth(20);
        assert_eq!(shard.clone().count() as u128, walked(shard));
    }
    let shards = (0..3).map(|index| Necklaces::new(0..2, 61).shard(index, 3).partial_count(0, 1));
    assert_eq!(shards.sum::<u128>(), ((1 << 61) - 2) / 61 + 2);
    let tables = Necklaces::of(0..25).reversible();
    let parts = (0..7).map(|index| tables.partial_count(index, 7));
    assert_eq!(parts.sum::<u128>(), (3..25).product());
}

#[test]
fn builders_narrow_each_other_in_any_order() {
    let (odd, small) = ([1, 3, 5, 7, 9], [9, 2, 3, 5, 7, 0, 3]);
    let first =
        Partitions::new(24).parts_from(odd).parts_from(small).part_sizes(..9).parts(5..).parts(..7);
    let last = Partitions::new(24).parts(5..7).part_sizes(..9).parts_from([3, 5, 7, 9]);
    assert_eq!(lists(first), [[3, 3, 3, 3, 5, 7], [3, 3, 3, 5, 5, 5]]);
    assert_eq!(last.count(), 2);
    assert_eq!(Splits::new(0..6).blocks(2..).block_sizes(0..5).blocks(..3).count(), 3);
    assert_eq!(Compositions::any_len(2).part_sizes(..2).parts(3).part_sizes(0..).count(), 3);
}

#[test]
fn what_is_no_solution_has_no_rank() {
    let teams = SetPartitions::with_sizes(0..4, [2, 2]);
    for blocks in
        [vec![vec![0], vec![1, 2, 3]], vec![vec![2, 3], vec![0, 1]], vec![vec![0, 1], vec![2, 2]]]
    {
        assert_eq!(teams.rank(&blocks.clone().try_into().unwrap()), None);
        assert_eq!(Splits::new(0..4).block_sizes(2).rank(&blocks.try_into().unwrap()), None);
    }
    assert_eq!(Split::try_from(vec![vec![1], vec![]]), Err(EmptyBlock));
    assert_eq!(Derangements::distinct([1, 1, 2, 3]).rank(&[2, 1, 3, 1]), None);
    assert_eq!(Partitions::new(6).parts_from([1, 2]).rank(&[3, 3]), None);
}

#[test]
fn bad_input_is_refused_by_its_cause() {
    let teams =
        |sizes: &[usize]| panic_of(|| SetPartitions::with_sizes(0..5, sizes.iter().copied()));
    assert_eq!(teams(&[2, 2]), "sizes add up to 4, but the pool has 5 elements");
    assert_eq!(teams(&[2, usize::MAX]), "sizes add up to more than the pool's 5 elements");
    assert_eq!(teams(&[5, 0]), "sizes must be positive, and one is 0");
    assert!(
        panic_of(|| Compositions::any_len(3).part_sizes(0..).next()).contains("greatest length")
    );
    let over = limits::MAX_LEN + 1;
    assert!(panic_of(|| Compositions::any_len(over)).starts_with("n is"));
    assert!(panic_of(|| Necklaces::new(0..2, over)).starts_with("len is"));
    assert!(panic_of(|| Tuples::endless(0.., over)).starts_with("len is"));
    assert!(
        panic_of(|| Partitions::new(1 << 24).parts_from([1, 99]).parts(..1 << 20).next())
            .contains("limit")
    );
    for message in [
        panic_of(|| Necklaces::new(0..2, 9).shard(0, 2).reversible()),
        panic_of(|| Necklaces::new(0..2, 9).shard(0, 2).aperiodic()),
        panic_of(|| SetPartitions::distinct(0..5).shard(0, 2).blocks(2)),
        panic_of(|| Splits::new(0..5).range(1..).blocks(2)),
        panic_of(|| Splits::new(0..5).range(1..).block_sizes(2)),
        panic_of(|| Compositions::any_len(5).range(1..).parts(2)),
        panic_of(|| Compositions::any_len(5).range(1..).part_sizes(2)),
        panic_of(|| Partitions::new(5).range(1..).parts_from([1])),
        panic_of(|| Partitions::new(5).parts_from([1, 2]).range(1..).distinct()),
    ] {
        assert!(message.contains("whose effect it would lose"), "{message}");
    }
}
