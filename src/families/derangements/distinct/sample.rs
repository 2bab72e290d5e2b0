//! Draws a derangement of a multiset, without counting them.

use super::DistinctDerangementOrder;
use super::classes::Class;
use super::volunteers::Volunteers;
use crate::families::prelude::*;
use crate::numbers::table::{check_memory, check_work};
use core::iter::repeat_with;

/// A shuffle that breaks more bans than this on average succeeds too seldom.
const MOST_CLASHES: u64 = 6;

impl DistinctDerangementOrder {
    /// There must be a solution.
    pub(super) fn draw(&self, dice: &mut impl Dice) -> Vec<usize> {
        let (n, copies) = (self.homes.len(), &self.stock.copies);
        let squares: u64 = copies.iter().map(|&copies| (copies as u64).pow(2)).sum();
        match copies.iter().position(|&copies| 2 * copies == n) {
            Some(half) => self.exchange_with(half, dice),
            None if squares <= MOST_CLASHES * n as u64 => self.shuffle_until_deranged(dice),
            None => self.call_volunteers(dice),
        }
    }

    /// A `kind` that has half the elements takes all the other places, and leaves its own free.
    fn exchange_with(&self, kind: usize, dice: &mut impl Dice) -> Vec<usize> {
        let mut copies = self.stock.copies.clone();
        copies[kind] = 0;
        let mut others = dice.anagram(&copies);
        self.homes
            .iter()
            .filter_map(|&home| if home == kind { others.pop() } else { Some(kind) })
            .collect()
    }

    fn shuffle_until_deranged(&self, dice: &mut impl Dice) -> Vec<usize> {
        let (n, mut row) = (self.homes.len(), self.homes.clone());
        while !(0..n).all(|place| {
            row.swap(place, place + dice.below(n - place));
            row[place] != self.homes[place]
        }) {}
        row
    }

    fn call_volunteers(&self, dice: &mut impl Dice) -> Vec<usize> {
        let (n, classes) = (self.homes.len() as u64, Class::all(&self.stock.copies));
        let most = classes.last().map_or(0, |commonest| commonest.copies as u64);
        check_work(n * attempts(n, most) * (1024 + 64 * classes.len() as u64), self.argument());
        check_memory(192 * n, self.argument());
        let volunteers = Volunteers::new(classes);
        let pairs = repeat_with(|| volunteers.attempt(dice)).flatten().next().unwrap_or_default();
        let mut taken = vec![Vec::new(); self.stock.kinds()];
        pairs.into_iter().for_each(|[home, kind]| taken[home].push(kind));
        self.homes.iter().filter_map(|&home| taken[home].pop()).collect()
    }
}

/// About how many attempts volunteers take, if the commonest of `n` elements has `most` copies. When those are
/// nearly half, only a few of the others take each other's places, and their number must come out right by chance.
fn attempts(n: u64, most: u64) -> u64 {
    let free = n - 2 * most;
    most.isqrt().isqrt().max(if free < n / 10 { free.isqrt() } else { 1 })
}

#[cfg(test)]
#[test]
fn volunteers_are_uniform() {
    use crate::{Derangements, numbers::dice::tests::assert_uniform};

    let pools: [&[usize]; 5] = [
        &[0, 1, 2, 3],
        &[0, 1, 2, 0, 1, 2, 2, 1, 0],
        &[0, 1, 1, 2, 2, 2, 3],
        &[0, 0, 0, 0, 1, 1, 1, 1, 2],
        &[3, 3, 0, 1, 2, 2],
    ];
    for pool in pools {
        let family = Derangements::distinct(pool.iter().copied());
        let order = family.0.order.0.clone();
        assert_uniform(family, |dice| order.call_volunteers(dice));
    }
}
