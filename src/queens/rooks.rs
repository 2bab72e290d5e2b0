//! Queens and rooks together.

use super::batched::Batched;
use super::board::Board;
use super::kernel::count_mixed;
use super::mixed_rows::{Row, WithRooks};
use crate::limits::{MAX_MIXED_SIDE, within};
use crate::search::{Searchable, Walk};
use crate::solution::Buffer;
use crate::{
    stream::{Step, Stream, Tally},
    tree::Tree,
};
use alloc::{format, string::String};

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
        let side = within("queens + rooks", queens.saturating_add(rooks), MAX_MIXED_SIDE);
        let tree = Batched::new(WithRooks::new(side), side, Row::top(queens, rooks));
        Walk::stream(Mixed { queens, rooks, tree, buffer: Buffer::default() })
    }
}

#[derive(Clone)]
pub struct Mixed {
    queens: usize,
    rooks: usize,
    tree: Batched<WithRooks>,
    buffer: Buffer<Board>,
}

impl Mixed {
    #[inline]
    fn board(&mut self) -> &mut Board {
        let rooks = self.path().iter().rfold(0, |rooks, &digit| rooks << 1 | digit as u64 & 1);
        self.buffer.board(self.tree.path(), |digit| digit / 2, rooks)
    }
}

impl Tree for Mixed {
    #[inline]
    fn path(&self) -> &[usize] {
        self.tree.path()
    }

    fn bound(&self, depth: usize) -> usize {
        self.tree.bound(depth)
    }

    fn fan_out(&self, depth: usize) -> usize {
        self.tree.fan_out(depth)
    }

    fn child_from(&self, from: usize) -> Option<usize> {
        self.tree.child_from(from)
    }

    fn push(&mut self, digit: usize) {
        self.tree.push(digit);
    }

    fn pop(&mut self) -> usize {
        self.tree.pop()
    }

    fn is_solution(&self) -> bool {
        self.tree.is_solution()
    }
}

impl Searchable for Mixed {
    type Item = Board;
    type View = Board;

    #[inline]
    fn run(&mut self, next: &mut usize, floor: usize, fuel: &mut u64) -> Step<()> {
        self.tree.run(next, floor, fuel)
    }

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

    fn tally(&mut self) -> Tally {
        if self.depth() == 0 { self.tally_part(0, 1) } else { Tally::Unknown }
    }

    fn tally_part(&self, index: usize, parts: usize) -> Tally {
        count_mixed(self.queens, self.rooks, index, parts).into()
    }

    #[cfg(feature = "rayon")]
    fn parallel_count(walk: &Walk<Self>) -> Tally {
        let side = walk.tree.queens + walk.tree.rooks;
        if walk.is_whole() { walk.count_on_all_threads(side >= 9) } else { Tally::Unknown }
    }
}
