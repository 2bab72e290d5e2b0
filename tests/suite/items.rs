//! `Solution` and the other items, as values.

use itertools::Itertools;
use lazycomb::*;
use std::collections::{BTreeSet, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::Mutex;
use std::thread;

#[test]
fn a_solution_acts_as_its_slice() {
    let solution = Combinations::new(1..=4, 3).nth(1).unwrap();
    assert!(
        solution == [1, 2, 4]
            && solution == vec![1, 2, 4]
            && solution == [1, 2, 4][..]
            && vec![1, 2, 4] == solution
    );
    assert_eq!(format!("{solution:?}"), "[1, 2, 4]");
    assert!(HashSet::from([solution.clone()]).contains(&[1, 2, 4][..]));
    assert!(BTreeSet::from_iter(Subsets::new(0..4)).into_iter().eq(Subsets::lexicographic(0..4)));
    assert!(
        solution.clone().into_iter().rev().eq([4, 2, 1]) && (&solution).into_iter().eq(&[1, 2, 4])
    );
    assert_eq!(Solution::from(solution.clone().into_vec()), solution);
    #[cfg(feature = "serde")]
    assert_eq!(
        serde_json::from_str::<Solution<i32>>(&serde_json::to_string(&solution).unwrap()).unwrap(),
        solution
    );
}

#[test]
fn streams_and_items_are_send_sync_and_nameable() {
    fn shareable<T: Send + Sync + Clone + std::fmt::Debug>() {}
    shareable::<(Solution<String>, Board, Bitset, SetPartition<u8>, Checkpoint, ResumeError)>();
    shareable::<(
        Subsets<u8>,
        MsbFirstSubsets<u8>,
        LexicographicSubsets<u8>,
        SubsetsBySize<u8>,
        Bitsets,
        Flips,
        Swaps,
    )>();
    shareable::<(
        Permutations<u8>,
        DistinctPermutations<u8>,
        ArrayPermutations<u8, 2>,
        Derangements<u8>,
        Tuples<u8>,
        ArrayTuples<u8, 2>,
    )>();
    shareable::<(
        Combinations<u8>,
        CombinationsWithReplacement<u8>,
        DistinctCombinations<u8>,
        ArrayCombinations<u8, 2>,
    )>();
    shareable::<(
        Partitions,
        Compositions,
        SetPartitions<u8>,
        SizedSetPartitions<u8>,
        NQueens,
        QueensAndRooks,
    )>();
}

#[test]
fn elements_of_any_layout_work() {
    #[derive(Clone, Debug, PartialEq)]
    #[repr(align(128))]
    struct Wide(u8);

    let wide = Subsets::new([Wide(1), Wide(2)]).collect_vec();
    assert!(wide[3] == [Wide(1), Wide(2)] && wide.iter().all(|set| set.as_ptr().is_aligned()));
    assert_eq!(Subsets::new([(); 3]).map(|set| set.len()).collect_vec(), [0, 1, 1, 2, 1, 2, 2, 3]);
}

#[test]
fn every_element_is_dropped_once() {
    let element = Rc::new(());
    let pool = || vec![Rc::clone(&element); 5];
    let kept = Subsets::new(pool()).filter(|set| set.len() == 2).collect_vec();
    let last = Permutations::new(pool()).nth(50);
    let blocks = SetPartitions::new(pool()).step_by(7).collect_vec();
    assert_eq!((kept.len(), blocks.len()), (10, 8));
    drop((kept, last, blocks));
    assert_eq!(Rc::strong_count(&element), 1);
}

#[test]
fn a_clone_that_panics_leaks_nothing() {
    struct Fragile(Rc<()>);

    impl Clone for Fragile {
        fn clone(&self) -> Self {
            assert!(Rc::strong_count(&self.0) < 7, "too many clones");
            Self(Rc::clone(&self.0))
        }
    }

    let element = Rc::new(());
    let mut stream = Permutations::new((0..4).map(|_| Fragile(Rc::clone(&element))));
    assert!(catch_unwind(AssertUnwindSafe(|| stream.next())).is_err());
    drop(stream);
    assert_eq!(Rc::strong_count(&element), 1);
}

#[test]
fn threads_may_share_a_stream_and_drop_its_items_anywhere() {
    let n = if cfg!(miri) { 4 } else { 8 };
    let stream = Mutex::new(Permutations::new(0..n));
    let next = || stream.lock().unwrap().next();
    let seen = thread::scope(|scope| {
        let workers =
            [(); 4].map(|()| scope.spawn(|| std::iter::from_fn(next).map(Vec::from).collect_vec()));
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).sorted().collect_vec()
    });
    assert_eq!(seen, (0..n).permutations(n).collect_vec());
}

