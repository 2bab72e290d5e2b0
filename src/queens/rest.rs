//! Counting what a begun stream has left, without giving up the symmetry of the whole board.

use crate::search::{Searchable, Walk};
use crate::stream::{Source, Tally};

/// The `whole` count, which is `None` if it does not fit, less what `walk` has passed. That pays
/// only while it has passed little, and is possible only if it is not a shard.
pub fn from_whole<T: Searchable + Clone>(
    walk: &Walk<T>,
    whole: impl FnOnce() -> Option<u128>,
) -> Tally {
    if walk.fraction_done() < 0.25 { walk.count_from_whole(whole) } else { Tally::Unknown }
}
