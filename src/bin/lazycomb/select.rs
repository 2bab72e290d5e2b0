//! Choosing solutions of counted families, by their ranks.
//!
//! Several families are taken as one, each after the one before: that is a range of lengths.

use crate::failure::Failure;
use crate::job::{Job, print};
use crate::read::{self, Readable};
use crate::write::Written;
use lazycomb::{BigUint, CountedSource, RankedSource, Stream};
use num_bigint::BigRng010;
use rand::{SeedableRng, rngs::ChaCha12Rng};
use std::borrow::Borrow;
use std::ops::Bound::{Excluded, Included, Unbounded};
use std::{iter, slice};

pub fn counted<S: RankedSource<View: Readable>>(
    families: impl IntoIterator<Item = Stream<S>, IntoIter: Clone>,
    job: &Job,
) -> Result<(), Failure> {
    match &job.output.rank {
        Some(solution) => print(&rank(families.into_iter(), solution, job)?),
        None => without_rank(families, job),
    }
}

/// Follows every flag but `--rank`.
pub fn without_rank<S: CountedSource<View: Written>>(
    families: impl IntoIterator<Item = Stream<S>, IntoIter: Clone>,
    job: &Job,
) -> Result<(), Failure> {
    let families = families.into_iter();
    if let Some(amount) = job.output.random {
        return job.write_each(draw(families.collect(), amount, job.rng()), S::view);
    }
    let (mut start, mut end) = (job.skip(), None);
    if let Some((index, parts)) = job.output.shard {
        let total: BigUint = families.clone().map(|family| family.big_total()).sum();
        start += &total * index / parts;
        end = Some(total * (index + 1) / parts);
    }
    if job.output.count {
        let end = job.output.take.iter().map(|take| &start + take).chain(end).min();
        print(&between(families, start, end).map(|family| family.big_remaining()).sum())
    } else {
        job.write(between(families, start, end))
    }
}

/// What each family has of the ranks from `start` to before `end`. It counts no more than it must.
fn between<S: CountedSource>(
    families: impl Iterator<Item = Stream<S>>,
    mut start: BigUint,
    mut end: Option<BigUint>,
) -> impl Iterator<Item = Stream<S>> {
    let mut families = families.peekable();
    iter::from_fn(move || {
        let family = families.next_if(|_| end.as_ref().is_none_or(|end| start < *end))?;
        let ranks = (Included(start.clone()), end.clone().map_or(Unbounded, Excluded));
        if families.peek().is_some() {
            let reach = end.as_ref().unwrap_or(&start).clone();
            let passed = family.clone().big_range(..reach).big_remaining();
            start -= (&start).min(&passed).clone();
            end.iter_mut().for_each(|end| *end -= &passed);
        }
        Some(family.big_range(ranks))
    })
}

fn rank<S: RankedSource<View: Readable>>(
    families: impl Iterator<Item = Stream<S>>,
    line: &str,
    job: &Job,
) -> Result<BigUint, Failure> {
    let refuse = |why: &str| Failure::Usage(format!("cannot rank {line:?}: {why}"));
    let blocks = read::blocks(line, &job.style, S::View::HAS_BLOCKS).map_err(|why| refuse(&why))?;
    if let Some(solution) = S::View::from_blocks(blocks) {
        let (mut families, mut before) = (families.peekable(), BigUint::ZERO);
        while let Some(family) = families.next() {
            if let Some(rank) = family.big_rank(solution.borrow()) {
                return Ok(before + rank);
            } else if families.peek().is_some() {
                before += family.big_total();
            }
        }
    }
    Err(refuse("no solution is written that way"))
}

/// Each draw comes from a family with the chance of its share of what is not yet drawn.
fn draw<S: CountedSource>(
    families: Vec<Stream<S>>,
    amount: usize,
    mut rng: ChaCha12Rng,
) -> impl Iterator<Item = S::Item> {
    let (mut draws, mut undrawn) = (Vec::new(), Vec::new());
    if let [only] = &families[..] {
        // It needs no total, which may cost far more than a draw.
        draws.push(only.random_distinct(ChaCha12Rng::from_seed(rng.get_seed()), amount));
        undrawn.push(BigUint::from(amount));
    } else {
        for family in &families {
            draws.push(family.random_distinct(ChaCha12Rng::from_rng(&mut rng), amount));
            undrawn.push(family.big_total());
        }
    }
    (0..amount).map_while(move |_| {
        let total = Some(undrawn.iter().sum()).filter(|total| *total != BigUint::ZERO)?;
        let (slot, mut reached) = (rng.random_biguint_below(&total), BigUint::ZERO);
        let family = undrawn.iter().position(|share| {
            reached += share;
            slot < reached
        })?;
        undrawn[family] -= 1u8;
        draws[family].next()
    })
}

/// Writes each change as a list of one number. `changes` are those that follow `--skip`, and `states`
/// counts what the changes of so many items pass through.
pub fn changes(
    n: usize,
    changes: impl Iterator<Item = usize>,
    states: fn(usize) -> BigUint,
    job: &Job,
) -> Result<(), Failure> {
    if job.needs_ranks() || job.output.shard.is_some() {
        let why = "changes make sense only in order, so not with --random, --rank or --shard";
        return Err(Failure::usage(why));
    } else if job.output.count {
        // Each further item at least doubles the states, so a few already give enough.
        let n = job.enough().map_or(n, |enough| n.min(enough.bits() as usize + 1));
        return job.print_count(states(n) - 1u8);
    }
    job.write_each((0..job.most()).zip(changes), |(_, change)| slice::from_ref(change))
}
