//! What can be had of integer partitions without their table.

use super::PartitionOrder;
use super::boxes::Boxed;
use super::rules::PartitionLimits;
use super::series::Series;
use crate::numbers::Count;
use crate::numbers::table::check_memory;
use crate::sizes::Interval;

/// The partitions under a node are as many as those of one term, less those of another.
pub struct Reduction {
    all: Term,
    excluded: Option<Term>,
}

#[derive(Clone, Copy)]
enum Term {
    Series(Series),
    Boxed(Boxed),
}

impl Term {
    fn work(self) -> u64 {
        match self {
            Self::Series(series) => series.shape().bytes(),
            Self::Boxed(boxed) => boxed.shape().bytes(),
        }
    }

    fn total(self) -> Count {
        match self {
            Self::Series(series) => {
                check_memory(series.bytes(), "`n`");
                series.total()
            }
            Self::Boxed(boxed) => boxed.total(),
        }
    }
}

impl Reduction {
    fn work(&self) -> u64 {
        self.all.work() + self.excluded.map_or(0, Term::work)
    }

    pub fn total(&self) -> Count {
        self.all.total() - &self.excluded.map_or(Count::ZERO, Term::total)
    }
}

impl PartitionOrder {
    /// The node's reduction, unless its boxes are less work to count, and the work of the better way.
    pub(crate) fn best_shortcut(&self, depth: usize) -> (Option<Reduction>, u64) {
        let reduction = self.reduction(depth);
        let to_beat = reduction.as_ref().map_or(u64::MAX, Reduction::work);
        let by_boxes = self.boxes(depth).try_fold(0, |work: u64, boxed| {
            Some(work.saturating_add(boxed.shape().bytes())).filter(|&work| work < to_beat)
        });
        by_boxes.map_or((reduction, to_beat), |work| (None, work))
    }

    fn reduction(&self, depth: usize) -> Option<Reduction> {
        let PartitionLimits { sizes, gap, .. } = self.rules;
        let (rest, least) = (self.rest(depth), self.least(depth));
        let most = self.rules.most_parts(rest, least, rest);
        let parts = self.rules.parts.after(depth).within(1, most);
        let up_to = |sum, max| Term::Series(Series::new(sum, Interval { min: 1, max }, false));
        if parts.is_empty() {
            None
        } else if parts == (Interval { min: 1, max: most }) {
            let all = Term::Series(Series::new(rest, sizes.within(least, rest), gap == 1));
            Some(Reduction { all, excluded: None })
        } else if sizes.max < rest {
            // A box with empty rows holds the partitions of up to so many parts.
            let boxed = |parts| self.box_of(parts, rest, 0).map(Term::Boxed);
            let (all, excluded) = (boxed(parts.max)?, boxed(parts.min - 1));
            (least == 1 && gap == 0).then_some(Reduction { all, excluded })
        } else if parts.min == parts.max {
            // The conjugates of what the parts have above their least sum.
            let all = up_to(self.spare(rest, least, parts.max), parts.max);
            Some(Reduction { all, excluded: None })
        } else {
            // The conjugates, whose largest part is the number of parts.
            let (all, fewer) = (up_to(rest, parts.max), up_to(rest, parts.min - 1));
            (least == 1 && gap == 0).then_some(Reduction { all, excluded: Some(fewer) })
        }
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
