//! Subsets in depth-first order.

use super::bitmask::Subsets;
use crate::families::prelude::*;
use crate::limits::{MAX_RANK_BITS, refuse_rank};
use crate::numbers::formulas::power_of_two;

/// The stream of [`Subsets::lexicographic`].
pub type LexicographicSubsets<T> = OfPool<LexicographicSubsetOrder, T>;

/// # `Subsets`
impl<T: Clone> Subsets<T> {
    /// Subsets in depth-first order: each comes just before those that start with it.
    /// This is the order of subsets that [`filter_prefix`](crate::Stream::filter_prefix) can prune.
    ///
    /// ```
    /// # use lazycomb::Subsets;
    /// let subsets: Vec<String> = Subsets::lexicographic("abc".chars()).map(String::from_iter).collect();
    /// assert_eq!(subsets, ["", "a", "ab", "abc", "ac", "b", "bc", "c"]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn lexicographic(pool: impl IntoIterator<Item = T>) -> LexicographicSubsets<T> {
        let pool = read_pool(pool);
        of_pool(LexicographicSubsetOrder { n: pool.len(), path: short_path(pool.len()) }, pool)
    }
}

/// The path lists the chosen positions, rising.
#[derive(Clone)]
pub struct LexicographicSubsetOrder {
    n: usize,
    path: Vec<usize>,
}

impl LexicographicSubsetOrder {
    /// The first position after those that the path takes before `depth`.
    #[inline]
    fn least(&self, depth: usize) -> usize {
        self.path[..depth].last().map_or(0, |last| last + 1)
    }
}

impl Tree for LexicographicSubsetOrder {
    plain_path!();

    fn bound(&self, _depth: usize) -> usize {
        self.n
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        Some(from.max(self.least(self.depth()))).filter(|&position| position < self.n)
    }

    #[inline]
    fn is_solution(&self) -> bool {
        true
    }
}

impl CountedTree for LexicographicSubsetOrder {
    const IS_GREEDY: bool = true;

    #[inline]
    fn longest(&self) -> usize {
        self.n
    }

    #[inline]
    fn child_below(&self, below: usize) -> Option<usize> {
        below.min(self.n).checked_sub(1).filter(|&position| position >= self.least(self.depth()))
    }

    #[inline]
    fn size_at(&self, depth: usize, max_bits: u64) -> Option<Count> {
        power_of_two(self.n - self.least(depth), max_bits)
    }

    fn descend(&mut self, aim: &mut Aim<'_>) {
        // Each round passes the current subset, then the children before the goal's.
        while aim.passes(self.depth(), 0, &Count::ONE) {
            let mut position = self.least(self.depth());
            loop {
                // Asking first spares a huge power of two for each of many small steps.
                let free = self.n - position - 1;
                let is_goal = match aim.path {
                    Some(path) => path[self.depth()] == position,
                    None => aim.rank.bits() <= free as u64,
                };
                if is_goal {
                    break;
                } else if free as u64 > MAX_RANK_BITS {
                    refuse_rank();
                }
                position += 1;
                aim.passes(self.depth(), position, &Count::power_of_two(free));
            }
            self.push(position);
        }
    }

    #[inline]
    fn sample(&self, dice: &mut impl Dice) -> Option<Vec<usize>> {
        Some(dice.subset(self.n))
    }

    fn descent_cost(&self, bits: u64) -> u64 {
        descent_cost(2 * self.n, bits, 4 + bits / 256)
    }

    fn describe(&self) -> String {
        format!("lexicographic_subsets({})", self.n)
    }

    /// Goes through the last three elements, when they are the next to add.
    #[inline(always)]
    fn burst(&mut self, pen: &mut impl BurstPen) -> ControlFlow<()> {
        let (len, a) = (self.depth(), self.least(self.depth()));
        pen.show(len)?;
        if a + 3 != self.n || !pen.admits(7, len + 3) {
            return ControlFlow::Continue(());
        }
        extend::<Levels<3>>(pen, len, self.n)?;
        self.push(a + 2);
        ControlFlow::Continue(())
    }
}

/// Shows the subset of `len` elements with each non-empty subset of the last `N` of `n` added.
#[inline(always)]
fn extend<N: Unroll>(pen: &mut impl BurstPen, len: usize, n: usize) -> ControlFlow<()> {
    if const { N::LEVELS == 0 } {
        return ControlFlow::Continue(());
    }
    pen.set(len, n - N::LEVELS);
    pen.show(len + 1)?;
    extend::<N::Inner>(pen, len + 1, n)?;
    extend::<N::Inner>(pen, len, n)
}
