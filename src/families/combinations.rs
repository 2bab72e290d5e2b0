//! Combinations, with or without replacement.

use super::nested_loops::{Nest, SixLoops, TwoLoops};
use super::{OfArrays, OfPool, pop_digit, run_within};
use crate::counted::form::{Pen, Stage};
use crate::counted::order::{Order, PrefixOrder};
use crate::counted::sequence::{Arrays, Slices};
use crate::counted::{Counted, aim::Aim};
use crate::limits::{MAX_LEN, read_pool, within};
use crate::numbers::Count;
use crate::numbers::formulas::{Binomials, binomial};
use crate::tree::Tree;
use alloc::{format, string::String, vec::Vec};
use core::ops::{ControlFlow, Range};

/// The ways to choose `k` elements of a pool, in lexicographic order by position.
///
/// A combination lists its elements in the pool's order. `k = 0` gives one empty combination, and
/// `k` above the pool's size gives none. Equal elements are told apart by position, except under
/// [`distinct`](Self::distinct). A step takes constant time on average.
pub type Combinations<T> = OfPool<Choose<1>, T>;

/// The stream of [`Combinations::with_replacement`].
pub type CombinationsWithReplacement<T> = OfPool<Choose<0>, T>;

/// The stream of [`Combinations::arrays`].
pub type ArrayCombinations<T, const K: usize> = OfArrays<Choose<1>, T, K>;

impl<T: Clone> Combinations<T> {
    /// The C(n, k) combinations; `combinations` in itertools.
    ///
    /// ```
    /// # use lazycomb::Combinations;
    /// assert!(Combinations::new(1..=3, 2).eq([[1, 2], [1, 3], [2, 3]]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn new(pool: impl IntoIterator<Item = T>, k: usize) -> Self {
        let pool = read_pool(pool);
        Counted::stream(Choose::new(pool.len(), k), Slices(pool))
    }

    /// The C(n + k - 1, k) combinations in which an element may repeat.
    ///
    /// ```
    /// # use lazycomb::Combinations;
    /// assert!(Combinations::with_replacement(1..=2, 2).eq([[1, 1], [1, 2], [2, 2]]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn with_replacement(
        pool: impl IntoIterator<Item = T>,
        k: usize,
    ) -> CombinationsWithReplacement<T> {
        let pool = read_pool(pool);
        let k = if pool.is_empty() { k } else { within("k", k, MAX_LEN) };
        Counted::stream(Choose::new(pool.len(), k), Slices(pool))
    }

    /// The combinations of [`new`](Self::new), as arrays.
    ///
    /// ```
    /// # use lazycomb::Combinations;
    /// let products: Vec<_> = Combinations::arrays([2, 3, 5]).map(|[a, b]| a * b).collect();
    /// assert_eq!(products, [6, 10, 15]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn arrays<const K: usize>(pool: impl IntoIterator<Item = T>) -> ArrayCombinations<T, K> {
        let pool = read_pool(pool);
        Counted::stream(Choose::new(pool.len(), K), Arrays(pool))
    }
}

/// The path lists the chosen positions, each at least `GAP` above the one before. They follow
/// `HIDDEN` digits that belong to an enclosing order.
#[derive(Clone)]
pub struct Choose<const GAP: usize, const HIDDEN: usize = 0> {
    pub(super) n: usize,
    pub(super) k: usize,
    pub(super) path: Vec<usize>,
    /// How many places are below their highest position. They are always the first ones.
    open: usize,
}

impl<const GAP: usize, const HIDDEN: usize> Choose<GAP, HIDDEN> {
    #[inline]
    pub(super) fn new(n: usize, k: usize) -> Self {
        Self {
            n,
            k,
            path: Vec::with_capacity(HIDDEN + if GAP * k <= n && n > 0 { k } else { 0 }),
            open: 0,
        }
    }

    /// The next place to fill.
    #[inline]
    fn place(&self) -> usize {
        self.path.len() - HIDDEN
    }

    #[inline]
    fn least(&self, place: usize) -> usize {
        self.letters()[..place].last().map_or(0, |last| last + GAP)
    }

    /// One past the highest position that `place` may take.
    #[inline]
    fn end(&self, place: usize) -> usize {
        self.n.saturating_sub(GAP * (self.k - place - 1))
    }

    /// Whether the last places are at the start of their loops, and `stage` admits all their turns.
    #[inline(always)]
    fn may_burst<N: Nest>(&self, stage: &impl Stage) -> bool {
        let (letters, k) = (self.letters(), self.place());
        let Some(first) = k.checked_sub(N::PLACES) else { return false };
        let bits = N::PLACES as u32 * (usize::BITS - (self.n - letters[first]).leading_zeros());
        letters[k - 1] == letters[first] + GAP * (N::PLACES - 1)
            && bits < usize::BITS
            && stage.admits(1 << bits, k)
    }

    #[inline(always)]
    fn burst_in<N: Nest>(&mut self, stage: &mut impl Stage) -> ControlFlow<()> {
        let (n, k) = (self.n, self.place());
        let last_places = &mut self.path[HIDDEN..][k - N::PLACES..];
        N::run::<GAP>(stage, n, k, last_places[0])?;
        (0..N::PLACES).for_each(|after| last_places[N::PLACES - 1 - after] = n - 1 - GAP * after);
        self.open = k - N::PLACES;
        ControlFlow::Continue(())
    }

