//! Arguments that are a size or a range of sizes.

use core::fmt;
use core::ops::{
    Bound, Range, RangeBounds, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive,
};

/// The sizes that a builder allows. Pass a `usize`, or any range of them.
///
/// ```
/// # use lazycomb::Partitions;
/// assert_eq!(Partitions::new(6).parts(2).count(), 3);
/// assert_eq!(Partitions::new(6).parts(..=2).count(), 4);
/// ```
///
/// A range with an open start, such as `..=3`, begins at the least size that makes sense by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes {
    pub(crate) interval: Interval,
    pub(crate) has_start: bool,
}

impl Sizes {
    fn of(range: impl RangeBounds<usize>) -> Self {
        let min = match range.start_bound() {
            Bound::Included(&min) => Some(min),
            Bound::Excluded(below) => below.checked_add(1),
            Bound::Unbounded => Some(0),
        };
        let max = match range.end_bound() {
            Bound::Included(&max) => Some(max),
            Bound::Excluded(above) => above.checked_sub(1),
            Bound::Unbounded => Some(usize::MAX),
        };
        Self {
            interval: min.zip(max).map_or(Interval::NONE, |(min, max)| Interval { min, max }),
            has_start: range.start_bound() != Bound::Unbounded,
        }
    }

    /// The sizes that both allow.
    #[inline]
    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            interval: self.interval.and(other.interval),
            has_start: self.has_start || other.has_start,
        }
    }

    /// The interval, which starts at 1 unless it was given a start.
    #[inline]
    pub(crate) fn positive_by_default(self) -> Interval {
        self.interval.within(usize::from(!self.has_start), usize::MAX)
    }
}

/// The numbers from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub min: usize,
    pub max: usize,
}

impl Interval {
    pub(crate) const ALL: Self = Self { min: 0, max: usize::MAX };
    pub(crate) const NONE: Self = Self { min: 1, max: 0 };

    /// The numbers that lie in both.
    #[inline]
    pub(crate) fn and(self, other: Self) -> Self {
        self.within(other.min, other.max)
    }

    /// The sizes that also lie in `min..=max`.
    #[inline]
    pub(crate) fn within(self, min: usize, max: usize) -> Self {
        let sizes = Self { min: self.min.max(min), max: self.max.min(max) };
        if sizes.is_empty() { Self::NONE } else { sizes }
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.min > self.max
    }

    #[inline]
    pub(crate) fn contains(self, size: usize) -> bool {
        self.min <= size && size <= self.max
    }

    pub(crate) fn iter(self) -> RangeInclusive<usize> {
        self.min..=self.max
    }

    /// The least size that is at least `from`.
    #[inline]
    pub(crate) fn first_from(self, from: usize) -> Option<usize> {
        Some(from.max(self.min)).filter(|&size| size <= self.max)
    }

    /// The greatest size that is less than `below`.
    #[inline]
    pub(crate) fn last_below(self, below: usize) -> Option<usize> {
        Some(below.checked_sub(1)?.min(self.max)).filter(|&size| size >= self.min)
    }

    /// What is still allowed once `used` are taken.
    #[inline]
    pub(crate) fn after(self, used: usize) -> Self {
        let min = self.min.saturating_sub(used);
        self.max.checked_sub(used).map_or(Self::NONE, |max| Self { min, max })
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..={}", self.min, self.max)
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.interval.fmt(f)
    }
}

impl From<usize> for Sizes {
    fn from(size: usize) -> Self {
        Self::of(size..=size)
    }
}

// A blanket impl over `RangeBounds` would overlap the one for `usize`.
macro_rules! from_ranges {
    ($($range:ty),*) => {$(
        impl From<$range> for Sizes {
            fn from(range: $range) -> Self {
                Self::of(range)
            }
        }
    )*};
}

from_ranges!(
    Range<usize>,
    RangeInclusive<usize>,
    RangeFrom<usize>,
    RangeTo<usize>,
    RangeToInclusive<usize>,
    RangeFull,
    (Bound<usize>, Bound<usize>)
);
