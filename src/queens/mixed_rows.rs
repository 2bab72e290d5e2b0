//! The rows of a board of queens and rooks. The lowest bit of a digit is the piece, a rook being 1,
//! and the rest is its column.

use super::batched::Game;
use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::ops::Range;
use num_traits::PrimInt;

const BATCH_ROWS: usize = 5;

/// `D` is a set of digits. Batches pay only in `u64`, so boards wider than 32 go without.
#[derive(Clone, Copy, Default)]
pub struct Frontier<D> {
    /// The unused columns, for the kinds of piece that are left.
    open: D,
    rising: D,
    falling: D,
    queens_left: u8,
    rooks_left: u8,
    /// The digits of the last few rows above, a byte each.
    trail: u64,
}

impl Frontier<u128> {
    pub fn top(queens: usize, rooks: usize) -> Self {
        let open = !u128::MAX.unbounded_shl(2 * (queens + rooks) as u32);
        Self { open, queens_left: queens as u8, rooks_left: rooks as u8, ..Self::default() }
            .without_pieces_gone()
    }

    fn narrow(self) -> Frontier<u64> {
        let [open, rising, falling] =
            [self.open, self.rising, self.falling].map(|digits| digits as u64);
        Frontier {
            open,
            rising,
            falling,
            queens_left: self.queens_left,
            rooks_left: self.rooks_left,
            trail: 0,
        }
    }
}

impl<D: PrimInt + From<u8>> Frontier<D> {
    /// Every other bit.
    #[inline(always)]
    fn queens() -> D {
        D::max_value() / 3.into()
    }

    #[inline(always)]
    fn without_pieces_gone(self) -> Self {
        let unless_gone = |left, digits| select_unpredictable(left > 0, digits, D::zero());
        let kinds = unless_gone(self.queens_left, Self::queens())
            | unless_gone(self.rooks_left, !Self::queens());
        Self { open: self.open & kinds, ..self }
    }

    #[inline(always)]
    fn free(&self) -> D {
        self.open & !(self.rising | self.falling)
    }

    /// The next row, if this one takes the one digit in `piece`.
    #[inline(always)]
    fn after(&self, piece: D) -> Self {
        // A queen's diagonals forbid both pieces, and a rook's only queens.
        let (queen, digit) = (piece & Self::queens(), piece.trailing_zeros() as u8);
        let forbidden = queen | queen << 1 | (piece ^ queen) >> 1;
        let next = Self {
            open: self.open & !(forbidden | piece),
            rising: (self.rising | forbidden) << 2,
            falling: (self.falling | forbidden) >> 2,
            queens_left: self.queens_left - (!digit & 1),
            rooks_left: self.rooks_left - (digit & 1),
            trail: self.trail << 8 | u64::from(digit),
        };
        next.without_pieces_gone()
    }
}

#[derive(Clone, Default)]
pub struct WithRooks {
    side: usize,
    /// The partial boards of one row of a batch, and room for those of the next.
    levels: [Vec<Frontier<u64>>; 2],
    /// Which of the first level are completions not yet handed out.
    pending: Range<usize>,
}

impl WithRooks {
    pub fn new(side: usize) -> Self {
        Self { side, ..Self::default() }
    }
}

/// Writes the children of the first `len` parents, in order and with no branch per board, and
/// returns their number. It drops those that leave the next row nothing, unless they are whole.
#[inline(always)]
fn expand(
    parents: &[Frontier<u64>],
    len: usize,
    children: &mut [Frontier<u64>],
    are_whole: bool,
) -> usize {
    let (mut parent, mut kept, mut untried) = (0, 0, parents[0].free());
    while parent < len {
        let piece = untried & untried.wrapping_neg();
        let child = parents[parent].after(piece);
        children[kept] = child;
        kept += usize::from(are_whole | (child.free() != 0));
        let is_spent = untried == piece;
        untried = select_unpredictable(is_spent, parents[parent + 1].free(), untried ^ piece);
        parent += usize::from(is_spent);
    }
    kept
}

impl Game for WithRooks {
    type Frontier = Frontier<u128>;

    fn bound(&self) -> usize {
        2 * self.side
    }

    #[inline]
    fn free(&self, frontier: &Self::Frontier, _depth: usize) -> u128 {
        frontier.free()
    }

    #[inline]
    fn after(frontier: &Self::Frontier, digit: usize) -> Self::Frontier {
        frontier.after(1 << digit)
    }

    #[inline]
    fn batch_rows(&self) -> usize {
        if self.side <= 32 { BATCH_ROWS } else { 0 }
    }

    fn fill(&mut self, frontier: &Self::Frontier, rows: usize) -> bool {
        // More than the orders of the columns, times the ways to pick the rooks.
        let room = ((1..=rows).product::<usize>() << (rows - 1)) + 1;
        for level in self.levels.iter_mut().filter(|level| level.len() < room) {
            level.resize(room, Frontier::default());
        }
        let [parents, children] = &mut self.levels;
        parents[0] = frontier.narrow();
        let mut len = usize::from(frontier.free() != 0);
        for rows_after in (0..rows).rev() {
            len = expand(parents, len, children, rows_after == 0);
            core::mem::swap(parents, children);
        }
        self.pending = 0..len;
        true
    }

    #[inline]
    fn pop(&mut self, digits: &mut [usize]) -> bool {
        let Some(index) = self.pending.next() else { return false };
        digits
            .iter_mut()
            .rev()
            .zip(self.levels[0][index].trail.to_le_bytes())
            .for_each(|(digit, byte)| *digit = byte.into());
        true
    }
}
