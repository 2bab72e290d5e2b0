//! Queens on a chessboard.

pub(crate) mod board;
mod kernel;
mod lex;
pub(crate) mod nqueens;
pub(crate) mod pieces;
pub(crate) mod rooks;
mod rules;
mod tightest;
