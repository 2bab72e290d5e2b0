//! How many free squares each row and column of a large board has, kept up to date in vectors.

use super::constraints::Square;
use super::kernel::best_level;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{vec, vec::Vec};
use fearless_simd::dispatch;
use fixedbitset::FixedBitSet;

/// An index into a [`Square`], and into the arrays that treat rows and columns alike.
pub type Axis = usize;
pub const ROWS: Axis = 0;
pub const COLUMNS: Axis = 1;

/// Added to the count of a line that has its queen, so that it is never the least.
const FILLED: u32 = 1 << 31;

#[derive(Clone)]
pub struct Lines {
    side: usize,
    queens: usize,
    free: [Vec<u32>; 2],
    /// 1 for each diagonal without a queen, in both directions. See [`Self::diagonals`].
    clear: [Vec<u8>; 2],
    /// The blocked columns of each row that has any.
    blocked: BTreeMap<usize, FixedBitSet>,
}

impl Lines {
    pub fn new(side: usize, blocked: &BTreeSet<Square>) -> Self {
        let mut lines = Self {
            side,
            queens: 0,
            free: [(); 2].map(|()| vec![side as u32; side]),
            clear: [(); 2].map(|()| vec![1; 2 * side + 1]),
            blocked: BTreeMap::new(),
        };
        for &[row, column] in blocked {
            lines.blocked.entry(row).or_default().grow_and_insert(column);
            lines.free[ROWS][row] -= 1;
            lines.free[COLUMNS][column] -= 1;
        }
        lines
    }

    pub fn are_full(&self) -> bool {
        self.queens == self.side
    }

    /// For each line, its number of free squares, or more than any such number if it has its queen.
    #[inline(always)]
    pub fn free(&self, axis: Axis) -> &[u32] {
        &self.free[axis]
    }

    #[inline(always)]
    pub fn fewest_free(&self, axis: Axis) -> u32 {
        self.free[axis].iter().fold(u32::MAX, |fewest, &free| fewest.min(free))
    }

    #[inline]
    fn diagonals(&self, [row, column]: Square) -> [usize; 2] {
        [row + column, row + self.side - column]
    }

    #[inline]
    pub fn is_free(&self, [row, column]: Square) -> bool {
        let [rising, falling] = self.diagonals([row, column]);
        (self.free[ROWS][row] | self.free[COLUMNS][column]) < FILLED
            && self.clear[0][rising] & self.clear[1][falling] == 1
            && !self.blocked.get(&row).is_some_and(|blocked| blocked.contains(column))
    }

    /// The free squares of a line, from the middle outwards.
    #[inline]
    pub fn free_squares(&self, axis: Axis, line: usize) -> impl Iterator<Item = Square> {
        const BLOCK: usize = 32;
        let (across, middle) = (&self.free[1 - axis][..], self.side / 2);
        // Deep in a search the middle is filled, and whole blocks of it can be passed.
        let is_filled = |block: &[u32]| block.iter().fold(FILLED, |all, &free| all & free) != 0;
        let blocks =
            across[middle..].chunks_exact(BLOCK).zip(across[..middle].rchunks_exact(BLOCK));
        let filled =
            blocks.take_while(|(after, before)| is_filled(after) && is_filled(before)).count();
        (2 * BLOCK * filled..self.side)
            .map(
                move |turn| {
                    if turn % 2 == 0 { middle + turn / 2 } else { middle - turn.div_ceil(2) }
                },
            )
            .filter(move |&other| across[other] < FILLED)
            .map(move |other| if axis == ROWS { [line, other] } else { [other, line] })
            .filter(|&square| self.is_free(square))
    }

    /// Puts a queen on a free square, or takes away the last one put.
    pub fn set(&mut self, queen: Square, is_there: bool) {
        // She is marked meanwhile, so that her own square counts for no line. Counts rise before they
        // fall, so that none passes below zero.
        if is_there {
            self.mark(queen, true);
            self.spare_blocked(queen, u32::MAX);
            dispatch!(best_level(), _ => self.recount(queen, u32::MAX));
        } else {
            dispatch!(best_level(), _ => self.recount(queen, 1));
            self.spare_blocked(queen, 1);
            self.mark(queen, false);
        }
    }

