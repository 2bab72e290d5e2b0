//! Every family through every interface, on many shapes and elements, against itertools.

mod peers;
#[path = "../timer/mod.rs"]
mod timer;

use crate::timer::{Timer, show};
use itertools::Itertools;
use lazycomb::*;
use rayon::prelude::*;
use std::hash::Hash;
use std::hint::black_box;

const COLUMNS: &str = "| shape | element | peer's `for` | `for` | `for`, reading | `fold` | `visit` | `visit`, reading | `rev` | `collect` | `nth` | rayon | `filter_prefix` |";

/// The sink that reads every element.
trait Read {
    fn read(&self) -> u64;
}

macro_rules! read {
    ($([$($generics:tt)*] $type:ty, |$value:ident| $sum:expr;)*) => {$(
        impl<$($generics)*> Read for $type {
            #[inline(always)]
            fn read(&self) -> u64 {
                let $value = self;
                $sum
            }
        }
    )*};
}

read! {
    [] u8, |value| (*value).into();
    [] u64, |value| *value;
    [] usize, |value| *value as u64;
    [] String, |text| text.as_bytes()[0].into();
    [] FixedBitSet, |set| set.ones().sum::<usize>() as u64;
    [T: Read] [T], |all| all.iter().map(T::read).sum();
    [T: Read] Vec<T>, |all| all[..].read();
    [T: Read, const K: usize] [T; K], |all| all[..].read();
    [T: Read] Solution<T>, |all| all[..].read();
    [A: Read, B: Read] (A, B), |pair| pair.0.read() + pair.1.read();
    [T: Read] SetPartition<T>, |partition| partition.blocks().map(Read::read).sum();
}

trait Element: Read + Clone + Ord + Hash + Send + Sync {}

impl<T: Read + Clone + Ord + Hash + Send + Sync> Element for T {}

struct Grid<'a> {
    timer: &'a mut Timer,
    element: &'static str,
    rows: Vec<String>,
}

struct Rows(Vec<String>);

impl Rows {
    fn print(&self) {
        if !self.0.is_empty() {
            println!(
                "\n{COLUMNS}\n|{}\n{}",
                " --- |".repeat(COLUMNS.matches('|').count() - 1),
                self.0.join("\n")
            );
        }
    }
}

fn ratio((ours, theirs): (Option<f64>, Option<f64>)) -> String {
    ours.zip(theirs).map_or(String::new(), |(ours, theirs)| format!("{:.1}", theirs / ours))
}

fn pass<T: ?Sized>(checked: &T) -> bool {
    black_box(checked);
    black_box(true)
}

/// A row with `filter_prefix`, whose check passes all: the worst case, since nothing is pruned.
macro_rules! pruned_row {
    ($grid:expr, $shape:expr, $ours:expr, $theirs:expr $(,)?) => {
        if $grid.row($shape, $ours, $theirs) {
            $grid.pruned($shape, &|| ($ours)().filter_prefix(pass), $theirs);
        }
    };
}

impl Grid<'_> {
    /// Adds a row, whose last cell is left open. False if it is filtered out.
    fn row<S, P>(
        &mut self,
        shape: &str,
        ours: &dyn Fn() -> Stream<S>,
        theirs: &dyn Fn() -> P,
    ) -> bool
    where
        S: CountedSource<View: Read, Item: Send> + Send,
        P: Iterator<Item: Read>,
    {
        let (group, timer) = (&format!("grid/{shape}/{}", self.element), &mut *self.timer);
        #[inline(always)]
        fn each<T>(items: impl Iterator<Item = T>, mut sink: impl FnMut(&T)) {
            for item in items {
                sink(&item);
            }
        }
        let hide = |view: &S::View| _ = black_box(view);
        let Some(peer) =
            timer.time(group, "peer for", || each(theirs(), |item: &P::Item| _ = black_box(item)))
        else {
            return false;
        };
        let peer_reading =
            timer.time(group, "peer reading", || theirs().map(|item| item.read()).sum::<u64>());
        let reading = |way: &dyn Fn(&mut u64)| {
            let mut sum = 0;
            way(&mut sum);
            sum
        };
        let items = ours().count();
        let cells = [
            (timer.time(group, "for", || each(ours(), |item| hide(S::view(item)))), Some(peer)),
            (
                timer.time(group, "for reading", || {
                    reading(&|sum| each(ours(), |item| *sum += S::view(item).read()))
                }),
                peer_reading,
            ),
            (
                timer.time(group, "fold", || ours().for_each(|item| hide(S::view(&item)))),
                timer.time(group, "peer fold", || theirs().for_each(|item| _ = black_box(&item))),
            ),
            (timer.time(group, "visit", || ours().visit(hide)), Some(peer)),
            (
                timer.time(group, "visit reading", || {
                    reading(&|sum| ours().visit(|view| *sum += view.read()))
                }),
                peer_reading,
            ),
            (
                timer.time(group, "rev", || each(ours().rev(), |item| hide(S::view(item)))),
                Some(peer),
            ),
            (
                timer.time(group, "collect", || ours().collect_vec()),
                timer.time(group, "peer collect", || theirs().collect_vec()),
            ),
            (
                timer.time(group, "nth", || ours().nth(items / 2)),
                timer.time(group, "peer nth", || theirs().nth(items / 2)),
            ),
            // Waking the pool takes microseconds, whatever the iterator.
            (
                (items > 1000)
                    .then(|| {
                        timer.time(group, "rayon", || {
                            ours().into_par_iter().for_each(|item| hide(S::view(&item)))
                        })
                    })
                    .flatten(),
                Some(peer),
            ),
        ];
        self.rows.push(format!(
            "| {shape} | `{}` | {} | {} | |",
            self.element,
            show(peer / items as f64),
            cells.map(ratio).join(" | ")
        ));
        true
    }

    /// Closes the last row with a search that prunes nothing, against the peer's `filter`.
    fn pruned<S: Source, P: Iterator>(
        &mut self,
        shape: &str,
        ours: &dyn Fn() -> Stream<S>,
        theirs: &dyn Fn() -> P,
    ) {
        let group = &format!("grid/{shape}/{}", self.element);
        let ours = self.timer.time(group, "filter_prefix", || {
            ours().for_each(|item| _ = black_box(S::view(&item)));
        });
        let theirs = self.timer.time(group, "peer filter", || {
            theirs().filter(pass).for_each(|item| _ = black_box(&item))
        });
        let row = self.rows.last_mut().unwrap();
        row.insert_str(row.len() - 1, &(ratio((ours, theirs)) + " "));
    }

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
    run(&mut Timer::new()).print();
}

fn run(timer: &mut Timer) -> Rows {
    let mut grid = Grid { timer, element: "", rows: Vec::new() };
    grid.pools("u64", |i| i as u64);
    grid.numbers();
    grid.compounds();
    grid.pools("u8", |i| i as u8);
    grid.pools("String", |i| format!("item {i:03}"));
    Rows(grid.rows)
}
