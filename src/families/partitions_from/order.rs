//! The tree of the partitions into given parts, and its count table.

use super::reach::{Change, Reach};
use crate::families::prelude::*;
use alloc::boxed::Box;
use alloc::sync::Arc;
use once_cell::race::OnceBox;

/// The path lists indices of values.
#[derive(Clone)]
pub struct PartitionFromOrder {
    pub(super) change: Change,
    /// Built on first use, since a later builder may make it far smaller.
    reach: Arc<OnceBox<Reach>>,
    /// What the parts still to come must add up to.
    rest: usize,
    path: Vec<usize>,
    cache: Cache,
}

impl PartitionFromOrder {
    pub(super) fn new(change: Change) -> Self {
        let (rest, path) = (change.n, short_path(change.parts.max));
        Self { change, reach: Arc::default(), rest, path, cache: Cache::default() }
    }

    #[inline]
    fn reach(&self) -> &Reach {
        self.reach.get_or_init(|| Box::new(Reach::new(&self.change)))
    }

    #[inline]
    fn least(&self, depth: usize) -> usize {
        self.path[..depth].last().map_or(0, |last| last + self.change.gap)
    }

    fn rest(&self, depth: usize) -> usize {
        self.rest + self.path[depth..].iter().map(|&index| self.change.values[index]).sum::<usize>()
    }

    /// Those of these indices that can come next, at a node with `rest` to make.
    #[inline]
    fn children(
        &self,
        depth: usize,
        rest: usize,
        among: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = usize> {
        let Change { ref values, parts, gap, .. } = self.change;
        let bound = match depth {
            _ if rest == 0 || parts.is_empty() || depth == parts.max => 0,
            0 => values.len(),
            _ => self.reach().bound(depth, rest),
        };
        // A last part has no choice.
        let least = if depth > 0 && depth + 1 == parts.max { bound.saturating_sub(1) } else { 0 };
        (among.start.max(least)..among.end.min(bound))
            .filter(move |&index| index + gap < self.reach().bound(depth + 1, rest - values[index]))
    }

    /// Whether each child of a node at `depth` leads to just one partition, so that no table is needed.
    fn is_shallow(&self, depth: usize) -> bool {
        self.change.parts.max <= depth + 2
    }

    /// How many rows each value has in the table of a node: one for each number of parts that matters.
    fn layers(&self, depth: usize) -> usize {
        self.change.free_depth().unwrap_or(self.change.parts.max).saturating_sub(depth) + 1
    }
}

impl Tree for PartitionFromOrder {
    #[inline]
    fn path(&self) -> &[usize] {
        &self.path
    }

    fn bound(&self, _depth: usize) -> usize {
        self.change.values.len()
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        self.children(self.depth(), self.rest, from.max(self.least(self.depth()))..usize::MAX)
            .next()
    }

    #[inline]
    fn push(&mut self, index: usize) {
        self.rest -= self.change.values[index];
        self.path.push(index);
    }

    #[inline]
    fn pop(&mut self) -> usize {
        let index = pop_digit(&mut self.path);
        self.rest += self.change.values[index];
        index
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.rest == 0 && self.change.parts.contains(self.depth())
    }
}

impl CountedTree for PartitionFromOrder {
    const IS_GREEDY: bool = true;

    #[inline]
    fn longest(&self) -> usize {
        self.change.parts.max
    }

    #[inline]
    fn child_below(&self, below: usize) -> Option<usize> {
        self.children(self.depth(), self.rest, self.least(self.depth())..below).next_back()
    }

    fn size_at(&self, depth: usize, _max_bits: u64) -> Option<Count> {
        Some(match self.rest(depth) {
            0 => usize::from(self.change.parts.contains(depth)).into(),
            rest if self.is_shallow(depth) => {
                self.children(depth, rest, self.least(depth)..usize::MAX).count().into()
            }
            _ => self.tabled_size(depth),
        })
    }

