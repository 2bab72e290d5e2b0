//! Lists the completions of a subtree in order.

use alloc::vec::Vec;

use fearless_simd::Level;

use super::job::Job;
use super::slabs::Slabs;
use super::sweep::{DIGIT_BITS, MAX_ROWS, Trail};
use crate::numbers::bits::ones;

/// The completions of a subtree, found together and handed out in lexicographic order of columns.
///
/// The first `fill` reserves all the memory that a batch will ever need.
#[derive(Clone, Default)]
pub(in super::super) struct Batch {
    slabs: Slabs,
    /// The completions still to hand out, the next one last.
    trails: Vec<Trail>,
    /// The column that each digit of a trail stands for.
    columns: [u8; MAX_ROWS],
    rows: usize,
    most_rows: usize,
}

impl Batch {
    /// The most rows that `fill` takes. It panics on more.
    pub const MAX_ROWS: usize = MAX_ROWS;
    /// The most completions that a batch holds.
    pub const CAPACITY: usize = 1 << 13;

    /// A batch that reserves room for this many rows.
    pub fn new(most_rows: usize) -> Self {
        Self { most_rows, ..Self::default() }
    }

    /// Replaces the contents with the completions of `rows`. Returns `false`, and leaves the batch
    /// empty, if there are more than `CAPACITY`.
    pub fn fill(&mut self, rows: &[u32]) -> bool {
        self.fill_at(super::best_level(), rows)
    }

    pub(super) fn fill_at(&mut self, level: Level, rows: &[u32]) -> bool {
        self.clear();
        self.trails.reserve_exact(Self::CAPACITY);
        self.slabs.reserve(self.most_rows);
        let mut job = Job::new(rows);
        if job.propagate().is_none() {
            return true;
        }
        for (name, column) in self.columns.iter_mut().zip(ones(job.columns().into())) {
            *name = column as u8;
        }
        self.rows = rows.len();
        if self.slabs.list(level, &job, &mut self.trails, Self::CAPACITY).is_break() {
            self.clear();
            return false;
        }
        self.trails.sort_unstable_by(|a, b| b.cmp(a));
        true
    }

    /// Writes the next completion to the front of `columns`, one column for each row given to
    /// `fill`. Returns `false` if none is left.
    #[inline]
    pub fn pop(&mut self, columns: &mut [usize]) -> bool {
        let Some(mut trail) = self.trails.pop() else {
            return false;
        };
        for column in &mut columns[..self.rows] {
            *column = self.columns[(trail >> (Trail::BITS - DIGIT_BITS)) as usize].into();
            trail <<= DIGIT_BITS;
        }
        true
    }

    /// Drops the completions and keeps the memory.
    pub fn clear(&mut self) {
        self.trails.clear();
    }
}
