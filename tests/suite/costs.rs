//! Easy requests stay cheap at any size.
//!
//! These would run for hours, or be refused, if a shortcut were lost. Timings are in the benchmarks.

use crate::oracles::partitions;
use itertools::{Itertools, iproduct};
use lazycomb::*;

#[test]
fn partition_numbers_need_no_table() {
    // OEIS A000041 and A000009.
    assert_eq!(Partitions::new(1000).big_total().to_string(), "24061467864032622473692149727991");
    assert_eq!(Partitions::new(1000).distinct().total(), Some(8_635_565_795_744_155_161_506));
    let total = Partitions::new(10_000).big_total().to_string();
    assert!(total.len() == 107 && total.starts_with("3616725132563629398"), "{total}");
    // With so many parts, all that is free is a partition of 1000.
    assert_eq!(
        Partitions::new(1_000_000).parts(999_000).big_total(),
        Partitions::new(1000).big_total()
    );
}

#[test]
fn totals_by_recurrence_agree_with_the_table() {
    let families = [
        Partitions::new(150).part_sizes(3..),
        Partitions::new(150).part_sizes(2..=120),
        Partitions::new(150).part_sizes(2..=120).distinct(),
        Partitions::new(150).part_sizes(5..=11),
        Partitions::new(150).part_sizes(2..=30),
        Partitions::new(150).part_sizes(..=29).distinct(),
        Partitions::new(150).parts(20..),
        Partitions::new(150).parts(5..=70),
        Partitions::new(150).parts(12).part_sizes(2..=20),
        Partitions::new(150).parts(8..=11).part_sizes(..=25).distinct(),
        Partitions::new(150).parts(9).part_sizes(2..).distinct(),
    ];
    for family in families {
        // `total` builds a table that is so small.
        assert_eq!(family.big_total(), family.total().unwrap().into(), "{family:?}");
    }
}

#[test]
fn up_to_three_parts_have_a_formula() {
    for (n, parts, min, max) in iproduct!(0..14, 0..4, 1..4, [2, 5, 13]) {
        let family = Partitions::new(n).parts(..=parts).part_sizes(min..=max);
        let all = partitions(n, ..=parts, min..=max, false);
        assert_eq!(family.total(), Some(all.len() as u128));
        assert!(all.iter().zip(0..).all(|(parts, rank)| family.rank(parts) == Some(rank)));
    }
    let pairs = Partitions::new(30_000_000).parts(2);
    assert_eq!(pairs.rank(&[2, 29_999_998]), Some(1));
    assert_eq!(pairs.unrank(9_999_999).unwrap(), [10_000_000, 20_000_000]);
    // The integer nearest to n² / 12.
    assert_eq!(Partitions::new(30_000_000).parts(3).total(), Some(75_000_000_000_000));
}

#[test]
fn set_partitions_in_few_blocks_have_a_formula() {
    let halves = SetPartitions::new(0..100_000).blocks(2).big_total();
    assert_eq!(halves, (BigUint::from(1u8) << 99_999) - 1u8);
    // OEIS A000110.
    let bell = SetPartitions::new(0..1000).big_total().to_string();
    assert!(bell.len() == 1928 && bell.starts_with("298990133568240842148"), "{bell}");
}

#[test]
fn long_sums_agree_with_their_terms() {
    let deranged = |n| Derangements::new(0..n).big_total();
    assert_eq!(deranged(1001), deranged(1000) * 1001u32 - 1u8);
    assert_eq!(deranged(1002), deranged(1001) * 1002u32 + 1u8);
    let subsets: BigUint = (7..=150).map(|k| Combinations::new(0..200, k).big_total()).sum();
    assert_eq!(Subsets::by_size(0..200, 7..=150).big_total(), subsets);
    let orderings: BigUint = (3..=50).map(|k| Permutations::of_len(0..50, k).big_total()).sum();
    assert_eq!(Permutations::by_len(0..50, 3..).big_total(), orderings);
}

#[test]
fn a_jump_from_the_back_does_not_count_the_family() {
    let family = Combinations::new(0..300, 100);
    for skip in [0, 99_999, 4_000_000_000u32] {
        let rank = family.big_total() - 1u8 - skip;
        assert_eq!(family.clone().nth_back(skip as usize), family.big_unrank(&rank));
    }
    assert_eq!(
        Combinations::new(0..1_000_000, 50_000).nth_back(1_000_000_000).unwrap()[0],
        949_998
    );
}

