//! Costs: any type that adds and compares, as integers, floats and durations do.

use alloc::{collections::BTreeMap, vec::Vec};
use core::cmp::Ordering;
use core::ops::Add;

/// A type whose values can be summed, from its default, and compared: integers, floats, durations.
pub trait Cost: PartialOrd + Clone + Default + Add<Output = Self> {}

impl<C: PartialOrd + Clone + Default + Add<Output = C>> Cost for C {}

/// The sum of two costs. Panics if it has wrapped, as integers do in a release build.
#[inline]
pub fn add<C: Cost>(cost: C, onto: C) -> C {
    let (zero, sum) = (C::default(), cost.clone() + onto.clone());
    let has_wrapped = cost > zero && sum < onto || cost < zero && sum > onto;
    assert!(!has_wrapped, "a sum of costs overflows its type");
    sum
}

/// Whether `cost` beats the `best` so far. One that has no order never does.
#[inline]
pub fn is_cheaper<C: PartialOrd>(cost: &C, best: Option<&C>) -> bool {
    best.map_or_else(|| cost.partial_cmp(cost).is_some(), |best| cost < best)
}

/// A cost that has an order, and what settles a tie.
#[derive(Clone, PartialEq)]
pub struct Ranked<C, T> {
    pub cost: C,
    pub tie: T,
}

impl<C: PartialOrd, T: Ord> Eq for Ranked<C, T> {}

impl<C: PartialOrd, T: Ord> PartialOrd for Ranked<C, T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: PartialOrd, T: Ord> Ord for Ranked<C, T> {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_cost = self.cost.partial_cmp(&other.cost).unwrap_or(Ordering::Equal);
        by_cost.then_with(|| self.tie.cmp(&other.tie))
    }
}

/// The `k` cheapest of the items that are offered.
pub struct Cheapest<C, T, Item> {
    k: usize,
    items: BTreeMap<Ranked<C, T>, Item>,
}

impl<C: PartialOrd, T: Ord, Item> Cheapest<C, T, Item> {
    pub fn new(k: usize) -> Self {
        Self { k, items: BTreeMap::new() }
    }

    pub fn offer(&mut self, rank: Ranked<C, T>, item: Item) {
        self.items.insert(rank, item);
        if self.items.len() > self.k {
            self.items.pop_last();
        }
    }

    /// What an item must beat, once there are `k`.
    pub fn bar(&self) -> Option<&Ranked<C, T>> {
        self.items.keys().next_back().filter(|_| self.items.len() == self.k)
    }

    pub fn into_sorted(self) -> Vec<(C, Item)> {
        self.items.into_iter().map(|(rank, item)| (rank.cost, item)).collect()
    }
}

#[cfg(test)]
#[test]
#[should_panic = "a sum of costs overflows"]
fn a_sum_that_wraps_in_silence_is_caught() {
    use core::num::Wrapping;

    assert_eq!(add(Wrapping(-100i8), Wrapping(-28)), Wrapping(-128));
    add(Wrapping(-100i8), Wrapping(-29));
}
