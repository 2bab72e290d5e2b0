//! Partitions that are limited in both the number of parts and their sizes, counted and sampled without a table.

use super::PartitionOrder;
use super::series::{Series, sweep};
use super::shortcuts::conjugate;
use crate::counted::tree::CountedTree;
use crate::limits::MAX_TABLE_WORK;
use crate::numbers::table::{Shape, check_memory};
use crate::numbers::{Count, dice::Dice};
use crate::sizes::Interval;
use alloc::{vec, vec::Vec};
use core::iter;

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

    /// The diagrams that fit the short side alone.
    fn series(self) -> Series {
        let Self { sum, width, .. } = self.upright();
        Series::new(sum, Interval { min: 1, max: width }, false)
    }

    /// The rows of a diagram, rising. It draws from the series until the long side fits too.
    fn sample(self, dice: &mut impl Dice) -> Vec<usize> {
        let (series, counts) = (self.series(), self.series().counts());
        let mut draws = iter::repeat_with(|| series.sample(&counts, dice));
        let lines = draws.find(|lines| lines.len() <= self.upright().parts).unwrap_or_default();
        let rows: Vec<usize> = match self.parts <= self.width {
            true => conjugate(&lines, self.parts).collect(),
            false => iter::repeat_n(0, self.parts - lines.len()).chain(lines).collect(),
        };
        if self.upright().sum < self.sum {
            rows.iter().rev().map(|row| self.width - row).collect()
        } else {
            rows
        }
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

    /// A sample from one of the boxes, if enough draws fit them, and that is far less work than the table.
    pub(super) fn sample_by_boxes(&self, dice: &mut impl Dice) -> Option<Vec<usize>> {
        let work = self.boxes(0).map(|boxed| boxed.shape().bytes()).fold(0, u64::saturating_add);
        if !(1..=MAX_TABLE_WORK / 4).contains(&work) || self.tables()?.is_better_than(4 * work) {
            return None;
        }
        let totals = self.cache.row(|| {
            let totals = Vec::from_iter(self.boxes(0).map(Boxed::total));
            let drawn: Count = self.boxes(0).map(|boxed| boxed.series().total()).sum();
            let tries = MAX_TABLE_WORK / work * totals.len() as u64;
            let is_likely = drawn <= totals.iter().cloned().sum::<Count>().product(&tries.into());
            if is_likely { totals } else { Vec::new() }
        });
        let total = Some(totals.iter().cloned().sum()).filter(|total: &Count| !total.is_zero())?;
        let boxed = self.boxes(0).nth(dice.weighted(&total, 0.., |index| totals[index].clone()))?;
        Some(self.above_least(boxed.sample(dice).into_iter()))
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

#[cfg(test)]
#[test]
fn samples_are_uniform() {
    use crate::{Partitions, numbers::dice::tests::assert_uniform};

    for (n, parts, max) in [(14, 4, 7), (20, 4, 7), (13, 6, 4), (18, 6, 4), (12, 3, 4)] {
        let family = Partitions::new(n).parts(parts).part_sizes(..=max);
        let order = family.0.order.0.clone();
        let boxed = order.boxes(0).next().unwrap();
        assert_uniform(family, |dice| order.above_least(boxed.sample(dice).into_iter()));
    }
}
