//! The tree of the prefixes of necklaces.

use super::burnside::Symmetry;
use super::burst::Burst;
use super::prefixes::Prefixes;
use super::subtree::Subtree;
use crate::families::prelude::*;
use crate::families::stock::Stock;
use crate::families::tails::{TAIL, Tails};
use crate::families::trial::{count_by_walking, fuel_for};
use crate::search::{Entry, Searchable, Walk};
use crate::solution::{Buffer, Solution, is_inert};
use crate::stream::{Source, Step, Tally};

/// The path lists positions in the pool.
#[derive(Clone)]
pub struct NecklaceTree<T> {
    pub(super) pool: Vec<T>,
    /// What is left, if the elements are a multiset.
    pub(super) stock: Option<Stock>,
    /// The path, and stale digits up to the full length.
    pub(super) digits: Vec<usize>,
    pub(super) depth: usize,
    pub(super) prefixes: Prefixes,
    pub(super) buffer: Buffer<Solution<T>>,
    /// Whether the same few tails come up often enough to remember them.
    pub(super) keeps_tails: bool,
    pub(super) tails: Tails,
    /// Whether the path is a necklace from `tails`, whose last periods have not been noted.
    pub(super) has_stale_tail: bool,
}

impl<T: Clone> NecklaceTree<T> {
    pub(super) fn new(pool: Vec<T>, len: usize, stock: Option<Stock>) -> Self {
        let (digits, prefixes) = (vec![0; len], Prefixes::new(len));
        let keeps_tails = len >= 2 * TAIL
            && stock
                .as_ref()
                .map_or(pool.len() <= 3, |stock| pool.len() <= 4 && stock.copies[0] > 1);
        let (buffer, tails) = Default::default();
        Self {
            pool,
            stock,
            digits,
            depth: 0,
            prefixes,
            buffer,
            keeps_tails,
            tails,
            has_stale_tail: false,
        }
    }

    pub(super) fn symmetry(&self) -> Symmetry<'_> {
        Symmetry {
            len: self.digits.len(),
            kinds: self.pool.len(),
            copies: self.stock.as_ref().map(|stock| &stock.copies[..]),
            is_reversible: self.prefixes.is_reversible,
            is_aperiodic: self.prefixes.is_aperiodic,
        }
    }

    fn subtree(&self) -> Subtree<'_> {
        Subtree::new(self.symmetry(), self.path(), self.prefixes.periods[self.depth])
    }

    /// Moves to a child. False if no solution is under it.
    #[inline(always)]
    fn extend(&mut self, digit: usize) -> bool {
        (self.digits[self.depth], self.depth) = (digit, self.depth + 1);
        let is_least = self.prefixes.note(&self.digits[..self.depth]);
        let Some(stock) = &mut self.stock else { return is_least };
        stock.take(digit);
        // The copies left of the least element must fit before the others, in runs no longer than the first.
        let others = self.digits.len() - self.depth - stock.left[0];
        is_least && (digit == 0 || stock.left[0] <= self.prefixes.lead.saturating_mul(others))
    }

    /// Whether every prefix of a necklace is in the tree.
    #[inline(always)]
    pub(super) fn is_free(&self) -> bool {
        self.stock.is_none() && !self.prefixes.is_reversible
    }
}

impl<T: Clone> Tree for NecklaceTree<T> {
    #[inline]
    fn path(&self) -> &[usize] {
        &self.digits[..self.depth]
    }

    fn bound(&self, depth: usize) -> usize {
        // A necklace of a multiset starts with its least element.
        if depth == 0 && self.stock.is_some() { 1 } else { self.pool.len() }
    }

    #[inline(always)]
    fn child_from(&self, from: usize) -> Option<usize> {
        if self.depth == self.digits.len() {
            return None;
        }
        let from = from.max(self.prefixes.least_after(self.path()));
        match &self.stock {
            Some(stock) if self.depth > 0 => stock.first_from(from),
            _ => (from..self.bound(self.depth)).next(),
        }
    }

    fn push(&mut self, digit: usize) {
        self.extend(digit);
    }

    #[inline(always)]
    fn pop(&mut self) -> usize {
        self.leave_tails();
        self.depth -= 1;
        self.buffer.invalidate_from(self.depth);
        let digit = self.digits[self.depth];
        self.stock.iter_mut().for_each(|stock| stock.put_back(digit));
        digit
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.depth == self.digits.len()
            && (self.has_stale_tail || self.prefixes.is_closed(self.depth))
    }
}

