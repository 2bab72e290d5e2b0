//! The arrangements of some of a multiset.

mod words;

use super::by_position::Permutations;
use crate::counted::tree::polynomial_cost;
use crate::families::prelude::*;
use crate::families::stock::Stock;
use crate::numbers::bits::ones;
#[cfg(feature = "rand")]
use crate::numbers::boltzmann::{Boltzmann, Members};
use crate::numbers::table::check_work;
use alloc::collections::BTreeMap;
use words::Words;

/// The stream of [`Permutations::distinct_of_len`].
pub type DistinctPermutationsOfLen<T> = OfPool<DistinctOfLenOrder, T>;

/// # `Permutations`
impl<T: Clone + Ord> Permutations<T> {
    /// Each ordering of `k` elements of a multiset once, ascending by value. Of equal elements, the
    /// first stands for all. It yields what `sorted().permutations(k).unique()` does in itertools.
    ///
    /// ```
    /// # use lazycomb::Permutations;
    /// let words: Vec<String> = Permutations::distinct_of_len("xxyz".chars(), 2).map(String::from_iter).collect();
    /// assert_eq!(words, ["xx", "xy", "xz", "yx", "yz", "zx", "zy"]);
    /// ```
    #[track_caller]
    pub fn distinct_of_len(
        pool: impl IntoIterator<Item = T>,
        k: usize,
    ) -> DistinctPermutationsOfLen<T> {
        let (stock, pool) = Stock::read(pool);
        let n = stock.size();
        let path = Vec::with_capacity(if k <= n { k } else { 0 });
        of_pool(DistinctOfLenOrder { stock, n, k, path, cache: Cache::default() }, pool)
    }
}

/// The path lists kinds of element.
#[derive(Clone)]
pub struct DistinctOfLenOrder {
    stock: Stock,
    n: usize,
    k: usize,
    path: Vec<usize>,
    cache: Cache,
}

impl DistinctOfLenOrder {
    #[inline]
    fn has_children(&self) -> bool {
        self.depth() < self.k && self.k <= self.n
    }

    /// Shows every way to fill the last `N` places, if they are in their first.
    #[inline(always)]
    fn try_burst<N: Unroll>(&mut self, pen: &mut impl BurstPen) -> Option<ControlFlow<()>> {
        let (k, mask) = (self.path.len(), self.stock.mask()?);
        let last_places = &self.path[k.checked_sub(N::LEVELS)?..];
        let most = (self.stock.kinds() as u64).pow(N::LEVELS as u32).try_into().ok()?;
        let is_first =
            last_places.is_sorted() && mask.trailing_zeros() as usize >= self.path[k - 1];
        if !is_first || !pen.admits(most, k) {
            return None;
        }
        let mut tiers = [0; 6];
        for kind in ones(mask) {
            tiers.iter_mut().take(self.stock.left[kind]).for_each(|tier| *tier |= 1 << kind);
        }
        for kind in last_places {
            tiers.iter_mut().fold(1 << kind, |carry, tier| {
                let next = carry & *tier;
                *tier |= carry;
                next
            });
        }
        if nested_loops::<N>(pen, k, tiers).is_break() {
            return Some(ControlFlow::Break(()));
        }
        self.truncate(k - N::LEVELS);
        while let Some(kind) = self.child_below(usize::MAX) {
            self.push(kind);
        }
        Some(ControlFlow::Continue(()))
    }
}

/// Shows all the ways to fill the last `N` of `k` places. Tier `i` has the kinds with more than `i` left.
#[inline(always)]
fn nested_loops<N: Unroll>(pen: &mut impl BurstPen, k: usize, tiers: [u64; 6]) -> ControlFlow<()> {
    if const { N::LEVELS == 0 } {
        return pen.show(k);
    }
    for kind in ones(tiers[0]) {
        pen.set(k - N::LEVELS, kind);
        let mut later = tiers;
        (1..N::LEVELS).for_each(|tier| later[tier - 1] &= !(1 << kind) | tiers[tier]);
        nested_loops::<N::Inner>(pen, k, later)?;
    }
    ControlFlow::Continue(())
}

impl Tree for DistinctOfLenOrder {
    #[inline]
    fn path(&self) -> &[usize] {
        &self.path
    }

    fn bound(&self, _depth: usize) -> usize {
        self.stock.kinds()
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        self.has_children().then(|| self.stock.first_from(from))?
    }

    #[inline]
    fn push(&mut self, kind: usize) {
        self.stock.take(kind);
        self.path.push(kind);
    }

