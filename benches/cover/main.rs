//! Exact cover beside its peers.

fn main() {}
