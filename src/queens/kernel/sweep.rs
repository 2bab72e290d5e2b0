//! The vector kernel: one step of the search, for many boards at once.
//!
//! A *slab* holds partial boards that all fill the same row next. It is stored field by field, so
//! that a vector loads one field of many boards. A *sweep* puts a queen on each board's lowest
//! untried square. It then compresses the children that may still be completed into the next row's
//! slab, and the parents that have squares left back into their own. No branch depends on a board.
//!
//! Arithmetic is cheap next to those stores, so near the bottom, where most boards are, a child must
//! first pass a look-ahead: every row and every column left to it needs a safe square.

use core::marker::PhantomData;

use fearless_simd::prelude::*;

use super::job::Row;
use super::lanes::{Field, Lanes, SWEEP};

// The fields of a partial board, as seen from the row that it fills next.
const UNTRIED: usize = 0;
const FREE_COLUMNS: usize = 1;
const RIGHTWARD: usize = 2;
const LEFTWARD: usize = 3;
/// The fields of every slab. When solutions are listed, the parts of a [`Trail`] follow.
pub(super) const BOARD_FIELDS: usize = 4;

/// A solution as one digit per row, the top row's highest, so that trails sort as boards do. A digit
/// is the rank of the queen's column among the columns of the job.
pub(super) type Trail = u64;
pub(super) const DIGIT_BITS: u32 = 4;
pub(super) const TRAIL_ROWS: usize = (Trail::BITS / DIGIT_BITS) as usize;

/// The most later rows that the look-ahead checks. With more to go, too few children fail it.
const LOOK_AHEAD: usize = 5;

/// The fields of a slab, read as vectors `V`, and the bytes of each that are in use.
pub(super) struct Slab<'a, S, V> {
    simd: S,
    fields: &'a mut [Field],
    len: &'a mut usize,
    lanes: PhantomData<V>,
}

impl<'a, S: Simd, V: Lanes<S>> Slab<'a, S, V> {
    #[inline(always)]
    pub fn new(simd: S, fields: &'a mut [Field], len: &'a mut usize) -> Self {
        let lanes = PhantomData;
        Self { simd, fields, len, lanes }
    }

    /// The fields that a trail of `digits` needs.
    pub fn trail_fields(digits: usize) -> usize {
        digits.div_ceil((V::LANE_BITS / DIGIT_BITS) as usize)
    }

    /// Makes the empty board the only one.
    #[inline(always)]
    pub fn start(self, top_row: Row, columns: u32) {
        for (index, field) in self.fields.iter_mut().enumerate() {
            let bits = match index {
                UNTRIED => top_row.squares,
                FREE_COLUMNS => columns,
                _ => 0,
            };
            field.store(0, V::repeat(self.simd, bits));
        }
        *self.len = V::LANE_BYTES;
    }

    /// Advances the newest boards, up to [`SWEEP`] bytes of each field, which fill `rows[depth]`.
    #[inline(always)]
    pub fn sweep(self, children: Self, rows: &[Row], depth: usize, columns: u32) {
        let simd = self.simd;
        let (row, next, later) = (rows[depth], rows[depth + 1], &rows[depth + 2..]);
        let (parent, parent_trail) = self.fields.split_at_mut(BOARD_FIELDS);
        let (child, child_trail) = children.fields.split_at_mut(BOARD_FIELDS);
        let end = *self.len;
        let mut at = end.saturating_sub(SWEEP);
        let (mut kept, mut born) = (at, *children.len);
        // Lanes past the end then have nothing to try, so they neither stay nor bear children.
        parent[UNTRIED].store(end, V::repeat(simd, 0));

        while at < end {
            let untried: V = parent[UNTRIED].load(simd, at);
            let board = View::<V> {
                free_columns: parent[FREE_COLUMNS].load(simd, at),
                rightward: parent[RIGHTWARD].load(simd, at),
                leftward: parent[LEFTWARD].load(simd, at),
            };
            let rest = untried.without_lowest_bit();
            let queen = untried ^ rest;
            let grown = board.with(queen, next.index - row.index);
            let squares = grown.promising_squares(next, later);
            let (stays, lives) = (!rest.is_zero(), !squares.min(queen).is_zero());

            board.store(parent, kept, rest, stays);
            grown.store(child, born, squares, lives);
            let offset = depth as u32 * DIGIT_BITS;
            for (part, (parent, child)) in (0..).zip(parent_trail.iter_mut().zip(&mut *child_trail))
            {
                let mut trail: V = parent.load(simd, at);
                parent.store_chosen(kept, trail, stays);
                if part == offset / V::LANE_BITS {
                    let digit =
                        ((queen - V::repeat(simd, 1)) & V::repeat(simd, columns)).count_ones();
                    trail |= digit << (V::LANE_BITS - DIGIT_BITS - offset % V::LANE_BITS);
                }
                child.store_chosen(born, trail, lives);
            }
            kept += stays.to_bitmask().count_ones() as usize * V::LANE_BYTES;
            born += lives.to_bitmask().count_ones() as usize * V::LANE_BYTES;
            at += V::BYTES;
        }
        (*self.len, *children.len) = (kept, born);
    }

