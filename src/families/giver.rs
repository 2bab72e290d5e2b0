//! The common step through compositions, which changes three parts at most and takes no search.

use crate::counted::pen::Pen;
use crate::sizes::Interval;

/// The place of the last part that is above the least size, or 0 if that is not known.
#[derive(Clone, Copy, Default)]
pub struct Giver(usize);

impl Giver {
    /// Moves one unit to the part before, and the rest of the surplus to the last. False, with no
    /// change, if that is not the next composition of this length.
    #[inline(always)]
    pub fn step(&mut self, parts: &mut [usize], sizes: Interval, pen: &mut impl Pen) -> bool {
        if self.0 == 0 {
            self.0 = parts.iter().rposition(|&part| part > sizes.min).unwrap_or(0);
        }
        let (place, last) = (core::mem::take(&mut self.0), parts.len().wrapping_sub(1));
        let Some([taker, giver]) =
            parts.get_mut(place.wrapping_sub(1)..).and_then(<[_]>::first_chunk_mut)
        else {
            return false;
        };
        if *taker == sizes.max {
            return false;
        }
        let rest = core::mem::replace(giver, sizes.min) - 1;
        *taker += 1;
        pen.set(place - 1, *taker);
        pen.set(place, sizes.min);
        parts[last] = rest;
        pen.set(last, rest);
        self.0 = core::hint::select_unpredictable(rest > sizes.min, last, place - 1);
        true
    }
}
