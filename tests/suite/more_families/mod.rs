//! The families that itertools lacks.

mod brute_force;
mod conforming;
mod known;
mod promises;
