//! What a counted family tells the driver.

use super::aim::Aim;
use super::form::{Pen, Stage};
use super::seek;
use crate::numbers::{Count, table::Tabled};
use crate::tree::Tree;
use alloc::{string::String, vec::Vec};
use core::iter;
use core::ops::{ControlFlow, Range};

/// A family as a state machine over digits. It knows nothing of the elements.
///
/// Its tree has no dead ends: a node without children is a solution, unless the family is empty.
/// The provided methods need only the tree. A family overrides them for speed and nothing else.
pub trait Order: Tree + Clone {
    /// Whether a canvas that fits one solution fits them all, with the same frame.
    const FIXED_LEN: bool = true;

    /// How many leading digits of a path are no part of the solution.
    const HIDDEN: usize = 0;

    /// No solution is longer than this.
    fn longest(&self) -> usize;

    /// The greatest digit under `below` that leads to a child of the current node.
    fn child_below(&self, below: usize) -> Option<usize>;

    /// The number of solutions under the path's node at `depth`. May be `None` if that has more
    /// than `max_bits` bits.
    fn size_at(&self, depth: usize, max_bits: u64) -> Option<Count>;

    /// Goes down from the current node to the solution that `aim` asks for.
    fn descend(&mut self, aim: &mut Aim<'_>);

    /// Names the family and its sizes. Checkpoints store this, so it must not change.
    fn describe(&self) -> String;

    /// The family's count tables, if it has no formula.
    #[inline]
    fn tables(&self) -> Option<&dyn Tabled> {
        None
    }

    /// Whether `size_at` needs no table.
    #[inline]
    fn has_formula(&self) -> bool {
        self.tables().is_none()
    }

    /// About how many steps take as long as ranking under the path's node at `depth` takes to set up.
    /// `None` if that would be refused.
    fn table_cost(&self, depth: usize) -> Option<u64> {
        self.tables().map_or(Some(0), |tables| tables.tabled_cost(depth))
    }

    /// The digits of the solution with this rank. The cursor stays where it is.
    fn letters_at(&self, rank: Count) -> Option<Vec<usize>> {
        seek::letters_at(self, rank)
    }

    /// The size of the family, if ranking from the root is cheap.
    fn handy_total(&self) -> Option<Count> {
        self.tables().map_or_else(|| self.size_at(0, u128::BITS.into()), Tabled::tabled_total)
    }

    /// The digits of the current solution.
    #[inline]
    fn letters(&self) -> &[usize] {
        &self.path()[Self::HIDDEN..]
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

    /// Moves to the next solution, or the one before, and tells `pen` what changed.
    /// False at the end, which leaves the cursor anywhere.
    #[inline]
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        walk::<BACK>(self, pen)
    }

    /// Shows the current solution, which is drawn, and as many after it as a tight loop can reach.
    /// The cursor moves only after the last is shown, so a break leaves it where it was.
    #[inline(always)]
    fn burst(&mut self, stage: &mut impl Stage) -> ControlFlow<()> {
        stage.show(self.letters().len())
    }

    /// Moves past up to `most` solutions that each only change the last digit by one, and returns
    /// those digits. Arrays are served from such runs.
    #[inline]
    fn take_run<const BACK: bool>(&mut self, _most: usize) -> Range<usize> {
        0..0
    }

    /// The path of the first solution of `len` letters in which each `matches(place, digit)`.
    fn identify(&self, len: usize, matches: impl Fn(usize, usize) -> bool) -> Option<Vec<usize>> {
        follow(self.clone(), &[], len, matches)
    }
}

/// An order in which solutions that start alike come together, so that a prefix can be pruned.
#[diagnostic::on_unimplemented(
    message = "this order is not a prefix tree, so it has no `filter_prefix`"
)]
pub trait PrefixOrder: Order {}

/// The plain step, by the tree alone.
#[inline]
pub fn walk<const BACK: bool>(order: &mut impl Order, pen: &mut impl Pen) -> bool {
    if BACK { walk_back(order, pen) } else { walk_on(order, pen) }
}

#[inline]
fn walk_on(order: &mut impl Order, pen: &mut impl Pen) -> bool {
    let mut from = 0;
    loop {
        if let Some(digit) = order.child_from(from) {
            draw_push(order, pen, digit);
            if order.is_solution() {
                return true;
            }
            from = 0;
        } else if order.depth() == 0 {
            return false;
        } else {
            from = draw_pop(order, pen) + 1;
        }
    }
}

#[inline]
fn walk_back(order: &mut impl Order, pen: &mut impl Pen) -> bool {
    while order.depth() > 0 {
        let mut below = draw_pop(order, pen);
        while let Some(digit) = order.child_below(below) {
            draw_push(order, pen, digit);
            below = usize::MAX;
        }
        if order.is_solution() {
            return true;
        }
    }
    false
}

#[inline]
fn draw_push<O: Order>(order: &mut O, pen: &mut impl Pen, digit: usize) {
    if let Some(place) = order.depth().checked_sub(O::HIDDEN) {
        pen.set(place, digit);
    }
    order.push(digit);
}

#[inline]
fn draw_pop(order: &mut impl Order, pen: &mut impl Pen) -> usize {
    let digit = order.pop();
    pen.erase(digit);
    digit
}

/// After the `hidden` digits, takes the first child that `matches` at each of `len` places.
pub fn follow(
    mut order: impl Order,
    hidden: &[usize],
    len: usize,
    matches: impl Fn(usize, usize) -> bool,
) -> Option<Vec<usize>> {
    order.truncate(0);
    for &digit in hidden {
        order.child_from(digit).filter(|&child| child == digit)?;
        order.push(digit);
    }
    for place in 0..len {
        let mut children =
            iter::successors(order.child_from(0), |digit| order.child_from(digit + 1));
        let digit = children.find(|&digit| matches(place, digit))?;
        order.push(digit);
    }
    order.is_solution().then(|| order.path().to_vec())
}
