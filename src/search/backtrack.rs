//! The tree of a caller's own choices, whether they are undone or lead to new states.

use super::{Entry, Searchable};
use crate::solution::{Buffer, Solution};
use crate::stream::checkpoint::digest;
use crate::tree::Tree;
use alloc::{format, string::String, vec::Vec};
use core::marker::PhantomData;

/// A caller's problem. A *move* is a choice with whatever else it takes to make it, and `last` is the
/// move that led to the current node.
pub trait Model {
    /// What the caller's closures are shown.
    type State;
    type Choice: Clone;
    type Move;
    /// Keeps the constructors of the two kinds of model apart.
    type Kind: Clone;

    fn state<'a>(&'a self, last: Option<&'a Self::Move>) -> &'a Self::State;

    fn choice(of: &Self::Move) -> &Self::Choice;

    fn is_solution(&self, last: Option<&Self::Move>) -> bool;

    /// Appends the moves from the current node. `last` is an index among the earlier ones.
    /// False at a dead end: a node without moves that is not `wanted` for itself.
    fn list(&mut self, moves: &mut Vec<Self::Move>, last: Option<usize>, wanted: bool) -> bool;

    #[inline]
    fn make(&mut self, _move: &Self::Move) {}

    #[inline]
    fn take_back(&mut self, _move: &Self::Move) {}
}

/// Appends the moves that are `listed`. Peeking first lets the optimiser cancel a dead end's move against
/// its undoing.
#[inline(always)]
pub(super) fn append<M>(moves: &mut Vec<M>, listed: impl Iterator<Item = M>, wanted: bool) -> bool {
    let mut listed = listed.peekable();
    (listed.peek().is_some() || wanted) && {
        listed.for_each(|next| moves.push(next));
        true
    }
}

/// The path numbers each move among those of its node.
#[derive(Clone)]
pub struct Backtrack<M: Model, Kind = <M as Model>::Kind> {
    pub(super) model: M,
    /// The moves of every node on the path, end to end.
    moves: Vec<M::Move>,
    /// Where those of the current node start.
    start: usize,
    /// Where those of each node above it start.
    starts: Vec<usize>,
    path: Vec<usize>,
    buffer: Buffer<Solution<M::Choice>>,
    kind: PhantomData<Kind>,
}

impl<M: Model, K> Backtrack<M, K> {
    pub(super) fn new(mut model: M) -> Self {
        let mut moves = Vec::new();
        model.list(&mut moves, None, true);
        let (starts, path, buffer) = Default::default();
        Self { model, moves, start: 0, starts, path, buffer, kind: PhantomData }
    }

    #[inline]
    fn last(&self) -> Option<&M::Move> {
        Some(&self.moves[self.starts.last()? + self.path.last()?])
    }

    #[inline]
    pub(crate) fn state(&self) -> &M::State {
        self.model.state(self.last())
    }

    /// One of the current node's choices.
    #[inline]
    pub(crate) fn choice(&self, digit: usize) -> &M::Choice {
        M::choice(&self.moves[self.start + digit])
    }

    /// Makes a move, and goes to its node unless it is a dead end or `judge` refuses it. That is shown the
    /// state, the path to its parent, and whether it is a solution.
    #[inline(always)]
    pub(crate) fn enter_if(
        &mut self,
        digit: usize,
        judge: impl FnOnce(&M::State, &[usize], bool) -> Entry,
    ) -> Entry {
        let (index, end) = (self.start + digit, self.moves.len());
        let last = &self.moves[index];
        self.model.make(last);
        let entry =
            judge(self.model.state(Some(last)), &self.path, self.model.is_solution(Some(last)));
        if entry != Entry::Refused
            && self.model.list(&mut self.moves, Some(index), entry == Entry::Solution)
        {
            self.starts.push(self.start);
            self.path.push(digit);
            self.start = end;
            return entry;
        }
        self.model.take_back(&self.moves[index]);
        Entry::Refused
    }

    #[inline]
    fn solution(&mut self) -> &mut Solution<M::Choice> {
        let choice = |depth: usize| M::choice(&self.moves[self.starts[depth] + self.path[depth]]);
        self.buffer.copy(self.path.len(), choice)
    }
}

impl<M: Model, K> Tree for Backtrack<M, K> {
    #[inline]
    fn path(&self) -> &[usize] {
        &self.path
    }

    fn bound(&self, depth: usize) -> usize {
        let start = |depth| {
            if depth > self.depth() {
                self.moves.len()
            } else {
                *self.starts.get(depth).unwrap_or(&self.start)
            }
        };
        start(depth + 1) - start(depth)
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        (from < self.moves.len() - self.start).then_some(from)
    }

    fn push(&mut self, digit: usize) {
        self.enter_if(digit, |_, _, _| Entry::Solution);
    }

    #[inline]
    fn pop(&mut self) -> usize {
        self.moves.truncate(self.start);
        let (start, digit) =
            self.starts.pop().zip(self.path.pop()).expect("the root has no parent");
        self.start = start;
        self.model.take_back(&self.moves[start + digit]);
        self.buffer.invalidate_from(self.path.len());
        digit
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.model.is_solution(self.last())
    }
}

impl<M: Model, K> Searchable for Backtrack<M, K> {
    type Item = Solution<M::Choice>;
    type View = [M::Choice];

    #[inline(always)]
    fn enter(&mut self, digit: usize) -> Entry {
        self.enter_if(digit, |_, _, is_solution| Entry::new(is_solution))
    }

    #[inline]
    fn view(&mut self) -> &[M::Choice] {
        self.solution()
    }

    #[inline]
    fn item(&mut self) -> Solution<M::Choice> {
        self.solution().share()
    }

    fn describe(&self) -> String {
        format!("search({} first choices)", self.bound(0))
    }

    fn witness(&self) -> u32 {
        digest((0..=self.depth()).map(|depth| self.bound(depth)))
    }
}
