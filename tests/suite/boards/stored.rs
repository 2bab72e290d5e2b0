//! Boards through serde.

use itertools::Itertools;
use lazycomb::{Board, NQueens, Piece, QueensAndRooks};
use serde_json::json;

#[test]
fn boards_and_pieces_round_trip() {
    let queens = [0, 1, 8, 200].into_iter().flat_map(|n| NQueens::new(n).take(3));
    let mixed = QueensAndRooks::new(2, 3).chain(QueensAndRooks::new(0, 64).take(3));
    for board in queens.chain(mixed) {
        let pieces = (0..board.len()).map(|row| board.piece(row)).collect_vec();
        let value = (board, pieces);
        assert_eq!(value, serde_json::from_str(&json!(value).to_string()).unwrap());
        assert_eq!(value, postcard::from_bytes(&postcard::to_allocvec(&value).unwrap()).unwrap());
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
        let read = serde_json::from_value::<Board>(json!({ "columns": columns, "rooks": rooks }));
        assert!(read.unwrap_err().to_string().contains(fault), "{fault}");
    }
    assert!(serde_json::from_str::<Piece>("\"king\"").is_err());
}
