//! A model's solutions as a counted family.

use super::cursor::Cursor;
use super::solutions::{CoverSolutions, CoverTree};
use crate::graph::build::Label as Edge;
use crate::graph::{CountedGraph, GraphError, GraphOrder};
use crate::limits::MAX_GRAPH_BYTES;
use crate::search::rest::{Rest, Scope};
use crate::search::{Entry, Searchable, Walk};
use crate::tree::Tree;
use alloc::{string::String, vec::Vec};

/// # `CoverSolutions`
impl<Label: Clone> CoverSolutions<Label> {
    /// The solutions that remain, in the same order, as a counted family: with an exact total at any
    /// size, ranks and uniform samples. Equal subproblems are stored once.
    ///
    /// ```
    /// // A line of 200 cells, in pieces of one or two.
    /// let mut line = lazycomb::Cover::new();
    /// line.exactly_once(0..200)?;
    /// for cells in (1..=2).flat_map(|len| (len..=200).map(move |end| end - len..end)) {
    ///     line.option(cells.len(), cells)?;
    /// }
    /// let cuts = line.solutions().counted()?;
    /// assert_eq!(cuts.big_total().to_string(), "453973694165307953197296969697410619233826");
    /// assert_eq!(cuts.unrank(1 << 100).unwrap().iter().sum::<usize>(), 200);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the graph needs more than [`MAX_GRAPH_BYTES`].
    pub fn counted(self) -> Result<CountedGraph<Label>, GraphError> {
        self.counted_within(MAX_GRAPH_BYTES)
    }

    /// As [`counted`](Self::counted), with another limit on the memory.
    ///
    /// # Errors
    /// If the graph needs more than this many `bytes`.
    pub fn counted_within(self, bytes: u64) -> Result<CountedGraph<Label>, GraphError> {
        let name = self.0.tree.describe();
        let (CoverTree { cursor, labels, .. }, rest) = self.0.into_rest();
        Ok(graph(cursor, rest, name, bytes)?.stream(labels.to_vec()))
    }
}

fn graph(
    mut cursor: Cursor,
    rest: Rest,
    name: String,
    bytes: u64,
) -> Result<GraphOrder, GraphError> {
    cursor.begin();
    let is_dead = cursor.trace.node().children == 0 && !cursor.trace.node().is_solution;
    let scopes = Vec::from_iter(rest.root.filter(|_| !is_dead));
    let tree = Unrolled {
        cursor,
        rest,
        scopes,
        name,
        path: Vec::new(),
        shown: 0,
        key: Key::Own(0),
        entered: 0,
    };
    let edge = |tree: &Unrolled, _| match tree.cursor.trace.taken.get(tree.shown) {
        Some(&option) => Edge::<()>::Position(option as usize),
        None => Edge::Pass,
    };
    GraphOrder::of_walk(Walk::stream(tree).0, |tree| tree.key.clone(), edge, &mut Vec::new(), bytes)
}

/// What remains of a cover's tree, with at most one option to an edge, as a graph needs. An edge
/// without one leads to each child, and is followed by an edge for each option that the child takes.
struct Unrolled {
    cursor: Cursor,
    rest: Rest,
    /// One for each of the cursor's nodes, or none if nothing remains.
    scopes: Vec<Scope>,
    name: String,
    path: Vec<usize>,
    /// How many of the cursor's options are on the path.
    shown: usize,
    /// Of the node last entered.
    key: Key,
    entered: u64,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Subproblem(Vec<u32>),
    /// A node that merges with no other.
    Own(u64),
}

impl Unrolled {
    /// The scope of the cursor's node, if the path has come all the way to it.
    fn scope(&self) -> Option<Scope> {
        self.scopes.last().copied().filter(|_| self.shown == self.cursor.trace.taken.len())
    }
}

impl Tree for Unrolled {
    fn path(&self) -> &[usize] {
        &self.path
    }

    fn bound(&self, _depth: usize) -> usize {
        self.cursor.model.rows.len()
    }

    fn child_from(&self, from: usize) -> Option<usize> {
        let children = match self.scope() {
            Some(_) => self.cursor.trace.node().children as usize,
            None => self.scopes.len().min(1),
        };
        (from < children).then_some(from)
    }

    fn push(&mut self, digit: usize) {
        assert!(self.enter(digit) != Entry::Refused, "only `enter` may try a dead end");
    }

    fn pop(&mut self) -> usize {
        let nodes = &self.cursor.trace.nodes;
        if nodes.iter().nth_back(1).is_some_and(|parent| parent.taken as usize == self.shown) {
            self.cursor.pop();
            self.scopes.pop();
        } else {
            self.shown -= 1;
        }
        self.path.pop().expect("the root has no parent")
    }

    fn is_solution(&self) -> bool {
        self.cursor.trace.node().is_solution
            && self.scope().is_some_and(|scope| self.rest.has_node(scope))
    }
}

impl Searchable for Unrolled {
    type Item = ();
    type View = ();

    fn enter(&mut self, digit: usize) -> Entry {
        if let Some(scope) = self.scope() {
            let children = self.cursor.trace.node().children as usize;
            let scope = match scope.is_whole() {
                true => Some(scope),
                false => self.rest.child(scope, self.cursor.depth(), digit, children),
            };
            match scope.filter(|_| self.cursor.enter(digit) != Entry::Refused) {
                Some(scope) => self.scopes.push(scope),
                None => return Entry::Refused,
            }
        } else {
            self.shown += 1;
        }
        self.path.push(digit);
        self.entered += 1;
        self.key = Key::Own(self.entered);
        if self.scope().is_some_and(Scope::is_whole) {
            let mut key = Vec::new();
            self.cursor.write_key(&mut key);
            self.key = Key::Subproblem(key);
        }
        Entry::of(self)
    }

    fn view(&mut self) -> &() {
        &()
    }

    fn item(&mut self) {}

    fn describe(&self) -> String {
        self.name.clone()
    }
}
