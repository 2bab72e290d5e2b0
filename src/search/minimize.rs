//! Branch and bound.

use super::problem::{Backtrack, Problem, Search, entry_of};
use super::{Entry, Searchable, depth_first};
use crate::numbers::cost::is_cheaper;
use crate::solution::Solution;
use crate::stream::{Source, Step};
use core::fmt;
use core::iter::FusedIterator;

impl<P: Problem> Search<P> {
    /// Branch and bound: yields ever cheaper solutions, with their costs. The last is optimal.
    ///
    /// `cost` prices a solution. `bound` gives, at any node, a lower bound on the whole cost of
    /// every solution at or under it; the node is cut when that reaches the best so far. A cost that
    /// has no order, such as NaN, is skipped, and such a bound cuts nothing.
    ///
    /// ```
    /// use lazycomb::{Problem, Search};
    ///
    /// /// Pay an amount in coins of 1, 3 and 4.
    /// struct Pay { owed: u32, coins: u32 }
    /// # impl Problem for Pay {
    /// #     type Choice = u32;
    /// #     fn choices(&self) -> impl Iterator<Item = u32> { [4, 3, 1].into_iter().filter(|&c| c <= self.owed) }
    /// #     fn apply(&mut self, coin: &u32) { self.owed -= coin; self.coins += 1 }
    /// #     fn undo(&mut self, coin: &u32) { self.owed += coin; self.coins -= 1 }
    /// #     fn is_solution(&self) -> bool { self.owed == 0 }
    /// # }
    ///
    /// let search = Search::new(Pay { owed: 6, coins: 0 });
    /// let (coins, best) = search.minimize(|p| p.coins, |p| p.coins + p.owed.div_ceil(4)).last().unwrap();
    /// assert_eq!((coins, best.into_vec()), (2, vec![3, 3]));
    /// ```
    pub fn minimize<C, F, B>(self, cost: F, bound: B) -> Minimize<P, C, F, B>
    where
        C: PartialOrd + Clone,
        F: FnMut(&P) -> C,
        B: FnMut(&P) -> C,
    {
        Minimize { search: self, cost, bound, best: None }
    }
}

/// The iterator of [`Search::minimize`].
#[must_use = "iterators are lazy"]
pub struct Minimize<P: Problem, C, F, B> {
    search: Search<P>,
    cost: F,
    bound: B,
    best: Option<C>,
}

impl<P: Problem, C: PartialOrd + Clone, F: FnMut(&P) -> C, B: FnMut(&P) -> C> Minimize<P, C, F, B> {
    /// Looks only for solutions that cost less than this, as when one that costs it is known.
    pub fn below(mut self, cost: C) -> Self {
        self.improve(cost);
        self
    }

    /// As [`Stream::next_within`](crate::Stream::next_within).
    #[inline]
    pub fn next_within(&mut self, nodes: u64) -> Step<(C, Solution<P::Choice>)> {
        let mut fuel = nodes.max(1);
        loop {
            let (bound, best) = (&mut self.bound, &self.best);
            let mut judge = |problem: &P| match best {
                Some(best) if bound(problem) >= *best => Entry::Refused,
                _ => entry_of(problem),
            };
            let mut enter = |tree: &mut Backtrack<P>, digit| tree.enter_if(digit, &mut judge);
            let run = |tree: &mut _, next: &mut _, floor, fuel: &mut _| {
                depth_first(tree, next, floor, fuel, &mut enter)
            };
            match self.search.0.advance_with(&mut fuel, run) {
                Step::Found(()) => {
                    let cost = (self.cost)(self.search.problem());
                    if self.improve(cost.clone()) {
                        return Step::Found((cost, self.search.0.tree.item()));
                    }
                }
                Step::Paused => return Step::Paused,
                Step::Done => return Step::Done,
            }
        }
    }

    /// As [`Stream::fraction_done`](crate::Stream::fraction_done).
    pub fn fraction_done(&self) -> f64 {
        self.search.0.fraction_done()
    }

    fn improve(&mut self, cost: C) -> bool {
        let improves = is_cheaper(&cost, self.best.as_ref());
        if improves {
            self.best = Some(cost);
        }
        improves
    }
}

impl<P: Problem, C: PartialOrd + Clone, F: FnMut(&P) -> C, B: FnMut(&P) -> C> Iterator
    for Minimize<P, C, F, B>
{
    type Item = (C, Solution<P::Choice>);

    fn next(&mut self) -> Option<Self::Item> {
        Step::without_pause(|| self.next_within(u64::MAX))
    }
}

impl<P: Problem, C: PartialOrd + Clone, F: FnMut(&P) -> C, B: FnMut(&P) -> C> FusedIterator
    for Minimize<P, C, F, B>
{
}

impl<P: Problem + Clone, C: Clone, F: Clone, B: Clone> Clone for Minimize<P, C, F, B> {
    fn clone(&self) -> Self {
        Self {
            search: self.search.clone(),
            cost: self.cost.clone(),
            bound: self.bound.clone(),
            best: self.best.clone(),
        }
    }
}

impl<P: Problem, C: fmt::Debug, F, B> fmt::Debug for Minimize<P, C, F, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Minimize")
            .field("search", &self.search)
            .field("best", &self.best)
            .finish_non_exhaustive()
    }
}
