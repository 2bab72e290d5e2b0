//! The orderings of a pool.

pub(crate) mod by_position;
pub(crate) mod distinct;
pub(crate) mod distinct_of_len;

pub use by_position::{ArrayPermutations, Permutations};
pub use {distinct::DistinctPermutations, distinct_of_len::DistinctPermutationsOfLen};
