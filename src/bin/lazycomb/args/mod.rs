//! The command line.

mod shared;
mod values;
mod words;

pub use shared::{Counting, Format, Items, Output, Pool};
pub use values::{ANY, Bounds};
pub use words::{one_line, parse};

use clap::{Args, Parser, Subcommand, ValueEnum};
use std::path::PathBuf;
use values::{sizes, square, unescaped};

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
    /// Sets of options that cover each item exactly, from a model in Knuth's DLX format
    #[command(after_help = "Example: printf 'a b c\\na b\\nb c\\nc\\n' | lazycomb cover -")]
    Cover(Cover),
    #[command(flatten)]
    Family(Family),
    /// The total of the parts of one count, if each is there once
    #[command(after_help = "Example: lazycomb add-parts 0.json 1.json")]
    AddParts {
        /// A part's --checkpoint file, or the count that it printed, with FILE.checkpoint beside it
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
    /// A script that lets a shell complete these arguments
    #[command(after_help = "Example: lazycomb completions bash")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Subcommand)]
pub enum Family {
    /// Orderings of the items
    #[command(after_help = "Example: lazycomb permutations --chars banana --distinct")]
    Permutations {
        #[command(flatten)]
        pool: Pool,
        /// Order so many of the items, not all: 2, 2.., ..=4, 2..=4
        #[arg(short, value_name = "RANGE", value_parser = sizes)]
        k: Option<Bounds>,
        /// Take equal items as one, and sort by text
        #[arg(long, conflicts_with = "k")]
        distinct: bool,
    },
    /// Choices of K items
    #[command(after_help = "Example: lazycomb combinations red green blue -k 2")]
    Combinations {
        #[command(flatten)]
        pool: Pool,
        /// How many items to choose: 2, 2.., ..=4, 2..=4
        #[arg(short, value_name = "RANGE", value_parser = sizes)]
        k: Bounds,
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
        sizes: Option<Bounds>,
    },
    /// Sequences of K items, in which an item may repeat
    #[command(after_help = "Example: lazycomb tuples --chars 01 -k 3")]
    Tuples {
        #[command(flatten)]
        pool: Pool,
        /// The length of a sequence: 2, ..=4, 2..=4
        #[arg(short, value_name = "RANGE", value_parser = sizes)]
        k: Bounds,
    },
    /// Sequences with one item of each list
    #[command(after_help = "Example: lazycomb product S,M,L red,blue")]
    Product {
        #[command(flatten)]
        lists: Lists,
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
        parts: Option<Bounds>,
        /// How large each part is
        #[arg(long, value_name = "RANGE", value_parser = sizes)]
        part_sizes: Option<Bounds>,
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
        /// How large each part is: ..=6; only a range that starts with 0 lets in zeros
        #[arg(long, value_name = "RANGE", value_parser = sizes)]
        part_sizes: Option<Bounds>,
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
        blocks: Option<Bounds>,
        /// How large each block is
        #[arg(long, value_name = "RANGE", value_parser = sizes)]
        block_sizes: Option<Bounds>,
    },
    /// The index to toggle at each step through all subsets of N items: a Gray code
    #[command(after_help = "Example: lazycomb flips 3")]
    Flips(Changes),
    /// The place to swap with the next at each step through all orderings of N items
    #[command(after_help = "Example: lazycomb swaps 3")]
    Swaps(Changes),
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
    #[arg(long, value_name = "ROW,COL", value_parser = square)]
    pub place: Vec<(usize, usize)>,
    /// Forbid a square
    #[arg(long, value_name = "ROW,COL", value_parser = square)]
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
    /// Cut an open board into parts that count faster, and add up only with others so cut
    #[arg(long, requires = "part")]
    pub fast_cut: bool,
}

#[derive(Args)]
pub struct Cover {
    /// A line of items and then a line for each option, or - for standard input
    pub file: PathBuf,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub counting: Counting,
}

#[derive(Args)]
#[group(id = "any_list", required = true)]
pub struct Lists {
    /// Items with commas between them
    #[arg(value_name = "LIST", allow_negative_numbers = true, value_parser = unescaped)]
    pub lists: Vec<String>,
    /// Read a list, one item a line, from FILE, or from standard input with -
    #[arg(long, value_name = "FILE")]
    pub from: Vec<PathBuf>,
    /// Where on the command line each of `lists` stood, and then each of `from`.
    #[arg(skip)]
    pub places: Vec<usize>,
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
