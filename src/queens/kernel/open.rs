//! Counts a board without constraints, in parts.
//!
//! The symmetries of the square map its four border lines onto each other. So the queens of those
//! lines are placed first, and one such *border* is searched for each orbit. The rest of a board of
//! side 18 then fits 16-bit lanes.
//!
//! A *unit* of work is a border and, when a large board is cut finely, a column for each of the
//! next few rows. Units are numbered so that a part can skip to its own without building the rest.
//! The command's checkpoints store sums of parts, so what each part holds must not change.

use core::array;

use fearless_simd::Level;

use super::job::{Job, MAX_SIDE, attacks, members};
use super::slabs::Slabs;
use super::symmetry::orbit_size;

/// Below this side, a border leaves too little to search for symmetry to pay.
const LEAST_BORDERED_SIDE: usize = 13;

/// Part `part` of `parts` of the number of solutions.
pub(super) fn count(level: Level, side: usize, part: usize, parts: usize) -> u128 {
    assert!(side <= MAX_SIDE && part < parts);
    match side {
        0 => u128::from(part == 0),
        1..LEAST_BORDERED_SIDE => count_by_top_row(level, side, part, parts),
        _ => count_by_borders(level, side, Hand::new(part, parts), extra_rows(side, parts)),
    }
}

fn empty_board(side: usize) -> [u32; MAX_SIDE] {
    [u32::MAX >> (MAX_SIDE - side); MAX_SIDE]
}

/// Gives the part every `parts`-th column of the top row.
fn count_by_top_row(level: Level, side: usize, part: usize, parts: usize) -> u128 {
    let mut rows = empty_board(side);
    rows[0] = (part..side).step_by(parts).map(|column| 1 << column).sum();
    Slabs::default().count(level, Job::new(&rows[..side]))
}

/// Counts the units in `hand`, on a board of `side >= 6 + extra_rows`.
pub(super) fn count_by_borders(level: Level, side: usize, mut hand: Hand, extra_rows: u32) -> u128 {
    let last = side - 1;
    let mut slabs = Slabs::default();
    let (mut total, mut first_unit) = (0, 0);
    // In the least border of an orbit, no queen is nearer to a corner than the top one.
    for top in 0..side / 2 {
        let span = u32::MAX >> (MAX_SIDE - side + 2 * top) << top;
        // A queen in the corner serves two lines, so one more row makes its units like the rest.
        let extra_rows = extra_rows + u32::from(top == 0);
        let units_per_border = (side as u64).pow(extra_rows);
        for right in top..side - top {
            for left in top..side - top {
                let bottoms = span & safe_bottoms(last, top, right, left);
                let units = u64::from(bottoms.count_ones()) * units_per_border;
                while let Some(unit) = hand.next_below(first_unit + units) {
                    let unit = unit - first_unit;
                    let bottom = members(bottoms.into()).nth((unit / units_per_border) as usize);
                    let bottom = bottom.expect("a unit for each bottom square");
                    let images = Border([top, right, last - bottom, last - left]).images(last);
                    if let Some(weight) = orbit_size(&images) {
                        let job = Border::quickest(images, last).job(side, extra_rows, unit);
                        total += weight * slabs.count(level, job);
                    }
                }
                first_unit += units;
            }
        }
    }
    total
}

/// The squares of the bottom row that are safe from the queens in column `top` of the top row and
/// rows `right` and `left` of the side columns. None are if those three clash.
fn safe_bottoms(last: usize, top: usize, right: usize, left: usize) -> u32 {
    let safe_from_top =
        |row: usize, column: usize| row != 0 && attacks(1 << top, row) >> column & 1 == 0;
    let shares_corner = top == 0 && left == 0;
    if right == left || !safe_from_top(right, last) || !(shares_corner || safe_from_top(left, 0)) {
        return 0;
    }
    !(attacks(1 << top, last) | attacks(1 << last, last - right) | attacks(1, last - left))
}

/// How many rows a unit fixes besides its border: enough for chance to even out the parts, as far
/// as that leaves a unit enough to search to fill the vectors.
fn extra_rows(side: usize, parts: usize) -> u32 {
    const UNITS_PER_PART: u64 = 1024;
    /// Keeps the units' numbers within `u64`.
    const MOST_ROWS: usize = 7;
    let most = side.saturating_sub(17).min(MOST_ROWS) as u32;
    let side = side as u64;
    // About this many borders are searched, and about half of each extra row is safe.
    let borders = side.pow(4) / 16;
    (0..most)
        .find(|&rows| borders * (side / 2).pow(rows) / UNITS_PER_PART >= parts as u64)
        .unwrap_or(most)
}

/// The units dealt to one part: one from each round of `parts` consecutive units.
pub(super) struct Hand {
    part: u128,
    parts: u128,
    round: u64,
    next: u128,
}

impl Hand {
    pub fn new(part: usize, parts: usize) -> Self {
        let (part, parts) = (part as u128, parts as u128);
        Self { part, parts, round: 0, next: part }
    }

    /// Takes the next unit if it is below `end`.
    pub fn next_below(&mut self, end: u64) -> Option<u64> {
        /// The fractional part of the golden ratio, times 2^64.
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let unit = u64::try_from(self.next).ok().filter(|&unit| unit < end)?;
        self.round += 1;
        // Each round starts at another seat. A fixed stride could fall in step with the board's
        // side, and give some parts all the central columns.
        let turn = (u128::from(self.round.wrapping_mul(GOLDEN)) * self.parts) >> u64::BITS;
        self.next = u128::from(self.round) * self.parts + (self.part + turn) % self.parts;
        Some(unit)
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

    /// All images have equally many solutions, but low side queens make the tree smaller.
    fn quickest(images: [Self; 8], last: usize) -> Self {
        let higher_side_row = |&Self([_, right, _, left]): &Self| right.min(last - left);
        images.into_iter().max_by_key(higher_side_row).unwrap_or(images[0])
    }

    /// The job of `unit`, whose last digits in base `side` are the columns of the extra rows.
    fn job(self, side: usize, extra_rows: u32, mut unit: u64) -> Job {
        let last = side - 1;
        let [top, right, bottom, left] = self.0;
        let mut rows = empty_board(side);
        rows[0] &= 1 << top;
        rows[right] &= 1 << last;
        rows[last] &= 1 << (last - bottom);
        rows[last - left] &= 1;
        let open = rows.iter_mut().filter(|row| row.count_ones() > 1);
        for row in open.take(extra_rows as usize) {
            *row = 1 << (unit % side as u64);
            unit /= side as u64;
        }
        Job::new(&rows[..side])
    }
}
