//! What can be had of integer partitions without their table.

use super::PartitionOrder;
use super::series::Series;
use crate::counted::tree::CountedTree;
use crate::families::partition_rules::PartitionLimits;
use crate::numbers::table::{Tabled, check_memory, check_work};
use crate::numbers::{Count, dice::Dice};
use crate::sizes::Interval;
use alloc::vec::Vec;

/// The partitions under a node, as those of a [`Series`].
pub enum Reduction {
    /// The number of parts is free.
    Same(Series),
    /// The conjugates of what this many parts have above their least sum.
    Spare(Series, usize),
    /// The conjugates of those of the first series that the second lacks.
    Conjugates(Series, Series),
}

impl Reduction {
    pub fn series(&self) -> Series {
        let (Self::Same(series) | Self::Spare(series, _) | Self::Conjugates(series, _)) = self;
        *series
    }

    pub fn work(&self) -> u64 {
        let excluded =
            if let Self::Conjugates(_, fewer) = self { fewer.shape().bytes() } else { 0 };
        self.series().shape().bytes() + excluded
    }

    pub fn total(&self) -> Count {
        check_memory(self.series().bytes(), "`n`");
        self.series().total() - &self.excluded()
    }

    fn excluded(&self) -> Count {
        if let Self::Conjugates(_, fewer) = self { fewer.total() } else { Count::ZERO }
    }
}

impl PartitionOrder {
    pub(crate) fn reduction(&self, depth: usize) -> Option<Reduction> {
        let PartitionLimits { sizes, gap, .. } = self.rules;
        let (rest, least) = (self.rest(depth), self.least(depth));
        let most = self.rules.most_parts(rest, least, rest);
        let parts = self.rules.parts.after(depth).within(1, most);
        let up_to = |sum, max| Series::new(sum, Interval { min: 1, max }, false);
        if parts.is_empty() {
            None
        } else if parts == (Interval { min: 1, max: most }) {
            Some(Reduction::Same(Series::new(rest, sizes.within(least, rest), gap == 1)))
        } else if sizes.max < rest {
            None
        } else if parts.min == parts.max {
            Some(Reduction::Spare(up_to(self.spare(rest, least, parts.max), parts.max), parts.max))
        } else {
            let (all, fewer) = (up_to(rest, parts.max), up_to(rest, parts.min - 1));
            (least == 1 && gap == 0).then_some(Reduction::Conjugates(all, fewer))
        }
    }

    /// A sample by way of a series, if that is far less work than the table.
    pub(super) fn sample_by_series(&self, dice: &mut impl Dice) -> Option<Vec<usize>> {
        let Some(reduction) = self.reduction(0) else { return self.sample_by_boxes(dice) };
        let (series, parts) =
            (Some(reduction.series()).filter(|series| series.can_sample())?, self.rules.parts);
        if self.tables()?.is_better_than(4 * reduction.work()) {
            return None;
        }
        let counts = self.cache.row(|| {
            check_memory(series.bytes() + series.shape().row_bytes(), self.argument());
            check_work(reduction.work(), self.argument());
            let (excluded, counts) = (reduction.excluded(), series.counts());
            // None are kept if too few draws would be solutions.
            let is_likely =
                counts.last().is_some_and(|all| (all.clone() - &excluded).times(1000) > *all);
            if is_likely { counts } else { Vec::new() }
        });
        let mut draws =
            core::iter::from_fn(|| (!counts.is_empty()).then(|| series.sample(counts, dice)));
        match reduction {
            Reduction::Same(_) => draws.next(),
            Reduction::Spare(_, len) => Some(self.above_least(conjugate(&draws.next()?, len))),
            Reduction::Conjugates(..) => {
                let drawn = draws.find(|drawn| drawn.last() >= Some(&parts.min))?;
                Some(conjugate(&drawn, *drawn.last()?).collect())
            }
        }
    }

    /// The partition whose parts have these rising amounts above their least.
    pub(super) fn above_least(&self, spares: impl Iterator<Item = usize>) -> Vec<usize> {
        let PartitionLimits { sizes, gap, .. } = self.rules;
        spares.enumerate().map(|(place, spare)| sizes.min + gap * place + spare).collect()
    }

    /// The partitions of `rest` into `parts` parts, three at most, of `least` or more: a coefficient
    /// of a Gaussian binomial, whose numerator it multiplies out.
    pub(crate) fn ways_in_few(&self, parts: usize, rest: usize, least: usize) -> Count {
        let (spare, width) = (self.spare(rest, least, parts), self.width(least, parts));
        let terms = (0..1u32 << parts).filter_map(|factors| {
            let taken = (0..parts).filter(|factor| factors >> factor & 1 == 1);
            let sum = spare.checked_sub(taken.map(|factor| width + factor + 1).sum())? as i64;
            let ways = [i64::from(sum == 0), 1, sum / 2 + 1, ((sum + 3).pow(2) + 6) / 12][parts];
            Some(if factors.count_ones() % 2 == 0 { ways } else { -ways })
        });
        terms.sum::<i64>().unsigned_abs().into()
    }
}

/// How many of the rising `parts` are at least each size, from `len` down.
pub fn conjugate(parts: &[usize], len: usize) -> impl Iterator<Item = usize> {
    (1..=len).rev().map(|size| parts.len() - parts.partition_point(|&part| part < size))
}
