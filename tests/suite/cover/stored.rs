//! Stored checkpoints, which pin the tree: its order, its shards and the names of its models.

use super::instances::*;
use lazycomb::{Checkpoint, CoverSolutions};

/// A line for each search: a checkpoint, and the solutions that come next.
const STORED: &str = include_str!("../../fixtures/cover-checkpoints.jsonl");

/// Each search, and how many solutions it had given. The last is large and hard enough to be probed.
fn searches() -> [(CoverSolutions<u32>, usize); 7] {
    let of = |instance: Instance| instance.cover().solutions();
    let mut loose = matrices(4, 2);
    loose.required[..6].fill((0, 2));
    [
        (of(queens(9)), 100),
        (of(dominoes(6, 6)).shard(1, 3), 500),
        (of(graceful_paths(9)), 50),
        (of(matrices(5, 2)).given([7, 3]), 99),
        (of(loose), 300),
        (of(set_partitions(10)), 2000),
        (of(large_sudoku(0)), 0),
    ]
}

#[test]
fn stored_checkpoints_resume_to_the_same_solutions() {
    assert_eq!(STORED.lines().count(), searches().len());
    for ((fresh, given), line) in searches().into_iter().zip(STORED.lines()) {
        let (checkpoint, next): (Checkpoint, Vec<Vec<u32>>) = serde_json::from_str(line).unwrap();
        let resumed = fresh.clone().resume(&checkpoint).unwrap();
        assert!(resumed.take(next.len()).map(Vec::from).eq(next.clone()), "{line}");
        assert!(given == 0 || fresh.skip(given).take(next.len()).map(Vec::from).eq(next), "{line}");
    }
}
