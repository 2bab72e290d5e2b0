//! From a solution back to its rank. Where elements are equal, several solutions may look alike.

use super::form::Form;
use super::order::{Digits, Order};
use crate::numbers::Count;
use alloc::vec::Vec;

/// Where a solution stands in its family. The earlier answer is the lesser.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Is(Count),
    /// Its rank, if it has one, has more bits than were allowed.
    TooLarge,
    /// It is no solution.
    Absent,
}

/// The ranks that are asked about: those `from` one on, of up to `max_bits` bits.
#[derive(Clone)]
pub struct Among {
    pub from: Count,
    pub max_bits: u64,
}

/// A form that can recognise its own solutions.
pub trait Recognise<O: Order>: Form<O> {
    /// The lowest rank `among` these of a solution that equals `view`.
    fn rank(&self, order: &O, view: &Self::View, among: &Among) -> Rank;
}

impl Among {
    pub fn all(max_bits: u64) -> Self {
        Self { from: Count::ZERO, max_bits }
    }

    pub fn starting_at(&self, from: Count) -> Self {
        Self { max_bits: self.max_bits.max(from.bits()), from }
    }

    /// The rank of the solution, if `digits` is one, even if it is too early.
    pub fn rank_of(&self, order: &impl Digits, digits: Option<Vec<usize>>) -> Rank {
        digits.map_or(Rank::Absent, |digits| {
            order.rank(&digits, self.max_bits).map_or(Rank::TooLarge, Rank::Is)
        })
    }

    /// The answer, if no other solution looks like the one with this rank.
    pub fn only(&self, rank: Rank) -> Rank {
        if self.is_early(&rank) { Rank::Absent } else { rank }
    }

    /// The answer, if several solutions of `len` digits may look alike. `first_with` ranks the first of
    /// them that starts with some digits, and `suiting` lists those that they can have at a place.
    ///
    /// Each subtree that leaves the path to `from` lies wholly before it or wholly after.
    pub fn lowest<I: Iterator<Item = usize>>(
        &self,
        len: usize,
        first_with: impl Fn(&[usize]) -> Rank,
        suiting: impl Fn(usize) -> I,
        unrank: impl FnOnce(Count) -> Option<Vec<usize>>,
    ) -> Rank {
        let first = first_with(&[]);
        if !self.is_early(&first) {
            return first;
        }
        let Some(path) = unrank(self.from.clone()) else { return Rank::Absent };
        let shared =
            (0..len.min(path.len())).take_while(|&at| suiting(at).any(|digit| digit == path[at]));
        let mut later = (0..len.min(shared.count() + 1)).rev().filter_map(|place| {
            let ranks =
                suiting(place).map(|digit| first_with(&[&path[..place], &[digit]].concat()));
            ranks.map(|rank| self.only(rank)).min()
        });
        later.find(|rank| *rank != Rank::Absent).unwrap_or(Rank::Absent)
    }

    fn is_early(&self, rank: &Rank) -> bool {
        matches!(rank, Rank::Is(rank) if *rank < self.from)
    }
}
