//! What every stream promises besides its solutions: no allocation, fresh clones, and a lasting order.

use super::topological::grid;
use allocation_counter::measure;
use itertools::Itertools;
use lazycomb::*;
use std::cell::Cell;
use std::hint::black_box;

/// However many items there are, all of them together allocate only the first few buffers.
#[track_caller]
fn is_frugal(mut items: impl Iterator + Clone) {
    let _kept = items.by_ref().take(20).collect_vec();
    let (mut count, mut other) = (0, items.clone());
    let folding = measure(|| count = items.map(black_box).fold(0, |count, _| count + 1));
    let stepping = measure(|| while black_box(other.next()).is_some() {});
    assert!(
        count > 1000 && folding.count_total.max(stepping.count_total) < 40,
        "{count}: {folding:?} {stepping:?}"
    );
}

#[test]
fn nothing_is_allocated_per_item() {
    is_frugal(SetPartitions::with_sizes(0..10, [3, 3, 2, 2]));
    is_frugal(SetPartitions::with_sizes(0..10, [3, 3, 2, 2]).rev());
    is_frugal(SetPartitions::distinct((0..10).map(|i| i / 2)));
    is_frugal(grid(4, 4));
    is_frugal(Splits::new(0..14));
    is_frugal(Permutations::distinct_of_len("mississippi".chars(), 8));
    is_frugal(Derangements::distinct((0..10).map(|i| i / 2)));
    is_frugal(Compositions::any_len(20).part_sizes(..3));
    is_frugal(Partitions::new(100).parts_from([1, 2, 5, 10]));
    is_frugal(Necklaces::new(0..3, 10));
    is_frugal(Necklaces::of((0..12).map(|i| i / 4)).reversible());
    is_frugal(Combinations::endless(0..30, 3));
    is_frugal(Tuples::endless(0..20, 3));
    is_frugal(Combinations::arrays_with_replacement::<3>(0..20));
}

#[test]
fn a_change_through_one_solution_shows_in_no_other() {
    fn spoil<'a>(cells: impl IntoIterator<Item = &'a Cell<usize>>) {
        assert!(cells.into_iter().all(|cell| cell.replace(99) < 99));
    }
    let pool = || [0, 1, 1, 2, 3].map(Cell::new);
    macro_rules! check {
        ($($stream:expr, |$view:ident| $cells:expr;)*) => {$(
            $stream.visit(|$view| spoil($cells));
            $stream.for_each(|item| { let $view = &item; spoil($cells) });
        )*};
    }
    check! {
        SetPartitions::with_sizes(pool(), [1, 2, 2]), |teams| teams.blocks().flatten();
        SetPartitions::distinct(pool()), |partition| partition.blocks().flatten();
        Splits::new(pool()), |split| split.blocks().flatten();
        Permutations::distinct_of_len(pool(), 3), |word| word;
        Derangements::distinct(pool()), |word| word;
        Necklaces::new(pool(), 4), |necklace| necklace;
    }
    Combinations::endless(pool(), 3).for_each(|set| spoil(&set));
    Tuples::endless(pool(), 3).for_each(|tuple| spoil(&tuple));
}

#[cfg(feature = "serde")]
#[test]
fn a_split_is_stored_as_its_blocks() {
    let split = Splits::new(1..=3).nth(2).unwrap();
    assert_eq!(serde_json::to_string(&split).unwrap(), "[[1,2],[3]]");
    assert_eq!(serde_json::from_str::<Split<i32>>("[[1,2],[3]]").unwrap(), split);
    assert!(
        split.blocks().rev().eq([&[3][..], &[1, 2]]) && Splits::new(1..=3).nth(1).unwrap() < split
    );
}

/// Each line was written by a release, and names its stream. Add new ones; never change one.
#[cfg(feature = "serde")]
#[test]
fn stored_checkpoints_still_open() {
    use serde_json::{Value, json};

    /// Returns the line to add if the stream has none.
    fn reopen<S: Source<Item: std::fmt::Debug> + Clone>(
        built: &str,
        stream: Stream<S>,
    ) -> Option<String> {
        let built: String = built.split_whitespace().collect();
        let next = |stream: Stream<S>| format!("{:?}", stream.take(3).collect_vec());
        let lines = include_str!("../../fixtures/families-checkpoints.jsonl").lines();
        let mut fixtures = lines.map(|line| serde_json::from_str::<Value>(line).unwrap());
        let Some(fixture) = fixtures.find(|fixture| fixture["built"] == built) else {
            let mut begun = stream.shard(1, 3);
            begun.nth(7);
            return Some(
                json!({ "built": built, "checkpoint": begun.checkpoint(), "next": next(begun) })
                    .to_string(),
            );
        };
        let checkpoint = serde_json::from_value(fixture["checkpoint"].clone()).unwrap();
        assert_eq!(next(stream.resume(&checkpoint).unwrap()), fixture["next"], "{built}");
        None
    }
    macro_rules! missing {
        ($($stream:expr,)*) => { [$(reopen(stringify!($stream), $stream)),*].into_iter().flatten().join("\n") };
    }
    let missing = missing![
        SetPartitions::with_sizes(0..12, [2, 3, 3, 4]),
        SetPartitions::distinct([1, 1, 1, 2, 2, 3, 4]),
        SetPartitions::distinct([1, 1, 1, 2, 2, 3, 4]).blocks(2..=4),
        Splits::new(0..9),
        Splits::new(0..12).blocks(3..).block_sizes(..=4),
        Permutations::distinct_of_len([1, 1, 1, 2, 2, 3, 4], 5),
        Permutations::distinct_of_len([1, 1, 1, 2, 2, 3, 4], 5).filter_prefix(|p| p[0] != 2),
        Derangements::distinct([3, 1, 4, 1, 5, 9, 2, 5]),
        Compositions::any_len(10),
        Compositions::any_len(6).part_sizes(0..4).parts(..=5),
        Partitions::new(50).parts_from([1, 2, 5, 10]),
        Partitions::new(60).parts_from((1..60).step_by(2)).distinct().parts(4..=6),
        Necklaces::new(0..3, 8),
        Necklaces::new(0..3, 8).reversible().aperiodic(),
        Necklaces::of([1, 1, 1, 2, 2, 2, 3, 3, 4]),
        Necklaces::of([1, 1, 1, 2, 2, 2, 3, 3, 4]).reversible(),
        Combinations::arrays_with_replacement::<3>(0..8),
        grid(3, 4),
    ];
    assert!(missing.is_empty(), "add these fixtures:\n{missing}");
}
