//! Partitions that are limited in both the number of parts and their sizes, counted without a table.

use super::PartitionOrder;
use super::series::sweep;
use crate::numbers::Count;
use crate::numbers::table::{Shape, check_memory};
use alloc::vec;

/// The partitions of `sum` whose diagrams fit in a box: a coefficient of a Gaussian binomial.
#[derive(Clone, Copy)]
pub struct Boxed {
    sum: usize,
    short_side: usize,
    long_side: usize,
}

impl Boxed {
    /// `None` if the box is too small. It counts the empty cells instead, if they are fewer.
    fn new(sum: usize, parts: usize, width: usize) -> Option<Self> {
        let empty = (parts as u64 * width as u64).checked_sub(sum as u64)?;
        let sum = empty.min(sum as u64) as usize;
        Some(Self { sum, short_side: parts.min(width).min(sum), long_side: parts.max(width) })
    }

    /// The counts, with a row for each pass that `total` makes over them.
    pub fn shape(self) -> Shape {
        let (sum, side) = (self.sum as u64, self.short_side as u64);
        let bits = (side * u64::from((sum + 1).ilog2())).min(3 * sum.isqrt());
        Shape { rows: 2 * side + 1, columns: sum + 1, bits }
    }

    pub fn total(self) -> Count {
        check_memory(self.shape().row_bytes(), "`n`");
        let mut counts = vec![Count::ZERO; self.sum + 1];
        counts[0] = Count::ONE;
        for side in 1..=self.short_side {
            sweep(&mut counts, side, true, |count, earlier| *count += earlier);
            sweep(&mut counts, self.long_side + side, false, |count, earlier| *count -= earlier);
        }
        counts.swap_remove(self.sum)
    }
}

impl PartitionOrder {
    /// For each number of parts that can follow the path's first `depth`, what they have above their least.
    pub(crate) fn boxes(&self, depth: usize) -> impl Iterator<Item = Boxed> {
        let (rest, least, allowed) =
            (self.rest(depth), self.least(depth), self.rules.parts.after(depth));
        let fewest = allowed.min.max(rest.div_ceil(self.rules.sizes.max.max(1)));
        (fewest..=self.rules.most_parts(rest, least, allowed.max)).filter_map(move |parts| {
            Boxed::new(self.spare(rest, least, parts), parts, self.width(least, parts))
        })
    }
}

#[cfg(test)]
#[test]
fn boxes_agree_with_the_listing() {
    use crate::Partitions;

    for (n, parts, min, max) in itertools::iproduct!(0..16, [0..=4, 3..=3, 2..=9], 1..3, 1..8) {
        let family = Partitions::new(n).parts(parts).part_sizes(min..=max);
        for family in [family.clone(), family.distinct()] {
            let boxes = family.0.order.0.boxes(0);
            let total = boxes.fold(Count::ZERO, |total, boxed| total + &boxed.total());
            assert_eq!(total, family.fold(0usize, |len, _| len + 1).into());
        }
    }
}
