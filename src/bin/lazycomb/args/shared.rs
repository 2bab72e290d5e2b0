//! The flags that several subcommands share.

use super::values::{fraction, unescaped};
use clap::{Args, ValueEnum};
use lazycomb::BigUint;
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;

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

impl Pool {
    pub fn separator(&self) -> &str {
        self.separator.as_deref().unwrap_or(if self.source.chars.is_some() { "" } else { " " })
    }
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct Items {
    /// The items; put -- before any that look like flags
    #[arg(value_name = "ITEM", allow_negative_numbers = true, value_parser = unescaped)]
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
    /// Keep only shard I of M, from 0; --skip, --take and --count apply within it
    #[arg(long, value_name = "I/M", value_parser = fraction)]
    pub shard: Option<(usize, usize)>,
    /// Draw up to N different solutions, uniformly
    #[arg(long, value_name = "N", conflicts_with_all = ["count", "skip", "take", "shard"])]
    pub random: Option<usize>,
    /// Make --random repeatable
    #[arg(long, requires = "random")]
    pub seed: Option<u64>,
    /// Print only how many solutions come before this one, given as it would be written
    #[arg(long, value_name = "SOLUTION")]
    #[arg(conflicts_with_all = ["count", "skip", "take", "shard", "random"])]
    pub rank: Option<String>,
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

#[derive(Args)]
#[command(next_help_heading = "Long counts")]
pub struct CountFlags {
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

impl CountFlags {
    pub fn threads(&self) -> usize {
        self.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from)
    }
}
