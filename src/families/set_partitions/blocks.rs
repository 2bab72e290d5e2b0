//! The form whose items are [`SetPartition`]s.

use super::item::SetPartition;
use crate::counted::order::just;
use crate::counted::pen::ItemPen;
use crate::counted::pen_form::PenForm;
use crate::counted::recognise::{Among, Rank, Recognise};
use crate::families::prelude::*;
use crate::solution::{Buffer, Solution, room_to_grow};
use hashbrown::HashSet;

/// Items are partitions of this pool. The digit at each place is the block of that element.
#[derive(Clone)]
pub struct Blocks<T> {
    pub(super) pool: Vec<T>,
    pub(super) buffer: Buffer<SetPartition<T>>,
}

pub struct BlockPen<'a, T> {
    pool: &'a [T],
    partition: &'a mut SetPartition<T>,
    all_drawn: bool,
}

impl<'a, T> BlockPen<'a, T> {
    #[inline]
    fn new(pool: &'a [T], partition: &'a mut SetPartition<T>) -> Self {
        Self { pool, partition, all_drawn: true }
    }

    #[inline]
    fn blocks(&mut self) -> &mut [Vec<T>] {
        self.partition.0.0.edit().unwrap_or_default()
    }
}

impl<T: Clone> Pen for BlockPen<'_, T> {
    #[inline]
    fn set(&mut self, place: usize, block: usize) {
        let element = &self.pool[place];
        match self.blocks().get_mut(block) {
            Some(block) => block.push(element.clone()),
            None => self.all_drawn = false,
        }
    }

    #[inline]
    fn erase(&mut self, block: usize) {
        self.blocks().get_mut(block).and_then(Vec::pop);
    }

    #[inline]
    fn replace(&mut self, _place: usize, old: usize, new: usize) {
        let blocks = self.blocks();
        let element = blocks[old].pop().expect("the last element is in its block");
        blocks[new].push(element);
    }
}

impl<T: Clone> ItemPen for BlockPen<'_, T> {
    type View = SetPartition<T>;

    #[inline]
    fn fits(&self, _len: usize) -> bool {
        self.all_drawn
    }

    #[inline]
    fn has_room(&self, len: usize) -> bool {
        len <= self.partition.0.len()
    }

    #[inline]
    fn view(&self, _len: usize) -> &SetPartition<T> {
        self.partition
    }
}

impl<T: Clone> PenForm for Blocks<T> {
    type Element = T;
    type Item = SetPartition<T>;
    type View = SetPartition<T>;
    type Pen<'a>
        = BlockPen<'a, T>
    where
        T: 'a;

    fn make(&self, digits: &[usize]) -> SetPartition<T> {
        let mut partition = SetPartition(Solution::from_fn(blocks_in(digits), |_| Vec::new()));
        BlockPen::new(&self.pool, &mut partition).set_from(0, digits);
        partition
    }

    fn draw(&mut self, digits: &[usize], longest: usize) {
        let used = blocks_in(digits);
        // A partition with spare blocks is one that later steps will edit.
        let block = |index, room| {
            Vec::with_capacity(if room > used { room_to_grow(0, longest - index) } else { 0 })
        };
        let clear = |blocks: &mut [Vec<T>]| blocks.iter_mut().for_each(Vec::clear);
        let partition = self.buffer.write(used, longest, clear, block);
        partition.0.0.show(0..partition.0.0.room());
        BlockPen::new(&self.pool, partition).set_from(0, digits);
    }

    #[inline]
    fn pen(&mut self) -> Option<BlockPen<'_, T>> {
        let partition = self.buffer.item()?;
        partition.0.0.edit().is_some().then_some(BlockPen::new(&self.pool, partition))
    }

    #[inline]
    fn drawn(&mut self) -> &SetPartition<T> {
        self.buffer.drawn()
    }

    #[inline]
    fn share(&mut self) -> Option<SetPartition<T>> {
        Some(SetPartition(Solution(self.buffer.item()?.0.0.try_share()?)))
    }
}

fn blocks_in(digits: &[usize]) -> usize {
    digits.iter().max().map_or(0, |last| last + 1)
}

impl<O: Digits, T: Clone + PartialEq> Recognise<O> for Blocks<T> {
    fn rank(&self, order: &O, partition: &SetPartition<T>, among: &Among) -> Rank {
        let (blocks, n) = (Vec::from_iter(partition), self.pool.len());
        if blocks.iter().map(|block| block.len()).sum::<usize>() != n {
            return Rank::Absent;
        }
        let first_with = |start: &[usize]| {
            let allows = |position, block| start.get(position).is_none_or(|&owner| owner == block);
            let path = blocks_of(&self.pool, &blocks, allows);
            among.rank_of(order, path.and_then(|path| order.identify(n, just(&path))))
        };
        among.lowest(n, first_with, |_| 0..blocks.len(), |rank| order.unrank(rank))
    }
}

/// A block for each element that `allows` it, given its position, if there is a way.
/// With equal elements that takes a search, lowest block first.
pub(super) fn blocks_of<T: PartialEq>(
    pool: &[T],
    blocks: &[&[T]],
    allows: impl Fn(usize, usize) -> bool,
) -> Option<Vec<usize>> {
    let (mut owners, mut dealt, mut from) = (Vec::new(), vec![0; blocks.len()], 0);
    let mut dead_ends = HashSet::new();
    while let Some(element) = pool.get(owners.len()) {
        let mut open = (from..blocks.len()).take_while(|&block| block == 0 || dealt[block - 1] > 0);
        let suits = |&block: &usize| {
            allows(owners.len(), block) && blocks[block].get(dealt[block]) == Some(element)
        };
        match open.find(suits) {
            Some(block) if !dead_ends.contains(&dealt) => {
                dealt[block] += 1;
                owners.push(block);
                from = 0;
            }
            _ => {
                dead_ends.insert(dealt.clone());
                let block = owners.pop()?;
                dealt[block] -= 1;
                from = block + 1;
            }
        }
    }
    Some(owners)
}
