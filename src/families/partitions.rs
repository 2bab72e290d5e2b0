//! Integer partitions.

use super::{OfNumbers, pop_digit};
use crate::count::Count;
use crate::count::table::{Cache, Tabled};
use crate::counted::form::{Pen, Stage};
use crate::counted::order::{Order, PrefixOrder, walk};
use crate::counted::sequence::{Numbers, Slices};
use crate::counted::{Counted, aim::Aim};
use crate::limits::{MAX_LEN, within};
use crate::{sizes::Sizes, tree::Tree};
use alloc::{format, string::String, vec::Vec};
use core::ops::ControlFlow;

/// The ways to write `n` as a sum of positive parts, each listed ascending, in lexicographic order.
///
/// 0 has one partition, with no parts. Restrictions prune: a step never visits what they rule
/// out. Each builder starts the stream afresh, and replaces its own earlier setting.
pub type Partitions = OfNumbers<Partition>;

impl Partitions {
    /// The partitions of `n`.
    ///
    /// ```
    /// # use lazycomb::Partitions;
    /// let partitions: Vec<Vec<usize>> = Partitions::new(3).map(Vec::from).collect();
    /// assert_eq!(partitions, [vec![1, 1, 1], vec![1, 2], vec![3]]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn new(n: usize) -> Self {
        Self::of(Rules {
            n: within("n", n, MAX_LEN),
            parts: (..).into(),
            sizes: (..).into(),
            gap: 0,
        })
    }

    /// Keeps the partitions with this many parts.
    ///
    /// ```
    /// # use lazycomb::Partitions;
    /// assert!(Partitions::new(6).parts(2).eq([[1, 5], [2, 4], [3, 3]]));
    /// ```
    #[inline]
    pub fn parts(self, parts: impl Into<Sizes>) -> Self {
        Self::of(Rules { parts: parts.into(), ..self.0.order().rules })
    }

    /// Keeps the partitions whose parts all have these sizes.
    ///
    /// ```
    /// # use lazycomb::Partitions;
    /// assert!(Partitions::new(7).part_sizes(2..=3).eq([[2, 2, 3]]));
    /// ```
    #[inline]
    pub fn part_sizes(self, sizes: impl Into<Sizes>) -> Self {
        Self::of(Rules { sizes: sizes.into(), ..self.0.order().rules })
    }

    /// Keeps the partitions in which no part repeats.
    ///
    /// ```
    /// # use lazycomb::Partitions;
    /// assert!(Partitions::new(6).distinct().parts(2).eq([[1, 5], [2, 4]]));
    /// ```
    #[inline]
    pub fn distinct(self) -> Self {
        Self::of(Rules { gap: 1, ..self.0.order().rules })
    }

    #[inline]
    fn of(rules: Rules) -> Self {
        let n = rules.n;
        let rules =
            Rules { parts: rules.parts.within(0, n), sizes: rules.sizes.within(1, n), ..rules };
        let is_plain = !rules.limits_parts() && rules.sizes.max == n;
        let order = Partition {
            rules,
            is_plain,
            rest: n,
            path: Vec::with_capacity(rules.most_parts(n, rules.sizes.min, rules.parts.max)),
            cache: Cache::default(),
        };
        Counted::stream(order, Slices(Numbers))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub n: usize,
    pub parts: Sizes,
    pub sizes: Sizes,
    /// How far each part must be above the one before: 1 if they are distinct, else 0.
    pub gap: usize,
}

impl Rules {
    #[inline]
    pub fn limits_parts(&self) -> bool {
        self.parts.min > 0 || self.parts.max < self.n
    }

    /// The least sum of `parts` parts, the first being `least`.
    #[inline]
    pub fn min_sum(&self, parts: usize, least: usize) -> u64 {
        let parts = parts as u64;
        parts * least as u64 + self.gap as u64 * (parts * parts.saturating_sub(1) / 2)
    }

    /// The greatest sum of `parts` parts.
    #[inline]
    fn max_sum(&self, parts: usize) -> u64 {
        (parts as u64 * self.sizes.max as u64).saturating_sub(self.min_sum(parts, 0))
    }