#[test]
fn long_ranks_of_few_among_many_agree_with_their_binomials() {
    let (n, k) = (20_000, 200);
    let family = Combinations::new(0..n, k);
    let ranks = [3u8, 77, 255]
        .map(|share| family.big_total() * share / 255u8 - BigUint::from(share).pow(99));
    for rank in ranks {
        let chosen = family.big_unrank(&rank).unwrap();
        let later = |(place, at)| Combinations::new(at + 1..n, k - place).big_total();
        let after: BigUint = chosen.iter().copied().enumerate().map(later).sum();
        assert_eq!(family.big_total() - after - 1u8, rank);
        assert_eq!(family.big_rank(&chosen), Some(rank));
    }
}

#[test]
fn ranks_near_the_ends_need_no_table() {
    let fives = Partitions::new(30_000_000).parts(5);
    assert_eq!(fives.rank(&[1, 1, 1, 8, 29_999_989]), Some(7));
    let all = Partitions::new(10_000);
    assert_eq!(all.big_rank(&[4999, 5001]), Some(all.big_total() - 3u8));
}

#[test]
fn jumps_in_a_large_box_need_no_table() {
    let all = || Partitions::new(10_000);
    for family in [
        all().parts(..=1000).part_sizes(..=100),
        all().parts(150..=300).part_sizes(5..=200),
        all().parts(..=60).part_sizes(..=400).distinct(),
    ] {
        let (mut walked, far) = (family.clone(), 1 << 30);
        let near = (0..=20_000).map(|_| walked.next()).last().unwrap();
        assert_eq!(family.clone().nth(20_000), near);
        let mut jumped = family.clone().skip(far);
        assert_eq!(family.rank(&jumped.next().unwrap()), Some(far as u128));
        assert_eq!(jumped.next(), family.unrank(far as u128 + 1));
    }
}

#[test]
fn many_small_parts_are_counted_by_two_boxes() {
    let small = || Partitions::new(15_854).part_sizes(..=8);
    let [few, many] = [0..2371, 2371..15_855].map(|parts| small().parts(parts).big_total());
    assert_eq!(few + many, small().big_total());
    for (n, parts, max) in itertools::iproduct!([24, 41], [5..=12, 9..=40], [3, 7]) {
        let family = Partitions::new(n).parts(parts).part_sizes(..=max);
        assert_eq!(family.big_total(), family.fold(0u32, |len, _| len + 1).into());
    }
}

#[test]
fn a_box_that_is_nearly_full_is_counted_by_its_empty_cells() {
    // The distinct parts that are left out add up to 100: OEIS A000009.
    let nearly_all = Partitions::new(2000 * 2001 / 2 - 100).part_sizes(..=2000).distinct();
    assert_eq!(nearly_all.big_total(), 444_793u32.into());
}

#[test]
fn ranks_near_the_ends_of_long_solutions() {
    let backwards = (0..300_000).rev().collect_vec();
    assert_eq!(Permutations::new(0..300_000).rank(&backwards), None);
    let family = Permutations::new(0..1000);
    let (early, late) =
        (family.unrank(u128::MAX).unwrap(), family.clone().nth_back(12_345).unwrap());
    assert_eq!(family.rank(&early), Some(u128::MAX));
    assert_eq!(family.big_rank(&late), Some(family.big_total() - 12_346u32));
}

#[test]
fn short_jumps_go_on_from_where_the_stream_stands() {
    let mut fives = Partitions::new(30_000_000).parts(5).step_by(100);
    assert_eq!(fives.next().unwrap(), [1, 1, 1, 1, 29_999_996]);
    assert_eq!(fives.take(10_000).fold(0, |_, parts| parts[3]), 1_000_001);
}

#[test]
fn sized_blocks_are_counted_from_any_position() {
    // 39!!, OEIS A001147.
    let (mut pairings, total) =
        (SetPartitions::new(0..40).block_sizes(2), 319_830_986_772_877_770_815_625);
    pairings.next();
    assert_eq!(pairings.partial_count(0, 1), total - 1);
    assert_eq!((0..3).map(|index| pairings.partial_count(index, 3)).sum::<u128>(), total - 1);
    for (n, blocks, min, max) in iproduct!(0..8, [0..=9, 2..=3, 4..=9], 1..4, 1..5) {
        let mut family = SetPartitions::new(0..n).blocks(blocks).block_sizes(min..=max);
        let total = family.clone().fold(0usize, |total, _| total + 1);
        assert_eq!(family.big_total(), total.into());
        for left in (0..total).rev().take(12) {
            family.next();
            assert_eq!(family.clone().count(), left);
        }
    }
}

