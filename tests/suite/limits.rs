//! Sizes past a limit are refused by name, and large sizes within them work.

use crate::oracles::panic_of;
use lazycomb::limits::*;
use lazycomb::*;

#[track_caller]
fn refused<R>(name: &str, limit: impl ToString, action: impl FnOnce() -> R) {
    let message = panic_of(action);
    assert!(message.contains(name) && message.contains(&limit.to_string()), "{message}");
}

#[test]
fn arguments() {
    refused("pool", MAX_LEN, || Subsets::new(0u64..));
    refused("pool", MAX_LEN, || Permutations::distinct(std::iter::from_fn(|| Some(0u8))));
    refused("pool", MAX_LEN, || Tuples::product([0u64.., 0..]));
    refused("pools", MAX_LEN, || Tuples::product(std::iter::repeat(0..2)));
    refused("len", MAX_LEN, || Tuples::new(0..2, usize::MAX));
    refused("k", MAX_LEN, || Combinations::with_replacement(0..2, usize::MAX));
    refused("k", MAX_LEN, || Compositions::new(5, usize::MAX).part_sizes(0..));
    refused("n", MAX_SUM, || Compositions::new(usize::MAX, 2));
    refused("n", MAX_LEN, || Partitions::new(usize::MAX));
    refused("n", MAX_LEN, || Subsets::bitsets(usize::MAX));
    refused("n", MAX_LEN, || Subsets::flips(usize::MAX));
    refused("n", MAX_LEN, || Permutations::swaps(usize::MAX));
    refused("n", MAX_QUEENS_SIDE, || NQueens::new(1_000_000_000));
    refused("queens + rooks", MAX_MIXED_SIDE, || QueensAndRooks::new(usize::MAX, 1));
    refused("part", 3, || Subsets::new(0..4).shard(3, 3));
    refused("part", 0, || NQueens::new(4).partial_count(0, 0));
}

#[test]
fn ranks_and_tables() {
    refused("rank", MAX_RANK_BITS, || Permutations::new(0..1_000_000).big_total());
    refused("rank", MAX_RANK_BITS, || Derangements::new(0..1_000_000).shard(1, 2));
    refused("rank", MAX_RANK_BITS, || Combinations::new(0..4_000_000, 2_000_000).big_total());
    refused("rank", MAX_RANK_BITS, || Subsets::new(0..4_000_000).big_rank(&[3_000_000]));
    refused("work, over", MAX_TABLE_WORK, || Partitions::new(1_000_000).big_total());
    refused("lower `n`", MAX_TABLE_WORK, || Partitions::new(1_000_000).distinct().big_total());
    refused("the pool", MAX_TABLE_WORK, || SetPartitions::new(0..100_000).big_total());
    refused("the pool", MAX_TABLE_WORK, || {
        SetPartitions::new(0..100_000).block_sizes(2..).big_total()
    });
    refused("`n` or `k`", MAX_TABLE_WORK, || {
        Compositions::new(1_050_000, 300_000).part_sizes(1..=6).big_total()
    });
    refused("memory", MAX_TABLE_BYTES, || Partitions::new(20_000).big_rank(&[20, 19_980]));
    assert_eq!(Partitions::new(1_000_000).rank(&[1_000_000]), None);
}

#[test]
fn compositions_of_any_length() {
    let steps = |n| Compositions::any_len(n).part_sizes(1..=3);
    for n in [1_000_000, 30_000_000] {
        refused("`n`", MAX_TABLE_WORK, || steps(n).big_total());
        refused("`n`", MAX_TABLE_WORK, || steps(n).parts(..n / 2).big_total());
    }
    refused("pool", MAX_TABLE_WORK, || Splits::new(0..1_000_000).block_sizes(..=3).big_total());
}

#[test]
#[cfg(feature = "rand")]
fn draws() {
    let rng = rand::rng;
    for parts in [4000..=4000, 0..=4000] {
        let boxed = Partitions::new(8_000_000).parts(parts).part_sizes(..=4000);
        refused("`n`", MAX_TABLE_WORK, || boxed.random(&mut rng()));
    }
}

#[test]
fn a_shard_that_cannot_start() {
    refused("memory", MAX_TABLE_BYTES, || Partitions::new(100_000).shard(1, 2));
    refused("memory", MAX_TABLE_BYTES, || SetPartitions::new(0..5000).shard(1, 2));
    refused("`n`", MAX_TABLE_WORK, || Compositions::any_len(300_000).part_sizes(1..=3).shard(1, 2));
    let two_chains =
        TopologicalOrders::new(20_000, (2..20_000).map(|node| (node - 2, node))).unwrap();
    refused("memory", MAX_TABLE_BYTES, || two_chains.shard(1, 2));
    assert_eq!(Partitions::new(20_000).shard(0, 2).next().unwrap().len(), 20_000);
}

#[test]
fn a_pool_of_ten_million_streams() {
    let pool = || 0..10_000_000u32;
    assert_eq!(Permutations::new(pool()).nth(1).unwrap()[9_999_998..], [9_999_999, 9_999_998]);
    assert_eq!(Combinations::new(pool(), 2).last().unwrap(), [9_999_998, 9_999_999]);
    assert_eq!(Subsets::new(pool()).nth(5).unwrap(), [0, 2]);
    assert_eq!(Compositions::new(MAX_SUM, 2).last().unwrap(), [MAX_SUM - 1, 1]);
}
