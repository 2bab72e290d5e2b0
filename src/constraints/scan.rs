//! `scan_prefix`: a counted family's tree, searched with a caller's state for each prefix.

use super::filter::{Sequences, search_of};
use super::keys::Keyed;
use super::lagging::Lagging;
use crate::counted::slices::{Pool, Slices};
use crate::counted::{Counted, arrays::Arrays, lex::Lex, tree::CountedTree};
use crate::graph::build::Label;
use crate::graph::{GraphError, GraphOrder};
use crate::limits::MAX_GRAPH_BYTES;
use crate::search::{Entry, Searchable, Walk};
use crate::{
    stream::{Step, Stream},
    tree::{Tree, delegate},
};
use alloc::{format, string::String, vec, vec::Vec};
use core::hash::Hash;

/// The stream of [`scan_prefix`](Stream::scan_prefix) on the family `Family`, with states `S`, the step
/// `C`, and the test `A` that [`accept`](Stream::accept) sets.
///
/// ```
/// use lazycomb::{ScanPrefix, Tuples};
///
/// type Step = fn(&u8, &u8) -> Option<u8>;
/// let rising: Step = |last, &next| (next > *last).then_some(next);
/// let stream: ScanPrefix<Tuples<u8>, u8, Step> = Tuples::new(1..5, 2).scan_prefix(0, rising);
/// assert_eq!(stream.count(), 6);
/// ```
pub type ScanPrefix<Family, S, C, A = AcceptAll> = <Family as Scannable>::Scanned<S, C, A>;

type Scan<O, F, S, C, A> = Stream<Walk<Scanned<O, F, S, C, A>>>;

/// Lets [`ScanPrefix`] be named by its family alone.
pub trait Scannable {
    type Scanned<S, C, A>;
}

impl<O, F> Scannable for Stream<Counted<Lex<O>, F>> {
    type Scanned<S, C, A> = Scan<O, F, S, C, A>;
}

/// # Scanning
impl<O: CountedTree, P: Pool> Stream<Counted<Lex<O>, Slices<P>>> {
    /// Carries a state down each prefix of what remains. `step` gives the state after one more element,
    /// or `None` to skip all that starts that way.
    ///
    /// [`accept`](Stream::accept) then judges whole solutions, and `counted` brings back the ranks and samples.
    ///
    /// ```
    /// # use lazycomb::Tuples;
    /// let brackets = Tuples::new("()".chars(), 60)
    ///     .scan_prefix(0u32, |&depth, &c| if c == '(' { Some(depth + 1) } else { depth.checked_sub(1) })
    ///     .accept(|&depth| depth == 0)
    ///     .counted()?;
    /// assert_eq!(brackets.total(), Some(3_814_986_502_092_304));
    /// assert_eq!(String::from_iter(brackets.last().unwrap()), "()".repeat(30));
    /// # Ok::<(), lazycomb::GraphError>(())
    /// ```
    pub fn scan_prefix<S, C>(self, start: S, step: C) -> ScanPrefix<Self, S, C>
    where
        C: FnMut(&S, &P::Element) -> Option<S>,
    {
        Scanned::stream(self.0, start, step)
    }
}

/// # Scanning arrays
impl<O: CountedTree, T: Clone, const K: usize> Stream<Counted<Lex<O>, Arrays<T, K>>> {
    /// Carries a state down each prefix, as on the other families.
    ///
    /// ```
    /// # use lazycomb::Combinations;
    /// let light = Combinations::arrays([3, 1, 2]).scan_prefix(4u8, |room, &load| room.checked_sub(load));
    /// assert!(light.eq([[3, 1], [1, 2]]));
    /// ```
    pub fn scan_prefix<S, C: FnMut(&S, &T) -> Option<S>>(
        self,
        start: S,
        step: C,
    ) -> ScanPrefix<Self, S, C> {
        Scanned::stream(self.0, start, step)
    }
}

/// A test of the state of a whole solution.
pub trait Accept<S> {
    fn accepts(&self, state: &S) -> bool;
}

/// The test of a [`ScanPrefix`] before `accept`.
#[derive(Clone, Copy, Debug)]
pub struct AcceptAll;

impl<S> Accept<S> for AcceptAll {
    #[inline(always)]
    fn accepts(&self, _state: &S) -> bool {
        true
    }
}

impl<S, A: Fn(&S) -> bool> Accept<S> for A {
    #[inline(always)]
    fn accepts(&self, state: &S) -> bool {
        self(state)
    }
}

/// # After `scan_prefix`
impl<O: CountedTree, F: Sequences, S, C> Stream<Walk<Scanned<O, F, S, C, AcceptAll>>>
where
    C: FnMut(&S, &F::Element) -> Option<S>,
{
    /// Keeps the solutions whose last state passes `test`. [`scan_prefix`](Stream::scan_prefix) has an example.
    pub fn accept<A: Fn(&S) -> bool>(self, test: A) -> Scan<O, F, S, C, A> {
        Stream(self.0.map_tree(|Scanned { tree, item, states, step, .. }| Scanned {
            tree,
            item,
            states,
            step,
            test,
        }))
    }
}

