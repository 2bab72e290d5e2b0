//! Boards of any size, by always branching on the row or column with the fewest free squares.
//!
//! That alone stalls on some sizes, so the search restarts with other tie-breaks until an attempt
//! finds a solution, and then finishes that attempt. Checkpoints depend on the order of each attempt.

use super::constraints::{Constraints, Square};
use super::kernel::best_level;
use super::lines::{Axis, COLUMNS, Lines, ROWS};
use crate::search::share::mix;
use crate::tree::Tree;
use alloc::{vec, vec::Vec};
use fearless_simd::dispatch;

/// Rows are filled from the middle outwards, which on large boards leaves the edges for last, where
/// they are easy. Turning to a column before it has fewer free squares than this spoils that.
const TIGHT_COLUMN: u32 = 5;

/// The path numbers each queen's square among the free ones of its line, from the middle outwards.
#[derive(Clone)]
pub struct Tightest {
    side: usize,
    lines: Lines,
    /// Of two equally tight lines, the one that is earlier here goes first.
    tie_order: Vec<u32>,
    /// The place of each line in `tie_order`.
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

impl Tightest {
    pub fn new(constraints: &Constraints) -> Self {
        let side = constraints.side;
        let mut tree = Self {
            side,
            lines: Lines::new(side, &constraints.blocked),
            tie_order: (0..side as u32).collect(),
            tie_break: vec![0; side],
            is_contradictory: false,
            branches: Vec::with_capacity(side + 1),
            path: Vec::with_capacity(side),
            queens: Vec::with_capacity(side),
            columns: vec![0; side],
        };
        for &queen in &constraints.placed {
            if tree.lines.is_free(queen) {
                tree.place(queen);
            } else {
                tree.is_contradictory = true;
            }
        }
        tree
    }

    /// Orders the ties for an attempt, and returns its budget of nodes.
    pub fn begin(&mut self, attempt: u64) -> u64 {
        let order = |line: u32| match attempt {
            0 => (2 * line + 1).abs_diff(self.side as u32),
            _ => mix(mix(attempt) ^ u64::from(line)) as u32,
        };
        self.tie_order.sort_unstable_by_key(|&line| (order(line), line));
        (0..).zip(&self.tie_order).for_each(|(place, &line)| self.tie_break[line as usize] = place);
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

    fn place(&mut self, queen: Square) {
        self.lines.set(queen, true);
        self.columns[queen[ROWS]] = queen[COLUMNS];
    }

    fn tightest_line(&self) -> Branch {
        if self.is_contradictory || self.is_solution() {
            return Branch::default();
        }
        dispatch!(best_level(), _ => {
            let [row, column] = [self.lines.fewest_free(ROWS), self.lines.fewest_free(COLUMNS)];
            let (axis, free) = if column < row.min(TIGHT_COLUMN) { (COLUMNS, column) } else { (ROWS, row) };
            let mut first = u32::MAX;
            for (&other, &place) in self.lines.free(axis).iter().zip(&self.tie_break) {
                first = first.min(place | u32::from(other != free).wrapping_neg());
            }
            Branch { axis, line: self.tie_order[first as usize] as usize, free: free as usize }
        })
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
        let Branch { axis, line, .. } = self.branches[self.depth()];
        let queen = self.lines.free_squares(axis, line).nth(digit);
        let queen = queen.expect("the line has as many free squares as its count says");
        self.place(queen);
        self.path.push(digit);
        self.queens.push(queen);
        self.branches.push(self.tightest_line());
    }

    fn pop(&mut self) -> usize {
        let (digit, queen) =
            self.path.pop().zip(self.queens.pop()).expect("the root has no parent");
        self.branches.pop();
        self.lines.set(queen, false);
        digit
    }

    fn is_solution(&self) -> bool {
        !self.is_contradictory && self.lines.are_full()
    }
}
