//! The families that itertools lacks, beside what a Rust user would write.

mod peers;
#[path = "../timer/mod.rs"]
mod timer;

use itertools::Itertools;
use lazycomb::*;
use std::hint::black_box;
use timer::Timer;

/// Times a `for` loop over `ours` beside a peer that gives as many items to `take`.
macro_rules! race {
    ($timer:ident, $job:expr, $ours:expr, $peer:literal, |$take:ident| $theirs:expr) => {{
        let ours = || {
            let mut items = 0;
            for item in $ours {
                black_box(&item);
                items += 1;
            }
            items
        };
        let theirs = || {
            let mut items = 0;
            let $take = &mut |item| {
                black_box(&item);
                items += 1;
            };
            $theirs;
            items
        };
        assert_eq!(ours(), theirs(), "{}", $job);
        $timer.compare("for", [&$job, $peer], ours(), ours, theirs);
    }};
}

/// So many copies of each of so many kinds.
fn multiset(kinds: u32, copies: u32) -> Vec<u32> {
    black_box((0..kinds * copies).map(|index| index / copies).collect())
}

fn groupings(timer: &mut Timer) {
    for (n, size) in [(12, 4), (14, 2), (20, 10)] {
        let (pool, job) = (multiset(n, 1), format!("teams: {n} in {size}s"));
        let ours = || SetPartitions::with_sizes(pool.clone(), vec![size; n as usize / size]);
        race!(timer, job, ours(), "itertools", |take| peers::teams(&pool, size, &mut vec![], take));
    }
    for (kinds, copies) in [(5, 2), (3, 5)] {
        let (pool, job) =
            (multiset(kinds, copies), format!("multiset partitions: {kinds} kinds by {copies}"));
        race!(timer, job, SetPartitions::distinct(pool.clone()), "itertools", |take| {
            peers::multiset_partitions(&pool, &mut vec![], take)
        });
    }
    for n in [10, 18] {
        let (pool, job) = (multiset(n, 1), format!("splits of {n}"));
        race!(timer, job, Splits::new(pool.clone()), "itertools", |take| peers::splits(&pool)
            .for_each(take));
    }
}

fn orderings(timer: &mut Timer) {
    for (kinds, copies, k) in [(4, 3, 9), (13, 4, 5)] {
        let (pool, job) =
            (multiset(kinds, copies), format!("words: {k} of {kinds} kinds by {copies}"));
        race!(timer, job, Permutations::distinct_of_len(pool.clone(), k), "recursion", |take| {
            peers::words(&mut vec![copies; kinds as usize], k, &[], &mut vec![], take)
        });
    }
    for (kinds, copies) in [(5, 2), (4, 4)] {
        let (pool, job) =
            (multiset(kinds, copies), format!("derangements: {kinds} kinds by {copies}"));
        race!(timer, job, Derangements::distinct(pool.clone()), "recursion", |take| {
            peers::words(&mut vec![copies; kinds as usize], pool.len(), &pool, &mut vec![], take)
        });
    }
}

fn topological_orders(timer: &mut Timer) {
    let right = (1..20).filter(|node| node % 5 > 0).map(|node| (node - 1, node));
    let grid = right.chain((5..20).map(|node| (node - 5, node))).collect_vec();
    let scrambled = grid.iter().map(|(before, after)| (before * 7 % 20, after * 7 % 20)).collect();
    let sparse = vec![(7, 2), (2, 9), (0, 4), (5, 4), (8, 1)];
    for (name, n, edges) in [
        ("4x5 grid", 20, grid),
        ("the same, relabelled", 20, scrambled),
        ("10 nodes, 5 edges", 10, sparse),
    ] {
        let mut needs = vec![0; n];
        edges.iter().for_each(|&(before, after)| needs[after] |= 1 << before);
        let (job, orders) = (
            format!("topological orders: {name}"),
            TopologicalOrders::new(n, edges.clone()).unwrap(),
        );
        let visit = || orders.clone().visit(|order| _ = black_box(order));
        let recurse =
            || peers::topological_orders(&needs, 0, &mut vec![], &mut |order| _ = black_box(order));
        timer.compare(
            "visit",
            [&format!("visit {job}"), "bitmask recursion"],
            orders.clone().count(),
            visit,
            recurse,
        );
        race!(
            timer,
            job,
            TopologicalOrders::new(n, edges.clone()).unwrap(),
            "bitmask recursion",
            |take| {
                peers::topological_orders(&needs, 0, &mut vec![], &mut |order| take(order.as_ptr()))
            }
        );
    }
}

