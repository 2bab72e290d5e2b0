//! Figures that are not ratios to a peer: memory, large boards, even shards and the command.
//!
//! `cargo bench --all-features --bench scale -- [SECTION]`

use lazycomb::*;
use rand::rngs::ChaCha12Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::Instant;

fn seconds<R>(job: impl FnOnce() -> R) -> f64 {
    let start = Instant::now();
    black_box(job());
    start.elapsed().as_secs_f64()
}

fn fastest<R>(runs: usize, job: impl Fn() -> R) -> f64 {
    (0..runs).map(|_| seconds(&job)).fold(f64::INFINITY, f64::min)
}

fn megabytes<R>(job: impl FnOnce() -> R) -> f64 {
    allocation_counter::measure(|| drop(black_box(job()))).bytes_max as f64 / 1e6
}

/// Building a stream and taking three items, as the pool grows tenfold.
fn pools() {
    fn row<I: Iterator>(name: &str, stream: impl Fn(usize) -> I) {
        let start = |n| stream(black_box(n)).take(3).for_each(|item| drop(black_box(item)));
        let cells = [10_000, 100_000, 1_000_000, 10_000_000].map(|n| {
            format!("{:.3} ms, {:.2} MB", 1e3 * fastest(5, || start(n)), megabytes(|| start(n)))
        });
        println!("| {name} | {} |", cells.join(" | "));
    }
    println!("| first three of | 10^4 | 10^5 | 10^6 | 10^7 |\n| --- | --- | --- | --- | --- |");
    row("subsets", |n| Subsets::new(0..n));
    row("permutations", |n| Permutations::new(0..n));
    row("derangements", |n| Derangements::new(0..n));
    row("combinations of half", |n| Combinations::new(0..n, n / 2));
    row("distinct combinations of half", |n| Combinations::distinct((0..n).map(|i| i / 2), n / 2));
    row("partitions", Partitions::new);
    row("set partitions", |n| SetPartitions::new(0..n));
}

fn counts() {
    for n in 15..=18 {
        println!("count of {n} queens: {:.4} s", fastest(3, || NQueens::new(n).count()));
    }
    let times: Vec<f64> =
        (0..64).map(|index| fastest(5, || NQueens::new(17).partial_count(index, 64))).collect();
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!(
        "64 parts of 17 queens: the slowest takes {:.2} of the mean",
        slowest * 64.0 / times.iter().sum::<f64>()
    );
}

fn large_boards() {
    let times = (33..=1000).map(|n| (seconds(|| NQueens::new(n).take(100).for_each(drop)), n));
    let (time, n) = times.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    println!("100 boards of each side from 33 to 1000: the slowest is {n}, in {time:.3} s");
    let first = || NQueens::new(10_000).next();
    println!("the first board of 10000: {:.2} s, {:.1} MB", seconds(first), megabytes(first));
}

/// Queens that do not attack each other, placed at random.
fn completion(side: usize, queens: usize, rng: &mut ChaCha12Rng) -> NQueens {
    let (mut placed, mut free) = (Vec::new(), Vec::new());
    while placed.len() < queens {
        let Some(&(row, column)) = free.last() else {
            (placed, free) = (
                Vec::new(),
                (0..side * side).map(|square| (square / side, square % side)).collect(),
            );
            free.shuffle(rng);
            continue;
        };
        free.retain(|&(r, c): &(usize, usize)| {
            r != row && c != column && r.abs_diff(row) != c.abs_diff(column)
        });
        placed.push((row, column));
    }
    placed.into_iter().fold(NQueens::new(side), |boards, (row, column)| boards.place(row, column))
}

fn blocked(side: usize, open_per_row: usize, rng: &mut ChaCha12Rng) -> NQueens {
    let squares = (0..side * side).filter(|_| rng.random_range(0..side) >= open_per_row);
    squares.fold(NQueens::new(side), |boards, square| boards.block(square / side, square % side))
}

/// Twenty instances for each setting. Each has two seconds to find a board or prove that none exists.
fn constrained_boards() {
    let row = |name: String, instance: &mut dyn FnMut() -> NQueens| {
        let mut outcomes = [0; 3];
        let mut times = [(); 20].map(|()| {
            let (mut boards, start) = (instance().any_order(), Instant::now());
            let outcome = loop {
                match boards.next_within(10_000) {
                    Step::Found(_) => break 0,
                    Step::Done => break 1,
                    Step::Paused if start.elapsed().as_secs() >= 2 => break 2,
                    Step::Paused => {}
                }
            };
            outcomes[outcome] += 1;
            start.elapsed().as_secs_f64()
        });
        times.sort_by(f64::total_cmp);
        println!(
            "| {name} | {} | {} | {} | {:.2} ms |",
            outcomes[0],
            outcomes[1],
            outcomes[2],
            1e3 * times[10]
        );
    };
    let rng = &mut ChaCha12Rng::seed_from_u64(2027);
    println!(
        "| instances | solved | proved impossible | gave out | median |\n| --- | --- | --- | --- | --- |"
    );
    for side in [28, 42, 56] {
        for queens in [50, 65, 80].map(|percent| side * percent / 100) {
            row(format!("side {side}, {queens} placed"), &mut || completion(side, queens, rng));
        }
        for open in [6, 7, 9] {
            row(format!("side {side}, {open} open squares a row"), &mut || {
                blocked(side, open, rng)
            });
        }
    }
}

