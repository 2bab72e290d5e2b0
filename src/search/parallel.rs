//! `par_best` and a parallel `map_state`: searches whose items are not their choices, on rayon.

use super::backtrack::{Backtrack, Model};
use super::map_state::MapState;
use super::minimize::Minimize;
use super::problem::Problem;
use super::{Entry, Searchable, Walk, depth_first};
use crate::numbers::cost::{Cheapest, Ranked, is_cheaper};
use crate::solution::Solution;
use crate::stream::{Step, Stream, parallel::ParStream};
use crate::tree::{Tree, delegate};
use alloc::{string::String, vec::Vec};
use rayon::iter::{IntoParallelIterator, ParallelIterator};
use std::sync::{Mutex, PoisonError};

/// Decides which nodes of a caller's tree to enter, and what its solutions yield.
pub trait Reader<M: Model> {
    type Item;

    /// Called between slices of work.
    fn refresh(&mut self) {}

    /// Judges the state at `digit` under `parent`.
    #[inline]
    fn judge(
        &mut self,
        _state: &M::State,
        _parent: &[usize],
        _digit: usize,
        is_solution: bool,
    ) -> Entry {
        Entry::new(is_solution)
    }

    fn read(&mut self, tree: &mut Backtrack<M>) -> Self::Item;
}

pub struct Read<M: Model, R: Reader<M>> {
    tree: Backtrack<M>,
    reader: R,
    lent: Option<R::Item>,
}

impl<M: Model<Move: Clone> + Clone, R: Reader<M> + Clone> Clone for Read<M, R> {
    fn clone(&self) -> Self {
        Self { tree: self.tree.clone(), reader: self.reader.clone(), lent: None }
    }
}

fn read<M: Model, R: Reader<M>>(walk: Walk<Backtrack<M>>, reader: R) -> Stream<Walk<Read<M, R>>> {
    Stream(walk.map_tree(|tree| Read { tree, reader, lent: None }))
}

impl<M: Model, R: Reader<M>> Tree for Read<M, R> {
    delegate!(path, bound, fan_out, child_from, push, pop, is_solution);
}

impl<M: Model, R: Reader<M>> Searchable for Read<M, R> {
    type Item = R::Item;
    type View = R::Item;

    #[inline(always)]
    fn enter(&mut self, digit: usize) -> Entry {
        let reader = &mut self.reader;
        self.tree.enter_if(digit, |state, parent, is_solution| {
            reader.judge(state, parent, digit, is_solution)
        })
    }

    #[inline]
    fn run(&mut self, next: &mut usize, floor: usize, fuel: &mut u64) -> Step<()> {
        self.reader.refresh();
        depth_first(self, next, floor, fuel, Self::enter)
    }

    fn view(&mut self) -> &R::Item {
        self.lent.insert(self.reader.read(&mut self.tree))
    }

    fn item(&mut self) -> R::Item {
        self.reader.read(&mut self.tree)
    }

    fn describe(&self) -> String {
        self.tree.describe()
    }
}

#[derive(Clone)]
pub struct ReadState<F>(F);

impl<P: Problem, R, F: FnMut(&P) -> R> Reader<P> for ReadState<F> {
    type Item = R;

    fn read(&mut self, tree: &mut Backtrack<P>) -> R {
        self.0(tree.state())
    }
}

impl<P, R, F> IntoParallelIterator for MapState<P, F>
where
    P: Problem<Choice: Send + Sync> + Clone + Send,
    R: Send,
    F: FnMut(&P) -> R + Clone + Send,
{
    type Iter = ParStream<Walk<Read<P, ReadState<F>>>>;
    type Item = R;

    fn into_par_iter(self) -> Self::Iter {
        read(self.search.0, ReadState(self.read)).into_par_iter()
    }
}

/// Ties go to the earlier path, whichever thread finds it first.
type Best<C, Choice> = Cheapest<C, Vec<usize>, Solution<Choice>>;

#[derive(Clone)]
struct Bounded<'a, C, Choice, F, B> {
    best: &'a Mutex<Best<C, Choice>>,
    /// A recent copy of what a solution must beat.
    bar: Option<Ranked<C, Vec<usize>>>,
    cost: F,
    bound: B,
}

impl<M, C, F, B> Reader<M> for Bounded<'_, C, M::Choice, F, B>
where
    M: Model,
    C: PartialOrd + Clone,
    F: FnMut(&M::State) -> C,
    B: FnMut(&M::State) -> C,
{
    type Item = ();

    fn refresh(&mut self) {
        let best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(bar) = best.bar().filter(|&bar| self.bar.as_ref() != Some(bar)) {
            self.bar = Some(bar.clone());
        }
    }

    #[inline]
    fn judge(
        &mut self,
        state: &M::State,
        parent: &[usize],
        digit: usize,
        is_solution: bool,
    ) -> Entry {
        let Some(bar) = &self.bar else { return Entry::new(is_solution) };
        let loses = |cost: C| {
            cost > bar.cost || cost == bar.cost && parent.iter().chain(&[digit]).gt(&bar.tie)
        };
        if loses((self.bound)(state)) {
            Entry::Refused
        } else {
            Entry::new(is_solution && !loses((self.cost)(state)))
        }
    }

    fn read(&mut self, tree: &mut Backtrack<M>) {
        let found = Ranked { cost: (self.cost)(tree.state()), tie: tree.path().to_vec() };
        if is_cheaper(&found.cost, None) && self.bar.as_ref().is_none_or(|bar| found < *bar) {
            let solution = tree.view().into();
            self.best.lock().unwrap_or_else(PoisonError::into_inner).offer(found, solution);
        }
    }
}

impl<P, C, F, B> Minimize<P, C, F, B>
where
    P: Model<Choice: Send + Sync, Move: Clone + Send, Kind: Send> + Clone + Send,
    C: PartialOrd + Clone + Send,
    F: FnMut(&P::State) -> C + Clone + Send,
    B: FnMut(&P::State) -> C + Clone + Send,
{
    /// The answer of [`best`](Self::best), found on rayon's threads, which share the bar to cut against.
    ///
    /// ```
    /// use lazycomb::Paths;
    ///
    /// let digits = |&(len, sum): &(u32, u32)| (0..9).filter(move |_| len < 6).map(move |d| (d, (len + 1, sum + d)));
    /// let search = Paths::new((0, 0), digits, |s| s.0 == 6).minimize(|s| s.1, |s| s.1);
    /// assert_eq!(search.clone().par_best(5), search.best(5));
    /// ```
    pub fn par_best(self, k: usize) -> Vec<(C, Solution<P::Choice>)> {
        let best = Mutex::new(Cheapest::new(k));
        if k > 0 {
            // No path is before the empty one, so nothing that ties with this bar beats it.
            let bar = self.bar.map(|cost| Ranked { cost, tie: Vec::new() });
            let reader = Bounded { best: &best, bar, cost: self.cost, bound: self.bound };
            read(self.search.0, reader).into_par_iter().for_each(drop);
        }
        best.into_inner().unwrap_or_else(PoisonError::into_inner).into_sorted()
    }
}
