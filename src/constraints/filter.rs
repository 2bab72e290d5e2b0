//! `filter_prefix`: a counted family's tree, searched under a caller's check.

use crate::counted::slices::{Pool, Slices};
use crate::counted::{Counted, arrays::Arrays, lex::Lex, pen_form::PenForm};
use crate::counted::{pen::Pen, tree::CountedTree};
use crate::search::{Entry, Searchable, Walk};
use crate::solution::{Buffer, Solution, is_inert};
use crate::stream::{Step, Stream};
use crate::tree::{Tree, delegate};
use alloc::{format, string::String, sync::Arc, vec::Vec};

/// The stream of [`filter_prefix`](Stream::filter_prefix) on the family `S`, with the check `C`.
///
/// ```
/// use lazycomb::{FilterPrefix, Tuples};
///
/// let stream: FilterPrefix<Tuples<u8>, fn(&[u8]) -> bool> = Tuples::new(0..3, 2).filter_prefix(<[u8]>::is_sorted);
/// assert_eq!(stream.count(), 6);
/// ```
pub type FilterPrefix<S, C> = <S as Prunable>::Pruned<C>;

/// Lets [`FilterPrefix`] be named by its family alone.
pub trait Prunable {
    type Pruned<C>;
}

impl<O: CountedTree, F: Sequences> Prunable for Stream<Counted<Lex<O>, F>> {
    type Pruned<C> = Stream<Walk<Filtered<O, F, C>>>;
}

/// # Pruning
///
/// On the permutations, derangements, combinations, tuples, partitions, compositions and
/// lexicographic subsets.
impl<O: CountedTree, P: Pool> Stream<Counted<Lex<O>, Slices<P>>> {
    /// Asks `check` about each non-empty prefix of what remains, depth first, and on `false` skips
    /// all that starts with it.
    ///
    /// It asks once per prefix and never looks ahead, so `check` may prune against the best so far.
    /// Shards, rayon and `resume` may ask again. Only the prefix's last element is new.
    ///
    /// ```
    /// # use lazycomb::Tuples;
    /// // Binary strings of length 10 without two ones in a row.
    /// let sparse = Tuples::new(0..2, 10).filter_prefix(|prefix| !prefix.ends_with(&[1, 1]));
    /// assert_eq!(sparse.count(), 144);
    /// ```
    pub fn filter_prefix<C: FnMut(&[P::Element]) -> bool>(self, check: C) -> FilterPrefix<Self, C> {
        Filtered::stream(self.0, check)
    }
}

/// # Pruning arrays
impl<O: CountedTree, T: Clone, const K: usize> Stream<Counted<Lex<O>, Arrays<T, K>>> {
    /// Skips all that starts with a prefix that fails `check`, as on the other families.
    ///
    /// ```
    /// # use lazycomb::Tuples;
    /// assert!(Tuples::arrays(0..2).filter_prefix(<[u8]>::is_sorted).eq([[0, 0], [0, 1], [1, 1]]));
    /// ```
    pub fn filter_prefix<C: FnMut(&[T]) -> bool>(self, check: C) -> FilterPrefix<Self, C> {
        Filtered::stream(self.0, check)
    }
}

/// A form whose solutions are their elements, in the order of the path.
pub trait Sequences: PenForm {
    type Pool: Pool<Element = Self::Element>;

    /// The same kind of item, for a graph.
    type Shared;

    fn pool(&self) -> &Self::Pool;

    fn shared(pool: Vec<Self::Element>) -> Self::Shared;

    /// Lends a whole solution.
    fn whole(elements: &[Self::Element]) -> &Self::View;

    /// Yields a whole solution.
    fn item_of(
        elements: &[Self::Element],
        buffer: &mut Buffer<Solution<Self::Element>>,
    ) -> Self::Item;
}

impl<P: Pool> Sequences for Slices<P> {
    type Pool = P;
    type Shared = Slices<Arc<[P::Element]>>;

    fn shared(pool: Vec<P::Element>) -> Self::Shared {
        Slices::new(pool.into())
    }

    #[inline]
    fn pool(&self) -> &P {
        &self.pool
    }

    #[inline]
    fn whole(elements: &[P::Element]) -> &[P::Element] {
        elements
    }

    #[inline]
    fn item_of(
        elements: &[P::Element],
        buffer: &mut Buffer<Solution<P::Element>>,
    ) -> Solution<P::Element> {
        buffer.copy(elements.len(), |place| &elements[place]).share()
    }
}

impl<T: Clone, const K: usize> Sequences for Arrays<T, K> {
    type Pool = Vec<T>;
    type Shared = Self;

    fn shared(pool: Vec<T>) -> Self {
        Self::new(pool)
    }

    #[inline]
    fn pool(&self) -> &Vec<T> {
        &self.pool
    }

    #[inline]
    fn whole(elements: &[T]) -> &[T; K] {
        elements.try_into().expect("every solution has K elements")
    }

    #[inline]
    fn item_of(elements: &[T], _buffer: &mut Buffer<Solution<T>>) -> [T; K] {
        Self::whole(elements).clone()
    }
}

