//! Set partitions as `n` balls in urns, which counts them without a table.
//!
//! Give `m` urns the weight C(`most`, m) D(`most` - m), where D counts derangements. Then each
//! partition with up to `most` blocks has the weight `most`! in all, and no other has any.

use crate::numbers::Count;
use num_bigint::BigUint;

/// The partitions of `n` elements, one or more, into `most` blocks or fewer.
pub fn count(n: usize, most: usize) -> Count {
    // The same sum, gathered by the terms of D. Then no product has two long factors, but for the powers.
    let [mut inner, mut binomial] = [0u8, 1].map(BigUint::from);
    let mut sums = [BigUint::ZERO, BigUint::ZERO];
    for urns in 1..=most {
        let twos = urns.trailing_zeros();
        inner = inner * urns
            + (BigUint::from(urns >> twos).pow(n as u32) << (n as u64 * u64::from(twos)));
        binomial = binomial * (most - urns + 1) / urns;
        sums[(most - urns) % 2] += &inner * &binomial;
    }
    let [included, excluded] = sums;
    ((included - excluded) / (1..=most).product::<BigUint>()).into()
}

/// About how many bytes of additions take as long as `count`.
pub fn work(n: usize, most: usize) -> u64 {
    let words = n as u64 * u64::from((most + 1).ilog2()) / 64 + 8;
    (32 * words * words.isqrt()).saturating_mul(most as u64)
}
