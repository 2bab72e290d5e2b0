//! The tree of the prefixes of necklaces.
//!
//! Such a prefix repeats a Lyndon word, whose length is its period. It goes on with the element that
//! keeps the period, or with a greater one, which makes all of it a Lyndon word. It is a necklace if
//! the period divides its length.

use super::burnside::Symmetry;
use crate::families::stock::Stock;
use crate::search::{Entry, Searchable, Walk, depth_first};
use crate::solution::{Buffer, Solution};
use crate::stream::{Source, Step, Tally};
use crate::tree::Tree;
use alloc::{format, string::String, vec, vec::Vec};
use core::cmp::Ordering;

/// The path lists positions in the pool.
#[derive(Clone)]
pub struct NecklaceTree<T> {
    pool: Vec<T>,
    /// What is left, if the elements are a multiset.
    stock: Option<Stock>,
    pub(super) is_reversible: bool,
    pub(super) is_aperiodic: bool,
    /// The path, and stale digits up to the full length.
    digits: Vec<usize>,
    depth: usize,
    /// For each digit, the period of the path up to and including it.
    periods: Vec<usize>,
    /// Likewise the length of its longest prefix that is a palindrome, if the necklace is reversible.
    palindromes: Vec<usize>,
    /// How often the first digit comes before any other does.
    lead: usize,
    buffer: Buffer<Solution<T>>,
}

impl<T: Clone> NecklaceTree<T> {
    pub(super) fn new(pool: Vec<T>, len: usize, stock: Option<Stock>) -> Self {
        Self {
            pool,
            stock,
            is_reversible: false,
            is_aperiodic: false,
            digits: vec![0; len],
            depth: 0,
            periods: vec![0; len],
            palindromes: vec![0; len],
            lead: 0,
            buffer: Buffer::default(),
        }
    }

    pub(super) fn symmetry(&self) -> Symmetry<'_> {
        Symmetry {
            len: self.digits.len(),
            kinds: self.pool.len(),
            copies: self.stock.as_ref().map(|stock| &stock.copies[..]),
            is_reversible: self.is_reversible,
            is_aperiodic: self.is_aperiodic,
        }
    }

    /// The period of the path, and the digit that keeps it.
    #[inline]
    fn period(&self) -> Option<(usize, usize)> {
        let period = self.periods[self.depth.checked_sub(1)?];
        Some((period, self.digits[self.depth - period]))
    }

    /// Whether the copies left of the least element fit before the others, in runs no longer than the
    /// first. It is asked after one of the others.
    #[inline]
    fn can_use_up(&self, stock: &Stock) -> bool {
        let others = self.digits.len() - self.depth - stock.left[0];
        stock.left[0] <= self.lead.saturating_mul(others)
    }

    /// Whether a reflection comes before the path. By Sawada's theorem on bracelets, it is enough to
    /// reverse each prefix, and at the end all that follows the longest palindrome among them.
    #[inline]
    fn has_earlier_reflection(&mut self) -> bool {
        let (path, last) = (&self.digits[..self.depth], self.depth - 1);
        let order = if self.periods[last] == 1 { Ordering::Equal } else { against_reverse(path) };
        let palindrome = if order.is_eq() { self.depth } else { self.palindromes[last - 1] };
        self.palindromes[last] = palindrome;
        order.is_gt()
            || self.depth == self.digits.len() && against_reverse(&path[palindrome..]).is_gt()
    }

    /// From one sequence of the full length to the next necklace, unless that is outside the subtree.
    #[inline(always)]
    fn step(&mut self, floor: usize) -> bool {
        let (digits, len) = (&mut self.digits[..], self.depth);
        while let Some(place) = next_prefix(digits, &mut self.periods, self.pool.len(), floor) {
            self.buffer.invalidate_from(place);
            if closes(place + 1, len, self.is_aperiodic) {
                return true;
            }
        }
        false
    }

    /// Whether every prefix of a necklace is in the tree.
    #[inline]
    fn is_plain(&self) -> bool {
        self.stock.is_none() && !self.is_reversible
    }
}

/// Whether a prefix with this period and the full length is a solution.
#[inline(always)]
fn closes(period: usize, len: usize, is_aperiodic: bool) -> bool {
    period == len || !is_aperiodic && 2 * period <= len && len.is_multiple_of(period)
}

#[inline]
fn against_reverse(digits: &[usize]) -> Ordering {
    let mut pairs = digits[..digits.len() / 2].iter().zip(digits.iter().rev());
    pairs.find(|(ours, theirs)| ours != theirs).map_or(Ordering::Equal, |pair| pair.0.cmp(pair.1))
}

/// Moves to the next prefix of the same length that keeps the first `floor` digits, as Fredricksen,
/// Kessler and Maiorana do. Returns the first place that changed.
#[inline(always)]
fn next_prefix(
    digits: &mut [usize],
    periods: &mut [usize],
    kinds: usize,
    floor: usize,
) -> Option<usize> {
    let periods = &mut periods[..digits.len()];
    let place = (floor..digits.len()).rfind(|&place| digits[place] + 1 < kinds)?;
    (digits[place], periods[place]) = (digits[place] + 1, place + 1);
    for later in place + 1..digits.len() {
        (digits[later], periods[later]) = (digits[later - place - 1], place + 1);
    }
    Some(place)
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

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        if self.depth == self.digits.len() {
            return None;
        }
        let Some((_, least)) = self.period() else { return (from..self.bound(0)).next() };
        match &self.stock {
            Some(stock) => stock.first_from(from.max(least)),
            None => (from.max(least)..self.pool.len()).next(),
        }
    }

    #[inline]
    fn push(&mut self, digit: usize) {
        let place = self.depth;
        self.periods[place] = match self.period() {
            Some((period, least)) if digit == least => period,
            Some((1, _)) => {
                self.lead = place;
                place + 1
            }
            _ => place + 1,
        };
        (self.digits[place], self.depth) = (digit, place + 1);
        self.stock.iter_mut().for_each(|stock| stock.take(digit));
    }

    #[inline]
    fn pop(&mut self) -> usize {
        self.depth -= 1;
        self.buffer.invalidate_from(self.depth);
        let digit = self.digits[self.depth];
        self.stock.iter_mut().for_each(|stock| stock.put_back(digit));
        digit
    }

    #[inline]
    fn is_solution(&self) -> bool {
        let is_closed = |&period| closes(period, self.depth, self.is_aperiodic);
        self.depth == self.digits.len() && self.periods.last().map_or(!self.is_aperiodic, is_closed)
    }
}

impl<T: Clone> Searchable for NecklaceTree<T> {
    type Item = Solution<T>;
    type View = [T];

    #[inline(always)]
    fn enter(&mut self, digit: usize) -> Entry {
        self.push(digit);
        if digit > 0 && self.stock.as_ref().is_some_and(|stock| !self.can_use_up(stock))
            || self.is_reversible && self.has_earlier_reflection()
        {
            self.pop();
            return Entry::Refused;
        }
        Entry::of(self)
    }

    #[inline(always)]
    fn run(&mut self, next: &mut usize, floor: usize, fuel: &mut u64) -> Step<()> {
        if self.is_plain() && self.depth == self.digits.len() && *fuel > 0 && self.step(floor) {
            (*next, *fuel) = (0, *fuel - 1);
            return Step::Found(());
        }
        search_on(self, next, floor, fuel)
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
        let aperiodic = if self.is_aperiodic { "aperiodic " } else { "" };
        let name = if self.is_reversible { "bracelets" } else { "necklaces" };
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
