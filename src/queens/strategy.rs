//! The tree of an N-Queens stream, which is one of three searches, and its shortcuts to counts.

use super::board::Board;
use super::constraints::{Constraints, MAX_LEX_SIDE, place};
use super::kernel::{self, Cut};
use super::lex::{self, RowByRow};
use super::{rest, sparse::SparseBoard, tightest::Tightest};
use crate::search::{Entry, Searchable, Walk, depth_first};
use crate::solution::Buffer;
use crate::stream::{Step, Tally};
use crate::tree::Tree;
use alloc::{boxed::Box, string::String, vec::Vec};
use core::convert::identity;

/// Attempts from here on are those of [`SparseBoard`]. The budgets of [`Tightest`] double, so it never gets here.
const FIRST_SPARSE_ATTEMPT: u64 = 1 << 32;

#[derive(Clone)]
pub struct Queens {
    pub(super) constraints: Constraints,
    /// It is set up when the walk begins, so that each builder stays cheap.
    strategy: Strategy,
    buffer: Buffer<Board>,
    scratch: Vec<usize>,
}

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "the large one is the common one")]
enum Strategy {
    RowByRow(RowByRow),
    Tightest(Box<Tightest>),
    SparseBoard(Box<SparseBoard>),
}

/// Runs the same code on whichever tree is in use.
macro_rules! with_tree {
    ($strategy:expr, $tree:ident => $code:expr) => {
        match $strategy {
            Strategy::RowByRow($tree) => $code,
            Strategy::Tightest($tree) => $code,
            Strategy::SparseBoard($tree) => $code,
        }
    };
}

impl Queens {
    pub(super) fn new(constraints: Constraints) -> Self {
        let strategy = Strategy::RowByRow(RowByRow::default());
        Self { constraints, strategy, buffer: Buffer::default(), scratch: Vec::new() }
    }

    #[inline]
    fn keeps_solution(&mut self) -> bool {
        self.constraints
            .keeps(with_tree!(&self.strategy, tree => tree.columns()), &mut self.scratch)
    }

    #[inline]
    fn board(&mut self) -> &mut Board {
        self.buffer.board(with_tree!(&self.strategy, tree => tree.columns()), identity, 0)
    }

    /// One part of the count of the whole tree, if the board has all its symmetries to use.
    pub(super) fn count_open(&self, index: usize, parts: usize) -> Option<u128> {
        let Constraints { side, fundamental, .. } = self.constraints;
        let cut = if fundamental { Cut::Classes } else { Cut::Middle };
        self.is_open_to_kernel().then(|| kernel::count_open(side, cut, index, parts))
    }

    /// Whether the kernel beats the tree at counting what is under the current node.
    fn is_countable(&self) -> bool {
        /// On a wider sparse board, the kernel's fixed order of rows costs more than its vectors gain.
        const MAX_SPARSE_SIDE: usize = 23;
        let Constraints { side, fundamental, any_order, .. } = self.constraints;
        let is_sparse = || match self.depth() {
            0 => self.first_attempt() == FIRST_SPARSE_ATTEMPT,
            _ => matches!(self.strategy, Strategy::SparseBoard(_)),
        };
        // Classes are listed row by row, which is what `any_order` is there to avoid.
        let needs_any_order = any_order && fundamental && !self.constraints.is_open();
        (1..=MAX_LEX_SIDE).contains(&side)
            && !needs_any_order
            && (side <= MAX_SPARSE_SIDE || !is_sparse())
    }

    fn is_open_to_kernel(&self) -> bool {
        self.constraints.is_open() && self.is_countable()
    }
}

impl Tree for Queens {
    #[inline]
    fn path(&self) -> &[usize] {
        with_tree!(&self.strategy, tree => tree.path())
    }

    fn bound(&self, depth: usize) -> usize {
        with_tree!(&self.strategy, tree => tree.bound(depth))
    }

    fn fan_out(&self, depth: usize) -> usize {
        with_tree!(&self.strategy, tree => tree.fan_out(depth))
    }

    fn child_from(&self, from: usize) -> Option<usize> {
        with_tree!(&self.strategy, tree => tree.child_from(from))
    }

    fn push(&mut self, digit: usize) {
        with_tree!(&mut self.strategy, tree => tree.push(digit));
    }

    fn pop(&mut self) -> usize {
        with_tree!(&mut self.strategy, tree => tree.pop())
    }

