//! Every family through every interface, on many shapes and elements, against itertools or a recursion.

#[path = "../cover/instances.rs"]
mod instances;
#[path = "../cover/peer.rs"]
mod links;
mod others;
mod peers;
mod read;
#[path = "../families/peers.rs"]
mod recursions;
mod table;
#[path = "../timer/mod.rs"]
mod timer;

use itertools::Itertools;
use lazycomb::*;
use read::Read;
use std::hash::Hash;
use std::hint::black_box;
use table::{Grid, pass};

trait Element: Read + Clone + Ord + Hash + Send + Sync {}

impl<T: Read + Clone + Ord + Hash + Send + Sync> Element for T {}

/// A row with `filter_prefix`, whose check passes all: the worst case, since nothing is pruned.
macro_rules! pruned_row {
    ($grid:expr, $shape:expr, $ours:expr, $theirs:expr $(,)?) => {
        if $grid.row($shape, $ours, $theirs) {
            $grid.pruned(&|| ($ours)().filter_prefix(pass), $theirs);
        }
    };
}

impl Grid {
    fn pools<T: Element>(&mut self, name: &'static str, element: impl Fn(usize) -> T) {
        self.element = name;
        let elements = (0..300).map(element).collect_vec();
        let pool = |n: usize| elements[..black_box(n)].iter().cloned();
        let multiset =
            |n: usize, copies: usize| (0..n).map(move |i| i / copies).map(|i| elements[i].clone());

        for (n, k) in [(3, 3), (8, 8), (9, 7), (250, 2)] {
            pruned_row!(
                self,
                &format!("P({n},{k})"),
                &|| Permutations::of_len(pool(n), k),
                &|| { pool(n).permutations(k) }
            );
        }
        for (n, k) in [(4, 2), (250, 2), (30, 4), (18, 9), (24, 20), (100, 98)] {
            pruned_row!(self, &format!("C({n},{k})"), &|| Combinations::new(pool(n), k), &|| {
                pool(n).combinations(k)
            });
        }
        for (n, k) in [(12, 7), (3, 100)] {
            let theirs = || pool(n).combinations_with_replacement(k);
            pruned_row!(
                self,
                &format!("C({n},{k}) with replacement"),
                &|| Combinations::with_replacement(pool(n), k),
                &theirs,
            );
        }
        for (n, len) in [(2, 2), (2, 15), (6, 6), (200, 2)] {
            pruned_row!(self, &format!("{n}^{len} tuples"), &|| Tuples::new(pool(n), len), &|| {
                (0..len).map(|_| pool(n)).multi_cartesian_product()
            });
        }
        for n in [3, 15] {
            self.row(&format!("subsets of {n}"), &|| Subsets::new(pool(n)), &|| pool(n).powerset());
        }
        self.row("subsets of 15, top bit first", &|| Subsets::msb_first(pool(15)), &|| {
            pool(15).powerset()
        });
        self.row("subsets of 15, by size", &|| Subsets::by_size(pool(15), ..), &|| {
            pool(15).powerset()
        });
        pruned_row!(
            self,
            "subsets of 15, depth first",
            &|| Subsets::lexicographic(pool(15)),
            &|| pool(15).powerset(),
        );
        pruned_row!(self, "C(30,4) arrays", &|| Combinations::arrays::<4>(pool(30)), &|| {
            pool(30).array_combinations::<4>()
        });
        pruned_row!(self, "P(8,8) distinct", &|| Permutations::distinct(multiset(8, 2)), &|| {
            multiset(8, 2).permutations(8).unique()
        });
        pruned_row!(
            self,
            "C(18,7) distinct",
            &|| Combinations::distinct(multiset(18, 2), 7),
            &|| multiset(18, 2).combinations(7).unique(),
        );
        pruned_row!(self, "derangements of 8", &|| Derangements::new(pool(8)), &|| {
            peers::derangements(pool(8).collect())
        });
        self.row("set partitions of 9", &|| SetPartitions::new(pool(9)), &|| {
            peers::set_partitions(pool(9).collect())
        });
    }

    /// Chains, products, graphs, and the families that itertools can only filter for.
    fn compounds(&mut self) {
        self.element = "u64";
        let pool = |n: u64| 0..black_box(n);
        let multiset = |n: u64| pool(n).map(|i| i / 2);
        let tuples = |n, len| (0..len).map(move |_| pool(n)).multi_cartesian_product();
        for (n, len) in [(2, 2), (4, 7)] {
            self.row(
                &format!("tuples of {n}, up to {len} long"),
                &|| Tuples::by_len(pool(n), ..=len),
                &|| (0..=len).flat_map(move |len| tuples(n, len)),
            );
        }
        for n in [3, 7] {
            let len = n as usize;
            self.row(
                &format!("permutations of {n}, by length"),
                &|| Permutations::by_len(pool(n), ..),
                &|| (0..=len).flat_map(move |len| pool(n).permutations(len)),
            );
            let ours =
                || Product::new((Combinations::new(pool(2 * n), 2), Tuples::new(pool(n), 3)));
            self.row(&format!("product of C({},2) and {n}^3", 2 * n), &ours, &|| {
                pool(2 * n).combinations(2).cartesian_product(tuples(n, 3))
            });
            self.row(
                &format!("P({},4) distinct", n + 3),
                &|| Permutations::distinct_of_len(multiset(n + 3), 4),
                &|| multiset(n + 3).permutations(4).unique(),
            );
            let moves =
                move |order: &Vec<u64>| order.iter().zip(multiset(n + 1)).all(|(&a, b)| a != b);
            self.row(
                &format!("distinct derangements of {}", n + 1),
                &|| Derangements::distinct(multiset(n + 1)),
                &|| multiset(n + 1).permutations(len + 1).filter(moves).unique(),
            );
            let apart = |&last: &u64, &next: &u64| (last != next).then_some(next);
            let graph = || Tuples::new(pool(4), len + 1).scan_prefix(9, apart).counted().unwrap();
            self.row(&format!("counted graph of 4^{}", n + 1), &graph, &|| {
                tuples(4, len + 1).filter(|tuple| tuple.windows(2).all(|pair| pair[0] != pair[1]))
            });
        }
    }

    fn numbers(&mut self) {
        self.element = "usize";
        for n in black_box([5, 40]) {
            pruned_row!(self, &format!("partitions of {n}"), &|| Partitions::new(n), &|| {
                peers::partitions(n)
            });
        }
        let n = black_box(40);
        pruned_row!(self, "partitions of 40 in 8", &|| Partitions::new(n).parts(8), &|| {
            peers::partitions(n).filter(|parts| parts.len() == 8)
        });
        for (n, k) in black_box([(5, 2), (30, 5), (18, 10)]) {
            pruned_row!(
                self,
                &format!("compositions of {n} in {k}"),
                &|| Compositions::new(n, k),
                &|| peers::compositions(n, k),
            );
        }
        self.row("bitsets of 15", &|| Subsets::bitsets(black_box(15)), &|| {
            (0..black_box(15usize)).powerset()
        });
    }
}

fn main() {
    let mut grid = Grid::new();
    grid.pools("u64", |i| i as u64);
    grid.numbers();
    grid.compounds();
    grid.groupings();
    grid.searches();
    grid.plain_iterators();
    grid.pools("u8", |i| i as u8);
    grid.pools("String", |i| format!("item {i:03}"));
    grid.print();
}
