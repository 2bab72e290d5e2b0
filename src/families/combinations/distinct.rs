//! The sub-multisets of a multiset.

use super::by_position::Combinations;
use crate::families::prelude::*;
#[cfg(feature = "rand")]
use crate::numbers::boltzmann::{Boltzmann, Members};
use crate::numbers::bounded_sums;

/// The stream of [`Combinations::distinct`].
pub type DistinctCombinations<T> = OfPool<DistinctCombinationOrder, T>;

/// # `Combinations`
impl<T: Clone + Ord> Combinations<T> {
    /// Each sub-multiset of `k` elements once, ascending by value. It yields what
    /// `sorted().combinations(k).unique()` does in itertools.
    ///
    /// ```
    /// # use lazycomb::Combinations;
    /// assert!(Combinations::distinct([2, 1, 1, 3], 2).eq([[1, 1], [1, 2], [1, 3], [2, 3]]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn distinct(pool: impl IntoIterator<Item = T>, k: usize) -> DistinctCombinations<T> {
        let mut pool = read_pool(pool);
        pool.sort();
        let mut runs = Vec::with_capacity(pool.len());
        for (index, equal) in pool.chunk_by(T::eq).enumerate() {
            let (start, end) = (runs.len(), runs.len() + equal.len());
            runs.resize(end, Run { index, start, end });
        }
        let path = Vec::with_capacity(k.min(pool.len()));
        of_pool(DistinctCombinationOrder { runs, k, path, cache: Cache::default() }, pool)
    }
}

/// The path lists positions in the sorted pool. Of equal elements it takes the first ones.
#[derive(Clone)]
pub struct DistinctCombinationOrder {
    /// The run of equal elements around each position.
    runs: Vec<Run>,
    k: usize,
    path: Vec<usize>,
    cache: Cache,
}

#[derive(Clone, Copy)]
struct Run {
    index: usize,
    start: usize,
    end: usize,
}

impl DistinctCombinationOrder {
    /// The first position after the equals of this one.
    #[cfg(feature = "constraints")]
    pub(crate) fn run_end(&self, position: usize) -> usize {
        self.runs[position].end
    }

    #[inline]
    fn least(&self, place: usize) -> usize {
        self.path[..place].last().map_or(0, |last| last + 1)
    }

    /// One past the highest position that the next place may take.
    #[inline]
    fn end(&self) -> usize {
        if self.is_solution() {
            0
        } else {
            (self.runs.len() + 1).saturating_sub(self.k - self.depth())
        }
    }

    /// The first position, `from` or above, that does not pass over an equal element.
    #[inline]
    fn canonical(&self, from: usize) -> usize {
        let least = self.least(self.depth());
        if from <= least { least } else { self.runs.get(from - 1).map_or(from, |run| run.end) }
    }

    /// How many runs come after the one at `position`.
    fn runs_after(&self, position: usize) -> usize {
        self.runs
            .last()
            .zip(self.runs.get(position))
            .map_or(0, |(last, run)| last.index - run.index)
    }
}

impl Tree for DistinctCombinationOrder {
    plain_path!();

    fn bound(&self, _depth: usize) -> usize {
        self.runs.len()
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        Some(self.canonical(from)).filter(|&position| position < self.end())
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.depth() == self.k
    }
}

impl CountedTree for DistinctCombinationOrder {
    const FIXED_LEN: bool = true;
    const IS_GREEDY: bool = true;

    #[inline]
    fn longest(&self) -> usize {
        self.k
    }

    #[inline]
    fn child_below(&self, below: usize) -> Option<usize> {
        let least = self.least(self.depth());
        (least..below.min(self.end()))
            .next_back()
            .map(|position| self.runs[position].start.max(least))
    }

    fn size_at(&self, depth: usize, _max_bits: u64) -> Option<Count> {
        Some(self.tabled_size(depth))
    }

    fn descend(&mut self, aim: &mut Aim<'_>) {
        let table = self.table(self.depth());
        for place in self.depth()..self.k {
            let from = |position| {
                let Some(position) = self.child_from(position) else {
                    return Count::ZERO;
                };
                let (places, copies) = (self.k - place, self.runs[position].end - position);
                bounded_sums::ways(
                    table.row(self.runs_after(position)),
                    places.saturating_sub(copies)..=places,
                )
            };
            self.push(aim.choose(place, self.least(place), self.end(), from));
        }
    }

    #[cfg(feature = "rand")]
    fn sample(&self, dice: &mut impl Dice) -> Option<Vec<usize>> {
        let n = Some(self.runs.len()).filter(|&n| n > self.k)?;
        let groups = self.runs_after(0) + 1;
        if groups == n {
            return Some(dice.choose(n, self.k));
        }
        let runs = || self.runs.chunk_by(|a, b| a.index == b.index);
        let copies = Vec::from_iter(runs().map(<[Run]>::len));
        let plan = self.unless_better(&|| Boltzmann::within(&copies, self.k, Members::Alike))?;
        let shares = plan.shares(&copies, dice);
        Some(
            runs()
                .zip(shares)
                .flat_map(|(run, share)| run[0].start..run[0].start + share)
                .collect(),
        )
    }

    fn describe(&self) -> String {
        let runs = digest(self.runs.iter().map(|run| run.index));
        format!("distinct_combinations({}, {}, copies {runs:08x})", self.runs.len(), self.k)
    }

    #[inline]
    fn tables(&self) -> Option<&dyn Tabled> {
        Some(self)
    }
}

impl Tabled for DistinctCombinationOrder {
    fn cache(&self) -> &Cache {
        &self.cache
    }

    fn shape(&self, depth: usize) -> Shape {
        let least = self.least(depth);
        bounded_sums::shape(
            self.runs_after(least) + 1,
            (self.runs.len() - least) as u128,
            self.k - depth,
        )
    }

    fn fill(&self, depth: usize, keep: Keep<'_>) -> Count {
        let runs = self.runs[self.least(depth)..].chunk_by(|a, b| a.index == b.index);
        bounded_sums::fill(runs.rev().map(<[Run]>::len), self.k - depth, keep)
    }
}
