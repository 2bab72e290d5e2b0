//! The families that itertools lacks.

mod brute_force;
mod conforming;
mod counting;
mod known;
mod promises;
#[cfg(feature = "rand")]
mod sampling;
mod topological;
