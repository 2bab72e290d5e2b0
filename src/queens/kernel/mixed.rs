//! Counts boards of queens and rooks.
//!
//! The queens' rows and columns are chosen first, one choice for each orbit of the square's
//! symmetries. The queens are then placed by search. Rooks do not care about each other's diagonals,
//! so their placements on the squares left over are counted by a formula, as a permanent.

use alloc::{vec, vec::Vec};
use core::{array, iter};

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
    let mut placer = Placer::new(side, queens);
    let mut total = 0_u128;
    for rows in subsets(side, queens).filter(|&rows| rows <= flip(rows)) {
        placer.choose_rows(rows);
        for columns in subsets(side, queens) {
            let (r, c) = ([rows, flip(rows)], [columns, flip(columns)]);
            let images = array::from_fn(|image| {
                let (r, c) = (r[image & 1], c[image >> 1 & 1]);
                if image < 4 { (r, c) } else { (c, r) }
            });
            if let Some(weight) = orbit_size(&images) {
                let boards = placer.count(columns)?;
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

/// Places queens on given rows and columns, and counts the ways for rooks to take the others.
struct Placer {
    side: usize,
    queens: usize,
    /// The rows in the order of search: the queens', then the rooks'.
    order: Vec<usize>,
    /// For each number of queens placed, the squares left to each row in that order.
    squares: Vec<u64>,
}

impl Placer {
    fn new(side: usize, queens: usize) -> Self {
        Self {
            side,
            queens,
            order: (0..side).collect(),
            squares: vec![0; (queens + 1) * side],
        }
    }

    fn choose_rows(&mut self, queen_rows: u64) {
        // Central queens attack the most squares, so they cut the search soonest.
        let off_centre = |row: usize| (2 * row + 1).abs_diff(self.side);
        self.order
            .sort_unstable_by_key(|&row| (queen_rows >> row & 1 == 0, off_centre(row)));
    }

    /// The boards whose queens hold the chosen rows and these columns.
    #[inline(always)]
    fn count(&mut self, queen_columns: u64) -> Option<u128> {
        let Self { side, queens, .. } = *self;
        let rook_columns = u64::MAX >> (MAX_SIDE - side) & !queen_columns;
        self.squares[..queens].fill(queen_columns);
        self.squares[queens..side].fill(rook_columns);
        let (mut total, mut depth) = (0_u128, 0);
        loop {
            let (before, after) = self.squares[depth * side..].split_at_mut(side);
            let untried = before[depth];
            if untried == 0 {
                if depth == 0 {
                    return Some(total);
                }
                depth -= 1;
                continue;
            }
            let queen = untried & untried.wrapping_neg();
            before[depth] ^= queen;
            let mut stuck = false;
            for later in depth + 1..side {
                let distance = self.order[later].abs_diff(self.order[depth]);
                after[later] = before[later] & !(queen | queen << distance | queen >> distance);
                stuck |= after[later] == 0;
            }
            if stuck {
                continue;
            }
            if depth + 1 < queens {
                depth += 1;
            } else {
                total = total.checked_add(permanent(&after[queens..side], rook_columns))?;
            }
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
