//! Boards with most squares blocked.

use crate::oracles::{is_queens_solution, lists};
use itertools::Itertools;
use lazycomb::{NQueens, Step};

/// Whether a square is one of about `open` in its row that are not blocked.
fn is_open(side: usize, open: usize, seed: u64, [row, column]: [usize; 2]) -> bool {
    let hash = (0..3).fold(seed << 32 | (row * side + column) as u64, |hash, _| {
        (hash ^ hash >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    });
    (hash >> 32) % (side as u64) < open as u64
}

pub fn sparse(side: usize, open: usize, seed: u64) -> NQueens {
    let squares = (0..side).cartesian_product(0..side);
    let blocked = squares.filter(|&(row, column)| !is_open(side, open, seed, [row, column]));
    blocked.fold(NQueens::new(side), |boards, (row, column)| boards.block(row, column))
}

#[test]
fn sparse_boards_agree_in_both_orders_and_in_shards() {
    let mut solutions = 0;
    for (side, seed) in [13, 14].into_iter().cartesian_product(0..6) {
        let whole = sparse(side, 6, seed);
        let (row, column) = (side / 2, whole.clone().next().map_or(0, |board| board[side / 2]));
        let placed = whole.clone().place(row, column);
        for boards in [placed.clone().place(0, 1), placed, whole.clone().fundamental(), whole] {
            let (expected, boards) = (lists(boards.clone()), boards.any_order());
            let shards = (0..2).flat_map(|index| boards.clone().shard(index, 2));
            assert_eq!(lists(shards.sorted()), expected);
            assert_eq!(lists(boards.clone().sorted()), expected);
            assert_eq!(boards.clone().skip(1).count(), expected.len().saturating_sub(1));
            solutions += expected.len();
        }
    }
    assert!(solutions > 20, "only {solutions} solutions");
}

#[test]
fn hard_sparse_boards_are_decided_and_survive_pausing() {
    let mut outcomes = [0; 2];
    for (open, seed) in [6, 7].into_iter().cartesian_product(0..3) {
        let boards = sparse(30, open, seed).any_order();
        let (mut checkpoint, expected) = (boards.checkpoint(), boards.clone().next());
        let first = loop {
            let mut resumed = boards.clone().resume(&checkpoint).unwrap();
            match resumed.next_within(5000) {
                Step::Found(board) => break Some(board),
                Step::Done => break None,
                Step::Paused => checkpoint = resumed.checkpoint(),
            }
        };
        assert_eq!(first, expected);
        outcomes[usize::from(first.is_some())] += 1;
        let is_allowed =
            |board: &[usize]| (0..30).all(|row| is_open(30, open, seed, [row, board[row]]));
        assert!(first.is_none_or(|board| is_queens_solution(&board) && is_allowed(&board)));
    }
    assert!(outcomes[0] > 0 && outcomes[1] > 0, "{outcomes:?}");
}

/// Checkpoints depend on the order of each attempt. These come from a short one and from a long one.
#[test]
fn sparse_boards_keep_their_order() {
    let first = |seed| sparse(30, 7, seed).any_order().next().unwrap();
    assert_eq!(first(0)[..12], [16, 6, 2, 26, 18, 20, 4, 11, 0, 5, 21, 8]);
    assert_eq!(first(1)[..12], [23, 16, 8, 13, 25, 19, 15, 0, 12, 9, 17, 3]);
}

#[test]
fn a_wide_sparse_board_is_counted_alike_in_both_orders() {
    let boards = sparse(24, 7, 1);
    let listed = boards.clone().any_order().fold(0, |count, _| count + 1);
    assert!(listed > 0);
    assert_eq!([boards.clone().any_order().count(), boards.count()], [listed; 2]);
}
