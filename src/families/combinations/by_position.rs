//! Combinations, with or without replacement.

use crate::counted::tree::{choosing_cost, run_within};
use crate::families::prelude::*;
use crate::numbers::formulas::{Binomials, binomial, scaled_by};

/// The ways to choose `k` elements of a pool, in lexicographic order by position.
///
/// A combination lists its elements in the pool's order. `k = 0` gives one empty combination, and
/// `k` above the pool's size gives none. Equal elements are told apart by position, except under
/// [`distinct`](Self::distinct). A step takes constant time on average.
pub type Combinations<T> = OfPool<CombinationOrder<1>, T>;

/// The stream of [`Combinations::with_replacement`].
pub type CombinationsWithReplacement<T> = OfPool<CombinationOrder<0>, T>;

/// The stream of [`Combinations::arrays`].
pub type ArrayCombinations<T, const K: usize> = OfArrays<CombinationOrder<1>, T, K>;

/// The stream of [`Combinations::arrays_with_replacement`].
pub type ArrayCombinationsWithReplacement<T, const K: usize> = OfArrays<CombinationOrder<0>, T, K>;

/// # `Combinations`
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
        of_pool(CombinationOrder::new(pool.len(), k), pool)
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
        of_pool(CombinationOrder::new(pool.len(), k), pool)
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
        of_arrays(CombinationOrder::new(pool.len(), K), pool)
    }

    /// The combinations of [`with_replacement`](Self::with_replacement), as arrays.
    ///
    /// ```
    /// # use lazycomb::Combinations;
    /// let products: Vec<_> = Combinations::arrays_with_replacement([2, 3]).map(|[a, b]| a * b).collect();
    /// assert_eq!(products, [4, 6, 9]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn arrays_with_replacement<const K: usize>(
        pool: impl IntoIterator<Item = T>,
    ) -> ArrayCombinationsWithReplacement<T, K> {
        let family = Self::with_replacement(pool, K).0;
        of_arrays(family.order.0, family.form.pool)
    }
}

/// The path lists the chosen positions, each at least `GAP` above the one before.
#[derive(Clone)]
pub struct CombinationOrder<const GAP: usize> {
    pub(crate) n: usize,
    pub(crate) k: usize,
    path: Vec<usize>,
    /// How many places are below their highest position. They are always the first ones.
    open: usize,
}

impl<const GAP: usize> CombinationOrder<GAP> {
    #[inline]
    pub(crate) fn new(n: usize, k: usize) -> Self {
        Self { n, k, path: Vec::with_capacity(if GAP * k <= n && n > 0 { k } else { 0 }), open: 0 }
    }

    #[inline]
    fn least(&self, place: usize) -> usize {
        self.path()[..place].last().map_or(0, |last| last + GAP)
    }

    /// One past the highest position that `place` may take.
    #[inline]
    fn end(&self, place: usize) -> usize {
        self.n.saturating_sub(GAP * (self.k - place - 1))
    }

    /// Whether the last places are at the start of their loops, and `pen` admits all their turns.
    #[inline(always)]
    fn may_burst<N: Unroll>(&self, pen: &impl BurstPen) -> bool {
        let (path, k) = (self.path(), self.depth());
        let Some(first) = k.checked_sub(N::LEVELS) else { return false };
        let bits = N::LEVELS as u32 * (usize::BITS - (self.n - path[first]).leading_zeros());
        path[k - 1] == path[first] + GAP * (N::LEVELS - 1)
            && bits < usize::BITS
            && pen.admits(1 << bits, k)
    }

    #[inline(always)]
    fn burst_in<N: Unroll>(&mut self, pen: &mut impl BurstPen) -> ControlFlow<()> {
        let (n, k) = (self.n, self.depth());
        let last_places = &mut self.path[k - N::LEVELS..];
        nested_loops::<N, GAP>(pen, n, k, last_places[0])?;
        (0..N::LEVELS).for_each(|after| last_places[N::LEVELS - 1 - after] = n - 1 - GAP * after);
        self.open = k - N::LEVELS;
        ControlFlow::Continue(())
    }

    /// The `n` of the binomial that counts the ways to fill `places` places from `position` on.
    #[inline]
    fn choices(&self, position: usize, places: usize) -> usize {
        self.n - position + (1 - GAP) * places.saturating_sub(1)
    }
}

impl<const GAP: usize> Tree for CombinationOrder<GAP> {
    #[inline]
    fn path(&self) -> &[usize] {
        &self.path
    }

    fn bound(&self, _depth: usize) -> usize {
        self.n
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        let place = self.depth();
        Some(from.max(self.least(place)))
            .filter(|&position| place < self.k && position < self.end(place))
    }

    #[inline]
    fn push(&mut self, position: usize) {
        self.open += usize::from(position + 1 < self.end(self.depth()));
        self.path.push(position);
    }

    #[inline]
    fn pop(&mut self) -> usize {
        self.open = self.open.min(self.depth() - 1);
        pop_digit(&mut self.path)
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.depth() == self.k
    }
}

