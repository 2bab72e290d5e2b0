//! Draws the sizes of groups that must add up to a sum, exactly, and without a count table.
//!
//! Each group draws a size `s` with the weight rateˢ, or rateˢ / s! if its members are labelled. Given
//! their sum, the sizes then come as often as they should, whatever the rate. Floating point picks the
//! rate at which that sum is likeliest, so its errors cost only time.

mod law;
mod weights;

use super::dice::Dice;
use crate::sizes::Interval;
use alloc::{collections::BTreeMap, vec, vec::Vec};
use core::iter::repeat_n;
use law::{Law, Moments};
use weights::Weights;

/// Whether the members of the groups are told apart.
#[derive(Clone, Copy, PartialEq)]
pub enum Members {
    Alike,
    /// Where the number of groups is free, their order then does not count.
    Labelled,
}

/// Some number of groups, one or more, that allow the same sizes.
#[derive(Clone, Copy)]
struct Class {
    groups: Interval,
    sizes: Interval,
}

/// A plan for drawing. There must be some way to reach the sum.
pub struct Boltzmann {
    /// The roomiest is last. Only a lone class has a free number of groups.
    classes: Vec<Class>,
    members: Members,
    sum: usize,
    rate: f64,
    /// Whether to add groups until they reach the sum, rather than draw their number first.
    is_open_ended: bool,
    /// About how many bytes of additions take as long as a draw.
    pub work: u64,
}

/// Sizes with more choices than this are not worth a plan.
const MOST_SIZES: usize = 1 << 26;

impl Boltzmann {
    /// Any of these numbers of `groups`, with any of these `sizes`.
    pub fn new(groups: Interval, sizes: Interval, sum: usize, members: Members) -> Self {
        Self::plan(vec![Class { groups, sizes }], sum, members)
    }

    /// A group for each of one or more `limits`, with any size up to that.
    pub fn within(limits: &[usize], sum: usize, members: Members) -> Self {
        let mut groups = BTreeMap::new();
        limits.iter().for_each(|&limit| *groups.entry(limit).or_insert(0) += 1);
        let classes = groups.into_iter().map(|(max, groups)| Class {
            groups: Interval { min: groups, max: groups },
            sizes: Interval { min: 0, max },
        });
        Self::plan(classes.collect(), sum, members)
    }

    fn plan(classes: Vec<Class>, sum: usize, members: Members) -> Self {
        let mut plan =
            Self { classes, members, sum, rate: 1.0, is_open_ended: false, work: u64::MAX };
        let Class { groups, sizes } = plan.roomiest();
        if sizes.max - sizes.min > MOST_SIZES {
            return plan;
        }
        // Positive floats rise with their bits. These run from 2⁻⁴⁰ to 2⁸⁸.
        let bits = (Law::SPARE_BITS..59).rev().fold((1023 - 40) << 52, |bits, bit| {
            let more = bits + (1 << bit);
            let means =
                plan.moments(f64::from_bits(more)).map(|[number, size]| number.mean * size.mean);
            if means.sum::<f64>() <= sum as f64 { more } else { bits }
        });
        plan.rate = f64::from_bits(bits);

        let mut moments = Vec::from_iter(plan.moments(plan.rate));
        let halving = |[number, size]: &[Moments; 2]| {
            number.mean + 128.0 * number.mean.min(32.0 * size.mass) + 256.0
        };
        let by_halving = moments.iter().map(halving).sum::<f64>();
        let [number, size] = moments.pop().expect("there is a class");
        let (mean, variance) =
            moments.iter().fold((0.0, 0.0), |(mean, variance), [number, size]| {
                (mean + number.mean * size.mean, variance + number.mean * size.variance)
            });
        let law = Law { sizes, members, rate: plan.rate }.of_groups(groups, size);
        let chances = law.weights().map(|(groups, weight)| {
            let miss = sum as f64 - mean - groups as f64 * size.mean;
            weight * law::bell_curve(miss, variance + groups as f64 * size.variance)
        });
        let chance = chances.sum::<f64>() / number.mass;
        let (closed, open) = (by_halving / size.mass, 64.0 * number.mean / number.mass);
        plan.is_open_ended = groups.min < groups.max && sizes.min > 0 && open < closed;
        let tries = if plan.is_open_ended { open } else { closed } / chance;
        plan.work = (tries + 512.0 * (number.mean + size.mass + number.mass)) as u64;
        if groups.min < groups.max {
            // The rate of the number of groups has a power of the rate in it.
            let words = size.mean as u64;
            plan.work = plan.work.saturating_add(words * words.isqrt() * 32);
        }
        plan
    }

    fn roomiest(&self) -> Class {
        self.classes[self.classes.len() - 1]
    }

    /// Those of the number of groups, and of the size of one, for each class.
    fn moments(&self, rate: f64) -> impl Iterator<Item = [Moments; 2]> {
        self.classes.iter().map(move |class| {
            let law = Law { sizes: class.sizes, members: self.members, rate };
            let size = law.moments();
            [law.of_groups(class.groups, size).moments(), size]
        })
    }

    /// The size of each group, for a plan that `new` made.
    pub fn sizes(&self, dice: &mut impl Dice) -> Vec<usize> {
        self.sample(Weights::HEIGHT, dice).swap_remove(0)
    }

    /// The same for a plan `within` these limits.
    pub fn shares(&self, limits: &[usize], dice: &mut impl Dice) -> Vec<usize> {
        let mut sizes = self.sample(Weights::HEIGHT, dice);
        let class = |limit| self.classes.partition_point(|class| class.sizes.max < limit);
        limits.iter().filter_map(|&limit| sizes[class(limit)].pop()).collect()
    }

