//! Sampling, totals and jumps, beside their peers.

#[path = "../timer/mod.rs"]
mod timer;

use lazycomb::*;
use rand::seq::{SliceRandom, index};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use rayon::prelude::*;
use std::hint::black_box;
use timer::Timer;

fn rng() -> StdRng {
    StdRng::seed_from_u64(1)
}

/// Times `random` beside a peer that also returns its elements in a vector of their own.
fn sample<S: CountedSource>(
    timer: &mut Timer,
    names: [&str; 2],
    family: Stream<S>,
    mut peer: impl FnMut(&mut StdRng) -> Vec<u32>,
) {
    let (mut ours, mut theirs) = (rng(), rng());
    timer.compare("sample", names, 1, || family.random(&mut ours), || peer(&mut theirs));
}

fn samples(timer: &mut Timer) {
    for n in [10, 52, 1000, 200_000, 4_000_000] {
        let pool: Vec<u32> = (0..n).collect();
        sample(
            timer,
            [&format!("a permutation of {n}"), "shuffle"],
            Permutations::new(0..n),
            |rng| {
                let mut deck = pool.clone();
                deck.shuffle(rng);
                deck
            },
        );
    }
    for (n, k) in [(49, 6), (1000, 30), (1000, 500), (1_000_000, 100), (1_000_000, 10_000)] {
        let pool: Vec<u32> = (0..n as u32).collect();
        let elements = |rng: &mut StdRng| {
            index::sample(rng, n, k).iter().map(|at| pool[at]).collect::<Vec<_>>()
        };
        let names = [&format!("{k} of {n}, in any order"), "index::sample"];
        sample(timer, names, Permutations::of_len(pool.clone(), k), elements);
        let names = [&format!("{k} of {n}, rising"), "index::sample, sort"];
        sample(timer, names, Combinations::new(pool.clone(), k), |rng| {
            let mut chosen = elements(rng);
            chosen.sort_unstable();
            chosen
        });
    }
    sample(timer, ["a subset of 1000", "random_bool"], Subsets::new(0..1000), |rng| {
        (0..1000).filter(|_| rng.random()).collect()
    });
    sample(timer, ["1000 of 62, with repeats", "random_range"], Tuples::new(0..62, 1000), |rng| {
        (0..1000).map(|_| rng.random_range(0..62)).collect()
    });
}

/// Jobs without a peer. Each starts from a new stream, so that no counts are at hand.
fn large_jobs(timer: &mut Timer) {
    let jobs: [(_, fn() -> _); 15] = [
        ("a derangement of 20000", || {
            Derangements::new(0..20_000).random(&mut rand::rng()).is_some()
        }),
        ("a partition of 100000", || Partitions::new(100_000).random(&mut rng()).is_some()),
        ("a set partition of 10000", || {
            SetPartitions::new(0..10_000).random(&mut rand::rng()).is_some()
        }),
        ("100000 in two blocks", || {
            SetPartitions::new(0..100_000).blocks(2).random(&mut rng()).is_some()
        }),
        ("1000000 in 500000 blocks", || {
            SetPartitions::new(0..1_000_000).blocks(500_000).random(&mut rng()).is_some()
        }),
        ("1000000 in blocks of 2 to 5", || {
            SetPartitions::new(0..1_000_000).block_sizes(2..=5).random(&mut rng()).is_some()
        }),
        ("1000000 in parts of 1 to 3", || {
            Compositions::any_len(1_000_000).part_sizes(1..=3).random(&mut rng()).is_some()
        }),
        ("1000000 in 10 parts of up to 200000", || {
            Partitions::new(1_000_000).parts(10).part_sizes(..=200_000).random(&mut rng()).is_some()
        }),
        ("10000 in 1000 parts of up to 100", || {
            Partitions::new(10_000).parts(..=1000).part_sizes(..=100).random(&mut rng()).is_some()
        }),
        ("100000 in 447 parts of up to 447", || {
            Partitions::new(100_000).parts(..=447).part_sizes(..=447).random(&mut rng()).is_some()
        }),
        ("a derangement of 1000 kinds by 100", || {
            Derangements::distinct((0..100_000).map(|i| i / 100)).random(&mut rng()).is_some()
        }),
        ("a derangement of 3 kinds by 33333", || {
            Derangements::distinct((0..99_999).map(|i| i % 3)).random(&mut rng()).is_some()
        }),
        ("the middle of C(1000000,10000)", || {
            Combinations::new(0..1_000_000, 10_000).shard(5, 11).next().is_some()
        }),
        ("p(100000)", || {
            Partitions::new(100_000).big_total().to_string().ends_with("569421098519")
        }),
        ("the Bell number of 3000", || SetPartitions::new(0..3000).big_total().bits() > 0),
    ];
    for (name, job) in jobs {
        let time = timer.time("large", name, || assert!(job()));
        timer.add([name, ""], 1, time, None);
    }
}

