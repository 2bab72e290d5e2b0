//! Compositions: ordered parts with a given sum.

use super::parts::{Parts, first_sizes};
use crate::counted::tree::choosing_cost;
use crate::families::prelude::*;
use crate::limits::{MAX_SUM, MAX_TABLE_BYTES, refuse_rank};
use crate::numbers::band::Band;
#[cfg(feature = "rand")]
use crate::numbers::boltzmann::{Boltzmann, Members};
use crate::numbers::bounded_sums;
use crate::numbers::formulas::{Binomials, binomial};
use core::iter;

/// The ways to write `n` as `k` ordered parts, in lexicographic order.
///
/// 0 has one composition in no parts, and any other number has none. Restrictions prune: a step
/// never visits what they rule out.
pub type Compositions = OfNumbers<CompositionOrder>;

/// # `Compositions`
impl Compositions {
    /// The compositions of `n` in `k` positive parts.
    ///
    /// ```
    /// # use lazycomb::Compositions;
    /// assert!(Compositions::new(4, 2).eq([[1, 3], [2, 2], [3, 1]]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn new(n: usize, k: usize) -> Self {
        Self::of(within("n", n, MAX_SUM), k, (..).into())
    }

    /// Keeps the compositions whose parts all have these sizes. Parts are positive unless a range
    /// starts with an explicit 0, which asks for weak compositions.
    ///
    /// ```
    /// # use lazycomb::Compositions;
    /// assert!(Compositions::new(2, 2).part_sizes(0..).eq([[0, 2], [1, 1], [2, 0]]));
    /// let three_dice_make_ten = Compositions::new(10, 3).part_sizes(1..=6);
    /// assert_eq!(three_dice_make_ten.count(), 27);
    /// ```
    ///
    /// # Panics
    /// If the stream was sharded, narrowed, resumed or begun.
    #[inline]
    #[track_caller]
    pub fn part_sizes(self, sizes: impl Into<Sizes>) -> Self {
        self.assert_whole("part_sizes");
        let CompositionOrder { n, k, asked, .. } = self.0.order.0;
        Self::of(n, k, asked.and(sizes.into()))
    }

    #[inline]
    #[track_caller]
    fn of(n: usize, k: usize, asked: Sizes) -> Self {
        let sizes = asked.positive_by_default().within(0, n);
        let is_empty = k.saturating_mul(sizes.min) > n || k.saturating_mul(sizes.max) < n;
        let longest = if is_empty { 0 } else { within("k", k, MAX_LEN) };
        let (parts, cache) = (Parts::new(sizes, Vec::with_capacity(longest)), Cache::default());
        of_numbers(CompositionOrder { n, k, asked, is_empty, rest: n, parts, cache })
    }
}

/// The path lists the parts.
#[derive(Clone)]
pub struct CompositionOrder {
    n: usize,
    k: usize,
    /// The sizes as the builders gave them.
    asked: Sizes,
    is_empty: bool,
    /// What the parts still to come must add up to.
    rest: usize,
    parts: Parts,
    cache: Cache,
}

impl CompositionOrder {
    /// The sizes of the next part that leave the later parts a sum they can make.
    #[inline]
    fn next_sizes(&self) -> Interval {
        if self.is_empty || self.depth() == self.k {
            return Interval::NONE;
        }
        first_sizes(self.parts.sizes, self.rest, self.k - self.depth() - 1)
    }

    /// How much a part may have above the minimum.
    fn width(&self) -> usize {
        self.parts.sizes.max.saturating_sub(self.parts.sizes.min)
    }

    /// How much the parts from `depth` on must have above the minimum, together.
    fn excess(&self, depth: usize) -> usize {
        self.rest + self.path()[depth..].iter().sum::<usize>()
            - (self.k - depth) * self.parts.sizes.min
    }

    /// The ways for `parts` parts to have `excess`, the first of them having `least` or more.
    /// `binomial` may give up, on a number that it finds too large.
    fn ways(
        &self,
        parts: usize,
        excess: usize,
        least: usize,
        mut binomial: impl FnMut(usize, usize) -> Option<Count>,
    ) -> Option<Count> {
        let mut with_first_from = |first| {
            let Some(rest) = excess.checked_sub(first) else { return Some(Count::ZERO) };
            bounded_sums::by_formula(parts - 1, parts - 1, self.width(), rest, &mut binomial)
        };
        Some(with_first_from(least)? - &with_first_from(self.width() + 1)?)
    }

