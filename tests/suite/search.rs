//! `Search`, against recursion.

use crate::oracles::{holds, lists, panic_of};
use crate::problems::{Strides, Tree};
use itertools::Itertools;
use lazycomb::{Problem, Search, Step};

#[test]
fn any_tree_gives_what_recursion_does() {
    holds(
        (|seed: u8, height: u8| {
            let tree = Tree::new(seed.into(), usize::from(height % 8));
            let expected = tree.clone().solutions();
            assert_eq!(lists(Search::new(tree.clone())), expected);
            assert!(
                Search::new(tree)
                    .map_state(Tree::sum)
                    .eq(expected.iter().map(|path| path.iter().sum::<u64>()))
            );
        }) as fn(_, _),
    );
}

#[test]
fn memoized_calls_cover_exactly_what_remains() {
    holds(
        (|seed: u8, skip: u8, parts: u8| {
            let mut search = Search::new(Tree::new(seed.into(), 9));
            search.by_ref().take(usize::from(skip % 4)).for_each(drop);
            let search = search.shard(0, usize::from(parts % 2 + 1));
            let rest = lists(search.clone());
            assert_eq!(search.clone().count_memoized(Tree::key), Some(rest.len() as u128));

            let step = |from: u64, to: u64| (from * to % 13) as i64 - 6;
            let cost = |path: &[u64]| {
                [&[seed.into()], path]
                    .concat()
                    .windows(2)
                    .map(|pair| step(pair[0], pair[1]))
                    .sum::<i64>()
            };
            let best = rest.into_iter().map(|path| (cost(&path), path)).min_by_key(|best| best.0);
            let found = search.minimize_memoized(Tree::key, |tree, &to| step(tree.key().0, to));
            assert_eq!(found.map(|(cost, path)| (cost, path.into_vec())), best);
        }) as fn(_, _, _),
    );
}

#[test]
fn minimize_yields_each_new_record() {
    holds(
        (|seed: u8, below: u8| {
            let tree = Tree::new(seed.into(), 7);
            let cost = |tree: &Tree| tree.sum() + 500 * (tree.key().0 % 2);
            let mut best = 4 * u64::from(below);
            let search = Search::new(tree.clone()).minimize(cost, Tree::sum).below(best);
            let costed = Search::new(tree.clone()).map_state(cost).zip(tree.clone().solutions());
            let records = costed.filter(|&(cost, _)| {
                cost < best && {
                    best = cost;
                    true
                }
            });
            assert_eq!(
                search.map(|(cost, path)| (cost, path.into_vec())).collect_vec(),
                records.collect_vec()
            );
        }) as fn(_, _),
    );
}

#[test]
fn the_bound_cuts_a_tree_too_large_to_walk() {
    #[derive(Clone)]
    struct Counting(Strides, u64);

    impl Problem for Counting {
        type Choice = u64;

        fn choices(&self) -> impl Iterator<Item = u64> {
            self.0.choices()
        }
        fn apply(&mut self, stride: &u64) {
            self.0.apply(stride);
            self.1 += 1;
        }
        fn undo(&mut self, stride: &u64) {
            self.0.undo(stride);
            self.1 -= 1;
        }
        fn is_solution(&self) -> bool {
            self.0.is_solution()
        }
    }

    let bound = |walk: &Counting| walk.1 + (walk.0.goal - walk.0.at).div_ceil(3);
    let mut search =
        Search::new(Counting(Strides::new(301, &[3, 2, 1]), 0)).minimize(|walk| walk.1, bound);
    assert_eq!(search.next_within(5).map(|best| best.0), Step::Paused);
    assert_eq!(search.by_ref().map(|best| best.0).collect_vec(), [101]);
    assert_eq!(
        (search.next_within(1).map(|best| best.0), search.fraction_done()),
        (Step::Done, 1.0)
    );
}

#[test]
fn nan_is_never_the_best() {
    let mut costs = [f64::NAN, 2.0, f64::NAN, 1.0, 3.0].into_iter();
    let search = Search::new(Strides::new(4, &[1, 2]))
        .minimize(|_| costs.next().unwrap(), |_| f64::NAN)
        .below(f64::NAN);
    assert_eq!(search.map(|best| best.0).collect_vec(), [2.0, 1.0]);
    let step = |_: &Strides, &stride: &u64| if stride == 1 { f64::NAN } else { 0.5 };
    let (cost, path) =
        Search::new(Strides::new(4, &[1, 2])).minimize_memoized(|walk| walk.at, step).unwrap();
    assert_eq!((cost, path.into_vec()), (1.0, vec![2, 2]));
}

#[test]
fn a_million_levels_need_no_stack() {
    let deep = || Search::new(Strides::new(1_000_000, &[1]));
    let mut search = deep();
    assert_eq!(search.next_within(500_000), Step::Paused);
    assert_eq!(search.problem().at, 500_000);
    assert_eq!(deep().resume(&search.checkpoint()).unwrap().next().unwrap().len(), 1_000_000);
    assert_eq!((0..2).map(|index| deep().shard(index, 2).count()).sum::<usize>(), 1);
    assert_eq!(deep().count_memoized(|walk| walk.at), Some(1));
    assert_eq!(deep().minimize_memoized(|walk| walk.at, |_, &stride| stride).unwrap().0, 1_000_000);
    assert_eq!(deep().minimize(|walk| walk.at, |walk| walk.at).count(), 1);
}

#[test]
fn a_memoized_count_never_wraps() {
    let fibonacci = |goal| Search::new(Strides::new(goal, &[1, 2])).count_memoized(|walk| walk.at);
    // F(186), the last that fits (OEIS A000045).
    assert_eq!(fibonacci(185), Some(332825110087067562321196029789634457848));
    assert_eq!(fibonacci(186), None);
}

#[test]
fn a_cost_never_wraps() {
    use std::num::Wrapping;

    let missing = |_: &Strides, &stride: &u64| Wrapping(if stride == 2 { u32::MAX } else { 1 });
    let solve = || Search::new(Strides::new(5, &[1, 2])).minimize_memoized(|walk| walk.at, missing);
    assert!(panic_of(solve).contains("overflow"));
}

#[test]
fn a_cycle_of_keys_panics() {
    let search = || Search::new(Strides::new(5, &[1]));
    assert!(panic_of(|| search().count_memoized(|walk| walk.at % 3)).contains("cycle"));
    assert!(panic_of(|| search().minimize_memoized(|_| (), |_, _| 1)).contains("cycle"));
}

#[test]
fn a_search_without_solutions_pauses_and_progresses() {
    let mut search = Search::new(Strides::new(61, &[2, 4])).map_state(|walk| walk.at);
    let mut progress = vec![search.fraction_done()];
    while search.next_within(100_000) == Step::Paused {
        progress.push(search.fraction_done());
    }
    assert!(
        progress.len() > 10
            && progress.is_sorted_by(|a, b| a < b)
            && progress[progress.len() - 1] < 1.0
    );
    assert_eq!((search.next_within(0), search.fraction_done()), (Step::Done, 1.0));
}
