//! The last places of a combination as plain nested loops, which the types unroll to a fixed depth.

use crate::counted::form::Stage;
use core::ops::ControlFlow;

/// For combinations whose inner loops are short, since the work between two nests then adds up.
pub type SixLoops = Loop<Loop<Loop<Loop<TwoLoops>>>>;
pub type TwoLoops = Loop<Loop<Show>>;

/// A nest of plain loops over the last places of a combination.
pub trait Nest {
    const PLACES: usize;

    /// Shows all the ways to fill these places from position `from` on, of which there is at least one.
    fn run<const GAP: usize>(
        stage: &mut impl Stage,
        n: usize,
        k: usize,
        from: usize,
    ) -> ControlFlow<()>;
}

pub struct Show;

impl Nest for Show {
    const PLACES: usize = 0;

    #[inline(always)]
    fn run<const GAP: usize>(
        stage: &mut impl Stage,
        _n: usize,
        k: usize,
        _from: usize,
    ) -> ControlFlow<()> {
        stage.show(k)
    }
}

pub struct Loop<Inner>(Inner);

impl<Inner: Nest> Nest for Loop<Inner> {
    const PLACES: usize = Inner::PLACES + 1;

    #[inline(always)]
    fn run<const GAP: usize>(
        stage: &mut impl Stage,
        n: usize,
        k: usize,
        from: usize,
    ) -> ControlFlow<()> {
        let highest = n - 1 - GAP * Inner::PLACES;
        for position in from..highest {
            stage.set(k - Self::PLACES, position);
            Inner::run::<GAP>(stage, n, k, position + GAP)?;
        }
        // The later places have just ended at their highest, which is all that is left to them.
        stage.set(k - Self::PLACES, highest);
        stage.show(k)
    }
}
