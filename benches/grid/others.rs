//! The rows for what itertools has no counterpart of: groupings, searches and plain iterators.

use crate::table::Grid;
use crate::{instances, links, peers, recursions};
use itertools::Itertools;
use lazycomb::*;
use std::hint::black_box;

/// So many copies of each of so many kinds.
fn multiset(kinds: u32, copies: u32) -> Vec<u32> {
    black_box((0..kinds * copies).map(|index| index / copies).collect())
}

/// The words of `len` digits below 4 without two equal neighbours.
fn apart(len: usize, word: &mut Vec<u32>, take: &mut dyn FnMut(Vec<u32>)) {
    if word.len() == len {
        return take(word.clone());
    }
    for digit in 0..4 {
        if word.last() != Some(&digit) {
            word.push(digit);
            apart(len, word, take);
            word.pop();
        }
    }
}

impl Grid {
    pub fn groupings(&mut self) {
        self.element = "u32";
        for (n, size) in [(4, 2), (15, 5)] {
            let pool = multiset(n, 1);
            self.against_recursion(&format!("{n} in teams of {size}"), |mut take| {
                recursions::teams(&pool, size, &mut vec![], &mut take)
            });
            self.counted(&|| {
                SetPartitions::with_sizes(pool.clone(), vec![size; n as usize / size])
            });
        }
        for n in [3, 15] {
            let pool = multiset(n, 1);
            self.against(&format!("splits of {n}"), &|| recursions::splits(&pool));
            self.counted(&|| Splits::new(pool.clone()));
        }
        for n in [3, 30] {
            let pool = multiset(n, 1);
            self.row(
                &format!("C({n},4) arrays with replacement"),
                &|| Combinations::arrays_with_replacement::<4>(pool.iter().copied()),
                &|| pool.iter().copied().array_combinations_with_replacement::<4>(),
            );
        }
        self.element = "usize";
        for n in black_box([4, 16]) {
            self.against_recursion(&format!("compositions of {n}"), |mut take| {
                recursions::compositions(n, &mut vec![], &mut take)
            });
            self.counted(&|| Compositions::any_len(n));
        }
        for n in black_box([12, 150]) {
            let coins = [50, 20, 10, 5, 2, 1];
            self.against_recursion(&format!("change for {n}"), |mut take| {
                recursions::change(n, &coins, &mut vec![], &mut take)
            });
            self.counted(&|| Partitions::new(n).parts_from(coins));
        }
        for n in black_box([5, 13]) {
            let edges = || (1..n).map(|node| ((node - 1) / 2, node));
            let needs = [0].into_iter().chain(edges().map(|edge| 1 << edge.0)).collect_vec();
            self.against_recursion(&format!("orders of a heap of {n}"), |take| {
                recursions::topological_orders(&needs, 0, &mut vec![], &mut |order| {
                    take(order.to_vec())
                })
            });
            self.counted(&|| TopologicalOrders::new(n, edges()).unwrap());
        }
    }

    pub fn searches(&mut self) {
        self.element = "u32";
        for (kinds, copies) in [(2, 2), (4, 3)] {
            let (pool, len) = (multiset(kinds, copies), (kinds * copies) as usize);
            self.against_recursion(
                &format!("necklaces of {kinds} kinds by {copies}"),
                |mut take| {
                    recursions::necklaces(
                        &mut vec![copies; kinds as usize],
                        len,
                        1,
                        &mut vec![],
                        &mut take,
                    )
                },
            );
            self.stream(&|| Necklaces::of(pool.clone()));
            self.against_recursion(
                &format!("partitions of {kinds} kinds by {copies}"),
                |mut take| recursions::multiset_partitions(&pool, &mut vec![], &mut take),
            );
            self.stream(&|| SetPartitions::distinct(pool.clone()));
        }
        for len in black_box([3, 10]) {
            self.against_recursion(&format!("necklaces of 4^{len}"), |mut take| {
                recursions::necklaces(&mut [u32::MAX; 4], len, 1, &mut vec![], &mut take)
            });
            self.stream(&|| Necklaces::new(0..4u32, len));

            let pool = multiset(len as u32, 1);
            let is_small = |blocks: &Vec<Vec<u32>>| blocks.iter().all(|block| block.len() <= 3);
            self.against(&format!("{len} in blocks of up to 3"), &|| {
                peers::set_partitions(pool.clone()).filter(is_small)
            });
            self.stream(&|| SetPartitions::new(pool.clone()).block_sizes(..=3));

            self.against_recursion(&format!("`scan_prefix` on 4^{len}"), |take| {
                apart(len, &mut vec![], take)
            });
            self.stream(&|| {
                Tuples::new(0..4u32, len)
                    .scan_prefix(9, |&last, &next| (last != next).then_some(next))
            });

            let steps = |&(left, last): &(usize, u32)| {
                (0..4)
                    .filter(move |&next| left > 0 && next != last)
                    .map(move |next| (next, (left - 1, next)))
            };
            self.against_recursion(&format!("`Paths` on 4^{len}"), |take| {
                apart(len, &mut vec![], take)
            });
            self.stream(&|| Paths::new((len, 9), steps, |state| state.0 == 0));
        }
        for n in black_box([6u32, 18]) {
            let target = n * (n + 1) / 4;
            self.against(&format!("subsets of {n} with a sum"), &|| {
                (1..=n).powerset().filter(move |subset| subset.iter().sum::<u32>() == target)
            });
            self.stream(&|| {
                Subsets::new(1..=n).with_sum(|&number| number.into(), i64::from(target))
            });
        }
        for side in black_box([4, 6]) {
            let board = instances::dominoes(side, side);
            self.against_recursion(&format!("dominoes on {side}x{side}"), |take| {
                links::list(&board, |options| {
                    take(options.iter().map(|&option| option as u32).collect_vec())
                })
            });
            self.stream(&|| board.cover().solutions());
        }
    }

    pub fn plain_iterators(&mut self) {
        self.element = "u32";
        for (k, items) in black_box([(2, 10), (4, 30_000)]) {
            self.against(&format!("{items} endless combinations"), &|| {
                recursions::endless_combinations(k).take(items)
            });
            self.plain(&|| Combinations::endless(0u32.., k).take(items));
            self.against(&format!("{items} endless tuples"), &|| {
                recursions::endless_tuples(k).take(items)
            });
            self.plain(&|| Tuples::endless(0u32.., k).take(items));
        }
        for n in [4, 60] {
            let pool = multiset(n, 1);
            self.against(&format!("C({n},3) of a slice"), &|| {
                pool.iter().array_combinations::<3>()
            });
            self.plain(&|| Combinations::of_slice::<3>(&pool));

            let cost = |&element: &u32| element * element % 97;
            self.against(&format!("the cheapest {n} of C({n},3)"), &|| {
                let priced = pool
                    .iter()
                    .copied()
                    .combinations(3)
                    .map(|three| (three.iter().map(cost).sum::<u32>(), three));
                priced.k_smallest(n as usize)
            });
            self.plain(&|| {
                Combinations::new(pool.clone(), 3).cheapest_first(cost).take(n as usize)
            });
        }
    }
}
