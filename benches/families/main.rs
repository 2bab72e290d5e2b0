//! The families that itertools lacks, beside what a Rust user would write.

fn main() {}
