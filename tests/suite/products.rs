//! Products, chains and generic code. The conformance suite has their shared calls.

use crate::oracles::panic_of;
use indicatif::ProgressIterator;
use itertools::{Itertools, iproduct};
use lazycomb::*;

#[test]
fn every_kind_of_factor_gives_what_iproduct_does() {
    let (names, rates) = (vec![String::from("a"), String::from("b")], [0.5, 0.25]);
    let mut trimmed = Tuples::arrays::<2>(0..3);
    trimmed.nth_back(4);
    let ours =
        Product::new((&names, rates, &rates[1..], 254..=255u8, names.clone(), trimmed.clone()));
    let theirs =
        iproduct!(&names, rates, &rates[1..], 254..=255u8, names.clone(), trimmed).collect_vec();
    assert_eq!(ours.clone().collect_vec(), theirs);
    assert!(ours.clone().rev().eq(theirs.iter().cloned().rev()));
    assert!((0..).zip(&theirs).all(|(rank, item)| ours.rank(item) == Some(rank)));
    assert_eq!(ours.rank(&(&names[0], 0.5, &0.25, 254, "a".into(), [2, 2])), None);

    assert!(Product::new((1..3,)).eq([(1,), (2,)]));
    let bit = || 0..2;
    let twelve =
        (bit(), bit(), bit(), bit(), bit(), bit(), bit(), bit(), bit(), bit(), bit(), bit());
    assert_eq!(Product::new(twelve).unrank(2049), Some((1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1)));
    assert_eq!(Product::new((Product::new((0..2, 0..3)), 0..2)).nth(9), Some(((1, 1), 1)));
}

/// Each solution of the whole family is looked for in every range of it.
#[track_caller]
fn ranks_by_what_remains<S: RankedSource<Item: Clone + PartialEq>>(family: Stream<S>) {
    let all = family.clone().collect_vec();
    for (start, len) in iproduct!(0..all.len(), [1, 3, all.len()]) {
        let factor = family.clone().range(start as u128..(start + len) as u128);
        let (rest, product) = (factor.clone().collect_vec(), Product::new((factor,)));
        for item in &all {
            let rank = rest.iter().position(|other| other == item).map(|rank| rank as u128);
            assert_eq!(product.rank(&(item.clone(),)), rank, "{product:?}");
        }
    }
}

#[test]
fn equal_solutions_are_ranked_within_a_narrowed_factor() {
    let pool = || "abaab".chars();
    ranks_by_what_remains(Subsets::new(pool()));
    ranks_by_what_remains(Subsets::msb_first(pool()));
    ranks_by_what_remains(Subsets::lexicographic(pool()));
    ranks_by_what_remains(Subsets::by_size(pool(), ..));
    ranks_by_what_remains(Subsets::bitsets(3));
    ranks_by_what_remains(Permutations::of_len(pool(), 3));
    ranks_by_what_remains(Derangements::new(pool()));
    ranks_by_what_remains(Combinations::arrays_with_replacement::<3>(pool()));
    ranks_by_what_remains(Combinations::distinct(pool(), 3));
    ranks_by_what_remains(Tuples::by_len(pool(), ..3));
    ranks_by_what_remains(Partitions::new(6));
    ranks_by_what_remains(SetPartitions::new(pool()));
    ranks_by_what_remains(SetPartitions::with_sizes(pool(), [1, 2, 2]));
    ranks_by_what_remains(SetPartitions::with_sizes("aabaab".chars(), [1, 2, 3]));
    ranks_by_what_remains(Subsets::new([1, 2, 1, 1, 2]).with_sum(|&n| n, 2..6).counted().unwrap());
    ranks_by_what_remains(Product::new(([1, 0, 1], 0..2, Combinations::new(pool(), 4).range(1..))));
}

