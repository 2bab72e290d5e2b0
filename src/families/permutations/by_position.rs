//! Permutations of a pool, or of some of it.

use crate::counted::pen::Blank;
use crate::families::arrangement::{Arrangement, burst, permute};
use crate::families::prelude::*;
use crate::numbers::formulas::product;
use crate::numbers::radix;

/// The orderings of a pool, in lexicographic order by position.
///
/// An empty pool, or `k = 0`, gives one empty permutation, and `k` above the pool's size gives none.
/// Equal elements are told apart by position, except under [`distinct`](Self::distinct). A step
/// takes constant time on average.
pub type Permutations<T> = OfPool<PermutationOrder, T>;

/// The stream of [`Permutations::arrays`].
pub type ArrayPermutations<T, const K: usize> = OfArrays<PermutationOrder, T, K>;

/// # `Permutations`
impl<T: Clone> Permutations<T> {
    /// All n! orderings.
    ///
    /// ```
    /// # use lazycomb::Permutations;
    /// let words: Vec<String> = Permutations::new("abc".chars()).map(String::from_iter).collect();
    /// assert_eq!(words, ["abc", "acb", "bac", "bca", "cab", "cba"]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn new(pool: impl IntoIterator<Item = T>) -> Self {
        let pool = read_pool(pool);
        of_pool(PermutationOrder::new(pool.len(), pool.len()), pool)
    }

    /// The orderings of each `k` elements; `permutations(k)` in itertools.
    ///
    /// ```
    /// # use lazycomb::Permutations;
    /// assert!(Permutations::of_len(1..=3, 2).eq([[1, 2], [1, 3], [2, 1], [2, 3], [3, 1], [3, 2]]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn of_len(pool: impl IntoIterator<Item = T>, k: usize) -> Self {
        let pool = read_pool(pool);
        of_pool(PermutationOrder::new(pool.len(), k), pool)
    }

    /// The permutations of [`of_len`](Self::of_len), as arrays.
    ///
    /// ```
    /// # use lazycomb::Permutations;
    /// let differences: Vec<_> = Permutations::arrays([1, 4]).map(|[a, b]| a - b).collect();
    /// assert_eq!(differences, [-3, 3]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn arrays<const K: usize>(pool: impl IntoIterator<Item = T>) -> ArrayPermutations<T, K> {
        let pool = read_pool(pool);
        of_arrays(PermutationOrder::new(pool.len(), K), pool)
    }
}

/// The path lists the positions taken so far.
#[derive(Clone)]
pub struct PermutationOrder {
    tree: Arrangement,
    pub(crate) k: usize,
    /// At a solution, how many unused positions are less than the last one placed.
    turn: usize,
    /// Scratch space for `descend`, kept so that a jump allocates nothing.
    code: Vec<usize>,
}

impl PermutationOrder {
    #[inline]
    pub(crate) fn new(n: usize, k: usize) -> Self {
        Self { tree: Arrangement::new(n), k, turn: 0, code: Vec::new() }
    }

    #[inline]
    pub(crate) fn n(&self) -> usize {
        self.tree.digits.len()
    }

    /// The step when some positions stay unused, and so have no element to swap.
    #[inline(always)]
    fn step_partial<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        let (digits, k) = (&mut self.tree.digits[..], self.k);
        let Some(last) = k.checked_sub(1) else {
            return false;
        };
        let index = if BACK { self.turn.wrapping_sub(1) } else { self.turn };
        if index < digits.len() - k {
            digits.swap(last, k + index);
            pen.set(last, digits[last]);
            self.turn = if BACK { index } else { index + 1 };
            return true;
        }
        // With the unused positions falling, the whole row is the last that starts this way.
        if !BACK {
            digits[k..].reverse();
        }
        let Some(pivot) = permute::<BACK, _>(digits, &mut Blank) else {
            return false;
        };
        if BACK {
            digits[k..].reverse();
        }
        (pivot..k).for_each(|place| pen.set(place, digits[place]));
        self.turn = if BACK { digits.len() - k } else { 0 };
        true
    }
}

impl Tree for PermutationOrder {
    delegate!(path, bound, pop, truncate);

