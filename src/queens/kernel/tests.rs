//! Holds every SIMD level of this machine to a plain search and to published counts.

use alloc::{vec, vec::Vec};

use fearless_simd::Level;

use super::open::{self, Cut, Hand};
use super::{Batch, Job, Slabs, best_level, mixed};

/// Solutions by side, from 0: OEIS A000170.
const QUEENS: [u128; 16] =
    [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184];

/// The best level and every lower one that it implies.
fn levels() -> Vec<Level> {
    let best = best_level();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lower = [
        best.as_avx512().and(best.as_avx2()).map(Level::Avx2),
        best.as_avx2().and(best.as_sse4_2()).map(Level::Sse4_2),
        best.as_sse4_2().and(best.as_sse2()).map(Level::Sse2),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lower = [None];
    lower.into_iter().flatten().chain([best]).collect()
}

fn open_rows(side: usize) -> Vec<u32> {
    vec![((1_u64 << side) - 1) as u32; side]
}

/// Every solution in lexicographic order, found one square at a time.
fn plain_search(rows: &[u32]) -> Vec<Vec<usize>> {
    let (mut solutions, mut stack) = (Vec::new(), vec![Vec::<usize>::new()]);
    while let Some(board) = stack.pop() {
        let row = board.len();
        if row == rows.len() {
            solutions.push(board);
            continue;
        }
        for column in (0..32).rev().filter(|column| rows[row] >> column & 1 == 1) {
            let clash = |(r, &c): (usize, &usize)| c == column || c.abs_diff(column) == row - r;
            if !board.iter().enumerate().any(clash) {
                stack.push([&board[..], &[column]].concat());
            }
        }
    }
    solutions
}

fn drain(batch: &mut Batch, rows: usize) -> Vec<Vec<usize>> {
    let mut columns = vec![0; rows];
    core::iter::from_fn(|| batch.pop(&mut columns).then(|| columns.clone())).collect()
}

/// Checks the count and, where a batch takes so many rows, the list. Returns the count.
fn check(rows: &[u32], batch: &mut Batch) -> usize {
    let expected = plain_search(rows);
    for level in levels() {
        let count = Slabs::default().count(level, Job::new(rows), rows.len());
        assert_eq!(count, expected.len() as u128, "{level:?} {rows:x?}");
        if (1..=Batch::MAX_ROWS).contains(&rows.len()) {
            assert!(batch.fill_at(level, rows), "{level:?} {rows:x?}");
            assert_eq!(drain(batch, rows.len()), expected, "{level:?} {rows:x?}");
        }
    }
    expected.len()
}

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    /// Masks over `len` of the first `width` columns, each square allowed with chance `fill / len`.
    fn rows(&mut self, len: usize, width: usize, fill: usize) -> Vec<u32> {
        let mut columns: Vec<usize> = (0..width).collect();
        while columns.len() > len {
            columns.remove(self.below(columns.len()));
        }
        let margin = self.below(33 - width);
        let mut row = || {
            let allowed = columns.iter().filter(|_| self.below(len) < fill);
            allowed.fold(0, |mask, column| mask | 1 << (column + margin))
        };
        (0..len).map(|_| row()).collect()
    }
}

#[test]
fn open_boards_match_a_plain_search() {
    let mut batch = Batch::default();
    for (side, &expected) in QUEENS.iter().enumerate().take(11) {
        assert_eq!(check(&open_rows(side), &mut batch) as u128, expected);
    }
}

#[test]
fn random_masks_match_a_plain_search() {
    let (mut random, mut batch) = (Random(1), Batch::default());
    let mut solvable = 0;
    for _ in 0..120 {
        let len = 1 + random.below(16);
        let width = len + random.below(33 - len);
        let fill = if len < 8 { 4 } else { 5 };
        let rows = random.rows(len, width, fill);
        solvable += usize::from(check(&rows, &mut batch) > 0);
    }
    assert!(solvable > 60, "only {solvable} cases have a solution");
}

#[test]
fn large_boards_with_fixed_queens_match_a_plain_search() {
    let (mut random, mut batch) = (Random(2), Batch::default());
    // Odd columns and then even ones solve every side that is not 2 or 3 modulo 6.
    for side in [16, 17, 18, 19, 22, 25, 28, 31] {
        let solution: Vec<usize> = (1..side).step_by(2).chain((0..side).step_by(2)).collect();
        check_loosened(&solution, &mut random, &mut batch);
    }
    let evens = [2, 0].into_iter().chain((6..32).step_by(2)).chain([4]);
    let solution: Vec<usize> = (1..32).step_by(2).chain(evens).collect();
    check_loosened(&solution, &mut random, &mut batch);
}

/// Checks boards made from `solution` by letting a few random rows trade columns.
fn check_loosened(solution: &[usize], random: &mut Random, batch: &mut Batch) {
    for loose in 0..12 {
        let mut rows: Vec<u32> = solution.iter().map(|column| 1 << column).collect();
        let loose: Vec<usize> = (0..loose).map(|_| random.below(rows.len())).collect();
        let columns = loose.iter().fold(0, |mask, &row| mask | rows[row]);
        loose.iter().for_each(|&row| rows[row] = columns);
        assert!(check(&rows, batch) > 0);
    }
}