impl<const GAP: usize> CountedTree for CombinationOrder<GAP> {
    const FIXED_LEN: bool = true;
    const IS_GREEDY: bool = true;

    #[inline]
    fn longest(&self) -> usize {
        self.k
    }

    #[inline]
    fn child_below(&self, below: usize) -> Option<usize> {
        let place = Some(self.depth()).filter(|&place| place < self.k)?;
        below.min(self.end(place)).checked_sub(1).filter(|&position| position >= self.least(place))
    }

    #[inline]
    fn size_at(&self, depth: usize, max_bits: u64) -> Option<Count> {
        let places = self.k - depth;
        binomial(self.choices(self.least(depth), places), places, max_bits)
    }

    fn descend(&mut self, aim: &mut Aim<'_>) {
        // How far apart positions may be, on average, for trying each to beat bisecting.
        // With many places they may be further, since each probe of a bisection takes as many factors.
        const DENSE: usize = 16;

        let mut binomials = Binomials::default();
        let mut size = None;
        for place in self.depth()..self.k {
            let (places, least, end) = (self.k - place, self.least(place), self.end(place));
            if size.is_none() && (end - least) / places > DENSE.max(places / 4) {
                let from = |position| binomials.get(self.choices(position, places), places);
                self.push(aim.choose(place, least, end, from));
                continue;
            }
            // The size of each child is a simple fraction of the one before.
            let (mut position, mut others) = (least, self.choices(least, places) - 1);
            let mut child = size.unwrap_or_else(|| binomials.get(others, places - 1));
            // With long counts, it pays to estimate how many children to pass, and pass them together.
            while child.bits() > 1024 && others / places > 8 {
                let all = child.clone().scaled(others + 1, places);
                let shares = (0..end - position - 1)
                    .map(|passed| (others + 1 - passed - places, others + 1 - passed));
                let skip = aim.estimate(place, position, &all, shares.clone());
                let later = scaled_by(all.clone(), shares.take(skip));
                if skip == 0 || !aim.passes(place, position + skip, &(all - &later)) {
                    break;
                }
                (position, others) = (position + skip, others - skip);
                child = later.scaled(places, others + 1);
            }
            while aim.passes(place, position + 1, &child) {
                child.scale(others - (places - 1), others);
                (position, others) = (position + 1, others - 1);
            }
            size = Some(child.scaled(places - 1, others.max(1)));
            self.push(position);
        }
    }

    #[inline]
    fn sample(&self, dice: &mut impl Dice) -> Option<Vec<usize>> {
        let choices = (self.n > 0).then(|| self.choices(0, self.k))?;
        let mut path = (self.k <= choices).then(|| dice.choose(choices, self.k))?;
        path.iter_mut().enumerate().for_each(|(place, digit)| *digit -= (1 - GAP) * place);
        Some(path)
    }

    fn descent_cost(&self, bits: u64) -> u64 {
        choosing_cost(self.n, self.k, bits)
    }

    fn describe(&self) -> String {
        let name = if GAP == 0 { "combinations_with_replacement" } else { "combinations" };
        format!("{name}({}, {})", self.n, self.k)
    }

    #[inline(always)]
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        let path = &mut self.path[..];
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

    #[inline]
    fn take_run<const BACK: bool>(&mut self, most: usize) -> Range<usize> {
        let Some(place) = self.depth().checked_sub(1) else { return 0..0 };
        let positions = self.least(place)..self.n;
        let run = run_within::<BACK>(&mut self.path[place], positions, most);
        self.open = if self.path[place] + 1 == self.n { self.open.min(place) } else { place + 1 };
        run
    }

    #[inline(always)]
    fn burst(&mut self, pen: &mut impl BurstPen) -> ControlFlow<()> {
        // Six loops suit short inner ones, where the work between two bursts adds up.
        let is_open = self.open == self.depth();
        if is_open && self.may_burst::<Levels<6>>(pen) {
            self.burst_in::<Levels<6>>(pen)
        } else if is_open && self.may_burst::<Levels<2>>(pen) {
            self.burst_in::<Levels<2>>(pen)
        } else {
            pen.show(self.depth())
        }
    }
}

/// Shows all the ways to fill the last `N` of `k` places from position `from` on. There is at least one.
#[inline(always)]
fn nested_loops<N: Unroll, const GAP: usize>(
    pen: &mut impl BurstPen,
    n: usize,
    k: usize,
    from: usize,
) -> ControlFlow<()> {
    if const { N::LEVELS > 0 } {
        let highest = n - 1 - GAP * (N::LEVELS - 1);
        for position in from..highest {
            pen.set(k - N::LEVELS, position);
            nested_loops::<N::Inner, GAP>(pen, n, k, position + GAP)?;
        }
        // The later places have just ended at their highest, which is all that is left to them.
        pen.set(k - N::LEVELS, highest);
    }
    pen.show(k)
}
