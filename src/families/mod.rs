//! A file for each family, or a folder where it takes several: its constructors, and the state machine
//! behind them.
//!
//! The manual lists constructors in the order of their modules, so each folder declares that of `new` first.

pub(crate) mod combinations;
pub(crate) mod compositions;
pub(crate) mod derangements;
mod necklaces;
pub(crate) mod partitions;
pub(crate) mod partitions_from;
pub(crate) mod permutations;
pub(crate) mod set_partitions;
mod splits;
pub(crate) mod subsets;
pub(crate) mod topological;
pub(crate) mod tuples;

mod arrangement;
mod block_lists;
mod by_len;
mod changes;
mod endless;
mod stock;
mod tails;
mod trial;

use crate::counted::slices::{Numbers, Slices};
use crate::counted::{Counted, arrays::Arrays, lex::Lex};
use crate::stream::Stream;
use alloc::vec::Vec;

pub use block_lists::EmptyBlock;
pub use by_len::{PermutationsByLen, SubsetsBySize, TuplesByLen};
pub use changes::{Flips, Swaps};
pub use endless::{Endless, EndlessCombinations, EndlessTuples};
pub use necklaces::Necklaces;
pub use partitions::Partitions;
pub use partitions_from::PartitionsFrom;
pub use splits::{Split, SplitBlocks, Splits};
pub use topological::{TopologicalError, TopologicalOrders};
pub use tuples::{ArrayTuples, Tuples};
pub use {combinations::*, compositions::*, derangements::*};
pub use {permutations::*, set_partitions::*, subsets::*};

/// A tree whose solutions are [`Solution`](crate::Solution)s drawn from a pool.
pub(crate) type OfPool<O, T> = Stream<Counted<Lex<O>, Slices<Vec<T>>>>;

/// A tree whose solutions are arrays drawn from a pool.
type OfArrays<O, T, const K: usize> = Stream<Counted<Lex<O>, Arrays<T, K>>>;

/// A tree whose solutions are its paths.
type OfNumbers<O> = Stream<Counted<Lex<O>, Slices<Numbers>>>;

#[inline]
fn of_pool<O, T: Clone>(tree: O, pool: Vec<T>) -> OfPool<O, T> {
    Counted::stream(Lex(tree), Slices::new(pool))
}

#[inline]
fn of_arrays<O, T, const K: usize>(tree: O, pool: Vec<T>) -> OfArrays<O, T, K> {
    Counted::stream(Lex(tree), Arrays::new(pool))
}

#[inline]
fn of_numbers<O>(tree: O) -> OfNumbers<O> {
    Counted::stream(Lex(tree), Slices::new(Numbers))
}

/// An empty path for a family whose solutions start short, and may never get near the `longest`.
#[inline]
fn short_path(longest: usize) -> Vec<usize> {
    Vec::with_capacity(longest.min(128))
}

/// Removes the last digit of a path that has one.
#[inline]
fn pop_digit(path: &mut Vec<usize>) -> usize {
    path.pop().expect("the root has no parent")
}
