//! The inner loop of `visit`: steps and bursts on one pen.

use super::form::{Blank, Drawing, Pen, Stage};
use super::order::Order;
use core::ops::ControlFlow;

pub enum Stop {
    /// The visitor broke off, or the fuel ran out.
    Interrupted,
    /// The order has moved to a solution that does not fit the canvas.
    Cramped,
    Ended,
}

pub struct Visit<'a, P, V, B> {
    pub pen: P,
    pub visitor: &'a mut V,
    pub fuel: u64,
    pub outcome: Option<B>,
}

impl<P: Drawing, V: FnMut(&P::View) -> ControlFlow<B>, B> Visit<'_, P, V, B> {
    #[inline(always)]
    pub fn play(&mut self, order: &mut impl Order) -> Stop {
        loop {
            let fuel = self.fuel;
            if fuel == 0 {
                return Stop::Interrupted;
            } else if !order.step::<false>(self) {
                return Stop::Ended;
            } else if !self.pen.fits(order.letters().len()) {
                return Stop::Cramped;
            } else if order.burst(self).is_break() {
                // The canvas shows where the visitor stopped, and the order catches up with it.
                for _ in self.fuel + 1..fuel {
                    order.step::<false>(&mut Blank);
                }
                return Stop::Interrupted;
            }
        }
    }
}

impl<P: Pen, V, B> Pen for Visit<'_, P, V, B> {
    const SWAPS: bool = P::SWAPS;

    #[inline(always)]
    fn set(&mut self, place: usize, digit: usize) {
        self.pen.set(place, digit);
    }

    #[inline(always)]
    fn erase(&mut self, digit: usize) {
        self.pen.erase(digit);
    }

    #[inline(always)]
    fn replace(&mut self, place: usize, old: usize, new: usize) {
        self.pen.replace(place, old, new);
    }

    #[inline(always)]
    fn swap(&mut self, a: usize, b: usize) {
        self.pen.swap(a, b);
    }
}

impl<P: Drawing, V: FnMut(&P::View) -> ControlFlow<B>, B> Stage for Visit<'_, P, V, B> {
    #[inline(always)]
    fn admits(&self, count: usize, len: usize) -> bool {
        count as u64 <= self.fuel && self.pen.has_room(len)
    }

    #[inline(always)]
    fn show(&mut self, len: usize) -> ControlFlow<()> {
        self.fuel -= 1;
        (self.visitor)(self.pen.view(len)).map_break(|outcome| self.outcome = Some(outcome))
    }
}
