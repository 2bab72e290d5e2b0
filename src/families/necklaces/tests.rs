//! Small subtrees are walked, so only these tests put the formula to every prefix.

use super::Necklaces;
use super::subtree::Subtree;
use alloc::vec::Vec;
use core::iter::repeat_n;
use itertools::{Itertools, iproduct};

/// The least shift by which a word agrees with itself.
fn period(word: &[usize]) -> usize {
    (1..).find(|&shift| word.starts_with(&word[shift..])).unwrap()
}

fn is_least(word: &[usize], is_reversible: bool, is_aperiodic: bool) -> bool {
    let rotation = |by| word[by..].iter().chain(&word[..by]);
    (1..word.len()).all(|by| rotation(by).gt(word) || !is_aperiodic && rotation(by).eq(word))
        && (!is_reversible || (0..word.len()).all(|by| rotation(by).rev().ge(word)))
}

/// `words` are all the sequences of the family, in order.
fn check_every_prefix(family: Necklaces<usize>, words: &[Vec<usize>]) {
    let is_prefix =
        |word: &&[usize]| (1..word.len()).all(|by| word[by..] >= word[..word.len() - by]);
    for (is_reversible, is_aperiodic) in iproduct!([false, true], [false, true]) {
        let is_kept = |word: &&Vec<usize>| is_least(word, is_reversible, is_aperiodic);
        let kept = words.iter().filter(is_kept).collect_vec();
        for len in 1..=words[0].len() {
            for prefix in words.iter().map(|word| &word[..len]).dedup().filter(is_prefix) {
                let mut symmetry = family.0.tree.symmetry();
                (symmetry.is_reversible, symmetry.is_aperiodic) = (is_reversible, is_aperiodic);
                if symmetry.copies.is_some() && prefix[0] > 0 {
                    break;
                }
                assert_eq!(
                    Subtree::new(symmetry, prefix, period(prefix)).total(),
                    Some(kept.iter().filter(|word| word.starts_with(prefix)).count() as u128),
                    "{prefix:?} in {family:?}, reversible: {is_reversible}, aperiodic: {is_aperiodic}"
                );
            }
        }
    }
}

fn words(kinds: usize, len: usize) -> impl Iterator<Item = Vec<usize>> {
    repeat_n(0..kinds, len).multi_cartesian_product()
}

#[test]
fn any_prefix_of_free_elements() {
    for (kinds, longest) in [(1, 6), (2, 10), (3, 6), (5, 4)] {
        for len in 1..=longest {
            check_every_prefix(Necklaces::new(0..kinds, len), &words(kinds, len).collect_vec());
        }
    }
}

#[test]
fn any_prefix_of_a_multiset() {
    let small = (1..=6).flat_map(|kinds| (kinds..=6).map(move |len| (kinds, len)));
    for (kinds, len) in small.chain([(2, 12), (3, 8)]) {
        let by_pool =
            words(kinds, len).map(|word| (word.iter().copied().sorted().collect_vec(), word));
        for (pool, words) in by_pool.into_group_map() {
            if pool.iter().dedup().count() == kinds {
                check_every_prefix(Necklaces::of(pool), &words);
            }
        }
    }
}
