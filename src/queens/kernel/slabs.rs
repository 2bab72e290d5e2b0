//! A depth-first search whose stack holds a slab of boards for each row.
//!
//! It always sweeps the deepest slab that has a whole sweep's worth of boards, which keeps the
//! vectors full and bounds every slab. When there is none, it drains the shallowest.
//!
//! A diagonal that leaves the job's columns never returns, so a lane need only span those. Lanes
//! are 16 bits wide where that is enough, and 32 otherwise.

use alloc::vec::Vec;
use core::fmt;
use core::ops::ControlFlow;

use fearless_simd::{Level, dispatch, prelude::*};

use super::job::{Job, MAX_SIDE};
use super::lanes::{Field, Lanes, SWEEP};
use super::sweep::{BOARD_FIELDS, Slab, TRAIL_ROWS, Trail};

/// The slabs. They are scratch space, and hold nothing between two searches.
#[derive(Default)]
pub(super) struct Slabs {
    fields: Vec<Field>,
}

impl Slabs {
    /// The number of solutions.
    pub fn count(&mut self, level: Level, job: Job) -> u128 {
        let mut count = 0;
        let _ = dispatch!(level, simd => self.solve(simd, job, &mut count));
        count
    }

    /// Appends the solutions in no particular order, but breaks off rather than let `trails` grow
    /// longer than `limit`. The first call reserves the slabs of every later one.
    pub fn list(
        &mut self,
        level: Level,
        job: Job,
        trails: &mut Vec<Trail>,
        limit: usize,
    ) -> ControlFlow<()> {
        const MOST_FIELDS: usize =
            TRAIL_ROWS * (BOARD_FIELDS + size_of::<Trail>() / size_of::<u16>());
        assert!(job.rows().len() <= TRAIL_ROWS, "too many rows to list");
        self.fields.reserve_exact(MOST_FIELDS.saturating_sub(self.fields.len()));
        dispatch!(level, simd => self.solve(simd, job, &mut Listing { trails, limit }))
    }

    #[inline(always)]
    fn solve<S: Simd, K: Sink>(&mut self, simd: S, mut job: Job, sink: &mut K) -> ControlFlow<()> {
        // A trail has a digit for every row, but a count can step over the forced ones.
        match job.reduce(K::READS_TRAILS) {
            None => ControlFlow::Continue(()),
            Some(()) if job.fits(u16::BITS) => self.run::<S, S::u16s, K>(simd, &job, sink),
            Some(()) => self.run::<S, S::u32s, K>(simd, &job, sink),
        }
    }

    #[inline(always)]
    fn run<S: Simd, V: Lanes<S>, K: Sink>(
        &mut self,
        simd: S,
        job: &Job,
        sink: &mut K,
    ) -> ControlFlow<()> {
        let (rows, columns) = (job.rows(), job.columns());
        let last = rows.len() - 1;
        let width =
            BOARD_FIELDS + if K::READS_TRAILS { Slab::<S, V>::trail_fields(last) } else { 0 };
        if self.fields.len() < rows.len() * width {
            self.fields.resize(rows.len() * width, Field::BLANK);
        }
        let mut lens = [0; MAX_SIDE];
        Slab::<S, V>::new(simd, &mut self.fields[..width], &mut lens[0]).start(rows[0], columns);

        let (mut shallowest, mut depth) = (0, 0);
        loop {
            let (fields, deeper_fields) = self.fields[depth * width..].split_at_mut(width);
            let (len, deeper_lens) = lens[depth..].split_at_mut(1);
            let slab = Slab::<S, V>::new(simd, fields, &mut len[0]);
            if depth == last {
                sink.take(slab.finish(depth, columns))?;
            } else {
                let children = Slab::new(simd, &mut deeper_fields[..width], &mut deeper_lens[0]);
                slab.sweep(children, rows, depth, columns);
                depth += 1;
            }
            while depth > shallowest && lens[depth] < SWEEP {
                depth -= 1;
            }
            while lens[depth] == 0 {
                if depth == last {
                    return ControlFlow::Continue(());
                }
                depth += 1;
                shallowest = depth;
            }
        }
    }
}

impl Clone for Slabs {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Slabs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Slabs").finish_non_exhaustive()
    }
}

/// Where solutions go.
trait Sink {
    /// Without this the search records no trails, and only their number is meaningful.
    const READS_TRAILS: bool;

    fn take(&mut self, trails: impl ExactSizeIterator<Item = Trail>) -> ControlFlow<()>;
}

impl Sink for u128 {
    const READS_TRAILS: bool = false;

    #[inline(always)]
    fn take(&mut self, trails: impl ExactSizeIterator<Item = Trail>) -> ControlFlow<()> {
        *self += trails.len() as u128;
        ControlFlow::Continue(())
    }
}

struct Listing<'a> {
    trails: &'a mut Vec<Trail>,
    limit: usize,
}

impl Sink for Listing<'_> {
    const READS_TRAILS: bool = true;

    #[inline(always)]
    fn take(&mut self, trails: impl ExactSizeIterator<Item = Trail>) -> ControlFlow<()> {
        if self.trails.len() + trails.len() > self.limit {
            return ControlFlow::Break(());
        }
        // Unlike `extend`, a loop is sure to be compiled with the dispatched instructions.
        for trail in trails {
            self.trails.push(trail);
        }
        ControlFlow::Continue(())
    }
}
