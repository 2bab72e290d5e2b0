//! Which sums the values can make, so that a walk meets no dead ends.

use crate::families::prelude::*;
use crate::numbers::table::check_memory;

/// What is asked of a partition.
#[derive(Clone)]
pub struct Change {
    pub n: usize,
    /// Ascending.
    pub values: Vec<usize>,
    /// The number of parts, up to `most_parts`.
    pub parts: Interval,
    /// How far the index of each part must be above the one before: 1 if they are distinct, else 0.
    pub gap: usize,
}

impl Change {
    pub fn most_parts(&self) -> usize {
        if self.gap == 0 {
            return self.values.first().map_or(0, |least| self.n / least);
        }
        let sums = self
            .values
            .iter()
            .scan(self.n, |rest, &value| rest.checked_sub(value).map(|left| *rest = left));
        sums.count()
    }

    /// The depth from which all nodes are alike but for their sums, if more parts can never be too many.
    pub fn free_depth(&self) -> Option<usize> {
        (self.parts.max == self.most_parts()).then_some(self.parts.min)
    }
}

/// For each depth and sum still to make, one more than the greatest index that the next part can have.
/// It is 0 if the partition cannot be finished, and `FINISHED` if it is.
pub struct Reach {
    cells: Vec<u32>,
    width: usize,
    /// The depths that have a row. The last stands for all that are deeper.
    rows: Interval,
}

const FINISHED: u32 = u32::MAX;

impl Reach {
    pub fn new(change: &Change) -> Self {
        let Change { n, ref values, parts, gap } = *change;
        let last = change.free_depth().unwrap_or(parts.max);
        // The root has only one sum, and asks its children.
        let (rows, width) = (Interval { min: last.min(1), max: last }, n + 1);
        check_memory(4 * width as u64 * (last + 1 - rows.min) as u64, "`n`");
        let mut reach = Self { cells: vec![0; width * (last + 1 - rows.min)], width, rows };
        for depth in rows.iter().rev() {
            let (start, allowed) = (reach.start(depth), parts.after(depth));
            reach.cells[start] = if allowed.contains(0) { FINISHED } else { 0 };
            // How many values are at most the sum, and how many leave enough for the later parts.
            let (mut fitting, mut small) = (0, 0);
            for rest in (1..=n).take_while(|_| allowed.max > 0) {
                fitting += usize::from(values.get(fitting).is_some_and(|&value| value <= rest));
                let share = rest / allowed.min.max(2);
                small += usize::from(values.get(small).is_some_and(|&value| value <= share));
                let candidates =
                    (0..if allowed.max > 1 { small } else { 0 }).chain(fitting.checked_sub(1));
                let mut children = candidates
                    .rev()
                    .filter(|&index| index + gap < reach.bound(depth + 1, rest - values[index]));
                reach.cells[start + rest] = children.next().map_or(0, |index| index as u32 + 1);
            }
        }
        reach
    }

    #[inline]
    fn start(&self, depth: usize) -> usize {
        (depth.min(self.rows.max) - self.rows.min) * self.width
    }

    /// The children of a node below the root, with `rest` to make, have indices under this.
    #[inline]
    pub fn bound(&self, depth: usize, rest: usize) -> usize {
        self.cells[self.start(depth) + rest] as usize
    }
}
