//! The item of a search through a family, brought up to date only when a solution turns up.

use crate::counted::pen::{ItemPen, Pen};
use crate::counted::pen_form::PenForm;
use crate::solution::is_inert;

#[derive(Clone)]
pub struct Lagging<F> {
    pub(super) form: F,
    /// How many of the first digits are as they were last drawn.
    intact: usize,
}

impl<F: PenForm> Lagging<F> {
    pub fn new(form: F) -> Self {
        Self { form, intact: 0 }
    }

    /// Notes that the digits from `place` on have changed.
    #[inline(always)]
    pub fn invalidate_from(&mut self, place: usize) {
        self.intact = self.intact.min(place);
    }

    #[inline(always)]
    pub fn view(&mut self, digits: &[usize], longest: usize) -> &F::View {
        self.draw(digits, longest);
        self.form.drawn()
    }

    #[inline(always)]
    pub fn item(&mut self, digits: &[usize], longest: usize) -> F::Item {
        self.draw(digits, longest);
        self.form.share().expect("nothing shares what was just drawn")
    }

    #[inline(always)]
    fn draw(&mut self, digits: &[usize], longest: usize) {
        let pen = self.form.pen().filter(|pen| is_inert::<F::Element>() && pen.fits(digits.len()));
        let edited = pen.map(|mut pen| {
            (self.intact..digits.len()).for_each(|place| pen.set(place, digits[place]));
            pen.set_len(digits.len());
        });
        if edited.is_none() {
            self.form.draw(digits, longest);
        }
        self.intact = digits.len();
    }
}
