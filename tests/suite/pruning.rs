//! `filter_prefix` asks exactly what it promises to, on every family that has it.

use crate::oracles::{Lists, lists};
use itertools::Itertools;
use lazycomb::*;
use std::cell::{Cell, RefCell};

fn passes(prefix: &[usize]) -> bool {
    prefix.iter().fold(1, |hash, letter| hash * 7 + letter) % 5 != 0
}

type Check<'a> = &'a dyn Fn(&[usize]) -> bool;
type Found<'a> = &'a dyn Fn(&[usize]);

/// `prune` calls `filter_prefix`, and hands each solution to its last argument.
fn asks_in_order<S: CountedSource<Item: AsRef<[usize]>>>(
    family: Stream<S>,
    prune: fn(Stream<S>, Check<'_>, Found<'_>),
) {
    let mut both_ends = family.clone();
    both_ends.nth(3);
    both_ends.nth_back(2);
    for stream in [
        family.clone(),
        both_ends,
        family.clone().range(7..),
        family.clone().range(5..6),
        family.range(4..4),
    ] {
        // Each prefix with whether it is a solution that passes, in the order of the events.
        let mut expected: Vec<(Vec<usize>, bool)> = Vec::new();
        for solution in lists(stream.clone()) {
            let passed = (1..=solution.len()).take_while(|&len| passes(&solution[..len])).count();
            let asked: Lists =
                (1..=solution.len().min(passed + 1)).map(|len| solution[..len].to_vec()).collect();
            expected.extend(asked.into_iter().map(|prefix| (prefix, false)));
            expected.extend((passed == solution.len()).then_some((solution, true)));
        }
        let events = RefCell::new(Vec::new());
        let check = |prefix: &[usize]| {
            events.borrow_mut().push((prefix.to_vec(), false));
            passes(prefix)
        };
        prune(stream, &check, &|solution| events.borrow_mut().push((solution.to_vec(), true)));
        assert_eq!(events.into_inner(), expected.into_iter().unique().collect_vec());
    }
}

macro_rules! asks_in_order {
    ($family:expr) => {
        asks_in_order($family, |stream, check, found| {
            stream.filter_prefix(check).for_each(|solution| found(&solution))
        })
    };
}

#[test]
fn each_prefix_is_asked_once_and_in_time() {
    asks_in_order!(Permutations::new(0..5));
    asks_in_order!(Permutations::of_len(0..6, 3));
    asks_in_order!(Permutations::arrays::<3>(0..6));
    asks_in_order!(Permutations::distinct([1, 1, 2, 2, 4]));
    asks_in_order!(Derangements::new(0..6));
    asks_in_order!(Combinations::new(0..8, 4));
    asks_in_order!(Combinations::with_replacement(0..5, 3));
    asks_in_order!(Combinations::distinct([1, 1, 2, 2, 4, 4, 4, 6], 4));
    asks_in_order!(Tuples::new(0..4, 4));
    asks_in_order!(Tuples::product([0..3, 2..6, 1..4]));
    asks_in_order!(Partitions::new(12));
    asks_in_order!(Partitions::new(25).parts(3..5).distinct());
    asks_in_order!(Compositions::new(9, 4));
    asks_in_order!(Subsets::lexicographic(0..7));
}

#[test]
fn a_check_can_prune_against_the_best_so_far() {
    let cost = |order: &[usize]| {
        order
            .iter()
            .enumerate()
            .map(|(job, worker)| (job * 5 + worker * worker * 3 + job * worker) % 11)
            .sum::<usize>()
    };
    let best = Cell::new(usize::MAX);
    for order in Permutations::new(0..8).filter_prefix(|prefix| cost(prefix) < best.get()) {
        assert!(cost(&order) < best.replace(cost(&order)));
    }
    assert_eq!(Some(best.get()), (0..8).permutations(8).map(|order| cost(&order)).min());
}

#[test]
fn pruning_reaches_into_a_huge_family() {
    let rising = |prefix: &[usize]| prefix[prefix.len() - 1] == prefix.len() - 1;
    assert_eq!(Permutations::new(0..300).filter_prefix(rising).count(), 1);
    let mut nothing = Tuples::new(0..10, 100).filter_prefix(|prefix| prefix.len() < 100);
    assert_eq!(nothing.next_within(10_000), Step::Paused);
}

#[test]
fn progress_spans_the_shard() {
    let mut shard = Tuples::new(0..10, 4).shard(9, 10).filter_prefix(|_| true);
    let progress =
        [0, 499, 499].map(|skip| shard.nth(skip).map(|_| shard.fraction_done()).unwrap_or(1.0));
    assert!(progress[0] < 0.01 && (progress[1] - 0.5).abs() < 0.01, "{progress:?}");
}