/// Classes of solutions by side, from 0: OEIS A002562.
const CLASSES: [u128; 14] = [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233];

const CUTS: [Cut; 3] = [Cut::Border, Cut::Middle, Cut::Classes];

fn published(side: usize, cut: Cut) -> u128 {
    if cut == Cut::Classes { CLASSES[side] } else { QUEENS[side] }
}

#[test]
fn open_counts_match_the_published_tables() {
    for (side, cut) in (0..=11).flat_map(|side| CUTS.map(|cut| (side, cut))) {
        for level in levels() {
            assert_eq!(
                open::count(level, side, cut, 0, 1),
                published(side, cut),
                "{level:?} {side}"
            );
        }
    }
}

#[test]
fn parts_sum_to_the_whole() {
    for (side, cut) in [0, 1, 5, 8, 13].into_iter().flat_map(|side| CUTS.map(|cut| (side, cut))) {
        let counts = (0..7).map(|part| super::count_open(side, cut, part, 7));
        assert_eq!(counts.sum::<u128>(), published(side, cut), "{side} {cut:?}");
    }
    for cut in CUTS {
        let parts = (0..500).chain([usize::MAX - 1]);
        let counts = parts.map(|part| super::count_open(5, cut, part, usize::MAX));
        assert_eq!(counts.sum::<u128>(), published(5, cut));
    }
}

#[test]
fn units_cover_each_orbit_once_however_finely_they_are_cut() {
    for (side, cut) in [8, 9].into_iter().flat_map(|side| CUTS.map(|cut| (side, cut))) {
        for (extra_rows, parts) in [(0, 7), (1, side), (2, 64)] {
            let count = |part| {
                open::count_by_rings(best_level(), side, cut, Hand::new(part, parts), extra_rows)
            };
            let total: u128 = (0..parts).map(count).sum();
            assert_eq!(total, published(side, cut), "{side} {cut:?} with {extra_rows} in {parts}");
        }
    }
}

#[test]
fn parts_of_large_boards_agree_across_levels() {
    for (side, parts) in [(17, 2_000), (20, 1_000_000), (23, 1_000_000_000)] {
        let count = |level| open::count(level, side, Cut::Border, parts / 3, parts);
        let expected = count(best_level());
        assert!(expected > 0, "{side}");
        for level in levels() {
            assert_eq!(count(level), expected, "{level:?} {side}");
        }
    }
}

#[test]
fn a_batch_that_overflows_is_empty_and_reusable() {
    let mut batch = Batch::default();
    for level in levels() {
        assert!(!batch.fill_at(level, &open_rows(13)));
        assert!(!batch.pop(&mut [0; 13]));
        assert!(batch.fill_at(level, &open_rows(6)));
        assert_eq!(drain(&mut batch.clone(), 6), plain_search(&open_rows(6)));
    }
    assert!(batch.fill(&open_rows(8)));
    batch.clear();
    assert!(!batch.pop(&mut [0; 8]));
}

/// Tries every permutation, and counts the ways to crown pieces that share no diagonal.
fn plain_mixed(side: usize) -> Vec<u128> {
    let mut by_queens = vec![0; side + 1];
    let mut stack = vec![Vec::<usize>::new()];
    while let Some(board) = stack.pop() {
        for column in (0..side).filter(|column| !board.contains(column)) {
            stack.push([&board[..], &[column]].concat());
        }
        if board.len() == side {
            let sees = |a: usize, b: usize| a != b && a.abs_diff(b) == board[a].abs_diff(board[b]);
            let alone = (0..side).filter(|&a| !(0..side).any(|b| sees(a, b))).count();
            (0..1_u32 << alone).for_each(|crowned| by_queens[crowned.count_ones() as usize] += 1);
        }
    }
    by_queens
}

#[test]
fn mixed_counts_match_a_plain_search() {
    for side in 0..=8 {
        for (queens, expected) in plain_mixed(side).into_iter().enumerate() {
            for level in levels() {
                let count = mixed::count(level, queens, side - queens, 0, 1);
                assert_eq!(count, Some(expected), "{level:?} {queens} of {side}");
            }
        }
    }
}

#[test]
fn one_queen_among_many_rooks_matches_a_count_by_subsets() {
    // More rooks than one 64-bit product of Ryser's formula takes.
    let side = 14;
    let boards_with_queen = |row: usize, column: usize| {
        let mut ways = vec![0_u128; 1 << side];
        ways[0] = 1;
        for used in 0..ways.len() {
            let r = used.count_ones() as usize;
            let allowed = |&c: &usize| {
                if r == row { c == column } else { r.abs_diff(row) != c.abs_diff(column) }
            };
            for c in (0..side).filter(|c| used >> c & 1 == 0).filter(allowed) {
                ways[used | 1 << c] += ways[used];
            }
        }
        ways[ways.len() - 1]
    };
    let squares = (0..side * side).map(|square| boards_with_queen(square / side, square % side));
    assert_eq!(super::count_mixed(1, side - 1, 0, 1), Some(squares.sum()));
}
