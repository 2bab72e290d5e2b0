//! `scan_prefix`, `Paths`, `counted` and the cheapest solutions, against brute force.

use crate::conformance::{counted, ranks, search};
use crate::oracles::{self, Lists, holds, lists, panic_of};
use crate::problems::{Strides, Tree};
use itertools::Itertools;
use lazycomb::*;

/// A random automaton of five states, some of whose steps fail.
#[derive(Clone, Copy)]
struct Automaton(u64);

impl Automaton {
    fn hash(self, a: usize, b: usize) -> u64 {
        (self.0 * 977 + a as u64 * 131 + b as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40
    }

    fn step(self, state: usize, element: usize) -> Option<usize> {
        Some(self.hash(state, element) as usize % 6).filter(|&next| next < 5)
    }

    fn accepts(self, state: usize) -> bool {
        !self.hash(state, 99).is_multiple_of(3)
    }

    fn keep(self, mut all: Lists) -> Lists {
        let run =
            |list: &[usize]| list.iter().try_fold(0, |state, &element| self.step(state, element));
        all.retain(|list| run(list).is_some_and(|state| self.accepts(state)));
        all
    }
}

macro_rules! scanned {
    ($family:expr, $automaton:expr) => {
        $family
            .scan_prefix(0, move |&state, &element| $automaton.step(state, element))
            .accept(move |&state| $automaton.accepts(state))
    };
}

fn cost(&element: &usize) -> i32 {
    (element as i32 * 5) % 7 - 3
}

fn stably_sorted(all: &Lists) -> Vec<(i32, Solution<usize>)> {
    all.iter()
        .map(|list| (list.iter().map(cost).sum(), list[..].into()))
        .sorted_by_key(|way| way.0)
        .collect()
}

#[test]
fn random_automata_on_every_prefix_family() {
    holds(
        (|seed: u16, family: u8, n: u8, k: u8, skip: u8| {
            let (automaton, n, k) =
                (Automaton(seed.into()), usize::from(n % 6), usize::from(k % 5));
            let (multiset, skip) =
                (|| (0..n).map(|i| i * 2 / 3), u128::from(skip % 8).saturating_sub(4));
            macro_rules! check {
                ($family:expr) => {{
                    let expected = automaton.keep(lists($family.range(skip..)));
                    let scan = || scanned!($family.range(skip..), automaton);
                    assert_eq!(lists(scan()), expected);
                    ranks(&scan().counted().unwrap(), &expected);
                    assert_eq!(
                        scan().counted().unwrap().cheapest_first(cost).collect_vec(),
                        stably_sorted(&expected)
                    );
                    assert_eq!(
                        lists(scan().shard(1, 2).counted().unwrap()),
                        lists(scan().shard(1, 2))
                    );
                }};
            }
            match family % 16 {
                0 => check!(Tuples::new(0..n.min(3), k)),
                1 => check!(Tuples::product([0..n, 1..k, 2..4])),
                2 => check!(Subsets::lexicographic(multiset())),
                3 => check!(Combinations::new(0..n + 2, k)),
                4 => check!(Combinations::with_replacement(0..n, k)),
                5 => check!(Combinations::distinct(multiset().chain(multiset()), k)),
                6 => check!(Permutations::of_len(0..n, k)),
                7 => check!(Permutations::distinct(multiset())),
                8 => check!(Permutations::distinct_of_len(multiset(), k)),
                9 => check!(Derangements::new(0..n)),
                10 => check!(Derangements::distinct(multiset())),
                11 => check!(Compositions::new(n + 3, k).part_sizes(0..5)),
                13 => check!(Partitions::new(3 * n).parts_from([1, 2, 4]).parts(..k + 4)),
                14 => check!(TopologicalOrders::new(n + 2, [(1, 0)]).unwrap()),
                12 => check!(Partitions::new(2 * n)),
                _ => check!(Partitions::new(3 * n).parts(k..k + 3).distinct()),
            }
        }) as fn(_, _, _, _, _),
    );
}

fn strides(&left: &u64) -> impl Iterator<Item = (u64, u64)> + use<> {
    (1..=left.min(3)).map(move |stride| (stride, left - stride))
}

#[test]
fn the_new_streams_conform() {
    let automaton = Automaton(4);
    let expected = automaton.keep(oracles::tuples(3, 5));
    assert!(expected.len() > 40);
    search(scanned!(Tuples::new(0..3, 5), automaton), expected.clone());
    counted(scanned!(Tuples::new(0..3, 5), automaton).counted().unwrap(), expected.clone());
    assert_eq!(lists(scanned!(Tuples::arrays::<5>(0..3), automaton).counted().unwrap()), expected);
    let subsets = automaton.keep((0..7).powerset().sorted().collect());
    counted(scanned!(Subsets::lexicographic(0..7), automaton).counted().unwrap(), subsets);
}

#[test]
fn paths_conform() {
    let climbs = (1..=7).flat_map(|len| oracles::compositions(7, len, 1..=3)).sorted();
    let climbs =
        climbs.map(|climb| climb.into_iter().map(|stride| stride as u64).collect()).collect_vec();
    search(Paths::new(7, strides, |&left| left == 0), climbs.clone());
    counted(Paths::new(7, strides, |&left| left == 0).counted().unwrap(), climbs);
}

#[test]
fn a_counted_search_has_what_remained() {
    holds(
        (|seed: u8, skip: u8| {
            let mut search = Search::new(Tree::new(seed.into(), 5));
            search.by_ref().take(usize::from(skip % 3)).for_each(drop);
            let expected =
                Tree::new(seed.into(), 5).solutions().into_iter().skip(usize::from(skip % 3));
            ranks(&search.counted(Tree::key).unwrap(), &expected.collect_vec());
        }) as fn(_, _),
    );
}

#[test]
fn a_long_visit_of_a_graph_agrees_with_its_steps() {
    let brackets =
        Tuples::new([1, -1], 20).scan_prefix(0u32, |depth, &step| depth.checked_add_signed(step));
    let subsets =
        Subsets::lexicographic([1, -1].repeat(7)).scan_prefix(0, |&sum, step| Some(sum + step));
    for graph in
        [brackets.accept(|&depth| depth == 0).counted(), subsets.accept(|&sum| sum != 1).counted()]
    {
        let (graph, mut seen) = (graph.unwrap().range(3..11_000), Vec::new());
        graph.clone().visit(|view| seen.push(view.to_vec()));
        assert!(graph.clone().rev().eq(seen.iter().rev().cloned()));
        graph.for_each(|item| seen.push(item.to_vec()));
        assert!(seen[..seen.len() / 2] == seen[seen.len() / 2..]);
    }
}

#[test]
fn published_counts() {
    let total = |graph: Result<CountedGraph<usize>, GraphError>| graph.unwrap().total().unwrap();
    // OEIS A000108.
    let brackets =
        Tuples::new(0..2, 30).scan_prefix(0usize, |depth, &open| (depth + 2 * open).checked_sub(1));
    assert_eq!(total(brackets.accept(|&depth| depth == 0).counted()), 9_694_845);
    // By inclusion and exclusion of the classes a-z, A-Z and 0-9.
    let passwords =
        Tuples::new(0..62, 8).scan_prefix(0, |classes, &letter| Some(classes | 1 << (letter / 26)));
    assert_eq!(total(passwords.accept(|&classes| classes == 7).counted()), 159_655_911_367_680);
    // OEIS A000179 and A002464.
    let seated =
        |&place: &usize, &i: &usize| (i != place && i != (place + 1) % 12).then_some(place + 1);
    assert_eq!(total(Permutations::new(0..12).scan_prefix(0, seated).counted()), 59_216_642);
    let apart = |&last: &usize, &next: &usize| (last.abs_diff(next) != 1).then_some(next);
    assert_eq!(total(Permutations::new(0..12).scan_prefix(99, apart).counted()), 63_779_034);
}

#[test]
fn a_graph_is_exact_past_u128_and_may_be_deep() {
    let climbs = Search::new(Strides::new(300, &[1, 2])).counted(|walk| walk.at).unwrap();
    let fibonacci = (0..300).fold([BigUint::from(1u8), 1u8.into()], |[a, b], _| [b.clone(), a + b]);
    assert_eq!(climbs.big_total(), fibonacci[0]);
    let rank = climbs.big_total() / 3u8;
    assert_eq!(climbs.big_rank(&climbs.big_unrank(&rank).unwrap()), Some(rank));

    let deep =
        Paths::new(0, |&at| (at < 1_000_000).then_some((1u8, at + 1)), |&at| at == 1_000_000);
    let deep = deep.counted().unwrap();
    assert_eq!(deep.rank(&deep.unrank(0).unwrap()), Some(0));
    assert_eq!(
        deep.cheapest_first(|&step| u32::from(step)).map(|way| way.0).collect_vec(),
        [1_000_000]
    );
}

#[test]
fn a_cycle_or_too_many_states_is_an_error() {
    let ring = Paths::new(0, |&at| [('+', (at + 1) % 5)], |_| true);
    assert_eq!(ring.counted().unwrap_err(), GraphError::Cycle);
    let too_large = Err(GraphError::TooLarge { limit: 100_000 });
    let endless = Paths::new(0u64, |&at| [('+', at + 1)], |_| true);
    assert_eq!(endless.counted_within(100_000).map(drop), too_large);
    let wide = Tuples::new(0..2u64, 60).scan_prefix(0, |&number, bit| Some(2 * number + bit));
    assert_eq!(wide.counted_within(100_000).map(drop), too_large);
    let long_counts = Tuples::new(0..2, 1000).scan_prefix((), |(), _| Some(()));
    assert_eq!(long_counts.clone().counted_within(100_000).map(drop), too_large);
    assert_eq!(long_counts.counted().unwrap().big_total(), BigUint::from(1u8) << 1000);
}

#[test]
fn a_graph_outlives_its_closures_and_crosses_threads() {
    let graph = {
        let limit = std::rc::Rc::new(3);
        Subsets::lexicographic(0..4)
            .scan_prefix(0, |&sum, x| Some(sum + x).filter(|sum| *sum < *limit))
            .counted()
    };
    let graph = graph.unwrap();
    assert_eq!(std::thread::spawn(move || graph.count()).join().unwrap(), 6);
}

#[test]
fn cheapest_first_is_a_stable_sort() {
    for (n, k) in (0..7).cartesian_product(0..4) {
        macro_rules! check {
            ($($family:expr),*) => {$(
                assert_eq!($family.cheapest_first(cost).collect_vec(), stably_sorted(&lists($family)));
            )*};
        }
        check!(
            Subsets::new(0..n),
            Subsets::msb_first(0..n),
            Subsets::lexicographic(0..n),
            Subsets::by_size(0..n, k..)
        );
        check!(
            Combinations::new(0..n, k),
            Combinations::with_replacement(0..n, k),
            Tuples::new(0..n, k)
        );
        check!(Combinations::distinct((0..n).map(|i| i / 2), k), Tuples::by_len(0..n, ..=k));
    }
    let vast = Subsets::new(1..=5000).cheapest_first(|&price| price).take(5);
    assert_eq!(vast.map(|way| way.0).collect_vec(), [0, 1, 2, 3, 3]);
    let priced = Tuples::new([1.5, f64::NAN, 0.25], 2).cheapest_first(|&price| price);
    assert_eq!(priced.map(|way| way.0).collect_vec(), [0.5, 1.75, 1.75, 3.0]);
    let wraps =
        || Tuples::new([200u8], 2).cheapest_first(|&price| std::num::Wrapping(price)).next();
    assert!(panic_of(wraps).contains("overflow"));
}

#[test]
fn the_best_k_are_the_first_of_a_stable_sort() {
    holds(
        (|seed: u8, k: u8, below: u8| {
            let (tree, k, below) =
                (Tree::new(seed.into(), 6), usize::from(k % 9), u64::from(below % 16));
            let cost = |tree: &Tree| tree.sum() / 40;
            let all = tree
                .clone()
                .solutions()
                .into_iter()
                .map(|path| (path.iter().sum::<u64>() / 40, path.into()));
            let expected =
                all.filter(|way| way.0 < below).sorted_by_key(|way| way.0).take(k).collect_vec();
            let search = Search::new(tree).minimize(cost, cost).below(below);
            #[cfg(feature = "rayon")]
            assert_eq!(search.clone().par_best(k), expected);
            assert_eq!(search.best(k), expected);
        }) as fn(_, _, _),
    );
}

#[test]
fn minimize_and_map_state_stop_resume_and_go_parallel() {
    let states = || Search::new(Tree::new(5, 7)).map_state(Tree::sum);
    let mut begun = states();
    begun.nth(3);
    assert!(states().resume(&begun.checkpoint()).unwrap().eq(begun));
    #[cfg(feature = "rayon")]
    assert!(states().eq(rayon::iter::ParallelIterator::collect::<Vec<_>>(
        rayon::iter::IntoParallelIterator::into_par_iter(states())
    )));

    let counting = |&(left, steps): &(u64, u32)| {
        strides(&left).map(move |(stride, left)| (stride, (left, steps + 1)))
    };
    let records = || Paths::new((9, 0), counting, |at| at.0 == 0).minimize(|at| at.1, |at| at.1);
    let mut begun = records();
    let (best, _) = begun.nth(1).unwrap();
    assert!(records().resume(&begun.checkpoint()).unwrap().below(best).eq(begun));
    assert_eq!(records().last().unwrap(), (3, vec![3, 3, 3].into()));
}

#[test]
fn a_deep_search_that_has_begun_is_solved_in_one_pass() {
    let mut deep = Search::new(Strides::new(40_000, &[1, 2]));
    deep.next();
    assert_eq!(deep.minimize_memoized(|walk| walk.at, |_, _| 1).unwrap().0, 20_000);
}
