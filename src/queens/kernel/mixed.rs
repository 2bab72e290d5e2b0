//! Counts boards of queens and rooks.
//!
//! The queens' rows and columns are chosen first, one choice for each orbit of the square's
//! symmetries. The queens are then placed by search. Rooks do not care about each other's diagonals,
//! so their placements on the squares left over are counted by a formula, as a permanent.

use core::iter;

use fearless_simd::{Level, dispatch};

use super::open;
use super::symmetry::orbit_size;

const MAX_SIDE: usize = 64;
/// The largest number whose factorial fits `u128`.
const MAX_ROOKS: usize = 34;

/// The number of boards, if it fits.
pub(super) fn count(level: Level, queens: usize, rooks: usize) -> Option<u128> {
    assert!(queens <= MAX_SIDE && rooks <= MAX_SIDE - queens);
    match (queens, rooks) {
        // The rooks alone overflow. On boards this small, adding queens adds far more arrangements
        // than their diagonals rule out.
        _ if rooks > MAX_ROOKS => None,
        (0, _) => Some((1..=rooks as u128).product()),
        (..=32, 0) => Some(open::count(level, queens, 0, 1)),
        // Dispatch brings the CPU's bit-counting instruction.
        _ => dispatch!(level, _ => count_by_lines(queens, queens + rooks)),
    }
}

#[inline(always)]
fn count_by_lines(queens: usize, side: usize) -> Option<u128> {
    let flip = |lines: u64| lines.reverse_bits() >> (MAX_SIDE - side);
    let mut total = 0_u128;
    for rows in subsets(side, queens).filter(|&rows| rows <= flip(rows)) {
        for columns in subsets(side, queens) {
            let (r, c) = ([rows, flip(rows)], [columns, flip(columns)]);
            let images = core::array::from_fn(|image| {
                let (r, c) = (r[image & 1], c[image >> 1 & 1]);
                if image < 4 { (r, c) } else { (c, r) }
            });
            if let Some(weight) = orbit_size(&images) {
                let boards = count_on_lines(side, rows, columns)?;
                total = total.checked_add(boards.checked_mul(weight)?)?;
            }
        }
    }
    Some(total)
}

/// The masks of `side` bits with `size >= 1` of them set, in increasing order.
fn subsets(side: usize, size: usize) -> impl Iterator<Item = u64> {
    iter::successors(Some(u64::MAX >> (MAX_SIDE - size)), move |&set| {
        let carried = set.checked_add(set & set.wrapping_neg())?;
        let next = carried | (set ^ carried) >> 2 >> set.trailing_zeros();
        (next.ilog2() < side as u32).then_some(next)
    })
}

/// The positions of the set bits, lowest first.
#[inline(always)]
fn members(mut set: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

/// The lines that the queens placed so far leave to the others.
#[derive(Clone, Copy, Default)]
struct Frame {
    /// The rows that still need a queen, this frame's first.
    rows: u64,
    columns: u64,
    untried: u64,
    /// Bit `row + column` of every queen.
    rising: u128,
    /// Bit `column + MAX_SIDE - row` of every queen.
    falling: u128,
}

impl Frame {
    #[inline(always)]
    fn off_diagonals(&self, row: usize) -> u64 {
        !((self.rising >> row) as u64 | (self.falling >> (MAX_SIDE - row)) as u64)
    }
}

/// The boards whose queens hold exactly these rows and columns.
#[inline(always)]
fn count_on_lines(side: usize, rows: u64, columns: u64) -> Option<u128> {
    let all = u64::MAX >> (MAX_SIDE - side);
    let (rook_rows, rook_columns) = (all & !rows, all & !columns);
    let mut rook_squares = [0; MAX_ROOKS];
    let rook_squares = &mut rook_squares[..rook_rows.count_ones() as usize];
    let mut stack = [Frame::default(); MAX_SIDE];
    let mut depth = 0;
    let mut frame = Frame {
        rows,
        columns,
        untried: columns,
        ..Frame::default()
    };
    let mut total = 0_u128;
    loop {
        if frame.untried == 0 {
            if depth == 0 {
                return Some(total);
            }
            depth -= 1;
            frame = stack[depth];
        }
        let row = frame.rows.trailing_zeros() as usize;
        let queen = frame.untried & frame.untried.wrapping_neg();
        frame.untried ^= queen;
        let mut child = Frame {
            rows: frame.rows & (frame.rows - 1),
            columns: frame.columns ^ queen,
            untried: 0,
            rising: frame.rising | u128::from(queen) << row,
            falling: frame.falling | u128::from(queen) << (MAX_SIDE - row),
        };
        if child.rows == 0 {
            for (squares, row) in rook_squares.iter_mut().zip(members(rook_rows)) {
                *squares = rook_columns & child.off_diagonals(row);
            }
            total = total.checked_add(permanent(rook_squares, rook_columns))?;
            continue;
        }
        child.untried = child.columns & child.off_diagonals(child.rows.trailing_zeros() as usize);
        if child.untried != 0 {
            stack[depth] = frame;
            depth += usize::from(frame.untried != 0);
            frame = child;
        }
    }
}

/// The ways to give each row one of its own squares, all in different `columns`.
///
/// This is Ryser's formula: inclusion and exclusion over the columns in use. Its terms may wrap,
/// because the result is at most `MAX_ROOKS!`.
#[inline(always)]
fn permanent(rows: &[u64], columns: u64) -> u128 {
    /// So many factors of at most `MAX_ROOKS` fit `u64`.
    const NARROW_FACTORS: usize = 12;
    if rows.contains(&0) {
        return 0;
    }
    let (mut sum, mut used) = (0_u128, columns);
    loop {
        let mut term = if (columns ^ used).count_ones() & 1 == 0 {
            1
        } else {
            u128::MAX
        };
        for chunk in rows.chunks(NARROW_FACTORS) {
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
