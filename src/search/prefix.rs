//! `filter_prefix`: a counted family's tree, searched under a caller's check.

use super::{Entry, Searchable, Walk, depth_first};
use crate::counted::Counted;
use crate::counted::form::{Form, Pen};
use crate::counted::order::PrefixOrder;
use crate::counted::sequence::{Alphabet, Arrays, Slices};
use crate::{
    solution::{Buffer, Solution},
    stream::{Step, Stream},
    tree::Tree,
};
use alloc::{format, string::String, vec::Vec};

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

impl<O: PrefixOrder, F: Spelled> Prunable for Stream<Counted<O, F>> {
    type Pruned<C> = Stream<Walk<Pruned<O, F, C>>>;
}

/// # Pruning
///
/// On the permutations, derangements, combinations, tuples, partitions, compositions and
/// lexicographic subsets. It does not compile on an order that is not a prefix tree:
///
/// ```compile_fail
/// lazycomb::Subsets::by_size(0..3, ..).filter_prefix(|_| true);
/// ```
impl<O: PrefixOrder, F: Spelled> Stream<Counted<O, F>> {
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
    pub fn filter_prefix<C: FnMut(&[F::Letter]) -> bool>(
        mut self,
        check: C,
    ) -> FilterPrefix<Self, C> {
        let (start, end) = self.0.path_bounds();
        let (mut order, form) = self.0.into_parts();
        order.truncate(0);
        let prefix = Vec::with_capacity(order.longest().min(128));
        Stream(Walk::between(
            Pruned { order, form, check, prefix, buffer: Buffer::default() },
            start,
            end,
        ))
    }
}

/// A form whose solutions are their letters, in the order of the path.
pub trait Spelled: Form {
    /// An element of a prefix.
    type Letter: Clone;

    /// Where the letters come from.
    type Alphabet: Alphabet<Letter = Self::Letter>;

    /// The form's letters.
    fn alphabet(&self) -> &Self::Alphabet;

    /// Lends a whole solution.
    fn view_of(letters: &[Self::Letter]) -> &Self::View;

    /// Yields a whole solution.
    fn item_of(letters: &[Self::Letter], buffer: &mut Buffer<Solution<Self::Letter>>)
    -> Self::Item;
}

impl<A: Alphabet> Spelled for Slices<A> {
    type Letter = A::Letter;
    type Alphabet = A;

    #[inline]
    fn alphabet(&self) -> &A {
        &self.0
    }

    #[inline]
    fn view_of(letters: &[A::Letter]) -> &[A::Letter] {
        letters
    }

    #[inline]
    fn item_of(
        letters: &[A::Letter],
        buffer: &mut Buffer<Solution<A::Letter>>,
    ) -> Solution<A::Letter> {
        buffer.copy(letters.len(), |place| &letters[place]).share()
    }
}

impl<T: Clone, const K: usize> Spelled for Arrays<T, K> {
    type Letter = T;
    type Alphabet = Vec<T>;

    #[inline]
    fn alphabet(&self) -> &Vec<T> {
        &self.0
    }

    #[inline]
    fn view_of(letters: &[T]) -> &[T; K] {
        letters.try_into().expect("every solution has K letters")
    }

    #[inline]
    fn item_of(letters: &[T], _buffer: &mut Buffer<Solution<T>>) -> [T; K] {
        Self::view_of(letters).clone()
    }
}

#[derive(Clone)]
pub struct Pruned<O, F: Spelled, C> {
    order: O,
    form: F,
    check: C,
    /// The letters of the path. Older ones stay beyond them, to be overwritten in place.
    prefix: Vec<F::Letter>,
    buffer: Buffer<Solution<F::Letter>>,
}

/// Writes into the prefix, and notes how much of it stays.
struct Scribe<'a, A: Alphabet> {
    pool: &'a [A::Letter],
    prefix: &'a mut Vec<A::Letter>,
    first_change: usize,
}

