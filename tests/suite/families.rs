//! Every family in the conformance suite, and against an oracle on random input.

use crate::conformance::{Plain, counted, every_set_of_cuts, one_item, ranks, search};
use crate::oracles::{self, Lists, holds};
use crate::problems::Tree;
use itertools::Itertools;
use lazycomb::*;

macro_rules! conform {
    ($($name:ident: $suite:ident($stream:expr, $oracle:expr);)*) => {$(
        #[test]
        fn $name() {
            $suite($stream, $oracle.into_iter().collect());
        }
    )*};
}

const MULTISET: [usize; 7] = [3, 1, 4, 1, 3, 3, 9];

fn all_queens(boards: Lists) -> impl Iterator<Item = Vec<(usize, bool)>> {
    boards.into_iter().map(|board| board.into_iter().map(|column| (column, false)).collect())
}

fn no_equal_neighbours(list: &[usize]) -> bool {
    list.windows(2).all(|pair| pair[0] != pair[1])
}

conform! {
    subsets: counted(Subsets::new(0..7), oracles::bitmasks(7));
    msb_first: counted(Subsets::msb_first(0..6), oracles::bitmasks(6).iter().map(|set| set.iter().rev().map(|bit| 5 - bit).collect()));
    lexicographic: counted(Subsets::lexicographic(0..7), (0..7).powerset().sorted());
    by_size: counted(Subsets::by_size(0..7, ..), (0..7).powerset());
    by_some_sizes: counted(Subsets::by_size(0..8, 2..5), (2..5).flat_map(|k| (0..8).combinations(k)));
    bitsets: counted(Subsets::bitsets(7), oracles::bitmasks(7));
    permutations: counted(Permutations::new(0..5), (0..5).permutations(5));
    strings: counted(Permutations::new(["a", "b", "c", "d"].map(String::from)), ["a", "b", "c", "d"].map(String::from).into_iter().permutations(4));
    of_len: counted(Permutations::of_len(0..6, 3), (0..6).permutations(3));
    permutation_arrays: counted(Permutations::arrays::<3>(0..5), (0..5).permutations(3));
    distinct_permutations: counted(Permutations::distinct(MULTISET), MULTISET.into_iter().permutations(7).sorted().dedup());
    combinations: counted(Combinations::new(0..9, 4), (0..9).combinations(4));
    nearly_all: counted(Combinations::new(0..12, 10), (0..12).combinations(10));
    none: counted(Combinations::new(0..3, 4), []);
    empty_one: counted(Combinations::new(0..3, 0), [vec![]]);
    combination_arrays: counted(Combinations::arrays::<3>(0..8), (0..8).combinations(3));
    long_combinations: counted(Combinations::new(0..11, 7), (0..11).combinations(7));
    long_with_replacement: counted(Combinations::with_replacement(0..4, 7), (0..4).combinations_with_replacement(7));
    long_permutations: counted(Permutations::arrays::<6>(0..6), (0..6).permutations(6));
    few_of_many: counted(Permutations::of_len(0..9, 3), (0..9).permutations(3));
    few_blocks: counted(SetPartitions::new(0..7).blocks(..4), oracles::set_partitions(7, ..4, ..));
    with_replacement: counted(Combinations::with_replacement(0..5, 4), (0..5).combinations_with_replacement(4));
    distinct_combinations: counted(Combinations::distinct(MULTISET.repeat(2), 6), MULTISET.repeat(2).into_iter().sorted().combinations(6).unique());
    tuples: counted(Tuples::new(0..3, 4), oracles::tuples(3, 4));
    product: counted(Tuples::product([0..5, 2..3, 1..5, 0..4]), [0..5, 2..3, 1..5, 0..4].into_iter().multi_cartesian_product());
    tuple_arrays: counted(Tuples::arrays::<3>(0..4), oracles::tuples(4, 3));
    tuples_by_len: counted(Tuples::by_len(0..3, ..=4), (0..=4).flat_map(|len| oracles::tuples(3, len)));
    permutations_by_len: counted(Permutations::by_len(0..5, 1..), (1..=5).flat_map(|k| (0..5).permutations(k)));
    pairs: counted(Product::new((-3..4, vec![7, 1, 5, 3, 2, 9])), (-3..4).cartesian_product([7, 1, 5, 3, 2, 9]));
    of_families: counted(Product::new((Partitions::new(5), Subsets::lexicographic(0..4))), oracles::partitions(5, .., .., false).into_iter().cartesian_product((0..4).powerset().sorted().collect_vec()));
    of_what_remains: counted(Product::new((Permutations::new(0..4).range(17..), Combinations::new(0..6, 3).range(2..9))), (0..4).permutations(4).skip(17).cartesian_product((0..6).combinations(3).skip(2).take(7)));
    empty_product: counted(Product::new((Permutations::new(0..50), 3..3)), []);
    derangements: counted(Derangements::new(0..6), oracles::derangements(6));
    partitions: counted(Partitions::new(13), oracles::partitions(13, .., .., false));
    limited_partitions: counted(Partitions::new(17).parts(3..7).part_sizes(..8), oracles::partitions(17, 3..7, ..8, false));
    distinct_partitions: counted(Partitions::new(18).distinct(), oracles::partitions(18, .., .., true));
    compositions: counted(Compositions::new(10, 4), oracles::compositions(10, 4, 1..));
    bounded_compositions: counted(Compositions::new(8, 5).part_sizes(0..4), oracles::compositions(8, 5, 0..4));
    set_partitions: counted(SetPartitions::new(0..6), oracles::set_partitions(6, .., ..));
    some_blocks: counted(SetPartitions::new(0..6).blocks(3..5), oracles::set_partitions(6, 3..5, ..));
    sized_blocks: search(SetPartitions::new(0..7).block_sizes(2..5), oracles::set_partitions(7, .., 2..5));
    queens: search(NQueens::new(9), all_queens(oracles::queens(9)));
    no_queens: search(NQueens::new(3), []);
    empty_board: search(NQueens::new(0), [vec![]]);
    // Its order is its own; `boards.rs` checks the set.
    any_order: search(NQueens::new(8).any_order(), NQueens::new(8).any_order().map(|board| board.plain()));
    fundamental: search(NQueens::new(8).fundamental(), NQueens::new(8).fundamental().map(|board| board.plain()));
    queens_and_rooks: search(QueensAndRooks::new(3, 2), oracles::queens_and_rooks(3, 2));
    filter_prefix: search(Tuples::new(0..4, 8).range(..6000).filter_prefix(no_equal_neighbours), oracles::tuples(4, 8).into_iter().take(6000).filter(|t| no_equal_neighbours(t)));
    filtered_subsets: search(Subsets::lexicographic(0..7).filter_prefix(|p| p.len() < 4), (0..7).powerset().filter(|set| set.len() < 4).sorted());
    filtered_arrays: search(Tuples::arrays::<3>(0..3).filter_prefix(no_equal_neighbours), oracles::tuples(3, 3).into_iter().filter(|t| no_equal_neighbours(t)));
    problem: search(Search::new(Tree::new(5, 7)), Tree::new(5, 7).solutions());
}

