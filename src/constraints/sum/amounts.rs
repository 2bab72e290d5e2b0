//! The values of a pool, the target, and the recurrence that every table of sums follows.

use crate::constraints::selection::{Kind, Selection};
use crate::sizes::Interval;
use alloc::vec::Vec;
use core::ops::{
    Bound, Range, RangeBounds, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive,
};
use num_integer::Integer;

/// The sums that [`with_sum`](crate::Stream::with_sum) allows. Pass an `i64`, or any range of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target(pub(super) Sums);

impl From<i64> for Target {
    fn from(sum: i64) -> Self {
        (sum..=sum).into()
    }
}

impl Target {
    fn of(range: impl RangeBounds<i64>) -> Self {
        // An open end lies beyond any sum, which may be beyond an `i64`.
        let end = |bound: Bound<&i64>, outwards: i128| match bound {
            Bound::Included(&sum) => sum.into(),
            Bound::Excluded(&sum) => i128::from(sum) - outwards,
            Bound::Unbounded => outwards << 100,
        };
        Self(Sums { min: end(range.start_bound(), -1), max: end(range.end_bound(), 1) })
    }
}

macro_rules! from_ranges {
    ($($range:ty),*) => {$(
        impl From<$range> for Target {
            fn from(range: $range) -> Self {
                Self::of(range)
            }
        }
    )*};
}

from_ranges!(
    Range<i64>,
    RangeInclusive<i64>,
    RangeFrom<i64>,
    RangeTo<i64>,
    RangeToInclusive<i64>,
    RangeFull,
    (Bound<i64>, Bound<i64>)
);

/// The sums from `min` to `max`, both included. No pool's values can overflow them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Sums {
    pub min: i128,
    pub max: i128,
}

impl Sums {
    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.min > self.max
    }

    #[inline(always)]
    pub fn less(self, sum: i128) -> Self {
        Self { min: self.min - sum, max: self.max - sum }
    }

    pub fn len(self) -> u128 {
        (self.max + 1 - self.min).max(0) as u128
    }

    fn plus(self, other: Self) -> Self {
        Self { min: self.min + other.min, max: self.max + other.max }
    }

    fn times(self, factor: usize) -> Self {
        Self { min: self.min * factor as i128, max: self.max * factor as i128 }
    }

    fn hull(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn of(value: i64) -> Self {
        Self { min: value.into(), max: value.into() }
    }
}

/// The ways to go on from a node: `left` more elements from position `from` on. Subsets may take any
/// number, and have 0 as `left`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Tail {
    pub from: usize,
    pub left: usize,
}

/// Positions count in the order that they are decided, which is backwards for a bitmask.
pub(super) struct Amounts {
    pub selection: Selection,
    /// In units of their greatest common divisor.
    pub values: Vec<i64>,
    pub target: Sums,
    /// From each position on: the sums of the negative values and of the positive ones.
    signed: Vec<Sums>,
    /// From each position on, the least and the greatest value. For tuples, bounds for each `left`.
    extremes: Vec<Sums>,
    /// For combinations, the sums of the `left` least values and of the greatest, in a row for each position
    /// if that takes little room. Otherwise the row of the whole pool stands for all.
    sorted: Vec<Sums>,
    /// The distance between those rows.
    row: usize,
}

impl Amounts {
    pub fn new(selection: Selection, mut values: Vec<i64>, Target(target): Target) -> Self {
        if let Kind::Bitmask = selection.kind {
            values.reverse();
        }
        let unit =
            i128::from(values.iter().fold(0, |unit, value| value.unsigned_abs().gcd(&unit)).max(1));
        values.iter_mut().for_each(|value| *value = (i128::from(*value) / unit) as i64);
        let target = Sums {
            min: Integer::div_ceil(&target.min, &unit),
            max: Integer::div_floor(&target.max, &unit),
        };

        let from_each = |last: Sums, join: fn(Sums, Sums) -> Sums| {
            let mut all = alloc::vec![last; values.len() + 1];
            (0..values.len())
                .rev()
                .for_each(|at| all[at] = join(all[at + 1], Sums::of(values[at])));
            all
        };
        let signed =
            from_each(Sums::default(), |sums, value| sums.plus(value.hull(Sums::default())));
        let mut extremes = from_each(Sums::of(values.last().copied().unwrap_or(0)), Sums::hull);
        if let Kind::Wheels(wheels) = &selection.kind {
            let whole_pool = core::mem::replace(&mut extremes, alloc::vec![Sums::default()])[0];
            for wheel in wheels {
                let own = || {
                    values[wheel.clone()].iter().map(|&value| Sums::of(value)).reduce(Sums::hull)
                };
                let own = if wheel.len() == values.len() {
                    whole_pool
                } else {
                    own().unwrap_or_default()
                };
                extremes.push(extremes[extremes.len() - 1].plus(own));
            }
        }
        let (mut sorted, mut row) = (Vec::new(), 0);
        if let Kind::Combinations | Kind::Distinct(_) = selection.kind {
            let len = selection.lens.max + 1;
            row = if values.len() <= 400 { len } else { 0 };
            for from in 0..if row == 0 { 1 } else { values.len() + 1 } {
                sorted.extend(sums_of_extremes(&values[from..], len));
            }
        }
        Self { selection, values, target, signed, extremes, sorted, row }
    }