    fn fan_out(&self, depth: usize) -> usize {
        self.n() - depth
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        (self.depth() < self.k && self.k <= self.n()).then(|| self.tree.child_from(from))?
    }

    #[inline]
    fn push(&mut self, position: usize) {
        self.turn = self.tree.unused_below(position);
        self.tree.place(self.turn);
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.depth() == self.k
    }
}

impl CountedTree for PermutationOrder {
    const FIXED_LEN: bool = true;
    const IS_GREEDY: bool = true;

    #[inline]
    fn longest(&self) -> usize {
        self.k
    }

    #[inline]
    fn size_at(&self, depth: usize, max_bits: u64) -> Option<Count> {
        let Some(unused) = self.n().checked_sub(self.k) else {
            return Some(Count::ZERO);
        };
        product((unused + 1..self.n() - depth + 1).rev(), max_bits)
    }

    fn descend(&mut self, aim: &mut Aim<'_>) {
        let (depth, unused) = (self.depth(), self.tree.unused().len());
        let mut code = core::mem::take(&mut self.code);
        code.resize(self.k - depth, 0);
        for (index, &position) in
            code.iter_mut().zip(aim.path.map_or(&[][..], |path| &path[depth..]))
        {
            self.push(position);
            *index = self.turn;
        }
        aim.mixed_radix(&mut code, |place| unused - place);
        for index in code.drain(..).skip(self.depth() - depth) {
            self.turn = index;
            self.tree.place(index);
        }
        self.code = code;
    }

    #[inline]
    fn sample(&self, dice: &mut impl Dice) -> Option<Vec<usize>> {
        (self.k <= self.n()).then(|| dice.arrange(self.n(), self.k))
    }

    #[inline]
    fn is_shuffle(&self) -> bool {
        self.k == self.n()
    }

    /// A seek lays out the unused positions too, and shifts them at each level.
    fn descent_cost(&self, bits: u64) -> u64 {
        let levels = (self.k as u64).min(bits);
        let unused = self.n().saturating_sub(self.k) as u64;
        descent_cost(
            self.n() / 4 + self.k.min(self.n()),
            levels,
            4 + bits / 32 + (unused + levels) / 16,
        )
    }

    fn describe(&self) -> String {
        format!("permutations({}, {})", self.n(), self.k)
    }

    /// A few out of many are placed without a copy of the pool's positions.
    fn quick_unrank(&self, rank: &Count) -> Option<Vec<usize>> {
        if self.k > self.n().isqrt()
            || self.size_at(0, rank.bits()).is_some_and(|total| total <= *rank)
        {
            return None;
        }
        let mut path = vec![0; self.k];
        radix::split(rank.clone(), &mut path, |place| self.n() - place);
        for place in (0..self.k).rev() {
            let taken = path[place];
            path[place + 1..].iter_mut().for_each(|later| *later += usize::from(*later >= taken));
        }
        Some(path)
    }

    #[inline]
    fn rewind<const BACK: bool>(&mut self) -> bool {
        let Some(unused) = self.n().checked_sub(self.k) else {
            return false;
        };
        self.tree.place_extremes::<BACK>(self.k);
        self.turn = if BACK { unused } else { 0 };
        true
    }

    #[inline(always)]
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        if self.k == self.n() {
            permute::<BACK, _>(&mut self.tree.digits, pen).is_some()
        } else {
            self.step_partial::<BACK>(pen)
        }
    }

    #[inline(always)]
    fn burst(&mut self, pen: &mut impl BurstPen) -> ControlFlow<()> {
        let (digits, k) = (&mut self.tree.digits[..], self.k);
        if k == digits.len() {
            return burst::<false, _>(digits, pen);
        }
        pen.show(k)?;
        // The last place runs through the greater unused positions.
        let greater = k + self.turn..digits.len();
        if k > 0 && pen.admits(greater.len(), k) {
            for &position in &digits[greater.clone()] {
                pen.set(k - 1, position);
                pen.show(k)?;
            }
            self.turn += greater.len();
            greater.fold(digits[k - 1], |lower, index| {
                digits[k - 1] = digits[index];
                core::mem::replace(&mut digits[index], lower)
            });
        }
        ControlFlow::Continue(())
    }
}
