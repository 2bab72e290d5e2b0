//! The ways to divide a pool into blocks.

pub(crate) mod any_sizes;
#[cfg(feature = "more-families")]
mod block_writer;
mod blocks;
#[cfg(feature = "more-families")]
mod distinct;
mod item;
#[cfg(feature = "rand")]
pub(crate) mod sample;
mod sized;
#[cfg(feature = "more-families")]
mod teams;
mod urns;

pub use {any_sizes::SetPartitions, item::SetPartition, sized::SizedSetPartitions};
#[cfg(feature = "more-families")]
pub use {distinct::DistinctSetPartitions, teams::Teams};
