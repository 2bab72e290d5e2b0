//! Exactly uniform sampling: draw a rank, and unrank it.

use super::Counted;
use super::form::Form;
use super::order::Order;
use crate::numbers::Count;
use crate::stream::Stream;
use core::fmt;
use core::iter::FusedIterator;
use hashbrown::HashMap;
use num_bigint::BigRng010;
use rand::Rng;
use rand::distr::{Distribution, Uniform};

/// # Sampling
impl<O: Order, F: Form> Stream<Counted<O, F>> {
    /// A solution drawn uniformly from what remains, or `None` if nothing does. The stream stays where it is.
    ///
    /// ```
    /// # use lazycomb::Derangements;
    /// let santas = Derangements::new(0..50).random(&mut rand::rng()).unwrap();
    /// assert!(santas.iter().enumerate().all(|(giver, &taker)| giver != taker));
    /// ```
    pub fn random<R: Rng + ?Sized>(&self, rng: &mut R) -> Option<F::Item> {
        let span = self.0.span();
        self.0.unrank(below(&span.left(self.0.order()), rng)? + &span.front)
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
    pub fn random_distinct<R: Rng>(&self, rng: R, amount: usize) -> RandomDistinct<O, F, R> {
        let undrawn = self.0.span().left(self.0.order());
        let amount = undrawn.to().map_or(amount, |total| amount.min(total));
        RandomDistinct { family: self.0.clone(), rng, amount, undrawn, moved: HashMap::new() }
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
pub struct RandomDistinct<O: Order, F: Form, R> {
    family: Counted<O, F>,
    rng: R,
    amount: usize,
    /// A Fisher-Yates shuffle of all ranks: this many are left, in place unless `moved` says.
    undrawn: Count,
    moved: HashMap<Count, Count>,
}

impl<O: Order, F: Form, R: Rng> Iterator for RandomDistinct<O, F, R> {
    type Item = F::Item;

    fn next(&mut self) -> Option<F::Item> {
        self.amount = self.amount.checked_sub(1)?;
        let slot = below(&self.undrawn, &mut self.rng)?;
        self.undrawn -= &Count::ONE;
        let last = self.moved.remove(&self.undrawn).unwrap_or_else(|| self.undrawn.clone());
        let rank = if slot == self.undrawn {
            last
        } else {
            self.moved.insert(slot.clone(), last).unwrap_or(slot)
        };
        self.family.unrank(rank + &self.family.span().front)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.amount, Some(self.amount))
    }
}

impl<O: Order, F: Form, R: Rng> ExactSizeIterator for RandomDistinct<O, F, R> {}

impl<O: Order, F: Form, R: Rng> FusedIterator for RandomDistinct<O, F, R> {}

impl<O: Order, F: Form, R> fmt::Debug for RandomDistinct<O, F, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RandomDistinct").field("amount", &self.amount).finish_non_exhaustive()
    }
}
