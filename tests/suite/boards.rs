//! The boards, against published tables and brute force.

mod counts;
mod sparse;
#[cfg(feature = "serde")]
mod stored;

use crate::conformance::Plain;
use crate::oracles::{self, Lists, holds, is_queens_solution, lists, panic_of};
use itertools::Itertools;
use lazycomb::{NQueens, Piece, QueensAndRooks, Step};
use std::sync::LazyLock;

/// OEIS A000170.
const QUEENS: [usize; 16] =
    [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184];

#[test]
fn streams_are_complete_valid_and_in_order() {
    for (n, &expected) in QUEENS[..13].iter().enumerate() {
        let boards = lists(NQueens::new(n));
        assert!(
            boards.is_sorted_by(|a, b| a < b)
                && boards.iter().all(|board| is_queens_solution(board))
        );
        assert_eq!(boards.len(), expected);
    }
}

/// OEIS A141843.
#[test]
fn first_boards() {
    let first = |n| NQueens::new(n).next().unwrap().iter().map(|column| column + 1).collect_vec();
    assert_eq!(first(8), [1, 5, 8, 6, 3, 7, 2, 4]);
    assert_eq!(first(20), [1, 3, 5, 2, 4, 13, 15, 12, 18, 20, 17, 9, 16, 19, 8, 10, 7, 14, 6, 11]);
}

/// OEIS A002562.
#[test]
fn up_to_symmetry() {
    assert!(
        (1..=12)
            .map(|n| NQueens::new(n).fundamental().count())
            .eq([1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787])
    );
}

fn images(board: &[usize]) -> Lists {
    let turn = |board: &Vec<usize>| {
        Some(
            (0..board.len())
                .map(|row| {
                    board.len() - 1 - board.iter().position(|&column| column == row).unwrap()
                })
                .collect(),
        )
    };
    std::iter::successors(Some(board.to_vec()), turn)
        .take(4)
        .flat_map(|board| [board.iter().rev().copied().collect(), board])
        .collect()
}

#[test]
fn constraints_hold_in_both_orders() {
    static BOARDS: LazyLock<Vec<Lists>> = LazyLock::new(|| (0..10).map(oracles::queens).collect());
    holds(
        (|n: u8, placed: Vec<(u8, u8)>, blocked: Vec<(u8, u8)>| {
            let n = usize::from(n % 9 + 1);
            let squares = |squares: &[(u8, u8)]| {
                squares
                    .iter()
                    .map(|&(row, column)| (usize::from(row) % n, usize::from(column) % n))
                    .collect_vec()
            };
            let (placed, blocked) = (squares(&placed[..placed.len() / 3]), squares(&blocked));
            let stream = placed
                .iter()
                .fold(NQueens::new(n), |stream, &(row, column)| stream.place(row, column));
            let stream =
                blocked.iter().fold(stream, |stream, &(row, column)| stream.block(row, column));
            let meets = |board: &Vec<usize>| {
                placed.iter().all(|&(row, column)| board[row] == column)
                    && blocked.iter().all(|&(row, column)| board[row] != column)
            };
            let expected = BOARDS[n].iter().filter(|board| meets(board)).cloned().collect_vec();
            let least = expected
                .iter()
                .filter(|board| {
                    images(board).into_iter().filter(meets).min().as_ref() == Some(board)
                })
                .cloned()
                .collect_vec();
            for (stream, expected) in [(stream.clone(), &expected), (stream.fundamental(), &least)]
            {
                assert_eq!(&lists(stream.clone()), expected);
                assert_eq!(&lists(stream.clone().any_order().sorted()), expected);
                assert_eq!(
                    [stream.clone().count(), stream.clone().any_order().count()],
                    [expected.len(); 2]
                );
                assert_eq!(
                    (0..3).map(|index| stream.partial_count(index, 3)).sum::<u128>(),
                    expected.len() as u128
                );
            }
        }) as fn(_, _, _),
    );
}

#[test]
fn nearly_complete_wide_boards_agree_in_both_orders() {
    for n in [20, 31, 32] {
        let board = NQueens::new(n).any_order().next().unwrap();
        let stream = (0..n)
            .filter(|row| row % 2 == 0)
            .fold(NQueens::new(n), |stream, row| stream.place(row, board[row]));
        let expected = lists(stream.clone().any_order().sorted());
        assert!(expected.contains(&board.to_vec()));
        assert_eq!((lists(stream.clone()), stream.count()), (expected.clone(), expected.len()));
    }
}

#[test]
fn large_boards_stream() {
    for n in (33..70).chain([108, 180, 204, 500]) {
        let boards = lists(NQueens::new(n).take(20));
        assert!(
            boards.len() == 20
                && boards.iter().all_unique()
                && boards.iter().all(|board| is_queens_solution(board))
        );
    }
    assert!(
        NQueens::new(64)
            .fundamental()
            .take(3)
            .all(|board| images(&board).iter().min().unwrap()[..] == board[..])
    );
    let shards =
        (0..4).flat_map(|index| lists(NQueens::new(108).shard(index, 4).take(5))).collect_vec();
    assert!(shards.len() == 20 && shards.iter().all_unique());
}

