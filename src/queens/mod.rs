//! Queens on a chessboard.

mod batched;
pub(crate) mod board;
mod kernel;
mod lex;
mod mixed_rows;
pub(crate) mod nqueens;
pub(crate) mod pieces;
pub(crate) mod rooks;
mod rules;
mod tightest;
