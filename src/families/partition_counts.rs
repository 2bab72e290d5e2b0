//! The count tables of integer partitions. There are two, as each is small where the other is not.
//!
//! **By number of parts**, when only that is limited: row `j` counts the ways to add an amount to
//! the least sum of `j` parts.
//!
//! **By least part** otherwise: a row counts the partitions of each sum into parts of some size or
//! more. If the number of parts is limited too, each size has a row for each such number.

use super::partitions::Partition;
use crate::count::Count;
use crate::count::table::{Cache, Keep, Shape, Table, Tabled};
use crate::tree::Tree;
use alloc::{vec, vec::Vec};

impl Partition {
    fn by_number_of_parts(&self) -> bool {
        self.rules.limits_parts() && self.rules.sizes.max == self.rules.n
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

    /// The ways to finish the current node with parts of `least` or more.
    pub(super) fn ways(&self, table: &Table, least: usize) -> Count {
        let (depth, rest) = (self.depth(), self.rest(self.depth()));
        if !self.rules.limits_parts() {
            return table.row(least).get(rest).clone();
        }
        let first_row = least * self.layers();
        let ways = |parts| match self.by_number_of_parts() {
            true => table.row(parts).get(self.spare(rest, least, parts)),
            false => table.row(first_row + parts).get(rest),
        };
        (self.rules.parts.after(depth).min..=self.most_parts(depth, rest, least))
            .map(ways)
            .fold(Count::ZERO, |sum, ways| sum + ways)
    }

    /// What is left of `rest` after the least sum of `parts` parts.
    fn spare(&self, rest: usize, least: usize, parts: usize) -> usize {
        (rest as u64).saturating_sub(self.rules.min_sum(parts, least)) as usize
    }

    fn fill_by_number_of_parts(&self, depth: usize, keep: Keep<'_>) -> Count {
        let (rest, least, allowed) =
            (self.rest(depth), self.least(depth), self.rules.parts.after(depth));
        let (mut row, mut total) = (vec![Count::ONE], Count::ZERO);
        for parts in 0..=self.most_parts(depth, rest, least) {
            let spare = self.spare(rest, least, parts.max(allowed.min));
            row.resize(spare + 1, Count::ZERO);
            if parts > 0 {
                (parts..=spare).for_each(|sum| add_earlier(&mut row, sum, parts));
            }
            keep(parts, 0, &row);
            if allowed.contains(parts) {
                total += &row[spare];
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

impl Tabled for Partition {
    fn cache(&self) -> &Cache {
        &self.cache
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
