//! One partition of a set, as an item.

use crate::families::block_lists::{EmptyBlock, block_list};
use crate::solution::{Buffered, IntoIter, Solution};
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use core::iter::Map;
use core::slice;

/// A pool divided into blocks. Like a [`Solution`], it shares its stream's buffers.
///
/// ```
/// # use lazycomb::SetPartitions;
/// let partition = SetPartitions::new(1..=3).nth(2).unwrap();
/// assert!(partition.blocks().eq([&[1, 3][..], &[2]]));
/// assert_eq!(format!("{partition:?}"), "[[1, 3], [2]]");
/// ```
#[derive(Clone)]
pub struct SetPartition<T>(
    /// A vector per block, so that moving an element moves no other. Spare ones at the end are empty.
    pub(super) Solution<Vec<T>>,
);

impl<T> SetPartition<T> {
    /// The blocks, in the order of their first elements. Each keeps the pool's order.
    #[inline]
    pub fn blocks(&self) -> impl ExactSizeIterator<Item = &[T]> + DoubleEndedIterator + Clone {
        self.0[..self.len()].iter().map(Vec::as_slice)
    }

    /// The number of blocks.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().take_while(|block| !block.is_empty()).count()
    }
}

block_list!(SetPartition);

impl<'a, T> IntoIterator for &'a SetPartition<T> {
    type Item = &'a [T];
    type IntoIter = Map<slice::Iter<'a, Vec<T>>, fn(&'a Vec<T>) -> &'a [T]>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0[..self.len()].iter().map(Vec::as_slice)
    }
}

impl<T: Clone> IntoIterator for SetPartition<T> {
    type Item = Vec<T>;
    type IntoIter = core::iter::Take<IntoIter<Vec<T>>>;

    fn into_iter(self) -> Self::IntoIter {
        let len = self.len();
        self.0.into_iter().take(len)
    }
}

impl<T> TryFrom<Vec<Vec<T>>> for SetPartition<T> {
    type Error = EmptyBlock;

    fn try_from(blocks: Vec<Vec<T>>) -> Result<Self, EmptyBlock> {
        if blocks.iter().any(Vec::is_empty) { Err(EmptyBlock) } else { Ok(Self(blocks.into())) }
    }
}

impl<T> Buffered for SetPartition<T> {
    type Slot = Vec<T>;

    fn from_slots(slots: Solution<Vec<T>>) -> Self {
        Self(slots)
    }

    #[inline]
    fn slots(&mut self) -> &mut Solution<Vec<T>> {
        &mut self.0
    }
}

impl<T: PartialEq> PartialEq for SetPartition<T> {
    fn eq(&self, other: &Self) -> bool {
        self.blocks().eq(other.blocks())
    }
}

impl<T: Eq> Eq for SetPartition<T> {}

impl<T: Hash> Hash for SetPartition<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0[..self.len()].hash(state);
    }
}
