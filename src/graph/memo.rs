//! The calls that merge the states of a caller's own search.

use super::merge::{Keys, Label, Solver, solve};
use super::{Budget, CountedGraph, GraphError, GraphOrder};
use crate::limits::MAX_GRAPH_BYTES;
use crate::numbers::cost::{Cost, add, is_cheaper};
use crate::search::backtrack::{Backtrack, Model};
use crate::search::paths::{Paths, Successors};
use crate::search::problem::{Problem, Search};
use crate::search::{Entry, Searchable, Walk};
use crate::{solution::Solution, tree::Tree};
use alloc::vec::Vec;
use core::hash::Hash;

/// # Merging the states of a `Search`
impl<P: Problem> Search<P> {
    /// What remains, as a counted family: the same solutions in the same order, with ranks and samples.
    /// It visits each key once, and the key must determine all that lies under a state.
    ///
    /// ```
    #[doc = include_str!("../stairs.md")]
    /// let climbs = Search::new(Stairs(200)).counted(|stairs| stairs.0)?;
    /// assert_eq!(climbs.big_total().to_string(), "453973694165307953197296969697410619233826");
    /// assert_eq!(climbs.last().unwrap(), [2; 100]);
    /// # Ok::<(), lazycomb::GraphError>(())
    /// ```
    ///
    /// # Errors
    /// If a state has the key of one that leads to it, or the graph is over [`MAX_GRAPH_BYTES`].
    pub fn counted<K: Hash + Eq>(
        self,
        key: impl FnMut(&P) -> K,
    ) -> Result<CountedGraph<P::Choice>, GraphError> {
        self.counted_within(MAX_GRAPH_BYTES, key)
    }

    /// As [`counted`](Self::counted), in this many bytes.
    ///
    /// # Errors
    /// If a state has the key of one that leads to it, or the graph is over the limit.
    pub fn counted_within<K: Hash + Eq>(
        self,
        bytes: u64,
        key: impl FnMut(&P) -> K,
    ) -> Result<CountedGraph<P::Choice>, GraphError> {
        counted(self.0, key, bytes)
    }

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

/// # Merging the states of `Paths`
impl<S: Hash + Eq + Clone, C: Clone, N, G> Paths<S, C, N, G>
where
    Successors<S, C, N, G>: Model<State = S, Choice = C>,
{
    /// What remains, as a counted family: the same solutions in the same order, with ranks and samples.
    /// It visits each state once.
    ///
    /// ```
    /// use lazycomb::Paths;
    ///
    /// // Routes across a grid of 20 by 20 blocks.
    /// let moves = |&(x, y): &(u8, u8)| [('E', (x + 1, y)), ('S', (x, y + 1))].into_iter().filter(|m| m.1.0.max(m.1.1) <= 20);
    /// let routes = Paths::new((0, 0), moves, |&at| at == (20, 20)).counted()?;
    /// assert_eq!(routes.total(), Some(137_846_528_820));
    /// # Ok::<(), lazycomb::GraphError>(())
    /// ```
    ///
    /// # Errors
    /// If a state leads back to itself, or the graph is over [`MAX_GRAPH_BYTES`].
    pub fn counted(self) -> Result<CountedGraph<C>, GraphError> {
        self.counted_within(MAX_GRAPH_BYTES)
    }

    /// As [`counted`](Self::counted), in this many bytes.
    ///
    /// # Errors
    /// If a state leads back to itself, or the graph is over the limit.
    pub fn counted_within(self, bytes: u64) -> Result<CountedGraph<C>, GraphError> {
        counted(self.0, S::clone, bytes)
    }
}

/// Keys a caller's state, before its moves are listed.
struct ByState<F>(F);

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

fn counted<M: Model, Kind, K: Hash + Eq>(
    walk: Walk<Backtrack<M, Kind>>,
    key: impl FnMut(&M::State) -> K,
    bytes: u64,
) -> Result<CountedGraph<M::Choice>, GraphError> {
    let mut choices = Vec::new();
    let label = |tree: &Backtrack<M, Kind>, digit| Label::Element(tree.choice(digit).clone());
    Ok(GraphOrder::of_keys(walk, ByState(key), label, &mut choices, bytes)?.stream(choices))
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