    fn mark(&mut self, queen: Square, is_there: bool) {
        let diagonals = self.diagonals(queen);
        for axis in [ROWS, COLUMNS] {
            self.free[axis][queen[axis]] ^= FILLED;
            self.clear[axis][diagonals[axis]] = u8::from(!is_there);
        }
        self.queens = if is_there { self.queens + 1 } else { self.queens - 1 };
    }

    /// Adds `change` to the open lines through each square that only `queen` attacks, blocked or not.
    #[inline(always)]
    fn recount(&mut self, [row, column]: Square, change: u32) {
        let (side, [rising, falling]) = (self.side, self.diagonals([row, column]));
        let ([rows, columns], [risings, fallings]) = (&mut self.free, &self.clear);

        let (crossing, other) = (&risings[column..][..side], &fallings[side - column..][..side]);
        for at in 0..side {
            let is_hit = u32::from(rows[..side][at] < FILLED) & u32::from(crossing[at] & other[at]);
            rows[at] = rows[at].wrapping_add(is_hit.wrapping_neg() & change);
        }
        let (crossing, other) = (&risings[row..][..side], &fallings[row + 1..][..side]);
        for at in 0..side {
            let is_hit = u32::from(columns[..side][at] < FILLED)
                & u32::from(crossing[at] & other[side - 1 - at]);
            columns[at] = columns[at].wrapping_add(is_hit.wrapping_neg() & change);
        }

        let (top, left) = (row.saturating_sub(column), column.saturating_sub(row));
        let len = side - falling.abs_diff(side);
        recount_diagonal::<false>(
            &mut rows[top..][..len],
            &mut columns[left..][..len],
            &risings[top + left..],
            change,
        );
        let (top, len) = ((rising + 1).saturating_sub(side), side - (rising + 1).abs_diff(side));
        let crossing = &fallings[top + side - (top + len - 1)..];
        recount_diagonal::<true>(
            &mut rows[top..][..len],
            &mut columns[top..][..len],
            crossing,
            change,
        );
    }

    /// Takes back what `recount` has added for blocked squares.
    fn spare_blocked(&mut self, [row, column]: Square, change: u32) {
        let (own, side) = (self.diagonals([row, column]), self.side);
        let Self { free, clear, blocked, .. } = self;
        let mut spare = |square: Square| {
            let diagonals = [square[ROWS] + square[COLUMNS], square[ROWS] + side - square[COLUMNS]];
            let is_open = [ROWS, COLUMNS].map(|axis| free[axis][square[axis]] < FILLED);
            let is_hit = (0..2).all(|axis| {
                (is_open[axis] || square[axis] == [row, column][axis])
                    && (clear[axis][diagonals[axis]] == 1 || diagonals[axis] == own[axis])
            });
            for axis in [ROWS, COLUMNS] {
                let count = &mut free[axis][square[axis]];
                *count = count.wrapping_sub(if is_hit && is_open[axis] { change } else { 0 });
            }
        };
        for (&other, columns) in &*blocked {
            let distance = other.abs_diff(row);
            if distance == 0 {
                columns.ones().for_each(|across| spare([row, across]));
            } else {
                let attacked = [column, column + distance, column.wrapping_sub(distance)];
                attacked
                    .into_iter()
                    .filter(|&across| columns.contains(across))
                    .for_each(|across| spare([other, across]));
            }
        }
    }
}

/// As `recount`, for the lines that a diagonal meets. Every other diagonal of `crossing` meets it too.
#[inline(always)]
fn recount_diagonal<const IS_RISING: bool>(
    rows: &mut [u32],
    columns: &mut [u32],
    crossing: &[u8],
    change: u32,
) {
    let len = rows.len();
    let (columns, crossing) = (&mut columns[..len], &crossing.as_chunks::<2>().0[..len]);
    for at in 0..len {
        let column = &mut columns[if IS_RISING { len - 1 - at } else { at }];
        let is_hit =
            u32::from((rows[at] | *column) < FILLED) & u32::from(u16::from_le_bytes(crossing[at]));
        rows[at] = rows[at].wrapping_add(is_hit.wrapping_neg() & change);
        *column = column.wrapping_add(is_hit.wrapping_neg() & change);
    }
}
