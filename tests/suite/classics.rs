//! The outputs of the classic backtracking programs.

use crate::oracles::lists;
use itertools::Itertools;
use lazycomb::*;
use std::fmt::Display;

fn words<T: Display>(solutions: impl Iterator<Item = Solution<T>>) -> String {
    solutions
        .map(|solution| if solution.is_empty() { "{}".into() } else { solution.iter().join("") })
        .join(" ")
}

#[test]
fn subsets() {
    assert_eq!(words(Subsets::by_size(1..=3, ..)), "{} 1 2 3 12 13 23 123");
    assert_eq!(Subsets::lexicographic(1..=5).count(), 32);
    assert_eq!(
        words(Subsets::lexicographic(1..=5).take(12)),
        "{} 1 12 123 1234 12345 1235 124 1245 125 13 134"
    );
    assert_eq!(
        words(Subsets::msb_first(5..=8)),
        "{} 8 7 78 6 68 67 678 5 58 57 578 56 568 567 5678"
    );
    let down = words(Subsets::msb_first(1..=8).rev());
    assert!(down.starts_with("12345678 1234567 ") && down.ends_with(" 8 {}"));
    assert_eq!(Subsets::new(0..5).nth(23).unwrap(), [0, 1, 2, 4]);
}

#[test]
fn permutations() {
    let expected = "EFGH EFHG EGFH EGHF EHFG EHGF FEGH FEHG FGEH FGHE FHEG FHGE \
                    GEFH GEHF GFEH GFHE GHEF GHFE HEFG HEGF HFEG HFGE HGEF HGFE";
    assert_eq!(words(Permutations::new("EFGH".chars())), expected);
}

#[test]
fn strings() {
    let expected =
        (0..64).map(|rank| format!("{}{}{}", rank / 16, rank / 4 % 4, rank % 4)).join(" ");
    assert_eq!(words(Tuples::new(0..=3, 3)), expected);
}

#[test]
fn four_queens_directly_and_by_the_general_scheme() {
    let is_safe = |columns: &[usize]| {
        let (last, above) = columns.split_last().unwrap();
        above
            .iter()
            .rev()
            .zip(1..)
            .all(|(column, distance)| column != last && column.abs_diff(*last) != distance)
    };
    assert_eq!(lists(NQueens::new(4)), [[1, 3, 0, 2], [2, 0, 3, 1]]);
    assert_eq!(lists(Tuples::new(0..4, 4).filter_prefix(is_safe)), [[1, 3, 0, 2], [2, 0, 3, 1]]);
}