/// A search through what remains of a family, on the tree that `wrap` makes of the family's.
pub(super) fn search_of<O: CountedTree, F: PenForm, T: Searchable>(
    mut family: Counted<Lex<O>, F>,
    wrap: impl FnOnce(O, F) -> T,
) -> Stream<Walk<T>> {
    let ends = family.ends();
    family.order.0.truncate(0);
    Stream(Walk::through(wrap(family.order.0, family.form), ends))
}

#[derive(Clone)]
pub struct Filtered<O, F: Sequences, C> {
    tree: O,
    form: F,
    check: C,
    /// The elements of the path. Older ones stay beyond them, to be overwritten in place.
    prefix: Vec<F::Element>,
    buffer: Buffer<Solution<F::Element>>,
}

/// Writes into the prefix, and notes how much of it stays.
struct PrefixPen<'a, P: Pool> {
    pool: &'a [P::Element],
    prefix: &'a mut Vec<P::Element>,
    first_change: usize,
}

impl<'a, P: Pool> PrefixPen<'a, P> {
    #[inline(always)]
    fn new(pool: &'a P, prefix: &'a mut Vec<P::Element>) -> Self {
        Self { pool: pool.elements(), prefix, first_change: usize::MAX }
    }
}

impl<P: Pool> Pen for PrefixPen<'_, P> {
    #[inline(always)]
    fn set(&mut self, place: usize, digit: usize) {
        self.first_change = self.first_change.min(place);
        match self.prefix.get_mut(place) {
            Some(slot) => slot.clone_from(P::element(self.pool, &digit)),
            None => self.prefix.push(P::element(self.pool, &digit).clone()),
        }
    }
}

impl<O: CountedTree, F: Sequences, C: FnMut(&[F::Element]) -> bool> Filtered<O, F, C> {
    fn stream(family: Counted<Lex<O>, F>, check: C) -> Stream<Walk<Self>> {
        search_of(family, |tree, form| {
            let prefix = Vec::with_capacity(tree.longest().min(128));
            Self { tree, form, check, prefix, buffer: Buffer::default() }
        })
    }

    /// Brings the prefix up to date with the path, and one more digit if that is given.
    #[inline(always)]
    fn write_prefix(&mut self, last: Option<usize>) {
        let mut pen = PrefixPen::new(self.form.pool(), &mut self.prefix);
        // Earlier callers may have changed those that are not inert.
        if !is_inert::<F::Element>() {
            pen.set_from(0, self.tree.path());
        }
        if let Some(digit) = last {
            pen.set(self.tree.depth(), digit);
        }
    }

    /// From a solution, takes the family's own quick step to the next, and asks about the prefixes
    /// that are new. If one fails, or the step leaves the subtree, the search goes on from there.
    #[inline(always)]
    fn step_on(&mut self, next: &mut usize, floor: usize, fuel: &mut u64) -> Option<Step<()>> {
        let mut pen = PrefixPen::new(self.form.pool(), &mut self.prefix);
        if !self.tree.step::<false>(&mut pen) {
            self.tree.truncate(0);
            return Some(Step::Done);
        }
        let first_change = pen.first_change;
        self.buffer.invalidate_from(first_change);
        if first_change < floor {
            self.tree.step::<true>(&mut pen);
            return None;
        }
        *fuel -= (self.tree.depth() - first_change) as u64;
        for place in first_change..self.tree.depth() {
            if !(self.check)(&self.prefix[..place + 1]) {
                *next = self.tree.path()[place] + 1;
                self.tree.truncate(place);
                return None;
            }
        }
        Some(Step::Found(()))
    }
}

impl<O: CountedTree, F: Sequences, C> Tree for Filtered<O, F, C> {
    delegate!(path, bound, fan_out, child_from, is_solution);

    fn push(&mut self, digit: usize) {
        PrefixPen::new(self.form.pool(), &mut self.prefix).set(self.tree.depth(), digit);
        self.tree.push(digit);
    }

    #[inline]
    fn pop(&mut self) -> usize {
        self.buffer.invalidate_from(self.depth() - 1);
        self.tree.pop()
    }
}

impl<O: CountedTree, F: Sequences, C: FnMut(&[F::Element]) -> bool> Searchable
    for Filtered<O, F, C>
{
    type Item = F::Item;
    type View = F::View;

    #[inline(always)]
    fn enter(&mut self, digit: usize) -> Entry {
        let place = self.tree.depth();
        self.write_prefix(Some(digit));
        if !(self.check)(&self.prefix[..place + 1]) {
            return Entry::Refused;
        }
        self.tree.push(digit);
        Entry::of(self)
    }

    #[inline]
    fn run(&mut self, next: &mut usize, floor: usize, fuel: &mut u64) -> Step<()> {
        if *next == 0
            && is_inert::<F::Element>()
            && self.is_solution()
            && *fuel > self.tree.longest() as u64
            && let Some(step) = self.step_on(next, floor, fuel)
        {
            return step;
        }
        self.search_on(next, floor, fuel)
    }

    #[inline]
    fn view(&mut self) -> &F::View {
        self.write_prefix(None);
        F::whole(&self.prefix[..self.depth()])
    }

    #[inline]
    fn item(&mut self) -> F::Item {
        self.write_prefix(None);
        F::item_of(&self.prefix[..self.tree.depth()], &mut self.buffer)
    }

    fn describe(&self) -> String {
        format!("filtered {}", self.tree.describe())
    }
}
