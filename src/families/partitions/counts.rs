//! The count tables of integer partitions. There are two, as each is small where the other is not.
//!
//! **By number of parts**, when they are few or only their number is limited: row `j` counts the ways
//! to add an amount to the least sum of `j` parts. Parts that are too large are then taken out again.
//!
//! **By least part** otherwise: a row counts the partitions of each sum into parts of some size or
//! more. If the number of parts is limited too, each size has a row for each such number.

use super::PartitionOrder;
use super::rules::PartitionLimits;
use crate::families::prelude::*;
use crate::numbers::table::{Row, Table};

impl PartitionOrder {
    fn by_number_of_parts(&self) -> bool {
        let PartitionLimits { n, sizes, .. } = self.rules;
        let most_parts = self.most_parts(0, n, sizes.min) as u64;
        let sizes = (sizes.max + 1 - sizes.min) as u64;
        if self.limits_sizes() {
            // Taking parts out is slow, so it needs the other table to be far larger.
            most_parts.pow(2) <= sizes / 8
        } else {
            self.rules.limits_parts() || most_parts <= sizes / 8
        }
    }

    /// Whether each count that is read from the table is a long sum of products.
    pub(super) fn takes_out_large_parts(&self) -> bool {
        self.limits_sizes() && self.by_number_of_parts()
    }

    /// About how many steps those sums take in one descent.
    pub(super) fn taking_out_cost(&self) -> u64 {
        if self.tables().is_none() || !self.takes_out_large_parts() {
            return 0;
        }
        8 * (self.rules.n - self.rules.sizes.max) as u64 * self.numbers_of_parts(0).count() as u64
    }

    fn limits_sizes(&self) -> bool {
        self.rules.sizes.max < self.rules.n
    }

    /// The most parts that can follow the path's first `depth`.
    fn most_parts(&self, depth: usize, rest: usize, least: usize) -> usize {
        self.rules.most_parts(rest, least, self.rules.parts.after(depth).max)
    }

    /// How many rows each least part has.
    fn layers(&self) -> usize {
        if self.rules.limits_parts() {
            self.most_parts(0, self.rules.n, self.least(0)) + 1
        } else {
            1
        }
    }

    /// The ways to finish the node at `depth` with parts of `least` or more. Few parts need no table.
    pub(super) fn ways(&self, table: Option<&Table>, depth: usize, least: usize) -> Count {
        let rest = self.rest(depth);
        let numbers = self.rules.parts.after(depth).min..=self.most_parts(depth, rest, least);
        let Some(table) = table else {
            return numbers.map(|parts| self.ways_in_few(parts, rest, least)).sum();
        };
        if self.by_number_of_parts() {
            numbers.map(|parts| self.ways_in(parts, rest, least, |parts| table.row(parts))).sum()
        } else if self.rules.limits_parts() {
            let first_row = least * self.layers();
            numbers.fold(Count::ZERO, |sum, parts| sum + table.row(first_row + parts).get(rest))
        } else {
            table.row(least).get(rest).clone()
        }
    }

