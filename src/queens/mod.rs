//! Queens on a chessboard.

mod batched;
mod board;
mod constraints;
mod kernel;
mod lex;
mod lines;
mod mixed_rows;
mod nqueens;
mod rest;
mod rooks;
mod sparse;
#[cfg(feature = "serde")]
mod stored;
mod strategy;
mod tightest;

pub use board::{Board, Piece};
pub use nqueens::NQueens;
pub use rooks::QueensAndRooks;
