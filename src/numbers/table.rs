//! Count tables, for the families that have no formula.
//!
//! A table covers one subtree, so a small rank in a huge family needs only a small table. The
//! table of the whole family is built on first use and shared by the clones of a stream.

use super::Count;
#[cfg(feature = "rand")]
use super::boltzmann::Boltzmann;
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

    /// Widens the band to hold the column.
    pub fn cell(&mut self, column: usize) -> &mut Count {
        let before = if self.cells.is_empty() { 0 } else { self.start.saturating_sub(column) };
        if self.cells.is_empty() || before > 0 {
            self.cells.splice(..0, core::iter::repeat_n(Count::ZERO, before));
            self.start = column;
        }
        self.cells.resize(self.cells.len().max(column - self.start + 1), Count::ZERO);
        &mut self.cells[column - self.start]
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

/// The size of a cell, and of a row's own fields, on the widest target.
const CELL_BYTES: u64 = 32;

fn cell_bytes(bits: u64) -> u64 {
    CELL_BYTES + if bits > 128 { bits / 8 } else { 0 }
}

impl Shape {
    pub fn row_bytes(self) -> u64 {
        self.columns.saturating_mul(cell_bytes(self.bits)).saturating_add(CELL_BYTES)
    }

    pub fn bytes(self) -> u64 {
        self.row_bytes().saturating_mul(self.rows)
    }
}

/// Refuses counts that would not fit in memory, and names the `argument` that makes them so many.
pub fn check_memory(bytes: u64, argument: &str) {
    assert!(
        bytes <= MAX_TABLE_BYTES,
        "the count table would take {bytes} bytes of memory, over the limit of {MAX_TABLE_BYTES}: lower {argument}"
    );
}

/// Refuses a job that would take too long, and names the `argument` that makes it so.
pub fn check_work(work: u64, argument: &str) {
    assert!(
        work <= MAX_TABLE_WORK,
        "this call would take {work} units of work, over the limit of {MAX_TABLE_WORK}: lower {argument}"
    );
}

/// A table of no more bytes than this takes next to no time.
pub const SMALL_BYTES: u64 = 1 << 21;

/// The table of a whole family, once it is built.
#[derive(Clone, Default)]
pub struct Cache(Arc<OnceBox<Arc<Table>>>);

/// A family that counts by dynamic programming. `depth` names a node on its current path.
pub trait Tabled {
    fn cache(&self) -> &Cache;

    fn shape(&self, depth: usize) -> Shape;

    /// Works through the rows for the node, and returns the number of solutions under it.
    fn fill(&self, depth: usize, keep: Keep<'_>) -> Count;

    /// What a user must lower to make the table smaller.
    fn argument(&self) -> &'static str {
        "the size of the pool"
    }

    /// The work, as in [`Shape::bytes`], that `shortcut` takes for the node, if it can be used there.
    fn shortcut_work(&self, _depth: usize) -> Option<u64> {
        None
    }

    /// The number of solutions under the node, by a formula or a recurrence that needs no table.
    fn shortcut(&self, depth: usize) -> Count {
        self.fill(depth, &mut |_, _, _| {})
    }

    /// The work of ranking under the node without a table, if there is a way.
    fn descent_work(&self, _depth: usize) -> Option<u64> {
        None
    }

    /// That work, if it is the way to go.
    fn untabled_work(&self, depth: usize) -> Option<u64> {
        let work = self.descent_work(depth).filter(|&work| work <= MAX_TABLE_WORK)?;
        let is_tabled = self.cache().0.get().is_some()
            || self.shape(depth).bytes() <= work.clamp(SMALL_BYTES, MAX_TABLE_BYTES);
        (!is_tabled).then_some(work)
    }

    /// Whether to sample by the whole table, which later draws share, when the other way takes this much
    /// `work`. It does not ask what is built already, so that a seed always gives the same.
    fn is_better_than(&self, work: u64) -> bool {
        self.shape(0).bytes() <= work.clamp(SMALL_BYTES, MAX_TABLE_BYTES / 4)
    }

    /// The `plan` for sampling, unless the table is the better way, or the only one within the limits.
    #[cfg(feature = "rand")]
    fn unless_better(&self, plan: &dyn Fn() -> Boltzmann) -> Option<Boltzmann> {
        let plan = (!self.is_better_than(0)).then(plan)?;
        (plan.work() <= MAX_TABLE_WORK && !self.is_better_than(4 * plan.work())).then_some(plan)
    }

    /// The size of the family, if its table is at hand or takes next to no time.
    fn tabled_total(&self) -> Option<Count> {
        let is_handy = self.cache().0.get().is_some() || self.shape(0).bytes() <= SMALL_BYTES;
        is_handy.then(|| self.table(0).total.clone())
    }

    /// About how many steps take as long as the node's table or what stands in for it, or `None` if it is over the limit.
    fn tabled_cost(&self, depth: usize) -> Option<u64> {
        let bytes = if self.cache().0.get().is_some() { 0 } else { self.shape(depth).bytes() };
        let work = self.untabled_work(depth).or((bytes <= MAX_TABLE_BYTES).then_some(bytes));
        work.map(|work| work / 32)
    }

    /// The number of solutions under the node, found in the memory of a few rows.
    fn tabled_size(&self, depth: usize) -> Count {
        if let (0, Some(table)) = (depth, self.cache().0.get()) {
            return table.total.clone();
        }
        let shape = self.shape(depth);
        if let Some(work) = self.shortcut_work(depth).filter(|&work| work < shape.bytes()) {
            check_work(work, self.argument());
            return self.shortcut(depth);
        }
        check_work(shape.bytes(), self.argument());
        check_memory(shape.row_bytes() * shape.rows.min(2), self.argument());
        self.fill(depth, &mut |_, _, _| {})
    }

    /// A table that covers the node.
    fn table(&self, depth: usize) -> Arc<Table> {
        let build = |depth| {
            check_memory(self.shape(depth).bytes(), self.argument());
            let (mut rows, mut bytes) = (Vec::new(), 0);
            let total = self.fill(depth, &mut |index, start, cells| {
                // The shape is only an estimate.
                bytes += cells.iter().map(|cell| cell_bytes(cell.bits())).sum::<u64>();
                check_memory(bytes, self.argument());
                rows.resize_with(rows.len().max(index + 1), Row::default);
                rows[index] = Row { start, cells: cells.to_vec() };
            });
            Arc::new(Table { rows, total })
        };
        if self.builds_whole(depth) {
            Arc::clone(self.cache().0.get_or_init(|| Box::new(build(0))))
        } else {
            build(depth)
        }
    }

    /// Whether the node uses the whole table. That is kept for later calls, which is worth a few times the work.
    fn builds_whole(&self, depth: usize) -> bool {
        let worthwhile = || self.shape(depth).bytes().saturating_mul(4).min(MAX_TABLE_BYTES);
        self.cache().0.get().is_some() || depth == 0 || self.shape(0).bytes() <= worthwhile()
    }
}
