//! What a caller asks of an N-Queens board.

use super::kernel::{self, attacks};
use crate::stream::checkpoint::digest;
use alloc::collections::BTreeSet;
use alloc::{format, string::String, vec::Vec};

/// The widest board that the lexicographic search and the vector kernel take.
pub const MAX_LEX_SIDE: usize = kernel::MAX_SIDE;

/// A row and a column.
pub type Square = [usize; 2];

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

    /// Whether the vector kernel can count the solutions.
    pub fn is_countable(&self) -> bool {
        self.side <= MAX_LEX_SIDE && !self.fundamental
    }

    /// The allowed columns of each row, for a side of at most [`MAX_LEX_SIDE`].
    pub fn masks(&self) -> [u32; MAX_LEX_SIDE] {
        let mut masks = [0; MAX_LEX_SIDE];
        masks[..self.side].fill(((1u64 << self.side) - 1) as u32);
        for &[row, column] in &self.blocked {
            masks[row] &= !(1 << column);
        }
        for &[row, column] in &self.placed {
            let queen = 1u32 << column;
            for (other, mask) in masks.iter_mut().enumerate() {
                let distance = row.abs_diff(other);
                *mask &= if distance == 0 { queen } else { !attacks(queen, distance) };
            }
        }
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
