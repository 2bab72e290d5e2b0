//! The crate as its users see it. One binary, since each takes a while to link.

mod boards;
mod checkpoints;
mod classics;
mod conformance;
mod constraints;
mod costs;
mod cover;
mod families;
mod fresh_clones;
mod items;
mod limits;
mod narrowing;
mod oracles;
#[cfg(feature = "rayon")]
mod parallel;
mod pitfalls;
mod problems;
mod products;
mod pruning;
mod requested_families;
#[cfg(feature = "rand")]
mod sampling;
mod search;
mod sums;
