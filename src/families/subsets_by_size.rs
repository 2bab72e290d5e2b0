//! Subsets by size: one run of combinations after another.

use super::combinations::Choose;
use super::subsets::Subsets;
use super::{OfPool, pop_digit};
use crate::counted::form::{Pen, Stage};
use crate::counted::order::{Order, follow};
use crate::counted::{Counted, aim::Aim, sequence::Slices};
use crate::numbers::Count;
use crate::numbers::formulas::{Binomials, binomial};
use crate::{
    limits::read_pool,
    sizes::{Interval, Sizes},
    tree::Tree,
};
use alloc::{format, string::String, vec::Vec};
use core::ops::ControlFlow;

/// The stream of [`Subsets::by_size`].
pub type SubsetsBySize<T> = OfPool<BySize, T>;

impl<T: Clone> Subsets<T> {
    /// The subsets of the given sizes, by size and then in lexicographic order. With `..` this is
    /// `powerset` in itertools.
    ///
    /// ```
    /// # use lazycomb::Subsets;
    /// let subsets: Vec<String> = Subsets::by_size("abc".chars(), 1..=2).map(String::from_iter).collect();
    /// assert_eq!(subsets, ["a", "b", "c", "ab", "ac", "bc"]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn by_size(pool: impl IntoIterator<Item = T>, sizes: impl Into<Sizes>) -> SubsetsBySize<T> {
        let pool = read_pool(pool);
        Counted::stream(BySize::new(pool.len(), sizes.into().interval), Slices(pool))
    }
}

/// The path's first digit is the size, and the rest are a combination of that size.
#[derive(Clone)]
pub struct BySize {
    sizes: Interval,
    chosen: Choose<1, 1>,
}

impl BySize {
    #[inline]
    fn new(n: usize, sizes: Interval) -> Self {
        let sizes = sizes.within(0, n);
        Self { sizes, chosen: Choose::new(n, sizes.max.min(128).max(sizes.min)) }
    }

    /// Moves to the first subset of the next size, or the last of the size before.
    #[inline]
    fn change_size<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        let size = if BACK {
            self.sizes.last_below(self.chosen.k)
        } else {
            self.sizes.first_from(self.chosen.k + 1)
        };
        let Some(size) = size else { return false };
        self.truncate(0);
        self.push(size);
        let first = if BACK { self.chosen.n - size } else { 0 };
        for place in 0..size {
            self.chosen.push(first + place);
            pen.set(place, first + place);
        }
        true
    }
}

impl Tree for BySize {
    #[inline]
    fn path(&self) -> &[usize] {
        &self.chosen.path
    }

    fn bound(&self, _depth: usize) -> usize {
        self.chosen.n + 1
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        if self.depth() == 0 { self.sizes.first_from(from) } else { self.chosen.child_from(from) }
    }

    #[inline]
    fn push(&mut self, digit: usize) {
        if self.depth() == 0 {
            self.chosen.k = digit;
            self.chosen.path.push(digit);
        } else {
            self.chosen.push(digit);
        }
    }

    #[inline]
    fn pop(&mut self) -> usize {
        if self.depth() == 1 { pop_digit(&mut self.chosen.path) } else { self.chosen.pop() }
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.depth() > 0 && self.chosen.is_solution()
    }
}

impl Order for BySize {
    const FIXED_LEN: bool = false;
    const HIDDEN: usize = 1;

    #[inline]
    fn longest(&self) -> usize {
        self.sizes.max
    }

    #[inline]
    fn child_below(&self, below: usize) -> Option<usize> {
        if self.depth() == 0 {
            self.sizes.last_below(below)
        } else {
            self.chosen.child_below(below)
        }
    }

    fn size_at(&self, depth: usize, max_bits: u64) -> Option<Count> {
        let n = self.chosen.n;
        if depth > 0 {
            return self.chosen.size_at(depth, max_bits);
        } else if self.sizes == Interval::ALL.within(0, n) {
            return (n as u64 <= max_bits).then(|| Count::power_of_two(n));
        }
        // The size nearest the middle has the most subsets, so it tells at once if they are too many.
        binomial(n, (n / 2).max(self.sizes.min).min(self.sizes.max), max_bits)?;
        let mut binomials = Binomials::default();
        Some(self.sizes.iter().fold(Count::ZERO, |total, size| total + &binomials.get(n, size)))
    }

    fn descend(&mut self, aim: &mut Aim<'_>) {
        if self.depth() == 0 {
            let (mut binomials, mut size) = (Binomials::default(), self.sizes.min);
            while aim.passes(0, size + 1, &binomials.get(self.chosen.n, size)) {
                size += 1;
            }
            self.push(size);
        }
        self.chosen.descend(aim);
    }

    fn describe(&self) -> String {
        format!("subsets_by_size({}, sizes {})", self.chosen.n, self.sizes)
    }

    #[inline(always)]
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        self.chosen.step::<BACK>(pen) || self.change_size::<BACK>(pen)
    }

    #[inline(always)]
    fn burst(&mut self, stage: &mut impl Stage) -> ControlFlow<()> {
        self.chosen.burst(stage)
    }

    fn identify(&self, len: usize, matches: impl Fn(usize, usize) -> bool) -> Option<Vec<usize>> {
        follow(self.clone(), &[len], len, matches)
    }
}
