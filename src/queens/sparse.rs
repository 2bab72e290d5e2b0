//! Boards with most squares blocked, by always branching on the line with the fewest free squares.
//!
//! A line, which is a row or a column, has so few squares that a word holds a bit for each. A table
//! gives what a queen leaves of every line, so a node is one pass of `and` and a count of bits, in
//! vectors, and there is nothing to undo. Checkpoints depend on the order of each attempt.

use super::constraints::{Constraints, Square};
use super::kernel::best_level;
use crate::search::share::mix;
use crate::tree::Tree;
use alloc::{sync::Arc, vec, vec::Vec};
use core::cmp::Reverse;
use fearless_simd::dispatch;

/// A bit for each free square of a line, and [`OPEN`].
type Line = u32;
/// Set in a line until it has its queen.
const OPEN: Line = 1 << (Line::BITS - 1);
/// The most lines in the table: 16 MB.
const MAX_TABLE: usize = 1 << 22;
/// Lines are padded to a multiple of this, so that a pass is whole vectors.
const LINES_PER_PASS: usize = 16;
/// The bits of a key that name its line. Above them are as many for a tie-break, and then a count.
const LINE_BITS: u32 = 12;
/// A later attempt adds up to this to each pressure.
const NOISE: usize = 64;

/// What no search changes, and so clones share.
struct Geometry {
    squares: Vec<Square>,
    /// The number of the square at each bit of each line. Rows come first, and then columns.
    members: Vec<Vec<usize>>,
    /// For each square, what a queen there leaves of each line.
    table: Vec<Line>,
    /// For each line, how many squares a queen on it attacks on average, times 16.
    pressures: Vec<usize>,
}

/// The path gives the bit of each queen's square in its line.
#[derive(Clone)]
pub struct SparseBoard {
    geometry: Arc<Geometry>,
    /// All lines, for each node of the path.
    lines: Vec<Line>,
    /// For each line, its tie-break and its number.
    keys: Vec<u32>,
    /// The line that each node of the path branches on, and its free squares.
    branches: Vec<(usize, Line)>,
    path: Vec<usize>,
    columns: Vec<usize>,
}

fn lines_through([row, column]: Square, side: usize) -> [usize; 2] {
    [row, side + column]
}

fn attack([row, column]: Square, [other_row, other_column]: Square) -> bool {
    let (down, across) = (row.abs_diff(other_row), column.abs_diff(other_column));
    down == 0 || across == 0 || down == across
}

impl Geometry {
    fn new(constraints: &Constraints, width: usize) -> Self {
        let side = constraints.side;
        let is_free = |&square: &Square| {
            constraints.placed.iter().all(|&queen| queen == square || !attack(queen, square))
        };
        let mut squares: Vec<Square> = constraints.unblocked().filter(is_free).collect();
        if !constraints.placed.iter().all(|queen| squares.binary_search(queen).is_ok()) {
            squares.clear();
        }
        let reach: Vec<usize> =
            squares.iter().map(|&a| squares.iter().filter(|&&b| attack(a, b)).count()).collect();

        // A queen that attacks few squares is the likeliest to be in a solution, so she is tried first.
        let mut order: Vec<usize> = (0..squares.len()).collect();
        order.sort_by_key(|&number| reach[number]);
        let mut members = vec![Vec::new(); 2 * side];
        for number in order {
            lines_through(squares[number], side)
                .iter()
                .for_each(|&line| members[line].push(number));
        }

        let mut table = vec![0; squares.len() * width];
        for (&queen, left) in squares.iter().zip(table.chunks_mut(width)) {
            for (left, members) in left.iter_mut().zip(&members) {
                let is_safe = members.iter().map(|&number| !attack(queen, squares[number]));
                *left = OPEN | is_safe.rfold(0, |bits, is_safe| bits << 1 | Line::from(is_safe));
            }
            lines_through(queen, side).iter().for_each(|&line| left[line] = 0);
        }
        let pressure = |members: &Vec<usize>| {
            16 * members.iter().map(|&number| reach[number]).sum::<usize>() / members.len().max(1)
        };
        Self { pressures: members.iter().map(pressure).collect(), squares, members, table }
    }
}

impl SparseBoard {
    /// Whether at least half the board is blocked, each line fits its word, and the table its limit.
    pub fn suits(constraints: &Constraints) -> bool {
        let (side, blocked) = (constraints.side as u64, constraints.blocked.len() as u64);
        let unblocked = side * side - blocked;
        if side == 0 || unblocked > blocked || 2 * side * unblocked.max(side) > MAX_TABLE as u64 {
            return false;
        }
        let mut lens = vec![0; 2 * constraints.side];
        let lines =
            constraints.unblocked().flat_map(|square| lines_through(square, constraints.side));
        lines.for_each(|line| lens[line] += 1);
        lens.iter().all(|&len| len < Line::BITS)
    }

