//! A file for each family, or a folder where it takes several: its constructors, and the state machine
//! behind them.
//!
//! The manual lists constructors in the order of their modules, so each folder declares that of `new` first.

pub(crate) mod combinations;
pub(crate) mod compositions;
pub(crate) mod derangements;
#[cfg(feature = "more-families")]
mod necklaces;
pub(crate) mod partitions;
#[cfg(feature = "more-families")]
pub(crate) mod partitions_from;
pub(crate) mod permutations;
pub(crate) mod set_partitions;
#[cfg(feature = "more-families")]
mod splits;
pub(crate) mod subsets;
#[cfg(feature = "more-families")]
pub(crate) mod topological;
pub(crate) mod tuples;

mod arrangement;
mod block_lists;
mod by_len;
mod changes;
mod endless;
mod prelude;
#[cfg(feature = "more-families")]
mod stock;
#[cfg(feature = "more-families")]
mod tails;
#[cfg(feature = "more-families")]
mod trial;

pub use block_lists::EmptyBlock;
pub use by_len::{PermutationsByLen, SubsetsBySize, TuplesByLen};
pub use changes::{Flips, Swaps};
pub use endless::{Endless, EndlessCombinations, EndlessTuples};
#[cfg(feature = "more-families")]
pub use necklaces::Necklaces;
pub use partitions::Partitions;
#[cfg(feature = "more-families")]
pub use partitions_from::PartitionsFrom;
#[cfg(feature = "more-families")]
pub use splits::{Split, SplitBlocks, Splits};
#[cfg(feature = "more-families")]
pub use topological::{TopologicalError, TopologicalOrders};
pub use tuples::{ArrayTuples, Tuples};
pub use {combinations::*, compositions::*, derangements::*};
pub use {permutations::*, set_partitions::*, subsets::*};
