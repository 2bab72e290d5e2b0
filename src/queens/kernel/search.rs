//! The vector search.
//!
//! A scalar search loses most of its time to mispredicted branches. This one has no branch per
//! node. Its stack holds a *slab* of partial boards for each open row, stored field by field so
//! that a vector loads one field of many boards. A *sweep* over a slab puts a queen on each board's
//! lowest untried square. It compresses the children that can still be completed into the next
//! slab, and the parents that have squares left back into their own.
//!
//! The search sweeps the deepest slab that holds a whole sweep's worth of boards, which keeps the
//! vectors full and bounds every slab. When there is none it drains the shallowest.
//!
//! A diagonal that leaves the free columns never returns, so a lane need only span those. Lanes
//! are 16 bits wide where that is enough, and 32 otherwise.

use alloc::vec::Vec;
use core::{array, fmt};

use fearless_simd::{Level, dispatch, prelude::*};

use super::job::{Job, MAX_SIDE, OpenRow};

/// Bytes of each field that one sweep reads.
const SWEEP: usize = 512;
/// Bytes in the widest vector.
const VECTOR: usize = 64;
/// Bytes of a field: under one sweep's worth waiting, one more arriving, and a store's overhang.
const FIELD: usize = 2 * SWEEP + VECTOR;

// The fields of a partial board, as seen from the row that it fills next.
const UNTRIED: usize = 0;
const FREE_COLUMNS: usize = 1;
const RISING: usize = 2;
const FALLING: usize = 3;
/// The first of the fields that hold the [`Path`], when solutions are listed.
const PATH: usize = 4;

/// A solution as one digit per row, the top row's highest, so that paths sort as boards do. A digit
/// is the rank of the queen's column among the columns of the job.
pub(super) type Path = u64;
pub(super) const DIGIT_BITS: u32 = 4;
pub(super) const PATH_ROWS: usize = (Path::BITS / DIGIT_BITS) as usize;
const LISTING_FIELDS: usize = PATH + size_of::<Path>() / size_of::<u16>();

/// One field of a slab's boards. It is kept as bytes to serve lanes of either width.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Field([u8; FIELD]);

impl Field {
    #[inline(always)]
    fn load<S: Simd, V: SimdInt<S>>(&self, simd: S, at: usize) -> V {
        let bytes = &self.0[at..][..V::ByteVector::LEN];
        V::from_bytes(V::ByteVector::from_slice(simd, bytes))
    }

    #[inline(always)]
    fn store<S: Simd, V: SimdInt<S>>(&mut self, at: usize, lanes: V) {
        lanes
            .to_bytes()
            .store_slice(&mut self.0[at..][..V::ByteVector::LEN]);
    }
}

/// The slabs, which are scratch space: they hold nothing between two searches.
#[derive(Default)]
pub(super) struct Search {
    fields: Vec<Field>,
}

impl Clone for Search {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").finish_non_exhaustive()
    }
}

impl Search {
    /// The number of solutions.
    pub fn count(&mut self, level: Level, rows: &[u32]) -> u128 {
        let mut count = 0;
        self.solve(level, rows, &mut count);
        count
    }

    /// Appends the solutions in no particular order. Gives up, returning `false`, rather than let
    /// `paths` grow longer than `limit`.
    pub fn list(
        &mut self,
        level: Level,
        rows: &[u32],
        paths: &mut Vec<Path>,
        limit: usize,
    ) -> bool {
        assert!(rows.len() <= PATH_ROWS, "too many rows to list");
        self.fields
            .reserve_exact((PATH_ROWS + 1) * LISTING_FIELDS - self.fields.len());
        let columns = super::job::union(rows);
        self.solve(
            level,
            rows,
            &mut Listing {
                paths,
                limit,
                columns,
                forced: 0,
            },
        )
    }

    fn solve<K: Sink>(&mut self, level: Level, rows: &[u32], sink: &mut K) -> bool {
        dispatch!(level, simd => self.solve_with(simd, rows, sink))
    }

