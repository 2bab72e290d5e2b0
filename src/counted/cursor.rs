//! One end of a counted stream: an order, and the canvas that follows it.

use super::form::{Blank, Drawing, Form, Pen, Stage};
use super::order::Order;
use core::ops::ControlFlow;

pub struct Cursor<O, F: Form> {
    pub order: O,
    /// Shows the order's solution. `None` before the first, and in a clone until it moves.
    canvas: Option<F::Canvas>,
    /// Whether the order stands on the last solution that this end gave up.
    pub placed: bool,
    /// How many more steps this end may take without asking whether it has met the other.
    pub fuel: u64,
    /// The fuel that it was last given.
    pub granted: u64,
}

impl<O: Order, F: Form> Clone for Cursor<O, F> {
    fn clone(&self) -> Self {
        Self {
            order: self.order.clone(),
            canvas: None,
            ..*self
        }
    }
}

impl<O: Order, F: Form> Cursor<O, F> {
    #[inline]
    pub fn new(order: O) -> Self {
        Self {
            order,
            canvas: None,
            placed: false,
            fuel: 0,
            granted: 0,
        }
    }

    #[inline]
    pub fn canvas(&mut self) -> Option<&mut F::Canvas> {
        self.canvas.as_mut()
    }

    /// Takes one step, in place if the caller has dropped the last item.
    #[inline(always)]
    pub fn step<const BACK: bool>(&mut self, form: &F) -> bool {
        let Some(mut pen) = self.canvas.as_mut().and_then(|canvas| form.pen(canvas)) else {
            return self.step_afresh::<BACK>(form);
        };
        if !self.order.step::<BACK>(&mut pen) {
            return false;
        }
        let fits = O::FIXED_LEN || pen.fits(self.order.letters().len());
        drop(pen);
        self.frame(form, fits);
        true
    }

    #[inline(never)]
    fn step_afresh<const BACK: bool>(&mut self, form: &F) -> bool {
        let stepped = self.order.step::<BACK>(&mut Blank);
        if stepped {
            // The caller may keep this item too, so it gets no spare room.
            self.canvas = Some(form.draw(self.order.letters(), 0));
        }
        stepped
    }

    /// Draws the order's solution from scratch, in place if possible.
    #[inline]
    pub fn redraw(&mut self, form: &F) {
        let letters = self.order.letters();
        let fits = self
            .canvas
            .as_mut()
            .and_then(|canvas| form.pen(canvas))
            .is_some_and(|mut pen| {
                pen.clear();
                letters
                    .iter()
                    .enumerate()
                    .for_each(|(place, &digit)| pen.set(place, digit));
                pen.fits(letters.len())
            });
        self.frame(form, fits);
    }

    /// Finishes an edit.
    #[inline(always)]
    fn frame(&mut self, form: &F, fits: bool) {
        match &mut self.canvas {
            Some(_) if fits && O::FIXED_LEN => {}
            Some(canvas) if fits => F::frame(canvas, self.order.letters().len()),
            _ => self.draw_with_room(form),
        }
    }

    #[inline(never)]
    fn draw_with_room(&mut self, form: &F) {
        self.canvas = Some(form.draw(self.order.letters(), self.order.longest()));
    }

    /// Lends the next solutions to `visitor`, until the fuel or the room on the canvas runs out.
    /// Continues with whether the family goes on.
    #[inline]
    pub fn run<B>(
        &mut self,
        form: &F,
        visitor: &mut impl FnMut(&F::View) -> ControlFlow<B>,
    ) -> ControlFlow<B, bool> {
        let Some(pen) = self.canvas.as_mut().and_then(|canvas| form.pen(canvas)) else {
            return ControlFlow::Continue(true);
        };
        let mut stage = Visit {
            pen,
            visitor,
            fuel: self.fuel,
            outcome: None,
        };
        let stop = stage.play(&mut self.order);
        let Visit { fuel, outcome, .. } = { stage };
        self.fuel = fuel;
        match stop {
            Stop::Ended => return ControlFlow::Continue(false),
            Stop::Interrupted => self.frame(form, true),
            Stop::Cramped => {
                self.fuel -= 1;
                self.draw_with_room(form);
                self.canvas
                    .iter()
                    .try_for_each(|canvas| visitor(F::view(canvas)))?;
            }
        }
        outcome.map_or(ControlFlow::Continue(true), ControlFlow::Break)
    }
}

enum Stop {
    /// The visitor broke off, or the fuel ran out.
    Interrupted,
    /// The order has moved to a solution that does not fit the canvas.
    Cramped,
    Ended,
}

struct Visit<'a, P, V, B> {
    pen: P,
    visitor: &'a mut V,
    fuel: u64,
    outcome: Option<B>,
}

impl<P: Drawing, V: FnMut(&P::View) -> ControlFlow<B>, B> Visit<'_, P, V, B> {
    #[inline(always)]
    fn play(&mut self, order: &mut impl Order) -> Stop {
        loop {
            let fuel = self.fuel;
            if order.burst(self).is_break() {
                // The canvas shows where the visitor stopped, and the order catches up with it.
                for _ in self.fuel..fuel {
                    order.step::<false>(&mut Blank);
                }
                return Stop::Interrupted;
            }
            if self.fuel == 0 {
                return Stop::Interrupted;
            }
            if !order.step::<false>(self) {
                return Stop::Ended;
            }
            let len = order.letters().len();
            if !self.pen.fits(len) {
                return Stop::Cramped;
            }
            if self.show(len).is_break() {
                return Stop::Interrupted;
            }
        }
    }
}

impl<P: Pen, V, B> Pen for Visit<'_, P, V, B> {
    #[inline(always)]
    fn set(&mut self, place: usize, digit: usize) {
        self.pen.set(place, digit);
    }

    #[inline(always)]
    fn erase(&mut self, digit: usize) {
        self.pen.erase(digit);
    }

    #[inline(always)]
    fn swap(&mut self, a: usize, b: usize) {
        self.pen.swap(a, b);
    }
}

impl<P: Drawing, V: FnMut(&P::View) -> ControlFlow<B>, B> Stage for Visit<'_, P, V, B> {
    #[inline(always)]
    fn admits(&self, count: usize, len: usize) -> bool {
        count as u64 <= self.fuel && self.pen.fits(len)
    }

    #[inline(always)]
    fn show(&mut self, len: usize) -> ControlFlow<()> {
        self.fuel -= 1;
        (self.visitor)(self.pen.view(len)).map_break(|outcome| self.outcome = Some(outcome))
    }
}
