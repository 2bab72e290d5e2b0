//! How an order's digits become items.

use core::ops::ControlFlow;

/// Takes the changes that a step makes to the current solution.
pub trait Pen {
    /// Whether exchanging two letters is cheaper than setting both, as it is if they own memory.
    const SWAPS: bool = false;

    /// Puts the letter for `digit` at `place`.
    fn set(&mut self, place: usize, digit: usize);

    /// Takes back the last letter, which was `digit`. Forms that overwrite in place ignore this.
    #[inline]
    fn erase(&mut self, _digit: usize) {}

    /// Changes the last letter, at `place`, from one digit to another. There must be room.
    #[inline]
    fn replace(&mut self, place: usize, old: usize, new: usize) {
        self.erase(old);
        self.set(place, new);
    }

    /// Exchanges two letters. Only a pen that `SWAPS` is asked to.
    #[inline]
    fn swap(&mut self, _a: usize, _b: usize) {}
}

/// A pen for steps that nobody watches.
pub struct Blank;

impl Pen for Blank {
    #[inline]
    fn set(&mut self, _place: usize, _digit: usize) {}
}

/// A pen on a canvas. A change that does not fit the canvas is dropped, and `fits` then tells.
pub trait Drawing: Pen {
    type View: ?Sized;

    /// Prepares for a solution that is set from its first place on.
    #[inline]
    fn clear(&mut self) {}

    /// Whether all that was drawn of a solution of `len` letters is on the canvas.
    fn fits(&self, len: usize) -> bool;

    /// Whether any solution of `len` letters would fit.
    #[inline]
    fn has_room(&self, len: usize) -> bool {
        self.fits(len)
    }

    fn view(&self, len: usize) -> &Self::View;
}

/// A pen with an audience, for [`Order::burst`](super::order::Order::burst).
pub trait Stage: Pen {
    /// Whether up to `count` solutions of up to `len` letters may be shown.
    fn admits(&self, count: usize, len: usize) -> bool;

    /// Shows the current solution, which has `len` letters.
    fn show(&mut self, len: usize) -> ControlFlow<()>;
}

/// A kind of item, with the elements that it is made of.
pub trait Form: Clone {
    /// The solution that the stream yields.
    type Item;

    /// The solution that the stream lends.
    type View: ?Sized;

    /// Where the current solution is drawn.
    type Canvas;

    /// Edits a canvas.
    type Pen<'a>: Drawing<View = Self::View>
    where
        Self: 'a;

    /// A new canvas that shows `digits`, with room to grow towards `longest` letters.
    fn draw(&self, digits: &[usize], longest: usize) -> Self::Canvas;

    /// A pen on the canvas, unless an item that the caller keeps still shares it.
    fn pen<'a>(&'a self, canvas: &'a mut Self::Canvas) -> Option<Self::Pen<'a>>;

    /// Tells the canvas that its solution now has `len` letters.
    #[inline]
    fn frame(_canvas: &mut Self::Canvas, _len: usize) {}

    /// Lends the solution on a canvas.
    fn view(canvas: &Self::Canvas) -> &Self::View;

    /// The solution on a canvas that was just drawn or edited.
    fn item(canvas: &mut Self::Canvas) -> Self::Item;

    /// Quicker ways to items that are plain values.
    const PLAIN: Option<Plain<Self>> = None;

    /// A pen that lets the optimiser keep a local canvas of plain values in registers.
    #[inline(always)]
    fn register_pen<'a>(&'a self, canvas: &'a mut Self::Canvas) -> Option<Self::Pen<'a>> {
        self.pen(canvas)
    }
}

/// Copying a value just after a part of it was stored makes the CPU wait. These avoid that.
pub struct Plain<F: Form> {
    /// The item on a canvas, but with another last digit.
    pub variant: fn(&F, &F::Canvas, usize) -> F::Item,
    pub copy: fn(&F::View) -> F::Item,
}

/// A form that can recognise its own solutions.
pub trait Readable<O>: Form {
    /// The path of the first solution that equals `view`.
    fn read(&self, order: &O, view: &Self::View) -> Option<alloc::vec::Vec<usize>>;
}
