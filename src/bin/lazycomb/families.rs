//! From each family's subcommand to its stream.

use crate::args::{ANY, Changes, Family, Pool, lens};
use crate::failure::Failure;
use crate::job::Job;
use crate::searches::{count, searched, with_total};
use crate::select::{changes, counted};
use crate::topological;
use lazycomb::*;
use std::ops::Bound::{Included, Unbounded};

pub fn run(family: Family) -> Result<(), Failure> {
    match family {
        Family::Permutations { pool, k, distinct } => {
            let (job, items) = load(&pool, distinct)?;
            let lens = lens(k.unwrap_or((Included(items.len()), Unbounded)), Some(items.len()))?;
            match lens.len() {
                1 if distinct && lens.start == items.len() => {
                    counted([Permutations::distinct(items)], &job)
                }
                _ if distinct => {
                    counted(lens.map(|k| Permutations::distinct_of_len(items.clone(), k)), &job)
                }
                1 => counted([Permutations::of_len(items, lens.start)], &job),
                _ => counted([Permutations::by_len(items, lens)], &job),
            }
        }
        Family::Product { lists, separator, output } => {
            let (lists, mut texts, mut places) = (lists.read()?, Vec::new(), Vec::new());
            for list in &lists {
                let start = texts.len();
                list.append_to(&mut texts)?;
                places.push(start..texts.len());
            }
            let (job, items) = Job::of_items(&output, &separator, texts, false);
            drop(lists);
            let pools = places.into_iter().map(|places| items[places].iter().copied());
            counted([Tuples::product(pools)], &job)
        }
        Family::Derangements { pool, distinct } => match load(&pool, distinct)? {
            (job, items) if distinct => counted([Derangements::distinct(items)], &job),
            (job, items) => counted([Derangements::new(items)], &job),
        },
        Family::Necklaces { pool, k, reversible, aperiodic } => {
            let (job, items) = load(&pool, k.is_none())?;
            let necklaces = k.map_or(Ok(0..1), |k| lens(k, None))?.map(|len| {
                let items = items.clone();
                let necklaces =
                    if k.is_some() { Necklaces::new(items, len) } else { Necklaces::of(items) };
                let necklaces = if reversible { necklaces.reversible() } else { necklaces };
                if aperiodic { necklaces.aperiodic() } else { necklaces }
            });
            with_total(necklaces, &job, Necklaces::big_total)
        }
        Family::TopologicalOrders { pool, edge } => topological::run(&pool, &edge),
        Family::Partitions { n, parts, part_sizes, parts_from, distinct, output } => {
            let partitions = Partitions::new(n)
                .parts(parts.unwrap_or(ANY))
                .part_sizes(part_sizes.unwrap_or(ANY));
            let partitions = if distinct { partitions.distinct() } else { partitions };
            match (parts_from, &Job::of_numbers(&output)) {
                (Some(values), job) => counted([partitions.parts_from(values)], job),
                (None, job) => counted([partitions], job),
            }
        }
        Family::Compositions { n, parts, part_sizes, output } => {
            let (job, sizes) = (Job::of_numbers(&output), part_sizes.unwrap_or(ANY));
            match parts.unwrap_or(ANY) {
                (Included(k), Included(last)) if k == last => {
                    counted([Compositions::new(n, k).part_sizes(sizes)], &job)
                }
                parts => counted([Compositions::any_len(n).parts(parts).part_sizes(sizes)], &job),
            }
        }
        Family::SetPartitions { pool, blocks, block_sizes, sizes, distinct } => {
            let ((job, items), blocks) = (load(&pool, distinct)?, blocks.unwrap_or(ANY));
            if let Some(sizes) = sizes {
                return counted([SetPartitions::with_sizes(items, sizes)], &job);
            } else if distinct {
                return searched([SetPartitions::distinct(items).blocks(blocks)], &job, count);
            }
            let partitions = SetPartitions::new(items).blocks(blocks);
            let Some(sizes) = block_sizes else { return counted([partitions], &job) };
            match (partitions.block_sizes(sizes), job.output.random) {
                (sized, Some(amount)) => {
                    job.write_each(sized.random_distinct(job.rng(), amount), |drawn| drawn)
                }
                (sized, None) => with_total([sized], &job, SizedSetPartitions::big_total),
            }
        }
        Family::Splits { pool, blocks, block_sizes } => {
            let (job, items) = load(&pool, false)?;
            let splits = Splits::new(items).blocks(blocks.unwrap_or(ANY));
            counted([splits.block_sizes(block_sizes.unwrap_or(ANY))], &job)
        }
        Family::Flips(Changes { n, output }) => {
            let job = Job::of_numbers(&output);
            let flips = Subsets::flips(n).big_skip(&job.skip());
            changes(n, flips, |n| Subsets::new(0..n).big_total(), &job)
        }
        Family::Swaps(Changes { n, output }) => {
            let job = Job::of_numbers(&output);
            let swaps = Permutations::swaps(n).big_skip(&job.skip());
            changes(n, swaps, |n| Permutations::new(0..n).big_total(), &job)
        }
    }
}

fn load(pool: &Pool, by_value: bool) -> Result<(Job<'_>, Vec<usize>), Failure> {
    Job::of_pool(pool, &pool.source.read()?, by_value)
}
