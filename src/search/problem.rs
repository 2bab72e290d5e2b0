//! Backtracking over a caller's own state.

use super::{Entry, Searchable, Walk};
use crate::solution::{Buffer, Solution};
use crate::stream::{Source, Step, Stream, checkpoint::digest};
use crate::tree::Tree;
use alloc::{format, string::String, vec::Vec};
use core::fmt;
use core::iter::FusedIterator;

/// A backtracking problem: a state that choices change, and that can be changed back.
///
/// ```
/// use lazycomb::{Problem, Search};
///
/// /// Climb some stairs, one or two at a time.
/// struct Stairs(u32);
///
/// impl Problem for Stairs {
///     type Choice = u32;
///
///     fn choices(&self) -> impl Iterator<Item = u32> {
///         1..=self.0.min(2)
///     }
///     fn apply(&mut self, stride: &u32) {
///         self.0 -= stride;
///     }
///     fn undo(&mut self, stride: &u32) {
///         self.0 += stride;
///     }
///     fn is_solution(&self) -> bool {
///         self.0 == 0
///     }
/// }
///
/// let climbs: Vec<Vec<u32>> = Search::new(Stairs(3)).map(Vec::from).collect();
/// assert_eq!(climbs, [vec![1, 1, 1], vec![1, 2], vec![2, 1]]);
/// assert_eq!(Search::new(Stairs(100)).count_memoized(|stairs| stairs.0), Some(573147844013817084101));
/// ```
pub trait Problem {
    /// One decision.
    type Choice: Clone;

    /// What may be chosen next, in the order to try it. Leaving a choice out prunes it.
    ///
    /// It is collected once per node, solutions included, so it must be finite. Shards and
    /// checkpoints need the same state to give the same choices in the same order.
    fn choices(&self) -> impl Iterator<Item = Self::Choice>;

    /// Makes a choice.
    fn apply(&mut self, choice: &Self::Choice);

    /// Takes back the latest choice.
    fn undo(&mut self, choice: &Self::Choice);

    /// Whether the state is a solution. The search still goes on under it, if it has choices.
    fn is_solution(&self) -> bool;
}

/// The solutions of a [`Problem`], depth first, each as the choices that lead to it.
///
/// The root and inner nodes may be solutions. The stack is explicit, so any depth works, and the
/// memory is the depth times the branching.
pub type Search<P> = Stream<Walk<Backtrack<P>>>;

impl<P: Problem> Search<P> {
    /// A search from this state. [`Problem`] has an example.
    pub fn new(problem: P) -> Self {
        let choices: Vec<_> = problem.choices().collect();
        Walk::stream(Backtrack {
            problem,
            choices,
            start: 0,
            starts: Vec::new(),
            path: Vec::new(),
            buffer: Buffer::default(),
        })
    }

    /// The state where the search stands: right after `next`, at the solution that it gave.
    ///
    /// ```
    #[doc = include_str!("stairs.md")]
    /// let mut climbs = Search::new(Stairs(3));
    /// climbs.next();
    /// assert_eq!(climbs.problem().0, 0);
    /// ```
    pub fn problem(&self) -> &P {
        &self.0.tree.problem
    }

    /// Yields what `read` takes from the state at each solution, in place of the choices.
    ///
    /// ```
    #[doc = include_str!("stairs.md")]
    /// assert!(Search::new(Stairs(3)).map_state(|stairs| stairs.0).eq([0, 0, 0]));
    /// ```
    pub fn map_state<R, F: FnMut(&P) -> R>(self, read: F) -> MapState<P, F> {
        MapState { search: self, read }
    }
}

/// The path numbers each choice among those of its node.
#[derive(Clone)]
pub struct Backtrack<P: Problem> {
    pub(super) problem: P,
    /// The choices of every node on the path, end to end.
    choices: Vec<P::Choice>,
    /// Where those of the current node start.
    start: usize,
    /// Where those of each node above it start.
    starts: Vec<usize>,
    path: Vec<usize>,
    buffer: Buffer<Solution<P::Choice>>,
}

impl<P: Problem> Backtrack<P> {
    /// One of the current node's choices.
    #[inline]
    pub(super) fn choice(&self, digit: usize) -> &P::Choice {
        &self.choices[self.start + digit]
    }

