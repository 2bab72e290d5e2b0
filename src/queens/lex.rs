//! Boards in lexicographic order: the top rows one node at a time, the rest in vector batches.

use super::kernel::{self, Batch};
use super::rules::{MAX_LEX_SIDE, Rules};
use crate::search::{Entry, Step, depth_first};
use crate::tree::Tree;
use alloc::vec::Vec;

/// The most rows that a batch should have. More would often overflow it, and waste the work.
fn best_batch_rows(side: usize) -> usize {
    match side {
        ..=14 => 11,
        15..=16 => 12,
        17..=18 => 13,
        19..=21 => 14,
        22..=25 => 15,
        _ => Batch::MAX_ROWS,
    }
}

/// The path lists the columns of the queens.
#[derive(Clone, Default)]
pub struct Lex {
    side: usize,
    allowed: [u32; MAX_LEX_SIDE],
    path: Vec<usize>,
    /// On the row under each node of the path. Within a batch, only down to its root.
    attacks: Vec<Attacks>,
    batch: Batch,
    /// The depth of the node whose solutions are being handed out of the batch.
    batch_root: Option<usize>,
    batch_rows: usize,
}

#[derive(Clone, Copy, Default)]
struct Attacks {
    columns: u32,
    rising: u32,
    falling: u32,
}

impl Attacks {
    /// The squares under attack, this many rows further down.
    #[inline]
    fn after(self, rows: usize) -> u32 {
        self.columns | self.rising << rows | self.falling >> rows
    }

    #[inline]
    fn with(self, column: usize) -> Self {
        let queen = 1 << column;
        Self {
            columns: self.columns | queen,
            rising: (self.rising | queen) << 1,
            falling: (self.falling | queen) >> 1,
        }
    }
}

impl Lex {
    pub fn new(rules: &Rules) -> Self {
        let side = rules.side;
        let (path, attacks) = (Vec::with_capacity(side), alloc::vec![Attacks::default(); side + 1]);
        // Batches start small and grow, so that the first board is instant.
        let batch_rows = side.saturating_sub(4).clamp(8, best_batch_rows(side));
        Self { side, allowed: rules.masks(), path, attacks, batch_rows, ..Self::default() }
    }

    /// Calls `job` with the free squares of each row that is left.
    fn with_rows_left<R>(&mut self, job: impl FnOnce(&mut Batch, &[u32]) -> R) -> R {
        let (depth, mut rows) = (self.depth(), self.allowed);
        let rows = &mut rows[depth..self.side];
        rows.iter_mut()
            .enumerate()
            .for_each(|(distance, row)| *row &= !self.attacks[depth].after(distance));
        job(&mut self.batch, rows)
    }

    /// The number of solutions at and under the current node.
    pub fn count(&mut self) -> u128 {
        self.with_rows_left(|_, rows| kernel::count(rows))
    }

    /// As [`Searchable::run`](crate::search::Searchable::run).
    #[inline]
    pub fn run(&mut self, next: &mut usize, floor: usize, fuel: &mut u64) -> Step<()> {
        if self
            .batch_root
            .is_some_and(|root| root >= floor && self.batch.pop(&mut self.path[root..]))
        {
            return Step::Found(());
        }
        self.refill(next, floor, fuel)
    }

    fn refill(&mut self, next: &mut usize, floor: usize, fuel: &mut u64) -> Step<()> {
        if let Some(root) = self.batch_root.take_if(|root| *root >= floor) {
            self.path.truncate(root);
            *next = self.side;
        }
        self.abandon_batch();
        loop {
            let (root, rows) = (self.depth(), self.side - self.depth());
            // About the nodes that could be walked in the time of the batch.
            let price = 2 << (rows / 2);
            if *next == 0 && (1..=self.batch_rows).contains(&rows) && *fuel >= price {
                *fuel -= price;
                if self.with_rows_left(Batch::fill) {
                    self.batch_rows = best_batch_rows(self.side).min(self.batch_rows + 1);
                    self.path.resize(self.side, 0);
                    if self.batch.pop(&mut self.path[root..]) {
                        self.batch_root = Some(root);
                        return Step::Found(());
                    }
                    self.path.truncate(root);
                    *next = self.side;
                }
            }
            let stop_at_batch = |lex: &mut Self, column| {
                lex.push(column);
                if lex.side - lex.depth() <= lex.batch_rows {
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

    /// Makes the path an ordinary one again, for a caller that moves it.
    #[inline]
    fn abandon_batch(&mut self) {
        for row in self.batch_root.take().unwrap_or(self.side)..self.side {
            self.attacks[row + 1] = self.attacks[row].with(self.path[row]);
        }
    }
}

impl Tree for Lex {
    #[inline]
    fn path(&self) -> &[usize] {
        &self.path
    }

    fn bound(&self, _depth: usize) -> usize {
        self.side
    }

    fn fan_out(&self, depth: usize) -> usize {
        let attacks = self.path[..depth]
            .iter()
            .fold(Attacks::default(), |attacks, &column| attacks.with(column));
        (self.allowed[depth] & !attacks.after(0)).count_ones() as usize
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        let free = self.allowed.get(self.depth())? & !self.attacks[self.depth()].after(0);
        let later = free.checked_shr(from.try_into().ok()?).filter(|&later| later != 0)?;
        Some(from + later.trailing_zeros() as usize)
    }

    #[inline]
    fn push(&mut self, column: usize) {
        let row = self.depth();
        self.attacks[row + 1] = self.attacks[row].with(column);
        self.path.push(column);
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
