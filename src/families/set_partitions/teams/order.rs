//! Steps through the partitions into blocks of given sizes.

use super::ranks;
use super::ranks::Census;
use crate::counted::pen::Blank;
use crate::families::arrangement::permute;
use crate::families::prelude::*;
use crate::numbers::formulas::exactly;

/// Each block is led by the least position that the earlier ones leave, and chooses its mates.
#[derive(Clone)]
pub struct TeamOrder {
    /// The positions, block after block, and rising within each.
    pub(super) row: Vec<usize>,
    pub(super) sizes: Vec<usize>,
    pub(super) census: Census,
    /// Kept so that a step allocates nothing.
    scratch: Vec<usize>,
}

impl TeamOrder {
    pub(super) fn new(sizes: Vec<usize>) -> Self {
        let census = Census::of(&sizes);
        let scratch = Vec::with_capacity(census.elements);
        Self { row: Vec::new(), sizes, census, scratch }
    }

    /// Each block's size and then its positions. Such lists sort as their partitions do.
    pub(super) fn list(&self) -> impl Iterator<Item = usize> {
        let mut row = &self.row[..];
        self.sizes
            .iter()
            .flat_map(move |size| {
                [size].into_iter().chain(row.split_off(..*size).unwrap_or_default())
            })
            .copied()
    }

    /// Moves to the next partition, or the one before, and returns the first block that changed.
    #[inline]
    pub(super) fn step<const BACK: bool>(&mut self) -> Option<usize> {
        // The row is sorted from here on.
        let mut end = self.row.len() - self.sizes.last()?;
        for block in (0..self.sizes.len() - 1).rev() {
            let (size, next_size) = (self.sizes[block], self.sizes[block + 1]);
            let start = end - size;
            let (mates, rest) = self.row[start + 1..].split_at_mut(size - 1);
            // As a choice rises, what it leaves falls.
            let (rising, falling) = if BACK { (rest, mates) } else { (mates, rest) };
            if next_choice(rising, falling, &mut self.scratch) {
                self.sizes[block + 1..].reverse();
                self.restart::<BACK>(block + 1, end);
                return Some(block);
            }
            if !BACK {
                self.row[start + 1..].rotate_left(size - 1);
            }
            if if BACK { size > next_size } else { size < next_size } {
                permute::<BACK, _>(&mut self.sizes[block..], &mut Blank);
                self.restart::<BACK>(block, start);
                return Some(block);
            }
            end = start;
        }
        None
    }

    /// Gives the blocks from this one on their first mates, or their last. The row is sorted from
    /// their `start`, so they have the first already.
    #[inline]
    fn restart<const BACK: bool>(&mut self, block: usize, start: usize) {
        if BACK {
            self.scratch.clear();
            self.scratch.extend(self.row.drain(start..));
            let mut top = self.scratch.len();
            for (leader, size) in self.sizes[block..].iter().enumerate() {
                top -= size - 1;
                self.row.push(self.scratch[leader]);
                self.row.extend(&self.scratch[top..][..size - 1]);
            }
        }
    }
}

/// Makes `chosen` the next choice of as many from both, in lexicographic order. Both stay sorted.
#[inline]
fn next_choice(chosen: &mut [usize], rest: &mut [usize], scratch: &mut Vec<usize>) -> bool {
    let Some(&greatest) = rest.last() else { return false };
    let Some(pivot) = chosen.iter().rposition(|&position| position < greatest) else {
        return false;
    };
    let partner = rest.iter().rposition(|&other| other < chosen[pivot]).map_or(0, |at| at + 1);
    core::mem::swap(&mut chosen[pivot], &mut rest[partner]);
    let (high, low) = (&mut chosen[pivot + 1..], &mut rest[partner + 1..]);
    if !high.is_empty() && !low.is_empty() {
        scratch.clear();
        scratch.extend(low.iter().chain(&*high));
        high.iter_mut().chain(low).zip(&*scratch).for_each(|(slot, &position)| *slot = position);
    }
    true
}

impl Order for TeamOrder {
    fn describe(&self) -> String {
        let sizes = digest(self.census.blocks.iter().flat_map(|(&size, &blocks)| [size, blocks]));
        format!("teams({}, sizes {sizes:08x})", self.census.elements)
    }

    fn total(&self) -> Count {
        exactly(|max_bits| self.census.total(max_bits))
    }

    fn total_at_most(&self, cap: Count) -> Count {
        self.census.total(cap.bits()).filter(|total| *total < cap).unwrap_or(cap)
    }

    fn counting(&self) -> Counting {
        Counting::Formula
    }

    fn seek<const BACK: bool>(&mut self, rank: Count) -> bool {
        self.row.clear();
        self.sizes.clear();
        ranks::unrank::<BACK>(self.census.clone(), rank, &mut self.row, &mut self.sizes)
    }

    fn stride(&self) -> usize {
        32 + 16 * self.sizes.len() + 2 * self.census.elements
    }
}
