//! Counts and ranks of the partitions into blocks of given sizes.
//!
//! The first element is as likely to be in any one seat as in another. So each size leads a share of
//! the partitions in proportion to its seats, and each choice of mates an equal part of that share.

use crate::families::combinations::by_position::{CombinationOrder, Combinations};
use crate::families::prelude::*;
use crate::limits::{MAX_RANK_BITS, refuse_rank};
use crate::numbers::formulas::{binomial, exactly, multinomial, product_of_ratios};
use alloc::collections::{BTreeMap, VecDeque};
use core::iter::repeat_n;

/// How many blocks there are of each size.
#[derive(Clone, Default)]
pub struct Census {
    pub blocks: BTreeMap<usize, usize>,
    pub elements: usize,
}

impl Census {
    pub fn of(sizes: &[usize]) -> Self {
        let mut census = Self::default();
        sizes.iter().for_each(|&size| census.add(size));
        census
    }

    fn add(&mut self, size: usize) {
        *self.blocks.entry(size).or_default() += 1;
        self.elements += size;
    }

    fn remove(&mut self, size: usize) {
        match self.blocks[&size] {
            1 => self.blocks.remove(&size),
            blocks => self.blocks.insert(size, blocks - 1),
        };
        self.elements -= size;
    }

    fn seats(&self, size: usize) -> usize {
        size * self.blocks[&size]
    }

    /// Shares the elements among the sizes, and then gives the first that is left of each its mates.
    pub fn total(&self, max_bits: u64) -> Option<Count> {
        let shares = multinomial(self.blocks.iter().map(|(size, blocks)| size * blocks), max_bits)?;
        let mates = self.blocks.range(2..).flat_map(|(&size, &blocks)| {
            (2..=blocks).flat_map(move |left| (1..size).map(move |mate| (left * size - mate, mate)))
        });
        shares.product(&product_of_ratios(mates, max_bits)?).within(max_bits)
    }
}

/// The choices of mates for the leader of a block of `size`, out of so many `elements`.
fn mates(elements: usize, size: usize) -> Lex<CombinationOrder<1>> {
    Combinations::new(repeat_n((), elements - 1), size - 1).0.order
}

/// Appends the partition that has `rank` others before it, or after it. False if there is none.
pub fn unrank<const BACK: bool>(
    mut census: Census,
    mut rank: Count,
    row: &mut Vec<usize>,
    sizes: &mut Vec<usize>,
) -> bool {
    // `None` while it is far above the rank, which keeps a small rank cheap.
    let mut total = census.total(rank.bits().min(MAX_RANK_BITS));
    match &total {
        Some(total) if *total <= rank => return false,
        None if rank.bits() > MAX_RANK_BITS => refuse_rank(),
        _ => {}
    }
    let mut unused: VecDeque<usize> = (0..census.elements).collect();
    let mut passed = None;
    while let Some((&size, _)) = match passed {
        _ if BACK => census.blocks.range(..passed.unwrap_or(usize::MAX)).next_back(),
        _ => census.blocks.range(passed.map_or(0, |size| size + 1)..).next(),
    } {
        let (elements, seats) = (census.elements, census.seats(size));
        census.remove(size);
        let choices = || exactly(|max_bits| binomial(elements - 1, size - 1, max_bits));
        let each = match &total {
            Some(total) => Some(total.clone().scaled(seats, elements).divided(&choices()).0),
            None => census.total(rank.bits()),
        };
        let (choice, within) = match &each {
            Some(each) => rank.clone().divided(each),
            None => (Count::ZERO, rank.clone()),
        };
        let start = row.len();
        if choice.is_zero() {
            row.extend(unused.pop_front());
            let first = if BACK { elements - size } else { 0 };
            row.extend(unused.drain(first..first + size - 1));
        } else {
            // As a choice falls, what it leaves rises, and a small rank is cheaper from the front.
            let mut mates = mates(elements, if BACK { elements + 1 - size } else { size });
            if !mates.seek::<false>(choice) {
                rank -= &choices().product(&each.unwrap_or_default());
                census.add(size);
                passed = Some(size);
                continue;
            }
            row.extend(unused.pop_front());
            let (mut chosen, mut index) = (mates.digits().iter().peekable(), 0);
            unused.retain(|&position| {
                index += 1;
                let stays = chosen.next_if_eq(&&(index - 1)).is_some() == BACK;
                row.extend((!stays).then_some(position));
                stays
            });
        }
        sizes.push(row.len() - start);
        (total, rank, passed) = (each, within, None);
    }
    true
}

/// The rank of the partition with these blocks of positions, if it has at most `max_bits` bits.
pub fn rank(blocks: &[Vec<usize>], max_bits: u64) -> Option<Count> {
    // A share of a total is less than this many bits smaller.
    let total_bits = max_bits + 32;
    let (mut census, mut later) = (Census::default(), VecDeque::new());
    let (mut rank, mut total) = (Count::ZERO, Some(Count::ONE));
    for block in blocks.iter().rev() {
        let size = block.len();
        census.add(size);
        let index = |(mate, at): (usize, &usize)| mate + later.partition_point(|other| other < at);
        let chosen: Vec<usize> = block[1..].iter().enumerate().map(index).collect();
        if chosen.last().is_some_and(|&last| last >= chosen.len()) {
            rank += &mates(census.elements, size).rank(&chosen, max_bits)?.product(total.as_ref()?);
        }
        total = total.and_then(|total| {
            let share = binomial(census.elements - 1, size - 1, total_bits)?.product(&total);
            share.scaled(census.elements, census.seats(size)).within(total_bits)
        });
        let smaller = census.blocks.range(..size).map(|(size, blocks)| size * blocks).sum();
        if smaller > 0 {
            rank += &total.clone()?.scaled(smaller, census.elements);
        }
        for &position in block.iter().rev() {
            later.insert(later.partition_point(|&other| other < position), position);
        }
    }
    rank.within(max_bits)
}
