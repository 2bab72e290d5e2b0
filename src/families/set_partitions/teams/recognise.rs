//! Finds the positions of a partition's elements, which takes a search if some are equal.

use super::order::TeamOrder;
use super::ranks;
use super::ranks::Census;
use crate::counted::order::Order;
use crate::counted::recognise::{Among, Rank, Recognise};
use crate::families::set_partitions::block_writer::BlockWriter;
use crate::families::set_partitions::blocks::blocks_of;
use crate::families::set_partitions::item::SetPartition;
use alloc::vec;
use alloc::vec::Vec;

impl<T: Clone + PartialEq> Recognise<TeamOrder> for BlockWriter<T> {
    fn rank(&self, order: &TeamOrder, partition: &SetPartition<T>, among: &Among) -> Rank {
        let blocks: Vec<&[T]> = partition.blocks().collect();
        let sizes: Vec<usize> = blocks.iter().map(|block| block.len()).collect();
        if Census::of(&sizes).blocks != order.census.blocks {
            return Rank::Absent;
        }
        // What each entry of a list stands for: an element, or else the size, of a block.
        let entries = Vec::from_iter(blocks.iter().enumerate().flat_map(|(block, elements)| {
            [(block, None)].into_iter().chain(elements.iter().map(move |at| (block, Some(at))))
        }));
        let suiting = |place: usize| {
            let (block, element) = entries[place];
            let digits =
                if element.is_some() { 0..self.pool.len() } else { sizes[block]..sizes[block] + 1 };
            digits.filter(move |&at| element.is_none_or(|element| self.pool[at] == *element))
        };
        let first_with = |start: &[usize]| {
            let mut known = vec![Vec::new(); blocks.len()];
            for (&position, &(block, element)) in start.iter().zip(&entries) {
                known[block].extend(element.map(|_| position));
            }
            least_positions(&self.pool, &blocks, known).map_or(Rank::Absent, |positions| {
                ranks::rank(&positions, among.max_bits).map_or(Rank::TooLarge, Rank::Is)
            })
        };
        among.lowest(entries.len(), first_with, suiting, |rank| {
            let mut order = order.clone();
            order.seek::<false>(rank).then(|| order.list().collect())
        })
    }
}

/// Completes the `positions` in each block: the least that will do for the first, then for the second,
/// and so on.
fn least_positions<T: PartialEq>(
    pool: &[T],
    blocks: &[&[T]],
    mut positions: Vec<Vec<usize>>,
) -> Option<Vec<Vec<usize>>> {
    let deal = |positions: &[Vec<usize>]| {
        let mut settled = vec![None; pool.len()];
        for (block, positions) in positions.iter().enumerate() {
            for (index, &position) in positions.iter().enumerate() {
                let is_taken = settled[position].replace(block).is_some();
                (!is_taken && positions[..index].last() < Some(&position)).then_some(())?;
            }
        }
        blocks_of(pool, blocks, |position, block| match settled[position] {
            Some(owner) => owner == block,
            None => positions[block].last() < Some(&position),
        })
    };
    let (mut owners, mut leader) = (deal(&positions)?, 0);
    for (block, elements) in blocks.iter().enumerate() {
        for element in &elements[positions[block].len()..] {
            let from = positions[block].last().map_or(leader, |last| last + 1);
            (from..pool.len()).find(|&position| {
                positions[block].push(position);
                if owners[position] > block && pool[position] == *element {
                    deal(&positions).into_iter().for_each(|better| owners = better);
                }
                positions[block].pop_if(|_| owners[position] != block).is_none()
            })?;
        }
        leader = positions[block][0];
    }
    Some(positions)
}
