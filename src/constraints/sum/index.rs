//! Every way to finish among the last positions, by its sum: a meet in the middle that keeps the order.
//!
//! A way is known by its *code*: its place in the list that the stages build, by appending. So the ways of
//! a shorter tail are the first so many of a longer one's. For subsets the code is a bitmask.

use super::amounts::{Amounts, Sums, Tail};
use crate::sizes::Interval;
use alloc::{vec, vec::Vec};
use core::ops::ControlFlow;

/// About 30 bytes each.
pub(super) const MOST_WAYS: usize = 1 << 22;

/// For subsets, how many positions before the indexed ones are tried in one loop, whose loads overlap.
const BATCHED: usize = 8;

pub(super) struct Index {
    tables: Vec<SortedWays>,
    /// For each `left`, how many ways there are from each position, the last first.
    counts: Vec<Vec<u32>>,
    /// The sums of the subsets of the batched positions, by bitmask.
    batch: Vec<i64>,
}

impl Index {
    /// Covers as many positions as have `most` ways together.
    pub fn new(amounts: &Amounts, lens: Interval, most: usize) -> Self {
        let lefts = amounts.lefts(lens).len();
        let mut index = Self { tables: Vec::new(), counts: vec![vec![0]; lefts], batch: vec![0] };
        let (mut sums, mut all) = (vec![Vec::new(); lefts], 1);
        (sums[0], index.counts[0][0]) = (vec![0], 1);
        let mut stages = amounts.stages(lens).take(4 * most).peekable();
        let mut is_full = vec![false; lefts];
        while let Some(&stage) = stages.peek() {
            let new = amounts
                .takes(stage)
                .map(|(_, tail)| index.count(amounts, tail))
                .sum::<Option<usize>>();
            // No one table may take the room that the others need.
            let room = (most / lefts.min(8)).saturating_sub(sums[stage.left].len()).min(most - all);
            match new
                .filter(|&new| new <= room && !is_full[stage.left] && is_narrow(amounts, stage))
            {
                Some(new) => all += new,
                None if lefts == 1 => break,
                None => is_full[stage.left] = true,
            }
            stages.next();
            if is_full[stage.left] {
                continue;
            }
            for (copies, tail) in amounts.takes(stage) {
                let amount = amounts.values[stage.from] * copies as i64;
                for code in 0..index.count(amounts, tail).unwrap_or(0) {
                    let sum = sums[tail.left][code] + amount;
                    sums[stage.left].push(sum);
                }
            }
            // Positions within a run of equal elements are not stages, and add nothing.
            let counts = &mut index.counts[stage.left];
            counts.resize(amounts.end(stage.left) - stage.from, counts[counts.len() - 1]);
            counts.push(sums[stage.left].len() as u32);
        }
        for stage in
            stages.take(BATCHED).take_while(|&stage| lefts == 1 && is_narrow(amounts, stage))
        {
            let taken: Vec<_> =
                index.batch.iter().map(|sum| sum + amounts.values[stage.from]).collect();
            index.batch.extend(taken);
        }
        Self { tables: sums.into_iter().map(SortedWays::new).collect(), ..index }
    }

    /// How many ways a tail has, if it is listed.
    #[inline]
    fn count(&self, amounts: &Amounts, tail: Tail) -> Option<usize> {
        let is_over = tail.left == 0 && !amounts.selection.is_subsets();
        let positions = if is_over { 0 } else { amounts.end(tail.left).saturating_sub(tail.from) };
        self.counts[tail.left].get(positions).map(|&count| count as usize)
    }

    /// Calls `found` with ways of the tail that make these sums, in no order, until it breaks: with the
    /// high part of their codes, and a list that holds the low parts below a limit, among others.
    /// Returns how many sums it looked up, or `None` if the tail is not covered.
    #[inline]
    pub fn find(
        &self,
        amounts: &Amounts,
        tail: Tail,
        sums: Sums,
        mut found: impl FnMut(u64, &[Way], usize) -> ControlFlow<()>,
    ) -> Option<usize> {
        let (table, listed) = (&self.tables[tail.left], self.counts[tail.left].len() - 1);
        let batched = amounts.end(tail.left).saturating_sub(tail.from + listed);
        if batched > self.batch.len().ilog2() as usize || !amounts.is_stage(tail) {
            return None;
        }
        // The tail's bounds are narrow, as it is covered.
        let sums = sums.and(amounts.bounds(tail));
        let (min, max, batch) = (sums.min as i64, sums.max as i64, &self.batch[..1 << batched]);
        let limit = self.count(amounts, tail).unwrap_or(usize::MAX);
        let (mut likely, mut len) = ([0u8; 1 << BATCHED], 0);
        for (high, taken) in batch.iter().enumerate() {
            likely[len % likely.len()] = high as u8;
            len += usize::from(table.may_hold(min - taken, max - taken));
        }
        _ = likely[..len].iter().try_for_each(|&high| {
            let taken = batch[usize::from(high)];
            found(u64::from(high) << listed.min(32), table.ways(min - taken, max - taken), limit)
        });
        Some(batch.len() + 4 * len)
    }