#[test]
fn restarts_survive_pausing_and_resuming() {
    for n in [40, 108] {
        let (mut checkpoint, mut boards) = (NQueens::new(n).checkpoint(), Vec::new());
        while boards.len() < 3 {
            let mut stream = NQueens::new(n).resume(&checkpoint).unwrap();
            if let Step::Found(board) = stream.next_within(17) {
                boards.push(board);
            }
            checkpoint = stream.checkpoint();
        }
        assert!(NQueens::new(n).take(3).eq(boards));
    }
}

#[test]
fn hopeless_large_boards_end() {
    assert_eq!(
        (0..200).fold(NQueens::new(200), |stream, row| stream.block(row, 77)).next_within(1),
        Step::Done
    );
    assert_eq!(NQueens::new(200).place(3, 5).place(13, 15).next(), None);
    assert_eq!(NQueens::new(200).place(3, 5).block(3, 5).next(), None);
    // Eight rows share seven columns. No single line shows that, so it takes many restarts.
    let outside =
        (0..8).cartesian_product(0..40).filter(|&(_, column)| column % 5 != 0 || column > 30);
    assert_eq!(
        outside.fold(NQueens::new(40), |stream, (row, column)| stream.block(row, column)).next(),
        None
    );
}

#[test]
fn a_builder_checks_its_stream_and_its_square() {
    let mut begun = NQueens::new(6);
    begun.next();
    let resumed = NQueens::new(6).resume(&begun.checkpoint()).unwrap();
    type Builder = fn(NQueens) -> NQueens;
    let builders: [(_, Builder); 4] = [
        ("place", |boards| boards.place(0, 1)),
        ("block", |boards| boards.block(0, 1)),
        ("fundamental", NQueens::fundamental),
        ("any_order", NQueens::any_order),
    ];
    for boards in [begun, resumed, NQueens::new(6).shard(0, 2)] {
        for (name, builder) in builders {
            assert!(
                panic_of(|| builder(boards.clone())).contains(&format!("call `{name}` before"))
            );
        }
    }
    assert!(panic_of(|| NQueens::new(6).place(6, 0)).contains("off a board of side 6"));
    assert!(panic_of(|| NQueens::new(6).block(0, 6)).contains("off a board of side 6"));
}

/// Computed by two independent programs: a row per side, with 0, 1, 2, ... queens.
const QUEENS_AND_ROOKS: [&[usize]; 10] = [
    &[1],
    &[1, 1],
    &[2, 0, 0],
    &[6, 4, 0, 0],
    &[24, 24, 20, 8, 2],
    &[120, 168, 132, 100, 50, 10],
    &[720, 1184, 996, 432, 120, 24, 4],
    &[5040, 9668, 8780, 5288, 2504, 992, 280, 40],
    &[40320, 88488, 92632, 59472, 28860, 11416, 3464, 736, 92],
    &[362880, 894964, 1049940, 780488, 416088, 172992, 58792, 16048, 3168, 352],
];

#[test]
fn queens_and_rooks() {
    for (side, counts) in QUEENS_AND_ROOKS.into_iter().enumerate() {
        for (queens, &expected) in counts.iter().enumerate() {
            let boards = QueensAndRooks::new(queens, side - queens);
            assert_eq!(
                [boards.clone().count(), boards.clone().fold(0, |count, _| count + 1)],
                [expected; 2]
            );
            assert_eq!(
                (0..3).map(|index| boards.partial_count(index, 3)).sum::<u128>(),
                expected as u128
            );
            if side <= 6 {
                assert_eq!(
                    boards.clone().map(|board| board.plain()).collect_vec(),
                    oracles::queens_and_rooks(queens, side - queens)
                );
                assert!(boards.is_sorted_by(|a, b| a < b));
            }
        }
    }
    for (queens, rooks) in [(2, 30), (2, 31)] {
        for board in QueensAndRooks::new(queens, rooks).take(300) {
            let mut queens = (0..board.len()).filter(|&row| board.piece(row) == Piece::Queen);
            let is_safe = |row| {
                (0..board.len())
                    .all(|other| other == row || !oracles::on_a_diagonal(&board, row, other))
            };
            assert!(
                board.iter().all_unique() && queens.clone().count() == 2 && queens.all(is_safe)
            );
        }
    }
    let widest = QueensAndRooks::new(0, 64).nth(1).unwrap();
    assert_eq!((&widest[62..], widest.piece(63)), (&[63, 62][..], Piece::Rook));
}

#[test]
fn hopeless_boards_end_at_once_in_order_too() {
    let boards = || NQueens::new(30);
    let no_column = (0..30).fold(boards(), |boards, row| boards.block(row, 29));
    for mut boards in
        [boards().place(28, 0).place(29, 0), boards().place(28, 0).block(28, 0), no_column]
    {
        assert_eq!(boards.next_within(1000), Step::Done);
    }
}
