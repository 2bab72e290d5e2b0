//! The `lazycomb` command: a subcommand for each family, writing one solution a line.

mod add_parts;
mod args;
mod failure;
mod items;
mod pieces;
mod progress;
mod queens;
mod select;
mod write;

use args::{Changes, Cli, Command, SubsetOrder};
use clap::Parser;
use failure::Failure;
use lazycomb::*;
use select::{Job, changes, counted, searched};
use std::io::{self, Write};

fn main() {
    std::panic::set_hook(Box::new(failure::exit_on_panic));
    failure::exit(match Cli::try_parse() {
        Ok(cli) => run(cli.command),
        Err(error) if error.use_stderr() => Err(Failure::Usage(args::one_line(&error))),
        Err(help) => help.print().map_err(Failure::from),
    })
}

fn run(command: Command) -> Result<(), Failure> {
    let any = Sizes::from(..);
    match command {
        Command::Queens(args) => queens::run(&args),
        Command::AddParts { files } => Ok(writeln!(io::stdout(), "{}", add_parts::total(&files)?)?),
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
                    Some(_) => partitions.count().into(),
                    None => partitions.big_total(),
                })
            })
        }
    }
}
