//! Which solutions to write: `--count`, `--skip`, `--take`, `--shard` and `--random`.

use crate::Failure;
use crate::args::Output;
use crate::write::{Lines, Style, Written};
use lazycomb::{BigUint, CountedSource, Source, Stream};
use rand::{SeedableRng, rngs::ChaCha12Rng};
use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};

/// What to do with a stream.
pub struct Job<'a> {
    pub output: &'a Output,
    pub style: Style,
}

impl<'a> Job<'a> {
    pub fn new(output: &'a Output, separator: &str) -> Self {
        Self { output, style: Style::new(output.format, separator) }
    }

    pub fn with_pieces(mut self) -> Self {
        self.style.names_pieces = true;
        self
    }

    fn shard<S: Source>(&self, stream: Stream<S>) -> Stream<S> {
        self.output
            .shard
            .into_iter()
            .fold(stream, |stream, (index, parts)| stream.shard(index, parts))
    }

    fn skip(&self) -> BigUint {
        self.output.skip.clone().unwrap_or_default()
    }

    /// How many solutions to walk past. No run is long enough to tell a larger number from the largest.
    fn steps_to_skip(&self) -> usize {
        usize::try_from(self.skip()).unwrap_or(usize::MAX)
    }

    /// How many solutions to write at most, likewise.
    fn most(&self) -> u64 {
        self.output.take.as_ref().and_then(|take| u64::try_from(take).ok()).unwrap_or(u64::MAX)
    }

    /// Prints how many of `total` solutions would be written.
    fn print_count(&self, total: BigUint) -> Result<(), Failure> {
        let count = &total - self.skip().min(total.clone());
        Ok(writeln!(io::stdout(), "{}", self.output.take.iter().fold(&count, Ord::min))?)
    }

    fn write_all<S: Source<View: Written>>(&self, mut stream: Stream<S>) -> Result<(), Failure> {
        let mut left = self.most();
        let mut lines = Lines::new(&self.style);
        if left > 0 {
            let stop = stream.try_visit(|solution| {
                left -= 1;
                match lines.push(solution) {
                    Ok(()) if left > 0 => Continue(()),
                    result => Break(result),
                }
            });
            stop.break_value().transpose()?;
        }
        Ok(lines.flush()?)
    }
}

pub fn counted<S: CountedSource<View: Written>>(
    family: Stream<S>,
    job: &Job,
) -> Result<(), Failure> {
    if let Some(amount) = job.output.random {
        // Named, since the algorithm of the standard generator may change, and seeds should not.
        let rng = job.output.seed.map_or_else(rand::make_rng, ChaCha12Rng::seed_from_u64);
        let mut lines = Lines::new(&job.style);
        family
            .random_distinct(rng, amount)
            .try_for_each(|solution| lines.push(S::view(&solution)))?;
        return Ok(lines.flush()?);
    }
    let stream = job.shard(family);
    if job.output.count {
        return job.print_count(stream.big_remaining());
    }
    let first =
        job.output.shard.map_or(BigUint::ZERO, |(index, parts)| stream.big_total() * index / parts);
    job.write_all(stream.big_range(first + job.skip()..))
}

/// `count` is given the job's shard of the search.
pub fn searched<S: Source<View: Written>>(
    search: Stream<S>,
    job: &Job,
    count: impl FnOnce(Stream<S>) -> Result<BigUint, Failure>,
) -> Result<(), Failure> {
    if job.output.random.is_some() {
        return Err(Failure::Usage(
            "--random needs ranks, which boards and --block-sizes do not have".into(),
        ));
    } else if job.output.count {
        return job.print_count(count(job.shard(search))?);
    }
    let mut stream = job.shard(search);
    if let Some(last_skipped) = job.steps_to_skip().checked_sub(1) {
        stream.nth(last_skipped);
    }
    job.write_all(stream)
}

/// Writes each change as a list of one number. `states` counts what the changes pass through.
pub fn changes(
    changes: impl Iterator<Item = usize>,
    job: &Job,
    states: impl FnOnce() -> BigUint,
) -> Result<(), Failure> {
    if job.output.random.is_some() || job.output.shard.is_some() {
        return Err(Failure::Usage(
            "changes make sense only in order, so not with --random or --shard".into(),
        ));
    } else if job.output.count {
        return job.print_count(states() - 1u8);
    }
    let mut lines = Lines::new(&job.style);
    (0..job.most())
        .zip(changes.skip(job.steps_to_skip()))
        .try_for_each(|(_, change)| lines.push(&[change][..]))?;
    Ok(lines.flush()?)
}