    /// What the parts from `depth` on have above the least size, or else lack of the greatest if that is
    /// less. There are as many ways to share out either.
    fn lighter(&self, depth: usize) -> usize {
        let excess = self.excess(depth) as u128;
        excess.min((self.k - depth) as u128 * self.width() as u128 - excess) as usize
    }

    /// For a node that has parts to come.
    fn band(&self, depth: usize) -> Band {
        Band::new(self.k - depth, self.width(), self.lighter(depth))
    }

    /// As `excess` at the root, without going through the path.
    #[inline]
    fn root_excess(&self) -> usize {
        self.n.saturating_sub(self.k.saturating_mul(self.parts.sizes.min))
    }

    /// The formula has one more term for each number of parts that could be too large at once.
    #[inline]
    fn too_large(&self) -> usize {
        self.k.min(self.root_excess() / (self.width() + 1))
    }

    /// About how many steps those terms add to a descent through so many `levels`.
    fn terms_cost(&self, levels: usize, bits: u64) -> u64 {
        (levels as u64).pow(2).saturating_mul(self.too_large() as u64 * (bits / 32 + 1))
    }

    fn prefers_band(&self, depth: usize) -> bool {
        if self.tables().is_some() {
            return self.untabled_work(depth).is_some();
        }
        let formula = || self.terms_cost(self.k - depth, 2 * self.shape(depth).bits);
        self.too_large() > 0 && self.descent_work(depth).is_some_and(|work| work / 32 < formula())
    }

    fn descend_by_band(&mut self, aim: &mut Aim<'_>) {
        let (depth, Interval { min, max }) = (self.depth(), self.parts.sizes);
        let (mut band, is_lack) = (self.band(depth), self.lighter(depth) < self.excess(depth));
        let share = |part| if is_lack { max - part } else { part - min };
        for place in depth..self.k {
            let mut part = min;
            while aim.passes(place, part + 1, &band.ways_with(share(part))) {
                part += 1;
            }
            if place + 1 < self.k {
                band.remove_part(share(part));
            }
            self.push(part);
        }
    }
}

impl Tree for CompositionOrder {
    #[inline]
    fn path(&self) -> &[usize] {
        self.parts.row()
    }

    fn bound(&self, _depth: usize) -> usize {
        self.parts.sizes.max + 1
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        self.next_sizes().first_from(from)
    }

    #[inline]
    fn push(&mut self, part: usize) {
        self.rest -= part;
        self.parts.edit().push(part);
    }

    #[inline]
    fn pop(&mut self) -> usize {
        let part = pop_digit(self.parts.edit());
        self.rest += part;
        part
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.depth() == self.k && !self.is_empty
    }
}

impl CountedTree for CompositionOrder {
    const FIXED_LEN: bool = true;
    const IS_GREEDY: bool = true;

    #[inline]
    fn longest(&self) -> usize {
        self.k
    }

    #[inline]
    fn child_below(&self, below: usize) -> Option<usize> {
        self.next_sizes().last_below(below)
    }

    fn size_at(&self, depth: usize, max_bits: u64) -> Option<Count> {
        if self.is_empty || depth == self.k {
            Some(usize::from(!self.is_empty).into())
        } else if self.tables().is_none() {
            // The terms cancel, but with so few of them not by more than this.
            let max_bits = max_bits + if self.excess(depth) > self.width() { 4096 } else { 64 };
            self.ways(self.k - depth, self.excess(depth), 0, |n, k| binomial(n, k, max_bits))
        } else {
            Some(self.tabled_size(depth))
        }
    }

    fn descend(&mut self, aim: &mut Aim<'_>) {
        if self.prefers_band(self.depth()) {
            return self.descend_by_band(aim);
        }
        let table = self.tables().map(|tables| tables.table(self.depth()));
        let mut binomials = Binomials::default();
        for place in self.depth()..self.k {
            let (parts, excess, sizes) = (self.k - place, self.excess(place), self.next_sizes());
            let from = |part| {
                let least = part - self.parts.sizes.min;
                match &table {
                    Some(table) => bounded_sums::ways(
                        table.row(parts - 1),
                        excess.saturating_sub(self.width())..=excess - least,
                    ),
                    None => self
                        .ways(parts, excess, least, |n, k| Some(binomials.get(n, k)))
                        .unwrap_or_else(|| refuse_rank()),
                }
            };
            self.push(aim.choose(place, sizes.min, sizes.max + 1, from));
        }
    }

