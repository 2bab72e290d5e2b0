//! Exact cover, beside the `dlx` crate.
//!
//! `cargo bench --bench cover --features rayon -- [FLAG] [NAME]...` runs the jobs whose names contain
//! a NAME, or all. `--alone` leaves out the peer. `--write=DIR` saves the instances in Knuth's format.

mod instances;
mod peer;
#[path = "../timer/mod.rs"]
mod timer;

use instances::*;
use rayon::prelude::*;
use std::hint::black_box;
use std::time::Instant;
use timer::show;

type Named = (&'static str, fn() -> Instance);

const INSTANCES: &[Named] = &[
    ("pentominoes 6x10", || pentominoes(6, 10)),
    ("pentominoes 8x8", pentominoes_around_a_hole),
    ("Soma cube", soma),
    ("Langford 12", || langford(12)),
    ("14 queens", || queens(14)),
    ("dominoes 8x8", || dominoes(8, 8)),
    ("Latin squares 7", || latin_squares(7)),
    ("set partitions 12", || set_partitions(12)),
    ("sudoku 25x25 a", || large_sudoku(0)),
    ("graceful paths 14", || graceful_paths(14)),
    ("MacMahon squares", macmahon),
    ("word squares 5", || word_squares(5, 700)),
    ("matrices 7x7", || matrices(7, 2)),
    ("dominating queens 8", || dominating_queens(8, 5)),
    ("no three in line 9", || no_three_in_line(9)),
    // The search was not tuned on these.
    ("held out: Y pentominoes", || y_pentominoes(10, 15)),
    ("held out: Steiner triples", || steiner_triples(13)),
    ("held out: random", || planted(70, 560, 5)),
    ("held out: sudoku 16x16", || {
        let blank = sudoku(4);
        after(&blank, &sudoku_clues(&blank.cover(), 4, 0, 4))
    }),
];

/// Too hard to wait for the `dlx` crate.
const HARD: &[Named] = &[
    ("sudoku 25x25 b", || large_sudoku(1)),
    ("sudoku 25x25 c", || large_sudoku(2)),
    ("sudoku 25x25 d", || large_sudoku(3)),
    ("sudoku 25x25 e", || large_sudoku(4)),
    ("sudoku 25x25 f", || large_sudoku(5)),
    ("held out: sudoku 25x25 g", || large_sudoku(6)),
    ("held out: sudoku 25x25 h", || large_sudoku(7)),
];

/// The result, and the seconds of the fastest run: of up to five, as half a second allows.
fn best<R>(mut job: impl FnMut() -> R) -> (R, f64) {
    let (first, mut fastest) = (Instant::now(), f64::MAX);
    for run in 1.. {
        let start = Instant::now();
        let result = black_box(job());
        fastest = fastest.min(start.elapsed().as_secs_f64());
        if run == 5 || first.elapsed().as_secs_f64() > 0.5 {
            return (result, fastest);
        }
    }
    unreachable!()
}

fn list(solutions: lazycomb::CoverSolutions<u32>) -> usize {
    let mut count = 0;
    for solution in solutions {
        black_box(&solution);
        count += 1;
    }
    count
}

/// Prints a row, and returns the peer's time over ours.
fn compare(name: &str, instance: &Instance, is_alone: bool) -> Option<f64> {
    let (listed, ours) = best(|| list(instance.cover().solutions()));
    let (counted, counting) = best(|| instance.cover().solutions().count());
    assert_eq!(listed, counted, "{name}");
    let (expected, theirs) = (!is_alone).then(|| best(|| peer::count(instance))).unzip();
    assert_eq!(listed, expected.unwrap_or(listed), "{name}");
    let peer =
        theirs.map_or("|".into(), |theirs| format!("{} | {:.1}x", show(theirs), theirs / ours));
    println!("| {name} | {listed} | {} | {peer} | {} |", show(ours), show(counting));
    theirs.map(|theirs| theirs / ours)
}

fn sudoku_batch() {
    let (blank, size) = (sudoku(3), 1000);
    let cover = blank.cover();
    let puzzles: Vec<_> = (0..size).map(|seed| sudoku_clues(&cover, 3, 0, seed)).collect();
    let (solved, ours) = best(|| {
        let cover = blank.cover();
        puzzles
            .iter()
            .map(|clues| list(cover.solutions().given(clues.iter().copied())))
            .sum::<usize>()
    });
    // The peer cannot fix options, so it builds a model for each puzzle from options that it gets for free.
    let without_rivals = |clues: &Vec<usize>| {
        let is_kept =
            |option: &usize| clues.iter().all(|clue| clue / 9 != option / 9 || clue == option);
        let options =
            (0..729).filter(is_kept).map(|option| blank.options[option].clone()).collect();
        Instance { options, ..blank.clone() }
    };
    let models: [(_, Vec<_>); 2] = [
        ("one option for each clue's cell", puzzles.iter().map(without_rivals).collect()),
        ("only what the clues leave", puzzles.iter().map(|clues| after(&blank, clues)).collect()),
    ];
    for (name, models) in models {
        let (expected, theirs) = best(|| models.iter().map(peer::count).sum::<usize>());
        assert_eq!(solved, expected);
        let [each, peer] = [ours, theirs].map(|seconds| show(seconds / size as f64));
        println!("a minimal 9x9 sudoku: {each}; dlx on {name}: {peer}, {:.1}x", theirs / ours);
    }
}

fn memoized_counts() {
    for side in [10, 12] {
        let instance = dominoes(side, side);
        let (count, seconds) = best(|| instance.cover().solutions().partial_count(0, 1));
        println!("counting dominoes {side}x{side}: {count} in {}", show(seconds));
    }
}

fn threads() {
    for (name, instance) in [("pentominoes 6x10", pentominoes(6, 10)), ("14 queens", queens(14))] {
        let solutions = instance.cover().solutions();
        let (_, one) = best(|| list(solutions.clone()));
        let (_, listing) =
            best(|| solutions.clone().into_par_iter().for_each(|s| drop(black_box(s))));
        let (_, counting) = best(|| solutions.clone().into_par_iter().count());
        let (threads, listing, counting) =
            (rayon::current_num_threads(), one / listing, one / counting);
        println!("{name} on {threads} threads: listing {listing:.2}x, counting {counting:.2}x");
    }
}

/// Peak memory is that of the process, on Linux, so run this job by itself.
fn growth() {
    for cells in [10_000, 100_000] {
        let instance = segments(cells, 10);
        let (_, seconds) = best(|| instance.cover().solutions().nth(1000));
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("?").trim();
        let options = instance.options.len();
        println!("{cells} items, {options} options: {}, peak memory {peak}", show(seconds));
    }
}

fn main() {
    let (flags, names): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|a| a.starts_with("--"));
    let is_wanted = |job: &str| names.is_empty() || names.iter().any(|name| job.contains(name));
    let instances = INSTANCES.iter().filter(|(name, _)| is_wanted(name));
    let hard = HARD.iter().filter(|(name, _)| is_wanted(name));
    if let Some(folder) = flags.iter().find_map(|flag| flag.strip_prefix("--write=")) {
        for (name, instance) in instances.chain(hard) {
            let path = format!("{folder}/{}.dlx", name.replace(':', "").replace(' ', "-"));
            std::fs::write(&path, instance().text())
                .unwrap_or_else(|error| panic!("{path}: {error}"));
        }
        return;
    }
    println!("| instance | solutions | list | dlx | ratio | count |\n{}|", "| --- ".repeat(6));
    let is_alone = flags.iter().any(|flag| flag == "--alone");
    let logs: Vec<_> =
        instances.filter_map(|(name, new)| compare(name, &new(), is_alone)).map(f64::ln).collect();
    hard.for_each(|(name, new)| _ = compare(name, &new(), true));
    if !logs.is_empty() {
        println!("geometric mean: {:.1}x", (logs.iter().sum::<f64>() / logs.len() as f64).exp());
    }
    let jobs: [(_, fn()); 4] = [
        ("batch", sudoku_batch),
        ("memo", memoized_counts),
        ("threads", threads),
        ("growth", growth),
    ];
    jobs.iter().filter(|(name, _)| is_wanted(name)).for_each(|(_, job)| job());
}
