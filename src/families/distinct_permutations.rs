//! The arrangements of a multiset.

use super::OfPool;
use super::arrangement::{Arrangement, burst, permute};
use super::permutations::Permutations;
use crate::counted::form::{Pen, Stage};
use crate::counted::order::{Order, PrefixOrder};
use crate::counted::{Counted, aim::Aim, sequence::Slices};
use crate::numbers::Count;
use crate::numbers::formulas::{exactly, multinomial};
use crate::{limits::read_pool, stream::checkpoint::digest, tree::Tree};
use alloc::{format, string::String, vec::Vec};
use core::ops::ControlFlow;

/// The stream of [`Permutations::distinct`].
pub type DistinctPermutations<T> = OfPool<Anagrams, T>;

impl<T: Clone + Ord> Permutations<T> {
    /// Each arrangement of a multiset once, ascending by value. Of equal elements, the first
    /// stands for all. It yields what `sorted().permutations(n).unique()` does in itertools.
    ///
    /// ```
    /// # use lazycomb::Permutations;
    /// assert!(Permutations::distinct([2, 1, 1]).eq([[1, 1, 2], [1, 2, 1], [2, 1, 1]]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn distinct(pool: impl IntoIterator<Item = T>) -> DistinctPermutations<T> {
        let mut pool = read_pool(pool);
        pool.sort();
        let copies: Vec<usize> = pool.chunk_by(T::eq).map(<[T]>::len).collect();
        let mut digits = Vec::with_capacity(pool.len());
        copies
            .iter()
            .enumerate()
            .for_each(|(kind, &copies)| digits.resize(digits.len() + copies, kind));
        pool.dedup();
        Counted::stream(Anagrams { row: Arrangement::new(digits), copies }, Slices(pool))
    }
}

/// The path lists kinds of element, numbered in ascending order.
#[derive(Clone)]
pub struct Anagrams {
    row: Arrangement,
    /// How many there are of each kind.
    copies: Vec<usize>,
}

impl Tree for Anagrams {
    #[inline]
    fn path(&self) -> &[usize] {
        self.row.path()
    }

    fn bound(&self, _depth: usize) -> usize {
        self.copies.len()
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        self.row.first_from(from)
    }

    #[inline]
    fn push(&mut self, kind: usize) {
        self.row.push(kind);
    }

    #[inline]
    fn pop(&mut self) -> usize {
        self.row.pop()
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.row.unused().is_empty()
    }

    #[inline]
    fn truncate(&mut self, depth: usize) {
        self.row.truncate(depth);
    }
}

impl Order for Anagrams {
    #[inline]
    fn longest(&self) -> usize {
        self.row.digits.len()
    }

    #[inline]
    fn child_below(&self, below: usize) -> Option<usize> {
        self.row.last_below(below)
    }

    fn size_at(&self, depth: usize, max_bits: u64) -> Option<Count> {
        if depth == 0 {
            return multinomial(self.copies.iter().copied(), max_bits);
        }
        let mut rest = self.row.digits[depth..].to_vec();
        rest.sort_unstable();
        multinomial(rest.chunk_by(usize::eq).map(<[usize]>::len), max_bits)
    }

    fn descend(&mut self, aim: &mut Aim<'_>) {
        let mut size = exactly(|max_bits| self.size_at(self.depth(), max_bits));
        while let [least, ..] = *self.row.unused() {
            // Each unused element leads an equal share of the arrangements.
            let unused = self.row.unused().len();
            let from = |kind| size.clone().scaled(unused - self.row.unused_below(kind), unused);
            let kind = aim.choose(self.depth(), least, self.copies.len(), from);
            size =
                size.scaled(self.row.unused_below(kind + 1) - self.row.unused_below(kind), unused);
            self.push(kind);
        }
    }

    fn describe(&self) -> String {
        format!(
            "distinct_permutations({}, copies {:08x})",
            self.longest(),
            digest(self.copies.iter().copied())
        )
    }

    #[inline]
    fn rewind<const BACK: bool>(&mut self) -> bool {
        self.row.rewind::<BACK>(self.longest());
        true
    }

    #[inline(always)]
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        permute::<BACK, _>(&mut self.row.digits, pen).is_some()
    }

    #[inline(always)]
    fn burst(&mut self, stage: &mut impl Stage) -> ControlFlow<()> {
        burst::<true, _>(&mut self.row.digits, stage)
    }
}

impl PrefixOrder for Anagrams {}
