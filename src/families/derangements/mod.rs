//! The orderings that leave nothing in place.

pub(crate) mod by_position;
pub(crate) mod distinct;

pub use {by_position::Derangements, distinct::DistinctDerangements};
