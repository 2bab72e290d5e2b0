//! The largest inputs that the crate accepts.
//!
//! Anything larger is refused at once, by a panic or an error that names the argument and the limit.

use alloc::vec::Vec;

/// The most elements in a pool or in one solution, and the largest number to partition.
pub const MAX_LEN: usize = 1 << 25;

/// The largest number to write as a composition.
pub const MAX_SUM: usize = usize::MAX / 2;

/// The largest side of an [`NQueens`](crate::NQueens) board.
pub const MAX_QUEENS_SIDE: usize = 100_000;

/// The largest side of a [`QueensAndRooks`](crate::QueensAndRooks) board.
pub const MAX_MIXED_SIDE: usize = 64;

/// The most items in a [`Cover`](crate::Cover).
#[cfg(feature = "cover")]
pub const MAX_COVER_ITEMS: usize = 1 << 24;

/// The most options in a [`Cover`](crate::Cover).
#[cfg(feature = "cover")]
pub const MAX_COVER_OPTIONS: usize = 1 << 25;

/// The most that the lengths of a [`Cover`](crate::Cover)'s options may add up to.
#[cfg(feature = "cover")]
pub const MAX_COVER_ENTRIES: usize = 1 << 27;

/// The memory, in bytes, that `counted` allows a graph and the keys of its states. `counted_within`
/// sets another limit.
pub const MAX_GRAPH_BYTES: u64 = 1 << 30;

/// The most bits in a big count or rank: over 600,000 decimal digits.
pub const MAX_RANK_BITS: u64 = 1 << 21;

/// The most memory that a count table may take, by an estimate made before it is built.
pub const MAX_TABLE_BYTES: u64 = 1 << 30;

/// The most work that a total or a sample may take: about ten seconds' worth. A unit is the addition
/// of one byte of a count.
pub const MAX_TABLE_WORK: u64 = 1 << 35;

/// Returns `value`, unless it is over the `limit`.
#[inline]
#[track_caller]
pub(crate) fn within(argument: &str, value: usize, limit: usize) -> usize {
    assert!(value <= limit, "{argument} is {value}, over the limit of {limit}");
    value
}

/// Reads a pool, and stops early if it is endless.
#[inline]
#[track_caller]
pub(crate) fn read_pool<T>(pool: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut elements = Vec::new();
    append_pool(&mut elements, pool);
    elements
}

/// Reads one more pool; the limit is on them all together.
#[inline]
#[track_caller]
pub(crate) fn append_pool<T>(elements: &mut Vec<T>, pool: impl IntoIterator<Item = T>) {
    let (pool, room) = (pool.into_iter(), MAX_LEN - elements.len());
    let promised = pool.size_hint().0;
    if promised <= room {
        elements.extend(pool.take(room + 1));
    }
    assert!(
        promised <= room && elements.len() <= MAX_LEN,
        "pool is over the limit of {MAX_LEN} elements"
    );
}

#[track_caller]
pub(crate) fn refuse_rank() -> ! {
    panic!(
        "this count or rank is over the limit of {MAX_RANK_BITS} bits: lower the size of the pool, or the length of a solution"
    )
}

/// Checks the arguments of `shard` and `partial_count`.
#[track_caller]
pub(crate) fn check_part(index: usize, parts: usize) {
    assert!(index < parts, "there is no part {index} of {parts}: parts count from 0");
}
