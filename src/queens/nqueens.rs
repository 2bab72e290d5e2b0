//! The N-Queens stream: its builders, and the choice between its two searches.

use super::board::Board;
use super::constraints::{Constraints, MAX_LEX_SIDE, Square};
use super::{kernel, lex::Lex, tightest::Tightest};
use crate::limits::{MAX_QUEENS_SIDE, within};
use crate::search::{Entry, Searchable, Walk, depth_first};
use crate::solution::Buffer;
use crate::stream::{Step, Stream, Tally};
use crate::tree::Tree;
use alloc::{boxed::Box, string::String, vec::Vec};
use core::convert::identity;

/// The ways to put `n` queens on a board of side `n` so that none attacks another, as [`Board`]s.
///
/// Up to side 32 they come in lexicographic order of columns, and both the stream and `count()`
/// run on a vector kernel. The first board in that order takes exponential time to find, so larger
/// boards always use [`any_order`](Self::any_order). Side 0 has one empty board. Each builder
/// starts the stream afresh.
pub type NQueens = Stream<Walk<Queens>>;

impl NQueens {
    /// The boards of side `n`.
    ///
    /// ```
    /// # use lazycomb::NQueens;
    /// assert_eq!(NQueens::new(8).next().unwrap()[..], [0, 4, 7, 5, 2, 6, 1, 3]);
    /// assert_eq!(NQueens::new(12).count(), 14_200);
    /// assert_eq!(NQueens::new(500).next().unwrap().len(), 500);
    /// ```
    #[track_caller]
    pub fn new(n: usize) -> Self {
        let side = within("n", n, MAX_QUEENS_SIDE);
        Queens::stream(Constraints {
            side,
            any_order: side > MAX_LEX_SIDE,
            ..Constraints::default()
        })
    }

    /// Fixes a queen. Constraints that contradict each other give no solutions.
    ///
    /// ```
    /// # use lazycomb::NQueens;
    /// assert_eq!(NQueens::new(8).place(0, 0).count(), 4);
    /// ```
    ///
    /// # Panics
    /// If the square is off the board.
    #[track_caller]
    pub fn place(self, row: usize, col: usize) -> Self {
        let square = self.square(row, col);
        self.with_constraints(|constraints| _ = constraints.placed.insert(square))
    }

    /// Forbids a square.
    ///
    /// ```
    /// # use lazycomb::NQueens;
    /// assert_eq!(NQueens::new(8).block(0, 0).count(), 88);
    /// ```
    ///
    /// # Panics
    /// If the square is off the board.
    #[track_caller]
    pub fn block(self, row: usize, col: usize) -> Self {
        let square = self.square(row, col);
        self.with_constraints(|constraints| _ = constraints.blocked.insert(square))
    }

    /// Of the boards that are rotations and reflections of each other, keeps only the
    /// lexicographically least that meets the constraints.
    ///
    /// ```
    /// # use lazycomb::NQueens;
    /// assert_eq!(NQueens::new(8).fundamental().count(), 12);
    /// ```
    pub fn fundamental(self) -> Self {
        self.with_constraints(|constraints| constraints.fundamental = true)
    }

    /// Searches the most constrained row or column first, which finds a first board far sooner.
    /// The search is deterministic and complete.
    ///
    /// ```
    /// # use lazycomb::NQueens;
    /// assert!(NQueens::new(32).any_order().next().is_some());
    /// ```
    pub fn any_order(self) -> Self {
        self.with_constraints(|constraints| constraints.any_order = true)
    }

    #[track_caller]
    fn square(&self, row: usize, col: usize) -> Square {
        let side = self.0.tree.constraints.side;
        assert!(row < side && col < side, "square ({row}, {col}) is off a board of side {side}");
        [row, col]
    }

    fn with_constraints(self, change: impl FnOnce(&mut Constraints)) -> Self {
        let mut constraints = self.0.tree.constraints;
        change(&mut constraints);
        Queens::stream(constraints)
    }
}

#[derive(Clone)]
pub struct Queens {
    constraints: Constraints,
    /// The searches are set up when the walk begins, so that each builder stays cheap.
    lex: Lex,
    /// In use in place of `lex`, under `any_order`.
    tightest: Option<Box<Tightest>>,
    buffer: Buffer<Board>,
    scratch: Vec<usize>,
}

impl Queens {
    fn stream(constraints: Constraints) -> NQueens {
        Walk::stream(Self {
            constraints,
            lex: Lex::default(),
            tightest: None,
            buffer: Buffer::default(),
            scratch: Vec::new(),
        })
    }

    fn tree(&self) -> &dyn Tree {
        self.tightest.as_deref().map_or(&self.lex, |tightest| tightest)
    }

    fn tree_mut(&mut self) -> &mut dyn Tree {
        self.tightest.as_deref_mut().map_or(&mut self.lex, |tightest| tightest)
    }

    #[inline]
    fn keeps_solution(&mut self) -> bool {
        let columns = self.tightest.as_deref().map_or(self.lex.path(), Tightest::columns);
        self.constraints.keeps(columns, &mut self.scratch)
    }

    #[inline]
    fn board(&mut self) -> &mut Board {
        self.buffer.board(
            self.tightest.as_deref().map_or(self.lex.path(), Tightest::columns),
            identity,
            0,
        )
    }
}

impl Tree for Queens {
    #[inline]
    fn path(&self) -> &[usize] {
        self.tightest.as_deref().map_or(self.lex.path(), Tightest::path)
    }

    fn bound(&self, depth: usize) -> usize {
        self.tree().bound(depth)
    }

    fn fan_out(&self, depth: usize) -> usize {
        self.tree().fan_out(depth)
    }

    fn child_from(&self, from: usize) -> Option<usize> {
        self.tree().child_from(from)
    }

    fn push(&mut self, digit: usize) {
        self.tree_mut().push(digit);
    }

    fn pop(&mut self) -> usize {
        self.tree_mut().pop()
    }

    fn is_solution(&self) -> bool {
        self.tree().is_solution()
    }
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
        if self.tightest.is_some() {
            return depth_first(self, next, floor, fuel, Self::enter);
        }
        loop {
            let step = self.lex.run(next, floor, fuel);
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
        match (self.depth(), &self.constraints) {
            (_, constraints) if !constraints.is_countable() => Tally::Unknown,
            (0, constraints) if constraints.is_open() => self.tally_part(0, 1),
            (0, constraints) => Tally::Exactly(Lex::of(constraints).count()),
            (_, constraints) if constraints.any_order => Tally::Unknown,
            _ => Tally::Exactly(self.lex.count()),
        }
    }

    fn tally_part(&self, index: usize, parts: usize) -> Tally {
        match self.constraints.is_open() && self.constraints.is_countable() {
            true => Tally::Exactly(kernel::count_open(self.constraints.side, index, parts)),
            false => Tally::Unknown,
        }
    }

    #[cfg(feature = "rayon")]
    fn parallel_count(walk: &Walk<Self>) -> Tally {
        let constraints = &walk.tree.constraints;
        let uses_kernel = constraints.is_countable()
            && (!constraints.any_order || walk.is_whole() && constraints.is_open());
        if uses_kernel { walk.count_on_all_threads(constraints.side >= 12) } else { Tally::Unknown }
    }

    fn begin(&mut self, attempt: u64) -> Option<u64> {
        if !self.constraints.any_order {
            self.lex = Lex::of(&self.constraints);
            return None;
        }
        Some(
            self.tightest
                .get_or_insert_with(|| Box::new(Tightest::new(&self.constraints)))
                .begin(attempt),
        )
    }
}
