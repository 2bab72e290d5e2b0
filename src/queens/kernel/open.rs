//! Counts a board without constraints, in pieces.
//!
//! The symmetries of the square map its four border lines onto each other. So the queens of those
//! lines are placed first, and one such *border* is searched for each orbit. The rest of a board of
//! side 18 then fits 16-bit lanes.
//!
//! A *unit* of work is a border and, when a large board is cut finely, a column for each of the
//! next few rows. Units are numbered so that a piece can skip to its own without building the rest.

use core::array;

use fearless_simd::Level;

use super::job::{MAX_SIDE, attacks};
use super::search::Search;
use super::symmetry::orbit_size;

/// Piece `part` of `parts` of the number of solutions.
pub(super) fn count(level: Level, side: usize, part: usize, parts: usize) -> u128 {
    assert!(side <= MAX_SIDE && part < parts);
    if side < 2 {
        // No border has four lines yet. The one solution is the empty or the full board.
        return u128::from(part == 0);
    }
    let last = side - 1;

    let mut hand = Hand::new(part as u64, parts as u64);
    let mut search = Search::default();
    let (mut total, mut first_unit) = (0, 0);
    // In the least border of an orbit, no queen is nearer to a corner than the top one.
    for top in 0..side / 2 {
        // A queen in the corner serves two lines. One more row makes its units as small as the rest.
        let extra_rows = extra_rows(side, parts) + u32::from(top == 0 && side > 12);
        let units_per_border = (side as u64).pow(extra_rows);
        let span = u32::MAX >> (MAX_SIDE - side + 2 * top) << top;
        for right in top..side - top {
            for left in top..side - top {
                let mut bottoms = span & bottom_squares(last, top, right, left);
                let end = first_unit + u64::from(bottoms.count_ones()) * units_per_border;
                while hand.unit < end {
                    while hand.unit - first_unit >= units_per_border {
                        bottoms &= bottoms - 1;
                        first_unit += units_per_border;
                    }
                    let bottom = bottoms.trailing_zeros() as usize;
                    let images = Border([top, right, last - bottom, last - left]).images(last);
                    if let Some(weight) = orbit_size(&images) {
                        let border = images.into_iter().max_by_key(|image| image.merit(last));
                        let rows = border.unwrap_or(images[0]).rows(
                            side,
                            extra_rows,
                            hand.unit - first_unit,
                        );
                        total += weight * search.count(level, &rows[..side]);
                    }
                    hand.advance();
                }
                first_unit = end;
            }
        }
    }
    total
}

/// The squares of the bottom row that are safe from the queens in column `top` of the top row and
/// rows `right` and `left` of the side columns. None are if those three clash.
fn bottom_squares(last: usize, top: usize, right: usize, left: usize) -> u32 {
    let share_corner = top == 0 && left == 0;
    let clash = right == left
        || right == last - top
        || right == 0
        || (top == left || top == 0) && !share_corner;
    if clash {
        return 0;
    }
    !(attacks(1 << top, last) | attacks(1 << last, last - right) | attacks(1, last - left))
}

/// How many rows a unit fixes besides its border.
fn extra_rows(side: usize, parts: usize) -> u32 {
    let side = side as u64;
    let borders = side.pow(4) / 12;
    let most = (side.saturating_sub(16) / 2).min(6) as u32;
    (0..most)
        .find(|&rows| borders * (side / 2).pow(rows) / 256 >= parts as u64)
        .unwrap_or(most)
}

/// The units dealt to one piece: one from each round of `parts` consecutive units.
struct Hand {
    part: u64,
    parts: u64,
    round: u64,
    unit: u64,
}

impl Hand {
    fn new(part: u64, parts: u64) -> Self {
        Self {
            part,
            parts,
            round: 0,
            unit: part,
        }
    }

    /// Moves to the next round. Each starts at a scrambled seat, since a fixed stride would fall in
    /// step with the board's side and give some pieces all the central columns.
    fn advance(&mut self) {
        self.round += 1;
        let scrambled = self.round.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let turn = (scrambled ^ scrambled >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        let seat = ((u128::from(self.part) + u128::from(turn)) % u128::from(self.parts)) as u64;
        self.unit = self.round.saturating_mul(self.parts).saturating_add(seat);
    }
}

/// How far clockwise along its line each of the top, right, bottom and left queens stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Border([usize; 4]);

impl Border {
    /// The four rotations, starting with `self`, and their reflections.
    fn images(self, last: usize) -> [Self; 8] {
        array::from_fn(|image| {
            Self(array::from_fn(|line| match image {
                0..4 => self.0[(image + line) % 4],
                _ => last - self.0[(image - line) % 4],
            }))
        })
    }

    /// Images have equally many solutions, but those with low side queens have smaller trees.
    fn merit(self, last: usize) -> usize {
        let [_, right, _, left] = self.0;
        right + last - left
    }

    /// The masks of a unit. The digits of `columns`, in base `side`, place the extra rows' queens.
    fn rows(self, side: usize, extra_rows: u32, mut columns: u64) -> [u32; MAX_SIDE] {
        let last = side - 1;
        let [top, right, bottom, left] = self.0;
        let mut rows = [u32::MAX >> (MAX_SIDE - side); MAX_SIDE];
        rows[0] &= 1 << top;
        rows[right] &= 1 << last;
        rows[last] &= 1 << (last - bottom);
        rows[last - left] &= 1;
        let open = rows.iter_mut().filter(|row| row.count_ones() > 1);
        for row in open.take(extra_rows as usize) {
            *row = 1 << (columns % side as u64);
            columns /= side as u64;
        }
        rows
    }
}
