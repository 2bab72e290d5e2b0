//! Choosing solutions of searches, by walking them. Several are taken as one, each after the one before.

use crate::failure::{self, Failure};
use crate::job::{Job, steps};
use crate::write::Written;
use lazycomb::limits::MAX_GRAPH_BYTES;
use lazycomb::{BigUint, CountedSource, GraphError, SearchSource, Source, Stream};
use std::{io, thread};

/// A walk of this many solutions takes moments, and counting them all may take for ever.
const SHORT_WALK: u64 = 1 << 20;

/// A walk of this many solutions takes about as long as the largest graph takes to build.
const LONG_WALK: u64 = 1 << 28;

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

/// The searches as counted families, if the job needs ranks, or gains by a jump and they fit.
pub fn merged<S: CountedSource>(
    families: impl Iterator<Item = Result<Stream<S>, GraphError>>,
    job: &Job,
) -> Result<Option<Vec<Stream<S>>>, Failure> {
    if job.needs_ranks() {
        return families
            .map(|family| family.map_err(too_large))
            .collect::<Result<_, _>>()
            .map(Some);
    }
    // A counted family has other shards than its search.
    let jumps = !job.output.count && job.output.shard.is_none() && steps(&job.skip()) >= LONG_WALK;
    Ok(jumps.then(|| families.map(Result::ok).collect()).flatten())
}

/// The library's own message advises calls that the command does not have.
pub fn too_large(_: GraphError) -> Failure {
    Failure::Usage(format!(
        "--random, --rank and counts past 128 bits need a graph of all solutions, \
         and this one is over the limit of {MAX_GRAPH_BYTES} bytes"
    ))
}
