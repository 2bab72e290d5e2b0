//! Branch and bound.

use super::backtrack::{Backtrack, Model};
use super::{Entry, Searchable, Walk, depth_first};
use crate::numbers::cost::{Cheapest, Ranked, is_cheaper};
use crate::solution::Solution;
use crate::stream::checkpoint::{Checkpoint, ResumeError};
use crate::stream::{Step, Stream};
use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;

/// # Optimising a `Search` or `Paths`
impl<P: Model<Kind = K>, K> Stream<Walk<Backtrack<P, K>>> {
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
        F: FnMut(&P::State) -> C,
        B: FnMut(&P::State) -> C,
    {
        Minimize { search: self, cost, bound, bar: None }
    }
}

/// The iterator of [`minimize`](Stream::minimize).
#[must_use = "iterators are lazy"]
pub struct Minimize<P: Model, C, F, B> {
    pub(super) search: Stream<Walk<Backtrack<P>>>,
    pub(super) cost: F,
    pub(super) bound: B,
    /// Only what is cheaper than this is wanted.
    pub(super) bar: Option<C>,
}

impl<P, C, F, B> Minimize<P, C, F, B>
where
    P: Model,
    C: PartialOrd + Clone,
    F: FnMut(&P::State) -> C,
    B: FnMut(&P::State) -> C,
{
    /// Looks only for solutions that cost less than this, as when one that costs it is known.
    pub fn below(mut self, cost: C) -> Self {
        if is_cheaper(&cost, self.bar.as_ref()) {
            self.bar = Some(cost);
        }
        self
    }

    /// The `k` cheapest solutions that remain, the cheapest first and ties in the search's order.
    /// Once it has `k`, it cuts against the dearest of them.
    ///
    /// ```
    /// use lazycomb::Paths;
    ///
    /// // Pay 6 in coins of 4, 3 and 1. The state is what is owed, the last coin, and how many there are.
    /// let coins = |&(owed, last, used): &(u32, u32, u32)| {
    ///     [4, 3, 1].into_iter().filter(move |&c| c <= owed.min(last)).map(move |c| (c, (owed - c, c, used + 1)))
    /// };
    /// let best = Paths::new((6, 4, 0), coins, |s| s.0 == 0).minimize(|s| s.2, |s| s.2).best(2);
    /// assert_eq!(best, [(2, vec![3, 3].into()), (3, vec![4, 1, 1].into())]);
    /// ```
    pub fn best(mut self, k: usize) -> Vec<(C, Solution<P::Choice>)> {
        let mut best = Cheapest::new(k);
        for found in (0u64..).take_while(|_| k > 0) {
            let Some(cost) = Step::without_pause(|| self.find_within(u64::MAX)) else { break };
            best.offer(Ranked { cost, tie: found }, self.search.0.tree.item());
            self.bar = best.bar().map(|bar| bar.cost.clone()).or(self.bar);
        }
        best.into_sorted()
    }

    /// As [`Stream::next_within`].
    #[inline]
    pub fn next_within(&mut self, nodes: u64) -> Step<(C, Solution<P::Choice>)> {
        self.find_within(nodes)
            .map(|cost| (self.bar.insert(cost).clone(), self.search.0.tree.item()))
    }

    /// As [`Stream::fraction_done`].
    pub fn fraction_done(&self) -> f64 {
        self.search.fraction_done()
    }

    /// The [`checkpoint`](Stream::checkpoint) of the search. Store the last item beside it.
    pub fn checkpoint(&self) -> Checkpoint {
        self.search.checkpoint()
    }

    /// As [`Stream::resume`]. Go on [`below`](Self::below) the cost of the last item that you had.
    ///
    /// # Errors
    /// If the checkpoint is damaged, or from another search or shard.
    pub fn resume(self, checkpoint: &Checkpoint) -> Result<Self, ResumeError> {
        Ok(Self { search: self.search.resume(checkpoint)?, ..self })
    }

    /// Moves to the next solution that is cheaper than the bar.
    #[inline]
    fn find_within(&mut self, nodes: u64) -> Step<C> {
        let mut fuel = nodes.max(1);
        loop {
            let (bound, bar) = (&mut self.bound, &self.bar);
            let mut judge = |state: &P::State, _: &[usize], is_solution| match bar {
                Some(bar) if bound(state) >= *bar => Entry::Refused,
                _ => Entry::new(is_solution),
            };
            let mut enter = |tree: &mut Backtrack<P>, digit| tree.enter_if(digit, &mut judge);
            let run = |tree: &mut _, next: &mut _, floor, fuel: &mut _| {
                depth_first(tree, next, floor, fuel, &mut enter)
            };
            let step = self.search.0.advance_with(&mut fuel, run);
            match step.map(|()| (self.cost)(self.search.0.tree.state())) {
                Step::Found(cost) if !is_cheaper(&cost, self.bar.as_ref()) => {}
                step => return step,
            }
        }
    }
}

impl<P, C, F, B> Iterator for Minimize<P, C, F, B>
where
    P: Model,
    C: PartialOrd + Clone,
    F: FnMut(&P::State) -> C,
    B: FnMut(&P::State) -> C,
{
    type Item = (C, Solution<P::Choice>);

    fn next(&mut self) -> Option<Self::Item> {
        Step::without_pause(|| self.next_within(u64::MAX))
    }
}

impl<P: Model, C, F, B> FusedIterator for Minimize<P, C, F, B> where Self: Iterator {}

impl<P: Model<Move: Clone> + Clone, C: Clone, F: Clone, B: Clone> Clone for Minimize<P, C, F, B> {
    fn clone(&self) -> Self {
        let Self { search, cost, bound, bar } = self;
        Self { search: search.clone(), cost: cost.clone(), bound: bound.clone(), bar: bar.clone() }
    }
}

impl<P: Model, C: fmt::Debug, F, B> fmt::Debug for Minimize<P, C, F, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Minimize")
            .field("search", &self.search)
            .field("below", &self.bar)
            .finish_non_exhaustive()
    }
}
