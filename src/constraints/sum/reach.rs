//! Which sums each tail can reach, so that the search meets no dead end among the last positions.

use super::amounts::{Amounts, Sums, Tail};
use super::dense::{Layout, Shift, blocks};
use crate::{numbers::bits::ones, sizes::Interval};
use alloc::{vec, vec::Vec};

/// Two bytes each.
const MOST_CELLS: u128 = 1 << 25;

pub(super) struct Reach {
    layout: Layout,
    /// A longer tail reaches all that a shorter one does. So for each `left` and sum, this has only how
    /// many positions the shortest has, from 1; or 0 if none reaches it.
    shortest: Vec<Vec<u16>>,
    /// For each `left`, the first position that is covered.
    first: Vec<usize>,
}

impl Reach {
    /// Covers as many positions as `work` pays for, at about a nanosecond each.
    pub fn new(amounts: &Amounts, lens: Interval, work: u64) -> Self {
        let layout =
            Layout::new(amounts, lens, MOST_CELLS.min(u128::from(work) / 2), u128::from(work) * 64);
        let mut shortest: Vec<_> =
            layout.windows.iter().map(|window| vec![0; window.len() as usize]).collect();
        // A spare word on each side lets a shift read past the ends.
        let mut reached: Vec<_> =
            shortest.iter().map(|cells| vec![0u64; cells.len() / 64 + 3]).collect();
        let zero = layout.cells(0, Sums::default()).start;
        (shortest[0][zero], reached[0][zero / 64 + 1]) = (1, 1 << (zero % 64));
        let mut first = vec![usize::MAX; shortest.len()];
        for stage in amounts.stages(lens).take(layout.stages) {
            for shift in layout.shifts(amounts, lens, stage) {
                let cells = &mut shortest[stage.left];
                spread(&mut reached, stage.left, &shift, |cell| {
                    cells[cell] = length(amounts, stage)
                });
            }
            first[stage.left] = stage.from;
        }
        Self { layout, shortest, first }
    }

    pub fn is_complete(&self) -> bool {
        self.layout.is_complete
    }

    /// False only if the tail surely reaches none of these sums.
    #[inline]
    pub fn may_reach(&self, amounts: &Amounts, tail: Tail, sums: Sums) -> bool {
        /// A wider range is rarely missed, and slow to look through.
        const WIDEST: usize = 1 << 12;

        if tail.from < self.first[tail.left] || !amounts.is_stage(tail) {
            return true;
        }
        let (cells, length) = (self.layout.cells(tail.left, sums), length(amounts, tail));
        cells.len() > WIDEST
            || self.shortest[tail.left][cells]
                .iter()
                .any(|&shortest| shortest.wrapping_sub(1) < length)
    }
}

#[inline]
fn length(amounts: &Amounts, tail: Tail) -> u16 {
    (amounts.end(tail.left) + 1).saturating_sub(tail.from).min(usize::from(u16::MAX) - 1) as u16
}

/// Sets the bits that a shift brings to the table for `left`, and tells `found` of each new one.
fn spread(reached: &mut [Vec<u64>], left: usize, shift: &Shift, mut found: impl FnMut(usize)) {
    let Shift { source, start, cells } = shift;
    let words = cells.start / 64..(cells.end - 1) / 64 + 1;
    // The source's bit for the first bit of the first word, counting its spare word.
    let offset = start + 64 - cells.start % 64;
    let mut moved = [0; 256];
    for block in blocks(words.len(), moved.len(), cells.start > *start) {
        let pairs = reached[*source][offset / 64 + block.start..].windows(2);
        let moved = &mut moved[..block.len()];
        for (word, pair) in moved.iter_mut().zip(pairs) {
            *word = pair[0] >> (offset % 64) | pair[1] << 1 << (63 - offset % 64);
        }
        if block.start == 0 {
            moved[0] &= u64::MAX << (cells.start % 64);
        }
        if block.end == words.len() {
            moved[block.len() - 1] &= u64::MAX >> (63 - (cells.end - 1) % 64);
        }
        let first = words.start + block.start;
        for (index, (word, moved)) in
            (first..).zip(reached[left][first + 1..].iter_mut().zip(moved))
        {
            let new = *moved & !*word;
            *word |= new;
            ones(new).for_each(|bit| found(64 * index + bit));
        }
    }
}
