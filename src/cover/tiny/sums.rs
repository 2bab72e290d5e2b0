//! Counts a set of options for every item at once.

use super::WIDTH;
use fearless_simd::prelude::*;

/// For each group of four options, a vector for each of its 16 subsets.
#[derive(Clone)]
#[repr(align(64))]
pub struct GroupCounts([u8; 16 * 16 * WIDTH]);

impl GroupCounts {
    pub const BLANK: Self = Self([0; _]);

    #[inline(always)]
    pub fn fill<S: Simd, V: SimdInt<S, Element = u8>>(&mut self, simd: S, covers: &[u64; WIDTH]) {
        let (zero, one) = (V::splat(simd, 0), V::splat(simd, 1));
        for (group, table) in
            covers.as_chunks::<4>().0.iter().zip(self.0.chunks_exact_mut(16 * V::LEN))
        {
            let row = |bit: usize| V::Mask::from_bitmask(simd, group[bit]).select(one, zero);
            let (a, b, c, d) = (row(0), row(1), row(2), row(3));
            for (high, table) in
                [zero, c, d, c + d].into_iter().zip(table.chunks_exact_mut(4 * V::LEN))
            {
                for (low, sum) in
                    [zero, a, b, a + b].into_iter().zip(table.chunks_exact_mut(V::LEN))
                {
                    (high + low).store_slice(sum);
                }
            }
        }
    }

    /// How many of these options each item has.
    #[inline(always)]
    pub fn of<S: Simd, V: SimdInt<S, Element = u8>>(&self, simd: S, options: u64) -> V {
        let mut sum = V::splat(simd, 0);
        for group in 0..16 {
            let subset = (options >> (4 * group)) as usize % 16;
            sum += V::from_slice(simd, &self.0[(16 * group + subset) * V::LEN..][..V::LEN]);
        }
        sum
    }
}
