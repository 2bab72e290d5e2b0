//! Dynamic programming: a search that solves each distinct state once.

use super::problem::{Backtrack, Problem, Search};
use super::{Entry, Searchable};
use crate::numbers::cost::{add, is_cheaper};
use crate::{solution::Solution, tree::Tree};
use alloc::vec::Vec;
use core::hash::Hash;
use core::ops::Add;
use hashbrown::{HashMap, hash_map};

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
        self.0.count_with(Memo::new(key), |memo, tree| {
            let own = |problem: &P| Some(u128::from(problem.is_solution()));
            let add = |sum: &mut Option<u128>, (), _, below: &Option<u128>| {
                *sum = sum.zip(*below).and_then(|(a, b)| a.checked_add(b))
            };
            let state = memo.solve(tree, own, |_, _| (), add);
            memo.values[state].flatten().into()
        })
    }

    /// The solution with the least sum of step costs among those that remain, visiting each key once.
    ///
    /// `step_cost` prices a choice before it is applied; a sum starts from `C::default()`. The key
    /// must determine all that lies under a state, costs included. Of equally cheap solutions the
    /// first wins, and a sum that has no order, such as NaN, is skipped.
    ///
    /// ```
    #[doc = include_str!("stairs.md")]
    /// let (strides, climb) = Search::new(Stairs(1001)).minimize_memoized(|stairs| stairs.0, |_, _| 1).unwrap();
    /// assert_eq!((strides, climb.len()), (501, 501));
    /// ```
    ///
    /// # Panics
    /// If a state has the same key as one that leads to it, or a sum of costs overflows.
    pub fn minimize_memoized<K, C>(
        self,
        key: impl FnMut(&P) -> K,
        step_cost: impl FnMut(&P, &P::Choice) -> C,
    ) -> Option<(C, Solution<P::Choice>)>
    where
        K: Hash + Eq,
        C: PartialOrd + Clone + Default + Add<Output = C>,
    {
        let mut state = (Memo::new(key), step_cost, None);
        self.0.drain(
            &mut state,
            |(memo, step_cost, best), tree| {
                let own = |problem: &P| {
                    problem.is_solution().then(|| Route { cost: C::default(), onward: None })
                };
                let state = memo.solve(tree, own, &mut *step_cost, Route::extend);
                if let Some(Some(route)) = &memo.values[state] {
                    let onward = core::iter::successors(route.onward, |&(_, state)| {
                        memo.values[state].as_ref()?.as_ref()?.onward
                    });
                    offer(
                        best,
                        tree,
                        step_cost,
                        route.cost.clone(),
                        onward.map(|(digit, _)| digit),
                    );
                }
                true
            },
            |(_, step_cost, best), tree| offer(best, tree, step_cost, C::default(), [].into_iter()),
        );
        state.2
    }
}

/// The cheapest way from a state to a solution.
struct Route<C> {
    cost: C,
    /// The first choice and the state that it leads to, unless this state is the solution.
    onward: Option<(usize, usize)>,
}

impl<C: PartialOrd + Clone + Default + Add<Output = C>> Route<C> {
    fn extend(best: &mut Option<Self>, step: C, onward: (usize, usize), below: &Option<Self>) {
        let Some(below) = below else { return };
        let cost = add(step, below.cost.clone());
        if is_cheaper(&cost, best.as_ref().map(|best| &best.cost)) {
            *best = Some(Self { cost, onward: Some(onward) });
        }
    }
}

/// Keeps the solution that follows the current path and then `onward`, if it is the cheapest yet.
fn offer<P: Problem, C: PartialOrd + Clone + Default + Add<Output = C>>(
    best: &mut Option<(C, Solution<P::Choice>)>,
    tree: &mut Backtrack<P>,
    step_cost: &mut impl FnMut(&P, &P::Choice) -> C,
    onward_cost: C,
    onward: impl Iterator<Item = usize>,
) {
    let (path, mut cost) = (tree.path().to_vec(), onward_cost);
    while tree.depth() > 0 {
        let digit = tree.pop();
        cost = add(step_cost(&tree.problem, tree.choice(digit)), cost);
    }
    path.iter().for_each(|&digit| tree.push(digit));
    if is_cheaper(&cost, best.as_ref().map(|best| &best.0)) {
        onward.for_each(|digit| tree.push(digit));
        *best = Some((cost, tree.view().into()));
        tree.truncate(path.len());
    }
}

/// A value for each key seen.
struct Memo<F, K, V> {
    key: F,
    states: HashMap<K, usize>,
    /// `None` while the search is under that state.
    values: Vec<Option<V>>,
}

impl<F, K: Hash + Eq, V> Memo<F, K, V> {
    fn new(key: F) -> Self {
        Self { key, states: HashMap::new(), values: Vec::new() }
    }

    /// The number of the problem's state, and whether this is the first sight of it.
    fn state_of<P>(&mut self, problem: &P) -> (usize, bool)
    where
        F: FnMut(&P) -> K,
    {
        match self.states.entry((self.key)(problem)) {
            hash_map::Entry::Occupied(known) => (*known.get(), false),
            hash_map::Entry::Vacant(new) => {
                self.values.push(None);
                (*new.insert(self.values.len() - 1), true)
            }
        }
    }

    /// Gives a value to the current state and all under it, and returns its number. A value starts
    /// as the state's `own`, and `absorb`s each child's: with what `step` read before the choice, and
    /// with the choice's digit and the child's number.
    fn solve<P: Problem, S>(
        &mut self,
        tree: &mut Backtrack<P>,
        own: impl Fn(&P) -> V,
        mut step: impl FnMut(&P, &P::Choice) -> S,
        absorb: impl Fn(&mut V, S, (usize, usize), &V),
    ) -> usize
    where
        F: FnMut(&P) -> K,
    {
        let (mut state, is_new) = self.state_of(&tree.problem);
        if !is_new {
            return state;
        }
        let (mut value, mut digit, mut above) = (own(&tree.problem), 0, Vec::new());
        loop {
            let (child, read) = if tree.child_from(digit).is_some() {
                let (read, mut child) = (step(&tree.problem, tree.choice(digit)), state);
                let entry = tree.enter_if(digit, |problem| {
                    let is_new;
                    (child, is_new) = self.state_of(problem);
                    // As a solution, even a dead end is entered, and so gets its value.
                    if is_new { Entry::Solution } else { Entry::Refused }
                });
                if entry != Entry::Refused {
                    above.push((state, value, read));
                    (state, value, digit) = (child, own(&tree.problem), 0);
                    continue;
                }
                (child, read)
            } else {
                self.values[state] = Some(value);
                let Some(parent) = above.pop() else {
                    return state;
                };
                let (child, read) = (state, parent.2);
                (state, value, digit) = (parent.0, parent.1, tree.pop());
                (child, read)
            };
            let below = self.values[child]
                .as_ref()
                .expect("the keys form a cycle: a state has the key of one that leads to it");
            absorb(&mut value, read, (digit, child), below);
            digit += 1;
        }
    }
}
