//! From the subcommands that select items to their streams, with or without `--sum`.

use crate::amounts::Amounts;
use crate::args::{ANY, Bounds, Selection, SubsetOrder, Summed, lens};
use crate::endless;
use crate::failure::Failure;
use crate::job::Job;
use crate::searches::{count, merged, searched, too_large};
use crate::select::counted;
use lazycomb::{Combinations, Subsets, Tuples, WithSum};
use std::ops::Range;

/// A list that has been read, and what to do with it.
struct Loaded<'a> {
    job: Job<'a>,
    items: Vec<usize>,
    amounts: Option<Amounts>,
}

impl Loaded<'_> {
    /// The lengths for `-k` where items may repeat.
    fn repeating(&self, k: Bounds) -> Result<Range<usize>, Failure> {
        lens(k, self.amounts.as_ref().and_then(Amounts::longest))
    }
}

/// Takes the family of each length, or a single one. A macro, as no public trait has `with_sum`.
macro_rules! select {
    ($loaded:expr, $lens:expr, $family:expr) => {{
        let Loaded { job, items, amounts } = &$loaded;
        let family = |len| $family(items.iter().copied(), len);
        match amounts {
            None => counted($lens.map(family), job),
            Some(Amounts { units, target }) => {
                summed($lens, &|len| family(len).with_sum(|&item| units[item], *target), job)
            }
        }
    }};
    ($loaded:expr, $family:expr) => {
        select!($loaded, 0..1usize, |items, _| $family(items))
    };
}

pub fn run(selection: Selection) -> Result<(), Failure> {
    match selection {
        Selection::Combinations { items, k, endless: true, .. } => {
            endless::write(&items.pool, k, |items, k| Box::new(Combinations::endless(items, k)))
        }
        Selection::Tuples { items, k, endless: true } => {
            endless::write(&items.pool, k, |items, k| Box::new(Tuples::endless(items, k)))
        }
        Selection::Combinations { items, k, with_replacement, distinct, .. } => {
            let loaded = load(&items, distinct)?;
            let lens = if with_replacement {
                loaded.repeating(k)
            } else {
                lens(k, Some(loaded.items.len()))
            }?;
            match lens.len() {
                _ if distinct => select!(loaded, lens, Combinations::distinct),
                _ if with_replacement => select!(loaded, lens, Combinations::with_replacement),
                1 => select!(loaded, lens, Combinations::new),
                _ => by_size(&loaded, k),
            }
        }
        Selection::Subsets { items, order, sizes } => {
            let loaded = load(&items, false)?;
            match (order, sizes) {
                (None | Some(SubsetOrder::Bitmask), None) => select!(loaded, Subsets::new),
                (Some(SubsetOrder::MsbFirst), None) => select!(loaded, Subsets::msb_first),
                (Some(SubsetOrder::Lexicographic), None) => select!(loaded, Subsets::lexicographic),
                (None | Some(SubsetOrder::BySize), _) => by_size(&loaded, sizes.unwrap_or(ANY)),
                _ => Err(Failure::usage("--sizes works only with --order by-size")),
            }
        }
        Selection::Tuples { items, k, .. } => {
            let loaded = load(&items, false)?;
            match loaded.repeating(k)? {
                lens if lens.len() == 1 || loaded.amounts.is_some() => {
                    select!(loaded, lens, Tuples::new)
                }
                lens => counted([Tuples::by_len(loaded.items, lens)], &loaded.job),
            }
        }
    }
}

fn by_size(loaded: &Loaded, sizes: Bounds) -> Result<(), Failure> {
    select!(loaded, |items| Subsets::by_size(items, sizes))
}

fn load(Summed { pool, sum }: &Summed, by_value: bool) -> Result<Loaded<'_>, Failure> {
    let list = pool.source.read()?;
    let (job, items) = Job::of_pool(pool, &list, by_value)?;
    let amounts = sum.map(|sum| Amounts::read(&list, &items, sum)).transpose()?;
    Ok(Loaded { job, items, amounts })
}

fn summed<const MIRRORED: bool>(
    lens: Range<usize>,
    search: &(dyn Fn(usize) -> WithSum<usize, MIRRORED> + Sync),
    job: &Job,
) -> Result<(), Failure> {
    let searches = lens.map(search);
    if let Some(families) = merged(searches.clone().map(WithSum::counted), job)? {
        return counted(families, job);
    }
    searched(searches, job, |search| {
        count(search.clone()).or_else(|_| Ok(search.counted().map_err(too_large)?.big_total()))
    })
}
