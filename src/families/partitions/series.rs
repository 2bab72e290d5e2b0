//! The partitions of every sum up to one, into parts of given sizes: a single row of counts, which
//! is enough for a total.

use crate::families::prelude::*;
use core::mem;
use num_bigint::BigUint;

#[derive(Clone, Copy)]
pub struct Series {
    sum: usize,
    sizes: Interval,
    is_distinct: bool,
}

impl Series {
    pub fn new(sum: usize, sizes: Interval, is_distinct: bool) -> Self {
        Self { sum, sizes: sizes.within(1, sum), is_distinct }
    }

    /// The counts, with a row for each pass that `counts` makes over them.
    pub fn shape(self) -> Shape {
        let (sum, (passes, from_all)) = (self.sum as u64, self.plan());
        let most_bits = if from_all { u64::MAX } else { passes * u64::from((sum + 1).ilog2()) };
        Shape { rows: passes.max(1), columns: sum + 1, bits: most_bits.min(3 * sum.isqrt()) }
    }

    /// The memory that `counts` takes.
    pub fn bytes(self) -> u64 {
        let takes_out_large = self.plan().1 && self.sizes.max < self.sum;
        self.shape().row_bytes() * if takes_out_large { 3 } else { 1 }
    }

    /// The number of passes, and whether they start from all sizes and take some out.
    fn plan(self) -> (u64, bool) {
        let [sum, min, max] = [self.sum, self.sizes.min, self.sizes.max].map(|term| term as u64);
        let adding = max + 1 - min;
        let removing = sum.isqrt() + min + 2 * (sum / (max + 1));
        (adding.min(removing), removing < adding)
    }

    /// The number of partitions of each sum.
    fn counts(self) -> Vec<Count> {
        let Self { sum, sizes, is_distinct } = self;
        if self.plan().1 {
            let mut counts = by_pentagonal_numbers(sum, is_distinct);
            for size in 1..sizes.min {
                sweep(&mut counts, size, is_distinct, |count, earlier| *count -= earlier);
            }
            return without_parts_above(sizes.max, counts, is_distinct);
        }
        let mut counts = vec![Count::ZERO; sum + 1];
        counts[0] = Count::ONE;
        for size in sizes.iter() {
            sweep(&mut counts, size, !is_distinct, |count, earlier| *count += earlier);
        }
        counts
    }

    pub fn total(self) -> Count {
        self.counts().swap_remove(self.sum)
    }
}

/// Changes each count by the one `size` before it.
pub fn sweep(
    counts: &mut [Count],
    size: usize,
    upwards: bool,
    change: impl Fn(&mut Count, &Count),
) {
    let sums = size..counts.len();
    let visit = |sum| {
        let (earlier, later) = counts.split_at_mut(sum);
        change(&mut later[0], &earlier[sum - size]);
    };
    if upwards { sums.for_each(visit) } else { sums.rev().for_each(visit) }
}

/// Includes and excludes the partitions with one marked part above `max`, with two, and so on. The marked
/// parts differ just if the others need not.
fn without_parts_above(max: usize, counts: Vec<Count>, is_distinct: bool) -> Vec<Count> {
    let len = counts.len();
    if len <= max + 1 {
        return counts;
    }
    let (mut term, mut sums) = (counts.clone(), [counts, vec![Count::ZERO; len]]);
    for marked in 1..=len / (max + 1) {
        term.truncate(term.len().saturating_sub(max + if is_distinct { 1 } else { marked }));
        sweep(&mut term, marked, true, |count, earlier| *count += earlier);
        sums[marked % 2][len - term.len()..]
            .iter_mut()
            .zip(&term)
            .for_each(|(sum, count)| *sum += count);
    }
    let [included, excluded] = sums;
    included.into_iter().zip(&excluded).map(|(included, excluded)| included - excluded).collect()
}

/// Euler's recurrence. For distinct parts, twice a pentagonal number adds a term of its own.
fn by_pentagonal_numbers(last: usize, is_distinct: bool) -> Vec<Count> {
    // 1, 2, 5, 7, 12, ..., whose terms are added and subtracted two at a time.
    let pentagonals = (1..).flat_map(|k| [k * (3 * k - 1) / 2, k * (3 * k + 1) / 2]);
    let pentagonals: Vec<usize> = pentagonals.take_while(|&number| number <= last).collect();
    // The counts lie side by side as 32-bit limbs, so that all the terms are added before any carry.
    // p(n) has under 4 sqrt(n) bits.
    let limbs_for = |sum: usize| sum.isqrt() / 8 + 2;
    let width = limbs_for(last);
    let mut limbs = vec![0u32; (last + 1) * width];
    limbs[0] = 1;
    let mut terms = [vec![0u64; width], vec![0; width]];
    for sum in 1..=last {
        let used = limbs_for(sum);
        for (index, &number) in pentagonals.iter().enumerate().take_while(|term| *term.1 <= sum) {
            let term = &limbs[(sum - number) * width..][..width];
            terms[index / 2 % 2][..used]
                .iter_mut()
                .zip(term)
                .for_each(|(total, &limb)| *total += u64::from(limb));
            terms[1 - index / 2 % 2][0] += u64::from(is_distinct && 2 * number == sum);
        }
        let ([added, subtracted], mut carry) = (&mut terms, 0);
        for (place, limb) in limbs[sum * width..][..width].iter_mut().enumerate() {
            carry += mem::take(&mut added[place]) as i64 - mem::take(&mut subtracted[place]) as i64;
            (*limb, carry) = (carry as u32, carry >> 32);
        }
    }
    limbs.chunks(width).map(|limbs| BigUint::from_slice(limbs).into()).collect()
}
