//! The calls that draw from a counted family.

use super::CountedSource;
use super::form::Form;
use super::form::Pick;
use crate::numbers::{Count, dice::Dice};
use crate::stream::Stream;
use alloc::{boxed::Box, vec::Vec};
use core::fmt;
use core::iter::FusedIterator;
use hashbrown::{HashMap, HashSet};
use rand::Rng;

/// # Sampling
impl<S: CountedSource> Stream<S> {
    /// A solution drawn exactly uniformly from what remains, or `None` if nothing does. The stream stays
    /// where it is. A seeded generator gives the same on every target.
    ///
    /// ```
    /// # use lazycomb::Derangements;
    /// let santas = Derangements::new(0..50).random(&mut rand::rng()).unwrap();
    /// assert!(santas.iter().enumerate().all(|(giver, &taker)| giver != taker));
    /// ```
    ///
    /// # Panics
    /// Most families are drawn from directly, at any size, as long as nearly all of them remains.
    /// Otherwise this draws a rank, and panics if that or its table is over the [limits](crate::limits).
    #[inline]
    pub fn random<R: Rng + ?Sized>(&self, rng: &mut R) -> Option<S::Item> {
        let (driver, dice) = (self.0.driver(), &mut Rolled(rng));
        let item = driver.span.is_whole().then(|| driver.form.sample_item(&driver.order, dice));
        item.flatten().or_else(|| Some(driver.item_of(driver.pick(dice)?)))
    }

    /// Up to `amount` solutions of different ranks, drawn as by [`random`](Self::random).
    ///
    /// The iterator draws lazily, may outlive the stream, and remembers each draw in a compact form.
    ///
    /// ```
    /// # use lazycomb::Combinations;
    /// let mut rng = rand::rng();
    /// assert_eq!(Combinations::new(1..=49, 6).random_distinct(&mut rng, 10).count(), 10);
    /// assert_eq!(Combinations::new(1..=3, 2).random_distinct(&mut rng, 10).count(), 3);
    /// ```
    pub fn random_distinct<R: Rng>(&self, rng: R, amount: usize) -> RandomDistinct<S, R> {
        let driver = self.0.driver();
        let left = driver.span().left_at_most(&driver.order, Count::power_of_two(64));
        RandomDistinct::new(self.clone(), rng, amount, left.to())
    }
}

/// A generator as dice.
#[derive(Clone)]
pub struct Rolled<R>(pub R);

impl<R: Rng> Dice for Rolled<R> {
    #[inline]
    fn word(&mut self) -> u64 {
        self.0.next_u64()
    }
}

/// The iterator of [`Stream::random_distinct`].
#[must_use = "iterators are lazy"]
#[derive(Clone)]
pub struct RandomDistinct<S, R> {
    pub(crate) family: Stream<S>,
    pub(crate) dice: Rolled<R>,
    pub(crate) drawn: Drawn,
    pub(crate) amount: usize,
}

/// What keeps a solution from being drawn twice.
#[derive(Clone)]
pub(crate) enum Drawn {
    Few(Deck),
    /// Of so many that a repeat is rare, and is simply drawn again.
    Vast(Seen),
}

/// A Fisher-Yates shuffle of the numbers below `undrawn`, each in its place unless `moved` says.
#[derive(Clone)]
pub(crate) struct Deck {
    undrawn: u64,
    moved: HashMap<u64, u64>,
}

#[derive(Clone, Default)]
pub(crate) struct Seen(HashSet<Box<[u8]>>);

impl Deck {
    pub(crate) fn deal(&mut self, dice: &mut impl Dice) -> Count {
        let slot = dice.count_below(&self.undrawn.into()).to().expect("it is below a `u64`");
        self.undrawn -= 1;
        let last = self.moved.remove(&self.undrawn).unwrap_or(self.undrawn);
        let dealt = if slot == self.undrawn { Some(last) } else { self.moved.insert(slot, last) };
        dealt.unwrap_or(slot).into()
    }
}

impl Seen {
    /// Whether the pick is new.
    pub(crate) fn insert(&mut self, pick: &Pick) -> bool {
        let mut bytes = Vec::new();
        pack(pick, &mut bytes);
        self.0.insert(bytes.into())
    }
}

/// Writes a pick in seven bits to a byte. Products nest only as deep as their type does.
fn pack(pick: &Pick, bytes: &mut Vec<u8>) {
    let mut write = |mut number: usize| {
        while number >= 0x80 {
            bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        bytes.push(number as u8);
    };
    match pick {
        Pick::Rank(rank) => {
            let rank = rank.clone().into_big().to_bytes_le();
            write(rank.len());
            bytes.extend(rank);
        }
        Pick::Digits(digits) => [digits.len()].iter().chain(digits).copied().for_each(write),
        Pick::Factors(picks) => picks.iter().for_each(|pick| pack(pick, bytes)),
    }
}

impl<S, R> RandomDistinct<S, R> {
    /// Draws from a `family` that has this many solutions `left`, if that fits.
    pub(crate) fn new(family: Stream<S>, rng: R, amount: usize, left: Option<u64>) -> Self {
        let amount = left.map_or(amount, |left| left.min(amount as u64) as usize);
        let drawn = match left {
            Some(undrawn) => Drawn::Few(Deck { undrawn, moved: HashMap::new() }),
            None => Drawn::Vast(Seen::default()),
        };
        Self { family, dice: Rolled(rng), drawn, amount }
    }
}

impl<S: CountedSource, R: Rng> Iterator for RandomDistinct<S, R> {
    type Item = S::Item;

    fn next(&mut self) -> Option<S::Item> {
        self.amount = self.amount.checked_sub(1)?;
        let (driver, dice) = (self.family.0.driver(), &mut self.dice);
        let pick = match &mut self.drawn {
            Drawn::Few(deck) => Pick::Rank(deck.deal(dice) + &driver.span().front),
            Drawn::Vast(seen) => {
                core::iter::from_fn(|| driver.pick(dice)).find(|pick| seen.insert(pick))?
            }
        };
        Some(driver.item_of(pick))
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
