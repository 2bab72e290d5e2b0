//! Boards of any size, by always branching on the row or column with the fewest free squares.
//!
//! That alone stalls on some sizes, so the search restarts with other tie-breaks until an attempt
//! finds a solution, and then finishes that attempt. Checkpoints depend on the order of each attempt.

use super::constraints::{Constraints, Square};
use crate::search::share::mix;
use crate::tree::Tree;
use alloc::{vec, vec::Vec};
use fixedbitset::FixedBitSet;

/// An index into a [`Square`], and into the arrays that treat rows and columns alike.
type Axis = usize;
const ROWS: Axis = 0;
const COLUMNS: Axis = 1;

/// Rows are filled from the middle outwards, which on large boards leaves the edges for last, where
/// they are easy. Turning to a column before it has fewer free squares than this spoils that.
const TIGHT_COLUMN: usize = 5;

/// The path numbers each queen's square among the free ones of its line, from the middle outwards.
#[derive(Clone)]
pub struct Tightest {
    side: usize,
    /// The lines without a queen.
    open: [FixedBitSet; 2],
    /// The diagonals with a queen, in both directions.
    taken: [FixedBitSet; 2],
    /// The blocked columns of each row. Most are empty sets, which take no memory.
    blocked: Vec<FixedBitSet>,
    /// How many free squares each open line has.
    free: [Vec<u32>; 2],
    /// Of two equally tight lines, the one with the lower number here goes first.
    tie_break: Vec<u32>,
    is_contradictory: bool,
    /// The line that each node of the path branches on.
    branches: Vec<Branch>,
    path: Vec<usize>,
    queens: Vec<Square>,
    columns: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Branch {
    axis: Axis,
    line: usize,
    free: usize,
}

#[inline]
fn square(axis: Axis, line: usize, across: usize) -> Square {
    if axis == ROWS { [line, across] } else { [across, line] }
}

impl Tightest {
    pub fn new(constraints: &Constraints) -> Self {
        let side = constraints.side;
        let mut open = FixedBitSet::with_capacity(side);
        open.insert_range(..);
        let mut tree = Self {
            side,
            open: [open.clone(), open],
            taken: [(); 2].map(|()| FixedBitSet::with_capacity(2 * side)),
            blocked: vec![FixedBitSet::new(); side],
            free: [(); 2].map(|()| vec![side as u32; side]),
            tie_break: Vec::new(),
            is_contradictory: false,
            branches: Vec::with_capacity(side + 1),
            path: Vec::with_capacity(side),
            queens: Vec::with_capacity(side),
            columns: vec![0; side],
        };
        for &[row, column] in &constraints.blocked {
            tree.blocked[row].grow_and_insert(column);
            tree.free[ROWS][row] -= 1;
            tree.free[COLUMNS][column] -= 1;
        }
        for &queen in &constraints.placed {
            if tree.is_free(queen) {
                tree.place(queen);
            } else {
                tree.is_contradictory = true;
            }
        }
        tree
    }

    /// Orders the ties for an attempt, and returns its budget of nodes.
    pub fn begin(&mut self, attempt: u64) -> u64 {
        let order = |line: usize| match attempt {
            0 => (2 * line + 1).abs_diff(self.side) as u32,
            _ => mix(mix(attempt) ^ line as u64) as u32,
        };
        self.tie_break = (0..self.side).map(order).collect();
        self.branches.clear();
        self.branches.push(self.tightest_line());
        // Luck helps at first. Then the budget grows, so that a board without solutions ends.
        let doublings = attempt.saturating_sub(12) / 2;
        (2 * self.side as u64 + 200).saturating_mul(1 << doublings.min(63))
    }

    pub fn columns(&self) -> &[usize] {
        &self.columns
    }

    /// The queens that the path has placed.
    pub fn queens(&self) -> impl Iterator<Item = Square> {
        self.queens.iter().copied()
    }

    #[inline]
    fn diagonals(&self, [row, column]: Square) -> [usize; 2] {
        [row + column, row + self.side - column]
    }

    #[inline]
    fn is_free(&self, [row, column]: Square) -> bool {
        let [rising, falling] = self.diagonals([row, column]);
        self.open[ROWS].contains(row)
            & self.open[COLUMNS].contains(column)
            & !self.taken[0].contains(rising)
            & !self.taken[1].contains(falling)
            & !self.blocked[row].contains(column)
    }

    /// Adds `change` to the counts of the lines through each free square that `queen` attacks.
    fn recount(&mut self, [row, column]: Square, change: i32) {
        let mut free = core::mem::take(&mut self.free);
        let mut count = |square: Square| {
            if square[COLUMNS] < self.side {
                let change = change * i32::from(self.is_free(square));
                for axis in [ROWS, COLUMNS] {
                    free[axis][square[axis]] = free[axis][square[axis]].wrapping_add_signed(change);
                }
            }
        };
        for other in self.open[ROWS].ones().filter(|&other| other != row) {
            let distance = other.abs_diff(row);
            count([other, column]);
            count([other, column + distance]);
            count([other, column.wrapping_sub(distance)]);
        }
        self.open[COLUMNS].ones().for_each(|other| count([row, other]));
        self.free = free;
    }

    fn mark(&mut self, queen: Square, is_there: bool) {
        let diagonals = self.diagonals(queen);
        for axis in [ROWS, COLUMNS] {
            self.open[axis].set(queen[axis], !is_there);
            self.taken[axis].set(diagonals[axis], is_there);
        }
    }

    fn place(&mut self, queen: Square) {
        self.recount(queen, -1);
        self.mark(queen, true);
        self.columns[queen[ROWS]] = queen[COLUMNS];
    }

    fn tightest_line(&self) -> Branch {
        let tightest = |axis: Axis| {
            let line = self.open[axis].ones().min_by_key(|&line| {
                u64::from(self.free[axis][line]) << 32 | u64::from(self.tie_break[line])
            })?;
            Some(Branch { axis, line, free: self.free[axis][line] as usize })
        };
        match tightest(ROWS).zip(tightest(COLUMNS)).filter(|_| !self.is_contradictory) {
            Some((row, column)) if column.free < row.free.min(TIGHT_COLUMN) => column,
            Some((row, _)) => row,
            None => Branch::default(),
        }
    }
}

impl Tree for Tightest {
    fn path(&self) -> &[usize] {
        &self.path
    }

    fn bound(&self, depth: usize) -> usize {
        self.branches.get(depth).map_or(0, |branch| branch.free)
    }

    fn child_from(&self, from: usize) -> Option<usize> {
        (from < self.bound(self.depth())).then_some(from)
    }

    fn push(&mut self, digit: usize) {
        let (Branch { axis, line, .. }, middle) = (self.branches[self.depth()], self.side / 2);
        let outwards = (0..self.side)
            .map(|turn| if turn % 2 == 0 { middle + turn / 2 } else { middle - turn.div_ceil(2) });
        let mut free = outwards
            .map(|across| square(axis, line, across))
            .filter(|&square| self.is_free(square));
        let queen = free.nth(digit).expect("the line has as many free squares as its count says");
        self.place(queen);
        self.path.push(digit);
        self.queens.push(queen);
        self.branches.push(self.tightest_line());
    }

    fn pop(&mut self) -> usize {
        let (digit, queen) =
            self.path.pop().zip(self.queens.pop()).expect("the root has no parent");
        self.branches.pop();
        self.mark(queen, false);
        self.recount(queen, 1);
        digit
    }

    fn is_solution(&self) -> bool {
        !self.is_contradictory && self.open[ROWS].is_clear()
    }
}