    #[inline]
    fn pop(&mut self) -> usize {
        let kind = pop_digit(&mut self.path);
        self.stock.put_back(kind);
        kind
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.depth() == self.k
    }
}

impl CountedTree for DistinctOfLenOrder {
    const FIXED_LEN: bool = true;
    const IS_GREEDY: bool = true;

    #[inline]
    fn longest(&self) -> usize {
        self.k
    }

    #[inline]
    fn child_below(&self, below: usize) -> Option<usize> {
        self.has_children().then(|| self.stock.last_below(below))?
    }

    fn size_at(&self, depth: usize, _max_bits: u64) -> Option<Count> {
        Some(self.tabled_size(depth))
    }

    fn descend(&mut self, aim: &mut Aim<'_>) {
        check_work(self.shape(self.depth()).bytes(), self.argument());
        let mut words = Words::of(&self.stock.left, self.k - self.depth());
        for place in self.depth()..self.k {
            words.by_len.truncate(self.k - place);
            // Kinds with as many copies left lead as many arrangements.
            let (mut children, mut from) = (BTreeMap::new(), 0);
            while let Some(kind) = self.child_from(from) {
                let class = (kind == words.commonest, self.stock.left[kind].min(self.k - place));
                let (size, later) = children.entry(class).or_insert_with(|| {
                    let later = words.without_one(kind, self.stock.left[kind]);
                    (later.count(self.k - place - 1), later)
                });
                from = kind + 1;
                if !aim.passes(place, from, size) {
                    words = core::mem::take(later);
                    self.push(kind);
                    break;
                }
            }
        }
    }

    /// Draws how often each kind comes, and then their order.
    #[cfg(feature = "rand")]
    fn sample(&self, dice: &mut impl Dice) -> Option<Vec<usize>> {
        let copies = (1..=self.n).contains(&self.k).then_some(&self.stock.copies)?;
        let plan = Boltzmann::within(copies, self.k, Members::Labelled);
        check_work(plan.work(), self.argument());
        let taken = plan.shares(copies, dice);
        Some(dice.anagram(&taken))
    }

    /// Each level also goes through the kinds.
    fn descent_cost(&self, bits: u64) -> u64 {
        let levels = (self.k as u64).min(2 * bits);
        polynomial_cost(self.longest(), bits).saturating_add(3 * levels * self.stock.kinds() as u64)
    }

    fn describe(&self) -> String {
        let (n, k, copies) = (self.n, self.k, self.stock.digest());
        format!("distinct_permutations({n}, {k}, copies {copies:08x})")
    }

    #[inline]
    fn tables(&self) -> Option<&dyn Tabled> {
        Some(self)
    }

    #[inline(always)]
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        if BACK || self.stock.mask().is_none() {
            return plain_step::<BACK>(self, pen);
        }
        if let Some(last) = self.path.last_mut()
            && let Some(kind) = self.stock.trade_up(*last)
        {
            *last = kind;
            pen.set(self.path.len() - 1, kind);
            return true;
        }
        let enter = |prefix: &[usize], left| if prefix.len() < self.k { left } else { 1 };
        let Some(first) = self.stock.advance(&mut self.path, 0, |_| 0, enter) else { return false };
        pen.set_from(first, &self.path);
        true
    }

    #[inline(always)]
    fn burst(&mut self, pen: &mut impl BurstPen) -> ControlFlow<()> {
        if let Some(flow) = self.try_burst::<Levels<6>>(pen) {
            flow
        } else if let Some(flow) = self.try_burst::<Levels<2>>(pen) {
            flow
        } else {
            pen.show(self.depth())
        }
    }
}

/// It keeps no rows: `descend` derives each place's counts from those of the place before.
impl Tabled for DistinctOfLenOrder {
    fn cache(&self) -> &Cache {
        &self.cache
    }

    fn shape(&self, depth: usize) -> Shape {
        let (places, left) = ((self.k - depth) as u64, self.stock.left_with(&self.path[depth..]));
        let usable = left.iter().map(|&left| places.min(left as u64));
        let others = usable.clone().sum::<u64>() - usable.max().unwrap_or(0);
        let bits = places.saturating_mul((left.len() + 1).ilog2().into());
        let longest = others.min(places);
        Shape { rows: others + 1, columns: longest + 1, bits: bits.min(longest * 32) }
    }

    fn fill(&self, depth: usize, _keep: Keep<'_>) -> Count {
        if self.k > self.n {
            return Count::ZERO;
        }
        Words::of(&self.stock.left_with(&self.path[depth..]), self.k - depth).count(self.k - depth)
    }
}
