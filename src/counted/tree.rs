//! Families that are trees without dead ends, and the steps that need only the tree.

use super::aim::Aim;
use super::order::Find;
use super::pen::{BurstPen, Pen};
use crate::numbers::dice::Dice;
use crate::numbers::{Count, table::Tabled};
use crate::tree::Tree;
use alloc::{string::String, vec::Vec};
use core::ops::{ControlFlow, Range};

/// A tree that can count the solutions under a node. A node without children is a solution, unless
/// the family is empty. [`Lex`](super::lex::Lex) makes it an order, whose digits are the path.
///
/// The provided items are right for every tree. A family overrides them for speed and nothing else.
pub trait CountedTree: Tree + Clone {
    /// As [`Digits::FIXED_LEN`](super::order::Digits::FIXED_LEN).
    const FIXED_LEN: bool = false;

    /// Set if a later one of two equal elements never allows what the earlier does not, so that
    /// `identify` need not go back on a choice.
    const IS_GREEDY: bool = false;

    /// Names the family and its sizes. Checkpoints store this, so it must not change.
    fn describe(&self) -> String;

    /// No solution is longer than this.
    fn longest(&self) -> usize;

    /// The number of solutions under the path's node at `depth`. May be `None` if that has more
    /// than `max_bits` bits.
    fn size_at(&self, depth: usize, max_bits: u64) -> Option<Count>;

    /// Goes down from the current node to the solution that `aim` asks for.
    fn descend(&mut self, aim: &mut Aim<'_>);

    /// The greatest digit under `below` that leads to a child of the current node.
    #[inline]
    fn child_below(&self, below: usize) -> Option<usize> {
        let mut best = self.child_from(0).filter(|&digit| digit < below)?;
        let mut end = below.min(self.bound(self.depth()));
        // It is most often the last digit. If not, this bisects.
        let mut probe = end - 1;
        while best + 1 < end {
            match self.child_from(probe).filter(|&digit| digit < end) {
                Some(digit) => best = digit,
                None => end = probe,
            }
            probe = best.midpoint(end);
        }
        Some(best)
    }

    /// About how many steps cost as much as a descent to a rank of so many `bits`, tables aside.
    fn descent_cost(&self, bits: u64) -> u64 {
        descent_cost(self.depth(), (self.longest() as u64).min(2 * bits), 8 + bits / 8)
    }

    /// The count tables that `size_at` needs, if it has no formula.
    #[inline]
    fn tables(&self) -> Option<&dyn Tabled> {
        None
    }

    /// Moves to the first solution, or the last. False if there is none.
    #[inline]
    fn rewind<const BACK: bool>(&mut self) -> bool {
        self.truncate(0);
        while BACK || !self.is_solution() {
            let child = if BACK { self.child_below(usize::MAX) } else { self.child_from(0) };
            let Some(digit) = child else { break };
            self.push(digit);
        }
        self.is_solution()
    }

    /// As [`Digits::step`](super::order::Digits::step).
    #[inline]
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        plain_step::<BACK>(self, pen)
    }

    /// As [`Digits::burst`](super::order::Digits::burst).
    #[inline(always)]
    fn burst(&mut self, pen: &mut impl BurstPen) -> ControlFlow<()> {
        pen.show(self.depth())
    }

    /// As [`Digits::take_run`](super::order::Digits::take_run).
    #[inline]
    fn take_run<const BACK: bool>(&mut self, _most: usize) -> Range<usize> {
        0..0
    }

    /// A quicker way to the path with this rank than a seek on a clone, for a rank that is in range.
    fn quick_unrank(&self, _rank: &Count) -> Option<Vec<usize>> {
        None
    }

    /// As [`Digits::sample`](super::order::Digits::sample).
    fn sample(&self, _dice: &mut impl Dice) -> Option<Vec<usize>> {
        None
    }

    /// As [`Digits::is_shuffle`](super::order::Digits::is_shuffle).
    #[inline]
    fn is_shuffle(&self) -> bool {
        false
    }

    /// As [`Digits::identify`](super::order::Digits::identify).
    fn identify(&self, len: usize, find: impl Find) -> Option<Vec<usize>> {
        let (mut tree, mut from) = (self.clone(), 0);
        tree.truncate(0);
        while tree.depth() < len || !tree.is_solution() {
            let child = tree.child_from(from).filter(|_| tree.depth() < len);
            match child.and_then(|child| Some((child, find(tree.depth(), child..usize::MAX)?))) {
                Some((child, suited)) if child < suited => from = suited,
                Some((child, _)) => {
                    tree.push(child);
                    from = 0;
                }
                None if Self::IS_GREEDY || tree.depth() == 0 => return None,
                None => from = tree.pop() + 1,
            }
        }
        Some(tree.path().to_vec())
    }
}

/// Moves `last` up or down through as many as `most` of the `digits`, and returns those it took.
#[inline]
pub fn run_within<const BACK: bool>(
    last: &mut usize,
    digits: Range<usize>,
    most: usize,
) -> Range<usize> {
    let run = match BACK {
        true => digits.start.max(last.saturating_sub(most))..*last,
        false => *last + 1..digits.end.min((*last + 1).saturating_add(most)),
    };
    *last = if BACK { run.start } else { run.end - 1 };
    run
}

/// The cost in steps of laying out a path of `len` digits, and of choosing some `levels` of it.
pub fn descent_cost(len: usize, levels: u64, per_level: u64) -> u64 {
    (len as u64)
        .saturating_mul(2)
        .saturating_add(32)
        .saturating_add(levels.saturating_mul(per_level))
}

/// As [`descent_cost`], for a path that chooses `len` of `n` by binomials.
pub fn choosing_cost(n: usize, len: usize, bits: u64) -> u64 {
    let gap = (n / len.max(1)) as u64 + 1;
    let gap_bits = u64::from(gap.ilog2()) + 1;
    let levels = (len as u64).min(2 * bits / gap_bits + 1);
    descent_cost(len, levels, gap.min(4 * gap_bits * levels) * (8 + bits / 32))
}

/// As [`descent_cost`], for a path of `len` digits that each change a polynomial with a term for each digit.
#[cfg(feature = "more-families")]
pub fn polynomial_cost(len: usize, bits: u64) -> u64 {
    // A short path is always found from the root.
    let levels = (len as u64).min(128.max(2 * bits));
    descent_cost(len, levels, levels * (12 + bits / 32))
}

/// The step by the tree alone.
#[inline]
pub fn plain_step<const BACK: bool>(tree: &mut impl CountedTree, pen: &mut impl Pen) -> bool {
    if BACK { step_back(tree, pen) } else { step_on(tree, pen) }
}

#[inline]
fn step_on(tree: &mut impl Tree, pen: &mut impl Pen) -> bool {
    let mut from = 0;
    loop {
        if let Some(digit) = tree.child_from(from) {
            pen.set(tree.depth(), digit);
            tree.push(digit);
            if tree.is_solution() {
                return true;
            }
            from = 0;
        } else if tree.depth() == 0 {
            return false;
        } else {
            from = tree.pop() + 1;
            pen.erase(from - 1);
        }
    }
}

#[inline]
fn step_back(tree: &mut impl CountedTree, pen: &mut impl Pen) -> bool {
    while tree.depth() > 0 {
        let mut below = tree.pop();
        pen.erase(below);
        while let Some(digit) = tree.child_below(below) {
            pen.set(tree.depth(), digit);
            tree.push(digit);
            below = usize::MAX;
        }
        if tree.is_solution() {
            return true;
        }
    }
    false
}
