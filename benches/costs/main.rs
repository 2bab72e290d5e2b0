//! Sampling, totals and jumps, beside their peers.

fn main() {}
