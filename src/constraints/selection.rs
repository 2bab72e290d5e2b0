//! Subsets, combinations and tuples as one idea: going along a pool, and taking or passing each element.

use crate::counted::order::Digits;
use crate::counted::{chain::ByLen, lex::Lex};
use crate::families::combinations::by_position::CombinationOrder;
use crate::families::combinations::distinct::DistinctCombinationOrder;
use crate::families::subsets::lexicographic::LexicographicSubsetOrder;
use crate::families::{subsets::bitmask::SubsetOrder, tuples::TupleOrder};
use crate::graph::{Graph, GraphError};
use crate::sizes::Interval;
use alloc::{vec, vec::Vec};
use core::hash::Hash;
use core::ops::Range;

/// A family that selects from a pool of `n`.
#[derive(Clone)]
pub struct Selection {
    pub(super) n: usize,
    /// The lengths of its solutions, the shorter first. Subsets ignore this.
    pub(super) lens: Interval,
    pub(super) kind: Kind,
}

#[derive(Clone)]
pub(super) enum Kind {
    /// Subsets, deciding from the last position down, and passing before taking.
    Bitmask,
    /// Subsets, each before those that start with it.
    Lexicographic,
    Combinations,
    WithReplacement,
    /// Combinations by value, with the end of the run of equal elements at each position.
    Distinct(Vec<usize>),
    /// Tuples, with the positions of each place, the last place first.
    Wheels(Vec<Range<usize>>),
}

/// An order that is a [`Selection`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an order of `Subsets`, `Combinations` or `Tuples`",
    note = "for a sum, use `scan_prefix`; for `cheapest_first`, add `counted()` to that"
)]
pub trait Selects: Digits {
    /// For a pool of `n`.
    fn selection(&self, n: usize) -> Selection;
}

fn of_len(order: &impl Digits, n: usize, kind: Kind) -> Selection {
    Selection { n, lens: Interval { min: order.longest(), max: order.longest() }, kind }
}

impl Selects for SubsetOrder {
    fn selection(&self, n: usize) -> Selection {
        of_len(self, n, Kind::Bitmask)
    }
}

impl Selects for Lex<LexicographicSubsetOrder> {
    fn selection(&self, n: usize) -> Selection {
        of_len(self, n, Kind::Lexicographic)
    }
}

impl Selects for ByLen<CombinationOrder<1>> {
    fn selection(&self, n: usize) -> Selection {
        Selection { n, lens: self.lens, kind: Kind::Combinations }
    }
}

impl<const GAP: usize> Selects for Lex<CombinationOrder<GAP>> {
    fn selection(&self, n: usize) -> Selection {
        of_len(self, n, if GAP == 0 { Kind::WithReplacement } else { Kind::Combinations })
            .feasible()
    }
}

impl Selects for Lex<DistinctCombinationOrder> {
    fn selection(&self, n: usize) -> Selection {
        of_len(self, n, Kind::Distinct((0..n).map(|position| self.0.run_end(position)).collect()))
            .feasible()
    }
}

impl Selects for Lex<TupleOrder> {
    fn selection(&self, n: usize) -> Selection {
        of_len(self, n, Kind::Wheels(self.0.wheels.iter().rev().cloned().collect())).feasible()
    }
}

impl Selects for ByLen<TupleOrder> {
    fn selection(&self, n: usize) -> Selection {
        Selection { n, lens: self.lens, kind: Kind::Wheels(vec![0..n; self.lens.max]) }
    }
}

/// A state of a selection, in a graph's layers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SelectionState(u64);

impl SelectionState {
    /// At `position`, with `left` elements to take. It `is_barred` if it has passed an equal element.
    #[inline]
    fn new(position: usize, left: usize, is_barred: bool) -> Self {
        Self((position as u64) << 32 | (left as u64) << 1 | u64::from(is_barred))
    }

    #[inline]
    fn parts(self) -> (usize, usize, bool) {
        ((self.0 >> 32) as usize, (self.0 as u32 >> 1) as usize, self.0 & 1 == 1)
    }
}