    /// The most parts, `least` or above and no more than `most`, that fit in `rest`.
    #[inline]
    pub fn most_parts(&self, rest: usize, least: usize, most: usize) -> usize {
        let distinct_sizes = (self.sizes.max + 1).saturating_sub(least);
        let most =
            if self.gap == 1 || distinct_sizes == 0 { most.min(distinct_sizes) } else { most };
        if self.min_sum(most, least) <= rest as u64 {
            most
        } else if self.gap == 0 {
            rest / least
        } else {
            let odd = 2 * least as u64 - 1;
            (((odd * odd + 8 * rest as u64).isqrt() - odd) / 2) as usize
        }
    }
}

/// The path lists the parts.
#[derive(Clone)]
pub struct Partition {
    pub(super) rules: Rules,
    /// Whether the only limit is that parts are large enough.
    is_plain: bool,
    /// What the parts still to come must add up to.
    rest: usize,
    path: Vec<usize>,
    pub(super) cache: Cache,
}

impl Partition {
    #[inline]
    pub(super) fn least(&self, depth: usize) -> usize {
        self.path[..depth].last().map_or(self.rules.sizes.min, |last| last + self.rules.gap)
    }

    pub(super) fn rest(&self, depth: usize) -> usize {
        self.rest + self.path[depth..].iter().sum::<usize>()
    }

    /// The step back when parts have no upper limit: it always ends in two new parts.
    #[inline(always)]
    fn step_back(&mut self, pen: &mut impl Pen) -> bool {
        let Some((&(mut rest), earlier)) = self.path.split_last() else { return false };
        let (mut place, mut part) = (earlier.len(), (rest - self.rules.gap) / 2);
        while part < self.least(place) {
            let Some(before) = place.checked_sub(1) else { return false };
            (place, part, rest) = (before, earlier[before] - 1, rest + earlier[before]);
        }
        self.path.truncate(place);
        for part in [part, rest - part] {
            pen.set(self.path.len(), part);
            self.path.push(part);
        }
        true
    }

    /// The least that the next part can be if `parts` parts, itself included, make up the rest.
    #[inline]
    fn least_first(&self, parts: usize) -> usize {
        (self.rest as u64).saturating_sub(self.rules.max_sum(parts - 1)) as usize
    }
}

impl Tree for Partition {
    #[inline]
    fn path(&self) -> &[usize] {
        &self.path
    }

    fn bound(&self, _depth: usize) -> usize {
        self.rules.sizes.max + 1
    }

    /// The more parts follow, the smaller this one can be, so it tries the most that fit.
    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        let (rules, rest) = (&self.rules, self.rest);
        let from = Some(from.max(self.least(self.depth()))).filter(|&from| from <= rest)?;
        if self.is_plain {
            return Some(if 2 * from + rules.gap <= rest { from } else { rest });
        }
        let allowed = rules.parts.after(self.depth());
        let parts = Some(rules.most_parts(rest, from, allowed.max))
            .filter(|&parts| parts >= allowed.min.max(1))?;
        (rest as u64 <= rules.max_sum(parts)).then(|| from.max(self.least_first(parts)))
    }

    #[inline]
    fn push(&mut self, part: usize) {
        self.rest -= part;
        self.path.push(part);
    }

    #[inline]
    fn pop(&mut self) -> usize {
        let part = pop_digit(&mut self.path);
        self.rest += part;
        part
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.rest == 0 && self.rules.parts.contains(self.depth())
    }
}

impl Order for Partition {
    const FIXED_LEN: bool = false;

    #[inline]
    fn longest(&self) -> usize {
        self.rules.parts.max
    }