    /// Empties the slab of the last row, at `depth`, where each board has one square left and so is
    /// a solution.
    #[inline(always)]
    pub fn finish(self, depth: usize, columns: u32) -> impl ExactSizeIterator<Item = Trail> {
        let boards = core::mem::take(self.len) / V::LANE_BYTES;
        (0..boards).map(
            #[inline(always)]
            move |board| {
                let read = |field: &Field| -> u32 {
                    field.load::<S, V>(self.simd, board * V::LANE_BYTES)[0].into()
                };
                let digit = (read(&self.fields[UNTRIED]).wrapping_sub(1) & columns).count_ones();
                let mut trail =
                    Trail::from(digit) << (Trail::BITS - DIGIT_BITS * (depth as u32 + 1));
                for (part, field) in (1..).zip(&self.fields[BOARD_FIELDS..]) {
                    trail |= Trail::from(read(field)) << (Trail::BITS - part * V::LANE_BITS);
                }
                trail
            },
        )
    }
}

/// What the queens above leave to one row, for each of a vector of boards.
#[derive(Clone, Copy)]
struct View<V> {
    free_columns: V,
    /// The squares attacked along the diagonals that run down towards higher columns.
    rightward: V,
    leftward: V,
}

impl<V> View<V> {
    /// The view from `distance` rows down, after adding `queen` to this row.
    #[inline(always)]
    fn with<S: Simd>(self, queen: V, distance: u32) -> Self
    where
        V: Lanes<S>,
    {
        Self {
            free_columns: self.free_columns ^ queen,
            rightward: (self.rightward | queen) << distance,
            leftward: (self.leftward | queen) >> distance,
        }
    }

    /// The safe squares of `row`, which is `distance` rows down.
    #[inline(always)]
    fn safe_squares<S: Simd>(self, row: Row, distance: u32) -> V
    where
        V: Lanes<S>,
    {
        let allowed = V::repeat(self.free_columns.token(), row.squares);
        allowed & self.free_columns & !(self.rightward << distance | self.leftward >> distance)
    }

    /// The safe squares of this `row` that the look-ahead over the `later` rows does not rule out.
    #[inline(always)]
    fn promising_squares<S: Simd>(self, row: Row, later: &[Row]) -> V
    where
        V: Lanes<S>,
    {
        let squares = self.safe_squares(row, 0);
        if later.len() > LOOK_AHEAD {
            return squares;
        }
        let (mut scarcest, mut unreached) = (squares, self.free_columns);
        for &ahead in later {
            let safe = self.safe_squares(ahead, ahead.index - row.index);
            scarcest = scarcest.min(safe);
            unreached &= !safe;
        }
        // A column that no later row can take must be taken now, and two cannot be.
        let squares = unreached.is_zero().select(squares, squares & unreached);
        let viable = unreached.without_lowest_bit().is_zero() & !scarcest.is_zero();
        viable.select(squares, V::repeat(squares.token(), 0))
    }

    #[inline(always)]
    fn store<S: Simd>(self, fields: &mut [Field], at: usize, untried: V, chosen: V::Mask)
    where
        V: Lanes<S>,
    {
        fields[UNTRIED].store_chosen(at, untried, chosen);
        fields[FREE_COLUMNS].store_chosen(at, self.free_columns, chosen);
        fields[RIGHTWARD].store_chosen(at, self.rightward, chosen);
        fields[LEFTWARD].store_chosen(at, self.leftward, chosen);
    }
}
