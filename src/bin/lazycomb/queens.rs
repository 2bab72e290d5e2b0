//! The subcommand `queens`.

use crate::args::Queens;
use crate::failure::Failure;
use crate::job::Job;
use crate::pieces;
use crate::select::searched;
use lazycomb::{BigUint, Board, NQueens, QueensAndRooks, SearchSource, Stream};
use std::collections::BTreeSet;

/// From this side on, even the boards with at most one queen may number more than a `u128` holds.
const BIG_COUNT_SIDE: usize = 34;

pub fn run(args: &Queens) -> Result<(), Failure> {
    let mut job = Job::of_numbers(&args.output);
    if let Some(rooks) = args.rooks {
        let boards = QueensAndRooks::new(args.n, rooks);
        let formula = (args.n <= 1 && args.n + rooks >= BIG_COUNT_SIDE).then(|| boards.big_total());
        job.style.names_pieces = true;
        return select(boards, formula, args, job);
    }
    let mut boards = NQueens::new(args.n);
    boards = args.place.iter().fold(boards, |boards, &(row, column)| boards.place(row, column));
    boards = args.block.iter().fold(boards, |boards, &(row, column)| boards.block(row, column));
    boards = if args.fundamental { boards.fundamental() } else { boards };
    select(if args.any_order { boards.any_order() } else { boards }, None, args, job)
}

/// A `total` that is known already is all in the first piece.
fn select<S: SearchSource<View = Board> + Clone + Send + Sync>(
    boards: Stream<S>,
    total: Option<BigUint>,
    args: &Queens,
    job: Job,
) -> Result<(), Failure> {
    searched([boards], &job, |boards| {
        let count_piece = |index, pieces| match &total {
            Some(total) if args.output.shard.is_none() => Ok(total * u8::from(index == 0)),
            _ => Ok(boards.partial_count(index, pieces).into()),
        };
        pieces::count(&boards, pieces(args), &count_piece, &args.counting, &args.output)
    })
}

/// Parts that earlier releases counted add up with new ones only while this stays the same.
fn pieces(args: &Queens) -> usize {
    let side = args.n + args.rooks.unwrap_or(0);
    let [placed, blocked] = [&args.place, &args.block].map(|all| BTreeSet::from_iter(all).len());
    let is_plain = args.rooks.is_none() && placed + blocked == 0 && !args.fundamental && side <= 32;
    match side {
        13.. if is_plain && args.output.shard.is_none() => 3usize.pow(side.min(27) as u32 - 12),
        // Each piece of any other count repeats the top of the search, so these stay few,
        // and fewest if many blocked squares may have left only a small search.
        11.. if blocked >= side => 64,
        11.. => 64 << side.saturating_sub(placed + 15).min(5),
        _ => 1,
    }
}
