//! The subcommands of the families that have no `--sum`.

use super::shared::{Output, Pool};
use super::values::{Bounds, sizes, unescaped};
use clap::{Args, Subcommand};
use std::path::PathBuf;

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
        #[arg(long)]
        distinct: bool,
    },
    /// Sequences with one item of each list
    #[command(after_help = "Example: lazycomb product S,M,L red,blue")]
    Product {
        #[command(flatten)]
        lists: ListArgs,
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
        /// Take equal items as one, so that no place keeps its value, and sort by text
        #[arg(long)]
        distinct: bool,
    },
    /// Circles of the items: one sequence of all those that are rotations of each other
    #[command(after_help = "Example: lazycomb necklaces ann bob cy dee --reversible")]
    Necklaces {
        #[command(flatten)]
        pool: Pool,
        /// Make circles of this length, in which an item may repeat: 2, ..=4, 2..=4
        #[arg(short, value_name = "RANGE", value_parser = sizes)]
        k: Option<Bounds>,
        /// Take a circle and its reflection as one
        #[arg(long)]
        reversible: bool,
        /// Leave out circles that repeat a shorter one
        #[arg(long)]
        aperiodic: bool,
    },
    /// Orderings in which some items come before others
    #[command(
        after_help = "Example: lazycomb topological-orders socks shoes hat --edge socks,shoes"
    )]
    TopologicalOrders {
        #[command(flatten)]
        pool: Pool,
        /// Put item A somewhere before item B
        #[arg(long, value_name = "A,B")]
        edge: Vec<String>,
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
        /// Use only these parts, as in making change
        #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
        parts_from: Option<Vec<usize>>,
        /// Let no part repeat
        #[arg(long)]
        distinct: bool,
        #[command(flatten)]
        output: Output,
    },
    /// Ways to write N as a sum, in any order
    #[command(after_help = "Example: lazycomb compositions 10 -k 3 --part-sizes 1..=6")]
    Compositions {
        /// The sum
        n: usize,
        /// How many parts: 2, 2.., ..=4, 2..=4
        #[arg(short = 'k', long, value_name = "RANGE", value_parser = sizes)]
        parts: Option<Bounds>,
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
        /// Make blocks of exactly these sizes, such as teams
        #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
        #[arg(conflicts_with_all = ["blocks", "block_sizes", "distinct"])]
        sizes: Option<Vec<usize>>,
        /// Take equal items as one, and sort by text
        #[arg(long, conflicts_with = "block_sizes")]
        distinct: bool,
    },
    /// Ways to cut the items into consecutive blocks
    #[command(after_help = "Example: lazycomb splits --chars abcd --blocks 2")]
    Splits {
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
#[group(id = "any_list", required = true)]
pub struct ListArgs {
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