fn sums(timer: &mut Timer) {
    let n = black_box(20);
    race!(timer, "compositions of 20", Compositions::any_len(n), "recursion", |take| {
        peers::compositions(n, &mut vec![], take)
    });
    let primes = (2..120).rev().filter(|number| (2..*number).all(|factor| number % factor > 0));
    for (name, n, coins) in
        [("coins", 200, vec![200, 100, 50, 20, 10, 5, 2, 1]), ("primes", 120, primes.collect())]
    {
        let job = format!("change: {n} in {name}");
        race!(timer, job, Partitions::new(n).parts_from(coins.clone()), "recursion", |take| {
            peers::change(n, &coins, &mut vec![], take)
        });
    }
}

fn necklaces(timer: &mut Timer) {
    for (kinds, len) in [(2, 22), (6, 8)] {
        let job = format!("necklaces: {len} of {kinds} kinds");
        race!(timer, job, Necklaces::new(multiset(kinds, 1), len), "recursion", |take| {
            peers::necklaces(&mut vec![u32::MAX; kinds as usize], len, 1, &mut vec![], take)
        });
    }
    race!(timer, "necklaces: 3 kinds by 5", Necklaces::of(multiset(3, 5)), "recursion", |take| {
        peers::necklaces(&mut [5; 3], 15, 1, &mut vec![], take)
    });
    race!(timer, "necklaces: 10 kinds by 1", Necklaces::of(multiset(10, 1)), "recursion", |take| {
        let mut left = [1; 10];
        left[0] = 0;
        peers::necklaces(&mut left, 10, 1, &mut vec![0], take)
    });
    race!(
        timer,
        "bracelets: 10 of 4 kinds",
        Necklaces::new(multiset(4, 1), 10).reversible(),
        "recursion",
        |take| {
            let mut sift = |word: Vec<u32>| {
                if peers::is_bracelet(&word) {
                    take(word)
                }
            };
            peers::necklaces(&mut [u32::MAX; 4], 10, 1, &mut vec![], &mut sift)
        }
    );
}

fn selections(timer: &mut Timer) {
    let (k, items) = black_box((4, 200_000));
    race!(
        timer,
        "endless combinations of 4",
        Combinations::endless(0u32.., k).take(items),
        "itertools",
        |take| { peers::endless_combinations(k).take(items).for_each(take) }
    );
    race!(
        timer,
        "endless tuples of 4",
        Tuples::endless(0u32.., k).take(items),
        "itertools",
        |take| { peers::endless_tuples(k).take(items).for_each(take) }
    );
    let pool = multiset(40, 1);
    race!(
        timer,
        "arrays with replacement: 4 of 40",
        Combinations::arrays_with_replacement::<4>(pool.clone()),
        "itertools",
        |take| { pool.iter().copied().array_combinations_with_replacement::<4>().for_each(take) }
    );
}

/// The jobs that FXT has too, to set beside its times.
fn visits(timer: &mut Timer) {
    fn visit<S: Source + Clone>(timer: &mut Timer, job: String, stream: Stream<S>) {
        let time = timer.time("visit", &job, || stream.clone().visit(|view| _ = black_box(view)));
        timer.add([&format!("visit {job}"), ""], stream.count(), time, None);
    }
    for (kinds, len) in [(2, 24), (4, 12), (20, 6)] {
        visit(
            timer,
            format!("necklaces: {len} of {kinds} kinds"),
            Necklaces::new(multiset(kinds, 1), len),
        );
    }
    for (kinds, copies, k) in [(4, 3, 10), (13, 4, 5), (2, 14, 20)] {
        let job = format!("words: {k} of {kinds} kinds by {copies}");
        visit(timer, job, Permutations::distinct_of_len(multiset(kinds, copies), k));
    }
    for (n, parts) in [(400, 4), (100, 10), (100, 40)] {
        visit(
            timer,
            format!("partitions of {n} in {parts} parts"),
            Partitions::new(n).parts(parts),
        );
    }
}

fn main() {
    let mut timer = Timer::new();
    for group in [groupings, orderings, topological_orders, sums, necklaces, selections, visits] {
        group(&mut timer);
    }
    timer.print();
}
