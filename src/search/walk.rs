//! A depth-first walk through one share of a tree.

use super::share::{Mark, Share, Verdict};
use super::{Entry, Searchable};
use crate::stream::{Step, Stream, guarded};
use crate::tree::Tree;
use alloc::vec::Vec;

/// The [`Source`](crate::Source) of a search. It adds `next_within`.
#[derive(Clone)]
pub struct Walk<T> {
    pub(crate) tree: T,
    pub(super) phase: Phase,
    /// The least child of the current node that has not been tried.
    pub(super) next: usize,
    pub(super) share: Share,
    /// One for each node on the path, from the root, that is not wholly ours.
    pub(super) marks: Vec<Mark>,
    /// Which of the tree's orders is in use. Only a search that restarts has more than one.
    pub(super) attempt: u64,
    /// How far through the whole tree the walk starts and ends.
    pub(super) extent: (f64, f64),
}

#[derive(Clone)]
pub(super) enum Phase {
    /// The tree is at its root, and the first node to try is the first from this path on.
    Waiting(Vec<usize>),
    /// The attempt has found nothing yet, and has this many nodes left. The share does not apply,
    /// so that all shards settle on the same attempt.
    Probing(u64),
    Walking,
    Done,
    /// A panic may have left the tree in any state.
    Failed,
}

/// How much of the tree comes before `path`, if the children of each node are of equal size.
pub(super) fn fraction_before(tree: &impl Tree, path: &[usize]) -> f64 {
    path.iter().enumerate().rfold(0.0, |within, (depth, &digit)| {
        (digit as f64 + within) / tree.bound(depth).max(1) as f64
    })
}

impl<T: Searchable> Walk<T> {
    #[inline]
    pub(crate) fn stream(tree: T) -> Stream<Self> {
        Stream(Self::between(tree, Vec::new(), None))
    }

    /// A walk over the nodes from path `start` on, and before path `end`.
    #[inline]
    pub(crate) fn between(tree: T, start: Vec<usize>, end: Option<Vec<usize>>) -> Self {
        let extent = (
            fraction_before(&tree, &start),
            end.as_ref().map_or(1.0, |end| fraction_before(&tree, end)),
        );
        let share = Share { start: start.clone(), end, ..Share::default() };
        Self {
            tree,
            phase: Phase::Waiting(start),
            next: 0,
            share,
            marks: Vec::new(),
            attempt: 0,
            extent,
        }
    }

    /// A walk from the first of two paths through the second, where each is given; or over nothing.
    pub(crate) fn through(tree: T, ends: Option<[Option<Vec<usize>>; 2]>) -> Self {
        let Some([first, last]) = ends else {
            return Self::between(tree, Vec::new(), Some(Vec::new()));
        };
        Self::between(tree, first.unwrap_or_default(), last.map(|last| [&last[..], &[0]].concat()))
    }

    /// The same walk, on a tree of the same shape.
    #[cfg(any(feature = "constraints", feature = "rayon"))]
    pub(crate) fn map_tree<U>(self, map: impl FnOnce(T) -> U) -> Walk<U> {
        let Self { tree, phase, next, share, marks, attempt, extent } = self;
        Walk { tree: map(tree), phase, next, share, marks, attempt, extent }
    }

    /// The path that the next node to try is at or after.
    pub(super) fn position(&self) -> Vec<usize> {
        [self.tree.path(), &[self.next]].concat()
    }

    /// Whether all of the tree remains.
    pub(crate) fn is_whole(&self) -> bool {
        matches!((&self.phase, self.share.root()), (Phase::Waiting(start), Verdict::Ours) if start.is_empty())
    }

    /// Moves to the next solution.
    #[inline(always)]
    pub(super) fn advance(&mut self, fuel: &mut u64) -> Step<()> {
        self.advance_with(
            fuel,
            #[inline(always)]
            |tree, next, floor, fuel| tree.run(next, floor, fuel),
        )
    }

    /// Moves to the next solution, however long that takes.
    #[inline(always)]
    pub(super) fn find(&mut self) -> bool {
        Step::without_pause(
            #[inline(always)]
            || self.advance(&mut { u64::MAX }),
        )
        .is_some()
    }

    /// Like `advance`, with `run` to search the subtrees that are wholly ours.
    #[inline(always)]
    pub(super) fn advance_with(
        &mut self,
        fuel: &mut u64,
        mut run: impl FnMut(&mut T, &mut usize, usize, &mut u64) -> Step<()>,
    ) -> Step<()> {
        self.guarded(
            #[inline(always)]
            |walk| loop {
                if walk.is_in_own_subtree() {
                    match run(&mut walk.tree, &mut walk.next, walk.marks.len(), fuel) {
                        Step::Done => walk.leave(),
                        step => break step,
                    }
                } else if let Some(step) = walk.advance_carefully(fuel) {
                    break step;
                }
            },
        )
    }

