//! What a counted family tells the driver.

use super::pen::{BurstPen, Pen};
use crate::numbers::Count;
use crate::numbers::dice::Dice;
use alloc::{string::String, vec::Vec};
use core::cmp::Ordering;
use core::ops::{ControlFlow, Range};

/// What it takes to count a family.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Counting {
    /// A formula, or counts that are at hand.
    Formula,
    /// A table, which is built only when it must be.
    Table,
    /// A table that is over the limit, so that only the ranks near either end can be reached.
    Refused,
}

/// The solutions of a family in a row, and a cursor among them.
pub trait Order: Clone {
    /// Names the family and its sizes. Checkpoints store this, so it must not change.
    fn describe(&self) -> String;

    /// The number of solutions. Panics if finding it is over a limit.
    fn total(&self) -> Count;

    /// The number of solutions, or `cap` if that is less. A low cap keeps it cheap.
    fn total_at_most(&self, cap: Count) -> Count;

    fn counting(&self) -> Counting;

    /// Moves to the solution that has `rank` others before it, or after it. False if there is none.
    fn seek<const BACK: bool>(&mut self, rank: Count) -> bool;

    /// As `seek`, from an end that is known only at run time.
    #[inline]
    fn seek_from(&mut self, from_back: bool, rank: Count) -> bool {
        if from_back { self.seek::<true>(rank) } else { self.seek::<false>(rank) }
    }

    /// Panics, without counting the family, if it is vast and a seek far from its ends would be refused.
    fn check_middle(&self) {}

    /// About how many steps cost as much as the easiest seek.
    fn stride(&self) -> usize;

    /// About how many steps from the cursor cost as much as a seek to a rank that is near it.
    /// It may stop reckoning once it has `enough`.
    fn seek_cost(&self, _from_back: bool, _rank: &Count, _enough: u64) -> u64 {
        self.stride() as u64
    }
}

/// An order whose solutions are lists of digits. It knows nothing of the elements that they stand for.
pub trait Digits: Order {
    /// Set if all solutions have one length, which saves a little at each step.
    const FIXED_LEN: bool = false;

    /// The current solution.
    fn digits(&self) -> &[usize];

    /// No solution is longer than this.
    fn longest(&self) -> usize;

    /// Moves to the next solution, or the one before, and tells `pen` what changed.
    /// False at the end, which leaves the cursor anywhere.
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool;

    /// Shows the current solution, which is drawn, and as many after it as a tight loop can reach.
    /// The cursor moves only after the last is shown, so a break leaves it where it was.
    #[inline(always)]
    fn burst(&mut self, pen: &mut impl BurstPen) -> ControlFlow<()> {
        pen.show(self.digits().len())
    }

    /// Moves past a *run*: up to `most` solutions that each only change the last digit by one.
    /// Returns those digits. Doing nothing is always right.
    #[inline]
    fn take_run<const BACK: bool>(&mut self, _most: usize) -> Range<usize> {
        0..0
    }

    /// The first solution of `len` digits that each suit their place.
    fn identify(&self, len: usize, find: impl Find) -> Option<Vec<usize>>;

    /// Whether it is plain, without `identify`, that no solution with a rank of `max_bits` bits suits.
    fn is_out_of_reach(&self, _len: usize, _find: impl Find, _max_bits: u64) -> bool {
        false
    }

    /// The rank of a solution, if that has at most `max_bits` bits.
    fn rank(&self, digits: &[usize], max_bits: u64) -> Option<Count>;

    /// A solution of the whole family, exactly uniform, if there is a quicker way to one than by its
    /// rank. Whether there is must not depend on the dice or the cursor. The family may be empty.
    fn sample(&self, _dice: &mut impl Dice) -> Option<Vec<usize>> {
        None
    }

    /// Whether `sample` is one shuffle of all the digits, which a form may then do to its elements.
    #[inline]
    fn is_shuffle(&self) -> bool {
        false
    }

    /// Which of two solutions comes first. Only an order that can `sample` is asked.
    fn compare(a: &[usize], b: &[usize]) -> Ordering {
        a.cmp(b)
    }

    /// The solution with this rank. The cursor stays where it is.
    fn unrank(&self, rank: Count) -> Option<Vec<usize>> {
        let mut order = self.clone();
        order.seek::<false>(rank).then(|| order.digits().to_vec())
    }
}

/// Given a place and some digits, the least of them that suits the place.
pub trait Find: Fn(usize, Range<usize>) -> Option<usize> {}

impl<F: Fn(usize, Range<usize>) -> Option<usize>> Find for F {}

/// Finds just these digits.
pub fn just(digits: &[usize]) -> impl Find {
    |place: usize, among: Range<usize>| Some(digits[place]).filter(|digit| among.contains(digit))
}