#[test]
fn every_set_of_cut_points_loses_and_repeats_nothing() {
    every_set_of_cuts(Subsets::new(0..3), one_item);
    every_set_of_cuts(Combinations::arrays::<2>(0..5), one_item);
    every_set_of_cuts(Partitions::new(5), one_item);
    every_set_of_cuts(Permutations::new(0..3).filter_prefix(|p| p != [1]), Stream::next_within);
    every_set_of_cuts(NQueens::new(5), Stream::next_within);
    every_set_of_cuts(Search::new(Tree::new(5, 3)), Stream::next_within);

    let family = Permutations::new(0..3);
    for cuts in (0..=6).combinations_with_replacement(5) {
        let ends = [&[0], &cuts[..], &[6]].concat();
        assert!(
            ends.windows(2)
                .flat_map(|piece| family.clone().range(piece[0]..piece[1]))
                .eq((0..3).permutations(3))
        );
    }
}

/// Small values, so that many are equal.
fn pool(bytes: &[u8]) -> Vec<usize> {
    bytes.iter().map(|&byte| usize::from(byte % 3)).collect()
}

fn pick(pool: &[usize], lists: Lists) -> Lists {
    lists.iter().map(|list| list.iter().map(|&position| pool[position]).collect()).collect()
}

/// A range that is often wide, and sometimes empty.
fn range((start, len): (u8, u8)) -> std::ops::Range<usize> {
    usize::from(start % 4)..usize::from(start % 4 + len % 20)
}

