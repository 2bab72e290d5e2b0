//! Partitions as diagrams in boxes, which needs no table however their parts are limited.

use super::PartitionOrder;
use super::series::sweep;
use crate::families::prelude::*;
use crate::numbers::table::check_memory;
use core::ops::RangeInclusive;

/// The partitions of `sum` whose diagrams fit in a box: a coefficient of a Gaussian binomial.
#[derive(Clone, Copy)]
pub struct Boxed {
    pub sum: usize,
    pub parts: usize,
    pub width: usize,
}

impl Boxed {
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
        self.counts().pop().unwrap_or_default()
    }

    /// How many diagrams have each number of cells, up to that of the upright box.
    pub fn counts(self) -> Vec<Count> {
        check_memory(self.shape().row_bytes(), "`n`");
        let Self { sum, parts, width } = self.upright();
        let mut counts = vec![Count::ZERO; sum + 1];
        counts[0] = Count::ONE;
        for side in 1..=width {
            scale(&mut counts, parts + side, side);
        }
        counts
    }

    /// The same, from the `counts` of a box that holds this one, and has no fewer cells either full or empty.
    pub fn counts_within(self, outer: Self, counts: &[Count]) -> Vec<Count> {
        let upright = self.upright();
        if (outer.parts - self.parts) + (outer.width - self.width) > upright.width {
            return self.counts();
        }
        let mut counts = counts[..=upright.sum].to_vec();
        let lower = (self.parts + 1..=outer.parts).rev().map(|parts| (parts, outer.width));
        let narrower = (self.width + 1..=outer.width).rev().map(|width| (width, self.parts));
        for (side, other) in lower.chain(narrower) {
            scale(&mut counts, side, side + other);
        }
        counts
    }
}

/// Multiplies a polynomial in q by 1 - q to the power `above`, over 1 - q to the power `below`.
fn scale(counts: &mut [Count], above: usize, below: usize) {
    sweep(counts, below, true, |count, earlier| *count += earlier);
    sweep(counts, above, false, |count, earlier| *count -= earlier);
}

impl PartitionOrder {
    /// Boxes that hold the ways to finish the node at `depth`. If parts may be as few and as small as they
    /// like, one holds them all, whole.
    pub(crate) fn boxes(&self, depth: usize) -> impl Iterator<Item = Boxed> {
        let (rest, least, numbers) =
            (self.rest(depth), self.least(depth), self.numbers_of_parts(depth));
        let may_be_few = self.rules.parts.after(depth).min <= self.fewest_parts(rest);
        let is_whole = least == 1 && self.rules.gap == 0 && may_be_few;
        let (numbers, least) =
            if is_whole { (*numbers.end()..=*numbers.end(), 0) } else { (numbers, least) };
        numbers.filter_map(move |parts| self.box_of(parts, rest, least))
    }

    /// How many parts can follow the path's first `depth`.
    pub(super) fn numbers_of_parts(&self, depth: usize) -> RangeInclusive<usize> {
        let (rest, allowed) = (self.rest(depth), self.rules.parts.after(depth));
        let fewest = allowed.min.max(self.fewest_parts(rest));
        fewest..=self.rules.most_parts(rest, self.least(depth), allowed.max)
    }

    fn fewest_parts(&self, rest: usize) -> usize {
        rest.div_ceil(self.rules.sizes.max.max(1))
    }

    /// What so many `parts` have above their `least`, if they can add up to `rest`.
    pub(super) fn box_of(&self, parts: usize, rest: usize, least: usize) -> Option<Boxed> {
        let sums = self.rules.min_sum(parts, least)..=self.rules.max_sum(parts);
        let (sum, width) = (self.spare(rest, least, parts), self.width(least, parts));
        sums.contains(&(rest as u64)).then_some(Boxed { sum, parts, width })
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
