//! The buffer of the families that choose a set partition one block after another.

use super::item::SetPartition;
use crate::solution::{Buffer, Solution, is_inert, room_to_grow};
use alloc::vec::Vec;

/// Makes items of this pool from a row of its positions, and the sizes that cut the row into blocks.
#[derive(Clone)]
pub struct BlockWriter<T> {
    pub(super) pool: Vec<T>,
    buffer: Buffer<SetPartition<T>>,
    most_blocks: usize,
    /// How many of the buffer's first blocks are still right.
    intact: usize,
    /// The buffer's blocks from this one on are empty.
    used: usize,
}

impl<T: Clone> BlockWriter<T> {
    pub(super) fn new(pool: Vec<T>, most_blocks: usize) -> Self {
        Self { pool, buffer: Buffer::default(), most_blocks, intact: 0, used: 0 }
    }

    /// Notes that the blocks from this one on have changed since the last `write`.
    #[inline(always)]
    pub(super) fn invalidate_from(&mut self, block: usize) {
        self.intact = self.intact.min(block);
    }

    #[inline]
    pub(super) fn write(&mut self, row: &[usize], sizes: &[usize]) -> &mut SetPartition<T> {
        let (pool, first) = (&self.pool[..], if is_inert::<T>() { self.intact } else { 0 });
        self.used = self.used.max(sizes.len());
        let overwrite = |blocks: &mut [Vec<T>]| {
            blocks.iter_mut().take(self.used).skip(sizes.len()).for_each(Vec::clear);
            let mut row = row;
            for (block, &size) in blocks[first..].iter_mut().zip(&sizes[first..]).rev() {
                let positions;
                (row, positions) = row.split_at(row.len() - size);
                block.clear();
                block.extend(positions.iter().map(|&position| pool[position].clone()));
            }
        };
        let mut positions = row.iter();
        let fresh = |index, room| {
            // A partition with spare blocks is one that later steps will edit.
            let size = sizes.get(index).copied().unwrap_or(0);
            let longest = if room > sizes.len() { row.len() - index } else { 0 };
            let mut block = Vec::with_capacity(room_to_grow(size, longest));
            block.extend(positions.by_ref().take(size).map(|&position| pool[position].clone()));
            block
        };
        let partition = self.buffer.write(sizes.len(), self.most_blocks, overwrite, fresh);
        (self.intact, self.used) = (sizes.len(), sizes.len());
        partition
    }

    /// As `write`, for an item that shares the buffer.
    #[inline]
    pub(super) fn share(&mut self, row: &[usize], sizes: &[usize]) -> SetPartition<T> {
        SetPartition(self.write(row, sizes).0.share())
    }

    /// An item with a buffer of its own, from a list of each block's size and then its positions.
    pub(super) fn make(
        &self,
        blocks: usize,
        list: &mut impl Iterator<Item = usize>,
    ) -> SetPartition<T> {
        SetPartition(Solution::from_fn(blocks, |_| {
            let size = list.next().unwrap_or(0);
            list.take(size).map(|position| self.pool[position].clone()).collect()
        }))
    }
}
