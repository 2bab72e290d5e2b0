//! The families that itertools lacks.

mod brute_force;
mod conforming;
mod known;
mod promises;
#[cfg(feature = "rand")]
mod sampling;
mod topological;
