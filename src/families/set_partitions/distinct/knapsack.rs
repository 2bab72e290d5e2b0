//! Counts the partitions of a multiset as one counts change, with blocks for coins.
//!
//! A part of the multiset is a mixed-radix number, whose digits are its copies of each kind, the least kind
//! first. A partition lists its blocks in falling order of those. So once the table has the blocks up to
//! some block, it tells how many ways there are to go on after that one, and one pass serves all subtrees.

use crate::families::prelude::*;
use crate::limits::MAX_TABLE_BYTES;
use core::cmp::Reverse;

/// The partitions under a node.
pub struct Subtree {
    /// The copies that the finished blocks leave.
    pub rest: Vec<usize>,
    /// The least and the greatest number that the open block may come to.
    pub open: [usize; 2],
    /// How many blocks there are, with the open one.
    pub blocks: usize,
}

pub struct Knapsack<'a> {
    copies: &'a [usize],
    /// What a copy of each kind adds to a number.
    pub units: Vec<usize>,
    parts: usize,
    blocks: Interval,
    /// The table tells apart this many numbers of blocks, from 0.
    columns: usize,
    /// Whether the last column stands for any more blocks too.
    is_open_ended: bool,
}

impl<'a> Knapsack<'a> {
    /// For partitions with so many `blocks`, if the table fits in memory.
    pub fn new(copies: &'a [usize], blocks: Interval) -> Option<Self> {
        let (mut units, mut parts) = (vec![0; copies.len()], 1usize);
        for (unit, copies) in units.iter_mut().zip(copies).rev() {
            (*unit, parts) = (parts, parts.checked_mul(copies + 1)?);
        }
        let is_open_ended = blocks.max >= copies.iter().sum();
        let columns = if is_open_ended { blocks.min } else { blocks.max }.max(1);
        let bytes = parts.checked_mul(columns)?.checked_mul(size_of::<u128>())?;
        let knapsack = Self { copies, units, parts, blocks, columns, is_open_ended };
        (bytes as u64 <= MAX_TABLE_BYTES).then_some(knapsack)
    }

    /// How many additions `count` takes.
    pub fn work(&self) -> u64 {
        let pairs = self.copies.iter().map(|&copies| (copies as u64 + 1) * (copies as u64 + 2) / 2);
        pairs.fold(self.columns as u64, u64::saturating_mul)
    }

    pub fn number(&self, part: &[usize]) -> usize {
        part.iter().zip(&self.units).map(|(copies, unit)| copies * unit).sum()
    }

    /// The partitions in all these subtrees, if that fits.
    pub fn count(&self, mut waiting: Vec<Subtree>) -> Option<u128> {
        let Some(last) = waiting.iter().map(|subtree| subtree.open[1]).max() else {
            return Some(0);
        };
        waiting.sort_unstable_by_key(|subtree| Reverse(subtree.open[0]));
        let mut table = vec![0u128; self.parts * self.columns];
        table[0] = 1;
        let (mut block, mut number) = (vec![0; self.copies.len()], 0);
        let (mut current, mut total) = (Vec::new(), 0u128);
        while number < last {
            number = self.advance(&mut block, number, self.copies)?;
            self.allow(&block, &mut table);
            current.extend(core::iter::from_fn(|| waiting.pop_if(|next| next.open[0] <= number)));
            current.retain(|subtree| number <= subtree.open[1]);
            for Subtree { rest, blocks, .. } in &current {
                if block.iter().zip(rest).all(|(taken, rest)| taken <= rest) {
                    let row = &table[(self.number(rest) - number) * self.columns..][..self.columns];
                    let later = self.blocks.min.saturating_sub(*blocks)..=self.blocks.max - blocks;
                    let ways = row.iter().take(later.end() + 1).skip(*later.start());
                    total = ways.fold(total, |total, &ways| total.saturating_add(ways));
                }
            }
        }
        // Whatever took in a count that did not fit is itself at the ceiling.
        (total < u128::MAX).then_some(total)
    }

    /// Lets the partitions in the `table` use this `block`, any number of times.
    fn allow(&self, block: &[usize], table: &mut [u128]) {
        let mut room: Vec<usize> =
            self.copies.iter().zip(block).map(|(all, taken)| all - taken).collect();
        // The first block has a copy of the least kind, so no later ones need them all.
        let Some(fewer) = room[0].checked_sub(1) else { return };
        room[0] = fewer;
        let (columns, shift) = (self.columns, self.number(block) * self.columns);
        let (mut part, mut next) = (vec![0; block.len()], Some(0));
        while let Some(number) = next {
            let (smaller, larger) = table[number * columns..].split_at_mut(shift);
            for (column, &ways) in smaller[..columns].iter().enumerate() {
                let column =
                    if self.is_open_ended { (column + 1).min(columns - 1) } else { column + 1 };
                if let Some(sum) = larger[..columns].get_mut(column) {
                    *sum = sum.saturating_add(ways);
                }
            }
            next = self.advance(&mut part, number, &room);
        }
    }

    /// Moves a `part` with this `number` to the next one within `limits`, and returns its number.
    #[inline]
    fn advance(&self, part: &mut [usize], mut number: usize, limits: &[usize]) -> Option<usize> {
        for ((copies, limit), unit) in part.iter_mut().zip(limits).zip(&self.units).rev() {
            if *copies < *limit {
                *copies += 1;
                return Some(number + unit);
            }
            number -= core::mem::take(copies) * unit;
        }
        None
    }
}
