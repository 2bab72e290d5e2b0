//! The arrangements of a multiset.

use super::by_position::Permutations;
use crate::families::arrangement::{Arrangement, burst, permute, read_kinds};
use crate::families::prelude::*;
use crate::numbers::formulas::{exactly, multinomial};

/// The stream of [`Permutations::distinct`].
pub type DistinctPermutations<T> = OfPool<DistinctPermutationOrder, T>;

/// # `Permutations`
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
        let (copies, pool) = read_kinds(pool);
        of_pool(DistinctPermutationOrder { tree: Arrangement::with_copies(copies) }, pool)
    }
}

/// The path lists kinds of element, numbered in ascending order.
#[derive(Clone)]
pub struct DistinctPermutationOrder {
    tree: Arrangement,
}

impl Tree for DistinctPermutationOrder {
    delegate!(path, bound, child_from, push, pop, is_solution, truncate);
}

impl CountedTree for DistinctPermutationOrder {
    const FIXED_LEN: bool = true;
    const IS_GREEDY: bool = true;

    #[inline]
    fn longest(&self) -> usize {
        self.tree.digits.len()
    }

    fn size_at(&self, depth: usize, max_bits: u64) -> Option<Count> {
        if depth == 0 {
            return multinomial(self.tree.copies.iter().copied(), max_bits);
        }
        let mut rest = self.tree.digits[depth..].to_vec();
        rest.sort_unstable();
        multinomial(rest.chunk_by(usize::eq).map(<[usize]>::len), max_bits)
    }

    fn descend(&mut self, aim: &mut Aim<'_>) {
        let mut size = exactly(|max_bits| self.size_at(self.depth(), max_bits));
        while let [least, ..] = *self.tree.unused() {
            // Each unused element leads an equal share of the arrangements.
            let unused = self.tree.unused().len();
            let from = |kind| size.clone().scaled(unused - self.tree.unused_below(kind), unused);
            let kind = aim.choose(self.depth(), least, self.tree.copies.len(), from);
            size = size
                .scaled(self.tree.unused_below(kind + 1) - self.tree.unused_below(kind), unused);
            self.push(kind);
        }
    }

    #[inline]
    fn sample(&self, dice: &mut impl Dice) -> Option<Vec<usize>> {
        Some(dice.anagram(&self.tree.copies))
    }

    fn describe(&self) -> String {
        format!(
            "distinct_permutations({}, copies {:08x})",
            self.longest(),
            digest(self.tree.copies.iter().copied())
        )
    }

    #[inline]
    fn rewind<const BACK: bool>(&mut self) -> bool {
        self.tree.place_extremes::<BACK>(self.longest());
        true
    }

    #[inline(always)]
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        permute::<BACK, _>(&mut self.tree.digits, pen).is_some()
    }

    #[inline(always)]
    fn burst(&mut self, pen: &mut impl BurstPen) -> ControlFlow<()> {
        burst::<true, _>(&mut self.tree.digits, pen)
    }
}
