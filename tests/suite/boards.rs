//! The boards, against published tables and brute force.

use crate::conformance::Plain;
use crate::oracles::{self, Lists, holds, is_queens_solution, lists, panic_of};
use itertools::Itertools;
use lazycomb::{NQueens, Piece, QueensAndRooks, SearchSource, Step, Stream};
use std::sync::LazyLock;

/// OEIS A000170.
const QUEENS: [usize; 16] =
    [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184];

#[test]
fn counts() {
    for (n, expected) in QUEENS.into_iter().enumerate().take(14) {
        assert_eq!(NQueens::new(n).count(), expected);
        assert_eq!(
            (0..7).map(|index| NQueens::new(n).partial_count(index, 7)).sum::<u128>(),
            expected as u128
        );
    }
}

#[test]
#[ignore = "takes minutes outside a release build"]
fn large_counts() {
    assert_eq!(
        [14, 15, 16, 17, 18].map(|n| NQueens::new(n).count()),
        [QUEENS[14], QUEENS[15], 14772512, 95815104, 666090624]
    );
    // OEIS A002562.
    assert_eq!(
        [14, 15, 16, 17].map(|n| NQueens::new(n).fundamental().count()),
        [45752, 285053, 1846955, 11977939]
    );
}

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

#[test]
fn a_begun_or_sharded_stream_counts_what_remains() {
    let mut boards = NQueens::new(11);
    boards.nth(1_000);
    assert_eq!(boards.clone().count(), QUEENS[11] - 1_001);
    assert_eq!(
        (0..5).map(|index| boards.partial_count(index, 5)).sum::<u128>(),
        QUEENS[11] as u128 - 1_001
    );
    let shards = (0..8)
        .map(|index| NQueens::new(11).shard(index, 8).fold(0, |count, _| count + 1))
        .collect_vec();
    assert_eq!(shards.iter().sum::<usize>(), QUEENS[11]);
    assert!(shards.iter().all(|&count| count < QUEENS[11] / 6), "{shards:?}");
}

#[test]
fn every_count_is_that_of_the_listing() {
    fn check<S: SearchSource + Clone + Send>(stream: Stream<S>)
    where
        S::Item: Send,
    {
        for mut stream in [stream.clone(), stream.shard(1, 3)] {
            let mut left = stream.clone().fold(0, |count, _| count + 1);
            for skip in [0, 1, 2, left / 2] {
                left -= stream.by_ref().take(skip).fold(0, |count, _| count + 1);
                assert_eq!(stream.clone().count(), left, "{stream:?}");
                #[cfg(feature = "rayon")]
                {
                    use rayon::prelude::*;
                    assert_eq!(stream.clone().into_par_iter().count(), left, "{stream:?}");
                }
            }
        }
    }
    for boards in [0, 1, 5, 9].map(NQueens::new).into_iter().chain([NQueens::new(9).block(0, 3)]) {
        for boards in [boards.clone(), boards.fundamental()] {
            check(boards.clone());
            check(boards.any_order());
        }
    }
    (0..=3).for_each(|queens| check(QueensAndRooks::new(queens, 6 - queens)));
}

#[test]
fn counts_keep_their_shortcuts_once_begun() {
    // No listing of these would end.
    let mut rooks = QueensAndRooks::new(0, 30);
    rooks.nth(99);
    assert_eq!(rooks.partial_count(0, 1), (1..=30).product::<u128>() - 100);
    let halves = [0, 1].map(|index| QueensAndRooks::new(0, 30).partial_count(index, 2));
    assert_eq!(
        [0, 1].map(|index| rooks.partial_count(index, 2)).iter().sum::<u128>() + 100,
        halves.iter().sum()
    );
    let mut one_queen = QueensAndRooks::new(1, 29);
    one_queen.nth(99);
    assert_eq!(one_queen.big_total() - 100u8, one_queen.partial_count(0, 1).into());
}

#[cfg(feature = "rayon")]
#[test]
fn classes_are_counted_on_all_threads() {
    use rayon::prelude::*;

    let mut classes = NQueens::new(12).fundamental();
    assert_eq!(classes.clone().into_par_iter().count(), 1787);
    classes.nth(9);
    assert_eq!(classes.into_par_iter().count(), 1777);
}

/// Each line is a stream, a part and its count, as a release gave it. Users store sums of these.
#[test]
fn parts_keep_their_values() {
    for line in include_str!("../fixtures/boards-parts.txt").lines() {
        let (kind, numbers) = line.split_once(' ').unwrap();
        let numbers = numbers.split(' ').map(|number| number.parse().unwrap());
        let [side, index, parts, expected]: [usize; 4] = numbers.collect_array().unwrap();
        let count = match kind {
            "open" => NQueens::new(side).partial_count(index, parts),
            "classes" => NQueens::new(side).fundamental().partial_count(index, parts),
            "any-order" => NQueens::new(side).block(0, 0).any_order().partial_count(index, parts),
            "sparse" => sparse(side, 7, 3).any_order().partial_count(index, parts),
            "fast-open" => NQueens::new(side).fast_partial_count(index, parts),
            _ => NQueens::new(side).fundamental().fast_partial_count(index, parts),
        };
        assert_eq!(count, expected as u128, "{line}");
    }
}

