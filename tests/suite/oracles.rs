//! Slow, plain ways to the right answers. None of them uses the crate.

use itertools::Itertools;
use quickcheck::{Gen, QuickCheck, Testable};
use std::ops::RangeBounds;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub type Lists = Vec<Vec<usize>>;

/// Checks a property on the same few hundred inputs every time.
pub fn holds(property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(7, 2027)).tests(300).quickcheck(property);
}

/// The message that `action` panics with.
#[track_caller]
pub fn panic_of<R>(action: impl FnOnce() -> R) -> String {
    let payload = catch_unwind(AssertUnwindSafe(action)).err().expect("it should panic");
    payload
        .downcast_ref::<String>()
        .cloned()
        .unwrap_or_else(|| payload.downcast_ref::<&str>().unwrap().to_string())
}

pub fn lists<T: Clone>(items: impl IntoIterator<Item: AsRef<[T]>>) -> Vec<Vec<T>> {
    items.into_iter().map(|item| item.as_ref().to_vec()).collect()
}

pub fn bitmasks(n: usize) -> Lists {
    (0..1 << n).map(|mask| (0..n).filter(|bit| mask >> bit & 1 == 1).collect()).collect()
}

pub fn tuples(n: usize, len: usize) -> Lists {
    (0..len).map(|_| 0..n).multi_cartesian_product().collect()
}

pub fn derangements(n: usize) -> Lists {
    (0..n)
        .permutations(n)
        .filter(|p| p.iter().enumerate().all(|(place, &at)| place != at))
        .collect()
}

/// From all the compositions of `n`, each of which cuts a row of ones.
pub fn partitions(
    n: usize,
    parts: impl RangeBounds<usize>,
    sizes: impl RangeBounds<usize>,
    distinct: bool,
) -> Lists {
    let cuts = (1..n).powerset().map(|cuts| [&[0], &cuts[..], &[n]].concat());
    let compositions = cuts.map(|cuts| {
        cuts.windows(2).map(|pair| pair[1] - pair[0]).filter(|&part| part > 0).collect_vec()
    });
    compositions
        .filter(|p| {
            p.is_sorted() && parts.contains(&p.len()) && p.iter().all(|part| sizes.contains(part))
        })
        .filter(|p| !distinct || p.iter().all_unique())
        .sorted()
        .collect()
}

pub fn compositions(n: usize, k: usize, sizes: impl RangeBounds<usize>) -> Lists {
    let tuples =
        (0..k).map(|_| (0..n + 1).filter(|part| sizes.contains(part))).multi_cartesian_product();
    tuples.filter(|parts| parts.iter().sum::<usize>() == n).collect()
}

pub fn set_partitions(
    n: usize,
    blocks: impl RangeBounds<usize>,
    sizes: impl RangeBounds<usize>,
) -> Vec<Lists> {
    let labellings = (0..n).map(|element| 0..=element).multi_cartesian_product();
    labellings
        .filter(|labels| labels.iter().unique().enumerate().all(|(index, &label)| index == label))
        .map(|labels| {
            labels
                .iter()
                .unique()
                .map(|label| labels.iter().positions(|other| other == label).collect())
                .collect()
        })
        .filter(|p: &Lists| {
            blocks.contains(&p.len()) && p.iter().all(|block| sizes.contains(&block.len()))
        })
        .collect()
}

pub fn on_a_diagonal(columns: &[usize], a: usize, b: usize) -> bool {
    a.abs_diff(b) == columns[a].abs_diff(columns[b])
}

pub fn is_queens_solution(columns: &[usize]) -> bool {
    let rows = || columns.iter().enumerate();
    columns.iter().all(|&column| column < columns.len())
        && columns.iter().all_unique()
        && rows().map(|(row, column)| row + column).all_unique()
        && rows().map(|(row, &column)| row.wrapping_sub(column)).all_unique()
}

/// Grows all partial boards a row at a time.
pub fn queens(n: usize) -> Lists {
    (0..n).fold(vec![vec![]], |boards: Lists, row| {
        let longer = boards
            .iter()
            .flat_map(|board| (0..n).map(move |column| [board, &[column][..]].concat()));
        longer
            .filter(|board| {
                (0..row)
                    .all(|other| board[other] != board[row] && !on_a_diagonal(board, other, row))
            })
            .collect()
    })
}

/// Each row's column, and whether it holds a rook.
pub fn queens_and_rooks(queens: usize, rooks: usize) -> Vec<Vec<(usize, bool)>> {
    let side = queens + rooks;
    (0..side)
        .permutations(side)
        .cartesian_product((0..side).combinations(queens).collect_vec())
        .filter(|(columns, rows)| {
            rows.iter().all(|&row| {
                (0..side).all(|other| other == row || !on_a_diagonal(columns, row, other))
            })
        })
        .map(|(columns, rows)| {
            columns
                .iter()
                .enumerate()
                .map(|(row, &column)| (column, !rows.contains(&row)))
                .collect()
        })
        .sorted()
        .collect()
}