#[test]
fn vast_factors_are_never_stored() {
    let fours = || Combinations::new(0..200, 4);
    let pairs = Product::new((fours(), fours()));
    assert_eq!(pairs.total(), Some(64_684_950 * 64_684_950));
    assert_eq!(
        pairs.clone().nth(64_684_951),
        Some((fours().nth(1).unwrap(), fours().nth(1).unwrap()))
    );

    let mut wide = Product::new((i128::MIN..=i128::MAX, 0..=u64::MAX));
    assert_eq!(wide.big_total(), BigUint::from(1u8) << 192);
    assert_eq!(wide.big_rank(&(0, 3)), Some((BigUint::from(1u8) << 191) + 3u8));
    assert_eq!((wide.rank(&(0, 3)), wide.next_back()), (None, Some((i128::MAX, u64::MAX))));

    let mut uncountable = Product::new((0..2, Permutations::new(0..1_000_000), Partitions::new(3)));
    assert_eq!(uncountable.nth(4).unwrap().1[999_998..], [999_999, 999_998]);
    assert!(
        uncountable.total().is_none() && panic_of(|| uncountable.big_total()).contains("limit")
    );
}

#[test]
fn a_product_resumes_only_with_the_same_factors() {
    let product = |shard| Product::new((0..3, Permutations::new(0..4).shard(shard, 2)));
    let error = product(1).resume(&product(0).checkpoint()).unwrap_err();
    assert!(matches!(error, ResumeError::OtherStream { .. }));
}

#[test]
fn lengths_add_up_at_any_size() {
    assert_eq!(Tuples::by_len("ab".chars(), 1..=3).count(), 14);
    assert_eq!(Tuples::by_len(0..2, ..=100_000).big_total(), (BigUint::from(1u8) << 100_001) - 1u8);
    assert_eq!(Tuples::by_len(0..1, ..=100_000).total(), Some(100_001));
    // OEIS A000522.
    assert_eq!(Permutations::by_len(0..20, ..).total(), Some(6_613_313_319_248_080_001));
    assert!(panic_of(|| Tuples::by_len(0..2, 1..)).contains("upper end"));
    assert!(panic_of(|| Permutations::by_len(0..1_000_000, ..).big_total()).contains("limit"));
}

#[test]
fn exact_streams_suit_a_progress_bar() {
    assert_eq!(Partitions::new(20).exact().progress().filter(|p| p.len() == 2).count(), 10);
    assert!(panic_of(|| Subsets::new(0..64).exact()).contains("overflows usize"));
    assert_eq!(Subsets::new(0..64).range(5..9).exact().len(), 4);
}

#[test]
fn debug_shows_the_position() {
    let mut hands = Combinations::new(0..8, 3).shard(1, 2);
    hands.next();
    assert_eq!(format!("{hands:?}"), r#"Stream { of: "combinations(8, 3)", ranks: 29..56 }"#);
    let mut search = Tuples::new(0..3, 2).filter_prefix(|p| p[0] > 0);
    search.next();
    assert!(format!("{search:?}").ends_with("at: [1, 0, 0] }"), "{search:?}");
}

#[test]
fn combinations_of_a_slice_are_those_of_itertools() {
    fn check<const K: usize>() {
        for (n, skip) in iproduct!(0..7, 0..5) {
            let pool = (0..n).collect_vec();
            let (mut ours, mut folded) = (Combinations::of_slice::<K>(&pool), Vec::new());
            (0..skip).for_each(|_| _ = ours.next());
            let expected = pool.iter().combinations(K).skip(skip).collect_vec();
            let jumps = ours.clone().step_by(skip + 1).map(Vec::from);
            assert!(jumps.eq(expected.iter().step_by(skip + 1).cloned()));
            ours.clone().for_each(|combination| folded.push(combination.to_vec()));
            assert!(folded == expected && ours.map(Vec::from).eq(expected));
        }
    }
    [check::<0>, check::<1>, check::<2>, check::<4>].iter().for_each(|check| check());
}
