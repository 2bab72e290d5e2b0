//! Counting what remains of a search: with shortcuts under some nodes, and in parts.

use super::{Entry, SearchSource, Searchable, Walk, depth_first};
use crate::limits::check_part;
use crate::stream::{Source, Step, Stream, Tally};

/// # Counting a search in parts
impl<S: SearchSource + Clone> Stream<S> {
    /// Part `index`, from 0, of `parts` similar parts of the work of counting, which add up to the number
    /// of solutions that remain. Unlike the count of a shard, it keeps a board's symmetry.
    ///
    /// ```
    /// # use lazycomb::NQueens;
    /// assert_eq!((0..4).map(|i| NQueens::new(10).partial_count(i, 4)).sum::<u128>(), 724);
    /// ```
    ///
    /// # Panics
    /// If `index >= parts`, or the count does not fit.
    #[track_caller]
    pub fn partial_count(&self, index: usize, parts: usize) -> u128 {
        self.checked_partial_count(index, parts).expect("the count overflows the limit of 128 bits")
    }

    /// As [`partial_count`](Self::partial_count), but `None` if the count does not fit.
    ///
    /// ```
    /// # use lazycomb::SetPartitions;
    /// assert_eq!(SetPartitions::new(0..100).block_sizes(2).checked_partial_count(0, 1), None);
    /// ```
    ///
    /// # Panics
    /// If `index >= parts`.
    #[track_caller]
    pub fn checked_partial_count(&self, index: usize, parts: usize) -> Option<u128> {
        check_part(index, parts);
        self.0.clone().into_walk().partial_count(index, parts)
    }
}

impl<T: Searchable> Walk<T> {
    fn partial_count(mut self, index: usize, parts: usize) -> Option<u128> {
        let tally =
            if self.is_whole() { self.tree.tally_part(index, parts) } else { Tally::Unknown };
        tally.or_count(|| {
            self.shard(index, parts);
            self.count()
        })
    }

    /// What remains, as the `whole` count less what has been passed under the root, unless the walk has a
    /// share of its own. `whole` is `None` if it does not fit.
    #[cfg(any(feature = "boards", feature = "more-families"))]
    pub(crate) fn count_from_whole(&self, whole: impl FnOnce() -> Option<u128>) -> Tally
    where
        T: Clone,
    {
        use super::{share::Verdict, walk::Phase};

        let is_unshared = matches!(self.share.root(), Verdict::Ours) && self.share.start.is_empty();
        if !(matches!(self.phase, Phase::Walking) && is_unshared) {
            return if self.is_whole() { whole().into() } else { Tally::Unknown };
        }
        let mut passed = Self::between(self.tree.clone(), [].into(), Some(self.position()));
        passed.tree.truncate(0);
        // Past the root, so that a search that restarts does not probe again.
        (passed.attempt, passed.phase) = (self.attempt, Phase::Walking);
        passed.mark_path();
        whole().and_then(|whole| Some(whole - passed.count()?)).into()
    }

    /// The count, from partial counts on all threads.
    #[cfg(feature = "rayon")]
    #[cfg_attr(not(feature = "boards"), allow(dead_code))]
    pub(crate) fn count_on_all_threads(&self, is_worth_dividing: bool) -> Tally
    where
        T: Clone + Sync,
    {
        use rayon::prelude::*;

        // More parts than threads, so that all finish together; but a shard repeats the top of the tree.
        let parts = if is_worth_dividing { 4 * rayon::current_num_threads() } else { 1 };
        let indices = (0..parts).into_par_iter().with_max_len(1);
        let counts = indices.map(|index| self.clone().partial_count(index, parts));
        counts.try_reduce(|| 0, u128::checked_add).into()
    }

    /// Consumes the walk. `skip` may deal with a whole subtree at once, the current node included,
    /// and tells whether it has. `found` gets each solution outside those subtrees.
    pub(crate) fn drain<A>(
        mut self,
        state: &mut A,
        skip: impl Fn(&mut A, &mut T) -> bool,
        found: impl Fn(&mut A, &mut T),
    ) {
        if self.is_whole() {
            self.tree.begin(self.attempt);
            if skip(state, &mut self.tree) {
                return;
            }
        }
        loop {
            let step = self.advance_with(&mut { u64::MAX }, |tree, next, floor, fuel| {
                // The walk has itself entered the top of our subtree, and has dealt with a solution there.
                let is_untouched =
                    floor > 0 && tree.depth() == floor && *next == 0 && !tree.is_solution();
                if is_untouched && skip(state, tree) {
                    return Step::Done;
                }
                depth_first(tree, next, floor, fuel, |tree, digit| {
                    let entry = tree.enter(digit);
                    if entry != Entry::Refused && skip(state, tree) {
                        tree.pop();
                        return Entry::Refused;
                    }
                    entry
                })
            });
            match step {
                Step::Found(()) => found(state, &mut self.tree),
                Step::Paused => {}
                Step::Done => return,
            }
        }
    }

    /// How many solutions remain, or `None` if that does not fit, given a way to count some subtrees.
    pub(crate) fn count_with<A>(
        self,
        state: A,
        tally: impl Fn(&mut A, &mut T) -> Tally,
    ) -> Option<u128> {
        let add = |total: &mut Option<u128>, count: Option<u128>| {
            *total = total.zip(count).and_then(|(a, b)| a.checked_add(b))
        };
        let mut state = (Some(0), state);
        self.drain(
            &mut state,
            |(total, state), tree| {
                match total.map(|_| tally(state, tree)) {
                    Some(Tally::Unknown) => return false,
                    Some(Tally::Exactly(count)) => add(total, Some(count)),
                    Some(Tally::TooMany) | None => *total = None,
                }
                true
            },
            |(total, _), _| add(total, Some(1)),
        );
        state.0
    }
}
