//! Integer partitions.

mod boxes;
#[cfg(feature = "rand")]
mod coins;
mod counts;
mod descent;
mod fixed_parts;
pub(super) mod rules;
#[cfg(feature = "rand")]
mod sample;
mod series;
mod shortcuts;
mod steps;
#[cfg(feature = "rand")]
mod tuning;

use crate::families::prelude::*;
use rules::PartitionLimits;

/// The ways to write `n` as a sum of positive parts, each listed ascending, in lexicographic order.
///
/// 0 has one partition, with no parts. Restrictions prune: a step never visits what they rule
/// out. Each builder narrows what the earlier ones allow.
pub type Partitions = OfNumbers<PartitionOrder>;

/// # `Partitions`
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
        Self::of(PartitionLimits {
            n: within("n", n, MAX_LEN),
            parts: Interval::ALL,
            sizes: Interval::ALL,
            gap: 0,
        })
    }

    /// Keeps the partitions with this many parts.
    ///
    /// ```
    /// # use lazycomb::Partitions;
    /// assert!(Partitions::new(6).parts(2).eq([[1, 5], [2, 4], [3, 3]]));
    /// ```
    ///
    /// # Panics
    /// If the stream was sharded, narrowed, resumed or begun.
    #[inline]
    #[track_caller]
    pub fn parts(self, parts: impl Into<Sizes>) -> Self {
        self.restrict("parts", |rules| rules.parts = rules.parts.and(parts.into().interval))
    }

    /// Keeps the partitions whose parts all have these sizes.
    ///
    /// ```
    /// # use lazycomb::Partitions;
    /// assert!(Partitions::new(7).part_sizes(2..=3).eq([[2, 2, 3]]));
    /// ```
    ///
    /// # Panics
    /// If the stream was sharded, narrowed, resumed or begun.
    #[inline]
    #[track_caller]
    pub fn part_sizes(self, sizes: impl Into<Sizes>) -> Self {
        self.restrict("part_sizes", |rules| rules.sizes = rules.sizes.and(sizes.into().interval))
    }

    /// Keeps the partitions in which no part repeats.
    ///
    /// ```
    /// # use lazycomb::Partitions;
    /// assert!(Partitions::new(6).distinct().parts(2).eq([[1, 5], [2, 4]]));
    /// ```
    ///
    /// # Panics
    /// If the stream was sharded, narrowed, resumed or begun.
    #[inline]
    #[track_caller]
    pub fn distinct(self) -> Self {
        self.restrict("distinct", |rules| rules.gap = 1)
    }

    #[inline]
    #[track_caller]
    fn restrict(self, builder: &str, change: impl FnOnce(&mut PartitionLimits)) -> Self {
        self.assert_whole(builder);
        let mut rules = self.0.order.0.rules;
        change(&mut rules);
        Self::of(rules)
    }

    #[inline]
    fn of(rules: PartitionLimits) -> Self {
        let n = rules.n;
        let rules = PartitionLimits {
            parts: rules.parts.within(0, n),
            sizes: rules.sizes.within(1, n),
            ..rules
        };
        let is_plain = !rules.limits_parts() && rules.sizes.max == n;
        let order = PartitionOrder {
            rules,
            is_plain,
            rest: n,
            path: Vec::with_capacity(rules.most_parts(n, rules.sizes.min, rules.parts.max)),
            cache: Cache::default(),
            #[cfg(feature = "rand")]
            lots: Default::default(),
        };
        of_numbers(order)
    }
}

/// The path lists the parts.
#[derive(Clone)]
pub struct PartitionOrder {
    pub(crate) rules: PartitionLimits,
    /// Whether the only limit is that parts are large enough.
    is_plain: bool,
    /// What the parts still to come must add up to.
    rest: usize,
    path: Vec<usize>,
    pub(super) cache: Cache,
    /// What the first sample plans, for the later ones.
    #[cfg(feature = "rand")]
    lots: sample::Lots,
}

impl PartitionOrder {
    #[inline]
    pub(super) fn least(&self, depth: usize) -> usize {
        self.path[..depth].last().map_or(self.rules.sizes.min, |last| last + self.rules.gap)
    }

    pub(super) fn rest(&self, depth: usize) -> usize {
        self.rest + self.path[depth..].iter().sum::<usize>()
    }

    /// The least that the next part can be if `parts` parts, itself included, make up the rest.
    #[inline]
    fn least_first(&self, parts: usize) -> usize {
        (self.rest as u64).saturating_sub(self.rules.max_sum(parts - 1)) as usize
    }
}

impl Tree for PartitionOrder {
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

impl CountedTree for PartitionOrder {
    const IS_GREEDY: bool = true;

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
        Some(match self.tables() {
            Some(tables) => tables.tabled_size(depth),
            None => self.ways(None, depth, self.least(depth)),
        })
    }

    fn descend(&mut self, aim: &mut Aim<'_>) {
        if self.tables().is_some_and(|tables| tables.untabled_work(self.depth()).is_some()) {
            return self.descend_by_boxes(aim);
        }
        let table = self.tables().map(|tables| tables.table(self.depth()));
        while self.rest > 0 {
            let (depth, bound) = (self.depth(), self.rest.min(self.rules.sizes.max) + 1);
            self.push(aim.choose(depth, self.least(depth), bound, |least| {
                self.ways(table.as_deref(), depth, least)
            }));
        }
    }

    #[cfg(feature = "rand")]
    fn sample(&self, dice: &mut impl Dice) -> Option<Vec<usize>> {
        self.sample_by_boxes(dice)
    }

    /// Without a table, each probe for a part works out a formula.
    fn descent_cost(&self, bits: u64) -> u64 {
        let per_level = if self.tables().is_none() { 12 * bits } else { 8 + bits / 8 };
        descent_cost(self.depth(), (self.longest() as u64).min(2 * bits), per_level)
            + self.taking_out_cost()
    }

    fn describe(&self) -> String {
        let PartitionLimits { n, parts, sizes, gap } = self.rules;
        format!(
            "{}partitions({n}, parts {parts}, sizes {sizes})",
            if gap == 1 { "distinct_" } else { "" }
        )
    }

    #[inline]
    fn tables(&self) -> Option<&dyn Tabled> {
        if self.rules.parts.max <= 3 { None } else { Some(self) }
    }

    #[inline(always)]
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        match (self.is_plain, BACK) {
            (true, false) => steps::forwards(&mut self.path, self.rules.gap, pen),
            (true, true) => {
                steps::backwards(&mut self.path, self.rules.sizes.min, self.rules.gap, pen)
            }
            (false, false) if self.rules.has_fixed_parts() => {
                fixed_parts::forwards(&mut self.path, pen)
            }
            (false, _) => plain_step::<BACK>(self, pen),
        }
    }

    #[inline(always)]
    fn burst(&mut self, pen: &mut impl BurstPen) -> ControlFlow<()> {
        if self.is_plain && self.rules.gap == 0 {
            steps::burst(&mut self.path, pen)
        } else if self.rules.has_fixed_parts() {
            fixed_parts::burst(&mut self.path, pen)
        } else {
            pen.show(self.path.len())
        }
    }
}