    fn descend(&mut self, aim: &mut Aim<'_>) {
        let table = (!self.is_shallow(self.depth())).then(|| self.table(self.depth()));
        let (layers, end) = (self.layers(0), self.change.values.len());
        while let Some(mut index) = self.child_from(0) {
            let depth = self.depth();
            if let Some(table) = &table {
                let row = |index| table.row(index * layers + self.layers(depth) - 1);
                index = aim.choose(depth, index, end, |index| row(index).get(self.rest).clone());
            } else {
                let mut children = self.children(depth, self.rest, index..end);
                index = children
                    .find(|child| !aim.passes(depth, child + 1, &Count::ONE))
                    .unwrap_or(index);
            }
            self.push(index);
        }
    }

    fn describe(&self) -> String {
        let Change { n, ref values, parts, gap } = self.change;
        let (distinct, values) =
            (if gap == 1 { "distinct_" } else { "" }, digest(values.iter().copied()));
        format!("{distinct}partitions({n}, parts {parts}, from {values:08x})")
    }

    #[inline]
    fn tables(&self) -> Option<&dyn Tabled> {
        Some(self)
    }

    /// Raises the last part that is below its bound, and goes on with the least parts that reach.
    #[inline(always)]
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        let Some(reach) = self.reach.get().filter(|_| !BACK) else {
            return plain_step::<BACK>(self, pen);
        };
        let (values, gap, path, mut rest) =
            (&self.change.values[..], self.change.gap, &mut self.path, 0);
        let Some(first) = (1..path.len()).rfind(|&place| {
            rest += values[path[place]];
            path[place] + 1 < reach.bound(place, rest)
        }) else {
            return plain_step::<BACK>(self, pen);
        };
        let mut index = path[first] + 1;
        path.truncate(first);
        while 2 * values[index] <= rest {
            if index + gap < reach.bound(path.len() + 1, rest - values[index]) {
                path.push(index);
                (rest, index) = (rest - values[index], index + gap);
            } else {
                index += 1;
            }
        }
        path.push(reach.bound(path.len(), rest) - 1);
        pen.set_from(first, path);
        true
    }
}

/// Each value has a row for each layer, the deepest first: the ways to make each sum from it and the greater ones.
impl Tabled for PartitionFromOrder {
    fn cache(&self) -> &Cache {
        &self.cache
    }

    fn shape(&self, depth: usize) -> Shape {
        let rest = self.rest(depth) as u64;
        let values = self.change.values.partition_point(|&value| value as u64 <= rest);
        let values = values.saturating_sub(self.least(depth)) as u64;
        let bits = (2 * rest.isqrt()).min(values * u64::from((rest + 1).ilog2()) / 2);
        Shape { rows: values + 1, columns: self.layers(depth) as u64 * (rest + 1), bits }
    }

    fn fill(&self, depth: usize, keep: Keep<'_>) -> Count {
        let Change { ref values, parts, gap, .. } = self.change;
        let (width, layers, stride) = (self.rest(depth) + 1, self.layers(depth), self.layers(0));
        let is_free = self.change.free_depth().is_some();
        let mut cells = vec![Count::ZERO; layers * width];
        for layer in 0..layers {
            cells[layer * width] = usize::from(parts.contains(depth + layers - 1 - layer)).into();
        }
        for index in (self.least(depth)..values.partition_point(|&value| value < width)).rev() {
            let value = values[index];
            // One more part leads to the next layer down, or stays in a free one.
            let mut add = |(layer, sum): (usize, usize)| {
                let (earlier, later) = cells.split_at_mut(layer * width + sum);
                later[0] += &earlier[layer.saturating_sub(1) * width + sum - value];
            };
            let targets = (usize::from(!is_free)..layers)
                .flat_map(|layer| (value..width).map(move |sum| (layer, sum)));
            // Going down uses the value once only.
            if gap == 0 {
                targets.for_each(&mut add)
            } else {
                targets.rev().for_each(&mut add)
            }
            for (layer, row) in cells.chunks(width).enumerate() {
                keep(index * stride + layer, value, &row[value..]);
            }
        }
        cells.pop().unwrap_or_default()
    }
}