    fn is_solution(&self) -> bool {
        with_tree!(&self.strategy, tree => tree.is_solution())
    }
}

#[inline(never)]
fn run_plainly(tree: &mut impl Tree, next: &mut usize, floor: usize, fuel: &mut u64) -> Step<()> {
    depth_first(tree, next, floor, fuel, |tree, digit| {
        tree.push(digit);
        Entry::of(tree)
    })
}

impl Searchable for Queens {
    type Item = Board;
    type View = Board;

    fn enter(&mut self, digit: usize) -> Entry {
        self.push(digit);
        if self.is_solution() && self.keeps_solution() { Entry::Solution } else { Entry::Inner }
    }

    #[inline]
    fn run(&mut self, next: &mut usize, floor: usize, fuel: &mut u64) -> Step<()> {
        loop {
            let step = match &mut self.strategy {
                Strategy::RowByRow(tree) => tree.run(next, floor, fuel),
                Strategy::Tightest(tree) => run_plainly(&mut **tree, next, floor, fuel),
                Strategy::SparseBoard(tree) => run_plainly(&mut **tree, next, floor, fuel),
            };
            if step != Step::Found(()) || self.keeps_solution() {
                return step;
            }
        }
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
        self.constraints.describe()
    }

    fn tally(&mut self) -> Tally {
        if !self.is_countable() {
            return Tally::Unknown;
        }
        let mut masks = self.constraints.masks();
        let add = |queen| place(&mut masks, queen);
        with_tree!(&self.strategy, tree => tree.queens().for_each(add));
        Tally::Exactly(lex::count(&self.constraints, masks))
    }

    fn tally_rest(walk: &Walk<Self>) -> Tally {
        match walk.tree.is_open_to_kernel() {
            true => rest::from_whole(walk, || walk.tree.count_open(0, 1)),
            false => Tally::Unknown,
        }
    }

    fn tally_part(&self, index: usize, parts: usize) -> Tally {
        let Constraints { side, fundamental, .. } = self.constraints;
        // Users store these parts, so they keep their cut. The whole has a faster one.
        match self.is_open_to_kernel() && !fundamental && parts > 1 {
            true => Tally::Exactly(kernel::count_open(side, Cut::Border, index, parts)),
            false => Tally::Unknown,
        }
    }

    #[cfg(feature = "rayon")]
    fn parallel_count(walk: &Walk<Self>) -> Tally {
        use rayon::prelude::*;

        let (queens, is_worth_dividing) = (&walk.tree, walk.tree.constraints.side >= 12);
        if !queens.is_countable() {
            return Tally::Unknown;
        }
        if queens.is_open_to_kernel() && is_worth_dividing {
            let parts = 4 * rayon::current_num_threads();
            let indices = (0..parts).into_par_iter().with_max_len(1);
            let tally = rest::from_whole(walk, || {
                indices.map(|index| queens.count_open(index, parts)).sum()
            });
            if tally != Tally::Unknown {
                return tally;
            }
        }
        walk.count_on_all_threads(is_worth_dividing)
    }

    fn first_attempt(&self) -> u64 {
        if self.constraints.any_order && SparseBoard::suits(&self.constraints) {
            FIRST_SPARSE_ATTEMPT
        } else {
            0
        }
    }

    fn begin(&mut self, attempt: u64) -> Option<u64> {
        let constraints = &self.constraints;
        if !constraints.any_order {
            self.strategy = Strategy::RowByRow(RowByRow::of(constraints.side, constraints.masks()));
            return None;
        }
        let (is_sparse, was_sparse) =
            (attempt >= FIRST_SPARSE_ATTEMPT, matches!(self.strategy, Strategy::SparseBoard(_)));
        if is_sparse != was_sparse || matches!(self.strategy, Strategy::RowByRow(_)) {
            self.strategy = match is_sparse && SparseBoard::suits(constraints) {
                true => Strategy::SparseBoard(Box::new(SparseBoard::new(constraints))),
                false => Strategy::Tightest(Box::new(Tightest::new(constraints))),
            };
        }
        match &mut self.strategy {
            Strategy::RowByRow(_) => None,
            Strategy::Tightest(tree) => Some(tree.begin(attempt)),
            Strategy::SparseBoard(tree) => Some(tree.begin(attempt - FIRST_SPARSE_ATTEMPT)),
        }
    }
}
