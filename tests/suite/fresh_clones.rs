//! Each solution is made of fresh clones, whatever was done through earlier ones, and whatever panicked.

use crate::oracles::panic_of;
use itertools::Itertools;
use lazycomb::*;
use std::cell::{Cell, RefCell};
use std::ops::ControlFlow::Continue;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::OnceLock;

/// An element or a solution that is read as numbers, and changed by being read.
trait Spoil {
    fn spoil(&self) -> Vec<usize>;
}

macro_rules! spoil {
    ($([$($generics:tt)*] $type:ty, |$value:ident| $numbers:expr;)*) => {$(
        impl<$($generics)*> Spoil for $type {
            fn spoil(&self) -> Vec<usize> {
                let $value = self;
                $numbers
            }
        }
    )*};
}

spoil! {
    [] usize, |plain| vec![*plain];
    [] Cell<usize>, |cell| vec![cell.replace(99)];
    [] RefCell<usize>, |cell| vec![cell.replace(99)];
    [] Box<Cell<usize>>, |cell| vec![cell.replace(99)];
    [] (usize, OnceLock<()>), |pair| vec![if pair.1.set(()).is_ok() { pair.0 } else { 99 }];
    [] Fragile, |fragile| vec![fragile.0];
    [] FragileCopy, |fragile| vec![fragile.0];
    [T: Spoil] [T], |all| all.iter().flat_map(T::spoil).collect();
    [T: Spoil, const K: usize] [T; K], |all| all[..].spoil();
    [T: Spoil] SetPartition<T>, |blocks| blocks.iter().flat_map(|block| [block.spoil(), vec![50]].concat()).collect();
    [T: Spoil] (Solution<T>, T), |pair| [pair.0.spoil(), pair.1.spoil()].concat();
}

/// Calls `$check(stream, expected)` on each form and driver, with elements made by `$element`.
macro_rules! on_every_kind {
    ($check:ident, $element:expr) => {
        on_every_kind!($check, $element, |pool| {
            Combinations::new(pool(5), 3),
            Combinations::with_replacement(pool(3), 3),
            Combinations::arrays::<3>(pool(5)),
            Permutations::new(pool(4)),
            Permutations::of_len(pool(4), 2),
            Permutations::by_len(pool(3), ..),
            Derangements::new(pool(4)),
            Subsets::new(pool(5)),
            Subsets::lexicographic(pool(4)),
            Tuples::new(pool(3), 3),
            SetPartitions::new(pool(4)),
            SetPartitions::new(pool(5)).block_sizes(..3),
            Product::new((Combinations::new(pool(3), 2), pool(3).collect_vec())),
            Tuples::new(pool(3), 3).scan_prefix(0, |&len, _| Some(len + 1)),
            Tuples::new(pool(2), 4).scan_prefix(0, |&len, _| Some(len + 1)).counted().unwrap(),
            Subsets::new(pool(5)).with_sum(|_| 1, 2..4),
            Permutations::new(pool(4)).filter_prefix(|prefix| prefix.spoil()[0] != 1),
            Tuples::arrays::<3>(pool(3)).filter_prefix(|prefix| prefix.spoil().is_sorted()),
        })
    };
    ($check:ident, $element:expr, |$pool:ident| { $($stream:expr,)* }) => {$(
        $check({ let $pool = |n: usize| (0..n).map($element); $stream }, {
            let $pool = |n: usize| 0..n;
            read($stream)
        });
    )*};
}

fn read<S: Source<View: Spoil>>(stream: Stream<S>) -> Vec<Vec<usize>> {
    stream.map(|item| S::view(&item).spoil()).collect()
}

fn is_unspoilt<S: Source<View: Spoil> + Clone>(stream: Stream<S>, expected: Vec<Vec<usize>>) {
    let (mut seen, mut lending) = (read(stream.clone()), stream.clone());
    stream.clone().visit(|view| seen.push(view.spoil()));
    stream.clone().for_each(|item| seen.push(S::view(&item).spoil()));
    seen.extend(std::iter::from_fn(|| lending.next_slice().map(Spoil::spoil)));
    assert_eq!(seen, [&expected[..]; 4].concat(), "{stream:?}");
}

