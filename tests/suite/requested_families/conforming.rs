//! Each family in the conformance suite, and against an oracle on random input.

use super::brute_force as brute;
use crate::conformance::{Plain, counted, ranks, search};
use crate::oracles::{self, Lists, holds, lists};
use itertools::Itertools;
use lazycomb::*;

impl Plain for Split<usize> {
    type Data = Lists;

    fn plain(&self) -> Lists {
        lists(self)
    }
}

const MULTISET: [usize; 6] = [3, 1, 4, 1, 3, 3];

#[test]
fn long_necklaces_agree_with_their_rotations() {
    let is_least = |word: &Vec<usize>| {
        (1..word.len()).all(|by| word.iter().le(word[by..].iter().chain(&word[..by])))
    };
    let check = |family: Necklaces<usize>, all: Vec<Vec<usize>>| {
        assert!(family.clone().eq(all.iter().cloned()));
        let mut visited = Vec::new();
        family.clone().visit(|word| visited.push(word.to_vec()));
        assert_eq!(visited, all);
        // A split may fall among the remembered tails.
        let (mut parts, mut seen) = (vec![family], Vec::new());
        while let Some(mut part) = parts.pop() {
            while let Some(word) = part.next() {
                seen.push(word.to_vec());
                parts.extend((seen.len() % 3 == 0).then(|| part.split_off()).flatten());
            }
        }
        assert_eq!(seen, all);
    };
    for len in [12, 13] {
        check(
            Necklaces::new(0..2, len),
            Tuples::new(0..2, len).map(Vec::from).filter(is_least).collect(),
        );
    }
    for copies in [&[4, 4, 4][..], &[9, 7], &[2, 2, 9], &[7, 1, 2, 2], &[1, 8, 3]] {
        let pool = || (0..copies.len()).flat_map(|kind| vec![kind; copies[kind]]);
        check(
            Necklaces::of(pool()),
            Permutations::distinct(pool()).map(Vec::from).filter(is_least).collect(),
        );
    }
}

#[test]
fn teams() {
    counted(
        SetPartitions::with_sizes(0..6, [2, 1, 2, 1]),
        brute::teams(&[0, 1, 2, 3, 4, 5], &[1, 1, 2, 2]),
    );
}

#[test]
fn multiset_partitions() {
    search(
        SetPartitions::distinct(MULTISET).blocks(2..5),
        brute::multiset_partitions(&MULTISET, 2..5),
    );
}

#[test]
fn splits() {
    counted(Splits::new(0..7).block_sizes(..5), brute::splits(7, .., ..5));
}

#[test]
fn words() {
    counted(Permutations::distinct_of_len(MULTISET, 4), brute::words(&MULTISET, 4));
}

#[test]
fn long_words() {
    let pool = [0, 1, 0, 0, 1, 0, 1, 0];
    counted(Permutations::distinct_of_len(pool, 7), brute::words(&pool, 7));
}

#[test]
fn derangements() {
    let pool = [3, 1, 4, 1, 5, 3, 3, 1];
    counted(Derangements::distinct(pool), brute::derangements(&pool));
}

#[test]
fn compositions() {
    counted(
        Compositions::any_len(3).part_sizes(0..3).parts(..6),
        brute::compositions(3, 0..6, 0..3),
    );
}

#[test]
fn change() {
    counted(
        Partitions::new(24).parts_from([5, 2, 1, 10]),
        brute::change(24, &[1, 2, 5, 10], .., false),
    );
}

#[test]
fn partitions_in_a_fixed_number_of_parts() {
    for (n, parts) in (0..22).cartesian_product(0..9) {
        let (mut visited, family) = (Vec::new(), Partitions::new(n).parts(parts));
        family.clone().visit(|partition| visited.push(partition.to_vec()));
        let expected = lists(Partitions::new(n).filter(|partition| partition.len() == parts));
        assert_eq!((&lists(family), &visited), (&expected, &expected));
    }
    let expected = Partitions::new(28).part_sizes(2..).filter(|partition| partition.len() == 7);
    counted(Partitions::new(28).part_sizes(2..).parts(7), lists(expected));
}

