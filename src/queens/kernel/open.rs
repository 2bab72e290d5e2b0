//! Counts a board without constraints, in parts.
//!
//! The queens of a ring are placed first, and one ring is searched for each orbit of the square's
//! symmetries. A *unit* of work is a ring and, when a large board is cut finely, a column for each of
//! a few more rows. Units are numbered so that a part can skip to its own without building the rest.
//! Users store sums of parts, so what each part holds must not change.

use fearless_simd::Level;

use super::job::{Job, MAX_SIDE, Masks, attacks};
use super::ring::{Ring, RingLines, count_symmetric};
use super::slabs::Slabs;
use super::symmetry::orbit_size;
use crate::numbers::bits::ones;

/// Below this side, a ring leaves too little to search for symmetry to pay.
const LEAST_RINGED_SIDE: usize = 13;

/// What is counted, and how it is cut into parts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in super::super) enum Cut {
    /// All boards, by the ring on the edges.
    Border,
    /// All boards, by the ring around the centre. Its queens attack more, and leave half the search.
    Middle,
    /// One board for each class of rotations and reflections, by the ring around the centre.
    Classes,
}

/// Part `part` of `parts` of the number of solutions.
pub(super) fn count(level: Level, side: usize, cut: Cut, part: usize, parts: usize) -> u128 {
    assert!(side <= MAX_SIDE && part < parts);
    match side {
        0 | 1 => u128::from(part == 0),
        2..LEAST_RINGED_SIDE if cut != Cut::Classes => count_by_top_row(level, side, part, parts),
        _ => count_by_rings(level, side, cut, Hand::new(part, parts), extra_rows(side, parts)),
    }
}

/// Gives the part every `parts`-th column of the top row.
fn count_by_top_row(level: Level, side: usize, part: usize, parts: usize) -> u128 {
    let mut masks = [u32::MAX >> (MAX_SIDE - side); MAX_SIDE];
    masks[0] = (part..side).step_by(parts).map(|column| 1 << column).sum();
    Slabs::default().count(level, Job::new(&masks[..side]), side)
}

/// Counts the units in `hand`. Extra rows need a side of at least `6 + extra_rows`.
pub(super) fn count_by_rings(
    level: Level,
    side: usize,
    cut: Cut,
    mut hand: Hand,
    extra_rows: u32,
) -> u128 {
    let (last, is_border) = (side - 1, cut == Cut::Border);
    let mut counter = UnitCounter { level, side, cut, slabs: Slabs::default() };
    let (mut total, mut first_unit) = (0, 0);
    // In the least ring of an orbit, no queen is nearer to an end of its line than the top one.
    for top in 0..side / 2 {
        let span = u32::MAX >> (MAX_SIDE - side + 2 * top) << top;
        // A queen in the corner serves two lines, so one more row makes its units like the rest.
        let extra_rows = extra_rows + u32::from(is_border && top == 0);
        let units_per_ring = (side as u64).pow(extra_rows);
        for right in top..side - top {
            for left in top..side - top {
                let bottoms =
                    if is_border { span & safe_bottoms(last, top, right, left) } else { span };
                let units = u64::from(bottoms.count_ones()) * units_per_ring;
                while let Some(unit) = hand.next_below(first_unit + units) {
                    let unit = unit - first_unit;
                    let bottom = ones(bottoms.into()).nth((unit / units_per_ring) as usize);
                    let bottom = bottom.expect("a unit for each bottom square");
                    let ring = Ring([top, right, last - bottom, last - left]);
                    total += counter.count(ring, extra_rows, unit % units_per_ring);
                }
                first_unit += units;
            }
        }
    }
    total
}

struct UnitCounter {
    level: Level,
    side: usize,
    cut: Cut,
    slabs: Slabs,
}

impl UnitCounter {
    /// The digits of `columns`, in base `side`, are the columns of the extra rows.
    fn count(&mut self, ring: Ring, extra_rows: u32, mut columns: u64) -> u128 {
        let Self { side, cut, .. } = *self;
        let images = ring.images(side - 1);
        let Some(orbit) = orbit_size(&images) else { return 0 };
        let (mut masks, first_row) = if cut == Cut::Border {
            // All images have equally many solutions, but the extra rows tell them apart.
            let higher_side_row = |&Ring([_, right, _, left]): &Ring| right.min(side - 1 - left);
            let image = images.into_iter().max_by_key(higher_side_row).unwrap_or(ring);
            (image.masks(RingLines { side, inset: 0 }), 0)
        } else {
            (
                ring.masks(RingLines { side, inset: side / 2 - 1 }),
                side.saturating_sub(extra_rows as usize + 2) / 2,
            )
        };
        if cut == Cut::Classes && orbit < 8 {
            return if columns == 0 { self.count_classes(&masks, orbit) } else { 0 };
        }
        let open = masks[first_row..].iter_mut().filter(|mask| mask.count_ones() > 1);
        for mask in open.take(extra_rows as usize) {
            *mask = 1 << (columns % side as u64);
            columns /= side as u64;
        }
        self.count_boards(&masks) * if cut == Cut::Classes { 1 } else { orbit }
    }

    fn count_boards(&mut self, masks: &Masks) -> u128 {
        self.slabs.count(self.level, Job::new(&masks[..self.side]), self.side)
    }

    /// Burnside's lemma, over the symmetries of a ring that has some. They are turns, since a ring
    /// that is its own reflection attacks itself.
    fn count_classes(&mut self, masks: &Masks, orbit: u128) -> u128 {
        let side = self.side;
        let fixed_by = |turns| count_symmetric(masks, u32::MAX >> (MAX_SIDE - side), turns, side);
        let by_quarter_turns = if orbit == 2 { 2 * fixed_by(1) } else { 0 };
        (self.count_boards(masks) + fixed_by(2) + by_quarter_turns) * orbit / 8
    }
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

/// How many rows a unit fixes besides its ring: enough for chance to even out the parts, as far
/// as that leaves a unit enough to search to fill the vectors.
fn extra_rows(side: usize, parts: usize) -> u32 {
    const UNITS_PER_PART: u64 = 1024;
    /// Keeps the units' numbers within `u64`.
    const MOST_ROWS: usize = 7;
    let most = side.saturating_sub(17).min(MOST_ROWS) as u32;
    let side = side as u64;
    // About this many rings are searched, and about half of each extra row is safe.
    let rings = side.pow(4) / 16;
    (0..most)
        .find(|&rows| rings * (side / 2).pow(rows) / UNITS_PER_PART >= parts as u64)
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
