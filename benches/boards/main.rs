//! The boards against the textbook bitmask recursion, and two cores against one.
//!
//! The arguments `counts`, `first`, `random` and `csplib FOLDER` each run long jobs instead.

mod large;
#[path = "../timer/mod.rs"]
mod timer;

use lazycomb::{NQueens, Permutations, QueensAndRooks};
use rayon::prelude::*;
use std::hint::black_box;
use timer::Timer;

/// The attacks on a row: by column, and along each diagonal.
type Attacks = [u32; 3];

fn count(all: u32, [columns, rising, falling]: Attacks) -> u64 {
    let (mut free, mut total) = (all & !(columns | rising | falling), u64::from(columns == all));
    while free != 0 {
        let queen = free & free.wrapping_neg();
        free ^= queen;
        total += count(all, [columns | queen, (rising | queen) << 1, (falling | queen) >> 1]);
    }
    total
}

fn list(board: &mut [usize], row: usize, [columns, rising, falling]: Attacks) {
    if row == board.len() {
        black_box(&*board);
    }
    let mut free = ((1 << board.len()) - 1) & !(columns | rising | falling);
    while free != 0 {
        let queen = free & free.wrapping_neg();
        free ^= queen;
        board[row] = queen.trailing_zeros() as usize;
        list(board, row + 1, [columns | queen, (rising | queen) << 1, (falling | queen) >> 1]);
    }
}

/// `by_queens` and `by_all` are the two diagonals of the queens, and of all pieces.
fn mixed(
    board: &mut [usize],
    row: usize,
    queens: usize,
    open: u32,
    by_queens: [u32; 2],
    by_all: [u32; 2],
    sink: &mut impl FnMut(&[usize]),
) {
    if row == board.len() {
        return sink(board);
    }
    let for_queen = if queens > 0 { open & !(by_all[0] | by_all[1]) } else { 0 };
    let for_rook =
        if queens < board.len() - row { open & !(by_queens[0] | by_queens[1]) } else { 0 };
    let after =
        |[rising, falling]: [u32; 2], piece: u32| [(rising | piece) << 1, (falling | piece) >> 1];
    let mut free = for_queen | for_rook;
    while free != 0 {
        let piece = free & free.wrapping_neg();
        free ^= piece;
        board[row] = piece.trailing_zeros() as usize;
        if for_queen & piece != 0 {
            mixed(
                board,
                row + 1,
                queens - 1,
                open ^ piece,
                after(by_queens, piece),
                after(by_all, piece),
                sink,
            );
        }
        if for_rook & piece != 0 {
            mixed(
                board,
                row + 1,
                queens,
                open ^ piece,
                after(by_queens, 0),
                after(by_all, piece),
                sink,
            );
        }
    }
}

fn each(boards: impl Iterator<Item = lazycomb::Board>) {
    for board in boards {
        black_box(&board[..]);
    }
}

fn main() {
    let mut args = std::env::args().skip(1);
    match args.next().as_deref() {
        Some("counts") => large::counts(),
        Some("first") => large::first_boards(),
        Some("random") => large::random_boards(),
        Some("csplib") => large::csplib(args.next().expect("a folder of instances").as_ref()),
        _ => {
            let mut timer = Timer::new();
            run(&mut timer);
            timer.print();
        }
    }
}

fn run(timer: &mut Timer) {
    const PEER: &str = "bitmask recursion";
    for n in black_box([8, 11, 14, 15]) {
        timer.compare(
            "boards",
            [&format!("every board of {n} queens"), PEER],
            1,
            || each(NQueens::new(n)),
            || list(&mut [0; 32][..n], 0, [0; 3]),
        );
    }
    for n in black_box([8, 12, 15]) {
        timer.compare(
            "boards",
            [&format!("`count` of {n} queens"), PEER],
            1,
            || NQueens::new(n).count(),
            || count((1 << n) - 1, [0; 3]),
        );
    }
    let fifteen = || NQueens::new(black_box(15));
    let begun = |mut boards: NQueens| (boards.next(), boards.count());
    let whole = timer.time("boards", "the whole count of 15 queens", || fifteen().count());
    let counts: [(_, &dyn Fn() -> usize); 5] = [
        ("under `fundamental`", &|| fifteen().fundamental().count()),
        ("after `next`", &|| begun(fifteen()).1),
        ("after `next`, under `any_order`", &|| begun(fifteen().any_order()).1),
        ("in two shards", &|| (0..2).map(|index| fifteen().shard(index, 2).count()).sum()),
        ("in two partial counts", &|| {
            (0..2).map(|index| fifteen().partial_count(index, 2) as usize).sum()
        }),
    ];
    for (how, count) in counts {
        let job = format!("`count` of 15 queens {how}");
        let time = timer.time("boards", &job, count);
        timer.add([&job, "the plain count"], 1, time, whole);
    }
    let job = "the first board of 8 queens";
    let time = timer.time("boards", job, || NQueens::new(black_box(8)).next());
    timer.add([job, ""], 1, time, None);

    let five = black_box(5);
    let recurse = |mut sink: &mut dyn FnMut(&[usize])| {
        mixed(&mut [0; 32][..2 * five], 0, five, (1 << (2 * five)) - 1, [0; 2], [0; 2], &mut sink)
    };
    timer.compare(
        "rooks",
        ["every board of 5 queens and 5 rooks", PEER],
        1,
        || each(QueensAndRooks::new(five, five)),
        || recurse(&mut |board| _ = black_box(board)),
    );
    timer.compare(
        "rooks",
        ["`count` of 5 queens and 5 rooks", PEER],
        1,
        || QueensAndRooks::new(five, five).count(),
        || {
            let mut total = 0;
            recurse(&mut |_| total += 1);
            total
        },
    );

    let [on_one, on_two] =
        [1, 2].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    let (orders, is_wanted) = (
        || Permutations::new(0..black_box(11u64)),
        |order: &lazycomb::Solution<u64>| order[0] + order[10] == order[5],
    );
    let filter_on = |pool: &rayon::ThreadPool| {
        pool.install(|| orders().into_par_iter().filter(is_wanted).count())
    };
    let job = "filter 11! on two threads";
    let two = timer.time("threads", job, || filter_on(&on_two));
    let one = timer.time("threads", "filter 11! on one thread", || filter_on(&on_one));
    let plain =
        timer.time("threads", "filter 11! without rayon", || orders().filter(is_wanted).count());
    timer.add([job, "a pool of one"], 1, two, one);
    timer.add([job, "the plain iterator"], 1, two, plain);
    let queens = |n| NQueens::new(black_box(n));
    timer.compare(
        "threads",
        ["`count` of 17 queens on two threads", "one thread"],
        1,
        || on_two.install(|| queens(17).into_par_iter().count()),
        || queens(17).count(),
    );
    let ours = || {
        on_two.install(|| queens(15).into_par_iter().for_each(|board| _ = black_box(&board[..])))
    };
    timer.compare(
        "threads",
        ["every board of 15 queens on two threads", "one thread"],
        1,
        ours,
        || each(queens(15)),
    );
}
