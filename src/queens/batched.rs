//! Boards in order, row by row: the top rows one node at a time, and the rest in batches.
//!
//! A plain search loses its time to mispredicted branches. A batch finds all the completions of a
//! node at once, with no branch per board.

use crate::search::{Entry, depth_first};
use crate::stream::Step;
use crate::tree::Tree;
use alloc::{vec, vec::Vec};

/// The pieces of a board, and a way to list its last rows.
pub trait Game {
    /// What the rows above leave to a row.
    type Frontier: Copy;

    fn bound(&self) -> usize;

    /// A bit for each digit that the row at `depth` may take.
    fn free(&self, frontier: &Self::Frontier, depth: usize) -> u128;

    fn after(frontier: &Self::Frontier, digit: usize) -> Self::Frontier;

    /// The most rows that the next batch may have.
    fn batch_rows(&self) -> usize;

    /// Finds the completions of the last `rows` rows, which start at `frontier`. False if they are too many.
    fn fill(&mut self, frontier: &Self::Frontier, rows: usize) -> bool;

    /// Writes the digits of the next completion. False if none is left.
    fn pop(&mut self, digits: &mut [usize]) -> bool;
}

/// The path has a digit for each row.
#[derive(Clone, Default)]
pub struct Batched<G: Game> {
    game: G,
    side: usize,
    path: Vec<usize>,
    /// The frontier under each node of the path. Within a batch, only down to its root.
    frontiers: Vec<G::Frontier>,
    /// The depth of the node whose solutions are being handed out of the batch.
    batch_root: Option<usize>,
}

impl<G: Game> Batched<G> {
    pub fn new(game: G, side: usize, top: G::Frontier) -> Self {
        Self {
            game,
            side,
            path: Vec::with_capacity(side),
            frontiers: vec![top; side + 1],
            batch_root: None,
        }
    }

    /// As [`Searchable::run`](crate::search::Searchable::run).
    #[inline]
    pub fn run(&mut self, next: &mut usize, floor: usize, fuel: &mut u64) -> Step<()> {
        if self
            .batch_root
            .is_some_and(|root| root >= floor && self.game.pop(&mut self.path[root..]))
        {
            return Step::Found(());
        }
        self.refill(next, floor, fuel)
    }

    #[inline(never)]
    fn refill(&mut self, next: &mut usize, floor: usize, fuel: &mut u64) -> Step<()> {
        if let Some(root) = self.batch_root.take_if(|root| *root >= floor) {
            self.path.truncate(root);
            *next = self.game.bound();
        }
        self.abandon_batch();
        loop {
            let (root, rows) = (self.depth(), self.side - self.depth());
            if *next == 0
                && (1..=self.game.batch_rows()).contains(&rows)
                && self.try_batch(rows, fuel)
            {
                self.path.resize(self.side, 0);
                if self.game.pop(&mut self.path[root..]) {
                    self.batch_root = Some(root);
                    return Step::Found(());
                }
                self.path.truncate(root);
                *next = self.game.bound();
            }
            let stop_at_batch = |tree: &mut Self, digit| {
                tree.push(digit);
                if tree.side - tree.depth() <= tree.game.batch_rows() {
                    Entry::Solution
                } else {
                    Entry::Inner
                }
            };
            match depth_first(self, next, floor, fuel, stop_at_batch) {
                Step::Found(()) if !self.is_solution() => {}
                step => return step,
            }
        }
    }

    fn try_batch(&mut self, rows: usize, fuel: &mut u64) -> bool {
        // About the nodes that could be walked in the time of the batch.
        let Some(left) = fuel.checked_sub(2 << (rows / 2)) else { return false };
        *fuel = left;
        self.game.fill(&self.frontiers[self.side - rows], rows)
    }

    /// Makes the path an ordinary one again, for a caller that moves it.
    #[inline]
    fn abandon_batch(&mut self) {
        for depth in self.batch_root.take().unwrap_or(self.side)..self.side {
            self.frontiers[depth + 1] = G::after(&self.frontiers[depth], self.path[depth]);
        }
    }
}

impl<G: Game> Tree for Batched<G> {
    #[inline]
    fn path(&self) -> &[usize] {
        &self.path
    }

    fn bound(&self, _depth: usize) -> usize {
        self.game.bound()
    }

    fn fan_out(&self, depth: usize) -> usize {
        let frontier = self.path[..depth]
            .iter()
            .fold(self.frontiers[0], |frontier, &digit| G::after(&frontier, digit));
        self.game.free(&frontier, depth).count_ones() as usize
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        let free = if self.is_solution() {
            0
        } else {
            self.game.free(&self.frontiers[self.depth()], self.depth())
        };
        let later = free.checked_shr(from.try_into().ok()?).filter(|&later| later != 0)?;
        Some(from + later.trailing_zeros() as usize)
    }

    #[inline]
    fn push(&mut self, digit: usize) {
        let depth = self.depth();
        self.frontiers[depth + 1] = G::after(&self.frontiers[depth], digit);
        self.path.push(digit);
    }

    #[inline]
    fn pop(&mut self) -> usize {
        self.abandon_batch();
        self.path.pop().expect("the root has no parent")
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.depth() == self.side
    }
}
