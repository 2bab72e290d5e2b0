//! Queens in lexicographic order, with the vector kernel for the batches. Digits are columns.

use super::batched::{Batched, Game};
use super::constraints::{Constraints, Square};
use super::kernel::{self, Batch, Masks};
use crate::stream::Step;
use crate::tree::Tree;
use alloc::vec::Vec;

pub type RowByRow = Batched<QueensOnly>;

impl RowByRow {
    pub fn of(side: usize, allowed: Masks) -> Self {
        // Batches start small and grow, so that the first board is instant.
        let batch_rows = side.saturating_sub(4).clamp(8, best_batch_rows(side));
        let game = QueensOnly {
            side,
            allowed,
            batch: Batch::new(best_batch_rows(side).min(side)),
            batch_rows,
        };
        Self::new(game, side, Frontier::default())
    }

    #[inline]
    pub fn columns(&self) -> &[usize] {
        self.path()
    }

    /// The queens that the path has placed.
    pub fn queens(&self) -> impl Iterator<Item = Square> {
        self.path().iter().enumerate().map(|(row, &column)| [row, column])
    }
}

/// How many of the boards that `constraints` ask for lie within `masks`.
pub fn count(constraints: &Constraints, masks: Masks) -> u128 {
    let side = constraints.side;
    if !constraints.fundamental {
        return kernel::count(&masks[..side]);
    }
    // Whether a board is the least of its class shows only when it is whole, so they are listed.
    let (mut count, mut scratch) = (0, Vec::new());
    for top in (0..side).filter(|top| masks[0] >> top & 1 == 1) {
        let (mut boards, mut next) =
            (RowByRow::of(side, constraints.with_top_queen(masks, top)), 0);
        while Step::without_pause(|| boards.run(&mut next, 0, &mut { u64::MAX })).is_some() {
            count += u128::from(constraints.keeps(boards.path(), &mut scratch));
        }
    }
    count
}

/// The most rows that a batch should have. More would often overflow it, and waste the work.
fn best_batch_rows(side: usize) -> usize {
    match side {
        ..=16 => 12,
        17..=18 => 13,
        19..=21 => 14,
        22..=25 => 15,
        _ => Batch::MAX_ROWS,
    }
}

#[derive(Clone, Default)]
pub struct QueensOnly {
    side: usize,
    allowed: Masks,
    batch: Batch,
    batch_rows: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Frontier {
    columns: u32,
    rising: u32,
    falling: u32,
}

impl Frontier {
    /// The squares under attack, this many rows further down.
    #[inline]
    fn down(self, rows: usize) -> u32 {
        self.columns | self.rising << rows | self.falling >> rows
    }
}

impl QueensOnly {
    /// Starts with the free squares of each of the last `rows` rows.
    fn last_rows(&self, frontier: &Frontier, rows: usize) -> Masks {
        let mut free = Masks::default();
        (0..rows).for_each(|down| {
            free[down] = self.allowed[self.side - rows + down] & !frontier.down(down)
        });
        free
    }
}

impl Game for QueensOnly {
    type Frontier = Frontier;

    fn bound(&self) -> usize {
        self.side
    }

    #[inline]
    fn free(&self, frontier: &Frontier, depth: usize) -> u128 {
        (self.allowed[depth] & !frontier.down(0)).into()
    }

    #[inline]
    fn after(frontier: &Frontier, column: usize) -> Frontier {
        let queen = 1 << column;
        Frontier {
            columns: frontier.columns | queen,
            rising: (frontier.rising | queen) << 1,
            falling: (frontier.falling | queen) >> 1,
        }
    }

    #[inline]
    fn batch_rows(&self) -> usize {
        self.batch_rows
    }

    fn fill(&mut self, frontier: &Frontier, rows: usize) -> bool {
        self.batch_rows = best_batch_rows(self.side).min(self.batch_rows + 1);
        self.batch.fill(&self.last_rows(frontier, rows)[..rows])
    }

    #[inline]
    fn pop(&mut self, columns: &mut [usize]) -> bool {
        self.batch.pop(columns)
    }
}
