//! Orders in which each step is one small change, given as the changes alone.

use super::{permutations::Permutations, subsets::Subsets};
use crate::limits::{MAX_LEN, within};
use alloc::{vec, vec::Vec};
use core::iter::FusedIterator;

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
        Flips { n: within("n", n, MAX_LEN), done: 0 }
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
        let total = (1..=n as u128).try_fold(1u128, u128::checked_mul);
        // The elements before these would first move after more steps than a `u128` counts.
        Swaps {
            n,
            sweeps: vec![Sweep { moved: 0, leftwards: true }; n.saturating_sub(1).min(34)],
            left: total.map_or(u128::MAX, |total| total - 1),
        }
    }
}

fn hint(left: u128) -> (usize, Option<usize>) {
    let left = usize::try_from(left).ok();
    (left.unwrap_or(usize::MAX), left)
}

/// The iterator of [`Subsets::flips`].
#[must_use = "iterators are lazy"]
#[derive(Clone, Debug)]
pub struct Flips {
    n: usize,
    /// No run is long enough to overflow this.
    done: u128,
}

impl Iterator for Flips {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let index = Some(self.done.trailing_ones() as usize).filter(|&index| index < self.n)?;
        self.done += 1;
        Some(index)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        hint(if self.n < 128 { (1 << self.n) - 1 - self.done } else { u128::MAX })
    }

    fn count(self) -> usize {
        self.size_hint().1.expect("the count overflows usize")
    }
}

impl FusedIterator for Flips {}

/// The iterator of [`Permutations::swaps`].
#[must_use = "iterators are lazy"]
#[derive(Clone, Debug)]
pub struct Swaps {
    n: usize,
    /// One for each element from the last down, which sweeps to and fro past those before it.
    sweeps: Vec<Sweep>,
    left: u128,
}

#[derive(Clone, Debug)]
struct Sweep {
    moved: usize,
    leftwards: bool,
}

impl Iterator for Swaps {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        self.left = self.left.checked_sub(1)?;
        // Elements that have finished a sweep wait at an end; those at the left shift the rest.
        let mut waiting_left = 0;
        for (sweep, length) in self.sweeps.iter_mut().zip((0..self.n).rev()) {
            if sweep.moved < length {
                sweep.moved += 1;
                return Some(
                    waiting_left
                        + if sweep.leftwards { length - sweep.moved } else { sweep.moved - 1 },
                );
            }
            waiting_left += usize::from(sweep.leftwards);
            *sweep = Sweep { moved: 0, leftwards: !sweep.leftwards };
        }
        None
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        hint(self.left)
    }

    fn count(self) -> usize {
        self.size_hint().1.expect("the count overflows usize")
    }
}

impl FusedIterator for Swaps {}
