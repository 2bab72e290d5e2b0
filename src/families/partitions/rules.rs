//! The limits on a partition, and the sums that they allow.

use crate::sizes::Interval;

#[derive(Clone, Copy)]
pub struct PartitionLimits {
    pub n: usize,
    pub parts: Interval,
    pub sizes: Interval,
    /// How far each part must be above the one before: 1 if they are distinct, else 0.
    pub gap: usize,
}

impl PartitionLimits {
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
    pub fn max_sum(&self, parts: usize) -> u64 {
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
