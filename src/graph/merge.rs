//! The depth-first walk that solves each key once, and the graph that it can build.

use super::{Budget, Edge, Graph, GraphError, GraphOrder, PASS};
use crate::search::rest::{Rest, Scope};
use crate::search::{Entry, Searchable, Walk};
use alloc::vec::Vec;
use core::hash::Hash;
use hashbrown::{HashMap, hash_map};

/// Works out a value for a state from those of its children.
pub(crate) trait Solver<T> {
    /// What is known of a state whose children are not all solved.
    type Partial;
    /// What is read of a child before the tree moves there.
    type Step;
    type Value: Clone;

    fn open(&mut self, is_solution: bool) -> Self::Partial;

    fn step(&mut self, tree: &T, digit: usize) -> Self::Step;

    fn absorb(&mut self, partial: &mut Self::Partial, step: Self::Step, child: &Self::Value);

    fn close(&mut self, partial: Self::Partial) -> Self::Value;

    /// The bytes that it keeps for each child.
    const CHILD_BYTES: usize = 0;
}

struct Frame<P, S> {
    partial: P,
    /// Into the child that the tree is in.
    step: S,
    /// Of the state among the values, unless only a part of it remains.
    number: Option<usize>,
}

/// The value of what remains of a walk, or `None` if it is over. The `key` of a node must determine
/// all that lies under it.
pub(crate) fn solve<T: Searchable, K: Hash + Eq, S: Solver<T>>(
    tree: &mut T,
    rest: &Rest,
    mut key: impl FnMut(&T) -> K,
    solver: &mut S,
    budget: &mut Budget,
) -> Result<Option<S::Value>, GraphError> {
    let Some(root) = rest.root else { return Ok(None) };
    // A value is `None` while the walk is under its state.
    let (mut numbers, mut values) = (HashMap::<K, usize>::new(), Vec::<Option<S::Value>>::new());
    // One for each node on the path of which only a part remains. They are always the first ones.
    let mut scopes = Vec::from_iter(Some(root).filter(|scope| !scope.is_whole()));
    let (mut frames, mut deepest) = (Vec::<Frame<S::Partial, S::Step>>::new(), 0);
    let (mut partial, mut number) = (solver.open(rest.has_node(root) && tree.is_solution()), None);
    let mut from = 0;
    loop {
        let depth = frames.len();
        let Some(digit) = tree.child_from(from) else {
            let value = solver.close(partial);
            let Some(parent) = frames.pop() else { return Ok(Some(value)) };
            (partial, from) = (parent.partial, tree.pop() + 1);
            solver.absorb(&mut partial, parent.step, &value);
            match core::mem::replace(&mut number, parent.number) {
                Some(number) => values[number] = Some(value),
                None => scopes.truncate(depth),
            }
            continue;
        };
        from = digit + 1;
        let scope = match scopes.get(depth) {
            Some(&scope) => rest.child(scope, depth, digit, tree.fan_out(depth)),
            None => Some(Scope::WHOLE),
        };
        let Some(scope) = scope else { continue };
        let step = solver.step(tree, digit);
        let entry = tree.enter(digit);
        if entry == Entry::Refused {
            continue;
        }
        budget.spend(S::CHILD_BYTES)?;
        let child = match scope.is_whole().then(|| numbers.entry(key(tree))) {
            Some(hash_map::Entry::Occupied(known)) => {
                solver.absorb(
                    &mut partial,
                    step,
                    values[*known.get()].as_ref().ok_or(GraphError::Cycle)?,
                );
                tree.pop();
                continue;
            }
            Some(hash_map::Entry::Vacant(new)) => {
                budget.spend(
                    Budget::in_table::<K, usize>(new.key())
                        + Budget::in_vector::<Option<S::Value>>(),
                )?;
                values.push(None);
                Some(*new.insert(values.len() - 1))
            }
            None => {
                scopes.push(scope);
                None
            }
        };
        if depth == deepest {
            // The tree has a stack too, whose entries are about as large as a few keys.
            budget.spend(Budget::in_vector::<(Frame<S::Partial, S::Step>, [K; 4], [usize; 4])>())?;
            deepest += 1;
        }
        let opened = solver.open(entry == Entry::Solution && rest.has_node(scope));
        let (partial, number) =
            (core::mem::replace(&mut partial, opened), core::mem::replace(&mut number, child));
        frames.push(Frame { partial, step, number });
        from = 0;
    }
}

/// What an edge of a tree adds to a solution.
pub(crate) enum Label<E> {
    /// The element at this position in the pool.
    Position(usize),
    /// An element that is to join the pool.
    Element(E),
    /// Nothing.
    Pass,
}

struct Builder<'a, E, L> {
    graph: Graph,
    pool: &'a mut Vec<E>,
    label: L,
    /// The live edges of the states on the path, end to end.
    edges: Vec<Edge>,
    depth: usize,
}

impl<T, E, L: FnMut(&T, usize) -> Label<E>> Solver<T> for Builder<'_, E, L> {
    /// Whether it is a solution, and where its edges start.
    type Partial = (bool, usize);
    type Step = Label<E>;
    type Value = Edge;

    const CHILD_BYTES: usize = Budget::in_vector::<(Edge, E)>();

    #[inline]
    fn open(&mut self, is_solution: bool) -> (bool, usize) {
        self.graph.longest = self.graph.longest.max(self.depth);
        self.depth += 1;
        (is_solution, self.edges.len())
    }

    #[inline]
    fn step(&mut self, tree: &T, digit: usize) -> Label<E> {
        (self.label)(tree, digit)
    }

    #[inline]
    fn absorb(&mut self, _partial: &mut (bool, usize), label: Label<E>, child: &Edge) {
        if child.is_live() {
            let digit = match label {
                Label::Position(position) => position as u32,
                Label::Element(element) => {
                    self.pool.push(element);
                    self.pool.len() as u32 - 1
                }
                Label::Pass => PASS,
            };
            self.edges.push(child.labelled(digit, false));
        }
    }

    #[inline]
    fn close(&mut self, (is_solution, start): (bool, usize)) -> Edge {
        let state = self.graph.add_state(is_solution, &mut self.edges[start..]);
        self.edges.truncate(start);
        self.depth -= 1;
        state
    }
}

impl GraphOrder {
    /// What remains of a walk, with the nodes of equal `key` merged, in at most `limit` bytes.
    /// `label` tells what each child of the current node adds to a solution, and may add to `pool`.
    pub(crate) fn of_walk<T: Searchable, K: Hash + Eq, E>(
        walk: Walk<T>,
        key: impl FnMut(&T) -> K,
        label: impl FnMut(&T, usize) -> Label<E>,
        pool: &mut Vec<E>,
        limit: u64,
    ) -> Result<Self, GraphError> {
        let (name, mut budget) = (walk.tree.describe(), Budget::new(limit));
        let (mut tree, rest) = walk.into_rest();
        let mut builder =
            Builder { graph: Graph::default(), pool, label, edges: Vec::new(), depth: 0 };
        builder.graph.root =
            solve(&mut tree, &rest, key, &mut builder, &mut budget)?.unwrap_or_default();
        Self::new(builder.graph, name, limit)
    }
}