    #[inline]
    #[cfg(feature = "rand")]
    fn sample(&self, dice: &mut impl Dice) -> Option<Vec<usize>> {
        if self.is_empty || self.k == 0 {
            return None;
        }
        let (excess, light, width) = (self.excess(0), self.lighter(0), self.width());
        let mut path = if width
            >= light.min((light / self.k + 1).saturating_mul(self.k.ilog2() as usize + 1))
        {
            // A part is seldom too large, or else seldom too small.
            let mut draws = iter::repeat_with(|| dice.share(light, self.k));
            let shares = draws.find(|shares| shares.iter().all(|&share| share <= width))?;
            shares
                .into_iter()
                .map(|share| if light < excess { width - share } else { share })
                .collect()
        } else {
            let (parts, shares) =
                (Interval { min: self.k, max: self.k }, Interval { min: 0, max: width });
            let plan = || Boltzmann::new(parts, shares, excess, Members::Alike);
            self.tables()?.unless_better(&plan)?.sizes(dice)
        };
        path.iter_mut().for_each(|part| *part += self.parts.sizes.min);
        Some(path)
    }

    /// A step is slow if few parts are above the least, since it passes the others.
    fn descent_cost(&self, bits: u64) -> u64 {
        let unbounded = choosing_cost(self.root_excess(), self.k, bits).saturating_mul(2);
        if self.is_empty || self.tables().is_some() {
            return unbounded;
        }
        let levels = self.k.min(2 * bits as usize);
        let band = Band::work(levels, self.width(), 0, bits) / 32;
        unbounded.saturating_add(self.terms_cost(levels, bits).min(band))
    }

    fn describe(&self) -> String {
        format!("compositions({}, {}, sizes {})", self.n, self.k, self.parts.sizes)
    }

    #[inline]
    fn tables(&self) -> Option<&dyn Tabled> {
        if self.is_empty || self.too_large() <= 16 { None } else { Some(self) }
    }

    #[inline(always)]
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        self.parts.step::<BACK>(pen)
    }

    /// Moves all that can move from the last part to the one before.
    #[inline(always)]
    fn burst(&mut self, pen: &mut impl BurstPen) -> ControlFlow<()> {
        let (len, sizes) = (self.depth(), self.parts.sizes);
        pen.show(len)?;
        let [.., second, last] = &mut self.parts.edit()[..] else {
            return ControlFlow::Continue(());
        };
        let movable = (sizes.max - *second).min(*last - sizes.min);
        if pen.admits(movable, len) {
            let sum = *second + *last;
            for part in *second + 1..*second + 1 + movable {
                pen.set(len - 2, part);
                pen.set(len - 1, sum - part);
                pen.show(len)?;
            }
            (*second, *last) = (*second + movable, *last - movable);
        }
        ControlFlow::Continue(())
    }
}

impl Tabled for CompositionOrder {
    fn cache(&self) -> &Cache {
        &self.cache
    }

    fn argument(&self) -> &'static str {
        "`n` or `k`"
    }

    fn descent_work(&self, depth: usize) -> Option<u64> {
        let Shape { rows, bits, .. } = self.shape(depth);
        let is_small = Shape { rows: 2, columns: self.width() as u64, bits: 2 * bits }.bytes()
            <= MAX_TABLE_BYTES;
        (rows > 1 && is_small)
            .then(|| Band::work(self.k - depth, self.width(), self.lighter(depth), bits))
    }

    fn shortcut_work(&self, depth: usize) -> Option<u64> {
        self.descent_work(depth)
            .map(|_| Band::work(1, self.width(), self.lighter(depth), self.shape(depth).bits))
    }

    fn shortcut(&self, depth: usize) -> Count {
        self.band(depth).ways()
    }

    fn shape(&self, depth: usize) -> Shape {
        let parts = self.k - depth;
        bounded_sums::shape(parts, parts as u128 * self.width() as u128, self.excess(depth))
    }

    fn fill(&self, depth: usize, keep: Keep<'_>) -> Count {
        bounded_sums::fill(iter::repeat_n(self.width(), self.k - depth), self.excess(depth), keep)
    }
}