#[test]
fn necklaces() {
    search(Necklaces::new(0..2, 8), brute::necklaces(oracles::tuples(2, 8), false, false));
}

#[test]
fn bracelets_of_a_multiset() {
    let pool = [1, 1, 2, 2, 3, 3, 1];
    search(Necklaces::of(pool).reversible(), brute::necklaces(brute::words(&pool, 7), true, false));
}

#[test]
fn arrays_with_replacement() {
    let expected = (0..4).combinations_with_replacement(3).collect();
    counted(Combinations::arrays_with_replacement::<3>(0..4), expected);
}

/// Up to six numbers below `bound`.
fn few(numbers: Vec<u8>, bound: u8) -> Vec<usize> {
    numbers.into_iter().take(6).map(|number| usize::from(number % bound)).collect()
}

fn span((start, len): (u8, u8)) -> std::ops::Range<usize> {
    usize::from(start % 4)..usize::from(start % 4 + len % 6)
}

#[test]
fn any_teams_of_any_elements() {
    fn property(pool: Vec<u8>, kinds: u8, cuts: u8) {
        let pool = few(pool, kinds % 8 + 1);
        let ends = (1..=pool.len()).filter(|&end| end == pool.len() || cuts >> end & 1 == 1);
        let sizes = [0]
            .into_iter()
            .chain(ends)
            .tuple_windows()
            .map(|(start, end)| end - start)
            .collect_vec();
        ranks(
            &SetPartitions::with_sizes(pool.clone(), sizes.clone()),
            &brute::teams(&pool, &sizes),
        );
    }
    holds(property as fn(_, _, _));
}

#[test]
fn any_multiset_partitions() {
    fn property(pool: Vec<u8>, kinds: u8, blocks: (u8, u8)) {
        let pool = few(pool, kinds % 4 + 1);
        let partitions = SetPartitions::distinct(pool.clone()).blocks(span(blocks));
        let expected = brute::multiset_partitions(&pool, span(blocks));
        assert_eq!(partitions.map(|p| p.plain()).collect_vec(), expected);
    }
    holds(property as fn(_, _, _));
}

#[test]
fn any_splits_and_compositions() {
    fn property(n: u8, lens: (u8, u8), sizes: (u8, u8)) {
        let (n, lens, sizes) = (usize::from(n % 8), span(lens), span(sizes));
        let splits = Splits::new(0..n).blocks(lens.clone()).block_sizes(sizes.clone());
        ranks(&splits, &brute::splits(n, lens.clone(), sizes.clone()));
        let lens = lens.start..lens.end.min(5);
        let compositions = Compositions::any_len(n).part_sizes(sizes.clone()).parts(lens.clone());
        ranks(&compositions, &brute::compositions(n, lens, sizes));
    }
    holds(property as fn(_, _, _));
}

#[test]
fn any_words_and_derangements() {
    fn property(pool: Vec<u8>, kinds: u8, k: u8) {
        let (pool, k) = (few(pool, kinds % 4 + 1), usize::from(k % 7));
        ranks(&Permutations::distinct_of_len(pool.clone(), k), &brute::words(&pool, k));
        ranks(&Derangements::distinct(pool.clone()), &brute::derangements(&pool));
    }
    holds(property as fn(_, _, _));
}

