//! One end of a counted stream: an order, and the canvas that follows it.

use super::form::{Blank, Drawing, Form, Pen, Stage};
use super::order::Order;
use super::seek::seek;
use crate::count::Count;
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
    pub fn start_run(&mut self, form: &F) {
        // Short enough that taking it back is cheap.
        const LONGEST_RUN: u64 = 256;

        if F::VARIANT.is_some() && self.fuel > 0 {
            self.run = self.order.take_run(self.fuel.min(LONGEST_RUN) as usize);
            self.fuel -= self.run.len() as u64;
            if let Some((last, mut pen)) = self
                .run
                .clone()
                .last()
                .zip(self.canvas.as_mut().and_then(|canvas| form.pen(canvas)))
            {
                pen.set(self.order.letters().len() - 1, last);
            }
        }
    }

    #[inline(always)]
    pub fn next_in_run(&mut self, form: &F) -> Option<F::Item> {
        let (variant, canvas) = (F::VARIANT?, self.canvas.as_ref()?);
        self.run.next().map(|last| variant(form, canvas, last))
    }

    /// Folds the current solution, and the run that follows it.
    #[inline(always)]
    pub fn fold_run<B>(&mut self, form: &F, value: B, mut fold: impl FnMut(B, F::Item) -> B) -> B {
        let last = self.order.letters().last().copied();
        let Some((variant, last)) = F::VARIANT.zip(last) else {
            return self.canvas.as_mut().map(F::item).into_iter().fold(value, fold);
        };
        let in_registers = form.draw(self.order.letters(), 0);
        self.start_run(form);
        let run = last..last + 1 + core::mem::take(&mut self.run).len();
        run.fold(value, |value, last| fold(value, variant(form, &in_registers, last)))
    }

    /// Takes back what is left of the run.
    #[inline(always)]
    pub fn end_run(&mut self, form: &F) {
        if F::VARIANT.is_some() && !self.run.is_empty() {
            self.take_back_run(form);
        }
    }

    #[cold]
    fn take_back_run(&mut self, form: &F) {
        while self.run.next_back().is_some() {
            self.fuel += 1;
            self.step::<true>(form);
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