    /// Calls `take` with each position of a way that has `left` elements, or with an equal one.
    pub fn decode(
        &self,
        amounts: &Amounts,
        mut left: usize,
        mut code: usize,
        mut take: impl FnMut(usize, usize),
    ) {
        while left > 0 {
            let positions = self.counts[left].partition_point(|&count| count as usize <= code);
            let stage = Tail { from: amounts.end(left) - positions, left };
            code -= self.counts[left][positions - 1] as usize;
            for (copies, tail) in amounts.takes(stage) {
                let count = self.count(amounts, tail).unwrap_or(0);
                if code < count {
                    take(stage.from, copies);
                    left = tail.left;
                    break;
                }
                code -= count;
            }
        }
    }
}

/// Whether a tail's sums, and the differences between them, fit an `i64`.
fn is_narrow(amounts: &Amounts, tail: Tail) -> bool {
    let Sums { min, max } = amounts.bounds(tail);
    min.abs().max(max.abs()) < 1 << 60
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, packed(4))]
pub(super) struct Way {
    sum: i64,
    pub code: u32,
}

/// Ways sorted by sum, with a directory of buckets of sums, and a finer filter that stays in cache.
struct SortedWays {
    ways: Vec<Way>,
    least: i64,
    starts: Vec<u32>,
    /// A bit for each cell of `1 << shift` sums, and a last word of zeros. A sum also sets the bit for its
    /// lowest digits in the same word, which makes false alarms rare.
    filter: Vec<u64>,
    shift: u32,
}

/// A bucket is `1 << CELLS` cells.
const CELLS: u32 = 5;

impl SortedWays {
    fn new(sums: Vec<i64>) -> Self {
        let least = sums.iter().copied().min().unwrap_or(0);
        let span = sums.iter().map(|sum| (sum - least) as u64).max().unwrap_or(0);
        let shift = u64::BITS - (span / (32 * sums.len() as u64 + 1)).leading_zeros();
        let (cells, cell) =
            ((span >> shift) as usize + 1, |sum: i64| ((sum - least) >> shift) as usize);
        let (mut starts, mut filter) = (vec![0; (cells >> CELLS) + 3], vec![0; cells / 64 + 2]);
        for &sum in &sums {
            starts[(cell(sum) >> CELLS) + 2] += 1;
            filter[cell(sum) / 64] |= 1 << (cell(sum) % 64) | 1 << ((sum - least) % 64);
        }
        (1..starts.len()).for_each(|bucket| starts[bucket] += starts[bucket - 1]);
        let mut ways = vec![Way::default(); sums.len()];
        for (code, &sum) in (0..).zip(&sums) {
            let next = &mut starts[(cell(sum) >> CELLS) + 1];
            ways[*next as usize] = Way { sum, code };
            *next += 1;
        }
        for bucket in starts.windows(2).filter(|bucket| bucket[1] - bucket[0] > 1) {
            ways[bucket[0] as usize..bucket[1] as usize].sort_unstable();
        }
        Self { ways, least, starts, filter, shift }
    }

    #[inline(always)]
    fn may_hold(&self, min: i64, max: i64) -> bool {
        // A sum below the least wraps to beyond the filter.
        let cell = (min - self.least) as u64 >> self.shift;
        let word = self.filter[(cell / 64).min(self.filter.len() as u64 - 1) as usize];
        (min < max) | (word >> (cell % 64) & word >> ((min - self.least) & 63) & 1 == 1)
    }

    #[inline]
    fn ways(&self, min: i64, max: i64) -> &[Way] {
        let bucket = |sum: i64| {
            let bucket = ((sum - self.least).max(0) >> self.shift >> CELLS)
                .min(self.starts.len() as i64 - 2) as usize;
            self.starts[bucket] as usize..self.starts[bucket + 1] as usize
        };
        let (first, last) = (bucket(min), bucket(max));
        let start = first.start + self.ways[first].partition_point(|way| way.sum < min);
        let end = last.start + self.ways[last].partition_point(|way| way.sum <= max);
        &self.ways[start..end.max(start)]
    }
}
