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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes {
    pub(crate) min: usize,
    pub(crate) max: usize,
}

impl Sizes {
    pub(crate) const NONE: Self = Self { min: 1, max: 0 };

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
        min.zip(max).map_or(Self::NONE, |(min, max)| Self { min, max })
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

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..={}", self.min, self.max)
    }
}

impl From<usize> for Sizes {
    fn from(size: usize) -> Self {
        Self { min: size, max: size }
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
