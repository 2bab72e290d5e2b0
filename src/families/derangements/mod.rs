//! The orderings that leave nothing in place.

pub(crate) mod by_position;
#[cfg(feature = "more-families")]
pub(crate) mod distinct;

pub use by_position::Derangements;
#[cfg(feature = "more-families")]
pub use distinct::DistinctDerangements;