    #[inline(always)]
    fn solve_with<S: Simd, K: Sink>(&mut self, simd: S, rows: &[u32], sink: &mut K) -> bool {
        let Some(job) = Job::new(rows) else {
            return true;
        };
        sink.start(&job);
        if job.open_rows().is_empty() {
            sink.take::<S, S::u32s>(simd, &[Field([0; FIELD]); 2], 4)
        } else if job.fits(u16::BITS) {
            self.run::<S, S::u16s, K>(simd, &job, sink)
        } else {
            self.run::<S, S::u32s, K>(simd, &job, sink)
        }
    }

    #[inline(always)]
    fn run<S: Simd, V: SimdInt<S>, K: Sink>(&mut self, simd: S, job: &Job, sink: &mut K) -> bool {
        let lane = size_of::<V::Element>();
        let width = PATH
            + if K::PATHS {
                size_of::<Path>() / lane
            } else {
                0
            };
        let rows = job.open_rows();
        let needed = (rows.len() + 1) * width;
        if self.fields.len() < needed {
            self.fields.resize(needed, Field([0; FIELD]));
        }
        let margin = job.margin();
        let shifted: [OpenRow; MAX_SIDE] = array::from_fn(|i| {
            rows.get(i).map_or(OpenRow::default(), |r| OpenRow {
                index: r.index,
                squares: r.squares >> margin,
            })
        });
        let rows = &shifted[..rows.len()];
        for field in &mut self.fields[..width] {
            field.store(0, splat::<S, V>(simd, 0));
        }
        self.fields[UNTRIED].store(0, splat::<S, V>(simd, rows[0].squares));
        self.fields[FREE_COLUMNS].store(0, splat::<S, V>(simd, job.free_columns >> margin));
        let mut lens = [0; MAX_SIDE + 1];
        lens[0] = lane;
        let (mut top, mut depth) = (0, 0);
        loop {
            let (parents, children) = self.fields[depth * width..][..2 * width].split_at_mut(width);
            let ranks = sink.ranks(margin);
            (lens[depth], lens[depth + 1]) = sweep::<S, V, K>(
                simd,
                &rows[depth..],
                ranks,
                parents,
                lens[depth],
                children,
                lens[depth + 1],
            );
            if depth + 1 == rows.len() {
                if !sink.take::<S, V>(simd, &children[PATH..], lens[depth + 1]) {
                    return false;
                }
                lens[depth + 1] = 0;
            }
            depth += 1;
            while depth > top && lens[depth] < SWEEP {
                depth -= 1;
            }
            while lens[depth] == 0 {
                depth += 1;
                top = depth;
                if depth == rows.len() {
                    return true;
                }
            }
        }
    }
}

#[inline(always)]
fn splat<S: Simd, V: SimdInt<S>>(simd: S, bits: u32) -> V {
    V::splat(simd, V::Element::try_from(bits).unwrap_or_default())
}

