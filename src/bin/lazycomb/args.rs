//! The command line.

use crate::failure::Failure;
use clap::{Args, Parser, Subcommand, ValueEnum};
use lazycomb::{BigUint, Sizes};
use std::num::NonZero;
use std::path::PathBuf;

/// Lists, counts and samples combinations, permutations, partitions and boards of queens.
#[derive(Parser)]
#[command(
    version,
    arg_required_else_help = false,
    after_help = "Example: lazycomb combinations a b c d -k 2"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Boards on which no queen attacks another piece
    #[command(after_help = "Example: lazycomb queens 8 --take 2")]
    Queens(Queens),
    /// Orderings of the items
    #[command(after_help = "Example: lazycomb permutations --chars banana --distinct")]
    Permutations {
        #[command(flatten)]
        pool: Pool,
        /// Order each K of the items, not all
        #[arg(short)]
        k: Option<usize>,
        /// Take equal items as one, and sort by text
        #[arg(long, conflicts_with = "k")]
        distinct: bool,
    },
    /// Choices of K items
    #[command(after_help = "Example: lazycomb combinations red green blue -k 2")]
    Combinations {
        #[command(flatten)]
        pool: Pool,
        /// How many items to choose
        #[arg(short)]
        k: usize,
        /// Let an item repeat
        #[arg(long, conflicts_with = "distinct")]
        with_replacement: bool,
        /// Take equal items as one, and sort by text
        #[arg(long)]
        distinct: bool,
    },
    /// Subsets of the items
    #[command(after_help = "Example: lazycomb subsets a b c --order by-size")]
    Subsets {
        #[command(flatten)]
        pool: Pool,
        /// [default: bitmask, or by-size with --sizes]
        #[arg(long)]
        order: Option<SubsetOrder>,
        /// Only subsets of these sizes: 2, 2.., ..=4, 2..=4
        #[arg(short = 'k', long, value_name = "RANGE", value_parser = sizes)]
        sizes: Option<Sizes>,
    },
    /// Sequences of K items, in which an item may repeat
    #[command(after_help = "Example: lazycomb tuples --chars 01 -k 3")]
    Tuples {
        #[command(flatten)]
        pool: Pool,
        /// The length of a sequence
        #[arg(short)]
        k: usize,
    },
    /// Sequences with one item of each list
    #[command(after_help = "Example: lazycomb product S,M,L red,blue")]
    Product {
        /// Items with commas between them
        #[arg(value_name = "LIST", required = true)]
        lists: Vec<String>,
        /// What to write between items in text
        #[arg(long, value_name = "TEXT", default_value = " ")]
        separator: String,
        #[command(flatten)]
        output: Output,
    },
    /// Orderings in which no item keeps its place
    #[command(after_help = "Example: lazycomb derangements ann bob cy dee --random 1")]
    Derangements {
        #[command(flatten)]
        pool: Pool,
    },
    /// Ways to write N as a sum, in ascending order
    #[command(after_help = "Example: lazycomb partitions 10 --parts 3 --distinct")]
    Partitions {
        /// The sum
        n: usize,
        /// How many parts: 2, 2.., ..=4, 2..=4
        #[arg(short = 'k', long, value_name = "RANGE", value_parser = sizes)]
        parts: Option<Sizes>,
        /// How large each part is
        #[arg(long, value_name = "RANGE", value_parser = sizes)]
        part_sizes: Option<Sizes>,
        /// Let no part repeat
        #[arg(long)]
        distinct: bool,
        #[command(flatten)]
        output: Output,
    },
    /// Ways to write N as a sum of K parts, in any order
    #[command(after_help = "Example: lazycomb compositions 10 -k 3 --part-sizes 1..=6")]
    Compositions {
        /// The sum
        n: usize,
        /// How many parts
        #[arg(short)]
        k: usize,
        /// How large each part is: 0.., 1..=6
        #[arg(long, value_name = "RANGE", value_parser = sizes, default_value = "1..")]
        part_sizes: Sizes,
        #[command(flatten)]
        output: Output,
    },
    /// Ways to divide the items into blocks
    #[command(after_help = "Example: lazycomb set-partitions a b c d --block-sizes 2")]
    SetPartitions {
        #[command(flatten)]
        pool: Pool,
        /// How many blocks: 2, 2.., ..=4, 2..=4
        #[arg(short = 'k', long, value_name = "RANGE", value_parser = sizes)]
        blocks: Option<Sizes>,
        /// How large each block is
        #[arg(long, value_name = "RANGE", value_parser = sizes)]
        block_sizes: Option<Sizes>,
    },
    /// The index to toggle at each step through all subsets of N items: a Gray code
    #[command(after_help = "Example: lazycomb flips 3")]
    Flips(Changes),
    /// The place to swap with the next at each step through all orderings of N items
    #[command(after_help = "Example: lazycomb swaps 3")]
    Swaps(Changes),
    /// The total of the parts of one count, if each is there once
    #[command(after_help = "Example: lazycomb add-parts 0.json 1.json")]
    AddParts {
        /// A part's --checkpoint file, or the count that it printed, with FILE.checkpoint beside it
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
}

