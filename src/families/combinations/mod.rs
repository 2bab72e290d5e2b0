//! The ways to choose some elements of a pool.

pub(crate) mod by_position;
pub(crate) mod distinct;
mod of_slice;

pub use by_position::{ArrayCombinations, ArrayCombinationsWithReplacement};
pub use by_position::{Combinations, CombinationsWithReplacement};
pub use {distinct::DistinctCombinations, of_slice::SliceCombinations};
