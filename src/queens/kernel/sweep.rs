//! The vector kernel: one step of the search, for many boards at once.
//!
//! A partial board is the safe squares of each row that it has yet to fill. A *slab* holds boards
//! that all fill the same row next. It is stored field by field, so that a vector loads one row of
//! many boards. A *sweep* puts a queen on each board's lowest untried square. It then compresses the
//! children that may still be completed into the next slab, and the parents that have squares left
//! back into their own. No branch depends on a board.
//!
//! Only the job's own columns get a bit, and attacks come from tables. So lanes are 16 bits wide
//! however wide the board is, and rows may come in any order.

use fearless_simd::prelude::*;

use super::job::{MAX_SIDE, OpenRow};
use super::lanes::{Choice, Field, LaneTable, Lanes, SWEEP, is_zero, without_lowest_bit};
use crate::numbers::bits::ones;

/// The most rows of a job in vectors: as many as a lane has columns.
pub(super) const MAX_ROWS: usize = u16::BITS as usize;

/// A solution as one digit per row, the first row's highest, so that trails sort as boards do. A
/// digit is the rank of the queen's column among the columns of the job.
pub(super) type Trail = u64;
pub(super) const DIGIT_BITS: u32 = 4;
pub(super) const DIGITS_PER_FIELD: usize = (u16::BITS / DIGIT_BITS) as usize;

/// The columns of a job, each known by its rank among them.
pub(super) struct RankedColumns {
    pub columns: u32,
    /// The bit of each column in a lane.
    bits: [u16; MAX_SIDE],
    /// What a queen in each column attacks, for each distance in rows.
    attacks: [LaneTable; MAX_SIDE],
    digits: LaneTable,
}

impl RankedColumns {
    pub fn new(columns: u32) -> Self {
        let (mut bits, mut own_column, mut digits) =
            ([0; MAX_SIDE], LaneTable::ZERO, LaneTable::ZERO);
        for (rank, column) in ones(columns.into()).enumerate() {
            bits[column] = 1 << rank;
            own_column.insert(rank, 1 << rank);
            digits.insert(rank, rank as u16);
        }
        let mut attacks = [own_column; MAX_SIDE];
        for (rank, column) in ones(columns.into()).enumerate() {
            ones(columns.into())
                .for_each(|other| attacks[column.abs_diff(other)].insert(rank, bits[other]));
        }
        Self { columns, bits, attacks, digits }
    }

    pub fn lane(&self, squares: u32) -> u16 {
        ones(squares.into()).map(|column| self.bits[column]).sum()
    }
}

/// What a sweep must know besides its boards.
pub(super) struct Stage<'a> {
    pub ranks: &'a RankedColumns,
    /// The rows left to fill.
    pub rows: &'a [OpenRow],
    /// How many rows are filled.
    pub depth: usize,
    /// Whether no more boards will come to the slab, so that short sweeps cannot be avoided.
    pub is_draining: bool,
}

/// Boards with equally many rows left.
pub(super) struct Slab<'a> {
    /// The untried squares of the next row, and the safe squares of each later one.
    rows: &'a mut [Field],
    /// The digits of the rows that are filled, when solutions are listed.
    trail: &'a mut [Field],
    pub len: &'a mut usize,
}

impl<'a> Slab<'a> {
    #[inline]
    pub fn new(fields: &'a mut [Field], rows_left: usize, len: &'a mut usize) -> Self {
        let (rows, trail) = fields.split_at_mut(rows_left);
        Self { rows, trail, len }
    }

