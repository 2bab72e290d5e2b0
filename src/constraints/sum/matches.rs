//! All the subsets with the sum, sorted by size.
//!
//! A search for subsets of any size is far quicker than one for each size in turn. So where the pool is
//! small and the matches few, combinations are looked up among the results of that search.

use super::amounts::{Amounts, Tail};
use alloc::vec::Vec;
use core::cmp::Reverse;

/// Eight bytes each.
const MOST_MATCHES: usize = 1 << 22;

/// Bitmasks whose top bit is the first position, in the order of `Subsets::by_size`.
pub(super) struct Matches(Vec<u64>);

impl Matches {
    /// About the work of finding them, if that is within reach.
    pub fn work(amounts: &Amounts) -> Option<u64> {
        let n = amounts.selection.n;
        (amounts.selection.is_combinations() && n <= 50).then(|| 8 << (n / 2))
    }

    /// `None` if they are too many.
    pub fn new(masks: impl Iterator<Item = u64>) -> Option<Self> {
        let masks = Vec::from_iter(masks.take(MOST_MATCHES + 1));
        let mut masks = Some(masks).filter(|masks| masks.len() <= MOST_MATCHES)?;
        masks.sort_unstable_by_key(|&mask| (mask.count_ones(), Reverse(mask)));
        Some(Self(masks))
    }

    /// Those that take these positions of `n`, and go on with this tail.
    pub fn under(&self, n: usize, taken: &[usize], Tail { from, left }: Tail) -> &[u64] {
        let prefix: u64 = taken.iter().map(|position| 1 << (from - 1 - position)).sum();
        let node = ((taken.len() + left) as u32, Reverse(prefix));
        let of = |mask: &u64| (mask.count_ones(), Reverse(mask >> (n - from)));
        let later = &self.0[self.0.partition_point(|mask| of(mask) < node)..];
        &later[..later.partition_point(|mask| of(mask) == node)]
    }
}
