//! Counts of boards: whole, begun, in shards and in parts.

use super::{QUEENS, sparse::sparse};
use crate::oracles::panic_of;
use itertools::Itertools;
use lazycomb::{NQueens, QueensAndRooks, SearchSource, Stream};

#[test]
fn published_counts() {
    for (n, expected) in QUEENS.into_iter().enumerate().take(14) {
        assert_eq!(NQueens::new(n).count(), expected);
        assert_eq!(
            (0..7).map(|index| NQueens::new(n).partial_count(index, 7)).sum::<u128>(),
            expected as u128
        );
    }
}

#[test]
#[ignore = "takes minutes outside a release build"]
fn large_counts() {
    assert_eq!(
        [14, 15, 16, 17, 18].map(|n| NQueens::new(n).count()),
        [QUEENS[14], QUEENS[15], 14772512, 95815104, 666090624]
    );
    // OEIS A002562.
    assert_eq!(
        [14, 15, 16, 17].map(|n| NQueens::new(n).fundamental().count()),
        [45752, 285053, 1846955, 11977939]
    );
}

#[test]
fn a_begun_or_sharded_stream_counts_what_remains() {
    let mut boards = NQueens::new(11);
    boards.nth(1_000);
    assert_eq!(boards.clone().count(), QUEENS[11] - 1_001);
    assert_eq!(
        (0..5).map(|index| boards.partial_count(index, 5)).sum::<u128>(),
        QUEENS[11] as u128 - 1_001
    );
    let shards = (0..8)
        .map(|index| NQueens::new(11).shard(index, 8).fold(0, |count, _| count + 1))
        .collect_vec();
    assert_eq!(shards.iter().sum::<usize>(), QUEENS[11]);
    assert!(shards.iter().all(|&count| count < QUEENS[11] / 6), "{shards:?}");
}

#[test]
fn every_count_is_that_of_the_listing() {
    fn check<S: SearchSource + Clone + Send>(stream: Stream<S>)
    where
        S::Item: Send,
    {
        for mut stream in [stream.clone(), stream.shard(1, 3)] {
            let mut left = stream.clone().fold(0, |count, _| count + 1);
            for skip in [0, 1, 2, left / 2] {
                left -= stream.by_ref().take(skip).fold(0, |count, _| count + 1);
                assert_eq!(stream.clone().count(), left, "{stream:?}");
                #[cfg(feature = "rayon")]
                {
                    use rayon::prelude::*;
                    assert_eq!(stream.clone().into_par_iter().count(), left, "{stream:?}");
                }
            }
        }
    }
    for boards in [0, 1, 5, 9].map(NQueens::new).into_iter().chain([NQueens::new(9).block(0, 3)]) {
        for boards in [boards.clone(), boards.fundamental()] {
            check(boards.clone());
            check(boards.any_order());
        }
    }
    (0..=3).for_each(|queens| check(QueensAndRooks::new(queens, 6 - queens)));
}

#[test]
fn counts_keep_their_shortcuts_once_begun() {
    // No listing of these would end.
    let mut rooks = QueensAndRooks::new(0, 30);
    rooks.nth(99);
    assert_eq!(rooks.partial_count(0, 1), (1..=30).product::<u128>() - 100);
    let halves = [0, 1].map(|index| QueensAndRooks::new(0, 30).partial_count(index, 2));
    assert_eq!(
        [0, 1].map(|index| rooks.partial_count(index, 2)).iter().sum::<u128>() + 100,
        halves.iter().sum()
    );
    let mut one_queen = QueensAndRooks::new(1, 29);
    one_queen.nth(99);
    assert_eq!(one_queen.big_total() - 100u8, one_queen.partial_count(0, 1).into());
}

#[cfg(feature = "rayon")]
#[test]
fn classes_are_counted_on_all_threads() {
    use rayon::prelude::*;

    let mut classes = NQueens::new(12).fundamental();
    assert_eq!(classes.clone().into_par_iter().count(), 1787);
    classes.nth(9);
    assert_eq!(classes.into_par_iter().count(), 1777);
}

/// Each line is a stream, a part and its count, as a release gave it. Users store sums of these.
#[test]
fn parts_keep_their_values() {
    for line in include_str!("../../fixtures/boards-parts.txt").lines() {
        let (kind, numbers) = line.split_once(' ').unwrap();
        let numbers = numbers.split(' ').map(|number| number.parse().unwrap());
        let [side, index, parts, expected]: [usize; 4] = numbers.collect_array().unwrap();
        let count = match kind {
            "open" => NQueens::new(side).partial_count(index, parts),
            "classes" => NQueens::new(side).fundamental().partial_count(index, parts),
            "any-order" => NQueens::new(side).block(0, 0).any_order().partial_count(index, parts),
            "sparse" => sparse(side, 7, 3).any_order().partial_count(index, parts),
            "fast-open" => NQueens::new(side).fast_partial_count(index, parts),
            _ => NQueens::new(side).fundamental().fast_partial_count(index, parts),
        };
        assert_eq!(count, expected as u128, "{line}");
    }
}

#[test]
fn forced_rows_do_not_put_all_the_work_in_one_piece() {
    let boards = (0..3).fold(NQueens::new(16), |boards, row| boards.place(row, 2 * row));
    let pieces = (0..4).map(|index| boards.partial_count(index, 4)).collect_vec();
    assert!(
        pieces.iter().sum::<u128>() == 819 && pieces.iter().all(|&piece| piece > 150),
        "{pieces:?}"
    );
}

#[test]
fn totals_with_at_most_one_queen_are_exact_at_any_side() {
    let total = |queens, rooks| QueensAndRooks::new(queens, rooks).big_total().to_string();
    // OEIS A000142.
    assert_eq!(total(0, 35), "10333147966386144929666651337523200000000");
    assert_eq!(QueensAndRooks::new(0, 34).partial_count(0, 1), (1..=34).product());
    // A partial count places the queen on each square, and uses no formula for the whole.
    for rooks in 0..14 {
        assert_eq!(total(1, rooks), QueensAndRooks::new(1, rooks).partial_count(0, 1).to_string());
    }
    // A queen in a corner leaves the rooks a derangement, and any queen leaves them at most all orders.
    let orders = QueensAndRooks::new(0, 63).big_total();
    let widest = QueensAndRooks::new(1, 63).big_total();
    assert!(orders < widest && widest < orders * 4096u32);
    assert_eq!(total(4, 4), "28860");
}

#[test]
fn counts_that_cannot_be_given_say_why_at_once() {
    for (queens, rooks, why) in [
        (0, 35, "overflows"),
        (0, 64, "overflows"),
        (1, 34, "overflows"),
        (2, 33, "is 35, over the limit of 34"),
        (32, 32, "is 64, over the limit of 34"),
    ] {
        let boards = || QueensAndRooks::new(queens, rooks);
        assert!(panic_of(|| boards().count()).contains(why));
        assert!(panic_of(|| boards().partial_count(1, 2)).contains(why));
    }
}
