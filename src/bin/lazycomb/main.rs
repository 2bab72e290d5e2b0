//! The `lazycomb` command: a subcommand for each family, writing one solution a line.

mod args;
mod board_count;
mod items;
mod select;
mod write;

use args::{Changes, Cli, Command, SubsetOrder};
use clap::Parser;
use lazycomb::*;
use select::{Job, changes, counted, searched};
use std::io::{self, Write};
use std::process::ExitCode;

/// Why the command stopped early.
enum Failure {
    /// The arguments, or a file that they name, are at fault.
    Usage(String),
    /// Something could not be written: what it was, and why.
    Write(String, io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Write("the output".into(), error)
    }
}

fn complain(message: &str) {
    // Nothing is left to do if even this cannot be written.
    _ = writeln!(io::stderr(), "lazycomb: {message}");
}

fn main() -> ExitCode {
    // The library refuses a size past a limit by a panic, whose message names the limit.
    std::panic::set_hook(Box::new(|panic| {
        // Held until the exit, so that only the first of several failing threads is heard.
        let _stderr = io::stderr().lock();
        let payload = panic.payload();
        let message = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref().copied());
        complain(message.unwrap_or("internal error"));
        std::process::exit(2);
    }));
    let result = match Cli::try_parse() {
        Ok(cli) => run(cli.command),
        Err(error) if error.use_stderr() => Err(Failure::Usage(args::one_line(&error))),
        Err(help) => help.print().map_err(Failure::from),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Write(_, error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(Failure::Write(what, error)) => {
            complain(&format!("cannot write {what}: {error}"));
            ExitCode::FAILURE
        }
        Err(Failure::Usage(message)) => {
            complain(&message);
            ExitCode::from(2)
        }
    }
}

fn run(command: Command) -> Result<(), Failure> {
    let any = Sizes::from(..);
    match command {
        Command::Queens(args) => {
            let job = Job::new(&args.output, " ");
            if let Some(rooks) = args.rooks {
                return board_count::boards(
                    QueensAndRooks::new(args.n, rooks),
                    &args,
                    job.with_pieces(),
                );
            }
            let mut boards = NQueens::new(args.n);
            boards =
                args.place.iter().fold(boards, |boards, &(row, column)| boards.place(row, column));
            boards =
                args.block.iter().fold(boards, |boards, &(row, column)| boards.block(row, column));
            boards = if args.fundamental { boards.fundamental() } else { boards };
            board_count::boards(
                if args.any_order { boards.any_order() } else { boards },
                &args,
                job,
            )
        }
        Command::Permutations { pool, k, distinct } => match (&pool.load()?, k) {
            ((items, job), _) if distinct => counted(Permutations::distinct(items), job),
            ((items, job), k) => {
                counted(Permutations::of_len(items, k.unwrap_or(items.len())), job)
            }
        },
        Command::Combinations { pool, k, with_replacement, distinct } => match &pool.load()? {
            (items, job) if distinct => counted(Combinations::distinct(items, k), job),
            (items, job) if with_replacement => {
                counted(Combinations::with_replacement(items, k), job)
            }
            (items, job) => counted(Combinations::new(items, k), job),
        },
        Command::Subsets { pool, order, sizes } => {
            let (items, job) = &pool.load()?;
            match (order, sizes) {
                (None | Some(SubsetOrder::Bitmask), None) => counted(Subsets::new(items), job),
                (Some(SubsetOrder::MsbFirst), None) => counted(Subsets::msb_first(items), job),
                (Some(SubsetOrder::Lexicographic), None) => {
                    counted(Subsets::lexicographic(items), job)
                }
                (None | Some(SubsetOrder::BySize), _) => {
                    counted(Subsets::by_size(items, sizes.unwrap_or(any)), job)
                }
                _ => Err(Failure::Usage("--sizes works only with --order by-size".into())),
            }
        }
        Command::Tuples { pool, k } => {
            let (items, job) = &pool.load()?;
            counted(Tuples::new(items, k), job)
        }
        Command::Product { lists, separator, output } => {
            let job = Job::new(&output, &separator);
            let pools: Vec<Vec<_>> = lists
                .iter()
                .map(|list| items::split(list, ',').map(|text| job.style.item(text)).collect())
                .collect();
            counted(Tuples::product(&pools), &job)
        }
        Command::Derangements { pool } => {
            let (items, job) = &pool.load()?;
            counted(Derangements::new(items), job)
        }
        Command::Partitions { n, parts, part_sizes, distinct, output } => {
            let partitions = Partitions::new(n)
                .parts(parts.unwrap_or(any))
                .part_sizes(part_sizes.unwrap_or(any));
            counted(
                if distinct { partitions.distinct() } else { partitions },
                &Job::new(&output, " "),
            )
        }
        Command::Compositions { n, k, part_sizes, output } => {
            counted(Compositions::new(n, k).part_sizes(part_sizes), &Job::new(&output, " "))
        }
        Command::Flips(Changes { n, output }) => {
            changes(Subsets::flips(n), &Job::new(&output, " "), || Subsets::bitsets(n).big_total())
        }
        Command::Swaps(Changes { n, output }) => {
            changes(Permutations::swaps(n), &Job::new(&output, " "), || {
                Permutations::new(0..n).big_total()
            })
        }
        Command::SetPartitions { pool, blocks, block_sizes } => {
            let (items, job) = &pool.load()?;
            let partitions = SetPartitions::new(items).blocks(blocks.unwrap_or(any));
            let Some(sizes) = block_sizes else { return counted(partitions, job) };
            searched(partitions.block_sizes(sizes), job, |partitions| {
                Ok(match job.output.shard {
                    Some((index, parts)) => partitions.shard(index, parts).count().into(),
                    None => partitions.big_total(),
                })
            })
        }
    }
}
