//! Exact cover. Brute force at every stage and set of instructions is in the library's own tests.
#![cfg(feature = "cover")]

#[path = "../../../benches/cover/instances.rs"]
mod instances;
mod reader;
#[cfg(feature = "serde")]
mod stored;

use crate::conformance;
use instances::*;
use itertools::Itertools;
use lazycomb::{Cover, CoverErrorKind::*, CoverSolutions, limits::MAX_COVER_ITEMS};

fn listed(solutions: CoverSolutions<u32>) -> Vec<Vec<u32>> {
    solutions.map(Vec::from).collect()
}

fn count(solutions: CoverSolutions<u32>) -> u128 {
    solutions.partial_count(0, 1)
}

/// Whether these options cover each item as they should.
fn solves(instance: &Instance, options: &[u32]) -> bool {
    let entries = options.iter().flat_map(|&option| &instance.options[option as usize]);
    let colors = entries.copied().into_group_map();
    let is_shared =
        |colors: &Vec<u32>| colors.len() == 1 || colors[0] != 0 && colors.iter().all_equal();
    let is_met = |(item, &(least, most)): (usize, &(usize, usize))| {
        (least..=most).contains(&colors.get(&item).map_or(0, Vec::len))
    };
    options.iter().all_unique()
        && instance.required.iter().enumerate().all(is_met)
        && colors.iter().all(|(&item, colors)| item < instance.required.len() || is_shared(colors))
}

#[test]
fn classic_problems_have_their_published_counts() {
    let problems = [
        ("A014552, twice", langford(8), 300),
        ("A000170", queens(9), 352),
        ("A099390", dominoes(4, 8), 2245),
        ("A000315", latin_squares(5), 56),
        ("A000110", set_partitions(8), 4140),
        ("A006967", graceful_paths(9), 120),
        ("A001499", matrices(5, 2), 2040),
        ("A002564", dominating_queens(5, 3), 186),
        ("A000755", no_three_in_line(7), 132),
        ("A107739", sudoku(2), 288),
    ];
    for (source, instance, expected) in problems {
        let solutions = instance.cover().solutions();
        assert_eq!(solutions.clone().count(), expected, "{source}");
        let sets = listed(solutions).into_iter().update(|set| set.sort()).unique().collect_vec();
        assert_eq!(sets.len(), expected, "{source}");
        assert!(sets.iter().step_by(7).all(|set| solves(&instance, set)), "{source}");
    }
}

/// The counts are OEIS A004003, A000110 and A001499.
#[test]
fn counts_reach_what_could_never_be_listed() {
    assert_eq!(count(dominoes(10, 10).cover().solutions()), 258_584_046_368);
    assert_eq!(count(set_partitions(10).cover().solutions()), 115_975);
    assert_eq!(count(matrices(7, 2).cover().solutions()), 3_110_940);
}

#[test]
fn shards_and_begun_searches_count_without_listing() {
    // The 101st Fibonacci number.
    let (mut strip, total) = (segments(100, 2).cover().solutions(), 573_147_844_013_817_084_101);
    strip.nth(999);
    assert_eq!(count(strip.clone()), total - 1000);
    assert_eq!((0..3).map(|i| count(strip.clone().shard(i, 3))).sum::<u128>(), total - 1000);
    let mut count_part = strip.partial_counter();
    assert_eq!((0..5).map(|index| count_part(index, 5)).sum::<Option<_>>(), Some(total - 1000));
    assert_eq!(segments(200, 2).cover().solutions().checked_partial_count(0, 1), None);
    #[cfg(feature = "rayon")]
    {
        use rayon::prelude::*;
        assert_eq!(segments(44, 2).cover().solutions().into_par_iter().count(), 1_134_903_170);
    }
}

#[test]
fn plain_and_colored_searches_conform() {
    for instance in [queens(6), graceful_paths(4), set_partitions(4)] {
        let solutions = instance.cover().solutions();
        conformance::search(solutions.clone(), listed(solutions));
    }
}

#[test]
fn searches_with_multiplicities_and_givens_conform() {
    let mut loose = matrices(2, 1);
    loose.required = vec![(0, 2), (0, 1), (0, 2), (0, 2)];
    let [loose, matrices] = [loose, matrices(4, 2)].map(|instance| instance.cover().solutions());
    for solutions in [loose, matrices.clone().given([5, 0]), matrices.given([0, 1, 2])] {
        conformance::search(solutions.clone(), listed(solutions));
    }
}

#[test]
fn counted_gives_what_remains_in_the_same_order() {
    let mut loose = matrices(2, 1);
    loose.required.fill((0, 2));
    for instance in [dominoes(3, 4), graceful_paths(4), loose, queens(3), queens(1)] {
        let solutions = instance.cover().solutions();
        conformance::counted(solutions.clone().counted().unwrap(), listed(solutions));
    }
    let fresh = matrices(5, 2).cover().solutions().given([3]);
    for (skip, parts) in [(0, 3), (1, 1), (100, 2), (10_000, 1)] {
        let mut rest = fresh.clone().shard(parts - 1, parts);
        rest.by_ref().take(skip).for_each(drop);
        assert!(rest.clone().counted().unwrap().eq(rest));
    }
    assert_eq!(fresh.clone().given([0, 1]).counted().unwrap().total(), Some(0));
    assert!(fresh.counted_within(1000).is_err());
}