    /// Sweeps until `children` have a whole sweep of their own, or too few boards are left here.
    #[inline(always)]
    pub fn sweep<S: Simd>(self, simd: S, children: Self, stage: &Stage) {
        // With the number of rows known, a board stays in registers.
        macro_rules! by_later_rows {
            ($($rows:literal)*) => {
                match children.rows.len() {
                    $($rows => simd.vectorize(#[inline(always)] || self.sweep_with::<S, $rows>(simd, children, stage)),)*
                    _ => unreachable!("a job in vectors has at most MAX_ROWS rows"),
                }
            };
        }
        by_later_rows!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    }

    #[inline(always)]
    fn sweep_with<S: Simd, const LATER: usize>(
        mut self,
        simd: S,
        mut children: Self,
        stage: &Stage,
    ) {
        let Stage { ranks, rows, is_draining, .. } = *stage;
        let mut attacks = [LaneTable::ZERO; LATER];
        for (attacks, later) in attacks.iter_mut().zip(&rows[1..][..LATER]) {
            *attacks = ranks.attacks[later.index.abs_diff(rows[0].index) as usize];
        }
        let fewest = if is_draining { 1 } else { SWEEP };
        while *self.len >= fewest && *children.len < SWEEP {
            self.sweep_once(simd, &mut children, &attacks, stage);
        }
    }

    /// Advances up to [`SWEEP`] of the newest boards. `attacks` has a table for each later row.
    #[inline(always)]
    fn sweep_once<S: Simd, const LATER: usize>(
        &mut self,
        simd: S,
        children: &mut Self,
        attacks: &[LaneTable; LATER],
        &Stage { ranks, depth, .. }: &Stage,
    ) {
        let (untried, parent) = self.rows[..=LATER].split_first_mut().expect("a row to fill");
        let child = &mut children.rows[..LATER];
        let end = *self.len;
        let mut at = end.saturating_sub(SWEEP);
        let (mut kept, mut born) = (at, *children.len);
        // Lanes past the end then have nothing to try, so they neither stay nor bear children.
        untried.0[end..end + Lanes::<S>::LEN].fill(0);

        while at < end {
            let squares = untried.load(simd, at);
            let rest = without_lowest_bit::<S>(squares);
            let queen = squares ^ rest;
            let key = LaneTable::key::<S>(queen);
            let (mut before, mut after) = ([queen; LATER], [queen; LATER]);
            // Each free column is safe in some later row, or else is this queen's.
            let mut columns = queen;
            for row in 0..LATER {
                before[row] = parent[row].load(simd, at);
                after[row] = before[row] & !attacks[row].get::<S>(key);
                columns |= before[row];
            }
            after[0] = promising_squares::<S>(&after, columns ^ queen, queen);

            let (stays, lives) = (Choice::<S>::nonzero(rest), Choice::<S>::nonzero(after[0]));
            untried.store(kept, rest, &stays);
            for row in 0..LATER {
                parent[row].store(kept, before[row], &stays);
            }
            for row in 0..LATER {
                child[row].store(born, after[row], &lives);
            }
            for (nth, child) in children.trail.iter_mut().enumerate() {
                let mut digits = Lanes::<S>::splat(simd, 0);
                if let Some(parent) = self.trail.get_mut(nth) {
                    digits = parent.load(simd, at);
                    parent.store(kept, digits, &stays);
                }
                if nth == depth / DIGITS_PER_FIELD {
                    let later_digits = DIGITS_PER_FIELD - 1 - depth % DIGITS_PER_FIELD;
                    digits |= ranks.digits.get::<S>(key) << (later_digits as u32 * DIGIT_BITS);
                }
                child.store(born, digits, &lives);
            }
            kept += stays.len();
            born += lives.len();
            at += Lanes::<S>::LEN;
        }
        (*self.len, *children.len) = (kept, born);
    }

    /// Writes the trail of each board, given that its one row left, at `depth`, has one square.
    #[inline(always)]
    pub fn write_trails(&self, trails: &mut [Trail], depth: usize) {
        let shift = Trail::BITS - DIGIT_BITS * (depth as u32 + 1);
        for (trail, square) in trails.iter_mut().zip(&self.rows[0].0) {
            *trail = Trail::from(square.trailing_zeros()) << shift;
        }
        for (nth, field) in (1..).zip(&*self.trail) {
            for (trail, &digits) in trails.iter_mut().zip(&field.0) {
                *trail |= Trail::from(digits) << (Trail::BITS - nth * u16::BITS);
            }
        }
    }
}

/// The squares of the first of `rows` that are worth trying. Arithmetic is cheap next to the stores
/// that a board costs, so it looks ahead: every row, and each of `columns`, needs a safe square.
/// There are none where `queen` is zero.
#[inline(always)]
fn promising_squares<S: Simd>(rows: &[Lanes<S>], columns: Lanes<S>, queen: Lanes<S>) -> Lanes<S> {
    let none = Lanes::<S>::splat(queen.token(), 0);
    // A row with one square left claims its column.
    let (mut scarcest, mut unreached, mut claimed) = (queen, columns, none);
    for &row in &rows[1..] {
        claimed |= is_zero::<S>(without_lowest_bit::<S>(row)).select(row, none);
        scarcest = scarcest.min(row);
        unreached &= !row;
    }
    // A column that no later row can take must be taken now, and two cannot be.
    let squares = is_zero::<S>(unreached).select(rows[0], rows[0] & unreached);
    let is_viable = is_zero::<S>(without_lowest_bit::<S>(unreached)) & !is_zero::<S>(scarcest);
    is_viable.select(squares & !claimed, none)
}