impl Selection {
    /// Drops a length that the pool is too small for, which may be any number.
    fn feasible(self) -> Self {
        let is_empty = self.lens.min > 0 && self.positions(self.lens.min).is_empty();
        Self { lens: if is_empty { Interval::NONE } else { self.lens }, ..self }
    }

    #[inline]
    pub(super) fn is_subsets(&self) -> bool {
        matches!(self.kind, Kind::Bitmask | Kind::Lexicographic)
    }

    #[inline]
    pub(super) fn is_combinations(&self) -> bool {
        matches!(self.kind, Kind::Combinations)
    }

    /// The positions that can be taken when `left` elements, at least one, are still to be.
    #[inline]
    pub(super) fn positions(&self, left: usize) -> Range<usize> {
        match &self.kind {
            Kind::Combinations | Kind::Distinct(_) => 0..(self.n + 1).saturating_sub(left),
            Kind::Wheels(wheels) => wheels[left - 1].clone(),
            _ => 0..self.n,
        }
    }

    /// The least position that can follow `position`, when `left` elements are still to be taken.
    #[inline]
    pub(super) fn after(&self, position: usize, left: usize) -> usize {
        match &self.kind {
            Kind::WithReplacement => position,
            Kind::Wheels(wheels) => left.checked_sub(1).map_or(0, |place| wheels[place].start),
            _ => position + 1,
        }
    }

    /// The next position that is not an equal of `position`.
    #[inline]
    pub(super) fn run_end(&self, position: usize) -> usize {
        if let Kind::Distinct(ends) = &self.kind { ends[position] } else { position + 1 }
    }

    /// The graph of the solutions whose every prefix passes `step`, and that end in a state that `accept`s.
    pub(super) fn graph<S: Hash + Eq + Clone>(
        &self,
        start: S,
        mut step: impl FnMut(&S, usize) -> Option<S>,
        accept: impl Fn(&S) -> bool,
        limit: u64,
    ) -> Result<Graph, GraphError> {
        let (n, is_empty_accepted) = (self.n, accept(&start));
        if self.is_subsets() {
            let is_bitmask = matches!(self.kind, Kind::Bitmask);
            let root = (is_empty_accepted && (!is_bitmask || n == 0), (n > 0).then_some(start));
            return Graph::of_layers(root, limit, |layer, state, next| {
                let (goes_on, position) =
                    (layer + 1 < n, if is_bitmask { n - 1 - layer } else { layer });
                if is_bitmask {
                    next.edge(None, !goes_on && accept(state), goes_on.then(|| state.clone()));
                }
                if let Some(taken) = step(state, position) {
                    next.edge(
                        Some(position),
                        !(is_bitmask && goes_on) && accept(&taken),
                        goes_on.then_some(taken),
                    );
                }
                if !is_bitmask && goes_on {
                    next.edge(None, false, Some(state.clone()));
                }
            });
        }
        let root = (self.lens.contains(0) && is_empty_accepted, Some((SelectionState(0), start)));
        Graph::of_layers(root, limit, |layer, (cursor, state), next| {
            if layer == 0 {
                for len in self.lens.within(1, usize::MAX).iter() {
                    let first = SelectionState::new(self.positions(len).start, len, false);
                    next.edge(None, false, Some((first, state.clone())));
                }
                return;
            }
            let (position, left, is_barred) = cursor.parts();
            let (end, is_wheel) = (self.positions(left).end, matches!(self.kind, Kind::Wheels(_)));
            for position in
                position..if is_wheel { end } else { position + usize::from(!is_barred) }
            {
                let Some(taken) = step(state, position) else { continue };
                let onward = SelectionState::new(self.after(position, left - 1), left - 1, false);
                next.edge(
                    Some(position),
                    left == 1 && accept(&taken),
                    (left > 1).then_some((onward, taken)),
                );
            }
            if !is_wheel && position + 1 < end {
                let onward =
                    SelectionState::new(position + 1, left, position + 1 < self.run_end(position));
                next.edge(None, false, Some((onward, state.clone())));
            }
        })
    }
}
