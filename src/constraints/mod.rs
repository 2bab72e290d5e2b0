//! Counted families under a caller's constraint.

mod filter;

pub use filter::FilterPrefix;
