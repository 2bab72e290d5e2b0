//! Draws a partition from one of its boxes, without counting any of them.
//!
//! Each box is tried as much more often as its coins are less likely to find any one diagram. Those
//! weights are rounded up, and what that adds is taken back only from the attempts that succeed.

use super::PartitionOrder;
use super::boxes::Boxed;
use super::coins::Coins;
use super::rules::PartitionLimits;
use super::tuning::Tuning;
use crate::families::prelude::*;
use crate::limits::MAX_TABLE_WORK;
use crate::numbers::table::{check_memory, check_work};
use alloc::boxed::Box;
use alloc::sync::Arc;
use core::iter::repeat_n;
use num_bigint::BigUint;
use once_cell::race::OnceBox;

pub type Lots = OnceBox<Arc<Vec<Lot>>>;

/// A box, and how to draw from it.
pub struct Lot {
    boxed: Boxed,
    coins: Coins,
    weight: Count,
    /// The weights of the boxes before it.
    start: Count,
}

impl PartitionOrder {
    /// `None` if there is no solution, or if the table is the better way.
    pub(super) fn sample_by_boxes(&self, dice: &mut impl Dice) -> Option<Vec<usize>> {
        self.tables().filter(|_| !self.prefers_table(0))?;
        let plan = || Box::new(Arc::new(self.lots_if_worthwhile().unwrap_or_default()));
        self.draw(self.lots.get_or_init(plan), dice)
    }

    fn prefers_table(&self, work: u64) -> bool {
        !self.takes_out_large_parts() && self.is_better_than(4 * work)
    }

    fn lots_if_worthwhile(&self) -> Option<Vec<Lot>> {
        // If the table would be refused too, it is this work that the refusal should name.
        let is_allowed = |work| {
            self.tabled_cost(0).is_none().then(|| check_work(work, self.argument()));
            work <= MAX_TABLE_WORK
        };
        let setup = self.boxes(0).map(|boxed| Tuning::setup_work(boxed.upright())).sum();
        is_allowed(setup).then_some(())?;
        let (lots, work) = self.lots();
        (is_allowed(work) && !self.prefers_table(work)).then_some(lots)
    }

    /// A lot for each box, and the work of a draw from the heaviest.
    fn lots(&self) -> (Vec<Lot>, u64) {
        let (len, bits) =
            (self.boxes(0).count(), self.boxes(0).map(|boxed| boxed.shape().bits).max());
        check_memory(len as u64 * (128 + bits.unwrap_or(0) / 2), self.argument());
        let (mut lots, mut nearby) = (Vec::with_capacity(len), None);
        let (mut total, mut heaviest) = (Count::ZERO, (Count::ZERO, 0));
        for boxed in self.boxes(0) {
            let tuning = *nearby.insert(Tuning::new(boxed.upright(), nearby));
            let (weight, start) = (tuning.weight(), total.clone());
            total += &weight;
            if weight > heaviest.0 {
                heaviest = (weight.clone(), tuning.work());
            }
            lots.push(Lot { boxed, coins: tuning.coins(), weight, start });
        }
        (lots, heaviest.1)
    }

    fn draw(&self, lots: &[Lot], dice: &mut impl Dice) -> Option<Vec<usize>> {
        let total = lots.last().map(|last| last.start.clone() + &last.weight)?;
        let mut lines = Vec::new();
        loop {
            let slot = dice.count_below(&total);
            let lot = &lots[lots.partition_point(|lot| lot.start <= slot) - 1];
            if lot.coins.attempt(lot.boxed.upright(), &mut lines, dice).is_some()
                && (lots.len() == 1 || lot.keeps(dice))
            {
                return Some(self.unbox(lot.boxed, &lines));
            }
        }
    }