impl<'a, A: Alphabet> Scribe<'a, A> {
    #[inline(always)]
    fn new(alphabet: &'a A, prefix: &'a mut Vec<A::Letter>) -> Self {
        Self { pool: alphabet.pool(), prefix, first_change: usize::MAX }
    }
}

impl<A: Alphabet> Pen for Scribe<'_, A> {
    #[inline(always)]
    fn set(&mut self, place: usize, digit: usize) {
        self.first_change = self.first_change.min(place);
        match self.prefix.get_mut(place) {
            Some(slot) => A::write(self.pool, digit, slot),
            None => self.prefix.push(A::letter(self.pool, digit)),
        }
    }
}

impl<O: PrefixOrder, F: Spelled, C: FnMut(&[F::Letter]) -> bool> Pruned<O, F, C> {
    /// From a solution, takes the family's own quick step to the next, and asks about the prefixes
    /// that are new. If one fails, or the step leaves the subtree, the search goes on from there.
    #[inline(always)]
    fn step_on(&mut self, next: &mut usize, floor: usize, fuel: &mut u64) -> Option<Step<()>> {
        let mut pen = Scribe::new(self.form.alphabet(), &mut self.prefix);
        if !self.order.step::<false>(&mut pen) {
            self.order.truncate(0);
            return Some(Step::Done);
        }
        let first_change = pen.first_change;
        self.buffer.invalidate_from(first_change);
        if first_change < floor {
            self.order.step::<true>(&mut pen);
            return None;
        }
        *fuel -= (self.order.depth() - first_change) as u64;
        for place in first_change..self.order.depth() {
            if !(self.check)(&self.prefix[..place + 1]) {
                *next = self.order.path()[place] + 1;
                self.order.truncate(place);
                return None;
            }
        }
        Some(Step::Found(()))
    }

    #[inline(never)]
    fn search_on(&mut self, next: &mut usize, floor: usize, fuel: &mut u64) -> Step<()> {
        depth_first(self, next, floor, fuel, Self::enter)
    }
}

impl<O: PrefixOrder, F: Spelled, C> Tree for Pruned<O, F, C> {
    #[inline]
    fn path(&self) -> &[usize] {
        self.order.path()
    }

    fn bound(&self, depth: usize) -> usize {
        self.order.bound(depth)
    }

    fn fan_out(&self, depth: usize) -> usize {
        self.order.fan_out(depth)
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        self.order.child_from(from)
    }

    fn push(&mut self, digit: usize) {
        Scribe::new(self.form.alphabet(), &mut self.prefix).set(self.order.depth(), digit);
        self.order.push(digit);
    }

    #[inline]
    fn pop(&mut self) -> usize {
        self.buffer.invalidate_from(self.depth() - 1);
        self.order.pop()
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.order.is_solution()
    }
}

impl<O: PrefixOrder, F: Spelled, C: FnMut(&[F::Letter]) -> bool> Searchable for Pruned<O, F, C> {
    type Item = F::Item;
    type View = F::View;

    #[inline(always)]
    fn enter(&mut self, digit: usize) -> Entry {
        let place = self.order.depth();
        Scribe::new(self.form.alphabet(), &mut self.prefix).set(place, digit);
        if !(self.check)(&self.prefix[..place + 1]) {
            return Entry::Refused;
        }
        self.order.push(digit);
        Entry::of(self)
    }

    #[inline]
    fn run(&mut self, next: &mut usize, floor: usize, fuel: &mut u64) -> Step<()> {
        if *next == 0
            && self.is_solution()
            && *fuel > self.order.longest() as u64
            && let Some(step) = self.step_on(next, floor, fuel)
        {
            return step;
        }
        self.search_on(next, floor, fuel)
    }

    #[inline]
    fn view(&mut self) -> &F::View {
        F::view_of(&self.prefix[..self.depth()])
    }

    #[inline]
    fn item(&mut self) -> F::Item {
        F::item_of(&self.prefix[..self.order.depth()], &mut self.buffer)
    }

    fn describe(&self) -> String {
        format!("filtered {}", self.order.describe())
    }
}
