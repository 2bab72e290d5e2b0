//! The count and the cheapest solution of a caller's own search, with each state solved once.

use super::backtrack::{Backtrack, Model};
use super::budget::Budget;
use super::merge::{Keys, Solver, solve};
use super::problem::{Problem, Search};
use super::{Entry, Searchable, Walk};
use crate::numbers::cost::{Cost, add, is_cheaper};
use crate::{solution::Solution, tree::Tree};
use alloc::vec::Vec;
use core::hash::Hash;

/// # Memoizing a `Search`
impl<P: Problem> Search<P> {
    /// The number of solutions that remain, or `None` if that does not fit, visiting each key once.
    ///
    /// The key must determine all that lies under a state. To count the ways to make change, the
    /// amount is not enough: the key also needs the coins that may still be used.
    ///
    /// ```
    /// use lazycomb::{Problem, Search};
    ///
    /// /// Coins go in falling order, so each handful is made once.
    /// struct Change { owed: u32, used: Vec<u32> }
    ///
    /// impl Change {
    ///     fn largest(&self) -> u32 {
    ///         self.used.last().copied().unwrap_or(u32::MAX)
    ///     }
    /// }
    ///
    /// impl Problem for Change {
    ///     type Choice = u32;
    ///
    ///     fn choices(&self) -> impl Iterator<Item = u32> {
    ///         [50, 25, 10, 5, 1].into_iter().filter(|&coin| coin <= self.owed.min(self.largest()))
    ///     }
    /// #   fn apply(&mut self, &coin: &u32) { self.owed -= coin; self.used.push(coin) }
    /// #   fn undo(&mut self, coin: &u32) { self.owed += coin; self.used.pop(); }
    /// #   fn is_solution(&self) -> bool { self.owed == 0 }
    ///     // ...
    /// }
    ///
    /// let dollar = Search::new(Change { owed: 100, used: vec![] });
    /// assert_eq!(dollar.count_memoized(|change| (change.owed, change.largest())), Some(292));
    /// ```
    ///
    /// # Panics
    /// If a state has the same key as one that leads to it.
    pub fn count_memoized<K: Hash + Eq>(self, key: impl FnMut(&P) -> K) -> Option<u128> {
        memoize(self.0, key, &mut Counter).1.unwrap_or(Some(0))
    }

    /// The solution with the least sum of step costs among those that remain, visiting each key once.
    ///
    /// `step_cost` prices a choice before it is applied; a sum starts from `C::default()`. The key
    /// must determine all that lies under a state, costs included. Of equally cheap solutions the
    /// first wins, and a sum that has no order, such as NaN, is skipped.
    ///
    /// ```
    #[doc = include_str!("../stairs.md")]
    /// let (strides, climb) = Search::new(Stairs(1001)).minimize_memoized(|stairs| stairs.0, |_, _| 1).unwrap();
    /// assert_eq!((strides, climb.len()), (501, 501));
    /// ```
    ///
    /// # Panics
    /// If a state has the same key as one that leads to it, or a sum of costs overflows.
    pub fn minimize_memoized<K: Hash + Eq, C: Cost>(
        self,
        key: impl FnMut(&P) -> K,
        step_cost: impl FnMut(&P, &P::Choice) -> C,
    ) -> Option<(C, Solution<P::Choice>)> {
        let mut router = Router { step_cost, legs: Vec::new() };
        let (mut tree, route) = memoize(self.0, key, &mut router);
        let (cost, mut leg) = route??;
        while let Some((digit, next)) = leg.map(|leg| router.legs[leg]) {
            tree.push(digit);
            leg = next;
        }
        Some((cost, tree.item()))
    }
}

/// Keys a caller's state, before its moves are listed.
pub(crate) struct ByState<F>(pub(crate) F);

impl<M: Model, Kind, K: Hash + Eq, F: FnMut(&M::State) -> K> Keys<Backtrack<M, Kind>>
    for ByState<F>
{
    type Key = K;

    #[inline(always)]
    fn enter(
        &mut self,
        tree: &mut Backtrack<M, Kind>,
        digit: usize,
        is_wanted: impl FnOnce(K) -> bool,
    ) -> Entry {
        tree.enter_if(digit, |state, _, is_solution| {
            if is_wanted(self.0(state)) { Entry::new(is_solution) } else { Entry::Refused }
        })
    }
}

/// The tree at its root, and the value of what remained of it, with no limit on memory.
#[track_caller]
fn memoize<P: Problem, K: Hash + Eq, S: Solver<Backtrack<P>>>(
    walk: Walk<Backtrack<P>>,
    key: impl FnMut(&P) -> K,
    solver: &mut S,
) -> (Backtrack<P>, Option<S::Value>) {
    let (mut tree, rest) = walk.into_rest();
    match solve(&mut tree, &rest, ByState(key), solver, &mut Budget { used: 0, limit: u64::MAX }) {
        Ok(value) => (tree, value),
        Err(error) => panic!("{error}"),
    }
}

/// Counts solutions, while they fit.
pub(crate) struct Counter;

impl<T> Solver<T> for Counter {
    type Partial = Option<u128>;
    type Step = ();
    type Value = Option<u128>;

    fn open(&mut self, is_solution: bool) -> Option<u128> {
        Some(is_solution.into())
    }

    fn step(&mut self, _tree: &T, _digit: usize) {}

    fn absorb(&mut self, sum: &mut Option<u128>, (): (), child: &Option<u128>) {
        *sum = sum.zip(*child).and_then(|(sum, child)| sum.checked_add(child));
    }

    fn close(&mut self, sum: Option<u128>) -> Option<u128> {
        sum
    }
}

/// Finds the cheapest way from each state to a solution.
struct Router<F> {
    step_cost: F,
    /// The first choice of a state's cheapest way, and the leg after it.
    legs: Vec<(usize, Option<usize>)>,
}

impl<P: Problem, C: Cost, F: FnMut(&P, &P::Choice) -> C> Solver<Backtrack<P>> for Router<F> {
    /// The least cost so far, with its leg unless the state is itself that solution.
    type Partial = Option<(C, Option<(usize, Option<usize>)>)>;
    type Step = (C, usize);
    type Value = Option<(C, Option<usize>)>;

    fn open(&mut self, is_solution: bool) -> Self::Partial {
        is_solution.then(|| (C::default(), None))
    }

    fn step(&mut self, tree: &Backtrack<P>, digit: usize) -> (C, usize) {
        ((self.step_cost)(tree.state(), tree.choice(digit)), digit)
    }

    fn absorb(&mut self, best: &mut Self::Partial, (step, digit): (C, usize), child: &Self::Value) {
        let Some((onward, leg)) = child else { return };
        let cost = add(step, onward.clone());
        if is_cheaper(&cost, best.as_ref().map(|best| &best.0)) {
            *best = Some((cost, Some((digit, *leg))));
        }
    }

    fn close(&mut self, best: Self::Partial) -> Self::Value {
        let (cost, leg) = best?;
        self.legs.extend(leg);
        Some((cost, leg.map(|_| self.legs.len() - 1)))
    }
}
