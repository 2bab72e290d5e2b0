//! Lazy, streaming combinatorics and backtracking.
#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod count;
mod counted;
mod families;
pub mod limits;
mod queens;
mod search;
mod sizes;
mod solution;
mod stream;
mod tree;

pub use families::bitsets::{Bitset, Bitsets};
pub use families::changes::{Flips, Swaps};
pub use families::combinations::{ArrayCombinations, Combinations, CombinationsWithReplacement};
pub use families::compositions::Compositions;
pub use families::derangements::Derangements;
pub use families::distinct_combinations::DistinctCombinations;
pub use families::distinct_permutations::DistinctPermutations;
pub use families::lexicographic_subsets::LexicographicSubsets;
pub use families::partitions::Partitions;
pub use families::permutations::{ArrayPermutations, Permutations};
pub use families::set_partition::SetPartition;
pub use families::set_partitions::SetPartitions;
pub use families::sized_set_partitions::SizedSetPartitions;
pub use families::subsets::{MsbFirstSubsets, Subsets};
pub use families::subsets_by_size::SubsetsBySize;
pub use families::tuples::{ArrayTuples, Tuples};
pub use queens::board::{Board, Piece};
pub use queens::nqueens::NQueens;
pub use queens::rooks::QueensAndRooks;
pub use search::Step;
pub use search::minimize::Minimize;
pub use search::prefix::FilterPrefix;
pub use search::problem::{MapState, Problem, Search};
pub use sizes::Sizes;
pub use solution::{IntoIter, Solution};
pub use stream::checkpoint::{Checkpoint, ResumeError};
pub use stream::{Source, Stream};

#[cfg(feature = "rand")]
pub use counted::sample::RandomDistinct;
#[cfg(feature = "rayon")]
pub use stream::parallel::ParStream;

pub use fixedbitset::FixedBitSet;
pub use num_bigint::BigUint;

/// The parts that the stream types are made of. Name them only to be generic over streams.
#[doc(hidden)]
pub mod parts {
    pub use crate::counted::Counted;
    pub use crate::counted::form::{Form, Readable};
    pub use crate::counted::order::{Order, PrefixOrder};
    pub use crate::queens::pieces::InPieces;
    pub use crate::search::prefix::Spelled;
    pub use crate::search::{Searchable, Walk};
}
