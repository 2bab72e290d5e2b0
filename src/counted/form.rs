//! How an order's solutions become items.

use super::order::Order;
use crate::numbers::{Count, dice::Dice};
use crate::solution::AsView;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::{ControlFlow, Range};

/// A kind of item, with the elements that it is made of and the buffer that follows the order.
pub trait Form<O: Order>: Clone {
    /// The solution that the stream yields.
    type Item: AsView<Self::View>;

    /// The solution that the stream lends.
    type View: ?Sized;

    /// For items that are served from runs: the current item, but with another last digit.
    const WITH_LAST: Option<WithLast<Self, Self::Item>> = None;

    /// As [`Digits::take_run`](super::order::Digits::take_run), and follows the order.
    #[inline(always)]
    fn take_run<const BACK: bool>(&mut self, _order: &mut O, _most: usize) -> Range<usize> {
        0..0
    }

    /// Moves the order to its next solution, or the one before, and follows it. False at the end.
    fn step<const BACK: bool>(&mut self, order: &mut O) -> bool;

    /// Catches up with an order that has moved by itself.
    fn redraw(&mut self, order: &mut O);

    /// Lends the order's solution.
    fn view<'a>(&'a mut self, order: &'a mut O) -> &'a Self::View;

    /// The order's solution.
    fn item(&mut self, order: &mut O) -> Self::Item;

    fn unrank(&self, order: &O, rank: Count) -> Option<Self::Item>;

    /// As [`Digits::sample`](super::order::Digits::sample). It is never a [`Pick::Rank`]. A form that samples needs the next two too.
    fn sample(&self, _order: &O, _dice: &mut impl Dice) -> Option<Pick> {
        None
    }

    /// The item of what `sample` would pick, if it can be had without the pick.
    #[inline]
    fn sample_item(&self, _order: &O, _dice: &mut impl Dice) -> Option<Self::Item> {
        None
    }

    /// The item of what `sample` picked.
    fn item_of(&self, _order: &O, _pick: Pick) -> Self::Item {
        unreachable!("the form does not sample")
    }

    /// Whether what `sample` picked comes before or after the solution that is `rank` from one end.
    fn compare(&self, _order: &O, _pick: &Pick, _from_back: bool, _rank: Count) -> Ordering {
        unreachable!("the form does not sample")
    }

    /// Lends any number of the next solutions, for one of `steps` each, if that beats stepping.
    /// Continues with whether the family goes on.
    #[inline(always)]
    fn visit<B>(
        &mut self,
        _order: &mut O,
        _steps: &mut u64,
        _visitor: &mut impl FnMut(&Self::View) -> ControlFlow<B>,
    ) -> ControlFlow<B, bool> {
        ControlFlow::Continue(true)
    }

    /// Like `visit`, but gives the items away.
    #[inline(always)]
    fn feed(
        &mut self,
        _order: &mut O,
        _steps: &mut u64,
        _take: &mut impl FnMut(Self::Item),
    ) -> bool {
        true
    }
}

pub type WithLast<F, Item> = fn(&F, usize) -> Option<Item>;

/// A solution, named in the way that it was picked. One stream picks all of its own in one way.
pub enum Pick {
    Rank(Count),
    Digits(Vec<usize>),
    /// One for each factor of a product.
    Factors(Vec<Pick>),
}

impl Pick {
    #[inline]
    pub fn digits(&self) -> &[usize] {
        let Self::Digits(digits) = self else { unreachable!("an order of digits picks digits") };
        digits
    }
}
