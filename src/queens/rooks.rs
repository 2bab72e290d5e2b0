//! Queens and rooks together.

use super::board::{Board, Easel};
use super::{kernel::count_mixed, pieces::InPieces};
use crate::limits::{MAX_MIXED_SIDE, within};
use crate::search::{Searchable, Step, Walk};
use crate::{stream::Stream, tree::Tree};
use alloc::{format, string::String, vec, vec::Vec};
use core::hint::select_unpredictable;
use num_traits::{AsPrimitive, PrimInt, WrappingNeg};

/// The ways to put queens and rooks on a board whose side is their number, as [`Board`]s.
///
/// No two pieces share a row or a column, and no piece stands on a queen's diagonal. The order
/// goes row by row: the lower column first, and a queen before a rook. No pieces give one empty board.
pub type QueensAndRooks = Stream<Walk<Mixed>>;

impl QueensAndRooks {
    /// The boards of side `queens + rooks`.
    ///
    /// ```
    /// # use lazycomb::QueensAndRooks;
    /// assert_eq!(QueensAndRooks::new(1, 2).next().unwrap().to_string(), "Q . .\n. . R\n. R .");
    /// assert_eq!(QueensAndRooks::new(4, 4).count(), 28_860);
    /// ```
    #[track_caller]
    pub fn new(queens: usize, rooks: usize) -> Self {
        let side = within("queens + rooks", queens.saturating_add(rooks), MAX_MIXED_SIDE);
        let top = Row {
            open: !u128::MAX.unbounded_shl(2 * side as u32),
            rising: 0,
            falling: 0,
            untried: 0,
            queens_left: queens as u32,
            rooks_left: rooks as u32,
        };
        let rows = vec![top.with_all_untried(); side + 1];
        Walk::stream(Mixed {
            queens,
            rooks,
            path: vec![0; side],
            depth: 0,
            rows,
            easel: Easel::default(),
        })
    }
}

/// The lowest bit of a digit is the piece, a rook being 1, and the rest is its column.
#[derive(Clone)]
pub struct Mixed {
    queens: usize,
    rooks: usize,
    path: Vec<usize>,
    depth: usize,
    /// The state of the row under each node of the path.
    rows: Vec<Row<u128>>,
    easel: Easel,
}

/// A set of digits. The search takes `u64` when the board is narrow enough, as that is faster.
trait Digits: PrimInt + WrappingNeg + AsPrimitive<u128> {
    const QUEENS: Self;
}

impl Digits for u64 {
    const QUEENS: Self = Self::MAX / 3;
}

impl Digits for u128 {
    const QUEENS: Self = Self::MAX / 3;
}

#[derive(Clone, Copy)]
struct Row<D> {
    /// The unused columns, for the kinds of piece that are left.
    open: D,
    rising: D,
    falling: D,
    /// The free digits that come after the path's.
    untried: D,
    queens_left: u32,
    rooks_left: u32,
}

impl<D: Digits> Row<D> {
    #[inline(always)]
    fn cast<E: Copy + 'static>(self) -> Row<E>
    where
        D: AsPrimitive<E>,
    {
        let [open, rising, falling, untried] =
            [self.open, self.rising, self.falling, self.untried].map(D::as_);
        Row {
            open,
            rising,
            falling,
            untried,
            queens_left: self.queens_left,
            rooks_left: self.rooks_left,
        }
    }

    #[inline(always)]
    fn with_all_untried(self) -> Self {
        let unless_gone = |left, digits| select_unpredictable(left > 0, digits, D::zero());
        let open = self.open
            & (unless_gone(self.queens_left, D::QUEENS) | unless_gone(self.rooks_left, !D::QUEENS));
        Self { open, untried: open & !(self.rising | self.falling), ..self }
    }

    /// Takes the least untried digit, of which there is one, and returns it with the next row.
    #[inline(always)]
    fn try_next(&mut self) -> (usize, Self) {
        let (digit, piece) =
            (self.untried.trailing_zeros(), self.untried & self.untried.wrapping_neg());
        self.untried = self.untried ^ piece;
        // A queen's diagonals forbid both pieces, and a rook's only queens.
        let (queen, rook) = (piece & D::QUEENS, piece & !D::QUEENS);
        let forbidden = queen | queen << 1 | rook >> 1;
        let next = Self {
            open: self.open & !(forbidden | piece),
            rising: (self.rising | forbidden) << 2,
            falling: (self.falling | forbidden) >> 2,
            queens_left: self.queens_left - (!digit & 1),
            rooks_left: self.rooks_left - (digit & 1),
            ..*self
        };
        (digit as usize, next.with_all_untried())
    }
}