    #[inline(always)]
    pub(super) fn guarded<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        guarded(self, |walk| walk.phase = Phase::Failed, work)
    }

    /// Whether all that is under the current node is ours.
    #[inline(always)]
    pub(super) fn is_in_own_subtree(&self) -> bool {
        matches!(self.phase, Phase::Walking) && self.tree.depth() >= self.marks.len()
    }

    /// One move outside the subtrees that are wholly ours.
    #[inline(never)]
    fn advance_carefully(&mut self, fuel: &mut u64) -> Option<Step<()>> {
        match self.phase {
            Phase::Done | Phase::Failed => Some(Step::Done),
            Phase::Waiting(_) => self.start().then_some(Step::Found(())),
            Phase::Probing(budget) => self.probe(budget, fuel),
            Phase::Walking => match self.tree.child_from(self.next) {
                Some(_) if *fuel == 0 => Some(Step::Paused),
                Some(digit) => {
                    *fuel -= 1;
                    (self.try_child(digit) == Entry::Solution).then_some(Step::Found(()))
                }
                None => {
                    self.leave();
                    None
                }
            },
        }
    }

    /// Stops waiting. True if that finds a solution, which only the root can be.
    pub(super) fn start(&mut self) -> bool {
        if self.attempt == 0 && self.is_whole() {
            self.attempt = self.tree.first_attempt();
        }
        let Phase::Waiting(start) = core::mem::replace(&mut self.phase, Phase::Walking) else {
            return false;
        };
        let budget = self.tree.begin(self.attempt);
        let is_root_due = start.is_empty();
        if let Some(budget) = budget.filter(|_| is_root_due && !self.tree.is_solution()) {
            self.phase = Phase::Probing(budget);
            return false;
        }
        self.mark_path();
        self.replay(&start);
        is_root_due
            && matches!(self.phase, Phase::Walking)
            && self.tree.is_solution()
            && self.owns_node()
    }

    /// Goes down from the root until the next node to try is the first from `start` on.
    pub(super) fn replay(&mut self, start: &[usize]) {
        for (depth, &digit) in start.iter().enumerate() {
            self.next = digit;
            let is_ancestor = depth + 1 < start.len() && self.tree.child_from(digit) == Some(digit);
            if !is_ancestor || self.try_child(digit) == Entry::Refused {
                break;
            }
        }
    }

    /// Looks for a first solution within the attempt's budget, and otherwise starts the next attempt.
    fn probe(&mut self, budget: u64, fuel: &mut u64) -> Option<Step<()>> {
        let granted = budget.min(*fuel);
        let mut left = granted;
        let step = self.tree.run(&mut self.next, 0, &mut left);
        *fuel -= granted - left;
        match step {
            Step::Paused if granted < budget => self.phase = Phase::Probing(budget - granted),
            Step::Paused => {
                self.tree.truncate(0);
                (self.attempt, self.next, self.phase) =
                    (self.attempt + 1, 0, Phase::Waiting(Vec::new()));
                return None;
            }
            Step::Found(()) => {
                (self.phase, self.share.trunk) = (Phase::Walking, self.tree.path().to_vec());
                self.mark_path();
                return self.owns_node().then_some(step);
            }
            Step::Done => self.phase = Phase::Done,
        }
        Some(step)
    }

    /// Enters a child if it is partly or wholly ours. Only a solution of ours counts as one.
    fn try_child(&mut self, digit: usize) -> Entry {
        let depth = self.tree.depth();
        let mark = self.marks.get(depth).copied();
        let verdict = mark.map_or(Verdict::Ours, |mark| {
            self.share.child(mark, depth, digit, self.tree.fan_out(depth))
        });
        let entry = match verdict {
            Verdict::End => {
                self.phase = Phase::Done;
                Entry::Refused
            }
            Verdict::Theirs => Entry::Refused,
            Verdict::Mixed(_) | Verdict::Ours => self.tree.enter(digit),
        };
        self.next = if entry == Entry::Refused { digit + 1 } else { 0 };
        if let (Verdict::Mixed(mark), Entry::Inner | Entry::Solution) = (verdict, entry) {
            self.marks.push(mark);
        }
        if entry == Entry::Solution && !self.owns_node() { Entry::Inner } else { entry }
    }

    fn owns_node(&self) -> bool {
        self.marks.get(self.tree.depth()).is_none_or(|&mark| self.share.owns(mark))
    }

    /// Gives up the current node, and all that is left under it.
    fn leave(&mut self) {
        if self.tree.depth() == 0 {
            self.phase = Phase::Done;
        } else {
            self.next = self.tree.pop() + 1;
            self.marks.truncate(self.tree.depth() + 1);
        }
    }

    /// Judges the current path afresh, and backs out of any part that is not ours.
    pub(super) fn mark_path(&mut self) {
        self.marks.clear();
        let mut verdict = self.share.root();
        while let Verdict::Mixed(mark) = verdict {
            let depth = self.marks.len();
            self.marks.push(mark);
            let Some(&digit) = self.tree.path().get(depth) else {
                return;
            };
            verdict = self.share.child(mark, depth, digit, self.tree.fan_out(depth));
        }
        match verdict {
            Verdict::End => self.phase = Phase::Done,
            Verdict::Theirs => {
                self.tree.truncate(self.marks.len());
                self.leave();
            }
            Verdict::Mixed(_) | Verdict::Ours => {}
        }
    }
}
