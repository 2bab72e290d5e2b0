//! Counts and lists queens on boards of up to 32 columns, many partial boards to a vector.
//!
//! A `rows` argument holds a mask of the allowed columns for each of up to 32 consecutive rows,
//! without the squares that queens elsewhere attack. A fixed queen is a mask of one bit. The masks
//! together may name fewer columns than there are rows, but never more.

mod batch;
mod job;
mod lanes;
mod mixed;
mod open;
mod ring;
mod slabs;
mod sweep;
mod symmetry;
#[cfg(test)]
mod tests;

use fearless_simd::Level;

pub(super) use batch::Batch;
use job::Job;
pub(super) use job::{MAX_SIDE, Masks, attacks};
pub(super) use mixed::MAX_ROOKS;
pub(super) use open::Cut;
use slabs::Slabs;

/// The ways to put one queen on each row so that none attacks another.
pub(super) fn count(rows: &[u32]) -> u128 {
    Slabs::default().count(best_level(), Job::new(rows), rows.len())
}

/// Part `part` of `parts` of the count for a board of `side <= 32` with no constraints.
///
/// The parts take about equally long, and each has the same value on every machine.
pub(super) fn count_open(side: usize, cut: Cut, part: usize, parts: usize) -> u128 {
    open::count(best_level(), side, cut, part, parts)
}

/// Part `part` of `parts` of the count of boards of side `queens + rooks <= MAX_ROOKS`, with one piece in
/// each row and column and none on a queen's diagonal. `None` if that is more than `u128::MAX`.
pub(super) fn count_mixed(queens: usize, rooks: usize, part: usize, parts: usize) -> Option<u128> {
    mixed::count(best_level(), queens, rooks, part, parts)
}

pub(super) fn best_level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}