/// Whether a square is one of about `open` in its row that are not blocked.
fn is_open(side: usize, open: usize, seed: u64, [row, column]: [usize; 2]) -> bool {
    let hash = (0..3).fold(seed << 32 | (row * side + column) as u64, |hash, _| {
        (hash ^ hash >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    });
    (hash >> 32) % (side as u64) < open as u64
}

fn sparse(side: usize, open: usize, seed: u64) -> NQueens {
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
    let builders: [(_, fn(NQueens) -> NQueens); 4] = [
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
fn totals_with_at_most_one_queen_are_exact_at_any_side() {
    let total = |queens, rooks| QueensAndRooks::new(queens, rooks).big_total().to_string();
    // OEIS A000142.
    assert_eq!(total(0, 35), "10333147966386144929666651337523200000000");
    assert_eq!(QueensAndRooks::new(0, 34).partial_count(0, 1), (1..=34).product());
    // A partial count places the queen on each square, and uses no formula for the whole.
    for rooks in 0..14 {
        assert_eq!(total(1, rooks), QueensAndRooks::new(1, rooks).partial_count(0, 1).to_string());
    }
    // A queen in a corner leaves the rooks a derangement, and any queen leaves them at most all orders.
    let orders = QueensAndRooks::new(0, 63).big_total();
    let widest = QueensAndRooks::new(1, 63).big_total();
    assert!(orders < widest && widest < orders * 4096u32);
    assert_eq!(total(4, 4), "28860");
}

#[test]
fn counts_that_cannot_be_given_say_why_at_once() {
    for (queens, rooks, why) in [
        (0, 35, "overflows"),
        (0, 64, "overflows"),
        (1, 34, "overflows"),
        (2, 33, "is 35, over the limit of 34"),
        (32, 32, "is 64, over the limit of 34"),
    ] {
        let boards = || QueensAndRooks::new(queens, rooks);
        assert!(panic_of(|| boards().count()).contains(why));
        assert!(panic_of(|| boards().partial_count(1, 2)).contains(why));
    }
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

#[test]
fn forced_rows_do_not_put_all_the_work_in_one_piece() {
    let boards = (0..3).fold(NQueens::new(16), |boards, row| boards.place(row, 2 * row));
    let pieces = (0..4).map(|index| boards.partial_count(index, 4)).collect_vec();
    assert!(
        pieces.iter().sum::<u128>() == 819 && pieces.iter().all(|&piece| piece > 150),
        "{pieces:?}"
    );
}

#[cfg(feature = "serde")]
mod stored {
    use super::*;
    use lazycomb::Board;
    use serde_json::json;

    #[test]
    fn boards_and_pieces_round_trip() {
        let queens = [0, 1, 8, 200].into_iter().flat_map(|n| NQueens::new(n).take(3));
        let mixed = QueensAndRooks::new(2, 3).chain(QueensAndRooks::new(0, 64).take(3));
        for board in queens.chain(mixed) {
            let pieces = (0..board.len()).map(|row| board.piece(row)).collect_vec();
            let value = (board, pieces);
            assert_eq!(value, serde_json::from_str(&json!(value).to_string()).unwrap());
            assert_eq!(
                value,
                postcard::from_bytes(&postcard::to_allocvec(&value).unwrap()).unwrap()
            );
        }
        assert_eq!(
            json!((QueensAndRooks::new(1, 2).next(), Piece::Queen)),
            json!([{ "columns": [0, 2, 1], "rooks": [1, 2] }, "queen"])
        );
    }

    #[test]
    fn only_boards_that_a_stream_yields_are_read() {
        let candidates = std::iter::repeat_n(0..5usize, 4).multi_cartesian_product();
        let read = candidates.cartesian_product((0..5usize).powerset().collect_vec());
        let read = read.filter_map(|stored| {
            postcard::from_bytes::<Board>(&postcard::to_allocvec(&stored).unwrap()).ok()
        });
        let yielded = (0..=4).flat_map(|queens| QueensAndRooks::new(queens, 4 - queens));
        assert_eq!(read.sorted().collect_vec(), yielded.sorted().collect_vec());
    }

    #[test]
    fn an_invalid_board_names_its_fault() {
        for (columns, rooks, fault) in [
            (vec![0, 2], vec![], "square (1, 2) is off a board of side 2"),
            (vec![0, 1], vec![1], "rows 0 and 1 are in line of attack"),
            (vec![0, 1], vec![0, 64], "the rook of row 64 is off"),
            (vec![0, 1], vec![0, 1, 1], "row 1 has two rooks"),
            ((0..65).collect(), (0..65).collect(), "side is 65, over the limit of 64"),
        ] {
            let read =
                serde_json::from_value::<Board>(json!({ "columns": columns, "rooks": rooks }));
            assert!(read.unwrap_err().to_string().contains(fault), "{fault}");
        }
        assert!(serde_json::from_str::<Piece>("\"king\"").is_err());
    }
}
