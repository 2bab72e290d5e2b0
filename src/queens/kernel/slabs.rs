//! A depth-first search whose stack holds a slab of boards for each row.
//!
//! It always sweeps the deepest slab that has a whole sweep's worth of boards, which keeps the
//! vectors full and bounds every slab. When there is none, it drains the shallowest.

use alloc::{boxed::Box, vec::Vec};
use core::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::{Level, dispatch};

use super::job::Job;
use super::lanes::{Field, SWEEP};
use super::sweep::{DIGITS_PER_FIELD, MAX_ROWS, RankedColumns, Slab, Stage, Trail};

/// Scratch space, which holds nothing between two searches.
#[derive(Default)]
pub(super) struct Slabs {
    fields: Vec<Field>,
    /// Of the last job, since small jobs often come in a row with the same columns.
    ranks: Option<Box<RankedColumns>>,
}

/// Where the fields of each slab start: one for each row left, and then its trail.
fn layout(rows: usize, has_trails: bool) -> [usize; MAX_ROWS + 1] {
    let mut starts = [0; _];
    for depth in 0..rows {
        let trail = if has_trails { depth.div_ceil(DIGITS_PER_FIELD) } else { 0 };
        starts[depth + 1] = starts[depth] + rows - depth + trail;
    }
    starts
}

impl Slabs {
    /// Makes room for listing jobs of up to this many rows, so that none allocates.
    pub fn reserve(&mut self, rows: usize) {
        self.fields.reserve_exact(layout(rows, true)[rows].saturating_sub(self.fields.len()));
    }

    /// The number of solutions, on a board of this side.
    pub fn count(&mut self, level: Level, mut job: Job, side: usize) -> u128 {
        if job.propagate().is_none() {
            return 0;
        }
        job.order_for_counting(side);
        match job.rows().len() {
            0 => 1,
            1..=MAX_ROWS => {
                let mut count = 0;
                let _ = self.search(level, &job, false, &mut |slab| {
                    count += *slab.len as u128;
                    Continue(())
                });
                count
            }
            // Each call fixes a row, so they nest at most 16 deep.
            _ => job.branches().map(|job| self.count(level, job, side)).sum(),
        }
    }

    /// Appends the solutions of a job of 1 to [`MAX_ROWS`] rows in no particular order, but breaks off
    /// rather than let `trails` grow longer than `limit`.
    pub fn list(
        &mut self,
        level: Level,
        job: &Job,
        trails: &mut Vec<Trail>,
        limit: usize,
    ) -> ControlFlow<()> {
        self.search(level, job, true, &mut |slab| {
            let earlier = trails.len();
            if earlier + *slab.len > limit {
                return Break(());
            }
            trails.resize(earlier + *slab.len, 0);
            slab.write_trails(&mut trails[earlier..], job.rows().len() - 1);
            Continue(())
        })
    }

    /// Hands the slabs of the last row to `take`. There each board has one square, and is a solution.
    fn search(
        &mut self,
        level: Level,
        job: &Job,
        has_trails: bool,
        take: &mut dyn FnMut(&Slab) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let rows = job.rows().len();
        let starts = layout(rows, has_trails);
        if self.fields.len() < starts[rows] {
            self.fields.resize(starts[rows], Field::BLANK);
        }
        let ranks = self.ranks.get_or_insert_with(|| Box::new(RankedColumns::new(job.columns())));
        if ranks.columns != job.columns() {
            **ranks = RankedColumns::new(job.columns());
        }
        for (field, row) in self.fields.iter_mut().zip(job.rows()) {
            field.0[0] = ranks.lane(row.squares);
        }
        let mut lens = [0; MAX_ROWS];
        lens[0] = 1;

        let (mut shallowest, mut depth) = (0, 0);
        loop {
            while depth > shallowest && lens[depth] < SWEEP {
                depth -= 1;
            }
            while lens[depth] == 0 {
                if depth + 1 == rows {
                    return Continue(());
                }
                depth += 1;
                shallowest = depth;
            }
            let (fields, deeper_fields) =
                self.fields[starts[depth]..].split_at_mut(starts[depth + 1] - starts[depth]);
            let (len, deeper_lens) = lens[depth..].split_at_mut(1);
            let slab = Slab::new(fields, rows - depth, &mut len[0]);
            if depth + 1 == rows {
                take(&slab)?;
                lens[depth] = 0;
            } else {
                let fields = &mut deeper_fields[..starts[depth + 2] - starts[depth + 1]];
                let children = Slab::new(fields, rows - depth - 1, &mut deeper_lens[0]);
                let stage = Stage {
                    ranks,
                    rows: &job.rows()[depth..],
                    depth,
                    is_draining: depth == shallowest,
                };
                dispatch!(level, simd => slab.sweep(simd, children, &stage));
                depth += 1;
            }
        }
    }
}

impl Clone for Slabs {
    fn clone(&self) -> Self {
        Self::default()
    }
}