    /// Applies a choice, and moves to its node unless `judge` refuses the state or it is a dead end.
    #[inline(always)]
    pub(super) fn enter_if(&mut self, digit: usize, judge: impl FnOnce(&P) -> Entry) -> Entry {
        let (index, end) = (self.start + digit, self.choices.len());
        self.problem.apply(&self.choices[index]);
        let entry = judge(&self.problem);
        if entry != Entry::Refused {
            let mut choices = self.problem.choices().peekable();
            if choices.peek().is_some() || entry == Entry::Solution {
                choices.for_each(|choice| self.choices.push(choice));
                self.starts.push(self.start);
                self.path.push(digit);
                self.start = end;
                return entry;
            }
        }
        self.problem.undo(&self.choices[index]);
        Entry::Refused
    }

    #[inline]
    fn solution(&mut self) -> &mut Solution<P::Choice> {
        self.buffer
            .copy(self.path.len(), |depth| &self.choices[self.starts[depth] + self.path[depth]])
    }
}

#[inline]
pub(super) fn entry_of(problem: &impl Problem) -> Entry {
    if problem.is_solution() { Entry::Solution } else { Entry::Inner }
}

impl<P: Problem> Tree for Backtrack<P> {
    #[inline]
    fn path(&self) -> &[usize] {
        &self.path
    }

    fn bound(&self, depth: usize) -> usize {
        let start = |depth| {
            if depth > self.depth() {
                self.choices.len()
            } else {
                *self.starts.get(depth).unwrap_or(&self.start)
            }
        };
        start(depth + 1) - start(depth)
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        (from < self.choices.len() - self.start).then_some(from)
    }

    fn push(&mut self, digit: usize) {
        self.enter_if(digit, |_| Entry::Solution);
    }

    #[inline]
    fn pop(&mut self) -> usize {
        self.choices.truncate(self.start);
        let (start, digit) =
            self.starts.pop().zip(self.path.pop()).expect("the root has no parent");
        self.start = start;
        self.problem.undo(&self.choices[start + digit]);
        self.buffer.invalidate_from(self.path.len());
        digit
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.problem.is_solution()
    }
}

impl<P: Problem> Searchable for Backtrack<P> {
    type Item = Solution<P::Choice>;
    type View = [P::Choice];

    #[inline(always)]
    fn enter(&mut self, digit: usize) -> Entry {
        self.enter_if(digit, entry_of)
    }

    #[inline]
    fn view(&mut self) -> &[P::Choice] {
        self.solution()
    }

    #[inline]
    fn item(&mut self) -> Solution<P::Choice> {
        self.solution().share()
    }

    fn describe(&self) -> String {
        format!("search({} first choices)", self.bound(0))
    }

    fn witness(&self) -> u32 {
        digest((0..=self.depth()).map(|depth| self.bound(depth)))
    }
}

/// The iterator of [`Search::map_state`].
#[must_use = "iterators are lazy"]
pub struct MapState<P: Problem, F> {
    search: Search<P>,
    read: F,
}

impl<P: Problem, R, F: FnMut(&P) -> R> MapState<P, F> {
    /// As [`Stream::next_within`].
    pub fn next_within(&mut self, nodes: u64) -> Step<R> {
        self.search.0.advance(&mut nodes.max(1)).map(|()| (self.read)(self.search.problem()))
    }

    /// As [`Stream::fraction_done`].
    pub fn fraction_done(&self) -> f64 {
        self.search.0.fraction_done()
    }
}

impl<P: Problem, R, F: FnMut(&P) -> R> Iterator for MapState<P, F> {
    type Item = R;

    #[inline]
    fn next(&mut self) -> Option<R> {
        self.search.0.find().then(|| (self.read)(self.search.problem()))
    }
}

impl<P: Problem, R, F: FnMut(&P) -> R> FusedIterator for MapState<P, F> {}

impl<P: Problem + Clone, F: Clone> Clone for MapState<P, F> {
    fn clone(&self) -> Self {
        Self { search: self.search.clone(), read: self.read.clone() }
    }
}

impl<P: Problem, F> fmt::Debug for MapState<P, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MapState").field("search", &self.search).finish_non_exhaustive()
    }
}
