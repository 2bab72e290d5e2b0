//! Subsets in depth-first order.

use super::subsets::Subsets;
use super::{OfPool, pop_digit, short_path};
use crate::counted::form::Stage;
use crate::counted::order::{Order, PrefixOrder};
use crate::counted::{Counted, aim::Aim, sequence::Slices};
use crate::limits::{MAX_RANK_BITS, read_pool, refuse_rank};
use crate::numbers::Count;
use crate::tree::Tree;
use alloc::{format, string::String, vec::Vec};
use core::ops::ControlFlow;

/// The stream of [`Subsets::lexicographic`].
pub type LexicographicSubsets<T> = OfPool<DepthFirst, T>;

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
        Counted::stream(DepthFirst { n: pool.len(), path: short_path(pool.len()) }, Slices(pool))
    }
}

/// The path lists the chosen positions, rising.
#[derive(Clone)]
pub struct DepthFirst {
    n: usize,
    path: Vec<usize>,
}

impl DepthFirst {
    /// The first position after those that the path takes before `depth`.
    #[inline]
    fn least(&self, depth: usize) -> usize {
        self.path[..depth].last().map_or(0, |last| last + 1)
    }
}

impl Tree for DepthFirst {
    #[inline]
    fn path(&self) -> &[usize] {
        &self.path
    }

    fn bound(&self, _depth: usize) -> usize {
        self.n
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        Some(from.max(self.least(self.depth()))).filter(|&position| position < self.n)
    }

    #[inline]
    fn push(&mut self, position: usize) {
        self.path.push(position);
    }

    #[inline]
    fn pop(&mut self) -> usize {
        pop_digit(&mut self.path)
    }

    #[inline]
    fn is_solution(&self) -> bool {
        true
    }
}

impl Order for DepthFirst {
    const FIXED_LEN: bool = false;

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
        let free = self.n - self.least(depth);
        (free as u64 <= max_bits).then(|| Count::power_of_two(free))
    }

    fn descend(&mut self, aim: &mut Aim<'_>) {
        // Each round passes the current subset, then the children before the goal's.
        while aim.passes(self.depth(), 0, &Count::ONE) {
            let mut position = self.least(self.depth());
            loop {
                // Asking first spares a huge power of two for each of many small steps.
                let free = self.n - position - 1;
                let is_goal = match aim.path() {
                    Some(path) => path[self.depth()] == position,
                    None => aim.rank().bits() <= free as u64,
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

    fn describe(&self) -> String {
        format!("lexicographic_subsets({})", self.n)
    }

    /// Goes through the last three elements, when they are the next to add.
    #[inline(always)]
    fn burst(&mut self, stage: &mut impl Stage) -> ControlFlow<()> {
        let (len, a) = (self.depth(), self.least(self.depth()));
        stage.show(len)?;
        if a + 3 != self.n || !stage.admits(7, len + 3) {
            return ControlFlow::Continue(());
        }
        let mut show = |depth, position| {
            stage.set(len + depth, a + position);
            stage.show(len + depth + 1)
        };
        show(0, 0)?;
        show(1, 1)?;
        show(2, 2)?;
        show(1, 2)?;
        show(0, 1)?;
        show(1, 2)?;
        show(0, 2)?;
        self.push(a + 2);
        ControlFlow::Continue(())
    }
}

impl PrefixOrder for DepthFirst {}
