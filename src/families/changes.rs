//! Orders in which each step is one small change, given as the changes alone.

use super::permutations::by_position::Permutations;
use super::subsets::bitmask::Subsets;
use crate::families::prelude::*;
use core::iter::FusedIterator;
use num_bigint::BigUint;

/// # `Subsets`
impl Subsets<usize> {
    /// The 2ⁿ - 1 indices to toggle, from the empty set on, to pass through every subset once:
    /// the reflected Gray code.
    ///
    /// ```
    /// # use lazycomb::Subsets;
    /// assert!(Subsets::flips(3).eq([0, 1, 0, 2, 0, 1, 0]));
    /// ```
    #[track_caller]
    pub fn flips(n: usize) -> Flips {
        Flips { n: within("n", n, MAX_LEN), low: 0, high: BigUint::ZERO }
    }
}

/// # `Permutations`
impl Permutations<usize> {
    /// The n! - 1 places `i` to swap with `i + 1`, to pass through every permutation once: plain
    /// changes, or the Steinhaus-Johnson-Trotter order.
    ///
    /// ```
    /// # use lazycomb::Permutations;
    /// assert!(Permutations::swaps(3).eq([1, 0, 1, 0, 1]));
    /// ```
    #[track_caller]
    pub fn swaps(n: usize) -> Swaps {
        let n = within("n", n, MAX_LEN);
        // The elements before these would first move after more steps than a `u128` counts.
        Swaps { n, sweeps: vec![Sweep::default(); n.saturating_sub(1).min(34)] }
    }
}

/// The size hint for so many changes, or for more than a `u128` counts.
fn hint(left: Option<u128>) -> (usize, Option<usize>) {
    let left = left.and_then(|left| usize::try_from(left).ok());
    (left.unwrap_or(usize::MAX), left)
}

/// The iterator of [`Subsets::flips`]. Its `nth` and `count` jump.
#[must_use = "iterators are lazy"]
#[derive(Clone, Debug)]
pub struct Flips {
    n: usize,
    /// The low word of the number of flips that are done.
    low: u64,
    /// The rest of that number.
    high: BigUint,
}

impl Flips {
    /// Passes `count` flips at once, however many.
    ///
    /// ```
    /// # use lazycomb::{BigUint, Subsets};
    /// let before_the_middle = (BigUint::from(1u8) << 199) - 1u8;
    /// assert_eq!(Subsets::flips(200).big_skip(&before_the_middle).next(), Some(199));
    /// ```
    pub fn big_skip(mut self, count: &BigUint) -> Self {
        self.pass(count);
        self
    }

    fn done(&self) -> BigUint {
        (&self.high << 64) + self.low
    }

    fn total(&self) -> BigUint {
        (BigUint::from(1u8) << self.n) - 1u8
    }

    #[inline(never)]
    fn pass(&mut self, count: &BigUint) {
        let done = Some(self.done() + count).filter(|done| done.bits() <= self.n as u64);
        let done = done.unwrap_or_else(|| self.total());
        (self.low, self.high) = (done.iter_u64_digits().next().unwrap_or(0), done >> 64);
    }

    /// The flip that carries out of the low word.
    #[cold]
    fn carry(&mut self) -> Option<usize> {
        let index =
            Some(64 + self.high.trailing_ones() as usize).filter(|&index| index < self.n)?;
        self.low = 0;
        self.high += 1u8;
        Some(index)
    }
}

impl Iterator for Flips {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let index = self.low.trailing_ones() as usize;
        if index >= self.n.min(64) {
            return self.carry();
        }
        self.low += 1;
        Some(index)
    }

    #[inline]
    fn nth(&mut self, skip: usize) -> Option<usize> {
        match self.low.checked_add(skip as u64) {
            Some(low) => self.low = low.min(!(u64::MAX.unbounded_shl(self.n as u32))),
            None => self.pass(&skip.into()),
        }
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        // Until the top bit is set, more than a word of flips remain.
        let may_fit = self.high.bits() + 65 >= self.n as u64;
        hint(may_fit.then(|| (self.total() - self.done()).try_into().ok()).flatten())
    }

    fn count(self) -> usize {
        self.size_hint().1.expect("the count overflows usize")
    }
}

impl FusedIterator for Flips {}

/// The iterator of [`Permutations::swaps`]. Its `nth` and `count` jump.
#[must_use = "iterators are lazy"]
#[derive(Clone, Debug)]
pub struct Swaps {
    n: usize,
    /// One for each element from the last down, which sweeps to and fro past those before it.
    /// Their `moved` are the digits of the number of swaps that are done. Empty at the end.
    sweeps: Vec<Sweep>,
}

#[derive(Clone, Debug, Default)]
struct Sweep {
    moved: usize,
    rightwards: bool,
}

impl Swaps {
    /// Passes `count` swaps at once, however many.
    ///
    /// ```
    /// # use lazycomb::{BigUint, Permutations};
    /// assert!(Permutations::swaps(3).big_skip(&BigUint::from(3u8)).eq([0, 1]));
    /// ```
    pub fn big_skip(mut self, count: &BigUint) -> Self {
        if !self.sweeps.is_empty() {
            // Each sweep that it reaches takes at least a bit of the count.
            let reach = (self.sweeps.len() + count.bits() as usize).min(self.n - 1);
            self.sweeps.resize(reach, Sweep::default());
        }
        self.pass(count.clone().into());
        self
    }

    fn pass(&mut self, mut carry: Count) {
        for (sweep, length) in self.sweeps.iter_mut().zip((0..self.n).rev()) {
            if carry.is_zero() {
                return;
            }
            (carry, sweep.moved) = (carry + &sweep.moved.into()).div_rem(length + 1);
            sweep.rightwards ^= carry.bit(0);
        }
        if !carry.is_zero() {
            self.sweeps.clear();
        }
    }
}

impl Iterator for Swaps {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        // Elements that have finished a sweep wait at an end; those at the left shift the rest.
        let mut waiting_left = 0;
        for (sweep, length) in self.sweeps.iter_mut().zip((0..self.n).rev()) {
            if sweep.moved < length {
                let place = if sweep.rightwards { sweep.moved } else { length - 1 - sweep.moved };
                sweep.moved += 1;
                return Some(waiting_left + place);
            }
            waiting_left += usize::from(!sweep.rightwards);
            *sweep = Sweep { moved: 0, rightwards: !sweep.rightwards };
        }
        self.sweeps.clear();
        None
    }

    #[inline]
    fn nth(&mut self, skip: usize) -> Option<usize> {
        if skip < 8 {
            return (0..=skip).fold(None, |_, _| self.next());
        }
        self.pass(skip.into());
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let is_in_reach = self.sweeps.is_empty() || self.sweeps.len() + 1 == self.n;
        let left = self.sweeps.iter().enumerate().try_rfold(0u128, |left, (index, sweep)| {
            let radix = (self.n - index) as u128;
            left.checked_mul(radix)?.checked_add(radix - 1 - sweep.moved as u128)
        });
        hint(left.filter(|_| is_in_reach))
    }

    fn count(self) -> usize {
        self.size_hint().1.expect("the count overflows usize")
    }
}

impl FusedIterator for Swaps {}
