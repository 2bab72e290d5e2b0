//! How an order tells of the digits that it changes.

use core::ops::ControlFlow;

/// Takes the changes that a step makes to the current solution.
pub trait Pen {
    /// Whether exchanging two elements is cheaper than setting both, as it is if they own memory.
    const SWAPS: bool = false;

    /// Puts the element for `digit` at `place`.
    fn set(&mut self, place: usize, digit: usize);

    /// Sets each place from `first` on to its digit.
    #[inline(always)]
    fn set_from(&mut self, first: usize, digits: &[usize]) {
        (first..).zip(&digits[first..]).for_each(|(place, &digit)| self.set(place, digit));
    }

    /// Takes back the last digit. Pens that overwrite in place ignore this.
    #[inline]
    fn erase(&mut self, _digit: usize) {}

    /// Changes the last digit, at `place`. There must be room.
    #[inline]
    fn replace(&mut self, place: usize, old: usize, new: usize) {
        self.erase(old);
        self.set(place, new);
    }

    /// Exchanges two elements. Only a pen that `SWAPS` is asked to.
    #[inline]
    fn swap(&mut self, _a: usize, _b: usize) {}
}

/// A pen for steps that nobody watches.
pub struct Blank;

impl Pen for Blank {
    #[inline]
    fn set(&mut self, _place: usize, _digit: usize) {}
}

/// A pen on an item's buffer. A change that does not fit is dropped, and `fits` then tells.
pub trait ItemPen: Pen {
    type View: ?Sized;

    /// Whether all that was drawn of a solution of `len` digits is in the buffer.
    fn fits(&self, len: usize) -> bool;

    /// Whether any solution of `len` digits would fit.
    #[inline]
    fn has_room(&self, len: usize) -> bool {
        self.fits(len)
    }

    /// Tells the item that its solution, which fits, now has `len` digits.
    #[inline]
    fn set_len(&mut self, _len: usize) {}

    fn view(&self, len: usize) -> &Self::View;
}

/// A pen that can also show what it has drawn, for [`Digits::burst`](super::order::Digits::burst).
pub trait BurstPen: Pen {
    /// Whether up to `count` solutions of up to `len` digits may be shown.
    fn admits(&self, count: usize, len: usize) -> bool;

    /// Shows the current solution, which has `len` digits.
    fn show(&mut self, len: usize) -> ControlFlow<()>;
}
