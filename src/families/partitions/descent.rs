//! Ranks partitions by their boxes, with a row of counts for each in place of a table.
//!
//! Near the front of a family the last parts are almost as large as they may be. Their table is then vast,
//! but their boxes are few and have few empty cells.

use super::PartitionOrder;
use super::boxes::Boxed;
use crate::families::prelude::*;
use crate::limits::{MAX_TABLE_BYTES, MAX_TABLE_WORK};

impl PartitionOrder {
    pub(super) fn descend_by_boxes(&mut self, aim: &mut Aim<'_>) {
        let boxes = self.box_for_each_number(self.depth());
        let mut rows = Vec::from_iter(boxes.map(|boxed| (boxed, boxed.counts())));
        while let Some(first) = self.child_from(0) {
            let bound = self.rest.min(self.rules.sizes.max) + 1;
            self.push(aim.choose(self.depth(), first, bound, |least| {
                self.narrowed(&rows, 0, least).filter_map(|(_, mut counts)| counts.pop()).sum()
            }));
            rows = self.narrowed(&rows, 1, self.least(self.depth())).collect();
        }
    }

    /// The work of that from the node at `depth`, unless it is over the limits.
    pub(crate) fn box_descent_work(&self, depth: usize) -> Option<u64> {
        let totals = self.box_for_each_number(depth).try_fold((0, 0), |(work, bytes), boxed| {
            let row = boxed.shape().row_bytes();
            let work =
                row.saturating_mul(passes(boxed)).saturating_add(work + 256 * boxed.parts as u64);
            (work <= MAX_TABLE_WORK).then_some((work, bytes + 2 * row))
        });
        totals.and_then(|(work, bytes)| (bytes <= MAX_TABLE_BYTES).then_some(work))
    }

    fn box_for_each_number(&self, depth: usize) -> impl Iterator<Item = Boxed> {
        let (rest, least) = (self.rest(depth), self.least(depth));
        self.numbers_of_parts(depth).filter_map(move |parts| self.box_of(parts, rest, least))
    }

    /// What is left of some boxes and their counts, with so many parts `taken` and the others `least` or more.
    fn narrowed(
        &self,
        rows: &[(Boxed, Vec<Count>)],
        taken: usize,
        least: usize,
    ) -> impl Iterator<Item = (Boxed, Vec<Count>)> {
        rows.iter().filter_map(move |(outer, counts)| {
            let boxed = self.box_of(outer.parts.checked_sub(taken)?, self.rest, least)?;
            Some((boxed, boxed.counts_within(*outer, counts)))
        })
    }
}

/// About how often a descent goes over all the counts of a box. Each probe for a part narrows the box, or
/// counts it afresh if that is quicker.
fn passes(boxed: Boxed) -> u64 {
    let upright = boxed.upright();
    let levels =
        if upright.sum < boxed.sum { boxed.parts.min(upright.sum) } else { boxed.parts } as u64;
    let probes = u64::from((boxed.width / boxed.parts.max(1) + 2).ilog2());
    let narrowings = (boxed.width.min(upright.sum) as u64).min(levels * upright.width as u64);
    2 * probes * (levels + narrowings) + 1
}

#[cfg(test)]
#[test]
fn ranks_agree_with_the_listing() {
    use crate::Partitions;

    let numbers = [0..=5, 4..=4, 3..=9, 0..=30];
    for (n, parts, min, max) in itertools::iproduct!([1, 9, 16, 23], numbers, 1..3, [2, 5, 8, 20]) {
        let family = Partitions::new(n).parts(parts).part_sizes(min..=max);
        for family in [family.clone(), family.distinct()] {
            let root = family.0.order.0.clone();
            for (rank, parts) in family.enumerate() {
                let (mut found, mut aim) = (root.clone(), Aim::along(&parts));
                found.descend_by_boxes(&mut Aim::at_rank(rank.into()));
                root.clone().descend_by_boxes(&mut aim);
                assert_eq!((found.path(), &aim.rank), (&parts[..], &rank.into()));
            }
        }
    }
}
