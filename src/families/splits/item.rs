//! One way to cut a pool, as an item.

use crate::families::block_lists::{EmptyBlock, block_list};
use crate::solution::Solution;
use alloc::vec::Vec;

/// A pool cut into blocks. Like a [`Solution`], it shares its stream's buffers.
///
/// ```
/// # use lazycomb::{Split, Splits};
/// let split = Split::try_from(vec![vec![1, 2], vec![3]]).unwrap();
/// assert_eq!(split.sizes(), [2, 1]);
/// assert_eq!(Splits::new(1..=3).rank(&split), Some(2));
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Split<T> {
    pub(super) elements: Solution<T>,
    pub(super) sizes: Solution<usize>,
}

impl<T> Split<T> {
    /// The blocks, in the pool's order.
    #[inline]
    pub fn blocks(&self) -> SplitBlocks<'_, T> {
        SplitBlocks { elements: &self.elements, sizes: &self.sizes }
    }

    /// The size of each block.
    #[inline]
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    /// The number of blocks.
    #[inline]
    pub fn len(&self) -> usize {
        self.sizes.len()
    }
}

block_list!(Split);

/// The iterator of [`Split::blocks`].
#[derive(Debug)]
pub struct SplitBlocks<'a, T> {
    elements: &'a [T],
    sizes: &'a [usize],
}

impl<T> Clone for SplitBlocks<'_, T> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<'a, T> Iterator for SplitBlocks<'a, T> {
    type Item = &'a [T];

    #[inline]
    fn next(&mut self) -> Option<&'a [T]> {
        self.elements.split_off(..*self.sizes.split_off_first()?)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.sizes.len(), Some(self.sizes.len()))
    }
}

impl<T> DoubleEndedIterator for SplitBlocks<'_, T> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.elements.split_off(self.elements.len() - self.sizes.split_off_last()?..)
    }
}

impl<T> ExactSizeIterator for SplitBlocks<'_, T> {}

impl<'a, T> IntoIterator for &'a Split<T> {
    type Item = &'a [T];
    type IntoIter = SplitBlocks<'a, T>;

    #[inline]
    fn into_iter(self) -> SplitBlocks<'a, T> {
        self.blocks()
    }
}

impl<T> TryFrom<Vec<Vec<T>>> for Split<T> {
    type Error = EmptyBlock;

    fn try_from(blocks: Vec<Vec<T>>) -> Result<Self, EmptyBlock> {
        let sizes = Solution::from_fn(blocks.len(), |index| blocks[index].len());
        let elements = blocks.into_iter().flatten().collect::<Vec<T>>().into();
        if sizes.contains(&0) { Err(EmptyBlock) } else { Ok(Self { elements, sizes }) }
    }
}