    pub fn new(constraints: &Constraints) -> Self {
        let side = constraints.side;
        let width = (2 * side).next_multiple_of(LINES_PER_PASS);
        let geometry = Geometry::new(constraints, width);
        let mut lines = vec![0; (side + 1) * width];
        for (line, members) in lines.iter_mut().zip(&geometry.members) {
            *line = OPEN | !(Line::MAX << members.len());
        }
        Self {
            geometry: Arc::new(geometry),
            lines,
            keys: vec![0; width],
            branches: Vec::with_capacity(side + 1),
            path: Vec::with_capacity(side),
            columns: vec![0; side],
        }
    }

    /// Orders the ties for an attempt, and returns its budget of nodes.
    pub fn begin(&mut self, attempt: u64) -> u64 {
        let pressures = &self.geometry.pressures;
        let noise = |line: usize| {
            if attempt == 0 { 0 } else { mix(mix(attempt) ^ line as u64) as usize % NOISE }
        };
        let mut order: Vec<usize> = (0..pressures.len()).collect();
        order.sort_by_cached_key(|&line| Reverse(pressures[line] + noise(line)));
        for (place, line) in order.into_iter().enumerate() {
            self.keys[line] = (place << LINE_BITS | line) as u32;
        }
        let root = &self.lines[..self.keys.len()];
        let tightest = root.iter().zip(&self.keys).map(|(&line, &key)| urgency(line, key)).min();
        self.branches.clear();
        self.branches.push(branch(root, tightest.unwrap_or(0)));
        // Most attempts are short, and rely on luck. A rare one is far longer than all before it, so
        // that a proof repeats little of its work.
        let side = self.columns.len() as u64;
        let (short, period) = (16 * side, (side * side / 128).max(16));
        let periods = attempt / period;
        let is_long = attempt.is_multiple_of(period)
            && periods.is_power_of_two()
            && periods.ilog2().is_multiple_of(4);
        if is_long { attempt.saturating_mul(64 * short) } else { short }
    }

    pub fn columns(&self) -> &[usize] {
        &self.columns
    }

    /// The queens that the path has placed.
    pub fn queens(&self) -> impl Iterator<Item = Square> {
        let Geometry { squares, members, .. } = &*self.geometry;
        self.path
            .iter()
            .zip(&self.branches)
            .map(|(&digit, &(line, _))| squares[members[line][digit]])
    }
}

/// The least goes first: the open line with the fewest squares, and then by its key.
#[inline(always)]
fn urgency(line: Line, key: u32) -> u32 {
    line.count_ones().wrapping_sub(1) << (2 * LINE_BITS) | key
}

#[inline(always)]
fn branch(lines: &[Line], urgency: u32) -> (usize, Line) {
    let line = (urgency % (1 << LINE_BITS)) as usize;
    (line, lines[line] & !OPEN)
}

/// Writes what a queen leaves of the `parent` lines, and returns their least urgency.
#[inline(always)]
fn narrow(parent: &[Line], left: &[Line], keys: &[u32], child: &mut [Line]) -> u32 {
    let mut least = [u32::MAX; LINES_PER_PASS];
    let [parent, left, keys] =
        [parent, left, keys].map(|lines| lines.as_chunks::<LINES_PER_PASS>().0);
    for (((parent, left), keys), child) in
        parent.iter().zip(left).zip(keys).zip(child.as_chunks_mut::<LINES_PER_PASS>().0)
    {
        for at in 0..LINES_PER_PASS {
            child[at] = parent[at] & left[at];
            least[at] = least[at].min(urgency(child[at], keys[at]));
        }
    }
    least.into_iter().fold(u32::MAX, u32::min)
}

impl Tree for SparseBoard {
    fn path(&self) -> &[usize] {
        &self.path
    }

    fn bound(&self, depth: usize) -> usize {
        self.branches.get(depth).map_or(0, |(_, free)| Line::BITS - free.leading_zeros()) as usize
    }

    fn fan_out(&self, depth: usize) -> usize {
        self.branches[depth].1.count_ones() as usize
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        let later = self.branches[self.depth()].1.checked_shr(from.try_into().ok()?)?;
        (later != 0).then(|| from + later.trailing_zeros() as usize)
    }

    #[inline]
    fn push(&mut self, digit: usize) {
        let (Geometry { squares, members, table, .. }, width) = (&*self.geometry, self.keys.len());
        let depth = self.depth();
        let number = members[self.branches[depth].0][digit];
        let (parent, child) = self.lines[depth * width..][..2 * width].split_at_mut(width);
        let left = &table[number * width..][..width];
        let least = dispatch!(best_level(), _ => narrow(parent, left, &self.keys, child));
        self.branches.push(branch(child, least));
        self.path.push(digit);
        let [row, column] = squares[number];
        self.columns[row] = column;
    }

    #[inline]
    fn pop(&mut self) -> usize {
        self.branches.pop();
        self.path.pop().expect("the root has no parent")
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.depth() == self.columns.len()
    }
}