#[test]
fn small_parts_need_no_table() {
    let steps = |n| Compositions::any_len(n).part_sizes(1..=3);
    let (family, rank) = (steps(400), steps(400).big_total() / 3u8);
    assert_eq!(family.big_rank(&family.big_unrank(&rank).unwrap()), Some(rank));
    let end = steps(4000).shard(0, 2).next_back().unwrap();
    let start = steps(4000).shard(1, 2).next().unwrap();
    assert!(end < start && start.iter().sum::<usize>() == 4000);
}

#[test]
fn long_solutions_start_and_jump_in_linear_time() {
    const N: usize = 300_000;
    let mut threes = SetPartitions::new(0..N).block_sizes(2..=5).blocks(N / 3);
    assert_eq!(threes.next().unwrap().len(), N / 3);
    assert_eq!(SetPartitions::new(0..20_000).blocks(10_000).nth(1 << 30).unwrap().len(), 10_000);
    let chains = TopologicalOrders::new(N, (2..N).map(|node| (node - 2, node))).unwrap();
    assert!(chains.last().unwrap().into_iter().eq((1..N).step_by(2).chain((0..N).step_by(2))));
}

#[test]
fn many_dice_need_no_table() {
    // A multiset with so many copies of each kind has as many choices, in reverse, and goes by a table.
    for (sum, len, most) in [(700, 300, 5), (900, 300, 5), (183, 59, 11), (455, 293, 52)] {
        let dice = Compositions::new(sum, len).part_sizes(0..=most);
        let hands = Combinations::distinct((0..len * most).map(|card| card / most), sum);
        let (total, rank) = (hands.big_total(), hands.big_total() * 3u8 / 7u8);
        let (throw, hand) =
            (dice.big_unrank(&rank).unwrap(), hands.big_unrank(&(&total - &rank - 1u8)).unwrap());
        assert!(throw.iter().enumerate().flat_map(|(kind, &copies)| vec![kind; copies]).eq(hand));
        assert_eq!((dice.big_total(), dice.big_rank(&throw)), (total, Some(rank)));
    }
}

#[test]
fn a_jump_from_the_back_counts_only_the_last_children() {
    let hands = |k| Combinations::distinct((0..9000).map(|card| card / 3), k);
    let (late, early) = (hands(3000).nth_back(1 << 30).unwrap(), hands(6000).nth(1 << 30).unwrap());
    assert!(late.into_iter().merge(early).eq((0..9000).map(|card| card / 3)));
}

#[test]
fn changes_jump() {
    fn check<I: Iterator<Item = usize> + Clone>(mut changes: I, big_skip: fn(I, &BigUint) -> I) {
        changes.next();
        let all = std::iter::from_fn({
            let mut changes = changes.clone();
            move || changes.next()
        });
        let all = all.collect_vec();
        for skip in 0..all.len() + 3 {
            let (mut jumped, rest) = (changes.clone(), all.get(skip + 1..).unwrap_or_default());
            assert_eq!(jumped.nth(skip), all.get(skip).copied());
            assert_eq!(jumped.size_hint(), (rest.len(), Some(rest.len())));
            assert!(jumped.eq(rest.iter().copied()));
            assert!(big_skip(changes.clone(), &(skip + 1).into()).eq(rest.iter().copied()));
        }
    }
    for n in 0..6 {
        check(Subsets::flips(n), Flips::big_skip);
        check(Permutations::swaps(n), Swaps::big_skip);
    }
    for n in [64, 65, 200] {
        let flips = Subsets::flips(n).big_skip(&((BigUint::from(1u8) << n) - 4u8));
        assert!(flips.clone().count() == 3 && flips.eq([0, 1, 0]));
        // The order ends as it began, in reverse.
        let swaps = Permutations::swaps(n).big_skip(&(Permutations::new(0..n).big_total() - 3u8));
        assert!(swaps.clone().count() == 2 && swaps.eq([n - 3, n - 2]));
    }
    assert!(Subsets::flips(70).big_skip(&(u64::MAX - 1).into()).take(3).eq([0, 64, 0]));
}