#[test]
fn a_change_through_one_solution_shows_in_no_other() {
    on_every_kind!(is_unspoilt, Cell::new);
    on_every_kind!(is_unspoilt, RefCell::new);
    on_every_kind!(is_unspoilt, |number| Box::new(Cell::new(number)));
    on_every_kind!(is_unspoilt, |number| (number, OnceLock::new()));
}

#[test]
fn a_search_gives_fresh_clones_of_its_choices() {
    #[derive(Clone)]
    struct Bits(usize);

    impl Problem for Bits {
        type Choice = Cell<usize>;

        fn choices(&self) -> impl Iterator<Item = Cell<usize>> {
            (0..if self.0 < 3 { 2 } else { 0 }).map(Cell::new)
        }
        fn apply(&mut self, _: &Cell<usize>) {
            self.0 += 1;
        }
        fn undo(&mut self, _: &Cell<usize>) {
            self.0 -= 1;
        }
        fn is_solution(&self) -> bool {
            self.0 == 3
        }
    }

    is_unspoilt(Search::new(Bits(0)), crate::oracles::tuples(2, 3));
}

thread_local!(static CALLS_TO_PANIC: Cell<usize> = const { Cell::new(0) });

fn count_down() {
    if CALLS_TO_PANIC.replace(CALLS_TO_PANIC.get().saturating_sub(1)) == 1 {
        resume_unwind(Box::new(()));
    }
}

/// Its `clone` and its `drop` may panic.
struct Fragile(usize);

impl Clone for Fragile {
    fn clone(&self) -> Self {
        count_down();
        Self(self.0)
    }
}

impl Drop for Fragile {
    fn drop(&mut self) {
        count_down();
    }
}

/// Being `Copy`, it is edited in place.
#[derive(Copy)]
struct FragileCopy(usize);

#[allow(clippy::non_canonical_clone_impl)]
impl Clone for FragileCopy {
    fn clone(&self) -> Self {
        count_down();
        *self
    }
}

/// Whichever call panics, the stream goes on with solutions in their order, or ends.
fn survives<S: Source<View: Spoil> + Clone>(stream: Stream<S>, expected: Vec<Vec<usize>>) {
    for (calls, lends) in (1..40).cartesian_product([false, true]) {
        let (mut stream, mut seen) = (stream.clone(), Vec::new());
        CALLS_TO_PANIC.set(calls);
        _ = catch_unwind(AssertUnwindSafe(|| match lends {
            true => {
                _ = stream.try_visit(|view| {
                    seen.push(view.spoil());
                    Continue::<(), _>(())
                })
            }
            false => stream.by_ref().for_each(|item| seen.push(S::view(&item).spoil())),
        }));
        CALLS_TO_PANIC.set(0);
        let name = format!("{stream:?}");
        seen.extend(read(stream));
        let mut later = expected.iter();
        assert!(seen.iter().all(|solution| later.contains(solution)), "{name} {calls}: {seen:?}");
    }
}

#[test]
fn a_caught_panic_leaves_only_solutions() {
    on_every_kind!(survives, Fragile);
    on_every_kind!(survives, FragileCopy);
}

#[test]
fn a_family_goes_on_after_its_visitor_panics() {
    for fatal in [0, 1, 2, 725, 4000] {
        let (mut orders, mut seen) = (Permutations::new(0..7), 0);
        panic_of(|| {
            orders.try_visit(|_| {
                assert!(seen < fatal, "fatal");
                seen += 1;
                Continue::<(), _>(())
            })
        });
        assert!(orders.eq((0..7).permutations(7).skip(fatal + 1)));
    }
}

#[test]
fn a_search_that_a_panic_ended_does_not_claim_to_be_done() {
    let mut search = Permutations::new(0..4).filter_prefix(|p| p[0] < 2 || panic!("check"));
    assert_eq!(panic_of(|| search.by_ref().count()), "check");
    assert!(search.next().is_none() && panic_of(|| search.checkpoint()).contains("no position"));
}
