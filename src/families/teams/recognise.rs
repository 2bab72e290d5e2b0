//! Finds the positions of a partition's elements, which takes a search if some are equal.

use super::order::TeamOrder;
use super::ranks::{self, Census};
use crate::counted::form::{Rank, Recognise};
use crate::families::{block_writer::BlockWriter, blocks::blocks_of, set_partition::SetPartition};
use alloc::{vec, vec::Vec};

impl<T: Clone + PartialEq> Recognise<TeamOrder> for BlockWriter<T> {
    fn rank(&self, order: &TeamOrder, partition: &SetPartition<T>, max_bits: u64) -> Rank {
        let blocks: Vec<&[T]> = partition.blocks().collect();
        let sizes: Vec<usize> = blocks.iter().map(|block| block.len()).collect();
        if Census::of(&sizes).blocks != order.census.blocks {
            return Rank::Absent;
        }
        least_positions(&self.pool, &blocks).map_or(Rank::Absent, |positions| {
            ranks::rank(&positions, max_bits).map_or(Rank::TooLarge, Rank::Is)
        })
    }
}

/// The positions in each block: the least that will do for the first, then for the second, and so on.
fn least_positions<T: PartialEq>(pool: &[T], blocks: &[&[T]]) -> Option<Vec<Vec<usize>>> {
    let mut settled = vec![None; pool.len()];
    let mut owners = blocks_of(pool, blocks, &settled)?;
    let (mut positions, mut leader) = (vec![Vec::new(); blocks.len()], 0);
    for (block, elements) in blocks.iter().enumerate() {
        for element in *elements {
            let from = positions[block].last().map_or(leader, |last| last + 1);
            let position = (from..pool.len()).find(|&position| {
                if owners[position] > block && pool[position] == *element {
                    settled[position] = Some(block);
                    blocks_of(pool, blocks, &settled)
                        .into_iter()
                        .for_each(|better| owners = better);
                    settled[position] = None;
                }
                owners[position] == block
            })?;
            settled[position] = Some(block);
            positions[block].push(position);
        }
        leader = positions[block][0];
    }
    Some(positions)
}
