//! Reduces row masks to the rows that still offer a choice.

/// The most rows, and columns, that a mask can describe.
pub(super) const MAX_SIDE: usize = 32;

/// The squares that a queen on the column `queen`, a single bit, attacks `distance` rows away.
#[inline(always)]
pub(super) fn attacks(queen: u32, distance: usize) -> u32 {
    queen | queen << distance | queen >> distance
}

/// The columns that any of `rows` allows.
#[inline(always)]
pub(super) fn union(rows: &[u32]) -> u32 {
    rows.iter().fold(0, |columns, row| columns | row)
}

/// A row with two or more squares to choose from.
#[derive(Clone, Copy, Default)]
pub(super) struct OpenRow {
    /// The row's place among all the rows, forced ones included.
    pub index: u32,
    pub squares: u32,
}

/// What is left to search once every forced queen stands.
pub(super) struct Job {
    squares: [u32; MAX_SIDE],
    open: [OpenRow; MAX_SIDE],
    open_len: usize,
    /// The columns that no forced queen holds.
    pub free_columns: u32,
}

impl Job {
    /// Places the forced queens, or returns `None` if that shows there is no solution.
    #[inline(always)]
    pub fn new(rows: &[u32]) -> Option<Self> {
        let mut job = Self {
            squares: [0; MAX_SIDE],
            open: [OpenRow::default(); MAX_SIDE],
            open_len: 0,
            free_columns: 0,
        };
        let squares = &mut job.squares[..rows.len()];
        squares.copy_from_slice(rows);
        let mut placed = 0;
        while let Some(row) =
            (0..rows.len()).find(|&row| placed >> row & 1 == 0 && squares[row].count_ones() < 2)
        {
            let queen = squares[row];
            if queen == 0 {
                return None;
            }
            for (other, squares) in squares.iter_mut().enumerate() {
                *squares &= !attacks(queen, row.abs_diff(other));
            }
            squares[row] = queen;
            placed |= 1_u32 << row;
        }
        for (index, &squares) in (0..).zip(&*squares) {
            if placed >> index & 1 == 0 {
                job.open[job.open_len] = OpenRow { index, squares };
                job.open_len += 1;
                job.free_columns |= squares;
            }
        }
        let columns = job.free_columns.count_ones() as usize;
        debug_assert!(columns <= job.open_len, "more columns than rows");
        (columns == job.open_len).then_some(job)
    }

    /// The rows left to search, top first.
    pub fn open_rows(&self) -> &[OpenRow] {
        &self.open[..self.open_len]
    }

    /// The row and the column's bit of each forced queen.
    pub fn forced_queens(&self) -> impl Iterator<Item = (u32, u32)> {
        (0..)
            .zip(self.squares)
            .filter(|(_, squares)| squares.is_power_of_two())
    }

    /// The first free column, which the search moves to bit 0 of a lane.
    pub fn margin(&self) -> u32 {
        self.free_columns.trailing_zeros()
    }

    /// Whether the open rows and free columns, of which there must be some, lie within a square of
    /// this side.
    pub fn fits(&self, side: u32) -> bool {
        let height = self.open[self.open_len - 1].index - self.open[0].index;
        let width = self.free_columns.ilog2() - self.margin();
        height.max(width) < side
    }
}
