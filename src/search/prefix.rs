//! `filter_prefix`: a counted family's tree, searched under a caller's check.

use super::sketch::Sketch;
use super::{Entry, Searchable, Walk};
use crate::counted::Counted;
use crate::counted::form::Form;
use crate::counted::order::PrefixOrder;
use crate::counted::sequence::{Alphabet, Arrays, Slices};
use crate::{solution::Solution, stream::Stream, tree::Tree};
use alloc::{format, string::String, vec::Vec};

/// The stream of [`filter_prefix`](Stream::filter_prefix).
pub type FilterPrefix<O, F, C> = Stream<Walk<Pruned<O, F, C>>>;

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
    ) -> FilterPrefix<O, F, C> {
        let (start, end) = self.0.path_bounds();
        let (mut order, form) = self.0.into_parts();
        order.truncate(0);
        let prefix = Vec::with_capacity(order.longest().min(128));
        Stream(Walk::between(
            Pruned {
                order,
                form,
                check,
                prefix,
                sketch: Sketch::default(),
            },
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
    fn item_of(letters: &[Self::Letter], sketch: &mut Sketch<Self::Letter>) -> Self::Item;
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
    fn item_of(letters: &[A::Letter], sketch: &mut Sketch<A::Letter>) -> Solution<A::Letter> {
        sketch
            .update(letters.len(), |place| &letters[place])
            .share()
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
    fn item_of(letters: &[T], _sketch: &mut Sketch<T>) -> [T; K] {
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
    sketch: Sketch<F::Letter>,
}

impl<O: PrefixOrder, F: Spelled, C> Pruned<O, F, C> {
    /// Writes the letter that `digit` would add, and returns the length with it.
    #[inline(always)]
    fn spell(&mut self, digit: usize) -> usize {
        let (depth, pool) = (self.order.depth(), self.form.alphabet().pool());
        match self.prefix.get_mut(depth) {
            Some(slot) => F::Alphabet::write(pool, digit, slot),
            None => self.prefix.push(F::Alphabet::letter(pool, digit)),
        }
        depth + 1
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

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        self.order.child_from(from)
    }

    fn push(&mut self, digit: usize) {
        self.spell(digit);
        self.order.push(digit);
    }

    #[inline]
    fn pop(&mut self) -> usize {
        self.sketch.retreat(self.depth() - 1);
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
        let len = self.spell(digit);
        if !(self.check)(&self.prefix[..len]) {
            return Entry::Refused;
        }
        self.order.push(digit);
        Entry::of(self)
    }

    #[inline]
    fn view(&mut self) -> &F::View {
        F::view_of(&self.prefix[..self.depth()])
    }

    #[inline]
    fn item(&mut self) -> F::Item {
        F::item_of(&self.prefix[..self.order.depth()], &mut self.sketch)
    }

    fn describe(&self) -> String {
        format!("filtered {}", self.order.describe())
    }
}
