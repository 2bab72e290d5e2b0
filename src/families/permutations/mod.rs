//! The orderings of a pool.

pub(crate) mod by_position;
pub(crate) mod distinct;
#[cfg(feature = "more-families")]
pub(crate) mod distinct_of_len;

pub use by_position::{ArrayPermutations, Permutations};
pub use distinct::DistinctPermutations;
#[cfg(feature = "more-families")]
pub use distinct_of_len::DistinctPermutationsOfLen;
