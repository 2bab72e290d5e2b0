//! The subsets of a pool.

pub(crate) mod bitmask;
mod bitsets;
pub(crate) mod lexicographic;

pub use bitmask::{MsbFirstSubsets, Subsets};
pub use bitsets::{Bitset, Bitsets};
pub use lexicographic::LexicographicSubsets;
