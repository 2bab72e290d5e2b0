//! Prepares row masks for the search.

use crate::numbers::bits::ones;

/// The most rows, and columns, that masks can describe.
pub const MAX_SIDE: usize = 32;

/// The allowed columns of each row.
pub type Masks = [u32; MAX_SIDE];

/// The squares that a queen on the column `queen`, a single bit, attacks `distance` rows away.
#[inline(always)]
pub fn attacks(queen: u32, distance: usize) -> u32 {
    queen | queen << distance | queen >> distance
}

/// A row that needs a queen.
#[derive(Clone, Copy, Default)]
pub(super) struct OpenRow {
    /// How far down the board the row is.
    pub index: u32,
    pub squares: u32,
}

impl OpenRow {
    fn is_forced(self) -> bool {
        self.squares & self.squares.wrapping_sub(1) == 0
    }
}

/// Rows that need a queen each, in the order that they are filled. They need not be adjacent.
#[derive(Clone)]
pub(super) struct Job {
    rows: [OpenRow; MAX_SIDE],
    len: usize,
}

impl FromIterator<OpenRow> for Job {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = OpenRow>>(rows: I) -> Self {
        let mut job = Self { rows: [OpenRow::default(); MAX_SIDE], len: 0 };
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
        (0..).zip(masks).map(|(index, &squares)| OpenRow { index, squares }).collect()
    }

    pub fn rows(&self) -> &[OpenRow] {
        &self.rows[..self.len]
    }

    /// The columns that any row allows.
    #[inline(always)]
    pub fn columns(&self) -> u32 {
        self.rows[..self.len].iter().fold(0, |columns, row| columns | row.squares)
    }

    /// Drops the forced rows, and puts first those nearest to the middle, whose queens attack the most.
    pub fn order_for_counting(&mut self, side: usize) {
        *self = self.rows().iter().copied().filter(|row| !row.is_forced()).collect();
        self.rows[..self.len].sort_unstable_by_key(|row| (2 * row.index + 1).abs_diff(side as u32));
    }

    /// The job for each square of the row that has the fewest.
    pub fn branches(&self) -> impl Iterator<Item = Self> {
        let tightest =
            (0..self.len).min_by_key(|&at| self.rows[at].squares.count_ones()).unwrap_or(0);
        ones(self.rows[tightest].squares.into()).map(move |column| {
            let mut job = self.clone();
            job.rows[tightest].squares = 1 << column;
            job
        })
    }

    /// Clears the attacks of the queens that have only one square. Fails if there is plainly no solution.
    pub fn propagate(&mut self) -> Option<()> {
        let rows = &mut self.rows[..self.len];
        let mut placed = 0_u32;
        while let Some(at) =
            (0..rows.len()).find(|&at| placed >> at & 1 == 0 && rows[at].is_forced())
        {
            let forced = Some(rows[at]).filter(|row| row.squares != 0)?;
            for row in &mut *rows {
                row.squares &= !attacks(forced.squares, row.index.abs_diff(forced.index) as usize);
            }
            rows[at] = forced;
            placed |= 1 << at;
        }
        (self.columns().count_ones() as usize == self.len).then_some(())
    }
}