    /// The same values and target, for lexicographic subsets.
    pub fn of_any_size(&self) -> Self {
        let subsets = Selection {
            kind: Kind::Lexicographic,
            lens: Interval { min: self.selection.n, max: self.selection.n },
            ..self.selection
        };
        Self::new(subsets, self.values.clone(), Target(self.target))
    }

    /// Bounds on the sums of a tail.
    #[inline(always)]
    pub fn bounds(&self, Tail { from, left }: Tail) -> Sums {
        match self.selection.kind {
            Kind::Bitmask | Kind::Lexicographic => self.signed[from],
            Kind::Wheels(_) => self.extremes[left],
            Kind::WithReplacement => self.extremes[from].times(left),
            Kind::Combinations | Kind::Distinct(_) => {
                let sorted = self.sorted[from * self.row + left];
                if self.row > 0 {
                    sorted
                } else {
                    sorted.and(self.extremes[from].times(left)).and(self.signed[from])
                }
            }
        }
    }

    /// The sums that some prefix may need of a tail, in a solution with one of these `lens`.
    pub fn wanted(&self, Tail { from, left }: Tail, lens: Interval) -> Sums {
        let between =
            |whole: Sums, tail: Sums| Sums { min: whole.min - tail.min, max: whole.max - tail.max };
        let prefix = match self.selection.kind {
            Kind::Bitmask | Kind::Lexicographic => between(self.signed[0], self.signed[from]),
            Kind::Wheels(_) => between(
                self.extremes[lens.max].hull(self.extremes[lens.min.max(left)]),
                self.extremes[left],
            ),
            _ => self.extremes[0]
                .times(lens.max - left)
                .hull(self.extremes[0].times(lens.min.saturating_sub(left))),
        };
        Sums { min: self.target.min - prefix.max, max: self.target.max - prefix.min }
    }

    /// The values of `left` that have tables, for solutions with these `lens`.
    pub fn lefts(&self, lens: Interval) -> Range<usize> {
        if self.selection.is_subsets() { 0..1 } else { 0..lens.max + 1 }
    }

    /// One past the last position that a tail can start with.
    #[inline(always)]
    pub fn end(&self, left: usize) -> usize {
        if left == 0 { self.selection.n } else { self.selection.positions(left).end }
    }

    /// Whether tables pass through this tail. They take a run of equal elements at once.
    #[inline(always)]
    pub fn is_stage(&self, Tail { from, left }: Tail) -> bool {
        (left > 0 || self.selection.is_subsets())
            && (from == 0 || self.selection.run_end(from - 1) == from)
    }

    /// The tails that tables pass through, for solutions with these `lens`. A table for each `left` starts
    /// empty, but for the empty tail under 0. It gains each stage by adding that stage's `takes`, which at
    /// that moment are what their own tables hold.
    pub fn stages(&self, lens: Interval) -> impl Iterator<Item = Tail> {
        let selection = &self.selection;
        let wheels =
            if let Kind::Wheels(wheels) = &selection.kind { &wheels[..lens.max] } else { &[] };
        let by_place = (1..)
            .zip(wheels)
            .flat_map(|(left, wheel)| wheel.clone().rev().map(move |from| Tail { from, left }));
        let positions = 0..if let Kind::Wheels(_) = selection.kind { 0 } else { selection.n };
        let by_position = positions.rev().flat_map(move |from| {
            let (lefts, is_rising) = match selection.kind {
                Kind::Bitmask | Kind::Lexicographic => (0..1, true),
                Kind::WithReplacement => (1..lens.max + 1, true),
                _ => (
                    lens.min.saturating_sub(from).max(1)..lens.max.min(selection.n - from) + 1,
                    false,
                ),
            };
            let (first, last) = (lefts.start, lefts.end - 1);
            lefts.map(move |left| Tail {
                from,
                left: if is_rising { left } else { first + last - left },
            })
        });
        by_place.chain(by_position).filter(|&tail| self.is_stage(tail))
    }

    /// The ways for a stage to take its first position: how many copies, and the tail that follows.
    #[inline]
    pub fn takes(&self, Tail { from, left }: Tail) -> impl Iterator<Item = (usize, Tail)> {
        let end = self.selection.run_end(from);
        (1..=(end - from).min(left.max(1))).map(move |copies| {
            let left = left.saturating_sub(copies);
            (copies, Tail { from: self.selection.after(end - 1, left), left })
        })
    }
}

/// The sums of the 0, 1, ... least values and of as many of the greatest, `len` in all.
fn sums_of_extremes(values: &[i64], len: usize) -> impl Iterator<Item = Sums> + use<> {
    let mut values = values.to_vec();
    values.sort_unstable();
    (0..len).scan(Sums::default(), move |sums, taken| {
        let before = *sums;
        if taken < values.len() {
            *sums = sums.plus(Sums {
                min: values[taken].into(),
                max: values[values.len() - 1 - taken].into(),
            });
        }
        Some(before)
    })
}