impl<T: Clone> Searchable for NecklaceTree<T> {
    type Item = Solution<T>;
    type View = [T];

    #[inline(always)]
    fn enter(&mut self, digit: usize) -> Entry {
        if self.extend(digit) {
            return Entry::of(self);
        }
        self.pop();
        Entry::Refused
    }

    #[inline(always)]
    fn run(&mut self, next: &mut usize, floor: usize, fuel: &mut u64) -> Step<()> {
        let may_step = self.depth == self.digits.len() && self.depth > floor && *fuel > 0;
        if !(may_step && self.step(next, floor)) {
            return self.search_on(next, floor, fuel);
        }
        (*next, *fuel) = (0, *fuel - 1);
        Step::Found(())
    }

    #[inline(always)]
    fn visit<B>(
        &mut self,
        floor: usize,
        visitor: &mut impl FnMut(&[T]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (len, is_quick) = (self.depth, self.is_free() && is_inert::<T>());
        if is_quick && self.tails.is_spent() {
            self.leave_tails();
        }
        let Some(slots) = self.buffer.item().and_then(|item| item.0.edit()).filter(|_| is_quick)
        else {
            return ControlFlow::Continue(());
        };
        let burst =
            Burst { pool: &self.pool, path: &mut self.digits, prefixes: &mut self.prefixes, slots };
        // The fewer the kinds, the more loops it takes to outweigh the step between two bursts.
        let flow = match self.pool.len() {
            ..8 if len > 6 => burst.show_all::<Levels<6>, B>(floor, visitor),
            _ if len > 2 => burst.show_all::<Levels<2>, B>(floor, visitor),
            _ => ControlFlow::Continue(()),
        };
        self.buffer.invalidate_from(len.saturating_sub(1));
        flow
    }

    #[inline]
    fn view(&mut self) -> &[T] {
        self.buffer.copy(self.depth, |place| &self.pool[self.digits[place]])
    }

    #[inline(always)]
    fn item(&mut self) -> Solution<T> {
        self.buffer.copy(self.depth, |place| &self.pool[self.digits[place]]).share()
    }

    fn describe(&self) -> String {
        let aperiodic = if self.prefixes.is_aperiodic { "aperiodic " } else { "" };
        let name = if self.prefixes.is_reversible { "bracelets" } else { "necklaces" };
        let (kinds, len) = (self.pool.len(), self.digits.len());
        match &self.stock {
            Some(stock) => format!("{aperiodic}{name}_of({len}, copies {:08x})", stock.digest()),
            None => format!("{aperiodic}{name}({kinds}, {len})"),
        }
    }

    fn tally(&mut self) -> Tally {
        if self.depth == 0 {
            return self.symmetry().small_total().into();
        }
        if self.depth == self.digits.len() {
            return Tally::Unknown;
        }
        let Some(work) = self.subtree().work() else { return Tally::Unknown };
        count_by_walking(self, &mut fuel_for(work)).or_else(|| self.subtree().total()).into()
    }

    fn tally_part(&self, index: usize, parts: usize) -> Tally {
        let share =
            |total| total / parts as u128 + u128::from((index as u128) < total % parts as u128);
        self.symmetry().small_total().map_or(Tally::Unknown, |total| Tally::Exactly(share(total)))
    }

    #[cfg(feature = "rayon")]
    fn parallel_count(walk: &Walk<Self>) -> Tally {
        walk.clone().count().into()
    }

    fn tally_rest(walk: &Walk<Self>) -> Tally {
        // The empty necklace is the root itself, which is never among what a walk has passed.
        if walk.tree.digits.is_empty() {
            return Tally::Unknown;
        }
        let total = walk.tree.symmetry().small_total();
        match walk.count_from_whole(|| total) {
            Tally::Unknown if total.is_none() && overflows_near_root(walk.clone()) => {
                Tally::TooMany
            }
            tally => tally,
        }
    }
}

/// The subtrees near the root come last, but are the quickest to count and the likeliest to overflow.
fn overflows_near_root<T: Clone>(mut rest: Walk<NecklaceTree<T>>) -> bool {
    let overflows =
        |later: Walk<NecklaceTree<T>>| later.count_with((), |(), tree| tree.tally()).is_none();
    (0..32).any(|_| rest.split().is_some_and(overflows))
}