#[inline(always)]
fn sweep<S: Simd, V: SimdInt<S>, K: Sink>(
    simd: S,
    rows: &[OpenRow],
    ranks: (u32, u32),
    parents: &mut [Field],
    end: usize,
    children: &mut [Field],
    mut born: usize,
) -> (usize, usize) {
    let lane = size_of::<V::Element>();
    let bits = 8 * lane as u32;
    let zero = splat::<S, V>(simd, 0);
    let one = splat::<S, V>(simd, 1);
    let start = end.saturating_sub(SWEEP);
    let mut kept = start;
    parents[UNTRIED].store(end, zero);
    let row = rows[0];
    let next = rows.get(1).copied().unwrap_or(row);
    let later = rows.get(2..).unwrap_or(&[]);
    let gap = next.index - row.index;
    let mut at = start;
    while at < end {
        let untried: V = parents[UNTRIED].load(simd, at);
        let free: V = parents[FREE_COLUMNS].load(simd, at);
        let rising: V = parents[RISING].load(simd, at);
        let falling: V = parents[FALLING].load(simd, at);
        let rest = untried & (untried - one);
        let queen = untried ^ rest;
        let child_free = free ^ queen;
        let child_rising = (rising | queen) << gap;
        let child_falling = (falling | queen) >> gap;
        let mut squares =
            splat::<S, V>(simd, next.squares) & child_free & !(child_rising | child_falling);
        let mut alive = untried.simd_ne(zero);
        if rows.len() > 1 {
            let mut least = untried;
            let mut uncovered = child_free;
            for ahead in later.iter().take(if later.len() > 6 { 2 } else { 6 }) {
                let distance = ahead.index - next.index;
                let open = splat::<S, V>(simd, ahead.squares)
                    & child_free
                    & !(child_rising << distance | child_falling >> distance);
                least = least.min(open);
                uncovered &= !open;
            }
            if later.len() <= 6 {
                squares &= uncovered.simd_eq(zero).select(squares, uncovered);
                squares = (uncovered & (uncovered - one))
                    .simd_eq(zero)
                    .select(squares, zero);
            }
            alive = least.min(squares).simd_ne(zero);
        }
        let stays = rest.simd_ne(zero);
        if K::PATHS {
            let digit = ((queen - one) & splat::<S, V>(simd, ranks.0 & (u32::MAX >> (32 - bits))))
                .count_ones()
                + splat::<S, V>(simd, ranks.1);
            let offset = row.index * DIGIT_BITS;
            for part in 0..size_of::<Path>() / lane {
                let mut path: V = parents[PATH + part].load(simd, at);
                parents[PATH + part].store(kept, path.compress(stays));
                if part as u32 == offset / bits {
                    path |= digit << (bits - DIGIT_BITS - offset % bits);
                }
                children[PATH + part].store(born, path.compress(alive));
            }
        }
        children[UNTRIED].store(born, squares.compress(alive));
        children[FREE_COLUMNS].store(born, child_free.compress(alive));
        children[RISING].store(born, child_rising.compress(alive));
        children[FALLING].store(born, child_falling.compress(alive));
        parents[UNTRIED].store(kept, rest.compress(stays));
        parents[FREE_COLUMNS].store(kept, free.compress(stays));
        parents[RISING].store(kept, rising.compress(stays));
        parents[FALLING].store(kept, falling.compress(stays));
        born += alive.to_bitmask().count_ones() as usize * lane;
        kept += stays.to_bitmask().count_ones() as usize * lane;
        at += V::ByteVector::LEN;
    }
    (kept, born)
}

trait Sink {
    const PATHS: bool;
    fn start(&mut self, _job: &Job) {}
    fn ranks(&self, _margin: u32) -> (u32, u32) {
        (0, 0)
    }
    fn take<S: Simd, V: SimdInt<S>>(&mut self, simd: S, path: &[Field], len: usize) -> bool;
}

impl Sink for u128 {
    const PATHS: bool = false;
    #[inline(always)]
    fn take<S: Simd, V: SimdInt<S>>(&mut self, _: S, _: &[Field], len: usize) -> bool {
        *self += (len / size_of::<V::Element>()) as u128;
        true
    }
}

struct Listing<'a> {
    paths: &'a mut Vec<Path>,
    limit: usize,
    columns: u32,
    forced: Path,
}

impl Sink for Listing<'_> {
    const PATHS: bool = true;
    #[inline(always)]
    fn start(&mut self, job: &Job) {
        for (row, queen) in job.forced_queens() {
            let rank = (self.columns & (queen - 1)).count_ones();
            self.forced |= Path::from(rank) << (Path::BITS - DIGIT_BITS * (row + 1));
        }
    }
    #[inline(always)]
    fn ranks(&self, margin: u32) -> (u32, u32) {
        (
            self.columns >> margin,
            (self.columns & ((1 << margin) - 1)).count_ones(),
        )
    }
    #[inline(always)]
    fn take<S: Simd, V: SimdInt<S>>(&mut self, _: S, path: &[Field], len: usize) -> bool {
        let lane = size_of::<V::Element>();
        if self.paths.len() + len / lane > self.limit {
            return false;
        }
        let forced = self.forced;
        self.paths.extend((0..len / lane).map(|board| {
            forced
                | path[..size_of::<Path>() / lane]
                    .iter()
                    .fold(0, |high: Path, field| {
                        let at = board * lane;
                        let b = &field.0[at..at + lane];
                        let part = if lane == 2 {
                            u16::from_ne_bytes([b[0], b[1]]).into()
                        } else {
                            u32::from_ne_bytes([b[0], b[1], b[2], b[3]])
                        };
                        high << (8 * lane) | Path::from(part)
                    })
        }));
        true
    }
}
