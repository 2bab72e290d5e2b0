//! One partition of a set, as an item.

use crate::solution::{Buffered, IntoIter, Solution};
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::{iter::Map, slice};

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

    /// The same as [`blocks`](Self::blocks).
    #[inline]
    pub fn iter(&self) -> <&Self as IntoIterator>::IntoIter {
        self.into_iter()
    }

    /// The number of blocks.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().take_while(|block| !block.is_empty()).count()
    }

    /// Whether there are no blocks, as in the one partition of an empty pool.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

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

/// The error of making a [`SetPartition`] from blocks of which one is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EmptyBlock;

impl fmt::Display for EmptyBlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a block of a set partition is empty")
    }
}

impl core::error::Error for EmptyBlock {}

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

impl<T: fmt::Debug> fmt::Debug for SetPartition<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.blocks()).finish()
    }
}

impl<T: PartialEq> PartialEq for SetPartition<T> {
    fn eq(&self, other: &Self) -> bool {
        self.blocks().eq(other.blocks())
    }
}

impl<T: Eq> Eq for SetPartition<T> {}

impl<T: PartialOrd> PartialOrd for SetPartition<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.blocks().partial_cmp(other.blocks())
    }
}

impl<T: Ord> Ord for SetPartition<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.blocks().cmp(other.blocks())
    }
}

impl<T: Hash> Hash for SetPartition<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0[..self.len()].hash(state);
    }
}

#[cfg(feature = "serde")]
impl<T: serde::Serialize> serde::Serialize for SetPartition<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.blocks())
    }
}

#[cfg(feature = "serde")]
impl<'de, T: serde::Deserialize<'de>> serde::Deserialize<'de> for SetPartition<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<Vec<T>>::deserialize(deserializer)?.try_into().map_err(serde::de::Error::custom)
    }
}
