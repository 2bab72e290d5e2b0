//! The tree of the prefixes of necklaces.

use super::{burnside::Symmetry, burst::Burst, prefixes::Prefixes};
use crate::counted::burst::Levels;
use crate::families::stock::Stock;
use crate::search::{Entry, Searchable, Walk, depth_first};
use crate::solution::{Buffer, Solution, is_inert};
use crate::stream::{Source, Step, Tally};
use crate::tree::Tree;
use alloc::{format, string::String, vec, vec::Vec};
use core::ops::ControlFlow;

/// The path lists positions in the pool.
#[derive(Clone)]
pub struct NecklaceTree<T> {
    pool: Vec<T>,
    /// What is left, if the elements are a multiset.
    stock: Option<Stock>,
    /// The path, and stale digits up to the full length.
    digits: Vec<usize>,
    depth: usize,
    pub(super) prefixes: Prefixes,
    buffer: Buffer<Solution<T>>,
}

impl<T: Clone> NecklaceTree<T> {
    pub(super) fn new(pool: Vec<T>, len: usize, stock: Option<Stock>) -> Self {
        let (digits, prefixes) = (vec![0; len], Prefixes::new(len));
        Self { pool, stock, digits, depth: 0, prefixes, buffer: Buffer::default() }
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
    fn is_free(&self) -> bool {
        self.stock.is_none() && !self.prefixes.is_reversible
    }

    /// From the full length to the next free necklace, unless that is outside the subtree.
    #[inline(never)]
    fn step_freely(&mut self, floor: usize) -> bool {
        while let Some(first) = self.prefixes.advance(&mut self.digits, floor, self.pool.len()) {
            self.buffer.invalidate_from(first);
            if self.prefixes.is_closed(self.depth) {
                return true;
            }
        }
        false
    }

    /// The same for a multiset of few kinds, within the last few places, where dead ends are short.
    /// If that fails, it leaves the cursor and `next` after them.
    #[inline(never)]
    fn step_in_stock(&mut self, next: &mut usize, floor: usize) -> bool {
        let Some(stock) = self.stock.as_mut().filter(|stock| stock.mask().is_some()) else {
            return false;
        };
        let (prefixes, len) = (&mut self.prefixes, self.depth);
        let floor = floor.max(len.saturating_sub(8)).max(1);
        let first = stock.advance(
            &mut self.digits,
            floor,
            |_| 0,
            #[inline(always)]
            |prefix, left| match left {
                // The least kind cannot come last.
                1 => 0,
                _ if !prefixes.note(prefix) => 0,
                0 => prefixes.is_closed(len).into(),
                _ => left & !0 << prefixes.least_after(prefix),
            },
        );
        match first {
            Some(first) => self.buffer.invalidate_from(first),
            None => {
                self.truncate(floor);
                *next = self.pool.len();
            }
        }
        first.is_some()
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
        self.depth -= 1;
        self.buffer.invalidate_from(self.depth);
        let digit = self.digits[self.depth];
        self.stock.iter_mut().for_each(|stock| stock.put_back(digit));
        digit
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.depth == self.digits.len() && self.prefixes.is_closed(self.depth)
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
        let (len, is_free) = (self.depth, self.is_free());
        let is_found = match self.digits.last_mut() {
            _ if len < self.prefixes.periods.len() - 1 || len == floor || *fuel == 0 => false,
            // A greater last digit always makes a Lyndon word.
            Some(last) if is_free && *last + 1 < self.pool.len() => {
                (*last, self.prefixes.periods[len]) = (*last + 1, len);
                self.buffer.invalidate_from(len - 1);
                true
            }
            _ if is_free => self.step_freely(floor),
            _ => self.step_in_stock(next, floor),
        };
        if !is_found {
            return search_on(self, next, floor, fuel);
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

    #[inline]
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
        if self.depth == 0 { self.symmetry().small_total().into() } else { Tally::Unknown }
    }

    fn tally_rest(walk: &Walk<Self>) -> Tally {
        let Some(passed) = walk.passed().filter(|_| !walk.tree.digits.is_empty()) else {
            return Tally::Unknown;
        };
        let total = walk.tree.symmetry().small_total();
        total.and_then(|total| Some(total - passed.count()?)).into()
    }
}

#[inline(never)]
fn search_on(
    tree: &mut impl Searchable,
    next: &mut usize,
    floor: usize,
    fuel: &mut u64,
) -> Step<()> {
    depth_first(tree, next, floor, fuel, Searchable::enter)
}
