//! What to do with a family, whichever it is: the flags that choose solutions, and how to write them.

use crate::args::{Output, Pool};
use crate::failure::Failure;
use crate::items::ItemList;
use crate::style::Style;
use crate::write::{LineWriter, Written};
use lazycomb::{BigUint, Source, Stream};
use rand::{SeedableRng, rngs::ChaCha12Rng};
use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};

pub struct Job<'a> {
    pub output: &'a Output,
    pub style: Style,
}

impl<'a> Job<'a> {
    pub fn of_numbers(output: &'a Output) -> Self {
        Self { output, style: Style::of_numbers(output.format) }
    }

    /// Also gives the number that stands for each item. `by_value` gives equal items one number,
    /// and makes numbers sort as their texts do.
    pub fn of_items(
        output: &'a Output,
        separator: &str,
        mut texts: Vec<&str>,
        by_value: bool,
    ) -> (Self, Vec<usize>) {
        let mut numbers: Vec<_> = (0..texts.len()).collect();
        if by_value || output.rank.is_some() {
            let given = texts.clone();
            texts.sort_unstable();
            texts.dedup();
            numbers =
                given.iter().map(|text| texts.partition_point(|other| other < text)).collect();
        }
        (Self { output, style: Style::of_items(output.format, separator, &texts) }, numbers)
    }

    pub fn of_pool(
        pool: &'a Pool,
        list: &ItemList,
        by_value: bool,
    ) -> Result<(Self, Vec<usize>), Failure> {
        let mut texts = Vec::new();
        list.append_to(&mut texts)?;
        Ok(Self::of_items(&pool.output, pool.separator(), texts, by_value))
    }

    pub fn needs_ranks(&self) -> bool {
        self.output.random.is_some() || self.output.rank.is_some()
    }

    pub fn rng(&self) -> ChaCha12Rng {
        // Named, since the algorithm of the standard generator may change, and seeds should not.
        self.output.seed.map_or_else(rand::make_rng, ChaCha12Rng::seed_from_u64)
    }

    pub fn skip(&self) -> BigUint {
        self.output.skip.clone().unwrap_or_default()
    }

    /// How many solutions decide the count: with `--take`, later ones make no difference.
    pub fn enough(&self) -> Option<BigUint> {
        let take = self.output.take.as_ref()?;
        Some(if *take == BigUint::ZERO { BigUint::ZERO } else { self.skip() + take })
    }

    /// How many solutions to write at most.
    pub fn most(&self) -> u64 {
        self.output.take.as_ref().map_or(u64::MAX, steps)
    }

    /// Prints how many of `total` solutions would be written.
    pub fn print_count(&self, total: BigUint) -> Result<(), Failure> {
        let count = &total - self.skip().min(total.clone());
        print(self.output.take.iter().fold(&count, Ord::min))
    }

    /// Writes the solutions of each stream in turn, as many as `--take` allows.
    pub fn write<S: Source<View: Written>>(
        &self,
        mut streams: impl Iterator<Item = Stream<S>>,
    ) -> Result<(), Failure> {
        let (mut lines, mut most) = (LineWriter::of::<S::View>(&self.style), self.most());
        while most > 0
            && let Some(mut stream) = streams.next()
        {
            let stop = stream.try_visit(|solution| {
                most -= 1;
                match lines.push(solution) {
                    Ok(()) if most > 0 => Continue(()),
                    result => Break(result),
                }
            });
            stop.break_value().transpose()?;
        }
        Ok(lines.flush()?)
    }

    /// Writes solutions that come one by one, not from a stream.
    pub fn write_each<T, W: Written + ?Sized>(
        &self,
        mut solutions: impl Iterator<Item = T>,
        view: fn(&T) -> &W,
    ) -> Result<(), Failure> {
        let mut lines = LineWriter::of::<W>(&self.style);
        solutions.try_for_each(|solution| lines.push(view(&solution)))?;
        Ok(lines.flush()?)
    }
}

/// No run is long enough to tell a larger number of steps from the largest `u64`.
pub fn steps(number: &BigUint) -> u64 {
    number.try_into().unwrap_or(u64::MAX)
}

pub fn print(number: &BigUint) -> Result<(), Failure> {
    Ok(writeln!(io::stdout(), "{number}")?)
}
