//! The state that permutations, distinct permutations and derangements share.

use crate::counted::form::{Pen, Stage};
use alloc::vec::Vec;
use core::ops::ControlFlow;

/// Digits in a row: those placed so far, then the unused ones in rising order. Digits may repeat.
#[derive(Clone)]
pub struct Arrangement {
    pub digits: Vec<usize>,
    pub placed: usize,
}

impl Arrangement {
    /// Takes digits that are in rising order.
    #[inline]
    pub fn new(digits: Vec<usize>) -> Self {
        Self { digits, placed: 0 }
    }

    #[inline]
    pub fn path(&self) -> &[usize] {
        &self.digits[..self.placed]
    }

    #[inline]
    pub fn unused(&self) -> &[usize] {
        &self.digits[self.placed..]
    }

    /// How many unused digits are less than `digit`.
    #[inline]
    pub fn unused_below(&self, digit: usize) -> usize {
        self.unused().partition_point(|&unused| unused < digit)
    }

    #[inline]
    pub fn first_from(&self, from: usize) -> Option<usize> {
        self.unused().get(self.unused_below(from)).copied()
    }

    #[inline]
    pub fn last_below(&self, below: usize) -> Option<usize> {
        self.unused()[..self.unused_below(below)].last().copied()
    }

    /// Places the unused digit with this index.
    #[inline]
    pub fn place(&mut self, index: usize) {
        let passed = &mut self.digits[self.placed..=self.placed + index];
        // Swaps, since a rotation this short loses more to the call than it gains.
        (1..passed.len()).for_each(|other| passed.swap(0, other));
        self.placed += 1;
    }

    #[inline]
    pub fn push(&mut self, digit: usize) {
        self.place(self.unused_below(digit));
    }

    #[inline]
    pub fn pop(&mut self) -> usize {
        self.placed -= 1;
        let unused = &mut self.digits[self.placed..];
        let (digit, mut slot) = (unused[0], 0);
        while unused.get(slot + 1).is_some_and(|&next| next < digit) {
            unused[slot] = unused[slot + 1];
            slot += 1;
        }
        unused[slot] = digit;
        digit
    }

    /// Takes back all but the first `depth` digits.
    #[inline]
    pub fn truncate(&mut self, depth: usize) {
        if depth < self.placed {
            self.digits[depth..].sort_unstable();
            self.placed = depth;
        }
    }

    /// Places the `len` least digits in rising order, or the greatest in falling order.
    #[inline]
    pub fn rewind<const BACK: bool>(&mut self, len: usize) {
        self.truncate(0);
        if BACK {
            self.digits.reverse();
            self.digits[len..].reverse();
        }
        self.placed = len;
    }
}

/// Moves `digits` to their next arrangement, or the one before, and returns the first place that changed.
#[inline(always)]
pub fn permute<const BACK: bool, P: Pen>(digits: &mut [usize], pen: &mut P) -> Option<usize> {
    let ordered = |a: usize, b: usize| if BACK { a > b } else { a < b };
    let len = digits.len();
    // Five steps in six stay within the last three places.
    match *digits {
        [.., b, c] if ordered(b, c) => {
            exchange(digits, pen, len - 2, len - 1);
            return Some(len - 2);
        }
        [.., a, b, c] if ordered(a, b) && !P::SWAPS => {
            let next = if ordered(a, c) { [c, a, b] } else { [b, c, a] };
            for (place, digit) in (len - 3..).zip(next) {
                digits[place] = digit;
                pen.set(place, digit);
            }
            return Some(len - 3);
        }
        _ => {}
    }
    let pivot = digits.windows(2).rposition(|pair| ordered(pair[0], pair[1]))?;
    let partner = digits.iter().rposition(|&digit| ordered(digits[pivot], digit))?;
    exchange(digits, pen, pivot, partner);
    reverse_from(digits, pen, pivot + 1);
    Some(pivot)
}

#[inline(always)]
pub fn reverse_from(digits: &mut [usize], pen: &mut impl Pen, start: usize) {
    let (mut left, mut right) = (start, digits.len() - 1);
    while left < right {
        exchange(digits, pen, left, right);
        (left, right) = (left + 1, right - 1);
    }
}

#[inline(always)]
fn exchange<P: Pen>(digits: &mut [usize], pen: &mut P, a: usize, b: usize) {
    let (to_b, to_a) = (digits[a], digits[b]);
    // Drawing between the two stores keeps them from merging into one that the next step stalls on.
    digits[a] = to_a;
    if P::SWAPS {
        pen.swap(a, b);
    } else {
        pen.set(a, to_a);
        pen.set(b, to_b);
    }
    digits[b] = to_b;
}

/// Shows every arrangement of the last six digits if they are in their first, or else just this one.
/// Unless they may `REPEAT`, the last four take no decisions.
#[inline(always)]
pub fn burst<const REPEAT: bool, S: Stage>(digits: &mut [usize], stage: &mut S) -> ControlFlow<()> {
    let len = digits.len();
    let is_ready = |tail: &&mut [usize; 6]| !S::SWAPS && tail.is_sorted() && stage.admits(720, len);
    let Some(tail) = digits.last_chunk_mut().filter(is_ready) else { return stage.show(len) };
    for [first, five @ ..] in each_first(*tail) {
        stage.set(len - 6, first);
        for [second, a, b, c, d] in each_first(five) {
            stage.set(len - 5, second);
            show_four::<REPEAT>(stage, len, a, [b, c, d])?;
            if !REPEAT || a < b {
                show_four::<REPEAT>(stage, len, b, [a, c, d])?;
            }
            if !REPEAT || b < c {
                show_four::<REPEAT>(stage, len, c, [a, b, d])?;
            }
            if !REPEAT || c < d {
                show_four::<REPEAT>(stage, len, d, [a, b, c])?;
            }
        }
    }
    tail.reverse();
    ControlFlow::Continue(())
}

/// Brings each different one of some rising digits to the front in turn, the rest still rising.
#[inline(always)]
fn each_first<const N: usize>(rising: [usize; N]) -> impl Iterator<Item = [usize; N]> {
    let turns = (0..N).filter(move |&turn| turn == 0 || rising[turn - 1] < rising[turn]);
    turns.map(move |turn| {
        core::array::from_fn(|place| {
            if place == 0 {
                rising[turn]
            } else if place <= turn {
                rising[place - 1]
            } else {
                rising[place]
            }
        })
    })
}

/// Shows the arrangements that end with `first` and then three rising digits in any order.
#[inline(always)]
fn show_four<const REPEAT: bool>(
    stage: &mut impl Stage,
    len: usize,
    first: usize,
    [a, b, c]: [usize; 3],
) -> ControlFlow<()> {
    stage.set(len - 4, first);
    show_three::<REPEAT>(stage, len, a, [b, c])?;
    if !REPEAT || a < b {
        show_three::<REPEAT>(stage, len, b, [a, c])?;
    }
    if !REPEAT || b < c {
        show_three::<REPEAT>(stage, len, c, [a, b])?;
    }
    ControlFlow::Continue(())
}

#[inline(always)]
fn show_three<const REPEAT: bool>(
    stage: &mut impl Stage,
    len: usize,
    first: usize,
    [a, b]: [usize; 2],
) -> ControlFlow<()> {
    stage.set(len - 3, first);
    stage.set(len - 2, a);
    stage.set(len - 1, b);
    stage.show(len)?;
    if REPEAT && a == b {
        return ControlFlow::Continue(());
    }
    stage.set(len - 2, b);
    stage.set(len - 1, a);
    stage.show(len)
}