    /// The `n` of the binomial that counts the ways to fill `places` places from `position` on.
    #[inline]
    fn choices(&self, position: usize, places: usize) -> usize {
        self.n - position + (1 - GAP) * places.saturating_sub(1)
    }
}

impl<const GAP: usize, const HIDDEN: usize> Tree for Choose<GAP, HIDDEN> {
    #[inline]
    fn path(&self) -> &[usize] {
        &self.path
    }

    fn bound(&self, _depth: usize) -> usize {
        self.n
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        let place = self.place();
        Some(from.max(self.least(place)))
            .filter(|&position| place < self.k && position < self.end(place))
    }

    #[inline]
    fn push(&mut self, position: usize) {
        self.open += usize::from(position + 1 < self.end(self.place()));
        self.path.push(position);
    }

    #[inline]
    fn pop(&mut self) -> usize {
        self.open = self.open.min(self.place() - 1);
        pop_digit(&mut self.path)
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.place() == self.k
    }
}

impl<const GAP: usize, const HIDDEN: usize> Order for Choose<GAP, HIDDEN> {
    const HIDDEN: usize = HIDDEN;

    #[inline]
    fn longest(&self) -> usize {
        self.k
    }

    #[inline]
    fn child_below(&self, below: usize) -> Option<usize> {
        let place = Some(self.place()).filter(|&place| place < self.k)?;
        below.min(self.end(place)).checked_sub(1).filter(|&position| position >= self.least(place))
    }

    #[inline]
    fn size_at(&self, depth: usize, max_bits: u64) -> Option<Count> {
        let places = self.k - (depth - HIDDEN);
        binomial(self.choices(self.least(depth - HIDDEN), places), places, max_bits)
    }

    fn descend(&mut self, aim: &mut Aim<'_>) {
        // How far apart positions may be, on average, for trying each to beat bisecting.
        const DENSE: usize = 16;

        let mut binomials = Binomials::default();
        let mut size = None;
        for place in self.place()..self.k {
            let (places, least, end) = (self.k - place, self.least(place), self.end(place));
            if size.is_none() && end - least > DENSE * places {
                let from = |position| binomials.get(self.choices(position, places), places);
                self.push(aim.choose(HIDDEN + place, least, end, from));
                continue;
            }
            // The size of each child is a simple fraction of the one before.
            let (mut position, mut others) = (least, self.choices(least, places) - 1);
            let mut child = size.unwrap_or_else(|| binomials.get(others, places - 1));
            while aim.passes(HIDDEN + place, position + 1, &child) {
                child.scale(others - (places - 1), others);
                (position, others) = (position + 1, others - 1);
            }
            size = Some(child.scaled(places - 1, others.max(1)));
            self.push(position);
        }
    }

    fn describe(&self) -> String {
        let name = if GAP == 0 { "combinations_with_replacement" } else { "combinations" };
        format!("{name}({}, {})", self.n, self.k)
    }

    #[inline(always)]
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        let path = &mut self.path[HIDDEN..];
        let k = path.len();
        let highest = |place: usize| self.n - 1 - GAP * (k - 1 - place);
        if BACK {
            // The first closed place can always fall. If all are open, find one with a gap below it.
            let can_fall =
                |&place: &usize| path[place] > path[..place].last().map_or(0, |last| last + GAP);
            let Some(place) = (0..k.min(self.open + 1)).rfind(can_fall) else {
                return false;
            };
            path[place] -= 1;
            pen.set(place, path[place]);
            for (later, digit) in (place + 1..self.open).zip(&mut path[place + 1..]) {
                *digit = highest(later);
                pen.set(later, *digit);
            }
            self.open = place + 1;
        } else {
            let place = self.open.wrapping_sub(1);
            let Some(digit) = path.get_mut(place) else {
                return false;
            };
            let mut position = *digit + 1;
            *digit = position;
            pen.set(place, position);
            if position == highest(place) {
                self.open = place;
            } else if place + 1 < k {
                for (later, digit) in (place + 1..).zip(&mut path[place + 1..]) {
                    position += GAP;
                    *digit = position;
                    pen.set(later, position);
                }
                self.open = k;
            }
        }
        true
    }

    #[inline(always)]
    fn burst(&mut self, stage: &mut impl Stage) -> ControlFlow<()> {
        let is_open = self.open == self.place();
        if is_open && self.may_burst::<SixLoops>(stage) {
            self.burst_in::<SixLoops>(stage)
        } else if is_open && self.may_burst::<TwoLoops>(stage) {
            self.burst_in::<TwoLoops>(stage)
        } else {
            stage.show(self.place())
        }
    }

    #[inline]
    fn take_run<const BACK: bool>(&mut self, most: usize) -> Range<usize> {
        let Some(place) = self.place().checked_sub(1) else { return 0..0 };
        let positions = self.least(place)..self.n;
        let last = &mut self.path[HIDDEN + place];
        let run = run_within::<BACK>(last, positions, most);
        self.open = if *last + 1 == self.n { self.open.min(place) } else { place + 1 };
        run
    }
}

impl<const GAP: usize> PrefixOrder for Choose<GAP> {}