#[test]
fn a_solution_becomes_an_array_or_moves_into_a_vector() {
    let pair = || Combinations::new(["a", "b", "c"].map(String::from), 2).nth(1).unwrap();
    assert_eq!(<[String; 2]>::try_from(pair()).unwrap(), ["a", "c"]);
    assert_eq!(<[String; 3]>::try_from(pair()).unwrap_err(), ["a", "c"]);
    // Its stream is gone, and the buffer has spare slots before or after those shown.
    let elements = || ["a", "b", "c", "d"].map(String::from);
    let subsets = [Subsets::new(elements()).nth(5), Subsets::lexicographic(elements()).nth(6)];
    for subset in subsets {
        let text = subset.as_ref().unwrap()[1].as_ptr();
        let moved = subset.unwrap().into_vec();
        assert!(moved[1].as_ptr() == text && moved[0] == "a" && moved.len() > 1);
    }
}

#[test]
fn a_set_partition_is_a_list_of_blocks() {
    let partition = SetPartitions::new(1..=3).nth(2).unwrap();
    assert!(partition.len() == 2 && partition.iter().eq(partition.blocks()));
    assert_eq!(Vec::from_iter(partition.clone()), [vec![1, 3], vec![2]]);
    assert_eq!(SetPartition::try_from(vec![vec![1, 3], vec![2]]), Ok(partition));
    assert!(SetPartitions::new(0..0).next().unwrap().is_empty());
}

#[test]
fn bitsets_sort_in_the_order_of_their_stream() {
    let ranks = [0, 1, 2, 1 << 63, 1 << 64, (1 << 64) + 1, 1 << 69, (1 << 127) + 5, u128::MAX];
    for n in [128, 200] {
        let sets = ranks.map(|rank| Subsets::bitsets(n).unrank(rank).unwrap());
        assert!(sets.is_sorted_by(|a, b| a < b));
    }
    assert!(Subsets::bitsets(70).range((1 << 64) - 3..).take(6).is_sorted());
}

#[test]
fn bitsets_may_be_dropped_on_any_thread() {
    let (sender, sets) = std::sync::mpsc::sync_channel::<Bitset>(0);
    let reader = thread::spawn(move || sets.iter().map(|set| set.count_ones(..)).sum::<usize>());
    Subsets::bitsets(10).for_each(move |set| sender.send(set).unwrap());
    assert_eq!(reader.join().unwrap(), 10 << 9);
}

#[cfg(feature = "serde")]
#[test]
fn items_round_trip_and_invalid_ones_are_errors() {
    macro_rules! round_trips {
        ($type:ty, $value:expr, $($invalid:expr),*) => {
            let value: $type = $value;
            assert_eq!(serde_json::from_str::<$type>(&serde_json::to_string(&value).unwrap()).unwrap(), value);
            assert_eq!(postcard::from_bytes::<$type>(&postcard::to_allocvec(&value).unwrap()).unwrap(), value);
            $(assert!(serde_json::from_str::<$type>($invalid).is_err(), "{}", $invalid);)*
        };
    }
    round_trips!(Solution<u8>, Subsets::new(0..9).nth(300).unwrap(), "[256]");
    round_trips!(SetPartition<u8>, SetPartitions::new(0..5).nth(20).unwrap(), "[[1],[]]", "[1]");
    round_trips!(BigUint, Permutations::new(0..50).big_total(), "[-1]");
    round_trips!(Checkpoint, Subsets::new(0..9).shard(1, 3).checkpoint(), "{}");
    round_trips!(
        Bitset,
        Subsets::bitsets(70).unrank(1 << 69 | 5).unwrap(),
        r#"{"len":3,"ones":[3]}"#,
        r#"{"len":3,"ones":[1,1]}"#,
        r#"{"len":4000000000,"ones":[]}"#
    );
}

#[test]
fn spare_blocks_do_not_show() {
    let (roomy, exact) =
        (SetPartitions::new(0..5).next().unwrap(), SetPartitions::new(0..5).unrank(0).unwrap());
    assert!(HashSet::from([roomy]).contains(&exact));
}

#[test]
fn boards_print_and_compare_by_piece_too() {
    let boards = QueensAndRooks::new(1, 3).collect_vec();
    assert_eq!(HashSet::<&Board>::from_iter(&boards).len(), 24);
    assert!(boards.iter().map(|board| board.to_vec()).unique().count() < 24);
    assert_eq!(boards[0].to_string(), "Q . . .\n. . R .\n. . . R\n. R . .");
    let wide = NQueens::new(70).next().unwrap();
    let row =
        |&queen: &usize| (0..70).map(|column| if column == queen { 'Q' } else { '.' }).join(" ");
    assert_eq!(wide.to_string(), wide.iter().map(row).join("\n"));
    assert_eq!(NQueens::new(0).next().unwrap().to_string(), "");
}
