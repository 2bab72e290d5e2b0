//! The item of the board searches.

use crate::solution::{Buffer, Buffered, Solution};
use core::cmp::Ordering;
use core::fmt::{self, Write};
use core::ops::Deref;

/// What stands in a row of a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Piece {
    /// Attacks along its row, its column and its diagonals.
    Queen,
    /// Attacks along its row and its column.
    Rook,
}

/// A square board with one piece in each row. It derefs to their columns, counted from zero.
///
/// Boards compare row by row, on column and then piece. Like a [`Solution`], a board shares its
/// stream's buffer.
///
/// The feature `serde` stores its columns and the rows of its rooks: `{"columns":[0,2,1],"rooks":[1,2]}`.
/// Reading a board that no stream could yield is an error.
///
/// ```
/// # use lazycomb::{NQueens, Piece};
/// let board = NQueens::new(4).next().unwrap();
/// assert_eq!(board[..], [1, 3, 0, 2]);
/// assert_eq!(board.piece(0), Piece::Queen);
/// assert_eq!(board.to_string(), ". Q . .\n. . . Q\nQ . . .\n. . Q .");
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    columns: Solution<usize>,
    /// A bit for each row that holds a rook.
    rooks: u64,
}

impl Board {
    #[inline]
    pub(super) fn new(columns: Solution<usize>, rooks: u64) -> Self {
        Self { columns, rooks }
    }

    /// The piece in this row.
    ///
    /// # Panics
    /// If the board has no such row.
    #[track_caller]
    pub fn piece(&self, row: usize) -> Piece {
        assert!(row < self.len(), "row {row} is off a board of side {}", self.len());
        if row < 64 && self.rooks >> row & 1 == 1 { Piece::Rook } else { Piece::Queen }
    }

    fn rows(&self) -> impl Iterator<Item = (usize, Piece)> {
        self.iter().enumerate().map(|(row, &column)| (column, self.piece(row)))
    }

    #[inline]
    pub(super) fn share(&mut self) -> Self {
        Self { columns: self.columns.share(), rooks: self.rooks }
    }
}

impl Deref for Board {
    type Target = [usize];

    #[inline]
    fn deref(&self) -> &[usize] {
        &self.columns
    }
}

impl AsRef<[usize]> for Board {
    fn as_ref(&self) -> &[usize] {
        self
    }
}

impl<'a> IntoIterator for &'a Board {
    type Item = &'a usize;
    type IntoIter = core::slice::Iter<'a, usize>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// Compares the columns alone.
impl<const N: usize> PartialEq<[usize; N]> for Board {
    fn eq(&self, columns: &[usize; N]) -> bool {
        self.columns == *columns
    }
}

impl Ord for Board {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rows().cmp(other.rows())
    }
}

impl PartialOrd for Board {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rooks == 0 {
            self.columns.fmt(f)
        } else {
            f.debug_list().entries(self.rows()).finish()
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (row, (column, piece)) in self.rows().enumerate() {
            if row > 0 {
                f.write_char('\n')?;
            }
            write_empty(f, column, 0)?;
            f.write_char(if piece == Piece::Queen { 'Q' } else { 'R' })?;
            write_empty(f, self.len() - column - 1, 1)?;
        }
        Ok(())
    }
}

/// Writes empty squares, with a space after each if `offset` is 0, or before each if it is 1.
fn write_empty(f: &mut fmt::Formatter<'_>, squares: usize, offset: usize) -> fmt::Result {
    const EMPTY: &str = ". . . . . . . . . . . . . . . . .";
    (0..squares)
        .step_by(16)
        .try_for_each(|done| f.write_str(&EMPTY[offset..][..2 * (squares - done).min(16)]))
}

impl Buffered for Board {
    type Slot = usize;

    #[inline]
    fn from_slots(columns: Solution<usize>) -> Self {
        Self::new(columns, 0)
    }

    #[inline]
    fn slots(&mut self) -> &mut Solution<usize> {
        &mut self.columns
    }
}

impl Buffer<Board> {
    /// The board with a row for each digit.
    #[inline]
    pub(super) fn board(
        &mut self,
        digits: &[usize],
        column: impl Fn(usize) -> usize,
        rooks: u64,
    ) -> &mut Board {
        let board = self.write(
            digits.len(),
            digits.len(),
            |slots| slots.iter_mut().zip(digits).for_each(|(slot, &digit)| *slot = column(digit)),
            |row, _| column(digits[row]),
        );
        board.rooks = rooks;
        board
    }
}