    /// The partition that has these rising `lines` in the upright form of one of the root's boxes.
    fn unbox(&self, boxed: Boxed, lines: &[usize]) -> Vec<usize> {
        let PartitionLimits { n, sizes, gap, .. } = self.rules;
        let rows = boxed.rows(lines).into_iter();
        if boxed.sum == n {
            rows.filter(|&row| row > 0).collect()
        } else {
            rows.enumerate().map(|(place, row)| sizes.min + gap * place + row).collect()
        }
    }
}

impl Lot {
    /// Holds with the true weight over the rounded one.
    fn keeps(&self, dice: &mut impl Dice) -> bool {
        let (word, weight) = (dice.word(), self.weight.clone().into_big());
        dice.is_under(word, |bits| {
            let point = bits + weight.bits();
            let one = BigUint::from(1u8) << (bits + point + Tuning::WEIGHT_POINT);
            let chance =
                one / (self.coins.chance_of_diagram(self.boxed.upright(), point) * &weight);
            assert!(chance.bits() <= bits, "the weight of a box is rounded up");
            chance
        })
    }
}

impl Boxed {
    /// All the rows of the diagram that has these `lines` in the upright box. Both rise.
    fn rows(self, lines: &[usize]) -> Vec<usize> {
        let at_least = |len| lines.len() - lines.partition_point(|&line| line < len);
        let rows: Vec<usize> = match self.parts < self.width {
            true => (1..=self.parts).rev().map(at_least).collect(),
            false => repeat_n(0, self.parts - lines.len()).chain(lines.iter().copied()).collect(),
        };
        let is_complement = self.upright().sum < self.sum;
        if is_complement { rows.iter().rev().map(|row| self.width - row).collect() } else { rows }
    }
}

#[cfg(test)]
mod tests {
    use super::{Coins, Count, Lot, Tuning};
    use crate::{Partitions, numbers::dice::tests::assert_uniform};
    use itertools::iproduct;

    #[test]
    fn samples_are_uniform() {
        let of = Partitions::new;
        for family in [
            of(9),
            of(14).parts(4).part_sizes(..=7),
            of(20).parts(4).part_sizes(..=7),
            of(18).parts(..=6).part_sizes(..=4),
            of(12).parts(3).part_sizes(..=4),
            of(11).parts(3..=7).part_sizes(..=4),
            of(18).part_sizes(2..=5),
            of(15).distinct(),
            of(27).parts(3..=5).part_sizes(2..=9).distinct(),
        ] {
            let order = family.0.order.0.clone();
            let (lots, _) = order.lots();
            assert_uniform(family, |dice| order.draw(&lots, dice).unwrap());
        }
    }

    /// With these coins most rows are rare, and the weights are far too high.
    #[test]
    fn poor_tuning_costs_only_time() {
        let family = Partitions::new(14).parts(2..=3).part_sizes(3..=10);
        let (order, mut total) = (family.0.order.0.clone(), Count::ZERO);
        let coins = Coins { per_row: u64::MAX / 10 * 9, per_cell: u64::MAX / 5 * 3 };
        let lots = order.boxes(0).zip([1000usize, 150]).map(|(boxed, attempts)| {
            let (weight, start) = (Count::from(attempts << Tuning::WEIGHT_POINT), total.clone());
            total += &weight;
            Lot { boxed, coins, weight, start }
        });
        let lots = alloc::vec::Vec::from_iter(lots);
        assert_uniform(family, |dice| order.draw(&lots, dice).unwrap());
    }

    #[test]
    fn weights_are_a_little_too_high() {
        for (n, parts, max) in
            iproduct!([50, 3000, 100_000], [2, 9, 60, 2000], [3, 60, 900, 90_000])
        {
            let family = Partitions::new(n).parts(parts..parts + 3).part_sizes(..=max);
            for Lot { boxed, coins, weight, .. } in family.0.order.0.lots().0 {
                let bits = weight.bits();
                let product = coins.chance_of_diagram(boxed.upright(), bits) * weight.into_big();
                let thousandths = (product * 1000u32) >> (bits + Tuning::WEIGHT_POINT);
                assert!((1004..1070).contains(&u32::try_from(thousandths).unwrap()));
            }
        }
    }
}
