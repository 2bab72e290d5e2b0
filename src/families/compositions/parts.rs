//! The steps through the compositions of one length.

use crate::families::prelude::*;

/// A row of parts, each of which has one of these `sizes`.
#[derive(Clone)]
pub struct Parts {
    pub sizes: Interval,
    row: Vec<usize>,
    /// The place of the last part that is above the least size, or 0 if that is not known.
    giver: usize,
}

impl Parts {
    #[inline]
    pub fn new(sizes: Interval, row: Vec<usize>) -> Self {
        Self { sizes, row, giver: 0 }
    }

    #[inline(always)]
    pub fn row(&self) -> &[usize] {
        &self.row
    }

    #[inline(always)]
    pub fn edit(&mut self) -> &mut Vec<usize> {
        self.giver = 0;
        &mut self.row
    }

    /// Moves one unit between the last part that allows it and those after it. False, with no change,
    /// if none does.
    #[inline(always)]
    pub fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        if !BACK && self.give(pen) {
            return true;
        }
        let (Interval { min, max }, mut rest, mut limit) = (self.sizes, 0, 0usize);
        for (place, part) in self.row.iter_mut().enumerate().rev() {
            if if BACK { rest < limit && *part > min } else { rest > limit && *part < max } {
                (*part, rest) = if BACK { (*part - 1, rest + 1) } else { (*part + 1, rest - 1) };
                pen.set(place, *part);
                self.fill::<BACK>(place + 1, rest, pen);
                return true;
            }
            (rest, limit) = (rest + *part, limit.saturating_add(if BACK { max } else { min }));
        }
        false
    }

    /// Makes up `rest` from place `start` on, with the small parts first, or the large.
    #[inline(always)]
    pub fn fill<const BACK: bool>(&mut self, start: usize, mut rest: usize, pen: &mut impl Pen) {
        let (sizes, len) = (self.sizes, self.row.len());
        for (place, part) in (start..).zip(&mut self.edit()[start..]) {
            let Interval { min, max } = first_sizes(sizes, rest, len - 1 - place);
            *part = if BACK { max } else { min };
            rest -= *part;
            pen.set(place, *part);
        }
    }

    /// The common step, which takes no search: the giver moves one unit to the part before, and the rest of
    /// its surplus to the last. False, with no change, if that is not the next composition.
    #[inline(always)]
    fn give(&mut self, pen: &mut impl Pen) -> bool {
        let (parts, sizes) = (&mut self.row[..], self.sizes);
        if self.giver == 0 {
            self.giver = parts.iter().rposition(|&part| part > sizes.min).unwrap_or(0);
        }
        let (place, last) = (core::mem::take(&mut self.giver), parts.len().wrapping_sub(1));
        let Some([taker, giver, ..]) = parts.get_mut(place.wrapping_sub(1)..) else { return false };
        if *taker == sizes.max {
            return false;
        }
        let rest = core::mem::replace(giver, sizes.min) - 1;
        *taker += 1;
        pen.set(place - 1, *taker);
        pen.set(place, sizes.min);
        parts[last] = rest;
        pen.set(last, rest);
        self.giver = core::hint::select_unpredictable(rest > sizes.min, last, place - 1);
        true
    }
}

/// The `sizes` of a part that leave so many `later` parts an amount of `rest` that they can make.
#[inline(always)]
pub fn first_sizes(Interval { min, max }: Interval, rest: usize, later: usize) -> Interval {
    let least = rest.saturating_sub(later.saturating_mul(max));
    Interval { min: min.max(least), max: max.min(rest - later * min) }
}
