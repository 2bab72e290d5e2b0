//! One file per family: its constructors, and the state machine behind them.

// The manual lists constructors in the order of these groups.
pub(crate) mod combinations;
pub(crate) mod compositions;
pub(crate) mod derangements;
pub(crate) mod partitions;
pub(crate) mod permutations;
pub(crate) mod set_partitions;
pub(crate) mod subsets;
pub(crate) mod tuples;

pub(crate) mod distinct_combinations;
pub(crate) mod distinct_permutations;
pub(crate) mod lexicographic_subsets;
pub(crate) mod sized_set_partitions;
pub(crate) mod subsets_by_size;

pub(crate) mod bitsets;
pub(crate) mod changes;
pub(crate) mod set_partition;

mod arrangement;
mod nested_loops;
mod partition_counts;
mod partition_rules;
mod partition_steps;

use crate::counted::Counted;
use crate::counted::sequence::{Arrays, Numbers, Slices};
use crate::stream::Stream;
use alloc::vec::Vec;
use core::ops::Range;

/// A counted family of [`Solution`](crate::Solution)s drawn from a pool.
type OfPool<O, T> = Stream<Counted<O, Slices<Vec<T>>>>;

/// A counted family of arrays drawn from a pool.
type OfArrays<O, T, const K: usize> = Stream<Counted<O, Arrays<T, K>>>;

/// A counted family of [`Solution`](crate::Solution)s whose elements are numbers.
type OfNumbers<O> = Stream<Counted<O, Slices<Numbers>>>;

/// An empty path for a family whose solutions start short, and may never get near the `longest`.
#[inline]
fn short_path(longest: usize) -> Vec<usize> {
    Vec::with_capacity(longest.min(128))
}

/// Removes the last digit of a path that has one.
#[inline]
fn pop_digit(path: &mut Vec<usize>) -> usize {
    path.pop().expect("the root has no parent")
}

/// Moves `last` up or down through as many as `most` of the `digits`, and returns those it took.
#[inline]
fn run_within<const BACK: bool>(
    last: &mut usize,
    digits: Range<usize>,
    most: usize,
) -> Range<usize> {
    let run = if BACK {
        digits.start.max(last.saturating_sub(most))..*last
    } else {
        *last + 1..digits.end.min(*last + 1 + most)
    };
    *last = if BACK { run.start } else { run.end - 1 };
    run
}
