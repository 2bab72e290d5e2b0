//! What the stages share: the path so far, and what they report of a node.

use super::model::{Demand, Model};
use alloc::vec::Vec;

/// The nodes from the root to the current one, and the options that they took.
#[derive(Clone, Default)]
pub struct Trace {
    pub path: Vec<usize>,
    /// One more than `path`, once the search has begun.
    pub nodes: Vec<Node>,
    pub taken: Vec<u32>,
    /// The least that `taken` has been cut to since this was last reset.
    pub intact: usize,
}

#[derive(Clone, Copy)]
pub struct Node {
    pub children: u32,
    pub is_solution: bool,
    /// How many options it and the nodes above it took.
    pub taken: u32,
}

impl Trace {
    #[inline(always)]
    pub fn node(&self) -> Node {
        self.nodes[self.nodes.len() - 1]
    }

    /// Adds a node that took the options since the last one.
    #[inline(always)]
    pub fn push_node(&mut self, children: u32, is_solution: bool) {
        self.nodes.push(Node { children, is_solution, taken: self.taken.len() as u32 });
    }

    /// Moves to the parent, and returns the digit that led from it.
    #[inline(always)]
    pub fn pop(&mut self) -> usize {
        self.nodes.pop();
        let kept = self.node().taken as usize;
        self.taken.truncate(kept);
        self.intact = self.intact.min(kept);
        self.path.pop().expect("the root has no parent")
    }
}

/// What the sparse and dense stages read and change as they take options.
pub struct Ledger<'a> {
    pub model: &'a Model,
    /// By item.
    pub demands: &'a mut [Demand],
    pub taken: &'a mut Vec<u32>,
}

impl Ledger<'_> {
    /// Takes an option, and meets the demands of its items.
    #[inline(always)]
    pub fn take(&mut self, option: u32) {
        change_demands(self.model, self.demands, &[option], -1);
        self.taken.push(option);
    }

    /// Restores the demands that were met by all but the first `kept` options, and drops those.
    #[inline(always)]
    pub fn give_back(&mut self, kept: usize) {
        change_demands(self.model, self.demands, &self.taken[kept..], 1);
        self.taken.truncate(kept);
    }
}

/// Changes the demand of each item of these options.
#[inline(always)]
pub fn change_demands(model: &Model, demands: &mut [Demand], options: &[u32], by: i32) {
    for &option in options {
        model.rows.get(option).iter().for_each(|entry| demands[entry.item as usize].change(by));
    }
}

/// A node that has settled, and is not dead.
#[derive(Clone, Copy)]
pub struct Fork {
    pub children: u32,
    /// How many items are open.
    pub open: usize,
    /// How many options are live.
    pub live: usize,
}

/// What remains of the problem at a node, from which a narrower stage starts.
#[derive(Clone, Default)]
pub struct Remainder {
    /// The live options, ascending.
    pub options: Vec<u32>,
    /// The open items, in the order that breaks ties.
    pub items: Vec<u32>,
}
