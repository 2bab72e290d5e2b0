//! One try at reaching the sum. It finds each outcome in proportion to that outcome's weight, or fails.

use super::{plan::Plan, weights::Weights};
use crate::numbers::{Count, dice::Dice};
use alloc::{vec, vec::Vec};
use core::iter::repeat_n;

pub struct Attempt<'a> {
    plan: &'a Plan,
    /// For each class.
    sizes: Vec<Weights>,
    /// Of the groups of the roomiest class.
    number: Weights,
}

impl<'a> Attempt<'a> {
    /// The weights of each class add up to about `height`.
    pub fn new(plan: &'a Plan, height: f64) -> Self {
        let sizes =
            Vec::from_iter(plan.classes.iter().map(|&class| Weights::new(plan.law(class), height)));
        Self {
            plan,
            number: sizes[sizes.len() - 1].of_groups(plan.roomiest().groups, height),
            sizes,
        }
    }

    /// For a lone class, a fraction: how many `closed` attempts it takes to find an outcome of weight 1.
    pub fn tries_per_outcome(&self) -> [Count; 2] {
        self.sizes[0].tries_per_outcome(&self.number, self.plan.sum)
    }

    /// Adds groups until they reach the sum, and keeps their number by its weight.
    pub fn open(&self, dice: &mut impl Dice) -> Option<Vec<Vec<usize>>> {
        let (mut drawn, mut rest) = (Vec::new(), self.plan.sum);
        while rest > 0 {
            let size = self.sizes[0].draw(dice);
            rest = rest.checked_sub(size)?;
            drawn.push(size);
        }
        self.number.holds(drawn.len(), dice).then(|| self.settle(vec![drawn], dice))?
    }

    /// Draws all the groups but one, which takes the rest, and is kept by its weight.
    pub fn closed(&self, dice: &mut impl Dice) -> Option<Vec<Vec<usize>>> {
        let (last, mut histograms, mut rest) = (self.sizes.len() - 1, Vec::new(), self.plan.sum);
        for (class, weights) in self.sizes.iter().enumerate() {
            let groups = if class < last {
                self.plan.classes[class].groups.min
            } else {
                self.number.draw(dice) - 1
            };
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
        self.sizes[last]
            .holds(rest, dice)
            .then(|| self.settle(histograms.into_iter().map(list).collect(), dice))?
    }

    /// Takes back what rounding added to the weights, and shuffles each class.
    fn settle(&self, mut drawn: Vec<Vec<usize>>, dice: &mut impl Dice) -> Option<Vec<Vec<usize>>> {
        self.number.keeps(drawn[drawn.len() - 1].len(), dice).then_some(())?;
        for (sizes, weights) in drawn.iter_mut().zip(&self.sizes) {
            let len = sizes.iter().all(|&size| weights.keeps(size, dice)).then_some(sizes.len())?;
            dice.shuffle(sizes, len);
        }
        Some(drawn)
    }
}
