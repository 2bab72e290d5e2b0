//! The subcommands that select items, and can do so by their sum.

use super::shared::Pool;
use super::values::{Bounds, amounts, sizes};
use clap::{Args, Subcommand, ValueEnum};
use rust_decimal::Decimal;

const ENDLESS: &str = "Read --from only as needed, so that it may never end";

/// What needs the whole list.
const NOT_ENDLESS: [&str; 7] = ["items", "chars", "sum", "count", "shard", "random", "rank"];

#[derive(Subcommand)]
pub enum Selection {
    /// Choices of K items
    #[command(after_help = "Example: lazycomb combinations red green blue -k 2")]
    Combinations {
        /// How many items to choose: 2, 2.., ..=4, 2..=4
        #[arg(short, value_name = "RANGE", value_parser = sizes)]
        k: Bounds,
        /// Let an item repeat
        #[arg(long, conflicts_with_all = ["distinct", "endless"])]
        with_replacement: bool,
        /// Take equal items as one, and sort by text
        #[arg(long, conflicts_with = "endless")]
        distinct: bool,
        #[arg(long, help = ENDLESS, conflicts_with_all = NOT_ENDLESS)]
        endless: bool,
        #[command(flatten)]
        items: Summed,
    },
    /// Subsets of the items
    #[command(after_help = "Example: lazycomb subsets 19.99 -4.5 15.49 4.5 --sum 19.99")]
    Subsets {
        /// [default: bitmask, or by-size with --sizes]
        #[arg(long)]
        order: Option<SubsetOrder>,
        /// Only subsets of these sizes: 2, 2.., ..=4, 2..=4
        #[arg(short = 'k', long, value_name = "RANGE", value_parser = sizes)]
        sizes: Option<Bounds>,
        #[command(flatten)]
        items: Summed,
    },
    /// Sequences of K items, in which an item may repeat
    #[command(after_help = "Example: lazycomb tuples --chars 01 -k 3")]
    Tuples {
        /// The length of a sequence: 2, ..=4, 2..=4
        #[arg(short, value_name = "RANGE", value_parser = sizes)]
        k: Bounds,
        #[arg(long, help = ENDLESS, conflicts_with_all = NOT_ENDLESS)]
        endless: bool,
        #[command(flatten)]
        items: Summed,
    },
}

#[derive(Args)]
pub struct Summed {
    /// Read the items as exact decimals, and keep solutions with this sum: 19.99, -5.., 10..=12.5
    #[arg(long, value_name = "RANGE", value_parser = amounts)]
    pub sum: Option<Bounds<Decimal>>,
    #[command(flatten)]
    pub pool: Pool,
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
