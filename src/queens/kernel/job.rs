//! Prepares row masks for the search.

/// The most rows, and columns, that masks can describe.
pub(super) const MAX_SIDE: usize = 32;

/// The squares that a queen on the column `queen`, a single bit, attacks `distance` rows away.
#[inline(always)]
pub(super) fn attacks(queen: u32, distance: usize) -> u32 {
    queen | queen << distance | queen >> distance
}

/// The columns that any of `rows` allows.
#[inline(always)]
pub(super) fn union(rows: impl IntoIterator<Item = u32>) -> u32 {
    rows.into_iter().fold(0, |columns, row| columns | row)
}

/// A row that the search must fill.
#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    /// How far down the board the row is.
    pub index: u32,
    pub squares: u32,
}

/// The rows to search, moved sideways so that their first column is bit 0.
pub(super) struct Job {
    rows: [Row; MAX_SIDE],
    len: usize,
    /// The union of the rows, which has one column for each.
    pub columns: u32,
}

impl Job {
    /// Removes the squares that forced queens attack, and keeps the rows whose squares then pass
    /// `keep`. Returns `None` if there is plainly no solution.
    #[inline(always)]
    pub fn new(masks: &[u32], keep: impl Fn(u32) -> bool) -> Option<Self> {
        let mut squares = [0; MAX_SIDE];
        let squares = &mut squares[..masks.len()];
        squares.copy_from_slice(masks);
        place_forced_queens(squares)?;

        let columns = union(squares.iter().copied().filter(|&squares| keep(squares)));
        let margin = columns.trailing_zeros() % u32::BITS;
        let mut job = Self {
            rows: [Row::default(); MAX_SIDE],
            len: 0,
            columns: columns >> margin,
        };
        for (index, &squares) in (0..).zip(&*squares).filter(|&(_, &squares)| keep(squares)) {
            let squares = squares >> margin;
            job.rows[job.len] = Row { index, squares };
            job.len += 1;
        }
        let columns = columns.count_ones() as usize;
        debug_assert!(columns <= job.len, "more columns than rows");
        (columns == job.len).then_some(job)
    }

    /// The rows, top first. A job with none gets a blank one, to stand for its one solution.
    pub fn rows(&self) -> &[Row] {
        &self.rows[..self.len.max(1)]
    }

    /// Whether the rows and columns lie within a square of this side.
    pub fn fits(&self, side: u32) -> bool {
        let rows = self.rows();
        rows[rows.len() - 1].index - rows[0].index < side && self.columns >> side == 0
    }
}

/// Clears the attacks of each queen that has only one square. Fails if a row is left with none.
#[inline(always)]
fn place_forced_queens(rows: &mut [u32]) -> Option<()> {
    let mut placed = 0_u32;
    while let Some(row) =
        (0..rows.len()).find(|&row| placed >> row & 1 == 0 && rows[row].count_ones() < 2)
    {
        let queen = rows[row];
        for (other, squares) in rows.iter_mut().enumerate() {
            *squares &= !attacks(queen, row.abs_diff(other));
        }
        rows[row] = queen;
        placed |= 1 << row;
        if rows.contains(&0) {
            return None;
        }
    }
    Some(())
}
