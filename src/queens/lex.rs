//! Queens in lexicographic order, with the vector kernel for the batches. Digits are columns.

use super::batched::{Batched, Game};
use super::constraints::{Constraints, MAX_LEX_SIDE};
use super::kernel::{self, Batch};

pub type Lex = Batched<QueensOnly>;

impl Lex {
    pub fn of(constraints: &Constraints) -> Self {
        let side = constraints.side;
        // Batches start small and grow, so that the first board is instant.
        let batch_rows = side.saturating_sub(4).clamp(8, best_batch_rows(side));
        Self::new(
            QueensOnly { side, allowed: constraints.masks(), batch: Batch::default(), batch_rows },
            side,
            Frontier::default(),
        )
    }

    /// The number of solutions at and under the current node.
    pub fn count(&self) -> u128 {
        let (frontier, rows) = self.rest();
        kernel::count(&self.game.last_rows(frontier, rows)[..rows])
    }
}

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

#[derive(Clone, Default)]
pub struct QueensOnly {
    side: usize,
    allowed: [u32; MAX_LEX_SIDE],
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
    fn last_rows(&self, frontier: &Frontier, rows: usize) -> [u32; MAX_LEX_SIDE] {
        let mut free = [0; MAX_LEX_SIDE];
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
