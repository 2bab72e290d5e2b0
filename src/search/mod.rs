//! The driver of the searches: a [`Searchable`] tree makes a stream that can pause and divide.

// First, so that the manual lists `Search::new` first.
pub(crate) mod problem;

pub(crate) mod backtrack;
pub(crate) mod budget;
mod count;
pub(crate) mod map_state;
pub(crate) mod memo;
pub(crate) mod merge;
pub(crate) mod minimize;
#[cfg(feature = "rayon")]
mod parallel;
pub(crate) mod paths;
mod position;
pub(crate) mod rest;
pub(crate) mod share;
mod source;
mod walk;

use crate::solution::AsView;
use crate::stream::{Source, Step, Stream, Tally};
use crate::tree::Tree;
use alloc::string::String;
use core::ops::ControlFlow;

pub use walk::Walk;

/// What a search makes of a child.
#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    /// Nothing of interest is there, and the cursor has stayed where it was.
    Refused,
    Inner,
    Solution,
}

impl Entry {
    #[inline]
    pub fn new(is_solution: bool) -> Self {
        if is_solution { Self::Solution } else { Self::Inner }
    }

    /// The entry of the node that `tree` has just moved to.
    #[inline]
    pub fn of(tree: &impl Tree) -> Self {
        Self::new(tree.is_solution())
    }
}

/// What a search tells the driver. Unlike a counted family's, its tree may have dead ends.
pub trait Searchable: Tree + Sized {
    /// The solution that the stream yields.
    type Item: AsView<Self::View>;

    /// The solution that the stream lends.
    type View: ?Sized;

    /// Moves to a child, unless the search prunes it.
    #[inline]
    fn enter(&mut self, digit: usize) -> Entry {
        self.push(digit);
        Entry::of(self)
    }

    /// Searches the subtree at depth `floor`, from child `next` of the current node on.
    /// Overrides change the speed, and where it pauses, and nothing else.
    #[inline]
    fn run(&mut self, next: &mut usize, floor: usize, fuel: &mut u64) -> Step<()> {
        depth_first(self, next, floor, fuel, Self::enter)
    }

    /// The plain search, kept out of the caller's loop.
    #[inline(never)]
    fn search_on(&mut self, next: &mut usize, floor: usize, fuel: &mut u64) -> Step<()> {
        depth_first(self, next, floor, fuel, Self::enter)
    }

    /// From a solution, lends as many later ones under the node at `floor` as a tight loop reaches.
    /// It stops on the last that it lent.
    #[inline(always)]
    fn visit<B>(
        &mut self,
        _floor: usize,
        _visitor: &mut impl FnMut(&Self::View) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        ControlFlow::Continue(())
    }

    /// Lends the current solution.
    fn view(&mut self) -> &Self::View;

    /// The current solution. It is asked for at most once at each node.
    fn item(&mut self) -> Self::Item;

    /// Names the search and its constraints. Checkpoints store this, so it must not change.
    fn describe(&self) -> String;

    /// The number of solutions at and under the current node, if there is a shortcut to it.
    fn tally(&mut self) -> Tally {
        Tally::Unknown
    }

    /// The number of solutions that `walk` has left, if there is a shortcut that needs all of it.
    fn tally_rest(_walk: &Walk<Self>) -> Tally {
        Tally::Unknown
    }

    /// One part of the count of the whole tree, if that divides better than the tree does.
    fn tally_part(&self, _index: usize, _parts: usize) -> Tally {
        Tally::Unknown
    }

    /// The number of solutions that `walk` has left, if there is a shortcut to it on all threads.
    #[cfg(feature = "rayon")]
    fn parallel_count(_walk: &Walk<Self>) -> Tally {
        Tally::Unknown
    }

    /// The attempt that a walk of the whole tree starts with. Shards start with attempt 0.
    fn first_attempt(&self) -> u64 {
        0
    }

    /// Prepares the tree, at its root, for an attempt. A search that restarts returns how many nodes
    /// the attempt may take to find its first solution.
    fn begin(&mut self, _attempt: u64) -> Option<u64> {
        None
    }

    /// Stands for the path's surroundings in a checkpoint, if `describe` cannot tell all.
    fn witness(&self) -> u32 {
        0
    }
}

/// The depth-first walk: to the next solution in the subtree at depth `floor`, paying one unit of
/// `fuel` per node. The cursor and `next`, the least child not yet tried, are its whole state.
#[inline(always)]
pub(crate) fn depth_first<T: Tree>(
    tree: &mut T,
    next: &mut usize,
    floor: usize,
    fuel: &mut u64,
    mut enter: impl FnMut(&mut T, usize) -> Entry,
) -> Step<()> {
    let (mut from, mut left) = (*next, *fuel);
    let step = loop {
        match tree.child_from(from) {
            Some(_) if left == 0 => break Step::Paused,
            Some(digit) => {
                left -= 1;
                let entry = enter(tree, digit);
                from = if entry == Entry::Refused { digit + 1 } else { 0 };
                if entry == Entry::Solution {
                    break Step::Found(());
                }
            }
            None if tree.depth() == floor => break Step::Done,
            None => from = tree.pop() + 1,
        }
    };
    (*next, *fuel) = (from, left);
    step
}

/// The [`Source`] of a search. Name it to be generic over searches; only this crate implements it.
///
/// ```
/// use lazycomb::{SearchSource, Step, Stream, Tuples};
///
/// fn is_quickly_solved<S: SearchSource>(mut search: Stream<S>) -> bool {
///     matches!(search.next_within(1000), Step::Found(_))
/// }
/// assert!(is_quickly_solved(Tuples::new(0..9, 9).filter_prefix(<[u8]>::is_sorted)));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a search",
    note = "a counted family has no dead ends, so `next` returns at once and `count` needs no parts"
)]
pub trait SearchSource: Source {
    #[doc(hidden)]
    type Tree: Searchable;

    #[doc(hidden)]
    fn into_walk(self) -> Walk<Self::Tree>;
}

/// # On every search
impl<S: SearchSource> Stream<S> {
    /// Like `next`, but pauses after about `nodes` nodes without a solution, so that you can time
    /// out, cancel or checkpoint. It always advances by at least one node.
    ///
    /// ```
    /// use lazycomb::{NQueens, Step};
    ///
    /// let mut boards = NQueens::new(30);
    /// assert_eq!(boards.next_within(10), Step::Paused);
    /// assert_eq!(NQueens::new(3).next_within(1000), Step::Done);
    /// ```
    #[inline]
    pub fn next_within(&mut self, nodes: u64) -> Step<S::Item> {
        self.0.next_within(&mut nodes.max(1))
    }
}
