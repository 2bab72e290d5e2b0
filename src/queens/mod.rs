//! Queens on a chessboard.

mod batched;
mod board;
mod constraints;
mod kernel;
mod lex;
mod mixed_rows;
mod nqueens;
mod rooks;
#[cfg(feature = "serde")]
mod stored;
mod tightest;

pub use board::{Board, Piece};
pub use nqueens::NQueens;
pub use rooks::QueensAndRooks;
