//! Slow, plain ways to the right answers. None of them uses the crate.

use crate::oracles::{self, Lists};
use itertools::Itertools;
use std::ops::RangeBounds;

fn values_at(pool: &[usize], blocks: &Lists) -> Lists {
    blocks.iter().map(|block| block.iter().map(|&at| pool[at]).collect()).collect()
}

pub fn teams(pool: &[usize], sizes: &[usize]) -> Vec<Lists> {
    oracles::set_partitions(pool.len(), .., ..)
        .into_iter()
        .filter(|blocks| blocks.iter().map(Vec::len).sorted().eq(sizes.iter().copied().sorted()))
        .sorted_by_key(|blocks| {
            blocks.iter().map(|block| (block.len(), block.clone())).collect_vec()
        })
        .map(|blocks| values_at(pool, &blocks))
        .collect()
}

pub fn multiset_partitions(pool: &[usize], blocks: impl RangeBounds<usize>) -> Vec<Lists> {
    let pool = pool.iter().copied().sorted().collect_vec();
    let ended = |block: &Vec<usize>| [block, &[usize::MAX][..]].concat();
    oracles::set_partitions(pool.len(), blocks, ..)
        .iter()
        .map(|blocks| values_at(&pool, blocks).into_iter().sorted_by_key(ended).collect_vec())
        .sorted_by_key(|blocks| blocks.iter().map(ended).collect_vec())
        .dedup()
        .collect()
}

pub fn compositions(
    n: usize,
    parts: impl IntoIterator<Item = usize>,
    sizes: impl RangeBounds<usize> + Clone,
) -> Lists {
    parts.into_iter().flat_map(|k| oracles::compositions(n, k, sizes.clone())).collect()
}

pub fn splits(
    n: usize,
    blocks: impl RangeBounds<usize>,
    sizes: impl RangeBounds<usize>,
) -> Vec<Lists> {
    let cut = |cuts: Vec<usize>| -> Lists {
        let ends = [0].into_iter().chain(cuts).chain([n]).dedup();
        ends.tuple_windows().map(|(start, end)| (start..end).collect()).collect()
    };
    let is_allowed = |split: &Lists| {
        blocks.contains(&split.len()) && split.iter().all(|block| sizes.contains(&block.len()))
    };
    (1..n).powerset().map(cut).filter(is_allowed).collect()
}

pub fn words(pool: &[usize], k: usize) -> Lists {
    pool.iter().copied().permutations(k).sorted().dedup().collect()
}

pub fn derangements(pool: &[usize]) -> Lists {
    let moves_all = |word: &Vec<usize>| word.iter().zip(pool).all(|(new, old)| new != old);
    words(pool, pool.len()).into_iter().filter(moves_all).collect()
}

/// Tries every number of copies of every value.
pub fn change(n: usize, values: &[usize], parts: impl RangeBounds<usize>, distinct: bool) -> Lists {
    let values = values.iter().copied().filter(|&value| value > 0).sorted().dedup();
    let piles = values.map(|value| {
        (0..=if distinct { 1 } else { n / value }).map(|copies| vec![value; copies]).collect_vec()
    });
    let sums = piles.multi_cartesian_product().map(|piles| piles.concat());
    sums.filter(|sum| sum.iter().sum::<usize>() == n && parts.contains(&sum.len()))
        .sorted()
        .collect()
}

/// Those of the `words` that come first in their class.
pub fn necklaces(words: Lists, reversible: bool, aperiodic: bool) -> Lists {
    let rotations = |word: &[usize]| {
        (0..word.len()).map(|by| [&word[by..], &word[..by]].concat()).collect_vec()
    };
    let is_first = |word: &Vec<usize>| {
        let (turned, mirrored) =
            (rotations(word), rotations(&word.iter().copied().rev().collect_vec()));
        turned.iter().all(|other| word <= other)
            && (!reversible || mirrored.iter().all(|other| word <= other))
            && (!aperiodic || turned.iter().filter(|&other| word == other).count() == 1)
    };
    words.into_iter().filter(is_first).collect()
}
