//! The ways to share a sum among parts that each hold up to one width, without a table.
//!
//! They are the coefficients of a power of 1 + x + ... + xʷ. Its derivative ties each power to the one
//! before, so a few neighbouring counts are enough to move to a greater sum, or to fewer parts.

use super::Count;
use alloc::{collections::VecDeque, vec};

pub struct Band {
    parts: usize,
    width: usize,
    sum: usize,
    /// The ways for all the parts to have `sum` or less.
    up_to: Count,
    /// The ways for all but one to have at most `sum`, at most one less, and so on: `width + 2` counts.
    fewer: VecDeque<Count>,
}

impl Band {
    /// About how many bytes of additions take as long as `new` and removing every part, with counts of
    /// up to so many `bits`.
    pub fn work(parts: usize, width: usize, sum: usize, bits: u64) -> u64 {
        let steps = (parts as u64).saturating_mul(width as u64 + 2).saturating_add(sum as u64);
        steps.saturating_mul(bits / 2 + 64)
    }

    /// For one or more `parts`.
    pub fn new(parts: usize, width: usize, sum: usize) -> Self {
        let mut fewer = VecDeque::from(vec![Count::ZERO; width + 2]);
        fewer[0] = Count::ONE;
        let mut band = Self { parts, width, sum: 0, up_to: Count::ONE, fewer };
        band.add_to_sum(sum);
        band
    }

    pub fn ways(&self) -> Count {
        self.fewer[0].clone() - &self.fewer[self.width + 1]
    }

    /// The ways in which the first part has this `share`.
    pub fn ways_with(&self, share: usize) -> Count {
        self.fewer[share].clone() - &self.fewer[share + 1]
    }

    pub fn add_to_sum(&mut self, amount: usize) {
        for _ in 0..amount {
            self.sum += 1;
            self.fewer.pop_back();
            let oldest = &self.fewer[self.width];
            let ways = self.up_to.clone() - &oldest.clone().times(self.width + 1);
            let ways = ways.scaled(self.parts, self.sum);
            self.up_to += &ways;
            self.fewer.push_front(ways + oldest);
        }
    }

    /// Gives the first of two or more parts its `share`, and goes on with the others.
    pub fn remove_part(&mut self, share: usize) {
        let (parts, period) = (self.parts - 1, self.width + 1);
        let fewer = (share..=share + period).map(|below| {
            let near = below % period;
            let (ways, sum) = (self.ways_with(near), self.sum.saturating_sub(near));
            let far = self.fewer[near + 1].clone() - &ways.clone().scaled(sum, parts);
            let far = far.div_rem(period).0;
            if below < period { far + &ways } else { far }
        });
        (self.up_to, self.fewer) = (self.fewer[share].clone(), fewer.collect());
        (self.parts, self.sum) = (parts, self.sum - share);
    }
}
