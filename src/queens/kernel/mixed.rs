//! Counts boards of queens and rooks.
//!
//! Each kind of piece is given its rows and columns, one choice for each orbit of the square's
//! symmetries. One kind is then placed by a scalar search, and the other is counted on the squares
//! off its diagonals: rooks by a formula, or queens, where they are most of the board, in vectors.

use core::{array, iter};

use fearless_simd::{Level, dispatch};

use super::job::{self, OpenRow};
use super::open::{self, Cut, Hand};
use super::slabs::Slabs;
use super::symmetry::orbit_size;
use crate::numbers::bits::ones;
use crate::queens::board::Piece;

const MAX_SIDE: usize = 64;
/// The largest number whose factorial fits `u128`.
pub const MAX_ROOKS: usize = 34;

/// Part `part` of `parts` of the number of boards, if it fits.
pub(super) fn count(
    level: Level,
    queens: usize,
    rooks: usize,
    part: usize,
    parts: usize,
) -> Option<u128> {
    let side = queens + rooks;
    assert!(side <= MAX_ROOKS);
    let hand = Hand::new(part, parts);
    let fits_lanes = side <= job::MAX_SIDE;
    if queens == 0 {
        Some(if part == 0 { (1..=rooks as u128).product() } else { 0 })
    } else if fits_lanes && rooks <= 1 {
        // Every diagonal through a lone rook must be empty, so it is any one of `side` queens.
        Some(open::count(level, side, Cut::Border, part, parts) * (side as u128).pow(rooks as u32))
    } else if fits_lanes && 2 * rooks < queens {
        let mut slabs = Slabs::default();
        count_after_placing(Piece::Rook, rooks, side, hand, |board, rows, columns| {
            let rows = ones(rows).map(|row| OpenRow {
                index: row as u32,
                squares: (columns & board.off_diagonals(row)) as u32,
            });
            slabs.count(level, rows.collect(), side)
        })
    } else {
        // Dispatch brings the CPU's bit-counting instruction.
        dispatch!(level, _ => count_after_placing(Piece::Queen, queens, side, hand, count_rooks))
    }
}

/// A step of the scalar search.
#[derive(Clone, Copy, Default)]
struct Placement {
    /// The rows and columns still to be taken by the kind of piece being placed.
    rows: u64,
    columns: u64,
    /// The squares still to try in the first of `rows`.
    untried: u64,
    /// Bit `column + row` of each piece placed.
    leftward: u128,
    /// Bit `column + MAX_SIDE - row` of each piece placed.
    rightward: u128,
}

impl Placement {
    /// The squares of `row` that share no diagonal with a piece.
    #[inline(always)]
    fn off_diagonals(&self, row: usize) -> u64 {
        !((self.leftward >> row) as u64 | (self.rightward >> (MAX_SIDE - row)) as u64)
    }

    /// Puts a piece on the first untried square.
    #[inline(always)]
    fn next_child(&mut self, piece: Piece) -> Self {
        let row = self.rows.trailing_zeros() as usize;
        let square = self.untried & self.untried.wrapping_neg();
        self.untried ^= square;
        let mut child = Self {
            rows: self.rows & (self.rows - 1),
            columns: self.columns ^ square,
            untried: self.columns ^ square,
            leftward: self.leftward | u128::from(square) << row,
            rightward: self.rightward | u128::from(square) << (MAX_SIDE - row),
        };
        if piece == Piece::Queen {
            child.untried &= child.off_diagonals(child.rows.trailing_zeros() as usize);
        }
        child
    }
}

/// Sums `count_rest` over the placements of `pieces >= 1` of one kind, on the choices of rows and
/// columns that are in `hand`. It is given each placement, and the rows and columns left empty.
#[inline(always)]
fn count_after_placing(
    piece: Piece,
    pieces: usize,
    side: usize,
    mut hand: Hand,
    mut count_rest: impl FnMut(&Placement, u64, u64) -> u128,
) -> Option<u128> {
    let all = u64::MAX >> (MAX_SIDE - side);
    let flip = |lines: u64| lines.reverse_bits() >> (MAX_SIDE - side);
    let mut stack = [Placement::default(); MAX_SIDE];
    let (mut total, mut units) = (0_u128, 0);
    for rows in subsets(side, pieces).filter(|&rows| rows <= flip(rows)) {
        for columns in subsets(side, pieces).filter(|&columns| rows <= columns) {
            units += 1;
            if hand.next_below(units).is_none() {
                continue;
            }
            let (across, down) = ([rows, flip(rows)], [columns, flip(columns)]);
            let images = array::from_fn(|image| {
                let (across, down) = (across[image & 1], down[image >> 1 & 1]);
                if image < 4 { (across, down) } else { (down, across) }
            });
            let Some(weight) = orbit_size(&images) else {
                continue;
            };
            let mut parent = Placement { rows, columns, untried: columns, ..Placement::default() };
            let (mut boards, mut depth) = (0_u128, 0);
            loop {
                let child = parent.next_child(piece);
                if child.rows == 0 {
                    boards = boards.checked_add(count_rest(&child, all ^ rows, all ^ columns))?;
                } else if child.untried != 0 {
                    stack[depth] = parent;
                    depth += usize::from(parent.untried != 0);
                    parent = child;
                }
                if parent.untried == 0 {
                    let Some(above) = depth.checked_sub(1) else {
                        break;
                    };
                    (parent, depth) = (stack[above], above);
                }
            }
            total = total.checked_add(boards.checked_mul(weight)?)?;
        }
    }
    Some(total)
}

/// The ways for rooks to take `rows` and `columns` and keep off the diagonals of `queens`.
///
/// This is Ryser's formula for a permanent: inclusion and exclusion over the columns in use. Its
/// terms may wrap, because the result is at most `MAX_ROOKS!`.
#[inline(always)]
fn count_rooks(queens: &Placement, rows: u64, columns: u64) -> u128 {
    /// So many factors of at most `MAX_ROOKS` fit `u64`.
    const NARROW_FACTORS: usize = 12;
    let mut squares = [0; MAX_ROOKS];
    let squares = &mut squares[..rows.count_ones() as usize];
    for (squares, row) in squares.iter_mut().zip(ones(rows)) {
        *squares = columns & queens.off_diagonals(row);
        if *squares == 0 {
            return 0;
        }
    }
    let (mut sum, mut used) = (0_u128, columns);
    loop {
        let mut term = if (columns ^ used).count_ones() & 1 == 0 { 1 } else { u128::MAX };
        for chunk in squares.chunks(NARROW_FACTORS) {
            let choices = chunk.iter().map(|row| u64::from((row & used).count_ones()));
            term = term.wrapping_mul(choices.product::<u64>().into());
        }
        sum = sum.wrapping_add(term);
        used = used.wrapping_sub(1) & columns;
        if used == 0 {
            return sum;
        }
    }
}

/// The masks of `side` bits with `size >= 1` of them set, in increasing order.
fn subsets(side: usize, size: usize) -> impl Iterator<Item = u64> {
    iter::successors(Some(u64::MAX >> (MAX_SIDE - size)), move |&set| {
        let carried = set.checked_add(set & set.wrapping_neg())?;
        let next = carried | (set ^ carried) >> 2 >> set.trailing_zeros();
        (next.ilog2() < side as u32).then_some(next)
    })
}
