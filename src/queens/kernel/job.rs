//! Prepares row masks for the search.

use core::iter;

/// The most rows, and columns, that masks can describe.
pub const MAX_SIDE: usize = 32;

/// The squares that a queen on the column `queen`, a single bit, attacks `distance` rows away.
#[inline(always)]
pub fn attacks(queen: u32, distance: usize) -> u32 {
    queen | queen << distance | queen >> distance
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(super) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

/// A row that needs a queen.
#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    /// How far down the board the row is.
    pub index: u32,
    pub squares: u32,
}

/// Rows that need a queen each, top first. They need not be adjacent.
pub(super) struct Job {
    rows: [Row; MAX_SIDE],
    len: usize,
}

impl FromIterator<Row> for Job {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Row>>(rows: I) -> Self {
        let mut job = Self { rows: [Row::default(); MAX_SIDE], len: 0 };
        for row in rows {
            job.rows[job.len] = row;
            job.len += 1;
        }
        job
    }
}

impl Job {
    /// The job of filling consecutive rows.
    pub fn new(masks: &[u32]) -> Self {
        (0..).zip(masks).map(|(index, &squares)| Row { index, squares }).collect()
    }

    /// The rows. A job with none gets a blank one, to stand for its one solution.
    pub fn rows(&self) -> &[Row] {
        &self.rows[..self.len.max(1)]
    }

    /// The columns that any row allows.
    #[inline(always)]
    pub fn columns(&self) -> u32 {
        self.rows[..self.len].iter().fold(0, |columns, row| columns | row.squares)
    }

    /// Whether the rows, and the columns counted from 0, lie within a square of this side.
    #[inline(always)]
    pub fn fits(&self, side: u32) -> bool {
        let rows = self.rows();
        rows[rows.len() - 1].index - rows[0].index < side && self.columns() >> side == 0
    }

    /// Clears the attacks of the queens that have only one square, drops their rows unless
    /// `keep_forced`, and moves the first column to bit 0. Fails if there is plainly no solution.
    #[inline(always)]
    pub fn reduce(&mut self, keep_forced: bool) -> Option<()> {
        let rows = &mut self.rows[..self.len];
        let mut placed = 0_u32;
        while let Some(at) =
            (0..rows.len()).find(|&at| placed >> at & 1 == 0 && rows[at].squares.count_ones() < 2)
        {
            let forced = rows[at];
            if forced.squares == 0 {
                return None;
            }
            for row in &mut *rows {
                row.squares &= !attacks(forced.squares, row.index.abs_diff(forced.index) as usize);
            }
            rows[at] = forced;
            placed |= 1 << at;
        }
        if !keep_forced {
            let open = (0..self.len).filter(|at| placed >> at & 1 == 0);
            *self = open.map(|at| self.rows[at]).collect();
        }
        let columns = self.columns();
        for row in &mut self.rows[..self.len] {
            row.squares >>= columns.trailing_zeros();
        }
        debug_assert!(columns.count_ones() as usize <= self.len, "more columns than rows");
        (columns.count_ones() as usize == self.len).then_some(())
    }
}
