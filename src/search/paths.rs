//! Backtracking over states that are values, and so need no `undo`.

use super::Walk;
use super::backtrack::{Backtrack, Model, append};
use crate::stream::Stream;
use alloc::vec::Vec;
use core::marker::PhantomData;

/// The paths from a start to each state that is a solution, depth first, each as its choices.
///
/// The start and inner states may be solutions. The stack is explicit, so any depth works.
/// [`counted`](Self::counted) merges the paths that meet in a state.
pub type Paths<S, C, N, G> = Stream<Walk<Backtrack<Successors<S, C, N, G>, OfPaths>>>;

/// # `Paths`
impl<S, C, I, N, G> Paths<S, C, N, G>
where
    C: Clone,
    I: IntoIterator<Item = (C, S)>,
    N: FnMut(&S) -> I,
    G: Fn(&S) -> bool,
{
    /// The paths from `start`. `successors` gives each `(choice, state)` that can follow a state, in the
    /// order to try them. It is collected once per node, solutions included, so it must be finite.
    ///
    /// ```
    /// use lazycomb::Paths;
    ///
    /// let strides = |&left: &u32| (1..=left.min(2)).map(move |stride| (stride, left - stride));
    /// let climbs: Vec<Vec<u32>> = Paths::new(3, strides, |&left| left == 0).map(Vec::from).collect();
    /// assert_eq!(climbs, [vec![1, 1, 1], vec![1, 2], vec![2, 1]]);
    /// ```
    pub fn new(start: S, successors: N, is_solution: G) -> Self {
        Walk::stream(Backtrack::new(Successors {
            start,
            successors,
            is_solution,
            choice: PhantomData,
        }))
    }
}

#[derive(Clone)]
pub enum OfPaths {}

#[derive(Clone)]
pub struct Successors<S, C, N, G> {
    start: S,
    successors: N,
    is_solution: G,
    choice: PhantomData<fn() -> C>,
}

impl<S, C, I, N, G> Model for Successors<S, C, N, G>
where
    C: Clone,
    I: IntoIterator<Item = (C, S)>,
    N: FnMut(&S) -> I,
    G: Fn(&S) -> bool,
{
    type State = S;
    type Choice = C;
    type Move = (C, S);
    type Kind = OfPaths;

    #[inline]
    fn state<'a>(&'a self, last: Option<&'a (C, S)>) -> &'a S {
        last.map_or(&self.start, |(_, state)| state)
    }

    #[inline]
    fn choice((choice, _): &(C, S)) -> &C {
        choice
    }

    #[inline]
    fn is_solution(&self, last: Option<&(C, S)>) -> bool {
        (self.is_solution)(self.state(last))
    }

    #[inline]
    fn list(&mut self, moves: &mut Vec<(C, S)>, last: Option<usize>, wanted: bool) -> bool {
        let successors = (self.successors)(last.map_or(&self.start, |last| &moves[last].1));
        append(moves, successors.into_iter(), wanted)
    }
}
