//! One file per family: its constructors, and the state machine behind them.

// The manual lists constructors in the order of these groups.
pub(crate) mod combinations;
pub(crate) mod compositions;
pub(crate) mod derangements;
pub(crate) mod necklaces;
pub(crate) mod partitions;
pub(crate) mod permutations;
pub(crate) mod set_partitions;
pub(crate) mod splits;
pub(crate) mod subsets;
pub(crate) mod topological;
pub(crate) mod tuples;

pub(crate) mod any_len_compositions;
mod by_len;
pub(crate) mod distinct_combinations;
pub(crate) mod distinct_derangements;
pub(crate) mod distinct_of_len;
pub(crate) mod distinct_permutations;
pub(crate) mod distinct_set_partitions;
pub(crate) mod endless;
pub(crate) mod lexicographic_subsets;
pub(crate) mod partitions_from;
pub(crate) mod sized_set_partitions;
pub(crate) mod slice_combinations;
pub(crate) mod teams;

pub(crate) mod bitsets;
pub(crate) mod changes;
pub(crate) mod set_partition;
pub(crate) mod split;

mod arrangement;
mod block_lists;
mod block_writer;
mod blocks;
mod fixed_parts;
mod partition_counts;
mod partition_rules;
mod partition_steps;
mod parts;
mod short_parts;
mod split_order;
mod stock;
mod tails;
mod trial;

use crate::counted::slices::{Numbers, Slices};
use crate::counted::{Counted, arrays::Arrays, lex::Lex};
use crate::stream::Stream;
use alloc::vec::Vec;

pub use any_len_compositions::AnyLenCompositions;
pub use bitsets::{Bitset, Bitsets};
pub use block_lists::EmptyBlock;
pub use by_len::{PermutationsByLen, SubsetsBySize, TuplesByLen};
pub use changes::{Flips, Swaps};
pub use combinations::{
    ArrayCombinations, ArrayCombinationsWithReplacement, Combinations, CombinationsWithReplacement,
};
pub use compositions::Compositions;
pub use derangements::Derangements;
pub use distinct_combinations::DistinctCombinations;
pub use distinct_derangements::DistinctDerangements;
pub use distinct_of_len::DistinctPermutationsOfLen;
pub use distinct_permutations::DistinctPermutations;
pub use distinct_set_partitions::DistinctSetPartitions;
pub use endless::{Endless, EndlessCombinations, EndlessTuples};
pub use lexicographic_subsets::LexicographicSubsets;
pub use necklaces::Necklaces;
pub use partitions::Partitions;
pub use partitions_from::PartitionsFrom;
pub use permutations::{ArrayPermutations, Permutations};
pub use set_partition::SetPartition;
pub use set_partitions::SetPartitions;
pub use sized_set_partitions::SizedSetPartitions;
pub use slice_combinations::SliceCombinations;
pub use split::{Split, SplitBlocks};
pub use splits::Splits;
pub use subsets::{MsbFirstSubsets, Subsets};
pub use teams::Teams;
pub use topological::{TopologicalError, TopologicalOrders};
pub use tuples::{ArrayTuples, Tuples};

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