    /// The fewer parts follow, the larger this one can be, so it tries the fewest that reach.
    #[inline]
    fn child_below(&self, below: usize) -> Option<usize> {
        let (rules, rest, least) = (&self.rules, self.rest, self.least(self.depth()));
        let top = Some(below.checked_sub(1)?.min(rules.sizes.max).min(rest))
            .filter(|&top| top >= least)?;
        if self.is_plain {
            return Some(if top == rest { rest } else { top.min((rest - rules.gap) / 2) })
                .filter(|&part| part >= least);
        }
        let allowed = rules.parts.after(self.depth());
        let mut parts = allowed.min.max(1);
        if self.least_first(parts) > top {
            parts = parts.max(1 + (rest - top).div_ceil(rules.sizes.max));
        }
        while parts <= allowed.max && rules.min_sum(parts, least) <= rest as u64 {
            let part = top.min((rest - rules.min_sum(parts, 0) as usize) / parts);
            if part >= self.least_first(parts) {
                return Some(part);
            }
            parts += 1;
        }
        None
    }

    fn size_at(&self, depth: usize, _max_bits: u64) -> Option<Count> {
        Some(self.tabled_size(depth))
    }

    fn descend(&mut self, aim: &mut Aim<'_>) {
        let table = self.table(self.depth());
        while self.rest > 0 {
            let (depth, bound) = (self.depth(), self.rest.min(self.rules.sizes.max) + 1);
            self.push(
                aim.choose(depth, self.least(depth), bound, |least| self.ways(&table, least)),
            );
        }
    }

    fn describe(&self) -> String {
        let Rules { n, parts, sizes, gap } = self.rules;
        format!(
            "{}partitions({n}, parts {parts}, sizes {sizes})",
            if gap == 1 { "distinct_" } else { "" }
        )
    }

    fn has_formula(&self) -> bool {
        false
    }

    fn handy_total(&self) -> Option<Count> {
        self.tabled_total()
    }

    #[inline(always)]
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        if !self.is_plain {
            return walk::<BACK>(self, pen);
        } else if BACK {
            return self.step_back(pen);
        }
        // The last two parts are dealt again, from one above the smaller.
        let [.., second, last] = self.path[..] else {
            return false;
        };
        let (mut part, mut rest) = (second + 1, second + last);
        self.path.truncate(self.path.len() - 2);
        while 2 * part + self.rules.gap <= rest {
            pen.set(self.path.len(), part);
            self.path.push(part);
            (part, rest) = (part + self.rules.gap, rest - part);
        }
        pen.set(self.path.len(), rest);
        self.path.push(rest);
        true
    }

    /// If the last parts are the first partition of their sum into parts so large, shows the rest.
    /// It takes up to four, and then no partition of that sum has more.
    #[inline(always)]
    fn burst(&mut self, stage: &mut impl Stage) -> ControlFlow<()> {
        let len = self.path.len();
        let [.., least, last] = self.path[..] else { return stage.show(len) };
        let repeats = |back| len >= back && self.path[len - back] == least;
        let equal = 1 + usize::from(repeats(3)) + usize::from(repeats(4));
        let (start, sum) = (len - 1 - equal, equal * least + last);
        if !self.is_plain
            || self.rules.gap > 0
            || last >= 2 * least
            || !stage.admits(sum.saturating_pow(3), len)
        {
            return stage.show(len);
        }
        let mut part = least;
        while 4 * part <= sum {
            stage.set(start, part);
            show_up_to_three(stage, start + 1, part, sum - part)?;
            part += 1;
        }
        show_up_to_three(stage, start, part, sum)?;
        self.path.truncate(start + 1);
        self.path[start] = sum;
        ControlFlow::Continue(())
    }
}

/// Shows the partitions of `sum` into at most three parts of `part` or more, from place `start` on.
#[inline(always)]
fn show_up_to_three(
    stage: &mut impl Stage,
    start: usize,
    mut part: usize,
    sum: usize,
) -> ControlFlow<()> {
    while 3 * part <= sum {
        stage.set(start, part);
        show_up_to_two(stage, start + 1, part, sum - part)?;
        part += 1;
    }
    show_up_to_two(stage, start, part, sum)
}

#[inline(always)]
fn show_up_to_two(
    stage: &mut impl Stage,
    start: usize,
    mut part: usize,
    sum: usize,
) -> ControlFlow<()> {
    while 2 * part <= sum {
        stage.set(start, part);
        stage.set(start + 1, sum - part);
        stage.show(start + 2)?;
        part += 1;
    }
    stage.set(start, sum);
    stage.show(start + 1)
}

impl PrefixOrder for Partition {}