impl Mixed {
    /// The current row, with the digits from `from` on untried.
    #[inline(always)]
    fn row_from(&self, from: usize) -> Row<u128> {
        let row = self.rows[self.depth];
        Row {
            untried: row.open
                & !(row.rising | row.falling)
                & u128::MAX.unbounded_shl(from.min(128) as u32),
            ..row
        }
    }

    /// The shared depth-first walk is too slow here. This one keeps the row in registers.
    #[inline(always)]
    fn run_in<D: Digits>(&mut self, next: &mut usize, floor: usize, fuel: &mut u64) -> Step<()>
    where
        u128: AsPrimitive<D>,
    {
        let (side, mut depth, mut left, mut row) =
            (self.path.len(), self.depth, *fuel, self.row_from(*next).cast::<D>());
        let (path, rows) = (&mut self.path[..], &mut self.rows[..side + 1]);
        let step = loop {
            if row.untried.is_zero() {
                if depth == floor {
                    break Step::Done;
                }
                depth -= 1;
                row = rows[depth].cast();
            } else if left == 0 {
                break Step::Paused;
            } else {
                left -= 1;
                let (digit, below) = row.try_next();
                if !below.untried.is_zero() || depth + 1 == side {
                    (path[depth], rows[depth]) = (digit, row.cast());
                    (row, depth) = (below, depth + 1);
                    if depth == side {
                        break Step::Found(());
                    }
                }
            }
        };
        rows[depth] = row.cast();
        (self.depth, *next, *fuel) =
            (depth, (row.untried.trailing_zeros() as usize).min(2 * side), left);
        step
    }

    #[inline]
    fn board(&mut self) -> &mut Board {
        let rooks = self.path.iter().rfold(0, |rooks, &digit| rooks << 1 | digit as u64 & 1);
        self.easel.draw(&self.path, |digit| digit / 2, rooks)
    }
}

impl Tree for Mixed {
    fn path(&self) -> &[usize] {
        &self.path[..self.depth]
    }

    fn bound(&self, _depth: usize) -> usize {
        2 * self.path.len()
    }

    fn fan_out(&self, depth: usize) -> usize {
        self.rows[depth].with_all_untried().untried.count_ones() as usize
    }

    fn child_from(&self, from: usize) -> Option<usize> {
        Some(self.row_from(from).untried)
            .filter(|&untried| untried != 0)
            .map(|untried| untried.trailing_zeros() as usize)
    }

    fn push(&mut self, digit: usize) {
        self.rows[self.depth] = self.row_from(digit);
        (self.path[self.depth], self.rows[self.depth + 1]) = self.rows[self.depth].try_next();
        self.depth += 1;
    }

    fn pop(&mut self) -> usize {
        self.depth -= 1;
        self.path[self.depth]
    }

    fn is_solution(&self) -> bool {
        self.depth == self.path.len()
    }
}

impl InPieces for Mixed {
    fn piece(&self, index: usize, parts: usize) -> Option<Option<u128>> {
        Some(count_mixed(self.queens, self.rooks, index, parts))
    }
}

impl Searchable for Mixed {
    type Item = Board;
    type View = Board;

    fn run(&mut self, next: &mut usize, floor: usize, fuel: &mut u64) -> Step<()> {
        if self.path.len() <= 32 {
            self.run_in::<u64>(next, floor, fuel)
        } else {
            self.run_in::<u128>(next, floor, fuel)
        }
    }

    #[inline]
    fn view(&mut self) -> &Board {
        self.board()
    }

    #[inline]
    fn item(&mut self) -> Board {
        self.board().share()
    }

    fn describe(&self) -> String {
        format!("queens_and_rooks({}, {})", self.queens, self.rooks)
    }

    fn tally(&mut self) -> Option<Option<u128>> {
        (self.depth() == 0).then(|| self.piece(0, 1))?
    }

    #[cfg(feature = "rayon")]
    fn parallel_count(walk: &Walk<Self>) -> Option<Option<u128>> {
        walk.is_whole()
            .then(|| super::pieces::count_on_all_threads(walk, walk.tree.path.len() >= 9))
    }
}