    /// The partitions of `rest` into `parts` parts of `least` or more, from the rows by number of
    /// parts. It includes and excludes those with so many parts too large, as the q-binomial theorem does.
    fn ways_in<'a>(
        &self,
        parts: usize,
        rest: usize,
        least: usize,
        row: impl Fn(usize) -> &'a Row,
    ) -> Count {
        let mut spare = self.spare(rest, least, parts);
        let mut sums = [row(parts).get(spare).clone(), Count::ZERO];
        let width = self.width(least, parts);
        for too_large in 1..=parts {
            let Some(left) = spare.checked_sub(width + too_large) else { break };
            spare = left;
            let (large, others) = (row(too_large), row(parts - too_large));
            for share in 0..=spare {
                sums[too_large % 2] += &large.get(share).clone().product(others.get(spare - share));
            }
        }
        let [included, excluded] = sums;
        included - &excluded
    }

    /// How much each of `parts` parts may have above its least.
    pub(super) fn width(&self, least: usize, parts: usize) -> usize {
        self.rules.sizes.max.saturating_sub(least + self.rules.gap * parts.saturating_sub(1))
    }

    /// What is left of `rest` after the least sum of `parts` parts.
    pub(super) fn spare(&self, rest: usize, least: usize, parts: usize) -> usize {
        (rest as u64).saturating_sub(self.rules.min_sum(parts, least)) as usize
    }

    fn fill_by_number_of_parts(&self, depth: usize, keep: Keep<'_>) -> Count {
        let (rest, least, allowed) =
            (self.rest(depth), self.least(depth), self.rules.parts.after(depth));
        let (mut rows, mut total) = (Vec::new(), Count::ZERO);
        let mut row = Row { start: 0, cells: vec![Count::ONE] };
        for parts in 0..=self.most_parts(depth, rest, least) {
            let spare = self.spare(rest, least, parts.max(allowed.min));
            row.cells.resize(spare + 1, Count::ZERO);
            if parts > 0 {
                (parts..=spare).for_each(|sum| add_earlier(&mut row.cells, sum, parts));
            }
            keep(parts, 0, &row.cells);
            if self.limits_sizes() {
                rows.push(row.clone());
            }
            if allowed.contains(parts) {
                total += &self.ways_in(parts, rest, least, |parts| rows.get(parts).unwrap_or(&row));
            }
        }
        total
    }

    fn fill_by_least_part(&self, depth: usize, keep: Keep<'_>) -> Count {
        let (rest, least, counts_parts) =
            (self.rest(depth), self.least(depth), self.rules.limits_parts());
        let (width, layers) = (rest + 1, self.node_layers(depth));
        let mut cells: Vec<Count> = vec![Count::ZERO; layers * width];
        cells[0] = Count::ONE;
        for size in (least..=self.rules.sizes.max.min(rest)).rev() {
            // One more part of this size leads here from this far back. Going down uses it once only.
            let back = size + usize::from(counts_parts) * width;
            let targets = (usize::from(counts_parts)..layers)
                .flat_map(|layer| layer * width + size..(layer + 1) * width);
            match self.rules.gap {
                0 => targets.for_each(|cell| add_earlier(&mut cells, cell, back)),
                _ => targets.rev().for_each(|cell| add_earlier(&mut cells, cell, back)),
            }
            for (layer, row) in cells.chunks(width).enumerate() {
                keep(size * self.layers() + layer, size, &row[size..]);
            }
        }
        let allowed = (0..layers)
            .filter(|&parts| !counts_parts || self.rules.parts.after(depth).contains(parts));
        allowed.fold(Count::ZERO, |total, parts| total + &cells[parts * width + rest])
    }

    fn node_layers(&self, depth: usize) -> usize {
        self.layers().min(self.most_parts(depth, self.rest(depth), self.least(depth)) + 1)
    }
}

#[inline]
fn add_earlier(cells: &mut [Count], cell: usize, back: usize) {
    let (earlier, later) = cells.split_at_mut(cell);
    later[0] += &earlier[cell - back];
}

impl Tabled for PartitionOrder {
    fn cache(&self) -> &Cache {
        &self.cache
    }

    fn argument(&self) -> &'static str {
        "`n`"
    }

    fn shortcut_work(&self, depth: usize) -> Option<u64> {
        Some(self.best_shortcut(depth).1)
    }

    fn shortcut(&self, depth: usize) -> Count {
        match self.best_shortcut(depth).0 {
            Some(reduction) => reduction.total(),
            None => self.boxes(depth).map(|boxed| boxed.total()).sum(),
        }
    }

    /// A whole table of a fair size is kept, which repays it over many ranks.
    fn descent_work(&self, depth: usize) -> Option<u64> {
        let is_kept = depth == 0 && self.is_better_than(u64::MAX);
        let work = (self.limits_sizes() && !is_kept).then(|| self.box_descent_work(depth))??;
        Some(work.saturating_add(self.best_shortcut(depth).1))
    }

    fn shape(&self, depth: usize) -> Shape {
        let (rest, least) = (self.rest(depth), self.least(depth));
        let most_parts = self.most_parts(depth, rest, least) as u64;
        let sizes = (self.rules.sizes.max.min(rest) + 1).saturating_sub(least) as u64;
        let spare = |parts| self.spare(rest, least, parts) as u64;
        let typical_spare =
            (spare(self.rules.parts.after(depth).min) + spare(most_parts as usize)).div_ceil(2);
        let (rest, layers) = (rest as u64, self.node_layers(depth) as u64);
        // p(n) has about 3.7 sqrt(n) bits; with few parts or few sizes, it is a polynomial.
        let bits = (2 * rest.isqrt()).min(most_parts.min(sizes) * u64::from((rest + 1).ilog2()));
        match self.by_number_of_parts() {
            // These rows are all needed at once.
            true if self.limits_sizes() => {
                Shape { rows: 1, columns: (most_parts + 1) * (typical_spare + 1), bits }
            }
            true => Shape { rows: most_parts + 1, columns: typical_spare + 1, bits },
            false => Shape { rows: sizes + 1, columns: layers * (rest - sizes / 2 + 1), bits },
        }
    }

    fn fill(&self, depth: usize, keep: Keep<'_>) -> Count {
        if self.by_number_of_parts() {
            self.fill_by_number_of_parts(depth, keep)
        } else {
            self.fill_by_least_part(depth, keep)
        }
    }
}
