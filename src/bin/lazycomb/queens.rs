//! The subcommand `queens`.

use crate::args::Queens;
use crate::failure::Failure;
use crate::job::Job;
use crate::pieces::{self, CountPlan, PieceCounter};
use crate::progress::Cut;
use crate::searches::searched;
use lazycomb::{BigUint, Board, NQueens, QueensAndRooks, SearchSource, Stream};
use std::collections::BTreeSet;

/// From this side on, even the boards with at most one queen may number more than a `u128` holds.
const BIG_COUNT_SIDE: usize = 34;

pub fn run(args: &Queens) -> Result<(), Failure> {
    let mut job = Job::of_numbers(&args.output);
    if let Some(rooks) = args.rooks {
        let has_formula =
            args.n <= 1 && rooks >= BIG_COUNT_SIDE - args.n && args.output.shard.is_none();
        job.style.names_pieces = true;
        return select(
            QueensAndRooks::new(args.n, rooks),
            args,
            &job,
            |boards, _, index, pieces| match index {
                _ if !has_formula => boards.partial_count(index, pieces).into(),
                0 => boards.big_total(),
                _ => BigUint::ZERO,
            },
        );
    }
    let mut boards = NQueens::new(args.n);
    boards = args.place.iter().fold(boards, |boards, &(row, column)| boards.place(row, column));
    boards = args.block.iter().fold(boards, |boards, &(row, column)| boards.block(row, column));
    boards = if args.fundamental { boards.fundamental() } else { boards };
    boards = if args.any_order { boards.any_order() } else { boards };
    select(boards, args, &job, |boards, cut, index, pieces| match cut {
        Cut::Plain => boards.partial_count(index, pieces).into(),
        Cut::Fast => boards.fast_partial_count(index, pieces).into(),
    })
}

fn select<S: SearchSource<View = Board> + Clone + Send + Sync>(
    boards: Stream<S>,
    args: &Queens,
    job: &Job,
    count_piece: impl Fn(&Stream<S>, Cut, usize, usize) -> BigUint + Sync,
) -> Result<(), Failure> {
    searched([boards], job, |boards| {
        let ((cut, pieces), boards, count_piece) = (cut(args), &boards, &count_piece);
        let counter = &|cut| -> PieceCounter {
            Box::new(move |index, pieces| Ok(count_piece(boards, cut, index, pieces)))
        };
        pieces::count(boards, &CountPlan { cut, pieces, counter }, &args.counting, &args.output)
    })
}

/// The cut, and how many pieces. Parts that earlier releases counted add up with new ones only
/// while these stay the same, which is also why a part has the fast cut only on request.
fn cut(args: &Queens) -> (Cut, usize) {
    let side = args.n + args.rooks.unwrap_or(0);
    let [placed, blocked] = [&args.place, &args.block].map(|all| BTreeSet::from_iter(all).len());
    let is_open =
        args.rooks.is_none() && placed + blocked == 0 && side <= 32 && args.output.shard.is_none();
    let is_fast = is_open && (args.fast_cut || args.counting.part.is_none());
    let pieces = match side {
        _ if is_fast || is_open && !args.fundamental && side >= 13 => {
            3usize.pow(side.clamp(12, 27) as u32 - 12)
        }
        // Each piece of any other count repeats the top of the search, so these stay few,
        // and fewest if many blocked squares may have left only a small search.
        11.. if blocked >= side => 64,
        11.. => 64 << side.saturating_sub(placed + 15).min(5),
        _ => 1,
    };
    (if is_fast { Cut::Fast } else { Cut::Plain }, pieces)
}
