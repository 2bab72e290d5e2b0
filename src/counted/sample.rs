//! Exactly uniform sampling: draw a rank, and unrank it.

use super::CountedSource;
use crate::numbers::Count;
use crate::stream::Stream;
use core::fmt;
use core::iter::FusedIterator;
use hashbrown::HashMap;
use num_bigint::BigRng010;
use rand::Rng;
use rand::distr::{Distribution, Uniform};

/// # Sampling
impl<S: CountedSource> Stream<S> {
    /// A solution drawn uniformly from what remains, or `None` if nothing does. The stream stays where it is.
    ///
    /// ```
    /// # use lazycomb::Derangements;
    /// let santas = Derangements::new(0..50).random(&mut rand::rng()).unwrap();
    /// assert!(santas.iter().enumerate().all(|(giver, &taker)| giver != taker));
    /// ```
    pub fn random<R: Rng + ?Sized>(&self, rng: &mut R) -> Option<S::Item> {
        let span = self.0.driver().span();
        self.item_at(below(&span.left(&self.0.driver().order), rng)? + &span.front)
    }

    /// Up to `amount` solutions of different ranks, drawn uniformly from what remains.
    ///
    /// The iterator draws lazily, may outlive the stream, and remembers one rank per draw.
    ///
    /// ```
    /// # use lazycomb::Combinations;
    /// let mut rng = rand::rng();
    /// assert_eq!(Combinations::new(1..=49, 6).random_distinct(&mut rng, 10).count(), 10);
    /// assert_eq!(Combinations::new(1..=3, 2).random_distinct(&mut rng, 10).count(), 3);
    /// ```
    pub fn random_distinct<R: Rng>(&self, rng: R, amount: usize) -> RandomDistinct<S, R> {
        let undrawn = self.0.driver().span().left(&self.0.driver().order);
        let amount = undrawn.to().map_or(amount, |total| amount.min(total));
        RandomDistinct { family: self.clone(), rng, amount, undrawn, moved: HashMap::new() }
    }
}

fn below<R: Rng + ?Sized>(bound: &Count, rng: &mut R) -> Option<Count> {
    Some(match bound {
        // Unlike `random_range`, a `Uniform` has no bias.
        Count::Small(bound) => Count::Small(Uniform::new(0, bound).ok()?.sample(rng)),
        Count::Big(bound) => rng.random_biguint_below(bound).into(),
    })
}

/// The iterator of [`Stream::random_distinct`].
#[must_use = "iterators are lazy"]
#[derive(Clone)]
pub struct RandomDistinct<S, R> {
    family: Stream<S>,
    rng: R,
    amount: usize,
    /// A Fisher-Yates shuffle of all ranks: this many are left, in place unless `moved` says.
    undrawn: Count,
    moved: HashMap<Count, Count>,
}

impl<S: CountedSource, R: Rng> Iterator for RandomDistinct<S, R> {
    type Item = S::Item;

    fn next(&mut self) -> Option<S::Item> {
        self.amount = self.amount.checked_sub(1)?;
        let slot = below(&self.undrawn, &mut self.rng)?;
        self.undrawn -= &Count::ONE;
        let last = self.moved.remove(&self.undrawn).unwrap_or_else(|| self.undrawn.clone());
        let rank = if slot == self.undrawn {
            last
        } else {
            self.moved.insert(slot.clone(), last).unwrap_or(slot)
        };
        self.family.item_at(rank + &self.family.0.driver().span().front)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.amount, Some(self.amount))
    }
}

impl<S: CountedSource, R: Rng> ExactSizeIterator for RandomDistinct<S, R> {}

impl<S: CountedSource, R: Rng> FusedIterator for RandomDistinct<S, R> {}

impl<S, R> fmt::Debug for RandomDistinct<S, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RandomDistinct").field("amount", &self.amount).finish_non_exhaustive()
    }
}
