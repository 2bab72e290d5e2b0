//! The elements that are to fill some places, with the kinds that a prefix cannot tell apart as one letter.

use super::automaton::{Automaton, StateCounts};
use crate::families::prelude::*;
use crate::numbers::formulas::multinomial;
use alloc::collections::VecDeque;
use core::mem;

/// Counts stop growing here, far past any that leads to a `u128`, so that they stay short.
pub const MAX_BITS: u64 = 256;

/// Some kinds have an odd letter each. The kinds between two of those share an even one.
pub struct Alphabet {
    singled_out: Vec<usize>,
    kinds: usize,
}

impl Alphabet {
    pub fn new(singled_out: &[usize], kinds: usize) -> Self {
        let mut singled_out = singled_out.to_vec();
        singled_out.sort_unstable();
        singled_out.dedup();
        Self { singled_out, kinds }
    }

    pub fn len(&self) -> usize {
        2 * self.singled_out.len() + 1
    }

    pub fn letter(&self, kind: usize) -> usize {
        self.singled_out.binary_search(&kind).map_or_else(|rank| 2 * rank, |rank| 2 * rank + 1)
    }

    /// The letters that a necklace may have, each with its kinds.
    pub fn letters(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let ends = self.singled_out.iter().skip(1).chain([&self.kinds]);
        let kinds = self.singled_out.iter().zip(ends);
        let kinds = kinds.flat_map(|(&kind, &end)| [kind..kind + 1, kind + 1..end]);
        (1..).zip(kinds).filter(|(_, kinds)| !kinds.is_empty())
    }
}

/// What has been used of it is a mixed-radix number, with a digit for each heap.
pub struct Supply {
    heaps: Vec<Heap>,
    /// The ways to give each letter of a sequence its kind, beyond the heaps' choices.
    spellings: Count,
}

struct Heap {
    size: usize,
    /// The letters that it gives, each in so many ways.
    choices: Vec<(usize, usize)>,
}

impl Supply {
    /// Any `len` elements.
    pub fn free(alphabet: &Alphabet, len: usize) -> Self {
        let choices = alphabet.letters().map(|(letter, kinds)| (letter, kinds.len())).collect();
        Self { heaps: [Heap { size: len, choices }].into(), spellings: Count::ONE }
    }

    /// So many `copies` of each kind.
    pub fn of(alphabet: &Alphabet, copies: &[usize]) -> Self {
        let mut supply = Self { heaps: Vec::new(), spellings: Count::ONE };
        for (letter, kinds) in alphabet.letters() {
            let copies = copies[kinds].iter().copied();
            let orders = multinomial(copies.clone(), MAX_BITS).unwrap_or_else(ceiling);
            supply.spellings = supply.spellings.product(&orders);
            supply.heaps.push(Heap { size: copies.sum(), choices: [(letter, 1)].into() });
        }
        supply
    }

    /// How many rows `read` works out, and how many it holds at once.
    pub fn rows(&self) -> [u64; 2] {
        let grow =
            |[rows, _]: [u64; 2], heap: &Heap| [rows.saturating_mul(heap.size as u64 + 1), rows];
        self.heaps.iter().fold([1, 1], grow)
    }

    /// Reads all of it, in every order, after the sequences of `row`. A sequence counts as often as the
    /// `weight` of the length at which it first matches.
    pub fn read(
        &self,
        automaton: &mut Automaton,
        mut row: StateCounts,
        weight: fn(usize) -> usize,
    ) -> StateCounts {
        let [rows, reach] = self.rows().map(|rows| rows as usize);
        let mut later = VecDeque::new();
        for used in 0..rows - 1 {
            later.resize_with(reach, StateCounts::default);
            let digits = self.heaps.iter().scan(1, |next, heap| {
                let stride = mem::replace(next, *next * (heap.size + 1));
                Some((heap, stride, used / stride % (heap.size + 1)))
            });
            let len: usize = digits.clone().map(|(.., taken)| taken).sum();
            for (heap, stride, _) in digits.filter(|&(heap, _, taken)| taken < heap.size) {
                for &choice in &heap.choices {
                    automaton.read(&row, choice, weight(len + 1), &mut later[stride - 1]);
                }
            }
            row = later.pop_front().unwrap_or_default();
            row.iter_mut().filter(|ways| ways.bits() > MAX_BITS).for_each(|ways| *ways = ceiling());
        }
        row.iter_mut().for_each(|ways| *ways = mem::take(ways).product(&self.spellings));
        row
    }
}

fn ceiling() -> Count {
    Count::power_of_two(MAX_BITS as usize)
}
