//! rayon: order, early exit and balance. The conformance suite tries every family and cut.

use crate::conformance::{Data, Testable, data};
use crate::problems::Strides;
use lazycomb::*;
use rayon::ThreadPool;
use rayon::prelude::*;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex};

static POOLS: LazyLock<[ThreadPool; 3]> = LazyLock::new(|| [1, 2, 16].map(pool_of));

/// A test that waits for a second thread takes a pool of its own.
fn pool_of(threads: usize) -> ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

pub fn agrees<S: Testable>(stream: &Stream<S>, rest: &[Data<S>]) {
    for pool in &*POOLS {
        let [listed, counted] = [(); 2].map(|()| stream.clone().into_par_iter());
        assert_eq!(pool.install(|| listed.map(data::<S>).collect::<Vec<_>>()), rest, "{stream:?}");
        assert_eq!(pool.install(|| counted.count()), rest.len(), "{stream:?}");
    }
}

pub fn is_indexed<S: CountedSource + Testable>(exact: &Exact<S>, rest: &[Data<S>]) {
    let items = exact.clone().into_par_iter().with_max_len(7).map(data::<S>).enumerate().rev();
    let listed: Vec<_> = POOLS[1].install(|| items.collect());
    assert!(listed.into_iter().eq(rest.iter().cloned().enumerate().rev()), "{exact:?}");
}

fn in_each_pool(test: impl Fn() + Sync) {
    POOLS.iter().for_each(|pool| pool.install(&test));
}

/// Slows down the first half of a stream until some thread is in the second, which takes a split.
fn await_split(is_split: &AtomicBool, is_in_second_half: bool) {
    if !is_split.fetch_or(is_in_second_half, Relaxed) {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
}

#[test]
fn larger_streams_keep_their_order() {
    in_each_pool(|| {
        assert!(
            Permutations::new(0..8).eq(Permutations::new(0..8).into_par_iter().collect::<Vec<_>>())
        );
        assert!(NQueens::new(12).eq(NQueens::new(12).into_par_iter().collect::<Vec<_>>()));
        let search = Search::new(Strides::new(22, &[1, 2]));
        assert!(search.clone().eq(search.into_par_iter().collect::<Vec<_>>()));
        let even = |p: &Solution<u32>| p[0].is_multiple_of(2);
        assert_eq!(
            Permutations::new(0..8).into_par_iter().find_last(even),
            Permutations::new(0..8).rfind(even)
        );
    });
}

#[test]
fn counts_take_the_shortcuts() {
    in_each_pool(|| {
        assert_eq!(NQueens::new(12).into_par_iter().count(), 14200);
        assert_eq!(
            NQueens::new(12).block(0, 6).into_par_iter().count(),
            NQueens::new(12).block(0, 6).count()
        );
        assert_eq!(Subsets::new(0..31).into_par_iter().count(), 1 << 31);
    });
}

#[test]
fn an_early_match_ends_an_endless_stream() {
    in_each_pool(|| {
        let wanted = Permutations::new(0..100).nth(100_000).unwrap();
        assert_eq!(
            Permutations::new(0..100).into_par_iter().find_first(|p| *p == wanted),
            Some(wanted)
        );
        let wanted = Partitions::new(100_000).nth(5000).unwrap();
        assert_eq!(
            Partitions::new(100_000)
                .into_par_iter()
                .find_first(|p| p.len() == wanted.len() && *p == wanted),
            Some(wanted)
        );
        assert!(NQueens::new(100).into_par_iter().any(|board| board.len() == 100));

        // All but the leftmost corner of this tree is barren, and it splits hundreds of times on the way there.
        let barren =
            Tuples::new(0..2, 400).filter_prefix(|p| p.len() < 400 || !p[..386].contains(&1));
        let found = barren.into_par_iter().find_first(|p| p[386] == 1).unwrap();
        assert_eq!(found.iter().sum::<i32>(), 1);
    });
}

#[test]
fn a_family_is_halved_past_u128() {
    assert!(POOLS[1].install(|| Permutations::new(0..60).into_par_iter().any(|p| p[0] == 30)));
}

#[test]
fn a_lopsided_tree_reaches_both_threads() {
    // All the work, which has no end, hangs from one path of depth 80.
    let lopsided = Tuples::new(0..3, 200).filter_prefix(|p| p.len() > 80 || p[p.len() - 1] == 1);
    let (first_thread, is_shared) = (Mutex::new(None), AtomicBool::new(false));
    assert!(pool_of(2).install(|| lopsided.into_par_iter().any(|_| {
        let thread = rayon::current_thread_index();
        is_shared.fetch_or(*first_thread.lock().unwrap().get_or_insert(thread) != thread, Relaxed)
    })));
}

#[test]
fn a_panic_stops_the_other_workers() {
    in_each_pool(|| {
        let doomed =
            || Permutations::new(0..30).into_par_iter().for_each(|p| assert!(p[22] != 29, "found"));
        assert_eq!(crate::oracles::panic_of(doomed), "found");
    });
}

#[test]
fn nothing_is_lost_while_a_thread_unwinds() {
    struct SumsOnDrop<'a>(&'a Mutex<u64>);

    impl Drop for SumsOnDrop<'_> {
        fn drop(&mut self) {
            *self.0.lock().unwrap() = Permutations::new(0..9).into_par_iter().map(|_| 1).sum();
        }
    }

    in_each_pool(|| {
        let sum = Mutex::new(0);
        crate::oracles::panic_of(|| {
            let _sums = SumsOnDrop(&sum);
            panic!("unwind")
        });
        assert_eq!(sum.into_inner().unwrap_or_else(|poison| poison.into_inner()), 362_880);
    });
}

#[test]
fn a_failed_try_fold_leaves_the_others_alone() {
    for pool in [2, 16].map(pool_of) {
        let (family, last_is_seen) = (Tuples::new(0..10, 5), AtomicBool::new(false));
        // The piece that fails was split before it did, so the last tuple is in another.
        let is_split = AtomicBool::new(false);
        let fold = |(), tuple: Solution<u8>| {
            await_split(&is_split, tuple[0] >= 5);
            last_is_seen.fetch_or(tuple == [9; 5], Relaxed);
            (tuple != [2; 5]).then_some(())
        };
        let folds: Vec<_> = pool.install(|| family.into_par_iter().try_fold(|| (), fold).collect());
        assert!(folds.contains(&None) && last_is_seen.into_inner());
    }
}

#[test]
fn a_panic_in_a_reducer_stops_the_workers() {
    for pool in [2, 16].map(pool_of) {
        // The first half soon ends, and so is reduced, while the second never does.
        let is_split = AtomicBool::new(false);
        let lopsided = Tuples::new(0..2, 200).filter_prefix(|p| {
            await_split(&is_split, p[0] == 1 && p.len() == 200);
            p[0] == 1 || p.len() < 12 || p[p.len() - 1] == 0
        });
        let sums = lopsided.into_par_iter().fold(|| 1, |one, _| one);
        let reduce = |a, b| if a > 0 && b > 0 { panic!("reduced") } else { a + b };
        assert_eq!(
            crate::oracles::panic_of(|| pool.install(|| sums.reduce(|| 0, reduce))),
            "reduced"
        );
    }
}

#[test]
fn a_family_too_large_to_count_still_splits() {
    in_each_pool(|| {
        assert_eq!(Partitions::new(200_000).distinct().into_par_iter().take_any(2000).count(), 2000)
    });
}
