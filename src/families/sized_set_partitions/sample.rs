//! Drawing from what remains of the search.

use super::{SizedSetPartitionTree, SizedSetPartitions};
use crate::counted::sample::{Drawn, RandomDistinct, Rolled};
use crate::counted::{form::PenForm, pick::Pick};
use crate::families::{SetPartition, set_partitions::deal_into};
use crate::numbers::boltzmann::{Boltzmann, Members};
use crate::numbers::formulas::{Binomials, exactly};
use crate::numbers::{Count, dice::Dice, table::Tabled};
use crate::{search::Walk, stream::Source, tree::Tree};
use alloc::{vec, vec::Vec};
use core::iter::{self, FusedIterator};
use rand::Rng;

/// # `SizedSetPartitions`
impl<T: Clone> SizedSetPartitions<T> {
    /// A partition drawn exactly uniformly from what remains, or `None` if nothing does.
    ///
    /// ```
    /// # use lazycomb::SetPartitions;
    /// let teams = SetPartitions::new(0..100).block_sizes(3..=4).random(&mut rand::rng()).unwrap();
    /// assert!(teams.blocks().all(|team| team.len() == 3 || team.len() == 4));
    /// ```
    ///
    /// # Panics
    /// If the blocks are few and so large that the work is over the [limits](crate::limits).
    pub fn random<R: Rng + ?Sized>(&self, rng: &mut R) -> Option<SetPartition<T>> {
        Some(self.0.tree.form.make(&self.0.random_path(&mut Rolled(rng))?))
    }

    /// Up to `amount` different partitions, each drawn as by `random`.
    ///
    /// ```
    /// # use lazycomb::SetPartitions;
    /// let pairings = SetPartitions::new(0..6).block_sizes(2);
    /// assert_eq!(pairings.random_distinct(rand::rng(), 99).count(), 15);
    /// ```
    pub fn random_distinct<R: Rng>(
        &self,
        rng: R,
        amount: usize,
    ) -> RandomDistinct<Walk<SizedSetPartitionTree<T>>, R> {
        // Ranks are slow here, so they are kept for when repeats would be common.
        let left = self.0.clone().count().filter(|&left| left / 2 < amount as u128);
        RandomDistinct::new(self.clone(), rng, amount, left.and_then(|left| left.try_into().ok()))
    }
}

impl<T: Clone, R: Rng> Iterator for RandomDistinct<Walk<SizedSetPartitionTree<T>>, R> {
    type Item = SetPartition<T>;

    fn next(&mut self) -> Option<SetPartition<T>> {
        self.amount = self.amount.checked_sub(1)?;
        let (walk, dice) = (&self.family.0, &mut self.dice);
        let pick = match &mut self.drawn {
            Drawn::Few(deck) => Pick::Digits(walk.path_at(deck.deal(dice))?),
            Drawn::Vast(seen) => iter::from_fn(|| walk.random_path(dice))
                .map(Pick::Digits)
                .find(|pick| seen.insert(pick))?,
        };
        Some(walk.tree.form.make(pick.digits()))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.amount, Some(self.amount))
    }
}

impl<T: Clone, R: Rng> ExactSizeIterator for RandomDistinct<Walk<SizedSetPartitionTree<T>>, R> {}

impl<T: Clone, R: Rng> FusedIterator for RandomDistinct<Walk<SizedSetPartitionTree<T>>, R> {}

impl<T: Clone> Walk<SizedSetPartitionTree<T>> {
    /// Draws from the whole family until it hits what remains, or sees that too little does.
    fn random_path(&self, dice: &mut impl Dice) -> Option<Vec<usize>> {
        const TRIES: usize = 1 << 12;

        let tree = (!self.tree.possible.is_empty()).then(|| self.tree.at_root())?;
        let mut draws = iter::repeat_with(|| tree.sample(dice)).take(TRIES);
        draws.find(|path| self.holds(path)).or_else(|| {
            let mut left = Count::ZERO;
            let add = |left: &mut Count, tree: &mut SizedSetPartitionTree<T>| {
                *left += &exactly(|max_bits| tree.size(max_bits))
            };
            self.clone().drain(
                &mut left,
                |left, tree| {
                    add(left, tree);
                    true
                },
                add,
            );
            self.path_at((!left.is_zero()).then(|| dice.count_below(&left))?)
        })
    }

    /// The solution that comes after `rank` of those that remain.
    fn path_at(&self, rank: Count) -> Option<Vec<usize>> {
        let passes = |(rank, goal): &mut (Count, Option<_>),
                      tree: &mut SizedSetPartitionTree<T>| {
            goal.is_some() || {
                let size = exactly(|max_bits| tree.size(max_bits));
                (size <= *rank).then(|| *rank -= &size).is_some()
            }
        };
        let mut state = (rank, None);
        self.clone().drain(&mut state, passes, |state, tree| {
            if !passes(state, tree) {
                state.1 = Some(tree.path().to_vec());
            }
        });
        state.1
    }
}

impl<T: Clone> SizedSetPartitionTree<T> {
    /// A solution, from the root: the sizes of its blocks, and then a shuffle to fill them.
    fn sample(&self, dice: &mut impl Dice) -> Vec<usize> {
        let (n, sizes) = (self.form.pool.len(), self.possible_sizes());
        let plan = || Boltzmann::new(self.possible, sizes, n, Members::Labelled);
        let sizes = if n == 0 || sizes.min == sizes.max {
            vec![sizes.max; n / sizes.max.max(1)]
        } else if let Some(plan) = self.unless_better(&plan) {
            plan.sizes(dice)
        } else {
            self.sizes_by_table(dice)
        };
        deal_into(&sizes, dice)
    }

    /// Goes back through the table, from the last block to the first.
    fn sizes_by_table(&self, dice: &mut impl Dice) -> Vec<usize> {
        let (table, step, n) =
            (self.table(0), usize::from(self.counts_blocks()), self.form.pool.len());
        let (last, mut binomials) = (table.row(0), Binomials::default());
        let mut built =
            dice.weighted(&self.tabled_size(0), last.start.., |built| last.get(built).clone());
        let (mut sizes, mut left) = (Vec::new(), 0);
        while left < n {
            let ways = |size| match table.row(left + size).get(built - step) {
                ways if ways.is_zero() => Count::ZERO,
                ways => binomials.get(left + size - 1, size - 1).product(ways),
            };
            let size = dice.weighted(table.row(left).get(built), self.sizes.iter(), ways);
            sizes.push(size);
            (left, built) = (left + size, built - step);
        }
        sizes
    }
}
