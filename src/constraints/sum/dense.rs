//! Tables with a cell for each sum, for values that span a modest range.

use super::amounts::{Amounts, Sums, Tail};
use crate::sizes::Interval;
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// Where the cells of each `left` lie, for the first so many stages.
pub(super) struct Layout {
    pub windows: Vec<Sums>,
    pub stages: usize,
    /// Whether those are all the stages.
    pub is_complete: bool,
    /// How many cells the stages go through.
    pub work: u128,
}

/// Adds the cells of the table `source` from `start` on to some cells of a stage's own.
pub(super) struct Shift {
    pub source: usize,
    pub start: usize,
    pub cells: Range<usize>,
}

impl Layout {
    /// As many stages as need no more than `most_cells`, and go through no more than `most_work`.
    pub fn new(amounts: &Amounts, lens: Interval, most_cells: u128, most_work: u128) -> Self {
        let mut windows = vec![Sums { min: 1, max: 0 }; amounts.lefts(lens).len()];
        windows[0] = Sums::default();
        let (mut layout, mut cells) = (Self { windows, stages: 0, is_complete: false, work: 0 }, 1);
        for tail in amounts.stages(lens) {
            let (active, old) =
                (amounts.bounds(tail).and(amounts.wanted(tail, lens)), layout.windows[tail.left]);
            let new = match (old.is_empty(), active.is_empty()) {
                (_, true) => old,
                (true, _) => active,
                _ => Sums { min: old.min.min(active.min), max: old.max.max(active.max) },
            };
            cells += new.len() - old.len();
            // A stage costs something even if it has no cells.
            let work = layout.work + (active.len() + 256) * amounts.takes(tail).count() as u128;
            if cells > most_cells || work > most_work {
                return layout;
            }
            (layout.windows[tail.left], layout.work) = (new, work);
            layout.stages += 1;
        }
        Self { is_complete: true, ..layout }
    }

    /// The cells of the table for `left` that hold these sums.
    #[inline]
    pub fn cells(&self, left: usize, sums: Sums) -> Range<usize> {
        let window = self.windows[left];
        let sums = sums.and(window).less(window.min);
        if sums.is_empty() { 0..0 } else { sums.min as usize..sums.max as usize + 1 }
    }

    /// What a stage adds to its table.
    pub fn shifts(
        &self,
        amounts: &Amounts,
        lens: Interval,
        stage: Tail,
    ) -> impl Iterator<Item = Shift> {
        amounts.takes(stage).filter_map(move |(copies, source)| {
            let amount = i128::from(amounts.values[stage.from]) * copies as i128;
            let held = self.windows[source.left].and(amounts.bounds(source)).less(-amount);
            let sums = held.and(amounts.wanted(stage, lens)).and(self.windows[stage.left]);
            let start = self.cells(source.left, sums.less(amount)).start;
            (!sums.is_empty()).then(|| Shift {
                source: source.left,
                start,
                cells: self.cells(stage.left, sums),
            })
        })
    }
}

/// Goes through `0..len` in blocks, in the direction that lets a table be added to itself in place.
pub(super) fn blocks(
    len: usize,
    block: usize,
    is_upwards: bool,
) -> impl Iterator<Item = Range<usize>> {
    let count = len.div_ceil(block);
    (0..count).map(move |index| {
        let start = block * if is_upwards { count - 1 - index } else { index };
        start..len.min(start + block)
    })
}
