//! Drawing from what remains of the search.

use super::{SizedSetPartitionTree, SizedSetPartitions};
use crate::counted::form::Pick;
use crate::counted::pen_form::PenForm;
use crate::counted::sample::{Drawn, RandomDistinct, Rolled};
use crate::families::SetPartition;
use crate::families::prelude::*;
use crate::families::set_partitions::sample::deal_into;
use crate::numbers::boltzmann::{Boltzmann, Members};
use crate::numbers::formulas::exactly;
use crate::numbers::table::check_work;
use crate::search::Walk;
use crate::stream::Source;
use core::iter;
use core::iter::FusedIterator;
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

        if self.tree.possible.is_empty() {
            return None;
        }
        let drawn = self.tree.samples(dice).take(TRIES).find(|path| self.holds(path));
        drawn.or_else(|| {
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
    /// Solutions of the whole family, which has some: the sizes of the blocks, and a shuffle to fill them.
    fn samples(&self, dice: &mut impl Dice) -> impl Iterator<Item = Vec<usize>> {
        let (n, sizes) = (self.n(), self.possible_sizes());
        let plan = (sizes.min < sizes.max)
            .then(|| Boltzmann::new(self.possible, sizes, n, Members::Labelled));
        check_work(plan.as_ref().map_or(0, Boltzmann::work), self.argument());
        iter::repeat_with(move || {
            let sizes = plan
                .as_ref()
                .map_or_else(|| vec![sizes.max; n / sizes.max.max(1)], |plan| plan.sizes(dice));
            deal_into(&sizes, dice)
        })
    }
}
