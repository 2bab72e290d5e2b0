//! The inner loop of `visit` and `fold`: steps and bursts on one pen, and the way to unroll them.

use super::order::Digits;
use super::pen::{Blank, BurstPen, ItemPen, Pen};
use core::ops::ControlFlow;

/// Why [`show_all`] returned.
pub enum Stop {
    /// `show` broke off, or the steps ran out. The order stands on the last solution shown.
    Interrupted,
    /// The order has moved to a solution that does not fit the buffer, and has not been shown.
    Cramped,
    Ended,
}

/// Calls `show` with the pen and the length of each next solution, for one of `steps` each.
#[inline(always)]
pub fn show_all<O: Digits, P: ItemPen>(
    order: &mut O,
    pen: P,
    steps: &mut u64,
    show: impl FnMut(&mut P, usize) -> ControlFlow<()>,
) -> Stop {
    let mut shower = Shower { pen, show, left: *steps, steps };
    let stop = loop {
        let left = shower.left;
        if left == 0 {
            break Stop::Interrupted;
        } else if !order.step::<false>(&mut shower) {
            return Stop::Ended;
        } else if !shower.pen.fits(order.digits().len()) {
            shower.left -= 1;
            return Stop::Cramped;
        } else if order.burst(&mut shower).is_break() {
            // The buffer holds the last solution shown, and the order catches up with it.
            (shower.left + 1..left).for_each(|_| _ = order.step::<false>(&mut Blank));
            break Stop::Interrupted;
        }
    };
    if !O::FIXED_LEN {
        shower.pen.set_len(order.digits().len());
    }
    stop
}

struct Shower<'a, P, S> {
    pen: P,
    show: S,
    /// A copy of `steps` that can stay in a register. It goes back on a panic too.
    left: u64,
    steps: &'a mut u64,
}

impl<P, S> Drop for Shower<'_, P, S> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.steps = self.left;
    }
}

impl<P: Pen, S> Pen for Shower<'_, P, S> {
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

impl<P: ItemPen, S: FnMut(&mut P, usize) -> ControlFlow<()>> BurstPen for Shower<'_, P, S> {
    #[inline(always)]
    fn admits(&self, count: usize, len: usize) -> bool {
        count as u64 <= self.left && self.pen.has_room(len)
    }

    #[inline(always)]
    fn show(&mut self, len: usize) -> ControlFlow<()> {
        self.left -= 1;
        (self.show)(&mut self.pen, len)
    }
}

/// A number of levels, as a type. A burst is a function that calls itself with `Inner` until the
/// number is zero, and so compiles to nested loops or straight code.
pub trait Unroll {
    const LEVELS: usize;
    type Inner: Unroll;

    /// Calls `turn` with each number below `LEVELS`, without a loop.
    #[inline(always)]
    fn each(turn: &mut impl FnMut(usize) -> ControlFlow<()>) -> ControlFlow<()> {
        if const { Self::LEVELS == 0 } {
            return ControlFlow::Continue(());
        }
        Self::Inner::each(turn)?;
        turn(Self::LEVELS - 1)
    }
}

pub struct Levels<const N: usize>;

macro_rules! levels {
    ($($levels:literal)*) => {$(
        impl Unroll for Levels<$levels> {
            const LEVELS: usize = $levels;
            type Inner = Levels<{ usize::saturating_sub($levels, 1) }>;
        }
    )*};
}

levels!(0 1 2 3 4 5 6);
