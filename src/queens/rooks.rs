//! Queens and rooks together.

use super::board::{Board, Easel};
use super::kernel::count_mixed;
use crate::limits::{MAX_MIXED_SIDE, within};
use crate::search::{Searchable, Walk};
use crate::{stream::Stream, tree::Tree};
use alloc::{format, string::String, vec, vec::Vec};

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
        let side = within(
            "queens + rooks",
            queens.saturating_add(rooks),
            MAX_MIXED_SIDE,
        );
        let open = ((1u128 << side) - 1) as u64;
        let rows = vec![
            Row {
                open,
                left: [queens as u8, rooks as u8],
                ..Row::default()
            }
            .with_free_squares();
            side + 1
        ];
        Walk::stream(Mixed {
            queens,
            rooks,
            path: Vec::with_capacity(side),
            rows,
            easel: Easel::default(),
        })
    }
}

/// The lowest bit of a digit is the piece, and the rest is its column.
const QUEEN: usize = 0;
const ROOK: usize = 1;

#[derive(Clone)]
pub struct Mixed {
    queens: usize,
    rooks: usize,
    path: Vec<usize>,
    /// The state of the row under each node of the path.
    rows: Vec<Row>,
    easel: Easel,
}

/// Each array has an entry for the queen and for the rook.
#[derive(Clone, Copy, Default)]
struct Row {
    open: u64,
    /// The diagonals that this piece must avoid: a queen all pieces', and a rook the queens'.
    rising: [u64; 2],
    falling: [u64; 2],
    free: [u64; 2],
    left: [u8; 2],
    rook_rows: u64,
}

impl Row {
    #[inline]
    fn with_free_squares(self) -> Self {
        let free = |piece: usize| {
            if self.left[piece] == 0 {
                0
            } else {
                self.open & !(self.rising[piece] | self.falling[piece])
            }
        };
        Self {
            free: [free(QUEEN), free(ROOK)],
            ..self
        }
    }

    /// The row under this one, which is number `row`.
    #[inline]
    fn after(&self, row: usize, digit: usize) -> Self {
        let (square, piece) = (1 << (digit / 2), digit % 2);
        let avoided = [square, if piece == QUEEN { square } else { 0 }];
        Self {
            open: self.open & !square,
            rising: [QUEEN, ROOK].map(|other| (self.rising[other] | avoided[other]) << 1),
            falling: [QUEEN, ROOK].map(|other| (self.falling[other] | avoided[other]) >> 1),
            left: [QUEEN, ROOK].map(|other| self.left[other] - u8::from(other == piece)),
            rook_rows: self.rook_rows | (piece as u64) << row,
            ..*self
        }
        .with_free_squares()
    }
}

impl Mixed {
    #[inline]
    fn board(&mut self) -> &mut Board {
        self.easel.draw(
            &self.path,
            |digit| digit / 2,
            self.rows[self.path.len()].rook_rows,
        )
    }
}

impl Tree for Mixed {
    #[inline]
    fn path(&self) -> &[usize] {
        &self.path
    }

    fn bound(&self, _depth: usize) -> usize {
        2 * (self.queens + self.rooks)
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        let free = self.rows[self.depth()].free;
        let from_column = |column: usize| u64::MAX.unbounded_shl(column.min(64) as u32);
        let (queens, rooks) = (
            free[QUEEN] & from_column(from.div_ceil(2)),
            free[ROOK] & from_column(from / 2),
        );
        let column = Some(queens | rooks)
            .filter(|&any| any != 0)?
            .trailing_zeros();
        Some(2 * column as usize + (!queens >> column & 1) as usize)
    }

    #[inline]
    fn push(&mut self, digit: usize) {
        let row = self.depth();
        self.rows[row + 1] = self.rows[row].after(row, digit);
        self.path.push(digit);
    }

    #[inline]
    fn pop(&mut self) -> usize {
        self.path.pop().expect("the root has no parent")
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.depth() + 1 == self.rows.len()
    }
}

impl Searchable for Mixed {
    type Item = Board;
    type View = Board;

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
        (self.depth() == 0).then(|| count_mixed(self.queens, self.rooks))
    }

    #[cfg(feature = "rayon")]
    fn parallel_count(walk: &Walk<Self>) -> Option<Option<u128>> {
        walk.is_whole()
            .then(|| count_mixed(walk.tree.queens, walk.tree.rooks))
    }
}