/// Times the counts of both halves of a search that is too large to walk.
fn count_shards<S: SearchSource + Clone>(timer: &mut Timer, name: &str, search: Stream<S>) {
    let half = |index| search.clone().shard(index, 2).partial_count(0, 1);
    let time = timer.time("shards", name, || half(0) + half(1));
    timer.add([&format!("two shards of {name}"), ""], 1, time, None);
}

fn counts(timer: &mut Timer) {
    let beads = || (0..45).map(|bead| bead % 3);
    count_shards(timer, "the binary bracelets of 60", Necklaces::new(0..2, 60).reversible());
    count_shards(timer, "the necklaces of 3 kinds by 15", Necklaces::of(beads()));
    count_shards(timer, "the bracelets of 3 kinds by 15", Necklaces::of(beads()).reversible());
    count_shards(timer, "the round tables of 20", Necklaces::of(0..20).reversible());
    count_shards(timer, "the partitions of 3 kinds by 15", SetPartitions::distinct(beads()));
}

/// How many solutions each way of getting about passes.
const LEN: usize = 200_000;

/// Times `step_by` and rayon over the same solutions as a plain loop.
fn jump<S: CountedSource<Item: Send> + Send>(timer: &mut Timer, name: &str, family: Stream<S>) {
    let see = |item| drop(black_box(item));
    let walk = timer.time("jump", name, || {
        for item in family.clone() {
            see(item)
        }
    });
    for stride in [10, 100, 1000, 10_000, 50_000] {
        let job = format!("{name}, step_by({stride})");
        let time = timer.time("jump", &job, || family.clone().step_by(stride).for_each(see));
        timer.add([&job, "next"], LEN, time, walk);
    }
    let job = format!("{name}, rayon");
    let time = timer.time("jump", &job, || family.clone().into_par_iter().for_each(see));
    timer.add([&job, "next"], LEN, time, walk);
}

fn jumps(timer: &mut Timer) {
    fn start<S: CountedSource>(family: Stream<S>) -> Stream<S> {
        family.range(..=LEN as u128)
    }
    fn middle<S: CountedSource>(family: Stream<S>) -> Stream<S> {
        let start = family.big_total() * 5u8 / 11u8;
        family.big_range(start.clone()..=start + LEN)
    }
    jump(timer, "4 of 1000000, in any order", start(Permutations::of_len(0..1_000_000, 4)));
    jump(timer, "permutations of 100", middle(Permutations::new(0..100)));
    jump(timer, "10 of 1000", middle(Combinations::new(0..1000, 10)));
    jump(timer, "subsets of 1000", middle(Subsets::new(0..1000)));
    jump(timer, "1000000 as 20 ordered parts", start(Compositions::new(1_000_000, 20)));
    jump(timer, "3000 as 1000 ordered parts", start(Compositions::new(3000, 1000)));
    let bounded = |n, k, most| Compositions::new(n, k).part_sizes(..=most);
    jump(timer, "1805 as 794 ordered parts up to 248", start(bounded(1805, 794, 248)));
    jump(timer, "748 as 293 ordered parts up to 53", middle(bounded(748, 293, 53)));
    let few_large_parts = Partitions::new(50_000).parts(8).part_sizes(..=20_000);
    jump(timer, "50000 in 8 parts up to 20000", start(few_large_parts));
    jump(timer, "partitions of 100000", start(Partitions::new(100_000)));
    jump(timer, "1000000 in 2 parts", start(Partitions::new(1_000_000).parts(2)));
    jump(timer, "1000000 in 4 parts", start(Partitions::new(1_000_000).parts(4)));
    jump(timer, "set partitions of 200", start(SetPartitions::new(0..200)));
    jump(timer, "400 in teams of 4", middle(SetPartitions::with_sizes(0..400, [4; 100])));
    jump(timer, "splits of 5000", middle(Splits::new(0..5000)));
    jump(timer, "change for 5000", middle(Partitions::new(5000).parts_from([1, 2, 5, 10, 20, 50])));
    let triples = || (0..60).map(|card| card / 3);
    jump(timer, "40 of 20 triples", middle(Permutations::distinct_of_len(triples(), 40)));
    jump(timer, "derangements of 20 triples", middle(Derangements::distinct(triples())));
    let heap = TopologicalOrders::new(28, (1..28).map(|node| ((node - 1) / 2, node)));
    jump(timer, "orders of a heap of 28", start(heap.unwrap()));
}

fn main() {
    let mut timer = Timer::new();
    samples(&mut timer);
    large_jobs(&mut timer);
    counts(&mut timer);
    jumps(&mut timer);
    timer.print();
}