/// The megabytes a second that a program writes into a pipe.
fn rate(command: &mut Command) -> f64 {
    let mut bytes = 0;
    let time = seconds(|| {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, mut buffer) = (child.stdout.take().unwrap(), vec![0; 1 << 16]);
        while let read @ 1.. = std::io::Read::read(&mut output, &mut buffer).unwrap() {
            bytes += read;
        }
        assert!(child.wait().unwrap().success());
    });
    bytes as f64 / 1e6 / time
}

/// Joins two lists of random words, beside the `combinator` of hashcat-utils if it is on the path.
fn product() {
    let (folder, rng) = (tempfile::tempdir().unwrap(), &mut ChaCha12Rng::seed_from_u64(2027));
    println!("| words | letters | into | lazycomb | combinator | ratio |\n{}|", "| --- ".repeat(6));
    for (sizes, letters) in [
        ([1000, 1000], 4..=12),
        ([5000, 5000], 4..=12),
        ([1_000_000, 30], 4..=12),
        ([30, 1_000_000], 4..=12),
        ([4000, 4000], 10..=30),
    ] {
        let files = [0, 1].map(|side| {
            let mut list = String::new();
            for _ in 0..sizes[side] {
                let len = rng.random_range(letters.clone());
                list.extend((0..len).map(|_| rng.random_range('a'..='z')).chain(['\n']));
            }
            let path = folder.path().join(side.to_string());
            std::fs::write(&path, list).unwrap();
            path
        });
        let mut ours = Command::new(env!("CARGO_BIN_EXE_lazycomb"));
        ours.args(["product", "--separator=", "--from"])
            .arg(&files[0])
            .arg("--from")
            .arg(&files[1]);
        let mut peer = Command::new("combinator");
        let has_peer = peer.args(&files).stdout(Stdio::null()).status().is_ok();
        let ways: [(_, fn(&mut Command)); 2] = [
            ("a pipe", |command| _ = rate(command)),
            ("nothing", |command| {
                assert!(command.stdout(Stdio::null()).status().unwrap().success())
            }),
        ];
        for (sink, run) in ways {
            let time = |command: &mut Command| {
                (0..3).map(|_| seconds(|| run(command))).fold(f64::INFINITY, f64::min)
            };
            let (ours, peer) = (time(&mut ours), if has_peer { time(&mut peer) } else { f64::NAN });
            let ([a, b], ratio) = (sizes, peer / ours);
            println!(
                "| {a} x {b} | {letters:?} | {sink} | {ours:.3} s | {peer:.3} s | {ratio:.1}x |"
            );
        }
    }
}

fn command() {
    let script = "import itertools, sys\nsys.stdout.writelines(' '.join(p) + '\\n' for p in itertools.permutations('abcdefghijk'))";
    println!(
        "Python itertools, 11! lines: {:.0} MB/s",
        rate(Command::new("python3").args(["-c", script]).env_remove("PYTHONUNBUFFERED"))
    );
    for args in [
        "permutations a b c d e f g h i j k",
        "permutations --chars abcdefghijk",
        "permutations a b c d e f g h i j k --format json",
        "derangements a b c d e f g h i j k",
        "combinations a b c d e f g h i j k l m n o p q r s t u v w x y z -k 13",
        "subsets a b c d e f g h i j k l m n o p q r s t u v w x",
        "tuples a b c d e f -k 9",
        "compositions 32 -k 10",
        "partitions 80",
        "set-partitions a b c d e f g h i j k l",
        "queens 14",
    ] {
        println!(
            "lazycomb {args}: {:.0} MB/s",
            rate(Command::new(env!("CARGO_BIN_EXE_lazycomb")).args(args.split(' ')))
        );
    }
}

fn main() {
    let sections: [(&str, fn()); 6] = [
        ("pools", pools),
        ("counts", counts),
        ("large", large_boards),
        ("constrained", constrained_boards),
        ("command", command),
        ("product", product),
    ];
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    for (name, section) in sections
        .into_iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
    {
        println!("\n## {name}\n");
        section();
    }
}