#[test]
fn subsets_of_any_pool() {
    holds(
        (|bytes: Vec<u8>, sizes: (u8, u8)| {
            let (pool, n) = (pool(&bytes), bytes.len());
            let elements = || pool.iter().copied();
            ranks(&Subsets::new(elements()), &pick(&pool, oracles::bitmasks(n)));
            let mirrored = oracles::bitmasks(n)
                .iter()
                .map(|set| set.iter().rev().map(|bit| n - 1 - bit).collect())
                .collect();
            ranks(&Subsets::msb_first(elements()), &pick(&pool, mirrored));
            ranks(
                &Subsets::lexicographic(elements()),
                &pick(&pool, (0..n).powerset().sorted().collect()),
            );
            ranks(
                &Subsets::by_size(elements(), range(sizes)),
                &elements()
                    .powerset()
                    .filter(|set| range(sizes).contains(&set.len()))
                    .collect_vec(),
            );
        }) as fn(_, _),
    );
}

#[test]
fn selections_of_any_pool() {
    holds(
        (|bytes: Vec<u8>, k: u8| {
            let (pool, n, k) = (pool(&bytes), bytes.len(), usize::from(k % 8));
            let elements = || pool.iter().copied();
            ranks(&Permutations::of_len(elements(), k), &elements().permutations(k).collect_vec());
            ranks(
                &Permutations::distinct(elements()),
                &elements().permutations(n).sorted().dedup().collect_vec(),
            );
            ranks(&Derangements::new(elements()), &pick(&pool, oracles::derangements(n)));
            ranks(&Combinations::new(elements(), k), &elements().combinations(k).collect_vec());
            ranks(
                &Combinations::with_replacement(elements(), k),
                &elements().combinations_with_replacement(k).collect_vec(),
            );
            ranks(
                &Combinations::distinct(elements(), k),
                &elements().sorted().combinations(k).unique().collect_vec(),
            );
            let lens = k % 3..k / 2 + 1;
            let tuples = lens.clone().flat_map(|len| oracles::tuples(n, len)).collect();
            ranks(&Tuples::by_len(elements(), lens.clone()), &pick(&pool, tuples));
            let orders = lens.clone().flat_map(|len| elements().permutations(len)).collect_vec();
            ranks(&Permutations::by_len(elements(), lens), &orders);
            ranks(&Tuples::new(elements(), k / 2), &pick(&pool, oracles::tuples(n, k / 2)));
            ranks(
                &Tuples::product(pool.iter().map(|&len| 0..len)),
                &pool.iter().map(|&len| 0..len).multi_cartesian_product().collect_vec(),
            );
        }) as fn(_, _),
    );
}

#[test]
fn sums_under_any_limits() {
    holds(
        (|n: u8, parts: (u8, u8), sizes: (u8, u8)| {
            let (n, parts, sizes) = (usize::from(n % 15), range(parts), range(sizes));
            for (parts, sizes) in
                [(parts.clone(), 0..99), (0..99, sizes.clone()), (parts.clone(), sizes.clone())]
            {
                let partitions = Partitions::new(n).parts(parts.clone()).part_sizes(sizes.clone());
                ranks(&partitions, &oracles::partitions(n, parts.clone(), sizes.clone(), false));
                ranks(&partitions.distinct(), &oracles::partitions(n, parts, sizes, true));
            }
            let k = parts.end % 5;
            ranks(
                &Compositions::new(n, k).part_sizes(sizes.clone()),
                &oracles::compositions(n, k, sizes),
            );
        }) as fn(_, _, _),
    );
}

