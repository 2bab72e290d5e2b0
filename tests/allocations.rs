//! The promise on memory, under an allocator that counts.

use allocation_counter::measure;
use lazycomb::*;
use std::hint::black_box;

// Not all of it is used here.
#[allow(dead_code)]
#[path = "suite/problems.rs"]
mod problems;

/// After a few items, no way through the rest allocates. The stream frees all that it took.
#[track_caller]
fn is_frugal<S: Source>(stream: impl Fn() -> Stream<S>) {
    let ways: [fn(Stream<S>); 3] = [
        |stream| stream.for_each(|item| drop(black_box(item))),
        |stream| stream.visit(|view| _ = black_box(view)),
        |mut stream| while stream.next_slice().is_some() {},
    ];
    for way in ways {
        let whole = measure(|| {
            let mut stream = stream();
            // Keeping items for a while must not make the later ones allocate.
            let kept: Vec<_> = stream.by_ref().take(20).collect();
            stream.by_ref().take(100).for_each(drop);
            let rest = measure(|| way(stream));
            // A buffer may still have to grow, to the longest solution.
            assert!(rest.count_total <= 2, "{rest:?}");
            drop(kept);
        });
        assert!(whole.bytes_current == 0 && whole.bytes_max < 200_000, "{whole:?}");
    }
}

#[test]
fn nothing_is_allocated_per_item() {
    is_frugal(|| Subsets::new(0..14));
    is_frugal(|| Subsets::msb_first(0..14));
    is_frugal(|| Subsets::lexicographic(0..14));
    is_frugal(|| Subsets::by_size(0..14, ..));
    is_frugal(|| Subsets::bitsets(14));
    is_frugal(|| Permutations::new(0..7));
    is_frugal(|| Permutations::new(["a", "bb", "ccc", "dddd", "e", "f", "g"].map(String::from)));
    is_frugal(|| Permutations::of_len(0..9, 4));
    is_frugal(|| Permutations::distinct((0..9).map(|i| i / 2)));
    is_frugal(|| Derangements::new(0..8));
    is_frugal(|| Combinations::new(0..16, 8));
    is_frugal(|| Combinations::arrays::<4>(0..20));
    is_frugal(|| Combinations::with_replacement(0..8, 8));
    is_frugal(|| Combinations::distinct((0..20).map(|i| i / 2), 10));
    is_frugal(|| Tuples::new(0..4, 7).shard(1, 2));
    is_frugal(|| Product::new((Combinations::new(0..9, 3), 0..3, Subsets::new(0..4))));
    is_frugal(|| Permutations::by_len(0..7, ..));
    is_frugal(|| Partitions::new(35));
    is_frugal(|| Partitions::new(90).distinct().parts(4..7));
    is_frugal(|| Compositions::new(20, 6));
    is_frugal(|| Permutations::new(0..8).filter_prefix(|p| p[p.len() - 1] != 3 || p.len() > 4));
    is_frugal(|| {
        Tuples::new(0..3, 9).scan_prefix(9, |last, &next| (*last != next).then_some(next))
    });
    is_frugal(|| {
        Paths::new(
            20,
            |&left: &u32| (1..=left.min(2)).map(move |stride| (stride, left - stride)),
            |&left| left == 0,
        )
    });
    is_frugal(|| NQueens::new(11));
    is_frugal(|| NQueens::new(10).any_order());
    is_frugal(|| QueensAndRooks::new(3, 4));
    is_frugal(|| Search::new(problems::Strides::new(20, &[1, 2])));
}

#[test]
fn constraints_allocate_for_their_tables_only() {
    let sums = || Subsets::new(1..=22).with_sum(|&number| number, 126);
    let graph = sums().counted().unwrap();
    assert!(graph.total() > Some(50_000));
    let all = measure(|| {
        sums().for_each(drop);
        graph.clone().visit(|view| _ = black_box(view));
        graph.clone().rev().for_each(drop);
    });
    assert!(all.count_total < 500 && all.bytes_max < 5_000_000, "{all:?}");
}

