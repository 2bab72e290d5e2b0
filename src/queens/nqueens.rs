//! The N-Queens stream and its builders.

use super::constraints::{Constraints, MAX_LEX_SIDE, Square};
use super::strategy::Queens;
#[cfg(doc)]
use crate::Board;
use crate::limits::{MAX_QUEENS_SIDE, check_part, within};
use crate::search::Walk;
use crate::stream::Stream;

/// The ways to put `n` queens on a board of side `n` so that none attacks another, as [`Board`]s.
///
/// Up to side 32 they come in lexicographic order of columns, and both the stream and `count()`
/// run on a vector kernel. The first board in that order takes exponential time to find, so larger
/// boards always use [`any_order`](Self::any_order). Side 0 has one empty board. Call the builders
/// before `shard`, `resume` or `next`.
pub type NQueens = Stream<Walk<Queens>>;

/// # `NQueens`
impl NQueens {
    /// The boards of side `n`.
    ///
    /// ```
    /// # use lazycomb::NQueens;
    /// assert_eq!(NQueens::new(8).next().unwrap()[..], [0, 4, 7, 5, 2, 6, 1, 3]);
    /// assert_eq!(NQueens::new(12).count(), 14_200);
    /// assert_eq!(NQueens::new(500).next().unwrap().len(), 500);
    /// ```
    ///
    /// # Panics
    /// If `n` is over [`MAX_QUEENS_SIDE`].
    #[track_caller]
    pub fn new(n: usize) -> Self {
        let side = within("n", n, MAX_QUEENS_SIDE);
        Walk::stream(Queens::new(Constraints {
            side,
            any_order: side > MAX_LEX_SIDE,
            ..Constraints::default()
        }))
    }

    /// Fixes a queen. Constraints that contradict each other give no solutions.
    ///
    /// ```
    /// # use lazycomb::NQueens;
    /// assert_eq!(NQueens::new(8).place(0, 0).count(), 4);
    /// ```
    ///
    /// # Panics
    /// If the square is off the board, or the stream has been sharded, resumed or begun.
    #[track_caller]
    pub fn place(self, row: usize, col: usize) -> Self {
        let square = self.square(row, col);
        self.constrain("place", |constraints| _ = constraints.placed.insert(square))
    }

    /// Forbids a square.
    ///
    /// ```
    /// # use lazycomb::NQueens;
    /// assert_eq!(NQueens::new(8).block(0, 0).count(), 88);
    /// ```
    ///
    /// # Panics
    /// If the square is off the board, or the stream has been sharded, resumed or begun.
    #[track_caller]
    pub fn block(self, row: usize, col: usize) -> Self {
        let square = self.square(row, col);
        self.constrain("block", |constraints| _ = constraints.blocked.insert(square))
    }

    /// Of the boards that are rotations and reflections of each other, keeps only the
    /// lexicographically least that meets the constraints.
    ///
    /// ```
    /// # use lazycomb::NQueens;
    /// assert_eq!(NQueens::new(8).fundamental().count(), 12);
    /// ```
    ///
    /// # Panics
    /// If the stream has been sharded, resumed or begun.
    #[track_caller]
    pub fn fundamental(self) -> Self {
        self.constrain("fundamental", |constraints| constraints.fundamental = true)
    }

    /// Searches the most constrained row or column first, which finds a first board far sooner.
    /// The search is deterministic and complete.
    ///
    /// ```
    /// # use lazycomb::NQueens;
    /// assert!(NQueens::new(32).any_order().next().is_some());
    /// ```
    ///
    /// # Panics
    /// If the stream has been sharded, resumed or begun.
    #[track_caller]
    pub fn any_order(self) -> Self {
        self.constrain("any_order", |constraints| constraints.any_order = true)
    }

    /// Like [`partial_count`](Self::partial_count), with the work on an open board of side up to 32
    /// cut another way. That is over twice as fast, and far faster under `fundamental`. Add up parts
    /// from one call or the other, never from both.
    ///
    /// ```
    /// # use lazycomb::NQueens;
    /// let boards = NQueens::new(10).fundamental();
    /// assert_eq!((0..4).map(|i| boards.fast_partial_count(i, 4)).sum::<u128>(), 92);
    /// ```
    ///
    /// # Panics
    /// If `index >= parts`.
    #[track_caller]
    pub fn fast_partial_count(&self, index: usize, parts: usize) -> u128 {
        check_part(index, parts);
        let count = if self.0.is_whole() { self.0.tree.count_open(index, parts) } else { None };
        count.unwrap_or_else(|| self.partial_count(index, parts))
    }

    #[track_caller]
    fn square(&self, row: usize, col: usize) -> Square {
        let side = self.0.tree.constraints.side;
        assert!(row < side && col < side, "square ({row}, {col}) is off a board of side {side}");
        [row, col]
    }

    #[track_caller]
    fn constrain(self, builder: &str, change: impl FnOnce(&mut Constraints)) -> Self {
        self.assert_whole(builder);
        let mut constraints = self.0.tree.constraints;
        change(&mut constraints);
        Walk::stream(Queens::new(constraints))
    }
}
