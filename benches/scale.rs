//! Figures that are not ratios to a peer: memory, even parts and the command.
//!
//! `cargo bench --all-features --bench scale -- [SECTION]`

use lazycomb::*;
use rand::rngs::ChaCha12Rng;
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

fn parts() {
    let times: Vec<f64> =
        (0..64).map(|index| fastest(5, || NQueens::new(17).partial_count(index, 64))).collect();
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!(
        "64 parts of 17 queens: the slowest takes {:.2} of the mean",
        slowest * 64.0 / times.iter().sum::<f64>()
    );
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
    let sections: [(&str, fn()); 4] =
        [("pools", pools), ("parts", parts), ("command", command), ("product", product)];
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
