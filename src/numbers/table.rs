//! Count tables, for the families that have no formula.
//!
//! A table covers one subtree, so a small rank in a huge family needs only a small table. The
//! table of the whole family is built on first use and shared by the clones of a stream.

use super::Count;
use crate::limits::{MAX_TABLE_BYTES, MAX_TABLE_WORK};
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use once_cell::race::OnceBox;

/// Rows of counts. Each row stores one band of columns, and reads as zero outside it.
#[derive(Default)]
pub struct Table {
    rows: Vec<Row>,
    /// The number of solutions in the subtree that the table covers.
    total: Count,
}

#[derive(Clone, Default)]
pub struct Row {
    pub start: usize,
    pub cells: Vec<Count>,
}

impl Row {
    #[inline]
    pub fn get(&self, column: usize) -> &Count {
        self.cells.get(column.wrapping_sub(self.start)).unwrap_or(const { &Count::ZERO })
    }
}

impl Table {
    #[inline]
    pub fn row(&self, index: usize) -> &Row {
        static EMPTY: Row = Row { start: 0, cells: Vec::new() };
        self.rows.get(index).unwrap_or(&EMPTY)
    }
}

/// Takes each finished row: its index, its first column, and its cells.
pub type Keep<'a> = &'a mut dyn FnMut(usize, usize, &[Count]);

/// Upper bounds on the size of a table.
#[derive(Clone, Copy)]
pub struct Shape {
    pub rows: u64,
    pub columns: u64,
    /// The size of a typical cell's value.
    pub bits: u64,
}

impl Shape {
    fn row_bytes(self) -> u64 {
        let heap = if self.bits > 128 { self.bits / 8 } else { 0 };
        // 32 is the size of a cell, and of a row's own fields, on the widest target.
        self.columns.saturating_mul(32 + heap).saturating_add(32)
    }

    fn bytes(self) -> u64 {
        self.row_bytes().saturating_mul(self.rows)
    }
}

pub fn check_size(bytes: u64, limit: u64) {
    assert!(bytes <= limit, "the count table comes to {bytes} bytes, over the limit of {limit}");
}

/// The table of a whole family, once it is built.
#[derive(Clone, Default)]
pub struct Cache(Arc<OnceBox<Arc<Table>>>);

/// A family that counts by dynamic programming. `depth` names a node on its current path.
pub trait Tabled {
    fn cache(&self) -> &Cache;

    fn shape(&self, depth: usize) -> Shape;

    /// Works through the rows for the node, and returns the number of solutions under it.
    fn fill(&self, depth: usize, keep: Keep<'_>) -> Count;

    /// The size of the family, if its table is at hand or takes next to no time.
    fn tabled_total(&self) -> Option<Count> {
        const SMALL_BYTES: u64 = 1 << 21;
        let is_handy = self.cache().0.get().is_some() || self.shape(0).bytes() <= SMALL_BYTES;
        is_handy.then(|| self.table(0).total.clone())
    }

    /// About how many steps take as long as the node's table, or `None` if it is over the limit.
    fn tabled_cost(&self, depth: usize) -> Option<u64> {
        let bytes = if self.cache().0.get().is_some() { 0 } else { self.shape(depth).bytes() };
        (bytes <= MAX_TABLE_BYTES).then_some(bytes / 32)
    }

    /// The number of solutions under the node, found in the memory of a few rows.
    fn tabled_size(&self, depth: usize) -> Count {
        if let (0, Some(table)) = (depth, self.cache().0.get()) {
            return table.total.clone();
        }
        let shape = self.shape(depth);
        check_size(shape.row_bytes(), MAX_TABLE_BYTES);
        check_size(shape.bytes(), MAX_TABLE_WORK);
        self.fill(depth, &mut |_, _, _| {})
    }

    /// A table that covers the node.
    fn table(&self, depth: usize) -> Arc<Table> {
        let build = |depth| {
            check_size(self.shape(depth).bytes(), MAX_TABLE_BYTES);
            let mut rows = Vec::new();
            let total = self.fill(depth, &mut |index, start, cells| {
                rows.resize_with(rows.len().max(index + 1), Row::default);
                rows[index] = Row { start, cells: cells.to_vec() };
            });
            Arc::new(Table { rows, total })
        };
        let whole = &self.cache().0;
        // The whole table is kept for later calls, which is worth a few times the work.
        let worthwhile = || self.shape(depth).bytes().saturating_mul(4).min(MAX_TABLE_BYTES);
        if whole.get().is_some() || depth == 0 || self.shape(0).bytes() <= worthwhile() {
            Arc::clone(whole.get_or_init(|| Box::new(build(0))))
        } else {
            build(depth)
        }
    }
}
