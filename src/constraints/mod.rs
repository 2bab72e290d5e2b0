//! Counted families under a caller's constraint.

mod filter;
#[cfg(feature = "constraints")]
mod scan;
#[cfg(feature = "constraints")]
mod sum;

#[cfg(feature = "constraints")]
mod cheapest;
mod hints;
#[cfg(feature = "constraints")]
mod keys;
#[cfg(feature = "constraints")]
mod lagging;
#[cfg(feature = "constraints")]
mod selection;

pub use filter::FilterPrefix;
#[cfg(feature = "constraints")]
pub use {scan::AcceptAll, scan::ScanPrefix, sum::Target, sum::WithSum};
