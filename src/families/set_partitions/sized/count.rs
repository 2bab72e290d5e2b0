//! Counting the partitions under a node: by a formula if the blocks have one size, else by a table.

use super::SizedSetPartitionTree;
use crate::families::prelude::*;
use crate::limits::MAX_RANK_BITS;
use crate::numbers::formulas::{
    Binomials, binomial, binomial_ratios, exactly, multinomial, product_of_ratios,
};
use crate::numbers::table::{Row, check_work};
use alloc::collections::BTreeMap;

impl<T: Clone> SizedSetPartitionTree<T> {
    /// The sizes that a block of some partition can have.
    pub(super) fn possible_sizes(&self) -> Interval {
        let (Interval { min, max }, n) = (self.sizes, self.n());
        let others = self.possible.after(1);
        self.sizes.within(
            n.saturating_sub(others.max.saturating_mul(max)),
            n.saturating_sub(others.min * min),
        )
    }

    /// Whether the number of blocks is limited by more than their sizes.
    fn counts_blocks(&self) -> bool {
        let (Interval { min, max }, n) = (self.sizes, self.n());
        self.possible != Interval { min: n.div_ceil(max), max: n / min }
    }

    /// The number of solutions under the current node, if it has at most `max_bits` bits.
    pub(super) fn size(&self, max_bits: u64) -> Option<Count> {
        if self.possible.is_empty() || self.is_solution() {
            return Some(usize::from(self.is_solution()).into());
        }
        let Interval { min, max } = self.possible_sizes();
        if min == max {
            // The open blocks take their elements, and then each new one the mates of its first.
            let new_blocks = self.n() / max - self.filled.len();
            let mates =
                (1..=new_blocks).flat_map(|block| binomial_ratios(block * max - 1, max - 1));
            let shares = self.filled.iter().map(|filled| max - filled).chain([new_blocks * max]);
            product_of_ratios(mates, max_bits)?
                .product(&multinomial(shares, max_bits)?)
                .within(max_bits)
        } else if max_bits < MAX_RANK_BITS {
            self.build_blocks(max_bits)
        } else {
            Some(self.tabled_size(self.depth()))
        }
    }

    /// The ways to complete the open blocks, by how many elements that leaves.
    fn close_blocks(
        &self,
        choose: &mut impl FnMut(usize, usize) -> Option<Count>,
        max_bits: u64,
    ) -> Option<BTreeMap<usize, Count>> {
        let (Interval { min, max }, new_blocks) =
            (self.sizes, self.possible.after(self.filled.len()));
        let mut states = BTreeMap::from([(self.n() - self.depth(), Count::ONE)]);
        let (mut lacking, mut room) =
            (self.lacking, self.filled.len() as u64 * max as u64 - self.depth() as u64);
        for &filled in self.filled.iter().filter(|&&filled| filled < max) {
            let takes = self.sizes.after(filled);
            (lacking, room) = (lacking - takes.min, room - takes.max as u64);
            for (left, ways) in core::mem::take(&mut states) {
                for taken in takes.within(0, left - lacking).iter() {
                    let (rest, beyond) =
                        (left - taken, ((left - taken) as u64).saturating_sub(room) as usize);
                    if !new_blocks.within(beyond.div_ceil(max), (rest - lacking) / min).is_empty() {
                        *states.entry(rest).or_default() +=
                            &choose(left, taken)?.product(&ways).within(max_bits)?;
                    }
                }
            }
        }
        Some(states)
    }

    /// Builds the other blocks one at a time, each around the first element left. Every state that it
    /// reaches leads to a partition, so if any count has more than `max_bits` bits, the total has.
    fn build_blocks(&self, max_bits: u64) -> Option<Count> {
        let mut binomials = Binomials::default();
        let mut choose = |n, k| {
            if max_bits < MAX_RANK_BITS {
                binomial(n, k, max_bits)
            } else {
                Some(binomials.get(n, k))
            }
        };
        // Unless the number of blocks is limited, states that differ only in that are one.
        let (Interval { min, max }, step) = (self.sizes, usize::from(self.counts_blocks()));
        let closed = self.close_blocks(&mut choose, max_bits)?.into_iter();
        let mut rows: BTreeMap<usize, Row> = closed
            .map(|(left, ways)| {
                (left, Row { start: step * self.filled.len(), cells: [ways].into() })
            })
            .collect();
        loop {
            let (left, row) = rows.pop_last().expect("some state leads to a partition");
            if left == 0 {
                return row.cells.into_iter().sum::<Count>().within(max_bits);
            }
            for (built, ways) in (row.start..).zip(&row.cells).filter(|(_, ways)| !ways.is_zero()) {
                let later = if step == 1 { self.possible.after(built + 1) } else { Interval::ALL };
                let least = left.saturating_sub(later.max.saturating_mul(max));
                for size in self.sizes.within(least, left - later.min * min).iter() {
                    let rest = left - size;
                    if !later.within(rest.div_ceil(max), rest / min).is_empty() {
                        *rows.entry(rest).or_default().cell(built + step) +=
                            &choose(left - 1, size - 1)?.product(ways).within(max_bits)?;
                    }
                }
            }
        }
    }

    /// The work of the whole table, whose cells each take many products.
    fn table_work(&self) -> u64 {
        let (shape, sizes, n) = (self.shape(0), self.possible_sizes(), self.n() as u64);
        let per_cell =
            if self.possible.max > 2 { (sizes.max - sizes.min) as u64 / 2 + 1 } else { 1 };
        let factor_words = (sizes.max as u64 * u64::from(n.ilog2())).min(n / 2) / 256 + 1;
        shape.bytes().saturating_mul(per_cell * factor_words)
    }
}

/// Row `m`, column `b`: the ways to build `b` blocks, or any number, and leave `m` elements.
/// It keeps no rows, and counts only under the current node.
impl<T: Clone> Tabled for SizedSetPartitionTree<T> {
    fn cache(&self) -> &Cache {
        &self.cache
    }

    fn shape(&self, depth: usize) -> Shape {
        let (Interval { min, max }, n) = (self.possible_sizes(), self.n());
        let (fewest, most) = (n / 2 / max, n / 2 / min + 1);
        let built = Interval { min: fewest, max: most }
            .within(self.possible.min.saturating_sub(most), self.possible.max - fewest);
        let columns = if self.counts_blocks() { built.iter().count().max(1) } else { 1 };
        let joining = (n - depth).min(n - self.possible.min) as u64;
        let bits = joining * u64::from(self.possible.max.ilog2() + 1) * 2 / 3;
        Shape { rows: (n - depth) as u64 + 1, columns: columns as u64, bits }
    }

    fn fill(&self, depth: usize, _keep: Keep<'_>) -> Count {
        if depth == 0 {
            check_work(self.table_work(), self.argument());
        }
        exactly(|max_bits| self.build_blocks(max_bits))
    }
}