/// # Counting a scan
impl<O: Keyed, F: Sequences, S: Hash + Eq + Clone, C, A> Stream<Walk<Scanned<O, F, S, C, A>>>
where
    C: FnMut(&S, &F::Element) -> Option<S>,
    A: Accept<S>,
{
    /// What remains, as a [counted family](crate::CountedGraph): the same solutions in the same order,
    /// with ranks and samples. Prefixes merge if their states are equal and the family allows the same
    /// after them. [`scan_prefix`](Stream::scan_prefix) has an example.
    ///
    /// # Errors
    /// If the graph is over [`MAX_GRAPH_BYTES`].
    pub fn counted(self) -> Result<Stream<Counted<GraphOrder, F::Shared>>, GraphError> {
        self.counted_within(MAX_GRAPH_BYTES)
    }

    /// As `counted`, in this many bytes.
    ///
    /// # Errors
    /// If the graph is over the limit.
    pub fn counted_within(
        self,
        bytes: u64,
    ) -> Result<Stream<Counted<GraphOrder, F::Shared>>, GraphError> {
        let mut pool = self.0.tree.item.form.pool().elements().to_vec();
        let order = match self.0.tree.tree.selection(pool.len()).filter(|_| self.0.is_whole()) {
            Some(selection) => {
                let name = self.0.tree.describe();
                let Scanned { mut states, mut step, test, .. } = self.0.tree;
                let step = |state: &S, position: usize| step(state, &pool[position]);
                let graph = selection.graph(
                    states.swap_remove(0),
                    step,
                    |state| test.accepts(state),
                    bytes,
                )?;
                GraphOrder::new(graph, name, bytes)?
            }
            None => {
                let key = |scan: &Scanned<O, F, S, C, A>| (scan.tree.key(), scan.state().clone());
                // Numbers have no pool, and may be too large for an edge.
                let is_pooled = !pool.is_empty();
                let label = |_: &_, digit| match is_pooled {
                    true => Label::Position(digit),
                    false => Label::Element(F::Pool::element(&[], &digit).clone()),
                };
                GraphOrder::of_walk(self.0, key, label, &mut pool, bytes)?
            }
        };
        Ok(Counted::stream(order, F::shared(pool)))
    }
}

#[derive(Clone)]
pub struct Scanned<O, F, S, C, A> {
    tree: O,
    item: Lagging<F>,
    /// One for each node on the path, the root too.
    states: Vec<S>,
    step: C,
    test: A,
}

impl<O: CountedTree, F: Sequences, S, C: FnMut(&S, &F::Element) -> Option<S>>
    Scanned<O, F, S, C, AcceptAll>
{
    fn stream(family: Counted<Lex<O>, F>, start: S, step: C) -> Stream<Walk<Self>> {
        search_of(family, |tree, form| Self {
            tree,
            item: Lagging::new(form),
            states: vec![start],
            step,
            test: AcceptAll,
        })
    }
}

impl<O, F, S, C, A> Scanned<O, F, S, C, A> {
    #[inline(always)]
    fn state(&self) -> &S {
        self.states.last().expect("the root has a state")
    }
}

impl<O: CountedTree, F: Sequences, S, C, A> Tree for Scanned<O, F, S, C, A>
where
    C: FnMut(&S, &F::Element) -> Option<S>,
    A: Accept<S>,
{
    delegate!(path, bound, fan_out, child_from);

    fn push(&mut self, digit: usize) {
        assert!(self.enter(digit) != Entry::Refused, "the child is one that was entered before");
    }

    #[inline(always)]
    fn pop(&mut self) -> usize {
        self.states.pop();
        let digit = self.tree.pop();
        self.item.invalidate_from(self.tree.depth());
        digit
    }

    #[inline(always)]
    fn is_solution(&self) -> bool {
        self.tree.is_solution() && self.test.accepts(self.state())
    }
}

impl<O: CountedTree, F: Sequences, S, C, A> Searchable for Scanned<O, F, S, C, A>
where
    C: FnMut(&S, &F::Element) -> Option<S>,
    A: Accept<S>,
{
    type Item = F::Item;
    type View = F::View;

    #[inline(always)]
    fn enter(&mut self, digit: usize) -> Entry {
        let element = F::Pool::element(self.item.form.pool().elements(), &digit);
        let state = &self.states[self.states.len() - 1];
        let Some(next) = (self.step)(state, element) else { return Entry::Refused };
        // Most nodes are at the last place, where one that fails need not be entered.
        let is_last = O::FIXED_LEN && self.tree.depth() + 1 == self.tree.longest();
        if is_last && !self.test.accepts(&next) {
            return Entry::Refused;
        }
        self.states.push(next);
        self.tree.push(digit);
        if O::FIXED_LEN { Entry::new(is_last) } else { Entry::of(self) }
    }

    #[inline]
    fn run(&mut self, next: &mut usize, floor: usize, fuel: &mut u64) -> Step<()> {
        self.search_on(next, floor, fuel)
    }

    #[inline]
    fn view(&mut self) -> &F::View {
        self.item.view(self.tree.path(), self.tree.longest())
    }

    #[inline]
    fn item(&mut self) -> F::Item {
        self.item.item(self.tree.path(), self.tree.longest())
    }

    fn describe(&self) -> String {
        format!("scanned {}", self.tree.describe())
    }
}