/// Small ranks are reached by steps, so it takes larger families to check the counts under each node.
#[test]
fn jumps_agree_with_steps() {
    fn agree<S: RankedSource<View: PartialEq + std::fmt::Debug>>(family: Stream<S>) {
        let (mut rank, total) = (0, family.total().unwrap());
        family.clone().visit(|view| {
            if rank % (total / 60 + 1) == 0 {
                assert_eq!(S::view(&family.unrank(rank).unwrap()), view, "{family:?}");
                let from_back = family.clone().nth_back((total - 1 - rank) as usize).unwrap();
                assert_eq!(
                    (S::view(&from_back), family.rank(view)),
                    (view, Some(rank)),
                    "{family:?}"
                );
            }
            rank += 1;
        });
        assert!(rank == total && total > 150, "{family:?}: {rank} of {total}");
    }
    agree(SetPartitions::with_sizes(0..10, [3, 1, 2, 2, 2]));
    agree(Permutations::distinct_of_len("mississippi".chars(), 8));
    agree(Permutations::distinct_of_len((0..140).map(|i| i / 2), 2));
    agree(Derangements::distinct("abracadabrxy".chars()));
    agree(Derangements::distinct(0..9));
    agree(TopologicalOrders::new(9, [(7, 2), (2, 0), (5, 4)]).unwrap());
    agree(Compositions::any_len(16).part_sizes(..5));
    agree(Partitions::new(100).parts_from([2, 3, 7, 20, 31]));
    agree(Partitions::new(90).parts_from([2, 3, 7, 8, 20, 31]).parts(6..=14));
    agree(Partitions::new(90).parts_from([2, 3, 7, 20, 31]).parts(12..));
    agree(Partitions::new(120).parts_from((1..80).step_by(3)).distinct());
    agree(Partitions::new(1000).parts_from((1..1000).step_by(2)).parts(..=2));
}

#[test]
fn any_change() {
    fn property(n: u8, values: Vec<u8>, parts: (u8, u8), is_open: bool, distinct: bool) {
        let (n, values, mut parts) = (usize::from(n % 14), few(values, 9), span(parts));
        parts.end += if is_open { 100 } else { 0 };
        let all = Partitions::new(n).parts_from(values.clone()).parts(parts.clone());
        ranks(
            &if distinct { all.distinct() } else { all },
            &brute::change(n, &values, parts, distinct),
        );
    }
    holds(property as fn(_, _, _, _, _));
}

fn check_necklaces(all: Necklaces<usize>, words: Lists) {
    for (reversible, aperiodic) in [false, true].into_iter().cartesian_product([false, true]) {
        let family = if reversible { all.clone().reversible() } else { all.clone() };
        let family = if aperiodic { family.aperiodic() } else { family };
        let expected = brute::necklaces(words.clone(), reversible, aperiodic);
        assert_eq!(family.total(), Some(expected.len() as u128), "{family:?}");
        let mut visited = Vec::new();
        family.clone().visit(|necklace| visited.push(necklace.to_vec()));
        assert_eq!((&lists(family), &visited), (&expected, &expected));
    }
}

#[test]
fn any_necklaces() {
    for (kinds, longest) in [(0, 2), (1, 9), (2, 10), (3, 6), (5, 4)] {
        (0..=longest).for_each(|len| {
            check_necklaces(Necklaces::new(0..kinds, len), oracles::tuples(kinds, len))
        });
    }
    for len in 0..=6 {
        for pool in (0..3).combinations_with_replacement(len) {
            check_necklaces(Necklaces::of(pool.clone()), brute::words(&pool, len));
        }
    }
    let is_balanced = |word: &Vec<usize>| word.iter().sum::<usize>() == 4;
    let words = oracles::tuples(2, 12).into_iter().filter(is_balanced).collect();
    check_necklaces(Necklaces::of([0, 0, 1].repeat(4)), words);
}

#[test]
fn endless_pools_are_read_only_as_needed() {
    for (n, len) in (0..6).cartesian_product(0..5) {
        let colex =
            (0..n).combinations(len).sorted_by_key(|set| set.iter().copied().rev().collect_vec());
        let unknown_size = || (0..).take_while(|&at| at < n);
        assert_eq!(lists(Combinations::endless(unknown_size(), len)), colex.collect_vec());
        let shells =
            oracles::tuples(n, len).into_iter().sorted_by_key(|tuple| tuple.iter().copied().max());
        assert_eq!(lists(Tuples::endless(unknown_size(), len)), shells.collect_vec());
    }
    let read = std::cell::Cell::new(0);
    let pool = || (1..).inspect(|&count| read.set(count));
    assert!(Combinations::endless(pool(), 3).take(99).all(|set| set[2] == read.get()));
    assert!(
        Tuples::endless(pool(), 3).take(99).all(|tuple| tuple.iter().max() == Some(&read.get()))
    );
}
