//! The state that permutations, distinct permutations and derangements share.

use crate::counted::form::Pen;
use alloc::vec::Vec;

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
pub fn permute<const BACK: bool>(digits: &mut [usize], pen: &mut impl Pen) -> Option<usize> {
    let ordered = |a: usize, b: usize| if BACK { a > b } else { a < b };
    let mut swap = |digits: &mut [usize], a, b| {
        digits.swap(a, b);
        pen.swap(a, b);
    };
    // Half of all steps only exchange the last two.
    let last = digits.len().checked_sub(2)? + 1;
    if ordered(digits[last - 1], digits[last]) {
        swap(digits, last - 1, last);
        return Some(last - 1);
    }
    let pivot = digits[..last]
        .windows(2)
        .rposition(|pair| ordered(pair[0], pair[1]))?;
    let partner = digits
        .iter()
        .rposition(|&digit| ordered(digits[pivot], digit))?;
    swap(digits, pivot, partner);
    let (mut left, mut right) = (pivot + 1, last);
    while left < right {
        swap(digits, left, right);
        (left, right) = (left + 1, right - 1);
    }
    Some(pivot)
}
