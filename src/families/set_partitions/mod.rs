//! The ways to divide a pool into blocks.

pub(crate) mod any_sizes;
mod block_writer;
mod blocks;
mod distinct;
mod item;
mod sized;
mod teams;
pub(crate) mod urns;

pub use {any_sizes::SetPartitions, distinct::DistinctSetPartitions, item::SetPartition};
pub use {sized::SizedSetPartitions, teams::Teams};
