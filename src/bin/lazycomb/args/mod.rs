//! The command line.

mod family;
mod selection;
mod shared;
mod values;
mod words;

pub use family::{Changes, Family, ListArgs};
pub use selection::{Selection, SubsetOrder, Summed};
pub use shared::{CountFlags, Format, Items, Output, Pool};
pub use values::{ANY, Bounds, lens};
pub use words::{one_line, parse};

use clap::{Args, Parser, Subcommand};
use std::path::PathBuf;
use values::square;

/// Lists, counts and samples combinations, permutations, partitions, boards of queens and exact covers.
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
    Selection(Selection),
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
    pub counting: CountFlags,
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
    pub counting: CountFlags,
}