#[derive(Args)]
pub struct Changes {
    /// How many items
    pub n: usize,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Queens {
    /// How many queens
    pub n: usize,
    /// Add M rooks, and as many rows and columns
    #[arg(long, value_name = "M", conflicts_with_all = ["place", "block", "fundamental", "any_order"])]
    pub rooks: Option<usize>,
    /// Fix a queen; rows and columns count from 0
    #[arg(long, value_name = "ROW,COL", value_parser = |text: &str| pair(text, ','))]
    pub place: Vec<(usize, usize)>,
    /// Forbid a square
    #[arg(long, value_name = "ROW,COL", value_parser = |text: &str| pair(text, ','))]
    pub block: Vec<(usize, usize)>,
    /// Keep one board of those that are rotations and reflections of each other
    #[arg(long)]
    pub fundamental: bool,
    /// Find boards sooner, in no set order; always on above side 32
    #[arg(long)]
    pub any_order: bool,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub counting: Counting,
}

#[derive(Args)]
#[command(next_help_heading = "Long counts")]
pub struct Counting {
    /// How many threads count [default: all cores]
    #[arg(long, value_name = "N", requires = "count")]
    pub threads: Option<NonZero<usize>>,
    /// Keep the count's progress in this file, and go on from it
    #[arg(long, value_name = "FILE", requires = "count")]
    pub checkpoint: Option<PathBuf>,
    /// Do only part I of M, from 0, of the work of counting; add-parts gives the total
    #[arg(long, value_name = "I/M", value_parser = fraction, requires = "count")]
    #[arg(conflicts_with_all = ["shard", "skip", "take"])]
    pub part: Option<(usize, usize)>,
}

impl Counting {
    /// A progress file holds a part, and a shard's count taken for one would spoil a total.
    pub fn check(&self, output: &Output) -> Result<(), Failure> {
        match output.shard.filter(|_| self.checkpoint.is_some()) {
            Some((index, parts)) => Err(Failure::Usage(format!(
                "--checkpoint keeps a part of a count, not a shard: use --part {index}/{parts}"
            ))),
            None => Ok(()),
        }
    }
}

#[derive(Args)]
pub struct Pool {
    #[command(flatten)]
    pub source: Items,
    /// What to write between items in text [default: a space, or nothing with --chars]
    #[arg(long, value_name = "TEXT")]
    pub separator: Option<String>,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct Items {
    /// The items
    #[arg(value_name = "ITEM", allow_negative_numbers = true)]
    pub items: Vec<String>,
    /// Take the characters of WORD as the items
    #[arg(long, value_name = "WORD")]
    pub chars: Option<String>,
    /// Read one item a line from FILE, or from standard input with -
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Print only how many solutions there are
    #[arg(long)]
    pub count: bool,
    /// Leave out the first N solutions
    #[arg(long, value_name = "N")]
    pub skip: Option<BigUint>,
    /// Stop after N solutions
    #[arg(long, value_name = "N")]
    pub take: Option<BigUint>,
    /// Draw up to N different solutions, uniformly
    #[arg(long, value_name = "N", conflicts_with_all = ["count", "skip", "take", "shard"])]
    pub random: Option<usize>,
    /// Make --random repeatable
    #[arg(long, requires = "random")]
    pub seed: Option<u64>,
    /// Keep only shard I of M, from 0; --skip, --take and --count apply within it
    #[arg(long, value_name = "I/M", value_parser = fraction)]
    pub shard: Option<(usize, usize)>,
    /// How to write each solution
    #[arg(long, default_value = "text")]
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// A line of items, or a grid for a board
    Text,
    /// One JSON array a line
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SubsetOrder {
    /// {} a b ab c ac bc abc
    Bitmask,
    /// {} c b bc a ac ab abc
    MsbFirst,
    /// {} a ab abc ac b bc c
    Lexicographic,
    /// {} a b c ab ac bc abc
    BySize,
}

fn pair(text: &str, between: char) -> Result<(usize, usize), String> {
    let numbers = text
        .split_once(between)
        .and_then(|(a, b)| a.trim().parse().ok().zip(b.trim().parse().ok()));
    numbers.ok_or_else(|| format!("expected two whole numbers, as in 0{between}4"))
}

fn fraction(text: &str) -> Result<(usize, usize), String> {
    Some(pair(text, '/')?)
        .filter(|(index, parts)| index < parts)
        .ok_or("shards and parts count from 0, so I must be less than M".into())
}

/// A size or a range, as Rust writes them.
fn sizes(text: &str) -> Result<Sizes, &'static str> {
    let number = |text: &str| {
        text.parse::<usize>().or(Err("expected a size or a range, as in 2, 2.., ..=4 or 2..=4"))
    };
    let Some((start, end)) = text.split_once("..") else { return Ok(number(text)?.into()) };
    let start = if start.is_empty() { 0 } else { number(start)? };
    Ok(match end.strip_prefix('=') {
        Some(last) => (start..=number(last)?).into(),
        None if end.is_empty() => (start..).into(),
        None => (start..number(end)?).into(),
    })
}

/// clap's complaint and its tips, without the usage that follows them.
pub fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let lines = text.lines().take_while(|line| {
        !line.starts_with("Usage:") && !line.starts_with("For more information")
    });
    let lines: Vec<&str> = lines.map(str::trim).filter(|line| !line.is_empty()).collect();
    format!(
        "{} (see --help)",
        lines.join(" ").trim_start_matches("error: ").replace(" tip:", "; tip:")
    )
}
