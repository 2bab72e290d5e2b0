//! Counted families under a caller's constraint.

mod filter;
mod scan;
mod sum;

mod cheapest;
mod hints;
mod keys;
mod lagging;
mod selection;

pub use filter::FilterPrefix;
pub use scan::{AcceptAll, ScanPrefix};
pub use sum::{Target, WithSum};
