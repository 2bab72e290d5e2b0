//! The searches whose counts have shortcuts: whole, begun, in shards and in splits.

use super::known::walked;
use itertools::iproduct;
use lazycomb::*;
use std::iter::repeat_n;

fn multiset(copies: &[usize]) -> impl Iterator<Item = usize> {
    copies.iter().enumerate().flat_map(|(kind, &copies)| repeat_n(kind, copies))
}

fn variants(all: Necklaces<usize>) -> [Necklaces<usize>; 4] {
    [all.clone().reversible().aperiodic(), all.clone().reversible(), all.clone().aperiodic(), all]
}

fn count<S: SearchSource + Clone>(search: &Stream<S>) -> u128 {
    search.partial_count(0, 1)
}

fn counts_as_it_walks<S: SearchSource + Clone>(all: Stream<S>) {
    for mut part in [all.clone().shard(1, 2), all.clone().shard(0, 3).shard(1, 2), all] {
        let mut left = walked(part.clone());
        assert_eq!(count(&part), left, "{part:?}");
        for skip in [0, 7, left as usize / 3] {
            left = part.nth(skip).map_or(0, |_| left - 1 - skip as u128);
            assert_eq!(count(&part), left, "{part:?}");
        }
        if let Some(later) = part.split_off() {
            let moved = walked(later.clone());
            assert_eq!((count(&part), count(&later)), (left - moved, moved), "{part:?}");
        }
    }
}

/// For a search that is too large to walk.
fn adds_up_to<S: SearchSource + Clone>(all: Stream<S>, total: u128) {
    let mut begun = all.clone().shard(0, 2);
    begun.nth(99);
    assert_eq!(100 + count(&begun) + count(&all.shard(1, 2)), total);
}

#[test]
fn necklaces_count_as_they_walk() {
    let free = [(2, 18), (3, 10), (30, 3)].map(|(kinds, len)| Necklaces::new(0..kinds, len));
    let copies: [&[usize]; 4] = [&[10, 10], &[4, 4, 4], &[1, 7, 6], &[1, 2, 1, 2, 2, 2]];
    let fixed = copies.map(|copies| Necklaces::of(multiset(copies)));
    free.into_iter().chain(fixed).flat_map(variants).for_each(counts_as_it_walks);
}

#[test]
fn shards_of_vast_necklaces_add_up() {
    let vast = variants(Necklaces::new(0..2, 42)).into_iter();
    for all in vast.chain(variants(Necklaces::of(multiset(&[22, 20])))) {
        adds_up_to(all.clone(), all.total().unwrap());
    }
    for beyond in variants(Necklaces::new(0..2, 600)) {
        let mut shard = beyond.shard(0, 2);
        assert_eq!(shard.checked_partial_count(0, 1), None);
        shard.next();
        assert_eq!(shard.checked_partial_count(0, 1), None);
    }
}

#[test]
fn multiset_partitions_count_as_they_walk() {
    let copies: [&[usize]; 7] = [&[], &[1], &[1; 9], &[24], &[7, 6], &[1, 5, 4], &[3, 1, 2, 3]];
    let blocks = [0..=99, 0..=0, 1..=1, 4..=4, 3..=99, 2..=5];
    for (copies, blocks) in iproduct!(copies, blocks) {
        counts_as_it_walks(SetPartitions::distinct(multiset(copies)).blocks(blocks));
    }
}

#[test]
fn vast_multiset_partitions_have_their_published_counts() {
    // OEIS A020555, and the Bell and Stirling numbers.
    adds_up_to(SetPartitions::distinct(multiset(&[2; 8])), 132_315_780);
    adds_up_to(SetPartitions::distinct(0..13), 27_644_437);
    adds_up_to(SetPartitions::distinct(0..12).blocks(5), 1_379_400);
    assert_eq!(count(&SetPartitions::distinct(0..25)), 4_638_590_332_229_999_353);
    adds_up_to(SetPartitions::distinct(0..25), 4_638_590_332_229_999_353);
    adds_up_to(SetPartitions::distinct(0..100).blocks(2), (1 << 99) - 1);
    assert_eq!(SetPartitions::distinct(0..100).checked_partial_count(0, 1), None);
    // Equal elements are partitioned as a number is.
    let of_one_kind = |n| SetPartitions::distinct(repeat_n(0, n));
    adds_up_to(of_one_kind(400), Partitions::new(400).total().unwrap());
    for n in [1458, 1459] {
        assert_eq!(of_one_kind(n).checked_partial_count(0, 1), Partitions::new(n).total());
    }
    assert_eq!(of_one_kind(1600).checked_partial_count(0, 1), None);
    // A table would be far slower here, or would not fit.
    assert_eq!([20, 40].map(|n| SetPartitions::distinct(0..n).blocks(n - 1).count()), [190, 780]);
}

#[cfg(feature = "rayon")]
#[test]
fn parallel_counts_keep_the_shortcuts() {
    use rayon::prelude::*;

    let bracelets = Necklaces::new(0..2, 36).reversible().shard(1, 8);
    assert_eq!(bracelets.clone().into_par_iter().count() as u128, count(&bracelets));
    assert_eq!(SetPartitions::distinct([0; 120]).into_par_iter().count(), 1_844_349_560);
}
