//! Choosing solutions: `--count`, `--skip`, `--take`, `--shard`, `--random` and `--rank`.
//!
//! Several streams are taken as one, each after the one before: that is a range of lengths.

use crate::failure::{self, Failure};
use crate::job::{Job, print, steps};
use crate::read::{self, Readable};
use crate::write::{Lines, Written};
use lazycomb::{BigUint, CountedSource, RankedSource, SearchSource, Source, Stream};
use num_bigint::BigRng010;
use rand::{SeedableRng, rngs::ChaCha12Rng};
use std::borrow::Borrow;
use std::io::{self, Write};
use std::ops::Bound::{Excluded, Included, Unbounded};
use std::{iter, thread};

/// A walk of this many solutions takes moments, and counting them all may take for ever.
const SHORT_WALK: u64 = 1 << 20;

pub fn counted<S: RankedSource<View: Readable>>(
    families: impl IntoIterator<Item = Stream<S>, IntoIter: Clone>,
    job: &Job,
) -> Result<(), Failure> {
    let families = families.into_iter();
    if let Some(solution) = &job.output.rank {
        return print(&rank(families, solution, job)?);
    } else if let Some(amount) = job.output.random {
        return job.write_drawn::<S>(draw(families.collect(), amount, job.rng()));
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

/// `count` is given the job's shard of each search.
pub fn searched<S: Source<View: Written>>(
    searches: impl IntoIterator<Item = Stream<S>, IntoIter: Clone + Send>,
    job: &Job,
    count: impl Fn(Stream<S>) -> Result<BigUint, Failure>,
) -> Result<(), Failure> {
    if job.needs_ranks() {
        let flag = if job.output.rank.is_some() { "--rank" } else { "--random" };
        return Err(Failure::Usage(format!("{flag} needs ranks, which this search does not have")));
    }
    let (index, parts) = job.output.shard.unwrap_or((0, 1));
    let searches = searches.into_iter().map(move |search| search.shard(index, parts));
    if !job.output.count {
        let mut skip = steps(&job.skip());
        return job.write(searches.map(|mut search| {
            skip -= walk(&mut search, skip);
            search
        }));
    }
    let Some(enough) = job.enough().as_ref().map(steps) else {
        return job.print_count(searches.map(count).sum::<Result<_, _>>()?);
    };
    let mut walked = searches.clone();
    let walk_all = move || {
        let mut found = 0;
        while found < enough
            && let Some(mut search) = walked.next()
        {
            found += walk(&mut search, enough - found);
        }
        Ok(found.into())
    };
    if enough <= SHORT_WALK {
        return job.print_count({ walk_all }()?);
    }
    // Either way may be the quicker by any factor, so the first to finish ends the process.
    let answer = |total: Result<BigUint, Failure>| -> ! {
        let _only_one = io::stdout().lock();
        failure::exit(total.and_then(|total| job.print_count(total)))
    };
    thread::scope(|scope| {
        scope.spawn(|| answer({ walk_all }()));
        answer(searches.map(count).sum())
    })
}

/// For searches with a formula, which knows nothing of shards.
pub fn with_total<S: SearchSource<View: Written> + Clone>(
    searches: impl IntoIterator<Item = Stream<S>, IntoIter: Clone + Send>,
    job: &Job,
    total: fn(&Stream<S>) -> BigUint,
) -> Result<(), Failure> {
    searched(searches, job, |search| match job.output.shard {
        Some(_) => count(search),
        None => Ok(total(&search)),
    })
}

pub fn count<S: SearchSource + Clone>(search: Stream<S>) -> Result<BigUint, Failure> {
    search.checked_partial_count(0, 1).map(BigUint::from).ok_or(Failure::TooMany)
}

/// Passes up to `most` solutions, and tells how many.
fn walk<S: Source>(search: &mut Stream<S>, most: u64) -> u64 {
    (0..most).find(|_| search.next_slice().is_none()).unwrap_or(most)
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
    let mut lines = Lines::of::<[usize]>(&job.style);
    (0..job.most()).zip(changes).try_for_each(|(_, change)| lines.push(&[change][..]))?;
    Ok(lines.flush()?)
}
