//! Partitions as diagrams in boxes, which needs no table however their parts are limited.

use super::PartitionOrder;
use super::series::sweep;
use crate::families::partition_rules::PartitionLimits;
use crate::numbers::Count;
use crate::numbers::table::{Shape, check_memory};
use alloc::{vec, vec::Vec};
use core::iter::repeat_n;

/// The partitions of `sum` whose diagrams fit in a box: a coefficient of a Gaussian binomial.
#[derive(Clone, Copy)]
pub struct Boxed {
    pub sum: usize,
    pub parts: usize,
    pub width: usize,
}

impl Boxed {
    /// `None` if the box is too small.
    fn new(sum: usize, parts: usize, width: usize) -> Option<Self> {
        (sum as u64 <= parts as u64 * width as u64).then_some(Self { sum, parts, width })
    }

    /// A box with as many diagrams, which is at most half full, no wider than tall, and no taller than
    /// they can be. It has their empty cells if those are fewer, and is turned if need be.
    pub fn upright(self) -> Self {
        let Self { sum, parts, width } = self;
        let sum = (parts as u64 * width as u64 - sum as u64).min(sum as u64) as usize;
        Self { sum, parts: parts.max(width).min(sum), width: parts.min(width).min(sum) }
    }

    /// The counts, with a row for each pass that `total` makes over them.
    pub fn shape(self) -> Shape {
        let upright = self.upright();
        let (sum, side) = (upright.sum as u64, upright.width as u64);
        let bits = (side * u64::from((sum + 1).ilog2())).min(3 * sum.isqrt());
        Shape { rows: 2 * side + 1, columns: sum + 1, bits }
    }

    pub fn total(self) -> Count {
        check_memory(self.shape().row_bytes(), "`n`");
        let Self { sum, parts, width } = self.upright();
        let mut counts = vec![Count::ZERO; sum + 1];
        counts[0] = Count::ONE;
        for side in 1..=width {
            sweep(&mut counts, side, true, |count, earlier| *count += earlier);
            sweep(&mut counts, parts + side, false, |count, earlier| *count -= earlier);
        }
        counts.swap_remove(sum)
    }

    /// All the rows of the diagram that has these `lines` in the upright box. Both rise.
    fn rows(self, lines: &[usize]) -> Vec<usize> {
        let at_least = |len| lines.len() - lines.partition_point(|&line| line < len);
        let rows: Vec<usize> = match self.parts < self.width {
            true => (1..=self.parts).rev().map(at_least).collect(),
            false => repeat_n(0, self.parts - lines.len()).chain(lines.iter().copied()).collect(),
        };
        let is_complement = self.upright().sum < self.sum;
        if is_complement { rows.iter().rev().map(|row| self.width - row).collect() } else { rows }
    }
}

impl PartitionOrder {
    /// For each number of parts that can follow the path's first `depth`, what they have above their least.
    /// If parts may be as few and as small as they like, one box holds them all, whole.
    pub(crate) fn boxes(&self, depth: usize) -> impl Iterator<Item = Boxed> {
        let PartitionLimits { parts, sizes, gap, .. } = self.rules;
        let (rest, least, allowed) = (self.rest(depth), self.least(depth), parts.after(depth));
        let (needed, most) =
            (rest.div_ceil(sizes.max.max(1)), self.rules.most_parts(rest, least, allowed.max));
        let is_whole = least == 1 && gap == 0 && allowed.min <= needed;
        let fewest = if is_whole { most } else { allowed.min.max(needed) };
        let least = if is_whole { 0 } else { least };
        (fewest..=most).filter_map(move |parts| {
            Boxed::new(self.spare(rest, least, parts), parts, self.width(least, parts))
        })
    }

    /// The partition that has these rising `lines` in the upright form of one of the root's boxes.
    pub(super) fn unbox(&self, boxed: Boxed, lines: &[usize]) -> Vec<usize> {
        let PartitionLimits { n, sizes, gap, .. } = self.rules;
        let rows = boxed.rows(lines).into_iter();
        if boxed.sum == n {
            rows.filter(|&row| row > 0).collect()
        } else {
            rows.enumerate().map(|(place, row)| sizes.min + gap * place + row).collect()
        }
    }
}

#[cfg(test)]
#[test]
fn boxes_agree_with_the_listing() {
    use crate::Partitions;

    for (n, parts, min, max) in itertools::iproduct!(0..16, [0..=4, 3..=3, 2..=9], 1..3, 1..8) {
        let family = Partitions::new(n).parts(parts).part_sizes(min..=max);
        for family in [family.clone(), family.distinct()] {
            let total: Count = family.0.order.0.boxes(0).map(Boxed::total).sum();
            assert_eq!(total, family.fold(0usize, |len, _| len + 1).into());
        }
    }
}
