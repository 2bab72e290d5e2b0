//! A place in the tree of a model, and the stages that have led there.

mod key;
mod narrow;

use super::dense::Dense;
use super::model::{Demand, Model};
use super::probe::probe;
use super::sparse::Sparse;
use super::tiny::Tiny;
use super::trace::{Fork, Ledger, Remainder, Trace};
use crate::search::Entry;
use crate::stream::Step;
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use fearless_simd::{Level, dispatch};

/// How many classes [`size_class`] has.
pub const SIZE_CLASSES: usize = 64;

/// Groups nodes by their live options, two classes to each doubling.
pub fn size_class(live: usize) -> usize {
    (live as u64 + 1).pow(2).ilog2() as usize
}

#[derive(Clone)]
pub struct Cursor {
    pub model: Arc<Model>,
    /// Ascending, and distinct.
    pub givens: Vec<u32>,
    pub trace: Trace,
    pub instructions: Level,
    /// What a stage's start costs, in percent of the estimate. Tests vary it, to reach every stage.
    pub reluctance: u64,
    /// By item. The tiny stage leaves them as they were at its root.
    demands: Vec<Demand>,
    sparse: Sparse,
    /// Each is narrower than the one before. Those not in use are kept for their memory.
    dense: Vec<Dense>,
    /// The depth at which each of those in use started.
    dense_roots: Vec<usize>,
    tiny: Option<Box<Tiny>>,
    is_tiny: bool,
    remainder: Remainder,
    /// By item, and all false between calls of `write_key`.
    is_keyed: Vec<bool>,
    /// One for each node on the path, down to the root of the tiny stage.
    visits: Vec<Visit>,
    /// How many nodes have been tried.
    pub work: u64,
    /// About how many nodes have lately been under one of each size class, in sixteenths.
    subtrees: [u32; SIZE_CLASSES],
}

#[derive(Clone, Copy)]
struct Visit {
    live: usize,
    work_before: u64,
}

impl Cursor {
    pub fn new(model: Arc<Model>) -> Self {
        Self {
            model,
            givens: Vec::new(),
            trace: Trace::default(),
            instructions: Level::try_detect().unwrap_or(Level::baseline()),
            reluctance: 100,
            demands: Vec::new(),
            sparse: Sparse::default(),
            dense: Vec::new(),
            dense_roots: Vec::new(),
            tiny: None,
            is_tiny: false,
            remainder: Remainder::default(),
            is_keyed: Vec::new(),
            visits: Vec::new(),
            work: 0,
            subtrees: [0; _],
        }
    }

    /// Settles the root, unless that is done.
    pub fn begin(&mut self) {
        if self.trace.nodes.is_empty() {
            self.demands.clone_from(&self.model.demands);
            let (model, demands) = (&*self.model, &mut *self.demands);
            let ledger = &mut Ledger { model, demands, taken: &mut self.trace.taken };
            match dispatch!(self.instructions, _ => self.sparse.start(ledger, &self.givens)) {
                Some(root) => {
                    probe(&mut self.sparse, ledger, root);
                    self.arrive(root, 0);
                }
                None => self.trace.push_node(0, false),
            }
        }
    }

    #[cfg(test)]
    pub fn is_reordered(&self) -> bool {
        !self.sparse.tightest.order.is_empty()
    }

    #[inline]
    pub fn depth(&self) -> usize {
        self.trace.path.len()
    }

    /// Moves to a child, unless it is dead.
    pub fn enter(&mut self, digit: usize) -> Entry {
        let depth = self.depth();
        if self.is_tiny {
            return match self.run_tiny(&mut { digit }, depth, &mut 1) {
                Step::Found(()) => Entry::Solution,
                _ if self.depth() > depth => Entry::Inner,
                _ => Entry::Refused,
            };
        }
        self.work += 1;
        let (model, demands, before) = (&*self.model, &mut *self.demands, self.trace.taken.len());
        let ledger = &mut Ledger { model, demands, taken: &mut self.trace.taken };
        let fork = match self.dense[..self.dense_roots.len()].last_mut() {
            Some(dense) => dispatch!(self.instructions, _ => dense.enter(ledger, digit)),
            None => dispatch!(self.instructions, _ => self.sparse.enter(ledger, digit)),
        };
        fork.map_or(Entry::Refused, |fork| {
            self.trace.path.push(digit);
            self.arrive(fork, before)
        })
    }

    /// Moves to the parent, and returns the digit that led from it.
    pub fn pop(&mut self) -> usize {
        let depth = self.depth();
        if depth < self.visits.len() {
            let Visit { live, work_before } = self.visits.pop().expect("it is not empty");
            let nodes = 16 * (self.work - work_before).min(1 << 24) as u32;
            let usual = &mut self.subtrees[size_class(live)];
            *usual = if *usual == 0 { nodes } else { *usual - *usual / 8 + nodes / 8 };

            self.is_tiny = false;
            self.dense_roots.pop_if(|root| *root == depth);
            let (model, demands) = (&*self.model, &mut *self.demands);
            let ledger = &mut Ledger { model, demands, taken: &mut self.trace.taken };
            match self.dense[..self.dense_roots.len()].last_mut() {
                Some(dense) => dense.leave(ledger),
                None => self.sparse.leave(ledger),
            }
        }
        self.trace.pop()
    }

    /// As [`Searchable::run`](crate::search::Searchable::run).
    #[inline]
    pub fn run(&mut self, next: &mut usize, floor: usize, fuel: &mut u64) -> Step<()> {
        loop {
            if self.is_tiny {
                match self.run_tiny(next, floor, fuel) {
                    Step::Done => {}
                    step => return step,
                }
            }
            if *next >= self.trace.node().children as usize {
                if self.depth() == floor {
                    return Step::Done;
                }
                *next = self.pop() + 1;
            } else if *fuel == 0 {
                return Step::Paused;
            } else {
                *fuel -= 1;
                match self.enter(*next) {
                    Entry::Refused => *next += 1,
                    Entry::Inner => *next = 0,
                    Entry::Solution => {
                        *next = 0;
                        return Step::Found(());
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn run_tiny(&mut self, next: &mut usize, floor: usize, fuel: &mut u64) -> Step<()> {
        let (tiny, granted) = (self.tiny.as_mut().expect("it is in use"), *fuel);
        let step = tiny.run(self.instructions, &mut self.trace, next, floor.max(tiny.root()), fuel);
        self.work += granted - *fuel;
        step
    }

    /// Records a node that took the options from place `before` on.
    #[inline]
    fn arrive(&mut self, fork: Fork, before: usize) -> Entry {
        self.trace.taken[before..].sort_unstable();
        self.trace.push_node(fork.children, fork.open == 0);
        self.visits.push(Visit { live: fork.live, work_before: self.work });
        if fork.live > 0 {
            self.narrow(fork);
        }
        if fork.open == 0 { Entry::Solution } else { Entry::Inner }
    }

    fn list_remainder(&mut self) {
        let remainder = &mut self.remainder;
        remainder.options.clear();
        remainder.items.clear();
        let (model, demands) = (&*self.model, &mut *self.demands);
        let ledger = &mut Ledger { model, demands, taken: &mut self.trace.taken };
        match (&self.tiny, self.dense[..self.dense_roots.len()].last()) {
            (Some(tiny), _) if self.is_tiny => {
                remainder.options.extend(tiny.live(self.trace.path.len()))
            }
            (_, Some(dense)) => dense.remainder(remainder),
            (_, None) => self.sparse.remainder(ledger, remainder),
        }
    }
}