#[test]
fn counted_samples_what_could_never_be_listed() {
    let instance = dominoes(8, 8);
    let tilings = instance.cover().solutions().counted().unwrap();
    assert_eq!(tilings.total(), Some(12_988_816));
    let tiling = tilings.unrank(7_000_000).unwrap();
    assert!(solves(&instance, &tiling));
    assert_eq!(tilings.rank(&tiling), Some(7_000_000));
}

#[test]
fn givens_keep_the_solutions_that_have_them() {
    for instance in [queens(6), matrices(4, 2), graceful_paths(5), dominating_queens(4, 2)] {
        let cover = instance.cover();
        let sets = |all| listed(all).into_iter().update(|set| set.sort()).sorted().collect_vec();
        let all = sets(cover.solutions());
        for (a, b) in (0..instance.options.len()).cartesian_product([1, 8, 13]) {
            let mut expected = all.clone();
            expected.retain(|set| set.contains(&(a as u32)) && set.contains(&(b as u32)));
            assert_eq!(sets(cover.solutions().given([a]).given([b, b])), expected);
        }
    }
}

#[test]
#[should_panic(expected = "there is no option 16")]
fn a_given_must_be_an_option() {
    _ = queens(4).cover().solutions().given([16]);
}

#[test]
#[should_panic(expected = "call `given` before")]
fn givens_come_before_shards() {
    _ = queens(4).cover().solutions().shard(0, 2).given([1]);
}

#[test]
fn a_checkpoint_fits_only_its_own_model_and_givens() {
    let fresh = || queens(6).cover().solutions();
    let checkpoint = fresh().given([1]).checkpoint();
    assert!(fresh().given([1, 1]).resume(&checkpoint).is_ok());
    let (mut reordered, mut looser) = (queens(6), queens(6));
    reordered.options.swap(2, 3);
    looser.required[0] = (0, 1);
    let others = [reordered, looser].map(|instance| instance.cover().solutions().given([1]));
    for other in others.into_iter().chain([fresh(), fresh().given([2])]) {
        assert!(other.resume(&checkpoint).is_err());
    }
}

#[test]
fn edge_cases_follow_the_mathematics() {
    let mut cover = Cover::new();
    assert_eq!(listed(cover.solutions()), [[0; 0]]);
    cover.at_most_once(['x']).unwrap();
    cover.between(0, ['z']).unwrap();
    cover.option(0, ['z']).unwrap();
    let earlier = cover.solutions();
    cover.exactly_once(['a']).unwrap();
    assert_eq!(cover.solutions().count(), 0);
    (1..=2).for_each(|label| _ = cover.option(label, ['a', 'x']).unwrap());
    assert_eq!(listed(cover.solutions()), [[1], [2]]);
    assert_eq!(cover.solutions().given([0]).count(), 0);
    assert_eq!(listed(earlier), [[0; 0]]);
    cover.between(.., ['b']).unwrap();
    (3..103).for_each(|label| _ = cover.option(label, ['b']).unwrap());
    assert_eq!(count(cover.solutions()), 2 << 100);
    cover.between(usize::MAX, ['c']).unwrap();
    assert_eq!(cover.solutions().count(), 0);
}

/// Each would take minutes if a child cost as much as its siblings, or a node as much as its depth.
#[test]
fn wide_and_deep_searches_take_linear_time() {
    let one_item = |times| {
        let options = vec![vec![(0, 0)]; 100_000];
        Instance { required: vec![times], optional: 0, options }.cover().solutions()
    };
    assert_eq!(one_item((1, 1)).map(|_| 1).sum::<u32>(), 100_000);
    assert_eq!(one_item((30_000, 30_000)).nth(5).unwrap().len(), 30_000);
}

#[test]
fn a_refused_call_names_its_cause_and_changes_nothing() {
    let mut cover = Cover::new();
    cover.exactly_once([0, 1]).unwrap();
    cover.between(0..=2, [2]).unwrap();
    cover.at_most_once([3]).unwrap();
    cover.option(0, [0]).unwrap();
    let before = cover.solutions().checkpoint();
    let refusals = [
        (cover.exactly_once([4, 5, 4]).unwrap_err(), DeclaredTwice, None, Some(2)),
        (cover.at_most_once([4, 1]).unwrap_err(), DeclaredTwice, None, Some(1)),
        (cover.between(2..2, [4]).unwrap_err(), EmptyRange, None, None),
        (cover.exactly_once(4..).unwrap_err(), TooManyItems, None, None),
        (cover.exactly_once(4..=MAX_COVER_ITEMS).unwrap_err(), TooManyItems, None, None),
        (cover.option(1, [1, 4]).unwrap_err(), Undeclared, Some(1), Some(1)),
        (cover.option(1, std::iter::repeat(1)).unwrap_err(), Repeated, Some(1), Some(1)),
        (cover.colored_option(1, [1, 3], [(3, 0)]).unwrap_err(), Repeated, Some(1), Some(2)),
        (cover.colored_option(1, [1], [(2, 0)]).unwrap_err(), MisplacedColor, Some(1), Some(1)),
        (cover.option(1, [3]).unwrap_err(), OnlyOptionalItems, Some(1), None),
        (cover.option(1, []).unwrap_err(), OnlyOptionalItems, Some(1), None),
    ];
    for (error, kind, option, item) in refusals {
        assert_eq!((error.kind(), error.option(), error.item()), (kind, option, item));
    }
    assert_eq!(cover.solutions().checkpoint(), before);
    cover.exactly_once([4]).unwrap();
    assert_eq!(cover.option(1, [1, 4]), Ok(1));
    assert_eq!(listed(cover.solutions()), [[0, 1]]);
}