/// Beyond brute force, the three ways to move and to count must still agree.
#[test]
fn larger_sums_agree_with_their_own_walk() {
    holds(
        (|n: u8, parts: (u8, u8), sizes: (u8, u8), distinct: bool| {
            let partitions =
                Partitions::new(usize::from(n % 30)).parts(range(parts)).part_sizes(range(sizes));
            let partitions = if distinct { partitions.distinct() } else { partitions };
            let all = Partitions::new(usize::from(n % 30)).map(Vec::from);
            let allowed = all.filter(|p| {
                range(parts).contains(&p.len()) && p.iter().all(|part| range(sizes).contains(part))
            });
            ranks(
                &partitions,
                &allowed.filter(|p| !distinct || p.iter().all_unique()).collect_vec(),
            );
        }) as fn(_, _, _, _),
    );
    // So many parts could be too large that a table counts these.
    let bits = (0..40)
        .combinations(2)
        .map(|zeros| (0..40).map(|place| usize::from(!zeros.contains(&place))).collect_vec());
    ranks(&Compositions::new(38, 40).part_sizes(0..=1), &bits.sorted().collect_vec());
}

#[test]
fn set_partitions_under_any_limits() {
    holds(
        (|bytes: Vec<u8>, blocks: (u8, u8), sizes: (u8, u8)| {
            let (pool, n, blocks, sizes) =
                (pool(&bytes), bytes.len(), range(blocks), range((sizes.0, sizes.1 % 5)));
            let family = SetPartitions::new(pool.clone()).blocks(blocks.clone());
            let expected = |sizes| {
                oracles::set_partitions(n, blocks.clone(), sizes)
                    .into_iter()
                    .map(|p| pick(&pool, p))
                    .collect_vec()
            };
            ranks(&family, &expected(0..99));
            let sized = family.block_sizes(sizes.clone());
            assert_eq!(sized.total(), Some(expected(sizes.clone()).len() as u128));
            assert_eq!(sized.map(|p| p.plain()).collect_vec(), expected(sizes));
        }) as fn(_, _, _),
    );
}

#[test]
fn flips_are_the_reflected_gray_code() {
    for n in 0..10 {
        let masks = Subsets::flips(n).scan(0, |mask, bit| {
            *mask ^= 1 << bit;
            Some(*mask)
        });
        assert!(masks.eq((1..1 << n).map(|rank| rank ^ rank >> 1)));
        assert_eq!(Subsets::flips(n).count(), (1 << n) - 1);
    }
    assert!(Subsets::flips(1000).take(4).eq([0, 1, 0, 2]));
}

#[test]
fn swaps_are_plain_changes() {
    // Each new element weaves through the orders of those before, leftwards first.
    let mut expected: Lists = vec![vec![]];
    for n in 1..8 {
        let weave = |(index, order): (usize, &Vec<usize>)| {
            let places = (0..n).map(|turn| if index % 2 == 0 { n - 1 - turn } else { turn });
            places.map(|place| [&order[..place], &[n - 1], &order[place..]].concat()).collect_vec()
        };
        expected = expected.iter().enumerate().flat_map(weave).collect();
        let orders = Permutations::swaps(n).scan(expected[0].clone(), |order, place| {
            order.swap(place, place + 1);
            Some(order.clone())
        });
        assert_eq!(orders.collect_vec(), expected[1..]);
        assert_eq!(Permutations::swaps(n).count(), expected.len() - 1);
    }
    assert_eq!(Permutations::swaps(0).next(), None);
    assert!(Permutations::swaps(1000).take(2).eq([998, 997]));
}
