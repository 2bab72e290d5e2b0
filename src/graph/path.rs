//! A path through a graph, and its steps from one solution to the next.

use super::{Edge, Graph};
use crate::counted::pen::Pen;
use alloc::vec::Vec;
use core::ops::Range;

/// An edge of the path.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub index: u32,
    /// One past the last edge of its state.
    end: u32,
    /// How many digits come before it.
    pub len: usize,
}

#[derive(Clone, Default)]
pub(super) struct Path {
    pub legs: Vec<Leg>,
    pub digits: Vec<usize>,
    /// The first leg that the last step changed.
    pub turn: usize,
}

impl Path {
    pub fn clear(&mut self) {
        self.legs.clear();
        self.digits.clear();
    }

    /// The edge that led to the current state.
    #[inline(always)]
    pub fn last(&self, graph: &Graph, root: Edge) -> Edge {
        self.legs.last().map_or(root, |leg| graph.edges[leg.index as usize])
    }

    /// Goes along the first of `edges`, which run to the end of their state's.
    #[inline(always)]
    pub fn push(&mut self, graph: &Graph, edges: Range<usize>, pen: &mut impl Pen) -> Edge {
        let (edge, len) = (graph.edges[edges.start], self.digits.len());
        self.legs.push(Leg { index: edges.start as u32, end: edges.end as u32, len });
        if let Some(digit) = edge.digit() {
            pen.set(len, digit);
            self.digits.push(digit);
        }
        edge
    }

    /// Takes back the legs from `depth` on, and returns the edges after the first of them.
    #[inline(always)]
    pub fn truncate(&mut self, depth: usize) -> Range<usize> {
        let leg = self.legs[depth];
        self.legs.truncate(depth);
        self.digits.truncate(leg.len);
        leg.index as usize + 1..leg.end as usize
    }

    /// Goes to the last solution that is along `edge`, and before the edge `end` of its state.
    #[inline(always)]
    pub fn push_last(
        &mut self,
        graph: &Graph,
        mut edge: Edge,
        mut end: usize,
        pen: &mut impl Pen,
    ) -> Edge {
        while end > edge.onward().start {
            edge = self.push(graph, end - 1..edge.onward().end, pen);
            end = edge.onward().end;
        }
        edge
    }

    #[inline(always)]
    pub fn step_on(&mut self, graph: &Graph, root: Edge, pen: &mut impl Pen) -> bool {
        let mut untried = self.last(graph, root).onward();
        if untried.is_empty() {
            let Some(depth) = self.legs.iter().rposition(|leg| leg.index + 1 < leg.end) else {
                return false;
            };
            untried = self.truncate(depth);
        }
        self.turn = self.legs.len();
        loop {
            let edge = self.push(graph, untried, pen);
            if edge.ends_solution() {
                return true;
            }
            untried = edge.onward();
        }
    }

    #[inline(always)]
    pub fn step_back(&mut self, graph: &Graph, pen: &mut impl Pen) -> bool {
        while let Some(depth) = self.legs.len().checked_sub(1) {
            let index = self.truncate(depth).start - 1;
            if self.push_last(graph, self.last(graph, graph.root), index, pen).ends_solution() {
                return true;
            }
        }
        false
    }
}
