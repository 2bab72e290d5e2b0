//! Walks a subtree for a while, in case that is quicker than the table that would count it.

use crate::search::{Searchable, depth_first};
use crate::stream::Step;

/// The nodes to try before a table of so many additions. They take a fraction of its time.
pub fn fuel_for(additions: u64) -> u64 {
    additions / 16
}

/// The solutions at and under the current node, unless the `fuel` runs out. The cursor comes back there.
pub fn count_by_walking(tree: &mut impl Searchable, fuel: &mut u64) -> Option<u128> {
    let (floor, mut next, mut count) = (tree.depth(), 0, u128::from(tree.is_solution()));
    loop {
        // Not `run`, which may cross dead ends without paying for them.
        match depth_first(tree, &mut next, floor, fuel, Searchable::enter) {
            Step::Found(()) => count += 1,
            Step::Done => return Some(count),
            Step::Paused => {
                tree.truncate(floor);
                return None;
            }
        }
    }
}
