//! Jobs that take long enough to be timed once.

use crate::timer::show;
use lazycomb::{NQueens, Step};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use std::collections::BTreeMap;
use std::path::Path;
use std::time::Instant;

fn timed<R>(job: impl FnOnce() -> R) -> (R, f64) {
    let start = Instant::now();
    (job(), start.elapsed().as_secs_f64())
}

/// The whole count up to side 18, and from there 4 parts of 32, scaled up.
pub fn counts() {
    for side in 15..=20 {
        let (sampled, parts) = if side <= 18 { (1, 1) } else { (4, 32) };
        let count =
            || (0..sampled).map(|index| NQueens::new(side).fast_partial_count(index, parts));
        let (boards, time) = timed(|| count().sum::<u128>());
        let scale = parts / sampled;
        println!("side {side}: {} boards in {}", boards * scale as u128, show(time * scale as f64));
    }
}

pub fn first_boards() {
    let hundred = |side| timed(|| NQueens::new(side).take(100).for_each(drop)).1;
    let slowest = (33..=1000).map(hundred).fold(0.0, f64::max);
    println!("100 boards of a side from 33 to 1000: at most {}", show(slowest));
    for side in [1000, 10_000, 17_000, 20_000, 50_000, 100_000] {
        let (_, time) = timed(|| NQueens::new(side).next());
        println!("the first board of {side}: {}", show(time));
    }
}

/// Gives each board `limit` seconds to yield a solution or to end.
fn decide(name: &str, boards: impl IntoIterator<Item = NQueens>, limit: f64) {
    let ([mut solved, mut impossible, mut gave_out], mut times) = ([0; 3], Vec::new());
    for board in boards {
        let (mut board, start) = (board.any_order(), Instant::now());
        *loop {
            match board.next_within(10_000) {
                Step::Found(_) => break &mut solved,
                Step::Done => break &mut impossible,
                Step::Paused if start.elapsed().as_secs_f64() > limit => break &mut gave_out,
                Step::Paused => {}
            }
        } += 1;
        times.push(start.elapsed().as_secs_f64());
    }
    let [all, slowest] = [times.iter().sum(), times.into_iter().fold(0.0, f64::max)].map(show);
    println!("| {name} | {solved} | {impossible} | {gave_out} | {all} | {slowest} |");
}

/// Twenty random boards of each kind, with a second for each.
pub fn random_boards() {
    let rng = &mut StdRng::seed_from_u64(2027);
    for (side, open) in [(42, 7), (56, 7), (64, 9), (100, 12), (200, 16)] {
        let blocked = |_| {
            let squares = (0..side * side).filter(|_| rng.random_range(0..side) >= open);
            squares.fold(NQueens::new(side), |boards, at| boards.block(at / side, at % side))
        };
        decide(&format!("side {side}, {open} open squares a row"), (0..20).map(blocked), 1.0);
    }
    for (side, placed) in [(56, 36), (100, 70)] {
        let boards = (0..20).map(|_| partly_filled(side, placed, rng));
        decide(&format!("side {side}, {placed} queens placed"), boards, 1.0);
    }
}

fn partly_filled(side: usize, placed: usize, rng: &mut StdRng) -> NQueens {
    let mut queens: Vec<[usize; 2]> = Vec::new();
    while queens.len() < placed {
        let [row, column] = [(); 2].map(|()| rng.random_range(0..side));
        let is_safe =
            |&[r, c]: &[usize; 2]| r != row && c != column && r.abs_diff(row) != c.abs_diff(column);
        if queens.iter().all(is_safe) {
            queens.push([row, column]);
        }
    }
    queens.into_iter().fold(NQueens::new(side), |boards, [row, column]| boards.place(row, column))
}

/// Each `.param` file of CSPLib problem 80 gives a side, and then its blocked squares, counted from 1.
pub fn csplib(folder: &Path) {
    let mut by_side = BTreeMap::<usize, Vec<NQueens>>::new();
    for entry in folder.read_dir().expect("a folder of instances") {
        let entry = entry.unwrap();
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.ends_with(".param") && !name.starts_with('.') {
            let text = std::fs::read_to_string(entry.path()).unwrap();
            let numbers: Vec<usize> =
                text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect();
            let block =
                |boards: NQueens, square: &[usize]| boards.block(square[0] - 1, square[1] - 1);
            let boards = numbers[1..].chunks(2).fold(NQueens::new(numbers[0]), block);
            by_side.entry(numbers[0]).or_default().push(boards);
        }
    }
    for (side, boards) in by_side {
        decide(&format!("CSPLib, side {side}"), boards, 60.0);
    }
}
