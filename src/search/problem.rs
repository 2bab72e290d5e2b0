//! Backtracking over a caller's own state.

use super::Walk;
use super::backtrack::{Backtrack, Model, append};
use crate::stream::Stream;
use alloc::vec::Vec;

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
pub type Search<P> = Stream<Walk<Backtrack<P, OfProblem>>>;

/// # `Search`
impl<P: Problem> Search<P> {
    /// A search from this state. [`Problem`] has an example.
    pub fn new(problem: P) -> Self {
        Walk::stream(Backtrack::new(problem))
    }

    /// The state where the search stands: right after `next`, at the solution that it gave.
    ///
    /// ```
    #[doc = include_str!("../stairs.md")]
    /// let mut climbs = Search::new(Stairs(3));
    /// climbs.next();
    /// assert_eq!(climbs.problem().0, 0);
    /// ```
    pub fn problem(&self) -> &P {
        &self.0.tree.model
    }
}

#[derive(Clone)]
pub enum OfProblem {}

impl<P: Problem> Model for P {
    type State = P;
    type Choice = P::Choice;
    type Move = P::Choice;
    type Kind = OfProblem;

    #[inline]
    fn state<'a>(&'a self, _last: Option<&'a P::Choice>) -> &'a P {
        self
    }

    #[inline]
    fn choice(choice: &P::Choice) -> &P::Choice {
        choice
    }

    #[inline]
    fn is_solution(&self, _last: Option<&P::Choice>) -> bool {
        Problem::is_solution(self)
    }

    #[inline(always)]
    fn list(&mut self, moves: &mut Vec<P::Choice>, _last: Option<usize>, wanted: bool) -> bool {
        append(moves, self.choices(), wanted)
    }

    #[inline]
    fn make(&mut self, choice: &P::Choice) {
        self.apply(choice);
    }

    #[inline]
    fn take_back(&mut self, choice: &P::Choice) {
        self.undo(choice);
    }
}
