//! The forms that follow an order of digits with a pen.

use super::burst::{Stop, show_all};
use super::form::{Form, Pick, WithLast};
use super::order::Digits;
use super::pen::{Blank, ItemPen, Pen};
use crate::numbers::{Count, dice::Dice};
use crate::solution::{AsView, is_inert};
use core::cmp::Ordering;
use core::ops::{ControlFlow, Range};

/// A form that a pen can edit, and so that suits every order of digits.
pub trait PenForm: Clone {
    /// What a digit stands for. Unless that is [inert](is_inert), each item is drawn whole.
    type Element: Clone;
    type Item: AsView<Self::View>;
    type View: ?Sized;
    type Pen<'a>: ItemPen<View = Self::View>
    where
        Self: 'a;

    /// As [`Form::WITH_LAST`].
    const WITH_LAST: Option<WithLast<Self, Self::Item>> = None;

    /// An item with a buffer of its own.
    fn make(&self, digits: &[usize]) -> Self::Item;

    /// An item of the whole pool in a random order, if this form has such items.
    #[inline]
    fn shuffled(&self, _dice: &mut impl Dice) -> Option<Self::Item> {
        None
    }

    /// Draws a whole solution in the buffer, with room to grow towards `longest` digits.
    fn draw(&mut self, digits: &[usize], longest: usize);

    /// A pen on the buffer, unless it is blank or an item that the caller keeps still shares it.
    fn pen(&mut self) -> Option<Self::Pen<'_>>;

    /// Like `pen`, but on a copy of what a kept item shares, if copying beats drawing afresh.
    #[inline(always)]
    fn pen_on_copy(&mut self) -> Option<Self::Pen<'_>> {
        None
    }

    /// Lends what is drawn.
    fn drawn(&mut self) -> &Self::View;

    /// An item of what is drawn, on the same terms as `pen`.
    fn share(&mut self) -> Option<Self::Item>;

    /// As [`show_all`], with items for `take`.
    #[inline(always)]
    fn feed_all(
        &mut self,
        _order: &mut impl Digits,
        _steps: &mut u64,
        _take: &mut impl FnMut(Self::Item),
    ) -> Stop {
        Stop::Interrupted
    }
}

impl<O: Digits, F: PenForm> Form<O> for F {
    type Item = F::Item;
    type View = F::View;

    const WITH_LAST: Option<WithLast<F, F::Item>> = <F as PenForm>::WITH_LAST;

    #[inline(always)]
    fn take_run<const BACK: bool>(&mut self, order: &mut O, most: usize) -> Range<usize> {
        let Some(mut pen) = self.pen().filter(|_| is_inert::<F::Element>()) else { return 0..0 };
        let run = order.take_run::<BACK>(most);
        if !run.is_empty() {
            pen.set(order.digits().len() - 1, if BACK { run.start } else { run.end - 1 });
        }
        run
    }

    #[inline(always)]
    fn step<const BACK: bool>(&mut self, order: &mut O) -> bool {
        if !is_inert::<F::Element>() {
            return order.step::<BACK>(&mut Blank);
        }
        let Some(mut pen) = self.pen() else { return step_afresh::<BACK, O>(self, order) };
        if !order.step::<BACK>(&mut pen) {
            return false;
        }
        let len = order.digits().len();
        if O::FIXED_LEN {
        } else if pen.fits(len) {
            pen.set_len(len);
        } else {
            drop(pen);
            draw_apart(self, order);
        }
        true
    }

    #[inline]
    fn redraw(&mut self, order: &mut O) {
        if is_inert::<F::Element>() {
            self.draw(order.digits(), order.longest());
        }
    }

    #[inline(always)]
    fn view<'a>(&'a mut self, order: &'a mut O) -> &'a F::View {
        if !is_inert::<F::Element>() {
            self.draw(order.digits(), order.longest());
        }
        self.drawn()
    }

    #[inline(always)]
    fn item(&mut self, order: &mut O) -> F::Item {
        let item = if is_inert::<F::Element>() { self.share() } else { None };
        item.unwrap_or_else(|| {
            draw_apart(self, order);
            self.share().expect("nothing shares what was just drawn")
        })
    }

    fn unrank(&self, order: &O, rank: Count) -> Option<F::Item> {
        Some(self.make(&order.unrank(rank)?))
    }

    #[inline]
    fn sample(&self, order: &O, dice: &mut impl Dice) -> Option<Pick> {
        order.sample(dice).map(Pick::Digits)
    }

    #[inline]
    fn sample_item(&self, order: &O, dice: &mut impl Dice) -> Option<F::Item> {
        if order.is_shuffle() { self.shuffled(dice) } else { None }
    }

    #[inline]
    fn item_of(&self, _order: &O, pick: Pick) -> F::Item {
        self.make(pick.digits())
    }

    fn compare(&self, order: &O, pick: &Pick, from_back: bool, rank: Count) -> Ordering {
        let mut other = order.clone();
        assert!(other.seek_from(from_back, rank), "the rank is in range");
        O::compare(pick.digits(), other.digits())
    }

    #[inline(always)]
    fn visit<B>(
        &mut self,
        order: &mut O,
        steps: &mut u64,
        visitor: &mut impl FnMut(&F::View) -> ControlFlow<B>,
    ) -> ControlFlow<B, bool> {
        let Some(pen) = self.pen().filter(|_| is_inert::<F::Element>()) else {
            return ControlFlow::Continue(true);
        };
        let mut outcome = None;
        let stop = show_all(
            order,
            pen,
            steps,
            #[inline(always)]
            |pen, len| visitor(pen.view(len)).map_break(|value| outcome = Some(value)),
        );
        if let Stop::Cramped = stop {
            draw_apart(self, order);
            visitor(self.drawn())?;
        }
        outcome.map_or(ControlFlow::Continue(!matches!(stop, Stop::Ended)), ControlFlow::Break)
    }

    #[inline(always)]
    fn feed(&mut self, order: &mut O, steps: &mut u64, take: &mut impl FnMut(F::Item)) -> bool {
        let stop = if is_inert::<F::Element>() {
            self.feed_all(order, steps, take)
        } else {
            Stop::Interrupted
        };
        if let Stop::Cramped = stop {
            draw_apart(self, order);
            take(self.item(order));
        }
        !matches!(stop, Stop::Ended)
    }
}

#[inline(never)]
fn step_afresh<const BACK: bool, O: Digits>(form: &mut impl PenForm, order: &mut O) -> bool {
    if O::FIXED_LEN
        && let Some(mut pen) = form.pen_on_copy()
    {
        return order.step::<BACK>(&mut pen);
    }
    let stepped = order.step::<BACK>(&mut Blank);
    if stepped {
        form.draw(order.digits(), order.longest());
    }
    stepped
}

/// A `draw` that stays out of the caller's loop.
#[inline(never)]
fn draw_apart(form: &mut impl PenForm, order: &impl Digits) {
    form.draw(order.digits(), order.longest());
}
