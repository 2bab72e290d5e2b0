//! Picking one of the solutions that remain, exactly uniformly: directly if it can be, else by rank.

use super::Counted;
use super::form::{Form, Pick};
use super::order::Order;
use crate::numbers::{Count, dice::Dice};
use core::cmp::Ordering;

impl<O: Order, F: Form<O>> Counted<O, F> {
    /// `None` if nothing remains.
    #[inline]
    pub(super) fn pick(&self, dice: &mut impl Dice) -> Option<Pick> {
        if self.span.is_whole()
            && let Some(pick) = self.form.sample(&self.order, dice)
        {
            return Some(pick);
        }
        let span = self.span();
        if !span.is_whole()
            && let Some([front, back]) = span.few_lost(&self.order)
        {
            while let Some(pick) = self.form.sample(&self.order, dice) {
                let compare =
                    |from_back, rank| self.form.compare(&self.order, &pick, from_back, rank);
                if (front.is_zero() || compare(false, front.clone()).is_ge())
                    && (back.is_zero() || compare(true, back.clone()).is_le())
                {
                    return Some(pick);
                }
            }
        }
        let left = span.left(&self.order);
        (!left.is_zero()).then(|| Pick::Rank(dice.count_below(&left) + &span.front))
    }

    #[inline]
    pub(super) fn item_of(&self, pick: Pick) -> F::Item {
        match pick {
            Pick::Rank(rank) => self.form.unrank(&self.order, rank).expect("the rank is in range"),
            pick => self.form.item_of(&self.order, pick),
        }
    }

    /// Whether `pick` comes before or after what is `skip` from one end of what remains.
    pub(super) fn compare(&self, pick: &Pick, from_back: bool, skip: Count) -> Ordering {
        let span = self.span();
        match pick {
            Pick::Rank(rank) if from_back => {
                (skip + rank + &Count::ONE).cmp(&(span.left(&self.order) + &span.front))
            }
            Pick::Rank(rank) => rank.cmp(&(skip + &span.front)),
            _ => {
                let lost = span.few_lost(&self.order).expect("it was picked directly");
                self.form.compare(
                    &self.order,
                    pick,
                    from_back,
                    skip + &lost[usize::from(from_back)],
                )
            }
        }
    }
}
