//! What a caller asks of an N-Queens board.

use super::kernel::{self, Masks, attacks};
use crate::stream::checkpoint::digest;
use alloc::collections::BTreeSet;
use alloc::{format, string::String, vec::Vec};

/// The widest board that the lexicographic search and the vector kernel take.
pub const MAX_LEX_SIDE: usize = kernel::MAX_SIDE;

/// A row and a column.
pub type Square = [usize; 2];

/// Leaves the queen's row only her square, and the other rows only those that she does not attack.
pub fn place(masks: &mut Masks, [row, column]: Square) {
    for (other, mask) in masks.iter_mut().enumerate() {
        *mask &=
            if other == row { 1 << column } else { !attacks(1 << column, row.abs_diff(other)) };
    }
}

#[derive(Clone, Default)]
pub struct Constraints {
    pub side: usize,
    pub placed: BTreeSet<Square>,
    pub blocked: BTreeSet<Square>,
    pub fundamental: bool,
    pub any_order: bool,
}

impl Constraints {
    /// Whether every square is free, so that the board has all the symmetries of a square.
    pub fn is_open(&self) -> bool {
        self.placed.is_empty() && self.blocked.is_empty()
    }

    /// The squares that are not blocked, in order.
    pub fn unblocked(&self) -> impl Iterator<Item = Square> {
        let mut blocked = self.blocked.iter().peekable();
        let squares =
            (0..self.side).flat_map(|row| (0..self.side).map(move |column| [row, column]));
        squares.filter(move |square| blocked.next_if_eq(&square).is_none())
    }

    /// The allowed columns of each row, for a side of at most [`MAX_LEX_SIDE`].
    pub fn masks(&self) -> Masks {
        let mut masks = [0; MAX_LEX_SIDE];
        masks[..self.side].fill(((1u64 << self.side) - 1) as u32);
        for &[row, column] in &self.blocked {
            masks[row] &= !(1 << column);
        }
        self.placed.iter().for_each(|&queen| place(&mut masks, queen));
        if self.fundamental && self.is_open() {
            // Otherwise the mirror image would come first.
            masks[0] &= (1 << self.side.div_ceil(2)) - 1;
        }
        // The search goes row by row, and would come to a hopeless row or column very late.
        let columns = masks.iter().fold(0, |columns, mask| columns | mask);
        if masks[..self.side].contains(&0) || (columns.count_ones() as usize) < self.side {
            masks.fill(0);
        }
        masks
    }

    /// Narrows `masks` to the boards that may be the least of their class with this queen in row 0.
    pub fn with_top_queen(&self, mut masks: Masks, column: usize) -> Masks {
        place(&mut masks, [0, column]);
        if self.is_open() {
            // No queen on an edge may be nearer to a corner than the top one.
            let last = self.side - 1;
            let ends = (0..column).flat_map(|line| [line, last - line]);
            for line in ends {
                masks[line] &= !(1 | 1 << last);
                masks[last] &= !(1 << line);
            }
        }
        masks
    }

    /// Whether a solution is to be yielded. `rows` is scratch space.
    #[inline]
    pub fn keeps(&self, columns: &[usize], rows: &mut Vec<usize>) -> bool {
        !self.fundamental || self.is_least_of_class(columns, rows)
    }

    fn is_least_of_class(&self, columns: &[usize], rows: &mut Vec<usize>) -> bool {
        rows.resize(self.side, 0);
        columns.iter().enumerate().for_each(|(row, &column)| rows[column] = row);
        // Each bit of a symmetry's number is a reflection: in the diagonal, of rows, of columns.
        (1..8).all(|symmetry| {
            let reflect = |bit: u8, line| {
                if symmetry & bit == 0 { line } else { self.side - 1 - line }
            };
            let source = if symmetry & 1 == 0 { columns } else { &rows[..] };
            let image = |row| reflect(4, source[reflect(2, row)]);
            let holds = |&[row, column]: &Square| image(row) == column;
            (0..self.side).map(image).ge(columns.iter().copied())
                || !self.placed.iter().all(holds)
                || self.blocked.iter().any(holds)
        })
    }

    pub fn describe(&self) -> String {
        let mut text = format!("queens({}", self.side);
        for (name, squares) in [("placed", &self.placed), ("blocked", &self.blocked)] {
            if !squares.is_empty() {
                text += &format!(", {name} {:08x}", digest(squares.iter().flatten().copied()));
            }
        }
        for (name, is_set) in [(", fundamental", self.fundamental), (", any order", self.any_order)]
        {
            if is_set {
                text += name;
            }
        }
        text + ")"
    }
}