#[test]
fn a_graph_stays_within_its_memory() {
    const LIMIT: u64 = 3 << 20;
    let grow = |text: &String| ['a', 'b'].map(|letter| (letter, format!("{text}{letter}")));
    let builds: [&dyn Fn() -> Result<(), GraphError>; 5] = [
        &|| Paths::new(String::new(), grow, |_| true).counted_within(LIMIT).map(drop),
        &|| {
            Paths::new(
                (0, 0u64),
                |&(len, code)| {
                    (0..2)
                        .filter(move |_| len < 60)
                        .map(move |bit| (bit, (len + 1, 2 * code + bit)))
                },
                |_| true,
            )
            .counted_within(LIMIT)
            .map(drop)
        },
        &|| {
            Tuples::new(0..2u64, 60)
                .scan_prefix(0, |code, bit| Some(2 * code + bit))
                .counted_within(LIMIT)
                .map(drop)
        },
        &|| {
            Permutations::new(0..200)
                .scan_prefix((), |(), _| Some(()))
                .counted_within(LIMIT)
                .map(drop)
        },
        &|| {
            Tuples::new(0..2, 9000)
                .scan_prefix((), |(), _| Some(()))
                .counted_within(LIMIT)
                .map(drop)
        },
    ];
    for build in builds {
        let peak = measure(|| assert_eq!(build(), Err(GraphError::TooLarge { limit: LIMIT })));
        assert!(peak.bytes_max < LIMIT * 5 / 4, "{peak:?}");
    }
}

#[test]
fn set_partitions_allocate_per_block_only() {
    let all = measure(|| SetPartitions::new(0..10).for_each(drop));
    let sized = measure(|| SetPartitions::new(0..10).block_sizes(..4).for_each(drop));
    assert!(all.count_total < 20 && sized.count_total < 20, "{all:?} {sized:?}");
}

#[test]
fn going_backwards_jumping_and_taking_elements_allocate_nothing_per_item() {
    let orders = || Permutations::new(0..8);
    assert!(measure(|| orders().rev().for_each(drop)).count_total < 10);
    assert!(measure(|| orders().step_by(100).for_each(drop)).count_total < 10);
    assert!(measure(|| orders().zip(orders().rev()).for_each(drop)).count_total < 20);
    assert!(measure(|| orders().flatten().for_each(drop)).count_total < 10);
}

#[test]
fn the_first_items_need_no_table() {
    fn first_three(stream: impl Iterator) {
        assert_eq!(stream.take(3).collect::<Vec<_>>().len(), 3);
    }
    let peak = measure(|| {
        first_three(Partitions::new(5000));
        first_three(Partitions::new(5000).parts(100).part_sizes(..200));
        first_three(Compositions::new(3500, 1000).part_sizes(1..=6));
        first_three(Combinations::distinct((0..5000).map(|i| i / 2), 2500));
        first_three(SetPartitions::new(0..5000));
        first_three(SetPartitions::new(0..5000).block_sizes(2));
    });
    assert!(peak.bytes_max < 2_000_000, "{peak:?}");
}

#[test]
fn a_kept_solution_does_not_hold_the_pool() {
    let mut kept = Vec::with_capacity(1000);
    let held = measure(|| kept.extend(Subsets::new(0..1_000_000u64).take(1000)));
    assert!(held.bytes_current < 100 * 1000, "{held:?}");
}

#[test]
fn a_size_hint_needs_no_table() {
    let mut ended = Partitions::new(300).part_sizes(140..);
    ended.by_ref().for_each(drop);
    assert_eq!(measure(|| assert_eq!(ended.size_hint(), (0, Some(0)))).count_total, 0);
}

#[test]
fn a_destructor_that_panics_leaks_no_buffer() {
    #[derive(Clone)]
    struct Touchy(bool);

    impl Drop for Touchy {
        fn drop(&mut self) {
            if self.0 {
                std::panic::resume_unwind(Box::new(()));
            }
        }
    }

    let held = measure(|| {
        let solution = Solution::from(vec![Touchy(false), Touchy(true), Touchy(false)]);
        assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| drop(solution))).is_err());
    });
    assert_eq!(held.bytes_current, 0);
}
