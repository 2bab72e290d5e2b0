//! Lazy, streaming combinatorics and backtracking.
//!
//! Every family and search is an [`Iterator`] whose memory depends on the size of the problem, never
//! on the number of solutions. It allocates nothing per item, unless you keep them.
//!
//! ```
//! use lazycomb::{Combinations, NQueens, Permutations};
//!
//! for board in NQueens::new(8).take(3) {
//!     println!("{board}\n");
//! }
//! for word in Permutations::new("EFGH".chars()) {
//!     println!("{}", String::from_iter(&word));
//! }
//! let sums_of_ten = Combinations::new(1..=9, 3).filter(|three| three.iter().sum::<u32>() == 10);
//! assert_eq!(sums_of_ten.count(), 4);
//! ```
//!
//! # Where to start
//!
//! | to list | see |
//! | --- | --- |
//! | selections from a pool | [`Subsets`], [`Combinations`], [`Tuples`] |
//! | orderings | [`Permutations`], [`Derangements`], [`Necklaces`], [`TopologicalOrders`] |
//! | sums and groupings | [`Partitions`], [`Compositions`], [`SetPartitions`], [`Splits`] |
//! | one item from each of several families or lists | [`Product`] |
//! | a family under a constraint | [`with_sum`](Stream::with_sum), [`scan_prefix`](Stream::scan_prefix), [`filter_prefix`](Stream::filter_prefix) |
//! | the solutions of your own problem | [`Paths`], [`Search`] |
//! | tilings, puzzles and schedules | [`Cover`] |
//! | boards | [`NQueens`], [`QueensAndRooks`] |
//!
//! A *pool* is anything iterable whose items are `Clone`, and is read once: `0..n` gives indices,
//! and `&vec` references. Most streams yield a [`Solution`], an owned slice.
//!
//! # Shared calls
//!
//! Each family is an alias of [`Stream`], and needs no trait in scope. Generic code names [`Source`],
//! [`CountedSource`], [`RankedSource`] or [`SearchSource`].
//!
//! | on | calls |
//! | --- | --- |
//! | every stream | [`visit`](Stream::visit), [`try_visit`](Stream::try_visit), [`next_slice`](Stream::next_slice), [`shard`](Stream::shard), [`checkpoint`](Stream::checkpoint), [`resume`](Stream::resume), [`fraction_done`](Stream::fraction_done) |
//! | counted families | [`total`](Stream::total), [`remaining`](Stream::remaining), [`rank`](Stream::rank), [`unrank`](Stream::unrank), [`range`](Stream::range), [`exact`](Stream::exact), their `big_` forms, and `nth`, `count` and `rev` that jump |
//! | searches | [`next_within`](Stream::next_within), [`partial_count`](Stream::partial_count); on most, `counted`, which gives a [`CountedGraph`] |
//!
//! Sizes past the [`limits`] are refused at once, by a panic that names the limit.
//!
//! # Features
//!
//! | feature | adds |
//! | --- | --- |
//! | `std`, on by default | run-time choice of vector instructions, and a cheaper `next`. Without it the crate needs `alloc` and atomics |
//! | `boards`, on by default | [`NQueens`] and [`QueensAndRooks`] |
//! | `constraints`, on by default | `with_sum`, `scan_prefix`, `counted` and `cheapest_first` |
//! | `cover`, on by default | [`Cover`], and `constraints` |
//! | `more-families`, on by default | [`Necklaces`], [`Splits`], [`TopologicalOrders`], [`Teams`], `parts_from`, `any_len`, `distinct_of_len`, `distinct` on derangements and set partitions, and `constraints` |
//! | `rand` | `random` and `random_distinct`, on counted families |
//! | `rayon` | `into_par_iter`, on every stream |
//! | `serde` | storage of every kind of item, of [`BigUint`]s and of [`Checkpoint`]s |
//! | `cli` | the `lazycomb` command |
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

// First, so that each page of the manual starts with the calls of every stream.
mod stream;

mod counted;

mod constraints;
#[cfg(feature = "cover")]
mod cover;
mod families;
#[cfg(feature = "constraints")]
mod graph;
pub mod limits;
mod numbers;
#[cfg(feature = "boards")]
mod queens;
mod search;
mod sizes;
mod solution;
mod tree;

pub use constraints::*;
pub use counted::exact::Exact;
pub use counted::factor::Factor;
pub use counted::product::{Factors, Product};
pub use counted::{CountedSource, RankedSource};
#[cfg(feature = "cover")]
pub use cover::*;
pub use families::*;
#[cfg(feature = "constraints")]
pub use graph::{CheapestFirst, CountedGraph, GraphError};
pub use numbers::cost::Cost;
#[cfg(feature = "boards")]
pub use queens::*;
pub use search::SearchSource;
pub use search::map_state::MapState;
pub use search::minimize::Minimize;
pub use search::paths::Paths;
pub use search::problem::{Problem, Search};
pub use sizes::Sizes;
pub use solution::{IntoIter, Solution};
pub use stream::checkpoint::{Checkpoint, ResumeError};
pub use stream::{Source, Step, Stream};

#[cfg(feature = "rand")]
pub use counted::sample::RandomDistinct;
#[cfg(feature = "rayon")]
pub use {counted::exact::parallel::ParExact, stream::parallel::ParStream};

pub use fixedbitset::FixedBitSet;
pub use num_bigint::BigUint;

/// The code in the README and the manual runs as tests.
#[cfg(doctest)]
#[cfg_attr(feature = "rand", doc = include_str!("../README.md"))]
#[doc = include_str!("../docs/itertools.md")]
#[doc = include_str!("../docs/search.md")]
#[doc = include_str!("../docs/queens.md")]
#[doc = include_str!("../docs/cover.md")]
#[doc = include_str!("../docs/architecture.md")]
#[cfg_attr(feature = "rayon", doc = include_str!("../docs/scale.md"))]
#[cfg_attr(feature = "serde", doc = include_str!("../docs/checkpoints.md"))]
struct Manual;
