//! One end of a counted stream: an order, and the canvas that follows it.

use super::form::{Blank, Drawing, Form, Pen};
use super::order::Order;
use super::seek::seek;
use super::visit::{Stop, Visit};
use crate::numbers::Count;
use alloc::boxed::Box;
use core::ops::{ControlFlow, Range};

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
    /// The last digits of solutions that the order, canvas and fuel have passed, but the caller has not.
    pub run: Range<usize>,
}

impl<O: Order, F: Form> Clone for Cursor<O, F> {
    fn clone(&self) -> Self {
        Self { order: self.order.clone(), canvas: None, run: self.run.clone(), ..*self }
    }
}

impl<O: Order, F: Form> Cursor<O, F> {
    #[inline]
    pub fn new(order: O) -> Self {
        Self { order, canvas: None, placed: false, fuel: 0, granted: 0, run: 0..0 }
    }

    /// A cursor for the other end.
    #[cold]
    pub fn fresh_twin(&self) -> Box<Self> {
        Box::new(Self::new(self.order.clone()))
    }

    #[inline]
    pub fn canvas(&mut self) -> Option<&mut F::Canvas> {
        self.canvas.as_mut()
    }

    /// How many solutions this end has given up since it was last given fuel.
    #[inline]
    pub fn spent(&self) -> u64 {
        self.granted - self.fuel - self.run.len() as u64
    }

    /// Takes the run that follows the current solution, if the form can serve one.
    #[inline(always)]
    pub fn start_run<const BACK: bool>(&mut self, form: &F) {
        // Short enough that taking it back is cheap.
        const LONGEST_RUN: u64 = 256;

        if F::PLAIN.is_some() && self.fuel > 0 {
            self.run = self.order.take_run::<BACK>(self.fuel.min(LONGEST_RUN) as usize);
            self.fuel -= self.run.len() as u64;
            let last = if BACK { self.run.clone().next() } else { self.run.clone().next_back() };
            if let Some((last, mut pen)) =
                last.zip(self.canvas.as_mut().and_then(|canvas| form.pen(canvas)))
            {
                pen.set(self.order.letters().len() - 1, last);
            }
        }
    }

    #[inline(always)]
    pub fn next_in_run<const BACK: bool>(&mut self, form: &F) -> Option<F::Item> {
        let (plain, canvas) = (F::PLAIN?, self.canvas.as_ref()?);
        let last = if BACK { self.run.next_back() } else { self.run.next() }?;
        Some((plain.variant)(form, canvas, last))
    }

    /// Takes back what is left of the run.
    #[inline(always)]
    pub fn end_run<const BACK: bool>(&mut self, form: &F) {
        if F::PLAIN.is_some() && !self.run.is_empty() {
            self.take_back_run::<BACK>(form);
        }
    }

    #[cold]
    fn take_back_run<const BACK: bool>(&mut self, form: &F) {
        for _ in core::mem::take(&mut self.run) {
            self.fuel += 1;
            _ = if BACK { self.step::<false>(form) } else { self.step::<true>(form) };
        }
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

    /// Forgets where it stands.
    #[inline]
    pub fn lift(&mut self) {
        (self.placed, self.fuel, self.granted, self.run) = (false, 0, 0, 0..0);
    }

    /// Moves to a rank, counted from one end, and draws it in place if possible.
    #[inline]
    pub fn seek<const BACK: bool>(&mut self, form: &F, rank: Count) -> bool {
        self.placed = seek::<BACK>(&mut self.order, rank);
        if self.placed {
            self.redraw(form);
        }
        self.placed
    }

    #[inline]
    fn redraw(&mut self, form: &F) {
        let letters = self.order.letters();
        let fits =
            self.canvas.as_mut().and_then(|canvas| form.pen(canvas)).is_some_and(|mut pen| {
                pen.clear();
                letters.iter().enumerate().for_each(|(place, &digit)| pen.set(place, digit));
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
    pub fn visit<B>(
        &mut self,
        form: &F,
        visitor: &mut impl FnMut(&F::View) -> ControlFlow<B>,
    ) -> ControlFlow<B, bool> {
        let Some(pen) = self.canvas.as_mut().and_then(|canvas| form.pen(canvas)) else {
            return ControlFlow::Continue(true);
        };
        let mut stage = Visit { pen, visitor, fuel: self.fuel, outcome: None };
        let stop = stage.play(&mut self.order);
        let Visit { fuel, outcome, .. } = { stage };
        self.fuel = fuel;
        match stop {
            Stop::Ended => return ControlFlow::Continue(false),
            Stop::Interrupted => self.frame(form, true),
            Stop::Cramped => {
                self.fuel -= 1;
                self.draw_with_room(form);
                self.canvas.iter().try_for_each(|canvas| visitor(F::view(canvas)))?;
            }
        }
        outcome.map_or(ControlFlow::Continue(true), ControlFlow::Break)
    }

    /// Like `visit`, but on a local canvas that stays in registers. Returns whether the family goes on.
    #[inline(always)]
    pub fn visit_plain(&mut self, form: &F, mut visitor: impl FnMut(&F::View)) -> bool {
        let mut canvas = form.draw(self.order.letters(), 0);
        let Some(pen) = form.register_pen(&mut canvas) else { return true };
        let visitor = &mut |view: &F::View| {
            visitor(view);
            ControlFlow::<()>::Continue(())
        };
        let mut stage = Visit { pen, visitor, fuel: self.fuel, outcome: None };
        let stop = stage.play(&mut self.order);
        (self.fuel, self.canvas) = (stage.fuel, None);
        !matches!(stop, Stop::Ended)
    }
}
