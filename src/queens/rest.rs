//! Counting what a begun stream has left, without giving up the symmetry of the whole board.

use crate::search::{Searchable, Walk};
use crate::stream::{Source, Tally};

/// The `whole` count, which is `None` if it does not fit, less what `walk` has passed. That pays
/// only while it has passed little, and is possible only if it is not a shard.
pub fn from_whole<T: Searchable + Clone>(
    walk: &Walk<T>,
    whole: impl FnOnce() -> Option<u128>,
) -> Tally {
    if walk.is_whole() {
        return whole().into();
    }
    match (walk.fraction_done() < 0.25).then(|| walk.passed()).flatten() {
        Some(passed) => whole().and_then(|whole| Some(whole - passed.count()?)).into(),
        None => Tally::Unknown,
    }
}
