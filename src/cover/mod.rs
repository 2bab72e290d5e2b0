//! Exact cover, with optional items, colours and multiplicities.
//!
//! # The tree
//!
//! Shards and checkpoints store paths, so these rules must never change.
//!
//! An option is *live* while it can join those taken. An item is *open* while it needs more options,
//! and its *slack* is its live options less its need. A node first *settles*: it takes the options of
//! every open item without slack, and is dead if a slack falls below 0. It then forks on the first open
//! item of least slack: child `k` takes that item's `k`-th live option, and rules out the earlier ones.
//! With no item open the node is a solution, and forks in the same way on all the live options.
//! Items come in the order of their declaration, unless `probe` learns a better one for a large root.
//! A solution lists its options node by node, and by index within a node.
//!
//! # The stages
//!
//! Three *stages* follow those rules, each on its own form of what remains of the problem: `sparse`
//! at any size, `dense` on columns of bits, and `tiny` within one machine word. The `cursor` starts a
//! narrower stage where that is likely to pay, which changes the speed and nothing else.

mod builder;
mod count;
mod counted;
mod cursor;
mod dense;
mod dlx;
mod error;
mod model;
mod probe;
mod solutions;
mod sparse;
#[cfg(test)]
mod tests;
mod tightest;
mod tiny;
mod trace;

pub use builder::Cover;
pub use dlx::DlxLabel;
pub use error::{CoverError, CoverErrorKind};
pub use solutions::CoverSolutions;