    /// The sizes in each class. The weights of each add up to about `height`.
    fn sample(&self, height: f64, dice: &mut impl Dice) -> Vec<Vec<usize>> {
        let law =
            |class: &Class| Law { sizes: class.sizes, members: self.members, rate: self.rate };
        let sizes =
            Vec::from_iter(self.classes.iter().map(|class| Weights::new(law(class), height)));
        let number = sizes[sizes.len() - 1].of_groups(self.roomiest().groups, height);
        loop {
            let drawn = match self.is_open_ended {
                true => self.try_open(&sizes[0], &number, dice),
                false => self.try_closed(&sizes, &number, dice),
            };
            let Some(mut drawn) = drawn else { continue };
            let mut classes = sizes.iter().zip(&drawn);
            if number.keeps(drawn[drawn.len() - 1].len(), dice)
                && classes
                    .all(|(weights, drawn)| drawn.iter().all(|&size| weights.keeps(size, dice)))
            {
                for sizes in &mut drawn {
                    let len = sizes.len();
                    dice.shuffle(sizes, len);
                }
                return drawn;
            }
        }
    }

    /// Adds groups until they reach the sum, and keeps their number by its weight.
    fn try_open(
        &self,
        sizes: &Weights,
        number: &Weights,
        dice: &mut impl Dice,
    ) -> Option<Vec<Vec<usize>>> {
        let (mut drawn, mut rest) = (Vec::new(), self.sum);
        while rest > 0 {
            let size = sizes.draw(dice);
            rest = rest.checked_sub(size)?;
            drawn.push(size);
        }
        number.holds(drawn.len(), dice).then(|| vec![drawn])
    }

    /// Draws all the groups but one, which takes the rest, and is kept by its weight.
    fn try_closed(
        &self,
        sizes: &[Weights],
        number: &Weights,
        dice: &mut impl Dice,
    ) -> Option<Vec<Vec<usize>>> {
        let (last, mut histograms, mut rest) = (sizes.len() - 1, Vec::new(), self.sum);
        for (class, weights) in sizes.iter().enumerate() {
            let groups =
                if class < last { self.classes[class].groups.min } else { number.draw(dice) - 1 };
            let histogram = weights.histogram(groups, dice);
            for &(size, groups) in &histogram {
                rest = rest.checked_sub(size.checked_mul(groups)?)?;
            }
            histograms.push(histogram);
        }
        histograms[last].push((rest, 1));
        let list = |histogram: Vec<_>| {
            histogram.into_iter().flat_map(|(size, groups)| repeat_n(size, groups)).collect()
        };
        sizes[last].holds(rest, dice).then(|| histograms.into_iter().map(list).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::{Boltzmann, Members, Weights};
    use crate::numbers::dice::{Dice, tests::assert_uniform};
    use crate::{
        Compositions, SetPartitions, families::set_partitions::deal_into, sizes::Interval,
    };
    use alloc::vec::Vec;
    use itertools::{Itertools, iproduct};

    /// With low weights, rounding them up would show at once if it were not undone.
    const HEIGHTS: [f64; 2] = [Weights::HEIGHT, 12.0];

    #[test]
    fn shares_are_uniform() {
        for (limits, sum) in
            [([1, 4, 2, 3], 3), ([1, 4, 2, 3], 10), ([3, 3, 3, 3], 9), ([2, 0, 2, 1], 0)]
        {
            let all = limits.iter().map(|&limit| 0..=limit).multi_cartesian_product();
            let plan = Boltzmann::within(&limits, sum, Members::Alike);
            assert_uniform(all.filter(|shares| shares.iter().sum::<usize>() == sum), |dice| {
                plan.shares(&limits, dice)
            });
        }
    }

    #[test]
    fn compositions_are_uniform() {
        let cases =
            [(7, [3, 7], [1, 3]), (9, [2, 3], [2, 7]), (2, [1, 4], [0, 2]), (13, [12, 13], [1, 2])];
        for ((sum, groups, sizes), height, is_open_ended) in
            iproduct!(cases, HEIGHTS, [false, true])
        {
            let [groups, sizes] = [groups, sizes].map(|[min, max]| Interval { min, max });
            let plan = Boltzmann::new(groups, sizes, sum, Members::Alike);
            let plan = Boltzmann { is_open_ended: is_open_ended && sizes.min > 0, ..plan };
            let all = Compositions::any_len(sum).parts(groups.iter()).part_sizes(sizes.iter());
            assert_uniform(all, |dice| plan.sample(height, dice).swap_remove(0));
        }
    }

    #[test]
    fn set_partitions_are_uniform() {
        let cases =
            [(3, [3, 3], [1, 1]), (5, [3, 3], [1, 3]), (5, [1, 4], [1, 5]), (6, [2, 3], [2, 4])];
        for ((n, groups, sizes), height, is_open_ended) in iproduct!(cases, HEIGHTS, [false, true])
        {
            let [groups, sizes] = [groups, sizes].map(|[min, max]| Interval { min, max });
            let plan =
                Boltzmann { is_open_ended, ..Boltzmann::new(groups, sizes, n, Members::Labelled) };
            let all = SetPartitions::new(0..n).blocks(groups.iter()).block_sizes(sizes.iter());
            let all = all.map(|partition| {
                let block_of =
                    |element| partition.blocks().position(|block| block.contains(&element));
                (0..n).filter_map(block_of).collect::<Vec<_>>()
            });
            assert_uniform(all, |dice| deal_into(&plan.sample(height, dice)[0], dice));
        }
    }

    #[test]
    fn tosses_are_fair() {
        let mut dice = <rand::rngs::SmallRng as rand::SeedableRng>::seed_from_u64(1);
        // The standard deviation is the square root of 1000 times 65 / 4.
        assert!((0..1000).map(|_| dice.heads(65)).sum::<usize>().abs_diff(32_500) < 450);
    }
}
