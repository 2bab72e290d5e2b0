//! Draws the sizes of groups that must add up to a sum, exactly, and without a count table.
//!
//! Each group draws a size `s` with the weight rateˢ, or rateˢ / s! if its members are labelled. Given
//! their sum, the sizes then come as often as they should, whatever the rate. Floating point picks the
//! rate at which that sum is likeliest, so its errors cost only time.

mod attempt;
mod law;
mod plan;
mod weights;

use super::dice::Dice;
use crate::sizes::Interval;
use alloc::{collections::BTreeMap, vec, vec::Vec};
use attempt::Attempt;
pub use law::Members;
use plan::{Class, Plan};
use weights::Weights;

/// A way to draw. Each number of groups that it is given must be able to reach the sum.
pub struct Boltzmann {
    /// One, or two that share out the numbers of groups.
    plans: Vec<Plan>,
}

impl Boltzmann {
    /// Any of these numbers of `groups`, from 1 up, with any of these `sizes`.
    pub fn new(groups: Interval, sizes: Interval, sum: usize, members: Members) -> Self {
        let plan = |groups| Plan::new(vec![Class { groups, sizes }], sum, members);
        let whole = plan(groups);
        let Some(fewer) = whole.gap() else { return Self { plans: vec![whole] } };
        Self {
            plans: [groups.within(0, fewer), groups.within(fewer + 1, usize::MAX)].map(plan).into(),
        }
    }

    /// A group for each of one or more `limits`, with any size up to that.
    pub fn within(limits: &[usize], sum: usize, members: Members) -> Self {
        let mut groups = BTreeMap::new();
        limits.iter().for_each(|&limit| *groups.entry(limit).or_insert(0) += 1);
        let classes = groups.into_iter().map(|(max, groups)| Class {
            groups: Interval { min: groups, max: groups },
            sizes: Interval { min: 0, max },
        });
        Self { plans: vec![Plan::new(classes.collect(), sum, members)] }
    }

    /// About how many bytes of additions take as long as a draw.
    pub fn work(&self) -> u64 {
        let words = if self.plans.len() > 1 { self.plans[0].sum as u64 / 2 } else { 0 };
        self.plans
            .iter()
            .map(|plan| plan.work)
            .fold(words.saturating_mul(128 * words.isqrt()), u64::saturating_add)
    }

    /// The size of each group, if `new` made this.
    pub fn sizes(&self, dice: &mut impl Dice) -> Vec<usize> {
        self.sample(Weights::HEIGHT, dice).swap_remove(0)
    }

    /// The same, if `within` made it of these limits.
    pub fn shares(&self, limits: &[usize], dice: &mut impl Dice) -> Vec<usize> {
        let (mut sizes, classes) = (self.sample(Weights::HEIGHT, dice), &self.plans[0].classes);
        let class = |limit| classes.partition_point(|class| class.sizes.max < limit);
        limits.iter().filter_map(|&limit| sizes[class(limit)].pop()).collect()
    }

    /// The sizes in each class. The weights of each add up to about `height`.
    fn sample(&self, height: f64, dice: &mut impl Dice) -> Vec<Vec<usize>> {
        let attempts = Vec::from_iter(self.plans.iter().map(|plan| Attempt::new(plan, height)));
        // Each of two is tried as much more often as it is less likely to find any one outcome.
        let odds = attempts.get(1).map(|second| {
            let ([above, below], second) =
                (attempts[0].tries_per_outcome(), second.tries_per_outcome());
            let first = above.product(&second[1]);
            (below.product(&second[0]) + &first, first)
        });
        loop {
            let drawn = match &odds {
                Some((both, first)) => {
                    attempts[usize::from(dice.count_below(both) >= *first)].closed(dice)
                }
                None if self.plans[0].is_open_ended => attempts[0].open(dice),
                None => attempts[0].closed(dice),
            };
            if let Some(drawn) = drawn {
                return drawn;
            }
        }
    }
}

#[cfg(all(test, feature = "more-families"))]
mod tests {
    use super::{Boltzmann, Class, Members, Plan, Weights};
    use crate::numbers::dice::{Dice, tests::assert_uniform};
    use crate::{
        Compositions, SetPartitions, families::set_partitions::sample::deal_into, sizes::Interval,
    };
    use alloc::{vec, vec::Vec};
    use itertools::{Itertools, iproduct};

    /// With low weights, rounding them up would show at once if it were not undone.
    const HEIGHTS: [f64; 2] = [Weights::HEIGHT, 12.0];

    /// Each way to draw: by number, open-ended, and with the numbers of groups shared out.
    fn ways(
        groups: Interval,
        sizes: Interval,
        sum: usize,
        members: Members,
    ) -> impl Iterator<Item = Boltzmann> {
        let plan = move |groups, is_open_ended| Plan {
            is_open_ended,
            ..Plan::new(vec![Class { groups, sizes }], sum, members)
        };
        let halves = [groups.within(0, groups.min), groups.within(groups.min + 1, usize::MAX)];
        let shared =
            (groups.min < groups.max).then(|| halves.map(|groups| plan(groups, false)).into());
        [vec![plan(groups, false)], vec![plan(groups, sizes.min > 0)]]
            .into_iter()
            .chain(shared)
            .map(|plans| Boltzmann { plans })
    }

    #[test]
    fn shares_are_uniform() {
        for (limits, sum) in [
            ([1, 4, 2, 3], 3),
            ([1, 4, 2, 3], 5),
            ([1, 4, 2, 3], 10),
            ([3, 3, 3, 3], 9),
            ([2, 0, 2, 1], 0),
        ] {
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
        for ((sum, groups, sizes), height) in iproduct!(cases, HEIGHTS) {
            let [groups, sizes] = [groups, sizes].map(|[min, max]| Interval { min, max });
            let all = Compositions::any_len(sum).parts(groups.iter()).part_sizes(sizes.iter());
            for way in ways(groups, sizes, sum, Members::Alike) {
                assert_uniform(all.clone(), |dice| way.sample(height, dice).swap_remove(0));
            }
        }
    }

    #[test]
    fn set_partitions_are_uniform() {
        let cases =
            [(3, [3, 3], [1, 1]), (5, [3, 3], [1, 3]), (5, [1, 4], [1, 5]), (6, [2, 3], [2, 4])];
        for ((n, groups, sizes), height) in iproduct!(cases, HEIGHTS) {
            let [groups, sizes] = [groups, sizes].map(|[min, max]| Interval { min, max });
            let all = SetPartitions::new(0..n).blocks(groups.iter()).block_sizes(sizes.iter());
            let all = all.map(|partition| {
                let block_of =
                    |element| partition.blocks().position(|block| block.contains(&element));
                (0..n).filter_map(block_of).collect::<Vec<_>>()
            });
            for way in ways(groups, sizes, n, Members::Labelled) {
                assert_uniform(all.clone(), |dice| deal_into(&way.sample(height, dice)[0], dice));
            }
        }
    }

    #[test]
    fn tosses_are_fair() {
        let mut dice = <rand::rngs::SmallRng as rand::SeedableRng>::seed_from_u64(1);
        // The standard deviation is the square root of 1000 times 65 / 4.
        assert!((0..1000).map(|_| dice.heads(65)).sum::<usize>().abs_diff(32_500) < 450);
    }
}
